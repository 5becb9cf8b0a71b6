use std::fmt;

use crate::puzzle::patterns::Pattern;
use crate::puzzle::{Board, Class, Frame, Size};

/// What a section of a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// The whole table of one class: a byte for each board.
    Distances(Class),
    /// The five pattern databases of 4x4.
    Patterns,
}

impl Content {
    /// What serves every goal of a size and its transpose. Most sizes have no file.
    pub(crate) fn all(size: Size) -> Vec<Self> {
        let patterns = (size == Size::FOUR_BY_FOUR).then_some(Self::Patterns);
        Class::all(size).map(Self::Distances).chain(patterns).collect()
    }

    #[inline]
    pub(crate) fn serving(goal: &Board) -> Option<Self> {
        match goal.size().has_whole_table() {
            true => Some(Self::Distances(Frame::of(goal.size(), goal.blank()).class())),
            false => (goal.size() == Size::FOUR_BY_FOUR).then_some(Self::Patterns),
        }
    }

    pub(crate) fn class(self) -> Option<Class> {
        if let Self::Distances(class) = self { Some(class) } else { None }
    }

    /// The upright size.
    pub(crate) fn size(self) -> Size {
        self.class().map_or(Size::FOUR_BY_FOUR, Class::size)
    }

    pub(crate) fn len(self) -> usize {
        self.class().map_or(Pattern::Bottom.bytes().end, Class::boards)
    }

    /// The format version of a file that holds it.
    pub(crate) fn version(self) -> u32 {
        if self == Self::Patterns { 2 } else { 1 }
    }

    /// The name of its file in a cache.
    pub(crate) fn file_name(self) -> String {
        let kind = self.class().map_or("patterns".into(), |c| format!("class{}", c.blank()));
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
