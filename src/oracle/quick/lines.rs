//! Solves a board as people do: an outer row or column, then the smaller board that is left.
//!
//! Tiles are brought home two at a time, by a breadth-first search over where they and the blank
//! stand. That finds by itself the manoeuvre that the end of a line needs.

use std::collections::VecDeque;
use std::ops::Range;

use crate::puzzle::{Board, MAX_CELLS, Move};
use crate::search::set_bits;

/// The rectangle whose tiles may still move. It always holds the goal's blank.
pub(super) struct Unsolved<'a> {
    goal: &'a Board,
    /// Its rows and its columns.
    sides: [Range<usize>; 2],
    /// A bit for each of its cells.
    pub(super) cells: u64,
}

/// The cells of the blank and of two tiles.
type State = [usize; 3];

impl<'a> Unsolved<'a> {
    pub(super) fn all(goal: &'a Board) -> Self {
        let size = goal.size();
        let cells = u64::MAX >> (MAX_CELLS - size.cells());
        Self { goal, sides: [0..size.rows(), 0..size.cols()], cells }
    }

    /// Gives up the lines that are solved, and the moves that solve one more.
    pub(super) fn solve_a_line(&mut self, start: &Board) -> Vec<Move> {
        let (mut board, mut moves) = (*start, Vec::new());
        while moves.is_empty() {
            let Some(line) = self.outer_line() else {
                // On 2x2, two tiles and the blank leave the third no choice.
                let homes: Vec<_> = set_bits(self.cells ^ 1 << self.goal.blank()).collect();
                return self.bring_home(&board, [homes[0], homes[1]], Some(self.goal.blank()));
            };
            // The last two must go together, so an odd tile out is the first.
            for homes in line.rchunks(2).rev() {
                let steps = self.bring_home(&board, [homes[0], homes[homes.len() - 1]], None);
                steps.iter().for_each(|&step| _ = board.advance(step));
                homes.iter().for_each(|home| self.cells ^= 1 << home);
                moves.extend(steps);
            }
        }
        moves
    }

    /// Takes the line off the longer side that is farther from the goal's blank.
    fn outer_line(&mut self) -> Option<Vec<usize>> {
        let cols = self.goal.size().cols();
        let axis = usize::from(self.sides[1].len() > self.sides[0].len());
        let place = |cell: usize| [cell / cols, cell % cols][axis];
        let side = Some(&mut self.sides[axis]).filter(|side| side.len() > 2)?;
        let is_blank_late = 2 * place(self.goal.blank()) >= side.start + side.end;
        let line = if is_blank_late { side.next() } else { side.next_back() }?;
        Some(set_bits(self.cells).filter(|&cell| place(cell) == line).collect())
    }

    /// The fewest moves within the rectangle that bring the tiles of two `homes` there.
    fn bring_home(&self, board: &Board, homes: [usize; 2], blank_home: Option<usize>) -> Vec<Move> {
        let size = board.size();
        let number = |state: State| state.iter().fold(0, |all, cell| all * size.cells() + cell);
        let after = |[blank, a, b]: State, step| {
            let next = size.neighbour(blank, step).filter(|next| self.cells >> next & 1 == 1)?;
            let moved = |tile| if tile == next { blank } else { tile };
            Some([next, moved(a), moved(b)])
        };
        let [a, b] = homes.map(|home| {
            let cell = board.cells().iter().position(|&tile| tile == self.goal.cells()[home]);
            cell.expect("boards of one size have the same tiles")
        });
        let first = [board.blank(), a, b];
        let (mut reached_by, mut queue) =
            (vec![None; size.cells().pow(3)], VecDeque::from([first]));
        let mut state = loop {
            let state = queue.pop_front().expect("a rectangle has room for any two tiles to pass");
            if state[1..] == homes && blank_home.is_none_or(|home| state[0] == home) {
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
