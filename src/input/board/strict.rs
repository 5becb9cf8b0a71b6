//! Strict reading: a text is one board or two, and the cells beside them must be harmless.
//!
//! An id or a distance is harmless. Anything that could be what is left of another board is not.

use std::ops::Range;

use super::atom;
use super::cells::{self, CellList, WrittenCell};
use super::find::{Finder, PackedNumbers};
use super::lexer::TOO_MANY_CELLS;
use super::parser::{BoardParser, ParsedBoard};
use super::roles::{self, Boards};
use crate::puzzle::Size;

/// Why some cells are not one or two boards.
pub(super) enum StrictError {
    TooManyCells,
    TooManyBoards,
    /// A label such as `8x2:` says that they have this size.
    OtherSize(Size),
    /// These cells are no board, and are not harmless either.
    Strays(Range<usize>),
}

pub(super) fn boards(cells: &CellList<'_>, parser: BoardParser) -> Result<Boards, StrictError> {
    let list = &cells.list[..];
    let size = parser.size;
    // Some programs write the width first, so a stated size fits either way round.
    let fits = |stated: &Size| {
        stated.cells() == size.cells() && [size.rows(), size.cols()].contains(&stated.rows())
    };
    if list.len() >= TOO_MANY_CELLS {
        return Err(StrictError::TooManyCells);
    } else if let Some(stated) = cells.stated_size.filter(|stated| !fits(stated)) {
        return Err(StrictError::OtherSize(stated));
    }
    let mut found = Finder::new(cells, parser, PackedNumbers::All).boards();
    let first = found.next().ok_or(StrictError::Strays(0..list.len()))?;
    let second = found.next();
    if found.next().is_some() {
        return Err(StrictError::TooManyBoards);
    }
    let check = |before, after| check_strays(list, before, after, size, second.is_some());
    check(None, Some(&first))?;
    check(Some(&first), second.as_ref())?;
    let Some(second) = &second else {
        return Ok((roles::of_one(cells, &first), roles::named_goal_after(cells, &first)));
    };
    check(Some(second), None)?;
    Ok(roles::of_two(cells, &first, second))
}

/// Checks the cells between two boards. `None` stands for an end of the text.
fn check_strays(
    cells: &[WrittenCell<'_>],
    before: Option<&ParsedBoard>,
    after: Option<&ParsedBoard>,
    size: Size,
    is_pair: bool,
) -> Result<(), StrictError> {
    let start = before.map_or(0, |board| board.end);
    let end = after.map_or(cells.len(), |board| board.first);
    let strays = &cells[start..end];
    if count_written(strays) == 0 || (start, end) == (0, 1) && numbers_a_list(cells) {
        return Ok(());
    }
    // In `7 1 2 3 4 5 6 7 8 0`, nothing sets the first number apart from the cells.
    let is_set_apart = |board: Option<&ParsedBoard>, at: usize| {
        board.zip(cells.get(at)).is_none_or(|(board, cell)| board.is_ended_by(cell.gap))
    };
    if !is_set_apart(before, start) || !is_set_apart(after, end) {
        return Err(StrictError::Strays(0..cells.len()));
    }
    let is_harmless = if is_pair {
        is_too_little_for_a_board(strays, size)
    } else {
        is_a_short_number(strays, size) || before.is_none() && is_an_id(strays, size)
    };
    // A `#` may begin a comment that hides the board. That is for the reader of lines to settle.
    let has_hash = strays.iter().any(|cell| cell.text.starts_with('#'));
    if is_harmless && !has_hash { Ok(()) } else { Err(StrictError::Strays(start..end)) }
}

/// `1. 1 2 3 4 5 6 7 8 0` numbers a list, and NumPy's `1. 2. 3.` doesn't.
fn numbers_a_list(cells: &[WrittenCell<'_>]) -> bool {
    atom::is_dotted(cells[0].text) && !atom::is_dotted(cells[1].text)
}

fn count_written(cells: &[WrittenCell<'_>]) -> usize {
    cells.iter().filter(|cell| !cell.is_optional && !cell.text.is_empty()).count()
}

fn count_characters(cells: &[WrittenCell<'_>]) -> usize {
    cells.iter().filter(|cell| !cell.is_optional).map(|cell| cell.text.chars().count()).sum()
}

/// Beside a pair, `1041 27` is an id and a distance, and not what is left of a third board.
fn is_too_little_for_a_board(cells: &[WrittenCell<'_>], size: Size) -> bool {
    let are_few_tiles = || cells::distinct_tiles(cells, size) + 1 < size.tiles().min(9);
    count_characters(cells) + 2 <= size.cells()
        || are_few_tiles() && count_written(cells) < size.cells()
}

/// Beside one board, `27` is a distance, but `123.4` may be a goal that is cut off.
fn is_a_short_number(cells: &[WrittenCell<'_>], size: Size) -> bool {
    count_characters(cells) <= (size.cells() / 2 - 1).min(3)
}

/// Before one board, `20240017` is an id, but `12345678` may be a start that has lost a cell.
fn is_an_id(cells: &[WrittenCell<'_>], size: Size) -> bool {
    count_written(cells) == 1 && size.cells() >= 9 && !cells::resemble_a_board(cells, size)
}
