//! Says how far a board is from a goal: by one read of a whole table or, on 4x4, by a search.
//!
//! Solutions, hints, grades and deals ask only this, and so are written once for all sizes.

mod estimate;
mod expand;
mod ida;

use std::hint::select_unpredictable;

use self::ida::Search;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::format::Content;
use crate::puzzle::{Board, Locator, Size};
use crate::table::{Entries, Store, Table};

/// The distances to one goal.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a> {
    store: &'a Store,
    context: &'a Context,
    goal: Board,
    /// `None` on 4x4.
    locator: Option<Locator>,
}

impl<'a> Oracle<'a> {
    #[inline]
    pub(crate) fn new(store: &'a Store, context: &'a Context, goal: &Board) -> Self {
        let locator = goal.size().has_whole_table().then(|| Locator::new(goal));
        Self { store, context, goal: *goal, locator }
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// The table that it reads.
    #[inline]
    fn content(&self) -> Content {
        self.locator.map_or(Content::Patterns, |locator| locator.class().into())
    }

    /// [`Oracle::distance`] for one pair. On the built-in table it has no branch that depends on the
    /// boards, since random pairs would mispredict their parity.
    #[inline]
    pub(crate) fn ask(
        store: &Store,
        context: &Context,
        start: &Board,
        goal: &Board,
    ) -> Result<Option<u8>> {
        if store.given.is_some()
            || start.size() != Size::THREE_BY_THREE
            || goal.size() != Size::THREE_BY_THREE
        {
            return Oracle::new(store, context, goal).distance(start);
        }
        let locator = Locator::new(goal);
        let (index, is_solvable) = locator.index_or_twin(start);
        let table = Table::embedded_section(locator.class());
        let distance = table.get(select_unpredictable(is_solvable, index, 0))?;
        Ok(select_unpredictable(is_solvable, Some(distance), None))
    }

    /// `None` if no moves lead from `start` to the goal. That needs no table.
    #[inline]
    pub(crate) fn distance(&self, start: &Board) -> Result<Option<u8>> {
        check_sizes(start, &self.goal)?;
        if !start.size().has_files() && start.can_reach(&self.goal) {
            return Err(Error::request(format!("{} can't be searched", start.size())));
        }
        let distance = match self.locator {
            Some(locator) => locator.index(start).map(|index| self.read(|table| table.get(index))),
            None => start.can_reach(&self.goal).then(|| {
                self.read(|table| Search::new(table, start, &self.goal)?.distance(self.context))
            }),
        };
        match distance {
            Some(distance) => distance.map(Some),
            None => self.store.admit(self.content()).map(|()| None),
        }
    }

    /// Whether `moves` or fewer take a solvable board to the goal. On 4x4 that is quicker to tell
    /// than the distance.
    pub(crate) fn is_within(&self, start: &Board, moves: u8) -> Result<bool> {
        if self.locator.is_some() {
            return Ok(self.distance(start)?.is_some_and(|distance| distance <= moves));
        }
        self.read(|table| Search::new(table, start, &self.goal)?.is_within(moves, self.context))
    }

    /// The distance of every board that can reach the goal, and the way from an index to its board.
    pub(crate) fn all_distances(&self) -> Result<(&'a [u8], Locator)> {
        let locator = self.locator.ok_or_else(|| {
            Error::request(
                "4x4 has 10 trillion solvable boards, too many to count by distance: \
                 that takes a size of up to 12 cells",
            )
        })?;
        Ok((self.read(Entries::all)?, locator))
    }

    /// Opens or builds the table now, if `start` will need it.
    pub(crate) fn open_for(&self, start: &Board) -> Result<()> {
        match start.can_reach(&self.goal) {
            true => self.read(|_| Ok(())),
            false => self.store.admit(self.content()),
        }
    }

    /// Opens or builds the table now, and checks all of it, so that no later read can fail.
    pub(crate) fn check_table(&self) -> Result<()> {
        self.read(Entries::all).map(drop)
    }

    /// The error for answers that can't all be true, though the table's checksums hold.
    pub(crate) fn contradiction(&self) -> Error {
        self.read(|table| Ok(table.contradiction())).unwrap_or_else(|error| error)
    }

    #[inline]
    fn read<T>(&self, read: impl FnMut(Entries<'a>) -> Result<T>) -> Result<T> {
        self.store.read(self.content(), self.context, read)
    }
}

#[inline]
fn check_sizes(start: &Board, goal: &Board) -> Result<()> {
    match (start.size(), goal.size()) {
        (start, goal) if start == goal => Ok(()),
        (start, goal) => Err(Error::input(format!("the start is {start}, and the goal is {goal}"))),
    }
}
