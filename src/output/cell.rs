//! Single values, written so that text stays text.

use std::io::Write;

use super::plain::write_distance;
use crate::puzzle::Bounds;
use crate::style::{FORMULA_SIGNS, Format};

/// A value in one of jiugong's own columns.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Missing,
    /// -1 where there is none.
    Distance(Option<u8>),
    /// The same, or `93-101`.
    Bounds(Option<Bounds>),
    Count(u64),
    Mean(f64),
    /// Letters, digits and spaces, which need no quoting.
    Moves(&'a [u8]),
    Text(&'a str),
}

impl Value<'_> {
    /// The columns `distance`, `at_least` and `at_most`.
    pub(crate) fn columns_of(found: Option<Bounds>) -> [Self; 3] {
        let Some(bounds) = found else { return [Self::Bounds(None); 3] };
        let distance = bounds.exact().map_or(Self::Missing, |_| Self::Bounds(found));
        [distance, Self::Count(bounds.at_least().into()), Self::Count(bounds.at_most().into())]
    }

    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>, format: Format, escape: bool) {
        match (self, format) {
            (Self::Missing, Format::Jsonl) => out.extend(b"null"),
            (Self::Missing, _) => {}
            (Self::Distance(distance), _) => write_distance(out, distance),
            (Self::Bounds(None), _) => write_distance(out, None),
            (Self::Bounds(Some(bounds)), _) => match bounds.exact() {
                Some(distance @ ..255) => write_distance(out, Some(distance as u8)),
                _ => write!(out, "{bounds}").expect("a vector takes any write"),
            },
            (Self::Count(count), _) => write!(out, "{count}").expect("a vector takes any write"),
            (Self::Mean(mean), _) => write!(out, "{mean:?}").expect("a vector takes any write"),
            (Self::Moves(moves), Format::Jsonl) => {
                out.push(b'"');
                out.extend(moves);
                out.push(b'"');
            }
            (Self::Moves(moves), _) => out.extend(moves),
            (Self::Text(text), Format::Plain) => out.extend(text.as_bytes()),
            (Self::Text(text), Format::Csv) => write_csv(out, text, escape),
            (Self::Text(text), Format::Jsonl) => write_json(out, text),
        }
    }
}

pub(super) fn write_json(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a vector takes any write");
}

pub(super) fn write_csv(out: &mut Vec<u8>, text: &str, escape: bool) {
    if !text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t')) {
        if escape && is_formula(text) {
            out.push(b'\'');
        }
        return out.extend(text.as_bytes());
    }
    out.push(b'"');
    if escape && (text.starts_with(['\t', '\r']) || is_formula(text)) {
        out.push(b'\'');
    }
    let (indent, text) = text.split_at(text.len() - text.trim_start().len());
    out.extend(indent.as_bytes());
    // A spreadsheet that expects another delimiter takes these quotes for text, and so begins a
    // new cell after each `;`, tab or line end within them.
    let mut before = None;
    for piece in text.split_inclusive(CELL_ENDS) {
        let cell = piece.trim_end_matches(CELL_ENDS).trim_start_matches([' ', '"']);
        let is_run = match before {
            None => false,
            Some('\n' | '\r') => is_formula(cell) && !is_list_item(cell),
            Some(_) => is_formula(cell),
        };
        if escape && is_run {
            out.push(b'\'');
        }
        for part in piece.split_inclusive('"') {
            out.extend(part.as_bytes());
            if part.ends_with('"') {
                out.push(b'"');
            }
        }
        before = piece.chars().next_back();
    }
    out.push(b'"');
}

const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

/// Whether a spreadsheet might run this cell. It runs no plain number.
fn is_formula(text: &str) -> bool {
    let is_number = || {
        text.ends_with(|c: char| c.is_ascii_digit())
            && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    text.trim_start().starts_with(FORMULA_SIGNS) && !is_number()
}

/// Whether a line is Markdown's `- item` or `---`, and calls neither a function nor a program.
/// Replies are full of these, and should come back unchanged.
fn is_list_item(line: &str) -> bool {
    let calls = |pair: &[u8]| pair[1] == b'|' || pair[1] == b'(' && pair[0].is_ascii_alphanumeric();
    (line.starts_with("- ") || line.starts_with("---")) && !line.as_bytes().windows(2).any(calls)
}
