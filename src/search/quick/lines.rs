//! Solves a board as people do: an outer row or column, then the smaller board that is left.
//!
//! Tiles are brought to their goal cells two at a time, by a breadth-first search over where they
//! and the blank stand. That finds by itself the manoeuvre that the end of a line needs.

use std::collections::VecDeque;
use std::ops::Range;

use crate::puzzle::{Board, MAX_CELLS, Move, set_bits};

/// The rectangle whose tiles may still move. It always holds the goal's blank.
pub(super) struct Unsolved<'a> {
    goal: &'a Board,
    /// Its rows and its columns.
    sides: [Range<usize>; 2],
    /// A bit for each of its cells.
    pub(super) cells: u64,
}

/// The cells of the blank and of two tiles.
type Placement = [usize; 3];

impl<'a> Unsolved<'a> {
    /// The whole board.
    pub(super) fn all(goal: &'a Board) -> Self {
        let size = goal.size();
        let cells = u64::MAX >> (MAX_CELLS - size.cells());
        Self { goal, sides: [0..size.rows(), 0..size.cols()], cells }
    }

    /// Returns the moves that solve one more outer line. That line leaves the rectangle, and so do
    /// any before it that were already solved.
    pub(super) fn solve_a_line(&mut self, start: &Board) -> Vec<Move> {
        let mut board = *start;
        let mut moves = Vec::new();
        while moves.is_empty() {
            let Some(line) = self.outer_line() else {
                // On 2x2, two tiles and the blank leave the third no choice.
                let goal_cells: Vec<_> = set_bits(self.cells ^ 1 << self.goal.blank()).collect();
                return self.place_tiles(
                    &board,
                    [goal_cells[0], goal_cells[1]],
                    Some(self.goal.blank()),
                );
            };
            // The last two tiles must be placed together. So on a line of odd length, the first is
            // placed alone, by passing it as both tiles.
            for goal_cells in line.rchunks(2).rev() {
                let steps = self.place_tiles(
                    &board,
                    [goal_cells[0], goal_cells[goal_cells.len() - 1]],
                    None,
                );
                for &step in &steps {
                    board.advance(step);
                }
                for cell in goal_cells {
                    self.cells ^= 1 << cell;
                }
                moves.extend(steps);
            }
        }
        moves
    }

    /// Shortens the rectangle's longer side, at the end that is farther from the goal's blank.
    /// Returns the cells that this takes off, or `None` once the rectangle is 2x2.
    fn outer_line(&mut self) -> Option<Vec<usize>> {
        let cols = self.goal.size().cols();
        let axis = usize::from(self.sides[1].len() > self.sides[0].len());
        let place = |cell: usize| [cell / cols, cell % cols][axis];
        let side = Some(&mut self.sides[axis]).filter(|side| side.len() > 2)?;
        let is_blank_late = 2 * place(self.goal.blank()) >= side.start + side.end;
        let line = if is_blank_late { side.next() } else { side.next_back() }?;
        Some(set_bits(self.cells).filter(|&cell| place(cell) == line).collect())
    }

    /// The fewest moves within the rectangle that bring two tiles to their goal cells, and the
    /// blank to its own if that is given.
    fn place_tiles(
        &self,
        board: &Board,
        goal_cells: [usize; 2],
        blank_goal: Option<usize>,
    ) -> Vec<Move> {
        let size = board.size();
        let number = |state: Placement| state.iter().fold(0, |all, cell| all * size.cells() + cell);
        let after = |[blank, a, b]: Placement, step| {
            let next = size.neighbour(blank, step).filter(|next| self.cells >> next & 1 == 1)?;
            let moved = |tile| if tile == next { blank } else { tile };
            Some([next, moved(a), moved(b)])
        };
        let [a, b] = goal_cells.map(|goal_cell| {
            let cell = board.cells().iter().position(|&tile| tile == self.goal.cells()[goal_cell]);
            cell.expect("boards of one size have the same tiles")
        });
        let first = [board.blank(), a, b];
        let mut reached_by = vec![None; size.cells().pow(3)];
        let mut queue = VecDeque::from([first]);
        let mut state = loop {
            let state = queue.pop_front().expect("a rectangle has room for any two tiles to pass");
            let [blank, tiles @ ..] = state;
            let is_blank_placed = blank_goal.is_none_or(|goal_cell| blank == goal_cell);
            if tiles == goal_cells && is_blank_placed {
                break state;
            }
            for step in Move::ALL {
                if let Some(next) =
                    after(state, step).filter(|&next| reached_by[number(next)].is_none())
                {
                    reached_by[number(next)] = Some(step);
                    queue.push_back(next);
                }
            }
        };
        let mut moves = Vec::new();
        while let Some(step) = reached_by[number(state)].filter(|_| state != first) {
            state = after(state, step.opposite()).expect("a move can be taken back");
            moves.push(step);
        }
        moves.reverse();
        moves
    }
}
