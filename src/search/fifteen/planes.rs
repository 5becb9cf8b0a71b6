//! Numbers the planes of 4x4: the cells that a half's tiles stand on, with the region of the blank.
//!
//! The blank roams for free among the cells that the tiles wall in, so its region is all that
//! counts. Knowing the region makes neighbouring entries differ by exactly one.

use std::iter;

/// A set of cells: bit `n` stands for cell `n`.
pub(super) type CellMask = u16;

const LEFT_EDGE: CellMask = 0x1111;
const RIGHT_EDGE: CellMask = 0x8888;

/// The cells of one colour, if the board were a chessboard.
const DARK_CELLS: CellMask = 0x5a5a;

/// The number of ways to choose 7 of the 16 cells, plus the ways to choose 8.
const SETS: usize = 11_440 + 12_870;

/// The bits of a set's word that number the regions of its 16 cells.
const REGION_BITS: u32 = 3 * 16;

/// Finds a plane's number in three reads, all from small tables.
pub(super) struct PlaneNumbers {
    /// For each set: 3 bits a cell for the number of its region, and above those the set's first
    /// plane. Without gaps between the sets, this stays in the second-level cache.
    words: Vec<u64>,
    /// The place of a set's word is the sum of one number for each of its bytes.
    places: [[u16; 256]; 2],
}

impl PlaneNumbers {
    pub(super) fn new() -> Self {
        let mut planes = Self { words: vec![0; SETS], places: places() };
        for count in [7, 8] {
            let mut plane = 0;
            for tiles in sets_of(count) {
                let mut word = plane << REGION_BITS;
                for (number, region) in (0..).zip(regions(tiles)) {
                    word |= number * spread(region);
                    plane += 1;
                }
                let place = planes.place(tiles);
                planes.words[place] = word;
            }
        }
        planes
    }

    #[inline(always)]
    fn place(&self, tiles: CellMask) -> usize {
        let [low, high] = tiles.to_le_bytes().map(usize::from);
        self.places[0][low].wrapping_add(self.places[1][high]).into()
    }

    /// The plane of tiles on these cells, among those with as many tiles.
    #[inline(always)]
    pub(super) fn number(&self, tiles: CellMask, blank: u8) -> usize {
        let word = self.words[self.place(tiles)];
        ((word >> REGION_BITS) + (word >> (3 * blank) & 7)) as usize
    }

    /// The tiles' cells and the blank's region of each plane of `count` tiles, by number.
    pub(super) fn all(&self, count: u32) -> impl Iterator<Item = (CellMask, CellMask)> {
        sets_of(count).flat_map(|tiles| regions(tiles).map(move |region| (tiles, region)))
    }
}

/// A number for each low byte and each high byte, whose sums count the sets of 7 or 8 cells from 0.
///
/// If the bytes are sorted by their ones, the low bytes that go with any high byte form one run. So
/// a low byte gets its rank, and a high byte gets the offset that puts its run after the last.
fn places() -> [[u16; 256]; 2] {
    let mut bytes: Vec<u8> = (0..=u8::MAX).collect();
    bytes.sort_by_key(|byte| byte.count_ones());
    let with_fewer_than = |ones| bytes.partition_point(|byte| byte.count_ones() < ones) as u16;
    let mut low = [0; 256];
    let mut high = [0; 256];
    let mut sets_so_far = 0u16;
    for (rank, &byte) in (0..).zip(&bytes) {
        let run_start = with_fewer_than(7u32.saturating_sub(byte.count_ones()));
        let run_end = with_fewer_than(9 - byte.count_ones());
        low[usize::from(byte)] = rank;
        high[usize::from(byte)] = sets_so_far.wrapping_sub(run_start);
        sets_so_far += run_end - run_start;
    }
    [low, high]
}

/// Every set of `count` cells. They are sorted by the count in each row, bottom row first, and then
/// as numbers. Sideways moves keep those counts, and so stay within a few cache lines.
fn sets_of(count: u32) -> impl Iterator<Item = CellMask> {
    /// The rows that hold 0 to 4 tiles.
    const ROWS_OF: [&[CellMask]; 5] =
        [&[0], &[1, 2, 4, 8], &[3, 5, 6, 9, 10, 12], &[7, 11, 13, 14], &[15]];
    // The four rows' counts are the digits of a number in base 5.
    let counts = (0..625).map(|digits| [125, 25, 5, 1].map(|place| digits / place % 5));
    counts.filter(move |counts| counts.iter().sum::<u32>() == count).flat_map(|counts| {
        counts.into_iter().fold(vec![0], |lower, count| {
            let rows = ROWS_OF[count as usize];
            lower.iter().flat_map(|lower| rows.iter().map(move |row| lower << 4 | row)).collect()
        })
    })
}

/// The parts into which the tiles cut the other cells, in the order of their first cells.
fn regions(tiles: CellMask) -> impl Iterator<Item = CellMask> {
    let mut left = !tiles;
    iter::from_fn(move || {
        let found = (left != 0).then(|| region(tiles, left.trailing_zeros() as u8))?;
        left ^= found;
        Some(found)
    })
}

/// The cells that the blank can reach without moving one of the tiles.
pub(super) fn region(tiles: CellMask, blank: u8) -> CellMask {
    let mut region: CellMask = 1 << blank;
    loop {
        let beside = (region & !RIGHT_EDGE) << 1 | (region & !LEFT_EDGE) >> 1;
        let grown = (region | beside | region << 4 | region >> 4) & !tiles;
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// The parity of the moves that take tiles from some cells to others. Each takes one tile to the
/// other colour of a chessboard.
pub(super) fn parity(from: CellMask, to: CellMask) -> u8 {
    (((from ^ to) & DARK_CELLS).count_ones() % 2) as u8
}

/// The cells from and to which a tile can move into the blank's region, sideways moves first.
pub(super) fn moves_into(region: CellMask, tiles: CellMask) -> impl Iterator<Item = (u8, u8)> {
    const OFFSETS: [i8; 4] = [-1, 1, -4, 4];
    let sources =
        [(region & !RIGHT_EDGE) << 1, (region & !LEFT_EDGE) >> 1, region << 4, region >> 4];
    // There are 16 bits for each direction, one for each tile that can move that way.
    let mut moves = sources.iter().rev().fold(0, |all, from| all << 16 | u64::from(from & tiles));
    iter::from_fn(move || {
        let bit = (moves != 0).then_some(moves.trailing_zeros() as u8)?;
        moves &= moves - 1;
        let from = bit % 16;
        Some((from, from.wrapping_add_signed(OFFSETS[usize::from(bit / 16)])))
    })
}

/// Moves bit `n` to bit `3n`.
fn spread(cells: CellMask) -> u64 {
    let steps =
        [(16, 0xff00_00ff), (8, 0x00f0_0f00_f00f), (4, 0x0c30_c30c_30c3), (2, 0x2492_4924_9249)];
    steps.iter().fold(cells.into(), |bits, (shift, keep)| (bits | bits << shift) & keep)
}
