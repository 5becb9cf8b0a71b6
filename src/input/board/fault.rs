//! Says why a text is no board, in the user's own terms.

use std::collections::BTreeSet;

use super::atom;
use super::cells::{self, Cell, Flaw, Row, Spelling};
use super::lexer::Token;
use super::search::{self, Miss};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::{MAX_CELLS, MAX_TABLE_CELLS, Size, too_many_cells};

pub(super) const TWO_BOARDS: &str = "there are two boards, where one is wanted";
const LOST_BLANK: &str =
    "the blank is missing, as when a spreadsheet drops a leading 0 or a final dot";
const SPREADSHEET_ADVICE: &str = "store boards as text, or write them with slashes (123/.46/758)";

/// The size that the writer of some cells most likely meant, or why there is no such puzzle.
pub(super) fn likely_size(tokens: &[Token<'_>]) -> Result<Size> {
    let cells = cells::all(tokens, None);
    let distinct = cells.iter().map(|&(cell, _)| cell).collect::<BTreeSet<_>>().len();
    let cols = Row::of(tokens, None).first_width;
    let has_rows = cols > 0 && cells.len().is_multiple_of(cols);
    let is_large = distinct > MAX_TABLE_CELLS + 1;
    match has_rows.then(|| Size::new(cells.len() / cols, cols)) {
        Some(size) if size.is_ok() || is_large && cells.len() <= distinct + 1 => size,
        _ if distinct > MAX_CELLS + 1 => Err(too_many_cells(distinct)),
        _ if is_large => Ok(Size::FOUR_BY_FOUR),
        _ if cells.iter().any(|&(cell, _)| matches!(cell, "10" | "11")) => Size::new(3, 4),
        _ => Ok(Size::THREE_BY_THREE),
    }
}

/// For a board that shows no rows, and reads at each of these sizes.
pub(super) fn ambiguous(sizes: &[Size], text: &str) -> Error {
    let names = sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ");
    let cause = format!("the board could be {names}: say which with --size, or show its rows");
    Error::input(match (sizes[0].cells(), text.contains(['0', '.', 'x', 'X', '_'])) {
        (8, true) => format!("{cause}. If it is 3x3, it has 8 cells, and a tile is missing"),
        (8, false) => format!("{cause}. If it is 3x3, {LOST_BLANK}; {SPREADSHEET_ADVICE}"),
        _ => cause,
    })
}

pub(super) fn explain(tokens: &[Token<'_>], spelling: Spelling) -> Error {
    Error::input(match search::boards(tokens, spelling) {
        Ok(_) => TWO_BOARDS,
        Err(Miss::TooManyCells) => "there are hundreds of cells, and a board has at most 16",
        Err(Miss::TooManyBoards) => "there are three boards or more, and a record has two",
        Err(Miss::Strays(strays)) => return explain_strays(&tokens[strays], spelling),
    })
}

fn explain_strays(tokens: &[Token<'_>], spelling: Spelling) -> Error {
    let size = spelling.size;
    if let Some(token) = tokens.iter().find(|token| atom::is_rounded(token.text)) {
        let cause = format!("a spreadsheet has rounded this as a number; {SPREADSHEET_ADVICE}");
        return Error::input(cause).showing(token.text);
    }
    // Among packed boards, the one that doesn't read is to blame.
    let is_whole = |token: &&Token<'_>| token.text.len() + 2 >= size.cells().max(6);
    let whole = tokens.iter().filter(is_whole).find(|&&token| spelling.take(&[token], 0).is_none());
    if let Some(whole) = whole {
        let digits = whole.text.strip_suffix(".0").unwrap_or(whole.text);
        if size.cells() == 9 && digits.len() == 8 && cells::distinct_tiles(&[*whole], size) == 8 {
            return Error::input(format!("{LOST_BLANK}; {SPREADSHEET_ADVICE}")).showing(whole.text);
        }
    }
    let cells = cells::all(whole.map_or(tokens, std::slice::from_ref), Some(size));
    let board_len = if cells.len() == 2 * size.cells() { size.cells() } else { cells.len().max(1) };
    let flawed =
        cells.chunks(board_len).find_map(|cells| Some((spelling.board(cells).err()?, cells)));
    Error::input(match flawed {
        Some((flaw, cells)) => explain_flaw(&flaw, cells, spelling),
        None if cells.is_empty() => "there is no board".into(),
        None => format!("the cells are not in {} rows of {}", size.rows(), size.cols()),
    })
}

fn explain_flaw(flaw: &Flaw<'_>, cells: &[Cell<'_>], spelling: Spelling) -> String {
    let (size, wanted) = (spelling.size, spelling.size.cells());
    let is_missing =
        |tile: &u8| cells.iter().all(|(text, _)| spelling.value(text, cells) != Some(*tile));
    let shift = u8::from(spelling.numbers_tiles_from_zero());
    let missing = match (1..=size.tiles() as u8).find(is_missing) {
        Some(tile) => format!("tile {} is missing", tile - shift),
        None => "the blank is missing".into(),
    };
    let counted = |count| format!("{count} cells, where a {size} board has {wanted}");
    match *flaw {
        Flaw::Count(1) => format!("1 cell, where a {size} board has {wanted}"),
        Flaw::Count(count) if count + 1 == wanted => counted(count) + ": " + &missing,
        Flaw::Count(count) if count == wanted + 1 && spelling.board(&cells[1..]).is_ok() => {
            counted(count) + ": if the first is an id, put a tab or a colon after it"
        }
        Flaw::Count(count) => counted(count),
        Flaw::Foreign(text) => {
            format!("{} is no tile of a {size} board, and {missing}", excerpt(text))
        }
        Flaw::TileTwice(tile) => format!("tile {tile} appears twice, and {missing}"),
        Flaw::TwoBlanks(one, other) => {
            format!(
                "{} and {} can't both be the blank, and {missing}",
                excerpt(one),
                excerpt(other)
            )
        }
    }
}
