//! The vector kernel for every size but 3x3.
//!
//! A board of 12 cells has a `10` and an `11`, so all its records are of one length, though the
//! cells move by a byte or two. Smaller boards are filled up with tiles that are already in place,
//! which leaves their Lehmer digits as they are.

use super::vector::{Blocks, Columns, MOST_LANES, Simd, Task};
use super::vector::{blank_tables, drop_blank, is_blank, lehmer_digits, transpose_block};
use super::{BATCH, Batch, GoalPlace, Outline};
use crate::puzzle::rank::factorial;
use crate::puzzle::{MAX_TABLE_CELLS, Size};

const TILES: usize = MAX_TABLE_CELLS - 1;

/// For each cell its tile, or 0 for the blank.
type Cells<S> = [<S as Simd>::Vector; MAX_TABLE_CELLS];
type Tiles<S> = [<S as Simd>::Vector; TILES];

pub(super) struct Job<'a> {
    pub(super) outline: &'a Outline,
    /// May run on past the last record.
    pub(super) bytes: &'a [u8],
}

impl Task for Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, s: S, batch: &mut Batch) -> usize {
        let (outline, size, stride) = (self.outline, self.outline.size, self.outline.stride);
        let records = BATCH.min(self.bytes.len() / stride);
        let (mut blocks, mut columns) = (Blocks::new(self.bytes, stride), [s.splat(0); _]);
        let blanks = blank_tables(&outline.blanks);
        for first in (0..records).step_by(S::LANES) {
            transpose_block(s, blocks.at::<S>(first), stride, &mut columns);
            let mut cursor = Cursor::new(s, &columns);
            let (gaps, later_gaps) = outline.gaps.split_at(size.cells());
            let board = cursor.board(size, gaps, blanks);
            let other = match outline.goal {
                GoalPlace::Fixed(goal) => filled_up(s, goal.cells()),
                _ => cursor.board(size, later_gaps, blanks),
            };
            cursor.expect(&outline.gaps[outline.gaps.len() - 1]);
            let (start, goal) =
                if outline.goal == GoalPlace::First { (other, board) } else { (board, other) };
            write_entries(s, size, turn(s, size, [start, goal]), batch, first);
            let good = s.leading_set(cursor.is_good);
            if good < S::LANES {
                return records.min(first + good);
            }
        }
        records
    }
}

/// Reads a block of records from left to right.
struct Cursor<'a, S: Simd> {
    s: S,
    columns: &'a Columns<S>,
    at: u8,
    /// Masks of the records that are a byte past `at`, and of those that are two past it.
    ahead: [S::Vector; 2],
    is_good: S::Vector,
}

impl<'a, S: Simd> Cursor<'a, S> {
    #[inline(always)]
    fn new(s: S, columns: &'a Columns<S>) -> Self {
        Self { s, columns, at: 0, ahead: [s.splat(0); 2], is_good: s.splat(0xff) }
    }

    #[inline(always)]
    fn peek(&self) -> S::Vector {
        let (s, bytes) = (self.s, &self.columns[usize::from(self.at)..][..3]);
        s.select(self.ahead[1], bytes[2], s.select(self.ahead[0], bytes[1], bytes[0]))
    }

    #[inline(always)]
    fn expect(&mut self, gap: &[u8]) {
        let s = self.s;
        for &byte in gap {
            self.is_good = s.and(self.is_good, s.eq(self.peek(), s.splat(byte)));
            self.at += 1;
        }
    }

    /// Reads each cell and the gap before it.
    #[inline(always)]
    fn board(&mut self, size: Size, gaps: &[Vec<u8>], blanks: [[u8; 16]; 2]) -> Cells<S> {
        let (s, zero, one) = (self.s, self.s.splat(0), self.s.splat(b'1'));
        let mut tile_of_digit = [0; 16];
        for tile in 1..=size.tiles().min(9) {
            tile_of_digit[tile] = tile as u8;
        }
        let (mut cells, mut blank) = (filled_up(s, &[]), zero);
        for cell in 0..size.cells() {
            self.expect(&gaps[cell]);
            let byte = self.peek();
            self.at += 1;
            cells[cell] = s.lookup(tile_of_digit, s.xor(byte, s.splat(b'0')));
            blank = s.or(blank, s.and(byte, s.eq(cells[cell], zero)));
            if size.cells() == MAX_TABLE_CELLS {
                let next = self.peek();
                let is_long = s.and(s.eq(byte, one), s.eq(s.or(next, s.splat(1)), one));
                cells[cell] = s.select(is_long, s.sub(next, s.splat(b'0' - 10)), cells[cell]);
                self.ahead[1] = s.or(self.ahead[1], s.and(self.ahead[0], is_long));
                self.ahead[0] = s.or(self.ahead[0], is_long);
            }
        }
        if size.cells() == MAX_TABLE_CELLS {
            (self.at, self.ahead) = (self.at + 2, [zero; 2]);
        }
        let is_board = s.and(is_permutation(s, &cells), is_blank(s, blanks, blank));
        self.is_good = s.and(self.is_good, is_board);
        cells
    }
}

