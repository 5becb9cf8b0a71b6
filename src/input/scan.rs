//! Takes every board of one size from a text of any form, for [`ReadOptions::scan`] and for grading.
//!
//! It looks through a window of a few boards' length, so the time is linear even on one long line.
//!
//! [`ReadOptions::scan`]: super::ReadOptions::scan

use super::board::lenient::{self, ScanHit, WindowEnd, WindowResult};
use super::board::{BoardSpec, PackedNumbers};
use super::record::{self, WrittenRecord};
use super::text::{Feed, NormalizedLog, Place, ReadResult, Stop};
use crate::puzzle::{Blank, Size};

/// Half of this holds more than the longest board, even in full-width characters.
const WIDEST_WINDOW: usize = 1 << 15;

/// What a scan looks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoardScan {
    pub(super) spec: BoardSpec,
    pub(super) packed_numbers: PackedNumbers,
}

/// Every board of this size in a text, and every near miss of one.
pub(crate) fn boards_in(
    text: &str,
    size: Size,
    blank: Option<Blank>,
) -> impl Iterator<Item = ScanHit> {
    // Counting digits is far quicker than a scan, and most texts have too few even for a near miss.
    // Tiles past 9 may be letters.
    let fewest_digits = size.tiles().min(9) - 1;
    let digits = text.matches(char::is_numeric).take(fewest_digits).count();
    let text = if digits < fewest_digits { "" } else { text };
    let scan = BoardScan::new(BoardSpec { size: Some(size), blank });
    scan.all(Feed::new(text.as_bytes(), Place::default(), true))
}

impl BoardScan {
    /// A scan that takes boards however they are spelled.
    pub(super) fn new(spec: BoardSpec) -> Self {
        Self { spec, packed_numbers: PackedNumbers::All }
    }

    /// What the feed holds for certain, without more text.
    pub(super) fn all(self, mut feed: Feed<'_>) -> impl Iterator<Item = ScanHit> {
        std::iter::from_fn(move || {
            let (hit, _lines) = self.next(&mut feed, true).ok()??;
            Some(hit)
        })
    }

    /// The next board, with the one after it for its goal if they go in `pairs`.
    pub(super) fn next_record(
        self,
        feed: &mut Feed<'_>,
        pairs: bool,
    ) -> ReadResult<Option<WrittenRecord>> {
        let Some((start, lines)) = self.next(feed, true)? else { return Ok(None) };
        // A bad start takes its goal with it, or every later pair would shift.
        let second = if pairs { self.next(feed, false)? } else { None };
        let start = start.board.map_err(|error| error.below(lines))?;
        let goal = match second {
            Some((goal, lines)) => Some(goal.board.map_err(|error| error.below(lines))?),
            None if pairs => {
                return Err(record::left_over().showing(&start.to_string()).below(lines).into());
            }
            None => None,
        };
        Ok(Some(WrittenRecord { start, goal, lines }))
    }

    /// The next board or near miss, and the lines before it. With `commit`, the feed may forget the
    /// text that has neither.
    fn next(self, feed: &mut Feed<'_>, commit: bool) -> ReadResult<Option<(ScanHit, u64)>> {
        let mut len = 12 * self.spec.usual_size().cells();
        loop {
            let (bytes, window_end) = window(feed, len);
            let log = NormalizedLog::of(bytes);
            let passed = match lenient::first(&log.text, window_end, self.spec, self.packed_numbers)
            {
                WindowResult::Hit(hit) => {
                    let start = log.original_offset(hit.span.start);
                    let end = log.original_offset(hit.span.end);
                    feed.take(start);
                    let Place { at, lines, .. } = feed.place;
                    feed.take(end - start);
                    return Ok(Some((ScanHit { span: at..feed.place.at, ..hit }, lines)));
                }
                WindowResult::NothingBefore(offset) => log.original_offset(offset),
            };
            let has_seen_all = feed.rest().len() <= len;
            // A text with no separators never settles, and is passed a piece at a time.
            let is_stuck = passed == 0 && len == WIDEST_WINDOW && !has_seen_all;
            feed.take(if is_stuck { len / 4 } else { passed });
            if commit {
                feed.commit();
            }
            if window_end == WindowEnd::Input && feed.rest().is_empty() {
                return Ok(None);
            } else if has_seen_all && !feed.is_at_end() {
                feed.ran_out("the text between a start and its goal")?;
                return Err(Stop::More);
            } else if passed < len / 8 {
                len = WIDEST_WINDOW.min(2 * len);
            }
        }
    }
}

/// Up to `len` of the next bytes, as whole lines where that leaves enough of them.
fn window<'a>(feed: &Feed<'a>, len: usize) -> (&'a [u8], WindowEnd) {
    let rest = feed.rest();
    if rest.len() <= len && feed.is_at_end() {
        return (rest, WindowEnd::Input);
    }
    // The other half of a CRLF may be yet to come.
    let bytes = &rest[..len.min(rest.len() - usize::from(rest.ends_with(b"\r")))];
    let leaves_enough = |&end: &usize| end >= len / 2 || rest.len() <= len;
    if let Some(end) = memchr::memrchr2(b'\n', b'\r', bytes).filter(leaves_enough) {
        return (&bytes[..=end], WindowEnd::Line);
    }
    // Half a word could pass for a blank, and half a letter for anything.
    let separator = bytes.iter().rposition(|byte| b" ,\t\n\r".contains(byte)).filter(leaves_enough);
    (&bytes[..separator.map_or(bytes.len(), |end| end + 1)], WindowEnd::WithinLine)
}
