//! Turns records into rows of output, with their distances or their grades.
//!
//! It works in two steps. [`Answerer::take`] does all that needs the record's text, and so finds
//! any error in the record. [`Answerer::flush`] then does all that needs the solver.

use super::job::Job;
use super::output_buffer::OutputBuffer;
use super::pending::{PendingRecords, PendingRow};
use crate::error::{Error, ErrorKind, Result};
use crate::event::Event;
use crate::grade::Grader;
use crate::input::{Fields, Pair};
use crate::message::Message;
use crate::output::RowNames;
use crate::puzzle::{Board, Bounds};

/// Holds the records that have been taken, and answers them when it is flushed.
pub(super) struct Answerer<'a> {
    job: &'a Job<'a>,
    pending: PendingRecords,
    /// `None` unless the run grades.
    grading: Option<RowGrader<'a>>,
    /// The distance of the record that waits for its grade, if the kernel has found it.
    /// `Some(None)` says that it is unsolvable.
    pub(super) known_distance: Option<Option<Bounds>>,
    /// The lines before the last record that was taken.
    lines_before: u64,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let grading = job.graded_columns.as_ref().map(|columns| RowGrader {
            grader: Grader::new(columns, job.layout, &job.settings.style),
            detail: Message::default(),
        });
        Self {
            job,
            pending: PendingRecords::default(),
            grading,
            known_distance: None,
            lines_before: 0,
        }
    }

    /// Takes a record. `begin_row` writes the user's half of its row.
    #[inline]
    pub(super) fn take(
        &mut self,
        pair: &Pair,
        fields: Fields<'_>,
        begin_row: impl FnOnce(&mut Vec<u8>) -> Result<RowNames>,
    ) -> Result<()> {
        self.lines_before = pair.lines;
        let locate = |error| self.job.locate(error, pair.lines);
        if let Some(grading) = &mut self.grading {
            grading.grader.read(fields, pair.start.size()).map_err(locate)?;
        }
        self.pending.push((pair.start, pair.goal), begin_row).map_err(locate)
    }

    /// Whether it must be flushed before it takes another record. A grader holds one at a time.
    pub(super) fn is_full(&self) -> bool {
        self.pending.is_full() || self.grading.is_some()
    }

    /// Answers the records that have been taken.
    pub(super) fn flush(&mut self, out: &mut OutputBuffer) -> Result<()> {
        if self.pending.len() == 0 {
            return Ok(());
        }
        let result = match self.answer_pending(out) {
            Err(error) if error.kind() == ErrorKind::TimeLimit => {
                self.report_time_limit(error.below(self.lines_before), out)
            }
            result => result,
        };
        out.summary.records += self.pending.len() as u64;
        self.pending.clear();
        result
    }

    fn answer_pending(&mut self, out: &mut OutputBuffer) -> Result<()> {
        let Some(grading) = &mut self.grading else {
            return self.pending.answer(self.job, &mut out.text);
        };
        let row = self.pending.rows().next().expect("one record is waiting");
        let distance = match self.known_distance.take() {
            Some(distance) => distance,
            None => self.job.settings.solver.distance_or_bounds(row.start, row.goal)?,
        };
        grading.grade(self.job, &row, distance, out)
    }

    /// A shortcut that takes and grades a record at once, if its answer is nothing but the letters
    /// of moves. It returns whether it has graded it. The output must have none of the user's
    /// columns.
    #[inline]
    pub(super) fn grade_letters(
        &mut self,
        start: &Board,
        goal: &Board,
        distance: Option<Bounds>,
        letters: &[u8],
        out: &mut OutputBuffer,
    ) -> Result<bool> {
        let Some(grading) = &mut self.grading else { return Ok(false) };
        if !grading.grader.read_letters(letters) {
            return Ok(false);
        }
        let row = PendingRow { start, goal, user_half: &[], names: None };
        grading.grade(self.job, &row, distance, out)?;
        out.summary.records += 1;
        Ok(true)
    }

    /// Writes the row of a bad record, in a run that keeps going.
    pub(super) fn report(
        &mut self,
        error: Error,
        fields: Fields<'_>,
        out: &mut OutputBuffer,
    ) -> Result<()> {
        self.flush(out)?;
        let Job { sheet, name, .. } = self.job;
        let names =
            sheet.begin_row(&mut out.text, fields, None).map_err(|error| error.in_file(name))?;
        self.end_bad_row(error, names.as_deref(), out);
        out.summary.records += 1;
        Ok(())
    }

    /// The search for the one record that waits has run out of time, which makes it a bad record.
    fn report_time_limit(&self, error: Error, out: &mut OutputBuffer) -> Result<()> {
        if !self.job.settings.options.keep_going {
            return Err(error.in_file(self.job.name));
        }
        let row = self.pending.rows().next().expect("one record is waiting");
        out.text.extend_from_slice(row.user_half);
        self.end_bad_row(error, row.names, out);
        Ok(())
    }

    fn end_bad_row(&self, error: Error, names: Option<&[String]>, out: &mut OutputBuffer) {
        let Job { settings, sheet, name, .. } = self.job;
        if !settings.summarize {
            sheet.end_bad_row(&mut out.text, names, &error.to_string());
        }
        settings.solver.context.tell(Event::BadRecord(&error.in_file(name)));
        out.summary.bad += 1;
    }
}

/// A grader, and what it needs to write its grades as rows.
struct RowGrader<'a> {
    grader: Grader<'a>,
    /// Room for the explanation of a grade.
    detail: Message,
}

impl RowGrader<'_> {
    /// Judges the answer that the grader has just read, and counts its verdict. It then writes the
    /// row, unless the run only summarizes.
    #[inline]
    fn grade(
        &mut self,
        job: &Job<'_>,
        row: &PendingRow<'_>,
        distance: Option<Bounds>,
        out: &mut OutputBuffer,
    ) -> Result<()> {
        let settings = job.settings;
        let (judgement, group) = self.grader.judge(row.start, row.goal, distance);
        if let Some(other) = judgement.other_notation() {
            out.summary.count_other_notation(other, 1);
        }
        *out.summary.verdicts.entry(judgement.verdict).or_default() += 1;
        if settings.summarize {
            out.summary.scores.count(group, &judgement);
            return Ok(());
        }
        self.detail.clear();
        let remaining = judgement.explain(settings.solver, &mut self.detail)?;
        out.text.extend_from_slice(row.user_half);
        let columns = settings.grade_columns();
        columns.write(job.sheet, &mut out.text, row.names, &judgement, remaining, &self.detail);
        Ok(())
    }
}
