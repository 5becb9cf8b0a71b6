//! Rows of CSV, TSV and Markdown tables. Nothing here knows of puzzles.

use std::mem::replace;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::text::{Feed, Place, Scan, Stop};
use crate::error::{Error, Result};

/// The last row read, and the means to read the next.
pub(crate) struct Row {
    pub(super) delimiter: u8,
    parser: csv_core::Reader,
    /// The row as it is written, and where each field is within that.
    pub(super) written: String,
    pub(super) spans: Vec<Range<usize>>,
    /// The fields without their quotes, end to end, and where each is.
    text: String,
    fields: Vec<Range<usize>>,
}

impl Row {
    pub(super) fn new(delimiter: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let (written, spans, text, fields) = Default::default();
        Self { delimiter, parser, written, spans, text, fields }
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// A field, which is empty past the row's end.
    pub(crate) fn get(&self, at: usize) -> &str {
        self.fields.get(at).map_or("", |field| &self.text[field.clone()])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    pub(super) fn to_vec(&self) -> Vec<String> {
        self.fields().map(String::from).collect()
    }

    /// Reads the next row that isn't an empty line, and gives the number of lines before it.
    pub(super) fn read(&mut self, feed: &mut Feed<'_>) -> Scan<Option<u64>> {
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
            let (ends, mut at) = (memchr::memchr_iter(self.delimiter, line.as_bytes()), 0);
            self.fields.extend(ends.chain([line.len()]).map(|end| replace(&mut at, end + 1)..end));
            self.text.push_str(&line);
            self.written.clone_from(&self.text);
            self.spans.clone_from(&self.fields);
            return Ok(Some(start.lines));
        }
        self.find_spans(feed, start)?;
        // Markdown pads its cells, and has a bar before the first and after the last.
        let is_markdown = self.delimiter == b'|'
            && self.spans.len() > 2
            && self.written.starts_with('|')
            && self.written.trim_end().ends_with('|');
        let frame = usize::from(is_markdown);
        self.spans.truncate(self.spans.len() - frame);
        self.spans.drain(..frame);
        for span in &self.spans {
            let (field, first) = (&self.written[span.clone()], self.text.len());
            match field.strip_prefix('"').and_then(|field| field.trim_end().strip_suffix('"')) {
                Some(quoted) => self.text.push_str(&quoted.replace("\"\"", "\"")),
                // A quote that closes before its field ends is text, unless it has swallowed lines.
                None if field.contains(['\n', '\r']) => return Err(self.stray_quote(start.lines)),
                None => self.text.push_str(if is_markdown { field.trim() } else { field }),
            }
            self.fields.push(first..self.text.len());
        }
        Ok(Some(start.lines))
    }

    /// Parses the line that the feed has passed since `start`, and any that a quoted field runs into.
    fn find_spans(&mut self, feed: &mut Feed<'_>, start: Place) -> Scan<()> {
        self.parser.reset();
        self.written.clear();
        self.spans.clear();
        let (mut line_start, mut field_start, mut at) = (start, 0, 0);
        loop {
            self.written.push_str(&String::from_utf8_lossy(feed.since(line_start)));
            if !self.written.ends_with(['\n', '\r']) {
                self.written.push('\n');
            }
            while at < self.written.len() {
                let (result, read, _) =
                    self.parser.read_field(&self.written.as_bytes()[at..], &mut [0; 64]);
                at += read;
                if let ReadFieldResult::Field { record_end } = result {
                    self.spans.push(replace(&mut field_start, at)..at - 1);
                    if record_end {
                        return Ok(());
                    }
                }
            }
            line_start = feed.place;
            let how = match feed.line() {
                Ok(Some(_)) => continue,
                Ok(None) => "before the input ends",
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => "within the limit of 1 MiB",
            };
            let error = Error::input(format!("a quote is not closed {how}"));
            return Err(Stop::Fatal(error.showing(&self.written).below(start.lines)));
        }
    }

    /// Refuses text in more fields than the header has.
    pub(super) fn check_width(&self, width: usize) -> Result<()> {
        if self.fields().skip(width).all(|extra| extra.trim().is_empty()) {
            return Ok(());
        }
        let (len, remedy) = (self.len(), "put quotes around a field with commas");
        let cause = format!("the row has {len} fields, and the header {width}; {remedy}");
        Err(Error::input(cause).showing(&self.written))
    }

    /// The row's lines as they would part if its quotes were text, if it has several and each has a
    /// field at `place`.
    pub(super) fn lines_reaching(&self, place: usize) -> Option<impl Iterator<Item = Vec<&str>>> {
        let lines = self.written.split(['\n', '\r']).filter(|line| !line.is_empty());
        let lines = lines.map(|line| line.split(char::from(self.delimiter)));
        lines.clone().nth(1)?;
        let all_reach = lines.clone().all(|mut fields| fields.nth(place).is_some());
        all_reach.then(|| lines.map(Iterator::collect))
    }

    pub(super) fn stray_quote(&self, lines: u64) -> Stop {
        let error = Error::input("a stray quote joins this row to the next ones");
        Stop::Fatal(error.showing(&self.written).below(lines))
    }
}
