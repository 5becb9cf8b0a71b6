//! Which of a table's columns, or of an object's keys, hold the start and the goal.

use std::ops::Range;

use super::boards;
use super::names::{self, Role};
use super::options::{self, ReadOptions};
use super::sizing::LONGEST_TRIED;
use super::{text, tokens};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Size;

/// As many as a spreadsheet has.
pub(super) const MOST_COLUMNS: usize = 16_384;

/// A board is in one column, or has a column for each cell.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub(super) start: Range<usize>,
    pub(super) goal: Option<Range<usize>>,
}

/// A column or a run of them, with what the first record has there.
struct Candidate {
    name: String,
    span: Range<usize>,
    value: String,
}

/// The column with this name: exactly, or else in any letter case.
pub(crate) fn find_named<S: AsRef<str>>(names: &[S], wanted: &str) -> Option<usize> {
    let fold = |name: &str| name.trim().to_lowercase();
    let position =
        |matches: &dyn Fn(&str) -> bool| names.iter().position(|name| matches(name.as_ref()));
    position(&|name| name == wanted).or_else(|| position(&|name| fold(name) == fold(wanted)))
}

/// The sizes at which a value reads.
fn sizes_of(value: &str, options: &ReadOptions) -> Vec<Size> {
    if !(3..100).contains(&value.chars().filter(|c| c.is_numeric()).count())
        || value.len() > LONGEST_TRIED
    {
        return Vec::new();
    }
    let known = options.known_size().unwrap_or_default();
    // Ids and counts of four digits would often pass for 2x2 boards.
    let is_a_mere_number = value.trim().parse::<u32>().is_ok_and(|number| number < 1_000_000)
        && known.is_none_or(|size| size.cells() > 6);
    let text = text::normalize(value);
    let reads =
        |size: &Size| options.spec(*size).and_then(|spec| boards::read(&text, spec)).is_ok();
    Size::all().filter(|size| !is_a_mere_number && reads(size)).collect()
}

/// Whether a value is a board of some size, or a mistyped 3x3 one.
pub(super) fn resembles_a_board(value: &str, options: &ReadOptions) -> bool {
    let text = text::normalize(value);
    let tokens = tokens::split(&text);
    tokens.words.is_empty() && boards::look_like_a_board(&tokens.cells, Size::THREE_BY_THREE)
        || !sizes_of(value, options).is_empty()
}

/// Whether a column whose name says nothing holds boards like the start, or ones with one slip.
/// Times, scores, lists of moves and prompts come near, and must not count.
fn could_be_the_goal(value: &str, start: &str, options: &ReadOptions) -> bool {
    let (text, start_sizes) = (text::normalize(value), sizes_of(start, options));
    let tokens::Tokens { cells, words } = tokens::split(&text);
    let has_one_slip = || {
        let signs: usize = cells.iter().map(|token| token.text.len()).sum();
        let is_like_start =
            cells.len().abs_diff(tokens::split(&text::normalize(start)).cells.len()) <= 1;
        is_like_start
            && signs.abs_diff(9) <= 1
            && !text.starts_with("0.")
            && boards::distinct_tiles(&cells, Size::THREE_BY_THREE) >= 7
            && (cells.len() == 1 || text.contains('0'))
    };
    words.is_empty()
        && (sizes_of(value, options)
            .iter()
            .any(|size| start_sizes.is_empty() || start_sizes.contains(size))
            || has_one_slip())
}

pub(super) fn have_role(names: &[String], role: Role) -> bool {
    names.iter().any(|name| names::rank(&text::normalize(name), role).is_some())
}

/// Whether the names alone make this a header.
pub(super) fn are_named(names: &[String], options: &ReadOptions) -> bool {
    let is_from_pandas = names.iter().take(5).eq(["", "0", "1", "2", "3"]);
    match &options.start_column {
        Some(wanted) => find_named(names, wanted).is_some(),
        None => {
            is_from_pandas
                || have_role(names, Role::Start)
                    && (names.len() == 1 || have_role(names, Role::Goal))
        }
    }
}

/// Runs of names such as `t1` to `t9` count as one column, named for their stem.
fn candidates(names: &[String], values: &[String]) -> Vec<Candidate> {
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = |name: &String| name.contains(is_digit).then(|| name.replace(is_digit, ""));
    let cells = |span: &Range<usize>| -> Vec<&str> {
        span.clone().map(|at| values.get(at).map_or("", |value| value.trim())).collect()
    };
    let candidate = |name: &str, span: Range<usize>| Candidate {
        name: name.into(),
        value: cells(&span).join(","),
        span,
    };
    let (mut all, mut at) = (Vec::new(), 0);
    for run in names.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b)) {
        let span = at..at + run.len();
        match stem(&run[0])
            .filter(|_| run.len() >= 4 && cells(&span).iter().all(|cell| cell.len() <= 4))
        {
            Some(stem) => all.push(candidate(stem.trim_end_matches(['_', '.', '-', ' ']), span)),
            None => all.extend(span.map(|at| candidate(&names[at], at..at + 1))),
        }
        at += run.len();
    }
    all
}

