//! The class `jiugong.Board`.

use jiugong::{Board, Move, Notation, Picture, Size, Style};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::error::raise;
use crate::keywords::{self, Optional};
use crate::reading::BoardReader;

/// A grid of the tiles 1, 2, … and one blank. It is immutable and hashable.
///
/// It is made from text in any form, a flat or nested sequence, or an array.
///
/// >>> board = jiugong.Board([[1, 2, 3], [4, None, 6], [7, 5, 8]])
/// >>> board.play("down, right") == jiugong.Board.ordered()
/// True
#[pyclass(name = "Board", module = "jiugong", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub(crate) struct PyBoard(pub(crate) Board);

/// One of the goals that have a name, at the given size or else 3x3.
fn named(board: fn(Size) -> Board, size: Optional<'_, '_>) -> PyResult<PyBoard> {
    Ok(PyBoard(board(size.map_or(Ok(Size::THREE_BY_THREE), keywords::size)?)))
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, *, size=None, blank=None))]
    fn new(
        board: &Bound<'_, PyAny>,
        size: Optional<'_, '_>,
        blank: Optional<'_, '_>,
    ) -> PyResult<Self> {
        BoardReader::new(size, blank)?.board(board).map(Self)
    }

    /// The tiles in order with the blank last: the usual goal. It is 3x3 unless a size is given.
    #[staticmethod]
    #[pyo3(signature = (size=None))]
    fn ordered(size: Optional<'_, '_>) -> PyResult<Self> {
        named(Board::ordered, size)
    }

    /// The blank first, then the tiles in order.
    #[staticmethod]
    #[pyo3(signature = (size=None))]
    fn blank_first(size: Optional<'_, '_>) -> PyResult<Self> {
        named(Board::blank_first, size)
    }

    /// The tiles in a clockwise spiral from the top left, ending in the blank.
    ///
    /// >>> jiugong.Board.spiral("2x3")
    /// Board([[1, 2, 3], [0, 5, 4]])
    #[staticmethod]
    #[pyo3(signature = (size=None))]
    fn spiral(size: Optional<'_, '_>) -> PyResult<Self> {
        named(Board::spiral, size)
    }

    /// The rows and the columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    /// The cells row by row, with 0 for the blank.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.cells())
    }

    /// Where the blank is, as an index into `cells`.
    #[getter]
    fn blank(&self) -> usize {
        self.0.blank()
    }

    /// The board after these moves, which may be written in any way that `check` reads.
    ///
    /// An illegal move raises an `Error` that names it. But a lone direction, as from a key press,
    /// gives None if it is illegal.
    ///
    /// >>> print(jiugong.Board("123.46758").play("rdr"))
    /// 12345678.
    /// >>> print(jiugong.Board.ordered().play("u"), jiugong.Board.ordered().play("down"))
    /// 12345.786 None
    #[pyo3(signature = (moves, /, *, notation="blank"))]
    fn play(&self, moves: &Bound<'_, PyAny>, notation: &str) -> PyResult<Option<Self>> {
        let notation = notation.parse().map_err(raise)?;
        let text = match moves.cast::<PyString>() {
            Ok(text) => text.to_string_lossy().into_owned(),
            Err(_) => {
                let grade = moves.py().import("jiugong._grade")?;
                grade.call_method1("as_text", (moves,))?.str()?.to_string()
            }
        };
        if let Ok(step) = text.parse::<Move>() {
            let step = if notation == Notation::Tile { step.opposite() } else { step };
            return Ok(self.0.play(step).map(Self));
        }
        let end = self.0.play_text(&text, &Style::new().notation(notation)).map_err(raise)?;
        Ok(Some(Self(end)))
    }

    /// The board after this tile slides into the blank, or None if it isn't beside the blank.
    fn slide(&self, tile: i64) -> Option<Self> {
        self.0.slide(tile.try_into().ok()?).map(Self)
    }

    /// The moves that can be played, in the order up, down, left, right.
    ///
    /// >>> jiugong.Board.ordered().legal_moves()
    /// 'ul'
    fn legal_moves(&self) -> String {
        self.0.legal_moves().map(|step| step.to_string()).collect()
    }

    /// Whether any moves lead to the goal. It needs no table.
    #[pyo3(signature = (goal=None))]
    fn can_reach(this: &Bound<'_, Self>, goal: Optional<'_, '_>) -> PyResult<bool> {
        let (start, goal) = BoardReader::new(None, None)?.pair(this, goal)?;
        Ok(start.can_reach(&goal))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Picture::new(&Style::new()).board(&self.0).map_err(raise)?.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }

    /// NumPy casts the result to `dtype` by itself.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables)] dtype: Optional<'_, '_>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a Board's cells can only be copied"));
        }
        Ok(PyArray1::from_slice(py, self.0.cells()).reshape(self.size())?.into_any())
    }
}
