//! A summary of grades: a row for each group.

use std::io::{self, Write};

use super::cell::Value;
use super::sheet::Sheet;
use crate::error::escape;
use crate::grade::{Score, Scores};
use crate::style::{Format, Style};

const COLUMNS: [&str; 6] = ["group", "records", "solved", "optimal", "unreadable", "mean_wasted"];

/// Each row is written as it is made, since there may be millions.
pub(crate) fn write_scores(
    out: &mut impl Write,
    scores: &Scores,
    format: Format,
    escape_formulas: bool,
) -> io::Result<()> {
    if format == Format::Plain {
        return write_aligned(out, scores);
    }
    let sheet = Sheet::new(format, &Style::new(), escape_formulas, Some(&[]), &COLUMNS);
    let mut row = Vec::new();
    sheet.write_header(&mut row);
    for (group, score) in scores.rows() {
        let [records, solved, optimal, unreadable] =
            [score.records, score.solved, score.optimal, score.unreadable].map(Value::Count);
        let mean = score.mean_wasted().map_or(Value::Missing, Value::Mean);
        if format == Format::Jsonl {
            row.push(b'{');
        }
        sheet.end_row(
            &mut row,
            None,
            &[Value::Text(&group), records, solved, optimal, unreadable, mean],
        );
        out.write_all(&row)?;
        row.clear();
    }
    Ok(())
}

/// A table for a person.
fn write_aligned(out: &mut impl Write, scores: &Scores) -> io::Result<()> {
    /// A longer value pushes its own row aside, and doesn't widen every row.
    const WIDEST: usize = 40;
    let table = || [COLUMNS.map(String::from)].into_iter().chain(scores.rows().map(cells));
    let widths = table().fold([0; COLUMNS.len()], |widths, row| {
        std::array::from_fn(|at| row[at].chars().count().min(WIDEST).max(widths[at]))
    });
    for [group, figures @ ..] in table() {
        write!(out, "{group:<0$}", widths[0])?;
        for (figure, width) in figures.iter().zip(&widths[1..]) {
            write!(out, "  {figure:>width$}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A row, with each count's share beside it.
fn cells((group, score): (String, Score)) -> [String; COLUMNS.len()] {
    let share = |count: u64| {
        format!("{count} {:>5.1}%", 100.0 * count as f64 / score.records.max(1) as f64)
    };
    [
        if group.is_empty() { "\"\"".into() } else { escape(&group) },
        score.records.to_string(),
        share(score.solved),
        share(score.optimal),
        score.unreadable.to_string(),
        score.mean_wasted().map_or("-".into(), |mean| format!("{mean:.2}")),
    ]
}
