//! Moves on rows of raw cells. A `Board` for each row would cost several times the move.

use jiugong::{Board, Move, Size};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::error::{invalid, placed};
use crate::keywords;

/// Plays each action, which is an index into [`Move::ALL`].
#[pyfunction]
pub(crate) fn step(
    size: &Bound<'_, PyAny>,
    boards: PyReadonlyArray1<'_, u8>,
    _goals: &Bound<'_, PyAny>,
    actions: PyReadonlyArray1<'_, u8>,
    mut after: PyReadwriteArray1<'_, u8>,
    mut moved: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let (py, size) = (size.py(), keywords::size(size)?);
    let (boards, actions) = (boards.as_slice()?, actions.as_slice()?);
    let (after, moved) = (after.as_slice_mut()?, moved.as_slice_mut()?);
    let (targets, cells) = (targets(size), size.cells());
    let played = py.detach(|| {
        after.copy_from_slice(boards);
        each_blank(boards, cells, |row, blank| {
            let target = targets[blank][usize::from(actions[row] & 3)];
            after[row * cells + blank] = boards[row * cells + target];
            after[row * cells + target] = 0;
            moved[row] = target != blank;
        })
    });
    played.map_err(|row| no_board(py, row))
}

#[pyfunction]
pub(crate) fn legal_moves(
    size: &Bound<'_, PyAny>,
    boards: PyReadonlyArray1<'_, u8>,
    _goals: &Bound<'_, PyAny>,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let (py, size) = (size.py(), keywords::size(size)?);
    let (boards, out) = (boards.as_slice()?, out.as_slice_mut()?.as_chunks_mut().0);
    let targets = targets(size);
    let mark = |row: usize, blank: usize| out[row] = targets[blank].map(|target| target != blank);
    py.detach(|| each_blank(boards, size.cells(), mark)).map_err(|row| no_board(py, row))
}

/// For each cell, where the four moves take a blank that is there. An illegal one leaves it.
fn targets(size: Size) -> Vec<[usize; 4]> {
    let mut cells = Board::blank_first(size).cells().to_vec();
    let from = |blank| {
        let board = Board::new(size, &cells).expect("a rotation keeps every cell");
        cells.rotate_right(1);
        Move::ALL.map(|step| board.play(step).map_or(blank, |after| after.blank()))
    };
    (0..size.cells()).map(from).collect()
}

/// Gives each row's number and blank to `visit`, or fails with the first row that is no board.
fn each_blank(boards: &[u8], cells: usize, visit: impl FnMut(usize, usize)) -> Result<(), usize> {
    // With the length a constant, the loop over a row is unrolled.
    match cells {
        9 => scan(boards, 9, visit),
        16 => scan(boards, 16, visit),
        _ => scan(boards, cells, visit),
    }
}

/// A bit for each byte that is a cell of some board, and none for the others.
static BITS: [u64; 256] = {
    let (mut bits, mut cell) = ([0; 256], 0);
    while cell < 64 {
        bits[cell] = 1 << cell;
        cell += 1;
    }
    bits
};

#[inline(always)]
fn scan(boards: &[u8], cells: usize, mut visit: impl FnMut(usize, usize)) -> Result<(), usize> {
    for (row, board) in boards.chunks_exact(cells).enumerate() {
        // Only the blank sets bit 0, so that bit of `seen` is clear on just the cells before it.
        let (mut seen, mut from_blank) = (0, 0);
        for &cell in board {
            seen |= BITS[usize::from(cell)];
            from_blank += seen & 1;
        }
        if seen != u64::MAX >> (64 - cells) {
            return Err(row);
        }
        visit(row, cells - from_blank as usize);
    }
    Ok(())
}

/// The package reads the row again, to say what is wrong with it.
fn no_board(py: Python<'_>, row: usize) -> PyErr {
    placed(py, invalid("this is no board".into()), &format!("row {row}"), Some(row))
}
