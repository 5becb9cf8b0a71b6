//! Finds the end of a free field, such as an id or a note, and checks what it holds.
//!
//! It takes only what is certain to mean the same to the general reader. At anything else it gives
//! `None`, and the record is left to that reader.

use serde::de::IgnoredAny;

use super::format::{Field, NeedsReader};
use super::simd::{MOST_LANES, Simd};

/// JSON that may be nested deeper than this is left to the general reader, which has a limit.
const DEEPEST: usize = 64;

/// A position in a text, which moves forward a field at a time.
pub(super) struct FieldCursor<'a, S> {
    s: S,
    needs_reader: NeedsReader,
    rest: &'a [u8],
    /// A bit for each byte of `rest` that [`Self::pass_text`] stops at, as far as it has looked.
    ///
    /// Each vector that is loaded must wait for the result of the one before. Keeping these bits
    /// lets one load serve several short fields.
    stops: u32,
}

impl<'a, S: Simd> FieldCursor<'a, S> {
    #[inline(always)]
    pub(super) fn new(s: S, text: &'a [u8], needs_reader: NeedsReader) -> Self {
        Self { s, needs_reader, rest: text, stops: 0 }
    }

    #[inline(always)]
    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Moves past a field of this kind, or gives `None` if the text doesn't begin with one.
    #[inline(always)]
    pub(super) fn pass_field(&mut self, kind: Field) -> Option<()> {
        match kind {
            Field::Digits(most) => (1..=most.into()).contains(&self.pass_digits()).then_some(()),
            Field::Csv(delimiter) => self.pass_csv(delimiter),
            Field::Json => self.pass_json(),
        }
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, len: usize) {
        self.rest = &self.rest[len..];
        self.stops = self.stops.unbounded_shr(len as u32);
    }

    /// Moves past any digits, and returns their number.
    #[inline(always)]
    fn pass_digits(&mut self) -> usize {
        let s = self.s;
        let before = self.rest.len();
        loop {
            // This sum makes the digits the ten lowest signed bytes, so one comparison finds the
            // rest.
            let shifted = s.add(load_padded(s, self.rest), s.splat(0x80 - b'0'));
            let len = s.first_set(s.gt(shifted, s.splat(0x80 + 9)));
            self.skip(len);
            if len < S::LANES {
                return before - self.rest.len();
            }
        }
    }

    /// Moves past UTF-8 text up to a quote, a `stop` or a control character, and returns that byte.
    #[inline(always)]
    fn pass_text(&mut self, stop: u8) -> Option<u8> {
        let s = self.s;
        loop {
            while self.stops == 0 {
                let bytes = load_padded(s, self.rest);
                let is_stop = s.or(s.eq(bytes, s.splat(stop)), s.eq(bytes, s.splat(b'"')));
                // As signed bytes, those outside ASCII are below a space too.
                let is_unprintable = s.gt(s.splat(b' '), bytes);
                self.stops = s.bits(s.or(is_stop, is_unprintable));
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
    fn pass_csv(&mut self, delimiter: u8) -> Option<()> {
        if *self.rest.first()? != b'"' {
            // If it stops at anything but the delimiter, `load` will refuse that byte.
            return self.pass_text(delimiter).map(drop);
        }
        // A doubled quote, as in `"a""b"`, reads as two quoted parts in a row.
        while *self.rest.first()? == b'"' {
            // Inside quotes the delimiter is no stop, so this needs a cursor with other `stops`.
            let mut quoted = Self { rest: &self.rest[1..], stops: 0, ..*self };
            if quoted.pass_text(b'"')? != b'"' {
                return None;
            }
            self.skip(self.rest.len() - quoted.rest.len() + 1);
        }
        Some(())
    }

    /// Most values are whole numbers, or strings without escapes. The JSON library takes the rest.
    #[inline(always)]
    fn pass_json(&mut self) -> Option<()> {
        let value = self.rest;
        match *value.first()? {
            b'"' => {
                self.skip(1);
                if self.pass_text(b'\\')? == b'"' {
                    self.skip(1);
                    return Some(());
                }
            }
            b'1'..=b'9' => {
                self.pass_digits();
                if !matches!(self.rest.first()?, b'.' | b'e' | b'E') {
                    return Some(());
                }
            }
            _ => {}
        }
        self.rest = &value[json_len(value, self.needs_reader)?..];
        self.stops = 0;
        Some(())
    }
}

/// A vector of the first bytes of `text`. Past its end come zeros, which end any field.
#[inline(always)]
pub(super) fn load_padded<S: Simd>(s: S, text: &[u8]) -> S::Vector {
    #[cold]
    fn padded(text: &[u8]) -> [u8; MOST_LANES] {
        std::array::from_fn(|at| text.get(at).copied().unwrap_or(0))
    }
    if text.len() >= S::LANES { s.load(text) } else { s.load(&padded(text)) }
}

/// The number of bytes before the first ASCII one, if they are valid UTF-8.
#[cold]
fn non_ascii_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().position(u8::is_ascii)?;
    str::from_utf8(&text[..len]).is_ok().then_some(len)
}

/// The length of the JSON value that begins `text`, if it is on one line and the kernel may skip
/// it.
#[cold]
fn json_len(text: &[u8], needs_reader: NeedsReader) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    let value = str::from_utf8(&text[..values.byte_offset()]).ok()?;
    if needs_reader(value) {
        return None;
    }
    let has_line_end = memchr::memchr2(b'\n', b'\r', value.as_bytes()).is_some();
    let is_opening = |byte: &u8| matches!(byte, b'[' | b'{');
    let may_be_deep = is_opening(&text[0]) && value.bytes().filter(is_opening).count() > DEEPEST;
    let is_indented = text[0].is_ascii_whitespace();
    if has_line_end || may_be_deep || is_indented { None } else { Some(value.len()) }
}
