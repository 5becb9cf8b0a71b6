//! Takes out of some moves what only numbers, counts, joins or repeats them.

use super::tokens::{Kind, Token};
use super::words::Word;
use crate::puzzle::Move;

const NOTHING: Kind = Kind::Sign(';');

/// Tidies the tokens, and gives any count of the moves that was among them.
pub(super) fn tidy(tokens: &mut [Token<'_>]) -> Result<Option<usize>, String> {
    drop_list_numbers(tokens);
    let count = take_count(tokens);
    drop_pointers(tokens)?;
    drop_second_spelling(tokens);
    Ok(count)
}

fn drop_all(tokens: &mut [Token<'_>], is_dropped: impl Fn(&Token<'_>) -> bool) {
    for token in tokens.iter_mut().filter(|token| is_dropped(token)) {
        token.kind = Kind::Word(Word::Filler);
    }
}

/// `1. Up 2. Left`, if the numbers count up from the first thing in the text.
fn drop_list_numbers(tokens: &mut [Token<'_>]) {
    let mut numbers = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_content()) {
        let (before, next) = (tokens[..at].last(), tokens.get(at + 1));
        let is_marked = next.is_some_and(|next| token.touches(next) && next.is_one_of(".):"))
            || next.is_some_and(|next| next.text == "步")
            || tokens[..at]
                .iter()
                .rfind(|token| !token.is_one_of("\"':#"))
                .is_some_and(|word| word.is(Word::Step));
        // NumPy prints tiles as `[1. 2. 5.]`.
        let is_in_array = numbers.is_empty()
            && before.is_some_and(|before| before.is_one_of("["))
            && !tokens.iter().any(Token::is_move);
        if token.text.parse() == Ok(numbers.len() + 1) && is_marked && !is_in_array {
            numbers.push(at);
        } else if numbers.is_empty() {
            return;
        }
    }
    // With nothing after it, `1.` is a tile.
    if tokens.iter().filter(|token| token.is_content()).count() > 1 {
        for at in numbers {
            tokens[at].kind = NOTHING;
        }
    }
}

/// `3 moves: …`, `… (3 moves)` or `… Total moves: 3`.
fn take_count(tokens: &mut [Token<'_>]) -> Option<usize> {
    let first = tokens.iter().position(Token::is_content)?;
    let last = tokens.iter().rposition(Token::is_content)?;
    let has_unit_after = |at: usize| {
        let is_unit =
            |unit: &Token<'_>| unit.is(Word::Unit) || unit.text == "move" && tokens[at].text == "1";
        // In `tile 4 moves up` and `right 2 steps`, it is no count of the whole.
        let is_joined = tokens[..at].last().is_some_and(|before| {
            before.is_content() && before.moves().len() < 2 || before.is(Word::Tile)
        }) || tokens.get(at + 2).is_some_and(|next| next.moves().len() == 1);
        tokens.get(at + 1).is_some_and(is_unit) && !is_joined
    };
    // Alone, `Moves: 8` names a tile.
    let has_unit_before = |at: usize| {
        at > first
            && tokens[..at]
                .iter()
                .rfind(|token| !token.is_sign())
                .is_some_and(|unit| unit.is(Word::Unit))
    };
    let at = [first, last]
        .into_iter()
        .find(|&at| tokens[at].is_number() && (has_unit_after(at) || has_unit_before(at)))?;
    tokens[at].kind = NOTHING;
    Some(tokens[at].text.parse().unwrap_or(usize::MAX))
}

/// The arrows that are no moves: those that point from one move to the next, as in `up → left`, and
/// those that repeat the words, as in `up (↑), right (→)`.
fn drop_pointers(tokens: &mut [Token<'_>]) -> Result<(), String> {
    let is_arrow = |token: &Token<'_>| matches!(token.kind, Kind::Arrow(_));
    let points_on = |token: &Token<'_>| token.kind == Kind::Arrow(Move::Right);
    let is_thin = |token: &Token<'_>| matches!(&*token.text, "↑" | "↓" | "←" | "→");
    if !tokens.iter().any(is_arrow) {
        return Ok(());
    }
    let all: Vec<_> = tokens.iter().filter(|token| token.is_content()).cloned().collect();
    let arrows = || all.iter().filter(|token| is_arrow(token));
    let words: Vec<_> =
        all.iter().filter(|token| !is_arrow(token)).flat_map(Token::moves).collect();
    // In `→2`, the number is a repeat count.
    let has_count = tokens.windows(2).any(|pair| {
        pair[0].touches(&pair[1]) && pair.iter().any(Token::is_number) && pair.iter().any(is_arrow)
    });
    let are_tiles = match has_count {
        true => {
            all.first().is_some_and(Token::is_number) && all.last().is_some_and(Token::is_number)
        }
        false => all.iter().any(Token::is_number),
    };
    let only_point_on = arrows().all(points_on);
    let stands_as_a_move = arrows().count() == 1 && all.last().is_some_and(points_on)
        || all.windows(2).any(|pair| pair.iter().all(points_on))
        || tokens.windows(2).any(|pair| points_on(&pair[0]) && pair[1].is_one_of(","));
    // As in `⬇ → ➡ → ➡`.
    let thin_ones_join = all.len() % 2 == 1
        && all.iter().step_by(2).all(|token| is_arrow(token) && !is_thin(token))
        && all.iter().skip(1).step_by(2).all(|token| points_on(token) && is_thin(token));
    if words.is_empty() {
        drop_all(tokens, |token| match only_point_on && are_tiles {
            true => is_arrow(token),
            false => thin_ones_join && is_thin(token),
        });
    } else if arrows().flat_map(Token::moves).eq(words) || only_point_on && !stands_as_a_move {
        drop_all(tokens, is_arrow);
    } else if arrows().any(points_on) {
        return Err("among words, \"→\" may be a move or may only point on".into());
    }
    Ok(())
}

/// `DRR (down, right, right)`, or `D (down), R (right)`.
fn drop_second_spelling(tokens: &mut [Token<'_>]) {
    let spelled =
        |kind| tokens.iter().filter(move |token| token.kind == kind).flat_map(Token::moves);
    if spelled(Kind::Letters).eq(spelled(Kind::Words)) {
        drop_all(tokens, |token| token.kind == Kind::Letters);
    }
}
