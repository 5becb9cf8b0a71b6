//! Reads a board from any Python value.
//!
//! Plain cells go straight to [`Board::new`]. All else is written as text for the library's reader,
//! so that blanks, sizes and errors are as they are on the command line.

use jiugong::{Blank, Board, ReadOptions, Size};
use numpy::PyUntypedArray;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PySequence, PyString};

use crate::board::PyBoard;
use crate::error::{at_place, invalid, raise, short_repr};
use crate::keywords::{self, Optional};

/// A longer sequence is refused unread. One that is just too long gets the reader's better message.
const MOST_ITEMS: usize = 100;

type Items<'py> = Vec<Bound<'py, PyAny>>;

/// Reads boards as the keywords `size` and `blank` say.
#[derive(Clone, Copy)]
pub(crate) struct BoardReader {
    size: Option<Size>,
    blank: Option<Blank>,
}

impl BoardReader {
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
        // A flat start may take its size from the goal: `[4, 1, 2, 5, 0, 3]` from `12/34/50`.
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
            Err(_) => {
                self.board(goal).map_err(|error| at_place(goal.py(), error, "the goal", None))
            }
        }
    }

    pub(crate) fn board(self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        // A flat list of integers is the commonest form, and this path halves its cost. Each type
        // is checked first, because a failed `extract` would build an exception.
        let int = |cell: Bound<'_, PyAny>| cell.cast_exact::<PyInt>().ok()?.extract().ok();
        if let Ok(list) = value.cast_exact::<PyList>()
            && let Some(board) = self.of_plain_cells(list.iter().map(int))
        {
            return Ok(board);
        }
        if let Ok(board) = value.cast::<PyBoard>() {
            let board = board.get().0;
            self.with_shown_size(board.size())?;
            return Ok(board);
        }
        let Some(outer) = items(value)? else {
            let text = text(value)?.ok_or_else(missing)?;
            return self.options().board(&text).map_err(raise);
        };
        match outer.first().map(items).transpose()?.flatten() {
            Some(first_row) => self.of_rows(value, first_row, &outer[1..]),
            None => self.of_cells(&outer),
        }
    }

    /// Takes the size that a board shows. It fails if the keyword `size` asks for another.
    fn with_shown_size(self, size: Size) -> PyResult<Self> {
        match self.size {
            Some(wanted) if wanted != size => {
                Err(invalid(format!("the board is {size}, where {wanted} is wanted")))
            }
            _ => Ok(self.sized(size)),
        }
    }

    /// A `nested` sequence, whose first row has been opened already.
    fn of_rows<'py>(
        self,
        nested: &Bound<'py, PyAny>,
        first_row: Items<'py>,
        other_rows: &[Bound<'py, PyAny>],
    ) -> PyResult<Board> {
        let cols = first_row.len();
        let ragged = || invalid(format!("the rows differ in length (in {})", short_repr(nested)));
        let mut cells = first_row;
        for row in other_rows {
            cells.extend(items(row)?.filter(|row| row.len() == cols).ok_or_else(ragged)?);
        }
        let size = Size::new(1 + other_rows.len(), cols).map_err(raise)?;
        self.with_shown_size(size)?.of_cells(&cells)
    }

    /// A flat sequence. Unless it is plain integers, it is joined by commas and read as text.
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
            return Err(invalid(format!("{long} is not a tile (in [{text}])")));
        }
        let options = Self { size: self.size_of(cells.len()), ..self }.options();
        let board = options.board(&text).map_err(raise)?;
        if board.cells().len() != cells.len() {
            return Err(invalid(format!("each number is one cell, so [{text}] is not a board")));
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

    /// The size that was given, or else the square with this many cells.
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
    let is_int_or_text = value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || is_bytes_of_text(value);
    if is_int_or_text {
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

/// Tells `b"123046758"` from `bytes([1, 2, 3, 0, …])`: only raw cells have a zero byte.
fn is_bytes_of_text(value: &Bound<'_, PyAny>) -> bool {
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
        // Adding zero turns -0.0 into 0.0.
        Ok(Some(number)) if number.fract() == 0.0 => Ok(Some(format!("{:.0}", number + 0.0))),
        Ok(Some(number)) if !number.is_nan() => {
            Err(invalid(format!("{number} is not a whole number")))
        }
        Ok(_) => Ok(None),
        Err(_) => match short_repr(value).as_str() {
            "<NA>" => Ok(None),
            repr => Err(invalid(format!("{repr} is neither a board nor a cell"))),
        },
    }
}

/// A start and its goal, which is the ordered board unless one is given.
#[pyfunction]
pub(crate) fn read_pair(
    start: &Bound<'_, PyAny>,
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
) -> PyResult<(PyBoard, PyBoard)> {
    let (start, goal) = BoardReader::new(size, blank)?.pair(start, goal)?;
    Ok((PyBoard(start), PyBoard(goal)))
}

/// A goal that has no start to give it a size.
#[pyfunction]
pub(crate) fn read_goal(
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
) -> PyResult<PyBoard> {
    let reader = BoardReader::new(size, blank)?;
    let goal = match goal {
        Some(goal) => reader.goal(goal)?,
        None => reader.options().read_goal().map_err(raise)?,
    };
    Ok(PyBoard(goal))
}
