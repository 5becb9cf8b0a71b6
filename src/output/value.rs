//! One value in a row of output, and how each format writes it.

use std::io::Write;

use super::csv::write_csv;
use super::plain::write_distance;
use crate::puzzle::{Bounds, Format};

/// A value in a row of output.
#[derive(Clone, Copy)]
pub(crate) enum OutputValue<'a> {
    /// An empty cell, or `null` in JSON.
    Missing,
    /// A distance, or bounds such as `93-101`, or `-1` if there is no solution.
    Bounds(Option<Bounds>),
    Count(u64),
    Mean(f64),
    /// Our own text that is known to need no escaping, such as moves or a verdict.
    SafeText(&'a [u8]),
    /// Any text. It is quoted and escaped as the format needs.
    Text(&'a str),
}

impl OutputValue<'_> {
    /// The columns `distance`, `at_least` and `at_most`. The first is missing unless it is exact.
    pub(crate) fn distance_and_bounds(found: Option<Bounds>) -> [Self; 3] {
        let Some(bounds) = found else { return [Self::Bounds(None); 3] };
        let distance = if bounds.exact().is_some() { Self::Bounds(found) } else { Self::Missing };
        [distance, Self::Count(bounds.at_least().into()), Self::Count(bounds.at_most().into())]
    }

    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>, format: Format, escape_formulas: bool) {
        match (self, format) {
            (Self::Missing, Format::Jsonl) => out.extend(b"null"),
            (Self::Missing, _) => {}
            (Self::Bounds(None), _) => write_distance(out, None),
            (Self::Bounds(Some(bounds)), _) => match bounds.exact() {
                Some(distance @ ..255) => write_distance(out, Some(distance as u8)),
                _ => write!(out, "{bounds}").expect("a vector takes any write"),
            },
            (Self::Count(count), _) => write!(out, "{count}").expect("a vector takes any write"),
            (Self::Mean(mean), _) => write!(out, "{mean:?}").expect("a vector takes any write"),
            (Self::SafeText(text), Format::Jsonl) => {
                out.push(b'"');
                out.extend(text);
                out.push(b'"');
            }
            (Self::SafeText(text), _) => out.extend(text),
            (Self::Text(text), Format::Plain) => out.extend(text.as_bytes()),
            (Self::Text(text), Format::Csv) => write_csv(out, text, escape_formulas),
            (Self::Text(text), Format::Jsonl) => write_json_string(out, text),
        }
    }
}

pub(super) fn write_json_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a vector takes any write");
}
