//! From CSV rows and JSON objects to records.

use std::borrow::Cow;

use super::board::names::Sides;
use super::board::{Likeness, Reading, Role, Spec, names};
use super::columns::{Columns, Held};
use super::csv::Row;
use super::free_text::{Line, LineKind};
use super::json::{self, Object};
use super::lookup::{self, DEEPEST};
use super::members::{self, Members};
use super::record::{self, Entry};
use super::skip::{self, Skip};
use super::text::{Feed, Scan};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// A record's value in the column at some place.
type Values<'v, 'a> = &'v dyn Fn(usize) -> Result<Cow<'a, str>>;

/// A table's columns, and which of them hold the boards.
#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub(super) spec: Spec,
    /// The header, or the paths of the first record's values.
    pub(super) names: Vec<String>,
    pub(super) columns: Columns,
    /// In a column of their own, or beside the start in its field.
    pub(super) has_goals: bool,
}

impl Schema {
    pub(super) fn new(spec: Spec, names: Vec<String>, columns: Columns) -> Self {
        Self { spec, names, has_goals: columns.goal.is_some(), columns }
    }

    /// The table whose records are all like this one.
    pub(super) fn like(self, first: Option<Entry>) -> Self {
        let size = first.map_or(self.spec.usual_size(), |first| first.start.size());
        let has_goals = first.map_or(self.has_goals, |first| first.goal.is_some());
        Self { spec: self.spec.sized(size), has_goals, ..self }
    }

    /// The columns on whose values a record's boards depend.
    pub(super) fn deciding_columns(&self) -> impl Iterator<Item = usize> {
        let idle_goals = self.columns.idle_goals.iter().map(|&(at, _)| at);
        self.columns.of_boards().chain([&self.columns.sides]).flatten().copied().chain(idle_goals)
    }

    pub(super) fn deciding_names(&self) -> impl Iterator<Item = &String> {
        self.deciding_columns().map(|at| &self.names[at])
    }

    fn entry(&self, values: Values<'_, '_>, lines: u64) -> Result<Entry> {
        let read = |(places, path): (&Vec<usize>, &String), spec| -> Result<Reading> {
            if let [only] = places[..] {
                return Ok(Reading::of(&lookup::cell_at(&values(only)?, path)?, spec));
            }
            let cells: Result<Vec<_>> = places.iter().map(|&at| values(at)).collect();
            Ok(Reading::of_cells(&cells?, spec))
        };
        let paths = &self.columns.paths;
        let shown =
            || self.columns.of_boards().zip(paths).find_map(|at| read(at, self.spec).ok()?.size());
        let spec = Spec { size: self.size_of(values)?.or_else(shown), ..self.spec };
        let reading = read((&self.columns.start, &paths[0]), spec)?;
        // A list of two could as well be two starts.
        let is_list = |role: Option<Role>| role.is_none() && reading.text.starts_with('[');
        let is_alone = self.columns.goal.is_none() && self.columns.start.len() == 1;
        let start = reading.boards().and_then(|boards| match boards {
            (one, Some(other)) if !is_alone || is_list(one.role.or(other.role)) => {
                Err(reading.fault())
            }
            _ => record::start_and_goal(boards, Role::Start),
        });
        let (start, mut goal) = start.map_err(|error| error.about("the start"))?;
        if let Some(places) = &self.columns.goal {
            goal = Some(record::goal(&read((places, &paths[1]), spec)?)?);
        }
        for &(at, held) in &self.columns.idle_goals {
            goal = self.late_goal(&values(at).unwrap_or_default(), held, start.size())?.or(goal);
        }
        Ok(Entry { start, goal, lines })
    }

    /// The size of a record's boards, if the file has shown it or the record states it.
    fn size_of(&self, values: Values<'_, '_>) -> Result<Option<Size>> {
        let mut sides = Sides::default();
        for &at in &self.columns.sides {
            sides.take(&self.names[at], &values(at).unwrap_or_default());
        }
        match (self.spec.size, sides.size()) {
            (Some(known), Some(stated)) if known != stated => Err(Error::input(format!(
                "this record says {stated}, where the boards are {known}"
            ))),
            (known, stated) => Ok(known.or(stated).or(self.columns.shape)),
        }
    }

    /// The goal in a column or under a key that held none in the first record.
    fn late_goal(&self, value: &str, held: Held, size: Size) -> Result<Option<Board>> {
        let reading = || Reading::of(value, self.spec.sized(size));
        let is_goal =
            names::named_goal(value).is_some() || self.is_a_board(value) && held.admits(&reading());
        is_goal.then(|| record::goal(&reading())).transpose()
    }

