//! Lays out a grade in columns.

use crate::grade::Grade;
use crate::output::Value;

pub(super) const COLUMNS: [&str; 5] = ["verdict", "shortest", "played", "remaining", "detail"];

/// The values of [`COLUMNS`].
pub(super) fn values<'a>(grade: &'a Grade, verdict: &'a str) -> [Value<'a>; 5] {
    [
        Value::Text(verdict),
        Value::Distance(grade.shortest),
        grade.played.map_or(Value::Missing, Value::Count),
        grade.played.map_or(Value::Missing, |_| Value::Distance(grade.remaining)),
        Value::Text(&grade.detail),
    ]
}
