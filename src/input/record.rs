//! What every form of input comes down to: a start, and perhaps a goal.

use super::board::{Boards, Kind, Reading, Role, by_hints, names};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Board;
use crate::remedy::Remedy;

/// A record as it is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub(super) start: Board,
    pub(super) goal: Option<Board>,
    /// The lines before it.
    pub(super) lines: u64,
}

/// A start and its goal, if it has one, in the order that their labels give. Without labels, the
/// one with the role `first` comes first.
pub(super) fn start_and_goal(boards: Boards, first: Role) -> Result<(Board, Option<Board>)> {
    let (one, Some(other)) = boards else { return Ok((boards.0.board, None)) };
    let first = match (one.role, other.role) {
        (Some(Role::Start), Some(Role::Start)) => {
            let cause = "a second start follows the first; if all are starts, give ";
            return Err(Error::input(cause).remedy(Remedy::Goal, ""));
        }
        (Some(Role::Goal), Some(Role::Goal)) => {
            return Err(Error::input("a second goal follows the first"));
        }
        (Some(role), _) => role,
        (None, Some(role)) => role.other(),
        (None, None) => by_hints(&one, &other).unwrap_or(first),
    };
    let (start, goal) = if first == Role::Start { (one, other) } else { (other, one) };
    Ok((start.board, Some(goal.board)))
}

/// A goal that is written as a board or as a name.
pub(super) fn goal(reading: &Reading) -> Result<Board> {
    let goal = match names::named_goal(&reading.text) {
        Some(named) => reading.likely_size().map(named),
        None if reading.kind == Kind::Text && reading.has_words => {
            let named = " is no board, and the named goals are ordered, blank-first and spiral";
            Err(Error::input(excerpt(&reading.text) + named))
        }
        None => reading.board(),
    };
    goal.map_err(|error| error.about("the goal"))
}

pub(super) fn two_goals() -> Error {
    Error::input("the input has a goal of its own, and another was given: leave out ")
        .remedy(Remedy::Goal, "")
}
