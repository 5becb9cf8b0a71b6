//! What the first record has before its boards, so that the others may have the same.

use super::id::{DELIMITERS, Id};
use super::line::{Line, LineKind};
use crate::input::board::{Spec, normalize};
use crate::input::skip;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lead {
    None,
    /// An id, with these words before it and this sign after it. Two boards follow if `has_goal`.
    Id {
        prefix: String,
        end: char,
        has_goal: bool,
    },
    /// The boards' side, which nothing sets apart from their cells.
    Side,
    /// The same for a number that counts the lines, as in Korf's list of 15-puzzles.
    Serial,
}

impl Lead {
    /// An id is a first number or field without which the line has the same boards.
    pub(crate) fn of(text: &str, spec: Spec) -> Self {
        let text = &*normalize(text);
        let numbered = Id::of(text).map(|id| (id.prefix, id.end, id.rest_of_line()));
        let named = Self::split(text).map(|(_, end, rest)| ("", end, rest.into()));
        let kind @ LineKind::Boards((_, goal)) = Line::of(text, spec).kind else {
            return Self::None;
        };
        let mut ids = numbered.into_iter().chain(named);
        ids.find(|(.., rest)| Line::of(rest, spec).kind == kind).map_or(
            Self::None,
            |(prefix, end, _)| Self::Id { prefix: prefix.into(), end, has_goal: goal.is_some() },
        )
    }

    /// Whether a line begins as the records do, and so is one, or stands for one.
    pub(crate) fn begins(&self, line: &str) -> bool {
        let Self::Id { prefix, end, .. } = self else { return false };
        Id::of(&normalize(line)).is_some_and(|id| (id.prefix, id.end) == (prefix, *end))
    }

    /// A line's first field, the sign that ends it, and the rest. A space or a colon ends only a number.
    pub(crate) fn split(line: &str) -> Option<(&str, char, &str)> {
        let line = line.trim_start_matches(' ');
        let (id, rest) = line.split_at(line.find(|c| DELIMITERS.contains(c) || ":) ".contains(c))?);
        let end = char::from(rest.as_bytes()[0]);
        let is_name = DELIMITERS.contains(end) && id.starts_with(char::is_alphanumeric);
        (is_number(id) || is_name && !skip::is_total(id)).then(|| (id, end, &rest[1..]))
    }

    /// Whether two lines' first numbers count up. If the first ends as it begins, its board may as
    /// well come first, with its distance after it.
    pub(crate) fn counts(line: &str, next: Option<&str>) -> bool {
        let number = |line| Self::split(line)?.0.parse::<i32>().ok();
        let last = line.trim_end().rsplit(|c: char| !c.is_ascii_digit()).next();
        let first = number(line).filter(|first| last != Some(&first.to_string()));
        first.is_some_and(|first| next.and_then(number) == Some(first + 1))
    }

    /// What a line is in a file with this lead. An id stays one, whatever its digits.
    pub(super) fn line(&self, text: &str, spec: Spec) -> Line {
        let led = match self {
            Self::None => None,
            Self::Id { .. } => self.after_id(&normalize(text), spec),
            Self::Side => Self::split(text)
                .filter(|(side, ..)| side.parse() == Ok(spec.usual_size().cols()))
                .map(|(.., rest)| Line::of(rest, spec))
                .filter(|line| matches!(line.kind, LineKind::Boards(_))),
            Self::Serial => Self::split(text)
                .filter(|(serial, _, rest)| is_number(serial) && !skip::is_rule(rest))
                .map(|(.., rest)| Line::of(rest, spec)),
        };
        led.unwrap_or_else(|| Line::of(text, spec))
    }

    fn after_id(&self, text: &str, spec: Spec) -> Option<Line> {
        let Self::Id { prefix, end, has_goal } = self else { return None };
        let id = Id::of(text).filter(|id| id.end == *end);
        if let Some(id) =
            id.as_ref().filter(|id| [prefix, ""].contains(&id.prefix) || id.is_marked())
            && let line @ Line { kind: LineKind::Boards((_, goal)), .. } =
                Line::of(&id.rest_of_line(), spec)
            && goal.is_some() == *has_goal
        {
            return Some(line);
        }
        // `Test 2: None` and `bob,,` are records without their boards.
        let field =
            Self::split(text).filter(|&(_, sign, _)| sign == *end && DELIMITERS.contains(sign));
        let is_missing = id
            .is_some_and(|id| id.prefix == prefix && skip::lacks_its_boards(id.rest))
            || field.is_some_and(|(.., rest)| skip::lacks_its_boards(rest) || skip::is_rule(rest));
        is_missing.then(|| Line { kind: LineKind::Missing, ..Line::of(text, spec) })
    }
}

fn is_number(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}
