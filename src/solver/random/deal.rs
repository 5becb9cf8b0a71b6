//! What is asked of a deal.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_TABLE_CELLS, Size};

/// The farthest boards that are dealt by drawing and testing. Past that they are too rare among
/// shuffles or, on the sizes without files, take too long to test.
pub(super) fn farthest_drawn(size: Size) -> u8 {
    match (size.upright().rows(), size.upright().cols()) {
        (4, 4) => 66,
        (4, 3) => 44,
        (6, 2) => 60,
        // Its longer walks are too many to number in 64 bits.
        (8, 8) => 39,
        _ => 40,
    }
}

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

    /// Only starts at these distances from the goal. On 4x4 the least is at most 66. On other
    /// sizes over 12 cells, all are at most 40, or 39 on 8x8.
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
        let size = self.goals.size();
        let farthest = if size.has_whole_table() { 1 } else { farthest_drawn(size) };
        self.count.saturating_mul(self.rounds(farthest).len() as u64)
    }

    /// Whether it is a few boards of 12 cells, which are drawn and tested sooner than their table is
    /// built. A seed's boards come from the table.
    pub(super) fn can_do_without_a_table(&self) -> bool {
        const FEW: u64 = 100;
        let size = self.goals.size();
        let is_common =
            |all: &RangeInclusive<u8>| !all.is_empty() && *all.end() <= farthest_drawn(size);
        size.cells() == MAX_TABLE_CELLS
            && self.seed.is_none()
            && !self.unique
            && self.distances.as_ref().is_some_and(is_common)
            && self.least_pairs() <= FEW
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
