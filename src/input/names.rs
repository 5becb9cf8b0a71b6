//! The words that have a meaning, as labels, column names or keys: roles, ids and sizes.
//!
//! A text *gives* a role if it says nothing else, as `Goal state` does. It *mentions* one if it has
//! a sure word among others, as `my custom goal` has.

use super::text::normalize;
use crate::puzzle::{Board, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
}

impl Role {
    pub(super) fn other(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }
}

// Of two columns with a name from the same list, the one with the earlier name wins.
const STARTS: &[&str] =
    &["start", "initial", "初态", "starting", "init", "初始", "起始", "source", "from"];
const GOALS: &[&str] = &["goal", "target", "终态", "final", "end", "目标", "最终", "结束", "to"];
/// These name a column of starts too, but as labels they could stand over any board.
const BOARDS: &[&str] = &["board", "puzzle", "state", "状态"];
/// These name a goal, or else the board on which a player stopped.
const ENDINGS: &[&str] = &["final", "end", "最终", "结束"];
/// These may stand before or after a name, and don't change it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "state", "board", "puzzle", "position", "configuration", "config", "matrix", "grid", "enter",
    "the", "状态", "棋盘", "局面", "请输入",
];
/// These have no other meaning near a board, so they count within a phrase too.
#[rustfmt::skip]
const SURE_WORDS: [(&str, Role); 9] = [
    ("start", Role::Start), ("initial", Role::Start), ("初态", Role::Start), ("初始", Role::Start),
    ("起始", Role::Start), ("goal", Role::Goal), ("target", Role::Goal), ("终态", Role::Goal),
    ("目标", Role::Goal),
];
/// These link a sure word and its board, as in `the goal is` and `as the start`.
const LINKS: &[&str] = &["is", "as", "为", "是"];
/// In `moves to goal`, the goal is what something is measured to.
const MEASURES: &[&str] = &["distance", "dist", "moves", "steps", "cost", "depth"];
const IDS: &[&str] =
    &["id", "no", "nr", "number", "index", "key", "name", "seed", "uid", "student"];
/// A longer text is a sentence, and no name.
const LONGEST_NAME: usize = 100;

/// Makes a goal of any size.
pub(super) type NamedGoal = fn(Size) -> Board;

/// The goals that textbooks use.
pub(super) const NAMED_GOALS: [(&str, NamedGoal); 3] =
    [("ordered", Board::ordered), ("spiral", Board::spiral), ("blank-first", Board::blank_first)];

pub(super) fn named_goal(name: &str) -> Option<NamedGoal> {
    let found = NAMED_GOALS.iter().find(|(known, _)| name.trim().eq_ignore_ascii_case(known));
    found.map(|&(_, goal)| goal)
}

/// The goal that a text ends by naming, as `283104765 -> spiral` does.
pub(super) fn named_goal_at_end(text: &str) -> Option<NamedGoal> {
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    named_goal(text.rsplit(|c: char| !c.is_alphabetic() && c != '-').next()?)
}

fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Only the letters, in lower case: `goalstate` for `Goal_State 2`.
fn letters(words: &str) -> String {
    let mut letters = words.to_lowercase();
    letters.retain(char::is_alphabetic);
    letters
}

/// The words of a phrase or of a name: `custom` and `Goal` for `customGoal`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty());
    runs.flat_map(|run| {
        let is_one_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
        run.as_bytes().chunk_by(is_one_word).filter_map(|word| str::from_utf8(word).ok())
    })
}

/// The letters without fillers: `goal` for `thegoalstate`.
fn stem(letters: &str) -> &str {
    // Comparing the first and last bytes spares most words the comparison of strings.
    let strip = |filler: &&str| {
        let begins_alike = letters.bytes().next() == filler.bytes().next();
        let ends_alike = letters.bytes().next_back() == filler.bytes().next_back();
        let without_prefix = begins_alike.then(|| letters.strip_prefix(filler)).flatten();
        without_prefix.or_else(|| ends_alike.then(|| letters.strip_suffix(filler))?)
    };
    FILLERS.iter().find_map(strip).map_or(letters, stem)
}

/// The role of the sure word that these letters are, but for fillers.
fn sure_role(letters: &str) -> Option<Role> {
    let stem = stem(letters);
    SURE_WORDS.iter().find(|(word, _)| *word == stem).map(|&(_, role)| role)
}

/// The role that these words give, as `Initial state` and `the goal is` do.
pub(super) fn role(words: &[&str]) -> Option<Role> {
    let has_letters = words.iter().any(|word| word.contains(char::is_alphabetic));
    if !has_letters || words.iter().map(|word| word.len()).sum::<usize>() > LONGEST_NAME {
        return None;
    }
    let letters = if let [word] = words { letters(word) } else { letters(&words.concat()) };
    match stem(&letters) {
        stem if STARTS.contains(&stem) => Some(Role::Start),
        stem if GOALS.contains(&stem) => Some(Role::Goal),
        _ => LINKS.iter().find_map(|link| sure_role(letters.strip_suffix(link)?)),
    }
}

/// The role that the last of these words give the board after them, as in `Case one, goal:`.
pub(super) fn role_before(words: &[&str]) -> Option<Role> {
    let last = |count: usize| &words[words.len() - count..];
    let role = (1..=words.len().min(3)).find_map(|count| role(last(count)))?;
    (!ends_with_a_measure(&words[..words.len() - 1])).then_some(role)
}

/// The role that the first of these words give the board before them, as `(goal)` and `is the start`
/// do.
pub(super) fn role_after(words: &[&str]) -> Option<Role> {
    (1..=words.len().min(3)).find_map(|count| {
        let letters = letters(&words[..count].concat());
        let after_a_link = || LINKS.iter().find_map(|link| sure_role(letters.strip_prefix(link)?));
        sure_role(&letters).or_else(after_a_link)
    })
}

