//! Reads a claimed distance, or a claim that there is none.

use std::fmt;

use super::prose::{self, Sentence};
use super::tokens::{Token, Tokens};
use super::words::Word;
use crate::puzzle::{Bounds, Size};

/// Each of these denies, and names what it denies.
#[rustfmt::skip]
const UNSOLVABLE: &[&str] = &[
    "unsolvable", "unsolveable", "insoluble", "impossible", "infeasible", "unreachable",
];
const DENIALS: &[&str] = &["no", "not", "cannot", "can't", "isn't", "doesn't", "never", "false"];
#[rustfmt::skip]
const DENIED: &[&str] = &[
    "solvable", "solved", "reachable", "reached", "reach", "possible", "solution", "solutions",
    "answer", "path", "sequence", "way", "done",
];
/// The other words that such a claim may have. With any but these, it may be saying something else.
#[rustfmt::skip]
const PLAIN_WORDS: &[&str] = &[
    "the", "this", "that", "it", "it's", "there", "there's", "a", "is", "has", "have", "does", "can",
    "be", "to", "of", "for", "from", "puzzle", "board", "configuration", "state", "instance", "goal",
    "target", "start", "starting", "initial", "given", "final", "exist", "exists", "found", "valid",
    "legal", "feasible", "move", "moves", "solve", "so", "therefore", "thus", "hence", "actually",
    "unfortunately", "mathematically", "conclusion", "result", "sorry", "meaning", "means", "which",
    "particular", "but", "i", "we", "conclude", "8", "15", "arrangement", "any", "reaches",
    "transform", "transforms", "into",
];
/// A denial of these is about one attempt: `This move is impossible.`
#[rustfmt::skip]
const ATTEMPTS: &[&str] = &[
    "this move", "that move", "this sequence", "that sequence", "this path", "that path",
    "not a solution", "not a valid solution", "not the solution", "not the answer",
];
const CHINESE: &[&str] =
    &["无解", "不可解", "没有解", "无法到达", "不可达", "无法还原", "不存在解"];
const NO_MOVES: &[&str] =
    &["already solved", "no moves needed", "no moves are needed", "no moves required"];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::grade) enum Claim {
    Distance(u64),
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

    /// Whether it could be meant as a distance, where a board or a row of one might stand too.
    pub(in crate::grade) fn is_plausible(self, size: Size) -> bool {
        let limit = if size.cells() <= 16 { 100 } else { 10_000 };
        !matches!(self, Self::Distance(distance) if distance >= limit)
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

/// The number that a text begins with, and where it ends: `3`, `**3 moves**` or `-1`. Nothing but a
/// remark may follow.
pub(super) fn number(text: &str) -> Option<(Claim, usize)> {
    let is_lead = |token: &Token<'_>| {
        token.is_sign() || token.text == "answer" || PLAIN_WORDS.contains(&&*token.text)
    };
    let mut tokens = Tokens::new(text, 0).skip_while(|token| is_lead(token) && !token.is_number());
    let number = tokens.next().filter(Token::is_number)?;
    let claim = match (text[..number.span.start].ends_with(['-', '−', '–']), &*number.text) {
        (true, "1") => Claim::Unsolvable,
        (true, _) => return None,
        (false, digits) => Claim::Distance(digits.parse().ok()?),
    };
    let mut is_apart = false;
    for token in tokens {
        if token.is_sign() {
            is_apart = true;
        } else if !token.is(Word::Unit) && token.text != "move" {
            return (is_apart && !token.is_content()).then_some((claim, token.span.start));
        }
    }
    Some((claim, text.len()))
}

/// What follows `The puzzle can be solved in`, if a text begins so.
pub(super) fn solved_in(text: &str) -> Option<&str> {
    let mut words = Tokens::new(text, 0).filter(|token| !token.is_sign());
    let verb = words.find(|word| word.text != "yes" && !PLAIN_WORDS.contains(&&*word.text))?;
    let link = words.next().filter(|link| link.text == "in")?;
    matches!(&*verb.text, "solved" | "solvable").then(|| &text[link.span.end..])
}

/// Where the first sentence ends, if it says that there is no solution.
pub(super) fn unsolvable(text: &str) -> Option<usize> {
    let sentence = prose::sentences(text).next()?;
    // `No, it is unsolvable` opens with a clause that says nothing.
    let opening = usize::from(
        sentence
            .clauses
            .split(',')
            .next()
            .is_some_and(|first| !first.contains(' ') && first.is_ascii()),
    );
    denies_a_solution(&sentence, opening + 1).then_some(sentence.end)
}

/// Where the first sentence ends, if it says that there is nothing to do.
pub(super) fn no_moves(text: &str) -> Option<usize> {
    let sentence = prose::sentences(text).next()?;
    let is_short = sentence.clauses.len() < 60 && !sentence.has(&["not", "isn't"]);
    (is_short && sentence.has(NO_MOVES) && !sentence.is_aside()).then_some(sentence.end)
}

/// Where a reply opens or concludes that there is no solution: `The parity is odd, so it is unsolvable.`
pub(in crate::grade) fn conclusion(text: &str) -> Option<std::ops::Range<usize>> {
    let (mut start, mut last, mut found) = (0, 0, None);
    for sentence in prose::sentences(text) {
        if denies_a_solution(&sentence, usize::MAX) {
            found = Some((start..sentence.end, sentence.paragraph));
        } else if sentence.has(&["is solvable", "it's solvable", "wait"]) && !sentence.is_aside() {
            found = None;
        }
        (start, last) = (sentence.end, sentence.paragraph);
    }
    let (span, paragraph) = found?;
    (span.start == 0 || paragraph + 1 >= last).then_some(span)
}

/// Whether one of its first clauses has one denial, something to deny, and only plain words besides.
fn denies_a_solution(sentence: &Sentence, clauses: usize) -> bool {
    let denies = |clause: &str| {
        let reason = prose::find(clause, &["because", "since", "due", "as"]).next();
        let words = clause[..reason.unwrap_or(clause.len())].split_whitespace();
        let count = |list: &[&str]| words.clone().filter(|word| list.contains(word)).count();
        let (both, denials, denied) = (count(UNSOLVABLE), count(DENIALS), count(DENIED));
        let is_plain = both + denials + denied + count(PLAIN_WORDS) == words.count();
        let in_chinese = CHINESE.iter().any(|word| clause.contains(word))
            && !["不是", "并非", "是否", "可能"].iter().any(|word| clause.contains(word));
        let is_of_an_attempt = prose::find(clause, ATTEMPTS).next().is_some();
        is_plain && !is_of_an_attempt && both + denials == 1 && both + denied > 0 || in_chinese
    };
    !sentence.is_aside() && sentence.clauses.split(',').take(clauses).any(denies)
}
