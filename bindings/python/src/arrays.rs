//! From columns and wide arrays to bytes, one a cell.

use jiugong::Style;
use numpy::{Element, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::error::placed;
use crate::keywords::{self, Optional};
use crate::reading::{Reading, read_goal};

pub(crate) type Cells<'py> = Bound<'py, PyArray1<u8>>;

/// The cells of boards in any form. An error counts its row from `first`.
#[pyfunction]
pub(crate) fn pack<'py>(
    boards: &Bound<'py, PyAny>,
    first: usize,
    are_goals: bool,
    size: &Bound<'_, PyAny>,
    blank: Optional<'_, '_>,
) -> PyResult<Cells<'py>> {
    let (py, reading, mut cells) = (boards.py(), Reading::new(Some(size), blank)?, Vec::new());
    for (row, value) in (first..).zip(boards.try_iter()?) {
        py.check_signals()?;
        let board = if are_goals { reading.goal(&value?) } else { reading.board(&value?) };
        cells.extend(board.map_err(|e| placed(py, e, &format!("row {row}"), Some(row)))?.cells());
    }
    Ok(PyArray1::from_vec(py, cells))
}

/// The places of the cells among columns with these names, and the rows that the names show.
#[pyfunction]
pub(crate) fn cell_order(names: Vec<String>) -> Option<(Vec<usize>, Option<usize>)> {
    jiugong::cell_order(&names).map(|(places, size)| (places, size.map(|size| size.rows())))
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
pub(crate) enum Wide<'py> {
    U64(PyReadonlyArray1<'py, u64>),
    U32(PyReadonlyArray1<'py, u32>),
    U16(PyReadonlyArray1<'py, u16>),
}

/// Each number as a byte. One that doesn't fit becomes 255, which is no tile.
#[pyfunction]
pub(crate) fn narrow<'py>(numbers: Wide<'py>) -> PyResult<Cells<'py>> {
    match numbers {
        Wide::U64(numbers) => to_bytes(&numbers),
        Wide::U32(numbers) => to_bytes(&numbers),
        Wide::U16(numbers) => to_bytes(&numbers),
    }
}

fn to_bytes<'py, T>(array: &PyReadonlyArray1<'py, T>) -> PyResult<Cells<'py>>
where
    T: Element + Copy + Into<u64>,
{
    let numbers = array.as_slice()?;
    let bytes = array.py().detach(|| {
        // Cutting each number short and gathering their bits is vectorised. Comparing each is not.
        let (mut bytes, mut bits) = (vec![0; numbers.len()], 0);
        for (byte, &number) in bytes.iter_mut().zip(numbers) {
            *byte = number.into() as u8;
            bits |= number.into();
        }
        match u8::try_from(bits) {
            Ok(_) => bytes,
            Err(_) => numbers.iter().map(|&n| n.into().try_into().unwrap_or(u8::MAX)).collect(),
        }
    });
    Ok(PyArray1::from_vec(array.py(), bytes))
}
