//! From any Python value to a board.
//!
//! Plain cells go straight to [`Board::new`]. All else is written as text for the library's reader,
//! so that blanks, sizes and errors are as they are on the command line.

use jiugong::{Blank, Board, ReadOptions, Size};
use numpy::PyUntypedArray;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PySequence, PyString};

use crate::error::{invalid, placed, raise, shown};
use crate::keywords::{self, Optional};

/// A longer sequence is refused unread. One that is just too long gets the reader's better message.
const MOST_ITEMS: usize = 100;

type Items<'py> = Vec<Bound<'py, PyAny>>;

/// A grid of the tiles 1, 2, … and one blank. It is immutable and hashable.
///
/// It is made from text in any form, a flat or nested sequence, or an array.
///
/// >>> board = jiugong.Board([[1, 2, 3], [4, None, 6], [7, 5, 8]])
/// >>> board.play("down").play("right") == jiugong.Board.ordered()
/// True
#[pyclass(name = "Board", module = "jiugong", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub(crate) struct PyBoard(pub(crate) Board);

/// What the keywords `size` and `blank` say.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) size: Option<Size>,
    blank: Option<Blank>,
}

impl Reading {
    pub(crate) fn new(size: Optional<'_, '_>, blank: Optional<'_, '_>) -> PyResult<Self> {
        Ok(Self {
            size: size.map(keywords::size).transpose()?,
            blank: blank.map(keywords::parse).transpose()?,
        })
    }

    fn sized(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    pub(crate) fn options(self) -> ReadOptions {
        let mut options = ReadOptions::new();
        if let Some(size) = self.size {
            options = options.size(size);
        }
        if let Some(blank) = self.blank {
            options = options.blank(blank);
        }
        options
    }

    /// A start and its goal. With no goal, the start's text may hold one.
    pub(crate) fn pair(
        self,
        start: &Bound<'_, PyAny>,
        goal: Optional<'_, '_>,
    ) -> PyResult<(Board, Board)> {
        let Some(goal) = goal else {
            return match start.cast::<PyString>() {
                Ok(text) => self.options().pair(&text.to_string_lossy()).map_err(raise),
                Err(_) => self.board(start).map(|start| (start, Board::ordered(start.size()))),
            };
        };
        // The goal may show the rows that the start doesn't.
        let start = self.board(start).or_else(|error| match self.board(goal) {
            Ok(goal) => self.sized(goal.size()).board(start),
            Err(_) => Err(error),
        })?;
        Ok((start, self.sized(start.size()).goal(goal)?))
    }

    /// A board, or the name of one.
    pub(crate) fn goal(self, goal: &Bound<'_, PyAny>) -> PyResult<Board> {
        match goal.cast::<PyString>() {
            Ok(text) => self.options().goal_text(text.to_string_lossy()).read_goal().map_err(raise),
            Err(_) => self.board(goal).map_err(|error| placed(goal.py(), error, "the goal", None)),
        }
    }

    pub(crate) fn board(self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        // The commonest form, at half the cost. A failed `extract` would make an exception.
        let int = |cell: Bound<'_, PyAny>| cell.cast_exact::<PyInt>().ok()?.extract().ok();
        if let Ok(list) = value.cast_exact::<PyList>()
            && let Some(board) = self.of_plain_cells(list.iter().map(int))
        {
            return Ok(board);
        }
        if let Ok(board) = value.cast::<PyBoard>() {
            return self.check(board.get().0.size()).map(|_| board.get().0);
        }
        let Some(outer) = items(value)? else {
            let text = text(value)?.ok_or_else(missing)?;
            return self.options().board(&text).map_err(raise);
        };
        let Some(mut cells) = outer.first().map(items).transpose()?.flatten() else {
            return self.of_cells(&outer);
        };
        let cols = cells.len();
        for row in &outer[1..] {
            let ragged = || invalid(format!("the rows differ in length (in {})", shown(value)));
            cells.extend(items(row)?.filter(|row| row.len() == cols).ok_or_else(ragged)?);
        }
        self.check(Size::new(outer.len(), cols).map_err(raise)?)?.of_cells(&cells)
    }

    /// Takes the size that a board shows, unless another is wanted.
    fn check(self, size: Size) -> PyResult<Self> {
        match self.size {
            Some(wanted) if wanted != size => {
                Err(invalid(format!("the board is {size}, where {wanted} is wanted")))
            }
            _ => Ok(self.sized(size)),
        }
    }

    fn of_cells(self, cells: &[Bound<'_, PyAny>]) -> PyResult<Board> {
        if let Some(board) = self.of_plain_cells(cells.iter().map(|cell| cell.extract().ok())) {
            return Ok(board);
        }
        let write = |cell| Ok(text(cell)?.filter(|text| !text.trim().is_empty()));
        let written = cells.iter().map(write).collect::<PyResult<Vec<_>>>()?;
        if written.iter().all(Option::is_none) {
            return Err(missing());
        }
        let written: Vec<_> =
            written.iter().map(|cell| cell.as_deref().unwrap_or("None")).collect();
        let text = written.join(",");
        // A string may be a whole row, but a number is one cell: 257 is never three tiles.
        if cells.iter().any(|cell| cell.is_instance_of::<PyString>()) {
            return self.options().board(&text).map_err(raise);
        }
        if let Some(long) = written.iter().find(|&&cell| cell.len() > 2 && cell != "None") {
            return Err(invalid(format!("{long} is no tile (in [{text}])")));
        }
        let options = Self { size: self.size_of(cells.len()), ..self }.options();
        let board = options.board(&text).map_err(raise)?;
        if board.cells().len() != cells.len() {
            return Err(invalid(format!("each number is one cell, so [{text}] is no board")));
        }
        Ok(board)
    }

    /// A valid board of integers, with 0 for the blank.
    fn of_plain_cells(self, cells: impl ExactSizeIterator<Item = Option<u8>>) -> Option<Board> {
        let size = self.size_of(cells.len()).filter(|_| self.blank.is_none())?;
        let mut bytes = [0; MOST_ITEMS];
        let bytes = bytes.get_mut(..cells.len())?;
        for (byte, cell) in bytes.iter_mut().zip(cells) {
            *byte = cell?;
        }
        Board::new(size, bytes).ok()
    }

    /// The size that was given, or else the square with so many cells.
    fn size_of(self, cells: usize) -> Option<Size> {
        let side = cells.isqrt();
        self.size.or_else(|| Size::new(side, side).ok().filter(|size| size.cells() == cells))
    }
}

fn missing() -> PyErr {
    invalid("the board is missing".into())
}

/// The items of a sequence or an array, or `None` for text and single values.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Items<'py>>> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyString>() || is_text(value) {
        return Ok(None);
    }
    let Ok(len) = value.len() else { return Ok(None) };
    if len > MOST_ITEMS {
        return Err(invalid(format!("{len} items are too many for one board")));
    }
    let py = value.py();
    if let Ok(list) = value.cast::<PyList>() {
        Ok(Some(list.iter().collect()))
    } else if value.is_instance_of::<PyUntypedArray>() {
        items(&value.call_method0(intern!(py, "tolist"))?)
    } else if value.is_instance_of::<PySequence>() {
        value.try_iter()?.take(len).collect::<PyResult<_>>().map(Some)
    } else if value.hasattr(intern!(py, "__array__"))? {
        items(&py.import("jiugong._columns")?.call_method1("one_board", (value,))?)
    } else {
        Ok(None)
    }
}

