//! A claimed distance, or a claim that the puzzle is unsolvable.

use std::fmt;

use super::lexer::{Lines, tokenize};
use super::token::TokenKind;
use super::{Parsed, Reason, Setting, claims_unsolvable};
use crate::grade::prose;
use crate::message::excerpt;
use crate::puzzle::Bounds;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::grade) enum Claim {
    Distance(u32),
    Unsolvable,
}

impl Claim {
    /// Whether it may be true of a puzzle with these bounds.
    pub(in crate::grade) fn fits(self, bounds: Option<Bounds>) -> bool {
        match (self, bounds) {
            (Self::Distance(distance), Some(bounds)) => {
                (bounds.at_least().into()..=bounds.at_most().into()).contains(&distance)
            }
            _ => self == Self::Unsolvable && bounds.is_none(),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distance(distance) => write!(f, "the distance is {distance}"),
            Self::Unsolvable => f.write_str("the puzzle is unsolvable"),
        }
    }
}

/// Reads `3`, `3 moves`, `-1` or a statement that the puzzle is unsolvable.
pub(super) fn distance(text: &str) -> Result<Parsed, Reason> {
    use TokenKind::{Count, Dash, FullStop, Number, Open};
    let refusal = || format!("{} is not a distance", excerpt(text));
    if let Some(claim) = minus_one(text).or_else(|| unsolvable(text)) {
        return Ok(claim);
    }
    let sentence = prose::first_sentence(text).ok_or_else(refusal)?;
    let tokens = tokenize(&text[sentence.clone()]);
    let kinds = tokens.iter().map(|token| token.kind);
    let mut kinds = kinds.filter(|&kind| !kind.is_filler() && kind != TokenKind::Colon);
    match (kinds.next(), kinds.next()) {
        (Some(Number(distance) | Count(distance)), None | Some(FullStop | Open | Dash)) => {
            Ok(Parsed::of_claim(Claim::Distance(distance), sentence.end))
        }
        _ => Err(refusal().into()),
    }
}

/// Reads a first sentence that says that the puzzle is unsolvable.
pub(super) fn unsolvable(text: &str) -> Option<Parsed> {
    let sentence = prose::first_sentence(text)?;
    let claim = Parsed::of_claim(Claim::Unsolvable, sentence.end);
    claims_unsolvable(&text[sentence]).then_some(claim)
}

/// Reads a first sentence that is `-1`, with at most a remark in parentheses.
pub(super) fn minus_one(text: &str) -> Option<Parsed> {
    use TokenKind::{FullStop, Hyphen, Number, Open};
    let sentence = prose::first_sentence(text)?;
    if !text[sentence.clone()].contains(['-', '−']) {
        return None;
    }
    let tokens = tokenize(&text[sentence.clone()]);
    let kinds: Vec<_> = tokens.iter().take(3).map(|token| token.kind).collect();
    matches!(kinds[..], [Hyphen, Number(1)] | [Hyphen, Number(1), FullStop | Open])
        .then(|| Parsed::of_claim(Claim::Unsolvable, sentence.end))
}

/// The distance that stands before the moves, and where they start.
///
/// `bulk --solve` prints `3⇥drr` or `93-101⇥…`, and contest programs print `3` on a line of its own.
pub(super) fn leading_distance(
    text: &str,
    setting: Setting,
) -> Result<(Option<Claim>, usize), Reason> {
    let Some((first, rest)) = text.split_once(['\t', '\n']) else { return Ok((None, 0)) };
    let start = first.len() + 1;
    let ends_its_line = text[first.len()..].starts_with('\n');
    // A board may have tabs between its cells.
    let has_one_tab =
        !ends_its_line && !rest.lines().next().is_some_and(|line| line.contains('\t'));
    // Bounds claim nothing.
    if has_one_tab && first.split_once('-').is_some_and(|(a, b)| is_number(a) && is_number(b)) {
        return Ok((None, start));
    }
    match first.trim().parse() {
        Ok(number) if has_one_tab || ends_its_line && counts_moves_in(rest, number, setting)? => {
            Ok((Some(Claim::Distance(number)), start))
        }
        _ => Ok((None, 0)),
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

/// Whether a number on a line of its own counts the moves `below` it, and is not the first tile.
fn counts_moves_in(below: &str, number: u32, setting: Setting) -> Result<bool, Reason> {
    if !setting.could_be_a_distance(number) {
        return Ok(false);
    }
    let Some(next_line) = Lines::new(below).next_with_tokens() else { return Ok(number == 0) };
    if next_line.has_a_direction() {
        return Ok(true);
    }
    let tiles = prose::pieces(below).filter(|piece| is_number(piece.text)).count();
    let fits = tiles == number as usize;
    if fits && next_line.tokens.len() == 1 {
        return Err(
            format!("{number} may count the tiles under it, or be the first of them").into()
        );
    }
    Ok(fits)
}

/// Whether the first sentence gives one number and no move: `3`, or `It is solved in 3 moves.`
pub(in crate::grade) fn holds_only_a_count(text: &str, setting: Setting) -> bool {
    let Some(sentence) = prose::first_sentence(text) else { return false };
    // Most answers have no numeral, and need not be lexed.
    if !text[sentence.clone()].contains(|c: char| c.is_ascii_digit() || !c.is_ascii()) {
        return false;
    }
    let tokens = tokenize(&text[sentence]);
    let mut numbers = tokens.iter().filter_map(|token| match token.kind {
        TokenKind::Number(number) | TokenKind::Count(number) => Some(number),
        _ => None,
    });
    let names_a_move = tokens.iter().any(|token| {
        use TokenKind::{Direction, Slide, Swap};
        matches!(token.kind, Direction(..) | Slide | Swap)
    });
    let is_a_count = numbers.next().is_some_and(|number| setting.could_be_a_distance(number));
    is_a_count && numbers.next().is_none() && !names_a_move
}
