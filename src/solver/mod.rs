//! Everything that is asked of the tables: distances, solutions, deals and statistics.

mod batch;
mod bounds;
mod cells;
mod downhill;
mod labels;
pub(crate) mod random;
mod solutions;
pub(crate) mod statistics;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::format::Content;
use crate::kernel::Kernel;
use crate::oracle::{Oracle, Sources};
use crate::puzzle::{Board, Size};
use crate::table::{self, Cache, Table};

/// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
///
/// It needs no set-up. Many queries on one size may build a table, as [`Solver::new`] says.
///
/// ```
/// let start = "12345678.".parse()?;
/// assert_eq!(jiugong::distance(&start, &"123.46758".parse()?)?, Some(3));
/// assert_eq!(jiugong::distance(&start, &"21345678.".parse()?)?, None);
/// # Ok::<(), jiugong::Error>(())
/// ```
///
/// # Errors
///
/// As for [`Solver::distance`].
pub fn distance(start: &Board, goal: &Board) -> Result<Option<u8>> {
    static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);
    SOLVER.distance(start, goal)
}

/// Answers queries, and keeps the tables that they needed. Threads may share one, and clones share
/// the tables that are open.
///
/// A query fails if its boards differ in size, if a table given to [`Solver::with_table`] is
/// damaged or for other boards, if a table is missing and may not be built, or if its
/// [time](Solver::time_limit) runs out.
///
/// ```
/// use jiugong::{Board, Cache, Solver};
///
/// let solver = Solver::new().with_cache(Some(Cache::new("tables"))).may_build(false);
/// let start: Board = "4 1 2/5 0 3".parse()?;
/// assert_eq!(solver.distance(&start, &Board::ordered(start.size()))?, Some(5));
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    pub(crate) sources: Sources,
    pub(crate) is_quick: bool,
    pub(crate) context: Context,
    kernel: OnceLock<Kernel>,
    downhill: Arc<OnceLock<Option<downhill::Downhill>>>,
}

impl Solver {
    /// A solver that has 3x3 built in, and searches from 10 cells on. Once its searches have cost
    /// what a table would, on 4x4 or up to 12 cells, it builds one in [`Cache::standard`]. Each
    /// takes up to 250 MB.
    pub fn new() -> Self {
        Self {
            sources: Sources::new(),
            is_quick: false,
            context: Context::default(),
            kernel: OnceLock::new(),
            downhill: Arc::default(),
        }
    }

    /// Answers from this table and no other.
    #[must_use]
    pub fn with_table(mut self, table: Table) -> Self {
        self.sources.store.given = Some(Arc::new(table));
        self.downhill = Arc::default();
        self
    }

    /// Keeps large tables in this cache or, with `None`, in memory only.
    #[must_use]
    pub fn with_cache(mut self, cache: Option<Cache>) -> Self {
        self.sources.store.cache = cache.into();
        self
    }

    /// Whether a query may build a table of 10 cells or more. Smaller ones take no time or disk.
    ///
    /// If not, a size that has tables is answered from the cache or not at all.
    #[must_use]
    pub fn may_build(mut self, allowed: bool) -> Self {
        self.sources.store.may_build = allowed;
        self
    }

    /// Builds a table of 10 cells or more only if `is_wanted` agrees, when one has become due. If
    /// not, searches go on without it, and only a call that needs all of it fails.
    #[must_use]
    pub fn build_if(mut self, is_wanted: impl Fn(Size) -> bool + Send + Sync + 'static) -> Self {
        self.sources.store.build_if = Some(Arc::new(is_wanted));
        self
    }

    /// The most time for one board, or `None` for no limit. A board that runs out of it fails with
    /// [`ErrorKind::TimeLimit`](crate::ErrorKind::TimeLimit), and the bounds that were proved.
    ///
    /// Unless it is set, 4x4 and [bounds](Solver::bounds) have no limit, and the other sizes over
    /// 12 cells have 10 seconds. Smaller boards take too little time to need one.
    #[must_use]
    pub fn time_limit(mut self, limit: Option<Duration>) -> Self {
        self.sources.time_limit = Some(limit);
        self
    }

