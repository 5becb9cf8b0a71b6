//! What a line has before its boards: an id such as `17,` or `Case #4:`, or the boards' side.
//!
//! The first record shows which, and then the other lines may have the same, whatever its digits.

use super::line::{LineKind, TextLine};
use crate::input::board::{BoardSpec, Lexed};
use crate::input::table::csv::DELIMITERS;
use crate::input::text::{is_digits, normalize};
use crate::input::{names, skip};

/// What the lines of a file begin with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LinePrefix {
    None,
    Id(IdPattern),
    /// The boards' side, which nothing sets apart from their cells: `3 1 2 3 4 5 6 7 0 8`.
    Side,
    /// The same for a number that counts the lines, as in Korf's list of 15-puzzles.
    Serial,
}

/// How the first record writes its id.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IdPattern {
    /// The words before its number.
    words: String,
    /// The character after it.
    end: char,
    /// Whether the words bear on a board's role, as in `Goal 1:`.
    names_a_role: bool,
    /// Whether two boards follow it.
    has_goal: bool,
}

impl LinePrefix {
    /// The prefix of a file's first record. An id is a first number or field without which the line
    /// has the same boards.
    pub(crate) fn of(text: &str, spec: BoardSpec) -> Self {
        let lexed = Lexed::of(text);
        let kind = TextLine::read(lexed.clone(), spec).kind;
        let LineKind::Boards((_, goal)) = kind else { return Self::None };
        let numbered = LeadingId::of(&lexed.text).map(|id| (id.words, id.end, id.rest));
        let named = first_field(&lexed.text).map(|field| ("", field.end, field.rest));
        for (words, end, rest) in numbered.into_iter().chain(named) {
            if TextLine::past_id(&lexed, rest, spec).kind == kind {
                let phrase: Vec<_> = words.split(' ').collect();
                let names_a_role =
                    names::role_before(&phrase).is_some() || !names::mentions(&phrase).is_empty();
                let has_goal = goal.is_some();
                return Self::Id(IdPattern { words: words.into(), end, names_a_role, has_goal });
            }
        }
        Self::None
    }

    /// Whether a line begins as the records do, and so is one, or stands for one.
    pub(crate) fn begins(&self, line: &str) -> bool {
        let Self::Id(pattern) = self else { return false };
        LeadingId::of(&normalize(line)).is_some_and(|id| pattern.matches(&id))
    }

    /// What a line is, in a file with this prefix.
    pub(super) fn read(&self, text: &str, spec: BoardSpec) -> TextLine {
        let text = &normalize(text);
        let past = |field: FirstField<'_>| TextLine::read(lex_after_id(text, field.rest), spec);
        let line = match self {
            Self::None => None,
            Self::Id(pattern) => pattern.record(text, spec),
            Self::Side => first_field(text)
                .filter(|side| side.text.parse() == Ok(spec.usual_size().cols()))
                .map(past)
                .filter(|line| matches!(line.kind, LineKind::Boards(_))),
            Self::Serial => first_field(text)
                .filter(|serial| is_digits(serial.text) && !skip::is_rule(serial.rest))
                .map(past),
        };
        line.unwrap_or_else(|| TextLine::of(text, spec))
    }
}

impl IdPattern {
    fn matches(&self, id: &LeadingId<'_>) -> bool {
        id.words == self.words && id.end == self.end
    }

    /// The record on a line that begins like the first, be it good or missing.
    fn record(&self, text: &str, spec: BoardSpec) -> Option<TextLine> {
        let id = LeadingId::of(text).filter(|id| id.end == self.end);
        if let Some(line) = id.as_ref().and_then(|id| self.line_after(id, text, spec))
            && matches!(line.kind, LineKind::Boards((_, goal)) if goal.is_some() == self.has_goal)
        {
            return Some(line);
        }
        // `Test 2: None` and `bob,,` are records without their boards.
        let id_has_none = id.is_some_and(|id| self.matches(&id) && skip::lacks_its_boards(id.rest));
        let field = first_field(text).filter(|field| field.end == self.end);
        let field_has_none = field.is_some_and(|field| {
            DELIMITERS.contains(&self.end)
                && (skip::lacks_its_boards(field.rest) || skip::is_rule(field.rest))
        });
        (id_has_none || field_has_none)
            .then(|| TextLine { kind: LineKind::Missing, ..TextLine::of(text, spec) })
    }

