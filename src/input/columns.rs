//! Which of a table's columns, or of an object's keys, hold the start and the goal.
//!
//! Names decide where they can. The first record's values decide the rest, and that gets a note.

use std::collections::BTreeMap;

use super::board::names::{self, Role};
use super::board::{Reading, Spec, normalize};
use super::members::is_mere_number;
use super::options::ReadOptions;
use super::{record, skip};
use crate::error::{Error, Result, excerpt};

/// As many as a spreadsheet has.
pub(crate) const MOST_COLUMNS: usize = 16_384;

/// Places among the names. A board is in one column, or has a column for each cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    pub(super) start: Vec<usize>,
    pub(super) goal: Option<Vec<usize>>,
    /// Those with a goal's name that held something else. A later record must not use them for one.
    pub(super) idle_goals: Vec<usize>,
    /// What to tell a person, if the columns were chosen by their looks.
    pub(super) note: Option<String>,
}

/// A column or a run of them, with what the first record has there.
struct Candidate {
    name: String,
    places: Vec<usize>,
    reading: Reading,
    /// Whether it reads, or is a board without words that was mistyped.
    holds_a_board: bool,
    role: Option<Role>,
    /// Lower is better.
    rank: usize,
    /// The objects around the part of its name that has the role, as in `details.` before `start`.
    parent: String,
}

/// Names of this rank and better are believed whatever their columns hold.
const SURE_START: usize = 2;
const SURE_GOAL: usize = 0;
/// Added to the rank of a name such as `start.time`, of which only a part has a role.
const PARTIAL: usize = 100;

impl Candidate {
    fn new(name: &str, places: Vec<usize>, values: &[String], spec: Spec) -> Self {
        let cells: Vec<_> =
            places.iter().map(|&at| values.get(at).map_or("", String::as_str)).collect();
        let reading = match cells[..] {
            [only] => Reading::of(only, spec),
            _ => Reading::of_cells(&cells, spec),
        };
        let holds_a_board = !is_mere_number(&reading.text, spec)
            && (reading.boards_size().is_some() || reading.is_like_a_board() && !reading.has_words);
        let (parent, ranked) = match (places.len(), name) {
            (2.., "s" | "S") => (String::new(), Some((Role::Start, 0))),
            (2.., "g" | "G") => (String::new(), Some((Role::Goal, 0))),
            _ => rank(&normalize(name)),
        };
        let (role, rank) = (ranked.map(|ranked| ranked.0), ranked.map_or(0, |ranked| ranked.1));
        Self { name: name.into(), places, reading, holds_a_board, role, rank, parent }
    }

    /// Whether it holds a board without words, of the start's size or one slip from that. Times,
    /// scores, lists of moves and prompts come near, and must not count.
    fn is_like(&self, start: &Reading) -> bool {
        let cells = |reading: &Reading| reading.boards_size().map(|size| size.cells());
        let has_size =
            cells(&self.reading).is_some_and(|own| cells(start).is_none_or(|cells| cells == own));
        let has_one_slip =
            || self.reading.has_one_slip() && self.reading.row().is_packed == start.row().is_packed;
        self.holds_a_board && !self.reading.has_words && (has_size || has_one_slip())
    }
}

/// The role of a name or of a dotted path, and the part of the path before that.
fn rank(name: &str) -> (String, Option<(Role, usize)>) {
    let keys: Vec<_> = name.split('.').collect();
    let ranks = || keys.iter().enumerate().filter_map(|(at, key)| Some((at, names::rank(key)?)));
    let best = ranks().min_by_key(|&(_, (role, rank))| (role == Role::Start, rank));
    let partial = best
        .map(|(at, (role, rank))| (role, if at + 1 == keys.len() { rank } else { rank + PARTIAL }));
    let parent = &keys[..ranks().next().map_or(keys.len() - 1, |(at, _)| at)];
    (parent.iter().flat_map(|key| [key, "."]).collect(), names::rank(name).or(partial))
}

pub(super) fn have_role(names: &[String], role: Role) -> bool {
    names.iter().any(|name| names::rank(&normalize(name)).is_some_and(|ranked| ranked.0 == role))
}

