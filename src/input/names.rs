//! The words that say whether a board is a start or a goal, as labels and as column names.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

/// The earlier name wins.
const STARTS: &[&str] =
    &["start", "initial", "初态", "starting", "init", "初始", "起始", "source", "from"];
/// These name a column of starts too, but as labels they could stand over any board.
const BOARDS: &[&str] = &["board", "puzzle", "state", "状态"];
const GOALS: &[&str] = &["goal", "target", "终态", "final", "end", "目标", "最终", "结束", "to"];
const FILLERS: &[&str] = &[
    "state",
    "board",
    "puzzle",
    "position",
    "configuration",
    "config",
    "matrix",
    "grid",
    "enter",
    "the",
    "状态",
    "棋盘",
    "局面",
    "请输入",
];

fn letters(words: &str) -> String {
    words.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// `Goal State` and `goal_board` are both `goal`.
fn stem(words: &str) -> String {
    let letters = letters(words);
    let mut stem = letters.as_str();
    while let Some(shorter) =
        FILLERS.iter().find_map(|filler| stem.strip_prefix(filler).or(stem.strip_suffix(filler)))
    {
        stem = shorter;
    }
    stem.into()
}

/// The role that these words give, if they say nothing else.
pub(super) fn role(words: &[&str]) -> Option<Role> {
    let stem = stem(&Some(words).filter(|words| (1..=8).contains(&words.len()))?.concat());
    let is_among = |names: &[&str]| names.contains(&stem.as_str());
    is_among(STARTS).then_some(Role::Start).or(is_among(GOALS).then_some(Role::Goal))
}

/// Whether these words are a header that puts the goal before the start.
pub(super) fn put_goal_first(words: &[&str]) -> bool {
    let roles = words.iter().filter_map(|word| role(&[word]));
    let others = words.iter().filter(|word| !stem(word).is_empty()).count().saturating_sub(2);
    roles.eq([Role::Goal, Role::Start]) && others <= 2
}

/// How good a name is for a column with this role. Lower is better.
pub(super) fn rank(name: &str, role: Role) -> Option<usize> {
    let position = |names: &[&str], word: String| names.iter().position(|name| *name == word);
    match role {
        Role::Goal => position(GOALS, stem(name)),
        Role::Start => position(STARTS, stem(name))
            .or_else(|| {
                position(BOARDS, letters(name).replacen("state", "", 1))
                    .map(|rank| STARTS.len() + rank)
            })
            .or_else(|| position(BOARDS, letters(name)).map(|rank| STARTS.len() + rank)),
    }
}
