//! Writes the rows of records that the kernel has read, by copying their own bytes.
//!
//! A template is learned from what a [`Sheet`] writes for one record, and is used only if it gives
//! the sheet's very bytes for all the records that the format was tested on.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2, memmem};

use super::cell::Value;
use super::sheet::Sheet;
use crate::input::value_text;
use crate::kernel::{Field, RecordFormat, Rows, UNSOLVABLE};
use crate::style::{FORMULA_SIGNS, Format};

/// Bytes are checked and copied this many at a time, which the compiler does in one vector.
const BLOCK: usize = 16;
/// Rows are written a batch at a time, so a template must keep them short.
const LONGEST_ROW: usize = 2048;

pub(crate) struct Template {
    format: Format,
    escape: bool,
    /// The user's half of a row: each value, after the text that is the same in every row.
    values: Vec<(Padded, Source)>,
    tail: Padded,
    /// jiugong's half for each distance, where that is all of it.
    endings: Vec<Padded>,
    /// The length of a record's line end, if what precedes that is the user's half of its row.
    line_end: Option<usize>,
    /// The most bytes in a row, apart from its free fields.
    room: usize,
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
    fn write(&self, out: &mut Cursor<'_>) {
        out.copy(&self.0, self.0.len() - BLOCK);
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
        let endings: Vec<_> = (0..=u8::MAX).map(ending).collect();
        let room = half.len() + endings.iter().map(|ending| ending.0.len()).max()?;
        let (values, tail) = (Vec::new(), Padded::new(b""));
        let record = rows.text_of(0..1);
        let line_end = record.strip_prefix(half.strip_suffix(b",")?).map(<[u8]>::len);
        let mut template = Self {
            format: sheet.format,
            escape: sheet.escape,
            values,
            tail,
            endings,
            line_end,
            room,
        };
        let fields =
            format.fields().enumerate().map(|(number, class)| Source::Field(number, class));
        let (mut found, mut bytes) = (Vec::new(), vec![0; room + 2 * record.len()]);
        for source in format.board_spans().map(Source::Board).chain(fields) {
            let mut value = Cursor { bytes: &mut bytes, len: 0 };
            template.write_value(&mut value, &source, rows, 0);
            let at = memmem::find(half, &value.bytes[..value.len])?;
            found.push((at..at + value.len, source));
        }
        found.sort_by_key(|(span, _)| span.start);
        let mut at = 0;
        for (span, source) in found {
            template.values.push((Padded::new(half.get(at..span.start)?), source));
            at = span.end;
        }
        (room <= LONGEST_ROW).then(|| Self { tail: Padded::new(&half[at..]), ..template })
    }

    /// Writes whole rows, for a run that adds only the distances.
    pub(crate) fn write_rows(&self, out: &mut Vec<u8>, rows: &Rows<'_>, distances: &[u8]) {
        self.write(out, rows, 0..distances.len(), distances);
    }

    /// Writes the user's half of a record's row, as [`Sheet::begin_row`] does.
    pub(crate) fn begin_row(&self, out: &mut Vec<u8>, rows: &Rows<'_>, record: usize) {
        self.write(out, rows, record..record + 1, &[]);
    }

    fn write(&self, out: &mut Vec<u8>, rows: &Rows<'_>, records: Range<usize>, distances: &[u8]) {
        // Escapes at most double a field. Its quotes and its `'` take less than the number that
        // stood for it when the room was measured.
        let (len, text) = (out.len(), rows.text_of(records.clone()));
        out.resize(len + records.len() * self.room + 2 * text.len(), 0);
        let (mut cursor, first) = (Cursor { bytes: out, len }, rows.text_len(records.start));
        let (line_end, mut at) = (self.line_end.filter(|_| needs_no_change(text)), 0);
        for record in records {
            if let Some(line_end) = line_end {
                let end = rows.text_len(record + 1) - first;
                cursor.copy(&text[at..], end - line_end - at);
                cursor.copy(&[b','; BLOCK], 1);
                at = end;
            } else {
                for (before, source) in &self.values {
                    before.write(&mut cursor);
                    self.write_value(&mut cursor, source, rows, record);
                }
                self.tail.write(&mut cursor);
            }
            if let Some(&distance) = distances.get(record) {
                self.endings[usize::from(distance)].write(&mut cursor);
            }
        }
        let len = cursor.len;
        out.truncate(len);
    }

