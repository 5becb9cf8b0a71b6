//! The library's solver, for `jiugong.Solver` to call.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiugong::{Answer, Bounds, Cache, Deal, Error, ErrorKind, Solver, Table};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arrays::Cells;
use crate::error::{raise, reword};
use crate::keywords::{self, Optional};
use crate::reading::{PyBoard, Reading};
use crate::watch::{Notes, Stop, watch};

#[pyclass(module = "jiugong._native", frozen)]
pub(crate) struct Engine {
    solver: Solver,
    /// It shares the open tables, and gives up where it would have to build, wait or search.
    impatient: Solver,
    /// Each call that has let go of the GIL holds a clone.
    calls: Arc<()>,
}

/// `None` if the impatient solver gave up.
fn finished<T>(result: Result<T, Error>) -> Option<PyResult<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NoTable | ErrorKind::Cancelled) => None,
        result => Some(result.map_err(raise)),
    }
}

fn ends(bounds: Bounds) -> (u16, u16) {
    (bounds.at_least(), bounds.at_most())
}

impl Engine {
    fn watch<T: Send>(
        &self,
        py: Python<'_>,
        notes: Notes,
        work: impl FnOnce(&Solver, &Stop) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let _call = Arc::clone(&self.calls);
        watch(py, &self.solver, notes, work)
    }

