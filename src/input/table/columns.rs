//! Which of a table's columns, or of an object's keys, hold the start and the goal.
//!
//! Flags decide first, and then names. The first record's values decide the rest, and that gets a
//! note. If another column could as well be the goal, that is an error.

use std::collections::BTreeMap;

use super::cell_names;
use super::late_goals::{FirstValue, LateGoalColumn};
use super::lookup;
use crate::error::{Error, Result};
use crate::input::board::{BoardSpec, Likeness, Reading, number};
use crate::input::names::{self, Role, StatedSize};
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::text::normalize;
use crate::message::{Message, excerpt};
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

/// As many as a spreadsheet has.
pub(crate) const MOST_COLUMNS: usize = 16_384;

// A name's rank says how good it is for its role. Lower is better.

/// `start`, `initial` and `初态` are believed whatever their columns hold.
const SURE_START: usize = 2;
/// So is `goal`.
const SURE_GOAL: usize = 0;
/// This is added for each key after the one with the role, as `time` is in `start.time`.
const PARTIAL: usize = 100;
/// The rank of a name such as `custom goal`, which only mentions its role.
const MENTIONED: usize = 10 * PARTIAL;

/// The columns of a table that hold its boards, by their places in the header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardColumns {
    /// The start's one column, or its column for each cell, row by row.
    pub start: Vec<usize>,
    /// The same for the goal, if the table has one.
    pub goal: Option<Vec<usize>>,
    /// The size that columns such as `rows` and `cols` give the first record.
    pub size: Option<Size>,
}

impl BoardColumns {
    /// Chooses columns as for a CSV file with this header and this first row. It is `None` if no
    /// column holds a start.
    ///
    /// ```
    /// use jiugong::{BoardColumns, ReadOptions};
    ///
    /// let names = ["id", "t1", "t2", "t3", "t4"].map(String::from);
    /// let row = ["7", "1", "2", "0", "3"].map(String::from);
    /// let columns = BoardColumns::find(&names, &row, &ReadOptions::new())?.unwrap();
    /// assert_eq!((columns.start, columns.goal), (vec![1, 2, 3, 4], None));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the choice would be a guess that could change a distance or a move.
    pub fn find(names: &[String], row: &[String], options: &ReadOptions) -> Result<Option<Self>> {
        let Some(columns) = choose(names, row, options)? else { return Ok(None) };
        if options.for_moves {
            columns.check_start_is_known(names)?;
        }
        let mut stated = StatedSize::default();
        for &at in &columns.sizes {
            stated.take(&names[at], &row[at]);
        }
        let goal = columns.goal.map(|goal| goal.indices);
        Ok(Some(Self { start: columns.start.indices, goal, size: stated.size() }))
    }
}

/// Where a table has one of its boards.
#[derive(Clone, Debug)]
pub(crate) struct BoardColumn {
    /// One column, or one for each cell.
    pub(crate) indices: Vec<usize>,
    /// The path to the board, if its CSV field holds JSON.
    pub(super) path: String,
}

/// The columns that matter, by their indices among the names.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub(crate) start: BoardColumn,
    pub(crate) goal: Option<BoardColumn>,
    pub(crate) late_goals: Vec<LateGoalColumn>,
    /// Those such as `rows` and `cols`, which state the board's size.
    pub(crate) sizes: Vec<usize>,
    /// The size that names such as `r1c7` give the start's cells.
    pub(super) shape: Option<Size>,
    /// Whether nothing but their order tells the start from the goal.
    is_order_guessed: bool,
    /// Whether the options have a goal, which overrules a name that only mentions one.
    pub(super) is_goal_given: bool,
    /// Whether answers are graded, so that `final_board` may be where the player stopped.
    pub(super) is_graded: bool,
    /// What to tell a person, if the columns were chosen by their values.
    pub(crate) note: Option<Message>,
}

impl Columns {
    /// The start's, and the goal's if there is one.
    pub(super) fn boards(&self) -> impl Iterator<Item = &BoardColumn> {
        [&self.start].into_iter().chain(&self.goal)
    }

    pub(crate) fn board_indices(&self) -> impl Iterator<Item = usize> {
        self.boards().flat_map(|column| column.indices.iter().copied())
    }

