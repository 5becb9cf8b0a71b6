//! From CSV rows and JSON objects to records. Both are tables here: a key is a column.
//!
//! | question | where |
//! |---|---|
//! | Where does the next row or object end? | `csv`, `json_records` |
//! | Which columns hold the boards? | `columns`, `cell_names` |
//! | Which column does a flag name? | `lookup` |
//! | What if only a later record has a goal? | `late_goals` |

pub(super) mod cell_names;
pub(super) mod columns;
pub(super) mod csv;
pub(super) mod json_records;
mod late_goals;
pub(super) mod lookup;

use std::borrow::Cow;

use self::columns::{BoardColumn, Columns};
use self::csv::CsvRow;
use self::json_records::JsonRecords;
use super::board::{self, BoardSpec, Reading};
use super::free_text::{LineKind, TextLine};
use super::json::{self, JsonObject};
use super::names::{Role, StatedSize};
use super::record::{self, WrittenRecord};
use super::skip::Skip;
use super::text::{Feed, ReadResult};
use crate::error::{Error, Result};
use crate::message::excerpt;
use crate::puzzle::{Board, Size};

/// Gives a record's value in the column at some index.
type ValueAt<'v, 'a> = &'v dyn Fn(usize) -> Result<Cow<'a, str>>;

/// A table's columns, and which of them hold the boards.
#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub(super) spec: BoardSpec,
    /// The header, or the paths of the first record's values.
    pub(super) names: Vec<String>,
    pub(super) columns: Columns,
    /// Whether records bring their goals, in a column of their own or beside the start.
    pub(super) has_goals: bool,
}

impl Schema {
    pub(super) fn new(spec: BoardSpec, names: Vec<String>, columns: Columns) -> Self {
        Self { spec, names, has_goals: columns.goal.is_some(), columns }
    }

    /// Fixes the size and whether there are goals, by the first good record if there is one.
    pub(super) fn settle(&mut self, first: Option<WrittenRecord>) {
        self.spec.size = Some(first.map_or(self.spec.usual_size(), |first| first.start.size()));
        self.has_goals = first.map_or(self.has_goals, |first| first.goal.is_some());
    }

    /// The columns on whose values a record's boards depend.
    pub(super) fn deciding_columns(&self) -> impl Iterator<Item = usize> {
        let late_goals = self.columns.late_goals.iter().map(|late| late.index);
        self.columns.board_indices().chain(self.columns.sizes.iter().copied()).chain(late_goals)
    }

    /// The next row that is a record, good or bad.
    pub(super) fn next_row(
        &self,
        row: &mut CsvRow,
        feed: &mut Feed<'_>,
    ) -> ReadResult<Option<WrittenRecord>> {
        while let Some(lines) = row.read(feed)? {
            // A field of several lines is text, unless each of those lines is a record.
            if row.is_several_records(|fields| self.is_record(fields)) {
                return Err(row.stray_quote(lines));
            }
            let record = || self.record(&|at| Ok(row.get(at).into()), lines);
            match row.check_width(self.names.len()).and_then(|()| record()) {
                Ok(record) => return Ok(Some(record)),
                Err(error) => {
                    let skip = self.how_to_skip(row).ok_or_else(|| error.below(lines))?;
                    skip.count(&mut feed.place, lines);
                }
            }
            feed.commit();
        }
        Ok(None)
    }

    /// How to skip a row that makes no record. It is `None` for a bad record.
    fn how_to_skip(&self, row: &CsvRow) -> Option<Skip> {
        if let Some(uncommented) = row.get(0).strip_prefix("# ") {
            let value = |at| Ok(if at == 0 { uncommented } else { row.get(at) }.into());
            if self.record(&value, 0).is_ok() {
                return Some(Skip::CommentedOut);
            }
            // Where a board should be, `# ` is its blank or a comment's mark, as in free text.
            let is_in_board_column = self.deciding_columns().any(|at| at == 0);
            if is_in_board_column && TextLine::of(row.get(0), self.spec).kind == LineKind::Title {
                return Some(Skip::of_line(row.written.trim(), self.spec));
            }
        }
        Skip::of_row(row, &self.names, self.spec, || {
            let fields: Vec<_> = row.fields().collect();
            self.columns.boards().any(|column| self.has_board_in(column, &fields))
        })
    }

    /// Whether these fields reach every column of boards, and have a board without words in each.
    fn is_record(&self, fields: &[&str]) -> bool {
        let has_several_fields = fields.len() > 1 || self.names.len() == 1;
        let has_bare_board = |column: &BoardColumn| {
            let mut own = column.indices.iter().filter_map(|&at| fields.get(at)).peekable();
            own.peek().is_some()
                && self.has_board_in(column, fields)
                && own.all(|field| !Reading::of(field, self.spec).has_words)
        };
        has_several_fields && self.columns.boards().all(has_bare_board)
    }

