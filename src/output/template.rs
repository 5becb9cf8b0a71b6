//! Writes the rows of records that the kernel has read, by copying their own bytes.
//!
//! A template is learned from what a [`Sheet`] writes for one record, and is used only if it gives
//! the sheet's very bytes for all the records that the format was tested on.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::cell::Value;
use super::sheet::Sheet;
use crate::input::value_text;
use crate::kernel::{Field, RecordFormat, Rows, UNSOLVABLE};
use crate::style::Format;

/// Bytes are checked and copied this many at a time, which the compiler does in one vector.
const BLOCK: usize = 16;

pub(crate) struct Template {
    format: Format,
    escape: bool,
    /// The user's half of a row: each value, after the text that is the same in every row.
    values: Vec<(Padded, Source)>,
    tail: Padded,
    /// jiugong's half for each distance, where that is all of it.
    endings: Vec<Padded>,
}

#[derive(Clone)]
enum Source {
    /// A place among the bytes outside the free fields.
    Board(Range<usize>),
    /// A free field, by its number.
    Field(usize, Field),
}

/// Text with a block of padding after it.
struct Padded(Vec<u8>);

impl Padded {
    fn new(text: &[u8]) -> Self {
        Self([text, &[0; BLOCK]].concat())
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        copy(out, &self.0, self.0.len() - BLOCK);
    }
}

impl Template {
    /// A guess from the `half` row that the sheet wrote for the first of these `rows`, whose free
    /// fields all differ.
    pub(crate) fn guess(
        sheet: &Sheet,
        format: &RecordFormat,
        rows: &Rows<'_>,
        half: &[u8],
    ) -> Option<Self> {
        let ending = |distance: u8| {
            let (mut text, distance) = (Vec::new(), (distance != UNSOLVABLE).then_some(distance));
            sheet.end_row(&mut text, None, &[Value::Distance(distance)]);
            Padded::new(&text)
        };
        let mut template = Self {
            format: sheet.format,
            escape: sheet.escape,
            values: Vec::new(),
            tail: Padded::new(b""),
            endings: (0..=u8::MAX).map(ending).collect(),
        };
        let fields =
            format.fields().enumerate().map(|(number, class)| Source::Field(number, class));
        let mut found = Vec::new();
        for source in format.board_spans().map(Source::Board).chain(fields) {
            let mut value = Vec::new();
            template.write_value(&mut value, &source, rows, 0);
            let at = memmem::find(half, &value)?;
            found.push((at..at + value.len(), source));
        }
        found.sort_by_key(|(span, _)| span.start);
        let mut at = 0;
        for (span, source) in found {
            template.values.push((Padded::new(half.get(at..span.start)?), source));
            at = span.end;
        }
        Some(Self { tail: Padded::new(&half[at..]), ..template })
    }

    /// Writes whole rows, for a run that adds only the distances.
    pub(crate) fn write_rows(&self, out: &mut Vec<u8>, rows: &Rows<'_>, distances: &[u8]) {
        for (record, &distance) in distances.iter().enumerate() {
            self.begin_row(out, rows, record);
            self.endings[usize::from(distance)].write(out);
        }
    }

    /// Writes the user's half of a record's row, as [`Sheet::begin_row`] does.
    #[inline(always)]
    pub(crate) fn begin_row(&self, out: &mut Vec<u8>, rows: &Rows<'_>, record: usize) {
        for (before, source) in &self.values {
            before.write(out);
            self.write_value(out, source, rows, record);
        }
        self.tail.write(out);
    }

    #[inline(always)]
    fn write_value(&self, out: &mut Vec<u8>, source: &Source, rows: &Rows<'_>, record: usize) {
        let ((text, len), class) = match *source {
            Source::Board(ref span) => {
                return copy(out, &rows.fixed_from(record)[span.start..], span.len());
            }
            Source::Field(number, class) => (rows.field_from(record, number), class),
        };
        if (class, self.format) == (Field::Json, Format::Jsonl) {
            return copy(out, text, len);
        }
        let quote = usize::from(text.first() == Some(&b'"'));
        let (content, content_len) = (&text[quote..], len - 2 * quote);
        if !is_plain(content, content_len) || class == Field::Json && text[0] == b'n' {
            self.convert(out, &text[..len], class);
        } else if self.format == Format::Jsonl {
            out.push(b'"');
            copy(out, content, content_len);
            out.push(b'"');
        } else {
            copy(out, content, content_len);
        }
    }

    #[inline(never)]
    fn convert(&self, out: &mut Vec<u8>, field: &[u8], class: Field) {
        let field = str::from_utf8(field).expect("the kernel has checked it");
        let text = match field.strip_prefix('"').and_then(|field| field.strip_suffix('"')) {
            _ if class == Field::Json => value_text(field),
            Some(quoted) if quoted.contains('"') => Cow::Owned(quoted.replace("\"\"", "\"")),
            quoted => quoted.unwrap_or(field).into(),
        };
        Value::Text(&text).write(out, self.format, self.escape);
    }
}

/// Appends the first `len` bytes of `text`. A whole block is quicker to copy than a part of one.
#[inline(always)]
fn copy(out: &mut Vec<u8>, text: &[u8], len: usize) {
    let end = out.len() + len;
    match text.first_chunk::<BLOCK>() {
        Some(block) if len <= BLOCK => out.extend_from_slice(block),
        _ => out.extend_from_slice(&text[..len]),
    }
    out.truncate(end);
}

/// Whether the first `len` bytes of a free field surely need no quoting or escaping in any format.
#[inline(always)]
fn is_plain(text: &[u8], len: usize) -> bool {
    let is_special = |byte: u8| (byte == b'"') | (byte == b',') | (byte == b';') | (byte == b'\\');
    let has_special = |at: usize| {
        let Some(block) = text[at..].first_chunk::<BLOCK>() else { return true };
        let within = (len - at).min(BLOCK) as u8;
        (0..BLOCK as u8)
            .fold(false, |any, at| any | (is_special(block[usize::from(at)]) & (at < within)))
    };
    len == 0 || text[0].is_ascii_alphanumeric() && !(0..len).step_by(BLOCK).any(has_special)
}
