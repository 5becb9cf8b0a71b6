//! The words that mark an answer, as in `Final answer:` or `the moves are`.

/// The bytes before a colon in which a label is sought.
const LONGEST: usize = 80;

/// These end a label, unless one of `NOT_THE_ANSWER` comes before.
#[rustfmt::skip]
const ANSWER_WORDS: &[&str] = &[
    "answer", "答案", "respuesta", "resposta", "risposta", "réponse", "antwort", "Ответ", "答え", "정답",
];
#[rustfmt::skip]
const NOT_THE_ANSWER: &[&str] = &[
    "wrong", "incorrect", "previous", "alternative", "another", "example", "错误",
    "why this", "check the", "checking the", "verify the", "verifying the",
];
/// These are common in prose (`Legal moves:`), so they end a label only alone or after a qualifier.
#[rustfmt::skip]
const MOVE_WORDS: &[&str] = &[
    "moves", "solution", "sequence", "path", "actions", "move list", "tiles to move", "lösung",
    "solución", "移动序列", "操作序列", "移动顺序", "最优解", "解法", "路径",
];
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "final", "the", "my", "optimal", "shortest", "correct", "corrected", "revised", "updated",
    "better", "best", "shorter", "minimal", "complete", "following", "these", "move", "action",
    "full", "entire", "whole", "required", "necessary", "actual",
    "solution", "answer", "sequence of", "list of", "的", "最终", "最短", "最优", "因此", "所以",
];
/// These may head any part of a reply.
const HEADINGS: &[&str] =
    &["steps", "output", "result", "directions", "route", "plan", "步骤", "结果"];
/// These begin what a label's noun is for: `the moves needed to reach the goal`.
const PURPOSES: &[&str] = &[" needed", " required", " found", " that ", " to ", " for ", " in "];
const LEADS: &[&str] = &["in this order", "in the following order"];
const CORRECTIONS: &[&str] = &["correction", "corrected", "final", "更正"];
/// These correct an answer with no noun or colon.
const AMENDS: &[&str] = &[
    "should be",
    "actually",
    "actually, it's",
    "actually it's",
    "i meant",
    "i think it's",
    "应该是",
];
const LINKS: &[&str] = &["is", "are", "would be", "will be", "should be", "must be", "是", "为"];

/// What some words call the text after them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Noun {
    /// `Final answer`.
    Answer,
    /// `The optimal solution`.
    Moves,
    /// `Tile moves`, whose first word is this many bytes from its end and is read with them.
    MovesOf(usize),
    /// `Correction`, `it should be`.
    Correction,
    /// `Steps`, `Output`, `The moves to try`.
    Heading,
    /// `"solvable"` or `"status"`, which may say that there is no solution.
    Status,
}

/// The end of a text's last line, as far back as a label may reach.
pub(super) fn head(text: &str) -> &str {
    let near =
        (text.len().saturating_sub(LONGEST)..).find_map(|at| text.get(at..)).unwrap_or_default();
    near.rsplit('\n').next().unwrap_or_default()
}

/// In lower case, with a space for each joint of `finalAnswer` and `final_answer`.
fn plain(head: &str) -> String {
    let (mut plain, mut was_lower) = (String::with_capacity(head.len()), false);
    for c in head.chars() {
        plain.extend((was_lower && c.is_ascii_uppercase()).then_some(' '));
        plain.push(if c == '_' { ' ' } else { c.to_ascii_lowercase() });
        was_lower = c.is_ascii_lowercase();
    }
    plain
}

/// What a head ends in before a colon: `**Final answer**`, `The solution (3 moves) is`.
pub(super) fn label(head: &str) -> Option<Noun> {
    let words = plain(head);
    let unlinked = strip(&words, LINKS).unwrap_or(&words);
    let noun = noun(unlinked).or_else(|| with_a_purpose(unlinked));
    let what_moves = || {
        strip(strip(&words, &["moves", "directions"])?, &["tile", "blank"])
            .filter(|before| begins_a_label(before))?;
        Some(Noun::MovesOf(
            head.len()
                - head
                    .to_ascii_lowercase()
                    .rfind("blank")
                    .or(head.to_ascii_lowercase().rfind("tile"))?,
        ))
    };
    let lead = || strip(&words, LEADS).map(|_| Noun::Heading);
    noun.or_else(what_moves)
        .or_else(lead)
        .or_else(|| strip(&words, &["solvable", "status", "reason"]).map(|_| Noun::Status))
}

/// What a head ends in with no colon: `so the answer is`, `Answer =`.
pub(super) fn phrase(head: &str) -> Option<Noun> {
    let words = plain(head);
    let linked = strip(&words, LINKS)
        .or_else(|| words.trim_end_matches('>').strip_suffix(['=', '-', '–', '—', '】']));
    let amends = || strip(words.trim_end_matches(','), AMENDS).map(|_| Noun::Correction);
    let linked =
        linked.map(|words| words.trim_end_matches([' ', ',']).trim_end_matches(", in order"));
    linked.and_then(|words| noun(words).or_else(|| with_a_purpose(words))).or_else(amends)
}

/// `The sequence of moves to solve the puzzle`, `path_to_goal`.
fn with_a_purpose(words: &str) -> Option<Noun> {
    let clause = words.rsplit(['.', ',', ':', '"']).find(|clause| !clause.is_empty())?;
    let end = PURPOSES.iter().filter_map(|purpose| clause.rfind(purpose));
    let is_label = |&end: &usize| matches!(noun(&clause[..end]), Some(Noun::Answer | Noun::Moves));
    end.into_iter().find(is_label).map(|_| Noun::Heading)
}

fn noun(words: &str) -> Option<Noun> {
    let words = words.trim_end_matches(is_decoration);
    let words =
        words.strip_suffix(')').and_then(|words| words.rsplit_once('(')).map_or(words, |cut| cut.0);
    if let Some(before) = strip(words, ANSWER_WORDS) {
        return strip(before, NOT_THE_ANSWER).is_none().then_some(Noun::Answer);
    }
    let nouns =
        [(MOVE_WORDS, Noun::Moves), (HEADINGS, Noun::Heading), (CORRECTIONS, Noun::Correction)];
    nouns.into_iter().find_map(|(list, noun)| begins_a_label(strip(words, list)?).then_some(noun))
}

/// Whether a common noun is a label after these words: none, a qualifier, or `in 3`.
fn begins_a_label(before: &str) -> bool {
    let before = before.trim_end_matches(is_decoration);
    !before.ends_with(char::is_alphanumeric)
        || strip(before, QUALIFIERS).is_some()
        || strip(before.trim_end_matches(|c: char| c.is_ascii_digit()), &["in"]).is_some()
}

/// Markdown's emphasis and headings, quotes and brackets.
pub(super) fn is_decoration(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '*' | '_' | '#' | '"' | '\'' | '[' | ']' | '{' | '}' | '【' | '】')
}

/// What comes before the one of these words that ends the text.
fn strip<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_end_matches(is_decoration);
    let mut stripped = words.iter().filter_map(|word| text.strip_suffix(word));
    stripped.find(|before| !before.ends_with(|c: char| c.is_ascii_alphabetic()))
}
