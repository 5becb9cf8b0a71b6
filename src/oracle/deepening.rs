//! IDA*: depth-first searches with ever greater bounds, guided by the best rung so far.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::guide::{Guide, Tree};
use super::ladder::Ladder;
use super::meter::{MILLISECOND, Outcome, Stop};
use super::quick;
use crate::context::Context;
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::{Board, Bounds, Move};

const BETWEEN_EVENTS: u64 = 100 * MILLISECOND;

/// After an iteration with so much work, a beam gets a part of as much to find a short solution.
const WORTH_A_BEAM: u64 = MILLISECOND;
const BEAMS_PART: u64 = 3;

/// With fewer spare moves than this, a search is over before its other end is estimated.
const SLACK_WORTH_TURNING: u16 = 8;

/// Asks for any solution of at most so many moves.
#[derive(Clone, Copy)]
pub(crate) struct Within {
    pub(crate) moves: u16,
    /// A first move that need not be tried.
    pub(crate) not_by: Option<Move>,
}

/// A search for a solution, which can go on with another guide from the bound that it has reached.
pub(super) struct Deepening<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) ladder: &'a Ladder,
    /// With `None`, a shortest is wanted.
    pub(super) within: Option<Within>,
    /// No solution is shorter.
    pub(super) at_least: u16,
    /// The shortest solution known. It is often a shortest of all, which saves the last and longest
    /// iteration.
    pub(super) best: Option<Vec<Move>>,
}

impl Deepening<'_> {
    /// It is dropped once the ladder's credit reaches `next_price`.
    pub(super) fn run(&mut self, guide: Guide<'_>, next_price: u64, context: &Context) -> Outcome {
        self.ladder.busy.fetch_add(1, Relaxed);
        let outcome = self.deepen(guide, next_price, context);
        self.ladder.busy.fetch_sub(1, Relaxed);
        outcome
    }

    fn deepen(&mut self, guide: Guide<'_>, next_price: u64, context: &Context) -> Outcome {
        let (tree, is_backwards) = self.smaller_tree(guide)?;
        let (ladder, work) = (self.ladder, AtomicU64::new(0));
        let free_threads = || (context.threads() + 1).saturating_sub(ladder.busy.load(Relaxed));
        loop {
            if self.bounds().is_some_and(|bounds| bounds.exact().is_some()) {
                return Ok(self.best.take());
            }
            let report = |more| {
                ladder.spend(more);
                if work.fetch_add(more, Relaxed) % BETWEEN_EVENTS + more >= BETWEEN_EVENTS {
                    self.tell_progress(context);
                }
                context.check_cancelled()?;
                if ladder.credit() < next_price { Ok(()) } else { Err(Stop::Dropped) }
            };
            context.check_cancelled()?;
            let before = work.load(Relaxed);
            let bound = self.within.map_or(self.at_least, |within| within.moves);
            let found = match bound < self.at_least {
                true => None,
                false => tree.search(bound, &report, &free_threads)?,
            };
            if found.is_some() || self.within.is_some() {
                return Ok(if is_backwards { found.as_deref().map(Move::undoing) } else { found });
            }
            // Every solution is odd or even as an estimate is.
            self.at_least += 2;
            self.improve(guide, work.load(Relaxed) - before, context)?;
        }
    }

    /// The tree from whichever end looks farther, and whether that is the goal. In memory, the
    /// other end would need databases of its own.
    fn smaller_tree<'g>(&mut self, guide: Guide<'g>) -> Result<(Tree<'g>, bool)> {
        let forwards = Tree::new(guide, self.start, self.goal)?
            .without(self.within.and_then(|within| within.not_by));
        self.at_least = self.at_least.max(forwards.at_least());
        let is_brief =
            self.within.is_some_and(|within| within.moves < self.at_least + SLACK_WORTH_TURNING);
        if is_brief || matches!(guide, Guide::Memory(_)) {
            return Ok((forwards, false));
        }
        let backwards = Tree::new(guide, self.goal, self.start)?;
        self.at_least = self.at_least.max(backwards.at_least());
        let is_backwards = backwards.sum_of_estimates() > forwards.sum_of_estimates();
        Ok((if is_backwards { backwards } else { forwards }, is_backwards))
    }

    /// Looks for a shorter solution, after an iteration that took so much work.
    fn improve(&mut self, guide: Guide<'_>, work: u64, context: &Context) -> Result<()> {
        let (ends, is_settled) = ([self.start, self.goal], self.bounds().and_then(Bounds::exact));
        let found = match guide {
            Guide::Memory(estimator) if work >= WORTH_A_BEAM && is_settled.is_none() => {
                let width = quick::width_for(work / BEAMS_PART, self.at_least);
                quick::short_solution(estimator, ends, width, context)?
            }
            // It only serves to show progress.
            Guide::File(_) if work >= BETWEEN_EVENTS && self.best.is_none() => {
                quick::rough_solution(ends)?.1
            }
            _ => return Ok(()),
        };
        self.best = self.best.take().into_iter().chain([found]).min_by_key(Vec::len);
        Ok(())
    }

    fn tell_progress(&self, context: &Context) {
        if let Some(bounds) = self.bounds() {
            let (at_least, at_most) = (bounds.at_least(), bounds.at_most());
            context.tell(Event::Searching { at_least, at_most });
        }
    }

    fn bounds(&self) -> Option<Bounds> {
        self.best.as_ref().map(|best| Bounds::new(self.at_least, best.len() as u16))
    }

    /// What has been proved, for a search that is given up.
    pub(super) fn last_bounds(&self) -> Result<Bounds> {
        let rough = || {
            let (bounds, _) = quick::rough_solution([self.start, self.goal])?;
            Ok(Bounds::new(self.at_least.max(bounds.at_least()), bounds.at_most()))
        };
        self.bounds().map_or_else(rough, Ok)
    }
}
