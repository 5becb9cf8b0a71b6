//! Turns a block of records into *columns*, each of which holds the same byte of every record.
//!
//! The plain way moves one byte at a time, 256 times for 16 bytes of 16 records. Vectors do it with
//! 64 instructions, each of which *zips* half of one vector with half of another.
//!
//! One round zips each vector of the top half with its partner in the bottom half, as a perfect
//! shuffle does with cards. Here it is for four records `a` to `d`, of four bytes each:
//!
//! ```text
//!     records          after one round       after two
//!
//!   a0 a1 a2 a3          a0 c0 a1 c1        a0 b0 c0 d0
//!   b0 b1 b2 b3    →     a2 c2 a3 c3    →   a1 b1 c1 d1
//!   c0 c1 c2 c3          b0 d0 b1 d1        a2 b2 c2 d2
//!   d0 d1 d2 d3          b2 d2 b3 d3        a3 b3 c3 d3
//! ```
//!
//! Write a byte's place as the bits of its row and then those of its column. A round rotates those
//! bits by one. So with 16 by 16 bytes, four rounds swap the row and the column.
//!
//! A longer record is done in *windows* of 16 bytes. A vector of 32 bytes does two such squares
//! side by side, for records 0 to 15 and 16 to 31.

use super::simd::{Simd, WINDOW};

/// Fills `windows` with the columns of the records that begin `block`, which are `stride` bytes
/// apart. `padded` is room for a copy, in case the block is short.
#[inline(always)]
pub(super) fn transpose_records<'a, S: Simd>(
    s: S,
    mut block: &'a [u8],
    stride: usize,
    windows: &mut [[S::Vector; WINDOW]],
    padded: &'a mut Vec<u8>,
) {
    let bytes_read = (S::LANES - 1) * stride + stride.next_multiple_of(WINDOW);
    if block.len() < bytes_read {
        padded.resize(bytes_read, 0);
        padded[..block.len()].copy_from_slice(block);
        block = padded;
    }
    // The arms do the same, but with a constant stride no load has to compute its address. These
    // are the strides of a raw 3x3 board, and of lines with one packed board and with two.
    match stride {
        9 => transpose_block(s, block, 9, windows),
        10 => transpose_block(s, block, 10, windows),
        20 => transpose_block(s, block, 20, windows),
        _ => transpose_block(s, block, stride, windows),
    }
}

#[inline(always)]
fn transpose_block<S: Simd>(
    s: S,
    block: &[u8],
    stride: usize,
    windows: &mut [[S::Vector; WINDOW]],
) {
    for number in 0..stride.div_ceil(WINDOW) {
        let window = &mut windows[number];
        let rows = s.load_windows(&block[number * WINDOW..], stride);
        // Columns past the record's end are of no use. If they aren't kept, the compiler drops the
        // zips that make them.
        match stride - number * WINDOW {
            ..=4 => window[..4].copy_from_slice(&transpose(s, rows)[..4]),
            5..=10 => window[..10].copy_from_slice(&transpose(s, rows)[..10]),
            _ => *window = transpose(s, rows),
        }
    }
}

/// Transposes 16 by 16 bytes, in each 16-byte part of the vectors.
#[inline(always)]
pub(super) fn transpose<S: Simd>(s: S, rows: [S::Vector; WINDOW]) -> [S::Vector; WINDOW] {
    shuffle(s, shuffle(s, shuffle(s, shuffle(s, rows))))
}

/// One round.
#[inline(always)]
fn shuffle<S: Simd>(s: S, rows: [S::Vector; WINDOW]) -> [S::Vector; WINDOW] {
    let mut shuffled = rows;
    for row in 0..WINDOW / 2 {
        [shuffled[2 * row], shuffled[2 * row + 1]] = s.zip(rows[row], rows[row + WINDOW / 2]);
    }
    shuffled
}
