//! What one line is by itself: boards, a row, a label or something to skip.

use super::comment::{self, LineComment};
use super::prefix::LeadingId;
use crate::error::{Error, Flaw};
use crate::input::board::{
    BoardSpec, Boards, LabelledBoard, Lexed, Reading, RoleLabel, TextContent,
};
use crate::input::names::Role;
use crate::input::{scan, skip};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// Only so many characters of a bad line are scanned to explain it.
const LONGEST_SCANNED: usize = 2000;

/// A line up to its comment, and what that is.
pub(crate) struct TextLine {
    pub(crate) reading: Reading,
    pub(crate) kind: LineKind,
    pub(super) comment: LineComment,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    Boards(Boards),
    /// A row of a grid.
    Row,
    /// A line such as `Case 123`, which is a row only if it makes a grid with the lines after it.
    RowOrTitle,
    /// Cells that are neither boards nor a row.
    Bad,
    /// A record with no value where its boards should be, such as `17, None`.
    Missing,
    /// `Goal:`
    Label(Role),
    /// `goal start`, which says that pairs follow, with this role first.
    Header(Role),
    /// A title, a comment, a horizontal rule or a contest's marker.
    Title,
    Empty,
}

impl TextLine {
    pub(super) fn new(reading: Reading, kind: LineKind) -> Self {
        Self { reading, kind, comment: LineComment::Other }
    }

    pub(crate) fn of(text: &str, spec: BoardSpec) -> Self {
        Self::read(Lexed::of(text), spec)
    }

    /// Reads a line as it is written. If that gives no boards, its first number is tried as an id,
    /// and then its `#` as part of one.
    pub(super) fn read(lexed: Lexed, spec: BoardSpec) -> Self {
        // Only a line that may lose a frame or a comment needs a copy of its tokens.
        let has_marks = lexed.frame().is_some() || comment::may_be_in(&lexed.text);
        let whole = has_marks.then(|| lexed.clone());
        let line = match &whole {
            Some(whole) => Self::with_marks(whole, spec),
            None => Self::plain(lexed, spec),
        };
        if line.reading.has_boards() && line.comment != LineComment::HidesBoard {
            return line;
        }
        let whole = whole.as_ref().unwrap_or(&line.reading.lexed);
        Self::past_marked_id(whole, spec)
            .or_else(|| comment::past_false_mark(&line, whole, spec))
            .unwrap_or(line)
    }

    /// Reads a line in which all that stands before its `rest` is an id.
    pub(super) fn past_id(lexed: &Lexed, rest: &str, spec: BoardSpec) -> Self {
        Self::read(with_id_before(lexed, rest), spec)
    }

    /// Reads a line that may have a frame or a comment.
    pub(super) fn with_marks(lexed: &Lexed, spec: BoardSpec) -> Self {
        Self::framed_row(lexed, spec).unwrap_or_else(|| comment::read(lexed, spec))
    }

    /// Reads a text that has neither.
    pub(super) fn plain(lexed: Lexed, spec: BoardSpec) -> Self {
        let reading = Reading::new(lexed, spec);
        let kind = match reading.content {
            TextContent::Boards(boards) => LineKind::Boards(boards),
            _ if reading.text().trim_start().is_empty() => LineKind::Empty,
            _ => kind_without_boards(&reading),
        };
        Self::new(reading, kind)
    }

    /// A row such as `* 1 2 3 *`, in a frame of characters that could also be blanks.
    fn framed_row(lexed: &Lexed, spec: BoardSpec) -> Option<Self> {
        let line = Self::plain(lexed.with_frame_as_bars()?, spec);
        let row = line.reading.row();
        let is_full = spec.size.map_or(!row.shows_rows, |size| row.has_width(size.cols()));
        (is_full && line.is_row()).then_some(Self { kind: LineKind::RowOrTitle, ..line })
    }

    /// `Case 10234567: ` means what `Case 1: ` does, though its number has most of a board's tiles.
    /// In `Case #1 1 2 3 …`, the `#` shows that the number is no cell.
    fn past_marked_id(lexed: &Lexed, spec: BoardSpec) -> Option<Self> {
        // Most lines that come here are rows of a grid, and have none of the marks.
        memchr::memchr3(b':', b')', b'#', lexed.text.as_bytes())?;
        let id = LeadingId::of(&lexed.text).filter(LeadingId::is_marked)?;
        let is_long = id.number.len() > 4;
        if !is_long && skip::is_rule(id.rest) {
            return None;
        }
        let line = Self::with_marks(&with_id_before(lexed, id.rest), spec);
        let has_words = !id.words.is_empty();
        let is_id = if is_long {
            // `12345678:` alone may be a board that has lost a cell.
            has_words || line.reading.row().width > 1
        } else if id.has_hash {
            line.reading.is_like_a_board()
        } else {
            // `1:1:2:3:…` may be cells.
            has_words && line.reading.has_boards()
        };
        is_id.then_some(line)
    }

    pub(crate) fn is_row(&self) -> bool {
        matches!(self.kind, LineKind::Row | LineKind::RowOrTitle)
    }

