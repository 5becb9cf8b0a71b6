//! What one line is by itself: boards, a row, a label or something to skip.

use crate::error::Error;
use crate::input::board::names::Role;
use crate::input::board::{self, Boards, Kind, Label, Labelled, Reading, Spec};
use crate::input::skip;

/// A line's text without its comment or frame, and what that is.
pub(in crate::input) struct Line {
    pub(in crate::input) reading: Reading,
    pub(in crate::input) kind: LineKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::input) enum LineKind {
    Boards(Boards),
    /// What may be a row of a grid. It is `doubtful` if it could as well be a title.
    Row {
        doubtful: bool,
    },
    Bad,
    /// A record with no value where its boards should be.
    Missing,
    Label(Role),
    /// Says that starts and goals follow, with this one first.
    Header(Role),
    /// A title, a comment, a rule or a marker.
    Title,
    CommentedOut,
    Empty,
}

/// What the first record has before its boards. The others may have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Lead {
    None,
    /// An id, which this sign ends. Two boards follow it if `has_goal`.
    Id {
        end: char,
        has_goal: bool,
    },
    /// The boards' side, which nothing sets apart from their cells.
    Side,
}

impl Lead {
    /// The first field of a line, the sign that ends it, and the rest.
    pub(in crate::input) fn split(line: &str) -> Option<(&str, char, &str)> {
        let line = line.trim_start_matches(' ');
        let (id, rest) = line.split_at(line.find([',', ';', '\t', '|', ':', ')', ' '])?);
        (!skip::is_rule(id)).then(|| (id, rest.as_bytes()[0].into(), &rest[1..]))
    }

