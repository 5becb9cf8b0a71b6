//! Decides how strong an estimate is worth building.
//!
//! The rungs are pattern databases of ever more tiles, and then a size's table file. Work that is
//! spent on searching becomes credit, and the next rung is built once the credit covers its price.
//! So set-up never costs much more than searching has, and searching never goes on long without it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::context::Context;
use crate::error::Result;
use crate::estimate::{Estimator, MOST_TILES, Shelf};
use crate::puzzle::{Board, Size};

/// So many queries are taken for a fair sample of those that are expected.
const SAMPLE: u64 = 32;

/// Each iteration of a search takes several times as long as the last. So most of its work is always
/// still to come, and a database in memory pays off once searching has cost a third as much.
const EAGERNESS: u64 = 3;

/// One for each size and its transpose.
#[derive(Default)]
pub(crate) struct Ladders(Mutex<BTreeMap<Size, Arc<Ladder>>>);

impl Ladders {
    pub(crate) fn of(&self, size: Size) -> Arc<Ladder> {
        lock(&self.0).entry(size.upright()).or_default().clone()
    }
}

#[derive(Default)]
pub(crate) struct Ladder {
    /// It is held during a build, so that threads build a database once.
    shelf: Mutex<Shelf>,
    /// By size and the goal's blank.
    rungs: Mutex<BTreeMap<(Size, usize), Rung>>,
    /// The work of all searches, and the prices of all builds.
    spent: AtomicU64,
    paid: AtomicU64,
    /// The queries so far, and how many there will have been when a batch or a file ends.
    asked: AtomicU64,
    expected: AtomicU64,
    /// The threads that are searching.
    pub(super) busy: AtomicUsize,
}

#[derive(Clone)]
pub(super) struct Rung {
    pub(super) estimator: Arc<Estimator>,
    tiles: usize,
    pub(super) next_price: u64,
}

impl Ladder {
    /// Announces more queries, so that their work counts before it is done.
    pub(crate) fn expect(&self, queries: u64) {
        self.expected.fetch_max(self.asked.load(Relaxed).saturating_add(queries), Relaxed);
    }

    pub(super) fn count_query(&self) {
        self.asked.fetch_add(1, Relaxed);
    }

    /// Whether a build would serve more than the query that it is made for.
    pub(super) fn expects_more(&self) -> bool {
        self.expected.load(Relaxed) > self.asked.load(Relaxed)
    }

    pub(super) fn spend(&self, work: u64) {
        self.spent.fetch_add(work, Relaxed);
    }

    pub(super) fn pay(&self, price: u64) {
        self.paid.fetch_add(price, Relaxed);
    }

    pub(super) fn credit(&self) -> u64 {
        let times = self.expected.load(Relaxed) / self.asked.load(Relaxed).max(SAMPLE);
        let foreseen = self.spent.load(Relaxed).saturating_mul(times.max(1));
        foreseen.saturating_sub(self.paid.load(Relaxed))
    }

    /// The highest rung in memory that is built, or that the credit covers.
    pub(super) fn climb(&self, goal: &Board, context: &Context) -> Result<Rung> {
        let (size, blank) = (goal.size(), goal.blank());
        let reached = || lock(&self.rungs).get(&(size, blank)).cloned();
        if let Some(rung) = reached().filter(|rung| rung.next_price > self.credit()) {
            return Ok(rung);
        }
        let mut shelf = context.lock(&self.shelf)?;
        let (lowest, credit) = (reached().map_or(1, |rung| rung.tiles), self.credit());
        let offers = |shelf: &Shelf, above: usize| {
            let offer = |tiles| Some((tiles, shelf.cost(size, blank, tiles)? / EAGERNESS));
            (above.max(2) + 1..=MOST_TILES).filter_map(offer).collect::<Vec<_>>()
        };
        let best = offers(&shelf, lowest).into_iter().rfind(|&(_, price)| price <= credit);
        let (tiles, price) = best.unwrap_or((lowest, 0));
        self.pay(price);
        let estimator = shelf.estimator(size, blank, tiles, context)?;
        let prices = offers(&shelf, tiles).into_iter().map(|(_, price)| price);
        let rung = Rung { estimator, tiles, next_price: prices.min().unwrap_or(u64::MAX) };
        lock(&self.rungs).insert((size, blank), rung.clone());
        Ok(rung)
    }

    /// An estimator of just so many tiles, whatever else is built or paid for.
    pub(super) fn fixed(
        &self,
        goal: &Board,
        tiles: usize,
        context: &Context,
    ) -> Result<Arc<Estimator>> {
        context.lock(&self.shelf)?.estimator(goal.size(), goal.blank(), tiles, context)
    }
}

/// A panic can't leave these maps half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
