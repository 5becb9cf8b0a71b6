//! Numbers the planes: the cells that a pattern's tiles stand on, with the region of the blank.
//!
//! The blank roams for free among the cells that the tiles wall in, so its region is all that
//! counts. Knowing the region makes neighbouring entries differ by exactly one.

use std::iter;

/// A set of cells: bit `n` stands for cell `n`.
pub(crate) type Cells = u16;

const LEFT_EDGE: Cells = 0x1111;
const RIGHT_EDGE: Cells = 0x8888;

/// The sets of 7 or 8 cells.
const SETS: usize = 11_440 + 12_870;

pub(crate) struct Planes {
    /// For each set: 3 bits a cell for the number of its region, and above those the set's first
    /// plane. Without gaps between the sets, this stays in the second-level cache.
    words: Vec<u64>,
    /// The place of a set's word is the sum of one number for each of its bytes.
    places: [[u16; 256]; 2],
}

impl Planes {
    pub(super) fn new() -> Self {
        // Sorted by their ones, the low bytes that go with any high byte stand together.
        let mut bytes: Vec<u8> = (0..=u8::MAX).collect();
        bytes.sort_by_key(|byte| byte.count_ones());
        let with_fewer_than = |ones| bytes.partition_point(|byte| byte.count_ones() < ones) as u16;
        let (mut places, mut next) = ([[0; 256]; 2], 0u16);
        for (at, &byte) in (0..).zip(&bytes) {
            let first = with_fewer_than(7u32.saturating_sub(byte.count_ones()));
            (places[0][usize::from(byte)], places[1][usize::from(byte)]) =
                (at, next.wrapping_sub(first));
            next += with_fewer_than(9 - byte.count_ones()) - first;
        }

        let mut planes = Self { words: vec![0; SETS], places };
        for count in [7, 8] {
            let mut plane = 0;
            for tiles in sets_of(count) {
                let mut word = plane << 48;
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
    fn place(&self, tiles: Cells) -> usize {
        let [low, high] = tiles.to_le_bytes().map(usize::from);
        self.places[0][low].wrapping_add(self.places[1][high]).into()
    }

    #[inline(always)]
    pub(crate) fn number(&self, tiles: Cells, blank: u8) -> usize {
        let word = self.words[self.place(tiles)];
        ((word >> 48) + (word >> (3 * blank) & 7)) as usize
    }

    /// The tiles' cells and the blank's region of each plane of `count` tiles, by number.
    pub(crate) fn all(&self, count: u32) -> impl Iterator<Item = (Cells, Cells)> {
        sets_of(count).flat_map(|tiles| regions(tiles).map(move |region| (tiles, region)))
    }
}

/// Sorted by the count in each row, bottom row first, and then as numbers. Sideways moves keep
/// those counts, and so stay within a few cache lines.
fn sets_of(count: u32) -> impl Iterator<Item = Cells> {
    const ROWS_OF: [&[Cells]; 5] =
        [&[0], &[1, 2, 4, 8], &[3, 5, 6, 9, 10, 12], &[7, 11, 13, 14], &[15]];
    let counts = (0..625).map(|digits| [125, 25, 5, 1].map(|place| digits / place % 5));
    counts.filter(move |counts| counts.iter().sum::<u32>() == count).flat_map(|counts| {
        counts.into_iter().fold(vec![0], |lower, count| {
            let rows = ROWS_OF[count as usize];
            lower.iter().flat_map(|lower| rows.iter().map(move |row| lower << 4 | row)).collect()
        })
    })
}

/// By their first cells.
fn regions(tiles: Cells) -> impl Iterator<Item = Cells> {
    let mut left = !tiles;
    iter::from_fn(move || {
        let found = (left != 0).then(|| region(tiles, left.trailing_zeros() as u8))?;
        left ^= found;
        Some(found)
    })
}

/// The cells that the blank can reach without moving one of the tiles.
pub(crate) fn region(tiles: Cells, blank: u8) -> Cells {
    let mut region: Cells = 1 << blank;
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
pub(crate) fn parity(from: Cells, to: Cells) -> u8 {
    (((from ^ to) & 0x5a5a).count_ones() % 2) as u8
}

/// The cells from and to which a tile can move into the blank's region, sideways moves first.
pub(crate) fn moves_into(region: Cells, tiles: Cells) -> impl Iterator<Item = (u8, u8)> {
    let sources =
        [(region & !RIGHT_EDGE) << 1, (region & !LEFT_EDGE) >> 1, region << 4, region >> 4];
    let mut moves = sources.iter().rev().fold(0, |all, from| all << 16 | u64::from(from & tiles));
    iter::from_fn(move || {
        let bit = (moves != 0).then_some(moves.trailing_zeros() as u8)?;
        moves &= moves - 1;
        Some((bit % 16, (bit % 16).wrapping_add_signed([-1, 1, -4, 4][usize::from(bit / 16)])))
    })
}

/// Moves bit `n` to bit `3n`.
fn spread(cells: Cells) -> u64 {
    let steps =
        [(16, 0xff00_00ff), (8, 0x00f0_0f00_f00f), (4, 0x0c30_c30c_30c3), (2, 0x2492_4924_9249)];
    steps.iter().fold(cells.into(), |bits, (shift, keep)| (bits | bits << shift) & keep)
}
