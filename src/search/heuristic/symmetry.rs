//! The ways to rotate and mirror a board, by which one database serves several groups.

use crate::puzzle::{Move, Size};

/// May mirror a board's rows and its columns, and then may transpose it. Rotations are among these.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: Size,
    mirror_rows: bool,
    mirror_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetries that leave the longer side vertical: eight for a square, and else four.
    pub(super) fn all(size: Size) -> impl Iterator<Item = Self> {
        let all = (0..8).map(move |bits| {
            let [mirror_rows, mirror_cols, transpose] = [1, 2, 4].map(|bit| bits & bit != 0);
            Self { size, mirror_rows, mirror_cols, transpose }
        });
        all.filter(move |symmetry| {
            size.portrait() == if symmetry.transpose { size.transposed() } else { size }
        })
    }

    /// Where a cell goes.
    pub(super) fn cell(self, cell: usize) -> usize {
        let rows = self.size.rows();
        let cols = self.size.cols();
        let row = if self.mirror_rows { rows - 1 - cell / cols } else { cell / cols };
        let col = if self.mirror_cols { cols - 1 - cell % cols } else { cell % cols };
        if self.transpose { col * rows + row } else { row * cols + col }
    }

    /// What a move becomes.
    pub(super) fn step(self, step: Move) -> Move {
        step.oriented(self.mirror_rows, self.mirror_cols, self.transpose)
    }
}
