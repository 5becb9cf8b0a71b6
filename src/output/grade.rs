//! Lays out a grade in columns.

use super::cell::Value;
use super::sheet::Sheet;
use crate::grade::Judgement;
use crate::puzzle::Bounds;
use crate::style::Format;

const COLUMNS: [&str; 8] =
    ["verdict", "shortest", "at_least", "at_most", "played", "remaining", "detail", "extracted"];

/// The columns that only some runs have.
#[derive(Clone, Copy)]
pub(crate) struct GradeColumns {
    pub(crate) has_bounds: bool,
    pub(crate) has_extracted: bool,
}

impl GradeColumns {
    pub(crate) fn names(self) -> Vec<&'static str> {
        self.choose(COLUMNS)
    }

    fn choose<T>(self, all: [T; COLUMNS.len()]) -> Vec<T> {
        let is_shown = |name| match name {
            "at_least" | "at_most" => self.has_bounds,
            "extracted" => self.has_extracted,
            _ => true,
        };
        all.into_iter()
            .zip(COLUMNS)
            .filter(|&(_, name)| is_shown(name))
            .map(|(one, _)| one)
            .collect()
    }

    /// Writes jiugong's half of a graded row, as [`Sheet::end_row`] does.
    pub(crate) fn write(
        self,
        sheet: &Sheet,
        out: &mut Vec<u8>,
        names: Option<&[String]>,
        judgement: &Judgement<'_>,
        remaining: Option<Bounds>,
        detail: &str,
    ) {
        let verdict = Value::Moves(judgement.verdict.name().as_bytes());
        if sheet.format == Format::Plain {
            return sheet.end_row(out, None, &[verdict, Value::Text(detail)]);
        }
        let [shortest, at_least, at_most] = Value::columns_of(judgement.bounds);
        // Of a solvable puzzle, no bounds mean that their search ran out of time.
        let is_known =
            judgement.played.is_some() && remaining.is_some() == judgement.bounds.is_some();
        let values = self.choose([
            verdict,
            shortest,
            at_least,
            at_most,
            judgement.played.map_or(Value::Missing, |played| Value::Count(played as u64)),
            if is_known { Value::columns_of(remaining)[0] } else { Value::Missing },
            Value::Text(detail),
            judgement.extracted().map_or(Value::Missing, Value::Text),
        ]);
        sheet.end_row(out, names, &values);
    }
}
