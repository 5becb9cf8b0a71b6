//! Offers the kernel the records that are like one which the general reader has read.
//!
//! A failed offer and a new format both take time. They grow rarer while they gain nothing, so no
//! file is much slower than the general reader alone would make it.

use super::learn::{self, Learned};
use crate::input::{Feed, Pair, Place, Scanner};
use crate::kernel::{BATCH, Gathered, Kernel, Rows};

/// Learning costs as much as reading this many records, so a shorter input does without.
const COST_OF_LEARNING: usize = 32;
/// The most records that the general reader takes between two offers, and two tries at a format.
const LONGEST_WAIT: [usize; 2] = [256, 4096];

pub(super) struct FastPath {
    kernel: Kernel,
    learned: Option<Learned>,
    gathered: Gathered,
    /// The last records, if they all went one way.
    streak: Tally,
    /// The records since the format was last judged.
    recent: Tally,
    /// It is judged again when the general reader has taken this many.
    wait: usize,
    /// The bytes that the kernel has taken, in formats that allow only ASCII.
    pub(super) ascii_len: u64,
}

/// The records that each reader took.
#[derive(Default)]
struct Tally {
    kernel: usize,
    general: usize,
}

impl FastPath {
    pub(super) fn new(kernel: Kernel) -> Self {
        let (gathered, streak, recent) = Default::default();
        Self { kernel, learned: None, gathered, streak, recent, wait: 1, ascii_len: 0 }
    }

    pub(super) fn learned(&self) -> Option<&Learned> {
        self.learned.as_ref()
    }

    /// Whether the kernel has taken nearly all records of late.
    pub(super) fn is_in_use(&self) -> bool {
        self.recent.kernel > COST_OF_LEARNING * self.recent.general
    }

    /// Offers the next records to `take`, batch by batch, for as long as it takes them all. It gives
    /// the number of leading ones that are good.
    pub(super) fn offer<E>(
        &mut self,
        feed: &mut Feed<'_>,
        mut take: impl FnMut(&Offer<'_>) -> Result<usize, E>,
    ) -> Result<(), E> {
        let Some(learned) = &self.learned else { return Ok(()) };
        let misses = self.streak.general;
        let is_due = misses.is_power_of_two() || misses.is_multiple_of(LONGEST_WAIT[0]);
        if !is_due || feed.place.depth != learned.depth {
            return Ok(());
        }
        loop {
            // Whatever is gathered past a bad record is wasted.
            let most = (4 * self.streak.kernel).clamp(4, BATCH);
            let rows = self.kernel.gather(&learned.format, feed.window(), most, &mut self.gathered);
            let taken =
                if rows.len() > 0 { take(&Offer { rows, feed: *feed, learned })? } else { 0 };
            if taken > 0 {
                let len = rows.text_len(taken);
                self.ascii_len += if learned.format.is_ascii() { len as u64 } else { 0 };
                feed.skip(len, taken as u64 * learned.lines[0]);
                feed.commit();
                self.streak = Tally { kernel: self.streak.kernel + taken, general: 0 };
                self.recent.kernel += taken;
            }
            if taken < most {
                return Ok(());
            }
        }
    }

    /// Counts the record that the scanner has just read since `start`, and gives any new format
    /// that was learned from it. The scanner's fields are lost.
    pub(super) fn watch(
        &mut self,
        scanner: &mut Scanner,
        feed: &Feed<'_>,
        start: Place,
        pair: &Pair,
    ) -> Option<&Learned> {
        self.streak = Tally { kernel: 0, general: self.streak.general + 1 };
        self.recent.general += 1;
        let record = feed.since(start);
        let is_short = self.streak.general + feed.rest().len() / record.len() < COST_OF_LEARNING;
        if self.recent.general < self.wait || is_short {
            return None;
        }
        let Tally { kernel, general } = std::mem::take(&mut self.recent);
        if kernel > general / 2 {
            return None;
        }
        self.wait = (2 * self.wait).min(LONGEST_WAIT[1]);
        let learned = learn::learn(scanner, record, pair, feed.place.depth)?;
        self.streak = Tally::default();
        Some(self.learned.insert(learned))
    }
}

/// Records that may be in the learned format. Only the kernel can tell how many are.
pub(super) struct Offer<'a> {
    pub(super) rows: Rows<'a>,
    /// At the first of them.
    pub(super) feed: Feed<'a>,
    learned: &'a Learned,
}

impl Offer<'_> {
    /// The lines before a record's boards.
    pub(super) fn lines_before(&self, record: usize) -> u64 {
        let [each, within] = self.learned.lines;
        self.feed.place.lines + record as u64 * each + within
    }
}
