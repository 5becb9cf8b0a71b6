use std::fmt;
use std::str::FromStr;

use super::moves::Move;
use crate::error::{Error, Result};

/// The cells of the largest board, which is 4x4.
pub(crate) const MAX_CELLS: usize = 16;

/// The most cells for which a table holds every distance. The next size would take 44 GB.
pub(crate) const MAX_TABLE_CELLS: usize = 12;

/// The rows and columns of a board: 4x4, or at least 2 of each and at most 12 cells.
///
/// ```
/// use jiugong::Size;
///
/// assert_eq!("3x4".parse::<Size>()?, Size::new(3, 4)?);
/// assert!(Size::new(3, 5).is_err());
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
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
    /// If a side is under 2, or there are more than 12 cells and they are not 4x4.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::checked(rows, cols).ok_or_else(|| match rows.min(cols) {
            0 | 1 => Error::input(format!("{rows}x{cols} is no puzzle: each side is 2 or more")),
            _ => Error::input(format!("a {rows}x{cols} board {OVER_THE_LIMIT}")),
        })
    }

    pub(crate) const fn checked(rows: usize, cols: usize) -> Option<Self> {
        let has_whole_table = rows.saturating_mul(cols) <= MAX_TABLE_CELLS;
        if rows >= 2 && cols >= 2 && (has_whole_table || rows == 4 && cols == 4) {
            Some(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            None
        }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (2..=MAX_TABLE_CELLS / 2)
            .flat_map(|rows| (2..).map_while(move |cols| Self::checked(rows, cols)))
    }

    /// Whether one table holds all the distances to a goal, as on every size but 4x4.
    pub(crate) const fn has_whole_table(self) -> bool {
        self.cells() <= MAX_TABLE_CELLS
    }

    /// The rows and the columns as two hexadecimal digits.
    pub(super) const fn to_byte(self) -> u8 {
        self.rows << 4 | self.cols
    }

    pub(super) const fn from_byte(byte: u8) -> Self {
        Self { rows: byte >> 4, cols: byte & 15 }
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

    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// This size or its transpose, whichever has the shorter rows. Tables are stored that way.
    pub(crate) const fn upright(self) -> Self {
        if self.cols > self.rows { self.transposed() } else { self }
    }

    /// The cell beside `cell`, unless that is off the board.
    pub(crate) fn neighbour(self, cell: usize, towards: Move) -> Option<usize> {
        // A `match` would be mispredicted at most moves of a replay.
        let (cols, col) = (self.cols(), usize::from(cell as u8 % self.cols));
        let next = [cell.wrapping_sub(cols), cell + cols, cell.wrapping_sub(1), cell + 1];
        let is_there = [cell >= cols, cell + cols < self.cells(), col > 0, col + 1 < cols];
        is_there[towards as usize].then_some(next[towards as usize])
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Move::ALL.into_iter().filter_map(move |towards| self.neighbour(cell, towards))
    }
}

const OVER_THE_LIMIT: &str = "is over the limit of 12 cells, or 16 as 4x4";

pub(crate) fn too_many_cells(cells: usize) -> Error {
    Error::input(format!("a board of {cells} cells {OVER_THE_LIMIT}"))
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
        let sides = text
            .split_once(['x', 'X', '×', '*'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
        let (rows, cols) = sides
            .ok_or_else(|| Error::input("a size is rows by columns, as in 3x4").showing(text))?;
        Self::new(rows, cols)
    }
}
