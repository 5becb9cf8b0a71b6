//! What a file's start settles about all its records.

use std::ops::Range;

use super::columns::Columns;
use super::feed::Place;
use super::lines::{Framing, Lines};
use crate::error::{Error, Result};
use crate::puzzle::Board;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The size, the blank, the encoding and the framing.
    pub(super) lines: Lines,
    pub(super) form: Form,
    /// The goal of records that bring none.
    pub(super) goal: Option<Board>,
    /// The number of records that the file says it has, and the lines before that number.
    pub(super) count: Option<(u64, u64)>,
    /// Where the first record begins.
    pub(crate) body: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Text { pairing: Pairing, goal_first: bool },
    Csv { delimiter: u8, header: Vec<String>, columns: Columns },
    Json { keys: Vec<String>, columns: Columns },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pairing {
    OnOneLine,
    TwoByTwo,
    Starts,
}

impl Layout {
    /// The header, or the first record's keys. Free text has none.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.form {
            Form::Text { .. } => None,
            Form::Csv { header: names, .. } | Form::Json { keys: names, .. } => Some(names),
        }
    }

    /// Whether each record names its own columns.
    pub(crate) fn has_objects(&self) -> bool {
        matches!(self.form, Form::Json { .. })
    }

    /// Whether the first record has nothing beside its boards.
    pub(crate) fn has_only_boards(&self) -> bool {
        match &self.form {
            Form::Text { .. } => true,
            Form::Csv { header: names, columns, .. } | Form::Json { keys: names, columns } => {
                columns.start.len() + columns.goal.as_ref().map_or(0, Range::len) == names.len()
            }
        }
    }

    /// Whether a record is likely to begin after any line end.
    pub(crate) fn splits_at_lines(&self) -> bool {
        self.lines.framing == Framing::Lines
    }

    /// Checks the number of records, once all are read.
    pub(crate) fn check_count(&self, records: u64) -> Result<()> {
        match self.count {
            Some((count, lines)) if count != records => {
                let cause = format!("this line announces {count} records, but {records} follow");
                Err(Error::input(cause).below(lines))
            }
            _ => Ok(()),
        }
    }
}