    #[inline(always)]
    fn write_value(&self, out: &mut Cursor<'_>, source: &Source, rows: &Rows<'_>, record: usize) {
        let ((text, len), class) = match *source {
            Source::Board(ref span) => {
                return out.copy(&rows.fixed_from(record)[span.start..], span.len());
            }
            Source::Field(number, class) => (rows.field_from(record, number), class),
        };
        let is_json = matches!(class, Field::Json);
        if is_json && self.format == Format::Jsonl {
            return out.copy(text, len);
        }
        let quote = usize::from(text.first() == Some(&b'"'));
        let (content, content_len) = (&text[quote..], len - 2 * quote);
        if !is_plain(content, content_len) || is_json && text[0] == b'n' {
            let converted = self.convert(&text[..len], class);
            out.copy(&converted, converted.len());
        } else if self.format == Format::Jsonl {
            out.copy(&[b'"'; BLOCK], 1);
            out.copy(content, content_len);
            out.copy(&[b'"'; BLOCK], 1);
        } else {
            out.copy(content, content_len);
        }
    }

    #[inline(never)]
    fn convert(&self, field: &[u8], class: Field) -> Vec<u8> {
        let field = str::from_utf8(field).expect("the kernel has checked it");
        let text = match field.strip_prefix('"').and_then(|field| field.strip_suffix('"')) {
            _ if class == Field::Json => value_text(field),
            Some(quoted) if quoted.contains('"') => Cow::Owned(quoted.replace("\"\"", "\"")),
            quoted => quoted.unwrap_or(field).into(),
        };
        let mut converted = Vec::with_capacity(field.len() + BLOCK);
        Value::Text(&text).write(&mut converted, self.format, self.escape);
        converted
    }
}

/// Room that is filled from the front. Unlike a vector's, its length can stay in a register.
struct Cursor<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl Cursor<'_> {
    /// Appends the first `len` bytes of `text`. A whole block is quicker to copy than a part of one.
    #[inline(always)]
    fn copy(&mut self, text: &[u8], len: usize) {
        // Apart, or the compiler would merge both copies into one call of `memcpy`.
        #[inline(never)]
        fn copy_exactly(from: &[u8], to: &mut [u8]) {
            to[..from.len()].copy_from_slice(from);
        }
        let room = &mut self.bytes[self.len..];
        match (text.first_chunk::<BLOCK>(), room.first_chunk_mut()) {
            (Some(block), Some(room)) if len <= BLOCK => *room = *block,
            _ => copy_exactly(&text[..len], room),
        }
        self.len += len;
    }
}

/// Whether rows of CSV have nothing that a sheet would unquote, quote or escape.
fn needs_no_change(text: &[u8]) -> bool {
    let signs = FORMULA_SIGNS.map(|sign| sign.encode_utf8(&mut [0; 4]).as_bytes()[0]);
    let lacks = |pair: &[u8]| memchr2(pair[0], pair[pair.len() - 1], text).is_none();
    lacks(b"\";") && signs.chunks(2).all(lacks)
}

/// Whether the first `len` bytes of a free field surely need no quoting or escaping in any format.
#[inline(always)]
fn is_plain(text: &[u8], len: usize) -> bool {
    const WITHIN: &[bool] = [[true; BLOCK], [false; BLOCK]].as_flattened();
    let is_special = |byte: u8| (byte == b'"') | (byte == b',') | (byte == b';') | (byte == b'\\');
    let mut at = 0;
    while at < len {
        let Some(block) = text[at..].first_chunk::<BLOCK>() else { return false };
        let within = &WITHIN[BLOCK - BLOCK.min(len - at)..][..BLOCK];
        if (0..BLOCK).fold(false, |any, at| any | (is_special(block[at]) & within[at])) {
            return false;
        }
        at += BLOCK;
    }
    len == 0 || text[0].is_ascii_alphanumeric()
}
