//! Finds the size and the form of free text's first board, by trying each form in turn with the
//! code that will read the records.

use crate::error::{Error, Result};
use crate::input::board::{self, BoardSpec, LargeBoard, Reading, TextContent, size};
use crate::input::free_text::{
    BlockOrLine, BlockReader, BoardBlock, GridStyle, LineKind, LinePrefix, TextLine, first_field,
};
use crate::input::skip;
use crate::input::text::{Feed, LIMIT, ReadResult, Stop, attempt, normalize};
use crate::puzzle::{MAX_CELLS, Size};

/// This is one more than any board has, so that the top of a taller grid is not a board.
const MOST_ROWS: usize = MAX_CELLS / 2 + 1;

/// A way in which free text may lay out its boards.
#[derive(Clone, Copy, PartialEq)]
enum TextCandidate {
    /// `1 2 3   1 2 3`, and more such lines under it.
    SideBySide,
    /// Boards on one line, or grids one under another.
    Plain,
    /// `3 1 2 3 4 5 6 7 0 8`
    SideOnEachLine,
    /// `3`, and then a cell on each line.
    CellOnEachLine,
    /// `1 1 2 3 4 5 6 7 0 8`, and then `2 1 2 3 4 5 0 7 8 6`.
    SerialOnEachLine,
}

/// The top line of the first may pass for a small board, so it goes before the plain reading.
/// The last three take a number for something other than a cell, so they go after it.
const CANDIDATES: [TextCandidate; 5] = [
    TextCandidate::SideBySide,
    TextCandidate::Plain,
    TextCandidate::SideOnEachLine,
    TextCandidate::CellOnEachLine,
    TextCandidate::SerialOnEachLine,
];

impl TextCandidate {
    /// What reads boards in this form, given the first line.
    fn reader(self, line: &str, spec: BoardSpec) -> BlockReader {
        let (grids, prefix) = match self {
            Self::SideBySide => (GridStyle::SideBySide, LinePrefix::None),
            Self::Plain => (GridStyle::OneUnderAnother, LinePrefix::of(line, spec)),
            Self::SideOnEachLine => (GridStyle::OneUnderAnother, LinePrefix::Side),
            Self::CellOnEachLine => (GridStyle::CellOnEachLine, LinePrefix::None),
            Self::SerialOnEachLine => (GridStyle::OneUnderAnother, LinePrefix::Serial),
        };
        BlockReader { prefix, ..BlockReader::new(spec, grids) }
    }
}

/// What a line and the rows under it read as, at whatever size.
pub(super) struct TextSample<'a> {
    pub(super) reading: Reading,
    is_grid: bool,
    /// The feed at its first line.
    feed: Feed<'a>,
    spec: BoardSpec,
    /// A number that stood over it, which may be its side.
    number: Option<u64>,
}

impl<'a> TextSample<'a> {
    pub(super) fn at(feed: Feed<'a>, spec: BoardSpec, number: Option<u64>) -> ReadResult<Self> {
        let blocks = BlockReader::new(spec.without_size(), GridStyle::OneUnderAnother);
        let mut after = feed;
        let line = blocks.line(&mut after)?.ok_or(Stop::More)?;
        if !may_begin_a_grid(&line) {
            return Ok(Self { reading: line.reading, is_grid: false, feed, spec, number });
        }
        // On an open pipe, `123456780` is answered at once, and doesn't wait for a second row. A row
        // that has arrived already does count, and under the side `9` more rows are due.
        let needs_no_rows = spec.size.is_some() || line.reading.cell_count() >= Some(9);
        if needs_no_rows && number != Some(line.reading.row().width as u64) {
            after = after.cut_short();
        }
        let rows = blocks.rows(&mut after, line.reading, are_a_whole_grid, is_next_row)?;
        Ok(Self { reading: blocks.join(&rows), is_grid: rows.len() > 1, feed, spec, number })
    }

