//! What all the oracles of a solver answer from.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::time::Duration;

use super::fifteen;
use super::heuristic::DatabaseCache;
use super::workload::Workloads;
use crate::error::Result;
use crate::puzzle::{Board, Locator, Size};
use crate::table::{Store, Table};

/// It applies to the sizes that have no table files, where a search could take years.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Tables and pattern databases. Clones share what has been opened or built.
#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) store: Store,
    pub(super) cache: Arc<DatabaseCache>,
    pub(super) workloads: Arc<Workloads>,
    /// The user's choice, if there is one. `Some(None)` chooses to have no limit.
    pub(crate) time_limit: Option<Option<Duration>>,
}

impl Sources {
    pub(crate) fn new() -> Self {
        Self {
            store: Store::new(fifteen::fill_databases),
            cache: Arc::default(),
            workloads: Arc::default(),
            time_limit: None,
        }
    }

    /// Announces this many more queries, which may make a table worth building at once.
    pub(crate) fn expect(&self, size: Size, queries: u64) {
        self.workloads.of(size).expect(queries);
    }

    /// The time that an exact search may take for one board.
    pub(crate) fn time_limit(&self, size: Size) -> Option<Duration> {
        // No such board takes longer than the build of its table, which is seconds.
        if size.has_whole_table() {
            return None;
        }
        let default = (!size.has_table_files()).then_some(DEFAULT_TIME_LIMIT);
        self.time_limit.unwrap_or(default)
    }

    /// The distance of a 3x3 pair from the built-in table, or `None` if that is not the one to ask.
    ///
    /// It has no branch on whether the pair is solvable, which random pairs would mispredict.
    #[inline]
    pub(crate) fn built_in_distance(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Option<Result<Option<u16>>> {
        let is_3x3 = [start.size(), goal.size()] == [Size::THREE_BY_THREE; 2];
        if self.store.given.is_some() || !is_3x3 {
            return None;
        }
        let locator = Locator::new(goal);
        let (index, is_solvable) = locator.index_or_twin(start);
        let table = Table::embedded_section(locator.class());
        let entry = table.get(select_unpredictable(is_solvable, index, 0));
        Some(entry.map(|distance| select_unpredictable(is_solvable, Some(distance.into()), None)))
    }
}
