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
    pub(crate) hint: Option<Hint>,
}

/// A role that the words around a board only mention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hint {
    /// They name the board, as `Goal node =` and `(goal)` do.
    Name(Role),
    /// They may be about something else, as `# goal is far` is.
    Remark(Role),
}

/// The role of the first of two boards, if their hints settle it. Remarks do only if both have one.
pub(crate) fn by_hints(one: &Labelled, other: &Labelled) -> Option<Role> {
    use Hint::{Name, Remark};
    match (one.hint, other.hint) {
        (Some(Name(first)), None) => Some(first),
        (None, Some(Name(second))) => Some(second.other()),
        (Some(Name(first) | Remark(first)), Some(Name(second) | Remark(second))) => {
            (first != second).then_some(first)
        }
        _ => None,
    }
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
    } else if let Some(halves) = touching_pair(tokens, spelling.size) {
        return boards(&halves, spelling).map_err(|_| Miss::Strays(0..1));
    }
    let mut taken = scan(tokens, spelling);
    let first = taken.next().ok_or(Miss::Strays(0..tokens.len()))?;
    let second = taken.next();
    if taken.next().is_some() {
        return Err(Miss::TooManyBoards);
    }
    let neighbours = [(None, Some(first)), (Some(first), second), (second, None)];
    for &(before, after) in &neighbours[..2 + usize::from(second.is_some())] {
        check_between(tokens, before, after, spelling.size, second.is_some())?;
    }
    Ok(match second {
        Some(second) => labelled_pair(tokens, first, second),
        None => (labelled_alone(tokens, first), None),
    })
}

/// `12345678.123.46758` is a start that is packed right against its goal.
fn touching_pair<'a>(tokens: &[Token<'a>], size: Size) -> Option<[Token<'a>; 2]> {
    let &[both] = tokens else { return None };
    let (start, goal) = both.text.split_at_checked(9).filter(|_| size.cells() == 9)?;
    let (start, goal) = (Token { text: start, ..both }, Token { text: goal, ..Token::default() });
    (goal.text.len() == 9).then_some([start, Token { gap: both.gap, ..goal }])
}

/// Refuses what stands between two boards, or between one and an end of the text, unless it is harmless.
fn check_between(
    tokens: &[Token<'_>],
    before: Option<Taken>,
    after: Option<Taken>,
    size: Size,
    by_a_pair: bool,
) -> Result<(), Miss> {
    let place =
        before.map_or(0, |board| board.end)..after.map_or(tokens.len(), |board| board.first);
    let strays = &tokens[place.clone()];
    if strays.iter().all(|token| token.text.is_empty()) || place == (0..1) && numbers_a_list(tokens)
    {
        return Ok(());
    }
    // In `7 1 2 3 4 5 6 7 8 0`, nothing sets the first number apart from the cells.
    let ends = |board: Option<Taken>, at: usize| {
        board.zip(tokens.get(at)).is_none_or(|(board, token)| board.is_ended_by(token.gap))
    };
    if !ends(before, place.start) || !ends(after, place.end) {
        return Err(Miss::Strays(0..tokens.len()));
    }
    let is_harmless = match by_a_pair {
        true => is_too_little_for_a_board(strays, size),
        false => is_a_figure(strays, size) || before.is_none() && is_an_id(strays, size),
    };
    // `#` is a comment's sign or a blank, which only the line can tell.
    let has_hash = strays.iter().any(|token| token.text.starts_with('#'));
    if is_harmless && !has_hash { Ok(()) } else { Err(Miss::Strays(place)) }
}

/// `1. 1 2 3 4 5 6 7 8 0`, but not NumPy's `1. 2. 3.`.
fn numbers_a_list(tokens: &[Token<'_>]) -> bool {
    atom::is_dotted(tokens[0].text) && !atom::is_dotted(tokens[1].text)
}

/// The number of tokens that are not empty, and of their characters.
fn written(tokens: &[Token<'_>]) -> (usize, usize) {
    let texts = tokens.iter().map(|token| token.text).filter(|text| !text.is_empty());
    (texts.clone().count(), texts.flat_map(str::chars).count())
}

/// Beside a pair, `1041 27` is an id and a distance, and not what is left of a third board.
fn is_too_little_for_a_board(tokens: &[Token<'_>], size: Size) -> bool {
    let (count, len) = written(tokens);
    let are_few_tiles = cells::distinct_tiles(tokens, size) + 1 < size.tiles().min(9);
    len + 2 <= size.cells() || are_few_tiles && count < size.cells()
}

/// Beside one board, `27` is a distance, but `123.4` may be a goal that is cut off.
fn is_a_figure(tokens: &[Token<'_>], size: Size) -> bool {
    written(tokens).1 <= (size.cells() / 2 - 1).min(3)
}

/// Before one board, `20240017` is an id, but `12345678` may be a start that has lost a cell.
fn is_an_id(tokens: &[Token<'_>], size: Size) -> bool {
    written(tokens).0 == 1 && size.cells() >= 9 && !cells::resemble_a_board(tokens, size)
}

/// A board with the nearest words about it. The tokens run from the board before it to its own end.
fn labelled(tokens: &[Token<'_>], taken: Taken) -> Labelled {
    let mut before = tokens[..=tokens.len() - (taken.end - taken.first)].iter().rev();
    let role = before.clone().find_map(|token| token.role);
    let after = tokens.iter().rfind(|token| !token.is_spare).and_then(|token| token.role_after);
    Labelled {
        board: taken.board,
        role,
        hint: before.find_map(|token| token.mentions[0]).or(after).map(Hint::Remark),
    }
}

/// Words right beside a lone board are about no other.
fn labelled_alone(tokens: &[Token<'_>], taken: Taken) -> Labelled {
    let after = tokens[taken.end - 1..].iter().take(2).find_map(|token| token.role_after);
    let name = tokens[taken.first].mentions[0].or(after).map(Hint::Name);
    let lone = labelled(&tokens[..taken.end], taken);
    Labelled { hint: name.or(lone.hint), ..lone }
}

fn labelled_pair(tokens: &[Token<'_>], first: Taken, second: Taken) -> Boards {
    let mut one = labelled(&tokens[..first.end], first);
    let mut other = labelled(&tokens[first.end..second.end], second);
    let [near, far] = tokens[first.first].mentions;
    let has_words_between = other.role.or(tokens[second.first].mentions[0]).is_some();
    let first_role = match (near, [first, second].map(|taken| tokens[taken.end - 1].role_after)) {
        // `12345678. (start) -> 123.46758 (goal)`
        (None, [Some(role), Some(next)]) if role != next && one.role.is_none() => Some(role),
        // `Start and goal: 12345678. 123.46758`
        (Some(_), _) if far != near && !has_words_between => far,
        _ => None,
    };
    if first_role.is_some() {
        (one.role, other.role) = (first_role, None);
    }
    (one, Some(other))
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