/// Names such as `t1` to `t9` count as one column, named for their stem. They go by their numbers,
/// wherever they stand. Names with two numbers don't say which is the row, so they go by place.
fn candidates(names: &[String], values: &[String], spec: Spec) -> Vec<Candidate> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_cell = |at: usize| values.get(at).is_none_or(|value| value.trim().len() <= "None".len());
    let mut runs: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate().filter(|(_, name)| name.contains(is_digit)) {
        runs.entry(name.replace(is_digit, "")).or_default().push(at);
    }
    let (mut all, mut is_in_run) = (Vec::new(), vec![false; names.len()]);
    for (stem, mut places) in runs {
        if places.len() >= 4 && places.iter().all(|&at| is_cell(at)) {
            places.sort_by_key(|&at| names[at].trim_matches(|c| !is_digit(c)).parse::<u32>().ok());
            for &at in &places {
                is_in_run[at] = true;
            }
            all.push(Candidate::new(
                stem.trim_end_matches(['_', '.', '-', ' ']),
                places,
                values,
                spec,
            ));
        }
    }
    let singles = (0..names.len()).filter(|&at| !is_in_run[at]);
    all.extend(singles.map(|at| Candidate::new(&names[at], vec![at], values, spec)));
    all.sort_by_key(|column| column.places.iter().copied().min());
    all
}

/// Takes out the first column that fits, of those that fit with the best rank.
fn take(columns: &mut Vec<Candidate>, fits: impl Fn(&Candidate) -> bool) -> Option<Candidate> {
    let fitting = columns.iter().enumerate().filter(|(_, column)| fits(column));
    let (at, _) = fitting.min_by_key(|(_, column)| column.rank)?;
    Some(columns.remove(at))
}

/// Chooses by the names and the first record's values. `None` if nothing there is a start.
pub(super) fn choose(
    names: &[String],
    values: &[String],
    options: &ReadOptions,
    spec: Spec,
) -> Result<Option<Columns>> {
    if names.len() > MOST_COLUMNS {
        let cause = format!("{} columns are over the limit of {MOST_COLUMNS}", names.len());
        return Err(Error::input(cause));
    }
    let mut rest = candidates(names, values, spec);
    let mut take_given = |wanted: &Option<String>| {
        let Some(wanted) = wanted else { return Ok(None) };
        let at = find_named(&rest.iter().map(|column| &column.name).collect::<Vec<_>>(), wanted);
        at.map(|at| Some(rest.remove(at))).ok_or_else(|| no_column(wanted, names))
    };
    let (start, goal) = (take_given(&options.start_column)?, take_given(&options.goal_column)?);
    let is_start = |column: &Candidate| column.role == Some(Role::Start);
    let named = start
        .or_else(|| take(&mut rest, |column| is_start(column) && column.holds_a_board))
        .or_else(|| take(&mut rest, |column| is_start(column) && column.rank <= SURE_START));
    let is_named = named.is_some();
    let is_id = |column: &Candidate| column.role.is_none() && names::is_id(&column.name);
    if is_named
        || rest.iter().any(|column| {
            !is_id(column) && column.role.is_none() && column.is_like(&column.reading)
        })
    {
        rest.retain(|column| !is_id(column));
    }
    let Some(start) = named.or_else(|| take_by_looks(&mut rest)) else { return Ok(None) };

    let goal = goal.or_else(|| take(&mut rest, |column| is_goal(column, &start, options)));
    let idle_goals = rest.iter().filter(|column| {
        goal.is_none() && column.role == Some(Role::Goal) && !column.holds_a_board
    });
    let idle_goals = idle_goals.map(|column| column.places[0]).collect();
    if let Some(twin) = rest.iter().find(|twin| {
        [Some(&start), goal.as_ref()]
            .iter()
            .flatten()
            .any(|chosen| chosen.name == twin.name && chosen.role.is_some())
    }) {
        return Err(Error::input(format!("{} appears twice", excerpt(&twin.name))));
    }
    // A board within another object is about something else, unless it is called a goal. Boards
    // among words count only if the start is no better off.
    rest.retain(|column| match column.role {
        Some(Role::Goal) if column.holds_a_board => goal.is_none() || !is_named,
        _ if start.reading.has_words && !is_named => column.reading.is_like_a_board(),
        _ => column.is_like(&start.reading) && (!is_named || column.parent == start.parent),
    });
    let goal = match (goal, rest.len()) {
        (None, 1) if !is_named && !start.reading.has_words => rest.pop(),
        (_, 1..) if !is_named => {
            let cause =
                "hold boards: choose with --start-column and --goal-column, or make each a record";
            return Err(Error::input(format!("several of {} {cause}", list(names))));
        }
        (None, 1..) if !options.has_goal() => {
            let (name, remedy) =
                (excerpt(&rest[0].name), "choose it with --goal-column, or give --goal");
            return Err(Error::input(format!(
                "no column is named as the goal, but {name} holds boards: {remedy}"
            )));
        }
        (goal, _) => goal,
    };
    if goal.is_some() && options.has_goal() {
        return Err(record::two_goals());
    }
    let note = (!is_named).then(|| {
        let goal = goal.as_ref().map(|goal| format!(", and {} for the goal", excerpt(&goal.name)));
        let (start, goal) = (excerpt(&start.name), goal.unwrap_or_default());
        format!(
            "{start} is taken for the start{goal}; --start-column and --goal-column name others"
        )
    });
    Ok(Some(Columns { start: start.places, goal: goal.map(|goal| goal.places), idle_goals, note }))
}

