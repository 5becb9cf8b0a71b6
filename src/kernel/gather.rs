//! Cuts the free fields out of records, which leaves records of one length.
//!
//! It checks each field against its class, and only copies what stands between them. `load` then
//! checks those bytes. So a record that passes both is known byte for byte.

use serde::de::IgnoredAny;

use super::format::{Field, RecordFormat};
use super::load::Records;
use super::simd::{MOST_LANES, Simd, Task};

/// JSON that is nested deeper than this is left to the general reader, which has a limit.
const DEEPEST: usize = 64;

/// The memory that [`Rows`] borrow.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(super) fixed: Vec<u8>,
    pub(super) field_ends: Vec<u32>,
}

/// Records whose free fields are good. Their other bytes are yet to be checked.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(super) format: &'a RecordFormat,
    pub(super) text: &'a [u8],
    /// The records without their free fields.
    pub(super) fixed: &'a [u8],
    /// Where each free field ends in the text.
    pub(super) field_ends: &'a [u32],
    pub(super) len: usize,
}

impl<'a> Rows<'a> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn records(&self) -> Records<'a> {
        Records::Text(self.format, &self.fixed[..self.len * self.format.stride])
    }

    /// The length in the text of the first `records`.
    #[inline]
    pub(crate) fn text_len(&self, records: usize) -> usize {
        match records * self.format.fields.len() {
            0 => records * self.format.stride,
            fields => self.field_ends[fields - 1] as usize + self.format.tail,
        }
    }

    /// A record without its free fields, and whatever follows it.
    #[inline]
    pub(crate) fn fixed_from(&self, record: usize) -> &'a [u8] {
        &self.fixed[record * self.format.stride..]
    }

    /// The text from a record's free field on, and the field's length.
    #[inline]
    pub(crate) fn field_from(&self, record: usize, field: usize) -> (&'a [u8], usize) {
        let at = record * self.format.fields.len() + field;
        let after =
            if field == 0 { self.text_len(record) } else { self.field_ends[at - 1] as usize };
        let start = after + self.format.fields[field].0;
        (&self.text[start..], self.field_ends[at] as usize - start)
    }
}

pub(super) struct Gather<'a> {
    pub(super) format: &'a RecordFormat,
    /// Under 4 GiB.
    pub(super) text: &'a [u8],
    pub(super) most: usize,
    pub(super) gathered: &'a mut Gathered,
}

impl Task for Gather<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let (format, Gathered { fixed, field_ends }) = (self.format, self.gathered);
        let most = self.most;
        fixed.resize(fixed.len().max(most * format.stride + MOST_LANES), 0);
        field_ends.resize(field_ends.len().max(most * format.fields.len()), 0);
        let mut cursor = Cursor { s, text: self.text, at: 0, fixed, copied: 0 };
        for (record, ends) in
            field_ends.chunks_exact_mut(format.fields.len()).take(most).enumerate()
        {
            if cursor.record(format, ends).is_none() {
                return record;
            }
        }
        most
    }
}

/// Each step gives `None` at a fault.
struct Cursor<'a, S> {
    s: S,
    text: &'a [u8],
    at: usize,
    fixed: &'a mut [u8],
    copied: usize,
}

impl<S: Simd> Cursor<'_, S> {
    #[inline(always)]
    fn record(&mut self, format: &RecordFormat, ends: &mut [u32]) -> Option<()> {
        for (&(before, field), end) in format.fields.iter().zip(ends) {
            self.copy(before);
            match field {
                Field::Digits(most) => (1..=most.into()).contains(&self.digits()).then_some(())?,
                Field::Csv(delimiter) => self.csv(delimiter)?,
                Field::Json => self.json()?,
            }
            *end = self.at as u32;
        }
        self.copy(format.tail);
        (self.at <= self.text.len()).then_some(())
    }

    /// Past the text's end it has zeros, which end any field.
    #[inline(always)]
    fn vector(&self, at: usize) -> S::Vector {
        match self.text.get(at..at + S::LANES) {
            Some(bytes) => self.s.load(bytes),
            None => self.s.load(&padded(self.text, at)),
        }
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    /// Copies whole vectors. The next copy overwrites the excess.
    #[inline(always)]
    fn copy(&mut self, len: usize) {
        let mut done = 0;
        while done < len {
            self.s.store(self.vector(self.at + done), &mut self.fixed[self.copied + done..]);
            done += S::LANES;
        }
        (self.at, self.copied) = (self.at + len, self.copied + len);
    }

    /// Passes digits, and gives their number.
    #[inline(always)]
    fn digits(&mut self) -> usize {
        let (s, first) = (self.s, self.at);
        loop {
            let bytes = self.vector(self.at);
            let len = s.first_set(s.or(s.gt(s.splat(b'0'), bytes), s.gt(bytes, s.splat(b'9'))));
            self.at += len;
            if len < S::LANES {
                return self.at - first;
            }
        }
    }

    /// Passes UTF-8 text, and gives the quote, `stop` or control character that ends it.
    #[inline(always)]
    fn text(&mut self, stop: u8) -> Option<u8> {
        let s = self.s;
        loop {
            let bytes = self.vector(self.at);
            let is_stop = s.or(s.eq(bytes, s.splat(stop)), s.eq(bytes, s.splat(b'"')));
            // As signed bytes, those outside ASCII are below a space too.
            let len = s.first_set(s.or(is_stop, s.gt(s.splat(b' '), bytes)));
            self.at += len;
            if len < S::LANES {
                match self.peek()? {
                    0x80.. => self.at += non_ascii_len(&self.text[self.at..])?,
                    byte => return Some(byte),
                }
            }
        }
    }

    #[inline(always)]
    fn csv(&mut self, delimiter: u8) -> Option<()> {
        if self.peek()? != b'"' {
            return self.text(delimiter).map(drop);
        }
        // A doubled quote reads as two quoted pieces in a row.
        while self.peek()? == b'"' {
            self.at += 1;
            if self.text(b'"')? != b'"' {
                return None;
            }
            self.at += 1;
        }
        Some(())
    }

    /// Strings without escapes and whole numbers are most values. The JSON library takes the rest.
    #[inline(always)]
    fn json(&mut self) -> Option<()> {
        let first = self.at;
        match self.peek()? {
            b'"' => {
                self.at += 1;
                if self.text(b'\\')? == b'"' {
                    self.at += 1;
                    return Some(());
                }
            }
            b'1'..=b'9' => {
                self.digits();
                if !matches!(self.peek()?, b'.' | b'e' | b'E') {
                    return Some(());
                }
            }
            _ => {}
        }
        self.at = first + json_len(&self.text[first..])?;
        Some(())
    }
}

#[cold]
fn padded(text: &[u8], at: usize) -> [u8; MOST_LANES] {
    let (mut bytes, rest) = ([0; MOST_LANES], text.get(at..).unwrap_or_default());
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

/// The length of the leading characters that are outside ASCII, if they are valid.
fn non_ascii_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().position(u8::is_ascii)?;
    str::from_utf8(&text[..len]).map(str::len).ok()
}

/// The length of the JSON value that begins `text`, if it is on one line.
fn json_len(text: &[u8]) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let value = str::from_utf8(&text[..values.byte_offset()]).ok()?;
    let has_line_end = memchr::memchr2(b'\n', b'\r', value.as_bytes()).is_some();
    let opens = |byte: &u8| matches!(byte, b'[' | b'{');
    let may_be_deep = opens(&text[0]) && value.bytes().filter(opens).count() > DEEPEST;
    (!has_line_end && !may_be_deep && !text[0].is_ascii_whitespace()).then_some(value.len())
}
