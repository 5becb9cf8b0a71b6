//! Distances for many pairs at once.

use std::hint::select_unpredictable;

use super::{Solver, locator};
use crate::error::Result;
use crate::kernel::{BATCH, Batch, GoalCells, Kernel, Outline, Tables, Template, UNSOLVABLE};
use crate::puzzle::{Board, Class, MAX_TABLE_CELLS, Size};

/// Below this, checking whole tables for the kernel costs more than it saves.
const WORTH_A_KERNEL: usize = 64;

impl Solver {
    /// The distance of each `(start, goal)`, several times faster than one call for each.
    ///
    /// ```
    /// use jiugong::{Board, Solver};
    ///
    /// let pairs: Vec<(Board, Board)> = vec![
    ///     ("12345678.".parse()?, "123.46758".parse()?),
    ///     ("13524678.".parse()?, "46758123.".parse()?),
    ///     ("12345678.".parse()?, "21345678.".parse()?),
    /// ];
    /// assert_eq!(Solver::new().distances(&pairs)?, [Some(3), Some(22), None]);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn distances(&self, pairs: &[(Board, Board)]) -> Result<Vec<Option<u8>>> {
        let mut distances = Vec::with_capacity(pairs.len());

        for pairs in pairs.chunks(BATCH) {
            if let Some((kernel, tables)) = self.kernel_for(pairs)? {
                through_kernel(kernel, tables, pairs, &mut distances);
            } else {
                let entries = pairs.iter().map(|(start, goal)| {
                    locator(start, goal).map(|locator| (locator.class(), locator.index(start)))
                });
                self.read_overlapped(entries, &mut distances)?;
            }
        }
        Ok(distances)
    }

    pub(super) fn kernel_for(
        &self,
        pairs: &[(Board, Board)],
    ) -> Result<Option<(Kernel, Tables<'_>)>> {
        let are_3x3 = |(start, goal): &(Board, Board)| {
            [start.size(), goal.size()] == [Size::THREE_BY_THREE; 2]
        };
        if pairs.len() >= WORTH_A_KERNEL && pairs.iter().all(are_3x3) {
            self.kernel_with_tables()
        } else {
            Ok(None)
        }
    }

    pub(crate) fn kernel(&self) -> Result<Kernel> {
        if let Some(&kernel) = self.kernel.get() {
            return Ok(kernel);
        }
        Kernel::choose().map(|chosen| *self.kernel.get_or_init(|| chosen))
    }

    /// `None` if the solver was given a table that doesn't serve every 3x3 goal.
    pub(crate) fn kernel_with_tables(&self) -> Result<Option<(Kernel, Tables<'_>)>> {
        let kernel = self.kernel()?;
        Ok(self.store.whole_3x3()?.map(|(bytes, stride)| (kernel, Tables { bytes, stride })))
    }

    /// The distances of the leading records that fit the outline, at most one batch. It stops at
    /// one that needs a table opened, which it leaves to an ordinary query. `None` on the scalar
    /// kernel, which takes no such records.
    pub(crate) fn distances_of_records(
        &self,
        outline: &Outline,
        bytes: &[u8],
        batch: &mut Batch,
    ) -> Result<Option<Vec<Option<u8>>>> {
        let Some(entries) = self.kernel()?.entries(outline, bytes, batch) else { return Ok(None) };
        let at_hand = entries.take_while(|&(class, index)| {
            self.store.is_open(class) || index.is_none() && self.store.admit(class).is_ok()
        });
        let mut distances = Vec::new();
        self.read_overlapped(at_hand.map(Ok), &mut distances).map(|()| Some(distances))
    }

    /// Takes every class and entry before the first read, so that the cache misses overlap.
    fn read_overlapped(
        &self,
        entries: impl Iterator<Item = Result<(Class, Option<usize>)>>,
        out: &mut Vec<Option<u8>>,
    ) -> Result<()> {
        // For each class: the indices, and where their distances go.
        let mut reads: Vec<(Class, Vec<usize>, Vec<usize>)> = Vec::new();
        for entry in entries {
            let ((class, index), place) = (entry?, out.len());
            out.push(None);
            let Some(index) = index else {
                self.store.admit(class)?;
                continue;
            };
            let known = reads.iter().enumerate().fold(reads.len(), |found, (at, read)| {
                select_unpredictable(read.0 == class, at, found)
            });
            if known == reads.len() {
                reads.push((class, Vec::with_capacity(BATCH), Vec::with_capacity(BATCH)));
            }
            reads[known].1.push(index);
            reads[known].2.push(place);
        }
        for (class, indices, places) in reads {
            for (distance, place) in
                self.store.read(class, |table| table.get_many(&indices))?.into_iter().zip(places)
            {
                out[place] = Some(distance);
            }
        }
        Ok(())
    }
}

/// Writes 3x3 boards as fixed-width text, which is what the kernel takes.
pub(super) fn through_kernel(
    kernel: Kernel,
    tables: Tables<'_>,
    pairs: &[(Board, Board)],
    out: &mut Vec<Option<u8>>,
) -> Box<Batch> {
    let template = Template {
        stride: 2 * MAX_TABLE_CELLS,
        literals: Vec::new(),
        start: std::array::from_fn(|cell| cell as u8),
        goal: GoalCells::At(std::array::from_fn(|cell| (MAX_TABLE_CELLS + cell) as u8)),
        blanks: vec![b'0'],
    };
    let cells = pairs.iter().map(|(start, goal)| [*start.padded_cells(), *goal.padded_cells()]);
    let mut text = cells.collect::<Vec<_>>().into_flattened().into_flattened();
    text.iter_mut().for_each(|cell| *cell |= b'0');

    let mut batch = Batch::new();
    let distances = kernel.distances(&template, &text, tables, &mut batch);
    assert_eq!(distances.len(), pairs.len(), "a `Board` is always valid");
    out.extend(distances.iter().map(|&distance| (distance != UNSOLVABLE).then_some(distance)));
    batch
}
