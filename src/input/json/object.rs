//! One object's keys and values, as they are written.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::frame::outside_strings;
use crate::error::{Error, Result, excerpt};

/// The last object read.
#[derive(Default)]
pub(crate) struct Object {
    pub(crate) text: String,
    /// Where each key and its value are.
    pub(crate) members: Vec<[Range<usize>; 2]>,
}

impl Object {
    /// Its keys, with their quotes, and its values.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.members.iter().map(|[key, value]| (&self.text[key.clone()], &self.text[value.clone()]))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.members().map(|(key, _)| value_text(key).into()).collect()
    }

    /// The value of this key: exactly, or else in any letter case.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let exact = self.members().find(|(key, _)| value_text(key) == name);
        let alike = || self.members().find(|(key, _)| value_text(key).eq_ignore_ascii_case(name));
        Some(exact.or_else(alike)?.1)
    }

    /// The value at a key, or at a path of keys such as `details.first`. No key may be repeated.
    pub(crate) fn at(&self, path: &str) -> Result<Option<Cow<'_, str>>> {
        for end in [path.len()].into_iter().chain(path.match_indices('.').map(|(at, _)| at)) {
            let (name, rest) = path.split_at(end);
            let Some(value) = self.get(name) else { continue };
            if self.members().filter(|(key, _)| value_text(key) == name).count() > 1 {
                return Err(Error::input(format!("the key {} appears twice", excerpt(name))));
            }
            match (rest.strip_prefix('.'), Self::of(value)) {
                (None, _) => return Ok(Some(value.into())),
                (Some(rest), Some(inner)) => {
                    return Ok(inner.at(rest)?.map(|found| found.into_owned().into()));
                }
                (Some(_), None) => {}
            }
        }
        Ok(None)
    }

    /// The object that a value is, if it is one.
    pub(crate) fn of(value: &str) -> Option<Self> {
        let mut object = Self::default();
        (value.starts_with('{') && object.parse(value).is_ok()).then_some(object)
    }

    pub(crate) fn parse(&mut self, text: &str) -> Result<()> {
        let Err(error) = self.parse_strictly(text) else { return Ok(()) };
        self.parse_strictly(&repair(text)).map_err(|_| {
            self.members.clear();
            let cause = error.to_string();
            let cause = cause.split(" at line ").next().unwrap_or_default();
            let lines = error.line().saturating_sub(1) as u64;
            Error::input(format!("this is no JSON object: {cause}")).showing(text).below(lines)
        })
    }

    fn parse_strictly(&mut self, text: &str) -> serde_json::Result<()> {
        text.clone_into(&mut self.text);
        self.members.clear();
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.deserialize_map(Spans { text, found: &mut self.members })?;
        parser.end()
    }

    /// Puts a member before the others, under a name that none of them has.
    pub(crate) fn prepend(&mut self, name: &str, value: &str) -> Result<()> {
        let prefix = if self.get(name).is_some() { "jiugong_" } else { "" };
        self.parse(&format!("{{\"{prefix}{name}\":{value},{}", &self.text.trim_start()[1..]))
    }
}

struct Spans<'a> {
    text: &'a str,
    found: &'a mut Vec<[Range<usize>; 2]>,
}

impl<'a> Visitor<'a> for Spans<'a> {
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

/// Undoes what Python and hand editing leave in JSON: comments and trailing commas go, and `NaN`
/// and `Infinity`, which JSON lacks, become strings.
fn repair(text: &str) -> String {
    let (mut repaired, mut copied) = (String::new(), 0);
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
        Some(content) => serde_json::from_str::<String>(raw).map_or(content.into(), Cow::Owned),
        None if raw == "null" => "".into(),
        None => raw.into(),
    }
}

/// The same for a value whose layout is read: outside strings, line ends and tabs mean nothing.
pub(crate) fn board_text(raw: &str) -> Cow<'_, str> {
    match raw.starts_with('"') {
        true => value_text(raw),
        false => raw.replace(['\n', '\r', '\t'], " ").into(),
    }
}
