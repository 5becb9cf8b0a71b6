//! The time limit of one board.

use std::sync::Arc;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::context::Context;
use crate::error::{Error, ErrorKind};
use crate::puzzle::Bounds;
use crate::remedy::Remedy;

/// A stopwatch with a limit. It runs only during searches, so a caller may take its time between
/// one solution and the next.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    limit: Option<Duration>,
    used: Duration,
}

impl Clock {
    pub(super) fn new(limit: Option<Duration>) -> Self {
        Self { limit, used: Duration::ZERO }
    }

    /// Gives `work` a context that also cancels it when the time is up.
    pub(super) fn run<T>(&mut self, context: &Context, work: impl FnOnce(&Context) -> T) -> T {
        let Some(limit) = self.limit else { return work(context) };
        let began = Instant::now();
        let left = limit.saturating_sub(self.used);
        let callers_check = context.is_cancelled.clone();
        let is_over =
            move || began.elapsed() >= left || callers_check.as_ref().is_some_and(|check| check());
        let result = work(&Context { is_cancelled: Some(Arc::new(is_over)), ..context.clone() });
        self.used += began.elapsed();
        result
    }

    /// Whether it is this clock that has cancelled some work.
    pub(super) fn has_caused(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::Cancelled && self.limit.is_some_and(|limit| self.used >= limit)
    }

    pub(super) fn limit(&self) -> Option<Duration> {
        self.limit
    }

    /// The error for a board whose time is up or can't suffice, with what has been proved of its
    /// distance.
    pub(super) fn error(&self, proved: Option<Bounds>) -> Error {
        let limit = self.limit.unwrap_or_default();
        let seconds = limit.as_secs_f64();
        let cause = if self.used >= limit {
            format!("the time limit of {seconds} s ran out")
        } else {
            format!("the time limit of {seconds} s is far too short, so the search stopped early")
        };
        let proved = proved.map_or(String::new(), |bounds| match bounds.exact() {
            Some(distance) => format!(", with the distance known to be {distance}"),
            None => format!(
                ", with the distance proved to be at least {} and at most {}",
                bounds.at_least(),
                bounds.at_most()
            ),
        });
        Error::new(ErrorKind::TimeLimit, format!("{cause}{proved}; use "))
            .remedy(Remedy::Quick, " for a short solution and bounds, or ")
            .remedy(Remedy::TimeLimit, " to allow more time")
    }
}
