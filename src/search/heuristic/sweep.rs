//! Fills a pattern database, by a breadth-first search from its goal.
//!
//! The orders of one plane are a few words of bits, and a move takes all of them to another plane
//! at once. So the search visits planes, of which there are up to 720 times fewer than entries.

use std::{array, mem};

use super::orders::{self, MOST_WORDS, ORDERS_IN_A_WORD, WORD_BITS, Word};
use super::planes::{Planes, follow};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::rank::factorial;
use crate::table::zeros;

/// Bit 1 of each entry's distance: a row for each order, with a bit for each plane. The goal is
/// order 0 of the plane `goal`.
pub(super) fn distance_bits(planes: &Planes, goal: usize, context: &Context) -> Result<Vec<Word>> {
    match orders::words(planes.tiles) {
        1 => by_order(&sweep::<1>(planes, goal, context)?, planes.tiles),
        5 => by_order(&sweep::<5>(planes, goal, context)?, planes.tiles),
        _ => by_order(&sweep::<MOST_WORDS>(planes, goal, context)?, planes.tiles),
    }
}

/// The same bits, but in `N` words for each plane.
fn sweep<const N: usize>(
    planes: &Planes,
    goal: usize,
    context: &Context,
) -> Result<Vec<[Word; N]>> {
    /// Marks a plane all of whose orders have been seen.
    const FULL: u16 = u16::MAX;
    let full_sum = N as u32 * planes.orders.full_word();
    let mut bits = zeros::<[Word; N]>(planes.len())?;
    let mut seen = zeros::<[Word; N]>(planes.len())?;
    // For each plane, one more than the last distance that has reached it. A move takes a tile to
    // the other colour of a chessboard, so no plane is both read and written at one distance.
    let mut marks = vec![0; planes.len()];
    // The sum of each plane's words at its last visit. Any new order makes that greater.
    let mut sums = vec![0; planes.len()];
    seen[goal][0] = 1;
    marks[goal] = 1;

    let mut distance = 0;
    let mut has_grown = true;
    while mem::take(&mut has_grown) {
        let next_bit = if (distance + 1) & 2 == 0 { 0 } else { Word::MAX };
        for plane in 0..planes.len() {
            if plane % 16_384 == 0 {
                context.check_cancelled()?;
            }
            if marks[plane] != distance + 1 {
                continue;
            }
            let orders = seen[plane];
            let sum = orders.iter().sum();
            if mem::replace(&mut sums[plane], sum) == sum {
                continue;
            }
            if sum == full_sum {
                marks[plane] = FULL;
            }
            has_grown = true;
            for (next, shift) in planes.links_of(plane).map(follow) {
                if marks[next] == FULL {
                    continue;
                }
                let is_first_to_arrive =
                    mem::replace(&mut marks[next], distance + 2) != distance + 2;
                if is_first_to_arrive {
                    // Every unseen order gets this distance's bit, and keeps it if it is now seen.
                    for (bits, seen) in bits[next].iter_mut().zip(&seen[next]) {
                        *bits = *bits & seen | next_bit & !seen;
                    }
                }
                planes.orders.add_shifted(shift, &orders, &mut seen[next]);
            }
        }
        distance += 1;
    }
    Ok(bits)
}

/// Transposes the bits of a [`sweep`], which go by plane, into a row for each order.
fn by_order<const N: usize>(by_plane: &[[Word; N]], tiles: usize) -> Result<Vec<Word>> {
    let row_len = by_plane.len().div_ceil(WORD_BITS);
    let mut rows = zeros(factorial(tiles) * row_len)?;
    for (column, planes) in by_plane.chunks(WORD_BITS).enumerate() {
        let mut squares = array::from_fn(|plane| *planes.get(plane).unwrap_or(&[0; N]));
        transpose_squares(&mut squares);
        for (order, row) in rows.chunks_mut(row_len).enumerate() {
            row[column] = squares[order % ORDERS_IN_A_WORD][order / ORDERS_IN_A_WORD];
        }
    }
    Ok(rows)
}

/// Transposes `N` squares of 32 by 32 bits that lie side by side, by swapping ever smaller
/// quarters.
pub(crate) fn transpose_squares<const N: usize>(rows: &mut [[Word; N]; WORD_BITS]) {
    for width in [16, 8, 4, 2, 1] {
        let lower_halves = Word::MAX / ((1 << width) + 1);
        for square in rows.chunks_mut(2 * width) {
            let (upper, lower) = square.split_at_mut(width);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let differing = (*upper >> width ^ *lower) & lower_halves;
                *upper ^= differing << width;
                *lower ^= differing;
            }
        }
    }
}
