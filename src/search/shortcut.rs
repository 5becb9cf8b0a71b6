//! Looks for a shortest solution in a small part of the next iteration.
//!
//! Most boards of an iteration have used up their spare moves while the goal is still far. They
//! can't be pruned, but they hardly ever lie on a solution, because a heuristic falls short by more
//! the farther a board is. A *shortcut* leaves them out, which is known as forward pruning. So it
//! proves nothing if it fails, but it often finds what a beam has missed, and in a fraction of the
//! iteration's time.

use super::depth_first::{self, Limits};
use super::heuristic::Heuristic;
use super::meter::{Meter, solution_if_any};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Board, Move};

/// A step in the allowance that makes a search about twice as large.
const ALLOWANCE_STEP: usize = 3;

/// Looks for a solution of at most `bound` moves. It repeats the search with a growing
/// [allowance](Limits::allowance), until it finds one or has used up the `work`.
pub(super) fn find_shortcut(
    heuristic: &Heuristic,
    [start, goal]: [&Board; 2],
    bound: u16,
    work: u64,
    context: &Context,
) -> Result<Option<Vec<Move>>> {
    let position = heuristic.position(start, goal);
    let (outcome, _) = Meter::run_for(context, work, |meter| {
        // With an allowance as great as the bound, nothing would be left out.
        for allowance in (0..bound).step_by(ALLOWANCE_STEP) {
            let limits = Limits { allowance: Some(allowance), ..Limits::new(bound) };
            if let Some(moves) = depth_first::search(heuristic, &position, limits, meter)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    });
    solution_if_any(outcome)
}
