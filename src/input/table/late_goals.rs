//! Goals that only later records have.
//!
//! A column such as `custom goal` may be empty in the first record, and a JSON key may be absent
//! from it. A later record that has a board there must not get the default goal in silence.

use super::Schema;
use super::lookup::DEEPEST;
use crate::error::{Error, Result};
use crate::input::board::Reading;
use crate::input::json::{self, JsonObject};
use crate::input::names::{self, Role};
use crate::input::record;
use crate::message::excerpt;
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// A column with a goal's name that held no board in the first record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LateGoalColumn {
    pub(crate) index: usize,
    pub(crate) first_value: FirstValue,
}

/// What such a column held at first. Among many times, counts or lists of moves, some look like a
/// board by chance, so this settles what is taken for a goal there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FirstValue {
    /// Nothing, or words. A later board counts, and so does a near miss.
    Text,
    /// A count such as `7`. The same, but a later number counts only if it is a whole board.
    ShortNumber,
    /// A time or a list of numbers. Only a whole board counts, and never one that is a number.
    LongNumber,
}

impl FirstValue {
    pub(super) fn of(text: &str) -> Self {
        match text.trim() {
            text if !text.contains(char::is_numeric) => Self::Text,
            text if text.len() < 6 => Self::ShortNumber,
            _ => Self::LongNumber,
        }
    }

    /// How long each run of digits in this number may grow, and still never make it a goal. This
    /// lets the kernel read past `goal_distance` and `goal_time`.
    pub(crate) fn harmless_digits(self, number: &str) -> Option<u8> {
        match self {
            Self::ShortNumber if number.parse::<u8>().is_ok() => Some(3),
            Self::LongNumber if number.parse::<f64>().is_ok() => Some(20),
            _ => None,
        }
    }

    /// Whether a later value that is a board, or a near miss, is meant for a goal.
    fn admits(self, later: &Reading) -> bool {
        let is_number = later.text().trim().parse::<f64>().is_ok();
        match self {
            Self::Text => true,
            Self::ShortNumber => !is_number || later.board().is_ok(),
            Self::LongNumber => !is_number && later.board().is_ok(),
        }
    }
}

/// The goal in a later value of a column that began with `first_value`, if it is meant as one.
pub(super) fn read(
    table: &Schema,
    value: &str,
    first_value: FirstValue,
    size: Size,
) -> Result<Option<Board>> {
    let reading = || Reading::of(value, table.spec.sized(size));
    let is_goal = names::named_goal(value).is_some()
        || table.is_meant_as_board(value) && first_value.admits(&reading());
    is_goal.then(|| record::goal(&reading())).transpose()
}

/// The goal under a key that the first record lacks, at any depth of a record.
pub(super) fn under_new_key(
    table: &Schema,
    record: &JsonObject,
    size: Size,
) -> Result<Option<Board>> {
    within(table, record, "", 0, size)
}

/// The same within the object at this `path`, which is empty or ends with a dot.
fn within(
    table: &Schema,
    object: &JsonObject,
    path: &str,
    depth: u8,
    size: Size,
) -> Result<Option<Board>> {
    let holds_start = table.names[table.columns.start.indices[0]].starts_with(path);
    let first_value = if depth == 0 { FirstValue::Text } else { FirstValue::ShortNumber };
    for (at, (key, value)) in object.members().enumerate() {
        let key = json::value_text(key);
        let name = || format!("{path}{key}");
        // Most keys are where the first record has them, which is the quickest thing to test.
        let is_as_before = depth == 0 && table.names.get(at).is_some_and(|name| *name == key);
        let is_new_goal_key = !is_as_before
            && names_a_goal(table, &key, holds_start)
            && !table.names.contains(&name());
        if is_new_goal_key
            && let Some(goal) = read(table, &json::board_text(value), first_value, size)?
        {
            if holds_start {
                return Ok(Some(goal));
            } else if goal != Board::ordered(size) {
                // It may be about something else, as it would be in the first record.
                let cause = " holds a goal, but apart from the start: move it there, or give ";
                return Err(Error::input(excerpt(&name()) + cause).remedy(Remedy::Goal, ""));
            }
        }
        if depth < DEEPEST
            && let Some(inner) = JsonObject::of(value)
            && let Some(goal) = within(table, &inner, &(name() + "."), depth + 1, size)?
        {
            return Ok(Some(goal));
        }
    }
    Ok(None)
}

/// In an object that doesn't hold the start, `end` and `final` are no goals.
fn names_a_goal(table: &Schema, key: &str, holds_start: bool) -> bool {
    if table.columns.is_graded && names::is_ending(key) {
        return false;
    }
    let mentioned = || names::mention(key).filter(|_| !table.columns.is_goal_given);
    names::role(&[key]).filter(|_| holds_start).or_else(mentioned) == Some(Role::Goal)
}
