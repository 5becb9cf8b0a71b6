//! The library's solver, for `jiugong.Solver` to call.
//!
//! Most queries are a few reads of a table, and some are hours of searching. Only the long ones are
//! worth a thread that watches for Ctrl-C, but nothing tells them apart beforehand. So each query
//! is first tried on a solver that gives up at once unless it can look the answer up.

use std::borrow::Cow;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiugong::{Answer, Board, Bounds, Cache, Deal, ErrorKind, Solver, Table};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arrays::Cells;
use crate::board::PyBoard;
use crate::error::{raise, reword};
use crate::keywords::{self, Optional, PyStyle};
use crate::reading::BoardReader;
use crate::watch::{Notes, Stop, watch};

#[pyclass(module = "jiugong._native", frozen)]
pub(crate) struct Engine {
    solver: Solver,
    /// Shares the solver's open tables, and gives up where it would have to build, wait or search.
    lookup_only: Solver,
    /// Each call that has released the GIL holds a clone, so the reference count tells how many do.
    calls: Arc<()>,
}

type LibraryResult<T> = Result<T, jiugong::Error>;

/// The result of the lookup-only solver, or `None` if it gave up.
fn unless_given_up<T>(result: LibraryResult<T>) -> Option<PyResult<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NoTable | ErrorKind::Cancelled) => None,
        result => Some(result.map_err(raise)),
    }
}

fn as_pair(bounds: Bounds) -> (u16, u16) {
    (bounds.at_least(), bounds.at_most())
}

/// A quick solver if there is an effort, and else the same exact one.
fn with_effort(solver: &Solver, effort: Option<NonZeroU32>) -> Cow<'_, Solver> {
    effort.map_or(Cow::Borrowed(solver), |effort| Cow::Owned(solver.clone().effort(effort)))
}

impl Engine {
    /// Runs long work on a thread of its own, without the GIL.
    fn watch<T: Send>(
        &self,
        py: Python<'_>,
        notes: Notes,
        work: impl FnOnce(&Solver, &Stop) -> LibraryResult<T> + Send,
    ) -> PyResult<T> {
        let _call = Arc::clone(&self.calls);
        watch(py, &self.solver, notes, work)
    }

    /// Looks one answer up with the GIL held, or else works it out without.
    fn query<T: Send>(
        &self,
        py: Python<'_>,
        query: impl Fn(&Solver) -> LibraryResult<T> + Send,
    ) -> PyResult<T> {
        unless_given_up(query(&self.lookup_only))
            .unwrap_or_else(|| self.watch(py, Notes::Warn, move |solver, _| query(solver)))
    }

    /// The same for many rows, for which even the lookups release the GIL. They see no Ctrl-C, so
    /// the package passes only as many rows as take a moment.
    fn batch(
        &self,
        py: Python<'_>,
        mut batch: impl FnMut(&Solver) -> LibraryResult<()> + Send,
    ) -> PyResult<()> {
        let _call = Arc::clone(&self.calls);
        unless_given_up(py.detach(|| batch(&self.lookup_only)))
            .unwrap_or_else(|| self.watch(py, Notes::Warn, |solver, _| batch(solver)))
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        table: Option<PathBuf>,
        cache: Option<PathBuf>,
        has_cache: bool,
        may_build: bool,
        threads: Option<NonZeroUsize>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let mut solver = Solver::new().may_build(may_build);
        if let Some(path) = table {
            solver = solver.with_table(Table::open(path).map_err(raise)?);
        }
        if cache.is_some() || !has_cache {
            solver = solver.with_cache(cache.map(Cache::new));
        }
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        if let Some(seconds) = time_limit {
            // Neither 0 nor infinity is a limit.
            let limit = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
            solver = solver.time_limit(limit);
        }
        let lookup_only = solver.clone().may_build(false).cancel_if(|| true);
        Ok(Self { solver, lookup_only, calls: Arc::default() })
    }