    /// What reads the boards that begin where this sample does, if any do.
    pub(super) fn reader(&self, keep_going: bool) -> ReadResult<Option<BlockReader>> {
        let line = { self.feed }.line()?.unwrap_or_default();
        for candidate in CANDIDATES {
            if candidate == TextCandidate::Plain {
                self.check_is_not_too_large()?;
                self.check_size(keep_going).map_err(|error| error.below(self.feed.place.lines))?;
            }
            for size in self.spec.sizes().filter(|&size| self.allows(candidate, size, &line)) {
                let blocks = candidate.reader(&line, self.spec.sized(size));
                if self.is_read_by(candidate, &blocks, &line)? {
                    return Ok(Some(blocks));
                }
            }
        }
        Ok(None)
    }

    /// Whether the first line looks like this candidate, at this size.
    fn allows(&self, candidate: TextCandidate, size: Size, line: &str) -> bool {
        let is_square = size.is_square();
        let side = Some(size.cols() as u64);
        match candidate {
            TextCandidate::SideBySide => {
                board::may_stand_side_by_side(size) && has_two_rows(line, size)
            }
            TextCandidate::Plain => self.spec.size.or(self.reading.size()) == Some(size),
            TextCandidate::SideOnEachLine => is_square && first_number(line) == side,
            TextCandidate::CellOnEachLine => {
                is_square && self.number == side && self.reading.row().width < 2
            }
            TextCandidate::SerialOnEachLine => {
                is_square && matches!(first_number(line), Some(0 | 1))
            }
        }
    }

    /// Whether a candidate's reader finds a good first block on this very line.
    fn is_read_by(
        &self,
        candidate: TextCandidate,
        blocks: &BlockReader,
        line: &str,
    ) -> ReadResult<bool> {
        // A line that is a board by itself doesn't wait on an open pipe for a second row.
        let cannot_wait = candidate == TextCandidate::SideBySide && self.is_a_whole_board();
        let mut feed = if cannot_wait { self.feed.cut_short() } else { self.feed };
        let Some(BlockOrLine::Block(first)) = attempt(blocks.block_or_line(&mut feed))? else {
            return Ok(false);
        };
        Ok(match candidate {
            TextCandidate::SideBySide => first.is_grid && first.is_pair(),
            TextCandidate::Plain if self.may_be_a_title(line, &first) => {
                attempt(blocks.next(&mut feed, false))?.is_some()
            }
            TextCandidate::SerialOnEachLine => {
                have_serial_numbers(line, &feed.line()?.unwrap_or_default())
            }
            _ => true,
        })
    }

    fn is_a_whole_board(&self) -> bool {
        let size = self.reading.size().filter(|&size| self.spec.size.is_none_or(|own| own == size));
        size.is_some_and(|size| size.cells() >= 9 || self.reading.row().shows_rows)
    }

    /// `CS 2301`, `Due 10/23` and the count `1230` pass for 2x2 boards. They are titles if boards of
    /// another size follow.
    fn may_be_a_title(&self, line: &str, first: &BoardBlock) -> bool {
        let is_inferred_2x2 = self.spec.size.is_none() && first.boards.0.board.size().cells() == 4;
        let has_other_words = !self.is_grid && self.reading.has_words && first.role().is_none();
        let is_count = line.trim().parse::<u32>().is_ok();
        is_inferred_2x2 && (has_other_words || is_count)
    }

