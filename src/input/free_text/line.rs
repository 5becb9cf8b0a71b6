//! What one line is by itself: boards, a row, a label or something to skip.

use super::id::Id;
use crate::error::{Error, Flaw};
use crate::input::board::{self, Boards, Hint, Kind, Label, Labelled, Reading, Role, Spec, names};
use crate::input::{finder, skip};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// A line's text without its comment or frame, and what that is.
pub(crate) struct Line {
    pub(crate) reading: Reading,
    pub(crate) kind: LineKind,
    /// Whether it has no board but in its comment.
    pub(crate) hides_a_board: bool,
    /// Whether it is words after `#`, as a heading in Markdown is.
    pub(crate) is_heading: bool,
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
    Empty,
}

impl Line {
    pub(super) fn new(reading: Reading, kind: LineKind) -> Self {
        Self { reading, kind, hides_a_board: false, is_heading: false }
    }

    pub(crate) fn of(text: &str, spec: Spec) -> Self {
        let text = &*board::normalize(text);
        let line = Self::as_written(text, spec);
        if line.reading.cells().is_some() && !line.hides_a_board {
            return line;
        }
        Self::without_id(text, spec).or_else(|| line.past_glued_sign(text, spec)).unwrap_or(line)
    }

    fn as_written(text: &str, spec: Spec) -> Self {
        if let Some(row) = Self::framed(text, spec) {
            return row;
        }
        let mut line = Self::uncommented(text, spec);
        let (comment, is_hashed) = (skip::commented(text), text.trim_start().starts_with('#'));
        let left_out = text.get(line.reading.text.len()..).unwrap_or_default();
        let is_record = |text| matches!(Self::uncommented(text, spec).kind, LineKind::Boards(_));
        match &mut line.kind {
            LineKind::Boards((first, _)) if is_hashed || !comment.is_some_and(is_record) => {
                let hint = |role| match names::role(&[left_out]) {
                    Some(_) => Hint::Name(role),
                    None => Hint::Remark(role),
                };
                first.hint = first.hint.or_else(|| names::mention(left_out).map(hint));
            }
            kind if comment.is_some_and(is_record) => {
                (*kind, line.hides_a_board) = (LineKind::Title, true)
            }
            kind => {
                line.hides_a_board = skip::hides_a_board(left_out, spec);
                if *kind == LineKind::Empty && comment.is_some() {
                    *kind = LineKind::Title;
                }
            }
        }
        Self { is_heading: is_hashed && text.contains(char::is_alphabetic), ..line }
    }

    /// `Case 10234567: ` means what `Case 1: ` does, though its number has most of a board's tiles.
    /// In `Case #1 1 2 3 …`, the sign shows that the number is no cell.
    fn without_id(text: &str, spec: Spec) -> Option<Self> {
        let matters = |id: &Id<'_>| id.number.len() > 4 || !skip::is_rule(id.rest);
        let id = Id::of(text).filter(Id::is_marked).filter(matters)?;
        let line = Self::as_written(&id.rest_of_line(), spec);
        let is_id = match (id.number.len() > 4, id.prefix.is_empty()) {
            (true, false) => true,
            // `12345678:` alone may be a board that has lost a cell.
            (true, true) => line.reading.row.width > 1,
            (false, _) if id.has_hash => line.reading.is_like_a_board(),
            // `1:1:2:3:…` may be cells.
            (false, is_bare) => !is_bare && line.reading.cells().is_some(),
        };
        is_id.then_some(line)
    }

    /// `Puzzle #1`, `C#` and `https://` begin no comment that would hide the line's board.
    fn past_glued_sign(&self, text: &str, spec: Spec) -> Option<Self> {
        let (before, comment) = text.split_at_checked(self.reading.text.len())?;
        let after = comment.strip_prefix('#').or(comment.strip_prefix("//"))?;
        let is_a_word = before.ends_with(char::is_whitespace)
            && !after.starts_with(|c: char| c.is_alphanumeric());
        let ends_a_label =
            matches!(self.kind, LineKind::Label(_) | LineKind::Header(_) | LineKind::Row);
        if before.trim().is_empty() || is_a_word || ends_a_label && !skip::is_numbered(comment) {
            return None;
        }
        let text = format!("{before} {}", after.replace("://", ":  "));
        let line = Self::as_written(&text, spec);
        let has_slip = || line.boards_among_others().next().is_some();
        (line.reading.cells().is_some() || line.kind == LineKind::Bad && has_slip()).then_some(line)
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
        Self::new(reading, kind)
    }

    /// Why this line is no record.
    pub(crate) fn fault(&self) -> Error {
        match self.kind {
            LineKind::Missing => Error::input("a board is missing").showing(&self.reading.text),
            _ => self.fault_among_others(self.reading.fault()).showing(&self.reading.text),
        }
    }

    /// What a scan would find in the head of this line. To look through a long one takes too long.
    fn boards_among_others(&self) -> impl Iterator<Item = Result<Board, Error>> {
        let Reading { text, spec, .. } = &self.reading;
        let head = text.char_indices().nth(2000).map_or(&**text, |(end, _)| &text[..end]);
        finder::boards_in(head, spec.usual_size(), spec.blank).map(|found| found.board)
    }

    /// In a log or in source code, the count of a line's numbers is seldom what is wrong with it.
    fn fault_among_others(&self, plain: Error) -> Error {
        let Reading { text, spec, has_words, .. } = &self.reading;
        let size = spec.usual_size();
        let found: Result<Vec<_>, _> = self.boards_among_others().take(4).collect();
        let is_prose = *has_words && !matches!(self.reading.label, Some(Label::Role(_)));
        let is_far_off = matches!(plain.flaw(), Some(&Flaw::CellCount { found, wanted }) if found.abs_diff(wanted) > 1);
        let is_another_size = || Reading::of(text, Spec { size: None, ..*spec }).cells().is_some();
        let takes = " takes every board, and ignores the rest";
        match found.map(|boards| boards.len()) {
            Err(slip) if *has_words && is_far_off => slip,
            Ok(0) if is_prose && is_far_off && !is_another_size() => {
                Error::input(format!("the numbers on this line make no {size} board; "))
                    .remedy(Remedy::Scan, takes)
                    .with_flaw(Flaw::NoBoard)
            }
            Ok(1 | 2) if is_prose => Error::input("this line holds a board among other things; ")
                .remedy(Remedy::Scan, takes),
            Ok(1..) => plain
                .adding("the line holds a board among other things, and ")
                .remedy(Remedy::Scan, takes),
            _ => plain,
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
            LineKind::Boards((Labelled { board, role: Some(Role::Goal), hint: None }, None))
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
