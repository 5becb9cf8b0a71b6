//! The entries of the five pattern databases that serve every 4x4 goal.
//!
//! A pattern is the tiles of one half of the goal. Its database says how often those tiles must
//! move, if the others move for free. Mirroring brings the goal's blank into the top left quarter.
//! The eight tiles of the bottom half then have one database, and the seven of the top half have
//! one for each of the blank's four cells.
//!
//! An entry goes by the tiles' reading order (an [`Arrangement`]), and then by their cells and the
//! blank's region (a *plane*). A sideways move keeps the order, so its entry is close by.

mod arrangement;
mod planes;

use std::ops::Range;
use std::sync::OnceLock;

pub(crate) use self::arrangement::{Arrangement, Arrangements, ORDERS, moved};
use self::planes::Planes;
pub(crate) use self::planes::{Cells, moves_into, parity, region};

/// The goal's blank cells that the top half has databases for. The four lie interleaved, with
/// arrangements of their own, so that one search fills them all.
pub(crate) const GOAL_BLANKS: [u8; 4] = [0, 1, 4, 5];

/// The tiles of one half of the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Top,
    Bottom,
}

impl Pattern {
    /// In the order of the file.
    pub(crate) const ALL: [Self; 2] = [Self::Top, Self::Bottom];

    /// Its tiles' cells and their order, in the goal with this blank.
    pub(crate) fn goal(self, blank: u8) -> (Cells, Arrangement) {
        match self {
            Self::Top => (0x00ff ^ 1 << blank, Arrangement::goal(blank / 4 * 2 + blank % 4)),
            Self::Bottom => (0xff00, Arrangement::goal(0)),
        }
    }

    pub(crate) const fn tiles(self) -> u32 {
        [7, 8][self as usize]
    }

    /// How many values an arrangement's `split` takes.
    pub(crate) const fn splits(self) -> usize {
        [35, 70][self as usize]
    }

    pub(crate) const fn planes(self) -> usize {
        [27_748, 35_347][self as usize]
    }

    pub(crate) const fn entries(self) -> usize {
        self.splits() * ORDERS * ORDERS * self.planes()
    }

    /// The bytes for one arrangement: a bit for each plane, in whole words of 32.
    pub(crate) const fn row_len(self) -> usize {
        self.planes().div_ceil(32) * 4
    }

    /// Where it lies among the bytes of both.
    pub(crate) const fn bytes(self) -> Range<usize> {
        let start = if let Self::Top = self { 0 } else { Self::Top.bytes().end };
        start..start + self.splits() * ORDERS * ORDERS * self.row_len()
    }
}

/// The tables by which entries are numbered. Working them out takes a millisecond or two.
pub(crate) struct Numbering {
    pub(crate) arrangements: Arrangements,
    pub(crate) planes: Planes,
}

impl Numbering {
    pub(crate) fn get() -> &'static Self {
        static NUMBERING: OnceLock<Numbering> = OnceLock::new();
        NUMBERING.get().unwrap_or_else(|| {
            // Not under the lock, on which a child that is forked meanwhile would wait for ever.
            let numbering = Self { arrangements: Arrangements::new(), planes: Planes::new() };
            NUMBERING.get_or_init(|| numbering)
        })
    }
}
