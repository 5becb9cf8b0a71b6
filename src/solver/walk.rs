//! Shortest solutions. From any board, the best moves are those that go one step downhill.

use std::collections::HashMap;

use super::{Solver, locator};
use crate::error::Result;
use crate::puzzle::{Board, Locator, Move, Order};

impl Solver {
    /// The first shortest solution in `order`, or `None` if there is no solution.
    ///
    /// ```
    /// use jiugong::{Move, Order, Solver};
    ///
    /// let moves = Solver::new().solve(&"12345678.".parse()?, &"123.46758".parse()?, Order::default())?;
    /// assert_eq!(moves, Some(vec![Move::Left, Move::Up, Move::Left]));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn solve(&self, start: &Board, goal: &Board, order: Order) -> Result<Option<Vec<Move>>> {
        self.solutions(start, goal, order)?.next().transpose()
    }

    /// Every shortest solution, sorted by `order`. Each is worked out when it is asked for.
    pub fn solutions(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<impl Iterator<Item = Result<Vec<Move>>> + use<'_>> {
        let slope = Slope::new(self, start, goal, order)?;
        let distance = self.distance(start, goal)?;
        // Boards still to be visited, last first, each with the move that led there.
        let mut stack: Vec<_> = distance.map(|left| (None, *start, left)).into_iter().collect();
        let mut path = Vec::new();
        Ok(std::iter::from_fn(move || {
            while let Some((step, board, left)) = stack.pop() {
                path.truncate(usize::from(distance? - left).saturating_sub(1));
                path.extend(step);
                match slope.downhill(&board, left) {
                    Ok(next) if next.is_empty() => return Some(Ok(path.clone())),
                    Ok(next) => stack
                        .extend(next.iter().rev().map(|&(m, board)| (Some(m), board, left - 1))),
                    Err(error) => return Some(Err(error)),
                }
            }
            None
        }))
    }

    /// The number of shortest solutions, counted without listing them. A solved board has one.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u64> {
        let slope = Slope::new(self, start, goal, Order::default())?;
        let Some(distance) = self.distance(start, goal)? else { return Ok(0) };
        let mut ways_to = HashMap::from([(*start, 1)]);
        for left in (1..=distance).rev() {
            for (board, ways) in std::mem::take(&mut ways_to) {
                for (_, next) in slope.downhill(&board, left)? {
                    *ways_to.entry(next).or_insert(0) += ways;
                }
            }
        }
        Ok(ways_to.into_values().sum())
    }

    /// Every move that begins a shortest solution, sorted by `order`.
    pub fn hint(&self, start: &Board, goal: &Board, order: Order) -> Result<Vec<Move>> {
        let Some(distance) = self.distance(start, goal)? else { return Ok(Vec::new()) };
        let next = Slope::new(self, start, goal, order)?.downhill(start, distance)?;
        Ok(next.into_iter().map(|(step, _)| step).collect())
    }
}

struct Slope<'a> {
    solver: &'a Solver,
    locator: Locator,
    goal: Board,
    order: Order,
}

impl<'a> Slope<'a> {
    fn new(solver: &'a Solver, start: &Board, goal: &Board, order: Order) -> Result<Self> {
        Ok(Self { solver, locator: locator(start, goal)?, goal: *goal, order })
    }

    /// The best moves from a board at this distance, and the boards that they lead to.
    fn downhill(&self, board: &Board, distance: u8) -> Result<Vec<(Move, Board)>> {
        self.solver.store.read(self.locator.class(), |table| {
            let mut best = Vec::new();
            for (step, next) in self.order.0.iter().filter_map(|&m| Some((m, board.play(m)?))) {
                let index = self.locator.index(&next).expect("a move keeps a board solvable");
                if Some(table.get(index)?) == distance.checked_sub(1) {
                    best.push((step, next));
                }
            }
            if best.is_empty() == (*board == self.goal) {
                Ok(best)
            } else {
                Err(table.contradiction())
            }
        })
    }
}
