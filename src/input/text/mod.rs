//! From a file or a stream to lines of UTF-8, within the limits. Nothing here knows of puzzles.
//!
//! A [`Source`] reads and decodes the bytes, and a [`Feed`] is a position in those that have arrived.

mod archive;
mod decoder;
mod feed;
mod normalize;
mod source;
mod tally;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use decoder::Decoder;
pub(crate) use feed::{Feed, Place, Stop};
pub(super) use feed::{LIMIT, ReadResult, attempt};
pub(super) use normalize::{NormalizedLog, normalize};
pub use source::Input;
pub(crate) use source::{BUSY_PIPE, Source, read_once};
pub(crate) use tally::SkipTally;

/// The same as [`String::from_utf8_lossy`], but several times faster on good text.
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Whether the text is one or more digits, and nothing else.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where the line that holds the offset `at` begins.
pub(super) fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Where a slice of some text lies within that text.
#[inline]
pub(super) fn span_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