#[inline(always)]
fn filled_up<S: Simd>(s: S, known: &[u8]) -> Cells<S> {
    let mut cells = [s.splat(0); MAX_TABLE_CELLS];
    for cell in 0..MAX_TABLE_CELLS {
        cells[cell] = s.splat(known.get(cell).copied().unwrap_or(cell as u8));
    }
    cells
}

#[inline(always)]
fn is_permutation<S: Simd>(s: S, cells: &Cells<S>) -> S::Vector {
    const BITS_OF_0_TO_5: [u8; 16] = [1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    const BITS_OF_6_TO_11: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 0, 0, 0, 0];
    let (mut low, mut high) = (s.splat(0), s.splat(0));
    for &cell in cells {
        low = s.or(low, s.lookup(BITS_OF_0_TO_5, cell));
        high = s.or(high, s.lookup(BITS_OF_6_TO_11, cell));
    }
    s.eq(s.and(low, high), s.splat(0b11_1111))
}

/// The same turns as `Frame` makes: the board stands upright, with the goal's blank in its top
/// left quarter.
#[inline(always)]
fn turn<S: Simd>(s: S, size: Size, boards: [Cells<S>; 2]) -> [Cells<S>; 2] {
    let (rows, cols, zero) = (size.rows(), size.cols(), s.splat(0));
    let (mut mirror_rows, mut mirror_cols) = (zero, zero);
    for row in 0..rows {
        for col in 0..cols {
            let blank_is_here = s.eq(boards[1][row * cols + col], zero);
            if 2 * row >= rows {
                mirror_rows = s.or(mirror_rows, blank_is_here);
            }
            if 2 * col >= cols {
                mirror_cols = s.or(mirror_cols, blank_is_here);
            }
        }
    }
    let mut turned = boards;
    for (board, turned) in boards.iter().zip(&mut turned) {
        for row in 0..rows {
            let (near, far) = (&board[row * cols..], &board[(rows - 1 - row) * cols..]);
            for col in 0..cols {
                let opposite = cols - 1 - col;
                turned[if cols > rows { col * rows + row } else { row * cols + col }] = s.select(
                    mirror_rows,
                    s.select(mirror_cols, far[opposite], far[col]),
                    s.select(mirror_cols, near[opposite], near[col]),
                );
            }
        }
    }
    turned
}

#[inline(always)]
fn write_entries<S: Simd>(
    s: S,
    size: Size,
    [start, goal]: [Cells<S>; 2],
    batch: &mut Batch,
    first: usize,
) {
    let (start_tiles, blank) = drop_blank(s, &start);
    let (goal_tiles, goal_blank) = drop_blank(s, &goal);
    let (digits, mut parity) = lehmer_digits(s, rename(s, start_tiles, goal_tiles));
    if size.upright().cols() == 2 {
        // Each row between the blanks flips the parity, as `Class::is_odd_at` explains.
        const ROW_OF: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
        parity = s.xor(parity, s.xor(s.lookup(ROW_OF, blank), s.lookup(ROW_OF, goal_blank)));
    }
    s.store(s.eq(s.and(parity, s.splat(1)), s.splat(1)), &mut batch.unsolvable[first..]);
    s.store(goal_blank, &mut batch.goal_blanks[first..]);

    // The blank is the leading digit, and half a rank has no digits for the last two tiles.
    let (mut entries, mut bytes) = ([0; MOST_LANES], [0; MOST_LANES]);
    for place in 0..size.tiles() - 1 {
        s.store(if place == 0 { blank } else { digits[place - 1] }, &mut bytes);
        let weight = factorial(size.tiles() - place) as u32 / 2;
        for lane in 0..S::LANES {
            // Only a bad record's entry can wrap, and that is never read.
            entries[lane] = u32::from(bytes[lane]).wrapping_mul(weight).wrapping_add(entries[lane]);
        }
    }
    batch.entries[first..][..S::LANES].copy_from_slice(&entries[..S::LANES]);
}

/// Each tile's place in the goal.
#[inline(always)]
fn rename<S: Simd>(s: S, tiles: Tiles<S>, goal: Tiles<S>) -> Tiles<S> {
    let mut names = [s.splat(0); TILES];
    for place in 0..TILES {
        for name in 1..TILES {
            let is_it = s.eq(tiles[place], goal[name]);
            names[place] = s.or(names[place], s.and(is_it, s.splat(name as u8)));
        }
    }
    names
}
