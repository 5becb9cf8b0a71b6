//! Numbers the orders of the tiles.
//!
//! The rank of an order is its place in the dictionary, which its Lehmer digits spell: each digit
//! counts the smaller tiles that come later. Ranks 2k and 2k + 1 differ by a swap of the last two
//! tiles, so exactly one of them can reach a given goal, and a table needs only *half ranks*.
//!
//! Dictionary order is what makes the search fast. A move shuffles a few neighbouring tiles, and
//! so leaves all digits before and after them alone.

use super::size::MAX_TABLE_CELLS;

/// The tiles, numbered from 0, in the order they stand in. Unused places are 0.
pub(crate) type TileOrder = [u8; MAX_TABLE_CELLS];

/// Nibble `n` holds `n`. A word of nibbles stands in for a small array.
const COUNTING: u64 = 0xfedc_ba98_7654_3210;

pub(crate) const fn factorial(n: usize) -> usize {
    const TABLE: [usize; MAX_TABLE_CELLS + 1] = {
        let (mut table, mut n) = ([1; MAX_TABLE_CELLS + 1], 1);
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
    // Nibble `t` counts the tiles below `t` that are still to come.
    let mut smaller = COUNTING;
    let (mut rank, mut inversions) = (0, 0);
    for (place, &tile) in order.iter().enumerate() {
        let digit = (smaller >> (4 * tile)) as usize & 15;
        smaller -= 0x1111_1111_1111_1110 << (4 * tile);
        rank = rank * (order.len() - place) + digit;
        inversions += digit;
    }
    (rank / 2, inversions % 2 == 1)
}

/// The order of `tiles` tiles with this half rank and parity.
#[inline]
pub(crate) fn unrank(tiles: usize, half_rank: usize, odd: bool) -> TileOrder {
    // As a binary fraction of all orders, the rank gives up a digit for each multiplication.
    // Rounding up errs by far less than one rank.
    const POINT: u32 = 60;
    let mut fraction = half_rank as u64 * (1u64 << POINT).div_ceil(factorial(tiles) as u64 / 2);
    let mut unused = COUNTING;
    let mut inversions = u64::from(odd);
    let mut order = [0; MAX_TABLE_CELLS];
    for (place, tile) in order[..tiles].iter_mut().enumerate() {
        let left = (tiles - place) as u64;
        fraction *= left;
        let digit = if left == 2 { inversions % 2 } else { fraction >> POINT };
        fraction &= (1 << POINT) - 1;
        inversions += digit;
        *tile = (unused >> (4 * digit)) as u8 & 15;
        let below = (1 << (4 * digit)) - 1;
        unused = (unused & below) | (unused >> 4 & !below);
    }
    order
}

/// Whether the first order with this half rank, in the dictionary, is odd.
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
