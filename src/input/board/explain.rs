//! Says why a text is not a board, in the user's own terms.

use super::atom;
use super::cells::{self, CellList, Unpacked, WrittenCell};
use super::parser::{BoardParser, CellError};
use super::size::is_square_number;
use super::strict::{self, StrictError};
use crate::error::{Error, Flaw};
use crate::message::excerpt;
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

const LOST_BLANK: &str =
    "the blank is missing, as when a spreadsheet drops a leading 0 or a final dot";
const SPREADSHEET_ADVICE: &str = "store boards as text, or write them with slashes (123/.46/758)";

pub(super) fn two_boards() -> Error {
    Error::input("there are two boards, where one is wanted").with_flaw(Flaw::TooManyBoards)
}

/// The error for a board that can be read at each of these sizes.
pub(crate) fn unknown_shape(sizes: &[Size], text: &str) -> Error {
    let names = sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ");
    let cells = sizes[0].cells();
    let mut advice = String::from(", or show its rows");
    if text.trim().contains('\n') {
        advice += " by brackets or slashes, since a list may be wrapped";
    }
    if cells == 8 && !text.contains(['0', '.', 'x', 'X', '_']) {
        advice += &format!(". If it is 3x3, {LOST_BLANK}; {SPREADSHEET_ADVICE}");
    } else if is_square_number(cells + 1) {
        let side = (cells + 1).isqrt();
        advice += &format!(". If it is {side}x{side}, it has {cells} cells, and one is missing");
    }
    Error::input(format!("the board could be {names}: say which with "))
        .remedy(Remedy::Size, &advice)
        .with_flaw(Flaw::UnknownShape)
}

/// The error for cells that are not one board of the parser's size.
pub(super) fn no_board(cells: &CellList<'_>, parser: BoardParser) -> Error {
    let (cause, flaw) = match strict::boards(cells, parser) {
        Ok(_) => return two_boards(),
        Err(StrictError::Strays(strays)) => return explain_strays(&cells.list[strays], parser),
        Err(StrictError::OtherSize(stated)) => {
            (format!("this says {stated}, where the boards are {}", parser.size), Flaw::Rows)
        }
        Err(StrictError::TooManyCells) => (
            format!("there are hundreds of cells, and a board has at most {MAX_CELLS}"),
            Flaw::TooLarge,
        ),
        Err(StrictError::TooManyBoards) => {
            ("there are three boards or more, and a record has two".into(), Flaw::TooManyBoards)
        }
    };
    Error::input(cause).with_flaw(flaw)
}

fn explain_strays(strays: &[WrittenCell<'_>], parser: BoardParser) -> Error {
    let size = parser.size;
    if let Some(cell) = strays.iter().find(|cell| atom::is_rounded(cell.text)) {
        let cause = format!("a spreadsheet has rounded this as a number; {SPREADSHEET_ADVICE}");
        return Error::input(cause).showing(cell.text);
    }
    // Among packed boards, the one that doesn't read is to blame.
    let is_bad_packed_board = |cell: &&WrittenCell<'_>| {
        cell.text.len() + 2 >= size.cells().max(6) && parser.board_at(&[**cell], 0).is_none()
    };
    let packed = strays.iter().find(is_bad_packed_board);
    if let Some(packed) = packed.filter(|packed| has_lost_its_blank(packed, size)) {
        let error = Error::input(format!("{LOST_BLANK}; {SPREADSHEET_ADVICE}"));
        return error.with_flaw(Flaw::CellCount { found: 8, wanted: 9 }).showing(packed.text);
    }
    let written = packed.map_or(strays, std::slice::from_ref);
    let is_packed = cells::seem_packed(written, Some(size));
    let parser = if is_packed { parser.for_packed(written.first()) } else { parser };
    let mut cells: Vec<_> = Unpacked::by_looks(written, Some(size)).collect();
    if cells.len() + 1 == size.cells()
        && let Some(at) = written.iter().position(WrittenCell::may_be_bullet)
        && written.iter().filter(|cell| cell.is_optional).count() == 1
    {
        // A single bullet among too few cells is the blank.
        cells = Unpacked::new(written, is_packed, Some(at)).collect();
    }
    if cells.is_empty() {
        return Error::input("there is no board").with_flaw(Flaw::NoBoard);
    }
    let is_pair = cells.len() == 2 * size.cells();
    for board in cells.chunks(if is_pair { size.cells() } else { cells.len() }) {
        if let Some(error) = first_error(board, parser) {
            return explain_cells(error, board, parser);
        }
    }
    Error::input(format!("the cells are not in {} rows of {}", size.rows(), size.cols()))
        .with_flaw(Flaw::Rows)
}

/// Whether this is `12345678` or `12345678.0`, where a 3x3 board is due.
fn has_lost_its_blank(packed: &WrittenCell<'_>, size: Size) -> bool {
    let digits = packed.text.strip_suffix(".0").unwrap_or(packed.text);
    size.cells() == 9 && digits.len() == 8 && cells::distinct_tiles(&[*packed], size) == 8
}

fn first_error(cells: &[WrittenCell<'_>], parser: BoardParser) -> Option<CellError> {
    if cells.len() != parser.size.cells() {
        return Some(CellError::Count);
    }
    parser.permutation(&mut cells.iter().copied()).err()
}

fn explain_cells(error: CellError, cells: &[WrittenCell<'_>], parser: BoardParser) -> Error {
    let size = parser.size;
    let with_value = |value| cells.iter().find(|cell| parser.value(cell) == Some(value));
    let missing = (1..=size.tiles() as u8).find(|&tile| with_value(tile).is_none()).unwrap_or(0);
    let lack = match missing {
        0 => "the blank is missing".into(),
        tile => format!("tile {} is missing", tile - u8::from(parser.numbers_tiles_from_zero())),
    };
    let (cause, flaw) = match error {
        CellError::Count => {
            let found = cells.len();
            let wanted = size.cells();
            let plural = if found == 1 { "" } else { "s" };
            let mut cause = format!("{found} cell{plural}, where {size} has {wanted}");
            if found + 1 == wanted {
                cause += &format!(": {lack}");
            } else if found == wanted + 1 && first_error(&cells[1..], parser).is_none() {
                cause += ": if the first is an id, put a tab or a colon after it";
            }
            (cause, Flaw::CellCount { found, wanted })
        }
        CellError::NoTile(at) => (
            format!("{} is not a tile of {size}, and {lack}", excerpt(cells[at].text)),
            Flaw::NoTile { text: cells[at].text.into(), missing },
        ),
        CellError::Repeated(at, 0) => {
            let one = excerpt(with_value(0).map_or("", |cell| cell.text));
            let other = excerpt(cells[at].text);
            let cause = format!("{one} and {other} can't both be the blank, and {lack}");
            (cause, Flaw::Repeated { tile: 0, missing })
        }
        CellError::Repeated(at, tile) => (
            format!("tile {} appears twice, and {lack}", cells[at].text),
            Flaw::Repeated { tile, missing },
        ),
    };
    Error::input(cause).with_flaw(flaw)
}
