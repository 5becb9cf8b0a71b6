//! What an answer amounts to.

use std::fmt;

use crate::message::Message;
use crate::puzzle::Bounds;

/// What an answer amounts to. It displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The moves solve the puzzle, and none is wasted.
    Optimal,
    /// The moves solve the puzzle, but fewer would.
    Longer,
    /// The moves are legal, and end short of the goal.
    Incomplete,
    /// A move can't be made.
    Illegal,
    /// The text is neither moves nor a claim, or a [quick](crate::Solver::quick) solver can't settle its claim.
    Unreadable,
    /// The claimed distance is true.
    Right,
    /// The claimed distance is false.
    Wrong,
    /// The moves solve the puzzle, and a [quick](crate::Solver::quick) solver can't tell if fewer would.
    Solved,
}

impl Verdict {
    /// Whether the answer solves the puzzle, at any length, or makes a true claim.
    pub fn passes(self) -> bool {
        matches!(self, Self::Optimal | Self::Longer | Self::Solved | Self::Right)
    }

    /// Whether no answer could be better: it is a shortest solution, or a true claim.
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::Optimal | Self::Right)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::Incomplete => "incomplete",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Solved => "solved",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A verdict with its figures. It displays as the verdict, a tab and the detail.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer amounts to.
    pub verdict: Verdict,
    /// The puzzle's distance, or `None` if it is unsolvable or unknown. The bounds tell which.
    pub shortest: Option<u16>,
    /// What is proved of that distance, also by the answer's own moves, or `None` if it is unsolvable.
    pub bounds: Option<Bounds>,
    /// The number of moves before any illegal one, if moves were read.
    pub played: Option<usize>,
    /// The distance left after them, if the puzzle is solvable and that is known.
    pub remaining: Option<u16>,
    /// An explanation for a person, on one line.
    pub detail: Message,
    /// The part of a reply that was graded, if the answer was to be [extracted](crate::Answer::extract).
    pub extracted: Option<String>,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.verdict, self.detail)
    }
}
