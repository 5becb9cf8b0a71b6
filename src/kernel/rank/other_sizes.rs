//! Ranks on every size that has a table, except 3x3.
//!
//! A smaller board comes padded to 12 cells, with tiles that are already in place. Those add
//! nothing to any Lehmer digit, so one piece of code serves all sizes.

use super::lehmer::{drop_blank, lehmer_digits};
use crate::kernel::batch::Batch;
use crate::kernel::load::GOAL;
use crate::kernel::simd::{MOST_LANES, Simd};
use crate::puzzle::rank::factorial;
use crate::puzzle::{MAX_TABLE_CELLS, Size};

const TILES: usize = MAX_TABLE_CELLS - 1;

/// For each cell its tile, or 0 for the blank.
type CellVectors<S> = [<S as Simd>::Vector; MAX_TABLE_CELLS];
/// The same without the blank.
type TileVectors<S> = [<S as Simd>::Vector; TILES];

/// Ranks a block of starts and goals, into the batch from record `first` on.
#[inline(always)]
pub(super) fn write_entries<S: Simd>(
    s: S,
    size: Size,
    boards: [CellVectors<S>; 2],
    batch: &mut Batch,
    first: usize,
) {
    let [start, goal] = orient(s, size, boards);
    let (start_tiles, blank) = drop_blank(s, &start);
    let (goal_tiles, goal_blank) = drop_blank(s, &goal);
    let (digits, mut parity) = lehmer_digits(s, relabel(s, start_tiles, goal_tiles));
    if size.portrait().cols() == 2 {
        // Each row between the blanks flips the parity, as `Class::is_odd_at` explains.
        const ROW_OF: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
        parity = s.xor(parity, s.xor(s.lookup(ROW_OF, blank), s.lookup(ROW_OF, goal_blank)));
    }
    // A set lane of a mask is the byte `UNSOLVABLE`.
    let is_unsolvable = s.eq(s.and(parity, s.splat(1)), s.splat(1));
    s.store(is_unsolvable, &mut batch.distances[first..]);
    s.store(goal_blank, &mut batch.goal_blanks[first..]);

    // The blank's cell is the index's leading digit. A half rank has no digits for the last two
    // tiles. The sums need 32 bits, so this is plain code, which the compiler vectorizes.
    let mut entries = [0; MOST_LANES];
    let mut digit = [0; MOST_LANES];
    for place in 0..size.tiles() - 1 {
        s.store(if place == 0 { blank } else { digits[place - 1] }, &mut digit);
        let weight = factorial(size.tiles() - place) as u32 / 2;
        for lane in 0..S::LANES {
            // Only a bad record's entry can wrap, and that is never read.
            entries[lane] = u32::from(digit[lane]).wrapping_mul(weight).wrapping_add(entries[lane]);
        }
    }
    batch.entries[first..][..S::LANES].copy_from_slice(&entries[..S::LANES]);
}

/// Does to both boards what their `Orientation` says: mirrors the goal's blank into the top left
/// quarter, and transposes a board that is wider than it is tall.
#[inline(always)]
fn orient<S: Simd>(s: S, size: Size, boards: [CellVectors<S>; 2]) -> [CellVectors<S>; 2] {
    let rows = size.rows();
    let cols = size.cols();
    let zero = s.splat(0);
    let mut mirror_rows = zero;
    let mut mirror_cols = zero;
    for row in 0..rows {
        for col in 0..cols {
            let blank_is_here = s.eq(boards[GOAL][row * cols + col], zero);
            if 2 * row >= rows {
                mirror_rows = s.or(mirror_rows, blank_is_here);
            }
            if 2 * col >= cols {
                mirror_cols = s.or(mirror_cols, blank_is_here);
            }
        }
    }
    let mut oriented = boards;
    for (board, oriented) in boards.iter().zip(&mut oriented) {
        for row in 0..rows {
            let own_row = &board[row * cols..];
            let mirrored_row = &board[(rows - 1 - row) * cols..];
            for col in 0..cols {
                let mirrored_col = cols - 1 - col;
                let stored_cell = if cols > rows { col * rows + row } else { row * cols + col };
                oriented[stored_cell] = s.select(
                    mirror_rows,
                    s.select(mirror_cols, mirrored_row[mirrored_col], mirrored_row[col]),
                    s.select(mirror_cols, own_row[mirrored_col], own_row[col]),
                );
            }
        }
    }
    oriented
}

/// Replaces each tile by its place in the goal, which it finds by comparing it with every tile
/// there.
#[inline(always)]
fn relabel<S: Simd>(s: S, tiles: TileVectors<S>, goal: TileVectors<S>) -> TileVectors<S> {
    let mut labels = [s.splat(0); TILES];
    for place in 0..TILES {
        for label in 1..TILES {
            let is_match = s.eq(tiles[place], goal[label]);
            labels[place] = s.or(labels[place], s.and(is_match, s.splat(label as u8)));
        }
    }
    labels
}