    /// The goal under a key that the first record lacks, in the object at this `path` or within it.
    fn goal_of_new_key(
        &self,
        object: &Object,
        path: &str,
        depth: u8,
        size: Size,
    ) -> Result<Option<Board>> {
        let is_by_start = self.names[self.columns.start[0]].starts_with(path);
        let held = if depth == 0 { Held::Nothing } else { Held::ShortNumber };
        for (at, (key, value)) in object.members().enumerate() {
            let key = json::value_text(key);
            let name = || format!("{path}{key}");
            let is_in_its_place = depth == 0 && self.names.get(at).is_some_and(|name| *name == key);
            if !is_in_its_place
                && self.columns.may_name_a_goal(&key, is_by_start)
                && !self.names.contains(&name())
                && let Some(goal) = self.late_goal(&json::board_text(value), held, size)?
            {
                if is_by_start {
                    return Ok(Some(goal));
                } else if goal != Board::ordered(size) {
                    // It may be about something else, as it would be in the first record.
                    let cause = " holds a goal, but apart from the start: move it there, or give ";
                    return Err(Error::input(excerpt(&name()) + cause).remedy(Remedy::Goal, ""));
                }
            }
            if depth < DEEPEST
                && let Some(inner) = Object::of(value)
                && let Some(goal) =
                    self.goal_of_new_key(&inner, &(name() + "."), depth + 1, size)?
            {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    fn is_a_board(&self, value: &str) -> bool {
        // This is asked of a line of every long reply, and most have too few digits.
        let digits = value.chars().filter(|c| c.is_numeric()).count();
        digits + 1 >= self.spec.size.map_or(0, |size| size.tiles().min(8))
            && Reading::of(value, self.spec).likeness() >= Likeness::OneSlip
    }

    /// For each of the start and the goal, whether these fields have a board there.
    fn have_boards(&self, fields: Vec<&str>) -> impl Iterator<Item = bool> {
        let field = move |&at: &usize| fields.get(at).copied().unwrap_or_default();
        self.columns.of_boards().map(move |places| {
            self.is_a_board(&places.iter().map(&field).collect::<Vec<_>>().join(","))
        })
    }

    /// The next row that is a record, good or bad.
    pub(super) fn next_row(&self, row: &mut Row, feed: &mut Feed<'_>) -> Scan<Option<Entry>> {
        // Columns of cells go by their numbers, so a board's first need not be its leftmost.
        let leftmost = self.columns.of_boards().filter_map(|places| places.iter().min());
        let last_board = leftmost.max().copied().unwrap_or(0);
        while let Some(lines) = row.read(feed)? {
            // A field of several lines is text, unless each of those lines is a record.
            let is_record = |fields: Vec<&str>| {
                fields.len() > last_board && self.have_boards(fields).all(|has_board| has_board)
            };
            if row.is_several(is_record) {
                return Err(row.stray_quote(lines));
            }
            let entry = |first| {
                self.entry(&|at| Ok(if at == 0 { first } else { row.get(at) }.into()), lines)
            };
            let error = match row.check_width(self.names.len()).and_then(|()| entry(row.get(0))) {
                Ok(entry) => return Ok(Some(entry)),
                Err(error) => error,
            };
            let skip = match row.get(0).strip_prefix("# ") {
                Some(rest) if entry(rest).is_ok() => Some(Skip::CommentedOut),
                Some(_) if self.begins_with_a_comment(row) => {
                    Some(skip::remark(row.written.trim(), self.spec))
                }
                _ => skip::row(row, &self.names, self.spec, || {
                    self.have_boards(row.fields().collect()).any(|has_board| has_board)
                }),
            };
            skip.ok_or_else(|| error.below(lines))?.count(&mut feed.place, lines);
            feed.commit();
        }
        Ok(None)
    }

    /// Where a board should be, `# ` is either its blank or a comment's sign, as in free text.
    fn begins_with_a_comment(&self, row: &Row) -> bool {
        self.deciding_columns().any(|at| at == 0)
            && Line::of(row.get(0), self.spec).kind == LineKind::Title
    }

    /// The next object that is a record, good or bad.
    pub(super) fn next_object(
        &self,
        members: Option<&Members>,
        object: &mut Object,
        feed: &mut Feed<'_>,
    ) -> Scan<Option<Entry>> {
        let Some(lines) = members::next_object(members, self.spec, object, feed)? else {
            return Ok(None);
        };
        let value = |at: usize| {
            let lack =
                || Error::input(format!("the record has no key {}", excerpt(&self.names[at])));
            let value = lookup::member_at(object.members(), &self.names[at])?.ok_or_else(lack)?;
            Ok(json::board_text(&value).into_owned().into())
        };
        let mut entry = self.entry(&value, lines).map_err(|error| error.below(lines))?;
        if entry.goal.is_none() {
            let late = self.goal_of_new_key(object, "", 0, entry.start.size());
            entry.goal = late.map_err(|error| error.below(lines))?;
        }
        Ok(Some(entry))
    }
}
