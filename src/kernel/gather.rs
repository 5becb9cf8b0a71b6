//! Cuts the free fields out of records, which leaves records of one length.
//!
//! It checks each field against its class, and only copies what stands between them. `load` then
//! checks those bytes. So a record that passes both is known byte for byte.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::format::{Field, RecordFormat};
use super::load::Records;
use super::simd::{MOST_LANES, Simd, Task};
use crate::input::has_a_goals_key;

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
        // With most of the next record behind it, the last block needs no padding.
        let end = (self.len + 1) * self.format.stride - 1;
        Records::Text(self.format, &self.fixed[..end.min(self.fixed.len())])
    }

    /// The length in the text of the first `records`.
    #[inline]
    pub(crate) fn text_len(&self, records: usize) -> usize {
        match records * self.format.fields.len() {
            0 => records * self.format.stride,
            fields => self.field_ends[fields - 1] as usize + self.format.tail,
        }
    }

    pub(crate) fn text_of(&self, records: Range<usize>) -> &'a [u8] {
        &self.text[self.text_len(records.start)..self.text_len(records.end)]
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
        let start = match (at, field) {
            (0, _) => self.format.head,
            (_, 0) => self.field_ends[at - 1] as usize + self.format.tail + self.format.head,
            _ => self.field_ends[at - 1] as usize + self.format.fields[field - 1].1,
        };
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
    /// Finding the fields and copying are two loops, since one would run out of registers.
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let Self { format, text, most, gathered: Gathered { fixed, field_ends } } = self;
        let (head, fields) = (format.head, format.fields.len());
        fixed.resize(fixed.len().max((most + 1) * format.stride + MOST_LANES), 0);
        field_ends.resize(field_ends.len().max(most * fields), 0);

        let (mut cursor, mut found) =
            (Cursor { s, rest: text.get(head..).unwrap_or_default(), stops: 0 }, 0);
        'records: for ends in field_ends.chunks_exact_mut(fields).take(most) {
            for (end, &(field, gap)) in ends.iter_mut().zip(&format.fields) {
                if cursor.field(field).is_none() {
                    break 'records;
                }
                (*end, found) = ((text.len() - cursor.rest.len()) as u32, found + 1);
                if gap > cursor.rest.len() {
                    break 'records;
                }
                cursor.skip(gap);
            }
        }
        let is_whole = |end: &u32| *end as usize + format.tail <= text.len();
        let records = field_ends[..found].partition_point(is_whole) / fields;

        let mut room = copy(s, text, head, fixed);
        for (&end, &(_, gap)) in
            field_ends[..records * fields].iter().zip(format.fields.iter().cycle())
        {
            room = copy(s, &text[end as usize..], gap, room);
        }
        records
    }
}

/// The first bytes of `text`. Past its end come zeros, which end any field.
#[inline(always)]
fn load<S: Simd>(s: S, text: &[u8]) -> S::Vector {
    #[cold]
    fn padded(text: &[u8]) -> [u8; MOST_LANES] {
        std::array::from_fn(|at| text.get(at).copied().unwrap_or(0))
    }
    if text.len() >= S::LANES { s.load(text) } else { s.load(&padded(text)) }
}

/// Copies `len` bytes, and gives the room after them. The next copy overwrites any excess.
#[inline(always)]
fn copy<'a, S: Simd>(s: S, text: &[u8], len: usize, room: &'a mut [u8]) -> &'a mut [u8] {
    s.store(load(s, text), room);
    let mut done = S::LANES;
    while done < len {
        s.store(load(s, text.get(done..).unwrap_or_default()), &mut room[done..]);
        done += S::LANES;
    }
    &mut room[len..]
}

/// Each step gives `None` at a fault.
struct Cursor<'a, S> {
    s: S,
    rest: &'a [u8],
    /// A bit for each byte of `rest` that [`Cursor::text`] stops at, as far as it has looked. Each
    /// look waits for the one before, so one had better serve several fields.
    stops: u32,
}

