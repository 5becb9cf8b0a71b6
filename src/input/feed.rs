//! A place in some bytes that may be only part of the input.

use crate::error::Error;

/// The longest record, and the most text before the first board.
pub(super) const LIMIT: usize = 1 << 20;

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

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Bad(error)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) at: usize,
    /// The line ends before this place, in the whole input.
    pub(crate) lines: u64,
    /// Whether it is between the elements of a JSON array.
    pub(crate) in_array: bool,
}

impl Place {
    /// The same place, once the bytes before it are dropped.
    pub(crate) fn rebased(self) -> Self {
        Self { at: 0, ..self }
    }
}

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

    pub(super) fn since(&self, earlier: Place) -> &'a [u8] {
        &self.bytes[earlier.at..self.place.at]
    }

    /// The same bytes, from another place.
    pub(super) fn from(self, place: Place) -> Self {
        Self::new(self.bytes, place, self.at_end)
    }

    pub(crate) fn commit(&mut self) {
        self.mark = self.place;
    }

    pub(crate) fn skip(&mut self, bytes: usize, lines: u64) {
        self.place.at += bytes;
        self.place.lines += lines;
    }

    /// Passes `len` bytes, counting the line ends among them.
    pub(super) fn take(&mut self, len: usize) -> &'a [u8] {
        let rest = self.rest();
        let ends_line = |&at: &usize| rest[at] == b'\n' || rest.get(at + 1) != Some(&b'\n');
        let lines = memchr::memchr2_iter(b'\n', b'\r', &rest[..len]).filter(ends_line).count();
        self.skip(len, lines as u64);
        &rest[..len]
    }

    /// The bytes that a record may span.
    pub(super) fn window(&self) -> &'a [u8] {
        &self.rest()[..self.rest().len().min(LIMIT)]
    }

    /// For a `thing` that runs to the end of the window: succeeds if the input ends there too.
    pub(super) fn ran_out(&self, thing: &str) -> Result<(), Stop> {
        if self.bytes.len() - self.mark.at > LIMIT {
            let start = String::from_utf8_lossy(&self.window()[..self.window().len().min(300)]);

            let error = Error::input(format!("{thing} runs on past the limit of 1 MiB"));
            return Err(Stop::Fatal(error.showing(&start).below(self.place.lines)));
        }
        if self.at_end { Ok(()) } else { Err(Stop::More) }
    }

    /// The next line without its end, which is LF, CRLF or CR.
    pub(super) fn line(&mut self) -> Result<Option<&'a [u8]>, Stop> {
        let rest = self.rest();
        let (len, end_len) = match memchr::memchr3(b'\n', b'\r', 0, self.window()) {
            Some(len) if rest[len] == 0 => {
                let cause = "this is not text: it holds a zero byte, as workbooks and archives do";
                return Err(Stop::Fatal(Error::input(cause).below(self.place.lines)));
            }
            Some(len) if rest[len] == b'\n' => (len, 1),
            Some(len) if rest[len..].starts_with(b"\r\n") => (len, 2),
            Some(len) if &rest[len..] != b"\r" || self.at_end => (len, 1),
            _ => self.ran_out("a line").map(|()| (rest.len(), 0))?,
        };

        self.skip(len + end_len, (!rest.is_empty()).into());
        Ok((!rest.is_empty()).then(|| &rest[..len]))
    }
}
