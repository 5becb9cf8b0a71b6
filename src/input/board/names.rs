//! The words that say whether a board is a start or a goal, as labels and as column names.

use super::normalize::normalize;
use crate::puzzle::{Board, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
}

impl Role {
    pub(crate) fn other(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }
}

/// The earlier name wins.
const STARTS: &[&str] =
    &["start", "initial", "初态", "starting", "init", "初始", "起始", "source", "from"];
/// These name a column of starts too, but as labels they could stand over any board.
const BOARDS: &[&str] = &["board", "puzzle", "state", "状态"];
const GOALS: &[&str] = &["goal", "target", "终态", "final", "end", "目标", "最终", "结束", "to"];
/// What may stand before or after a name, and leave it as it is.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "state", "board", "puzzle", "position", "configuration", "config", "matrix", "grid", "enter",
    "the", "状态", "棋盘", "局面", "请输入",
];
/// These have no other meaning near a board, so they count within a phrase too.
#[rustfmt::skip]
const SURE: [(&str, Role); 9] = [
    ("start", Role::Start), ("initial", Role::Start), ("初态", Role::Start), ("初始", Role::Start),
    ("起始", Role::Start), ("goal", Role::Goal), ("target", Role::Goal), ("终态", Role::Goal),
    ("目标", Role::Goal),
];
/// What links a sure word and its board, as in `the goal is` and `as the start`.
const LINKS: [&str; 4] = ["is", "as", "为", "是"];
/// In `moves to goal`, the goal is what something is measured to.
const MEASURES: [&str; 6] = ["distance", "dist", "moves", "steps", "cost", "depth"];
const IDS: &str = "id no nr number index key name seed uid student";
/// A longer text is a sentence, and no name.
const LONGEST_NAME: usize = 100;

pub(crate) fn named_goal(name: &str) -> Option<fn(Size) -> Board> {
    match name.trim().to_ascii_lowercase().as_str() {
        "ordered" => Some(Board::ordered),
        "blank-first" => Some(Board::blank_first),
        "spiral" => Some(Board::spiral),
        _ => None,
    }
}

fn letters(words: &str) -> String {
    words.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

/// The words of a phrase or of a name: `custom` and `Goal` in `customGoal`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty());
    runs.flat_map(|run| {
        let is_one_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
        run.as_bytes().chunk_by(is_one_word).filter_map(|word| str::from_utf8(word).ok())
    })
}

/// `goalstate` and `thegoal` are both `goal`.
fn stem(letters: &str) -> &str {
    let strip = |filler| letters.strip_prefix(filler).or(letters.strip_suffix(filler));
    FILLERS.iter().find_map(strip).map_or(letters, stem)
}

/// The role that these words give, if they say nothing else.
pub(crate) fn role(words: &[&str]) -> Option<Role> {
    if words.is_empty() || words.iter().map(|word| word.len()).sum::<usize>() > LONGEST_NAME {
        return None;
    }
    let letters = letters(&words.concat());
    match stem(&letters) {
        stem if STARTS.contains(&stem) => Some(Role::Start),
        stem if GOALS.contains(&stem) => Some(Role::Goal),
        _ => LINKS.iter().find_map(|link| sure(letters.strip_suffix(link)?)),
    }
}

fn sure(letters: &str) -> Option<Role> {
    SURE.iter().find(|(word, _)| *word == stem(letters)).map(|&(_, role)| role)
}

/// The role that the last of these words give the board after them.
pub(super) fn role_before(words: &[&str]) -> Option<Role> {
    let last = |count: usize| &words[words.len() - count..];
    let role = (1..=words.len().min(3)).find_map(|count| role(last(count)))?;
    (!is_measured_to(&words[..words.len() - 1])).then_some(role)
}

/// The role that the first of these words give the board before them, as `(goal)` and `is the start` do.
pub(super) fn role_after(words: &[&str]) -> Option<Role> {
    (1..=words.len().min(3)).find_map(|count| {
        let letters = letters(&words[..count].concat());
        sure(&letters).or_else(|| LINKS.iter().find_map(|link| sure(letters.strip_prefix(link)?)))
    })
}

/// Whether these words end as `moves to` and `distance to the` do.
fn is_measured_to(words: &[&str]) -> bool {
    let is =
        |word: &str, known: &[&str]| known.iter().any(|known| word.eq_ignore_ascii_case(known));
    match words {
        [others @ .., the] if is(the, &["the"]) => is_measured_to(others),
        [.., measure, to] => is(to, &["to"]) && is(measure, &MEASURES),
        _ => false,
    }
}

