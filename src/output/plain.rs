//! A distance a line, perhaps with its hint, as fast as the kernel finds them.

use crate::kernel::UNSOLVABLE;
use crate::puzzle::MoveSet;
use crate::style::Style;

const LONGEST_LINE: usize = 4;

/// Each distance's line, padded, and its length. Copying the padding too saves a branch.
static LINES: ([[u8; LONGEST_LINE]; 256], [u8; 256]) = {
    let (mut lines, mut lens) = ([[0; LONGEST_LINE]; 256], [0; 256]);
    let mut distance = 0;
    while distance < 256 {
        let value = distance as u8;
        let (hundreds, tens, ones) =
            (b'0' + value / 100, b'0' + value / 10 % 10, b'0' + value % 10);
        (lines[distance], lens[distance]) = match value {
            UNSOLVABLE => (*b"-1\n\0", 3),
            0..10 => ([ones, b'\n', 0, 0], 2),
            10..100 => ([tens, ones, b'\n', 0], 3),
            _ => ([hundreds, tens, ones, b'\n'], 4),
        };
        distance += 1;
    }
    (lines, lens)
};

/// Lines are written in groups of this many.
const GROUP: usize = 32;

pub(crate) fn write_distances(out: &mut Vec<u8>, distances: &[u8]) {
    let mut len = out.len();
    out.resize(len + LONGEST_LINE * (distances.len() + GROUP), 0);
    let text = out.as_mut_slice();
    for group in distances.chunks(GROUP) {
        let room: &mut [u8; GROUP * LONGEST_LINE] =
            text[len..].first_chunk_mut().expect("there is room for every group");
        len += match <&[u8; GROUP]>::try_from(group) {
            // Nearly all lines have two characters, and then each one's place is known.
            Ok(group)
                if group.iter().fold(true, |all, &distance| all & has_two_characters(distance)) =>
            {
                for (line, &distance) in group.iter().enumerate() {
                    room[3 * line..][..LONGEST_LINE]
                        .copy_from_slice(&LINES.0[usize::from(distance)]);
                }
                3 * GROUP
            }
            _ => group.iter().fold(0, |at, &distance| {
                room[at..][..LONGEST_LINE].copy_from_slice(&LINES.0[usize::from(distance)]);
                at + usize::from(LINES.1[usize::from(distance)])
            }),
        };
    }
    out.truncate(len);
}

/// For a style that names moves by letters, which need no board.
pub(crate) fn write_hints(out: &mut Vec<u8>, distances: &[u8], hints: &[MoveSet], style: &Style) {
    const ROOM: usize = LONGEST_LINE + 8;
    let endings: [_; 16] = std::array::from_fn(|set| {
        let (mut text, mut len) = (*b"\t\n\n\n\n\n\n\n", 1);
        for step in MoveSet(set as u8).sorted(style.order()) {
            (text[len], len) = (style.letter(step), len + 1);
        }
        (text, len + 1)
    });
    let mut len = out.len();
    out.resize(len + ROOM * distances.len(), 0);
    let text = out.as_mut_slice();
    for (&distance, hint) in distances.iter().zip(hints) {
        let room: &mut [u8; ROOM] = text[len..].first_chunk_mut().expect("each line has room");
        let digits = usize::from(LINES.1[usize::from(distance)] - 1) % LONGEST_LINE;
        let (ending, ending_len) = &endings[usize::from(hint.0 & 15)];
        room[..LONGEST_LINE].copy_from_slice(&LINES.0[usize::from(distance)]);
        room[digits..][..8].copy_from_slice(ending);
        len += digits + ending_len;
    }
    out.truncate(len);
}

/// Half of all pairs may be unsolvable, so a branch on the sign would often be mispredicted.
#[inline]
pub(super) fn write_distance(out: &mut Vec<u8>, distance: Option<u8>) {
    let line = usize::from(distance.unwrap_or(UNSOLVABLE));
    let end = out.len() + usize::from(LINES.1[line]) - 1;
    out.extend_from_slice(&LINES.0[line]);
    out.truncate(end);
}

fn has_two_characters(distance: u8) -> bool {
    (distance.wrapping_sub(10) < 90) | (distance == UNSOLVABLE)
}
