//! Numbers the boards that a deal may give, so that a drawn number picks one with no retry.
//!
//! Starts are numbered as a version 1 table lists them. Pairs go by the goal's blank, then the
//! goal's tiles, then the start. Seeds depend on this order, so it stays even if tables change.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::deal::{Deal, Goals, place};
use super::sampler::Sampler;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Class, Locator, MAX_CELLS, Size, rank};
use crate::solver::{Solver, statistics};

/// A pool keeps at most this many indices, and scans the table between them.
const MOST_MARKS: u64 = 1 << 20;

pub(super) fn deal<'a>(
    solver: &'a Solver,
    deal: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Board)> + use<'a>> {
    let &Deal { goals, unsolvable, count, unique, .. } = deal;
    let pools: Box<dyn Iterator<Item = (u64, Pool<'_>)> + Send> = if deal.goes_by_distance() {
        let tables = Tables::new(solver, goals)?;
        let rounds = tables.rounds(deal)?.into_iter();
        Box::new(rounds.map(move |(stream, distances)| (stream, tables.pool(&distances))))
    } else {
        let pool =
            Pool::new(goals, |_| if unsolvable { Starts::Unsolvable } else { Starts::Unsolved });
        deal.check_supply(pool.len(), "")?;
        Box::new([(0, pool)].into_iter())
    };
    Ok(pools.flat_map(move |(stream, pool)| {
        let mut sampler = Sampler::new(seed, stream, pool.len(), unique);
        (0..count).map(move |_| pool.get(sampler.next()))
    }))
}

/// The tables that a deal draws from, with their histograms.
struct Tables<'a> {
    goals: Goals,
    classes: BTreeMap<Class, (&'a [u8], Vec<u64>)>,
}

impl<'a> Tables<'a> {
    fn new(solver: &'a Solver, goals: Goals) -> Result<Self> {
        let mut classes = BTreeMap::new();
        for (goal, _) in groups(goals) {
            let (table, locator) = solver.oracle(&goal).all_distances()?;
            classes.entry(locator.class()).or_insert_with(|| (table, statistics::histogram(table)));
        }
        Ok(Self { goals, classes })
    }

    fn starts_within(&self, class: Class, distances: &RangeInclusive<u8>) -> u64 {
        distances.clone().filter_map(|at| self.classes[&class].1.get(usize::from(at))).sum()
    }

    fn pairs_within(&self, distances: &RangeInclusive<u8>) -> u64 {
        let starts = |goal| self.starts_within(Locator::new(&goal).class(), distances);
        groups(self.goals).into_iter().map(|(goal, goals)| goals * starts(goal)).sum()
    }

    fn pool(&self, distances: &RangeInclusive<u8>) -> Pool<'a> {
        Pool::new(self.goals, |class| {
            let len = self.starts_within(class, distances);
            Starts::within(self.classes[&class].0, distances.clone(), len)
        })
    }

    /// The deal's rounds, if there are boards enough for each.
    fn rounds(&self, deal: &Deal) -> Result<Vec<(u64, RangeInclusive<u8>)>> {
        let farthest = self.classes.values().map(|(_, histogram)| histogram.len() - 1).max();
        let farthest = farthest.unwrap_or(0) as u8;
        let rounds = deal.rounds(farthest);
        for (_, distances) in &rounds {
            let (supply, place) = (self.pairs_within(distances), place(distances));
            if supply == 0 {
                let cause = format!("there is no board{place}: distances run from 0 to {farthest}");
                return Err(Error::request(cause));
            }
            deal.check_supply(supply, &place)?;
        }
        Ok(rounds)
    }
}

/// The starts of one class that a deal may give.
enum Starts<'a> {
    Unsolvable,
    Unsolved,
    Within { table: &'a [u8], distances: RangeInclusive<u8>, marks: Vec<u32>, every: u64, len: u64 },
}

