//! A position in some text that may be only part of the input.
//!
//! The same code therefore serves a file, a pipe that stays open, and a chunk in the middle of a file.

use std::borrow::Cow;

use super::tally::SkipTally;
use super::{line_start, lossy};
use crate::error::Error;
use crate::remedy::Remedy;

/// The longest record, and the most text before the first board.
pub(crate) const LIMIT: usize = 1 << 20;

/// Why no record was read.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The bytes end within a record. Come back with more, from [`Feed::mark`].
    More,
    /// The record is bad, and the feed has passed it.
    Bad(Error),
    /// There is no telling where the next record begins.
    Fatal(Error),
}

pub(crate) type ReadResult<T> = Result<T, Stop>;

/// For a step that is only tried. An error becomes `None`, but [`Stop::More`] still stops the caller.
pub(crate) fn attempt<T>(result: ReadResult<T>) -> ReadResult<Option<T>> {
    if let Err(Stop::More) = result { Err(Stop::More) } else { Ok(result.ok()) }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Bad(error)
    }
}

/// A position in the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    /// The offset in the bytes that are held.
    pub(crate) at: usize,
    /// The number of line ends before this place, in the whole input.
    pub(crate) lines: u64,
    /// What was skipped before it.
    pub(crate) tally: SkipTally,
    /// The number of JSON arrays and objects that it is within.
    pub(crate) depth: u8,
}

impl Place {
    /// The same place, once the bytes before it are dropped.
    pub(crate) fn rebased(self) -> Self {
        Self { at: 0, ..self }
    }

    /// Adds the counts of a chunk that begins here, and was read from a default place up to `end`.
    pub(crate) fn pass(&mut self, end: Self) {
        self.tally.add(end.tally, self.lines);
        self.lines += end.lines;
    }
}

/// The bytes that have arrived, and a place in them. To look ahead, read from a copy.
#[derive(Clone, Copy)]
pub(crate) struct Feed<'a> {
    bytes: &'a [u8],
    at_end: bool,
    pub(crate) place: Place,
    /// Nothing before this will be needed again.
    pub(crate) mark: Place,
}

impl<'a> Feed<'a> {
    pub(crate) fn new(bytes: &'a [u8], place: Place, at_end: bool) -> Self {
        Self { bytes, at_end, place, mark: place }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.place.at..]
    }

    /// Whether nothing will follow the [rest](Feed::rest).
    pub(crate) fn is_at_end(&self) -> bool {
        self.at_end
    }

    pub(crate) fn since(&self, earlier: Place) -> &'a [u8] {
        &self.bytes[earlier.at..self.place.at]
    }

    /// The same text, from another place.
    pub(crate) fn moved_to(self, place: Place) -> Self {
        Self::new(self.bytes, place, self.at_end)
    }

    /// The same feed, as if the input ended with the last whole line that has arrived.
    pub(crate) fn cut_short(self) -> Self {
        let whole_lines = line_start(self.rest(), self.rest().len());
        let end = if self.at_end { self.bytes.len() } else { self.place.at + whole_lines };
        Self { bytes: &self.bytes[..end], at_end: true, ..self }
    }

    /// Says that nothing before this place will be needed again.
    pub(crate) fn commit(&mut self) {
        self.mark = self.place;
    }

    /// Passes bytes whose line ends have been counted already.
    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        self.place.at += bytes;
        self.place.lines += lines;
    }

    /// Passes `len` bytes, counting the line ends among them.
    pub(crate) fn take(&mut self, len: usize) -> &'a [u8] {
        let rest = self.rest();
        let is_lone = |&at: &usize| rest.get(at + 1) != Some(&b'\n');
        let returns = memchr::memchr_iter(b'\r', &rest[..len]).filter(is_lone).count();
        let lines = returns + memchr::memchr_iter(b'\n', &rest[..len]).count();
        self.skip(len, lines as u64);
        &rest[..len]
    }

    /// The bytes that a record may span.
    pub(crate) fn window(&self) -> &'a [u8] {
        &self.rest()[..self.rest().len().min(LIMIT)]
    }

    /// The next few hundred characters, for a message.
    pub(crate) fn preview(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(&self.rest()[..self.rest().len().min(300)])
    }

    /// For a `thing` that runs to the end of the window: succeeds if the input ends there too.
    pub(crate) fn ran_out(&self, thing: &str) -> ReadResult<()> {
        if self.bytes.len() - self.mark.at > LIMIT {
            let error = Error::input(format!("{thing} runs on past the limit of 1 MiB"));
            return Err(Stop::Fatal(error.showing(&self.preview()).below(self.place.lines)));
        }
        if self.at_end { Ok(()) } else { Err(Stop::More) }
    }

    /// The next line without its end, which is LF, CRLF or CR.
    pub(crate) fn line(&mut self) -> ReadResult<Option<Cow<'a, str>>> {
        let rest = self.rest();
        let (len, end_len) = match memchr::memchr3(b'\n', b'\r', 0, self.window()) {
            Some(len) if rest[len] == 0 => {
                let error = Error::input("this is not text, since it holds a zero byte; give ")
                    .remedy(Remedy::Encoding, " utf-16le or utf-16be if it is UTF-16");
                return Err(Stop::Fatal(error.below(self.place.lines)));
            }
            Some(len) if rest[len] == b'\n' => (len, 1),
            Some(len) if rest[len..].starts_with(b"\r\n") => (len, 2),
            Some(len) if &rest[len..] != b"\r" || self.at_end => (len, 1),
            // There is no line end, or a last CR whose LF may be yet to come.
            _ => self.ran_out("a line").map(|()| (rest.len(), 0))?,
        };
        self.skip(len + end_len, (!rest.is_empty()).into());
        Ok((!rest.is_empty()).then(|| lossy(&rest[..len])))
    }
}
