//! Answers streams of records of any length, on several threads, in input order.
//!
//! The plain way is a loop that reads a record, answers it and writes a line. The output here is
//! always exactly that loop's, errors included. Two things make it faster:
//!
//! - **Most records skip the general reader,** `input::Scanner`, which parses any form of record.
//!   Once that has read one, the kernel is given its format, and takes all that are like it.
//!   `fast_path` and `learn` tell how.
//! - **Threads work ahead.** Each takes a chunk of the input, guesses where its first record
//!   begins, and answers from there. The guess is checked before anything is written. `threads`
//!   tells how.
//!
//! ```text
//!                                    ┌→ kernel ─────────┐
//! input → chunks → a thread's worker ┤                  ├→ intake → answerer → sequencer → output
//!                                    └→ general reader ─┘
//! ```
//!
//! | file | job |
//! |---|---|
//! | `run` | goes through the inputs of one run. Start here |
//! | `job`, `summary` | what a run was asked to do, and what it has done |
//! | `header` | chooses the output's columns |
//! | `threads` | spreads one input over the threads |
//! | `chunks` | cuts the input into numbered chunks |
//! | `turns`, `sequencer` | let the threads write in order, and check their guesses |
//! | `searches` | replaces the three rows above, for boards that each take a search |
//! | `worker` | reads a chunk, with the kernel where it can |
//! | `fast_path`, `learn` | decide when to try the kernel, and find the format for it |
//! | `intake`, `shortcuts` | take records from either reader, by the quickest way to rows |
//! | `answerer`, `pending` | answer or grade them, in batches |
//! | `output_buffer` | holds their rows until it is their turn |

mod answerer;
mod chunks;
mod fast_path;
mod header;
mod intake;
mod job;
mod learn;
mod output_buffer;
mod pending;
mod run;
mod searches;
mod sequencer;
mod shortcuts;
mod summary;
#[cfg(test)]
mod tests;
mod threads;
mod turns;
mod worker;

use std::io::Write;

use self::job::Settings;
pub use self::summary::Summary;
use crate::error::Result;
use crate::grade::Grading;
use crate::input::{Input, ReadOptions};
use crate::puzzle::{Format, Style};
use crate::solver::Solver;

/// Reads records and writes a line for each, as `jiugong bulk` and `jiugong check --file` do.
///
/// Memory doesn't grow with the input, and each answer is written as soon as its record is known.
///
/// ```
/// use jiugong::{Bulk, Format, Input, Solver};
///
/// let csv = "id,start,goal\n7,12345678.,123.46758\n";
/// let mut out = Vec::new();
/// Bulk::new(&Solver::new())
///     .format(Format::Csv)
///     .solve(true)
///     .run([Input::stream("example", csv.as_bytes())], &mut out)?;
/// assert_eq!(out, b"id,start,goal,distance,moves\n7,12345678.,123.46758,3,lul\n");
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bulk<'a>(Settings<'a>);

impl<'a> Bulk<'a> {
    /// A run that writes one distance a line, with this solver's tables, threads and listener.
    pub fn new(solver: &'a Solver) -> Self {
        Self(Settings {
            solver,
            options: ReadOptions::new(),
            format: Format::Plain,
            style: Style::new(),
            escape_formulas: true,
            solve: false,
            hint: false,
            check: false,
            grading: Grading::default(),
            summarize: false,
        })
    }

    /// How to read the input. If the options say to keep going, a bad record's line says `error`,
    /// and the solver's listener is told why.
    pub fn read_options(self, options: ReadOptions) -> Self {
        Self(Settings { options, ..self.0 })
    }

    /// The shape of the output. CSV and JSON Lines keep the input's own columns.
    pub fn format(self, format: Format) -> Self {
        Self(Settings { format, ..self.0 })
    }

    /// How boards and moves are spelled.
    pub fn style(self, style: Style) -> Self {
        Self(Settings { style, ..self.0 })
    }

    /// Whether a `'` goes before a CSV cell that a spreadsheet would run as a formula. By default
    /// it does.
    pub fn escape_formulas(self, escape: bool) -> Self {
        Self(Settings { escape_formulas: escape, ..self.0 })
    }

    /// Whether one shortest solution follows the distance.
    pub fn solve(self, solve: bool) -> Self {
        Self(Settings { solve, ..self.0 })
    }

    /// Whether every best next move follows the distance.
    pub fn hint(self, hint: bool) -> Self {
        Self(Settings { hint, ..self.0 })
    }

    /// Grades each record's answer, in place of giving its distance.
    ///
    /// Unless a column is named, the answers are in `moves` and `distance`, and the run fails if
    /// another column could hold them.
    pub fn check(self) -> Self {
        Self(Settings { check: true, ..self.0 })
    }

    /// [Grades](Bulk::check) the moves in this column.
    pub fn moves_column(mut self, name: impl Into<String>) -> Self {
        self.0.grading.moves = Some(name.into());
        self.check()
    }

    /// [Grades](Bulk::check) the claimed distances in this column.
    pub fn distance_column(mut self, name: impl Into<String>) -> Self {
        self.0.grading.distance = Some(name.into());
        self.check()
    }

    /// Whether the answers to [check](Bulk::check) are whole replies, of which only what
    /// [`extract`](crate::extract) finds is graded. CSV and JSON Lines then add `extracted`.
    pub fn extract(mut self, extract: bool) -> Self {
        self.0.grading.extraction.is_on = extract;
        self
    }

    /// As [`Bulk::extract`], but only this [marker](crate::Answer::marker) marks an answer.
    pub fn marker(mut self, marker: &str) -> Self {
        self.0.grading.extraction.marker = Some(marker.into());
        self
    }

    /// [Grades](Bulk::check) the answers, and writes a [`Score`](crate::Score) for each true
    /// distance in place of a line for each record.
    pub fn summarize(self) -> Self {
        Self(Settings { summarize: true, ..self.0 }).check()
    }

    /// [Summarizes](Bulk::summarize) by the values of this column, and not by distance. Call it
    /// again with another column to get a score for each combination of their values.
    ///
    /// ```
    /// use jiugong::{Bulk, Input, Solver};
    ///
    /// let csv = "model,start,moves\na,1234567.8,r\na,1234567.8,lrr\nb,1234567.8,u\n";
    /// let summary = Bulk::new(&Solver::new())
    ///     .summarize_by("model")
    ///     .run([Input::stream("example", csv.as_bytes())], std::io::sink())?;
    /// let (model, score) = &summary.scores()[0];
    /// assert_eq!((model.as_str(), score.solved, score.mean_wasted()), ("a", 2, Some(1.0)));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn summarize_by(mut self, column: impl Into<String>) -> Self {
        self.0.grading.by.push(column.into());
        self.summarize()
    }

    /// Answers the inputs one after another. Each may have a layout of its own.
    ///
    /// # Errors
    ///
    /// At a bad record, after the answers before it are written. Also if a read, a write or a
    /// query fails.
    pub fn run<'i>(
        &self,
        inputs: impl IntoIterator<Item = Input<'i>>,
        mut out: impl Write + Send,
    ) -> Result<Summary> {
        run::run(&self.0, inputs, &mut out)
    }
}
