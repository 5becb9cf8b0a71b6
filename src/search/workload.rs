//! Decides how strong a heuristic is worth building for an exact search.
//!
//! A stronger heuristic leaves less to search, but takes longer to build, and nobody knows
//! beforehand how long a search will be. So a search begins with the weakest, and its time goes
//! into a *build budget*. When the budget covers the next level, the search is interrupted, that
//! level is built, and the search resumes from the bound that it had reached. One shuffled 5x5 goes
//! about like this:
//!
//! ```text
//! search  -   --      ----            --------                        ---------------- …
//! build    ===  ======    ============        ========================
//! groups   of 3 of 4      of 5                of 6
//! ```
//!
//! An easy board never pays for a large build, and a hard one never searches long without it. The
//! budget is shared by all boards of a size. If a file's length shows that many are to come, their
//! search time is counted in advance. A size's table file is the last level, which `oracle` builds
//! by the same rule.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::heuristic::{DatabaseCache, Heuristic, Level};
use crate::context::{Context, lock};
use crate::error::Result;
use crate::puzzle::{Board, Size};

/// This many queries are a fair sample, from which to foresee the work of all that are expected.
const SAMPLE: u64 = 32;

/// The work of a smaller sample is scaled up by at most this factor.
const SCALE_OF_A_SMALL_SAMPLE: u64 = 4;

/// A level is built once it costs no more than the budget times this.
///
/// Each iteration of a search takes several times as long as the last, so most of its work is
/// always still to come. Larger groups save most of that, and pay off early. More partitions save
/// less.
fn eagerness(level: Level) -> u64 {
    let has_larger_groups = level == Level::of(level.tiles);
    if has_larger_groups { 3 } else { 1 }
}

/// A workload for each size. A size shares one with its transpose, as it does its databases.
#[derive(Default)]
pub(super) struct Workloads(Mutex<BTreeMap<Size, Arc<Workload>>>);

impl Workloads {
    pub(super) fn of(&self, size: Size) -> Arc<Workload> {
        lock(&self.0).entry(size.portrait()).or_default().clone()
    }
}

/// What the searches on one size have done so far, and are expected to do.
#[derive(Default)]
pub(super) struct Workload {
    /// It is locked while a level is chosen and built, so that a build's cost is counted once.
    choosing: Mutex<()>,
    /// For each size and cell of the goal's blank: the level in use, and the budget that the next
    /// one needs.
    chosen: Mutex<BTreeMap<(Size, usize), (Level, u64)>>,
    search_time: AtomicU64,
    build_time: AtomicU64,
    /// The number of queries so far.
    asked: AtomicU64,
    /// The number that there will have been when the current batch or file ends.
    expected: AtomicU64,
    /// The number of threads that are searching.
    pub(super) busy: AtomicUsize,
}

/// A heuristic to search with, until the build budget reaches `next_cost`.
pub(super) struct Choice {
    pub(super) heuristic: Arc<Heuristic>,
    pub(super) next_cost: u64,
}

impl Workload {
    /// Announces more queries, so that their work counts before it is done.
    pub(super) fn expect(&self, queries: u64) {
        self.expected.fetch_max(self.asked.load(Relaxed).saturating_add(queries), Relaxed);
    }

    pub(super) fn count_query(&self) {
        self.asked.fetch_add(1, Relaxed);
    }

    /// Whether a build would serve more than the query that it is made for.
    pub(super) fn expects_more(&self) -> bool {
        self.expected.load(Relaxed) > self.asked.load(Relaxed)
    }

    pub(super) fn count_search(&self, work: u64) {
        self.search_time.fetch_add(work, Relaxed);
    }

    pub(super) fn count_build(&self, cost: u64) {
        self.build_time.fetch_add(cost, Relaxed);
    }

    /// The search time, spent or foreseen, less the cost of the builds so far.
    pub(super) fn build_budget(&self) -> u64 {
        let expected = self.expected.load(Relaxed);
        let asked = self.asked.load(Relaxed).max(1);
        let trusted = (expected / SAMPLE).max(SCALE_OF_A_SMALL_SAMPLE);
        let scale = (expected / asked).min(trusted);
        let foreseen = self.search_time.load(Relaxed).saturating_mul(scale.max(1));
        foreseen.saturating_sub(self.build_time.load(Relaxed))
    }

    /// Gives the highest level that is already built or that the budget covers, and builds it.
    pub(super) fn choose(
        &self,
        goal: &Board,
        cache: &DatabaseCache,
        context: &Context,
    ) -> Result<Choice> {
        let key = (goal.size(), goal.blank());
        let standing_choice = lock(&self.chosen).get(&key).copied();
        if let Some((level, next_cost)) = standing_choice
            && self.build_budget() < next_cost
            && let Some(heuristic) = cache.get(goal, level)
        {
            return Ok(Choice { heuristic, next_cost });
        }

        let _choosing = context.wait_for_lock(&self.choosing)?;
        let cost_of =
            |level| cache.build_cost(goal, level, context).map(|cost| cost / eagerness(level));
        let levels: Vec<_> = DatabaseCache::levels(goal).collect();
        let budget = self.build_budget();
        let mut level = Level::MANHATTAN;
        for &higher in &levels {
            if cost_of(higher)? <= budget {
                level = higher;
            }
        }
        self.count_build(cost_of(level)?);
        let heuristic = cache.get_or_build(goal, level, context)?;

        let mut next_cost = u64::MAX;
        for &higher in levels.iter().filter(|&&other| other > level) {
            next_cost = next_cost.min(cost_of(higher)?);
        }
        lock(&self.chosen).insert(key, (level, next_cost));
        Ok(Choice { heuristic, next_cost })
    }
}
