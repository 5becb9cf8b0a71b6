//! Numbers the orders of the tiles, so that an order can index a table.
//!
//! The *rank* of an order is its place in the sorted list of all orders. It is computed from the
//! order's *Lehmer digits*, each of which counts the smaller tiles that come later:
//!
//! ```text
//! order     2    0    3    1
//! digits    2    0    1    0       their sum, 3, is the number of inversions: the order is odd
//! weights   3!   2!   1!   0!      rank = 2×6 + 0×2 + 1×1 + 0×1 = 13
//! ```
//!
//! Ranks 2k and 2k + 1 differ by a swap of the last two tiles: here 12 is `2 0 1 3`. One is even
//! and the other odd, so exactly one of them can reach a given goal. A table therefore has one
//! entry for the two, at the *half rank* k, and the parity tells whether a board is solvable.
//!
//! There are quicker ways to number permutations, but this one makes tables quick to build. A move
//! shuffles a few neighbouring tiles, and leaves all digits before and after them alone.

use super::size::MAX_TABLE_CELLS;

/// The tiles, numbered from 0, in reading order and without the blank. Unused places are 0.
pub(crate) type TileOrder = [u8; MAX_TABLE_CELLS];

/// The array `[0, 1, …, 15]`, with four bits (a nibble) for each item so that it fits in a
/// register.
const COUNTING: u64 = 0xfedc_ba98_7654_3210;

/// `n!`, for `n` up to 12.
pub(crate) const fn factorial(n: usize) -> usize {
    const TABLE: [usize; MAX_TABLE_CELLS + 1] = {
        let mut table = [1; MAX_TABLE_CELLS + 1];
        let mut n = 1;
        while n <= MAX_TABLE_CELLS {
            table[n] = table[n - 1] * n;
            n += 1;
        }
        table
    };
    TABLE[n]
}

/// Half the rank of an order, and whether the order is odd.
#[inline(always)]
pub(crate) fn half_rank(order: &[u8]) -> (usize, bool) {
    // Counting the smaller tiles for each digit would take a second loop. Instead, nibble `t` of
    // this word counts the tiles below `t` that are still to come.
    let mut smaller_to_come = COUNTING;
    let mut rank = 0;
    let mut inversions = 0;
    for (place, &tile) in order.iter().enumerate() {
        let digit = (smaller_to_come >> (4 * tile)) as usize & 15;
        // Every greater tile now has one fewer to come.
        smaller_to_come -= 0x1111_1111_1111_1110 << (4 * tile);
        rank = rank * (order.len() - place) + digit;
        inversions += digit;
    }
    (rank / 2, inversions % 2 == 1)
}

/// The order of `tiles` tiles with this half rank and parity. It undoes [`half_rank`].
#[inline]
pub(crate) fn unrank(tiles: usize, half_rank: usize, odd: bool) -> TileOrder {
    // The plain way to get the digits is a division for each. Multiplying is faster: write the rank
    // as a fraction of all orders, in fixed point. Times the number of tiles left, its whole part
    // is the next digit. Rounding the fraction up errs by far less than one rank.
    const POINT: u32 = 60;
    let one_half_rank = (1u64 << POINT).div_ceil(factorial(tiles) as u64 / 2);
    let mut fraction = half_rank as u64 * one_half_rank;
    // The tiles that are not placed yet, in rising order, with a nibble for each.
    let mut unused = COUNTING;
    let mut inversions = u64::from(odd);
    let mut order = [0; MAX_TABLE_CELLS];
    for (place, tile) in order[..tiles].iter_mut().enumerate() {
        let left = (tiles - place) as u64;
        fraction *= left;
        // A half rank doesn't say which of the last two tiles is first. The parity does.
        let digit = if left == 2 { inversions % 2 } else { fraction >> POINT };
        fraction &= (1 << POINT) - 1;
        inversions += digit;

        // Take that nibble out of `unused`, and close the gap.
        *tile = (unused >> (4 * digit)) as u8 & 15;
        let below = (1 << (4 * digit)) - 1;
        unused = (unused & below) | ((unused >> 4) & !below);
    }
    order
}

/// Whether, of the two orders with this half rank, the one with the lower rank is odd.
pub(crate) fn first_is_odd(tiles: usize, half_rank: usize) -> bool {
    let even = unrank(tiles, half_rank, false);
    even[tiles - 2] > even[tiles - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_dictionary() {
        let first_of = |half| unrank(7, half, first_is_odd(7, half));
        assert!((0..factorial(7) / 2).map(first_of).is_sorted_by(|a, b| a < b));
        assert_eq!(half_rank(&[0, 1, 2, 3]), (0, false));
        assert_eq!(half_rank(&[0, 1, 3, 2]), (0, true));
        assert_eq!(half_rank(&[2, 0, 3, 1]), (6, true));
        assert_eq!(half_rank(&[3, 2, 1, 0]), (11, false));
    }

    #[test]
    fn unrank_undoes_half_rank() {
        for tiles in 3..MAX_TABLE_CELLS {
            let halves = factorial(tiles) / 2;
            let sample = (0..halves).step_by(1 + halves / 50_000).chain([halves - 1]);
            for (half, odd) in sample.flat_map(|half| [(half, false), (half, true)]) {
                assert_eq!(half_rank(&unrank(tiles, half, odd)[..tiles]), (half, odd));
            }
        }
    }
}
