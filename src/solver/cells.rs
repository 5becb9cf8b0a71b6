//! Queries on arrays of raw cells, as other languages and numeric code hold boards.

use super::Solver;
use super::batch::WORTH_A_KERNEL;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::{BATCH, Batch, RawGoals, Records, UNSOLVABLE};
use crate::puzzle::{Board, Move, MoveSet, Size};

/// The rows that a thread takes at a time. Reading them takes several times as long as starting it.
const SHARE: usize = 16 * BATCH;

impl Solver {
    /// The distance of each row of cells, or -1 where there is no solution, on the solver's
    /// threads.
    ///
    /// `starts` holds a board for each element of `out`, as [`Board::cells`] gives it. `goals`
    /// holds as many, or one for all.
    ///
    /// ```
    /// use jiugong::{Size, Solver};
    ///
    /// let starts = [[1, 2, 3, 0, 4, 6, 7, 5, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut out = [0; 2];
    /// Solver::new().distances_of_cells(Size::THREE_BY_THREE, starts.as_flattened(), &goal, &mut out)?;
    /// assert_eq!(out, [3, -1]);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the lengths disagree, or a query fails. If a row holds no board or runs out of time,
    /// [`Error::row`] gives the first such row. After an error, `out` is only partly written.
    pub fn distances_of_cells(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        out: &mut [i16],
    ) -> Result<()> {
        let rows = self.checked_rows(size, starts, goals, out.len())?;
        if size.has_whole_table() {
            return self.share_out(rows, out, SHARE, |rows, out| self.distances_of_rows(rows, out));
        }
        self.search_each_row(rows, out, |start, goal| {
            Ok(self.distance(start, goal)?.map_or(-1, u16::cast_signed))
        })
    }

    /// The [bounds](Solver::bounds) for each row of cells: the least and the most that its distance
    /// can be, or `[-1, -1]` where there is no solution.
    ///
    /// It takes its rows, and fails, as [`Solver::distances_of_cells`] does.
    ///
    /// ```
    /// use jiugong::{Size, Solver};
    ///
    /// let starts = [[1, 2, 3, 0, 4, 6, 7, 5, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut out = [[0; 2]; 2];
    /// Solver::new().bounds_of_cells(Size::THREE_BY_THREE, starts.as_flattened(), &goal, &mut out)?;
    /// assert_eq!(out, [[3, 3], [-1, -1]]);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn bounds_of_cells(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        out: &mut [[i16; 2]],
    ) -> Result<()> {
        if size.has_table_files() {
            let mut distances = vec![0; out.len()];
            self.distances_of_cells(size, starts, goals, &mut distances)?;
            for (out, distance) in out.iter_mut().zip(distances) {
                *out = [distance; 2];
            }
            return Ok(());
        }
        let rows = self.checked_rows(size, starts, goals, out.len())?;
        self.search_each_row(rows, out, |start, goal| {
            let Some(bounds) = self.bounds(start, goal)? else { return Ok([-1; 2]) };
            Ok([bounds.at_least(), bounds.at_most()].map(u16::cast_signed))
        })
    }

    /// For each row of cells, whether up, down, left and right each begin a shortest solution.
    ///
    /// It takes its rows, and fails, as [`Solver::distances_of_cells`] does.
    ///
    /// ```
    /// use jiugong::{Size, Solver};
    ///
    /// let start = [1, 2, 3, 0, 4, 6, 7, 5, 8];
    /// let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    /// let mut out = [[false; 4]];
    /// Solver::new().hints_of_cells(Size::THREE_BY_THREE, &start, &goal, &mut out)?;
    /// assert_eq!(out, [[false, false, false, true]]);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn hints_of_cells(
        &self,
        size: Size,
        starts: &[u8],
        goals: &[u8],
        out: &mut [[bool; 4]],
    ) -> Result<()> {
        let rows = self.checked_rows(size, starts, goals, out.len())?;
        if size.has_whole_table() {
            return self.share_out(rows, out, SHARE, |rows, out| self.hints_of_rows(rows, out));
        }
        self.search_each_row(rows, out, |start, goal| {
            let (_, best) = self.distance_and_hint(start, goal)?;
            Ok(Move::ALL.map(|step| best.contains(step)))
        })
    }

    /// Checks the lengths, and tells the search how many queries to expect.
    fn checked_rows<'a>(
        &self,
        size: Size,
        starts: &'a [u8],
        goals: &'a [u8],
        count: usize,
    ) -> Result<CellRows<'a>> {
        let rows = CellRows::new(size, starts, goals, count)?;
        self.sources.expect(size, count as u64);
        // A bad row should be reported at once, and not after hours of searches for those before
        // it.
        if !size.has_whole_table() {
            for row in 0..count {
                rows.pair(row)?;
                self.context.check_cancelled()?;
            }
        }
        Ok(rows)
    }

    fn distances_of_rows(&self, rows: CellRows<'_>, out: &mut [i16]) -> Result<()> {
        let mut batch = Batch::new();
        for (number, out) in out.chunks_mut(BATCH).enumerate() {
            let rows = rows.part(number * BATCH, out.len());
            let mut taken = 0;
            if out.len() >= WORTH_A_KERNEL {
                let found = self.leading_distances(rows.records(), &mut batch)?;
                for (out, &byte) in out.iter_mut().zip(found) {
                    *out = if byte == UNSOLVABLE { -1 } else { byte.into() };
                }
                taken = found.len();
            }
            if taken < out.len() {
                let pairs = (taken..out.len()).map(|row| rows.pair(row));
                let found = self.distances(&pairs.collect::<Result<Vec<_>>>()?)?;
                for (out, distance) in out[taken..].iter_mut().zip(found) {
                    *out = distance.map_or(-1, u16::cast_signed);
                }
            }
        }
        Ok(())
    }

    fn hints_of_rows(&self, rows: CellRows<'_>, out: &mut [[bool; 4]]) -> Result<()> {
        if rows.size != Size::THREE_BY_THREE || out.len() < BATCH {
            return self.hints_by_moving(rows, out);
        }
        let Some(downhill) = self.downhill()? else { return self.hints_by_moving(rows, out) };
        // Each of the 16 sets of moves, as the output has it.
        let flags: [_; 16] =
            std::array::from_fn(|set| Move::ALL.map(|step| MoveSet(set as u8).contains(step)));
        let mut batch = Batch::new();
        for (number, out) in out.chunks_mut(BATCH).enumerate() {
            let rows = rows.part(number * BATCH, out.len());
            if self.leading_distances(rows.records(), &mut batch)?.len() < out.len() {
                self.hints_by_moving(rows, out)?;
                continue;
            }
            for (out, best) in out.iter_mut().zip(downhill.hints(&batch)) {
                *out = flags[usize::from(best.0 & 15)];
            }
        }
        Ok(())
    }

    /// Makes each move on all the starts at once, and sees which come nearer.
    fn hints_by_moving(&self, rows: CellRows<'_>, out: &mut [[bool; 4]]) -> Result<()> {
        let size = rows.size;
        let mut before = vec![0; out.len()];
        let mut after = vec![0; out.len()];
        self.distances_of_rows(rows, &mut before)?;
        // A sum finds the blank with no branch. Each row has exactly one, as was just checked.
        let blank_of =
            |cells: &[u8]| (0..size.cells()).map(|at| at * usize::from(cells[at] == 0)).sum();
        let blanks: Vec<usize> = rows.starts.chunks_exact(size.cells()).map(blank_of).collect();
        for (number, step) in Move::ALL.into_iter().enumerate() {
            // An illegal move leaves the board as it is, and so comes no nearer.
            let targets: Vec<_> =
                (0..size.cells()).map(|cell| size.neighbour(cell, step).unwrap_or(cell)).collect();
            let mut moved = rows.starts.to_vec();
            for (cells, &blank) in moved.chunks_exact_mut(size.cells()).zip(&blanks) {
                cells.swap(blank, targets[blank]);
            }
            self.distances_of_rows(CellRows { starts: &moved, ..rows }, &mut after)?;
            for (best, (before, after)) in out.iter_mut().zip(before.iter().zip(&after)) {
                best[number] = after < before;
            }
        }
        Ok(())
    }

    /// Runs `search` on each row, and gives the error of the first row that fails. A thread takes
    /// one row at a time, since any of them may take long.
    fn search_each_row<T: Send>(
        &self,
        rows: CellRows<'_>,
        out: &mut [T],
        search: impl Fn(&Board, &Board) -> Result<T> + Sync,
    ) -> Result<()> {
        self.share_out(rows, out, 1, |row, out| {
            let (start, goal) = row.pair(0)?;
            out[0] = search(&start, &goal).map_err(|error| match error.kind() {
                ErrorKind::TimeLimit => error.in_row(row.first),
                _ => error,
            })?;
            Ok(())
        })
    }

    /// Runs `work` on each `share` of the rows, and gives the error of the first share that fails.
    fn share_out<T: Send>(
        &self,
        rows: CellRows<'_>,
        out: &mut [T],
        share: usize,
        work: impl Fn(CellRows<'_>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let shares = out.chunks_mut(share).enumerate();
        let work =
            |(number, out): (usize, &mut [T])| work(rows.part(number * share, out.len()), out);
        self.context.in_order_without_cancelling(shares, work, Ok)
    }
}

