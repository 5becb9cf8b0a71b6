//! The shape of a board, and the geometry of its cells.
//!
//! Cells are numbered row by row from 0, so on 2x3 they are `0 1 2/3 4 5`.

use std::fmt;
use std::str::FromStr;

use super::moves::Move;
use crate::error::{Error, Flaw, Result};

/// The most cells that a board can have. With this limit, a set of cells fits in a `u64`.
pub(crate) const MAX_CELLS: usize = 64;

/// The most cells for which a table holds every distance. A table for 14 cells would take 44 GB.
pub(crate) const MAX_TABLE_CELLS: usize = 12;

/// The rows and columns of a board: at least 2 of each, and at most 64 cells.
///
/// ```
/// use jiugong::Size;
///
/// assert_eq!("3x4".parse::<Size>()?, Size::new(3, 4)?);
/// assert!(Size::new(9, 9).is_err());
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub(super) rows: u8,
    pub(super) cols: u8,
}

impl Size {
    /// The 8-puzzle.
    pub const THREE_BY_THREE: Self = Self { rows: 3, cols: 3 };

    /// The 15-puzzle.
    pub const FOUR_BY_FOUR: Self = Self { rows: 4, cols: 4 };

    /// The size with these rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is under 2, or there are more than 64 cells.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if rows < 2 || cols < 2 {
            let cause = format!("{rows}x{cols} is not a puzzle: each side is 2 or more");
            return Err(Error::input(cause));
        }
        Self::checked(rows, cols).ok_or_else(|| too_large(format_args!("the size {rows}x{cols}")))
    }

    /// As [`Size::new`], without the cost of an error's message.
    pub(crate) const fn checked(rows: usize, cols: usize) -> Option<Self> {
        if rows >= 2 && cols >= 2 && rows.saturating_mul(cols) <= MAX_CELLS {
            Some(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            None
        }
    }

    /// Every size, from 2x2 to 32x2, by rows and then by columns.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (2..=MAX_CELLS / 2).flat_map(|rows| (2..).map_while(move |cols| Self::checked(rows, cols)))
    }

    /// Whether one table holds all the distances to a goal.
    pub(crate) const fn has_whole_table(self) -> bool {
        self.cells() <= MAX_TABLE_CELLS
    }

    /// Whether this size has table files: a whole table, or 4x4's pattern databases. With those,
    /// every board gets its exact distance within seconds.
    pub(crate) const fn has_table_files(self) -> bool {
        self.has_whole_table() || (self.rows == 4 && self.cols == 4)
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells, the blank included.
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) const fn tiles(self) -> usize {
        self.cells() - 1
    }

    pub(crate) const fn is_square(self) -> bool {
        self.rows == self.cols
    }

    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// This size or its transpose, whichever is at least as tall as it is wide: 4x3 for both 3x4
    /// and 4x3. Tables are stored that way, so that one serves both sizes.
    pub(crate) const fn portrait(self) -> Self {
        if self.cols > self.rows { self.transposed() } else { self }
    }

    /// The cell beside `cell`, unless that is off the board.
    pub(crate) fn neighbour(self, cell: usize, towards: Move) -> Option<usize> {
        let cols = self.cols();
        let col = usize::from(cell as u8 % self.cols);
        // The arrays are in the order of `Move::ALL`. Indexing them needs no branch, whereas a
        // `match` would be mispredicted at most moves of a replay.
        let next = [cell.wrapping_sub(cols), cell + cols, cell.wrapping_sub(1), cell + 1];
        let is_there = [cell >= cols, cell + cols < self.cells(), col > 0, col + 1 < cols];
        is_there[towards as usize].then_some(next[towards as usize])
    }

    /// How many rows and how many columns two cells are apart.
    pub(crate) fn offset(self, a: usize, b: usize) -> [usize; 2] {
        let cols = self.cols();
        [(a / cols).abs_diff(b / cols), (a % cols).abs_diff(b % cols)]
    }

    /// The cell's colour on a chessboard, as 0 or 1. Every move takes the blank to the other
    /// colour.
    pub(crate) fn colour(self, cell: usize) -> usize {
        (cell / self.cols() + cell % self.cols()) % 2
    }

    /// The two to four cells beside `cell`.
    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Move::ALL.into_iter().filter_map(move |towards| self.neighbour(cell, towards))
    }
}

/// The error for a board of more than [`MAX_CELLS`].
pub(crate) fn too_many_cells(cells: usize) -> Error {
    too_large(format_args!("a board of {cells} cells"))
}

fn too_large(board: fmt::Arguments<'_>) -> Error {
    Error::input(format!("{board} is over the limit of {MAX_CELLS} cells"))
        .with_flaw(Flaw::TooLarge)
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads rows by columns, as in `3x4`.
    fn from_str(text: &str) -> Result<Self> {
        let invalid = || Error::input("a size is rows by columns, as in 3x4").showing(text);
        let (rows, cols) = text.split_once(['x', 'X', '×', '*']).ok_or_else(invalid)?;
        let rows = rows.trim().parse().map_err(|_| invalid())?;
        let cols = cols.trim().parse().map_err(|_| invalid())?;
        Self::new(rows, cols)
    }
}
