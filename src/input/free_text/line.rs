//! What one line is by itself: boards, a row, a label or something to skip.

use crate::error::Error;
use crate::input::board::{self, Boards, Kind, Label, Labelled, Reading, Role, Spec};
use crate::input::skip;
use crate::puzzle::Size;

/// A line's text without its comment or frame, and what that is.
pub(crate) struct Line {
    pub(crate) reading: Reading,
    pub(crate) kind: LineKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    Boards(Boards),
    Row,
    /// What could as well be a title as a row of a grid.
    RowOrTitle,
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

impl Line {
    pub(crate) fn of(text: &str, spec: Spec) -> Self {
        let text = &*board::normalize(text);
        let line = Self::framed(text, spec).unwrap_or_else(|| Self::uncommented(text, spec));
        let Some(comment) = skip::commented(text) else { return line };
        let hides_boards = matches!(Self::uncommented(comment, spec).kind, LineKind::Boards(_));
        let kind = match line.kind {
            LineKind::Boards(_) if text.trim_start().starts_with('#') => line.kind,
            _ if hides_boards => LineKind::CommentedOut,
            LineKind::Empty => LineKind::Title,
            kind => kind,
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
            let line = Self::bare(&text[..end], spec);
            let tail = Reading::of(&text[first..end], spec);
            let words = tail.text.strip_prefix("# ").unwrap_or_default().trim_start();
            let is_prose = tail.has_words && words.starts_with(char::is_alphabetic);
            let is_full = || spec.size.is_none_or(|size| line.reading.row.has_width(size.cols()));
            let ends_here = match line.kind {
                LineKind::Boards(_) => !is_prose,
                LineKind::Row | LineKind::RowOrTitle => !tail.has_words && is_full(),
                LineKind::Missing => true,
                LineKind::Bad => end == text.len() && lacks_another_blank(&tail, spec),
                // A label may be written as a comment or a Markdown heading.
                LineKind::Label(_) | LineKind::Header(_) => line.reading.kind == Kind::Text,
                _ => false,
            };
            if ends_here {
                return if line.is_row() {
                    Self { kind: LineKind::RowOrTitle, ..line }
                } else {
                    line
                };
            }
        }
        Self::bare(&text[..first], spec)
    }

    /// A row within a frame of signs that could also be blanks.
    fn framed(text: &str, spec: Spec) -> Option<Self> {
        let is_frame = |&sign: &char| text.trim().starts_with(sign) && text.trim().ends_with(sign);
        let frame = ['*', '#', '!'].into_iter().find(is_frame)?;
        let line = Self::bare(&text.trim().replace(frame, "|"), spec);
        let row = &line.reading.row;
        let is_full = spec.size.map_or(!row.shows_rows, |size| row.has_width(size.cols()));
        (is_full && line.kind == LineKind::Row)
            .then_some(Self { kind: LineKind::RowOrTitle, ..line })
    }

    pub(crate) fn is_row(&self) -> bool {
        matches!(self.kind, LineKind::Row | LineKind::RowOrTitle)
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
    pub(crate) fn fault(&self) -> Error {
        match self.kind {
            LineKind::Missing => Error::input("a board is missing").showing(&self.reading.text),
            _ => self.reading.fault(),
        }
    }
}

fn kind_without_boards(reading: &Reading, spec: Spec) -> LineKind {
    let (text, row, label) = (reading.text.trim(), &reading.row, reading.label);
    // Without a size, any few cells may be a row.
    let cols = spec.size.map_or(row.width, |size| size.cols());
    let has_role = matches!(label, Some(Label::Role(_)));
    let has_letters = reading.has_words || row.is_packed && text.contains(char::is_alphabetic);
    // A title closes its brackets, and the first row of `array([[1, 2, 3],` doesn't.
    let doubtful = has_letters && !has_role && (row.width < 2 || reading.open_brackets() == 0);
    let as_row = if doubtful { LineKind::RowOrTitle } else { LineKind::Row };
    let is_row_of_two = cols == 2 && row.has_width(2) && row.tiles.len() == 1;
    let is_marker = spec.size.is_some_and(|size| skip::is_contest_marker(text, size));
    let has_no_cells = row.width < 2 && !reading.is_like_a_board();
    let has_remark = reading.is_row_with_remark(spec.size.map_or(row.first_width, Size::cols));
    match (&reading.kind, label) {
        (Kind::Cells, _) if is_row_of_two => as_row,
        _ if skip::lacks_its_boards(text) => LineKind::Missing,
        (Kind::Text, Some(Label::Goal(goal))) => {
            let board = goal(spec.usual_size());
            LineKind::Boards((Labelled { board, role: Some(Role::Goal) }, None))
        }
        // `END` closes a contest's input.
        _ if is_marker || text.eq_ignore_ascii_case("end") => LineKind::Title,
        (_, Some(Label::Header(first))) if has_no_cells => LineKind::Header(first),
        (_, Some(Label::Role(role))) if has_no_cells => LineKind::Label(role),
        (Kind::Text, _) if has_remark => LineKind::RowOrTitle,
        (Kind::Text, _) if !has_role => LineKind::Title,
        (Kind::NearMiss, _) if spec.size.is_some() && row.has_width(cols) => LineKind::Row,
        (Kind::Cells, _) if row.has_width(cols) || row.width.abs_diff(cols) == 1 => as_row,
        (Kind::Cells, _) if doubtful => LineKind::Title,
        _ => LineKind::Bad,
    }
}

/// Whether the `#` that begins this text seems to be the blank of a mistyped board.
fn lacks_another_blank(tail: &Reading, spec: Spec) -> bool {
    let first = Reading::of(tail.text.split_whitespace().next().unwrap_or_default(), spec);
    let board = if first.is_like_a_board() { &first } else { tail };
    let row = &board.row;
    board.is_like_a_board()
        && !tail.has_words
        && row.tiles.len() + board.text.matches('#').count() == row.width
        && row.tiles.iter().all(|&tile| spec.size.is_none_or(|size| tile < size.cells() as i64))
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