    /// Refuses two columns of boards that could be the other way round. Only moves depend on that.
    pub(crate) fn check_start_is_known(&self, names: &[String]) -> Result<()> {
        if !self.is_order_guessed {
            return Ok(());
        }
        let names: Vec<_> =
            self.boards().map(|column| excerpt(&names[column.indices[0]])).collect();
        let cause = format!("the start could be {}: say which with ", names.join(" or "));
        Err(Error::input(cause).remedy(Remedy::StartColumn, " and ").remedy(Remedy::GoalColumn, ""))
    }
}

/// Chooses by the names and the first record's values. It is `None` if nothing there is a start.
pub(crate) fn choose(
    names: &[String],
    values: &[String],
    options: &ReadOptions,
) -> Result<Option<Columns>> {
    if names.len() > MOST_COLUMNS {
        let cause = format!("{} columns are over the limit of {MOST_COLUMNS}", names.len());
        return Err(Error::input(cause));
    }
    let rest = sampled_columns(names, values, options.spec);
    ColumnChooser { names, values, options, rest }.choose()
}

struct ColumnChooser<'a> {
    names: &'a [String],
    values: &'a [String],
    options: &'a ReadOptions,
    /// The columns that have not been taken yet.
    rest: Vec<SampledColumn>,
}

impl ColumnChooser<'_> {
    fn choose(mut self) -> Result<Option<Columns>> {
        let options = self.options;
        let given_start = self.take_given(options.start_column.as_deref())?;
        let given_goal = self.take_given(options.goal_column.as_deref())?;
        let is_ending =
            |column: &mut SampledColumn| options.is_graded && names::is_ending(&column.name);
        let endings: Vec<_> = self.rest.extract_if(.., is_ending).collect();
        self.give_mentioned_roles(given_start.as_ref());

        let named_start = given_start.or_else(|| self.take_start_by_name());
        let is_named = named_start.is_some();
        let Some(start) = named_start.or_else(|| self.take_start_by_value()) else {
            return Ok(None);
        };
        let mut goal =
            given_goal.or_else(|| self.take(|column| column.is_goal_of(&start, options)));
        let mut late_goals = Vec::new();
        if goal.is_none() {
            self.check_no_ending_is_the_goal(&endings, &start)?;
            late_goals.extend(self.rest.iter().filter_map(|column| column.as_late_goal(options)));
        }
        self.check_names_are_unique(&start, goal.as_ref())?;

        // Two columns of boards with unknown names are a start and its goal.
        self.rest.retain(|column| column.could_be_goal_of(&start, is_named));
        let mut is_order_guessed = false;
        if goal.is_none() && !is_named && !start.reading.has_words && self.rest.len() == 1 {
            is_order_guessed = start.role.or(self.rest[0].role).is_none();
            goal = self.rest.pop();
        }
        self.check_no_boards_are_left(is_named, goal.is_some())?;
        if goal.is_some() && options.has_goal() {
            return Err(record::two_goals());
        }
        Ok(Some(Columns {
            note: (!is_named).then(|| self.note(&start, goal.as_ref())),
            sizes: self.size_columns(&start),
            shape: cell_names::shape(self.names, &start.column.indices),
            start: start.column,
            goal: goal.map(|goal| goal.column),
            late_goals,
            is_order_guessed,
            is_goal_given: options.has_goal(),
            is_graded: options.is_graded,
        }))
    }

    /// Takes the first column that fits, of those that fit with the best rank.
    fn take(&mut self, fits: impl Fn(&SampledColumn) -> bool) -> Option<SampledColumn> {
        let fitting = self.rest.iter().enumerate().filter(|(_, column)| fits(column));
        let (at, _) = fitting.min_by_key(|(_, column)| column.rank)?;
        Some(self.rest.remove(at))
    }

    /// Takes the column that a flag names. The name may go on as a path into the field's JSON.
    fn take_given(&mut self, wanted: Option<&str>) -> Result<Option<SampledColumn>> {
        let Some(wanted) = wanted else { return Ok(None) };
        let found = lookup::find_column(self.rest.iter().map(|column| &column.name), wanted)?;
        let (at, path) = found.ok_or_else(|| no_column(wanted, self.names))?;
        let outer = self.rest.remove(at);
        if path.is_empty() {
            return Ok(Some(outer));
        }
        let indices = outer.column.indices.clone();
        let field = self.values.get(indices[0]).map_or("", String::as_str);
        let value = lookup::field_at(field, path)?;
        if value.is_empty() && !self.values.is_empty() {
            return Err(no_column(wanted, self.names));
        }
        let mut inner = SampledColumn::new(wanted, indices, self.options.read(&value));
        inner.column.path = path.into();
        // The other flag may name the same field, so it stays, but as one without a board.
        let reading = self.options.read("");
        self.rest.push(SampledColumn { role: None, likeness: Likeness::None, reading, ..outer });
        Ok(Some(inner))
    }

    /// Gives a column such as `my goal` the role that it mentions, if it holds a bare board. The
    /// only board of a table is no goal.
    fn give_mentioned_roles(&mut self, given_start: Option<&SampledColumn>) {
        let all = self.rest.iter().chain(given_start);
        let boards = all.filter(|column| column.likeness >= Likeness::OneCellOff).count();
        let may_have_goal = !self.options.has_goal() && boards > 1;
        for column in self.rest.iter_mut().filter(|c| c.role.is_none() && c.holds_bare_board()) {
            column.role =
                names::mention(&column.name).filter(|&role| role == Role::Start || may_have_goal);
            if column.role.is_some() {
                column.rank = MENTIONED;
            }
        }
    }

    fn take_start_by_name(&mut self) -> Option<SampledColumn> {
        let is_start = |c: &SampledColumn| c.role == Some(Role::Start) && c.rank < MENTIONED;
        self.take(|column| is_start(column) && column.likeness > Likeness::None)
            .or_else(|| self.take(|column| is_start(column) && column.rank <= SURE_START))
    }

    /// Takes a column that passes the earliest of these tests.
    fn take_start_by_value(&mut self) -> Option<SampledColumn> {
        let tests: [fn(&SampledColumn) -> bool; 6] = [
            |column| column.rank == MENTIONED,
            // An id is not a board, if another column holds one.
            |column| column.holds_bare_board() && !names::is_id(&column.name),
            SampledColumn::holds_bare_board,
            // This is a board among words.
            |column| column.likeness == Likeness::Board,
            |column| column.column.indices.len() > 1,
            |column| column.role == Some(Role::Start) && column.rank < PARTIAL,
        ];
        tests.iter().find_map(|test| self.take(|c| c.role != Some(Role::Goal) && test(c)))
    }

    /// In a graded file, `final_board` may be the goal, or where the player stopped.
    fn check_no_ending_is_the_goal(
        &self,
        endings: &[SampledColumn],
        start: &SampledColumn,
    ) -> Result<()> {
        let ending = endings.iter().find(|column| column.is_goal_of(start, self.options));
        let Some(ending) = ending.filter(|_| !self.options.has_goal()) else { return Ok(()) };
        let name = excerpt(&ending.name);
        let cause = format!("{name} may be the goal, or where the player stopped: name it with ");
        Err(Error::input(cause).remedy(Remedy::GoalColumn, ", or give ").remedy(Remedy::Goal, ""))
    }

    fn check_names_are_unique(
        &self,
        start: &SampledColumn,
        goal: Option<&SampledColumn>,
    ) -> Result<()> {
        let is_chosen =
            |name: &str| name == start.name || goal.is_some_and(|goal| goal.name == name);
        match self.rest.iter().find(|column| column.role.is_some() && is_chosen(&column.name)) {
            Some(twin) => Err(Error::input(format!("{} appears twice", excerpt(&twin.name)))),
            None => Ok(()),
        }
    }

    /// Refuses a column that is left, if it could be the start or the missing goal.
    fn check_no_boards_are_left(&self, is_start_named: bool, has_goal_column: bool) -> Result<()> {
        let Some(other) = self.rest.first() else { return Ok(()) };
        if !is_start_named {
            let cause = format!("several of {} hold boards: choose with ", list(self.names));
            let error = Error::input(cause).remedy(Remedy::StartColumn, " and ");
            return Err(error.remedy(Remedy::GoalColumn, ", or make each a record"));
        } else if !has_goal_column && !self.options.has_goal() {
            let cause = format!("no column is named as the goal, but {}", self.describe(other));
            let error = Error::input(cause + " holds boards: choose it with ");
            return Err(error.remedy(Remedy::GoalColumn, ", or give ").remedy(Remedy::Goal, ""));
        }
        Ok(())
    }

    fn note(&self, start: &SampledColumn, goal: Option<&SampledColumn>) -> Message {
        let mut note = format!("{} is taken for the start", self.describe(start));
        if let Some(goal) = goal {
            note += &format!(", and {} for the goal", self.describe(goal));
        }
        Message::from(note + "; ")
            .remedy(Remedy::StartColumn, " and ")
            .remedy(Remedy::GoalColumn, " name others")
    }

    /// A column's name for a message. Columns that are only numbered have no name in common.
    fn describe(&self, sampled: &SampledColumn) -> String {
        match sampled.column.indices[..] {
            [first, .., last] if sampled.name.is_empty() => {
                let [first, last] = [first, last].map(|at| excerpt(&self.names[at]));
                format!("the run of columns {first} to {last}")
            }
            _ => excerpt(&sampled.name),
        }
    }

    /// The columns such as `rows` and `cols`, if they account for the start's cells.
    fn size_columns(&self, start: &SampledColumn) -> Vec<usize> {
        let mut stated = StatedSize::default();
        let mut indices = Vec::new();
        for (at, (name, value)) in self.names.iter().zip(self.values).enumerate() {
            let before = stated;
            stated.take(name, value);
            if stated != before {
                indices.push(at);
            }
        }
        let cells = start.reading.cell_count().unwrap_or(start.reading.row().width);
        if stated.size().is_some_and(|size| size.cells() == cells) { indices } else { Vec::new() }
    }
}

