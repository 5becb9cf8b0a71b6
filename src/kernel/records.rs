//! The forms in which the kernel takes starts and goals.

use super::batch::BATCH;
use super::format::RecordFormat;
use crate::puzzle::{Board, Size};

/// Starts and goals of one size, which has a whole table. If the bytes end within a record, that
/// record is left out.
#[derive(Clone, Copy)]
pub(crate) enum Records<'a> {
    /// Text from which the free fields have been cut out.
    Text(&'a RecordFormat, &'a [u8]),
    /// Raw cells: a byte for each cell of each start, with 0 for the blank.
    Cells(Size, &'a [u8], RawGoals<'a>),
    /// At least one pair. A board whose size differs from the first's counts as bad.
    Pairs(&'a [(Board, Board)]),
}

/// The goals for starts that are given as raw cells.
#[derive(Clone, Copy)]
pub(crate) enum RawGoals<'a> {
    /// All starts share this goal.
    One(Board),
    /// Each start has its own goal, also as raw cells.
    Each(&'a [u8]),
}

impl Records<'_> {
    pub(crate) fn size(self) -> Size {
        match self {
            Self::Text(format, _) => format.size,
            Self::Cells(size, ..) => size,
            Self::Pairs(pairs) => pairs[0].0.size(),
        }
    }

    /// The number of records that one call of the kernel looks at.
    pub(crate) fn batch_len(self) -> usize {
        let len = match self {
            Self::Text(format, text) => text.len() / format.stride,
            Self::Cells(size, starts, _) => starts.len() / size.cells(),
            Self::Pairs(pairs) => pairs.len(),
        };
        len.min(BATCH)
    }
}
