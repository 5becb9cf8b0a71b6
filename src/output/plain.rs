//! Writes one distance a line, perhaps with its hint, as fast as the kernel finds them.
//!
//! The plain way is `writeln!(out, "{distance}")`, which would take far longer than finding the
//! distance did. Here each line comes from a table, padded to four bytes. All four are copied,
//! which is one instruction, and the next line overwrites the padding.

use crate::kernel::UNSOLVABLE;
use crate::puzzle::{MoveSet, Style};

/// Three digits and a line end.
const LONGEST_LINE: usize = 4;

/// The line for each byte that the kernel can give.
struct DistanceLines {
    padded: [[u8; LONGEST_LINE]; 256],
    /// Their lengths, with the line end and without the padding.
    lens: [u8; 256],
}

static LINES: DistanceLines = {
    let mut lines = DistanceLines { padded: [[0; LONGEST_LINE]; 256], lens: [0; 256] };
    let mut index = 0;
    while index < 256 {
        let distance = index as u8;
        let hundreds = b'0' + distance / 100;
        let tens = b'0' + distance / 10 % 10;
        let ones = b'0' + distance % 10;
        (lines.padded[index], lines.lens[index]) = match distance {
            UNSOLVABLE => (*b"-1\n\0", 3),
            0..10 => ([ones, b'\n', 0, 0], 2),
            10..100 => ([tens, ones, b'\n', 0], 3),
            _ => ([hundreds, tens, ones, b'\n'], 4),
        };
        index += 1;
    }
    lines
};

/// Lines are written in groups of this many.
const GROUP: usize = 32;

/// Appends a line for each distance.
pub(crate) fn write_distances(out: &mut Vec<u8>, distances: &[u8]) {
    let mut len = out.len();
    out.resize(len + LONGEST_LINE * (distances.len() + GROUP), 0);
    let text = out.as_mut_slice();
    for group in distances.chunks(GROUP) {
        let room: &mut [u8; GROUP * LONGEST_LINE] =
            text[len..].first_chunk_mut().expect("there is room for every group");
        // Nearly all lines have two characters. In a group of those, each line's place is known, so
        // no copy has to wait for the length of the line before it.
        if let Ok(group) = <&[u8; GROUP]>::try_from(group)
            && all_have_two_characters(group)
        {
            for (line, &distance) in group.iter().enumerate() {
                room[3 * line..][..LONGEST_LINE]
                    .copy_from_slice(&LINES.padded[usize::from(distance)]);
            }
            len += 3 * GROUP;
        } else {
            let mut at = 0;
            for &distance in group {
                room[at..][..LONGEST_LINE].copy_from_slice(&LINES.padded[usize::from(distance)]);
                at += usize::from(LINES.lens[usize::from(distance)]);
            }
            len += at;
        }
    }
    out.truncate(len);
}

/// Whether each distance is 10 to 99, or `-1`. With no early exit, the compiler vectorizes this.
#[inline]
fn all_have_two_characters(group: &[u8; GROUP]) -> bool {
    let has_two = |distance: u8| (distance.wrapping_sub(10) < 90) | (distance == UNSOLVABLE);
    group.iter().fold(true, |all, &distance| all & has_two(distance))
}

/// Appends a line such as `22⇥dr` for each distance and its best moves. The style must name moves
/// by letters, since there are no boards here to find tiles on.
pub(crate) fn write_hints(out: &mut Vec<u8>, distances: &[u8], hints: &[MoveSet], style: &Style) {
    const ROOM: usize = LONGEST_LINE + PADDED_HINT;
    let endings: [_; 16] = std::array::from_fn(|set| hint_ending(MoveSet(set as u8), style));
    let mut len = out.len();
    out.resize(len + ROOM * distances.len(), 0);
    let text = out.as_mut_slice();
    for (&distance, hint) in distances.iter().zip(hints) {
        let room: &mut [u8; ROOM] = text[len..].first_chunk_mut().expect("each line has room");
        // The `%` and the `&` change nothing. They let the compiler drop the bounds checks.
        let digits = usize::from(LINES.lens[usize::from(distance)] - 1) % LONGEST_LINE;
        let (ending, ending_len) = &endings[usize::from(hint.0 & 15)];
        room[..LONGEST_LINE].copy_from_slice(&LINES.padded[usize::from(distance)]);
        room[digits..][..PADDED_HINT].copy_from_slice(ending);
        len += digits + ending_len;
    }
    out.truncate(len);
}

/// Room for a tab, four letters and a line end, rounded up to a word.
const PADDED_HINT: usize = 8;

/// What follows the distance on a line with this hint, padded, and its length.
fn hint_ending(hint: MoveSet, style: &Style) -> ([u8; PADDED_HINT], usize) {
    let mut text = [b'\n'; PADDED_HINT];
    text[0] = b'\t';
    let mut line_end = 1;
    for step in hint.sorted(style.order()) {
        text[line_end] = style.letter(step);
        line_end += 1;
    }
    (text, line_end + 1)
}

/// Appends one distance, or `-1`, with no line end. Half of all pairs may be unsolvable, so a
/// branch on that would often be mispredicted.
#[inline]
pub(super) fn write_distance(out: &mut Vec<u8>, distance: Option<u8>) {
    let line = usize::from(distance.unwrap_or(UNSOLVABLE));
    let end = out.len() + usize::from(LINES.lens[line]) - 1;
    out.extend_from_slice(&LINES.padded[line]);
    out.truncate(end);
}
