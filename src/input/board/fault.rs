//! Says why a text is no board, in the user's own terms.

use std::collections::BTreeSet;

use super::atom;
use super::cells::{self, Cell, GridRow, Slip, Spelling};
use super::lexer::Token;
use super::search::{self, Miss};
use crate::error::{Error, Flaw, excerpt};
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

const LOST_BLANK: &str =
    "the blank is missing, as when a spreadsheet drops a leading 0 or a final dot";
const SPREADSHEET_ADVICE: &str = "store boards as text, or write them with slashes (123/.46/758)";

/// The size that the writer of some cells most likely meant.
pub(super) fn likely_size(tokens: &[Token<'_>]) -> Size {
    let cells = cells::all(tokens, None);
    let distinct = cells.iter().map(|&(cell, _)| cell).collect::<BTreeSet<_>>().len();
    let is_large = distinct > 13;
    // A start and its goal have each tile twice.
    let boards = if cells.len() > 12 && 3 * distinct < 2 * cells.len() { 2 } else { 1 };
    let by_rows = || {
        let cols = GridRow::of(tokens, None).first_width;
        let is_whole = cols > 0 && cells.len().is_multiple_of(boards * cols);
        (is_whole && (boards == 1 || is_large))
            .then(|| Size::checked(cells.len() / boards / cols, cols))?
    };
    let nearest_side = (distinct + distinct.isqrt()).isqrt().min(MAX_CELLS.isqrt());
    let has_tens = cells.iter().any(|&(cell, _)| matches!(cell, "10" | "11"));
    let by_count = || match is_large {
        true => Size::checked(nearest_side, nearest_side),
        false => Size::checked(3, 3 + usize::from(has_tens)),
    };
    by_rows().or_else(by_count).unwrap_or(Size::THREE_BY_THREE)
}

pub(super) fn two_boards() -> Error {
    Error::input("there are two boards, where one is wanted").with_flaw(Flaw::TooManyBoards)
}

pub(crate) fn is_one_short_of_a_square(cells: usize) -> bool {
    (cells + 1).isqrt().pow(2) == cells + 1
}

/// For a board that shows no rows, and reads at each of these sizes.
pub(super) fn ambiguous(sizes: &[Size], text: &str) -> Error {
    let names = sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ");
    let (cells, side) = (sizes[0].cells(), (sizes[0].cells() + 1).isqrt());
    let if_square = match cells {
        8 if !text.contains(['0', '.', 'x', 'X', '_']) => {
            format!(". If it is 3x3, {LOST_BLANK}; {SPREADSHEET_ADVICE}")
        }
        _ if is_one_short_of_a_square(cells) => {
            format!(". If it is {side}x{side}, it has {cells} cells, and one is missing")
        }
        _ => String::new(),
    };
    Error::input(format!("the board could be {names}: say which with "))
        .remedy(Remedy::Size, &format!(", or show its rows{if_square}"))
        .with_flaw(Flaw::UnknownShape)
}

pub(super) fn explain(tokens: &[Token<'_>], spelling: Spelling) -> Error {
    match search::boards(tokens, spelling) {
        Ok(_) => two_boards(),
        Err(Miss::TooManyCells) => Error::input(format!(
            "there are hundreds of cells, and a board has at most {MAX_CELLS}"
        ))
        .with_flaw(Flaw::TooLarge),
        Err(Miss::TooManyBoards) => {
            Error::input("there are three boards or more, and a record has two")
                .with_flaw(Flaw::TooManyBoards)
        }
        Err(Miss::Strays(strays)) => explain_strays(&tokens[strays], spelling),
    }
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
            let error = Error::input(format!("{LOST_BLANK}; {SPREADSHEET_ADVICE}"));
            return error.with_flaw(Flaw::CellCount { found: 8, wanted: 9 }).showing(whole.text);
        }
    }
    let cells = cells::all(whole.map_or(tokens, std::slice::from_ref), Some(size));
    let board_len = if cells.len() == 2 * size.cells() { size.cells() } else { cells.len().max(1) };
    let flawed =
        cells.chunks(board_len).find_map(|cells| Some((spelling.board(cells).err()?, cells)));
    match flawed {
        Some((slip, cells)) => explain_slip(&slip, cells, spelling),
        None if cells.is_empty() => Error::input("there is no board").with_flaw(Flaw::NoBoard),
        None => {
            Error::input(format!("the cells are not in {} rows of {}", size.rows(), size.cols()))
                .with_flaw(Flaw::Rows)
        }
    }
}

fn explain_slip(slip: &Slip<'_>, cells: &[Cell<'_>], spelling: Spelling) -> Error {
    let (size, wanted) = (spelling.size, spelling.size.cells());
    let is_missing =
        |tile: &u8| cells.iter().all(|(text, _)| spelling.value(text, cells) != Some(*tile));
    let missing = (1..=size.tiles() as u8).find(is_missing).unwrap_or(0);
    let lack = match missing {
        0 => "the blank is missing".into(),
        tile => format!("tile {} is missing", tile - u8::from(spelling.numbers_tiles_from_zero())),
    };
    let (cause, flaw) = match *slip {
        Slip::Count(found) => {
            let plural = if found == 1 { "" } else { "s" };
            let mut cause = format!("{found} cell{plural}, where {size} has {wanted}");
            if found + 1 == wanted {
                cause += &format!(": {lack}");
            } else if found == wanted + 1 && spelling.board(&cells[1..]).is_ok() {
                cause += ": if the first is an id, put a tab or a colon after it";
            }
            (cause, Flaw::CellCount { found, wanted })
        }
        Slip::Foreign(text) => (
            format!("{} is no tile of {size}, and {lack}", excerpt(text)),
            Flaw::NoTile { text: text.into(), missing },
        ),
        Slip::TileTwice(text, tile) => {
            (format!("tile {text} appears twice, and {lack}"), Flaw::Repeated { tile, missing })
        }
        Slip::TwoBlanks(one, other) => (
            format!("{} and {} can't both be the blank, and {lack}", excerpt(one), excerpt(other)),
            Flaw::Repeated { tile: 0, missing },
        ),
    };
    Error::input(cause).with_flaw(flaw)
}
