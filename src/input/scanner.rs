//! Reads one record after another, in a layout that is known.

use std::ops::Range;

use super::csv::Row;
use super::free_text::Lead;
use super::json::Object;
use super::layout::{Form, Layout};
use super::record::{self, Entry};
use super::table::Table;
use super::text::{Feed, Stop};
use crate::error::Error;
use crate::kernel::Field;
use crate::puzzle::Board;

pub(crate) struct Pair {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    /// The lines before it.
    pub(crate) lines: u64,
}

/// The user's own columns in the last record, good or bad.
#[derive(Clone, Copy)]
pub(crate) enum Fields<'a> {
    None,
    Csv(&'a Row),
    Json(&'a Object),
}

pub(crate) struct Scanner {
    pub(super) layout: Layout,
    /// Whether the text of the fields is wanted, and so must be whole.
    keeps_fields: bool,
    row: Row,
    object: Object,
}

impl Scanner {
    pub(crate) fn new(layout: &Layout, keeps_fields: bool) -> Self {
        let delimiter =
            if let Form::Csv { delimiter, .. } = layout.form { delimiter } else { b',' };
        let keeps_fields = keeps_fields && layout.names().is_some();
        Self {
            layout: layout.clone(),
            keeps_fields,
            row: Row::new(delimiter),
            object: Object::default(),
        }
    }

    pub(crate) fn fields(&self) -> Fields<'_> {
        match self.layout.form {
            Form::Text(_) => Fields::None,
            Form::Csv { .. } => Fields::Csv(&self.row),
            Form::Json { .. } => Fields::Json(&self.object),
        }
    }

    /// The next record, or `None` at the input's end.
    pub(crate) fn next(&mut self, feed: &mut Feed<'_>) -> Result<Option<Pair>, Stop> {
        let found = self.read(feed);
        if !matches!(found, Err(Stop::More)) {
            feed.commit();
        }
        let Some(Entry { start, goal, lines }) = found? else { return Ok(None) };
        match (goal, self.layout.goal) {
            (Some(goal), None) | (None, Some(goal)) => Ok(Some(Pair { start, goal, lines })),
            (None, None) => Err(Error::input("the goal is missing").below(lines).into()),
            (Some(_), Some(_)) => Err(record::two_goals().below(lines).into()),
        }
    }

    /// The next record as it is written. Its bytes are then those since the feed's mark.
    fn read(&mut self, feed: &mut Feed<'_>) -> Result<Option<Entry>, Stop> {
        let found = match &self.layout.form {
            Form::Text(text) => text.next(feed)?,
            Form::Csv { table, .. } => table.next_row(&mut self.row, feed)?,
            Form::Json { table, members, .. } => {
                table.next_object(*members, &mut self.object, feed)?
            }
        };
        if let Some(entry) = found
            && self.keeps_fields
            && str::from_utf8(feed.since(feed.mark)).is_err()
        {
            let cause = "this record is not in the encoding of the text before it: name the right one with --encoding";
            return Err(Error::input(cause).below(entry.lines).into());
        }
        Ok(found)
    }

    /// The fields of the last record, whose bytes these are, that may hold anything of their class
    /// and leave its boards as they are. Each has its column's number.
    #[expect(dead_code)]
    fn other_fields(&self, record: &[u8]) -> Option<Vec<(usize, Range<usize>, Field)>> {
        let find = |text: &str| memchr::memmem::find(record, text.trim_end().as_bytes());
        let is_free = |table: &Table, name: &str| {
            table.deciding_names().all(|own| !own.to_lowercase().starts_with(&name.to_lowercase()))
        };
        Some(match &self.layout.form {
            Form::Text(text) => {
                let id = record.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let ends_id = |end: char| id > 0 && record.get(id) == Some(&(end as u8));
                let has_id = matches!(text.groups.lead, Lead::Id { end, .. } if ends_id(end));
                Vec::from_iter(has_id.then_some((0, 0..id, Field::Digits)))
            }
            Form::Csv { table, delimiter } => {
                let (first, spans) = (find(&self.row.written)?, self.row.spans.iter().enumerate());
                let free = spans.filter(|(at, _)| {
                    *at < table.names.len() && table.deciding_columns().all(|own| own != *at)
                });
                free.map(|(at, span)| {
                    (at, first + span.start..first + span.end, Field::Csv(*delimiter))
                })
                .collect()
            }
            Form::Json { table, .. } => {
                let (first, members) =
                    (find(&self.object.text)?, self.object.members.iter().enumerate());
                let keys = self.object.names();
                let free = members.filter(|(at, _)| is_free(table, &keys[*at]));
                free.map(|(at, [_, span])| (at, first + span.start..first + span.end, Field::Json))
                    .collect()
            }
        })
    }
}
