//! A summary of grades: a row for each group.

use std::io::Write;

use super::cell::Value;
use super::sheet::Sheet;
use crate::error::escape;
use crate::grade::Score;
use crate::style::{Format, Style};

const COLUMNS: [&str; 6] = ["group", "records", "solved", "optimal", "unreadable", "mean_wasted"];

pub(crate) fn write_scores(
    out: &mut Vec<u8>,
    rows: &[(String, Score)],
    format: Format,
    escape_formulas: bool,
) {
    if format == Format::Plain {
        return write_aligned(out, rows);
    }
    let sheet = Sheet::new(format, &Style::new(), escape_formulas, Some(&[]), &COLUMNS);
    sheet.write_header(out);
    for (group, score) in rows {
        let [records, solved, optimal, unreadable] =
            [score.records, score.solved, score.optimal, score.unreadable].map(Value::Count);
        let mean = score.mean_wasted().map_or(Value::Missing, Value::Mean);
        if format == Format::Jsonl {
            out.push(b'{');
        }
        sheet.end_row(out, None, &[Value::Text(group), records, solved, optimal, unreadable, mean]);
    }
}

/// A table for a person, with each count's share beside it.
fn write_aligned(out: &mut Vec<u8>, rows: &[(String, Score)]) {
    /// A longer value pushes its own row aside, and doesn't widen every row.
    const WIDEST: usize = 40;
    let mut table = vec![COLUMNS.map(String::from)];
    for (group, score) in rows {
        let share = |count: u64| {
            format!("{count} {:>5.1}%", 100.0 * count as f64 / score.records.max(1) as f64)
        };
        table.push([
            if group.is_empty() { "\"\"".into() } else { escape(group) },
            score.records.to_string(),
            share(score.solved),
            share(score.optimal),
            score.unreadable.to_string(),
            score.mean_wasted().map_or("-".into(), |mean| format!("{mean:.2}")),
        ]);
    }
    let widths: [usize; COLUMNS.len()] = std::array::from_fn(|column| {
        table.iter().map(|row| row[column].chars().count().min(WIDEST)).max().unwrap_or(0)
    });
    for [group, figures @ ..] in &table {
        let mut line = format!("{group:<0$}", widths[0]);
        for (figure, width) in figures.iter().zip(&widths[1..]) {
            line += &format!("  {figure:>width$}");
        }
        writeln!(out, "{line}").expect("a vector takes any write");
    }
}
