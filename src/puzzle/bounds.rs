//! A lower and an upper bound on a distance.

use std::fmt;

/// What has been proved of a distance. It displays as `93-101`, or as one number if it is exact.
///
/// See [`Solver::bounds`](crate::Solver::bounds).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    at_least: u16,
    at_most: u16,
}

impl Bounds {
    pub(crate) fn new(at_least: u16, at_most: u16) -> Self {
        debug_assert!(at_least <= at_most);
        Self { at_least, at_most }
    }

    /// No solution has fewer moves.
    pub fn at_least(self) -> u16 {
        self.at_least
    }

    /// A solution with this many moves has been found.
    pub fn at_most(self) -> u16 {
        self.at_most
    }

    /// The distance, if the bounds meet.
    pub fn exact(self) -> Option<u16> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }
}

/// An exact distance.
impl From<u16> for Bounds {
    fn from(distance: u16) -> Self {
        Self::new(distance, distance)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(distance) => distance.fmt(f),
            None => f.pad(&format!("{}-{}", self.at_least, self.at_most)),
        }
    }
}
