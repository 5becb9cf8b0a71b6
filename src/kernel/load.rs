//! The second stage: from text, raw cells or boards to a vector for each cell, with every byte
//! checked.
//!
//! A block of records is [transposed](super::transpose), so that a *column* holds the same byte of
//! each record. Then one comparison checks a separator in all of them at once.
//!
//! A board is checked in two steps. Each tile sets a bit, so all bits are set only if every tile is
//! there. That accounts for all cells but one. The sum of the board's bytes then shows whether that
//! one is the blank.

use super::format::{BoardFormat, GoalPlace};
use super::records::{RawGoals, Records};
use super::simd::{MOST_LANES, Simd, WINDOW};
use super::transpose::transpose_records;
use super::wide_cells::narrow;
use crate::puzzle::{Board, MAX_TABLE_CELLS};
use crate::table::prefetch;

/// The index of a record's start among its two boards.
pub(super) const START: usize = 0;
/// The index of its goal.
pub(super) const GOAL: usize = 1;

/// Which columns hold a board's cells, and how the cells are spelled.
#[derive(Clone, Copy)]
struct CellColumns {
    offsets: [usize; MAX_TABLE_CELLS],
    /// Tile `t` is the byte `zero + t`.
    zero: u8,
    /// The blank's byte.
    blank: u8,
}

impl CellColumns {
    /// For raw cells, which follow one another from the column `first`.
    fn raw(first: usize) -> Self {
        Self { offsets: std::array::from_fn(|cell| first + cell), zero: 0, blank: 0 }
    }

    fn of_text(board: &BoardFormat) -> Self {
        // A longer blank will have been narrowed to `0`.
        let blank = if let [byte] = board.blank[..] { byte } else { b'0' };
        Self { offsets: board.offsets, zero: b'0', blank }
    }
}

/// Holds one block of records at a time, as columns.
///
/// Call [`Loader::load`], then take the cells of both boards, and only then ask how many records
/// are [good](Loader::good_records): a board is checked as its cells are taken.
pub(super) struct Loader<'a, S: Simd> {
    s: S,
    records: Records<'a>,
    /// The columns of the text or the raw starts, in whole windows. Then one more window, for goals
    /// that are raw or fixed.
    columns: Vec<S::Vector>,
    /// Where the start and the goal are.
    boards: [CellColumns; 2],
    /// A mask of the records in which no error has been found.
    is_good: S::Vector,
    /// Room for a copy of the last block, which may be short.
    padded: Vec<u8>,
}

impl<'a, S: Simd> Loader<'a, S> {
    #[inline(always)]
    pub(super) fn new(s: S, records: Records<'a>) -> Self {
        let width = if let Records::Text(format, _) = records { format.stride } else { WINDOW };
        let goal_column = width.next_multiple_of(WINDOW);
        let raw = [CellColumns::raw(0), CellColumns::raw(goal_column)];
        let (boards, fixed_goal) = match records {
            Records::Text(format, _) => {
                let written = |number: usize| CellColumns::of_text(&format.boards[number]);
                match format.goal {
                    GoalPlace::First => ([written(1), written(0)], None),
                    GoalPlace::Second => ([written(0), written(1)], None),
                    GoalPlace::Fixed(goal) => ([written(0), raw[GOAL]], Some(goal)),
                }
            }
            Records::Cells(_, _, RawGoals::One(goal)) => (raw, Some(goal)),
            Records::Cells(..) => (raw, None),
            Records::Pairs(_) => {
                ([0, goal_column].map(|at| CellColumns::raw(at + Board::FIRST_CELL)), None)
            }
        };
        let mut columns = vec![s.splat(0); goal_column + WINDOW];
        // A fixed goal is the same in every lane of every block, so it is written once.
        if let Some(goal) = fixed_goal {
            for (column, &cell) in columns[goal_column..].iter_mut().zip(goal.cells()) {
                *column = s.splat(cell);
            }
        }
        Self { s, records, columns, boards, is_good: s.splat(0), padded: Vec::new() }
    }

    /// Transposes the block that begins with record `first`, and checks all of it but the cells.
    #[inline(always)]
    pub(super) fn load(&mut self, first: usize) {
        let s = self.s;
        let Self { records, columns, padded, .. } = &mut *self;
        let mut pair_bytes;
        let (block, goals, stride) = match *records {
            Records::Text(format, text) => (&text[first * format.stride..], None, format.stride),
            Records::Cells(size, starts, goals) => {
                let from =
                    |cells| prefetching(cells, first * size.cells(), S::LANES * size.cells());
                let goals =
                    if let RawGoals::Each(goals) = goals { Some(from(goals)) } else { None };
                (from(starts), goals, size.cells())
            }
            Records::Pairs(pairs) => {
                // A `Board` is long, so the part of each that matters is copied out first.
                pair_bytes = [[[0; WINDOW]; 2]; MOST_LANES + 1];
                let pairs = &pairs[first..];
                for (bytes, (start, goal)) in pair_bytes[..S::LANES].iter_mut().zip(pairs) {
                    *bytes = [*start.head(), *goal.head()];
                }
                prefetch_a_third::<S>(pairs, 0);
                (pair_bytes.as_flattened().as_flattened(), None, 2 * WINDOW)
            }
        };
        // These two calls are not a loop over starts and goals. With a loop, the compiler would
        // compute the addresses for every special stride ahead of it, in each block.
        let (windows, _) = columns.as_chunks_mut();
        transpose_records(s, block, stride, windows, padded);
        if let Some(goals) = goals {
            transpose_records(s, goals, stride, &mut windows[1..], padded);
        }

        let mut is_good = s.splat(0xff);
        match *records {
            Records::Text(format, _) => {
                for board in &format.boards {
                    if board.extra > 0 {
                        is_good = s.and(is_good, narrow(s, columns, format.size, board));
                    }
                }
                let mut differs = s.splat(0);
                for &(at, byte) in &format.literals {
                    differs = s.or(differs, s.xor(columns[at], s.splat(byte)));
                }
                is_good = s.and(is_good, s.eq(differs, s.splat(0)));
            }
            Records::Cells(..) => {}
            // A board's first two bytes are its size, which must be that of the first board.
            Records::Pairs(pairs) => {
                for at in [0, 1, WINDOW, WINDOW + 1] {
                    let expected = s.splat(pairs[0].0.head()[at % WINDOW]);
                    is_good = s.and(is_good, s.eq(columns[at], expected));
                }
                prefetch_a_third::<S>(&pairs[first..], 1);
            }
        }
        self.is_good = is_good;
    }

