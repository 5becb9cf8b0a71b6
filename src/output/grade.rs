//! The result columns of a graded record.

use super::sheet::Sheet;
use super::value::OutputValue;
use crate::grade::Judgement;
use crate::puzzle::{Bounds, Format};

const COLUMNS: [&str; 8] =
    ["verdict", "shortest", "at_least", "at_most", "played", "remaining", "detail", "extracted"];

/// Which of the optional columns a run has.
#[derive(Clone, Copy)]
pub(crate) struct GradeColumns {
    /// Whether it has `at_least` and `at_most`.
    pub(crate) has_bounds: bool,
    pub(crate) has_extracted: bool,
}

impl GradeColumns {
    pub(crate) fn names(self) -> Vec<&'static str> {
        self.choose(COLUMNS)
    }

    /// From an item for each of the [`COLUMNS`], keeps those that this run has.
    fn choose<T>(self, all: [T; COLUMNS.len()]) -> Vec<T> {
        let mut chosen = Vec::with_capacity(COLUMNS.len());
        for (item, name) in all.into_iter().zip(COLUMNS) {
            let is_shown = match name {
                "at_least" | "at_most" => self.has_bounds,
                "extracted" => self.has_extracted,
                _ => true,
            };
            if is_shown {
                chosen.push(item);
            }
        }
        chosen
    }

    /// Writes the results of a graded row, as [`Sheet::end_row`] does. `remaining` is the distance
    /// to the goal from where the answer's moves ended.
    pub(crate) fn write(
        self,
        sheet: &Sheet,
        out: &mut Vec<u8>,
        names: Option<&[String]>,
        judgement: &Judgement<'_>,
        remaining: Option<Bounds>,
        detail: &str,
    ) {
        let verdict = judgement.verdict.name().as_bytes();
        if sheet.format == Format::Plain {
            out.extend_from_slice(verdict);
            out.push(b'\t');
            out.extend_from_slice(detail.as_bytes());
            out.push(b'\n');
            return;
        }
        let [shortest, at_least, at_most] = OutputValue::distance_and_bounds(judgement.bounds);
        // `None` is written as -1, for "unsolvable". But if the puzzle is solvable, it means that
        // the search for the remaining distance ran out of time.
        let knows_remaining =
            judgement.played().is_some() && remaining.is_some() == judgement.bounds.is_some();
        let [remaining, ..] = OutputValue::distance_and_bounds(remaining);
        let values = self.choose([
            OutputValue::SafeText(verdict),
            shortest,
            at_least,
            at_most,
            judgement
                .played()
                .map_or(OutputValue::Missing, |played| OutputValue::Count(played as u64)),
            if knows_remaining { remaining } else { OutputValue::Missing },
            OutputValue::Text(detail),
            judgement.extracted().map_or(OutputValue::Missing, OutputValue::Text),
        ]);
        sheet.end_row(out, names, &values);
    }
}
