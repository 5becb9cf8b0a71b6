//! Writes the rows of the records that the kernel has read, by copying their own bytes.
//!
//! A [`Sheet`] parses a record into fields, and quotes each one afresh. But the kernel's records
//! are all alike, and so are their rows. From CSV to JSON Lines, each row might be:
//!
//! ```text
//! {"id":  <field 0>  ,"start":"  <board>  ",  "distance":22}⏎
//! └text┘             └─ text ─┘          tail  └── ending ──┘
//! ```
//!
//! A template holds those fixed texts, and an ending for each distance. It is guessed from what the
//! sheet writes for one record. `bulk` uses it only if it gives exactly the sheet's bytes for all
//! the records on which the format was tested.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2, memmem};

use super::sheet::Sheet;
use super::value::OutputValue;
use crate::input::value_text;
use crate::kernel::{Field, GatheredRecords, RecordFormat, distance_in};
use crate::puzzle::{Bounds, FORMULA_STARTS, Format};

/// Bytes are checked and copied this many at a time, which the compiler does with one vector.
const BLOCK: usize = 16;
/// Room is made for a whole batch of rows at once, so a template must keep them short.
const LONGEST_ROW: usize = 2048;

/// How to write the rows of records in one [`RecordFormat`].
pub(crate) struct Template {
    format: Format,
    escape_formulas: bool,
    /// The user's half of a row: a fixed text, then a value from the record, and so on.
    values: Vec<(FixedText, ValueSource)>,
    /// The fixed text after the last of those values.
    tail: FixedText,
    /// The other half of a row for each distance, for a run that adds nothing else.
    endings: Vec<FixedText>,
    /// From CSV to CSV, the user's half is often the record itself, with a comma in place of its
    /// line end. If so, this is the length of that line end.
    line_end: Option<usize>,
    /// The most bytes in a row, apart from its free fields.
    room: usize,
}

/// Where in a record a value comes from.
#[derive(Clone)]
enum ValueSource {
    /// A board, as a span of the record without its free fields.
    Board(Range<usize>),
    /// A free field, by its number and kind.
    Field(usize, Field),
}

impl Template {
    /// Guesses a template from the `user_half` that the sheet wrote for the first of these
    /// `records`. That record's free fields must all differ, so that each can be found in the row.
    pub(crate) fn guess(
        sheet: &Sheet,
        format: &RecordFormat,
        records: &GatheredRecords<'_>,
        user_half: &[u8],
    ) -> Option<Self> {
        let endings: Vec<_> = (0..=u8::MAX).map(|distance| ending(sheet, distance)).collect();
        let longest_ending = endings.iter().map(|ending| ending.padded.len()).max()?;
        let room = user_half.len() + longest_ending;
        if room > LONGEST_ROW {
            return None;
        }
        let record = records.text_of(0..1);
        let without_comma = user_half.strip_suffix(b",")?;
        let mut template = Self {
            format: sheet.format,
            escape_formulas: sheet.escape_formulas,
            values: Vec::new(),
            tail: FixedText::new(b""),
            endings,
            line_end: record.strip_prefix(without_comma).map(<[u8]>::len),
            room,
        };

        // Write each value on its own, and look for it in the sheet's row.
        let boards = format.board_spans().map(ValueSource::Board);
        let fields =
            format.fields().enumerate().map(|(number, kind)| ValueSource::Field(number, kind));
        let mut found = Vec::new();
        let mut scratch = vec![0; room + 2 * record.len()];
        for source in boards.chain(fields) {
            let mut value = BlockWriter { bytes: &mut scratch, len: 0 };
            template.write_value(&mut value, &source, records, 0);
            let start = memmem::find(user_half, &value.bytes[..value.len])?;
            found.push((start..start + value.len, source));
        }

        // What lies between the values is the same in every row.
        found.sort_by_key(|(span, _)| span.start);
        let mut previous_end = 0;
        for (span, source) in found {
            let before = user_half.get(previous_end..span.start)?;
            template.values.push((FixedText::new(before), source));
            previous_end = span.end;
        }
        template.tail = FixedText::new(&user_half[previous_end..]);
        Some(template)
    }

    /// Writes a whole row for each distance, for a run that adds nothing else.
    pub(crate) fn write_rows(
        &self,
        out: &mut Vec<u8>,
        records: &GatheredRecords<'_>,
        distances: &[u8],
    ) {
        self.write(out, records, 0..distances.len(), distances);
    }

    /// Writes the user's half of one record's row, as [`Sheet::begin_row`] does.
    pub(crate) fn begin_row(
        &self,
        out: &mut Vec<u8>,
        records: &GatheredRecords<'_>,
        record: usize,
    ) {
        self.write(out, records, record..record + 1, &[]);
    }

    /// Writes the user's half of each row in `range`, and the ending of those that have a distance.
    fn write(
        &self,
        out: &mut Vec<u8>,
        records: &GatheredRecords<'_>,
        range: Range<usize>,
        distances: &[u8],
    ) {
        // Escaping at most doubles a field. Its quotes and a `'` take less room than the number
        // that stood in its place when `room` was measured.
        let len = out.len();
        let text = records.text_of(range.clone());
        out.resize(len + range.len() * self.room + 2 * text.len(), 0);
        let mut writer = BlockWriter { bytes: out, len };

        let text_start = records.text_len(range.start);
        // Whole records can be copied only if none of them needs other quotes or an escape.
        let line_end = self.line_end.filter(|_| needs_no_change(text));
        let mut record_start = 0;
        for record in range {
            if let Some(line_end) = line_end {
                let record_end = records.text_len(record + 1) - text_start;
                writer.copy(&text[record_start..], record_end - line_end - record_start);
                writer.push(b',');
                record_start = record_end;
            } else {
                for (before, source) in &self.values {
                    before.write(&mut writer);
                    self.write_value(&mut writer, source, records, record);
                }
                self.tail.write(&mut writer);
            }
            if let Some(&distance) = distances.get(record) {
                self.endings[usize::from(distance)].write(&mut writer);
            }
        }
        let len = writer.len;
        out.truncate(len);
    }