    /// Reads a line past its number, if that is an id. Words that may name a role are read too.
    fn line_after(&self, id: &LeadingId<'_>, text: &str, spec: BoardSpec) -> Option<TextLine> {
        if id.words.is_empty() || self.matches(id) && !self.names_a_role {
            Some(TextLine::read(lex_after_id(text, id.rest), spec))
        } else if self.matches(id) || id.is_marked() {
            Some(TextLine::past_id(&Lexed::of(text), id.rest, spec))
        } else {
            None
        }
    }
}

fn lex_after_id(line: &str, rest: &str) -> Lexed {
    Lexed::after_id(line, line.len() - rest.len())
}

/// The `17` of `17 1 2 3`, or the `bob` of `bob,123456780`.
pub(crate) struct FirstField<'a> {
    pub(crate) text: &'a str,
    /// The character after it.
    end: char,
    rest: &'a str,
}

/// A line's first field, if it could be an id. A space, a colon or a bracket ends only a number.
pub(crate) fn first_field(line: &str) -> Option<FirstField<'_>> {
    let line = line.trim_start_matches(' ');
    let (at, end) = line.char_indices().find(|&(_, c)| may_end_an_id(c))?;
    let text = &line[..at];
    let is_name = || {
        DELIMITERS.contains(&end)
            && text.starts_with(char::is_alphanumeric)
            && !skip::is_total(text)
    };
    (is_digits(text) || is_name()).then(|| FirstField { text, end, rest: &line[at + 1..] })
}

fn may_end_an_id(c: char) -> bool {
    DELIMITERS.contains(&c) || matches!(c, ':' | ')' | ' ')
}

/// The number that a line begins with, as in `17,`, `3)`, `12. ` and `Case #4:`. It may be an id,
/// but also a cell or a board.
pub(super) struct LeadingId<'a> {
    /// The words before the number.
    pub(super) words: &'a str,
    pub(super) has_hash: bool,
    pub(super) number: &'a str,
    /// The character after the number.
    end: char,
    pub(super) rest: &'a str,
}

impl<'a> LeadingId<'a> {
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_at(line.bytes().position(|byte| byte.is_ascii_digit())?);
        let before = before.trim_start_matches(' ');
        let (number, rest) = rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_digit())?);
        // Chinese has a word after the number too: `第4题:`.
        let past_word = rest.trim_start_matches(|c: char| c.is_alphabetic() && !c.is_ascii());
        let rest = if past_word.starts_with(':') { past_word } else { rest };
        let end = rest.chars().next()?;
        let rest = &rest[end.len_utf8()..];
        // `#4,` at the start of a line is commented out, and `#4:` is not.
        let before_hash = before.strip_suffix('#').filter(|words| !words.is_empty() || end == ':');
        let words = before_hash.unwrap_or(before);
        let are_words = words.is_empty()
            || words.starts_with(char::is_alphabetic)
                && words.chars().all(|c| c.is_alphabetic() || " _-.".contains(c));
        let is_ended = may_end_an_id(end) || end == '.' && rest.starts_with([' ', '\t']);
        let has_hash = before_hash.is_some();
        (are_words && is_ended).then_some(Self { words, has_hash, number, end, rest })
    }

    /// Whether a colon, a bracket or a `#` shows that it is an id. In `Start #1234567`, the `#` may
    /// be a blank.
    pub(super) fn is_marked(&self) -> bool {
        matches!(self.end, ':' | ')') || self.has_hash && names::role(&[self.words]).is_none()
    }
}
