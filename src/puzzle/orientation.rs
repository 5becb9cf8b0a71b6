//! Mirrors and transposes a pair of boards, so that the goal's blank lands on the cell of its
//! [`Class`].
//!
//! Doing the same to both boards keeps their distance, since each move becomes another move. The
//! blank is mirrored into the top left quarter, and then the board is transposed if it is wider
//! than it is tall. A square is transposed if the blank is below its diagonal:
//!
//! ```text
//!   1 2 3                          3 2 1                    3 . 6
//!   4 5 .   mirror the columns →   . 5 4    transpose →     2 5 8
//!   7 8 6                          6 8 7                    1 4 7
//! ```
//!
//! No board is really rewritten. An [`Orientation`] says which cell of the user's board to read for
//! each cell of the stored one, and all of them are computed at compile time.

use super::class::Class;
use super::moves::Move;
use super::size::{MAX_TABLE_CELLS, Size};

/// How the user's boards lie relative to the stored ones, for one size and one cell of the goal's
/// blank.
#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    class: Class,
    /// For each cell of the stored board, the matching cell of the user's.
    user_cells: [u8; MAX_TABLE_CELLS],
    /// For each cell of the user's board, the matching cell of the stored one.
    stored_cells: [u8; MAX_TABLE_CELLS],
    /// For each cell of the user's goal, the number from 0 of the tile that the stored goal has
    /// there.
    pub(super) labels: [u8; MAX_TABLE_CELLS],
    /// Whether the top and bottom change places.
    mirror_rows: bool,
    /// Whether left and right change places.
    mirror_cols: bool,
    /// Whether rows become columns, after any mirroring.
    transpose: bool,
}

/// One more than the longest side of any size with a whole table, which is 6, on 2x6.
const SIDES: usize = MAX_TABLE_CELLS / 2 + 1;

/// Indexed by rows, columns and the cell of the goal's blank.
static ORIENTATIONS: [[[Option<Orientation>; MAX_TABLE_CELLS]; SIDES]; SIDES] = {
    let mut all = [[[None; MAX_TABLE_CELLS]; SIDES]; SIDES];
    let mut number = 0;
    while number < SIDES * SIDES {
        let rows = number / SIDES;
        let cols = number % SIDES;
        if let Some(size) = Size::checked(rows, cols)
            && size.has_whole_table()
        {
            let mut blank = 0;
            while blank < size.cells() {
                all[rows][cols][blank] = Some(Orientation::compute(size, blank));
                blank += 1;
            }
        }
        number += 1;
    }
    all
};

impl Orientation {
    /// The orientation for goals with their blank in this cell. The size must have a whole table.
    #[inline]
    pub(crate) fn of(size: Size, goal_blank: usize) -> &'static Self {
        let orientation = &ORIENTATIONS[size.rows()][size.cols()][goal_blank];
        orientation.as_ref().expect("the blank is on the board")
    }

    const fn compute(size: Size, blank: usize) -> Self {
        const fn mirrored(at: usize, side: usize, mirror: bool) -> usize {
            if mirror { side - 1 - at } else { at }
        }
        let rows = size.rows();
        let cols = size.cols();
        let mirror_rows = 2 * (blank / cols) >= rows;
        let mirror_cols = 2 * (blank % cols) >= cols;
        let blank_row = mirrored(blank / cols, rows, mirror_rows);
        let blank_col = mirrored(blank % cols, cols, mirror_cols);
        let is_below_diagonal = cols == rows && blank_row > blank_col;
        let transpose = cols > rows || is_below_diagonal;

        let mut user_cells = [0; MAX_TABLE_CELLS];
        let mut stored_cells = [0; MAX_TABLE_CELLS];
        let mut cell = 0;
        while cell < size.cells() {
            let row = mirrored(cell / cols, rows, mirror_rows);
            let col = mirrored(cell % cols, cols, mirror_cols);
            let stored = if transpose { col * rows + row } else { row * cols + col };
            user_cells[stored] = cell as u8;
            stored_cells[cell] = stored as u8;
            cell += 1;
        }
        let class = Class { size: size.portrait(), blank: stored_cells[blank] };

        // The stored goal's tiles count up through its cells, and skip the blank.
        let mut labels = stored_cells;
        let mut cell = 0;
        while cell < size.cells() {
            if labels[cell] > class.blank {
                labels[cell] -= 1;
            }
            cell += 1;
        }
        Self { class, user_cells, stored_cells, labels, mirror_rows, mirror_cols, transpose }
    }

    pub(crate) fn class(&self) -> Class {
        self.class
    }

    /// The cell of the stored board that matches one of the user's.
    #[inline(always)]
    pub(super) fn stored_cell(&self, user_cell: usize) -> usize {
        self.stored_cells[user_cell].into()
    }

    /// The user's cell that holds the tile at this `place` in a stored board's order of tiles. That
    /// order skips the blank, which is in the cell `stored_blank`.
    #[inline(always)]
    pub(super) fn user_cell_of_tile(&self, place: usize, stored_blank: usize) -> usize {
        let stored_cell = place + usize::from(place >= stored_blank);
        // The mask changes no cell. It lets the compiler drop the caller's bounds check.
        usize::from(self.user_cells[stored_cell] & 15)
    }

    /// The number by which the kernel reports this orientation: 4 for mirrored rows, plus 2 for
    /// mirrored columns, plus 1 for transposing.
    pub(crate) fn code(&self) -> usize {
        4 * usize::from(self.mirror_rows)
            + 2 * usize::from(self.mirror_cols)
            + usize::from(self.transpose)
    }

    /// The move on the stored board that matches one on the user's.
    pub(crate) fn stored_move(&self, step: Move) -> Move {
        step.oriented(self.mirror_rows, self.mirror_cols, self.transpose)
    }
}
