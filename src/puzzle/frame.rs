//! Turns any start and goal into an entry of a stored table.
//!
//! Renaming the tiles makes the goal's tiles stand in order, but can't move its blank. Turning
//! and mirroring both boards does that.

use super::rank::{self, TileOrder};
use super::{Board, Class, MAX_CELLS, Move, Size};

/// The turn and mirroring that bring a goal's blank onto the cell of its class.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    class: Class,
    /// For each cell of the stored board, the cell of the user's.
    source: [u8; MAX_CELLS],
    mirror_rows: bool,
    mirror_cols: bool,
    transpose: bool,
}

const LONGEST_SIDE: usize = MAX_CELLS / 2;

/// By rows, columns and the goal's blank.
static FRAMES: [[[Option<Frame>; MAX_CELLS]; LONGEST_SIDE + 1]; LONGEST_SIDE + 1] = {
    let mut frames = [[[None; MAX_CELLS]; LONGEST_SIDE + 1]; LONGEST_SIDE + 1];
    let mut sides = 0;
    while sides < (LONGEST_SIDE + 1) * (LONGEST_SIDE + 1) {
        let (rows, cols) = (sides / (LONGEST_SIDE + 1), sides % (LONGEST_SIDE + 1));
        if let Some(size) = Size::checked(rows, cols) {
            let mut blank = 0;
            while blank < size.cells() {
                frames[rows][cols][blank] = Some(Frame::work_out(size, blank));
                blank += 1;
            }
        }
        sides += 1;
    }
    frames
};

impl Frame {
    pub(crate) fn of(size: Size, goal_blank: usize) -> &'static Self {
        FRAMES[size.rows()][size.cols()][goal_blank].as_ref().expect("the blank is on the board")
    }

    /// Mirrors the blank into the top left quarter, then stands the board upright. A square is
    /// transposed if that takes the blank to a higher row.
    const fn work_out(size: Size, blank: usize) -> Self {
        const fn mirrored(at: usize, side: usize, mirror: bool) -> usize {
            if mirror { side - 1 - at } else { at }
        }
        let (rows, cols) = (size.rows(), size.cols());
        let (mirror_rows, mirror_cols) = (2 * (blank / cols) >= rows, 2 * (blank % cols) >= cols);
        let below_diagonal =
            mirrored(blank / cols, rows, mirror_rows) > mirrored(blank % cols, cols, mirror_cols);
        let transpose = cols > rows || (cols == rows && below_diagonal);

        let mut class = Class { size: size.upright(), blank: 0 };
        let mut source = [0; MAX_CELLS];
        let mut cell = 0;
        while cell < size.cells() {
            let row = mirrored(cell / cols, rows, mirror_rows);
            let col = mirrored(cell % cols, cols, mirror_cols);
            let stored = if transpose { col * rows + row } else { row * cols + col };
            source[stored] = cell as u8;
            if cell == blank {
                class.blank = stored as u8;
            }
            cell += 1;
        }
        Self { class, source, mirror_rows, mirror_cols, transpose }
    }

    pub(crate) fn class(&self) -> Class {
        self.class
    }

    /// The move on the stored board that matches one on the user's.
    pub(crate) fn stored_move(&self, step: Move) -> Move {
        let upright = matches!(step, Move::Up | Move::Down);
        let mirror = if upright { self.mirror_rows } else { self.mirror_cols };
        match (if mirror { step.opposite() } else { step }, self.transpose) {
            (step, false) => step,
            (Move::Up, true) => Move::Left,
            (Move::Left, true) => Move::Up,
            (Move::Down, true) => Move::Right,
            (Move::Right, true) => Move::Down,
        }
    }

    /// A board's tiles in stored order, and the stored cell of its blank.
    #[inline]
    fn tiles_of(&self, board: &Board) -> (TileOrder, usize) {
        let (mut tiles, mut count, mut blank) = ([0; MAX_CELLS], 0, 0);
        for (stored, &cell) in self.source[..board.size().cells()].iter().enumerate() {
            let tile = board.padded_cells()[usize::from(cell)];
            tiles[count] = tile;
            count += usize::from(tile != 0);
            blank += stored * usize::from(tile == 0);
        }
        (tiles, blank)
    }
}

/// Maps boards to the entries of one goal's table, and back.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    frame: &'static Frame,
    size: Size,
    /// The goal's tiles in stored order. A tile's place here is its new name.
    goal_tiles: TileOrder,
    /// The new name of each tile.
    names: [u8; 16],
}

impl Locator {
    #[inline]
    pub(crate) fn new(goal: &Board) -> Self {
        let frame = Frame::of(goal.size(), goal.blank());
        let (goal_tiles, _) = frame.tiles_of(goal);
        let mut names = [0; 16];
        for (&tile, name) in goal_tiles.iter().zip(0..) {
            names[usize::from(tile & 15)] = name;
        }
        Self { frame, size: goal.size(), goal_tiles, names }
    }

    pub(crate) fn class(&self) -> Class {
        self.frame.class
    }

    /// The entry of a board of the goal's size, or `None` if it can't reach the goal.
    #[inline]
    pub(crate) fn index(&self, start: &Board) -> Option<usize> {
        debug_assert_eq!(start.size(), self.size);
        let (tiles, blank) = self.frame.tiles_of(start);
        let order = tiles.map(|tile| self.names[usize::from(tile & 15)]);
        let (half_rank, odd) = rank::half_rank(&order[..self.size.tiles()]);
        let class = self.class();
        (odd == class.is_odd_at(blank)).then_some(blank * class.plane_len() + half_rank)
    }

    /// The board at an entry or, if not `solvable`, its twin that has the last two tiles swapped.
    #[inline]
    pub(crate) fn board(&self, index: usize, solvable: bool) -> Board {
        let class = self.class();
        let (blank, half_rank) = (index / class.plane_len(), index % class.plane_len());
        let order = rank::unrank(self.size.tiles(), half_rank, class.is_odd_at(blank) == solvable);
        let mut cells = [0; MAX_CELLS];
        for (place, &name) in order[..self.size.tiles()].iter().enumerate() {
            let stored = place + usize::from(place >= blank);
            cells[usize::from(self.frame.source[stored])] = self.goal_tiles[usize::from(name)];
        }
        Board::new_unchecked(self.size, cells)
    }
}
