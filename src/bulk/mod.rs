//! Answers streams of records of any length, on several threads, in input order.

mod chunks;
mod relay;
mod searches;
mod worker;

use std::collections::BTreeMap;
use std::io::Write;

use crate::error::{Error, Result};
use crate::grade::{Grading, Score, Scores, TableColumns, Verdict};
use crate::input::{self, Fields, Input, Layout, MOST_COLUMNS, ReadOptions, Scanner, Source};
use crate::output::{self, Sheet};
use crate::puzzle::Size;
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
pub struct Bulk<'a> {
    solver: &'a Solver,
    options: ReadOptions,
    format: Format,
    style: Style,
    escape: bool,
    solve: bool,
    hint: bool,
    check: bool,
    grading: Grading,
    summarize: bool,
}

/// What a [`Bulk`] run has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The records read, bad ones included.
    pub records: u64,
    /// The bad records that the run went on past.
    pub bad: u64,
    /// The number of answers with each verdict, if answers were graded.
    pub verdicts: BTreeMap<Verdict, u64>,
    scores: Scores,
}

impl Summary {
    /// The rows that a run which [summarizes](Bulk::summarize) has written: each group's name and
    /// score, and last `all`.
    pub fn scores(&self) -> Vec<(String, Score)> {
        self.scores.rows()
    }

    fn add(&mut self, other: Self) {
        self.records += other.records;
        self.bad += other.bad;
        self.scores.add(other.scores);
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
    }
}

/// What the workers on one input share.
struct Job<'a> {
    bulk: &'a Bulk<'a>,
    name: &'a str,
    layout: &'a Layout,
    sheet: &'a Sheet,
    answers: Option<TableColumns>,
}

impl<'a> Bulk<'a> {
    /// A run that writes one distance a line, with this solver's tables, threads and listener.
    pub fn new(solver: &'a Solver) -> Self {
        let (options, style) = (ReadOptions::new(), Style::new());
        Self {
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
        }
    }

    /// How to read. If these say to keep going, a bad record's line says `error`, and the solver's
    /// listener hears why.
    pub fn read_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// The shape of the output. CSV and JSON Lines keep the input's own columns.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// How boards and moves are spelled.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Whether a `'` goes before a CSV cell that a spreadsheet would run. It does unless told not to.
    pub fn escape_formulas(self, escape: bool) -> Self {
        Self { escape, ..self }
    }

    /// Whether one shortest solution follows the distance.
    pub fn solve(self, solve: bool) -> Self {
        Self { solve, ..self }
    }

    /// Whether every best next move follows the distance.
    pub fn hint(self, hint: bool) -> Self {
        Self { hint, ..self }
    }

    /// Grades the answers in these columns, in place of giving distances. With no names, they are
    /// `moves` and `distance`.
    pub fn check(mut self, moves_column: Option<&str>, distance_column: Option<&str>) -> Self {
        self.grading.moves = moves_column.map(Into::into);
        self.grading.distance = distance_column.map(Into::into);
        Self { check: true, ..self }
    }

    /// Whether the answers to [check](Bulk::check) are whole replies, of which only what
    /// [`extract`](crate::extract) finds is graded. CSV and JSON Lines then add `extracted`.
    pub fn extract(mut self, extract: bool) -> Self {
        self.grading.extract = extract;
        self
    }

