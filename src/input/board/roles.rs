//! What the words beside a board say about its role, as start or as goal.
//!
//! A *label* such as `Goal:` says nothing else, and gives the board its role. Words that only
//! mention a role give a *hint*, which orders two boards that have no labels.

use super::cells::CellList;
use super::parser::ParsedBoard;
use crate::input::names::{self, Role};
use crate::puzzle::Board;

/// A board, and what the words around it call it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LabelledBoard {
    pub(crate) board: Board,
    pub(crate) role: Option<Role>,
    pub(crate) hint: Option<RoleHint>,
}

/// One board or two, in the order written.
pub(crate) type Boards = (LabelledBoard, Option<LabelledBoard>);

/// A role that the words around a board only mention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RoleHint {
    /// They name the board, as `Goal node =` and `(goal)` do.
    Name(Role),
    /// They may be about something else, as `# goal is far` is.
    Remark(Role),
}

/// What the words of a text without a board say about the boards after it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RoleLabel {
    /// `Goal:` says that a board with this role comes next.
    Single(Role),
    /// `goal start` says that pairs come next, with this role first.
    Header(Role),
    /// `Goal: spiral` says what the goal is.
    NamedGoal(names::NamedGoal),
}

impl RoleLabel {
    pub(super) fn of(words: &[&str]) -> Option<Self> {
        let (last, others) = words.split_last()?;
        if let Some(goal) = names::named_goal(last)
            && names::role(others) == Some(Role::Goal)
        {
            return Some(Self::NamedGoal(goal));
        }
        let header = || names::first_in_header(words).map(Self::Header);
        names::role(words).map(Self::Single).or_else(header)
    }
}

/// The role of the first of two boards, if their hints settle it. Remarks do only if both have one.
pub(crate) fn first_role_by_hints(one: &LabelledBoard, other: &LabelledBoard) -> Option<Role> {
    use RoleHint::{Name, Remark};
    match (one.hint, other.hint) {
        (Some(Name(first)), None) => Some(first),
        (None, Some(Name(second))) => Some(second.other()),
        (Some(Name(first) | Remark(first)), Some(Name(second) | Remark(second))) => {
            (first != second).then_some(first)
        }
        _ => None,
    }
}

/// The only board of a text. Words right beside it can be about no other, so they name it.
pub(super) fn of_one(cells: &CellList<'_>, found: &ParsedBoard) -> LabelledBoard {
    let only = labelled(cells, 0, found);
    if only.hint.is_none() {
        return only;
    }
    let name =
        last_mention(cells.words_before(found.first)).or_else(|| role_after(cells, found.end));
    LabelledBoard { hint: name.map(RoleHint::Name).or(only.hint), ..only }
}

/// The goal that is named after the only board of a text, as in `Start: 283104765 Goal: spiral`.
pub(super) fn named_goal_after(cells: &CellList<'_>, found: &ParsedBoard) -> Option<LabelledBoard> {
    let last_words = cells.words_before(cells.list.len());
    let RoleLabel::NamedGoal(named) = RoleLabel::of(last_words)? else { return None };
    Some(LabelledBoard { board: named(found.board.size()), role: Some(Role::Goal), hint: None })
}

/// The two boards of a text. The words between them may be about either.
pub(super) fn of_two(cells: &CellList<'_>, first: &ParsedBoard, second: &ParsedBoard) -> Boards {
    let mut one = labelled(cells, 0, first);
    let mut other = labelled(cells, first.end, second);
    if one.hint.is_none() {
        return (one, Some(other));
    }
    let before = cells.words_before(first.first);
    let first_role = match last_mention(before) {
        // Each label follows its board: `12345678. (start) -> 123.46758 (goal)`.
        None => role_after(cells, first.end).filter(|role| {
            one.role.is_none() && role_after(cells, second.end) == Some(role.other())
        }),
        // Both labels come first: `Start and goal: 12345678. 123.46758`.
        Some(last) => {
            let between = other.role.or_else(|| last_mention(cells.words_before(second.first)));
            let mentions = names::mentions(&before[before.len().saturating_sub(6)..]);
            mentions.into_iter().nth_back(1).filter(|&role| role != last && between.is_none())
        }
    };
    if first_role.is_some() {
        one.role = first_role;
        other.role = None;
    }
    (one, Some(other))
}

/// A board with the nearest words about it, of those from the cell `since` on.
fn labelled(cells: &CellList<'_>, since: usize, found: &ParsedBoard) -> LabelledBoard {
    if cells.words.is_empty() {
        return LabelledBoard { board: found.board, role: None, hint: None };
    }
    let phrases = (since..=found.first).rev().map(|at| cells.words_before(at));
    let mut phrases = phrases.filter(|words| !words.is_empty());
    let role = phrases.clone().find_map(names::role_before);
    let mention = phrases.find_map(last_mention).or_else(|| role_after(cells, found.end));
    LabelledBoard { board: found.board, role, hint: mention.map(RoleHint::Remark) }
}

/// The role that the last three of these words mention.
fn last_mention(words: &[&str]) -> Option<Role> {
    names::mentions(&words[words.len().saturating_sub(3)..]).pop()
}

/// The role that the words right after a board give it, as `(goal)` does.
fn role_after(cells: &CellList<'_>, end: usize) -> Option<Role> {
    let optional = usize::from(cells.list.get(end).is_some_and(|cell| cell.is_optional));
    (end..=end + optional).find_map(|at| names::role_after(cells.words_before(at)))
}