    /// Whether [`Solver::check`], [`Bulk`](crate::Bulk) and [`Solver::distance_or_bounds`] settle
    /// for [bounds](Solver::bounds). Calls that promise a distance or a shortest solution stay exact.
    #[must_use]
    pub fn quick(mut self, is_quick: bool) -> Self {
        self.is_quick = is_quick;
        self
    }

    /// The threads for table builds, bulk runs and long searches, in place of one for each core.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.context.threads = threads.get().into();
        self
    }

    /// Sends notes and progress to `listener`, from whichever thread has them.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.context.listener = Some(Arc::new(listener));
        self
    }

    /// Stops work once `is_cancelled` returns true: the call fails with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled), and nothing is harmed.
    ///
    /// Builds, waits for another's build, and searches ask it every few milliseconds, from
    /// any of their threads. To cancel one call among several, make that call on a clone.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use jiugong::{Board, ErrorKind, Size, Solver};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(20);
    /// let solver = Solver::new().with_cache(None).cancel_if(move || Instant::now() > deadline);
    /// let size = Size::FOUR_BY_FOUR;
    /// let start = Board::new(size, &[0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1])?;
    /// let error = solver.distance(&start, &Board::ordered(size)).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    #[must_use]
    pub fn cancel_if(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.context.is_cancelled = Some(Arc::new(is_cancelled));
        self
    }

    /// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// As for any query, and if the distance is over 255.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>> {
        let narrow = |distance: u16| {
            u8::try_from(distance).map_err(|_| {
                Error::request(format!(
                    "the distance is {distance}, which is more than this call can return; \
                     `Solver::bounds` and `Solver::distance_or_bounds` go further"
                ))
            })
        };
        let search = || self.oracle(goal).distance(start)?.map(narrow).transpose();
        self.sources.built_in_distance(start, goal).unwrap_or_else(search)
    }

    #[inline]
    pub(crate) fn oracle(&self, goal: &Board) -> Oracle<'_> {
        Oracle::new(&self.sources, &self.context, goal)
    }

    /// The limit on [`Solver::distance_or_bounds`].
    pub(crate) fn time_limit_of(&self, size: Size) -> Option<Duration> {
        self.sources
            .time_limit(size)
            .filter(|_| !self.is_quick || self.sources.time_limit.is_some())
    }

    /// Whether a query on this pair would build no table that takes time or disk.
    #[inline]
    pub(crate) fn is_ready_for(&self, start: &Board, goal: &Board) -> bool {
        goal.size().cells() <= Size::THREE_BY_THREE.cells()
            || Content::serving(goal).is_some_and(|content| self.sources.store.is_open(content))
            || !start.can_reach(goal)
    }

    /// Fills the cache ahead of need, with the table for `goal` or else all those of `size`. With no
    /// cache, the solver and its clones keep them in memory.
    ///
    /// # Errors
    ///
    /// If the size has no tables, the goal is of another size, or the cache can't be written.
    pub fn prepare(&self, size: Size, goal: Option<&Board>) -> Result<()> {
        self.sources.store.prepare(&contents(size, goal)?, &self.context)
    }

    /// Searches afresh, and writes a file for [`Table::open`] that serves `goal`, or else every
    /// goal of `size`.
    ///
    /// # Errors
    ///
    /// If the size has no tables, the goal is of another size, or a write fails.
    pub fn write_table(&self, size: Size, goal: Option<&Board>, mut out: impl Write) -> Result<()> {
        table::write(contents(size, goal)?, &mut out, &self.context)
    }

    /// [`Table::verify`], with this solver's threads, listener and cancelling.
    pub fn verify(&self, table: &Table) -> Result<()> {
        table.verify_in(&self.context)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("table", &self.sources.store.given).finish_non_exhaustive()
    }
}

fn contents(size: Size, goal: Option<&Board>) -> Result<Vec<Content>> {
    match goal {
        _ if !size.has_files() => Err(Error::request(format!(
            "{size} has no table file: its searches build what they need in memory, with no set-up"
        ))),
        None => Ok(Content::all(size)),
        Some(goal) if goal.size() == size => Ok(Vec::from_iter(Content::serving(goal))),
        Some(goal) => Err(Error::input(format!("the goal is {}, not {size}", goal.size()))),
    }
}
