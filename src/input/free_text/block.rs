//! From lines to blocks. A block is the one or two boards of a line, a grid or a JSON value.

use super::comment::LineComment;
use super::interval::{Interval, IntervalRules};
use super::line::{LineKind, TextLine};
use super::prefix::LinePrefix;
use crate::error::Error;
use crate::input::board::{BoardSpec, Boards, Lexed, Reading, size};
use crate::input::names::{self, Role};
use crate::input::table::json_records::JsonRecords;
use crate::input::text::{Feed, ReadResult, Stop, attempt, normalize};
use crate::input::{json, skip};
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

pub(crate) struct BoardBlock {
    pub(crate) boards: Boards,
    pub(crate) text: String,
    /// The number of lines before it.
    pub(crate) lines: u64,
    pub(crate) is_grid: bool,
    /// The role that a header over it puts first.
    pub(crate) header: Option<Role>,
    /// The number of lines before its label, if prose stands between the two.
    pub(crate) far_label: Option<u64>,
    /// Whether any line stands between it and the block before it.
    is_set_apart: bool,
}

impl BoardBlock {
    fn new(boards: Boards, reading: Reading, lines: u64) -> Self {
        let text = reading.lexed.text;
        Self {
            boards,
            text,
            lines,
            is_grid: false,
            header: None,
            far_label: None,
            is_set_apart: false,
        }
    }

    /// The role of its first board.
    pub(crate) fn role(&self) -> Option<Role> {
        self.boards.0.role
    }

    pub(crate) fn is_pair(&self) -> bool {
        self.boards.1.is_some()
    }

    /// Whether it is a goal and nothing else.
    pub(crate) fn is_goal(&self) -> bool {
        !self.is_pair() && self.role() == Some(Role::Goal)
    }

    /// Gives an error this block's text and line.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.showing(&self.text).below(self.lines)
    }

    pub(super) fn bad(&self, cause: &str) -> Stop {
        Stop::Bad(self.blame(Error::input(cause)))
    }

    /// Refuses a label with prose between it and this board, unless the `other` board of the record
    /// bears it out. That one has the opposite label, or this one is a textbook's goal that stands
    /// apart from it.
    pub(crate) fn check_far_label(&self, other: Option<&Self>) -> ReadResult<()> {
        let Some(lines) = self.far_label else { return Ok(()) };
        let board = self.boards.0.board;
        let is_usual_goal = self.is_goal()
            && names::NAMED_GOALS.iter().any(|(_, goal)| goal(board.size()) == board);
        let bears_out = |other: &Self| {
            other.role() == self.role().map(Role::other) || is_usual_goal && other.is_set_apart
        };
        if other.is_some_and(bears_out) {
            return Ok(());
        }
        let cause =
            "text stands between this label and the next board: move them together, or give ";
        Err(Stop::Fatal(Error::input(cause).remedy(Remedy::Goal, "").below(lines)))
    }
}

/// How boards that take more than a line are laid out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GridStyle {
    OneUnderAnother,
    SideBySide,
    CellOnEachLine,
    /// Each block is a member of a JSON array or object, whatever its lines.
    Json(JsonRecords),
}

/// Reads blocks of boards of one size.
#[derive(Clone, Debug)]
pub(crate) struct BlockReader {
    pub(crate) spec: BoardSpec,
    pub(crate) prefix: LinePrefix,
    pub(crate) grids: GridStyle,
    pub(crate) intervals: IntervalRules,
}

/// A block, or else the line that stood in its place.
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation for each line")]
pub(crate) enum BlockOrLine {
    Block(BoardBlock),
    Line(TextLine),
    End,
}

impl BlockOrLine {
    fn title(line: TextLine) -> Self {
        Self::Line(TextLine { kind: LineKind::Title, ..line })
    }
}

impl BlockReader {
    pub(crate) fn new(spec: BoardSpec, grids: GridStyle) -> Self {
        Self { spec, prefix: LinePrefix::None, grids, intervals: IntervalRules::default() }
    }

    fn size(&self) -> Size {
        self.spec.usual_size()
    }

    /// The next block, past any titles. With `commit`, the feed may forget those.
    pub(crate) fn next(&self, feed: &mut Feed<'_>, commit: bool) -> ReadResult<Option<BoardBlock>> {
        let mut interval = Interval::new(&self.intervals);
        let first_line = feed.place.lines;
        loop {
            let lines = feed.place.lines;
            match self.block_or_line(feed)? {
                BlockOrLine::Block(mut block) => {
                    block.is_set_apart = block.lines > first_line;
                    interval.end_at(&mut block, &mut feed.place);
                    return Ok(Some(block));
                }
                BlockOrLine::Line(line) => interval.take(&line, lines, &mut feed.place)?,
                BlockOrLine::End => return interval.end_with_input(&mut feed.place).map(|()| None),
            }
            if commit && interval.is_empty() {
                feed.commit();
            }
        }
    }

