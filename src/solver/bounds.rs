//! Answers for boards whose exact distance is out of reach.

use super::Solver;
use crate::error::Result;
use crate::puzzle::{Board, Bounds, Move, Order};

impl Solver {
    /// Proved bounds on the distance, for a fixed effort, or `None` if no moves lead to `goal`.
    ///
    /// They meet on 4x4, on sizes of up to 12 cells, and on any board near its goal. One release
    /// gives the same bounds on any machine, at any thread count and with any cache.
    ///
    /// ```
    /// use jiugong::{Board, Size, Solver};
    ///
    /// // The first of Korf and Felner's boards, which is 95 moves from its goal.
    /// let start: Board = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13".parse()?;
    /// let bounds = Solver::new().bounds(&start, &Board::blank_first(Size::new(5, 5)?))?;
    /// assert!(bounds.is_some_and(|bounds| bounds.at_least() <= 95 && 95 <= bounds.at_most()));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn bounds(&self, start: &Board, goal: &Board) -> Result<Option<Bounds>> {
        if goal.size().has_files() {
            return Ok(self.oracle(goal).distance(start)?.map(Bounds::from));
        }
        Ok(self.solve_quickly(start, goal, Order::default())?.map(|(bounds, _)| bounds))
    }

    /// The same [bounds](Solver::bounds), and a solution with as many moves as the upper one.
    ///
    /// On 4x4, on sizes of up to 12 cells and near the goal, it is the one that [`Solver::solve`]
    /// gives.
    pub fn solve_quickly(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<(Bounds, Vec<Move>)>> {
        match goal.size().has_files() {
            true => Ok(self.solve(start, goal, order)?.map(with_its_length)),
            false => self.oracle(goal).quickly(start, order),
        }
    }

    /// The exact distance, however great, or the [bounds](Solver::bounds) if the solver is
    /// [quick](Solver::quick).
    #[inline]
    pub fn distance_or_bounds(&self, start: &Board, goal: &Board) -> Result<Option<Bounds>> {
        match self.sources.built_in_distance(start, goal) {
            Some(distance) => Ok(distance?.map(|distance| u16::from(distance).into())),
            None if self.is_quick => self.bounds(start, goal),
            None => Ok(self.oracle(goal).distance(start)?.map(Bounds::from)),
        }
    }

    /// The same, with a solution.
    pub(crate) fn solve_as_set(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<(Bounds, Vec<Move>)>> {
        match self.is_quick {
            true => self.solve_quickly(start, goal, order),
            false => Ok(self.solve(start, goal, order)?.map(with_its_length)),
        }
    }
}

fn with_its_length(shortest: Vec<Move>) -> (Bounds, Vec<Move>) {
    (Bounds::from(shortest.len() as u16), shortest)
}