/// Every column. Names such as `t1` to `t9` over short values count as one, named `t`.
fn sampled_columns(names: &[String], values: &[String], spec: BoardSpec) -> Vec<SampledColumn> {
    let value = |&at: &usize| values.get(at).map_or("", |value| value.trim());
    let mut runs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, name) in names.iter().enumerate() {
        runs.entry(cell_names::stem(name)).or_default().push(at);
    }
    let mut all = Vec::new();
    for (stem, mut run) in runs {
        let holds_cells = run.len() >= 4 && run.iter().map(value).all(may_be_one_cell);
        if let Some(stem) = stem.filter(|_| holds_cells) {
            cell_names::sort(names, &mut run);
            let spec = BoardSpec { size: spec.size.or(cell_names::shape(names, &run)), ..spec };
            let reading = Reading::of_cells(&run.iter().map(value).collect::<Vec<_>>(), spec);
            all.push(SampledColumn::new(stem.trim_end_matches(['_', '.', '-', ' ']), run, reading));
        } else {
            for at in run {
                all.push(SampledColumn::new(&names[at], vec![at], Reading::of(value(&at), spec)));
            }
        }
    }
    all.sort_by_key(|sampled| sampled.column.indices.iter().copied().min());
    all
}

/// Whether a value is as short as `12` and `None`, or is a tile as NumPy writes it: `1.2000e+01`.
fn may_be_one_cell(value: &str) -> bool {
    value.len() <= "None".len() || number(value).is_some_and(|tile| tile <= MAX_CELLS as i64)
}

