//! From CSV rows and JSON objects to records.

use std::borrow::Cow;

use super::board::names::{self, Role};
use super::board::{Reading, Spec};
use super::columns::Columns;
use super::csv::Row;
use super::json::{self, Object};
use super::members::{Members, is_mere_number};
use super::record::{self, Entry};
use super::skip;
use super::text::{Feed, Stop};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::{Board, Size};

/// A record's value in the column at some place.
type Values<'v, 'a> = &'v dyn Fn(usize) -> Result<Cow<'a, str>>;

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) spec: Spec,
    /// The header, or the paths of the first record's values.
    pub(super) names: Vec<String>,
    pub(super) columns: Columns,
}

impl Table {
    fn reading(&self, places: &[usize], values: Values<'_, '_>) -> Result<Reading> {
        Ok(match *places {
            [only] => Reading::of(&values(only)?, self.spec),
            _ => Reading::of_cells(
                &places.iter().map(|&at| values(at)).collect::<Result<Vec<_>>>()?,
                self.spec,
            ),
        })
    }

    fn board_columns(&self) -> impl Iterator<Item = &Vec<usize>> {
        [&self.columns.start].into_iter().chain(&self.columns.goal)
    }

    /// The columns on whose values a record's boards depend.
    pub(super) fn deciding_columns(&self) -> impl Iterator<Item = usize> {
        self.board_columns().chain([&self.columns.idle_goals]).flatten().copied()
    }

    pub(super) fn deciding_names(&self) -> impl Iterator<Item = &String> {
        self.deciding_columns().map(|at| &self.names[at])
    }

    /// The size that a record's start or goal shows, or that its start was meant to have.
    pub(super) fn size(&self, values: Values<'_, '_>) -> Result<Size> {
        let start = self.reading(&self.columns.start, values)?;
        let shown =
            self.board_columns().find_map(|places| self.reading(places, values).ok()?.size());
        match shown.or(self.spec.size) {
            Some(size) => Ok(size),
            None if start.boards_size().is_some() => Err(start.fault()),
            None => start.likely_size(),
        }
    }

    pub(super) fn boards(&self, values: Values<'_, '_>) -> Result<(Board, Option<Board>)> {
        let reading = self.reading(&self.columns.start, values)?;
        let start = match reading.boards() {
            // A list of two could as well be two starts.
            Ok((one, Some(other)))
                if self.columns.goal.is_some()
                    || self.columns.start.len() > 1
                    || reading.text.starts_with('[') && one.role.or(other.role).is_none() =>
            {
                Err(reading.fault())
            }
            boards => boards.and_then(|boards| record::start_and_goal(boards, Role::Start)),
        };
        let (start, own_goal) = start.map_err(|error| error.about("the start"))?;
        let goal = match self.columns.goal.as_deref() {
            Some(&[only]) => Some(record::goal(&values(only)?, self.spec, start.size())?),
            Some(cells) => Some(
                self.reading(cells, values)?.board().map_err(|error| error.about("the goal"))?,
            ),
            None => own_goal,
        };
        for &at in &self.columns.idle_goals {
            self.check_is_no_goal(&self.names[at], &values(at).unwrap_or_default())?;
        }
        Ok((start, goal))
    }

    fn check_is_no_goal(&self, name: &str, value: &str) -> Result<()> {
        let is_goal = names::named_goal(value).is_some()
            || self.holds_a_board(&Reading::of(value, self.spec));
        if is_goal {
            let cause = format!(
                "this record has a goal under {}, and the first record had none",
                excerpt(name)
            );
            return Err(Error::input(cause));
        }
        Ok(())
    }

    fn holds_a_board(&self, reading: &Reading) -> bool {
        reading.boards_size().is_some() && !is_mere_number(&reading.text, self.spec)
            || reading.has_one_slip()
    }

    /// The next row that is a record, good or bad.
    pub(super) fn next_row(
        &self,
        row: &mut Row,
        feed: &mut Feed<'_>,
    ) -> Result<Option<Entry>, Stop> {
        while let Some(lines) = self.read_row(row, feed)? {
            match self.boards_in_row(row) {
                Ok((start, goal)) => return Ok(Some(Entry { start, goal, lines })),
                Err(_) if self.is_commented_out(row) => feed.place.commented_out += 1,
                Err(_) if self.may_skip(row) => {}
                Err(error) => return Err(error.below(lines).into()),
            }
            feed.commit();
        }
        Ok(None)
    }

    /// A field of several lines is text, unless each of those lines is a record.
    fn read_row(&self, row: &mut Row, feed: &mut Feed<'_>) -> Result<Option<u64>, Stop> {
        let Some(lines) = row.read(feed)? else { return Ok(None) };
        let is_record = |fields: Vec<&str>| {
            let values = |at: usize| Ok(fields.get(at).copied().unwrap_or_default().into());
            self.board_columns()
                .all(|places| self.reading(places, &values).is_ok_and(|r| self.holds_a_board(&r)))
        };
        match row.lines_without_quotes().is_some_and(|mut lines| lines.all(is_record)) {
            true => Err(row.stray_quote(lines)),
            false => Ok(Some(lines)),
        }
    }