    /// Why this line is no record.
    pub(super) fn error(&self) -> Error {
        let error = match self.kind {
            LineKind::Missing => Error::input("a board is missing"),
            _ => self.pointing_to_scan(self.reading.error()),
        };
        error.showing(self.reading.text())
    }

    /// What a scan would find in the head of this line.
    pub(super) fn scanned(&self) -> impl Iterator<Item = Result<Board, Error>> {
        let spec = self.reading.spec;
        let text = self.reading.text();
        let head = text.char_indices().nth(LONGEST_SCANNED).map_or(text, |(end, _)| &text[..end]);
        scan::boards_in(head, spec.usual_size(), spec.blank).map(|hit| hit.board)
    }

    /// In a log or in source code, the count of a line's numbers is seldom what is wrong with it.
    /// This gives an error that names `--scan` there, and the `strict` one elsewhere.
    fn pointing_to_scan(&self, strict: Error) -> Error {
        let reading = &self.reading;
        let size = reading.spec.usual_size();
        let is_prose = reading.has_words && !matches!(reading.label, Some(RoleLabel::Single(_)));
        let is_count_far_off = match strict.flaw() {
            Some(&Flaw::CellCount { found, wanted }) => found.abs_diff(wanted) > 1,
            _ => false,
        };
        let has_another_size = || reading.with_spec(reading.spec.without_size()).has_boards();
        let boards: Result<Vec<_>, _> = self.scanned().take(4).collect();
        let error = match boards.map(|boards| boards.len()) {
            Err(near_miss) if reading.has_words && is_count_far_off => return near_miss,
            Ok(0) if is_prose && is_count_far_off && !has_another_size() => {
                Error::input(format!("the numbers on this line make no {size} board, but "))
                    .with_flaw(Flaw::NoBoard)
            }
            Ok(1 | 2) if is_prose => {
                Error::input("this line holds a board among other things, and ")
            }
            Ok(1..) => strict.adding("the line holds a board among other things, and "),
            _ => return strict,
        };
        error.remedy(Remedy::Scan, " takes every board, and ignores the rest")
    }
}

/// The same line, with all that stands before its `rest` marked as an id.
pub(super) fn with_id_before(lexed: &Lexed, rest: &str) -> Lexed {
    lexed.clone().with_id(0..lexed.text.len() - rest.len())
}

/// The first rule that fits decides.
fn kind_without_boards(reading: &Reading) -> LineKind {
    use TextContent::{FewCells, NearMiss, Words};
    let size = reading.spec.size;
    let row = reading.row();
    // Without a size, any few cells may be a row.
    let cols = size.map_or(row.width, Size::cols);
    // Most such lines are a row like `4 0 6` and nothing else, to which no other rule applies.
    let is_bare_row = !reading.has_words && !row.is_packed && row.width == cols && row.tiles > 1;
    if is_bare_row && cols > 2 && reading.content == FewCells {
        return LineKind::Row;
    }
    let text = reading.text().trim();
    let has_role = matches!(reading.label, Some(RoleLabel::Single(_)));
    let has_letters = reading.has_words || row.is_packed && text.contains(char::is_alphabetic);
    // A title closes its brackets, and the first row of `array([[1, 2, 3],` doesn't.
    let may_be_title =
        has_letters && !has_role && (row.width < 2 || reading.lexed.open_brackets() == 0);
    let as_row = if may_be_title { LineKind::RowOrTitle } else { LineKind::Row };
    let has_no_cells = row.width < 2 && !reading.is_like_a_board();
    let has_remark = || reading.is_row_with_remark(size.map_or(row.first_width, Size::cols));
    match (&reading.content, reading.label) {
        // In a grid of two columns, `3 None` is a row, and no id with a missing board.
        (FewCells, _) if cols == 2 && row.has_width(2) && row.tiles == 1 => as_row,
        _ if skip::lacks_its_boards(text) => LineKind::Missing,
        (Words, Some(RoleLabel::NamedGoal(goal))) => {
            let board = goal(reading.spec.usual_size());
            LineKind::Boards((LabelledBoard { board, role: Some(Role::Goal), hint: None }, None))
        }
        // A contest's input has its side over each grid, and ends with `0`, `-1` or `END`.
        _ if size.is_some_and(|size| skip::is_contest_marker(text, size)) => LineKind::Title,
        _ if text.eq_ignore_ascii_case("end") => LineKind::Title,
        _ if size.is_some_and(|size| skip::states_size(reading.text(), size)) => {
            LineKind::RowOrTitle
        }
        (_, Some(RoleLabel::Header(first))) if has_no_cells => LineKind::Header(first),
        (_, Some(RoleLabel::Single(role))) if has_no_cells => LineKind::Label(role),
        (Words, _) if has_remark() => LineKind::RowOrTitle,
        (Words, _) if !has_role => LineKind::Title,
        // A row of a large board has as many different digits as a small board has.
        (NearMiss, _) if size.is_some() && row.has_width(cols) => LineKind::Row,
        // A row may have a bullet, or a space for its blank.
        (FewCells, _) if row.has_width(cols) || row.width.abs_diff(cols) == 1 => as_row,
        (FewCells, _) if may_be_title => LineKind::Title,
        _ => LineKind::Bad,
    }
}
