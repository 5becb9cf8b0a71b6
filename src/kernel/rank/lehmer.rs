//! The steps of a rank that all sizes share.

use crate::kernel::simd::Simd;

/// The tiles in the order they stand in, and the cell of the blank, which is 0 among `cells`.
#[inline(always)]
pub(super) fn drop_blank<S: Simd, const TILES: usize>(
    s: S,
    cells: &[S::Vector],
) -> ([S::Vector; TILES], S::Vector) {
    let zero = s.splat(0);
    let (mut tiles, mut past_blank, mut blank) = ([zero; TILES], zero, s.splat(TILES as u8));
    for place in 0..TILES {
        past_blank = s.or(past_blank, s.eq(cells[place], zero));
        tiles[place] = s.select(past_blank, cells[place + 1], cells[place]);
        blank = s.add(blank, past_blank);
    }
    (tiles, blank)
}

/// For each place, the number of smaller names after it. Their sum is the number of inversions.
#[inline(always)]
pub(super) fn lehmer_digits<S: Simd, const TILES: usize>(
    s: S,
    names: [S::Vector; TILES],
) -> ([S::Vector; TILES], S::Vector) {
    let (mut digits, mut inversions) = ([s.splat(0); TILES], s.splat(0));
    for place in 0..TILES {
        for later in 0..TILES {
            if later > place {
                digits[place] = s.sub(digits[place], s.gt(names[place], names[later]));
            }
        }
        inversions = s.add(inversions, digits[place]);
    }
    (digits, inversions)
}
