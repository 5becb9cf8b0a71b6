//! A short solution and proved bounds, for an effort that is counted in boards.
//!
//! Nothing here depends on the clock, the threads or what else has been built. So a pair gets the
//! same answer on any machine.

mod beam;
mod lines;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::lines::Unsolved;
use super::descent;
use super::ladder::Ladder;
use super::meter::{MILLISECOND, Meter, Stop};
use crate::context::Context;
use crate::error::Result;
use crate::estimate::Estimator;
use crate::puzzle::{Board, Bounds, Move, Order};

/// The work of the exact search with the Manhattan distance, and then with pattern databases.
const EXACT_WORK: [u64; 2] = [MILLISECOND, 12 * MILLISECOND];

/// The boards that the beam keeps at each move, and at most for all the moves of the lower bound.
const WIDTH: usize = 6500;
const AREA: usize = 2_000_000;

/// Bounds on the distance of a solvable pair, and a solution as long as the upper one. Where the
/// exact search succeeds, that is the first shortest solution in `order`.
pub(super) fn solve(
    start: &Board,
    goal: &Board,
    order: Order,
    ladder: &Ladder,
    context: &Context,
) -> Result<(Bounds, Vec<Move>)> {
    // These databases take about a fifth of a second.
    let tiles = match goal.size().cells() {
        ..=25 => 5,
        26..=36 => 4,
        _ => 3,
    };
    let mut at_least = 0;
    for (tiles, work) in [1, tiles].into_iter().zip(EXACT_WORK) {
        let estimator = ladder.fixed(goal, tiles, context)?;
        match deepen(&estimator, [start, goal], order, &mut at_least, work, context) {
            Ok(moves) => return Ok((Bounds::from(at_least), moves)),
            Err(Stop::Dropped) => {}
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
    let (estimator, width) = (ladder.fixed(goal, tiles, context)?, AREA / usize::from(at_least));
    let moves = short_solution(&estimator, [start, goal], width.min(WIDTH), context)?;
    Ok((Bounds::new(at_least, moves.len() as u16), moves))
}

/// Far looser bounds, in some milliseconds and with no wait for another thread's build.
pub(super) fn rough_solution([start, goal]: [&Board; 2]) -> Result<(Bounds, Vec<Move>)> {
    let context = Context::default().with_threads(1);
    let estimator = Ladder::default().fixed(goal, 2, &context)?;
    let moves = short_solution(&estimator, [start, goal], 300, &context)?;
    Ok((Bounds::new(estimator.position(start, goal).at_least(), moves.len() as u16), moves))
}

/// The width at which a beam takes about so much work for so many moves.
pub(super) fn width_for(work: u64, moves: u16) -> usize {
    const COST_OF_A_BOARD: u64 = 130;
    (work / COST_OF_A_BOARD).min(AREA as u64) as usize / usize::from(moves) + 1
}

/// IDA* for so much work, which raises `at_least` as far as it gets.
fn deepen(
    estimator: &Estimator,
    [start, goal]: [&Board; 2],
    order: Order,
    at_least: &mut u16,
    work: u64,
    context: &Context,
) -> Result<Vec<Move>, Stop> {
    let (position, spent) = (estimator.position(start, goal), AtomicU64::new(0));
    let search = |bound, order, work| {
        let report = |more| {
            context.check_cancelled()?;
            if spent.fetch_add(more, Relaxed) < work { Ok(()) } else { Err(Stop::Dropped) }
        };
        Meter::run(&report, |meter| descent::search(estimator, &position, bound, order, meter))
    };
    *at_least = position.at_least().max(*at_least);
    // The bounds must not depend on the order, so another one only chooses among the solutions.
    loop {
        match search(*at_least, Order::default(), work)? {
            Some(moves) if order == Order::default() => return Ok(moves),
            Some(moves) => return Ok(search(*at_least, order, u64::MAX)?.unwrap_or(moves)),
            None => *at_least += 2,
        }
    }
}

/// Follows the beam. Where that gets stuck, an outer line is solved tile by tile, and a narrower
/// beam goes on with the rest. So the board shrinks, and this always ends.
pub(super) fn short_solution(
    estimator: &Estimator,
    [start, goal]: [&Board; 2],
    mut width: usize,
    context: &Context,
) -> Result<Vec<Move>> {
    let (mut board, mut unsolved, mut moves) = (*start, Unsolved::all(goal), Vec::new());
    let (mut is_stuck, narrower) = (false, width.div_ceil(4));
    while board != *goal {
        let steps = match is_stuck {
            true => unsolved.solve_a_line(&board),
            false => {
                let position = estimator.position(&board, goal);
                beam::search(estimator, &position, unsolved.cells, width, context)?
            }
        };
        for step in steps {
            board.advance(step);
            if moves.pop_if(|last| *last == step.opposite()).is_none() {
                moves.push(step);
            }
        }
        (is_stuck, width) = (!is_stuck, narrower);
    }
    Ok(moves)
}
