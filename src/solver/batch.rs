//! Distances for many pairs at once.

use super::Solver;
use crate::error::Result;
use crate::kernel::{BATCH, Batch, Kernel, Records, UNSOLVABLE, distance_in};
use crate::puzzle::{Board, Class, Size};

/// The kernel reads 3x3's table only after all its checksums have passed. For fewer pairs than
/// this, checking them costs more than the kernel saves.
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
    pub fn distances(&self, pairs: &[(Board, Board)]) -> Result<Vec<Option<u16>>> {
        if let Some((_, goal)) = pairs.first() {
            self.sources.expect(goal.size(), pairs.len() as u64);
        }
        let mut distances = Vec::with_capacity(pairs.len());
        let mut batch = Batch::new();
        for pairs in pairs.chunks(BATCH) {
            let mut taken = 0;
            if pairs.len() >= WORTH_A_KERNEL {
                let found = self.leading_distances(Records::Pairs(pairs), &mut batch)?;
                distances.extend(found.iter().map(|&byte| distance_in(byte)));
                taken = found.len();
            }
            self.push_one_by_one(&pairs[taken..], &mut distances)?;
        }
        Ok(distances)
    }

    /// Appends the distances of the pairs that the kernel has left.
    fn push_one_by_one(&self, pairs: &[(Board, Board)], out: &mut Vec<Option<u16>>) -> Result<()> {
        // Only searches take long enough to be worth threads.
        if pairs.iter().all(|(_, goal)| goal.size().has_whole_table()) {
            for (start, goal) in pairs {
                out.push(self.distance(start, goal)?);
            }
            return Ok(());
        }
        let push = |distance| {
            out.push(distance);
            Ok(())
        };
        self.context.in_order(pairs.iter(), |(start, goal)| self.distance(start, goal), push)
    }

    pub(crate) fn kernel(&self) -> Result<Kernel> {
        if let Some(&kernel) = self.kernel.get() {
            return Ok(kernel);
        }
        Kernel::choose().map(|chosen| *self.kernel.get_or_init(|| chosen))
    }

    /// Whether [`Solver::leading_distances`] can take any records. On 3x3 it needs every class.
    pub(crate) fn reads_batches(&self) -> bool {
        let given = self.sources.store.given.as_ref();
        let was_given_3x3 = given.is_some_and(|table| table.size() == Size::THREE_BY_THREE);
        !was_given_3x3 || matches!(self.sources.store.whole_3x3(), Ok(Some(_)))
    }

    /// The distances of the first records, up to one batch, with [`UNSOLVABLE`] where there is
    /// none.
    ///
    /// It stops at a bad record, and at one that needs a search or a table that isn't open. The
    /// caller takes that record with an ordinary query.
    pub(crate) fn leading_distances<'b>(
        &self,
        records: Records<'_>,
        batch: &'b mut Batch,
    ) -> Result<&'b [u8]> {
        let kernel = self.kernel()?;
        let size = records.size();
        let len = if size == Size::THREE_BY_THREE {
            let Some(tables) = self.sources.store.whole_3x3()? else { return Ok(&[]) };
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
    /// the first whose table isn't open.
    fn read_open_tables(&self, size: Size, batch: &mut Batch, mut len: usize) -> Result<usize> {
        let mut records = [0; BATCH];
        for class in Class::all(size) {
            // A given table that lacks this class must refuse its records, even the unsolvable
            // ones.
            let is_refused = self.sources.store.check_serves(class).is_err();
            let mut count = 0;
            let ranked = batch.goal_blanks[..len].iter().zip(&batch.distances);
            for (record, (&blank, &distance)) in ranked.enumerate() {
                // Every record is written to the list, but only those that belong there are
                // counted. A branch on random data would be mispredicted half of the time.
                records[count] = record;
                let needs_table = is_refused | (distance != UNSOLVABLE);
                count += usize::from(needs_table & (usize::from(blank) == class.blank()));
            }
            let records = &records[..count];
            let Some(&first) = records.first() else { continue };
            let store = &self.sources.store;
            if !store.is_open(class) {
                len = first;
                continue;
            }
            let entries: Vec<_> =
                records.iter().map(|&record| batch.entries[record] as usize).collect();
            let found =
                store.read(class.into(), &self.context, |table| table.get_many(&entries))?;
            for (&record, distance) in records.iter().zip(found) {
                batch.distances[record] = distance;
            }
        }
        Ok(len)
    }
}
