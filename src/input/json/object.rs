//! One object's keys and values, as they are written.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::shape::Shape;
use super::{outside_strings, value_text};
use crate::error::{Error, Result};

/// Where a key and its value are.
pub(super) type Member = [Range<usize>; 2];

/// Shapes are kept by length, which an id or a count changes by a few bytes.
const SHAPES: usize = 16;
/// Where no two objects are alike, learning every shape would double the work.
const PARSES_PER_SHAPE: usize = 16;

/// The last object read: its keys and values as they are written, in order.
#[derive(Default)]
pub(crate) struct Object {
    text: String,
    pub(super) members: Vec<Member>,
    shapes: [Option<Shape>; SHAPES],
    parses: usize,
}

impl Object {
    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.members.iter().map(|[key, value]| (&self.text[key.clone()], &self.text[value.clone()]))
    }

    pub(in crate::input) fn names(&self) -> Vec<String> {
        self.members().map(|(key, _)| value_text(key).into()).collect()
    }

    /// The value of this key: exactly, or else in any letter case.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let is_exact = |[key, _]: &&Member| {
            key.len() == name.len() + 2
                && self.text.as_bytes()[key.start + 1..key.end - 1] == *name.as_bytes()
        };
        let exact = self.members.iter().find(is_exact).map(|[_, value]| &self.text[value.clone()]);
        exact.or_else(|| {
            Some(self.members().find(|(key, _)| value_text(key).eq_ignore_ascii_case(name))?.1)
        })
    }

    pub(in crate::input) fn parse(&mut self, text: &str) -> Result<()> {
        let slot = text.len() % SHAPES;
        if let Some(shape) = self.shapes[slot].as_ref().filter(|shape| shape.fits(text.as_bytes()))
        {
            self.members.clone_from(&shape.members);
            text.clone_into(&mut self.text);
            return Ok(());
        }
        let Err(error) = self.parse_strictly(text) else {
            self.parses += 1;
            if self.parses.is_multiple_of(PARSES_PER_SHAPE) && text.len() < 4096 {
                self.shapes[slot] = Shape::of(text.as_bytes(), &self.members);
            }
            return Ok(());
        };
        self.parse_strictly(&repair(text)).map_err(|_| {
            self.members.clear();
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let lines = error.line().saturating_sub(1) as u64;
            Error::input(format!("this is no JSON object: {cause}")).showing(text).below(lines)
        })
    }

    pub(super) fn parse_strictly(&mut self, text: &str) -> serde_json::Result<()> {
        text.clone_into(&mut self.text);
        self.members.clear();
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.deserialize_map(Members { text, found: &mut self.members })?;
        parser.end()
    }
}

struct Members<'a> {
    text: &'a str,
    found: &'a mut Vec<Member>,
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let span = |raw: &RawValue| {
            let start = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
            start..start + raw.get().len()
        };
        while let Some((key, value)) = map.next_entry()? {
            self.found.push([key, value].map(span));
        }
        Ok(())
    }
}

/// Mends what Python and hand editing leave in JSON: `NaN`, comments and trailing commas.
fn repair(text: &str) -> String {
    let (mut mended, mut copied) = (String::new(), 0);
    for (at, byte) in outside_strings(text.as_bytes()).filter(|(_, byte)| byte.is_ascii()) {
        let Some(piece) = text.get(copied..=at) else { continue };
        if matches!(byte, b']' | b'}') && mended.trim_end().ends_with(',') {
            mended.truncate(mended.trim_end().len() - 1);
        }
        mended.push_str(if piece.starts_with("//") { "\n" } else { piece });
        for word in ["NaN", "-Infinity", "Infinity"] {
            if byte != b'"' && mended.ends_with(word) {
                mended.replace_range(mended.len() - word.len().., "null");
            }
        }
        copied = at + 1;
    }
    let rest = &text[copied..];
    mended.trim_end().trim_end_matches(',').to_owned()
        + if rest.starts_with("//") { "" } else { rest }
}
