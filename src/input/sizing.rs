//! Finds a board's size by trying them all, so that no rule of reading is written twice.

use std::collections::BTreeSet;

use super::boards::{self, LOST_BLANK, SPREADSHEET_ADVICE};
use super::tokens::{self, Gap, Token};
use crate::error::{Error, Result};
use crate::puzzle::{MAX_CELLS, MAX_TABLE_CELLS, Size, too_many_cells};

/// A longer text is not worth trying at every size.
pub(super) const LONGEST_TRIED: usize = 4096;

/// The sizes to try.
pub(super) fn candidates(known: Option<Size>) -> impl Iterator<Item = Size> {
    Size::all().filter(move |&size| known.is_none_or(|known| known == size))
}

/// Chooses among the sizes that read `text`. The largest wins, as a small grid can begin a large one.
pub(super) fn choose(fitting: &[Size], text: &str) -> Result<Option<Size>> {
    let most = fitting.iter().map(|size| size.cells()).max();
    let mut largest: Vec<_> =
        fitting.iter().copied().filter(|size| Some(size.cells()) == most).collect();
    if largest.len() <= 1 {
        return Ok(largest.pop());
    }
    let names: Vec<_> = largest.iter().map(Size::to_string).collect();
    let mut cause = format!(
        "the board could be {}: say which with --size, or show its rows",
        names.join(" or ")
    );
    match (most, text.contains(['0', '.', 'x', 'X', '_'])) {
        (Some(8), true) => cause += ". If it is 3x3, it has 8 cells, and a tile is missing",
        (Some(8), false) => cause += &format!(". If it is 3x3, {LOST_BLANK}; {SPREADSHEET_ADVICE}"),
        _ => {}
    }
    Err(Error::input(cause).showing(text))
}

/// The size that the writer of an unreadable board most likely meant, for the sake of the message.
pub(super) fn likely(text: &str) -> Result<Size> {
    let tokens: Vec<_> =
        tokens::split(text).cells.into_iter().filter(|token| !token.optional).collect();
    let packed = boards::seem_packed(&tokens, Size::THREE_BY_THREE);
    let mut cells: Vec<(&str, Gap)> = Vec::new();
    for token in &tokens {
        let mut gap = token.gap;
        cells.extend(
            token
                .text
                .split_inclusive(|_| packed)
                .take(tokens::TOO_MANY)
                .map(|cell| (cell, std::mem::replace(&mut gap, Gap::None))),
        );
    }
    let distinct = cells.iter().map(|&(cell, _)| cell).collect::<BTreeSet<_>>().len();
    if distinct > MAX_CELLS + 1 {
        return Err(too_many_cells(distinct).showing(text));
    }
    let first_row = (2..cells.len()).find(|&at| cells[at].1 > cells[1].1).unwrap_or(0);
    let by_rows = Size::checked(cells.len() / first_row.max(1), first_row)
        .filter(|size| size.cells() == cells.len());
    let by_tiles =
        Size::checked(3, 4).filter(|_| cells.iter().any(|&(cell, _)| matches!(cell, "10" | "11")));
    Ok(by_rows.or(by_tiles).unwrap_or(Size::THREE_BY_THREE))
}

/// The size at which `read` succeeds on a normalized text, and what it gives.
pub(super) fn infer<T>(
    known: Option<Size>,
    text: &str,
    read: impl Fn(Size) -> Result<T>,
) -> Result<(Size, T)> {
    let size = match known {
        Some(size) => size,
        None => {
            // By far the most common, and nothing larger can be written without a 9.
            if !text.contains('9')
                && let Ok(found) = read(Size::THREE_BY_THREE)
            {
                return Ok((Size::THREE_BY_THREE, found));
            }
            let fitting: Vec<_> = Size::all().filter(|&size| read(size).is_ok()).collect();
            choose(&fitting, text)?.map_or_else(|| likely(text), Ok)?
        }
    };
    Ok((size, read(size)?))
}

/// Each cell's number, if it has one. A lone token is a packed row.
pub(super) fn numbers_in_row(tokens: &[Token<'_>]) -> impl Iterator<Item = Option<i64>> {
    let cells = tokens.iter().flat_map(|token| token.text.split_inclusive(|_| tokens.len() == 1));
    cells.map(boards::number)
}

/// The numbers of a line's cells, if it has no words and could be either a row or a small board.
fn row_of(line: &str) -> Option<Vec<Option<i64>>> {
    let tokens::Tokens { cells, words } = tokens::split(line);
    let row: Vec<_> = numbers_in_row(&cells).collect();
    let fits = (4..=MAX_TABLE_CELLS / 2).contains(&row.len());
    (fits && words.is_empty() && !tokens::show_rows(&cells)).then_some(row)
}

pub(super) fn may_be_a_row(line: &str) -> bool {
    row_of(line).is_some()
}

/// Whether `first`, which may read as a small board, is rather the row over `next` in a larger grid.
pub(super) fn begins_a_grid(first: &str, next: &str) -> bool {
    row_of(first).zip(row_of(next)).is_some_and(|(first, next)| {
        next.into_iter().flatten().any(|cell| cell > first.len() as i64)
    })
}
