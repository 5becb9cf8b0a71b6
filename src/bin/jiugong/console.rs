//! Standard error: notes, errors and the progress bar. A failure to write them changes nothing.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use jiugong::Event;

/// Shorter work gets no bar.
const PATIENCE: Duration = Duration::from_secs(1);
const BUILDING: &str = "building {wide_bar} {percent}%";
const READING_FILE: &str = "{wide_bar} {bytes} of {total_bytes}, {eta} left";
const READING_PIPE: &str = "{spinner} {bytes} read, {bytes_per_sec}";

static ANSWERS_SHOW: AtomicBool = AtomicBool::new(false);

/// Answers that scroll by are progress enough, and a bar would tear them.
pub(crate) fn answers_show(on_terminal: bool) {
    ANSWERS_SHOW.store(on_terminal, Relaxed);
}

struct Progress {
    template: &'static str,
    began: Instant,
    bar: Option<ProgressBar>,
}

fn progress() -> MutexGuard<'static, Option<Progress>> {
    static PROGRESS: Mutex<Option<Progress>> = Mutex::new(None);
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn show(event: &Event<'_>, quiet: bool) {
    static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    match *event {
        Event::BadRecord(error) => say(error),
        _ if quiet => {}
        Event::Note(text) => note(text),
        Event::Building { done, total, .. } if *ON_TERMINAL => advance(BUILDING, done, Some(total)),
        Event::Reading { done, total, .. } if *ON_TERMINAL && !ANSWERS_SHOW.load(Relaxed) => {
            advance(if total.is_some() { READING_FILE } else { READING_PIPE }, done, total);
        }
        _ => {}
    }
}

fn advance(template: &'static str, done: u64, total: Option<u64>) {
    let mut current = progress();
    let progress =
        current.get_or_insert_with(|| Progress { template, began: Instant::now(), bar: None });
    if progress.template != template {
        (progress.template, progress.bar) = (template, None);
    }
    if progress.began.elapsed() >= PATIENCE {
        let bar = progress.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            ProgressBar::no_length().with_style(style).with_position(done)
        });
        total.into_iter().for_each(|total| bar.set_length(total));
        bar.set_position(done);
    }
    if Some(done) == total {
        progress.bar = None;
    }
}

/// A bar clears itself when it is dropped.
pub(crate) fn clear_progress() {
    *progress() = None;
}

pub(crate) fn say(message: impl Display) {
    let write = || drop(io::stderr().write_all(format!("{message}\n").as_bytes()));
    match progress().as_ref().and_then(|progress| progress.bar.as_ref()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(crate) fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// An error with a place begins with it, so that editors can jump there.
pub(crate) fn report(error: &anyhow::Error) {
    match error.downcast_ref::<jiugong::Error>().filter(|error| error.line().is_some()) {
        Some(placed) => say(placed),
        None if error.is::<io::Error>() && error.chain().count() == 1 => {
            say(format_args!("error: cannot write the output: {error}"))
        }
        None => say(format_args!("error: {error:#}")),
    }
}
