//! What a section of a table file can hold, and which of those a goal needs.

use std::fmt;

use crate::puzzle::{Board, Class, Orientation, Size};

/// The number of entries in 4x4's pattern databases: in the four of 7 tiles together, and in the
/// one of 8 tiles.
pub(crate) const PATTERN_ENTRIES: [usize; 2] = [559_399_680, 1_425_191_040];

/// The bytes that those entries take. Only `search/fifteen` knows what they mean.
pub(crate) const PATTERNS_LEN: usize = 248_209_920;

/// What a section of a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// The whole table of one class: a byte for each board.
    Distances(Class),
    /// The five pattern databases of 4x4.
    Patterns,
}

impl Content {
    /// The sections that together serve every goal of a size and its transpose. It is empty for the
    /// sizes that have no table files.
    pub(crate) fn all(size: Size) -> Vec<Self> {
        let patterns = (size == Size::FOUR_BY_FOUR).then_some(Self::Patterns);
        Class::all(size).map(Self::Distances).chain(patterns).collect()
    }

    /// The section that serves this goal, if its size has table files.
    #[inline]
    pub(crate) fn serving(goal: &Board) -> Option<Self> {
        let size = goal.size();
        if size.has_whole_table() {
            Some(Self::Distances(Orientation::of(size, goal.blank()).class()))
        } else if size == Size::FOUR_BY_FOUR {
            Some(Self::Patterns)
        } else {
            None
        }
    }

    pub(crate) fn class(self) -> Option<Class> {
        match self {
            Self::Distances(class) => Some(class),
            Self::Patterns => None,
        }
    }

    /// The size of the stored boards, which is [portrait](Size::portrait).
    pub(crate) fn size(self) -> Size {
        match self {
            Self::Distances(class) => class.size(),
            Self::Patterns => Size::FOUR_BY_FOUR,
        }
    }

    /// The bytes that its entries take, without their checksums.
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Distances(class) => class.boards(),
            Self::Patterns => PATTERNS_LEN,
        }
    }

    /// The format version of a file that holds it.
    pub(crate) fn version(self) -> u32 {
        match self {
            Self::Distances(_) => 1,
            Self::Patterns => 2,
        }
    }

    /// The name of its file in a cache, such as `jiugong-3x4-class0-v1.jgt`.
    pub(crate) fn file_name(self) -> String {
        let kind = match self {
            Self::Distances(class) => format!("class{}", class.blank()),
            Self::Patterns => "patterns".to_owned(),
        };
        format!("jiugong-{}-{kind}-v{}.jgt", self.size().transposed(), self.version())
    }
}

impl From<Class> for Content {
    fn from(class: Class) -> Self {
        Self::Distances(class)
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distances(class) => class.fmt(f),
            Self::Patterns => f.write_str("4x4"),
        }
    }
}
