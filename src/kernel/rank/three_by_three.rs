//! Ranks on 3x3, which allows two shortcuts.
//!
//! Eight tiles fit in a byte with one bit each, which makes [`relabel`] cheap. And the three
//! classes lie in one file, so an entry can be an offset into that file, whatever the record's
//! class.

use super::lehmer::{drop_blank, lehmer_digits};
use crate::kernel::batch::{Batch, CLASS_STRIDE};
use crate::kernel::simd::{MOST_LANES, Simd};

/// For each cell, bit `t - 1` for tile `t`, or 0 for the blank.
type CellBits<S> = [<S as Simd>::Vector; 9];
/// The same without the blank.
type TileBits<S> = [<S as Simd>::Vector; 8];

/// Where the tables of classes 0, 1 and 2 start: in whole units of 2520 bytes, and the rest in
/// units of 60.
const CLASS_HIGH: [u8; 16] = multiples(CLASS_STRIDE / 2520);
const CLASS_MIDDLE: [u8; 16] = multiples(CLASS_STRIDE % 2520 / 60);
const _: () = assert!(CLASS_STRIDE.is_multiple_of(60));

/// A lookup table that multiplies 0, 1 or 2 by `factor`.
const fn multiples(factor: usize) -> [u8; 16] {
    let mut table = [0; 16];
    table[1] = factor as u8;
    table[2] = 2 * factor as u8;
    table
}

/// Ranks a block of starts and goals, into the batch from record `first` on.
#[inline(always)]
pub(super) fn write_entries<S: Simd>(
    s: S,
    [start, goal]: [CellBits<S>; 2],
    batch: &mut Batch,
    first: usize,
) {
    let zero = s.splat(0);
    let mut blank_at = goal;
    for cell in 0..9 {
        blank_at[cell] = s.eq(goal[cell], zero);
    }
    // This is what `Orientation` does for a goal's blank in each of the cells `0 1 2/3 4 5/6 7 8`.
    let orientation = OrientationMasks::<S> {
        mirror_rows: s.or(s.or(blank_at[6], blank_at[7]), blank_at[8]),
        mirror_cols: s.or(s.or(blank_at[2], blank_at[5]), blank_at[8]),
        transpose: s.or(blank_at[3], blank_at[5]),
    };
    s.store(orientation.code(s), &mut batch.orientations[first..]);
    // The class is 0 for a corner, 1 for an edge and 2 for the centre.
    let on_edge = s.or(orientation.transpose, s.or(blank_at[1], blank_at[7]));
    let class = s.sub(s.and(blank_at[4], s.splat(2)), on_edge);

    let (goal_tiles, _) = drop_blank(s, &orientation.apply(s, goal));
    let (start_tiles, blank) = drop_blank(s, &orientation.apply(s, start));
    let (digits, inversions) = lehmer_digits(s, relabel(s, start_tiles, goal_tiles));
    let is_solvable = s.eq(s.and(inversions, s.splat(1)), zero);
    // A set lane of a mask is the byte `UNSOLVABLE`.
    s.store(s.eq(is_solvable, zero), &mut batch.distances[first..]);

    // With the digits d0 to d5, the index is
    //
    //     20160 blank + 2520 d0  +  360 d1 + 60 d2  +  12 d3 + 3 d4 + d5
    //   = 2520 (8 blank + d0)    +  60 (6 d1 + d2)  +  (3 (4 d3 + d4) + d5)
    //
    // Each of those three brackets fits in a byte, even with the class's offset added. So most of
    // the sum is done on whole vectors, and only two multiplications need wider numbers.
    let high = s.add(s.lookup(CLASS_HIGH, class), s.add(times::<S, 8>(s, blank), digits[0]));
    let middle =
        s.add(s.lookup(CLASS_MIDDLE, class), s.add(times::<S, 6>(s, digits[1]), digits[2]));
    let low = s.add(times::<S, 3>(s, s.add(times::<S, 4>(s, digits[3]), digits[4])), digits[5]);

    // Unsolvable pairs all get entry 0, which stays in the cache.
    let [mut highs, mut middles, mut lows] = [[0; MOST_LANES]; 3];
    s.store(s.and(high, is_solvable), &mut highs);
    s.store(s.and(middle, is_solvable), &mut middles);
    s.store(s.and(low, is_solvable), &mut lows);
    for (lane, entry) in batch.entries[first..][..S::LANES].iter_mut().enumerate() {
        let rest = u16::from(middles[lane]) * 60 + u16::from(lows[lane]);
        *entry = u32::from(highs[lane]) * 2520 + u32::from(rest);
    }
}

