//! Which of a table's columns, or of an object's keys, hold the start and the goal.
//!
//! Names decide where they can. The first record's values decide the rest, and that gets a note.

use std::collections::BTreeMap;

use super::board::names::Sides;
use super::board::{Likeness, Reading, Role, Spec, names, normalize};
use super::cell_names::{is_digit, shape, sort, stem};
use super::lookup;
use super::options::ReadOptions;
use super::record;
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Size;
use crate::remedy::Remedy;

/// As many as a spreadsheet has.
pub(crate) const MOST_COLUMNS: usize = 16_384;
/// Names of this rank and better are believed whatever their columns hold.
const SURE_START: usize = 2;
const SURE_GOAL: usize = 0;
/// Added to the rank of a name such as `start.time`, of which only an outer part has a role.
const PARTIAL: usize = 100;
/// The rank of a name such as `custom goal`, which only mentions its role.
const MENTIONED: usize = 10 * PARTIAL;

/// Places among the names. A board is in one column, or has a column for each cell.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub(super) start: Vec<usize>,
    pub(super) goal: Option<Vec<usize>>,
    /// For the start and the goal, the path to the board where its CSV cell holds JSON.
    pub(super) paths: [String; 2],
    /// Those with a goal's name that held something else. A later record may have its goal there.
    pub(super) idle_goals: Vec<(usize, Held)>,
    /// Those that state the board's rows and columns.
    pub(super) sides: Vec<usize>,
    /// The size that names such as `r1c7` give the start's cells.
    pub(super) shape: Option<Size>,
    /// Whether a goal was given, which overrules a name that only mentions one.
    has_goal: bool,
    note_on_shape: Option<String>,
    /// What to tell a person, if the columns were chosen by their looks.
    pub(super) note: Option<String>,
}

/// What a column with a goal's name held at first. Among many times, counts or lists of moves, some
/// look like a board by chance, so this settles what is taken for a goal there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Held {
    /// Nothing, or words. A board counts, and so does a near miss.
    Nothing,
    /// The same, but a number counts only if it is a whole board.
    ShortNumber,
    /// Only a whole board counts, and never one that is a number.
    Figures,
}

impl Held {
    fn of(text: &str) -> Self {
        match text.trim() {
            text if !text.contains(char::is_numeric) => Self::Nothing,
            text if text.len() < 6 => Self::ShortNumber,
            _ => Self::Figures,
        }
    }

    /// How long each run of digits in this number may grow, and still never make it a goal. So
    /// the kernel can read past `goal_distance` and `goal_time`.
    pub(super) fn harmless_digits(self, number: &str) -> Option<u8> {
        match self {
            Self::ShortNumber if number.parse::<u8>().is_ok() => Some(3),
            Self::Figures if number.parse::<f64>().is_ok() => Some(20),
            _ => None,
        }
    }

    /// Whether a later value that is a board, or one slip from one, is meant for a goal.
    pub(super) fn admits(self, later: &Reading) -> bool {
        let is_number = later.text.trim().parse::<f64>().is_ok();
        match self {
            Self::Nothing => true,
            Self::ShortNumber => !is_number || later.board().is_ok(),
            Self::Figures => !is_number && later.board().is_ok(),
        }
    }
}

