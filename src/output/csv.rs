//! Writes a CSV cell so that text stays text.
//!
//! A spreadsheet runs a cell such as `=cmd|…` as a formula, and the user's columns may hold
//! anything. A `'` in front makes the cell text.
//!
//! That is not enough. In many countries a spreadsheet splits a file at `;`, and then takes our
//! quotes for ordinary characters. It sees two cells in `"a;=1+1"`, and runs the second. So each
//! part of a cell that follows a `;`, a tab or a line end is escaped too: `"a;'=1+1"`.

use crate::puzzle::FORMULA_STARTS;

/// Where a spreadsheet that doesn't split at commas might end a cell.
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

/// Appends one cell, in quotes if it needs them.
pub(super) fn write_csv(out: &mut Vec<u8>, text: &str, escape_formulas: bool) {
    let needs_quotes =
        text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'));
    if needs_quotes {
        write_quoted(out, text, escape_formulas);
        return;
    }
    if escape_formulas && is_formula(text) {
        out.push(b'\'');
    }
    out.extend(text.as_bytes());
}

fn write_quoted(out: &mut Vec<u8>, text: &str, escape_formulas: bool) {
    out.push(b'"');
    if escape_formulas && (text.starts_with(['\t', '\r']) || is_formula(text)) {
        out.push(b'\'');
    }
    // That `'` covers the first part, even if white space such as a line end comes before it.
    let (indent, text) = text.split_at(text.len() - text.trim_start().len());
    out.extend(indent.as_bytes());

    let mut previous_end = None;
    for part in text.split_inclusive(CELL_ENDS) {
        let cell = part.trim_end_matches(CELL_ENDS).trim_start_matches([' ', '"']);
        let might_run = match previous_end {
            None => false,
            Some('\n' | '\r') => is_formula(cell) && !is_list_item(cell),
            Some(_) => is_formula(cell),
        };
        if escape_formulas && might_run {
            out.push(b'\'');
        }
        write_doubling_quotes(out, part);
        previous_end = part.chars().next_back();
    }
    out.push(b'"');
}

fn write_doubling_quotes(out: &mut Vec<u8>, text: &str) {
    for part in text.split_inclusive('"') {
        out.extend(part.as_bytes());
        if part.ends_with('"') {
            out.push(b'"');
        }
    }
}

/// Whether a spreadsheet might run this cell. A plain number such as `-1` or `-0,5` is safe.
fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS) && !is_number(text)
}

fn is_number(text: &str) -> bool {
    // The first test keeps out `-inf`, which Rust would parse.
    text.ends_with(|c: char| c.is_ascii_digit())
        && text.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// Whether a line is Markdown's `- item` or `---`, and harmless. A model's replies are full of
/// these, and should come back unchanged.
fn is_list_item(line: &str) -> bool {
    (line.starts_with("- ") || line.starts_with("---")) && !calls_something(line)
}

/// Whether a formula would call a function, as `SUM(` does, or a program, as `cmd|` does.
fn calls_something(formula: &str) -> bool {
    formula.as_bytes().windows(2).any(|pair| {
        let calls_function = pair[0].is_ascii_alphanumeric() && pair[1] == b'(';
        let calls_program = pair[1] == b'|';
        calls_function || calls_program
    })
}
