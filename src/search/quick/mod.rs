//! A short solution and proved bounds, for an effort that is counted in boards.
//!
//! Two sequences of steps close in on the distance: iterations of IDA* raise the lower bound, and
//! ever wider beams lower the upper one. Each sequence is fixed, and the effort only says where it
//! stops, so more effort never loosens a bound. Nothing here depends on the clock, the threads or
//! what else has been built, so a pair gets the same answer on any machine.
//!
//! | file | job |
//! |---|---|
//! | this one | the schedule of those steps |
//! | `beam` | the beam search, which may get stuck |
//! | `lines` | solves a row or a column, so that the beam can go on with a smaller board |

mod beam;
mod lines;

use std::num::NonZeroU32;
use std::sync::Arc;

use self::lines::Unsolved;
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Board, Move, Order};
use crate::search::depth_first::{self, Limits};
use crate::search::findings::Findings;
use crate::search::heuristic::{DatabaseCache, Heuristic, Level};
use crate::search::meter::{Halt, MILLISECOND, Meter, solution_if_any};

/// The work that IDA* does with the Manhattan distance, before any database is built.
const MANHATTAN_WORK: u64 = MILLISECOND;

/// All the work of IDA* at effort 1.
const FIRST_WORK: u64 = 14 * MILLISECOND;

/// The number of boards that the first beam keeps at each move.
const FIRST_WIDTH: usize = 6500;

/// The first width times the lower bound may not exceed this, so far boards get a narrower beam.
const FIRST_AREA: usize = 2_000_000;

/// Stronger databases take seconds to build, so they wait until the effort is about as great.
const EFFORT_WORTH_A_BUILD: u64 = 10;

/// One pair's quick search.
pub(super) struct Quick<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) cache: &'a DatabaseCache,
    pub(super) context: &'a Context,
}

