//! Single values, written so that text stays text.

use std::io::Write;

use crate::style::{Format, write_number};

/// A value in one of jiugong's own columns.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Missing,
    /// -1 where there is none.
    Distance(Option<u8>),
    Count(usize),
    /// Letters, digits and spaces, which need no quoting.
    Moves(&'a [u8]),
    Text(&'a str),
}

impl Value<'_> {
    pub(super) fn write(self, out: &mut Vec<u8>, format: Format, escape: bool) {
        match (self, format) {
            (Self::Missing, Format::Jsonl) => out.extend(b"null"),
            (Self::Missing, _) => {}
            (Self::Distance(Some(distance)), _) => write_number(out, distance),
            (Self::Distance(None), _) => out.extend(b"-1"),
            (Self::Count(count), _) => write!(out, "{count}").expect("a vector takes any write"),
            (Self::Moves(moves), Format::Jsonl) => {
                [b"\"", moves, b"\""].iter().for_each(|part| out.extend(*part))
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
    let needs_quotes =
        text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend((escape && is_formula(text)).then_some(b'\''));
    for piece in text.split_inclusive('"') {
        out.extend(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
    out.extend(needs_quotes.then_some(b'"'));
}

/// Whether a spreadsheet might run this cell. It runs no plain number.
fn is_formula(text: &str) -> bool {
    let is_number = || {
        text.ends_with(|c: char| c.is_ascii_digit())
            && text.replacen(',', ".", 1).parse::<f64>().is_ok()
    };
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    text.starts_with(['\t', '\r']) || starts_formula && !is_number()
}
