//! Runs long work so that Ctrl-C stops it, and so that its notes and progress reach Python.
//!
//! Python sees a signal only on its main thread, while the library asks about cancelling from any
//! of its own. So the work gets a thread, and the caller's thread watches. None of a solver's
//! threads outlives the call, which keeps `fork` safe.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use jiugong::{Event, Solver};
use pyo3::prelude::*;

use crate::error::{raise, reword};

/// The longest that a signal goes unseen.
const POLL: Duration = Duration::from_millis(50);

/// What the working thread tells the watching one.
enum Report {
    Note(String),
    Building { done: u64, total: u64 },
    Searching { at_least: u16, at_most: u16 },
}

/// Tells a loop of ours that its result is no longer wanted.
#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What becomes of the library's notes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notes {
    Warn,
    Drop,
}

/// Runs `work` without the GIL. An exception from a signal or a warning stops it, and is raised.
pub(crate) fn watch<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    notes: Notes,
    work: impl FnOnce(&Solver, &Stop) -> Result<T, jiugong::Error> + Send,
) -> PyResult<T> {
    let reporter = py.import("jiugong._report")?.call_method0("Reporter")?.unbind();
    let stop = Stop::default();
    let (sender, reports) = mpsc::channel();
    let cancelled = stop.clone();
    let solver = solver.clone().cancel_if(move || cancelled.is_set()).on_event(move |event| {
        // Sending fails only once the watcher has left, and then nobody is listening.
        let _ = match event {
            Event::Note(note) if notes == Notes::Warn => sender.send(Report::Note(reword(note))),
            Event::Building { done, total, .. } => sender.send(Report::Building { done, total }),
            Event::Searching { at_least, at_most, .. } => {
                sender.send(Report::Searching { at_least, at_most })
            }
            _ => Ok(()),
        };
    });
    let outcome = py.detach(|| {
        let stop = &stop;
        thread::scope(|scope| {
            // The solver holds the sender, so the channel closes when the work ends.
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(&solver, stop))?;
            let relayed = relay(reports, &reporter);
            stop.set();
            let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            relayed.map(|()| result)
        })
    });
    reporter.call_method0(py, "clear")?;
    outcome?.map_err(raise)
}

/// Runs `work` without the GIL, where it may block for good, as a read of a pipe does. After Ctrl-C
/// it is told to stop, and is not waited for.
pub(crate) fn watch_blocking<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let stop = Stop::default();
    let (sender, done) = mpsc::channel::<()>();
    let stopped = stop.clone();
    let worker = thread::Builder::new().spawn(move || {
        let _closes_at_the_end = sender;
        work(stopped)
    })?;
    py.detach(move || {
        while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals()).inspect_err(|_| stop.set())?;
        }
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// Passes each report to Python and looks for signals, until the channel closes.
fn relay(reports: Receiver<Report>, reporter: &Py<PyAny>) -> PyResult<()> {
    loop {
        let next = match reports.recv_timeout(POLL) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            next => next.ok(),
        };
        Python::attach(|py| {
            match next {
                Some(Report::Note(note)) => reporter.call_method1(py, "note", (note,))?,
                Some(Report::Building { done, total }) => {
                    reporter.call_method1(py, "progress", (done, total))?
                }
                Some(Report::Searching { at_least, at_most }) => {
                    reporter.call_method1(py, "searching", (at_least, at_most))?
                }
                None => py.None(),
            };
            py.check_signals()
        })?;
    }
}
