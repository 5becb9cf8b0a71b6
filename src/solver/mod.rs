//! The public questions. Each is written once for all sizes, since `search::Oracle` hides whether a
//! distance comes from a table or from a search.
//!
//! | question | file |
//! |---|---|
//! | one distance, and the solver's settings | this one |
//! | many distances, by the kernel | `batch` for boards, `cells` for arrays of raw cells |
//! | bounds on a distance that is out of reach | `bounds` |
//! | shortest solutions, their number, and hints | `solutions`, and `downhill` for millions of 3x3 |
//! | all that a bulk run prints for a batch | `results` |
//! | random puzzles | `random` |
//! | the boards at each distance | `statistics` |

mod batch;
mod bounds;
mod cells;
mod downhill;
mod random;
mod results;
mod solutions;
mod statistics;

use std::io::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

pub use self::random::Deal;
pub(crate) use self::results::BatchResults;
pub use self::statistics::Stats;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::kernel::Kernel;
use crate::puzzle::{Board, Size};
use crate::search::{Oracle, Sources};
use crate::table::{Cache, Content, Table};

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
pub fn distance(start: &Board, goal: &Board) -> Result<Option<u16>> {
    static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);
    SOLVER.distance(start, goal)
}

/// Answers queries, and keeps the tables that they needed. Threads may share one, and clones share
/// the tables that are open.
///
/// A query fails if its boards differ in size, if a table given to [`Solver::with_table`] is
/// damaged or for other boards, if it needs a whole table that may not be built, or if its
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
    /// Whether `check` and bulk runs settle for bounds.
    pub(crate) is_quick: bool,
    effort: NonZeroU32,
    pub(crate) context: Context,
    /// The SIMD back end, which is chosen when a batch first needs it.
    kernel: OnceLock<Kernel>,
    /// Built when a batch of 3x3 solutions or hints first needs it.
    downhill: Arc<OnceLock<Option<downhill::Downhill>>>,
}

impl Solver {
    /// A solver with the default settings.
    ///
    /// It has the 3x3 table built in, builds smaller ones in memory, and searches for larger
    /// boards. Sizes of 10 or 12 cells, and 4x4, can have tables too. Once the searches on such a
    /// size have taken as long as building its table would, the solver builds it in
    /// [`Cache::standard`]. A table takes up to 250 MB.
    pub fn new() -> Self {
        Self {
            sources: Sources::new(),
            is_quick: false,
            effort: NonZeroU32::MIN,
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
    /// If not, a table that is in the cache is still used, and other boards are searched. Only a
    /// call that needs a whole table fails, such as [`Solver::stats`].
    #[must_use]
    pub fn may_build(mut self, allowed: bool) -> Self {
        self.sources.store.may_build = allowed;
        self
    }

    /// The most time for one board, or `None` for no limit. A board that runs out of it fails with
    /// [`ErrorKind::TimeLimit`](crate::ErrorKind::TimeLimit), and the bounds that were proved. An
    /// exact search that plainly can't finish in time fails early. [Bounds](Solver::bounds) don't
    /// fail, but are the best so far.
    ///
    /// Unless it is set, 4x4 and [bounds](Solver::bounds) have no limit, and the other sizes over
    /// 12 cells have 10 seconds. Smaller boards take too little time to need one.
    #[must_use]
    pub fn time_limit(mut self, limit: Option<Duration>) -> Self {
        self.sources.time_limit = Some(limit);
        self
    }

    /// Whether [`Solver::check`] and [`Bulk`](crate::Bulk) settle for [bounds](Solver::bounds).
    /// Calls that promise a distance or a shortest solution stay exact.
    ///
    /// It sets the [effort](Solver::effort) back to 1.
    #[must_use]
    pub fn quick(mut self, is_quick: bool) -> Self {
        self.is_quick = is_quick;
        self.effort = NonZeroU32::MIN;
        self
    }

    /// Makes the solver [quick](Solver::quick), with about `effort` times the work for each board.
    /// That gives tighter [bounds](Solver::bounds) and a shorter solution, and never looser ones.
    ///
    /// ```
    /// use std::num::NonZeroU32;
    /// use jiugong::{Board, Solver};
    ///
    /// let start: Board = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13".parse()?;
    /// let goal = Board::blank_first(start.size());
    /// let solver = Solver::new();
    /// let loose = solver.bounds(&start, &goal)?.unwrap();
    /// let tight = solver.effort(NonZeroU32::new(3).unwrap()).bounds(&start, &goal)?.unwrap();
    /// assert!(loose.at_least() <= tight.at_least() && tight.at_most() <= loose.at_most());
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    #[must_use]
    pub fn effort(mut self, effort: NonZeroU32) -> Self {
        self.is_quick = true;
        self.effort = effort;
        self
    }

    /// The threads for table builds, bulk runs and long searches, in place of one for each core.
    /// At most four for each core are used.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.context.choose_threads(threads.get());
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
    /// As for [any query](Solver).
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u16>> {
        let search = || self.oracle(goal).distance(start);
        self.sources.built_in_distance(start, goal).unwrap_or_else(search)
    }

    #[inline]
    pub(crate) fn oracle(&self, goal: &Board) -> Oracle<'_> {
        Oracle::new(&self.sources, &self.context, goal)
    }

    /// Whether a query may fail for want of time.
    pub(crate) fn may_time_out(&self, size: Size) -> bool {
        let is_exact = !self.is_quick || size.has_table_files();
        is_exact && self.sources.time_limit(size).is_some()
    }

    /// Whether a query on this pair is sure to build no table that takes time or disk.
    #[inline]
    pub(crate) fn is_ready_for(&self, start: &Board, goal: &Board) -> bool {
        goal.size().cells() <= Size::THREE_BY_THREE.cells()
            || Content::serving(goal).is_some_and(|content| self.sources.store.is_open(content))
            || !start.can_reach(goal)
    }

    /// Fills the cache ahead of need, with the table for `goal` or else all those of `size`. With
    /// no cache, the solver and its clones keep them in memory.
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
        self.sources.store.write(contents(size, goal)?, &mut out, &self.context)
    }

    /// Checks every checksum of a table, and then proves every distance without searching: only the
    /// goal is 0, and every other entry is one more than its least neighbour. Pattern databases
    /// allow no such proof, so they are built afresh and compared.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::DamagedTable`](crate::ErrorKind::DamagedTable), with the first fault. A file
    /// that has the name of one cached table and holds another is damaged too.
    pub fn verify(&self, table: &Table) -> Result<()> {
        self.sources.store.verify(table, &self.context)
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

/// The tables that serve `goal`, or else every goal of `size`.
fn contents(size: Size, goal: Option<&Board>) -> Result<Vec<Content>> {
    match goal {
        _ if !size.has_table_files() => Err(Error::request(format!(
            "{size} has no table file: its searches build what they need in memory, with no set-up"
        ))),
        None => Ok(Content::all(size)),
        Some(goal) if goal.size() == size => Ok(Vec::from_iter(Content::serving(goal))),
        Some(goal) => Err(Error::input(format!("the goal is {}, not {size}", goal.size()))),
    }
}
