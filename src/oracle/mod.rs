//! Says how far a board is from a goal: by one read of a whole table, or by a search.
//!
//! Solutions, hints, grades and deals ask only this, and so are written once for all sizes. Nothing
//! that it says depends on how it was found.
//!
//! | step | where |
//! |---|---|
//! | which estimates are worth building | `ladder` |
//! | searches with ever greater bounds | `deepening`, by `guide` and `meter`, within a `clock` |
//! | one such search | `descent`, or `fifteen` on 4x4 with its file |
//! | bounds for a fixed effort | `quick` |

mod clock;
mod deepening;
mod descent;
mod fifteen;
mod guide;
mod ladder;
mod meter;
mod quick;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::time::Duration;

use self::clock::Clock;
use self::deepening::Deepening;
pub(crate) use self::deepening::Within;
use self::guide::Guide;
use self::ladder::{Ladder, Ladders};
use self::meter::Stop;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::format::Content;
use crate::puzzle::{Board, Bounds, Locator, Move, Order, Size};
use crate::table::{Entries, Store, Table};

/// On the sizes that have no files, and so no bound on how long a search may take.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// About how many nanoseconds a byte of a table file takes to build.
const PRICE_OF_A_BYTE: u64 = 6;

/// What oracles answer from. Clones share what has been opened or built.
#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) store: Store,
    ladders: Arc<Ladders>,
    /// Unset, it goes by the size.
    pub(crate) time_limit: Option<Option<Duration>>,
}

impl Sources {
    pub(crate) fn new() -> Self {
        Self { store: Store::new(), ladders: Arc::default(), time_limit: None }
    }

    /// Announces so many more queries, which may make a table worth building at once.
    pub(crate) fn expect(&self, size: Size, queries: u64) {
        self.ladders.of(size).expect(queries);
    }

    /// With a whole table in reach, no board takes long enough to need a limit.
    pub(crate) fn time_limit(&self, size: Size) -> Option<Duration> {
        let default = (!size.has_files()).then_some(DEFAULT_TIME_LIMIT);
        self.time_limit.unwrap_or(default).filter(|_| !size.has_whole_table())
    }

    /// The distance of a 3x3 pair from the built-in table, if that is the one to ask. It has no
    /// branch that depends on the boards, since random pairs would mispredict their parity.
    #[inline]
    pub(crate) fn built_in_distance(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Option<Result<Option<u8>>> {
        if self.store.given.is_some() || [start.size(), goal.size()] != [Size::THREE_BY_THREE; 2] {
            return None;
        }
        let locator = Locator::new(goal);
        let (index, is_solvable) = locator.index_or_twin(start);
        let table = Table::embedded_section(locator.class());
        let distance = table.get(select_unpredictable(is_solvable, index, 0));
        Some(distance.map(|distance| select_unpredictable(is_solvable, Some(distance), None)))
    }
}

/// The distances to one goal, for the questions about one start.
pub(crate) struct Oracle<'a> {
    sources: &'a Sources,
    context: &'a Context,
    goal: Board,
    /// `None` past 12 cells.
    locator: Option<Locator>,
    clock: Clock,
    /// The boards of the last solution found, from the goal back. They need no search again.
    path: Vec<Board>,
    /// The start's distance, once a search has found it.
    distance: Option<u16>,
}

