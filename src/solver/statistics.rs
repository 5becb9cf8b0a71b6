//! How hard the boards of one goal are.

use super::Solver;
use crate::error::Result;
use crate::puzzle::Board;

/// The boards that can reach one goal, by distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of boards at distance 0, 1, 2, …
    pub histogram: Vec<u64>,
    /// Their mean distance.
    pub mean: f64,
    /// Those at the greatest distance, sorted.
    pub hardest: Vec<Board>,
}

impl Solver {
    /// Counts the boards at each distance from `goal`.
    ///
    /// ```
    /// let stats = jiugong::Solver::new().stats(&"12345678.".parse()?)?;
    /// assert_eq!(stats.histogram[..4], [1, 2, 4, 8]);
    /// assert_eq!(stats.hardest, ["64785.321".parse()?, "8672543.1".parse()?]);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) on sizes of over 12 cells, which have
    /// too many boards.
    pub fn stats(&self, goal: &Board) -> Result<Stats> {
        let (table, locator) = self.oracle(goal).all_distances()?;
        let histogram = histogram(table);
        let moves: u64 =
            histogram.iter().zip(0..).map(|(boards, distance)| boards * distance).sum();
        let mut hardest: Vec<_> = memchr::memchr_iter((histogram.len() - 1) as u8, table)
            .map(|index| locator.board(index, true))
            .collect();
        hardest.sort();
        Ok(Stats { histogram, mean: moves as f64 / table.len() as f64, hardest })
    }

    /// Every board that can reach `goal`, with its distance, in no promised order.
    ///
    /// ```
    /// let solver = jiugong::Solver::new();
    /// let boards = solver.all_boards(&"12345678.".parse()?)?;
    /// assert_eq!(boards.len(), 181_440);
    /// assert_eq!(boards.filter(|&(_, distance)| distance == 31).count(), 2);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Solver::stats`].
    pub fn all_boards(
        &self,
        goal: &Board,
    ) -> Result<impl ExactSizeIterator<Item = (Board, u16)> + use<'_>> {
        let (table, locator) = self.oracle(goal).all_distances()?;
        Ok(table
            .iter()
            .enumerate()
            .map(move |(at, &distance)| (locator.board(at, true), distance.into())))
    }
}

/// The number of a table's entries at each distance, up to the greatest.
pub(super) fn histogram(table: &[u8]) -> Vec<u64> {
    // Neighbouring entries are often equal. With one set of counters, each increment would wait for
    // the one before it, so four sets take turns.
    let mut counters = [[0; 256]; 4];
    for entries in table.chunks(counters.len()) {
        for (counter, &distance) in counters.iter_mut().zip(entries) {
            counter[usize::from(distance)] += 1;
        }
    }
    let mut histogram: Vec<u64> = (0..256).map(|at| counters.iter().map(|c| c[at]).sum()).collect();
    while histogram.pop_if(|boards| *boards == 0).is_some() {}
    histogram
}
