//! Finds the one or two boards among a text's tokens. What stands beside them must be harmless.

use std::ops::Range;

use super::atom;
use super::cells::{self, Spelling, Taken};
use super::lexer::{TOO_MANY, Token};
use super::names::Role;
use crate::puzzle::{Board, Size};

/// A board, and what the words before it call it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Labelled {
    pub(crate) board: Board,
    pub(crate) role: Option<Role>,
}

/// One board or two, in the order written.
pub(crate) type Boards = (Labelled, Option<Labelled>);

/// Why some tokens are not one or two boards.
pub(super) enum Miss {
    TooManyCells,
    TooManyBoards,
    /// These tokens are no board, and no remark either.
    Strays(Range<usize>),
}

pub(super) fn boards(tokens: &[Token<'_>], spelling: Spelling) -> Result<Boards, Miss> {
    if tokens.len() >= TOO_MANY {
        return Err(Miss::TooManyCells);
    }
    // A start may be packed right against its goal.
    if let ([both], 9) = (tokens, spelling.size.cells())
        && let (18, Some((start, goal))) = (both.text.len(), both.text.split_at_checked(9))
    {
        let halves = [Token { text: start, ..*both }, Token { text: goal, role: None, ..*both }];
        return boards(&halves, spelling).map_err(|_| Miss::Strays(0..1));
    }
    let mut taken = scan(tokens, spelling);
    let first = taken.next().ok_or(Miss::Strays(0..tokens.len()))?;
    let (second, third) = (taken.next(), taken.next());
    if third.is_some() {
        return Err(Miss::TooManyBoards);
    }
    let neighbours = [(None, Some(first)), (Some(first), second), (second, None)];
    for &(before, after) in &neighbours[..2 + usize::from(second.is_some())] {
        let place = before.map_or(0, |board| board.end)..after.map_or(tokens.len(), |b| b.first);
        let ends = |board: Option<Taken>, at: usize| {
            board.zip(tokens.get(at)).is_none_or(|(board, token)| board.is_ended_by(token.gap))
        };
        let are_apart = ends(before, place.start) && ends(after, place.end);
        let (strays, size) = (&tokens[place.clone()], spelling.size);
        let numbers_a_list =
            place == (0..1) && atom::is_dotted(tokens[0].text) && !atom::is_dotted(tokens[1].text);
        let are_remarks =
            are_apart && are_remarks(strays, size, before.is_none(), second.is_some());
        if !numbers_a_list && !are_remarks && strays.iter().any(|token| !token.text.is_empty()) {
            return Err(Miss::Strays(if are_apart { place } else { 0..tokens.len() }));
        }
    }
    let labelled = |from: usize, taken: Taken| {
        let role = tokens[from..=taken.first].iter().rev().find_map(|token| token.role);
        Labelled { board: taken.board, role }
    };
    Ok((labelled(0, first), second.map(|second| labelled(first.end, second))))
}

/// Every board among the tokens, from left to right.
pub(super) fn scan(tokens: &[Token<'_>], spelling: Spelling) -> impl Iterator<Item = Taken> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let taken = (next..tokens.len()).find_map(|first| spelling.take(tokens, first));
        next = taken.map_or(tokens.len(), |taken| taken.end);
        taken
    })
}

/// Whether tokens beside boards are a harmless id or count, and not what is left of another board.
fn are_remarks(tokens: &[Token<'_>], size: Size, are_first: bool, by_a_pair: bool) -> bool {
    let written = tokens.iter().map(|token| token.text).filter(|text| !text.is_empty());
    let (count, len) = (written.clone().count(), written.clone().flat_map(str::chars).count());
    if written.clone().any(|text| text.starts_with('#')) {
        return false;
    } else if by_a_pair {
        let are_few_tiles = cells::distinct_tiles(tokens, size) + 1 < size.tiles().min(9);
        return len + 2 <= size.cells() || are_few_tiles && count < size.cells();
    }
    let is_id = are_first && count == 1 && size.cells() >= 9;
    len <= (size.cells() / 2 - 1).min(3) || is_id && !cells::resemble_a_board(tokens, size)
}