    /// Grades the answers, and writes a [`Score`] for each value of this column in place of a line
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
        self.grading.by = by_column.map(Into::into);
        Self { check: true, summarize: true, ..self }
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
        self.solver.kernel()?;
        let mut options = self.options.clone();
        options.expects_table = self.check;
        let (mut summary, mut sheet) = (Summary::default(), None);
        for input in inputs {
            let name = input.name().to_owned();
            let input::Opened { mut source, layout, assumed_goal, notes } =
                input::open(input, &options)?;
            self.note(&name, notes);
            let Some(layout) = layout else { continue };
            let in_file = |error: Error| error.in_file(&name);
            let answers = self.check.then(|| TableColumns::find(&self.grading, &layout));
            let answers = answers.transpose().map_err(in_file)?;
            if let Some(goal) = assumed_goal {
                let goal = self.style.board(&goal);
                let note =
                    format!("{name}: no goal was given, so it is {goal}; --goal names another");
                self.solver.context.note(&note);
            }
            if let Some(note) = answers.as_ref().and_then(TableColumns::note) {
                self.solver.context.note(&format!("{name}: {note}"));
            }
            let sheet = match sheet.as_mut().filter(|_| self.row_format() == Format::Csv) {
                Some(sheet) => {
                    Sheet::continue_with(sheet, layout.names()).map(|()| sheet).map_err(in_file)?
                }
                None => {
                    let names = self.column_names(&mut source, &layout).map_err(in_file)?;
                    sheet.insert(self.begin_sheet(names.as_deref(), &mut out)?)
                }
            };
            let job = Job { bulk: self, name: &name, layout: &layout, sheet, answers };
            let done = match layout.size() {
                Some(Size::FOUR_BY_FOUR) => searches::run(&job, source, &mut out)?,
                _ => relay::run(&job, source, &mut out)?,
            };
            layout.check_count(done.records).map_err(in_file)?;
            summary.add(done);
        }
        if self.summarize {
            let mut text = Vec::new();
            output::write_scores(&mut text, &summary.scores(), self.format, self.escape);
            write(&mut out, &text)?;
        } else if sheet.is_none() {
            self.begin_sheet(None, &mut out)?;
        }
        Ok(summary)
    }

    /// The format of each record's row. A summary has no such rows, so it needs no header for them.
    fn row_format(&self) -> Format {
        if self.summarize { Format::Plain } else { self.format }
    }

    fn gives_bare_distances(&self) -> bool {
        self.format == Format::Plain && !self.check && !self.solve && !self.hint
    }

    fn note(&self, name: &str, notes: impl IntoIterator<Item = String>) {
        for note in notes.into_iter().filter(|_| !self.options.quiet) {
            self.solver.context.note(&format!("{name}: {note}"));
        }
    }

    /// A CSV header must have the keys of every JSON record, so a file is read twice. A pipe can't
    /// wait for that.
    fn column_names(
        &self,
        source: &mut Source<'_>,
        layout: &Layout,
    ) -> Result<Option<Vec<String>>> {
        let Some(mut names) = layout.names().map(<[_]>::to_vec) else { return Ok(None) };
        if self.row_format() == Format::Csv && layout.has_objects() && source.file.is_some() {
            let mut scanner = Scanner::new(layout, true);
            source.look_ahead(layout.body, |feed| {
                let found = scanner.next(feed);
                if let Fields::Json(object) = scanner.fields() {
                    for key in object.members().map(|(key, _)| input::value_text(key)) {
                        if names.len() < MOST_COLUMNS && !names.iter().any(|name| *name == key) {
                            names.push(key.into());
                        }
                    }
                }
                match found {
                    Err(input::Stop::Fatal(_)) => Ok(true),
                    found => found.map(|pair| pair.is_none()),
                }
            })?;
        }
        Ok(Some(names))
    }

    fn begin_sheet(&self, theirs: Option<&[String]>, out: &mut dyn Write) -> Result<Sheet> {
        let mut ours = match self.check {
            true => output::grade_columns(self.grading.extract).to_vec(),
            false => [Some("distance"), self.solve.then_some("moves"), self.hint.then_some("hint")]
                .into_iter()
                .flatten()
                .collect(),
        };
        ours.extend(self.options.keep_going.then_some("error"));
        let (sheet, mut header) =
            (Sheet::new(self.row_format(), &self.style, self.escape, theirs, &ours), Vec::new());
        sheet.write_header(&mut header);
        write(out, &header).map(|()| sheet)
    }
}

fn write(out: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(|error| Error::io("write the output", &error))
}
