//! Numbered puzzles, laid out to fill a page.
//!
//! ```text
//!   goal ▦                                  1. ▦ → ▦     2. ▦ → ▦
//!   ─────────────────────                      ─────        ─────
//!     1. ▦    2. ▦    3. ▦       or         3. ▦ → ▦     4. ▦ → ▦
//!        ─       ─       ─                     ─────        ─────
//! ```

use super::canvas::{Canvas, FAINT, Font, extent};
use crate::puzzle::{Board, Style};

/// The room for a puzzle's number, to its left.
const NUMBER: usize = 44;
/// The room between a start and its own goal.
const ARROW: usize = 28;
/// The room from a board down to the line for its answer.
const ANSWER: usize = 32;
/// The room from that line down to the next row.
const BELOW_ANSWER: usize = 22;

/// Draws the puzzles from `top` down. A `goal` that they all share is drawn once, above them.
/// Without one, each is drawn beside its own.
pub(super) fn draw(
    canvas: &mut Canvas,
    mut top: usize,
    goal: Option<Board>,
    pairs: &[(Board, Board)],
    (page_width, page_height): (usize, usize),
    style: &Style,
) {
    let first_goal = pairs.first().map(|(_, goal)| goal);
    let Some(any_board) = goal.as_ref().or(first_goal) else { return };
    let (width, height) = extent(any_board);
    let boards_width = if goal.is_some() { width } else { 2 * width + ARROW };
    let column_width = NUMBER + boards_width;
    let row_height = height + ANSWER + BELOW_ANSWER;
    let heading_height = if goal.is_some() { height + 2 * BELOW_ANSWER } else { 0 };

    // Start with the columns that fit at full size, so that a few puzzles are not blown up. Add
    // more until the whole is no taller, for its width, than the page.
    let total_height = |columns: usize| heading_height + pairs.len().div_ceil(columns) * row_height;
    let mut columns = (page_width / column_width).max(1);
    while total_height(columns) * page_width > columns * column_width * page_height {
        columns += 1;
    }
    canvas.grow_to(columns * column_width, top);

    let label_at = |left: usize, top: usize| (left + NUMBER - 8, top + 24);
    if let Some(goal) = goal {
        canvas.text(label_at(0, top), Font::TITLE.flush_right(), "goal");
        canvas.board((NUMBER, top), &goal, None, style);
        canvas.line((0, top + height + BELOW_ANSWER), columns * column_width, FAINT);
        top += heading_height;
    }
    for (index, (start, own_goal)) in pairs.iter().enumerate() {
        let left = index % columns * column_width;
        let top = top + index / columns * row_height;
        canvas.text(label_at(left, top), Font::LABEL.flush_right(), &format!("{}.", index + 1));
        let left = left + NUMBER;
        canvas.board((left, top), start, None, style);
        if goal.is_none() {
            canvas.arrow((left + width + ARROW / 2, top + height / 2));
            canvas.board((left + width + ARROW, top), own_goal, None, style);
        }
        canvas.line((left, top + height + ANSWER), boards_width, FAINT);
    }
}