/// A column or a run of them, with what the first record has there.
struct SampledColumn {
    name: String,
    column: BoardColumn,
    reading: Reading,
    likeness: Likeness,
    role: Option<Role>,
    rank: usize,
    /// The objects around the part of its name that has the role: `details` in `details.start`.
    parent: String,
}

impl SampledColumn {
    fn new(name: &str, indices: Vec<usize>, reading: Reading) -> Self {
        let path = normalize(name);
        let keys: Vec<_> = path.split('.').collect();
        let ranked_keys =
            || keys.iter().enumerate().filter_map(|(at, key)| Some((at, names::rank(key)?)));
        // A goal's key wins over a start's, as in `puzzle.goal`.
        let best = ranked_keys().min_by_key(|&(_, (role, rank))| (role == Role::Start, rank));
        let partial = best.map(|(at, (role, rank))| (role, rank + PARTIAL * (keys.len() - 1 - at)));
        let ranked = match (indices.len(), name) {
            (2.., "s" | "S") => Some((Role::Start, 0)),
            (2.., "g" | "G") => Some((Role::Goal, 0)),
            _ => names::rank(&path).or(partial),
        };
        let depth = ranked_keys().next().map_or(keys.len() - 1, |(at, _)| at);
        Self {
            name: name.into(),
            column: BoardColumn { indices, path: String::new() },
            likeness: reading.likeness(),
            reading,
            role: ranked.map(|(role, _)| role),
            rank: ranked.map_or(0, |(_, rank)| rank),
            parent: keys[..depth].join("."),
        }
    }

