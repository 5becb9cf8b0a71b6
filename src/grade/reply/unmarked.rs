//! A reply with no marker may be an answer as a whole, end with a claim, or show a path of boards.

use super::MarkedAnswer;
use crate::grade::grammar::{self, Claim, Extent, Parsed, Route, Setting, Wanted};
use crate::grade::prose;
use crate::puzzle::Notation;

pub(super) fn read(text: &str, setting: Setting) -> Option<MarkedAnswer> {
    let whole_text = |parsed| MarkedAnswer::at_start_of(text, Ok(parsed));
    as_a_whole(text, setting)
        .map(whole_text)
        .or_else(|| closing_claim(text))
        .or_else(|| path_of_boards(text, setting).map(whole_text))
}

/// `4 7 8` or `-1`. A lone number is a count, unless moves are the numbers of tiles.
fn as_a_whole(text: &str, setting: Setting) -> Option<Parsed> {
    let parsed = grammar::parse(text, Extent::Whole, setting).ok()?;
    let is_only_steps = matches!(parsed.route, Some(Route::Steps(_))) && parsed.claim.is_none();
    let is_a_count =
        || setting.notation != Notation::Numbers && grammar::holds_only_a_count(text, setting);
    let names_no_move = is_only_steps && (parsed.steps().is_empty() || is_a_count());
    (!names_no_move).then_some(parsed)
}

fn path_of_boards(text: &str, setting: Setting) -> Option<Parsed> {
    if setting.wanted != Wanted::Moves {
        return None;
    }
    let path = grammar::path_in_prose(text, setting)?;
    Some(Parsed { route: Some(Route::Boards(path)), claim: None, end: text.len() })
}

/// Rule 6: a sentence of the last paragraph may claim that the puzzle is unsolvable.
pub(super) fn closing_claim(text: &str) -> Option<MarkedAnswer> {
    let start = prose::last_paragraph_start(text);
    let paragraph = &text[start..];
    let sentence = prose::sentences(paragraph)
        .find(|sentence| grammar::claims_unsolvable(&paragraph[sentence.clone()]))?;
    let claim = Parsed::of_claim(Claim::Unsolvable, sentence.len());
    let answer = MarkedAnswer::at_start_of(&paragraph[sentence.clone()], Ok(claim));
    Some(answer.shifted(start + sentence.start))
}
