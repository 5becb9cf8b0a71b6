//! How a search tells what it has done, and learns whether to go on.

use crate::error::Error;
use crate::puzzle::Move;

/// Some moves to the goal, or `None` if no solution is as short as was asked.
pub(super) type Outcome = Result<Option<Vec<Move>>, Stop>;

/// Why a search has ended with no answer.
pub(super) enum Stop {
    /// Its caller has a better way, or no more need of it.
    Dropped,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Takes the work since the last report, and may stop the search.
pub(super) type Report<'a> = &'a (dyn Fn(u64) -> Result<(), Stop> + Sync);

/// Work is in nanoseconds, as a search reckons them from the boards that it has expanded. So the
/// count is the same on any machine.
pub(super) const MILLISECOND: u64 = 1_000_000;

pub(super) struct Meter<'a> {
    /// What has not yet been reported.
    work: u64,
    report: Report<'a>,
}

impl<'a> Meter<'a> {
    /// Runs a search. Once that has its answer, nothing stops it.
    pub(super) fn run(report: Report<'a>, search: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        const COST_OF_STARTING: u64 = 3000;
        let mut meter = Self { work: COST_OF_STARTING, report };
        search(&mut meter).inspect(|_| drop(report(meter.work)))
    }

    #[inline]
    pub(super) fn add(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        match self.work < MILLISECOND / 8 {
            true => Ok(()),
            false => (self.report)(std::mem::take(&mut self.work)),
        }
    }
}
