//! IDA*: depth-first searches with ever greater bounds, guided by the best rung so far.

use std::sync::OnceLock;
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

/// With fewer spare moves than this, a search is over before its other end is estimated.
const SLACK_WORTH_TURNING: u16 = 6;

/// A search for a solution, which can go on with another guide from the bound that it has reached.
pub(super) struct Deepening<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) ladder: &'a Ladder,
    /// Any solution of at most so many moves will do. With `None`, a shortest is wanted.
    pub(super) within: Option<u16>,
    /// No solution is shorter.
    pub(super) at_least: u16,
    /// The length of a rough solution, once anyone has needed it.
    pub(super) at_most: OnceLock<u16>,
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
            let report = |more| {
                ladder.spend(more);
                if work.fetch_add(more, Relaxed) % BETWEEN_EVENTS + more >= BETWEEN_EVENTS {
                    self.tell_progress(context)?;
                }
                context.check_cancelled()?;
                if ladder.credit() < next_price { Ok(()) } else { Err(Stop::Dropped) }
            };
            context.check_cancelled()?;
            let bound = self.within.unwrap_or(self.at_least);
            let found = match bound < self.at_least {
                true => None,
                false => tree.search(bound, &report, &free_threads)?,
            };
            if found.is_some() || self.within.is_some() {
                return Ok(if is_backwards { found.as_deref().map(Move::undoing) } else { found });
            }
            // Every solution is odd or even as an estimate is.
            self.at_least += 2;
        }
    }

    /// The tree from whichever end looks farther, and whether that is the goal. In memory, the
    /// other end would need databases of its own.
    fn smaller_tree<'g>(&mut self, guide: Guide<'g>) -> Result<(Tree<'g>, bool)> {
        let forwards = Tree::new(guide, self.start, self.goal)?;
        self.at_least = self.at_least.max(forwards.at_least());
        let is_brief = self.within.is_some_and(|moves| moves < self.at_least + SLACK_WORTH_TURNING);
        if is_brief || matches!(guide, Guide::Memory(_)) {
            return Ok((forwards, false));
        }
        let backwards = Tree::new(guide, self.goal, self.start)?;
        self.at_least = self.at_least.max(backwards.at_least());
        let is_backwards = backwards.sum_of_estimates() > forwards.sum_of_estimates();
        Ok((if is_backwards { backwards } else { forwards }, is_backwards))
    }

    fn tell_progress(&self, context: &Context) -> Result<()> {
        if context.listener.is_some() && self.within.is_none() {
            let bounds = self.bounds()?;
            context
                .tell(Event::Searching { at_least: bounds.at_least(), at_most: bounds.at_most() });
        }
        Ok(())
    }

    /// What has been proved so far.
    pub(super) fn bounds(&self) -> Result<Bounds> {
        if let Some(&at_most) = self.at_most.get() {
            return Ok(Bounds::new(self.at_least, at_most));
        }
        let rough = quick::rough_bounds(self.start, self.goal)?;
        Ok(Bounds::new(
            self.at_least.max(rough.at_least()),
            *self.at_most.get_or_init(|| rough.at_most()),
        ))
    }
}
