//! Queries on arrays of raw cells, as other languages and numeric code hold boards.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Solver;
use super::batch::WORTH_A_KERNEL;
use crate::context::spawn;
use crate::error::{Error, ErrorKind, Result};
use crate::kernel::{BATCH, Batch, Goals, Records, UNSOLVABLE};
use crate::puzzle::{Board, Move, MoveSet, Size};

/// The rows that a thread takes at a time: several times the cost of starting it.
const SHARE: usize = 16 * BATCH;

impl Solver {
    /// The distance of each row of cells, or -1 where there is no solution, on the solver's threads.
    ///
    /// `starts` holds a board for each element of `out`, as [`Board::cells`] gives it. `goals` holds
    /// as many, or one for all.
    ///
    /// ```
    /// use jiugong::{Size, Solver};
    ///
    /// let starts = [[1, 2, 3, 0, 4, 6, 7, 5, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0]];
    /// let (goal, mut out) = ([1, 2, 3, 4, 5, 6, 7, 8, 0], [0; 2]);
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
        let rows = self.rows(size, starts, goals, out.len())?;
        if size.has_whole_table() {
            return self.share_out(rows, out, SHARE, |rows, out| self.distances_of_rows(rows, out));
        }
        self.share_out(rows, out, 1, |rows, out| {
            let (start, goal) = rows.pair(0)?;
            let distance =
                self.oracle(&goal).distance(&start).map_err(|error| rows.blame(error))?;
            out[0] = distance.map_or(-1, u16::cast_signed);
            Ok(())
        })
    }

    /// For each row of cells, whether up, down, left and right each begin a shortest solution.
    ///
    /// It takes its rows, and fails, as [`Solver::distances_of_cells`] does.
    ///
    /// ```
    /// use jiugong::{Size, Solver};
    ///
    /// let (start, goal) = ([1, 2, 3, 0, 4, 6, 7, 5, 8], [1, 2, 3, 4, 5, 6, 7, 8, 0]);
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
        let rows = self.rows(size, starts, goals, out.len())?;
        if size.has_whole_table() {
            return self.share_out(rows, out, SHARE, |rows, out| self.hints_of_rows(rows, out));
        }
        self.share_out(rows, out, 1, |rows, out| {
            let (start, goal) = rows.pair(0)?;
            let (_, best) =
                self.distance_and_hint(&start, &goal).map_err(|error| rows.blame(error))?;
            out[0] = Move::ALL.map(|step| best.contains(step));
            Ok(())
        })
    }

    fn rows<'a>(
        &self,
        size: Size,
        starts: &'a [u8],
        goals: &'a [u8],
        count: usize,
    ) -> Result<Rows<'a>> {
        let rows = Rows::new(size, starts, goals, count)?;
        self.sources.expect(size, count as u64);
        // A bad row should not wait for hours of searches before it.
        if !size.has_whole_table() {
            for row in 0..count {
                rows.pair(row)?;
                self.context.check_cancelled()?;
            }
        }
        Ok(rows)
    }

    fn distances_of_rows(&self, rows: Rows<'_>, out: &mut [i16]) -> Result<()> {
        let mut batch = Batch::new();
        for (number, out) in out.chunks_mut(BATCH).enumerate() {
            let (rows, mut taken) = (rows.part(number * BATCH, out.len()), 0);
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
                    *out = distance.map_or(-1, i16::from);
                }
            }
        }
        Ok(())
    }

    fn hints_of_rows(&self, rows: Rows<'_>, out: &mut [[bool; 4]]) -> Result<()> {
        let is_worth_it = rows.size == Size::THREE_BY_THREE && out.len() >= BATCH;
        let Some(downhill) = (if is_worth_it { self.downhill()? } else { None }) else {
            return self.hints_by_moving(rows, out);
        };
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
    fn hints_by_moving(&self, rows: Rows<'_>, out: &mut [[bool; 4]]) -> Result<()> {
        let (size, mut before, mut after) = (rows.size, vec![0; out.len()], vec![0; out.len()]);
        self.distances_of_rows(rows, &mut before)?;
        let blank_of =
            |cells: &[u8]| (0..size.cells()).map(|at| at * usize::from(cells[at] == 0)).sum();
        let blanks: Vec<usize> = rows.starts.chunks_exact(size.cells()).map(blank_of).collect();
        for (number, step) in Move::ALL.into_iter().enumerate() {
            let targets: Vec<_> =
                (0..size.cells()).map(|cell| size.neighbour(cell, step).unwrap_or(cell)).collect();
            let mut moved = rows.starts.to_vec();
            for (cells, &blank) in moved.chunks_exact_mut(size.cells()).zip(&blanks) {
                cells.swap(blank, targets[blank]);
            }
            self.distances_of_rows(Rows { starts: &moved, ..rows }, &mut after)?;
            for (best, (before, after)) in out.iter_mut().zip(before.iter().zip(&after)) {
                best[number] = after < before;
            }
        }
        Ok(())
    }

    /// Runs `work` on each `share` of the rows, and gives the error of the first share that fails.
    fn share_out<T: Send>(
        &self,
        rows: Rows<'_>,
        out: &mut [T],
        share: usize,
        work: impl Fn(Rows<'_>, &mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let helpers = match out.len().div_ceil(share) {
            0 | 1 => 0,
            shares => shares.min(self.context.threads()) - 1,
        };
        // The shares that are left, and the failures so far.
        let state = Mutex::new((out.chunks_mut(share).enumerate(), Vec::new()));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (shares, failures) = &mut *lock();
            if failures.is_empty() { shares.next() } else { None }
        };
        let run = || {
            while let Some((number, out)) = next() {
                if let Err(error) = work(rows.part(number * share, out.len()), out) {
                    lock().1.push((number, error));
                }
            }
        };
        thread::scope(|scope| {
            spawn(scope, helpers, run);
            run();
        });
        let first = lock().1.drain(..).min_by_key(|&(number, _)| number);
        first.map_or(Ok(()), |(_, error)| Err(error))
    }
}

