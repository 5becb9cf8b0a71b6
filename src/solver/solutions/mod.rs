//! Shortest solutions. From any board, the best moves are those that lead one step nearer.

mod best_moves;

use std::collections::HashMap;

use self::best_moves::BestMoves;
use super::Solver;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, MoveSet, Order};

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
        // The last board of the path, until it is looked at, and the moves left at each before it.
        let (mut unseen, mut path) = (distance.map(|_| *start), Vec::new());
        let mut branches: Vec<BestMoves> = Vec::new();
        Ok(std::iter::from_fn(move || {
            loop {
                if let Some(board) = unseen.take() {
                    match distance? - path.len() as u16 {
                        0 if board == *oracle.goal() => return Some(Ok(path.clone())),
                        0 => return Some(Err(oracle.contradiction())),
                        left => {
                            branches.push(BestMoves::new(board, left, order, path.last().copied()))
                        }
                    }
                }
                match branches.last_mut()?.next(&mut oracle) {
                    Ok(Some((step, board))) => {
                        path.truncate(branches.len() - 1);
                        path.push(step);
                        unseen = Some(board);
                    }
                    Ok(None) => drop(branches.pop()),
                    Err(error) => {
                        branches.clear();
                        return Some(Err(error));
                    }
                }
            }
        }))
    }

    /// The number of shortest solutions, counted without listing them. A solved board has one.
    pub fn count_solutions(&self, start: &Board, goal: &Board) -> Result<u64> {
        let mut oracle = self.oracle(goal);
        let Some(distance) = oracle.distance(start)? else { return Ok(0) };
        // For each board at one distance: the shortest ways there, and the last move of one.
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
        let moves = std::iter::from_fn(|| best.next(&mut oracle).transpose());
        Ok((distance, moves.map(|next| Ok(next?.0)).collect::<Result<_>>()?))
    }
}
