//! Everything that is asked of the tables: distances, solutions, deals and statistics.

mod batch;
mod cells;
mod deal;
mod downhill;
mod draw;
mod pool;
mod stats;
mod walk;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};

pub use deal::Deal;
pub use stats::Stats;

use crate::error::{Error, Result};
use crate::event::Event;
use crate::kernel::Kernel;
use crate::puzzle::{Board, Class, Frame, Locator, Size};
use crate::table::{Cache, Store, Table};

/// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
///
/// It needs no set-up. The first query on 10 or 12 cells builds a table, as [`Solver::new`] says.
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

/// Answers queries, and keeps the tables that they needed. Threads may share one.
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
pub struct Solver {
    pub(crate) store: Store,
    kernel: OnceLock<Kernel>,
    downhill: OnceLock<Option<downhill::Downhill>>,
}

impl Solver {
    /// A solver that has 3x3 built in, and builds other tables when a query first needs them.
    /// Those of 10 and 12 cells go to [`Cache::standard`], and take up to 240 MB each.
    pub fn new() -> Self {
        Self { store: Store::new(), kernel: OnceLock::new(), downhill: OnceLock::new() }
    }

    /// Answers from this table and no other.
    #[must_use]
    pub fn with_table(mut self, table: Table) -> Self {
        self.store.given = Some(table);
        self.downhill = OnceLock::new();
        self
    }

    /// Keeps large tables in this cache or, with `None`, in memory only.
    #[must_use]
    pub fn with_cache(mut self, cache: Option<Cache>) -> Self {
        self.store.cache = cache.into();
        self
    }

    /// Whether a query may build a table of 10 or 12 cells. Smaller ones take no time or disk.
    #[must_use]
    pub fn may_build(mut self, allowed: bool) -> Self {
        self.store.may_build = allowed;
        self
    }

    /// The threads for table builds and bulk runs, in place of one for each core.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.store.threads = threads.get().into();
        self
    }

    /// Sends notes and progress to `listener`, from whichever thread has them.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.store.listener = Some(Box::new(listener));
        self
    }

    /// The least number of moves from `start` to `goal`, or `None` if no moves lead there.
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>> {
        let locator = locator(start, goal)?;
        let Some(index) = locator.index(start) else {
            return self.store.admit(locator.class()).map(|()| None);
        };
        self.store.read(locator.class(), |table| table.get(index)).map(Some)
    }

    /// Whether a query on this pair would build no table that takes time or disk.
    #[inline]
    pub(crate) fn is_ready_for(&self, start: &Board, goal: &Board) -> bool {
        goal.size().cells() <= Size::THREE_BY_THREE.cells()
            || !goal.size().has_whole_table()
            || self.store.is_open(Frame::of(goal.size(), goal.blank()).class())
            || Locator::new(goal).index(start).is_none()
    }

    /// Fills the cache ahead of need, with the table for `goal` or else all those of `size`.
    ///
    /// # Errors
    ///
    /// If the goal is of another size, or the cache can't be written.
    pub fn prepare(&self, size: Size, goal: Option<&Board>) -> Result<()> {
        self.store.prepare(&classes(size, goal)?)
    }

    /// Searches afresh, and writes a file for [`Table::open`] that serves `goal`, or else every
    /// goal of `size`.
    ///
    /// # Errors
    ///
    /// If the goal is of another size, or a write fails.
    pub fn write_table(&self, size: Size, goal: Option<&Board>, mut out: impl Write) -> Result<()> {
        self.store.write(classes(size, goal)?, &mut out)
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

#[inline]
fn locator(start: &Board, goal: &Board) -> Result<Locator> {
    if start.size() != goal.size() {
        let (start, goal) = (start.size(), goal.size());
        return Err(Error::input(format!("the start is {start}, and the goal is {goal}")));
    }
    whole_table(goal.size()).map(|()| Locator::new(goal))
}

fn whole_table(size: Size) -> Result<()> {
    match size.has_whole_table() {
        true => Ok(()),
        false => Err(Error::request(format!("{size} is over the limit of 12 cells for a table"))),
    }
}

fn classes(size: Size, goal: Option<&Board>) -> Result<Vec<Class>> {
    whole_table(size)?;
    match goal {
        None => Ok(Class::all(size).collect()),
        Some(goal) if goal.size() == size => Ok(vec![Locator::new(goal).class()]),
        Some(goal) => Err(Error::input(format!("the goal is {}, not {size}", goal.size()))),
    }
}
