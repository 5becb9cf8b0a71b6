//! Takes every board of one size from a text of any form, as [`ReadOptions::scan`] asks.
//!
//! It looks through a window of a few boards' length, so the time is linear even on one long line.
//!
//! [`ReadOptions::scan`]: super::ReadOptions::scan

use std::borrow::Cow;

use super::board::among::{self, Edge, Found, Look};
use super::board::{Spec, normalize};
use super::record::Entry;
use super::text::{Feed, Place, Scan, Stop};
use crate::error::Error;
use crate::puzzle::Size;
use crate::style::Blank;

/// Half of this holds more than the longest board, even in full-width signs.
const WIDEST_WINDOW: usize = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Finder {
    pub(super) spec: Spec,
    /// Whether the boards may be packed, so that a long number can be a near miss.
    pub(super) are_packed: bool,
}

/// Every board of this size in a text, and every near miss of one.
pub(crate) fn boards_in(
    text: &str,
    size: Size,
    blank: Option<Blank>,
) -> impl Iterator<Item = Found> {
    let finder = Finder { spec: Spec { size: Some(size), blank }, are_packed: true };
    finder.all(Feed::new(text.as_bytes(), Place::default(), true))
}

impl Finder {
    /// What the feed holds for certain, without more text.
    pub(super) fn all(self, mut feed: Feed<'_>) -> impl Iterator<Item = Found> {
        std::iter::from_fn(move || Some(self.next(&mut feed, true).ok()??.0))
    }

    /// The next board, with the one after it for its goal if they go in `pairs`.
    pub(super) fn next_entry(self, feed: &mut Feed<'_>, pairs: bool) -> Scan<Option<Entry>> {
        let Some((start, lines)) = self.next(feed, true)? else { return Ok(None) };
        let goal = if pairs { self.next(feed, false)? } else { None };
        let start = start.board.map_err(|error| error.below(lines))?;
        let goal = goal.map(|(goal, lines)| goal.board.map_err(|error| error.below(lines)));
        if pairs && goal.is_none() {
            let error = Error::input("this board is left over, with no goal after it");
            return Err(error.showing(&start.to_string()).below(lines).into());
        }
        Ok(Some(Entry { start, goal: goal.transpose()?, lines }))
    }

    /// The next board or near miss, and the lines before it. With `commit`, the feed may forget the
    /// text that has neither.
    fn next(self, feed: &mut Feed<'_>, commit: bool) -> Scan<Option<(Found, u64)>> {
        let mut len = 12 * self.spec.usual_size().cells();
        loop {
            let (bytes, edge) = window(feed, len);
            let text = Normalized::of(bytes);
            let passed = match among::first(&text.text, edge, self.spec, self.are_packed) {
                Look::Found(found) => {
                    let (start, end) = (text.offset(found.span.start), text.offset(found.span.end));
                    feed.take(start);
                    let Place { at, lines, .. } = feed.place;
                    feed.take(end - start);
                    return Ok(Some((Found { span: at..feed.place.at, ..found }, lines)));
                }
                Look::NothingBefore(offset) => text.offset(offset),
            };
            let is_all = feed.rest().len() <= len;
            let is_stuck = passed == 0 && len == WIDEST_WINDOW && !is_all;
            feed.take(if is_stuck { len / 4 } else { passed });
            if commit {
                feed.commit();
            }
            if edge == Edge::Input && feed.rest().is_empty() {
                return Ok(None);
            } else if is_all && !feed.is_at_end() {
                feed.ran_out("the text between a start and its goal")?;
                return Err(Stop::More);
            } else if passed < len / 8 {
                len = WIDEST_WINDOW.min(2 * len);
            }
        }
    }
}

/// Up to `len` of the next bytes, as whole lines where that leaves enough of them.
fn window<'a>(feed: &Feed<'a>, len: usize) -> (&'a [u8], Edge) {
    let rest = feed.rest();
    if rest.len() <= len && feed.is_at_end() {
        return (rest, Edge::Input);
    }
    // The other half of a CRLF may be yet to come.
    let bytes = &rest[..len.min(rest.len() - usize::from(rest.ends_with(b"\r")))];
    match memchr::memrchr2(b'\n', b'\r', bytes) {
        Some(end) if end >= len / 2 || rest.len() <= len => (&bytes[..=end], Edge::Line),
        // Half a word could pass for a blank, and half a letter for anything.
        _ => {
            let whole = bytes.iter().rposition(|byte| b" ,\t\n\r".contains(byte));
            let whole = whole.filter(|&end| end >= len / 2 || rest.len() <= len);
            (&bytes[..whole.map_or(bytes.len(), |end| end + 1)], Edge::WithinLine)
        }
    }
}

/// Text in its normal form, which knows where each of its bytes came from.
struct Normalized<'a> {
    text: Cow<'a, str>,
    /// Empty where nothing has moved.
    offsets: Vec<usize>,
}

impl<'a> Normalized<'a> {
    fn of(bytes: &'a [u8]) -> Self {
        let (mut text, mut offsets, mut at) = (String::new(), Vec::new(), 0);
        if let Ok(plain) = str::from_utf8(bytes)
            && bytes.iter().all(|byte| byte.is_ascii() && !b"\x1b\\".contains(byte))
        {
            return Self { text: plain.into(), offsets };
        }
        for chunk in bytes.utf8_chunks() {
            let mut rest = chunk.valid();
            while !rest.is_empty() {
                let (sign, after) = rest.split_at(sign_len(rest));
                // Within a quoted string, `\n` ends a row.
                text += &if sign == r"\n" { "/".into() } else { normalize(sign) };
                offsets.resize(text.len(), at);
                (rest, at) = (after, at + sign.len());
            }
            at += chunk.invalid().len();
        }
        offsets.push(at);
        Self { text: text.into(), offsets }
    }

    fn offset(&self, at: usize) -> usize {
        self.offsets.get(at).copied().unwrap_or(at)
    }
}

/// The length of the character, the escape or the colour code that begins a text.
fn sign_len(text: &str) -> usize {
    match text.as_bytes() {
        [b'\\', b'n', ..] => 2,
        [0x1b, b'[', code @ ..] => {
            code.iter().take(32).position(u8::is_ascii_alphabetic).map_or(2, |at| at + 3)
        }
        _ => text.chars().next().map_or(0, char::len_utf8),
    }
}
