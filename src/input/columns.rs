//! Which of a table's columns, or of an object's keys, hold the start and the goal.

use std::ops::Range;

use super::boards;
use super::names::{self, Role};
use super::options::{self, ReadOptions};
use super::{text, tokens};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Size;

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
    holds_a_board: bool,
    is_empty: bool,
}

/// The column with this name: exactly, or else in any letter case.
pub(crate) fn find_named<S: AsRef<str>>(names: &[S], wanted: &str) -> Option<usize> {
    let fold = |name: &str| name.trim().to_lowercase();
    let position =
        |matches: &dyn Fn(&str) -> bool| names.iter().position(|name| matches(name.as_ref()));
    position(&|name| name == wanted).or_else(|| position(&|name| fold(name) == fold(wanted)))
}

/// Whether the text is a board of some size, or a mistyped 3x3 one.
pub(super) fn resembles_a_board(text: &str, options: &ReadOptions) -> bool {
    let text = text::normalize(text);
    let tokens = tokens::split(&text);
    let is_a_mere_number = text.trim().len() <= 6
        && options.known_size().is_ok_and(|size| size.is_none_or(|size| size.cells() > 6));
    let reads = |size| options.spec(size).and_then(|spec| boards::read(&text, spec)).is_ok();
    !is_a_mere_number
        && (Size::all().any(reads)
            || tokens.words.is_empty()
                && boards::look_like_a_board(&tokens.cells, Size::THREE_BY_THREE))
}

/// Whether the names alone make this a header.
pub(super) fn are_named(names: &[String], options: &ReadOptions) -> bool {
    let has = |role| names.iter().any(|name| names::rank(&text::normalize(name), role).is_some());
    match &options.start_column {
        Some(wanted) => find_named(names, wanted).is_some(),
        None => has(Role::Start) && (names.len() == 1 || has(Role::Goal)),
    }
}

/// Runs of names such as `t1` to `t9` count as one column, named for their stem.
fn candidates(names: &[String], values: &[String], options: &ReadOptions) -> Vec<Candidate> {
    let stem = |name: &String| {
        name.contains(|c: char| c.is_ascii_digit())
            .then(|| name.replace(|c: char| c.is_ascii_digit(), ""))
    };
    let candidate = |name: &str, span: Range<usize>| {
        let value = values.get(span.clone()).unwrap_or_default().join(",");
        Candidate {
            name: name.into(),
            span,
            holds_a_board: resembles_a_board(&value, options),
            is_empty: value.trim().is_empty(),
        }
    };
    let (mut all, mut at) = (Vec::new(), 0);
    for run in names.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b)) {
        let span = at..at + run.len();
        let has_cells = values
            .get(span.clone())
            .is_some_and(|cells| cells.iter().all(|cell| cell.trim().len() <= 4));
        match stem(&run[0]).filter(|_| run.len() >= 4 && has_cells) {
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
    let mut rest = candidates(names, values, options);
    let listed = names.iter().map(|name| excerpt(name)).take(12).collect::<Vec<_>>().join(", ");
    let mut take_given = |wanted: &Option<String>| {
        let Some(wanted) = wanted else { return Ok(None) };
        let names: Vec<_> = rest.iter().map(|column| &column.name).collect();
        let missing =
            || Error::input(format!("there is no column {}, only {listed}", excerpt(wanted)));
        find_named(&names, wanted).map(|at| Some(rest.remove(at))).ok_or_else(missing)
    };
    let (start, goal) = (take_given(&options.start_column)?, take_given(&options.goal_column)?);

    // A `target` or an `end` that holds no board is something else, such as a count or a time.
    let goal = goal.or_else(|| {
        take_by_name(&mut rest, Role::Goal, |column, rank| {
            column.holds_a_board || column.is_empty || rank == 0
        })
    });
    let start =
        start.or_else(|| take_by_name(&mut rest, Role::Start, |column, _| column.holds_a_board));
    let start = start.or_else(|| take_by_name(&mut rest, Role::Start, |_, rank| rank < 3));
    let start = match rest.iter().any(|column| column.holds_a_board) {
        true => start,
        false => start.or_else(|| take_by_name(&mut rest, Role::Start, |_, _| true)),
    };
    rest.retain(|column| column.holds_a_board);

    let (start, goal) = match (start, goal, &rest[..]) {
        (None, _, []) => return Ok(None),
        (None, goal, [start]) => (start.span.clone(), goal.map(|goal| goal.span)),
        (None, None, [start, goal]) => (start.span.clone(), Some(goal.span.clone())),
        (None, ..) => {
            let cause = format!(
                "several of the columns {listed} hold boards: choose with --start-column and --goal-column"
            );
            return Err(Error::input(cause));
        }
        (Some(_), None, [other, ..]) if !options.has_goal() => {
            let cause = format!(
                "no column is named as the goal, but {} holds boards: choose it with --goal-column, or give --goal",
                excerpt(&other.name)
            );
            return Err(Error::input(cause));
        }
        (Some(start), goal, _) => (start.span, goal.map(|goal| goal.span)),
    };
    if goal.is_some() && options.has_goal() {
        return Err(options::two_goals());
    }
    Ok(Some(Columns { start, goal }))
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
