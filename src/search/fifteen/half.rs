//! The two halves of a goal, and where their databases lie in the table file.
//!
//! A half's entries form a grid of bits. There is a row for each reading order of its tiles (an
//! [`Arrangement`]), and a column for each set of cells with a region of the blank (a *plane*). A
//! sideways move keeps the order, so its entry is close by.

use std::ops::Range;
use std::sync::OnceLock;

use super::arrangement::{Arrangement, Arrangements, ORDERS};
use super::planes::{CellMask, PlaneNumbers};
use crate::table::{PATTERN_ENTRIES, PATTERNS_LEN};

// The file format fixes these numbers, so the numbering here must come to the same.
const _: () = {
    assert!(Half::Top.entries() == PATTERN_ENTRIES[0]);
    assert!(Half::Bottom.entries() == PATTERN_ENTRIES[1]);
    assert!(Half::Bottom.bytes().end == PATTERNS_LEN);
};

/// The cells of the top left quarter. The top half has a database for the goal's blank on each. The
/// four lie interleaved, with arrangements of their own, so that one search fills them all.
pub(super) const GOAL_BLANKS: [u8; 4] = [0, 1, 4, 5];

/// The tiles of one half of the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Half {
    Top,
    Bottom,
}

impl Half {
    /// In the order of the file.
    pub(super) const ALL: [Self; 2] = [Self::Top, Self::Bottom];

    /// Its tiles' cells and their order, in the goal with this blank.
    pub(super) fn goal(self, blank: u8) -> (CellMask, Arrangement) {
        match self {
            Self::Top => (0x00ff ^ 1 << blank, Arrangement::goal(blank / 4 * 2 + blank % 4)),
            Self::Bottom => (0xff00, Arrangement::goal(0)),
        }
    }

    /// The number of its tiles.
    pub(super) const fn tiles(self) -> u32 {
        [7, 8][self as usize]
    }

    /// How many values an arrangement's `split` takes.
    pub(super) const fn splits(self) -> usize {
        [35, 70][self as usize]
    }

    /// The number of its planes.
    pub(super) const fn planes(self) -> usize {
        [27_748, 35_347][self as usize]
    }

    pub(super) const fn entries(self) -> usize {
        self.splits() * ORDERS * ORDERS * self.planes()
    }

    /// The bytes for one arrangement: a bit for each plane, in whole words of 32.
    pub(super) const fn row_len(self) -> usize {
        self.planes().div_ceil(32) * 4
    }

    /// Where its rows lie among the bytes of all the databases.
    pub(super) const fn bytes(self) -> Range<usize> {
        let start = if let Self::Top = self { 0 } else { Self::Top.bytes().end };
        start..start + self.splits() * ORDERS * ORDERS * self.row_len()
    }
}

/// The tables by which entries are numbered. Working them out takes a millisecond or two.
pub(super) struct EntryNumbering {
    pub(super) arrangements: Arrangements,
    pub(super) planes: PlaneNumbers,
}

impl EntryNumbering {
    pub(super) fn get() -> &'static Self {
        static NUMBERING: OnceLock<EntryNumbering> = OnceLock::new();
        NUMBERING.get().unwrap_or_else(|| {
            // This is done outside the lock, or a process forked meanwhile would wait for ever.
            let numbering = Self { arrangements: Arrangements::new(), planes: PlaneNumbers::new() };
            NUMBERING.get_or_init(|| numbering)
        })
    }
}