    /// Refuses a board whose shape is unknown, and a grid that is larger than the size that is known.
    fn check_size(&self, keep_going: bool) -> Result<()> {
        let reading = &self.reading;
        match (&reading.content, self.spec.size) {
            (TextContent::Ambiguous(sizes), None) => {
                // Eight cells are more often a 3x3 board that lacks one, as later records will show.
                let may_be_bad_record = keep_going && size::is_square_number(sizes[0].cells() + 1);
                if may_be_bad_record { Ok(()) } else { Err(reading.error()) }
            }
            (TextContent::Boards(_), Some(known))
                if self.is_grid && reading.row().tiles > known.cells() =>
            {
                reading.with_spec(self.spec).boards().map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Refuses a board of more cells than any size has, so that no piece of it is taken for one.
    fn check_is_not_too_large(&self) -> ReadResult<()> {
        let reading = &self.reading;
        let is_short = reading.row().width <= 16 && reading.content != TextContent::NearMiss;
        if reading.has_boards() || is_short {
            return Ok(());
        }
        let mut board = LargeBoard::default();
        let mut feed = self.feed;
        while feed.place.at - self.feed.place.at < LIMIT / 2 {
            match feed.line() {
                Ok(Some(line)) if board.add(&normalize(&line)) => {}
                Err(Stop::More) if board.seems_large() => return Err(Stop::More),
                _ => break,
            }
        }
        let blame = |error: Error| error.showing(reading.text()).below(self.feed.place.lines);
        board.check().map_err(|error| Stop::Fatal(blame(error)))
    }
}

fn first_number(line: &str) -> Option<u64> {
    first_field(line)?.text.parse().ok()
}

/// Whether two lines' first numbers count up. If the first line ends as it begins, its board may as
/// well come first, with its distance after it.
fn have_serial_numbers(line: &str, next: &str) -> bool {
    let last = line.trim_end().rsplit(|c: char| !c.is_ascii_digit()).next();
    let first = first_number(line).filter(|first| last != Some(&first.to_string()));
    first.is_some_and(|first| first_number(next) == Some(first + 1))
}

/// Whether a line has the numbers for a row of each of two grids. Each row may have a blank that is
/// no number, and those of small boards may be packed.
fn has_two_rows(line: &str, size: Size) -> bool {
    let fewest = 2 * size.cols() - 2;
    let has_enough_digits = line.matches(char::is_numeric).nth(fewest - 1).is_some();
    let numbers = line.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty());
    let may_be_packed = size.cells() <= 16;
    has_enough_digits
        && (may_be_packed || (fewest..=fewest + 2).contains(&numbers.take(fewest + 3).count()))
}

/// Whether rows may follow. `1 2 3 4` is a board, but may also be the top of one. `1 2/3 4` and
/// `7: 1 2 3 0` may not.
fn may_begin_a_grid(line: &TextLine) -> bool {
    let row = line.reading.row();
    let has_cells = matches!(line.kind, LineKind::Boards(_) | LineKind::Bad) || line.is_row();
    let is_bare = |cells: usize| row.has_width(cells) && row.highest_tile() <= cells;
    has_cells && !row.shows_rows && line.reading.cell_count().is_none_or(is_bare)
}

/// A grid that begins with a bracket, as `[[1 2 3]` does, ends where that closes.
fn are_a_whole_grid(rows: &[Reading]) -> bool {
    let open: isize = rows.iter().map(|row| row.lexed.open_brackets()).sum();
    rows.len() == MOST_ROWS || rows[0].lexed.open_brackets() > 0 && open <= 0
}

fn is_next_row(rows: &[Reading], line: &TextLine) -> bool {
    let top = &rows[0];
    let next = &line.reading;
    (is_as_wide(top, next) || next.is_row_with_remark(top.row().width)) && has_new_tiles(rows, next)
}

/// `4 5` is as wide as `1 2 3`, since its blank may be a space. `Case 12` is not, since it has a word.
fn is_as_wide(top: &Reading, next: &Reading) -> bool {
    let top = top.row();
    let row = next.row();
    let is_packed_alike = top.is_packed && row.has_width(top.width);
    let is_title = skip::is_numbered_title(next) && !is_packed_alike;
    let widths_agree = row.width.abs_diff(top.width) <= 1 && row.width.max(top.width) > 1;
    widths_agree && !is_title && !row.shows_rows
}

/// The top row of the next grid repeats tiles. A row with one wrong cell still has half of them new.
fn has_new_tiles(rows: &[Reading], next: &Reading) -> bool {
    let known = rows.iter().fold(0, |known, row| known | row.row().tile_set);
    let new = (next.row().tile_set & !known).count_ones() as usize;
    new > 0 && 2 * new >= next.row().tiles
}
