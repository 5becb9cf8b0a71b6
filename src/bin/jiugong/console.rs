//! Standard error: notes, errors and the progress bar. A failure to write them changes nothing.
//!
//! The bar is drawn here because `indicatif` links the maths library, and loading that takes a
//! tenth of a whole query's time.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiugong::{Event, escape_for_terminal};

/// Shorter work gets no bar.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_WIDTH: u64 = 30;

struct Progress {
    /// Answers that scroll by are progress enough, and a bar would tear them.
    answers_show: bool,
    next_draw: Option<Instant>,
    /// The length of the line on the screen.
    drawn: usize,
}

fn progress() -> MutexGuard<'static, Progress> {
    static PROGRESS: Mutex<Progress> =
        Mutex::new(Progress { answers_show: false, next_draw: None, drawn: 0 });
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress {
    fn advance(&mut self, work: &str, done: u64, total: Option<u64>) {
        match total.map(|total| total.max(done)) {
            _ if Some(done) == total => self.clear(),
            Some(total) => self.draw(|| {
                let bar = "#".repeat((done * BAR_WIDTH / total) as usize);
                format!("{work} [{bar:-<0$}] {1}%", BAR_WIDTH as usize, done * 100 / total)
            }),
            None => self.draw(|| format!("{work}: {} MB", done / 1_000_000)),
        }
    }

    fn draw(&mut self, line: impl FnOnce() -> String) {
        let now = Instant::now();
        if now >= *self.next_draw.get_or_insert(now + DELAY) {
            let line = line();
            write(&format!("\r{line:<0$}", self.drawn));
            (self.next_draw, self.drawn) = (Some(now + REDRAW), self.drawn.max(line.len()));
        }
    }

    fn clear(&mut self) {
        if self.drawn > 0 {
            write(&format!("\r{}\r", " ".repeat(std::mem::take(&mut self.drawn))));
        }
    }
}

fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn answers_show(on_terminal: bool) {
    progress().answers_show = on_terminal;
}

pub(crate) fn clear_progress() {
    progress().clear();
}

pub(crate) fn show(event: &Event<'_>, quiet: bool) {
    static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    match *event {
        Event::BadRecord(error) => say(error),
        _ if quiet => {}
        Event::Note(text) => note(text),
        Event::Building { done, total, .. } if *ON_TERMINAL => {
            progress().advance("building", done, Some(total))
        }
        Event::Searching { at_least, at_most, .. } if *ON_TERMINAL => {
            progress().draw(|| format!("searching: at least {at_least} moves, at most {at_most}"))
        }
        Event::Reading { done, total, .. } if *ON_TERMINAL => {
            let mut progress = progress();
            if !progress.answers_show {
                progress.advance("reading", done, total);
            }
        }
        _ => {}
    }
}

pub(crate) fn say(message: impl Display) {
    let mut progress = progress();
    progress.clear();
    write(&format!("{message}\n"));
}

pub(crate) fn note(text: impl Display) {
    say(format_args!("note: {}", escape_for_terminal(&text.to_string())));
}

/// An error with a place begins with it, so that editors can jump there.
pub(crate) fn report(error: &anyhow::Error) {
    match error.downcast_ref::<jiugong::Error>().filter(|error| error.line().is_some()) {
        Some(placed) => say(placed),
        None if error.is::<io::Error>() && error.chain().count() == 1 => {
            say(format_args!("error: cannot write the output: {error}"))
        }
        None => {
            // The library's own message already tells its source.
            let last = error.chain().position(|link| link.is::<jiugong::Error>());
            let links = error.chain().take(last.map_or(usize::MAX, |last| last + 1));
            say(links.fold("error".to_owned(), |line, link| format!("{line}: {link}")));
        }
    }
}
