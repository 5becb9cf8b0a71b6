//! Takes the records that the general reader finds one by one, and that the kernel finds by the
//! batch.
//!
//! There are three ways from a record to its row. From the slowest to the fastest:
//!
//! | read by | then | used for |
//! |---|---|---|
//! | the general reader | the [`Answerer`] gets its boards and fields | any record |
//! | the kernel | the answerer gets its boards, and any fields that it needs | moves and grades |
//! | the kernel | rows are written straight from the table's bytes | distances, and plain hints |

use super::answerer::Answerer;
use super::fast_path::Offer;
use super::job::{Job, Settings};
use super::learn::LearnedFormat;
use super::output_buffer::OutputBuffer;
use super::shortcuts::Shortcuts;
use super::worker::Timing;
use crate::error::Result;
use crate::input::{Pair, Scanner, Stop};
use crate::kernel::{Batch, distance_in};
use crate::output;
use crate::puzzle::{Board, Bounds, Format, Notation, Size};

/// The kernel is of no use on a graded record of this many bytes. Most of it is a reply, which has
/// to be parsed for its answer anyway.
const LONG_GRADED_RECORD: usize = 1000;

/// One thread's way from records to rows.
pub(super) struct Intake<'a> {
    job: &'a Job<'a>,
    /// The general reader. It holds the fields of the last record that it read.
    pub(super) scanner: Scanner,
    answerer: Answerer<'a>,
    shortcuts: Shortcuts,
    /// Room for the kernel's distances.
    batch: Box<Batch>,
    /// Room for the kernel's boards.
    pairs: Vec<(Board, Board)>,
}

impl<'a> Intake<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        let keeps_fields = job.settings.format != Format::Plain || job.settings.check;
        Self {
            job,
            scanner: Scanner::new(job.layout, keeps_fields),
            answerer: Answerer::new(job),
            shortcuts: Shortcuts::default(),
            batch: Batch::new(),
            pairs: Vec::new(),
        }
    }

    /// Whether this pair may be answered now. See [`Timing::Ahead`].
    #[inline]
    pub(super) fn may_answer(&self, start: &Board, goal: &Board, timing: Timing) -> bool {
        timing == Timing::InTurn || self.job.settings.solver.is_ready_for(start, goal)
    }

    /// Whether the kernel would be faster on records like this one.
    pub(super) fn gains_from_the_kernel(&self, record: &[u8]) -> bool {
        !self.job.settings.check || record.len() < LONG_GRADED_RECORD
    }

    /// Takes a record whose fields the scanner has just read.
    #[inline]
    pub(super) fn take(&mut self, pair: &Pair) -> Result<()> {
        let fields = self.scanner.fields();
        let boards = Some([&pair.start, &pair.goal]);
        self.answerer.take(pair, fields, |out| self.job.sheet.begin_row(out, fields, boards))
    }

    /// Writes a bad record's row if the run may keep going, and else returns its error.
    pub(super) fn take_bad(
        &mut self,
        stop: Stop,
        out: &mut OutputBuffer,
        timing: Timing,
    ) -> Result<()> {
        let may_go_on = timing == Timing::InTurn && self.job.settings.options.keep_going;
        match stop {
            Stop::Bad(error) if may_go_on => {
                self.answerer.report(error, self.scanner.fields(), out)
            }
            Stop::Bad(error) | Stop::Fatal(error) => Err(error.in_file(self.job.name)),
            Stop::More => unreachable!("a record that needs more text is not a bad one"),
        }
    }

    /// Answers the records that have been taken.
    pub(super) fn flush(&mut self, out: &mut OutputBuffer) -> Result<()> {
        self.answerer.flush(out)
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self, out: &mut OutputBuffer) -> Result<()> {
        if self.answerer.is_full() { self.flush(out) } else { Ok(()) }
    }

    /// Prepares for offers in a new format.
    pub(super) fn adopt(&mut self, learned: &LearnedFormat) {
        self.shortcuts = Shortcuts::find(self.job, &mut self.scanner, learned);
    }

    /// Whether the rows can be written from the kernel's batch alone, which is the fastest way.
    pub(super) fn needs_no_boards(&self) -> bool {
        let Settings { solver, check, solve, hint, format, ref style, .. } = *self.job.settings;
        let has_fast_writer = match format {
            // Hints come from a table that only 3x3 has, and naming a tile would take the board.
            Format::Plain if hint => {
                style.notation != Notation::Numbers
                    && self.job.layout.size() == Some(Size::THREE_BY_THREE)
            }
            Format::Plain => true,
            // A template's rows end with just the distance.
            _ => self.shortcuts.template.is_some() && !hint && !solver.is_quick,
        };
        has_fast_writer && !check && !solve && solver.reads_batches()
    }

    /// Takes the offered records up to the first that it can't, and returns their number.
    pub(super) fn take_offer(
        &mut self,
        offer: &Offer<'_>,
        out: &mut OutputBuffer,
        timing: Timing,
    ) -> Result<usize> {
        if out.is_full() {
            Ok(0)
        } else if self.needs_no_boards() {
            self.take_distances(offer, out)
        } else {
            self.take_boards(offer, out, timing)
        }
    }

    fn take_distances(&mut self, offer: &Offer<'_>, out: &mut OutputBuffer) -> Result<usize> {
        let Settings { solver, hint, ref style, .. } = *self.job.settings;
        let len = solver.leading_distances(offer.gathered.records(), &mut self.batch)?.len();
        if len == 0 {
            return Ok(0);
        }
        // Any records that the answerer holds came before these.
        self.answerer.flush(out)?;
        let distances = &self.batch.distances[..len];
        if let Some(template) = &self.shortcuts.template {
            template.write_rows(&mut out.text, &offer.gathered, distances);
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
        out: &mut OutputBuffer,
        timing: Timing,
    ) -> Result<usize> {
        let settings = self.job.settings;
        let sheet_needs_fields =
            settings.format != Format::Plain && self.shortcuts.template.is_none();
        let needs_fields = settings.check || sheet_needs_fields;
        self.pairs.clear();
        self.job.kernel.boards(offer.gathered.records(), &mut self.pairs);
        // Records are graded one at a time, so it pays to find their distances together first.
        let known_distances = if settings.check {
            settings.solver.leading_distances(offer.gathered.records(), &mut self.batch)?.len()
        } else {
            0
        };

        for record in 0..self.pairs.len() {
            let (start, goal) = &self.pairs[record];
            if out.is_full() || !self.may_answer(start, goal, timing) {
                return Ok(record);
            }
            let byte = self.batch.distances[..known_distances].get(record);
            let distance = byte.map(|&byte| distance_in(byte).map(Bounds::from));
            if let Some(distance) = distance
                && let Some(moves) = self.shortcuts.moves(&offer.gathered, record)
                && self.answerer.grade_letters(start, goal, distance, moves, out)?
            {
                continue;
            }

            if needs_fields && self.scanner.read_fields(&mut offer.feed_at(record)).is_err() {
                return Ok(record);
            }
            let pair = Pair { start: *start, goal: *goal, lines: offer.lines_before(record) };
            match &self.shortcuts.template {
                Some(template) => self.answerer.take(&pair, self.scanner.fields(), |out| {
                    template.begin_row(out, &offer.gathered, record);
                    Ok(None)
                })?,
                None => self.take(&pair)?,
            }
            self.answerer.known_distance = distance;
            self.flush_if_full(out)?;
        }
        Ok(self.pairs.len())
    }
}
