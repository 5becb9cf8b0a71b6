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

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

pub(crate) use self::arrangement::{Arrangement, Arrangements, ORDERS};
use self::planes::Planes;
pub(crate) use self::planes::{Cells, moves_into, region};

/// One of the five databases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Bottom,
    Top { blank: u8 },
}

impl Pattern {
    /// In the order of the file.
    pub(crate) const ALL: [Self; 5] = [
        Self::Bottom,
        Self::Top { blank: 0 },
        Self::Top { blank: 1 },
        Self::Top { blank: 4 },
        Self::Top { blank: 5 },
    ];

    /// The goal's cells of its tiles, and a cell in the region of the goal's blank.
    pub(crate) fn goal(self) -> (Cells, u8) {
        match self {
            Self::Bottom => (0xff00, 0),
            Self::Top { blank } => (0x00ff ^ 1 << blank, blank),
        }
    }

    /// How many values an arrangement's `split` and `low` take.
    pub(crate) const fn splits_and_lows(self) -> (usize, usize) {
        if let Self::Bottom = self { (70, ORDERS) } else { (35, 6) }
    }

    pub(crate) const fn planes(self) -> usize {
        if let Self::Bottom = self { 35_347 } else { 27_748 }
    }

    /// The bytes for one arrangement: a bit for each plane, in whole words of 32.
    pub(crate) const fn row_len(self) -> usize {
        self.planes().div_ceil(32) * 4
    }

    fn rows(self) -> usize {
        let (splits, lows) = self.splits_and_lows();
        splits * lows * ORDERS
    }

    pub(crate) fn entries(self) -> usize {
        self.rows() * self.planes()
    }

    /// Where it lies among the bytes of all five.
    pub(crate) fn bytes(self) -> Range<usize> {
        let len = |pattern: Self| pattern.rows() * pattern.row_len();
        let start = Self::ALL.into_iter().take_while(|&other| other != self).map(len).sum();
        start..start + len(self)
    }

    pub(crate) fn total_len() -> usize {
        Self::ALL.into_iter().map(|pattern| pattern.bytes().len()).sum()
    }

    /// The parity of the distance with the tiles on these cells. Every move takes a tile to the
    /// other colour of a chessboard.
    pub(crate) fn parity(self, tiles: Cells) -> u8 {
        (((tiles ^ self.goal().0) & 0x5a5a).count_ones() % 2) as u8
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bottom => f.write_str("8 tiles"),
            Self::Top { blank } => {
                write!(f, "7 tiles, goal blank in row {}, column {}", blank / 4 + 1, blank % 4 + 1)
            }
        }
    }
}

/// The tables by which entries are numbered. They take about a millisecond to work out.
pub(crate) struct Numbering {
    pub(crate) arrangements: Arrangements,
    pub(crate) planes: Planes,
}

impl Numbering {
    pub(crate) fn get() -> &'static Self {
        static NUMBERING: LazyLock<Numbering> = LazyLock::new(|| Numbering {
            arrangements: Arrangements::new(),
            planes: Planes::new(),
        });
        &NUMBERING
    }
}
