//! The ways to turn and mirror a board, by which one database serves several groups.

use crate::puzzle::{Move, Size};

/// Mirrors a board of some size, and then transposes it.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: Size,
    mirror_rows: bool,
    mirror_cols: bool,
    transpose: bool,
}

impl Symmetry {
    /// Those that leave a board of this size standing upright.
    pub(super) fn all(size: Size) -> impl Iterator<Item = Self> {
        let all = (0..8).map(move |bits| {
            let [mirror_rows, mirror_cols, transpose] = [1, 2, 4].map(|bit| bits & bit != 0);
            Self { size, mirror_rows, mirror_cols, transpose }
        });
        all.filter(move |turn| {
            size.upright() == if turn.transpose { size.transposed() } else { size }
        })
    }

    pub(super) fn cell(self, cell: usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let row = if self.mirror_rows { rows - 1 - cell / cols } else { cell / cols };
        let col = if self.mirror_cols { cols - 1 - cell % cols } else { cell % cols };
        if self.transpose { col * rows + row } else { row * cols + col }
    }

    pub(super) fn step(self, step: Move) -> Move {
        let is_upright = matches!(step, Move::Up | Move::Down);
        let mirror = if is_upright { self.mirror_rows } else { self.mirror_cols };
        let step = if mirror { step.opposite() } else { step };
        Move::ALL[step as usize ^ (2 * usize::from(self.transpose))]
    }
}
