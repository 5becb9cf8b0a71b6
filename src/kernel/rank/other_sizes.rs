//! Ranks on every size that has a table, but 3x3.
//!
//! Smaller boards come filled up to 12 cells with tiles that are already in place, which leaves
//! their Lehmer digits as they are.

use super::lehmer::{drop_blank, lehmer_digits};
use crate::kernel::batch::Batch;
use crate::kernel::simd::{MOST_LANES, Simd};
use crate::puzzle::rank::factorial;
use crate::puzzle::{MAX_TABLE_CELLS, Size};

const TILES: usize = MAX_TABLE_CELLS - 1;

/// For each cell its tile, or 0 for the blank.
type Cells<S> = [<S as Simd>::Vector; MAX_TABLE_CELLS];
type Tiles<S> = [<S as Simd>::Vector; TILES];

/// The same turns as `Frame` makes: the board stands upright, with the goal's blank in its top
/// left quarter.
#[inline(always)]
fn turn<S: Simd>(s: S, size: Size, boards: [Cells<S>; 2]) -> [Cells<S>; 2] {
    let (rows, cols, zero) = (size.rows(), size.cols(), s.splat(0));
    let (mut mirror_rows, mut mirror_cols) = (zero, zero);
    for row in 0..rows {
        for col in 0..cols {
            let blank_is_here = s.eq(boards[1][row * cols + col], zero);
            if 2 * row >= rows {
                mirror_rows = s.or(mirror_rows, blank_is_here);
            }
            if 2 * col >= cols {
                mirror_cols = s.or(mirror_cols, blank_is_here);
            }
        }
    }
    let mut turned = boards;
    for (board, turned) in boards.iter().zip(&mut turned) {
        for row in 0..rows {
            let (near, far) = (&board[row * cols..], &board[(rows - 1 - row) * cols..]);
            for col in 0..cols {
                let opposite = cols - 1 - col;
                turned[if cols > rows { col * rows + row } else { row * cols + col }] = s.select(
                    mirror_rows,
                    s.select(mirror_cols, far[opposite], far[col]),
                    s.select(mirror_cols, near[opposite], near[col]),
                );
            }
        }
    }
    turned
}

#[inline(always)]
pub(super) fn write_entries<S: Simd>(
    s: S,
    size: Size,
    boards: [Cells<S>; 2],
    batch: &mut Batch,
    first: usize,
) {
    let [start, goal] = turn(s, size, boards);
    let (start_tiles, blank) = drop_blank(s, &start);
    let (goal_tiles, goal_blank) = drop_blank(s, &goal);
    let (digits, mut parity) = lehmer_digits(s, rename(s, start_tiles, goal_tiles));
    if size.upright().cols() == 2 {
        // Each row between the blanks flips the parity, as `Class::is_odd_at` explains.
        const ROW_OF: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
        parity = s.xor(parity, s.xor(s.lookup(ROW_OF, blank), s.lookup(ROW_OF, goal_blank)));
    }
    s.store(s.eq(s.and(parity, s.splat(1)), s.splat(1)), &mut batch.distances[first..]);
    s.store(goal_blank, &mut batch.goal_blanks[first..]);

    // The blank is the leading digit, and half a rank has no digits for the last two tiles.
    let (mut entries, mut bytes) = ([0; MOST_LANES], [0; MOST_LANES]);
    for place in 0..size.tiles() - 1 {
        s.store(if place == 0 { blank } else { digits[place - 1] }, &mut bytes);
        let weight = factorial(size.tiles() - place) as u32 / 2;
        for lane in 0..S::LANES {
            // Only a bad record's entry can wrap, and that is never read.
            entries[lane] = u32::from(bytes[lane]).wrapping_mul(weight).wrapping_add(entries[lane]);
        }
    }
    batch.entries[first..][..S::LANES].copy_from_slice(&entries[..S::LANES]);
}

/// Each tile's place in the goal.
#[inline(always)]
fn rename<S: Simd>(s: S, tiles: Tiles<S>, goal: Tiles<S>) -> Tiles<S> {
    let mut names = [s.splat(0); TILES];
    for place in 0..TILES {
        for name in 1..TILES {
            let is_it = s.eq(tiles[place], goal[name]);
            names[place] = s.or(names[place], s.and(is_it, s.splat(name as u8)));
        }
    }
    names
}
