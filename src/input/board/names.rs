//! The words that say whether a board is a start or a goal, as labels and as column names.

use super::normalize::normalize;
use crate::puzzle::{Board, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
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
    match stem(&letters(&words.concat())) {
        stem if STARTS.contains(&stem) => Some(Role::Start),
        stem if GOALS.contains(&stem) => Some(Role::Goal),
        _ => None,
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
