//! Writes a summary of grades, with a row for each group of records.

use std::io::{self, Write};
use std::iter;

use super::sheet::Sheet;
use super::value::OutputValue;
use crate::grade::{Score, Scores};
use crate::message::escape;
use crate::puzzle::{Format, Style};

/// The columns after those that name a group.
const FIGURES: [&str; 5] = ["records", "solved", "optimal", "unreadable", "mean_wasted"];

/// Writes the summary. Each row is written as it is made, since there may be millions.
///
/// `by` names the columns that group the scores. Unless there are several, the heading is `group`.
pub(crate) fn write_scores(
    out: &mut impl Write,
    scores: &Scores,
    by: &[String],
    format: Format,
    escape_formulas: bool,
) -> io::Result<()> {
    let groups = if by.len() > 1 { by } else { &["group".to_owned()] };
    if format == Format::Plain {
        return write_aligned(out, scores, groups);
    }
    // JSON can't have the same key for a group and for a figure.
    let free = |name: &&str| {
        let is_taken = groups.iter().any(|group| group == name);
        if is_taken { format!("jiugong_{name}") } else { name.to_string() }
    };
    let names: Vec<_> = groups.iter().cloned().chain(FIGURES.iter().map(free)).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    // Here every column is a result, and there are none of the user's.
    let sheet = Sheet::new(format, &Style::new(), escape_formulas, Some(&[]), &names);
    let mut row = Vec::new();
    sheet.write_header(&mut row);
    for (group, score) in scores.rows(groups.len()) {
        let mut values: Vec<_> = group.iter().map(|value| OutputValue::Text(value)).collect();
        values.extend(
            [score.records, score.solved, score.optimal, score.unreadable].map(OutputValue::Count),
        );
        values.push(score.mean_wasted().map_or(OutputValue::Missing, OutputValue::Mean));
        if format == Format::Jsonl {
            row.push(b'{');
        }
        sheet.end_row(&mut row, None, &values);
        out.write_all(&row)?;
        row.clear();
    }
    Ok(())
}

/// Writes a table for a person to read. It goes through the rows twice: to measure, and to write.
fn write_aligned(out: &mut impl Write, scores: &Scores, groups: &[String]) -> io::Result<()> {
    /// No column is padded wider than this. A longer value shifts only the rest of its own row.
    const WIDEST: usize = 40;
    let header: Vec<_> =
        groups.iter().map(|name| escape(name)).chain(FIGURES.map(String::from)).collect();
    let mut widths = vec![0; header.len()];
    let table = iter::once(header).chain(scores.rows(groups.len()).map(cells));
    for row in table.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().min(WIDEST).max(*width);
        }
    }
    for row in table {
        for (at, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let gap = if at > 0 { "  " } else { "" };
            if at < groups.len() {
                write!(out, "{gap}{cell:<width$}")?;
            } else {
                write!(out, "{gap}{cell:>width$}")?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The cells of an aligned row, with percentages beside the counts.
fn cells((group, score): (Vec<String>, Score)) -> Vec<String> {
    let share = |count: u64| {
        format!("{count} {:>5.1}%", 100.0 * count as f64 / score.records.max(1) as f64)
    };
    let values =
        group.iter().map(|value| if value.is_empty() { "\"\"".into() } else { escape(value) });
    let figures = [
        score.records.to_string(),
        share(score.solved),
        share(score.optimal),
        score.unreadable.to_string(),
        score.mean_wasted().map_or("-".into(), |mean| format!("{mean:.2}")),
    ];
    values.chain(figures).collect()
}