    #[inline(always)]
    fn write_value(
        &self,
        out: &mut BlockWriter<'_>,
        source: &ValueSource,
        records: &GatheredRecords<'_>,
        record: usize,
    ) {
        match *source {
            ValueSource::Board(ref span) => {
                out.copy(&records.fixed_from(record)[span.start..], span.len());
            }
            ValueSource::Field(number, kind) => {
                let (text, len) = records.field_from(record, number);
                self.write_field(out, text, len, kind);
            }
        }
    }

    /// Writes the free field that is the first `len` bytes of `text`.
    #[inline(always)]
    fn write_field(&self, out: &mut BlockWriter<'_>, text: &[u8], len: usize, kind: Field) {
        let is_json = matches!(kind, Field::Json);
        if is_json && self.format == Format::Jsonl {
            out.copy(text, len);
            return;
        }
        let quote_len = usize::from(text.first() == Some(&b'"'));
        let content = &text[quote_len..];
        let content_len = len - 2 * quote_len;
        let is_null = is_json && text[0] == b'n';
        if !is_plain(content, content_len) || is_null {
            let converted = self.convert(&text[..len], kind);
            out.copy(&converted, converted.len());
        } else if self.format == Format::Jsonl {
            out.push(b'"');
            out.copy(content, content_len);
            out.push(b'"');
        } else {
            out.copy(content, content_len);
        }
    }

    /// The slow way to write a field: takes off the input's quoting, and adds the output's.
    #[inline(never)]
    fn convert(&self, field: &[u8], kind: Field) -> Vec<u8> {
        let field = str::from_utf8(field).expect("the kernel has checked it");
        let text = if kind == Field::Json { value_text(field) } else { unquote_csv(field) };
        let mut converted = Vec::with_capacity(field.len() + BLOCK);
        OutputValue::Text(&text).write(&mut converted, self.format, self.escape_formulas);
        converted
    }
}

/// What the sheet writes after the user's half of a row, for one of the kernel's distances.
fn ending(sheet: &Sheet, distance: u8) -> FixedText {
    let distance = distance_in(distance).map(Bounds::from);
    let mut text = Vec::new();
    sheet.end_row(&mut text, None, &[OutputValue::Bounds(distance)]);
    FixedText::new(&text)
}

/// Text that is the same in every row.
struct FixedText {
    /// The text and then a block of zeros, so that a whole block can always be copied.
    padded: Vec<u8>,
}

impl FixedText {
    fn new(text: &[u8]) -> Self {
        Self { padded: [text, &[0; BLOCK]].concat() }
    }

    #[inline(always)]
    fn write(&self, out: &mut BlockWriter<'_>) {
        out.copy(&self.padded, self.padded.len() - BLOCK);
    }
}

/// Fills a buffer from the front. Unlike a `Vec`, it never grows, and its length can stay in a
/// register.
struct BlockWriter<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl BlockWriter<'_> {
    /// Appends the first `len` bytes of `text`. A whole block is quicker to copy than part of one,
    /// so it copies a block if it can, and the next copy overwrites the excess.
    #[inline(always)]
    fn copy(&mut self, text: &[u8], len: usize) {
        // If this were inlined, the compiler would merge both cases into one call of `memcpy`.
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

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }
}

/// The text of a CSV field: `"a""b"` is `a"b`.
fn unquote_csv(field: &str) -> Cow<'_, str> {
    match field.strip_prefix('"').and_then(|field| field.strip_suffix('"')) {
        Some(quoted) if quoted.contains('"') => quoted.replace("\"\"", "\"").into(),
        Some(quoted) => quoted.into(),
        None => field.into(),
    }
}

/// Whether these rows of CSV have nothing that a sheet would unquote, quote or escape.
fn needs_no_change(text: &[u8]) -> bool {
    let first_bytes = FORMULA_STARTS.map(|start| start.encode_utf8(&mut [0; 4]).as_bytes()[0]);
    // Each pass over the text looks for two bytes.
    let lacks = |pair: &[u8]| memchr2(pair[0], pair[pair.len() - 1], text).is_none();
    lacks(b"\";") && first_bytes.chunks(2).all(lacks)
}

/// Whether the first `len` bytes of a free field are sure to need no quoting or escaping, in any
/// format. It looks at whole blocks, with no early exit within one, so that the compiler vectorizes
/// it.
#[inline(always)]
fn is_plain(text: &[u8], len: usize) -> bool {
    /// The block that starts `n` items before the middle of this has its first `n` items true.
    const MASKS: &[bool] = [[true; BLOCK], [false; BLOCK]].as_flattened();
    let is_special = |byte: u8| (byte == b'"') | (byte == b',') | (byte == b';') | (byte == b'\\');
    let mut at = 0;
    while at < len {
        let Some(block) = text[at..].first_chunk::<BLOCK>() else { return false };
        let is_in_field = &MASKS[BLOCK - BLOCK.min(len - at)..][..BLOCK];
        if (0..BLOCK).fold(false, |any, i| any | (is_special(block[i]) & is_in_field[i])) {
            return false;
        }
        at += BLOCK;
    }
    // Any other first character might begin a formula.
    len == 0 || text[0].is_ascii_alphanumeric()
}
