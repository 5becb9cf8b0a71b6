//! What the first record has before its boards, so that the others may have the same.

use super::line::{Line, LineKind};
use crate::input::board::Spec;
use crate::input::skip;

const DELIMITERS: &str = ",;\t|";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lead {
    None,
    /// An id, which this sign ends. Two boards follow it if `has_goal`.
    Id {
        end: char,
        has_goal: bool,
    },
    /// The boards' side, which nothing sets apart from their cells.
    Side,
    /// The same for a number that counts the lines, as in Korf's list of 15-puzzles.
    Serial,
}

impl Lead {
    /// An id is a first field without which the line has the same boards.
    pub(crate) fn of(text: &str, spec: Spec) -> Self {
        match (Self::split(text), Line::of(text, spec).kind) {
            (Some((_, end, rest)), kind @ LineKind::Boards((_, goal)))
                if Line::of(rest, spec).kind == kind =>
            {
                Self::Id { end, has_goal: goal.is_some() }
            }
            _ => Self::None,
        }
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
    pub(super) fn line(self, text: &str, spec: Spec) -> Line {
        if self != Self::None
            && let Some((id, sign, rest)) = Self::split(text)
        {
            let line = Line::of(rest, spec);
            match (self, line.kind) {
                (Self::Serial, _) if is_number(id) && !skip::is_rule(rest) => return line,
                (Self::Side, LineKind::Boards(_)) if id.parse() == Ok(spec.usual_size().cols()) => {
                    return line;
                }
                (Self::Id { end, has_goal }, LineKind::Boards((_, goal)))
                    if (end, has_goal) == (sign, goal.is_some()) && is_number(id) =>
                {
                    return line;
                }
                (Self::Id { end, .. }, kind)
                    if end == sign
                        && DELIMITERS.contains(end)
                        && (kind == LineKind::Missing || skip::is_rule(rest)) =>
                {
                    return Line { kind: LineKind::Missing, ..Line::of(text, spec) };
                }
                _ => {}
            }
        }
        Line::of(text, spec)
    }
}

fn is_number(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}
