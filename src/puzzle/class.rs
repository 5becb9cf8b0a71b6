//! The goals that share a table, and the layout of that table.
//!
//! Relabelling the tiles can't move a goal's blank, but mirroring and transposing can. So goals
//! fall into a few *classes*, by where their blank is. On 3x3 there are three:
//!
//! ```text
//!   goal's blank is in     the stored goal's blank is in
//!        A B A                  A: cell 0, a corner
//!        B C B                  B: cell 1, an edge
//!        A B A                  C: cell 4, the centre
//! ```
//!
//! A class's *stored goal* has the tiles in order around that cell. Its table has one byte for each
//! board that can reach that goal. The boards with their blank in one cell form a *plane*, and
//! within a plane they are sorted by their [half rank](super::rank):
//!
//! ```text
//! index = blank's cell × plane length + half rank
//! ```

use std::fmt;

use super::orientation::Orientation;
use super::rank::factorial;
use super::size::Size;

/// The goals that one table serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class {
    pub(super) size: Size,
    pub(super) blank: u8,
}

impl Class {
    /// The classes of a size and its transpose, sorted by their blank's cell. Sizes of more than
    /// 12 cells have none.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        let size = size.portrait();
        let cells = if size.has_whole_table() { size.cells() } else { 0 };
        // A cell names a class if a goal with its blank there is stored as it is.
        (0..cells)
            .map(move |cell| Self { size, blank: cell as u8 })
            .filter(move |class| Orientation::of(size, class.blank()).class() == *class)
    }

    /// The size of the stored boards, which is [portrait](Size::portrait).
    pub(crate) fn size(self) -> Size {
        self.size
    }

    /// The cell of the stored goal's blank.
    pub(crate) fn blank(self) -> usize {
        self.blank.into()
    }

    /// The number of entries for each cell of the start's blank: 8!/2 = 20,160 on 3x3.
    pub(crate) fn plane_len(self) -> usize {
        factorial(self.size.tiles()) / 2
    }

    /// The number of boards that can reach the goal, which is the table's length.
    pub(crate) fn boards(self) -> usize {
        self.size.cells() * self.plane_len()
    }

    /// The entry of the stored goal itself. Its tiles are in order, so it is first in its plane.
    pub(crate) fn goal_index(self) -> usize {
        self.blank() * self.plane_len()
    }

    /// Whether a solvable board with its blank in this cell has its tiles in an odd order.
    ///
    /// The goal's order is even. A horizontal move keeps the order, and a vertical one takes a tile
    /// past `cols - 1` others. With three columns that is two swaps, so the order stays even. With
    /// two columns it is one swap, so the parity flips for each row between the two blanks. No
    /// stored size has more than three columns.
    pub(crate) fn is_odd_at(self, blank: usize) -> bool {
        let row = blank / 2;
        let goal_row = self.blank() / 2;
        self.size.cols() == 2 && (row + goal_row) % 2 == 1
    }
}

/// As people name sizes, with the short side first: `3x4, goal blank in row 1, column 2`.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // That is the transpose of the stored board, so rows and columns change places.
        let row = self.blank() % self.size.cols() + 1;
        let column = self.blank() / self.size.cols() + 1;
        write!(f, "{}, goal blank in row {row}, column {column}", self.size.transposed())
    }
}
