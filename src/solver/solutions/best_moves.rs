//! The moves that take a board one step nearer to its goal.

use crate::error::Result;
use crate::oracle::{Oracle, Within};
use crate::puzzle::{Board, Move, Order};

/// Tries each move only when the next best one is asked for, since that may take a search.
pub(super) struct BestMoves {
    board: Board,
    distance: u16,
    untried: [Option<Move>; 4],
    found_one: bool,
}

impl BestMoves {
    /// For a board at `distance`, above 0. Undoing the move that it was reached by is no use.
    pub(super) fn new(board: Board, distance: u16, order: Order, reached_by: Option<Move>) -> Self {
        let is_worth_trying = |step: Move| {
            Some(step.opposite()) != reached_by
                && board.size().neighbour(board.blank(), step).is_some()
        };
        let untried = order.0.map(|step| is_worth_trying(step).then_some(step));
        Self { board, distance, untried, found_one: false }
    }

    /// The next best move, and the board that it leads to.
    pub(super) fn next(&mut self, oracle: &mut Oracle<'_>) -> Result<Option<(Move, Board)>> {
        while let Some(step) = self.untried.iter_mut().find_map(Option::take) {
            let next = self.board.play(step).expect("only legal moves are tried");
            // Some move is best, so the last needs no test if all others have failed.
            let is_forced = !self.found_one && self.untried == [None; 4];
            let is_best = match self.distance - 1 {
                0 => next == *oracle.goal(),
                // The way back leads to a board that is farther.
                left => {
                    is_forced
                        || oracle
                            .fits(&next, Within { moves: left, not_by: Some(step.opposite()) })?
                }
            };
            if is_best {
                self.found_one = true;
                return Ok(Some((step, next)));
            }
        }
        if self.found_one { Ok(None) } else { Err(oracle.contradiction()) }
    }
}
