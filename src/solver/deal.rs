//! Random boards: what is asked for, and whether it can be met.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use super::draw::Draws;
use super::pool::{Goals, Pool, Starts};
use super::{Solver, stats};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Class, Locator, Size};

/// A request for random boards, for [`Solver::random`].
///
/// Unless told otherwise, it asks for one start that is solvable and not solved.
#[derive(Clone, Debug)]
#[must_use]
pub struct Deal {
    goals: Goals,
    distances: Option<RangeInclusive<u8>>,
    count: u64,
    per_distance: bool,
    unsolvable: bool,
    unique: bool,
    seed: Option<u64>,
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

    /// Only starts at these distances from the goal.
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

    fn check_supply(&self, supply: u64, place: &str) -> Result<()> {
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

/// The tables that a deal draws from, with their histograms.
struct Census<'a> {
    goals: Goals,
    classes: BTreeMap<Class, (&'a [u8], Vec<u64>)>,
}

impl<'a> Census<'a> {
    fn new(solver: &'a Solver, goals: Goals) -> Result<Self> {
        let mut classes = BTreeMap::new();
        for (goal, _) in goals.groups() {
            let class = Locator::new(&goal).class();
            let table = solver.store.read(class, |table| table.all())?;
            classes.entry(class).or_insert_with(|| (table, stats::histogram(table)));
        }
        Ok(Self { goals, classes })
    }

    fn starts_within(&self, class: Class, distances: &RangeInclusive<u8>) -> u64 {
        distances.clone().filter_map(|at| self.classes[&class].1.get(usize::from(at))).sum()
    }

    fn pairs_within(&self, distances: &RangeInclusive<u8>) -> u64 {
        let starts = |goal| self.starts_within(Locator::new(&goal).class(), distances);
        self.goals.groups().into_iter().map(|(goal, goals)| goals * starts(goal)).sum()
    }

    fn pool(&self, distances: &RangeInclusive<u8>) -> Pool<'a> {
        Pool::new(self.goals, |class| {
            Starts::within(
                self.classes[&class].0,
                distances.clone(),
                self.starts_within(class, distances),
            )
        })
    }

    /// The ranges to draw from, one after another.
    fn rounds(&self, deal: &Deal) -> Result<Vec<RangeInclusive<u8>>> {
        let farthest =
            self.classes.values().map(|(_, histogram)| histogram.len() - 1).max().unwrap_or(0)
                as u8;
        let all = deal.distances.clone().unwrap_or(1..=farthest);
        let rounds = match deal.per_distance && !all.is_empty() {
            true => all.map(|distance| distance..=distance).collect(),
            false => vec![all],
        };
        for round in &rounds {
            let place = match (round.start(), round.end()) {
                (least, most) if least == most => format!(" at distance {least}"),
                (least, most) => format!(" at distances {least} to {most}"),
            };
            let supply = self.pairs_within(round);
            if supply == 0 {
                let cause = format!("there is no board{place}: distances run from 0 to {farthest}");
                return Err(Error::request(cause));
            }
            deal.check_supply(supply, &place)?;
        }
        Ok(rounds)
    }
}

impl Solver {
    /// Deals `(start, goal)` pairs. Each that the deal allows is exactly as likely as any other.
    ///
    /// ```
    /// use jiugong::{Board, Deal, Size, Solver};
    ///
    /// let solver = Solver::new();
    /// let deal = Deal::starts(Board::ordered(Size::THREE_BY_THREE)).distances(12..=12).count(5);
    /// for (start, goal) in solver.random(&deal)? {
    ///     assert_eq!(solver.distance(&start, &goal)?, Some(12));
    /// }
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) says what is possible, if the deal isn't.
    pub fn random(&self, deal: &Deal) -> Result<impl Iterator<Item = (Board, Board)> + use<'_>> {
        super::whole_table(match deal.goals {
            Goals::One(goal) => goal.size(),
            Goals::All(size) => size,
        })?;
        let pools: Box<dyn Iterator<Item = (u64, Pool<'_>)> + Send> = if deal.distances.is_none()
            && !deal.per_distance
        {
            let pool = Pool::new(deal.goals, |_| {
                if deal.unsolvable { Starts::Unsolvable } else { Starts::Unsolved }
            });
            deal.check_supply(pool.len(), "")?;
            Box::new([(0, pool)].into_iter())
        } else if deal.unsolvable {
            return Err(Error::request("unsolvable boards have no distance to choose by"));
        } else {
            let (census, per_distance) = (Census::new(self, deal.goals)?, deal.per_distance);
            // Each distance has its own stream, so that a larger count keeps its boards.
            Box::new(census.rounds(deal)?.into_iter().map(move |round| {
                (if per_distance { u64::from(*round.start()) + 1 } else { 0 }, census.pool(&round))
            }))
        };
        let seed = deal.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let (count, unique) = (deal.count, deal.unique);
        Ok(pools.flat_map(move |(stream, pool)| {
            let mut draws = Draws::new(seed, stream, pool.len(), unique);
            (0..count).map(move |_| pool.get(draws.next()))
        }))
    }
}
