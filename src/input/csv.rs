//! Rows of CSV, TSV and Markdown tables.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8};

use super::feed::{Feed, Place, Stop};
use super::{boards, text, tokens};
use crate::error::Error;
use crate::puzzle::Size;

/// The last row read, and the means to read the next.
pub(crate) struct Row {
    /// In UTF-8. Most fields are only ever compared as bytes.
    text: Vec<u8>,
    fields: Vec<Range<usize>>,
    delimiter: u8,
    parser: csv_core::Reader,
    /// What the parser writes: the fields end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Row {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            text: Vec::new(),
            fields: Vec::new(),
            delimiter,
            parser,
            bytes: vec![0; 256],
            ends: vec![0; 16],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// A field, which is empty past the row's end.
    pub(crate) fn get(&self, at: usize) -> &str {
        str::from_utf8(self.bytes_of(at)).expect("a row is decoded as it is read")
    }

    #[inline]
    pub(super) fn bytes_of(&self, at: usize) -> &[u8] {
        self.fields.get(at).map_or(&[], |field| &self.text[field.clone()])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The text of a board that spans these fields.
    pub(super) fn join(&self, span: &Range<usize>) -> Cow<'_, str> {
        match span.len() {
            1 => self.get(span.start).into(),
            _ => format!("[{}]", span.clone().map(|at| self.get(at)).collect::<Vec<_>>().join(","))
                .into(),
        }
    }

    /// Reads the next row that isn't empty, and gives the number of lines before it.
    pub(super) fn read(
        &mut self,
        feed: &mut Feed<'_>,
        encoding: &'static Encoding,
    ) -> Result<Option<u64>, Stop> {
        let (start, line) = loop {
            match (feed.place, feed.line()?) {
                (_, None) => return Ok(None),
                (_, Some([])) => feed.commit(),
                (start, Some(line)) => break (start, line),
            }
        };
        if !self.split_plain(line) {
            self.read_quoted(feed, start, line.len(), encoding)?;
        }
        // Markdown pads its cells, and has a bar before the first and after the last.
        if self.delimiter == b'|'
            && self.len() > 2
            && line.starts_with(b"|")
            && line.trim_ascii_end().ends_with(b"|")
        {
            let trimmed = |field: &Range<usize>| {
                let padded = &self.text[field.clone()];
                let start = field.end - padded.trim_ascii_start().len();
                start..start + padded.trim_ascii().len()
            };
            self.fields = self.fields[1..self.len() - 1].iter().map(trimmed).collect();
        }
        Ok(Some(start.lines))
    }

    /// Most rows are ASCII without a quote, and need no parser. This looks at eight bytes at a time.
    fn split_plain(&mut self, line: &[u8]) -> bool {
        const LOW_BITS: u64 = u64::MAX / 0xff;
        const HIGH_BITS: u64 = LOW_BITS << 7;
        self.text.clear();
        self.text.extend_from_slice(line);
        self.text.extend_from_slice(&[0; 7]);
        self.fields.clear();
        let mut start = 0;
        for (number, &word) in self.text.as_chunks().0.iter().enumerate() {
            let word = u64::from_le_bytes(word);
            // In ASCII, adding 0x7f leaves a byte's high bit clear only if the byte is 0.
            let places_of = |byte: u8| {
                !(word ^ (LOW_BITS * u64::from(byte))).wrapping_add(!HIGH_BITS) & HIGH_BITS
            };
            if word & HIGH_BITS != 0 || places_of(b'"') != 0 {
                return false;
            }
            let mut delimiters = places_of(self.delimiter);
            while delimiters != 0 {
                let at = 8 * number + delimiters.trailing_zeros() as usize / 8;
                self.fields.push(start..at);
                (start, delimiters) = (at + 1, delimiters & (delimiters - 1));
            }
        }
        self.fields.push(start..line.len());
        true
    }

