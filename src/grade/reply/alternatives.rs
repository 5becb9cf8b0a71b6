//! Finds a second answer that `or` joins to the chosen one: `\boxed{RDR} or \boxed{DRR}`.

use crate::grade::grammar::{self, Extent, Parsed, Setting};
use crate::grade::prose;

const OR: [&str; 2] = ["or", "或"];

/// If a text ends with `or` and at most a few more words, such as `or maybe the`, all before that.
pub(super) fn text_before_or(text: &str) -> Option<&str> {
    const MOST_WORDS: usize = 4;
    const MOST_BYTES: usize = 32;
    let last_letter = text.rfind(char::is_alphabetic)?;
    let near = prose::start_of_tail(&text[..last_letter], MOST_BYTES);
    // The tail may begin within a word such as `for`.
    let is_a_whole_word =
        |start: usize| !text[..near + start].ends_with(|c: char| c.is_ascii_alphabetic());
    let or = prose::words(&text[near..])
        .filter(|word| word.begins_any(&OR) && is_a_whole_word(word.start))
        .last()?;
    let is_joined = prose::words(or.rest).count() <= MOST_WORDS
        && !prose::pieces(or.rest).any(|piece| piece.ends_a_sentence());
    is_joined.then(|| &text[..near + or.start])
}

/// The answer in `or RDR` or `or maybe RDR?`, at the start of a text.
pub(super) fn answer_after_or(text: &str, setting: Setting) -> Option<Parsed> {
    const MOST_PIECES_SKIPPED: usize = 2;
    let or = prose::words(text).next().filter(|word| word.begins_any(&OR))?;
    prose::pieces(&text[or.end()..]).take(1 + MOST_PIECES_SKIPPED).find_map(|piece| {
        let sentence = &piece.rest[prose::first_sentence(piece.rest)?];
        grammar::parse(sentence.trim_end_matches('?'), Extent::AfterLabel, setting).ok()
    })
}