    /// Whether some other thread is in a call, and may hold one of the solver's locks.
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.calls) > 1
    }

    /// It reads its own boards, since making two Python `Board`s would take longer than the answer.
    fn distance(
        &self,
        py: Python<'_>,
        start: &Bound<'_, PyAny>,
        goal: Optional<'_, '_>,
        size: Optional<'_, '_>,
        blank: Optional<'_, '_>,
    ) -> PyResult<Option<u16>> {
        let (start, goal) = BoardReader::new(size, blank)?.pair(start, goal)?;
        self.query(py, |solver| solver.distance(&start, &goal))
    }

    fn bounds(
        &self,
        py: Python<'_>,
        start: &PyBoard,
        goal: &PyBoard,
        effort: Option<NonZeroU32>,
    ) -> PyResult<Option<(u16, u16)>> {
        let bounds =
            self.query(py, |solver| with_effort(solver, effort).bounds(&start.0, &goal.0))?;
        Ok(bounds.map(as_pair))
    }

    fn solve_quickly(
        &self,
        py: Python<'_>,
        start: &PyBoard,
        goal: &PyBoard,
        style: &PyStyle,
        effort: Option<NonZeroU32>,
    ) -> PyResult<Option<String>> {
        let found = self.query(py, |solver| {
            with_effort(solver, effort).solve_quickly(&start.0, &goal.0, style.0.order())
        })?;
        Ok(found.map(|(_, moves)| style.0.moves(&start.0, &moves)))
    }

    /// The first `limit` of the shortest solutions.
    fn solutions(
        &self,
        py: Python<'_>,
        start: &PyBoard,
        goal: &PyBoard,
        style: &PyStyle,
        limit: usize,
    ) -> PyResult<Vec<String>> {
        self.query(py, |solver| {
            let solutions = solver.solutions(&start.0, &goal.0, style.0.order())?.take(limit);
            solutions.map(|moves| Ok(style.0.moves(&start.0, &moves?))).collect()
        })
    }

    fn count_solutions(&self, py: Python<'_>, start: &PyBoard, goal: &PyBoard) -> PyResult<u64> {
        self.query(py, |solver| solver.count_solutions(&start.0, &goal.0))
    }

    fn hint(
        &self,
        py: Python<'_>,
        start: &PyBoard,
        goal: &PyBoard,
        style: &PyStyle,
    ) -> PyResult<Option<String>> {
        let moves = self.query(py, |solver| solver.hint(&start.0, &goal.0, style.0.order()))?;
        Ok(start.0.can_reach(&goal.0).then(|| style.0.hint(&start.0, &moves)))
    }

    /// The fields of a `jiugong.Grade`, in order.
    fn check<'py>(
        &self,
        py: Python<'py>,
        start: &PyBoard,
        goal: &PyBoard,
        answer: &PyAnswer,
        effort: Option<NonZeroU32>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let grade = self
            .query(py, |solver| with_effort(solver, effort).check(&start.0, &goal.0, &answer.0))?;
        let (at_least, at_most) = grade.bounds.map(as_pair).unzip();
        let fields = (
            grade.verdict.to_string(),
            grade.shortest,
            grade.played,
            grade.remaining,
            reword(&grade.detail),
            grade.extracted,
            at_least,
            at_most,
        );
        fields.into_pyobject(py)
    }

    fn distances(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        starts: PyReadonlyArray1<'_, u8>,
        goals: PyReadonlyArray1<'_, u8>,
        mut out: PyReadwriteArray1<'_, i16>,
    ) -> PyResult<()> {
        let size = keywords::size(size)?;
        let starts = starts.as_slice()?;
        let goals = goals.as_slice()?;
        let out = out.as_slice_mut()?;
        self.batch(py, |solver| solver.distances_of_cells(size, starts, goals, out))
    }

    fn batch_bounds(
        &self,
        py: Python<'_>,
        effort: Option<NonZeroU32>,
        size: &Bound<'_, PyAny>,
        starts: PyReadonlyArray1<'_, u8>,
        goals: PyReadonlyArray1<'_, u8>,
        mut out: PyReadwriteArray1<'_, i16>,
    ) -> PyResult<()> {
        let size = keywords::size(size)?;
        let starts = starts.as_slice()?;
        let goals = goals.as_slice()?;
        let (out, _) = out.as_slice_mut()?.as_chunks_mut();
        self.batch(py, |solver| {
            with_effort(solver, effort).bounds_of_cells(size, starts, goals, out)
        })
    }

    fn hints(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        starts: PyReadonlyArray1<'_, u8>,
        goals: PyReadonlyArray1<'_, u8>,
        mut out: PyReadwriteArray1<'_, bool>,
    ) -> PyResult<()> {
        let size = keywords::size(size)?;
        let starts = starts.as_slice()?;
        let goals = goals.as_slice()?;
        let (out, _) = out.as_slice_mut()?.as_chunks_mut();
        self.batch(py, |solver| solver.hints_of_cells(size, starts, goals, out))
    }

    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `jiugong.random`")]
    fn random<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
        count: usize,
        is_per_distance: bool,
        distances: Option<(u16, u16)>,
        seed: Option<u64>,
        unique: bool,
    ) -> PyResult<Cells<'py>> {
        let mut request = Deal::starts(goal.0).unique(unique).count(count as u64);
        if is_per_distance {
            request = request.per_distance(count as u64);
        }
        if let Some((least, most)) = distances {
            request = request.distances(least..=most);
        }
        if let Some(seed) = seed {
            request = request.seed(seed);
        }
        let cells = self.watch(py, Notes::Warn, |solver, stop| {
            let pairs = solver.random(&request)?.take_while(|_| !stop.is_set());
            cells_of_starts(pairs, count, goal.0.cells().len())
        })?;
        let too_many = || PyMemoryError::new_err(format!("{count} boards don't fit in memory"));
        Ok(PyArray1::from_vec(py, cells.ok_or_else(too_many)?))
    }

    fn all_boards<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
    ) -> PyResult<(Cells<'py>, Bound<'py, PyArray1<i16>>)> {
        let (cells, distances) = self.watch(py, Notes::Warn, |solver, _| {
            let mut cells = Vec::new();
            let mut distances = Vec::new();
            for (board, distance) in solver.all_boards(&goal.0)? {
                cells.extend(board.cells());
                distances.push(distance.cast_signed());
            }
            Ok((cells, distances))
        })?;
        Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, distances)))
    }

    fn prepare(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        goal: Option<&PyBoard>,
    ) -> PyResult<()> {
        let size = keywords::size(size)?;
        // A build that was asked for is no cause for a warning.
        self.watch(py, Notes::Drop, |solver, _| solver.prepare(size, goal.map(|goal| &goal.0)))
    }
}