    /// Parses the line that the feed has passed since `start`, and any that a quoted field runs into.
    fn read_quoted(
        &mut self,
        feed: &mut Feed<'_>,
        start: Place,
        mut line_len: usize,
        encoding: &'static Encoding,
    ) -> Result<(), Stop> {
        let (mut written, mut line_start) = ((0, 0), start);
        self.parser.reset();
        loop {
            let with_end = feed.since(line_start);
            if self.parse(with_end, &mut written)
                || with_end.len() == line_len && self.parse(b"\n", &mut written)
            {
                break;
            }
            line_start = feed.place;
            let unclosed = |how| Error::input(format!("a quote is not closed {how}"));
            let fault = match feed.line() {
                Ok(Some(line)) => {
                    line_len = line.len();
                    continue;
                }
                Ok(None) => unclosed("before the input ends"),
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => unclosed("within the limit of 1 MiB"),
            };
            return Err(Stop::Fatal(
                fault.showing(&String::from_utf8_lossy(feed.since(start))).below(start.lines),
            ));
        }
        let record = feed.since(start);
        self.decode(
            if record.is_ascii() { UTF_8 } else { text::encoding_within(encoding, record) },
            written,
        );
        if feed.place.lines > start.lines + 1 && !self.quotes_pair_up(record) {
            let error = Error::input("a stray quote joins this row to the next ones");
            return Err(Stop::Fatal(
                error.showing(&String::from_utf8_lossy(record)).below(start.lines),
            ));
        }
        Ok(())
    }

    /// Says whether the row is complete. `written` counts bytes and fields.
    fn parse(&mut self, mut input: &[u8], written: &mut (usize, usize)) -> bool {
        while !input.is_empty() {
            let (result, read, bytes, ends) = self.parser.read_record(
                input,
                &mut self.bytes[written.0..],
                &mut self.ends[written.1..],
            );
            (input, *written) = (&input[read..], (written.0 + bytes, written.1 + ends));
            match result {
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return true,
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        false
    }

    fn decode(&mut self, encoding: &'static Encoding, (len, fields): (usize, usize)) {
        let (bytes, ends) = (&self.bytes[..len], &self.ends[..fields]);
        self.fields.clear();
        self.fields
            .extend(ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end)));
        self.text.clear();
        if bytes.is_ascii() {
            return self.text.extend_from_slice(bytes);
        }
        for field in &mut self.fields {
            let start = self.text.len();
            self.text.extend_from_slice(
                encoding.decode_without_bom_handling(&bytes[field.clone()]).0.as_bytes(),
            );
            *field = start..self.text.len();
        }
    }

    /// The parser forgives text after a closing quote. In a field of several lines, that means
    /// two stray quotes have swallowed the rows between them.
    fn quotes_pair_up(&self, record: &[u8]) -> bool {
        let record = String::from_utf8_lossy(record);
        self.fields().filter(|field| field.contains(['\n', '\r'])).all(|field| {
            let last_line = field.rsplit(['\n', '\r']).next().unwrap_or_default();
            !last_line.is_ascii()
                || record.contains(&format!("{}\"", last_line.replace('"', "\"\"")))
        })
    }

    /// Whether this is no record, but a rule, a comment, a title, a total or the header again.
    pub(super) fn is_furniture(&self, header: &[String]) -> bool {
        let first = self.get(0).trim().to_lowercase();
        let filled = self.fields().filter(|field| field.contains(char::is_alphanumeric)).count();
        let is_board_like = |field| {
            boards::look_like_a_board(
                &tokens::split(&text::normalize(field)).cells,
                Size::THREE_BY_THREE,
            )
        };
        let is_title = self.len() == 1 && first.contains(char::is_alphabetic) && header.len() > 1;
        let is_total =
            ["total", "sum", "grand total", "合计", "总计"].contains(&first.trim_end_matches(':'));
        filled == 0 && (header.len() > 1 || !first.is_empty())
            || first.starts_with("# ")
            || first.starts_with("```")
            || self.fields().eq(header)
            || is_total
            || is_title && !self.fields().any(is_board_like)
    }
}