impl Columns {
    pub(super) fn of_boards(&self) -> impl Iterator<Item = &Vec<usize>> {
        [&self.start].into_iter().chain(&self.goal)
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = &String> {
        self.note.iter().chain(&self.note_on_shape)
    }

    /// For a key that the first record doesn't have. Away from the start, `end` and `final` are no goals.
    pub(super) fn may_name_a_goal(&self, key: &str, is_by_start: bool) -> bool {
        let mentioned = || names::mention(key).filter(|_| !self.has_goal);
        names::role(&[key]).filter(|_| is_by_start).or_else(mentioned) == Some(Role::Goal)
    }
}

/// A column or a run of them, with what the first record has there.
struct Candidate {
    name: String,
    places: Vec<usize>,
    reading: Reading,
    likeness: Likeness,
    role: Option<Role>,
    /// Lower is better.
    rank: usize,
    /// The objects around the part of its name that has the role, as in `details.` before `start`.
    parent: String,
}

impl Candidate {
    fn new(name: &str, places: Vec<usize>, reading: Reading) -> Self {
        let normal = normalize(name);
        let keys: Vec<_> = normal.split('.').collect();
        let ranks =
            || keys.iter().enumerate().filter_map(|(at, key)| Some((at, names::rank(key)?)));
        let best = ranks().min_by_key(|&(_, (role, rank))| (role == Role::Start, rank));
        let partial = best.map(|(at, (role, rank))| (role, rank + PARTIAL * (keys.len() - 1 - at)));
        let ranked = match (places.len(), name) {
            (2.., "s" | "S") => Some((Role::Start, 0)),
            (2.., "g" | "G") => Some((Role::Goal, 0)),
            _ => names::rank(&normal).or(partial),
        };
        let (role, rank) = (ranked.map(|(role, _)| role), ranked.map_or(0, |(_, rank)| rank));
        let parent = keys[..ranks().next().map_or(keys.len() - 1, |(at, _)| at)].join(".");
        let (name, likeness) = (name.into(), reading.likeness());
        Self { name, places, reading, likeness, role, rank, parent }
    }

    /// Gives it the role that its name mentions, if it holds a bare board.
    fn heed_mention(&mut self, may_be_goal: bool) {
        let is_board = self.likeness >= Likeness::OneSlip && !self.reading.has_words;
        let fits = |&role: &Role| is_board && (role == Role::Start || may_be_goal);
        if let (None, Some(role)) = (self.role, names::mention(&self.name).filter(fits)) {
            (self.role, self.rank) = (Some(role), MENTIONED);
        }
    }

    /// Whether it holds a board without words, of the start's size or one slip from that. Times,
    /// scores, lists of moves and prompts come near, and must not count.
    fn is_like(&self, start: &Self) -> bool {
        let (text, cells) = (&self.reading.text, self.reading.cells());
        match self.likeness {
            Likeness::Board => !self.reading.has_words && start.reading.cells().or(cells) == cells,
            Likeness::OneSlip => self.reading.row.is_packed == start.reading.row.is_packed,
            Likeness::Near => {
                start.role.is_none()
                    && text.len().abs_diff(start.reading.text.len()) <= 1
                    && text.contains([' ', '/'])
            }
            Likeness::None => false,
        }
    }

    /// What it holds, if it has a goal's name and no board yet.
    fn as_idle_goal(&self, options: &ReadOptions) -> Option<(usize, Held)> {
        let held = match self.role {
            Some(Role::Goal) if self.likeness == Likeness::None => Held::Nothing,
            None if self.likeness < Likeness::OneSlip
                && !options.has_goal()
                && names::mention(&self.name) == Some(Role::Goal) =>
            {
                Held::of(&self.reading.text)
            }
            _ => return None,
        };
        Some((self.places[0], held))
    }