    /// What begins on this very line.
    pub(crate) fn block_or_line(&self, feed: &mut Feed<'_>) -> ReadResult<BlockOrLine> {
        if let GridStyle::Json(records) = &self.grids {
            let Some(member) = records.next(feed, self.spec)? else { return Ok(BlockOrLine::End) };
            let reading = Reading::of(&json::board_text(&member.value), self.spec);
            let boards = reading.boards().map_err(|error| error.below(member.lines))?;
            return Ok(BlockOrLine::Block(BoardBlock::new(boards, reading, member.lines)));
        }
        let lines = feed.place.lines;
        let Some(line) = self.line(feed)? else { return Ok(BlockOrLine::End) };
        let after = *feed;
        match line.kind {
            LineKind::Boards(boards) => {
                Ok(BlockOrLine::Block(BoardBlock::new(boards, line.reading, lines)))
            }
            LineKind::Row => self.grid(feed, line.reading, lines).map(BlockOrLine::Block),
            LineKind::RowOrTitle => match self.grid(feed, line.reading.clone(), lines) {
                Err(Stop::More) => Err(Stop::More),
                Err(_) if self.is_title(&line, after)? => {
                    *feed = after;
                    Ok(BlockOrLine::title(line))
                }
                grid => grid.map(BlockOrLine::Block),
            },
            LineKind::Bad if self.intervals.is_title(line.reading.text()) => {
                Ok(BlockOrLine::title(line))
            }
            LineKind::Bad => {
                let may_be_row = line.reading.row().width <= self.size().cols() + 2;
                Err(self.stop(line.error().below(lines), may_be_row, after)?)
            }
            LineKind::Missing => Err(Stop::Bad(line.error().below(lines))),
            _ => Ok(BlockOrLine::Line(line)),
        }
    }

    /// The next line. A list that is spread over several lines counts as one.
    pub(crate) fn line(&self, feed: &mut Feed<'_>) -> ReadResult<Option<TextLine>> {
        let mut after_json = *feed;
        let Some(text) = feed.line()? else { return Ok(None) };
        if text.trim() == "["
            && let Some(json) = attempt(json::take_value(&mut after_json))?
        {
            let line = TextLine::of(&json::board_text(&json), self.spec);
            if line.reading.has_boards() {
                *feed = after_json;
                return Ok(Some(line));
            }
        }
        if self.is_row_in_this_style(&text) {
            return Ok(Some(TextLine::new(Reading::of(&text, self.spec), LineKind::Row)));
        }
        let line = self.prefix.read(&text, self.spec);
        feed.place.tally.commented_out += u64::from(line.comment == LineComment::HidesBoard);
        if self.may_be_wrapped(&line.reading)
            && let Some(list) = self.wrapped_list(&line.reading, feed)?
        {
            return Ok(Some(list));
        }
        Ok(Some(line))
    }

    /// Whether a line is one cell, or a row of each of two grids, in a file of such lines.
    fn is_row_in_this_style(&self, line: &str) -> bool {
        match self.grids {
            GridStyle::OneUnderAnother | GridStyle::Json(_) => false,
            GridStyle::CellOnEachLine => {
                let text = normalize(line);
                text.trim().chars().count() == 1 || text.trim().parse::<i8>().is_ok()
            }
            GridStyle::SideBySide => {
                let lexed = Lexed::of(line);
                let text = lexed.text.trim();
                // Each row may have a blank that is no digit, and tiles of two digits.
                let cols = self.size().cols();
                let two_digit_tiles = self.size().tiles().saturating_sub(9).min(cols);
                let digits = text.bytes().filter(u8::is_ascii_digit).count();
                let has_two_rows =
                    (2 * (cols - 1)..=2 * (cols + two_digit_tiles)).contains(&digits);
                let is_spaced = text.contains([' ', '\t']) && !text.contains('/');
                has_two_rows && is_spaced && !lexed.has_words()
            }
        }
    }

    /// Whether a line is too long for a row, and too short for a board.
    fn may_be_wrapped(&self, line: &Reading) -> bool {
        let is_part_of_a_list = match self.spec.size {
            Some(size) => {
                size::is_large_square(size)
                    && !line.has_boards()
                    && (size.cols() + 2..size.cells()).contains(&line.row().width)
            }
            None => {
                line.row().width > 8 && line.lexed.open_brackets() > 0 && !line.text().contains(']')
            }
        };
        is_part_of_a_list && !line.row().is_packed && !line.row().shows_rows
    }

