//! Decides when to try the kernel, and when to learn a new format for it.
//!
//! The general reader reads a record, and [`learn`] finds its format. The records that follow are
//! then *offered* to the kernel, which takes those that are like it. The first that isn't goes back
//! to the general reader, and so on.
//!
//! A failed offer and a new format both cost time. So both are tried ever more rarely while they
//! gain nothing, and no input is much slower than it would be with the general reader alone.

use std::mem;

use super::learn::{LearnedFormat, learn};
use crate::input::{Feed, Pair, Place, Scanner};
use crate::kernel::{BATCH, GatherBuffers, GatheredRecords, Kernel};

/// Learning a format costs as much as reading this many records.
const COST_OF_LEARNING: usize = 32;
/// The most records that the general reader takes between two offers.
const LONGEST_OFFER_INTERVAL: usize = 256;
/// The most records that it takes between two tries at a new format.
const LONGEST_REVIEW_INTERVAL: usize = 4096;

/// One thread's learned format, and how well it has been doing.
pub(super) struct FastPath {
    kernel: Kernel,
    learned: Option<LearnedFormat>,
    buffers: GatherBuffers,
    /// The latest unbroken run of records that one reader took. The other's count is 0.
    streak: RecordCounts,
    /// The records since the format was last reviewed.
    recent: RecordCounts,
    /// The format is reviewed again when the general reader has taken this many of those.
    review_interval: usize,
    /// The bytes that the kernel has taken in formats that allow only ASCII.
    pub(super) ascii_len: u64,
}

/// The number of records that each reader took.
#[derive(Default)]
struct RecordCounts {
    kernel: usize,
    general: usize,
}

impl FastPath {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            learned: None,
            buffers: GatherBuffers::default(),
            streak: RecordCounts::default(),
            recent: RecordCounts::default(),
            review_interval: 1,
            ascii_len: 0,
        }
    }

    pub(super) fn learned(&self) -> Option<&LearnedFormat> {
        self.learned.as_ref()
    }

    /// Whether the kernel has taken nearly all recent records.
    pub(super) fn is_in_use(&self) -> bool {
        self.recent.kernel > COST_OF_LEARNING * self.recent.general
    }

    /// Offers the next records to `take`, batch by batch, for as long as it takes them all. `take`
    /// returns how many it took from the front of the batch, and the feed moves past those.
    pub(super) fn offer<E>(
        &mut self,
        feed: &mut Feed<'_>,
        mut take: impl FnMut(&Offer<'_>) -> Result<usize, E>,
    ) -> Result<(), E> {
        let Some(learned) = &self.learned else { return Ok(()) };
        // After a miss, the next offers come 1, 2, 4, … records later.
        let misses = self.streak.general;
        let is_due = misses.is_power_of_two() || misses.is_multiple_of(LONGEST_OFFER_INTERVAL);
        if !is_due || feed.place.depth != learned.depth {
            return Ok(());
        }
        loop {
            // Whatever is gathered past a bad record is wasted, so batches grow with the streak.
            let most = (4 * self.streak.kernel).clamp(4, BATCH);
            let gathered =
                self.kernel.gather(&learned.format, feed.window(), most, &mut self.buffers);
            if gathered.len() == 0 {
                return Ok(());
            }
            let taken = take(&Offer { gathered, feed: *feed, learned })?;
            if taken > 0 {
                let len = gathered.text_len(taken);
                if learned.format.is_ascii() {
                    self.ascii_len += len as u64;
                }
                feed.skip(len, taken as u64 * learned.lines.in_record);
                feed.commit();
                self.streak = RecordCounts { kernel: self.streak.kernel + taken, general: 0 };
                self.recent.kernel += taken;
            }
            if taken < most {
                return Ok(());
            }
        }
    }

    /// Counts the record that the scanner has just read, from `start` on, and may learn its format.
    /// If so it returns the new format. The scanner's fields may be overwritten either way.
    pub(super) fn observe(
        &mut self,
        scanner: &mut Scanner,
        feed: &Feed<'_>,
        start: Place,
        pair: &Pair,
    ) -> Option<&LearnedFormat> {
        self.streak = RecordCounts { kernel: 0, general: self.streak.general + 1 };
        self.recent.general += 1;
        let record = feed.since(start);
        let records_left = feed.rest().len() / record.len();
        let is_too_short = self.streak.general + records_left < COST_OF_LEARNING;
        if self.recent.general < self.review_interval || is_too_short {
            return None;
        }

        // The format stays if the kernel has taken more than a third of the records.
        let recent = mem::take(&mut self.recent);
        if recent.kernel > recent.general / 2 {
            return None;
        }
        self.review_interval = (2 * self.review_interval).min(LONGEST_REVIEW_INTERVAL);
        let learned = learn(scanner, record, pair, feed.place.depth)?;
        self.streak = RecordCounts::default();
        Some(self.learned.insert(learned))
    }
}

/// Records that may be in the learned format. Only the kernel's later stages can tell how many are.
pub(super) struct Offer<'a> {
    pub(super) gathered: GatheredRecords<'a>,
    /// A feed that stands at the first of them.
    feed: Feed<'a>,
    learned: &'a LearnedFormat,
}

impl<'a> Offer<'a> {
    /// A feed from which to read a record's fields. Its count of lines is not right.
    #[inline]
    pub(super) fn feed_at(&self, record: usize) -> Feed<'a> {
        let mut feed = self.feed;
        feed.skip(self.gathered.text_len(record), 0);
        feed
    }

    /// The lines of the input before a record's first board.
    pub(super) fn lines_before(&self, record: usize) -> u64 {
        let lines = self.learned.lines;
        self.feed.place.lines + record as u64 * lines.in_record + lines.before_board
    }
}