/// Some of the caller's rows of cells.
#[derive(Clone, Copy)]
struct CellRows<'a> {
    size: Size,
    starts: &'a [u8],
    goals: RawGoals<'a>,
    /// The index that the first of these rows has among all the caller's, for errors.
    first: usize,
}

impl<'a> CellRows<'a> {
    fn new(size: Size, starts: &'a [u8], goals: &'a [u8], count: usize) -> Result<Self> {
        let cells = size.cells();
        let all_cells = count * cells;
        let has_goals = goals.len() == all_cells || goals.len() == cells;
        if starts.len() != all_cells || !has_goals {
            return Err(Error::input(format!(
                "{count} rows of {size} need {all_cells} cells of starts, and {all_cells} or \
                 {cells} of goals, not {} and {}",
                starts.len(),
                goals.len()
            )));
        }
        let goals = if goals.len() == all_cells {
            RawGoals::Each(goals)
        } else {
            RawGoals::One(Board::new(size, goals).map_err(|error| error.about("the goal"))?)
        };
        Ok(Self { size, starts, goals, first: 0 })
    }

    fn part(self, first: usize, count: usize) -> Self {
        let cut = |all: &'a [u8]| &all[first * self.size.cells()..][..count * self.size.cells()];
        let goals = if let RawGoals::Each(all) = self.goals {
            RawGoals::Each(cut(all))
        } else {
            self.goals
        };
        Self { starts: cut(self.starts), goals, first: self.first + first, ..self }
    }

    fn records(self) -> Records<'a> {
        Records::Cells(self.size, self.starts, self.goals)
    }

    fn pair(self, row: usize) -> Result<(Board, Board)> {
        let one = self.part(row, 1);
        let board = |cells, role| {
            Board::new(self.size, cells).map_err(|error| error.about(role).in_row(one.first))
        };
        let start = board(one.starts, "the start")?;
        match one.goals {
            RawGoals::One(goal) => Ok((start, goal)),
            RawGoals::Each(cells) => Ok((start, board(cells, "the goal")?)),
        }
    }
}