impl Quick<'_> {
    /// Tightens the bounds on a solvable pair, which stay true if the work is cancelled. Where IDA*
    /// finds the solution, that is the first shortest one in `order`.
    pub(super) fn run(
        &self,
        effort: NonZeroU32,
        order: Order,
        findings: &mut Findings,
    ) -> Result<()> {
        let effort = u64::from(effort.get());
        let mut work = 0;
        self.raise_lower_bound(&mut work, FIRST_WORK, FIRST_WORK, order, findings)?;
        if findings.is_exact() {
            return Ok(());
        }

        let first_width = FIRST_WIDTH.min(FIRST_AREA / usize::from(findings.at_least));
        let most_work = self.work_at(effort);
        // These two are in multiples of the first beam's width.
        let mut widths_spent = 0;
        let most_widths = 1 + (effort - 1) * self.beams_percent() / 100;
        let mut seed = 0;
        while widths_spent < most_widths {
            let heuristic =
                self.heuristic(self.level_at(widths_spent * 100 / self.beams_percent()))?;
            let widest = beam::widest(&heuristic, findings.at_least) / first_width;
            // One wide beam does better than several narrow ones, so the multiples grow fast: 1, 2,
            // 5, 13 and so on.
            let multiple = (1 + widths_spent * 3 / 2).min(widest.max(1) as u64);
            widths_spent += multiple;
            if widths_spent > most_widths {
                break;
            }
            let width = first_width * multiple as usize;
            let ends = [self.start, self.goal];
            findings.offer(short_solution(&heuristic, ends, width, seed, self.context)?);
            seed += 1;
            // The next step may wait for room in the cache, which this heuristic must not hold.
            drop(heuristic);

            // The beams and IDA* take turns, so that a time limit finds both bounds tight. An
            // iteration takes several times as long as all before it, so IDA* lags behind.
            let pause = self.work_at(widths_spent) / 2;
            self.raise_lower_bound(&mut work, pause.min(most_work), most_work, order, findings)?;
            if findings.is_exact() {
                return Ok(());
            }
            findings.announce(self.context);
        }
        self.raise_lower_bound(&mut work, most_work, most_work, order, findings)
    }

    /// The beams' share of the effort. On a large board, IDA* can close little of the gap.
    fn beams_percent(&self) -> u64 {
        if self.goal.size().cells() <= 25 { 80 } else { 90 }
    }

    /// The work that IDA* has at an effort.
    fn work_at(&self, effort: u64) -> u64 {
        const WORK_OF_AN_EFFORT: u64 = 125 * MILLISECOND;
        FIRST_WORK + (effort - 1) * (WORK_OF_AN_EFFORT / 100 * (100 - self.beams_percent()))
    }

    /// The level for the steps that come after this much effort.
    fn level_at(&self, effort: u64) -> Level {
        // These databases take about a fifth of a second.
        let first = Level::of(match self.goal.size().cells() {
            ..=25 => 5,
            26..=36 => 4,
            _ => 3,
        });
        if effort < EFFORT_WORTH_A_BUILD {
            return first;
        }
        let stronger = Level::of(first.tiles + 1);
        DatabaseCache::levels(self.goal).find(|&level| level == stronger).unwrap_or(first)
    }

    fn heuristic(&self, level: Level) -> Result<Arc<Heuristic>> {
        self.cache.get_or_build(self.goal, level, self.context)
    }

    /// Goes on with IDA*, and adds what it does to `work`. It begins no iteration once that has
    /// reached `pause`, and abandons one when it reaches `end`.
    fn raise_lower_bound(
        &self,
        work: &mut u64,
        pause: u64,
        end: u64,
        order: Order,
        findings: &mut Findings,
    ) -> Result<()> {
        let work_worth_a_build = self.work_at(EFFORT_WORTH_A_BUILD);
        while *work < pause && !findings.is_exact() {
            let (level, level_end) = if *work < MANHATTAN_WORK {
                (Level::MANHATTAN, MANHATTAN_WORK)
            } else if *work < work_worth_a_build {
                (self.level_at(1), work_worth_a_build)
            } else {
                (self.level_at(EFFORT_WORTH_A_BUILD), u64::MAX)
            };
            let heuristic = self.heuristic(level)?;
            let position = heuristic.position(self.start, self.goal);
            findings.raise(position.at_least());

            let allowed = end.min(level_end).saturating_sub(*work);
            let (outcome, spent) = Meter::run_for(self.context, allowed, |meter| {
                depth_first::search(&heuristic, &position, Limits::new(findings.at_least), meter)
            });
            *work += spent;
            match outcome {
                Ok(Some(moves)) => {
                    // If putting it in order is cancelled, this solution stands.
                    findings.offer(moves.clone());
                    findings.solution = Some(self.first_in_order(&heuristic, moves, order)?);
                }
                Ok(None) => findings.at_least += 2,
                Err(Halt::Interrupted) => {}
                Err(Halt::Failed(error)) => return Err(error),
            }
            findings.announce(self.context);
        }
        Ok(())
    }

    /// Changes any shortest solution into the first in `order`. At each board, it tries the moves
    /// that `order` prefers to the solution's own.
    fn first_in_order(
        &self,
        heuristic: &Heuristic,
        mut moves: Vec<Move>,
        order: Order,
    ) -> Result<Vec<Move>> {
        let mut board = *self.start;
        for done in 0..moves.len() {
            let own = moves[done];
            let way_back = moves[..done].last().map(|last| last.opposite());
            let left = (moves.len() - done - 1) as u16;
            for step in order.0.into_iter().take_while(|&step| step != own) {
                let is_worth_trying = |next: &Board| {
                    Some(step) != way_back && next.manhattan_distance(self.goal) <= left
                };
                let Some(next) = board.play(step).filter(is_worth_trying) else { continue };
                let position = heuristic.position(&next, self.goal);
                let limits = Limits { forbidden_move: Some(step.opposite()), ..Limits::new(left) };
                let outcome = Meter::run(self.context, &|_| Ok(()), |meter| {
                    depth_first::search(heuristic, &position, limits, meter)
                });
                if let Some(rest) = solution_if_any(outcome)? {
                    moves.splice(done.., [step].into_iter().chain(rest));
                    break;
                }
            }
            board.advance(moves[done]);
        }
        Ok(moves)
    }
}

/// The width at which a beam takes about this much `work` to find this many `moves`.
pub(super) fn width_for(work: u64, moves: u16) -> usize {
    const COST_OF_A_BOARD: u64 = 130;
    usize::try_from(work / COST_OF_A_BOARD / u64::from(moves) + 1).unwrap_or(usize::MAX)
}

/// Follows the beam. Where that gets stuck, an outer line is solved tile by tile, and a narrower
/// beam goes on with the rest. So the board shrinks, and this always ends. Each `seed` settles ties
/// in its own way.
pub(super) fn short_solution(
    heuristic: &Heuristic,
    [start, goal]: [&Board; 2],
    width: usize,
    seed: u64,
    context: &Context,
) -> Result<Vec<Move>> {
    let mut board = *start;
    let mut unsolved = Unsolved::all(goal);
    let mut moves = Vec::new();
    let mut play = |board: &mut Board, steps: Vec<Move>| {
        for step in steps {
            board.advance(step);
            if moves.pop_if(|last| *last == step.opposite()).is_none() {
                moves.push(step);
            }
        }
    };
    let mut next_width = width;
    while board != *goal {
        let position = heuristic.position(&board, goal);
        let steps = beam::search(heuristic, &position, unsolved.cells, next_width, seed, context)?;
        play(&mut board, steps);
        if board != *goal {
            let steps = unsolved.solve_a_line(&board);
            play(&mut board, steps);
        }
        next_width = width.div_ceil(4);
    }
    Ok(moves)
}
