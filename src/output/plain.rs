//! A distance a line, as fast as the kernel finds them.

use crate::kernel::{BATCH, UNSOLVABLE};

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

/// Takes at most one batch of the kernel's distances.
pub(crate) fn write_distances(out: &mut Vec<u8>, distances: &[u8]) {
    const ROOM: usize = BATCH * LONGEST_LINE;
    assert!(distances.len() <= BATCH);
    let (mut text, mut len) = ([0; ROOM + LONGEST_LINE], 0);
    for &distance in distances {
        // The remainder changes nothing, and spares a bounds check.
        text[len % ROOM..][..LONGEST_LINE].copy_from_slice(&LINES.0[usize::from(distance)]);
        len += usize::from(LINES.1[usize::from(distance)]);
    }
    out.extend_from_slice(&text[..len]);
}