/// A `target` or an `end` that is nothing like a board is something else: a count, or a time.
fn is_goal(column: &Candidate, start: &Candidate, options: &ReadOptions) -> bool {
    let tiles = |text: &str| text.chars().filter(|c| c.is_numeric() && *c != '0').count();
    let text = &column.reading.text;
    let is_plausible = text.trim().is_empty()
        || names::named_goal(text).is_some()
        || tiles(text) > 1 && tiles(text).abs_diff(tiles(&start.reading.text)) <= 2;
    column.role == Some(Role::Goal)
        && start.parent.starts_with(&column.parent)
        && (column.rank <= SURE_GOAL
            || column.holds_a_board
            || is_plausible && column.rank < PARTIAL && !options.has_goal())
}

/// The first column with a bare board, else one with a board among words, else a run of cells, else
/// one with a start's name.
fn take_by_looks(columns: &mut Vec<Candidate>) -> Option<Candidate> {
    let looks: [fn(&Candidate) -> bool; 4] = [
        |column| column.is_like(&column.reading),
        |column| column.holds_a_board && column.reading.boards_size().is_some(),
        |column| column.places.len() > 1,
        |column| column.role == Some(Role::Start) && column.rank < PARTIAL,
    ];
    let find = |looks: fn(&Candidate) -> bool| {
        columns.iter().position(|column| column.role != Some(Role::Goal) && looks(column))
    };
    looks.into_iter().find_map(find).map(|at| columns.remove(at))
}

/// Whether a column that was chosen by its looks has a name. If not, the header is a bad record.
pub(super) fn is_a_name(name: &str) -> bool {
    !skip::is_rule(name) && !skip::is_missing_value(name)
}

/// The column with this name: exactly, or else in any letter case.
pub(crate) fn find_named<S: AsRef<str>>(names: &[S], wanted: &str) -> Option<usize> {
    let fold = |name: &str| name.trim().to_lowercase();
    let exact = names.iter().position(|name| name.as_ref() == wanted);
    exact.or_else(|| names.iter().position(|name| fold(name.as_ref()) == fold(wanted)))
}

pub(crate) fn list(names: &[String]) -> String {
    names.iter().map(|name| excerpt(name)).take(12).collect::<Vec<_>>().join(", ")
}

pub(crate) fn no_column(wanted: &str, names: &[String]) -> Error {
    Error::input(format!("there is no column {}, only {}", excerpt(wanted), list(names)))
}