    fn holds_bare_board(&self) -> bool {
        self.likeness >= Likeness::OneCellOff && !self.reading.has_words
    }

    /// Whether it has a goal's name, and may hold one. A `target` or an `end` that is nothing like a
    /// board is something else: a count, or a time.
    fn is_goal_of(&self, start: &Self, options: &ReadOptions) -> bool {
        let text = self.reading.text();
        let tiles = |text: &str| text.matches(|c| ('1'..='9').contains(&c)).count();
        let is_plausible = text.trim().is_empty()
            || names::named_goal(text).is_some()
            || tiles(text) > 1 && tiles(text).abs_diff(tiles(start.reading.text())) <= 2;
        let is_believed = self.rank == SURE_GOAL
            || self.likeness > Likeness::None
            || is_plausible && self.rank < PARTIAL && !options.has_goal();
        self.role == Some(Role::Goal) && start.parent.starts_with(&self.parent) && is_believed
    }

    /// Whether it could be the goal, though it was not taken for that. A board within another object
    /// is about something else, and boards among words count only if the start is among words too.
    fn could_be_goal_of(&self, start: &Self, is_start_named: bool) -> bool {
        if self.role == Some(Role::Goal) {
            self.likeness > Likeness::None
        } else if names::is_id(&self.name) {
            false
        } else if start.reading.has_words && !is_start_named {
            self.reading.has_words && self.reading.is_like_a_board()
        } else {
            self.is_written_like(start) && (!is_start_named || self.parent == start.parent)
        }
    }

    /// Whether it holds a board of the start's kind, or a near miss of one. Times, scores, lists of
    /// moves and prompts come near, and must not count.
    fn is_written_like(&self, start: &Self) -> bool {
        let text = self.reading.text();
        let cells = self.reading.cell_count();
        match self.likeness {
            Likeness::Board => {
                !self.reading.has_words && start.reading.cell_count().or(cells) == cells
            }
            Likeness::OneCellOff => self.reading.row().is_packed == start.reading.row().is_packed,
            Likeness::Near => {
                let is_as_long = text.len().abs_diff(start.reading.text().len()) <= 1;
                start.role.is_none() && is_as_long && text.contains([' ', '/'])
            }
            Likeness::None => false,
        }
    }

    /// Whether it has a goal's name, but no board yet.
    fn as_late_goal(&self, options: &ReadOptions) -> Option<LateGoalColumn> {
        let mentions_goal =
            || !options.has_goal() && names::mention(&self.name) == Some(Role::Goal);
        let first_value = match self.role {
            Some(Role::Goal) if self.likeness == Likeness::None => FirstValue::Text,
            None if self.likeness < Likeness::OneCellOff && mentions_goal() => {
                FirstValue::of(self.reading.text())
            }
            _ => return None,
        };
        Some(LateGoalColumn { index: self.column.indices[0], first_value })
    }
}

/// The first few names, for a message.
pub(crate) fn list(names: &[String]) -> String {
    names.iter().map(|name| excerpt(name)).take(12).collect::<Vec<_>>().join(", ")
}

pub(crate) fn no_column(wanted: &str, names: &[String]) -> Error {
    Error::input(format!("there is no column {}, only {}", excerpt(wanted), list(names)))
}
