//! One thread's reading: by the kernel where it can vouch for the records, else by the general reader.

use super::fast_path::FastPath;
use super::intake::Intake;
use super::job::Job;
use super::summary::Answers;
use crate::error::Result;
use crate::input::{Feed, Place, Stop};

/// Past so many lines of one record, looking for its end would cost more than a thread gains.
const MOST_STRAY_LINES: usize = 100;

pub(super) struct Worker<'a> {
    pub(super) fast_path: FastPath,
    intake: Intake<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { fast_path: FastPath::new(job.kernel), intake: Intake::new(job) }
    }

    /// The length of the records, if they have had one of late.
    pub(super) fn stride(&self) -> Option<usize> {
        self.fast_path.learned()?.format.fixed_len()
    }

    /// Whether it answers about as fast as a pipe delivers.
    pub(super) fn is_quick(&self) -> bool {
        self.fast_path.is_in_use() && self.intake.needs_no_boards()
    }

    /// Where a record seems to begin, in text that begins a line. If the kernel is not taking the
    /// records they may have several lines, so the first good one has to show where they end.
    pub(super) fn find_boundary(&mut self, text: &[u8]) -> Option<usize> {
        if self.fast_path.is_in_use() {
            return Some(0);
        }
        let mut feed = Feed::new(text, Place::default(), false);
        let mut reads = (0..MOST_STRAY_LINES).map(|_| self.intake.scanner.next(&mut feed));
        reads.find(|read| !matches!(read, Err(Stop::Bad(_))))?.ok()?.map(|_| feed.mark.at)
    }

    /// Answers the whole records, and says whether it got through them. It stops when `out` is full.
    ///
    /// Out of turn, it has only guessed where a record begins. It can't number its lines, so it
    /// gives up at a bad one. And if records have two lines, it may have paired one's goal with the
    /// next one's start. So it also gives up at a pair that would take a search or a build.
    pub(super) fn answer(
        &mut self,
        feed: &mut Feed<'_>,
        out: &mut Answers,
        in_turn: bool,
    ) -> Result<bool> {
        let result = self.read_all(feed, out, in_turn);
        self.intake.flush(out).and(result)
    }

    fn read_all(&mut self, feed: &mut Feed<'_>, out: &mut Answers, in_turn: bool) -> Result<bool> {
        let Self { fast_path, intake } = self;
        loop {
            fast_path.offer(feed, |offer| intake.take_offer(offer, out, in_turn))?;
            if out.is_full() {
                return Ok(false);
            }
            let start = feed.place;
            match intake.scanner.next(feed) {
                Ok(Some(pair)) if in_turn || intake.is_ready_for(&(pair.start, pair.goal)) => {
                    intake.take(&pair)?;
                    intake.flush_if_full(out)?;
                    if intake.gains_by_the_kernel(feed.since(start))
                        && let Some(learned) =
                            fast_path.watch(&mut intake.scanner, feed, start, &pair)
                    {
                        intake.learn_template(learned);
                    }
                }
                Ok(Some(_)) => return Ok(false),
                Ok(None) | Err(Stop::More) => return Ok(true),
                Err(stop) => intake.take_bad(stop, out, in_turn)?,
            }
        }
    }
}
