//! Answers streams of records of any length, on several threads, in input order.
//!
//! | step | where |
//! |---|---|
//! | bytes to numbered chunks | `chunks` |
//! | chunks to threads, and their output into order | `threads`, by `turns` and `sequence`; past 12 cells, `searches` |
//! | a chunk to records | `worker`, by `fast_path` where a format can be `learn`ed |
//! | records to rows of output | `intake`, by `answerer` and `pending` |

mod answerer;
mod chunks;
mod fast_path;
mod header;
mod intake;
mod job;
mod learn;
mod pending;
mod searches;
mod sequence;
mod summary;
#[cfg(test)]
mod tests;
mod threads;
mod turns;
mod worker;

use std::io::{BufWriter, Write};

use self::job::{Job, Settings};
pub use self::summary::Summary;
use crate::error::{Error, Result};
use crate::grade::{Grading, TableColumns};
use crate::input::{self, Input, ReadOptions};
use crate::output::{self, Sheet};
use crate::remedy::Remedy;
use crate::solver::Solver;
use crate::style::{Format, Style};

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
        let (options, style) = (ReadOptions::new(), Style::new());
        Self(Settings {
            solver,
            options,
            format: Format::Plain,
            style,
            escape: true,
            solve: false,
            hint: false,
            check: false,
            grading: Grading::default(),
            summarize: false,
        })
    }

    /// How to read. If these say to keep going, a bad record's line says `error`, and the solver's
    /// listener hears why.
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

    /// Whether a `'` goes before a CSV cell that a spreadsheet would run. It does unless told not to.
    pub fn escape_formulas(self, escape: bool) -> Self {
        Self(Settings { escape, ..self.0 })
    }

    /// Whether one shortest solution follows the distance.
    pub fn solve(self, solve: bool) -> Self {
        Self(Settings { solve, ..self.0 })
    }

    /// Whether every best next move follows the distance.
    pub fn hint(self, hint: bool) -> Self {
        Self(Settings { hint, ..self.0 })
    }

    /// Grades the answers in these columns, in place of giving distances. With no names, they are
    /// `moves` and `distance`.
    pub fn check(mut self, moves_column: Option<&str>, distance_column: Option<&str>) -> Self {
        self.0.grading.moves = moves_column.map(Into::into);
        self.0.grading.distance = distance_column.map(Into::into);
        Self(Settings { check: true, ..self.0 })
    }

    /// Whether the answers to [check](Bulk::check) are whole replies, of which only what
    /// [`extract`](crate::extract) finds is graded. CSV and JSON Lines then add `extracted`.
    pub fn extract(mut self, extract: bool) -> Self {
        self.0.grading.extraction.is_on = extract;
        self
    }

    /// The same, where only this [marker](crate::Answer::marker) marks an answer.
    pub fn marker(mut self, marker: &str) -> Self {
        self.0.grading.extraction.marker = Some(marker.into());
        self
    }

    /// Grades the answers, and writes a [`Score`](crate::Score) for each value of this column in place of a line
    /// for each record. With no column, the groups are the true distances.
    ///
    /// ```
    /// use jiugong::{Bulk, Input, Solver};
    ///
    /// let csv = "model,start,moves\na,1234567.8,r\na,1234567.8,lrr\nb,1234567.8,u\n";
    /// let summary = Bulk::new(&Solver::new())
    ///     .summarize(Some("model"))
    ///     .run([Input::stream("example", csv.as_bytes())], std::io::sink())?;
    /// let (model, score) = &summary.scores()[0];
    /// assert_eq!((model.as_str(), score.solved, score.mean_wasted()), ("a", 2, Some(1.0)));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn summarize(mut self, by_column: Option<&str>) -> Self {
        self.0.grading.by = by_column.map(Into::into);
        Self(Settings { check: true, summarize: true, ..self.0 })
    }

    /// Answers the inputs in turn. Each may have a form of its own.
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
        let settings = &self.0;
        if settings.hint && settings.solver.is_quick {
            let error = Error::request("a hint needs exact distances, so it can't go with ");
            return Err(error.remedy(Remedy::Quick, ""));
        }
        let kernel = settings.solver.kernel()?;
        let mut options = settings.options.clone();
        options.expects_table = settings.check;
        let (mut summary, mut sheet) = (Summary::default(), None);
        for input in inputs {
            let name = input.name().to_owned();
            let input::Opened { mut source, layout, assumed_goal, notes } =
                input::open(input, &options)?;
            settings.note(&name, notes);
            let Some(layout) = layout else { continue };
            let in_file = |error: Error| error.in_file(&name);
            let answers = settings.check.then(|| TableColumns::find(&settings.grading, &layout));
            let answers = answers.transpose().map_err(in_file)?;
            if let Some(goal) = assumed_goal {
                let goal = settings.style.board(&goal);
                let note =
                    format!("{name}: no goal was given, so it is {goal}; --goal names another");
                settings.solver.context.note(&note);
            }
            if let Some(note) = answers.as_ref().and_then(TableColumns::note) {
                settings.solver.context.note(&format!("{name}: {note}"));
            }
            let sheet = match sheet.as_mut().filter(|_| settings.row_format() == Format::Csv) {
                Some(sheet) => {
                    Sheet::continue_with(sheet, layout.names()).map(|()| sheet).map_err(in_file)?
                }
                None => {
                    let names =
                        header::column_names(settings, &mut source, &layout).map_err(in_file)?;
                    sheet.insert(header::begin_sheet(settings, names.as_deref(), &mut out)?)
                }
            };
            let job = Job { settings, kernel, name: &name, layout: &layout, sheet, answers };
            if let Some(size) = layout.size().filter(|size| size.cells() > 9) {
                settings.solver.sources.expect(size, source.estimate_lines());
            }
            let done = match layout.size() {
                Some(size) if !size.has_whole_table() => searches::run(&job, source, &mut out)?,
                _ => threads::run(&job, source, &mut out)?,
            };
            layout.check_count(done.records).map_err(in_file)?;
            summary.add(done);
        }
        if settings.summarize {
            let mut out = BufWriter::new(&mut out);
            output::write_scores(&mut out, &summary.scores, settings.format, settings.escape)
                .and_then(|()| out.flush())
                .map_err(|error| Error::io("write the output", &error))?;
        } else if sheet.is_none() {
            header::begin_sheet(settings, None, &mut out)?;
        }
        if let Some(note) = summary.note_on_notation() {
            settings.solver.context.note(&note);
        }
        Ok(summary)
    }
}
