//! Reads an answer that shows the boards on its way.

use super::context::Context;
use super::prose;
use super::steps::Steps;
use crate::input::{self, Role};
use crate::puzzle::Size;

/// With more words than this between two boards, the text is prose that may try several ways.
const LONGEST_LABEL: usize = 8;

pub(super) struct Path {
    pub(super) steps: Steps,
    /// About where its first board begins.
    pub(super) start: usize,
}

pub(super) fn has_digits_for(text: &str, size: Size) -> bool {
    text.chars().filter(|c| c.is_numeric()).count() >= size.tiles().min(9)
}

/// The moves from each board to the next, or `None` if the boards in the text are no path. It may
/// leave out the start, show the goal ahead of itself, and show a board twice.
pub(super) fn read(
    text: &str,
    Context { style, start, goal }: Context<'_>,
) -> Option<Result<Path, String>> {
    if !has_digits_for(text, start.size()) {
        return None;
    }
    let text = input::normalize(text);
    let found: Vec<_> = input::boards_in(&text, start.size(), style.blank).collect();
    let (first, last) = (found.iter().find(|found| found.board.is_ok())?, found.last()?);
    if found.len() == 1 {
        return Some(Err("it is one board, and no moves".into()));
    }
    let between = || {
        found
            .windows(2)
            .map(|pair| text.get(pair[0].span.end..pair[1].span.start).unwrap_or_default())
    };
    let words =
        |text: &str| text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).count();
    let most_words = between().map(words).max().unwrap_or(0);

    let mut boards = Vec::new();
    for found in &found {
        let is_new = found.board.as_ref().ok()
            != Some(boards.last().and_then(|last: &Result<_, _>| last.ok()).unwrap_or(start));
        let is_preview = boards.is_empty()
            && found.span != last.span
            && (found.role == Some(Role::Goal)
                || most_words > 0 && found.board.as_ref().is_ok_and(|board| board == goal));
        if is_new && !is_preview {
            boards.push(found.board.as_ref());
        }
    }
    let steps = Steps::replay(
        start,
        &boards,
        |board, _, _, after| board.is_ok_and(|board| board == after),
        |board| match board {
            Ok(board) => format!("(to {}) is no slide of one tile", style.board(board)),
            Err(error) => format!("leads to no board: {}", error.cause()),
        },
    );

    // Boards that only illustrate some prose must not be graded as a path that fails.
    let remark = &text[last.span.end..];
    let arrives = steps.illegal.is_none()
        && boards.last().is_some_and(|last| last.is_ok_and(|last| last == goal));
    let skips_moves =
        || steps.illegal.is_some() && between().any(|text| super::count_directions(text) > 1);
    let is_bare_pair = steps.moves.is_empty() && boards.len() < 2 && most_words > 0;
    if !arrives
        && (most_words > LONGEST_LABEL
            || is_bare_pair
            || skips_moves()
            || prose::names_a_move(remark))
    {
        return None;
    }
    Some(prose::check_stands(remark, false).map(|()| Path { steps, start: first.span.start }))
}