impl<S: Simd> Cursor<'_, S> {
    #[inline(always)]
    fn field(&mut self, field: Field) -> Option<()> {
        match field {
            Field::Digits(most) => (1..=most.into()).contains(&self.digits()).then_some(()),
            Field::Csv(delimiter) => self.csv(delimiter),
            Field::Json => self.json(),
        }
    }

    #[inline(always)]
    fn skip(&mut self, len: usize) {
        self.rest = &self.rest[len..];
        self.stops = self.stops.unbounded_shr(len as u32);
    }

    /// Passes digits, and gives their number.
    #[inline(always)]
    fn digits(&mut self) -> usize {
        let (s, before) = (self.s, self.rest.len());
        loop {
            // The sum takes the digits, and only them, to the lowest ten of the signed bytes.
            let shifted = s.add(load(s, self.rest), s.splat(0x80 - b'0'));
            let len = s.first_set(s.gt(shifted, s.splat(0x80 + 9)));
            self.skip(len);
            if len < S::LANES {
                return before - self.rest.len();
            }
        }
    }

    /// Passes UTF-8 text, and gives the quote, `stop` or control character that ends it.
    #[inline(always)]
    fn text(&mut self, stop: u8) -> Option<u8> {
        let s = self.s;
        loop {
            while self.stops == 0 {
                let bytes = load(s, self.rest);
                let is_stop = s.or(s.eq(bytes, s.splat(stop)), s.eq(bytes, s.splat(b'"')));
                // As signed bytes, those outside ASCII are below a space too.
                self.stops = s.bits(s.or(is_stop, s.gt(s.splat(b' '), bytes)));
                if self.stops == 0 {
                    self.skip(S::LANES);
                }
            }
            self.skip(self.stops.trailing_zeros() as usize);
            match *self.rest.first()? {
                0x80.. => self.skip(non_ascii_len(self.rest)?),
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn csv(&mut self, delimiter: u8) -> Option<()> {
        if *self.rest.first()? != b'"' {
            return self.text(delimiter).map(drop);
        }
        // A doubled quote reads as two quoted pieces in a row.
        while *self.rest.first()? == b'"' {
            let mut quoted = Self { rest: &self.rest[1..], stops: 0, ..*self };
            if quoted.text(b'"')? != b'"' {
                return None;
            }
            self.skip(self.rest.len() - quoted.rest.len() + 1);
        }
        Some(())
    }

    /// Strings without escapes and whole numbers are most values. The JSON library takes the rest.
    #[inline(always)]
    fn json(&mut self) -> Option<()> {
        let value = self.rest;
        match *value.first()? {
            b'"' => {
                self.skip(1);
                if self.text(b'\\')? == b'"' {
                    self.skip(1);
                    return Some(());
                }
            }
            b'1'..=b'9' => {
                self.digits();
                if !matches!(self.rest.first()?, b'.' | b'e' | b'E') {
                    return Some(());
                }
            }
            _ => {}
        }
        (self.rest, self.stops) = (&value[json_len(value)?..], 0);
        Some(())
    }
}

/// The length of the leading characters that are outside ASCII, if they are valid.
#[cold]
fn non_ascii_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().position(u8::is_ascii)?;
    str::from_utf8(&text[..len]).map(str::len).ok()
}

/// The length of the JSON value that begins `text`, if it is on one line and can hold no goal.
#[cold]
fn json_len(text: &[u8]) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let value = str::from_utf8(&text[..values.byte_offset()]).ok()?;
    if has_a_goals_key(value) {
        return None;
    }
    let has_line_end = memchr::memchr2(b'\n', b'\r', value.as_bytes()).is_some();
    let opens = |byte: &u8| matches!(byte, b'[' | b'{');
    let may_be_deep = opens(&text[0]) && value.bytes().filter(opens).count() > DEEPEST;
    (!has_line_end && !may_be_deep && !text[0].is_ascii_whitespace()).then_some(value.len())
}