/// Chooses by the names and the first record's values. `None` if nothing there is a start.
pub(super) fn choose(
    names: &[String],
    values: &[String],
    options: &ReadOptions,
) -> Result<Option<Columns>> {
    if names.len() > MOST_COLUMNS {
        return Err(too_many(names.len()));
    }
    let mut rest = candidates(names, values);
    let mut take_given = |wanted: &Option<String>| {
        let Some(wanted) = wanted else { return Ok(None) };
        let at = find_named(&rest.iter().map(|column| &column.name).collect::<Vec<_>>(), wanted);
        at.map(|at| Some(rest.remove(at))).ok_or_else(|| no_column(wanted, names))
    };
    let (start, goal) = (take_given(&options.start_column)?, take_given(&options.goal_column)?);
    let holds_a_board = |column: &Candidate| resembles_a_board(&column.value, options);

    let named_start = start
        .or_else(|| take_by_name(&mut rest, Role::Start, |column, _| holds_a_board(column)))
        .or_else(|| take_by_name(&mut rest, Role::Start, |_, rank| rank < 3));
    // A `target` or an `end` that is nothing like a board is something else: a count, or a time.
    let is_goal = |column: &Candidate, rank| {
        let is_like_start = digits(&column.value) > 1
            && named_start
                .iter()
                .any(|start| digits(&start.value).abs_diff(digits(&column.value)) <= 2);
        let is_plausible = column.value.is_empty()
            || is_like_start
            || options::named_goal(&column.value).is_some();
        rank == 0 || holds_a_board(column) || is_plausible && !options.has_goal()
    };
    let goal = goal.or_else(|| take_by_name(&mut rest, Role::Goal, is_goal));
    let is_named = named_start.is_some();
    let Some(start) = named_start.or_else(|| take_likeliest(&mut rest, options)) else {
        return Ok(None);
    };

    // Boards among words count only if they are called goals, or if the start is no better off.
    let is_worded = |value: &str| !tokens::split(&text::normalize(value)).words.is_empty();
    let has_tiles = |value: &str| {
        boards::look_like_a_board(&tokens::split(value).cells, Size::THREE_BY_THREE)
            || !sizes_of(value, options).is_empty()
    };
    if !is_named
        && is_worded(&start.value)
        && rest.iter().any(|column| is_worded(&column.value) && has_tiles(&column.value))
    {
        return Err(several(names));
    }
    rest.retain(|column| {
        could_be_the_goal(&column.value, &start.value, options)
            || labels_a_goal(&column.value, options)
    });
    let goal = match (goal, &rest[..]) {
        (None, [other]) if !is_named => Some(other.span.clone()),
        (_, [_, ..]) if !is_named => return Err(several(names)),
        (None, [other, ..]) if !options.has_goal() => {
            return Err(Error::input(format!(
                "no column is named as the goal, but {} holds boards: choose it with --goal-column, or give --goal",
                excerpt(&other.name)
            )));
        }
        (goal, _) => goal.map(|goal| goal.span),
    };
    if goal.is_some() && options.has_goal() {
        return Err(options::two_goals());
    }
    Ok(Some(Columns { start: start.span, goal }))
}

pub(super) fn too_many(columns: usize) -> Error {
    Error::input(format!("{columns} columns are over the limit of {MOST_COLUMNS}"))
}

fn several(names: &[String]) -> Error {
    Error::input(format!(
        "several of {} hold boards: choose with --start-column and --goal-column, or make each a record",
        list(names)
    ))
}

/// Whether a value has a board under the label of a goal, as a nested object may.
pub(super) fn labels_a_goal(value: &str, options: &ReadOptions) -> bool {
    let is_labelled = tokens::split(&text::normalize(value))
        .cells
        .iter()
        .any(|token| token.role == Some(Role::Goal));
    is_labelled && !sizes_of(value, options).is_empty()
}

fn digits(value: &str) -> usize {
    value.chars().filter(|c| c.is_numeric() && *c != '0').count()
}

/// The first column with a bare board, else one with a board among words, else a run of cells, else
/// one with a start's name.
fn take_likeliest(columns: &mut Vec<Candidate>, options: &ReadOptions) -> Option<Candidate> {
    let bare =
        columns.iter().position(|column| could_be_the_goal(&column.value, &column.value, options));
    let at = bare
        .or_else(|| columns.iter().position(|column| !sizes_of(&column.value, options).is_empty()));
    let at = at.or_else(|| columns.iter().position(|column| column.span.len() > 1));
    at.map(|at| columns.remove(at)).or_else(|| take_by_name(columns, Role::Start, |_, _| true))
}

pub(crate) fn list(names: &[String]) -> String {
    names.iter().map(|name| excerpt(name)).take(12).collect::<Vec<_>>().join(", ")
}

pub(crate) fn no_column(wanted: &str, names: &[String]) -> Error {
    Error::input(format!("there is no column {}, only {}", excerpt(wanted), list(names)))
}

fn take_by_name(
    columns: &mut Vec<Candidate>,
    role: Role,
    fits: impl Fn(&Candidate, usize) -> bool,
) -> Option<Candidate> {
    let rank =
        |column: &Candidate| match (column.span.len(), column.name.to_lowercase().as_str(), role) {
            (4.., "s", Role::Start) | (4.., "g", Role::Goal) => Some(0),
            _ => names::rank(&text::normalize(&column.name), role),
        };
    let ranked = columns
        .iter()
        .enumerate()
        .filter_map(|(at, column)| Some((rank(column).filter(|&rank| fits(column, rank))?, at)));
    ranked.min().map(|(_, at)| columns.remove(at))
}
