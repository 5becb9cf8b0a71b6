//! Turns any start and goal into an entry of a stored table.
//!
//! Renaming the tiles makes the goal's tiles stand in order, but can't move its blank. Turning
//! and mirroring both boards does that.

use super::board::Board;
use super::class::Class;
use super::moves::Move;
use super::rank;
use super::size::{MAX_TABLE_CELLS, Size};

/// The turn and mirroring that bring a goal's blank onto the cell of its class.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    class: Class,
    /// For each cell of the stored board, the cell of the user's.
    source: [u8; MAX_TABLE_CELLS],
    /// The other way round.
    stored: [u8; MAX_TABLE_CELLS],
    /// For each cell of the user's goal, its tile's place among the stored goal's tiles.
    places: [u8; MAX_TABLE_CELLS],
    mirror_rows: bool,
    mirror_cols: bool,
    transpose: bool,
}

const LONGEST_SIDE: usize = MAX_TABLE_CELLS / 2;

/// By rows, columns and the goal's blank.
static FRAMES: [[[Option<Frame>; MAX_TABLE_CELLS]; LONGEST_SIDE + 1]; LONGEST_SIDE + 1] = {
    let mut frames = [[[None; MAX_TABLE_CELLS]; LONGEST_SIDE + 1]; LONGEST_SIDE + 1];
    let mut sides = 0;
    while sides < (LONGEST_SIDE + 1) * (LONGEST_SIDE + 1) {
        let (rows, cols) = (sides / (LONGEST_SIDE + 1), sides % (LONGEST_SIDE + 1));
        if let Some(size) = Size::checked(rows, cols)
            && size.has_whole_table()
        {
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
    #[inline]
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
        let (mut source, mut stored_cells) = ([0; MAX_TABLE_CELLS], [0; MAX_TABLE_CELLS]);
        let mut cell = 0;
        while cell < size.cells() {
            let row = mirrored(cell / cols, rows, mirror_rows);
            let col = mirrored(cell % cols, cols, mirror_cols);
            let stored = if transpose { col * rows + row } else { row * cols + col };
            (source[stored], stored_cells[cell]) = (cell as u8, stored as u8);
            if cell == blank {
                class.blank = stored as u8;
            }
            cell += 1;
        }
        let mut places = stored_cells;
        while cell > 0 {
            cell -= 1;
            places[cell] -= (places[cell] > class.blank) as u8;
        }
        Self { class, source, stored: stored_cells, places, mirror_rows, mirror_cols, transpose }
    }

    pub(crate) fn class(&self) -> Class {
        self.class
    }

    /// A bit each for mirrored rows, mirrored columns and transposing, as the kernel gives them.
    pub(crate) fn turn(&self) -> usize {
        usize::from(self.mirror_rows) << 2
            | usize::from(self.mirror_cols) << 1
            | usize::from(self.transpose)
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
}

/// Maps boards to the entries of one goal's table, and back.
#[derive(Clone, Copy)]
pub(crate) struct Locator {
    frame: &'static Frame,
    goal: Board,
    /// Nibble `t` is the new name of tile `t`: its place among the goal's tiles, in stored order.
    names: u64,
}

impl Locator {
    #[inline(always)]
    pub(crate) fn new(goal: &Board) -> Self {
        let frame = Frame::of(goal.size(), goal.blank());
        let mut names = 0;
        for (&tile, &place) in goal.cells().iter().zip(&frame.places) {
            names |= u64::from(place) << (4 * tile);
        }
        Self { frame, goal: *goal, names }
    }

    pub(crate) fn class(&self) -> Class {
        self.frame.class
    }

    /// The entry of a board of the goal's size, or `None` if it can't reach the goal.
    #[inline]
    pub(crate) fn index(&self, start: &Board) -> Option<usize> {
        let (index, is_solvable) = self.index_or_twin(start);
        is_solvable.then_some(index)
    }

    /// The entry of a board or of its [twin](Locator::board), and whether it is the board's own.
    #[inline(always)]
    pub(crate) fn index_or_twin(&self, start: &Board) -> (usize, bool) {
        debug_assert_eq!(start.size(), self.goal.size());
        let (class, blank) = (self.class(), usize::from(self.frame.stored[start.blank()]));
        // With the length known, the loops unroll and their factors are constants.
        let (half_rank, odd) = match start.size().tiles() {
            8 => self.half_rank(start, blank, 8),
            11 => self.half_rank(start, blank, 11),
            tiles => self.half_rank(start, blank, tiles),
        };
        (blank * class.plane_len() + half_rank, odd == class.is_odd_at(blank))
    }

    #[inline(always)]
    fn half_rank(&self, start: &Board, stored_blank: usize, tiles: usize) -> (usize, bool) {
        let mut order = [0; MAX_TABLE_CELLS];
        for (place, name) in order[..tiles].iter_mut().enumerate() {
            let cell = self.frame.source[place + usize::from(place >= stored_blank)];
            *name = (self.names >> (4 * start.padded_cells()[usize::from(cell & 15)])) as u8 & 15;
        }
        rank::half_rank(&order[..tiles])
    }

    /// The board at an entry or, if not `solvable`, its twin that has the last two tiles swapped.
    #[inline]
    pub(crate) fn board(&self, index: usize, solvable: bool) -> Board {
        let (class, size) = (self.class(), self.goal.size());
        let (blank, half_rank) = (index / class.plane_len(), index % class.plane_len());
        let order = rank::unrank(size.tiles(), half_rank, class.is_odd_at(blank) == solvable);
        let cell = |place: usize, blank: usize| {
            usize::from(self.frame.source[place + usize::from(place >= blank)])
        };
        let mut cells = [0; 16];
        for (place, &name) in order[..size.tiles()].iter().enumerate() {
            cells[cell(place, blank)] = self.goal.padded_cells()[cell(name.into(), class.blank())];
        }
        Board::new_unchecked(size, cells)
    }
}
