//! Finds the entry of a stored table that holds the distance from any start to any goal.
//!
//! There are 9! goals on 3x3, and only three are stored. Two changes turn any goal into one of
//! those, and neither changes the distance if it is made to both boards:
//!
//! 1. *Orient* the boards: mirror and transpose them until the goal's blank is where a stored goal
//!    has it. See [`Orientation`].
//! 2. *Relabel* the tiles, so that the goal's read 0, 1, 2, … A move doesn't care what is written
//!    on a tile.
//!
//! Here is the query from `12345678.` to `123.46758`:
//!
//! ```text
//!            given       transposed     relabelled
//!
//!            1 2 3         1 . 7          0 . 1       This is the stored goal
//!   goal     . 4 6         2 4 5          2 3 4       of the class whose
//!            7 5 8         3 6 8          5 6 7       blank is in cell 1.
//!
//!            1 2 3         1 4 7          0 3 1       Its blank is in cell 8,
//!   start    4 5 6         2 5 8          2 4 7       and its tiles read
//!            7 8 .         3 6 .          5 6 .       0 3 1 2 4 7 5 6.
//! ```
//!
//! That order of tiles has the [half rank](super::rank) 722, and it is even, so the puzzle is
//! solvable. The entry is 8 × 20,160 + 722 = 162,002 in the table of that [`Class`], and the byte
//! there is the answer: 3.

use super::board::Board;
use super::class::Class;
use super::orientation::Orientation;
use super::rank;
use super::size::MAX_TABLE_CELLS;

/// Maps boards to the entries of one goal's table, and back.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    orientation: &'static Orientation,
    goal: Board,
    /// The new label of each tile, with four bits for each so that all fit in a register.
    labels: u64,
}

impl Locator {
    /// The goal's size must have a whole table.
    #[inline(always)]
    pub(crate) fn new(goal: &Board) -> Self {
        let orientation = Orientation::of(goal.size(), goal.blank());
        let mut labels = 0;
        for (&tile, &label) in goal.cells().iter().zip(&orientation.labels) {
            labels |= u64::from(label) << (4 * tile);
        }
        Self { orientation, goal: *goal, labels }
    }

    /// The class whose table the entries are in.
    pub(crate) fn class(&self) -> Class {
        self.orientation.class()
    }

    /// The entry of a board of the goal's size, or `None` if it can't reach the goal.
    #[inline]
    pub(crate) fn index(&self, start: &Board) -> Option<usize> {
        let (index, is_solvable) = self.index_or_twin(start);
        is_solvable.then_some(index)
    }

    /// A board's entry, and whether the board is solvable. If it isn't, the entry is that of its
    /// *twin*: the solvable board that differs by a swap of the last two tiles.
    ///
    /// A caller can read that entry either way, and so needs no branch on solvability.
    #[inline(always)]
    pub(crate) fn index_or_twin(&self, start: &Board) -> (usize, bool) {
        debug_assert_eq!(start.size(), self.goal.size());
        let class = self.class();
        let blank = self.orientation.stored_cell(start.blank());
        // The arms do the same. With a constant number of tiles, the compiler unrolls the loops.
        let (half_rank, is_odd) = match start.size().tiles() {
            8 => self.half_rank(start, blank, 8),
            11 => self.half_rank(start, blank, 11),
            tiles => self.half_rank(start, blank, tiles),
        };
        (blank * class.plane_len() + half_rank, is_odd == class.is_odd_at(blank))
    }

    /// Reads the start's tiles in the stored board's order, relabels them, and ranks them.
    #[inline(always)]
    fn half_rank(&self, start: &Board, stored_blank: usize, tiles: usize) -> (usize, bool) {
        let mut order = [0; MAX_TABLE_CELLS];
        for (place, label) in order[..tiles].iter_mut().enumerate() {
            let cell = self.orientation.user_cell_of_tile(place, stored_blank);
            let tile = start.padded_cells()[cell];
            *label = (self.labels >> (4 * tile)) as u8 & 15;
        }
        rank::half_rank(&order[..tiles])
    }

    /// The board at an entry or, if not `solvable`, its unsolvable twin.
    #[inline]
    pub(crate) fn board(&self, index: usize, solvable: bool) -> Board {
        let class = self.class();
        let size = self.goal.size();
        let blank = index / class.plane_len();
        let half_rank = index % class.plane_len();
        let is_odd = class.is_odd_at(blank) == solvable;
        let order = rank::unrank(size.tiles(), half_rank, is_odd);
        let mut cells = [0; 16];
        for (place, &label) in order[..size.tiles()].iter().enumerate() {
            // A label is the tile's place in the goal, so the goal tells which tile it stands for.
            let goal_cell = self.orientation.user_cell_of_tile(label.into(), class.blank());
            let cell = self.orientation.user_cell_of_tile(place, blank);
            cells[cell] = self.goal.padded_cells()[goal_cell];
        }
        Board::new_unchecked(size, cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;

    #[test]
    fn the_worked_example_is_right() {
        let start = Board::ordered(Size::THREE_BY_THREE);
        let goal = Board::new(start.size(), &[1, 2, 3, 0, 4, 6, 7, 5, 8]).unwrap();
        let locator = Locator::new(&goal);
        assert_eq!(locator.class().blank(), 1);
        assert_eq!(locator.index(&start), Some(162_002));
        assert_eq!(locator.board(162_002, true), start);
    }
}
