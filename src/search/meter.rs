//! How a search reports its work, and learns whether to go on.
//!
//! *Work* is in nanoseconds, but no clock measures it: a search adds a fixed cost for each board
//! that it expands. So the count is the same on any machine.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::context::Context;
use crate::error::Error;
use crate::puzzle::Move;

/// The work of one millisecond.
pub(super) const MILLISECOND: u64 = 1_000_000;

/// What even the briefest search costs.
const COST_OF_STARTING: u64 = 3000;

/// A meter reports, and checks for cancelling, each time that it has gathered this much work.
const BETWEEN_REPORTS: u64 = MILLISECOND / 8;

/// Some moves to the goal, or `None` if no solution is as short as was asked.
pub(super) type Outcome = Result<Option<Vec<Move>>, Halt>;

/// Why a search has ended with no answer.
pub(super) enum Halt {
    /// Its caller has found a better way, or needs the answer no more.
    Interrupted,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The solution that a search has found, if any. It is for a caller to whom an interrupted search
/// is the same as one that has found nothing.
pub(super) fn solution_if_any(outcome: Outcome) -> Result<Option<Vec<Move>>, Error> {
    match outcome {
        Ok(found) => Ok(found),
        Err(Halt::Interrupted) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Takes the work since the last report. It halts the search by returning an error.
pub(super) type Report<'a> = &'a (dyn Fn(u64) -> Result<(), Halt> + Sync);

/// Gathers one thread's work, and reports it now and then.
pub(super) struct Meter<'a> {
    pub(super) context: &'a Context,
    unreported: u64,
    report: Report<'a>,
}

impl<'a> Meter<'a> {
    /// Runs a search with a new meter.
    pub(super) fn run(
        context: &'a Context,
        report: Report<'a>,
        search: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let mut meter = Self { context, unreported: COST_OF_STARTING, report };
        let answer = search(&mut meter)?;
        // The search has its answer, so there is nothing left to halt.
        _ = report(meter.unreported);
        Ok(answer)
    }

    /// Runs a search until it ends or has done about `allowed` work. Also returns the work done.
    pub(super) fn run_for(
        context: &Context,
        allowed: u64,
        search: impl FnOnce(&mut Meter<'_>) -> Outcome,
    ) -> (Outcome, u64) {
        let work = AtomicU64::new(0);
        let report = |more| {
            let is_used_up = work.fetch_add(more, Relaxed) + more >= allowed;
            if is_used_up { Err(Halt::Interrupted) } else { Ok(()) }
        };
        let outcome = Meter::run(context, &report, search);
        (outcome, work.into_inner())
    }

    /// Counts some work. An error means that the search must end.
    #[inline]
    pub(super) fn add(&mut self, work: u64) -> Result<(), Halt> {
        self.unreported += work;
        if self.unreported < BETWEEN_REPORTS {
            return Ok(());
        }
        self.context.check_cancelled()?;
        (self.report)(mem::take(&mut self.unreported))
    }
}
