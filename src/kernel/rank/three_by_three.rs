//! Ranks on 3x3, where a tile is one bit and all three tables are at hand.

use super::lehmer::{drop_blank, lehmer_digits};
use crate::kernel::batch::{Batch, CLASS_STRIDE};
use crate::kernel::simd::{MOST_LANES, Simd};

/// For each cell, bit `t - 1` for tile `t`, or 0 for the blank.
type Cells<S> = [<S as Simd>::Vector; 9];
type Tiles<S> = [<S as Simd>::Vector; 8];

/// Where each class's table starts, in units of 2520 and of 60.
const CLASS_OFFSETS: [[u8; 16]; 2] = {
    assert!(CLASS_STRIDE.is_multiple_of(60));
    let (high, middle) = ((CLASS_STRIDE / 2520) as u8, (CLASS_STRIDE % 2520 / 60) as u8);
    let mut offsets = [[0; 16]; 2];
    [offsets[0][1], offsets[0][2]] = [high, 2 * high];
    [offsets[1][1], offsets[1][2]] = [middle, 2 * middle];
    offsets
};

#[inline(always)]
pub(super) fn write_entries<S: Simd>(
    s: S,
    [start, goal]: [Cells<S>; 2],
    batch: &mut Batch,
    first: usize,
) {
    let zero = s.splat(0);
    let mut blank_at = goal;
    for cell in 0..9 {
        blank_at[cell] = s.eq(goal[cell], zero);
    }
    // The same turns as `Frame` makes, so that three tables serve all nine cells.
    let turn = Turn::<S> {
        mirror_rows: s.or(s.or(blank_at[6], blank_at[7]), blank_at[8]),
        mirror_cols: s.or(s.or(blank_at[2], blank_at[5]), blank_at[8]),
        transpose: s.or(blank_at[3], blank_at[5]),
    };
    let mirrors = s.add(times::<S, 2>(s, turn.mirror_rows), turn.mirror_cols);
    let negated = s.add(times::<S, 2>(s, mirrors), turn.transpose);
    s.store(s.sub(zero, negated), &mut batch.turns[first..]);
    let on_edge = s.or(turn.transpose, s.or(blank_at[1], blank_at[7]));
    let class = s.sub(s.and(blank_at[4], s.splat(2)), on_edge);

    let (goal_tiles, _) = drop_blank(s, &turn.apply(s, goal));
    let (start_tiles, blank) = drop_blank(s, &turn.apply(s, start));
    let (digits, inversions) = lehmer_digits(s, rename(s, start_tiles, goal_tiles));
    let solvable = s.eq(s.and(inversions, s.splat(1)), zero);
    s.store(s.eq(solvable, zero), &mut batch.distances[first..]);

    // The offset is high × 2520 + middle × 60 + low, with a byte for each of the three.
    let [class_high, class_middle] = CLASS_OFFSETS;
    let places = [
        s.add(s.lookup(class_high, class), s.add(times::<S, 8>(s, blank), digits[0])),
        s.add(s.lookup(class_middle, class), s.add(times::<S, 6>(s, digits[1]), digits[2])),
        s.add(times::<S, 3>(s, s.add(times::<S, 4>(s, digits[3]), digits[4])), digits[5]),
    ];
    // Unsolvable pairs all read entry 0, which stays in the cache.
    let mut bytes = [[0; MOST_LANES]; 3];
    for place in 0..3 {
        s.store(s.and(places[place], solvable), &mut bytes[place]);
    }
    for (lane, entry) in batch.entries[first..][..S::LANES].iter_mut().enumerate() {
        let rest = u16::from(bytes[1][lane]) * 60 + u16::from(bytes[2][lane]);
        *entry = u32::from(bytes[0][lane]) * 2520 + u32::from(rest);
    }
}

/// Masks of the records that need each symmetry.
struct Turn<S: Simd> {
    mirror_rows: S::Vector,
    mirror_cols: S::Vector,
    transpose: S::Vector,
}

impl<S: Simd> Turn<S> {
    #[inline(always)]
    fn apply(&self, s: S, cells: Cells<S>) -> Cells<S> {
        let cells = swap_where(s, self.mirror_rows, cells, [(0, 6), (1, 7), (2, 8)]);
        let cells = swap_where(s, self.mirror_cols, cells, [(0, 2), (3, 5), (6, 8)]);
        swap_where(s, self.transpose, cells, [(1, 3), (2, 6), (5, 7)])
    }
}

#[inline(always)]
fn swap_where<S: Simd>(
    s: S,
    mask: S::Vector,
    mut cells: Cells<S>,
    swaps: [(usize, usize); 3],
) -> Cells<S> {
    for (a, b) in swaps {
        (cells[a], cells[b]) =
            (s.select(mask, cells[b], cells[a]), s.select(mask, cells[a], cells[b]));
    }
    cells
}

/// Each tile's place in the goal, less 7. For each bit of a place, one vector holds the set of
/// tiles that have it: three tests a tile, where comparing with every goal tile takes eight.
#[inline(always)]
fn rename<S: Simd>(s: S, tiles: Tiles<S>, goal: Tiles<S>) -> Tiles<S> {
    let (zero, mut names) = (s.splat(0), tiles);
    let [two_and_three, six_and_seven] = [s.or(goal[2], goal[3]), s.or(goal[6], goal[7])];
    let have_bit = [
        s.or(s.or(goal[4], goal[5]), six_and_seven),
        s.or(two_and_three, six_and_seven),
        s.or(s.or(goal[1], goal[3]), s.or(goal[5], goal[7])),
    ];
    for name in &mut names {
        let tile = std::mem::replace(name, zero);
        for have_bit in have_bit {
            *name = s.add(s.add(*name, *name), s.eq(s.and(tile, have_bit), zero));
        }
    }
    names
}

/// Multiplies by doubling, since x86 can't multiply bytes.
#[inline(always)]
fn times<S: Simd, const FACTOR: u8>(s: S, value: S::Vector) -> S::Vector {
    let mut product = value;
    for bit in (0..FACTOR.ilog2()).rev() {
        product = s.add(product, product);
        if FACTOR >> bit & 1 == 1 {
            product = s.add(product, value);
        }
    }
    product
}
