//! An answer that shows the boards on its way: `123456078 -> 123456708 -> 123456780`.

use super::lexer::tokenize;
use super::token::TokenKind;
use super::{Reason, Setting};
use crate::grade::prose;
use crate::input;
use crate::puzzle::Board;

/// The boards in order. The first may be the start, or one move from it.
pub(in crate::grade) struct BoardPath {
    /// An error is a mistyped board, with its cause.
    pub(in crate::grade) boards: Vec<Result<Board, String>>,
    /// Whether prose stands among them. They may then only illustrate a try that was given up.
    pub(in crate::grade) is_in_prose: bool,
}

/// A board or a near miss of one, and the text between it and the one before.
struct ShownBoard<'a> {
    caption: &'a str,
    board: Result<Board, String>,
}

fn shown(text: &str, setting: Setting) -> impl Iterator<Item = ShownBoard<'_>> {
    let mut end = 0;
    input::boards_in(text, setting.size, setting.blank).map(move |found| {
        let caption = text.get(end..found.span.start).unwrap_or_default();
        end = found.span.end;
        ShownBoard { caption, board: found.board.map_err(|error| error.cause().to_owned()) }
    })
}

/// Whether a caption has no words but those of the grammar, as `Step 2: up` has.
fn is_plain(caption: &str) -> bool {
    caption.lines().all(|line| {
        let is_word = |span: std::ops::Range<usize>| line[span].starts_with(char::is_alphabetic);
        !tokenize(line)
            .into_iter()
            .any(|token| token.kind == TokenKind::Other && is_word(token.span))
    })
}

/// The path that a text begins with, or `None` if it doesn't begin with a board.
pub(super) fn path(text: &str, setting: Setting) -> Option<Result<BoardPath, Reason>> {
    // Most texts show at once that they begin with something else.
    let first_digit = text.find(|c: char| c.is_ascii_digit())?;
    if !is_plain(&text[..first_digit]) {
        return None;
    }
    let mut shown = shown(text, setting);
    let first = shown.next().filter(|first| first.board.is_ok() && is_plain(first.caption))?;
    let all: Vec<_> = [first].into_iter().chain(shown).collect();
    if !all.iter().all(|shown| is_plain(shown.caption)) {
        return Some(chain(all).ok_or_else(|| "its boards are not a path".into()));
    }
    let boards = on_the_way(all);
    Some(if boards.len() < 2 {
        Err("it is one board, and no moves".into())
    } else {
        Ok(BoardPath { boards, is_in_prose: false })
    })
}

/// The path that all the boards of a reply make, whatever stands among them.
pub(in crate::grade) fn path_in_prose(text: &str, setting: Setting) -> Option<BoardPath> {
    chain(shown(text, setting).collect())
}

/// Among prose, boards are a path only if each is one move from the last.
fn chain(mut shown: Vec<ShownBoard<'_>>) -> Option<BoardPath> {
    shown.retain(|shown| shown.board.is_ok());
    let boards = on_the_way(shown);
    let are_neighbours = |pair: &[Result<Board, String>]| match pair {
        [Ok(board), Ok(next)] => board.move_to(next).is_some(),
        _ => false,
    };
    let is_a_path = boards.len() > 1 && boards.windows(2).all(are_neighbours);
    is_a_path.then_some(BoardPath { boards, is_in_prose: true })
}

/// The boards without any that is shown twice in a row, and without a goal that is shown at the outset.
fn on_the_way(shown: Vec<ShownBoard<'_>>) -> Vec<Result<Board, String>> {
    let is_called_the_goal = |caption: &str| {
        let last_line = caption.lines().rfind(|line| line.contains(char::is_alphabetic));
        let mut words = prose::words(last_line.unwrap_or_default());
        words.any(|word| word.begins_any(&["goal", "target", "目标"]))
    };
    // A reply may restate its task: `Start: … Goal: …`.
    let is_preview =
        |at: usize, shown: &ShownBoard<'_>| at < 2 && is_called_the_goal(shown.caption);
    let on_the_way = shown.into_iter().enumerate().filter(|(at, shown)| !is_preview(*at, shown));
    let mut boards: Vec<_> = on_the_way.map(|(_, shown)| shown.board).collect();
    boards.dedup();
    boards
}