    /// A `target` or an `end` that is nothing like a board is something else: a count, or a time.
    fn is_goal_of(&self, start: &Self, options: &ReadOptions) -> bool {
        let tiles =
            |column: &Self| column.reading.text.matches(|c| ('1'..='9').contains(&c)).count();
        let is_plausible = self.reading.text.trim().is_empty()
            || names::named_goal(&self.reading.text).is_some()
            || tiles(self) > 1 && tiles(self).abs_diff(tiles(start)) <= 2;
        let is_believed = self.rank == SURE_GOAL
            || self.likeness > Likeness::None
            || is_plausible && self.rank < PARTIAL && !options.has_goal();
        self.role == Some(Role::Goal) && start.parent.starts_with(&self.parent) && is_believed
    }
}

/// Names such as `t1` to `t9` count as one column, named for their stem.
fn candidates(names: &[String], values: &[String], spec: Spec) -> Vec<Candidate> {
    let value = |&at: &usize| values.get(at).map_or("", |value| value.trim());
    let mut runs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate() {
        runs.entry((name.contains(is_digit), stem(name))).or_default().push(at);
    }
    let mut all = Vec::new();
    for ((is_numbered, stem), mut run) in runs {
        if is_numbered && run.len() >= 4 && run.iter().all(|at| value(at).len() <= "None".len()) {
            sort(names, &mut run);
            let spec = Spec { size: spec.size.or(shape(names, &run)), ..spec };
            let reading = Reading::of_cells(&run.iter().map(value).collect::<Vec<_>>(), spec);
            all.push(Candidate::new(stem.trim_end_matches(['_', '.', '-', ' ']), run, reading));
        } else {
            let alone =
                |at: usize| Candidate::new(&names[at], vec![at], Reading::of(value(&at), spec));
            all.extend(run.into_iter().map(alone));
        }
    }
    all.sort_by_key(|column| column.places.iter().copied().min());
    all
}

/// Takes out the first column that fits, of those that fit with the best rank.
fn take(columns: &mut Vec<Candidate>, fits: impl Fn(&Candidate) -> bool) -> Option<Candidate> {
    let fitting = columns.iter().enumerate().filter(|(_, column)| fits(column));
    let (at, _) = fitting.min_by_key(|(_, column)| column.rank)?;
    Some(columns.remove(at))
}

/// The first column whose name mentions the start, else one with a bare board, else one with a board
/// among words, else a run of cells, else one with a start's name. An id is no board, if another
/// column holds one.
fn take_by_looks(columns: &mut Vec<Candidate>) -> Option<Candidate> {
    let looks = |column: &Candidate| {
        let is_bare = column.is_like(column) && column.likeness > Likeness::Near;
        let is_named = column.role == Some(Role::Start) && column.rank < PARTIAL;
        let (is_board, is_id) = (column.likeness == Likeness::Board, names::is_id(&column.name));
        [
            column.rank == MENTIONED,
            is_bare && !is_id,
            is_bare,
            is_board,
            column.places.len() > 1,
            is_named,
        ]
    };
    (0..6).find_map(|i| take(columns, |column| column.role != Some(Role::Goal) && looks(column)[i]))
}

/// Chooses by the names and the first record's values. `None` if nothing there is a start.
pub(super) fn choose(
    names: &[String],
    values: &[String],
    options: &ReadOptions,
) -> Result<Option<Columns>> {
    let refuse = |cause: String| Err(Error::input(cause));
    if names.len() > MOST_COLUMNS {
        return refuse(format!("{} columns are over the limit of {MOST_COLUMNS}", names.len()));
    }
    let mut rest = candidates(names, values, options.spec);
    let mut paths = <[String; 2]>::default();
    let mut take_given = |wanted: &Option<String>, role: Role| {
        let Some(wanted) = wanted else { return Ok(None) };
        let found = lookup::find_column(rest.iter().map(|column| &column.name), wanted)?;
        let (at, path) = found.ok_or_else(|| no_column(wanted, names))?;
        let column = rest.remove(at);
        if path.is_empty() {
            return Ok(Some(column));
        }
        let cell = values.get(column.places[0]).map_or("", String::as_str);
        let within = lookup::cell_at(cell, path)?;
        if within.is_empty() && !values.is_empty() {
            return Err(no_column(wanted, names));
        }
        let inner = Candidate::new(wanted, column.places.clone(), options.read(&within));
        // The goal may be in the same cell.
        rest.push(Candidate {
            role: None,
            likeness: Likeness::None,
            reading: options.read(""),
            ..column
        });
        paths[role as usize] = path.to_owned();
        Ok(Some(inner))
    };
    let start = take_given(&options.start_column, Role::Start)?;
    let goal = take_given(&options.goal_column, Role::Goal)?;
    let boards =
        rest.iter().chain(&start).filter(|column| column.likeness >= Likeness::OneSlip).count();
    for column in &mut rest {
        column.heed_mention(!options.has_goal() && boards > 1);
    }
    let is_start = |column: &Candidate| column.role == Some(Role::Start) && column.rank < MENTIONED;
    let named = start
        .or_else(|| take(&mut rest, |column| is_start(column) && column.likeness > Likeness::None))
        .or_else(|| take(&mut rest, |column| is_start(column) && column.rank <= SURE_START));
    let is_named = named.is_some();
    let Some(start) = named.or_else(|| take_by_looks(&mut rest)) else { return Ok(None) };
    let mut goal = goal.or_else(|| take(&mut rest, |column| column.is_goal_of(&start, options)));
    let is_chosen =
        |name: &String| *name == start.name || goal.iter().any(|goal| goal.name == *name);
    if let Some(twin) = rest.iter().find(|column| column.role.is_some() && is_chosen(&column.name))
    {
        return refuse(format!("{} appears twice", excerpt(&twin.name)));
    }
    let idle = rest.iter().filter(|_| goal.is_none());
    let idle_goals = idle.filter_map(|column| column.as_idle_goal(options)).collect();

    // Which other columns could be the goal? A board within another object is about something
    // else, and boards among words count only if the start is no better off.
    rest.retain(|column| match column.role {
        Some(Role::Goal) => column.likeness > Likeness::None,
        _ if names::is_id(&column.name) => false,
        _ if start.reading.has_words && !is_named => {
            column.reading.has_words && column.reading.is_like_a_board()
        }
        _ => column.is_like(&start) && (!is_named || column.parent == start.parent),
    });
    match (&goal, &rest[..]) {
        (None, [_]) if !is_named && !start.reading.has_words => goal = rest.pop(),
        (_, [_, ..]) if !is_named => {
            let cause = format!("several of {} hold boards: choose with ", list(names));
            let error = Error::input(cause).remedy(Remedy::StartColumn, " and ");
            return Err(error.remedy(Remedy::GoalColumn, ", or make each a record"));
        }
        (None, [other, ..]) if !options.has_goal() => {
            let cause = format!("no column is named as the goal, but {}", excerpt(&other.name));
            let error = Error::input(cause + " holds boards: choose it with ");
            return Err(error.remedy(Remedy::GoalColumn, ", or give ").remedy(Remedy::Goal, ""));
        }
        _ => {}
    }
    if goal.is_some() && options.has_goal() {
        return Err(record::two_goals());
    }
    let note = (!is_named).then(|| {
        let goal = goal.as_ref().map(|goal| format!(", and {} for the goal", excerpt(&goal.name)));
        let taken = excerpt(&start.name) + " is taken for the start" + &goal.unwrap_or_default();
        taken + "; --start-column and --goal-column name others"
    });
    let (sides, shape) = (sides_of(&start, names, values), shape(names, &start.places));
    Ok(Some(Columns {
        note_on_shape: start.reading.note_on_shape().filter(|_| options.spec.size.is_none()),
        has_goal: options.has_goal(),
        sides,
        shape,
        start: start.places,
        goal: goal.map(|goal| goal.places),
        paths,
        idle_goals,
        note,
    }))
}

/// The columns such as `rows` and `cols`, if they account for the start's cells.
fn sides_of(start: &Candidate, names: &[String], values: &[String]) -> Vec<usize> {
    let (mut sides, mut places) = (Sides::default(), Vec::new());
    for (at, (name, value)) in names.iter().zip(values).enumerate() {
        let before = sides;
        sides.take(name, value);
        places.extend((sides != before).then_some(at));
    }
    let cells = start.reading.cells().unwrap_or(start.reading.row.width);
    if sides.size().is_some_and(|size| size.cells() == cells) { places } else { Vec::new() }
}

pub(crate) fn list(names: &[String]) -> String {
    names.iter().map(|name| excerpt(name)).take(12).collect::<Vec<_>>().join(", ")
}

pub(crate) fn no_column(wanted: &str, names: &[String]) -> Error {
    Error::input(format!("there is no column {}, only {}", excerpt(wanted), list(names)))
}
