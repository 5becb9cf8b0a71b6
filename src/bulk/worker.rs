//! One thread's reading of a chunk: by the kernel where it can, and else by the general reader.

use super::fast_path::FastPath;
use super::intake::Intake;
use super::job::Job;
use super::output_buffer::OutputBuffer;
use crate::error::Result;
use crate::input::{Feed, Place, Stop};

/// If a chunk begins with more lines than this of some record, looking for that record's end would
/// cost more than a thread gains.
const MOST_STRAY_LINES: usize = 100;

/// Whether records are read in their chunk's turn, or before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// The worker knows where the first record begins, and on which line.
    InTurn,
    /// It has only guessed where a record begins, so it does nothing that would be costly if the
    /// guess were wrong.
    ///
    /// It gives up at a bad record, whose line it can't number. It also gives up at a pair that
    /// would need a search or a new table: that might be one record's goal and the next one's
    /// start.
    Ahead,
}

/// What one thread keeps from chunk to chunk.
pub(super) struct Worker<'a> {
    pub(super) fast_path: FastPath,
    intake: Intake<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { fast_path: FastPath::new(job.kernel), intake: Intake::new(job) }
    }

    /// The length of a record, if all records in the learned format have the same.
    pub(super) fn record_len(&self) -> Option<usize> {
        self.fast_path.learned()?.format.fixed_len()
    }

    /// Whether it answers about as fast as a pipe delivers, so that more threads would not help.
    pub(super) fn keeps_up_with_a_pipe(&self) -> bool {
        self.fast_path.is_in_use() && self.intake.needs_no_boards()
    }

    /// Where a record seems to begin, in text that begins with a whole line.
    pub(super) fn find_boundary(&mut self, text: &[u8]) -> Option<usize> {
        if self.fast_path.is_in_use() {
            return Some(0);
        }
        // The text may begin within a record of many lines, whose rest reads as bad records. The
        // end of the first good record is likely to be a true boundary.
        let mut feed = Feed::new(text, Place::default(), false);
        for _ in 0..MOST_STRAY_LINES {
            match self.intake.scanner.next(&mut feed) {
                Err(Stop::Bad(_)) => {}
                Ok(Some(_)) => return Some(feed.mark.at),
                Ok(None) | Err(_) => return None,
            }
        }
        None
    }

    /// Answers the feed's whole records, and returns whether it got through them all. It stops
    /// early when `out` is full, or as [`Timing::Ahead`] says.
    pub(super) fn answer(
        &mut self,
        feed: &mut Feed<'_>,
        out: &mut OutputBuffer,
        timing: Timing,
    ) -> Result<bool> {
        let result = self.read_records(feed, out, timing);
        // The records before a bad one are answered too.
        self.intake.flush(out).and(result)
    }

    fn read_records(
        &mut self,
        feed: &mut Feed<'_>,
        out: &mut OutputBuffer,
        timing: Timing,
    ) -> Result<bool> {
        let Self { fast_path, intake } = self;
        loop {
            // The kernel takes as many records as it can.
            fast_path.offer(feed, |offer| intake.take_offer(offer, out, timing))?;
            if out.is_full() {
                return Ok(false);
            }

            // The general reader takes the one that it stopped at.
            let start = feed.place;
            let pair = match intake.scanner.next(feed) {
                Ok(Some(pair)) => pair,
                Ok(None) | Err(Stop::More) => return Ok(true),
                Err(stop) => {
                    intake.take_bad(stop, out, timing)?;
                    continue;
                }
            };
            if !intake.may_answer(&pair.start, &pair.goal, timing) {
                return Ok(false);
            }
            intake.take(&pair)?;
            intake.flush_if_full(out)?;

            // That record may teach the kernel a new format.
            if intake.gains_from_the_kernel(feed.since(start))
                && let Some(learned) = fast_path.observe(&mut intake.scanner, feed, start, &pair)
            {
                intake.adopt(learned);
            }
        }
    }
}