/// Whether these are bytes of text. Raw cells have a 0 among them.
fn is_text(value: &Bound<'_, PyAny>) -> bool {
    value.cast::<PyBytes>().is_ok_and(|bytes| !bytes.as_bytes().contains(&0))
}

/// Text or a whole number, written out. A missing value (`None`, NaN or pandas' NA) has no text.
fn text(value: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Some(text.to_string_lossy().into()));
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(Some(String::from_utf8_lossy(bytes.as_bytes()).into()));
    }
    if let Ok(number) = value.extract::<i128>() {
        return Ok(Some(number.to_string()));
    }
    match value.extract::<Option<f64>>() {
        Ok(Some(number)) if number.fract() == 0.0 => Ok(Some(format!("{:.0}", number + 0.0))),
        Ok(Some(number)) if !number.is_nan() => {
            Err(invalid(format!("{number} is not a whole number")))
        }
        Ok(_) => Ok(None),
        Err(_) => match shown(value).as_str() {
            "<NA>" => Ok(None),
            shown => Err(invalid(format!("{shown} is neither a board nor a cell"))),
        },
    }
}

#[pyfunction]
pub(crate) fn read_pair(
    start: &Bound<'_, PyAny>,
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
) -> PyResult<(PyBoard, PyBoard)> {
    let (start, goal) = Reading::new(size, blank)?.pair(start, goal)?;
    Ok((PyBoard(start), PyBoard(goal)))
}

#[pyfunction]
pub(crate) fn read_goal(
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
) -> PyResult<PyBoard> {
    let reading = Reading::new(size, blank)?;
    let ordered = || reading.options().read_goal().map_err(raise);
    goal.map_or_else(ordered, |goal| reading.goal(goal)).map(PyBoard)
}
