//! Rows of CSV, TSV and Markdown tables.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8};

use super::feed::{Feed, Stop};
use super::{boards, text, tokens};
use crate::error::Error;
use crate::puzzle::Size;

/// The last row read, and the means to read the next.
pub(crate) struct Row {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    text: String,
    len: usize,
    /// Markdown pads its cells, and has a bar before the first and after the last.
    is_markdown: bool,
}

impl Row {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            parser,
            bytes: vec![0; 256],
            ends: vec![0; 16],
            text: String::new(),
            len: 0,
            is_markdown: false,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// A field, which is empty past the row's end.
    pub(crate) fn get(&self, at: usize) -> &str {
        match at {
            _ if at >= self.len => "",
            _ if self.is_markdown => self.text[self.ends[at]..self.ends[at + 1]].trim(),
            0 => &self.text[..self.ends[0]],
            _ => &self.text[self.ends[at - 1]..self.ends[at]],
        }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len).map(|at| self.get(at))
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
        while feed.rest().starts_with(b"\n") || feed.rest().starts_with(b"\r") {
            feed.line()?;
            feed.commit();
        }
        let (start, mut ahead) = (feed.place, *feed);
        let Some(mut line) = ahead.line()? else { return Ok(None) };
        let mut written = (0, 0);
        self.parser.reset();
        // A line at a time, so that a quoted field goes on with the line end that it really has.
        loop {
            let whole = ahead.since(feed.place);
            let is_done = self.parse(whole, &mut written)
                || (whole.len() == line.len() && self.parse(b"\n", &mut written));
            feed.place = ahead.place;
            if is_done {
                break;
            }
            let unclosed = |how: &str| {
                let error = Error::input(format!("a quote is not closed {how}"));
                Stop::Fatal(
                    error.showing(&String::from_utf8_lossy(feed.since(start))).below(start.lines),
                )
            };
            line = match ahead.line() {
                Ok(line) => line.ok_or_else(|| unclosed("before the input ends"))?,
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => return Err(unclosed("within the limit of 1 MiB")),
            };
        }
        let record = feed.since(start);
        (self.is_markdown, self.len) = (false, written.1);
        self.decode(
            if record.is_ascii() { UTF_8 } else { text::encoding_within(encoding, record) },
            written.0,
        );
        if record.starts_with(b"|")
            && record.trim_ascii_end().ends_with(b"|")
            && self.len > 2
            && self.ends[0] == 0
        {
            (self.is_markdown, self.len) = (true, self.len - 2);
        }
        if feed.place.lines > start.lines + 1 && !self.quotes_pair_up(record) {
            let error = Error::input("a stray quote joins this row to the next ones");
            return Err(Stop::Fatal(
                error.showing(&String::from_utf8_lossy(record)).below(start.lines),
            ));
        }
        Ok(Some(start.lines))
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

    fn decode(&mut self, encoding: &'static Encoding, len: usize) {
        self.text.clear();
        if encoding == UTF_8 {
            return self.text.push_str(&String::from_utf8_lossy(&self.bytes[..len]));
        }
        let mut start = 0;
        for end in &mut self.ends[..self.len] {
            self.text.push_str(&encoding.decode_without_bom_handling(&self.bytes[start..*end]).0);
            start = std::mem::replace(end, self.text.len());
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
        let is_title = self.len == 1 && first.contains(char::is_alphabetic) && header.len() > 1;
        let is_total =
            ["total", "sum", "grand total", "合计", "总计"].contains(&first.trim_end_matches(':'));
        filled == 0 && (header.len() > 1 || !first.is_empty())
            || first.starts_with("# ")
            || first.starts_with("```")
            || self.fields().eq(header)
            || (is_title || is_total) && !self.fields().any(is_board_like)
    }
}
