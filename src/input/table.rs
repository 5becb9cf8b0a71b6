//! From CSV rows and JSON objects to records.

use std::borrow::Cow;

use super::board::{Likeness, Reading, Role, Spec, names};
use super::columns::Columns;
use super::csv::Row;
use super::free_text::{Line, LineKind};
use super::json::{self, Object};
use super::lookup;
use super::members::{self, Members};
use super::record::{self, Entry};
use super::skip;
use super::text::{Feed, Scan};
use crate::error::{Error, Result, excerpt};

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
        self.columns.of_boards().chain([&self.columns.idle_goals]).flatten().copied()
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
        let spec = Spec { size: self.spec.size.or_else(shown), ..self.spec };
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
        for &at in &self.columns.idle_goals {
            self.refuse_a_goal(&self.names[at], &values(at).unwrap_or_default())?;
        }
        Ok(Entry { start, goal, lines })
    }

    fn refuse_a_goal(&self, name: &str, value: &str) -> Result<()> {
        if names::named_goal(value).is_none() && !self.is_a_board(value) {
            return Ok(());
        }
        let name = excerpt(name);
        Err(Error::input(format!("this record has a goal under {name}, and the first had none")))
    }

    fn is_a_board(&self, value: &str) -> bool {
        Reading::of(value, self.spec).likeness() >= Likeness::OneSlip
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
            match row.check_width(self.names.len()).and_then(|()| entry(row.get(0))) {
                Ok(entry) => return Ok(Some(entry)),
                Err(_) if row.get(0).strip_prefix("# ").is_some_and(|rest| entry(rest).is_ok()) => {
                    feed.place.commented_out += 1;
                }
                Err(_) if self.may_skip(row) => {}
                Err(error) => return Err(error.below(lines).into()),
            }
            feed.commit();
        }
        Ok(None)
    }

    /// Whether a row that makes no record is a rule, the header again, a comment, a title or a total.
    fn may_skip(&self, row: &Row) -> bool {
        let (first, is_wide) = (row.get(0).trim_start_matches('\u{feff}'), self.names.len() > 1);
        // In a table of one column, an empty field is a missing board.
        let is_rule = row.fields().all(skip::is_rule) && (is_wide || !first.trim().is_empty());
        let is_header = [first].into_iter().chain(row.fields().skip(1)).eq(&self.names);
        let is_title = row.len() == 1 && is_wide && skip::is_title(first, self.spec);
        let is_remark = is_title || skip::is_total(first) || skip::commented(first).is_some();
        let has_board = || self.have_boards(row.fields().collect()).any(|has_board| has_board);
        // Where a board should be, `# ` is either its blank or a comment's sign, as in free text.
        let is_comment = first.starts_with("# ")
            && self.deciding_columns().any(|at| at == 0)
            && matches!(Line::of(first, self.spec).kind, LineKind::Title | LineKind::CommentedOut);
        is_rule
            || is_header
            || is_comment
            || is_remark && !skip::is_missing_value(first) && !has_board()
    }

    /// The next object that is a record, good or bad.
    pub(super) fn next_object(
        &self,
        members: Option<Members>,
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
        let entry = self.entry(&value, lines).map_err(|error| error.below(lines))?;
        for (at, (key, value)) in object.members().enumerate().filter(|_| entry.goal.is_none()) {
            let key = json::value_text(key);
            let is_new = self.names.get(at).is_none_or(|name| *name != key);
            if is_new && names::role(&[&key]) == Some(Role::Goal) {
                self.refuse_a_goal(&key, &json::board_text(value))
                    .map_err(|error| error.below(lines))?;
            }
        }
        Ok(Some(entry))
    }
}
