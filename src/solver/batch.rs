//! Distances for many pairs at once.

use super::Solver;
use crate::error::Result;
use crate::kernel::{BATCH, Batch, Kernel, Records, Tables, UNSOLVABLE};
use crate::puzzle::{Board, Class, Size};

/// Below this, checking whole tables for the kernel costs more than it saves.
pub(super) const WORTH_A_KERNEL: usize = 64;

impl Solver {
    /// The distance of each `(start, goal)`, several times faster than one call for each.
    /// Searches are spread over the solver's threads.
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
        let (mut distances, mut batch) = (Vec::with_capacity(pairs.len()), Batch::new());
        if let Some((_, goal)) = pairs.first() {
            self.sources.expect(goal.size(), pairs.len() as u64);
        }
        for pairs in pairs.chunks(BATCH) {
            let mut taken = 0;
            if pairs.len() >= WORTH_A_KERNEL {
                let found = self.leading_distances(Records::Pairs(pairs), &mut batch)?;
                distances.extend(found.iter().map(|&byte| (byte != UNSOLVABLE).then_some(byte)));
                taken = found.len();
            }
            let rest = &pairs[taken..];
            let distance = |(start, goal): &(Board, Board)| self.distance(start, goal);
            let mut push = |distance| {
                distances.push(distance);
                Ok(())
            };
            // Only searches take long enough to be worth threads.
            match rest.iter().all(|(_, goal)| goal.size().has_whole_table()) {
                true => rest.iter().try_for_each(|pair| push(distance(pair)?))?,
                false => self.context.in_order(rest.iter(), distance, push)?,
            }
        }
        Ok(distances)
    }

    pub(crate) fn kernel(&self) -> Result<Kernel> {
        if let Some(&kernel) = self.kernel.get() {
            return Ok(kernel);
        }
        Kernel::choose().map(|chosen| *self.kernel.get_or_init(|| chosen))
    }

    /// `None` if the solver was given a table that doesn't serve every 3x3 goal.
    pub(super) fn tables(&self) -> Result<Option<Tables<'_>>> {
        Ok(self.sources.store.whole_3x3()?.map(|(bytes, stride)| Tables { bytes, stride }))
    }

    /// Whether [`Solver::leading_distances`] can take any records. On 3x3 it needs every class.
    pub(crate) fn reads_batches(&self) -> bool {
        let given = self.sources.store.given.as_ref();
        given.is_none_or(|table| table.size() != Size::THREE_BY_THREE)
            || matches!(self.tables(), Ok(Some(_)))
    }

    /// The distances of at most one batch of records, with [`UNSOLVABLE`] for none. It stops at a
    /// bad record, and at one that needs a table opened or a search. An ordinary query takes those.
    pub(crate) fn leading_distances<'b>(
        &self,
        records: Records<'_>,
        batch: &'b mut Batch,
    ) -> Result<&'b [u8]> {
        let (kernel, size) = (self.kernel()?, records.size());
        let len = if size == Size::THREE_BY_THREE {
            let Some(tables) = self.tables()? else { return Ok(&[]) };
            let len = kernel.rank(records, batch);
            batch.read(tables, len);
            len
        } else if size.has_whole_table() {
            let len = kernel.rank(records, batch);
            self.read_open_tables(size, batch, len)?
        } else {
            0
        };
        Ok(&batch.distances[..len])
    }

    /// Reads class by class, so that the cache misses overlap. Returns the number of records before
    /// the first whose table is not at hand.
    fn read_open_tables(&self, size: Size, batch: &mut Batch, mut len: usize) -> Result<usize> {
        let mut records = [0; BATCH];
        for class in Class::all(size) {
            // Parity alone may not answer for a class that a given table lacks.
            let is_refused = self.sources.store.admit(class).is_err();
            let mut count = 0;
            for (record, (&blank, &distance)) in
                batch.goal_blanks[..len].iter().zip(&batch.distances).enumerate()
            {
                // Writing each record down, and counting it or not, saves a branch.
                records[count] = record;
                let needs_table = is_refused | (distance != UNSOLVABLE);
                count += usize::from(needs_table & (usize::from(blank) == class.blank()));
            }
            match records[..count] {
                [] => {}
                [first, ..] if !self.sources.store.is_open(class) => len = first,
                ref records => {
                    let entries: Vec<_> =
                        records.iter().map(|&record| batch.entries[record] as usize).collect();
                    let found = self
                        .sources
                        .store
                        .read(class.into(), &self.context, |table| table.get_many(&entries))?;
                    for (&record, distance) in records.iter().zip(found) {
                        batch.distances[record] = distance;
                    }
                }
            }
        }
        Ok(len)
    }
}
