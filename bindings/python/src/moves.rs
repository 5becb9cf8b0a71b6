//! Makes moves on rows of raw cells. To build a `Board` for each row would cost several times as
//! much as the move.

use std::hint::select_unpredictable;

use jiugong::{Board, Move, Size};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::error::{in_row, invalid};
use crate::keywords;

/// Plays each action, which is an index into [`Move::ALL`].
///
/// Like every call that `Batch.run` makes, it is given goals. It has no use for them.
#[pyfunction]
pub(crate) fn step(
    size: &Bound<'_, PyAny>,
    boards: PyReadonlyArray1<'_, u8>,
    _goals: &Bound<'_, PyAny>,
    actions: PyReadonlyArray1<'_, u8>,
    mut after: PyReadwriteArray1<'_, u8>,
    mut moved: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let py = size.py();
    let size = keywords::size(size)?;
    let boards = boards.as_slice()?;
    let actions = actions.as_slice()?;
    let after = after.as_slice_mut()?;
    let moved = moved.as_slice_mut()?;
    let targets = targets(size);
    // With the length a constant, the loops over a row are unrolled.
    let played = py.detach(|| match size.cells() {
        9 => play(9, &targets, boards, actions, after, moved),
        16 => play(16, &targets, boards, actions, after, moved),
        cells => play(cells, &targets, boards, actions, after, moved),
    });
    played.map_err(|row| no_board(py, row))
}

/// Fails with the first row that is not a board.
#[inline(always)]
fn play(
    cells: usize,
    targets: &[[usize; 4]],
    boards: &[u8],
    actions: &[u8],
    after: &mut [u8],
    moved: &mut [bool],
) -> Result<(), usize> {
    let rows = boards.chunks_exact(cells).zip(after.chunks_exact_mut(cells)).enumerate();
    for ((row, (board, after)), (action, moved)) in rows.zip(actions.iter().zip(moved)) {
        let blank = blank(board).ok_or(row)?;
        let target = targets[blank][usize::from(action & 3)];
        after.copy_from_slice(board);
        after[blank] = board[target];
        after[target] = 0;
        *moved = target != blank;
    }
    Ok(())
}

/// Writes four flags for each board, in the order of [`Move::ALL`].
#[pyfunction]
pub(crate) fn legal_moves(
    size: &Bound<'_, PyAny>,
    boards: PyReadonlyArray1<'_, u8>,
    _goals: &Bound<'_, PyAny>,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let py = size.py();
    let size = keywords::size(size)?;
    let boards = boards.as_slice()?;
    let (out, _) = out.as_slice_mut()?.as_chunks_mut();
    let legal_from = |(cell, targets): (usize, [usize; 4])| targets.map(|target| target != cell);
    let legal: Vec<_> = targets(size).into_iter().enumerate().map(legal_from).collect();
    let marked = py.detach(|| {
        for (row, (board, out)) in boards.chunks_exact(size.cells()).zip(out).enumerate() {
            *out = legal[blank(board).ok_or(row)?];
        }
        Ok(())
    });
    marked.map_err(|row| no_board(py, row))
}

/// For each cell, where the four moves take a blank that is there. An illegal one leaves it
/// where it is.
fn targets(size: Size) -> Vec<[usize; 4]> {
    let mut cells = Board::blank_first(size).cells().to_vec();
    let mut targets = Vec::new();
    for blank in 0..size.cells() {
        let board = Board::new(size, &cells).expect("a rotation keeps every cell");
        targets.push(Move::ALL.map(|step| board.play(step).map_or(blank, |after| after.blank())));
        cells.rotate_right(1);
    }
    targets
}

/// `1 << byte` for the bytes that can be a cell, and 0 for the others.
static BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut cell = 0;
    while cell < 64 {
        bits[cell] = 1 << cell;
        cell += 1;
    }
    bits
};

/// Where the blank is, or `None` if the cells are no board.
#[inline(always)]
fn blank(board: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // A loop that stops at the blank would mispredict on almost every board, so this has no branch.
    // It subtracts 1 from eight cells at once. Tiles are 1 to 63, so the first byte whose top bit
    // is then set is the blank, which has wrapped round to 255.
    let (words, rest) = board.as_chunks();
    let mut blank = 0;
    for (at, &cell) in (8 * words.len()..).zip(rest) {
        blank = select_unpredictable(cell == 0, at, blank);
    }
    for (number, &word) in words.iter().enumerate() {
        let tops = u64::from_le_bytes(word).wrapping_sub(ONES) & (ONES << 7);
        let at = 8 * number + tops.trailing_zeros() as usize / 8;
        blank = select_unpredictable(tops != 0, at, blank);
    }
    // The cells are a board if each of the numbers below their count is among them.
    let seen = board.iter().fold(0, |seen, &cell| seen | BITS[usize::from(cell)]);
    (seen == u64::MAX >> (64 - board.len())).then_some(blank)
}

/// The package reads the row again, to say what is wrong with it.
fn no_board(py: Python<'_>, row: usize) -> PyErr {
    in_row(py, invalid("this is not a board".into()), row)
}