/// The cells of all the starts, or `None` if they don't fit in memory.
///
/// The pairs come in rounds of `count`: one round, or one for each distance. Room for a round is
/// reserved before it begins, so an impossible count fails at once, and doesn't abort the process.
fn cells_of_starts(
    pairs: impl Iterator<Item = LibraryResult<(Board, Board)>>,
    count: usize,
    cells_in_a_board: usize,
) -> LibraryResult<Option<Vec<u8>>> {
    let mut pairs = pairs.peekable();
    let mut cells = Vec::new();
    while pairs.peek().is_some() {
        if cells.try_reserve_exact(count.saturating_mul(cells_in_a_board)).is_err() {
            return Ok(None);
        }
        for pair in pairs.by_ref().take(count) {
            let (start, _) = pair?;
            cells.extend(start.cells());
        }
    }
    Ok(Some(cells))
}

/// An answer to be graded.
#[pyclass(name = "Answer", module = "jiugong._native", frozen)]
pub(crate) struct PyAnswer(Answer);

#[pymethods]
impl PyAnswer {
    /// The texts are converted lossily, since a reply may end in half an emoji, which has no UTF-8.
    #[new]
    fn new(
        moves: Option<&Bound<'_, PyString>>,
        distance: Option<&Bound<'_, PyString>>,
        style: &PyStyle,
        extract: bool,
        marker: Option<&Bound<'_, PyString>>,
    ) -> Self {
        let mut answer = Answer::new().extract(extract);
        if let Some(moves) = moves {
            answer = answer.moves(&moves.to_string_lossy(), &style.0);
        }
        if let Some(distance) = distance {
            answer = answer.distance(&distance.to_string_lossy());
        }
        if let Some(marker) = marker {
            answer = answer.marker(&marker.to_string_lossy());
        }
        Self(answer)
    }
}