/// The roles that sure words name anywhere in a phrase, in order: `custom goal`, `Target layout`.
pub(crate) fn mentions(phrase: &[&str]) -> Vec<Role> {
    let has = |text: &str, word: &str| {
        text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_short = |text: &&&str| text.len() <= LONGEST_NAME;
    if !phrase.iter().filter(is_short).any(|text| SURE.iter().any(|(word, _)| has(text, word))) {
        return Vec::new();
    }
    let words: Vec<_> = phrase.iter().filter(is_short).flat_map(|text| words(text)).collect();
    // Chinese has no spaces between its words.
    let within = |word: &str| {
        let found = SURE.iter().filter(|(sure, _)| !sure.is_ascii());
        found.filter_map(|&(sure, role)| Some((word.rfind(sure)?, role))).max_by_key(|&(at, _)| at)
    };
    let named = |at: usize| sure(&letters(words[at])).or_else(|| Some(within(words[at])?.1));
    (0..words.len()).filter(|&at| !is_measured_to(&words[..at])).filter_map(named).collect()
}

/// The role that a title or a column's name mentions, if it mentions just one.
pub(crate) fn mention(text: &str) -> Option<Role> {
    let [only] = mentions(&[text])[..] else { return None };
    Some(only)
}

/// Rows and columns, as far as a text has stated them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sides([Option<usize>; 2]);

impl Sides {
    /// Takes `rows` and `2`, or `shape` and `2x8`. Any other name changes nothing.
    pub(crate) fn take(&mut self, name: &str, value: &str) {
        let word = words(name).last();
        let is = |known: &str| {
            known.split(' ').any(|known| word.is_some_and(|word| word.eq_ignore_ascii_case(known)))
        };
        let numbers = || {
            let numbers = value
                .trim_start_matches([' ', '"', '\'', '[', '('])
                .split(|c: char| !c.is_ascii_digit());
            numbers
                .enumerate()
                .filter(|(at, run)| *at == 0 || !run.is_empty())
                .map(|(_, run)| run.parse().ok())
        };
        if is("rows nrows height") {
            self.0[0] = numbers().next().flatten();
        } else if is("cols ncols columns width") {
            self.0[1] = numbers().next().flatten();
        } else if is("size shape")
            && let [Some(rows), Some(cols)] = numbers().take(3).collect::<Vec<_>>()[..]
        {
            self.0 = [Some(rows), Some(cols)];
        }
    }

    /// Takes what a line such as `rows=2 cols=8` says.
    pub(crate) fn take_all(&mut self, line: &str) {
        let parts = line.split([':', '=']);
        parts.clone().zip(parts.skip(1)).for_each(|(name, value)| self.take(name, value));
    }

    pub(crate) fn size(self) -> Option<Size> {
        Size::checked(self.0[0]?, self.0[1]?)
    }
}

/// The role that comes first, if these words are a header such as `Goal state | Start`.
pub(super) fn first_in_header(words: &[&str]) -> Option<Role> {
    let mut names = words.iter().filter(|word| !stem(&letters(word)).is_empty());
    let roles: Vec<_> =
        names.by_ref().take(4).filter_map(|word| Some((role(&[word])?, *word))).collect();
    // `to` and `from` are names only beside each other, and not in `Moves to start`.
    let is_short = |word: &str| ["to", "from"].iter().any(|known| word.eq_ignore_ascii_case(known));
    let [(first, one), (second, other)] = roles[..] else { return None };
    (first != second && is_short(one) == is_short(other) && names.next().is_none()).then_some(first)
}

/// The role of a column with this name, and how good a name it is for that. Lower is better.
pub(crate) fn rank(name: &str) -> Option<(Role, usize)> {
    let letters = if name.len() > LONGEST_NAME { return None } else { letters(name) };
    let place = |names: &[&str], word: &str| names.iter().position(|name| *name == word);
    let board = || place(BOARDS, &letters.replacen("state", "", 1)).or(place(BOARDS, &letters));
    let start = || place(STARTS, stem(&letters)).or_else(|| Some(STARTS.len() + board()?));
    let goal = place(GOALS, stem(&letters)).map(|rank| (Role::Goal, rank));
    goal.or_else(|| Some((Role::Start, start()?)))
}

/// The role that a name gives its column for certain. `Puzzle 1` is a title, and `from 1` begins a record.
pub(crate) fn of_column(name: &str) -> Option<Role> {
    let is_plain = !name.contains(|c: char| c.is_numeric() || "[{=".contains(c));
    rank(&normalize(name)).filter(|_| is_plain).map(|(role, _)| role)
}

/// Whether this is a name such as `id`, `student_id`, `CaseNo` or `学号`.
pub(crate) fn is_id(name: &str) -> bool {
    let last_word = name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    last_word.is_some_and(|word| {
        IDS.split(' ').any(|id| word.eq_ignore_ascii_case(id))
            || ["Id", "ID", "No", "号"].iter().any(|ending| word.ends_with(ending))
    })
}