    /// Most queries are a few reads, which take far less time than starting a thread to watch.
    fn query<T: Send>(
        &self,
        py: Python<'_>,
        query: impl Fn(&Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        finished(query(&self.impatient))
            .unwrap_or_else(|| self.watch(py, Notes::Warn, move |solver, _| query(solver)))
    }

    /// The same without the GIL, for as many rows as are read in a moment.
    fn batch(
        &self,
        py: Python<'_>,
        mut batch: impl FnMut(&Solver) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let _call = Arc::clone(&self.calls);
        finished(py.detach(|| batch(&self.impatient)))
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
            solver = solver
                .time_limit(Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0));
        }
        let impatient = solver.clone().may_build(false).cancel_if(|| true);
        Ok(Self { solver, impatient, calls: Arc::default() })
    }

    /// Whether some other thread is in a call, and may hold one of the solver's locks.
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.calls) > 1
    }

    /// It reads its own boards, since making two `Board`s would take longer than the answer.
    fn distance(
        &self,
        start: &Bound<'_, PyAny>,
        goal: Optional<'_, '_>,
        size: Optional<'_, '_>,
        blank: Optional<'_, '_>,
    ) -> PyResult<Option<u16>> {
        let (py, (start, goal)) = (start.py(), Reading::new(size, blank)?.pair(start, goal)?);
        // The solver is not quick, so these bounds meet. `Solver::distance` would stop at 255.
        let exact = self.query(py, |solver| solver.distance_or_bounds(&start, &goal))?;
        Ok(exact.map(Bounds::at_most))
    }

    fn bounds(
        &self,
        py: Python<'_>,
        start: &PyBoard,
        goal: &PyBoard,
    ) -> PyResult<Option<(u16, u16)>> {
        Ok(self.query(py, |solver| solver.bounds(&start.0, &goal.0))?.map(ends))
    }

    fn solve_quickly(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        style: &Bound<'_, PyAny>,
    ) -> PyResult<Option<String>> {
        let (py, style) = (style.py(), keywords::style(style)?);
        let found =
            self.query(py, |solver| solver.solve_quickly(&start.0, &goal.0, style.order()))?;
        Ok(found.map(|(_, moves)| style.moves(&start.0, &moves)))
    }

    fn solutions(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        style: &Bound<'_, PyAny>,
        most: usize,
    ) -> PyResult<Vec<String>> {
        let (py, style) = (style.py(), keywords::style(style)?);
        self.query(py, |solver| {
            let solutions = solver.solutions(&start.0, &goal.0, style.order())?.take(most);
            solutions.map(|moves| Ok(style.moves(&start.0, &moves?))).collect()
        })
    }

    fn count_solutions(&self, py: Python<'_>, start: &PyBoard, goal: &PyBoard) -> PyResult<u64> {
        self.query(py, |solver| solver.count_solutions(&start.0, &goal.0))
    }

    fn hint(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        style: &Bound<'_, PyAny>,
    ) -> PyResult<Option<String>> {
        let (py, style) = (style.py(), keywords::style(style)?);
        let moves = self.query(py, |solver| solver.hint(&start.0, &goal.0, style.order()))?;
        Ok(start.0.can_reach(&goal.0).then(|| style.hint(&start.0, &moves)))
    }

    /// The bounds, and the fields of a `Grade`.
    fn check<'py>(
        &self,
        start: &PyBoard,
        goal: &PyBoard,
        style: &Bound<'py, PyAny>,
        texts: [Option<Bound<'py, PyString>>; 3],
        extract: bool,
        quick: bool,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (py, style) = (style.py(), keywords::style(style)?);
        // A reply may end in half an emoji, which has no UTF-8.
        let [moves, distance, marker] =
            texts.each_ref().map(|text| Some(text.as_ref()?.to_string_lossy()));
        let mut answer = Answer::new().extract(extract);
        if let Some(marker) = &marker {
            answer = answer.marker(marker);
        }
        if let Some(distance) = &distance {
            answer = answer.distance(distance);
        }
        if let Some(moves) = &moves {
            answer = answer.moves(moves, &style);
        }
        let grade = self.query(py, |solver| match quick {
            true => solver.clone().quick(true).check(&start.0, &goal.0, &answer),
            false => solver.check(&start.0, &goal.0, &answer),
        })?;
        let (verdict, detail) = (grade.verdict.to_string(), reword(&grade.detail));
        let shortest = grade.bounds.and_then(Bounds::exact);
        let fields = (verdict, shortest, grade.played, grade.remaining, detail, grade.extracted);
        (grade.bounds.map(ends), fields).into_pyobject(py)
    }

    fn distances(
        &self,
        size: &Bound<'_, PyAny>,
        starts: PyReadonlyArray1<'_, u8>,
        goals: PyReadonlyArray1<'_, u8>,
        mut out: PyReadwriteArray1<'_, i16>,
    ) -> PyResult<()> {
        let (py, size) = (size.py(), keywords::size(size)?);
        let (starts, goals, out) = (starts.as_slice()?, goals.as_slice()?, out.as_slice_mut()?);
        self.batch(py, |solver| solver.distances_of_cells(size, starts, goals, out))
    }

    fn hints(
        &self,
        size: &Bound<'_, PyAny>,
        starts: PyReadonlyArray1<'_, u8>,
        goals: PyReadonlyArray1<'_, u8>,
        mut out: PyReadwriteArray1<'_, bool>,
    ) -> PyResult<()> {
        let (py, size) = (size.py(), keywords::size(size)?);
        let (starts, goals, out) = (starts.as_slice()?, goals.as_slice()?, out.as_slice_mut()?);
        self.batch(py, |solver| solver.hints_of_cells(size, starts, goals, out.as_chunks_mut().0))
    }

    fn random<'py>(
        &self,
        py: Python<'py>,
        goal: &PyBoard,
        count: (usize, bool),
        distances: Option<(u8, u8)>,
        seed: Option<u64>,
        unique: bool,
    ) -> PyResult<Cells<'py>> {
        let ((count, is_per_distance), deal) = (count, Deal::starts(goal.0).unique(unique));
        let mut deal = if is_per_distance {
            deal.per_distance(count as u64)
        } else {
            deal.count(count as u64)
        };
        if let Some((least, most)) = distances {
            deal = deal.distances(least..=most);
        }
        if let Some(seed) = seed {
            deal = deal.seed(seed);
        }
        let cells = self.watch(py, Notes::Warn, |solver, stop| {
            let (pairs, mut cells) = (solver.try_random(&deal)?, Vec::new());
            let mut pairs = pairs.take_while(|_| !stop.is_set()).peekable();
            // There is one round of `count` boards, or one for each distance.
            while pairs.peek().is_some() {
                if cells.try_reserve_exact(count.saturating_mul(goal.0.cells().len())).is_err() {
                    return Ok(None);
                }
                for pair in pairs.by_ref().take(count) {
                    cells.extend(pair?.0.cells());
                }
            }
            Ok(Some(cells))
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
            let (mut cells, mut distances) = (Vec::new(), Vec::new());
            for (board, distance) in solver.all_boards(&goal.0)? {
                cells.extend(board.cells());
                distances.push(distance.into());
            }
            Ok((cells, distances))
        })?;
        Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, distances)))
    }

    fn prepare(&self, size: &Bound<'_, PyAny>, goal: Option<&PyBoard>) -> PyResult<()> {
        let (py, size) = (size.py(), keywords::size(size)?);
        // A build that was asked for is no cause for a warning.
        self.watch(py, Notes::Drop, |solver, _| solver.prepare(size, goal.map(|goal| &goal.0)))
    }
}
