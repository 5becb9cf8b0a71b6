//! A line as one row of a grid.

use super::atom::CellValue;
use super::cells::{Unpacked, WrittenCell, seem_packed};
use super::lexer::{Gap, TOO_MANY_CELLS};
use crate::puzzle::Size;

/// The measurements of a text as one row of a grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct GridRow {
    /// The number of cells, without any optional one.
    pub(crate) width: usize,
    has_optional_cell: bool,
    /// The number of cells before the first wider gap, or 0 if there is none. It is 3 in `1 2 3/4 5`.
    pub(crate) first_width: usize,
    /// The number of cells with a number above 0.
    pub(crate) tiles: usize,
    /// A bit for each of those numbers.
    pub(crate) tile_set: u128,
    pub(crate) is_packed: bool,
    /// Whether it has rows of its own, as `1 2/3 4` has, and so can't be one.
    pub(crate) shows_rows: bool,
}

impl GridRow {
    pub(super) fn of(cells: &[WrittenCell<'_>], size: Option<Size>) -> Self {
        let is_packed = seem_packed(cells, size);
        let gaps =
            cells.iter().skip_while(|cell| cell.may_be_bullet()).skip(1).map(|cell| cell.gap);
        let widest = gaps.clone().max();
        let is_uneven = is_packed || gaps.min() != widest || widest == Some(Gap::Slash);
        let mut row = Self {
            has_optional_cell: cells.iter().any(|cell| cell.is_optional),
            is_packed,
            shows_rows: widest >= Some(Gap::Bar) && is_uneven,
            ..Self::default()
        };
        let mut first_gap = Gap::None;
        for cell in Unpacked::new(cells, is_packed, None).take(TOO_MANY_CELLS) {
            if row.width == 1 {
                first_gap = cell.gap;
            } else if cell.gap > first_gap && row.first_width == 0 {
                row.first_width = row.width;
            }
            if let CellValue::Number(1..) = cell.value {
                row.tiles += 1;
                row.tile_set |= cell.bit();
            }
            row.width += 1;
        }
        row
    }

    /// Whether it has so many cells, with or without an optional one.
    pub(crate) fn has_width(&self, cols: usize) -> bool {
        self.width == cols || self.has_optional_cell && self.width + 1 == cols
    }

    pub(crate) fn highest_tile(&self) -> usize {
        self.tile_set.checked_ilog2().unwrap_or(0) as usize
    }
}
