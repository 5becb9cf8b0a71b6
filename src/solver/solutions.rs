//! Shortest solutions. From any board, the best moves are those that lead one step nearer.

use std::collections::HashMap;

use super::Solver;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, MoveSet, Order};
use crate::search::{Oracle, Within};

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
        let mut oracle = self.oracle(goal);
        let distance = oracle.distance(start)?;
        Ok(Solutions {
            oracle,
            order,
            distance: distance.unwrap_or(0),
            path: Vec::new(),
            branches: Vec::new(),
            unvisited: distance.map(|_| *start),
        })
    }

    /// The number of shortest solutions, counted without listing them. A solved board has one.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u64> {
        let mut oracle = self.oracle(goal);
        let Some(distance) = oracle.distance(start)? else { return Ok(0) };
        // A breadth-first search along best moves. For each board of one level it keeps the number
        // of shortest paths from the start, and the last move of one of them.
        let mut level = HashMap::from([(*start, (1u64, None))]);
        for left in (1..=distance).rev() {
            for (board, (ways, reached_by)) in std::mem::take(&mut level) {
                let mut best = BestMoves::new(board, left, Order::default(), reached_by);
                while let Some((step, next)) = best.next(&mut oracle)? {
                    let all = &mut level.entry(next).or_insert((0, Some(step))).0;
                    *all = all.checked_add(ways).ok_or_else(|| {
                        Error::request(format!("there are over {} shortest solutions", u64::MAX))
                    })?;
                }
            }
        }
        level.get(goal).map(|&(ways, _)| ways).ok_or_else(|| oracle.contradiction())
    }

    /// Every move that begins a shortest solution, sorted by `order`.
    pub fn hint(&self, start: &Board, goal: &Board, order: Order) -> Result<Vec<Move>> {
        Ok(self.distance_and_hint(start, goal)?.1.sorted(order).collect())
    }

    pub(super) fn distance_and_hint(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Result<(Option<u16>, MoveSet)> {
        let mut oracle = self.oracle(goal);
        let distance = oracle.distance(start)?;
        let Some(left @ 1..) = distance else { return Ok((distance, MoveSet::default())) };
        let mut best = BestMoves::new(*start, left, Order::default(), None);
        let mut moves = Vec::new();
        while let Some((step, _)) = best.next(&mut oracle)? {
            moves.push(step);
        }
        Ok((distance, moves.into_iter().collect()))
    }
}

/// A depth-first walk along best moves, which stops each time that it reaches the goal.
struct Solutions<'a> {
    oracle: Oracle<'a>,
    order: Order,
    /// The start's distance.
    distance: u16,
    /// The moves from the start to where the walk stands.
    path: Vec<Move>,
    /// For each board on that path, the best moves that are still to be followed.
    branches: Vec<BestMoves>,
    /// The board at the end of the path, until it has been looked at.
    unvisited: Option<Board>,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Vec<Move>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(board) = self.unvisited.take() {
                let left = self.distance - self.path.len() as u16;
                if left == 0 && board == *self.oracle.goal() {
                    return Some(Ok(self.path.clone()));
                }
                if left == 0 {
                    return Some(Err(self.oracle.contradiction()));
                }
                let last_move = self.path.last().copied();
                self.branches.push(BestMoves::new(board, left, self.order, last_move));
            }
            match self.branches.last_mut()?.next(&mut self.oracle) {
                Ok(Some((step, board))) => {
                    self.path.truncate(self.branches.len() - 1);
                    self.path.push(step);
                    self.unvisited = Some(board);
                }
                Ok(None) => {
                    self.branches.pop();
                }
                Err(error) => {
                    self.branches.clear();
                    return Some(Err(error));
                }
            }
        }
    }
}

/// The moves that take a board one step nearer to its goal.
///
/// It tries each move only when the next best one is asked for, since that may take a search.
struct BestMoves {
    board: Board,
    distance: u16,
    untried: [Option<Move>; 4],
    found_one: bool,
}

impl BestMoves {
    /// `distance` is the board's, and is above 0. If the board was `reached_by` a best move,
    /// undoing that leads farther away, so it is not tried.
    fn new(board: Board, distance: u16, order: Order, reached_by: Option<Move>) -> Self {
        let is_worth_trying = |step: Move| {
            Some(step.opposite()) != reached_by
                && board.size().neighbour(board.blank(), step).is_some()
        };
        let untried = order.0.map(|step| is_worth_trying(step).then_some(step));
        Self { board, distance, untried, found_one: false }
    }

    /// The next best move, and the board that it leads to.
    fn next(&mut self, oracle: &mut Oracle<'_>) -> Result<Option<(Move, Board)>> {
        while let Some(step) = self.untried.iter_mut().find_map(Option::take) {
            let next = self.board.play(step).expect("only legal moves are tried");
            // Some move is best, so the last needs no test if all others have failed.
            let is_forced = !self.found_one && self.untried == [None; 4];
            let is_best = if self.distance == 1 {
                next == *oracle.goal()
            } else {
                // No shortest solution of `next` begins by going back, which spares the search a
                // branch.
                let within =
                    Within { moves: self.distance - 1, forbidden_move: Some(step.opposite()) };
                is_forced || oracle.has_solution(&next, within)?
            };
            if is_best {
                self.found_one = true;
                return Ok(Some((step, next)));
            }
        }
        if self.found_one { Ok(None) } else { Err(oracle.contradiction()) }
    }
}