    /// The number of records in the block before the first bad one.
    #[inline(always)]
    pub(super) fn good_records(&self) -> usize {
        self.s.first_set(self.s.not(self.is_good))
    }

    /// Checks the 3x3 [`START`] or [`GOAL`], and returns a vector for each of its cells. Tile `t`
    /// is bit `t - 1`, and the blank is 0.
    #[inline(always)]
    pub(super) fn tile_bits(&mut self, board: usize) -> [S::Vector; 9] {
        const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let s = self.s;
        let source = &self.boards[board];
        let mut cells = [s.splat(0); 9];
        let mut seen = s.splat(0);
        let mut sum = s.splat(0);
        for cell in 0..9 {
            let byte = self.columns[source.offsets[cell]];
            cells[cell] = s.lookup(BITS, s.xor(byte, s.splat(source.zero)));
            seen = s.or(seen, cells[cell]);
            sum = s.add(sum, byte);
        }
        let has_every_tile = s.eq(seen, s.splat(0xff));
        self.require_board(has_every_tile, sum, board, 8);
        cells
    }

    /// Checks the [`START`] or [`GOAL`], and returns a vector for each of its cells, with the
    /// tile's number or 0 for the blank. A smaller board is padded to 12 cells with the higher
    /// tiles in order.
    #[inline(always)]
    pub(super) fn tiles(&mut self, board: usize) -> [S::Vector; MAX_TABLE_CELLS] {
        // Twelve bits don't fit in a byte, so there are two sets of six.
        const BITS_OF_0_TO_5: [u8; 16] = [1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        const BITS_OF_6_TO_11: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 0, 0, 0, 0];
        let s = self.s;
        let source = &self.boards[board];
        let tiles = self.records.size().tiles();
        let mut cells = [s.splat(0); MAX_TABLE_CELLS];
        let mut seen_low = s.splat(0);
        let mut seen_high = s.splat(0);
        let mut sum = s.splat(0);
        for cell in 0..MAX_TABLE_CELLS {
            cells[cell] = s.splat(cell as u8);
            if cell <= tiles {
                let byte = self.columns[source.offsets[cell]];
                let is_tile = s.not(s.eq(byte, s.splat(source.blank)));
                cells[cell] = s.and(is_tile, s.xor(byte, s.splat(source.zero)));
                sum = s.add(sum, byte);
            }
            seen_low = s.or(seen_low, s.lookup(BITS_OF_0_TO_5, cells[cell]));
            seen_high = s.or(seen_high, s.lookup(BITS_OF_6_TO_11, cells[cell]));
        }
        let has_every_tile = s.eq(s.and(seen_low, seen_high), s.splat(0b11_1111));
        self.require_board(has_every_tile, sum, board, tiles as u8);
        cells
    }

    /// Marks a record as bad unless its board has every tile, and the `sum` of its bytes is that of
    /// the tiles and the blank.
    #[inline(always)]
    fn require_board(
        &mut self,
        has_every_tile: S::Vector,
        sum: S::Vector,
        board: usize,
        tiles: u8,
    ) {
        let s = self.s;
        let CellColumns { zero, blank, .. } = self.boards[board];
        let sum_of_tiles = zero.wrapping_mul(tiles).wrapping_add(tiles * (tiles + 1) / 2);
        let has_right_sum = s.eq(sum, s.splat(sum_of_tiles.wrapping_add(blank)));
        self.is_good = s.and(self.is_good, s.and(has_every_tile, has_right_sum));
    }
}

/// Returns the cells from `first` on. A caller's array is seldom in any cache, so this also
/// prefetches the `len` cells that lie a page further on.
#[inline(always)]
fn prefetching(cells: &[u8], first: usize, len: usize) -> &[u8] {
    const PAGE: usize = 4096;
    prefetch_lines(cells, first + PAGE, len);
    &cells[first..]
}

/// Prefetches a third of the block after the one that `pairs` begins with.
///
/// A whole block is more cache lines than the processor can fetch at once, so asking for them all
/// would only make it wait. We ask for two thirds, with work between them, and leave it the last.
#[inline(always)]
fn prefetch_a_third<S: Simd>(pairs: &[(Board, Board)], third: usize) {
    let block = S::LANES * size_of::<(Board, Board)>();
    prefetch_lines(pairs, block + third * block / 3, block / 3);
}

/// Prefetches `len` bytes from `offset`. They may lie past the items, since nothing is read.
#[inline(always)]
fn prefetch_lines<T>(items: &[T], offset: usize, len: usize) {
    const CACHE_LINE: usize = 64;
    for line in 0..len.div_ceil(CACHE_LINE) {
        prefetch(items.as_ptr().cast::<u8>().wrapping_add(offset + line * CACHE_LINE));
    }
}