    /// The board whose cells begin on the `first` line, and go on over the next ones.
    fn wrapped_list(&self, first: &Reading, feed: &mut Feed<'_>) -> ReadResult<Option<TextLine>> {
        let mut list = first.lexed.clone();
        let mut after = *feed;
        for _ in 0..MAX_CELLS / first.row().width {
            let Some(more) = after.line()?.filter(|more| !skip::is_rule(more)) else { break };
            list = Lexed::join([&list, &Lexed::of(&more)].into_iter());
            let line = TextLine::read(list.clone(), self.spec);
            if line.reading.has_boards() && line.reading.lexed.open_brackets() <= 0 {
                *feed = after;
                return Ok(Some(line));
            } else if self.spec.size.is_some_and(|size| line.reading.row().width >= size.cells()) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether a doubtful row that begins no grid is a title: it has only one number, or what comes
    /// after it is no row, or is a whole grid by itself.
    fn is_title(&self, line: &TextLine, after: Feed<'_>) -> ReadResult<bool> {
        let row = line.reading.row();
        let has_one_number = row.is_packed || row.tiles < 2;
        Ok(!self.is_at_a_row(after)? || has_one_number || self.is_at_a_grid(after)?)
    }

    fn is_at_a_row(&self, mut feed: Feed<'_>) -> ReadResult<bool> {
        Ok(self.line(&mut feed)?.is_some_and(|line| line.is_row()))
    }

    fn is_at_a_grid(&self, mut feed: Feed<'_>) -> ReadResult<bool> {
        let first = attempt(self.line(&mut feed))?.flatten().filter(TextLine::is_row);
        let Some(first) = first else { return Ok(false) };
        let rows = attempt(self.rows_of_a_grid(&mut feed, first.reading))?;
        Ok(rows.is_some_and(|rows| self.join(&rows).size().is_some()))
    }

    /// Reads the grid whose `first` row has just been passed.
    fn grid(&self, feed: &mut Feed<'_>, first: Reading, lines: u64) -> ReadResult<BoardBlock> {
        let size = self.size();
        let after_first = *feed;
        let rows = self.rows_of_a_grid(feed, first)?;
        let reading = self.join(&rows);
        let error = match reading.boards() {
            Ok(boards) => {
                return Ok(BoardBlock { is_grid: true, ..BoardBlock::new(boards, reading, lines) });
            }
            Err(_) if self.grids == GridStyle::SideBySide => {
                let cause = format!("these are not two {size} boards side by side, in line");
                Error::input(cause).showing(reading.text())
            }
            Err(error) if rows.len() == 1 || self.is_at_a_grid(after_first)? => {
                error.adding("give ").remedy(Remedy::Scan, " to pass over numbers between boards")
            }
            Err(error) => error,
        };
        let is_ragged = rows.iter().any(|row| !row.row().has_width(size.cols()));
        Err(self.stop(error.below(lines), is_ragged, *feed)?)
    }

    fn rows_of_a_grid(&self, feed: &mut Feed<'_>, first: Reading) -> ReadResult<Vec<Reading>> {
        let size = self.size();
        let height =
            if self.grids == GridStyle::CellOnEachLine { size.cells() } else { size.rows() };
        self.rows(feed, first, |rows| rows.len() == height, |_, line| line.is_row())
    }

    /// Takes each line that `joins` the rows before it, past rules and titles, until they `are_all`.
    pub(crate) fn rows(
        &self,
        feed: &mut Feed<'_>,
        first: Reading,
        are_all: impl Fn(&[Reading]) -> bool,
        joins: impl Fn(&[Reading], &TextLine) -> bool,
    ) -> ReadResult<Vec<Reading>> {
        let mut rows = Vec::with_capacity(self.size().rows());
        let mut is_double_spaced = false;
        rows.push(first);
        while !are_all(&rows) {
            let mut after = *feed;
            let Some(line) = self.line(&mut after)? else { break };
            // A row of two that has lost its tile must not pass for a horizontal rule.
            let is_blank = matches!(line.reading.text().trim(), "." | "x" | "X" | "_" | "*");
            match line.kind {
                LineKind::Title if is_blank => rows.push(line.reading),
                LineKind::Title | LineKind::Header(_) => {}
                LineKind::Empty if is_double_spaced || rows.len() == 1 => is_double_spaced = true,
                _ if joins(&rows, &line) => rows.push(line.reading),
                // `Case 2` would be a plain title, if the size were known.
                LineKind::RowOrTitle if skip::is_numbered_title(&line.reading) => {}
                _ => break,
            }
            *feed = after;
        }
        Ok(rows)
    }

    /// Reads the rows of a grid as one text.
    pub(crate) fn join(&self, rows: &[Reading]) -> Reading {
        if self.grids == GridStyle::CellOnEachLine {
            let cells: Vec<_> = rows.iter().map(Reading::text).collect();
            return Reading::of_cells(&cells, self.spec);
        }
        Reading::new(Lexed::join(rows.iter().map(|row| &row.lexed)), self.spec)
    }

    /// After a ragged grid, a row that touches it could be its own or the next one's. So reading
    /// can't go on there.
    fn stop(&self, error: Error, is_ragged: bool, after: Feed<'_>) -> ReadResult<Stop> {
        Ok(if is_ragged && self.is_at_a_row(after)? {
            Stop::Fatal(error)
        } else {
            Stop::Bad(error)
        })
    }
}
