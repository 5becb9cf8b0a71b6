//! What every form of input comes down to: a start, and perhaps a goal.

use super::board::{Boards, Reading, TextContent, first_role_by_hints};
use super::names::{self, Role};
use crate::error::{Error, Result};
use crate::message::excerpt;
use crate::puzzle::Board;
use crate::remedy::Remedy;

/// A record as it is written, before it gets the goal of its file or of the options.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct WrittenRecord {
    pub(super) start: Board,
    pub(super) goal: Option<Board>,
    /// The number of lines before it.
    pub(super) lines: u64,
}

/// A start and its goal, if it has one. Labels decide which is which, and then hints. Without
/// either, the first board has the role `usual_first`.
pub(super) fn start_and_goal(boards: Boards, usual_first: Role) -> Result<(Board, Option<Board>)> {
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
        (None, None) => first_role_by_hints(&one, &other).unwrap_or(usual_first),
    };
    Ok(match first {
        Role::Start => (one.board, Some(other.board)),
        Role::Goal => (other.board, Some(one.board)),
    })
}

/// A goal that is written as a board or as a name.
pub(super) fn goal(reading: &Reading) -> Result<Board> {
    let goal = match names::named_goal(reading.text()) {
        Some(named) => reading.likely_size().map(named),
        None if reading.content == TextContent::Words && reading.has_words => {
            let named = " is not a board, and the named goals are ordered, blank-first and spiral";
            Err(Error::input(excerpt(reading.text()) + named))
        }
        None => reading.board(),
    };
    goal.map_err(|error| error.about("the goal"))
}

pub(super) fn two_goals() -> Error {
    Error::input("the input has a goal of its own, and another was given: leave out ")
        .remedy(Remedy::Goal, "")
}

pub(super) fn left_over() -> Error {
    Error::input("this board is left over, with no goal after it")
}
