//! From records, whoever has read them, to the text of their answers or grades.

use super::job::Job;
use super::pending::{Names, Pending};
use super::summary::Answers;
use crate::error::{Error, ErrorKind, Result};
use crate::event::Event;
use crate::grade::Grader;
use crate::input::{Fields, Pair};

pub(super) struct Answerer<'a> {
    job: &'a Job<'a>,
    pending: Pending,
    grader: Option<Grader<'a>>,
    /// The distance of the record that waits for its grade, if the kernel has found it.
    pub(super) shortest: Option<Option<u8>>,
    /// The explanation of the last grade.
    detail: String,
    /// The lines before the last record.
    lines: u64,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let grader = job.answers.as_ref().map(|columns| Grader::new(columns, &job.settings.style));
        Self {
            job,
            pending: Pending::default(),
            grader,
            shortest: None,
            detail: String::new(),
            lines: 0,
        }
    }

    /// Takes a record, and does all that can fail by the record's fault. `begin_row` writes the
    /// user's half of its row.
    #[inline]
    pub(super) fn take(
        &mut self,
        pair: &Pair,
        fields: Fields<'_>,
        begin_row: impl FnOnce(&mut Vec<u8>) -> Result<Names>,
    ) -> Result<()> {
        self.lines = pair.lines;
        let place = |error| self.job.place(error, pair.lines);
        if let Some(grader) = &mut self.grader {
            grader.read(fields, &pair.start, &pair.goal).map_err(place)?;
        }
        self.pending.push((pair.start, pair.goal), begin_row).map_err(place)
    }

    /// Whether it must be flushed before it takes another record. A grader holds one at a time.
    pub(super) fn is_full(&self) -> bool {
        self.pending.is_full() || self.grader.is_some()
    }

    /// Answers the records that wait.
    pub(super) fn flush(&mut self, out: &mut Answers) -> Result<()> {
        let result = match self.pending.len() {
            0 => return Ok(()),
            _ if self.grader.is_some() => self.grade(out),
            _ => self.pending.answer(self.job, &mut out.text),
        };
        let result = result.or_else(|error| match error.kind() {
            ErrorKind::TimeLimit => self.give_up(error.below(self.lines), out),
            // A claim that quick bounds can't settle.
            ErrorKind::Input if self.grader.is_some() => self.give_up(error.below(self.lines), out),
            _ => Err(error),
        });
        out.summary.records += self.pending.len() as u64;
        self.pending.clear();
        result
    }

    fn grade(&mut self, out: &mut Answers) -> Result<()> {
        let (job, settings) = (self.job, self.job.settings);
        let (Some(grader), Some(((start, goal), half, names))) =
            (&self.grader, self.pending.rows().next())
        else {
            return Ok(());
        };
        let bounds = match self.shortest.take() {
            Some(shortest) => shortest.map(|distance| u16::from(distance).into()),
            None => settings.solver.distance_or_bounds(start, goal)?,
        };
        let judgement = grader.judge(start, goal, bounds)?;
        if let Some(other) = judgement.other_notation() {
            out.summary.count_other_notation((other, 1));
        }
        *out.summary.verdicts.entry(judgement.verdict).or_default() += 1;
        if settings.summarize {
            out.summary.scores.count(grader.group.as_deref(), &judgement);
            return Ok(());
        }
        self.detail.clear();
        let remaining = judgement.explain(settings.solver, &mut self.detail)?;
        out.text.extend_from_slice(half);
        settings.grade_columns().write(
            job.sheet,
            &mut out.text,
            names,
            &judgement,
            remaining,
            &self.detail,
        );
        Ok(())
    }

    /// Writes the row of a bad record that the run goes on past.
    pub(super) fn report(
        &mut self,
        error: Error,
        fields: Fields<'_>,
        out: &mut Answers,
    ) -> Result<()> {
        self.flush(out)?;
        let names = self.job.sheet.begin_row(&mut out.text, fields, None);
        self.end_bad_row(
            error,
            names.map_err(|error| error.in_file(self.job.name))?.as_deref(),
            out,
        );
        out.summary.records += 1;
        Ok(())
    }

    /// The one record that waits has no answer to be had, which makes it a bad one.
    fn give_up(&self, error: Error, out: &mut Answers) -> Result<()> {
        let row = self.pending.rows().next().filter(|_| self.job.settings.options.keep_going);
        let Some((_, half, names)) = row else { return Err(error.in_file(self.job.name)) };
        out.text.extend_from_slice(half);
        self.end_bad_row(error, names, out);
        Ok(())
    }

    fn end_bad_row(&self, error: Error, names: Option<&[String]>, out: &mut Answers) {
        let Job { settings, sheet, name, .. } = self.job;
        if !settings.summarize {
            sheet.end_bad_row(&mut out.text, names, &error.to_string());
        }
        settings.solver.context.tell(Event::BadRecord(&error.in_file(name)));
        out.summary.bad += 1;
    }
}
