//! The steps of a rank that all sizes share.

use crate::kernel::simd::Simd;

/// Returns a board's tiles in reading order, and the cell of its blank, which is the 0 among
/// `cells`.
///
/// For `3 0 1 2` those are `3 1 2` and 1: from the blank on, each place takes the next cell's tile.
#[inline(always)]
pub(super) fn drop_blank<S: Simd, const TILES: usize>(
    s: S,
    cells: &[S::Vector],
) -> ([S::Vector; TILES], S::Vector) {
    let zero = s.splat(0);
    let mut tiles = [zero; TILES];
    let mut has_met_blank = zero;
    // It starts at the last cell, and each place from the blank on takes one off.
    let mut blank = s.splat(TILES as u8);
    for place in 0..TILES {
        has_met_blank = s.or(has_met_blank, s.eq(cells[place], zero));
        tiles[place] = s.select(has_met_blank, cells[place + 1], cells[place]);
        blank = s.add(blank, has_met_blank);
    }
    (tiles, blank)
}

/// Returns, for each place, the number of smaller labels after it. It also returns their sum, which
/// is the number of inversions.
#[inline(always)]
pub(super) fn lehmer_digits<S: Simd, const TILES: usize>(
    s: S,
    labels: [S::Vector; TILES],
) -> ([S::Vector; TILES], S::Vector) {
    let mut digits = [s.splat(0); TILES];
    let mut inversions = s.splat(0);
    for place in 0..TILES {
        // With constant bounds, the compiler unrolls both loops, and the `if` disappears.
        for later in 0..TILES {
            if later > place {
                digits[place] = s.sub(digits[place], s.gt(labels[place], labels[later]));
            }
        }
        inversions = s.add(inversions, digits[place]);
    }
    (digits, inversions)
}