impl<'a> Starts<'a> {
    /// `len` is the number of entries within `distances`.
    fn within(table: &'a [u8], distances: RangeInclusive<u8>, len: u64) -> Self {
        let every = len.div_ceil(MOST_MARKS).max(1);
        let marks =
            matches(table, 0, &distances).step_by(every as usize).map(|at| at as u32).collect();
        Self::Within { table, distances, marks, every, len }
    }

    fn len(&self, class: Class) -> u64 {
        match self {
            Self::Unsolvable => class.boards() as u64,
            Self::Unsolved => class.boards() as u64 - 1,
            Self::Within { len, .. } => *len,
        }
    }

    fn get(&self, number: u64, locator: &Locator) -> Board {
        let index = match self {
            Self::Unsolvable => number as usize,
            Self::Unsolved => {
                number as usize + usize::from(number as usize >= locator.class().goal_index())
            }
            Self::Within { marks, every: 1, .. } => marks[number as usize] as usize,
            Self::Within { table, distances, marks, every, .. } => {
                matches(table, marks[(number / every) as usize] as usize, distances)
                    .nth((number % every) as usize)
                    .expect("the number is within the pool")
            }
        };
        locator.board(index, !matches!(self, Self::Unsolvable))
    }
}

fn matches(
    table: &[u8],
    first: usize,
    distances: &RangeInclusive<u8>,
) -> impl Iterator<Item = usize> {
    (first..).zip(&table[first..]).filter(|(_, entry)| distances.contains(entry)).map(|(at, _)| at)
}

/// The goals of a deal, in groups that share a class: one of each group, and the number in it.
fn groups(goals: Goals) -> Vec<(Board, u64)> {
    match goals {
        Goals::One(goal) => vec![(goal, 1)],
        Goals::All(size) => (0..size.cells())
            .map(|blank| (nth_goal(size, blank, 0), rank::factorial(size.tiles()) as u64))
            .collect(),
    }
}

fn nth_goal(size: Size, blank: usize, number: usize) -> Board {
    let mut cells = [0; MAX_CELLS];
    let order = rank::unrank(size.tiles(), number / 2, number % 2 == 1);
    for (place, tile) in order[..size.tiles()].iter().enumerate() {
        cells[place + usize::from(place >= blank)] = tile + 1;
    }
    Board::new_unchecked(size, cells)
}

/// Every start and goal that a deal may give.
struct Pool<'a> {
    groups: Vec<Group>,
    starts: Vec<Starts<'a>>,
}

struct Group {
    first_goal: Board,
    locator: Locator,
    goals: u64,
    /// Its class's place in [`Pool::starts`].
    starts: usize,
    starts_each: u64,
}

impl<'a> Pool<'a> {
    fn new(goals: Goals, mut starts_of: impl FnMut(Class) -> Starts<'a>) -> Self {
        let (mut classes, mut pool) = (Vec::new(), Self { groups: Vec::new(), starts: Vec::new() });
        for (first_goal, goals) in groups(goals) {
            let locator = Locator::new(&first_goal);
            let starts =
                classes.iter().position(|&class| class == locator.class()).unwrap_or_else(|| {
                    classes.push(locator.class());
                    pool.starts.push(starts_of(locator.class()));
                    classes.len() - 1
                });
            let starts_each = pool.starts[starts].len(locator.class());
            pool.groups.push(Group { first_goal, locator, goals, starts, starts_each });
        }
        pool
    }

    fn len(&self) -> u64 {
        self.groups.iter().map(|group| group.goals * group.starts_each).sum()
    }

    fn get(&self, mut number: u64) -> (Board, Board) {
        for group in &self.groups {
            let starts = &self.starts[group.starts];
            if let Some(later) = number.checked_sub(group.goals * group.starts_each) {
                number = later;
            } else if number < group.starts_each {
                return (starts.get(number, &group.locator), group.first_goal);
            } else {
                let (size, blank) = (group.first_goal.size(), group.first_goal.blank());
                let goal = nth_goal(size, blank, (number / group.starts_each) as usize);
                return (starts.get(number % group.starts_each, &Locator::new(&goal)), goal);
            }
        }
        unreachable!("the number is within the pool")
    }
}
