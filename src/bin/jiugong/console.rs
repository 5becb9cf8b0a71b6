//! Standard error: notes, errors and the progress bar. A failure to write them is ignored.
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
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 30;

struct ProgressLine {
    /// If so, reading gets no bar: it would be mixed up with the answers that scroll by.
    answers_are_on_terminal: bool,
    /// `None` until the first report of progress, which starts the delay.
    next_draw: Option<Instant>,
    /// The length of the line on the screen.
    drawn: usize,
}

fn progress() -> MutexGuard<'static, ProgressLine> {
    static PROGRESS: Mutex<ProgressLine> =
        Mutex::new(ProgressLine { answers_are_on_terminal: false, next_draw: None, drawn: 0 });
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ProgressLine {
    /// Shows how far `work` has got: as a bar, or in bytes if the total is unknown, as on a pipe.
    fn advance(&mut self, work: &str, done: u64, total: Option<u64>) {
        let Some(total) = total else {
            return self.draw(|| format!("{work}: {} MB", done / 1_000_000));
        };
        if done == total {
            return self.clear();
        }
        // A file may have grown since it was opened.
        let percent = done * 100 / total.max(done);
        self.draw(|| {
            let bar = "#".repeat(percent as usize * BAR_WIDTH / 100);
            format!("{work} [{bar:-<BAR_WIDTH$}] {percent}%")
        });
    }

    /// Replaces the line on the screen, if it is time to.
    fn draw(&mut self, line: impl FnOnce() -> String) {
        let now = Instant::now();
        if now >= *self.next_draw.get_or_insert(now + DELAY) {
            let line = line();
            write(&format!("\r{line:<width$}", width = self.drawn));
            self.next_draw = Some(now + REDRAW_INTERVAL);
            self.drawn = self.drawn.max(line.len());
        }
    }

    fn clear(&mut self) {
        if self.drawn > 0 {
            write(&format!("\r{}\r", " ".repeat(self.drawn)));
            self.drawn = 0;
        }
    }
}

fn write(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

pub(crate) fn set_answers_are_on_terminal(on_terminal: bool) {
    progress().answers_are_on_terminal = on_terminal;
}

pub(crate) fn clear_progress() {
    progress().clear();
}

/// Shows what the library reports. A bad record is an error, so it is shown even if `quiet`.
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
            if !progress.answers_are_on_terminal {
                progress.advance("reading", done, total);
            }
        }
        _ => {}
    }
}

/// Prints a line, in place of any progress bar.
pub(crate) fn say(message: impl Display) {
    let mut progress = progress();
    progress.clear();
    write(&format!("{message}\n"));
}

pub(crate) fn note(text: impl Display) {
    say(format_args!("note: {}", escape_for_terminal(&text.to_string())));
}

/// Prints an error with its causes, on one line.
pub(crate) fn report(error: &anyhow::Error) {
    // An error with a place begins with it, so that editors can jump there.
    if let Some(placed) = error.downcast_ref::<jiugong::Error>()
        && placed.line().is_some()
    {
        return say(placed);
    }
    // Only a write of results fails with a bare I/O error. All others are given a context.
    if error.is::<io::Error>() && error.chain().count() == 1 {
        return say(format_args!("error: cannot write the output: {error}"));
    }
    let mut line = String::from("error");
    for link in error.chain() {
        line += &format!(": {link}");
        // The library's own message already includes its source.
        if link.is::<jiugong::Error>() {
            break;
        }
    }
    say(line);
}
