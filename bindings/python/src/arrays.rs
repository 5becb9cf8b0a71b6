//! Converts columns and arrays of wider integers to the library's cells, which are one byte each.

use jiugong::{BoardColumns, Style};
use numpy::{Element, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::{in_row, raise};
use crate::keywords::{self, Optional};
use crate::reading::{BoardReader, read_goal};

/// The cells of many boards, one board after another.
pub(crate) type Cells<'py> = Bound<'py, PyArray1<u8>>;

/// The cells of boards in any form. In an error, the first board is row `first_row`.
#[pyfunction]
pub(crate) fn pack<'py>(
    boards: &Bound<'py, PyAny>,
    first_row: usize,
    are_goals: bool,
    size: &Bound<'_, PyAny>,
    blank: Optional<'_, '_>,
) -> PyResult<Cells<'py>> {
    let py = boards.py();
    let reader = BoardReader::new(Some(size), blank)?;
    let mut cells = Vec::new();
    for (row, value) in (first_row..).zip(boards.try_iter()?) {
        py.check_signals()?;
        let board = if are_goals { reader.goal(&value?) } else { reader.board(&value?) };
        cells.extend(board.map_err(|error| in_row(py, error, row))?.cells());
    }
    Ok(PyArray1::from_vec(py, cells))
}

/// For columns with names such as `t0` or `r1c2`: the index of each cell's column, and the board's
/// number of rows if the names show it.
#[pyfunction]
pub(crate) fn cell_order(names: Vec<String>) -> Option<(Vec<usize>, Option<usize>)> {
    jiugong::cell_order(&names).map(|(places, size)| (places, size.map(|size| size.rows())))
}

/// The indices of the start's columns and of the goal's, and the size that other columns state.
type ColumnIndices = (Vec<usize>, Option<Vec<usize>>, Option<(usize, usize)>);

/// The columns that hold the boards, in a frame with these names and this first row.
#[pyfunction]
pub(crate) fn board_columns(
    names: Vec<String>,
    row: Vec<String>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
) -> PyResult<Option<ColumnIndices>> {
    let options = BoardReader::new(size, blank)?.options().for_moves(true);
    let found = BoardColumns::find(&names, &row, &options).map_err(raise)?;
    Ok(found.map(|BoardColumns { start, goal, size, .. }| {
        (start, goal, size.map(|size| (size.rows(), size.cols())))
    }))
}

/// The numbers that stand for the blank and for tile 1. A blank that is no number is 0.
#[pyfunction]
pub(crate) fn numbering(size: &Bound<'_, PyAny>, blank: &Bound<'_, PyAny>) -> PyResult<(i8, i8)> {
    // Reading a goal refuses a blank that is one of this size's tiles.
    let size = read_goal(None, Some(size), Some(blank))?.0.size();
    let style = Style::new().blank(keywords::parse(blank)?);
    let number = |cell| style.cell(size, cell).parse().unwrap_or(0);
    Ok((number(0), number(1)))
}

#[derive(FromPyObject)]
pub(crate) enum WideArray<'py> {
    U64(PyReadonlyArray1<'py, u64>),
    U32(PyReadonlyArray1<'py, u32>),
    U16(PyReadonlyArray1<'py, u16>),
}

/// Each number as a byte. One that doesn't fit becomes 255, which is not a tile.
#[pyfunction]
pub(crate) fn narrow<'py>(numbers: WideArray<'py>) -> PyResult<Cells<'py>> {
    match numbers {
        WideArray::U64(numbers) => to_bytes(&numbers),
        WideArray::U32(numbers) => to_bytes(&numbers),
        WideArray::U16(numbers) => to_bytes(&numbers),
    }
}

fn to_bytes<'py, T>(array: &PyReadonlyArray1<'py, T>) -> PyResult<Cells<'py>>
where
    T: Element + Copy + Into<u64>,
{
    let numbers = array.as_slice()?;
    let bytes = array.py().detach(|| {
        // A loop that truncates each number and ORs them together is vectorised, and one that
        // compares each is not. So the comparing is left for an array that is known to need it.
        let mut bytes = vec![0; numbers.len()];
        let mut all_bits = 0;
        for (byte, &number) in bytes.iter_mut().zip(numbers) {
            *byte = number.into() as u8;
            all_bits |= number.into();
        }
        if all_bits <= u8::MAX.into() {
            return bytes;
        }
        numbers.iter().map(|&number| number.into().try_into().unwrap_or(u8::MAX)).collect()
    });
    Ok(PyArray1::from_vec(array.py(), bytes))
}
