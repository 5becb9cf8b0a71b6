//! Infers the size of boards, for strict reading and for a scan alike.
//!
//! The most cells win, since a small board can be a piece of a large one. Of the shapes that so many
//! cells can be read at, a square wins. Any other tie is an error.

use std::collections::BTreeSet;

use super::atom::CellValue;
use super::cells::{CellList, Unpacked, WrittenCell};
use super::find::PackedNumbers;
use super::lexer::Gap;
use super::parser::{BoardParser, MOST_PACKED};
use super::row::GridRow;
use crate::error::Result;
use crate::puzzle::{Blank, MAX_CELLS, Size};

/// What is known about the boards before they are read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BoardSpec {
    pub(crate) size: Option<Size>,
    pub(crate) blank: Option<Blank>,
}

/// The shapes at which some cells can be read, and what the first of them gave.
pub(crate) struct SizeFit<T> {
    pub(crate) found: T,
    /// There are several only if the text doesn't show which is meant.
    pub(crate) sizes: Vec<Size>,
}

impl BoardSpec {
    pub(crate) fn sized(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    pub(crate) fn without_size(self) -> Self {
        Self { size: None, ..self }
    }

    /// The sizes that a board may have.
    pub(crate) fn sizes(self) -> impl Iterator<Item = Size> {
        (4..=MAX_CELLS).flat_map(move |cells| self.shapes(cells))
    }

    /// The sizes that a board of so many cells may have. A square comes first.
    pub(super) fn shapes(self, cells: usize) -> impl Iterator<Item = Size> {
        let is_possible = self.size.is_none_or(|size| size.cells() == cells);
        let side = cells.isqrt();
        let rows = [side].into_iter().chain((2..=cells / 2).filter(move |&rows| rows != side));
        let sizes = rows.take_while(move |_| is_possible).filter_map(move |rows| {
            Size::checked(rows, cells / rows).filter(|size| size.cells() == cells)
        });
        sizes.filter(move |&size| {
            self.size.is_none_or(|known| known == size) && self.check(size).is_ok()
        })
    }

    /// Tries to `read` a board at each shape of so many cells.
    pub(crate) fn fit<T>(
        self,
        cells: usize,
        mut read: impl FnMut(Size) -> Option<T>,
    ) -> Option<SizeFit<T>> {
        let mut fitting = self.shapes(cells).filter_map(|size| Some((size, read(size)?)));
        let (first, found) = fitting.next()?;
        let mut sizes = vec![first];
        if !first.is_square() {
            sizes.extend(fitting.map(|(size, _)| size));
            sizes.sort();
        }
        Some(SizeFit { found, sizes })
    }

    /// The size to go by where no board shows one. It is 3x3, unless the blank rules that out.
    pub(crate) fn usual_size(self) -> Size {
        let fitting = || self.shapes(9).chain(self.sizes()).next();
        self.size.or_else(fitting).unwrap_or(Size::THREE_BY_THREE)
    }

    pub(super) fn parser(self, size: Size) -> BoardParser {
        BoardParser::new(size, self.blank)
    }

    /// Refuses a size at which the blank would be a tile.
    pub(crate) fn check(self, size: Size) -> Result<()> {
        self.blank.map_or(Ok(()), |blank| blank.check(size))
    }
}

/// Whether a list of its cells is long enough to be wrapped, and needs no rows to show its shape.
pub(crate) fn is_large_square(size: Size) -> bool {
    size.is_square() && size.cells() >= 16
}

pub(crate) fn is_square_number(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// A quick test, which most rows and titles fail, of whether there may be a board of so many cells.
/// That takes a digit for each tile up to 9, and on a board larger than 3x3 an 8 or a 9 among them.
pub(super) fn has_digits_for(cells: &CellList<'_>, count: usize) -> bool {
    let mut digits =
        cells.list.iter().flat_map(|cell| cell.text.bytes()).filter(u8::is_ascii_digit);
    digits.clone().nth((count - 2).min(8)).is_some()
        && (count <= 9 || digits.any(|digit| digit >= b'8'))
}

/// The numbers of cells that are worth trying for a line or a grid, from the most down. A board that
/// is too large to be packed shows its tiles as numbers.
pub(super) fn cell_counts(cells: &CellList<'_>) -> impl Iterator<Item = usize> {
    let seen = cells.list.iter().fold(1, |seen, cell| seen | cell.bit());
    // Tiles that count from 0 end at two less than the cells.
    let most = (seen.trailing_ones() as usize + 1).clamp(MOST_PACKED, MAX_CELLS);
    (4..=most).rev().filter(|&count| has_digits_for(cells, count))
}

/// The same for the normalized text of a log. A log has every small number somewhere, so here the
/// tiles must follow one another.
pub(crate) fn cell_counts_in_log(text: &str) -> impl Iterator<Item = usize> + use<> {
    let cells = CellList::of_log(text);
    let mut counts = 0;
    for first in 0..cells.list.len() {
        let rest = &cells.list[first..];
        counts |= permutation_lengths(rest, false) | permutation_lengths(rest, true);
    }
    // The blank may be a space or an empty cell, which makes one cell more.
    counts |= counts << 1;
    (4..=MAX_CELLS).rev().filter(move |count| counts >> count & 1 == 1)
}

/// A bit for each `n` such that the first `n` cells hold the tiles 1 to `n - 2`, and no tile twice.
fn permutation_lengths(cells: &[WrittenCell<'_>], is_packed: bool) -> u128 {
    let mut unpacked = Unpacked::new(cells, is_packed, None);
    let mut tiles = 1u128;
    let mut lengths = 0;
    for count in 1..=if is_packed { MOST_PACKED } else { MAX_CELLS } {
        let Some(cell) = unpacked.next().filter(|cell| count == 1 || cell.gap != Gap::Word) else {
            break;
        };
        let hexadecimal = || u8::from_str_radix(cell.text, 16).ok().filter(|_| is_packed);
        let bit = match cell.value {
            CellValue::Number(tile @ 1..128) => 1 << tile,
            CellValue::Number(..1) => 0,
            CellValue::Blank => hexadecimal().map_or(0, |tile| 1 << tile),
            CellValue::Number(_) | CellValue::Other => break,
        };
        if tiles & bit != 0 {
            break;
        }
        tiles |= bit;
        let Some(used) = unpacked.used() else { continue };
        let is_chance = || is_packed && count < 8 && is_a_figure(cells, used);
        if count >= 3 && tiles.trailing_ones() as usize + 1 >= count && !is_chance() {
            lengths |= 1 << count;
        }
    }
    lengths
}

/// Whether the first so many cells are a fraction, or one number among other things on its line. A
/// log has many such as `1.032` and `step 1230`, and they are no reason to look for small boards.
fn is_a_figure(cells: &[WrittenCell<'_>], count: usize) -> bool {
    let line_goes_on = cells.get(count).is_some_and(|next| next.gap != Gap::Line);
    match PackedNumbers::needed_for(&cells[..count]) {
        PackedNumbers::None => false,
        PackedNumbers::Whole => count == 1 && (cells[0].gap == Gap::Word || line_goes_on),
        PackedNumbers::All => true,
    }
}

/// The size that cells which make no board were most likely meant to have. It only chooses the words
/// of an error.
pub(super) fn intended_size(written: &[WrittenCell<'_>]) -> Size {
    let cells: Vec<_> = Unpacked::by_looks(written, None).collect();
    let distinct = cells.iter().map(|cell| cell.text).collect::<BTreeSet<_>>().len();
    let is_large = distinct > 13;
    // A start and its goal have each tile twice.
    let boards = if cells.len() > 12 && 3 * distinct < 2 * cells.len() { 2 } else { 1 };
    let cols = GridRow::of(written, None).first_width;
    let has_whole_rows = cols > 0 && cells.len().is_multiple_of(boards * cols);
    if has_whole_rows
        && (boards == 1 || is_large)
        && let Some(size) = Size::checked(cells.len() / boards / cols, cols)
    {
        return size;
    }
    let size = if is_large {
        let nearest_side = (distinct + distinct.isqrt()).isqrt().min(MAX_CELLS.isqrt());
        Size::checked(nearest_side, nearest_side)
    } else {
        let has_tens = cells.iter().any(|cell| matches!(cell.text, "10" | "11"));
        Size::checked(3, if has_tens { 4 } else { 3 })
    };
    size.unwrap_or(Size::THREE_BY_THREE)
}