#[derive(Clone, Copy)]
struct Rows<'a> {
    size: Size,
    starts: &'a [u8],
    goals: Goals<'a>,
    /// The caller's index of the first.
    first: usize,
}

impl<'a> Rows<'a> {
    fn new(size: Size, starts: &'a [u8], goals: &'a [u8], count: usize) -> Result<Self> {
        let (due, cells) = (count * size.cells(), size.cells());
        let goals = match (starts.len(), goals.len()) {
            (starts, each) if starts == due && each == due => Goals::Each(goals),
            (starts, one) if starts == due && one == cells => {
                Goals::One(Board::new(size, goals).map_err(|error| error.about("the goal"))?)
            }
            (starts, goals) => {
                return Err(Error::input(format!(
                    "{count} rows of {size} need {due} cells of starts, and {due} or {cells} of \
                     goals, not {starts} and {goals}"
                )));
            }
        };
        Ok(Self { size, starts, goals, first: 0 })
    }

    fn part(self, first: usize, count: usize) -> Self {
        let cut = |all: &'a [u8]| &all[first * self.size.cells()..][..count * self.size.cells()];
        let goals =
            if let Goals::Each(all) = self.goals { Goals::Each(cut(all)) } else { self.goals };
        Self { starts: cut(self.starts), goals, first: self.first + first, ..self }
    }

    fn records(self) -> Records<'a> {
        Records::Cells(self.size, self.starts, self.goals)
    }

    /// Names the first row, if it has run out of time.
    fn blame(self, error: Error) -> Error {
        if error.kind() == ErrorKind::TimeLimit { error.in_row(self.first) } else { error }
    }

    fn pair(self, row: usize) -> Result<(Board, Board)> {
        let one = self.part(row, 1);
        let board = |cells, role| {
            Board::new(self.size, cells).map_err(|error| error.about(role).in_row(one.first))
        };
        let start = board(one.starts, "the start")?;
        match one.goals {
            Goals::One(goal) => Ok((start, goal)),
            Goals::Each(cells) => Ok((start, board(cells, "the goal")?)),
        }
    }
}
