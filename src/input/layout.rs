//! What a file's start settles about all its records.

use super::board::Spec;
use super::finder::Finder;
use super::free_text::{FreeText, Grids, Pairing};
use super::members::Members;
use super::table::Schema;
use super::text::Place;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Size};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(super) form: Form,
    /// The goal of records that bring none.
    pub(super) goal: Option<Board>,
    /// Whether that is only the default, which gives way to a record's own.
    pub(super) assumes_goal: bool,
    pub(super) count: Option<Count>,
    /// Where the first record begins.
    pub(crate) body: Place,
    /// The guesses that went into it.
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Text(FreeText),
    /// Every board, whatever stands around it.
    Scan {
        finder: Finder,
        pairs: bool,
    },
    Csv {
        table: Schema,
        delimiter: u8,
    },
    /// With the first record's keys. Without `members`, each object is a line.
    Json {
        table: Schema,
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
        let mut layout =
            Self { form, goal: None, assumes_goal: false, count: None, body, notes: Vec::new() };
        let columns = layout.table().map(|table| &table.columns);
        layout.notes = columns.iter().flat_map(|columns| columns.notes()).cloned().collect();
        layout
    }

    pub(super) fn note(&mut self, note: &str) {
        self.notes.push(note.into());
    }

    fn table(&self) -> Option<&Schema> {
        match &self.form {
            Form::Text(_) | Form::Scan { .. } => None,
            Form::Csv { table, .. } | Form::Json { table, .. } => Some(table),
        }
    }

    pub(super) fn spec(&self) -> Spec {
        match &self.form {
            Form::Text(text) => text.groups.spec,
            Form::Scan { finder, .. } => finder.spec,
            Form::Csv { table, .. } | Form::Json { table, .. } => table.spec,
        }
    }

    /// The size of every board, if the first records showed it.
    pub(crate) fn size(&self) -> Option<Size> {
        self.spec().size
    }

    /// Whether the records bring no goals, and nothing in the file gives one.
    pub(super) fn lacks_a_goal(&self) -> bool {
        self.goal.is_none()
            && match &self.form {
                Form::Text(text) => text.pairing == Pairing::Starts,
                Form::Scan { pairs, .. } => !pairs,
                Form::Csv { table, .. } | Form::Json { table, .. } => !table.has_goals,
            }
    }

    /// The header, or the first record's keys. Free text has none.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.form {
            Form::Text(_) | Form::Scan { .. } => None,
            Form::Csv { table: Schema { names, .. }, .. } | Form::Json { keys: names, .. } => {
                Some(names)
            }
        }
    }

    /// The header, or the paths of the first record's values, as far as they lead through objects.
    pub(crate) fn paths(&self) -> &[String] {
        self.table().map_or(&[], |table| &table.names)
    }

    /// Whether each record names its own columns.
    pub(crate) fn has_objects(&self) -> bool {
        matches!(self.form, Form::Json { .. })
    }

    /// Whether the first record has nothing beside its boards.
    pub(crate) fn has_only_boards(&self) -> bool {
        let has_only_boards =
            |table: &Schema| table.columns.of_boards().flatten().count() == table.names.len();
        self.table().is_none_or(has_only_boards)
    }

    /// The JSON array or object whose members the records are.
    pub(super) fn members(&mut self) -> Option<&mut Members> {
        match &mut self.form {
            Form::Text(text) => match &mut text.groups.grids {
                Grids::Json(members) => Some(members),
                _ => None,
            },
            Form::Csv { .. } | Form::Scan { .. } => None,
            Form::Json { members, .. } => members.as_mut(),
        }
    }

    /// Whether a record is likely to begin after any line end.
    pub(crate) fn splits_at_lines(&self) -> bool {
        match &self.form {
            Form::Text(text) => !matches!(text.groups.grids, Grids::Json(_)),
            Form::Scan { .. } => false,
            Form::Csv { .. } => true,
            Form::Json { members, .. } => members.is_none(),
        }
    }

    /// What a person should be told once reading has ended at this place: after all its `records`,
    /// or by an error.
    pub(crate) fn closing_notes(&self, end: Place, records: Option<u64>) -> Vec<String> {
        let own = records.and_then(|records| match &self.form {
            Form::Scan { finder, pairs } => {
                let (boards, size) = (records << u8::from(*pairs), finder.spec.usual_size());
                let plural = if boards == 1 { "" } else { "s" };
                Some(format!("the scan found {boards} board{plural} of size {size}"))
            }
            Form::Text(text) if text.may_be_pairs && records > 0 && records.is_multiple_of(2) => {
                Some("each board is read as a start; if they go two by two, start then goal, give --pairs".into())
            }
            _ => None,
        });
        end.tally.notes().chain(own).collect()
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
