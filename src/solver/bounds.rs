//! Answers for boards whose exact distance is out of reach.

use super::Solver;
use crate::error::Result;
use crate::puzzle::{Board, Bounds, Move, Order};

impl Solver {
    /// Proved bounds on the distance, or `None` if no moves lead to `goal`. More
    /// [effort](Solver::effort) makes them tighter.
    ///
    /// They meet on 4x4, on sizes of up to 12 cells, and on any board near its goal. One release
    /// gives the same bounds on any machine, at any thread count and with any cache, unless a
    /// [time limit](Solver::time_limit) cuts the work short.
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
        if goal.size().has_table_files() {
            return Ok(self.distance(start, goal)?.map(Bounds::from));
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
        if goal.size().has_table_files() {
            return Ok(self.solve(start, goal, order)?.map(with_its_length));
        }
        self.oracle(goal).quickly(start, self.effort, order)
    }

    /// The bounds if the solver is quick, and else the exact distance.
    #[inline]
    pub(crate) fn distance_or_bounds(&self, start: &Board, goal: &Board) -> Result<Option<Bounds>> {
        if self.is_quick {
            return self.bounds(start, goal);
        }
        Ok(self.distance(start, goal)?.map(Bounds::from))
    }

    /// A short solution if the solver is quick, and else a shortest one.
    pub(crate) fn solution_and_bounds(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<(Bounds, Vec<Move>)>> {
        if self.is_quick {
            return self.solve_quickly(start, goal, order);
        }
        Ok(self.solve(start, goal, order)?.map(with_its_length))
    }
}

fn with_its_length(shortest: Vec<Move>) -> (Bounds, Vec<Move>) {
    (Bounds::from(shortest.len() as u16), shortest)
}