/// Whether these words end as `moves to` and `distance to the` do.
fn ends_with_a_measure(words: &[&str]) -> bool {
    match words {
        [others @ .., last] if is_one_of(last, &["the"]) => ends_with_a_measure(others),
        [.., measure, last] => is_one_of(last, &["to"]) && is_one_of(measure, MEASURES),
        _ => false,
    }
}

/// The roles that a phrase mentions, in order.
pub(super) fn mentions(phrase: &[&str]) -> Vec<Role> {
    let texts = phrase.iter().filter(|text| text.len() <= LONGEST_NAME);
    // Most phrases mention none, and this finds that out without splitting them.
    let has = |text: &str, word: &str| {
        text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    if !texts.clone().any(|text| SURE_WORDS.iter().any(|(word, _)| has(text, word))) {
        return Vec::new();
    }
    let words: Vec<_> = texts.flat_map(|text| words(text)).collect();
    let mentioned = |at: usize| sure_role(&letters(words[at])).or_else(|| in_chinese(words[at]));
    (0..words.len())
        .filter(|&at| !ends_with_a_measure(&words[..at]))
        .filter_map(mentioned)
        .collect()
}

/// The last role that is mentioned in Chinese text, which has no spaces between its words.
fn in_chinese(text: &str) -> Option<Role> {
    let chinese = SURE_WORDS.iter().filter(|(word, _)| !word.is_ascii());
    let found = chinese.filter_map(|&(word, role)| Some((text.rfind(word)?, role)));
    found.max_by_key(|&(at, _)| at).map(|(_, role)| role)
}

/// The role that a title or a column's name mentions, if it mentions just one.
pub(super) fn mention(text: &str) -> Option<Role> {
    let [only] = mentions(&[text])[..] else { return None };
    Some(only)
}

/// The role that comes first, if these words are a header such as `Goal state | Start`.
pub(super) fn first_in_header(words: &[&str]) -> Option<Role> {
    let mut names = words.iter().filter(|word| !stem(&letters(word)).is_empty());
    let roles: Vec<_> =
        names.by_ref().take(4).filter_map(|word| Some((role(&[word])?, *word))).collect();
    let [(first, one), (second, other)] = roles[..] else { return None };
    // `to` and `from` are names only beside each other, and not in `Moves to start`.
    let is_preposition = |word| is_one_of(word, &["to", "from"]);
    let go_together = is_preposition(one) == is_preposition(other);
    (first != second && go_together && names.next().is_none()).then_some(first)
}

/// The role of a column with this name, and how good a name it is for that. Lower is better.
pub(super) fn rank(name: &str) -> Option<(Role, usize)> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let letters = letters(name);
    let index = |names: &[&str], word: &str| names.iter().position(|name| *name == word);
    if let Some(rank) = index(GOALS, stem(&letters)) {
        return Some((Role::Goal, rank));
    } else if let Some(rank) = index(STARTS, stem(&letters)) {
        return Some((Role::Start, rank));
    }
    let rank = index(BOARDS, &letters.replacen("state", "", 1)).or(index(BOARDS, &letters))?;
    Some((Role::Start, STARTS.len() + rank))
}

/// Whether a column's name or path makes it a goal only by a word such as `final`.
pub(super) fn is_ending(path: &str) -> bool {
    let has_ending = normalize(path).split('.').any(|key| ENDINGS.contains(&stem(&letters(key))));
    has_ending && mention(path) != Some(Role::Goal)
}

/// The role that a field gives its column, if it is surely a name. `Puzzle 1` is a title, and
/// `from [1` begins a record.
pub(super) fn of_column(name: &str) -> Option<Role> {
    let is_plain = !name.contains(|c: char| c.is_numeric() || "[{=".contains(c));
    rank(&normalize(name)).filter(|_| is_plain).map(|(role, _)| role)
}

/// Whether this is a name such as `id`, `student_id`, `CaseNo` or `学号`.
pub(crate) fn is_id(name: &str) -> bool {
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    last_word.is_some_and(|word| {
        is_one_of(word, IDS) || ["Id", "ID", "No", "号"].iter().any(|end| word.ends_with(end))
    })
}

/// A size, as far as named values such as `rows=2` and `"shape": [2, 8]` have stated it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct StatedSize {
    rows: Option<usize>,
    cols: Option<usize>,
}

impl StatedSize {
    /// Takes `rows` and `2`, or `shape` and `2x8`. Any other name changes nothing.
    pub(super) fn take(&mut self, name: &str, value: &str) {
        let Some(word) = words(name).last() else { return };
        // The value must begin with its first number.
        let value = value.trim_start_matches([' ', '"', '\'', '[', '(']);
        let mut runs = value.split(|c: char| !c.is_ascii_digit());
        let first = runs.next().and_then(|run| run.parse().ok());
        let mut others = runs.filter(|run| !run.is_empty());
        if is_one_of(word, &["rows", "nrows", "height"]) {
            self.rows = first;
        } else if is_one_of(word, &["cols", "ncols", "columns", "width"]) {
            self.cols = first;
        } else if is_one_of(word, &["size", "shape"])
            && let (Some(_), Some(second), None) = (first, others.next(), others.next())
        {
            *self = Self { rows: first, cols: second.parse().ok() };
        }
    }

    /// Takes what a line such as `rows=2 cols=8` says.
    pub(super) fn take_line(&mut self, line: &str) {
        let parts = line.split([':', '=']);
        for (name, value) in parts.clone().zip(parts.skip(1)) {
            self.take(name, value);
        }
    }

    pub(super) fn size(self) -> Option<Size> {
        Size::checked(self.rows?, self.cols?)
    }
}
