//! What is asked of a deal.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::puzzle::{Board, Size};

/// Beyond this distance, boards are too rare among shuffles.
pub(super) const FARTHEST_DEALT: u8 = 66;

/// A request for random boards, for [`Solver::random`](crate::Solver::random).
///
/// Unless told otherwise, it asks for one start that is solvable and not solved.
#[derive(Clone, Debug)]
#[must_use]
pub struct Deal {
    pub(super) goals: Goals,
    distances: Option<RangeInclusive<u8>>,
    pub(super) count: u64,
    per_distance: bool,
    pub(super) unsolvable: bool,
    pub(super) unique: bool,
    pub(super) seed: Option<u64>,
}

impl Deal {
    /// Starts for this goal.
    pub fn starts(goal: Board) -> Self {
        Self::new(Goals::One(goal))
    }

    /// Pairs whose goals are random too.
    pub fn pairs(size: Size) -> Self {
        Self::new(Goals::All(size))
    }

    fn new(goals: Goals) -> Self {
        Self {
            goals,
            distances: None,
            count: 1,
            per_distance: false,
            unsolvable: false,
            unique: false,
            seed: None,
        }
    }

    /// This many in all.
    pub fn count(self, count: u64) -> Self {
        Self { count, per_distance: false, ..self }
    }

    /// This many at each distance, nearest first.
    pub fn per_distance(self, count: u64) -> Self {
        Self { count, per_distance: true, ..self }
    }

    /// Only starts at these distances from the goal. On 4x4 the least is at most 66.
    pub fn distances(self, distances: RangeInclusive<u8>) -> Self {
        Self { distances: Some(distances), ..self }
    }

    /// Only starts that can't reach the goal.
    pub fn unsolvable(self, unsolvable: bool) -> Self {
        Self { unsolvable, ..self }
    }

    /// No pair twice.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// The same seed gives the same boards on every platform and in every release, and a larger
    /// count only adds to them. Without one, each deal differs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The goal of every pair, unless goals are random.
    pub(crate) fn goal(&self) -> Option<Board> {
        if let Goals::One(goal) = self.goals { Some(goal) } else { None }
    }

    /// A number of pairs that it gives at least, as far as is known without a table.
    pub(crate) fn least_pairs(&self) -> u64 {
        let farthest = if self.goals.size().has_whole_table() { 1 } else { FARTHEST_DEALT };
        self.count.saturating_mul(self.rounds(farthest).len() as u64)
    }

    pub(super) fn goes_by_distance(&self) -> bool {
        self.distances.is_some() || self.per_distance
    }

    /// The ranges to draw from, one after another, each with its stream of random numbers. Each
    /// distance has its own, so that a larger count keeps its boards.
    pub(super) fn rounds(&self, farthest: u8) -> Vec<(u64, RangeInclusive<u8>)> {
        let all = self.distances.clone().unwrap_or(1..=farthest);
        match self.per_distance && !all.is_empty() {
            true => all.map(|distance| (u64::from(distance) + 1, distance..=distance)).collect(),
            false => vec![(0, all)],
        }
    }

    pub(super) fn check_supply(&self, supply: u64, place: &str) -> Result<()> {
        if self.unique && self.count > supply {
            let (count, things) =
                (self.count, if let Goals::One(_) = self.goals { "boards" } else { "pairs" });
            let cause =
                format!("{count} unique {things}{place} were asked for, and {supply} is the most");
            return Err(Error::request(cause));
        }
        Ok(())
    }
}

/// For a message: ` at distance 5`.
pub(super) fn place(distances: &RangeInclusive<u8>) -> String {
    match (distances.start(), distances.end()) {
        (least, most) if least == most => format!(" at distance {least}"),
        (least, most) => format!(" at distances {least} to {most}"),
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Goals {
    One(Board),
    All(Size),
}

impl Goals {
    pub(super) fn first(self) -> Board {
        match self {
            Self::One(goal) => goal,
            Self::All(size) => Board::blank_first(size),
        }
    }

    pub(super) fn size(self) -> Size {
        self.first().size()
    }
}
