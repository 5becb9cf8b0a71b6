//! Everything that is asked of the tables: distances, solutions, deals and statistics.

mod batch;
mod cells;
mod downhill;
pub(crate) mod random;
mod solutions;
pub(crate) mod statistics;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::format::Content;
use crate::kernel::Kernel;
use crate::oracle::Oracle;
use crate::puzzle::{Board, Size};
use crate::table::{self, Cache, Store, Table};

/// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
///
/// It needs no set-up. The first query on 10 cells or more builds a table, as [`Solver::new`] says.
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
/// If the boards differ in size.
pub fn distance(start: &Board, goal: &Board) -> Result<Option<u8>> {
    static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);
    SOLVER.distance(start, goal)
}

/// Answers queries, and keeps the tables that they needed. Threads may share one, and clones share
/// the tables that are open.
///
/// A query fails if its boards differ in size, if a table given to [`Solver::with_table`] is
/// damaged or for other boards, or if a table is missing and may not be built.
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
    store: Store,
    pub(crate) context: Context,
    kernel: OnceLock<Kernel>,
    downhill: Arc<OnceLock<Option<downhill::Downhill>>>,
}

impl Solver {
    /// A solver that has 3x3 built in, and builds other tables when a query first needs them.
    /// Those of 10 cells and more go to [`Cache::standard`], and take up to 250 MB each.
    pub fn new() -> Self {
        Self {
            store: Store::new(),
            context: Context::default(),
            kernel: OnceLock::new(),
            downhill: Arc::default(),
        }
    }

    /// Answers from this table and no other.
    #[must_use]
    pub fn with_table(mut self, table: Table) -> Self {
        self.store.given = Some(Arc::new(table));
        self.downhill = Arc::default();
        self
    }

    /// Keeps large tables in this cache or, with `None`, in memory only.
    #[must_use]
    pub fn with_cache(mut self, cache: Option<Cache>) -> Self {
        self.store.cache = cache.into();
        self
    }

    /// Whether a query may build a table of 10 cells or more. Smaller ones take no time or disk.
    #[must_use]
    pub fn may_build(mut self, allowed: bool) -> Self {
        self.store.may_build = allowed;
        self
    }

    /// The threads for table builds, bulk runs and many searches, in place of one for each core.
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
    /// Builds, waits for another's build, and searches on 4x4 ask it every few milliseconds, from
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
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>> {
        Oracle::ask(&self.store, &self.context, start, goal)
    }

    #[inline]
    pub(crate) fn oracle(&self, goal: &Board) -> Oracle<'_> {
        Oracle::new(&self.store, &self.context, goal)
    }

    /// Whether a query on this pair would build no table that takes time or disk.
    #[inline]
    pub(crate) fn is_ready_for(&self, start: &Board, goal: &Board) -> bool {
        goal.size().cells() <= Size::THREE_BY_THREE.cells()
            || self.store.is_open(Content::serving(goal))
            || !start.can_reach(goal)
    }

    /// Fills the cache ahead of need, with the table for `goal` or else all those of `size`.
    ///
    /// # Errors
    ///
    /// If the goal is of another size, or the cache can't be written.
    pub fn prepare(&self, size: Size, goal: Option<&Board>) -> Result<()> {
        self.store.prepare(&contents(size, goal)?, &self.context)
    }

    /// Searches afresh, and writes a file for [`Table::open`] that serves `goal`, or else every
    /// goal of `size`.
    ///
    /// # Errors
    ///
    /// If the goal is of another size, or a write fails.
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
        f.debug_struct("Solver").field("table", &self.store.given).finish_non_exhaustive()
    }
}

fn contents(size: Size, goal: Option<&Board>) -> Result<Vec<Content>> {
    match goal {
        None => Ok(Content::all(size)),
        Some(goal) if goal.size() == size => Ok(vec![Content::serving(goal)]),
        Some(goal) => Err(Error::input(format!("the goal is {}, not {size}", goal.size()))),
    }
}
