//! Takes the records that the general reader finds one by one, and the kernel by the batch.

use super::answerer::Answerer;
use super::fast_path::Offer;
use super::job::{Job, Settings};
use super::learn::Learned;
use super::summary::Answers;
use crate::error::Result;
use crate::input::{Feed, Pair, Place, Scanner, Stop};
use crate::kernel::{Batch, Gathered, UNSOLVABLE};
use crate::output::{self, Template};
use crate::puzzle::{Board, Size};
use crate::style::{Format, Notation};

pub(super) struct Intake<'a> {
    job: &'a Job<'a>,
    pub(super) scanner: Scanner,
    answerer: Answerer<'a>,
    /// For the rows of the records in the learned format.
    template: Option<Template>,
    batch: Box<Batch>,
    pairs: Vec<(Board, Board)>,
}

impl<'a> Intake<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let keeps_fields = job.settings.format != Format::Plain || job.settings.check;
        Self {
            job,
            scanner: Scanner::new(job.layout, keeps_fields),
            answerer: Answerer::new(job),
            template: None,
            batch: Batch::new(),
            pairs: Vec::new(),
        }
    }

    pub(super) fn is_ready_for(&self, (start, goal): &(Board, Board)) -> bool {
        self.job.settings.solver.is_ready_for(start, goal)
    }

    /// A record that is graded is parsed for its answer, so the kernel would go through a long reply
    /// a second time.
    pub(super) fn gains_by_the_kernel(&self, record: &[u8]) -> bool {
        !self.job.settings.check || record.len() < 1000
    }

    /// Takes the record that the scanner has just read.
    #[inline]
    pub(super) fn take(&mut self, pair: &Pair) -> Result<()> {
        let (fields, boards) = (self.scanner.fields(), Some([&pair.start, &pair.goal]));
        self.answerer.take(pair, fields, |out| self.job.sheet.begin_row(out, fields, boards))
    }

    /// Writes a bad record's row if the run may keep going, and else gives its error.
    pub(super) fn take_bad(&mut self, stop: Stop, out: &mut Answers, in_turn: bool) -> Result<()> {
        match stop {
            Stop::Bad(error) if in_turn && self.job.settings.options.keep_going => {
                self.answerer.report(error, self.scanner.fields(), out)
            }
            Stop::Bad(error) | Stop::Fatal(error) => Err(error.in_file(self.job.name)),
            Stop::More => unreachable!("a want of text is no bad record"),
        }
    }

    /// Answers the records that wait.
    pub(super) fn flush(&mut self, out: &mut Answers) -> Result<()> {
        self.answerer.flush(out)
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self, out: &mut Answers) -> Result<()> {
        if self.answerer.is_full() { self.flush(out) } else { Ok(()) }
    }

    /// Whether what the kernel reads from the tables is enough to write the rows.
    pub(super) fn needs_no_boards(&self) -> bool {
        let Settings { solver, check, solve, hint, format, ref style, .. } = *self.job.settings;
        let can_write = match format {
            Format::Plain if hint => {
                style.notation != Notation::Numbers
                    && self.job.layout.size() == Some(Size::THREE_BY_THREE)
            }
            Format::Plain => true,
            _ => self.template.is_some() && !hint && !solver.is_quick,
        };
        can_write && !check && !solve && solver.reads_batches()
    }

    /// Takes the leading good records, and returns their number.
    pub(super) fn take_offer(
        &mut self,
        offer: &Offer<'_>,
        out: &mut Answers,
        in_turn: bool,
    ) -> Result<usize> {
        if out.is_full() {
            return Ok(0);
        }
        if !self.needs_no_boards() {
            return self.take_boards(offer, out, in_turn);
        }
        let Settings { solver, hint, ref style, .. } = *self.job.settings;
        let len = solver.leading_distances(offer.rows.records(), &mut self.batch)?.len();
        if len == 0 {
            return Ok(0);
        }
        self.answerer.flush(out)?;
        let distances = &self.batch.distances[..len];
        if let Some(template) = &self.template {
            template.write_rows(&mut out.text, &offer.rows, distances);
        } else if hint {
            let Some(downhill) = solver.downhill()? else { return Ok(0) };
            let hints: Vec<_> = downhill.hints(&self.batch).take(len).collect();
            output::write_hints(&mut out.text, distances, &hints, style);
        } else {
            output::write_distances(&mut out.text, distances);
        }
        out.summary.records += len as u64;
        Ok(len)
    }

    fn take_boards(
        &mut self,
        offer: &Offer<'_>,
        out: &mut Answers,
        in_turn: bool,
    ) -> Result<usize> {
        let (settings, mut feed) = (self.job.settings, offer.feed);
        let needs_fields =
            settings.check || settings.format != Format::Plain && self.template.is_none();
        self.pairs.clear();
        self.job.kernel.boards(offer.rows.records(), &mut self.pairs);
        let ranked = match settings.check {
            true => settings.solver.leading_distances(offer.rows.records(), &mut self.batch)?.len(),
            false => 0,
        };
        for record in 0..self.pairs.len() {
            let (start, goal) = self.pairs[record];
            let is_ready = !out.is_full() && (in_turn || self.is_ready_for(&(start, goal)));
            if !is_ready || needs_fields && self.scanner.read_fields(&mut feed).is_err() {
                return Ok(record);
            }
            let pair = Pair { start, goal, lines: offer.lines_before(record) };
            match &self.template {
                Some(template) => self.answerer.take(&pair, self.scanner.fields(), |out| {
                    template.begin_row(out, &offer.rows, record);
                    Ok(None)
                })?,
                None => self.take(&pair)?,
            }
            let found = self.batch.distances[..ranked].get(record);
            self.answerer.shortest = found.map(|&byte| (byte != UNSOLVABLE).then_some(byte));
            self.flush_if_full(out)?;
        }
        Ok(self.pairs.len())
    }

    /// Makes ready for offers in a new format.
    pub(super) fn learn_template(&mut self, learned: &Learned) {
        let has_columns = self.job.layout.names().is_some();
        let is_wanted = has_columns && self.job.settings.row_format() != Format::Plain;
        self.template = if is_wanted { self.tested_template(learned) } else { None };
    }

    fn tested_template(&mut self, learned: &Learned) -> Option<Template> {
        let (job, mut gathered, mut template) = (self.job, Gathered::default(), None);
        for probe in &learned.probes {
            let (mut due, mut written) = (Vec::new(), Vec::new());
            let place = Place { depth: learned.depth, ..Place::default() };
            self.scanner.read_fields(&mut Feed::new(probe, place, false)).ok()?;
            let names = job.sheet.begin_row(&mut due, self.scanner.fields(), None).ok()?;
            let rows = job.kernel.gather(&learned.format, probe, 1, &mut gathered);
            if names.is_some() || rows.len() == 0 {
                return None;
            }
            template =
                template.or_else(|| Template::guess(job.sheet, &learned.format, &rows, &due));
            template.as_ref()?.begin_row(&mut written, &rows, 0);
            if written != due {
                return None;
            }
        }
        template
    }
}