/// For each step of an `Orientation`, a mask of the records that need it.
struct OrientationMasks<S: Simd> {
    mirror_rows: S::Vector,
    mirror_cols: S::Vector,
    transpose: S::Vector,
}

impl<S: Simd> OrientationMasks<S> {
    #[inline(always)]
    fn apply(&self, s: S, cells: CellBits<S>) -> CellBits<S> {
        let cells = swap_where(s, self.mirror_rows, cells, [(0, 6), (1, 7), (2, 8)]);
        let cells = swap_where(s, self.mirror_cols, cells, [(0, 2), (3, 5), (6, 8)]);
        swap_where(s, self.transpose, cells, [(1, 3), (2, 6), (5, 7)])
    }

    /// Each record's `Orientation::code`. A mask counts as -1, so the sum has to be negated.
    #[inline(always)]
    fn code(&self, s: S) -> S::Vector {
        let mirrors = s.add(times::<S, 2>(s, self.mirror_rows), self.mirror_cols);
        let negated = s.add(times::<S, 2>(s, mirrors), self.transpose);
        s.sub(s.splat(0), negated)
    }
}

/// Swaps these pairs of cells, in the lanes of the mask.
#[inline(always)]
fn swap_where<S: Simd>(
    s: S,
    mask: S::Vector,
    mut cells: CellBits<S>,
    swaps: [(usize, usize); 3],
) -> CellBits<S> {
    for (a, b) in swaps {
        let swapped = s.select(mask, cells[b], cells[a]);
        cells[b] = s.select(mask, cells[a], cells[b]);
        cells[a] = swapped;
    }
    cells
}

/// Replaces each tile by its place in the goal, minus 7. Only the order of the labels matters.
///
/// Comparing a tile with each of the goal's would take eight tests. This takes three, one for each
/// bit of the place: is the tile among those in places 4 to 7? In 2, 3, 6 or 7? In an odd place?
/// Since a tile is a bit, each of those sets is one byte.
#[inline(always)]
fn relabel<S: Simd>(s: S, tiles: TileBits<S>, goal: TileBits<S>) -> TileBits<S> {
    let zero = s.splat(0);
    let six_and_seven = s.or(goal[6], goal[7]);
    let sets = [
        s.or(s.or(goal[4], goal[5]), six_and_seven),
        s.or(s.or(goal[2], goal[3]), six_and_seven),
        s.or(s.or(goal[1], goal[3]), s.or(goal[5], goal[7])),
    ];
    let mut labels = [zero; 8];
    for place in 0..8 {
        for set in sets {
            // The next bit is -1 or 0 in place of 0 or 1, which is where the "minus 7" comes from.
            let is_absent = s.eq(s.and(tiles[place], set), zero);
            labels[place] = s.add(s.add(labels[place], labels[place]), is_absent);
        }
    }
    labels
}

/// Multiplies by doubling and adding, since x86 can't multiply bytes.
#[inline(always)]
fn times<S: Simd, const FACTOR: u8>(s: S, value: S::Vector) -> S::Vector {
    let mut product = value;
    for bit in (0..FACTOR.ilog2()).rev() {
        product = s.add(product, product);
        if (FACTOR >> bit) & 1 == 1 {
            product = s.add(product, value);
        }
    }
    product
}
