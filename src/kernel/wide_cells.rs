//! Handles cells of more than one byte: the tiles `10` and `11`, and blanks such as `null`.
//!
//! Those push the rest of a board along, by different amounts in different records. So the board is
//! rewritten with one byte for each cell. `10` and `11` become `:` and `;`, which follow `9` in
//! ASCII, and the blank becomes `0`:
//!
//! ```text
//! before    3 10 null 7 11 …          after    3 : 0 7 ; …
//!           null 11 3 7 10 …                   0 ; 3 7 : …
//! ```
//!
//! Each lane keeps count of how far its own text is *ahead* of the column that is being written.

use super::format::BoardFormat;
use super::simd::Simd;
use crate::puzzle::Size;

/// Rewrites a board's columns so that each cell takes one.
///
/// It returns a mask of the records in which the wide cells took just the bytes that they should.
/// That refuses a record whose text has a real `:` in place of `10`.
#[inline(always)]
pub(super) fn narrow<S: Simd>(
    s: S,
    columns: &mut [S::Vector],
    size: Size,
    board: &BoardFormat,
) -> S::Vector {
    let mut ahead = s.splat(0);
    let mut cell = 0;
    // The number of columns that a byte could have come from.
    let reach = board.extra + 1;
    for at in board.offsets[0]..=board.offsets[size.tiles()] {
        let mut byte = peek(s, &columns[at..][..reach], ahead);
        let mut extra = s.splat(0);
        if at == board.offsets[cell] {
            cell += 1;
            if size.tiles() > 9 {
                let next = peek(s, &columns[at + 1..][..reach], ahead);
                let one = s.splat(b'1');
                let next_is_0_or_1 = s.eq(s.or(next, s.splat(1)), one);
                let is_10_or_11 = s.and(s.eq(byte, one), next_is_0_or_1);
                byte = s.select(is_10_or_11, s.add(next, s.splat(10)), byte);
                extra = s.and(is_10_or_11, s.splat(1));
            }
            if board.blank.len() > 1 {
                let mut is_blank = s.splat(0xff);
                for (step, &letter) in board.blank.iter().enumerate() {
                    let found = peek(s, &columns[at + step..][..reach], ahead);
                    is_blank = s.and(is_blank, s.eq(found, s.splat(letter)));
                }
                byte = s.select(is_blank, s.splat(b'0'), byte);
                extra = s.select(is_blank, s.splat(board.blank.len() as u8 - 1), extra);
            }
        }
        columns[at] = byte;
        ahead = s.add(ahead, extra);
    }
    s.eq(ahead, s.splat(board.extra as u8))
}

/// `columns[ahead]`, where each lane has its own `ahead`.
#[inline(always)]
fn peek<S: Simd>(s: S, columns: &[S::Vector], ahead: S::Vector) -> S::Vector {
    let mut byte = columns[0];
    for step in 1..columns.len() {
        byte = s.select(s.eq(ahead, s.splat(step as u8)), columns[step], byte);
    }
    byte
}