    pub(super) fn boards_in_row(&self, row: &Row) -> Result<(Board, Option<Board>)> {
        let width = self.names.len();
        if row.fields().skip(width).any(|extra| !extra.trim().is_empty()) {
            let remedy = "put quotes around a field with commas";
            let cause =
                format!("the row has {} fields, and the header {width}; {remedy}", row.len());
            return Err(Error::input(cause).showing(&row.written));
        }
        self.boards(&|at| Ok(row.get(at).into()))
    }

    /// Whether the row would be a record, but for a `# ` before a board in its first field.
    fn is_commented_out(&self, row: &Row) -> bool {
        row.get(0).strip_prefix("# ").is_some_and(|first| {
            self.boards(&|at| Ok(if at == 0 { first } else { row.get(at) }.into())).is_ok()
        })
    }

    /// Whether a row that makes no record is a rule, a comment, a title, a total or the header again.
    pub(super) fn may_skip(&self, row: &Row) -> bool {
        let (first, values) =
            (row.get(0).trim_start_matches('\u{feff}'), |at| Ok(row.get(at).into()));
        let has_board =
            |places| self.reading(places, &values).is_ok_and(|r| self.holds_a_board(&r));
        let alone = Reading::of(first, self.spec);
        let is_title =
            row.len() == 1 && self.names.len() > 1 && alone.has_words && !alone.is_like_a_board();
        // In a table of one column, an empty field is a missing board.
        let is_rule =
            row.fields().all(skip::is_rule) && (self.names.len() > 1 || !first.trim().is_empty());
        let is_remark = skip::commented(first).is_some()
            || first.starts_with("```")
            || skip::is_total(first)
            || is_title;
        is_rule
            || [first].into_iter().chain(row.fields().skip(1)).eq(&self.names)
            || is_remark
                && !skip::is_missing_value(first)
                && !self.board_columns().any(|places| has_board(places))
    }

    pub(super) fn next_object(
        &self,
        members: Option<Members>,
        object: &mut Object,
        feed: &mut Feed<'_>,
    ) -> Result<Option<Entry>, Stop> {
        let Some(lines) = Self::read_object(self.spec, members, object, feed)? else {
            return Ok(None);
        };
        let (start, goal) = self.boards_in_object(object).map_err(|error| error.below(lines))?;
        Ok(Some(Entry { start, goal, lines }))
    }

    /// Parses the next object, and gives the number of lines before it. Without `members`, each is a line.
    pub(super) fn read_object(
        spec: Spec,
        members: Option<Members>,
        object: &mut Object,
        feed: &mut Feed<'_>,
    ) -> Result<Option<u64>, Stop> {
        if let Some(members) = members {
            let Some(member) = members.next(feed, spec)? else { return Ok(None) };
            object.parse(&member.value).map_err(|error| error.below(member.lines))?;
            if let Some(key) = member.key {
                object.prepend("key", &key).map_err(|error| error.below(member.lines))?;
            }
            return Ok(Some(member.lines));
        }
        loop {
            let lines = feed.place.lines;
            let Some(line) = feed.line()? else { return Ok(None) };
            let line = line.trim_start_matches(['\u{feff}', '\x1e', ' ', '\t']);
            let is_title = || {
                !line.contains(['{', '}', '[', '"']) && !line.contains(char::is_numeric) || {
                    let reading = Reading::of(line, spec);
                    reading.has_words
                        && !reading.is_like_a_board()
                        && !line.contains(['{', '}', '[', '"'])
                }
            };
            let comment = line.strip_prefix('#').or(line.strip_prefix("//"));
            if comment.is_none() && !is_title() || skip::lacks_its_boards(line) {
                return Ok(object
                    .parse(line)
                    .map(|()| Some(lines))
                    .map_err(|error| error.below(lines))?);
            }
            feed.place.commented_out +=
                u64::from(comment.is_some_and(|rest| Object::of(rest.trim()).is_some()));
            feed.commit();
        }
    }

    /// The values of an object, by the places of their paths.
    pub(super) fn values<'a>(
        &'a self,
        object: &'a Object,
    ) -> impl Fn(usize) -> Result<Cow<'a, str>> {
        |at| {
            let lacks =
                || Error::input(format!("the record has no key {}", excerpt(&self.names[at])));
            Ok(json::board_text(&object.at(&self.names[at])?.ok_or_else(lacks)?)
                .into_owned()
                .into())
        }
    }

    pub(super) fn boards_in_object(&self, object: &Object) -> Result<(Board, Option<Board>)> {
        let boards = self.boards(&self.values(object))?;
        if boards.1.is_none() {
            for (at, (key, value)) in object.members().enumerate() {
                let key = json::value_text(key);
                let is_new = self.names.get(at).is_none_or(|name| *name != key);
                if is_new && names::role(&[&key]) == Some(Role::Goal) {
                    self.check_is_no_goal(&key, &json::board_text(value))?;
                }
            }
        }
        Ok(boards)
    }
}
