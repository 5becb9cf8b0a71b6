use std::fmt;
use std::str::FromStr;

use super::Move;
use crate::error::{Error, Result};

/// One more row or column than this allows makes a table of tens of gigabytes.
pub(crate) const MAX_CELLS: usize = 12;

/// The rows and columns of a board: at least 2 of each, and at most 12 cells.
///
/// ```
/// use jiugong::Size;
///
/// assert_eq!("3x4".parse::<Size>()?, Size::new(3, 4)?);
/// assert!(Size::new(4, 4).is_err());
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

    /// The size with these rows and columns.
    ///
    /// # Errors
    ///
    /// If a side is under 2, or there are more than 12 cells.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::checked(rows, cols).ok_or_else(|| match rows.min(cols) {
            0 | 1 => Error::input(format!("{rows}x{cols} is no puzzle: each side is 2 or more")),
            _ => too_many_cells(rows.saturating_mul(cols)),
        })
    }

    pub(crate) const fn checked(rows: usize, cols: usize) -> Option<Self> {
        if rows >= 2 && cols >= 2 && rows.saturating_mul(cols) <= MAX_CELLS {
            Some(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            None
        }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (2..=MAX_CELLS / 2).flat_map(|rows| (2..).map_while(move |cols| Self::checked(rows, cols)))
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
        let cols = self.cols();
        match towards {
            Move::Up => cell.checked_sub(cols),
            Move::Down => Some(cell + cols).filter(|&below| below < self.cells()),
            Move::Left => (!cell.is_multiple_of(cols)).then(|| cell - 1),
            Move::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(cols)),
        }
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Move::ALL.into_iter().filter_map(move |towards| self.neighbour(cell, towards))
    }
}

pub(crate) fn too_many_cells(cells: usize) -> Error {
    Error::input(format!("a board of {cells} cells is over the limit of {MAX_CELLS}"))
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
