//! Lays out a grade in columns.

use super::cell::Value;
use super::sheet::Sheet;
use crate::grade::Judgement;
use crate::style::Format;

/// The last is there only where answers are extracted.
const COLUMNS: [&str; 6] = ["verdict", "shortest", "played", "remaining", "detail", "extracted"];

pub(crate) fn grade_columns(extract: bool) -> &'static [&'static str] {
    &COLUMNS[..COLUMNS.len() - usize::from(!extract)]
}

/// Writes jiugong's half of a graded row, as [`Sheet::end_row`] does.
pub(crate) fn write_grade(
    sheet: &Sheet,
    out: &mut Vec<u8>,
    names: Option<&[String]>,
    judgement: &Judgement<'_>,
    detail: &str,
    extract: bool,
) {
    let verdict = Value::Moves(judgement.verdict.name().as_bytes());
    if sheet.format == Format::Plain {
        return sheet.end_row(out, None, &[verdict, Value::Text(detail)]);
    }
    let values = [
        verdict,
        Value::Distance(judgement.shortest),
        judgement.played.map_or(Value::Missing, |played| Value::Count(played as u64)),
        judgement.played.map_or(Value::Missing, |_| Value::Distance(judgement.remaining)),
        Value::Text(detail),
        judgement.extracted().map_or(Value::Missing, Value::Text),
    ];
    sheet.end_row(out, names, &values[..grade_columns(extract).len()]);
}
