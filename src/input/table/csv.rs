//! Rows of CSV, TSV and Markdown tables. Nothing here knows of puzzles.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::input::text::{Feed, LIMIT, Place, ReadResult, Stop, lossy};

/// The characters that may separate the fields of a row.
pub(crate) const DELIMITERS: &[char] = &[',', ';', '\t', '|'];

/// The last row read. Its memory serves one row after another.
#[derive(Default)]
pub(crate) struct CsvRow {
    pub(crate) delimiter: u8,
    /// The row as it is written, and where each field is within that.
    pub(crate) written: String,
    pub(crate) spans: Vec<Range<usize>>,
    /// The fields without their quotes, end to end, and where each is.
    text: String,
    fields: Vec<Range<usize>>,
}

impl CsvRow {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { delimiter, ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.fields.len()
    }

    /// A field, which is empty past the row's end.
    pub(crate) fn get(&self, at: usize) -> &str {
        self.fields.get(at).map_or("", |field| &self.text[field.clone()])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    pub(crate) fn to_vec(&self) -> Vec<String> {
        self.fields().map(String::from).collect()
    }

    /// Reads the next row that isn't an empty line, and gives the number of lines before it.
    pub(crate) fn read(&mut self, feed: &mut Feed<'_>) -> ReadResult<Option<u64>> {
        let (start, line) = loop {
            match (feed.place, feed.line()?) {
                (_, None) => return Ok(None),
                (_, Some(line)) if line.is_empty() => feed.commit(),
                (start, Some(line)) => break (start, line),
            }
        };
        self.text.clear();
        self.fields.clear();
        // Most rows have no quotes, and need no parser.
        if self.delimiter != b'|' && memchr::memchr(b'"', line.as_bytes()).is_none() {
            let mut field_start = 0;
            for end in memchr::memchr_iter(self.delimiter, line.as_bytes()).chain([line.len()]) {
                self.fields.push(field_start..end);
                field_start = end + 1;
            }
            self.text.push_str(&line);
            self.written.clone_from(&self.text);
            self.spans.clone_from(&self.fields);
            return Ok(Some(start.lines));
        }
        self.find_spans(feed, start)?;
        self.unquote_fields(start.lines)?;
        Ok(Some(start.lines))
    }

    /// Takes each field out of its quotes or its padding. The row has so many `lines` before it.
    fn unquote_fields(&mut self, lines: u64) -> ReadResult<()> {
        // Markdown pads its cells, and has a bar before the first and after the last.
        let is_markdown = self.delimiter == b'|'
            && self.spans.len() > 2
            && self.written.starts_with('|')
            && self.written.trim_end().ends_with('|');
        let frame = usize::from(is_markdown);
        self.spans.truncate(self.spans.len() - frame);
        self.spans.drain(..frame);
        for span in &self.spans {
            let field = &self.written[span.clone()];
            let first = self.text.len();
            match field.strip_prefix('"').and_then(|field| field.trim_end().strip_suffix('"')) {
                Some(quoted) => push_unquoted(&mut self.text, quoted),
                // A quote that closes before its field ends is text, unless it has swallowed lines.
                None if field.contains(['\n', '\r']) => return Err(self.stray_quote(lines)),
                None => self.text.push_str(if is_markdown { field.trim() } else { field }),
            }
            self.fields.push(first..self.text.len());
        }
        Ok(())
    }

    /// Reads the row at `start` again, with any lines that a quoted field runs into.
    fn find_spans(&mut self, feed: &mut Feed<'_>, start: Place) -> ReadResult<()> {
        feed.place = start;
        let quoted_len = split(feed.window(), self.delimiter, &mut self.spans);
        let seen = quoted_len.unwrap_or(feed.window().len());
        // This stops at a zero byte, so that `line` below reports it.
        feed.take(memchr::memchr(0, &feed.rest()[..seen]).unwrap_or(seen));
        if quoted_len.is_none() && !feed.rest().starts_with(b"\0") {
            let how = match feed.ran_out("a row") {
                Ok(()) => "before the input ends",
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => "within the limit of 1 MiB",
            };
            let error = Error::input(format!("a quote is not closed {how}"));
            return Err(Stop::Fatal(error.showing(&lossy(feed.since(start))).below(start.lines)));
        }
        feed.line()?;
        self.written.clear();
        self.written.push_str(&lossy(feed.since(start)));
        // Bytes that are not UTF-8, or a row of more than the window, have moved the fields.
        if self.written.len() != feed.since(start).len() || self.written.len() > LIMIT {
            split(self.written.as_bytes(), self.delimiter, &mut self.spans);
        }
        Ok(())
    }

    /// Refuses text in more fields than the header has.
    pub(crate) fn check_width(&self, width: usize) -> Result<()> {
        if self.fields().skip(width).all(|extra| extra.trim().is_empty()) {
            return Ok(());
        }
        let len = self.len();
        let remedy = "put quotes around a field with commas";
        let cause = format!("the row has {len} fields, and the header {width}; {remedy}");
        Err(Error::input(cause).showing(&self.written))
    }

    /// Whether the row has several lines that would each be a record if its quotes were text.
    pub(crate) fn is_several_records(&self, is_record: impl Fn(&[&str]) -> bool) -> bool {
        let written = self.written.trim_end_matches(['\n', '\r']);
        let Some(end) = memchr::memchr2(b'\n', b'\r', written.as_bytes()) else { return false };
        // The first line is a record in any case, so it is asked last.
        let lines = written[end..].split(['\n', '\r']).filter(|line| !line.is_empty());
        let mut lines = lines.chain([&written[..end]]);
        lines.all(|line| is_record(&line.split(char::from(self.delimiter)).collect::<Vec<_>>()))
    }

    pub(crate) fn stray_quote(&self, lines: u64) -> Stop {
        let error = Error::input("a stray quote joins this row to the next ones");
        Stop::Fatal(error.showing(&self.written).below(lines))
    }
}

/// Finds the fields of the row that `bytes` begin with. Gives the length up to its last closing
/// quote, or `None` if a quote stays open.
fn split(bytes: &[u8], delimiter: u8, spans: &mut Vec<Range<usize>>) -> Option<usize> {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    let mut start = 0;
    let mut quoted_len = 0;
    let mut at = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    spans.clear();
    loop {
        // A doubled quote closes and opens again.
        while bytes.get(at) == Some(&b'"') {
            at += memchr::memchr(b'"', &bytes[at + 1..])? + 2;
            quoted_len = at;
        }
        at += memchr::memchr3(delimiter, b'\n', b'\r', &bytes[at..]).unwrap_or(bytes.len() - at);
        spans.push(start..at);
        if bytes.get(at) != Some(&delimiter) {
            return Some(quoted_len);
        }
        start = at + 1;
        at += 1;
    }
}

/// Appends a quoted field's content, with one quote for each two.
fn push_unquoted(text: &mut String, mut quoted: &str) {
    while let Some(at) = memchr::memchr(b'"', quoted.as_bytes()) {
        text.push_str(&quoted[..=at]);
        quoted = quoted[at + 1..].strip_prefix('"').unwrap_or(&quoted[at + 1..]);
    }
    text.push_str(quoted);
}
