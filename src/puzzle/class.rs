use std::fmt;

use super::rank::factorial;
use super::size::Size;

/// The goals that one table serves: those whose blank can be turned and mirrored onto one cell.
///
/// The table's own goal is an upright board with the tiles in order around that cell. Its entries
/// form a plane for each cell of the start's blank: index = blank × tiles!/2 + half rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class {
    pub(super) size: Size,
    pub(super) blank: u8,
}

impl Class {
    /// The classes of a size and its transpose, by rising blank cell. Past 12 cells there are none.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        let size = size.upright();
        (0..size.cells())
            .filter(move |_| size.has_whole_table())
            .map(move |cell| Self { size, blank: cell as u8 })
            .filter(move |class| super::Frame::of(size, class.blank()).class() == *class)
    }

    /// The upright size.
    pub(crate) fn size(self) -> Size {
        self.size
    }

    /// The cell of the goal's blank.
    pub(crate) fn blank(self) -> usize {
        self.blank.into()
    }

    pub(crate) fn plane_len(self) -> usize {
        factorial(self.size.tiles()) / 2
    }

    /// The number of boards that can reach the goal, which is the table's length.
    pub(crate) fn boards(self) -> usize {
        self.size.cells() * self.plane_len()
    }

    pub(crate) fn goal_index(self) -> usize {
        self.blank() * self.plane_len()
    }

    /// Whether the tiles of a solvable board with its blank on this cell stand in an odd order.
    ///
    /// An upright move takes a tile past the rest of a row, so it flips the parity only where rows
    /// are of even length. Upright, such rows have two cells.
    pub(crate) fn is_odd_at(self, blank: usize) -> bool {
        self.size.cols() == 2 && (blank / 2 + self.blank() / 2) % 2 == 1
    }
}

/// As people name sizes, with the short side first: `3x4, goal blank in row 1, column 2`.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (down, across) = (self.blank() / self.size.cols(), self.blank() % self.size.cols());
        let (size, row, column) = (self.size.transposed(), across + 1, down + 1);
        write!(f, "{size}, goal blank in row {row}, column {column}")
    }
}