impl<'a> Oracle<'a> {
    #[inline]
    pub(crate) fn new(sources: &'a Sources, context: &'a Context, goal: &Board) -> Self {
        let locator = goal.size().has_whole_table().then(|| Locator::new(goal));
        let clock = Clock::new(sources.time_limit(goal.size()));
        Self { sources, context, goal: *goal, locator, clock, path: Vec::new(), distance: None }
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// The table that serves the goal, if its size has any.
    #[inline]
    fn content(&self) -> Option<Content> {
        Content::serving(&self.goal)
    }

    /// Whether any moves lead from `start` to the goal. That needs no table.
    #[inline]
    fn is_solvable(&self, start: &Board) -> Result<bool> {
        let (size, goal) = (start.size(), self.goal.size());
        if size != goal {
            return Err(Error::input(format!("the start is {size}, and the goal is {goal}")));
        }
        self.sources.store.admit_goal(&self.goal).map(|()| start.can_reach(&self.goal))
    }

    /// `None` if no moves lead from `start` to the goal.
    pub(crate) fn distance(&mut self, start: &Board) -> Result<Option<u16>> {
        if self.is_solvable(start)? { self.length(start, None) } else { Ok(None) }
    }

    /// Whether `moves` or fewer take a solvable board to the goal. A search tells that sooner than
    /// the distance.
    pub(crate) fn is_within(&mut self, start: &Board, moves: u16) -> Result<bool> {
        self.fits(start, Within { moves, not_by: None })
    }

    /// The same, where it is known that no such solution begins with a certain move.
    pub(crate) fn fits(&mut self, start: &Board, within: Within) -> Result<bool> {
        let moves = within.moves;
        if !self.has_whole_table() && start.manhattan_distance(&self.goal) > moves {
            return Ok(false);
        }
        let is_known = self.path.get(usize::from(moves)) == Some(start);
        Ok(is_known || self.length(start, Some(within))?.is_some_and(|length| length <= moves))
    }

    /// Remembers that these moves lead to the goal.
    fn learn(&mut self, moves: &[Move]) {
        let mut back = moves.iter().rev();
        let before = |board: &Board| board.play(back.next()?.opposite());
        self.path.clear();
        self.path.extend(std::iter::successors(Some(self.goal), before));
    }

    /// The length of a shortest solution or, for a search, of any that is `within` so many moves.
    #[inline]
    fn length(&mut self, start: &Board, within: Option<Within>) -> Result<Option<u16>> {
        match self.locator {
            Some(locator) if self.sources.store.is_at_hand(locator.class().into()) => {
                let read = |index| self.read(locator.class().into(), |table| table.get(index));
                Ok(locator.index(start).map(read).transpose()?.map(u16::from))
            }
            _ => self.search(start, within),
        }
    }

    fn search(&mut self, start: &Board, within: Option<Within>) -> Result<Option<u16>> {
        let (goal, ladder) = (self.goal, &*self.sources.ladders.of(start.size()));
        if self.distance.is_none() && self.path.is_empty() {
            ladder.count_query();
        }
        let mut search = Deepening { start, goal: &goal, ladder, within, at_least: 0, best: None };
        loop {
            match self.search_on_best_rung(&mut search) {
                Ok(Some(moves)) => {
                    self.learn(&moves);
                    self.distance =
                        self.distance.or(within.is_none().then_some(moves.len() as u16));
                    return Ok(Some(moves.len() as u16));
                }
                Ok(None) => return Ok(None),
                Err(Stop::Dropped) if self.has_whole_table() => return self.length(start, within),
                Err(Stop::Dropped) => {}
                Err(Stop::Failed(error)) if self.clock.has_caused(&error) => {
                    let proved = within.is_none().then(|| search.last_bounds()).transpose()?;
                    return Err(self.clock.error(proved.or(self.distance.map(Bounds::from))));
                }
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
    }

    /// It is dropped when a higher rung is due, or has just been built.
    fn search_on_best_rung(&mut self, search: &mut Deepening<'_>) -> meter::Outcome {
        let (store, ladder, goal) = (&self.sources.store, search.ladder, search.goal);
        let content = self.content();
        if let Some(content @ Content::Patterns) = content.filter(|&file| store.is_at_hand(file)) {
            return self.clock.run(self.context, |context| {
                let run = |table| match search.run(Guide::File(table), u64::MAX, context) {
                    Err(Stop::Failed(error)) => Err(error),
                    outcome => Ok(outcome),
                };
                store.read(content, self.context, run)?
            });
        }
        let file_price = content.map_or(u64::MAX, |file| file.len() as u64 * PRICE_OF_A_BYTE);
        if let Some(content) = content.filter(|_| ladder.credit() >= file_price) {
            ladder.pay(file_price);
            if store.may_climb_to(goal.size()) {
                self.build(ladder, |context| store.read(content, context, |_| Ok(())))?;
                return Err(Stop::Dropped);
            }
        }
        let rung = self.build(ladder, |context| ladder.climb(goal, context))?;
        let (guide, next_price) = (Guide::Memory(&rung.estimator), rung.next_price.min(file_price));
        self.clock.run(self.context, |context| search.run(guide, next_price, context))
    }

    /// A build counts against a board's time only if it is for that board alone. Or else a short
    /// limit would keep a long file from ever getting its table.
    fn build<T>(&mut self, ladder: &Ladder, build: impl FnOnce(&Context) -> T) -> T {
        if ladder.expects_more() {
            build(self.context)
        } else {
            self.clock.run(self.context, build)
        }
    }

    /// Bounds for a fixed effort, with a solution that is as long as the upper one. It is for the
    /// sizes that have no files.
    pub(crate) fn quickly(
        &self,
        start: &Board,
        order: Order,
    ) -> Result<Option<(Bounds, Vec<Move>)>> {
        if !self.is_solvable(start)? {
            return Ok(None);
        }
        let mut clock = Clock::new(self.sources.time_limit.flatten());
        let ladder = self.sources.ladders.of(start.size());
        match clock
            .run(self.context, |context| quick::solve(start, &self.goal, order, &ladder, context))
        {
            Err(error) if clock.has_caused(&error) => {
                Err(clock.error(Some(quick::rough_solution([start, &self.goal])?.0)))
            }
            result => result.map(Some),
        }
    }

    /// Whether every distance can be read without a build that could be put off.
    pub(crate) fn has_whole_table(&self) -> bool {
        self.locator.is_some_and(|locator| self.sources.store.is_at_hand(locator.class().into()))
    }

    /// The distance of every board that can reach the goal, and the way from an index to its board.
    pub(crate) fn all_distances(&self) -> Result<(&'a [u8], Locator)> {
        let locator = self.locator.ok_or_else(|| {
            Error::request(format!(
                "{} has too many boards to count by distance: that takes a size of up to 12 cells",
                self.goal.size()
            ))
        })?;
        Ok((self.read(locator.class().into(), Entries::all)?, locator))
    }

    /// Gives any error that `start` would get for want of a table.
    pub(crate) fn open_for(&self, start: &Board) -> Result<()> {
        if self.is_solvable(start)? { self.with_table(|_| Ok(())) } else { Ok(()) }
    }

    /// Checks all of the table that it would read, so that no later read can fail.
    pub(crate) fn check_table(&self) -> Result<()> {
        self.sources.store.admit_goal(&self.goal)?;
        self.with_table(|table| table.all().map(drop))
    }

    /// The error for answers that can't all be true, though the table's checksums hold.
    pub(crate) fn contradiction(&self) -> Error {
        let error = self.with_table(|table| Ok(Some(table.contradiction())));
        error.unwrap_or_else(Some).expect("only a table file can hold false distances")
    }

    /// Reads the table if that takes no build which could be put off.
    fn with_table<T: Default>(&self, read: impl FnMut(Entries<'a>) -> Result<T>) -> Result<T> {
        let content = self.content().filter(|&content| self.sources.store.is_at_hand(content));
        content.map_or(Ok(T::default()), |content| self.read(content, read))
    }

    #[inline]
    fn read<T>(&self, content: Content, read: impl FnMut(Entries<'a>) -> Result<T>) -> Result<T> {
        self.sources.store.read(content, self.context, read)
    }
}
