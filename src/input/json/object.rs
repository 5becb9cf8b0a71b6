//! One object's keys and values, as they are written.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::outside_strings;
use crate::error::{Error, Result};
use crate::input::text::{lossy, span_in};

/// The last object read. Its memory serves one object after another.
#[derive(Default)]
pub(crate) struct JsonObject {
    pub(crate) text: String,
    /// Where each key and its value are.
    pub(crate) members: Vec<[Range<usize>; 2]>,
}

impl JsonObject {
    /// Its keys, with their quotes, and its values.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.members.iter().map(|[key, value]| (&self.text[key.clone()], &self.text[value.clone()]))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.members().map(|(key, _)| value_text(key).into()).collect()
    }

    /// The object that a value is, if it is one.
    pub(crate) fn of(value: &str) -> Option<Self> {
        let mut object = Self::default();
        (value.starts_with('{') && object.parse(value).is_ok()).then_some(object)
    }

    /// Parses a text, and [repairs](repair) it if that fails.
    pub(crate) fn parse(&mut self, text: &str) -> Result<()> {
        let Err(error) = self.parse_strictly(text) else { return Ok(()) };
        self.parse_strictly(&repair(text)).map_err(|_| {
            self.members.clear();
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let lines = error.line().saturating_sub(1) as u64;
            Error::input(format!("this is not a JSON object: {cause}")).showing(text).below(lines)
        })
    }

    fn parse_strictly(&mut self, text: &str) -> serde_json::Result<()> {
        text.clone_into(&mut self.text);
        self.members.clear();
        let span = |part| span_in(text, part);
        for_each_member(text, |key, value| self.members.push([key, value].map(span)))
    }

    /// Puts a member before the others, under a name that none of them has.
    pub(crate) fn prepend(&mut self, name: &str, value: &str) -> Result<()> {
        let is_taken = self.members().any(|(key, _)| value_text(key).eq_ignore_ascii_case(name));
        let prefix = if is_taken { "jiugong_" } else { "" };
        self.parse(&format!("{{\"{prefix}{name}\":{value},{}", &self.text.trim_start()[1..]))
    }
}

/// The keys and values of a value that is an object, as they are written.
pub(crate) fn members(value: &str) -> Option<Vec<(&str, &str)>> {
    let mut members = Vec::new();
    for_each_member(value, |key, value| members.push((key, value))).ok().map(|()| members)
}

/// The elements of a value that is an array, as they are written.
pub(crate) fn elements(value: &str) -> Option<Vec<&str>> {
    let elements: Vec<&RawValue> = serde_json::from_str(value).ok()?;
    Some(elements.into_iter().map(RawValue::get).collect())
}

fn for_each_member<'a>(
    text: &'a str,
    take: impl FnMut(&'a str, &'a str),
) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.deserialize_map(EachMember(take))?;
    parser.end()
}

struct EachMember<F>(F);

impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for EachMember<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0(key.get(), value.get());
        }
        Ok(())
    }
}

/// Takes a string as bytes, since serde_json refuses half of a surrogate pair in any other way.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(lossy(bytes).into())
    }
}

/// Undoes what Python and hand editing leave in JSON: comments and trailing commas go, and `NaN`
/// and `Infinity`, which JSON lacks, become strings.
pub(crate) fn repair(text: &str) -> String {
    let mut repaired = String::new();
    let mut copied = 0;
    for (at, byte) in outside_strings(text.as_bytes()).filter(|(_, byte)| byte.is_ascii()) {
        let Some(piece) = text.get(copied..=at) else { continue };
        if matches!(byte, b']' | b'}') && repaired.trim_end().ends_with(',') {
            repaired.truncate(repaired.trim_end().len() - 1);
        }
        repaired.push_str(if piece.starts_with("//") { "\n" } else { piece });
        let words = ["NaN", "-Infinity", "Infinity"];
        if let Some(word) = words.iter().find(|word| repaired.ends_with(**word)) {
            repaired.insert(repaired.len() - word.len(), '"');
            repaired.push('"');
        }
        copied = at + 1;
    }
    let rest = if text[copied..].starts_with("//") { "" } else { &text[copied..] };
    format!("{}{rest}", repaired.trim_end().trim_end_matches(','))
}

/// A string's content, and any other value as it is written. `null` is empty.
pub(crate) fn value_text(raw: &str) -> Cow<'_, str> {
    match raw.strip_prefix('"').and_then(|raw| raw.strip_suffix('"')) {
        Some(content) if !content.contains('\\') => content.into(),
        Some(content) => serde_json::Deserializer::from_str(raw)
            .deserialize_bytes(LossyText)
            .map_or(content.into(), Cow::Owned),
        None if raw == "null" => "".into(),
        None => raw.into(),
    }
}

/// The same for a value whose layout is read: outside strings, line ends and tabs mean nothing.
pub(crate) fn board_text(raw: &str) -> Cow<'_, str> {
    if raw.starts_with('"') { value_text(raw) } else { raw.replace(['\n', '\r', '\t'], " ").into() }
}