    /// The line that follows this lead, if the text has one. An id stays one whatever its digits.
    fn rest(self, text: &str, spec: Spec) -> Option<Line> {
        let (id, sign, rest) = if self == Self::None { return None } else { Self::split(text)? };
        let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
        match self {
            Self::Side if id.parse() == Ok(spec.size?.cols()) => {
                Some(Line::of(rest, spec)).filter(|line| matches!(line.kind, LineKind::Boards(_)))
            }
            Self::Id { end, has_goal } if sign == end && !skip::is_total(id) => {
                let line = Line::of(rest, spec);
                let is_empty = skip::is_rule(rest) && !skip::commented(text).is_some();
                match line.kind {
                    LineKind::Boards((_, goal)) if is_number && goal.is_some() == has_goal => {
                        Some(line)
                    }
                    _ if is_empty && (is_number || ",;\t|".contains(end))
                        || line.kind == LineKind::Missing =>
                    {
                        Some(Line { reading: Reading::of(text, spec), kind: LineKind::Missing })
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl Line {
    pub(in crate::input) fn after(lead: Lead, text: &str, spec: Spec) -> Self {
        lead.rest(text, spec).unwrap_or_else(|| Self::of(text, spec))
    }

    pub(in crate::input) fn of(text: &str, spec: Spec) -> Self {
        let text = &*board::normalize(text);
        let comment = skip::commented(text).map(|rest| Self::bare(without_comment(rest), spec));
        let line = match comment {
            Some(Self { kind: LineKind::Boards(_), .. }) if !text.trim_start().starts_with('#') => {
                Self::bare("", spec)
            }
            _ => Self::framed(text, spec).unwrap_or_else(|| Self::uncommented(text, spec)),
        };
        let kind = match (line.kind, comment.map(|comment| comment.kind)) {
            (LineKind::Empty | LineKind::Title, Some(LineKind::Boards(_))) => {
                LineKind::CommentedOut
            }
            (LineKind::Empty, Some(_)) => LineKind::Title,
            (kind, _) => kind,
        };
        Self { kind, ..line }
    }

    /// `#` is a blank only where that makes a board or a row. Otherwise it starts a comment.
    fn uncommented(text: &str, spec: Spec) -> Self {
        let text = without_slashed_comment(text);
        let hashes = text.match_indices('#').map(|(at, _)| at);
        // A start and its goal have two blanks, so the third `#` starts a comment for certain.
        let mut ends: Vec<_> = hashes.filter(|&at| !numbers_a_case(&text[at..])).take(3).collect();
        let Some(&first) = ends.first() else { return Self::bare(text, spec) };
        ends.push(text.len());
        for &end in ends[1..].iter().rev() {
            let (line, tail) =
                (Self::bare(&text[..end], spec), Reading::of(&text[first..end], spec));
            let is_prose = tail.has_words && begins_with_a_word(&text[first + 1..end]);
            let fills_a_row =
                || spec.size.is_none_or(|size| line.reading.row().has_width(size.cols()));
            match line.kind {
                LineKind::Boards(_) if !is_prose => return line,
                LineKind::Row { .. } if !tail.has_words && fills_a_row() => {
                    return Self { kind: LineKind::Row { doubtful: true }, ..line };
                }
                LineKind::Missing => return line,
                LineKind::Bad if end == text.len() && lacks_another_blank(&tail, spec) => {
                    return line;
                }
                // A label may be written as a comment or a Markdown heading.
                LineKind::Label(_) | LineKind::Header(_) if line.reading.kind == Kind::Text => {
                    return line;
                }
                _ => {}
            }
        }
        Self::bare(&text[..first], spec)
    }

    /// A row within a frame of signs that could also be blanks.
    fn framed(text: &str, spec: Spec) -> Option<Self> {
        let is_frame = |&sign: &char| text.trim().starts_with(sign) && text.trim().ends_with(sign);
        let frame = ['*', '#', '!'].into_iter().find(is_frame)?;
        let reading = Reading::of(&text.trim().replace(frame, "|"), spec);
        let is_row = match spec.size {
            Some(size) => reading.row().has_width(size.cols()),
            None => reading.kind == Kind::Cells && !reading.row().shows_rows,
        };
        (is_row && !reading.has_words)
            .then_some(Self { reading, kind: LineKind::Row { doubtful: true } })
    }

    /// A text that has no comment.
    fn bare(text: &str, spec: Spec) -> Self {
        let reading = Reading::of(text, spec);
        let kind = match reading.kind {
            Kind::Boards(boards) => LineKind::Boards(boards),
            _ if text.trim().is_empty() => LineKind::Empty,
            _ => kind_without_boards(&reading, spec),
        };
        Self { reading, kind }
    }

    /// Why this line is no record.
    pub(in crate::input) fn fault(&self) -> Error {
        match self.kind {
            LineKind::Missing => Error::input("a board is missing").showing(&self.reading.text),
            _ => self.reading.fault(),
        }
    }
}

fn kind_without_boards(reading: &Reading, spec: Spec) -> LineKind {
    let (text, row, label) = (reading.text.trim(), reading.row(), reading.label());
    let cols = spec.size.map_or(row.width, |size| size.cols());
    let has_role = matches!(label, Some(Label::Role(_)));
    let has_letters = reading.has_words || row.is_packed && text.contains(char::is_alphabetic);
    let doubtful = has_letters && !has_role && !reading.is_like_a_board();
    let is_row_of_two = cols == 2 && row.width == 2 && row.tiles.len() == 1;
    match (&reading.kind, label) {
        _ if !is_row_of_two && skip::lacks_its_boards(text) => LineKind::Missing,
        (Kind::Text, Some(Label::Goal(goal))) => {
            let board = goal(spec.usual_size());
            LineKind::Boards((Labelled { board, role: Some(Role::Goal) }, None))
        }
        // `END` closes a contest's input.
        (Kind::Text, _) if text.eq_ignore_ascii_case("end") => LineKind::Title,
        (Kind::Text | Kind::Cells, Some(Label::Header(first))) if row.width < 2 => {
            LineKind::Header(first)
        }
        (Kind::Text | Kind::Cells, Some(Label::Role(role))) if row.width < 2 => {
            LineKind::Label(role)
        }
        (Kind::Text, _) if !has_role => LineKind::Title,
        (Kind::Cells, _) | (Kind::NearMiss, _)
            if row.has_width(cols) && (spec.size.is_some() || !reading.is_like_a_board()) =>
        {
            LineKind::Row { doubtful }
        }
        (Kind::Cells, _) if spec.size.is_some_and(|size| skip::is_contest_marker(text, size)) => {
            LineKind::Title
        }
        (Kind::Cells, _) if row.width.abs_diff(cols) == 1 => LineKind::Row { doubtful },
        (Kind::Cells, _) if doubtful => LineKind::Title,
        _ => LineKind::Bad,
    }
}

/// Whether the `#` that begins this text seems to be the blank of a mistyped board.
fn lacks_another_blank(tail: &Reading, spec: Spec) -> bool {
    let first = Reading::of(tail.text.split_whitespace().next().unwrap_or_default(), spec);
    let board = if first.is_like_a_board() { &first } else { tail };
    let tiles = board.row().tiles;
    board.is_like_a_board()
        && !tail.has_words
        && tiles.len() + board.text.matches('#').count() == board.row().width
        && tiles.iter().all(|&tile| spec.size.is_none_or(|size| tile < size.cells() as i64))
}

fn begins_with_a_word(text: &str) -> bool {
    text.starts_with(' ') && text.trim_start().starts_with(char::is_alphabetic)
}

fn without_comment(text: &str) -> &str {
    without_slashed_comment(text).split(" # ").next().unwrap_or_default()
}

/// Right between two cells, `//` is a row's end with a slash too many.
fn without_slashed_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| {
        !line[..at].ends_with(board::is_atomic) || !line[at + 2..].starts_with(board::is_atomic)
    };
    line.match_indices("//").map(|(at, _)| at).find(is_comment).map_or(line, |at| &line[..at])
}

/// Whether the text begins like `#12:`.
fn numbers_a_case(text: &str) -> bool {
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    (2..6).contains(&(text.len() - after.len())) && after.starts_with(':')
}
