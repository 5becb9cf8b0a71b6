//! Knows an object that differs from a parsed one only in its digits and the text of its strings.
//!
//! Such an object is valid too, and has its members in the same places. Comparing it takes a few
//! vector instructions, where parsing takes most of a record's time.

use super::object::Member;
use super::outside_strings;

pub(super) struct Shape {
    /// For each byte, the least that it may be, and how much more.
    least: Vec<u8>,
    range: Vec<u8>,
    pub(super) members: Vec<Member>,
}

/// The range of a byte within a string: anything from a space up, but a quote or a backslash.
const ANY_TEXT: u8 = u8::MAX - b' ';

impl Shape {
    /// `text` is valid JSON. One with an escape has no shape.
    pub(super) fn of(text: &[u8], members: &[Member]) -> Option<Self> {
        if text.contains(&b'\\') {
            return None;
        }
        let mut shape =
            Self { least: text.to_vec(), range: vec![0; text.len()], members: members.to_vec() };
        for [_, value] in members {
            let mut passed = value.start;
            for (at, byte) in
                outside_strings(&text[value.clone()]).map(|(at, byte)| (value.start + at, byte))
            {
                if byte == b'"' {
                    shape.least[passed + 1..at].fill(b' ');
                    shape.range[passed + 1..at].fill(ANY_TEXT);
                } else if byte.is_ascii_digit() {
                    let leads = !text[at - 1].is_ascii_digit() && text[at + 1].is_ascii_digit();
                    // A 0 may lead only a fraction or an exponent, as it does if it stands here.
                    shape.least[at] = if leads { byte.min(b'1') } else { b'0' };
                    shape.range[at] = b'9' - shape.least[at];
                }
                passed = at + 1;
            }
        }
        Some(shape)
    }

    pub(super) fn fits(&self, text: &[u8]) -> bool {
        let misfits =
            text.iter().zip(&self.least).zip(&self.range).map(|((&byte, &least), &range)| {
                (byte.wrapping_sub(least) > range)
                    | (byte == b'\\')
                    | ((byte == b'"') & (range == ANY_TEXT))
            });
        text.len() == self.least.len() && misfits.fold(0, |any, misfit| any | u8::from(misfit)) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::super::Object;
    use super::*;

    #[test]
    fn whatever_fits_parses_to_the_same_members() {
        let text = r#"{"id": 10, "a": [0, -1.25e07, "x, y"], "b": {"c": ""}, "d": true}"#;
        let parse = |text: &str| {
            let mut object = Object::default();
            object.parse_strictly(text).ok().map(|()| (object.names(), object.members.clone()))
        };
        let (expected, mut fitting) = (parse(text).unwrap(), 0);
        let shape = Shape::of(text.as_bytes(), &expected.1).unwrap();
        for (at, byte) in (0..text.len()).flat_map(|at| (0..128).map(move |byte| (at, byte))) {
            let mut changed = text.as_bytes().to_vec();
            changed[at] = byte;
            if byte != text.as_bytes()[at] && shape.fits(&changed) {
                assert_eq!(parse(str::from_utf8(&changed).unwrap()).as_ref(), Some(&expected));
                fitting += 1;
            }
        }
        assert!(fitting > 400);
    }
}