    fn has_board_in(&self, column: &BoardColumn, fields: &[&str]) -> bool {
        let own = column.indices.iter().map(|&at| fields.get(at).copied().unwrap_or_default());
        self.is_meant_as_board(&own.collect::<Vec<_>>().join(","))
    }

    fn is_meant_as_board(&self, value: &str) -> bool {
        // This is asked of a line of every long reply, and most have too few digits.
        let digits = value.chars().filter(|c| c.is_numeric()).count();
        digits + 1 >= self.spec.size.map_or(0, |size| size.tiles().min(8))
            && Reading::of(value, self.spec).is_meant_as_board()
    }

    /// The next object that is a record, good or bad.
    pub(super) fn next_object(
        &self,
        records: Option<&JsonRecords>,
        object: &mut JsonObject,
        feed: &mut Feed<'_>,
    ) -> ReadResult<Option<WrittenRecord>> {
        let Some(lines) = json_records::next_object(records, self.spec, object, feed)? else {
            return Ok(None);
        };
        let value = |at: usize| {
            let key = &self.names[at];
            let value = lookup::member_at(object.members(), key)?;
            let no_key = || Error::input(format!("the record has no key {}", excerpt(key)));
            Ok(json::board_text(&value.ok_or_else(no_key)?).into_owned().into())
        };
        let mut record = self.record(&value, lines).map_err(|error| error.below(lines))?;
        if record.goal.is_none() {
            let goal = late_goals::under_new_key(self, object, record.start.size());
            record.goal = goal.map_err(|error| error.below(lines))?;
        }
        Ok(Some(record))
    }

    fn record(&self, value: ValueAt<'_, '_>, lines: u64) -> Result<WrittenRecord> {
        let spec = BoardSpec { size: self.size_of(value)?, ..self.spec };
        let of_reading = |reading: &Reading| self.start_and_goal(reading);
        let (start, mut goal) =
            self.columns.start.read(value, spec, |start| (start, None), of_reading)?;
        if let Some(column) = &self.columns.goal {
            goal = Some(column.read(value, spec, |goal| goal, record::goal)?);
        }
        for late in &self.columns.late_goals {
            let value = value(late.index).unwrap_or_default();
            goal = late_goals::read(self, &value, late.first_value, start.size())?.or(goal);
        }
        Ok(WrittenRecord { start, goal, lines })
    }

    /// The start, and its goal if the same field holds that too.
    fn start_and_goal(&self, reading: &Reading) -> Result<(Board, Option<Board>)> {
        let may_hold_goal = self.columns.goal.is_none() && self.columns.start.indices.len() == 1;
        let start = reading.boards().and_then(|boards| {
            if let (one, Some(other)) = boards {
                // A list of two without labels could as well be two starts.
                let is_list = one.role.or(other.role).is_none() && reading.text().starts_with('[');
                if is_list || !may_hold_goal {
                    return Err(reading.error());
                }
            }
            record::start_and_goal(boards, Role::Start)
        });
        start.map_err(|error| error.about("the start"))
    }

    /// The size of a record's boards: the file's, else the one that its values state, else the one
    /// that the columns' names or one of its boards show.
    fn size_of(&self, value: ValueAt<'_, '_>) -> Result<Option<Size>> {
        let mut stated = StatedSize::default();
        for &at in &self.columns.sizes {
            stated.take(&self.names[at], &value(at).unwrap_or_default());
        }
        let stated = stated.size();
        if let (Some(known), Some(stated)) = (self.spec.size, stated)
            && known != stated
        {
            let cause = format!("this record says {stated}, where the boards are {known}");
            return Err(Error::input(cause));
        }
        let shown = |column: &BoardColumn| {
            let size = |reading: &Reading| Ok(reading.size());
            column.read(value, self.spec, |board| Some(board.size()), size).ok()?
        };
        let known = self.spec.size.or(stated).or(self.columns.shape);
        Ok(known.or_else(|| self.columns.boards().find_map(shown)))
    }
}

impl BoardColumn {
    /// Reads a record's value here. A bare packed board, which is the commonest value, goes straight
    /// to `of_board`. Any other is read in full, and goes to `of_reading`.
    fn read<T>(
        &self,
        value: ValueAt<'_, '_>,
        spec: BoardSpec,
        of_board: impl FnOnce(Board) -> T,
        of_reading: impl FnOnce(&Reading) -> Result<T>,
    ) -> Result<T> {
        let [only] = self.indices[..] else {
            let cells: Result<Vec<_>> = self.indices.iter().map(|&at| value(at)).collect();
            return of_reading(&Reading::of_cells(&cells?, spec));
        };
        let field = value(only)?;
        let text = lookup::field_at(&field, &self.path)?;
        match board::bare_packed_board(&text, spec) {
            Some(board) => Ok(of_board(board)),
            None => of_reading(&Reading::of(&text, spec)),
        }
    }
}
