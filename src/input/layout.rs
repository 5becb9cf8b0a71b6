//! What a file's start settles about all its records.

use super::free_text::{FreeText, Grids};
use super::members::Members;
use super::table::Table;
use super::text::Place;
use crate::error::{Error, Result};
use crate::puzzle::Board;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(super) form: Form,
    /// The goal of records that bring none.
    pub(super) goal: Option<Board>,
    pub(super) count: Option<Count>,
    /// Where the first record begins.
    pub(crate) body: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Text(FreeText),
    Csv {
        table: Table,
        delimiter: u8,
    },
    /// With the first record's keys. Without `members`, each object is a line.
    Json {
        table: Table,
        keys: Vec<String>,
        members: Option<Members>,
    },
}

/// The number of records that a file says it has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub(super) records: u64,
    /// The lines before it.
    pub(super) lines: u64,
    /// Whether it could instead be the side of a single record's boards.
    pub(super) may_be_side: bool,
}

impl Layout {
    pub(super) fn new(form: Form, body: Place) -> Self {
        Self { form, goal: None, count: None, body }
    }

    /// The header, or the first record's keys. Free text has none.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.form {
            Form::Text(_) => None,
            Form::Csv { table: Table { names, .. }, .. } | Form::Json { keys: names, .. } => {
                Some(names)
            }
        }
    }

    /// Whether each record names its own columns.
    pub(crate) fn has_objects(&self) -> bool {
        matches!(self.form, Form::Json { .. })
    }

    /// Whether the first record has nothing beside its boards.
    pub(crate) fn has_only_boards(&self) -> bool {
        match &self.form {
            Form::Text(_) => true,
            Form::Csv { table, .. } | Form::Json { table, .. } => {
                let goal = table.columns.goal.as_ref().map_or(0, Vec::len);
                table.columns.start.len() + goal == table.names.len()
            }
        }
    }

    /// The JSON array or object whose members the records are.
    pub(super) fn members(&mut self) -> Option<&mut Members> {
        match &mut self.form {
            Form::Text(text) => match &mut text.groups.grids {
                Grids::Json(members) => Some(members),
                _ => None,
            },
            Form::Csv { .. } => None,
            Form::Json { members, .. } => members.as_mut(),
        }
    }

    /// Whether a record is likely to begin after any line end.
    pub(crate) fn splits_at_lines(&self) -> bool {
        match &self.form {
            Form::Text(text) => !matches!(text.groups.grids, Grids::Json(_)),
            Form::Csv { .. } => true,
            Form::Json { members, .. } => members.is_none(),
        }
    }

    /// Checks the number of records, once all are read.
    pub(crate) fn check_count(&self, found: u64) -> Result<()> {
        match self.count {
            Some(Count { records, lines, may_be_side })
                if found != records && !(may_be_side && found == 1) =>
            {
                let cause = format!("this line announces {records} records, but {found} follow");
                Err(Error::input(cause).below(lines))
            }
            _ => Ok(()),
        }
    }
}
