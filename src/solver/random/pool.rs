//! Numbers the puzzles that a request allows, its *pool*, so that any drawn number picks one.
//!
//! Starts are numbered as a version 1 table lists them. Pairs are ordered by the goal's blank, then
//! the goal's tiles, then the start. Seeds depend on this order, so it stays even if tables change.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::request::{Deal, GoalChoice, Round};
use super::sampler::Sampler;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Class, Locator, MAX_CELLS, Size, rank};
use crate::solver::{Solver, statistics};

/// Listing every start of a 12-cell table would take a gigabyte. So a pool keeps at most this many
/// evenly spaced indices, its *marks*, and scans the table from the nearest one.
const MOST_MARKS: u64 = 1 << 20;

pub(super) fn generate<'a>(
    solver: &'a Solver,
    request: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Board)> + use<'a>> {
    let &Deal { goals, unsolvable, count, unique, .. } = request;
    let pools: Box<dyn Iterator<Item = (u64, Pool<'_>)> + Send> = if request.goes_by_distance() {
        let tables = ClassTables::new(solver, goals)?;
        let rounds = tables.rounds(request)?.into_iter();
        Box::new(rounds.map(move |round| (round.stream, tables.pool(&round.distances()))))
    } else {
        let pool =
            Pool::new(goals, |_| if unsolvable { Starts::Unsolvable } else { Starts::Unsolved });
        request.check_supply(pool.len(), "")?;
        Box::new([(0, pool)].into_iter())
    };
    Ok(pools.flat_map(move |(stream, pool)| {
        let mut sampler = Sampler::new(seed, stream, pool.len(), unique);
        (0..count).map(move |_| pool.get(sampler.next()))
    }))
}

/// The tables that a request draws from, each with its histogram.
struct ClassTables<'a> {
    goals: GoalChoice,
    classes: BTreeMap<Class, (&'a [u8], Vec<u64>)>,
}

impl<'a> ClassTables<'a> {
    fn new(solver: &'a Solver, goals: GoalChoice) -> Result<Self> {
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

    /// The request's rounds, or an error if there are too few boards for any.
    fn rounds(&self, request: &Deal) -> Result<Vec<Round>> {
        let farthest = self.classes.values().map(|(_, histogram)| histogram.len() - 1).max();
        let farthest = farthest.unwrap_or(0) as u8;
        let rounds = request.rounds(farthest);
        for round in &rounds {
            let supply = self.pairs_within(&round.distances());
            let place = round.place();
            if supply == 0 {
                let cause = format!("there is no board{place}: distances run from 0 to {farthest}");
                return Err(Error::request(cause));
            }
            request.check_supply(supply, &place)?;
        }
        Ok(rounds)
    }
}

/// The starts of one class that a request allows.
enum Starts<'a> {
    Unsolvable,
    /// Every solvable board but the goal.
    Unsolved,
    /// The `len` boards within some distances. One in `every` has a mark.
    Within {
        table: &'a [u8],
        distances: RangeInclusive<u8>,
        marks: Vec<u32>,
        every: u64,
        len: u64,
    },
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
                // The numbering skips the goal.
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

/// The indices, from `first` on, of the entries that are within `distances`.
fn matches(
    table: &[u8],
    first: usize,
    distances: &RangeInclusive<u8>,
) -> impl Iterator<Item = usize> {
    (first..).zip(&table[first..]).filter(|(_, entry)| distances.contains(entry)).map(|(at, _)| at)
}

/// Groups the goals by the cell of their blank. It gives the first goal of each group, and the
/// number of goals in it.
fn groups(goals: GoalChoice) -> Vec<(Board, u64)> {
    match goals {
        GoalChoice::One(goal) => vec![(goal, 1)],
        GoalChoice::All(size) => (0..size.cells())
            .map(|blank| (nth_goal(size, blank, 0), rank::factorial(size.tiles()) as u64))
            .collect(),
    }
}

/// The goal with this number, among those whose blank is in the cell `blank`.
fn nth_goal(size: Size, blank: usize, number: usize) -> Board {
    let mut cells = [0; MAX_CELLS];
    let order = rank::unrank(size.tiles(), number / 2, number % 2 == 1);
    for (place, tile) in order[..size.tiles()].iter().enumerate() {
        cells[place + usize::from(place >= blank)] = tile + 1;
    }
    Board::new_unchecked(size, cells)
}

/// Every start and goal that a request allows.
struct Pool<'a> {
    groups: Vec<GoalGroup>,
    /// One for each class.
    starts: Vec<Starts<'a>>,
}

/// The goals that have their blank in one cell. Each has the same number of starts.
struct GoalGroup {
    first_goal: Board,
    locator: Locator,
    goals: u64,
    /// Its class's place in [`Pool::starts`].
    starts: usize,
    starts_each: u64,
}

impl<'a> Pool<'a> {
    fn new(goals: GoalChoice, mut starts_of: impl FnMut(Class) -> Starts<'a>) -> Self {
        let mut pool = Self { groups: Vec::new(), starts: Vec::new() };
        let mut places = BTreeMap::new();
        for (first_goal, goals) in groups(goals) {
            let locator = Locator::new(&first_goal);
            let starts = *places.entry(locator.class()).or_insert_with(|| {
                pool.starts.push(starts_of(locator.class()));
                pool.starts.len() - 1
            });
            let starts_each = pool.starts[starts].len(locator.class());
            pool.groups.push(GoalGroup { first_goal, locator, goals, starts, starts_each });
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
                let first = group.first_goal;
                let goal =
                    nth_goal(first.size(), first.blank(), (number / group.starts_each) as usize);
                return (starts.get(number % group.starts_each, &Locator::new(&goal)), goal);
            }
        }
        unreachable!("the number is within the pool")
    }
}
