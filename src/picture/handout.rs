//! Numbered puzzles, laid out to fill a page.

use super::canvas::{Canvas, FAINT, Font, extent};
use crate::puzzle::Board;
use crate::style::Style;

/// The room for a puzzle's number, to its left.
const NUMBER: usize = 44;
/// Between a start and its own goal.
const ARROW: usize = 28;
/// From a board down to the line for its answer, and from there to the next row.
const ANSWER: usize = 32;
const BELOW_ANSWER: usize = 22;

/// `goal` is the one that all pairs share. Without it, each is drawn with its own.
pub(super) fn draw(
    canvas: &mut Canvas,
    mut top: usize,
    goal: Option<Board>,
    pairs: &[(Board, Board)],
    page: (usize, usize),
    style: &Style,
) {
    let Some((width, height)) = goal.as_ref().or(pairs.first().map(|pair| &pair.1)).map(extent)
    else {
        return;
    };
    let boards_width = if goal.is_some() { width } else { 2 * width + ARROW };
    let (column, row) = (NUMBER + boards_width, height + ANSWER + BELOW_ANSWER);
    let heading = if goal.is_some() { height + 2 * BELOW_ANSWER } else { 0 };
    // The fewest columns that make the whole no taller in shape than the page. A few puzzles are
    // not blown up to fill it.
    let fits = |across: &usize| {
        (heading + pairs.len().div_ceil(*across) * row) * page.0 <= across * column * page.1
    };
    let across = ((page.0 / column).max(1)..).find(fits).expect("one row is wide enough");
    canvas.reach(across * column, top);

    let label = |top: usize| (NUMBER - 8, top + 24);
    if let Some(goal) = goal {
        canvas.text(label(top), Font::TITLE.flush_right(), "goal");
        canvas.board((NUMBER, top), &goal, None, style);
        canvas.line((0, top + height + BELOW_ANSWER), across * column, FAINT);
        top += heading;
    }
    for (at, (start, own_goal)) in pairs.iter().enumerate() {
        let (left, top) = (at % across * column, top + at / across * row);
        let (x, y) = label(top);
        canvas.text((left + x, y), Font::LABEL.flush_right(), &format!("{}.", at + 1));
        let left = left + NUMBER;
        canvas.board((left, top), start, None, style);
        if goal.is_none() {
            canvas.arrow((left + width + ARROW / 2, top + height / 2));
            canvas.board((left + width + ARROW, top), own_goal, None, style);
        }
        canvas.line((left, top + height + ANSWER), boards_width, FAINT);
    }
}
