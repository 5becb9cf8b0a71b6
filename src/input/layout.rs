//! What a file's start settles about all its records.

use super::board::BoardSpec;
use super::free_text::{FreeText, GridStyle, TextPairing};
use super::scan::BoardScan;
use super::table::Schema;
use super::table::json_records::JsonRecords;
use super::text::Place;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// All that a [`Scanner`](super::Scanner) needs to read any record of a file, from any place in it.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(super) form: InputForm,
    /// The goal of records that bring none.
    pub(super) goal: Option<Board>,
    /// Whether that is only the default, which gives way to a record's own.
    pub(super) assumes_goal: bool,
    pub(super) count: Option<StatedCount>,
    /// Where the first record begins.
    pub(crate) body: Place,
    /// The guesses that went into it.
    pub(super) notes: Vec<Message>,
}

#[derive(Clone, Debug)]
pub(super) enum InputForm {
    Text(FreeText),
    /// Every board counts, whatever stands around it.
    Scan {
        scan: BoardScan,
        pairs: bool,
    },
    Csv {
        table: Schema,
        delimiter: u8,
    },
    /// JSON objects, of which the first has these `keys`. Without `records`, each object is a line.
    Json {
        table: Schema,
        keys: Vec<String>,
        records: Option<JsonRecords>,
    },
}

/// The number of records that a file says it has.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatedCount {
    pub(super) records: u64,
    /// The number of lines before it.
    pub(super) lines: u64,
    /// Whether it could instead be the side of a single record's boards.
    pub(super) may_be_side: bool,
}

impl Layout {
    pub(super) fn new(form: InputForm, body: Place) -> Self {
        let mut layout =
            Self { form, goal: None, assumes_goal: false, count: None, body, notes: Vec::new() };
        let note = layout.table().and_then(|table| table.columns.note.clone());
        layout.notes.extend(note);
        layout
    }

    fn table(&self) -> Option<&Schema> {
        match &self.form {
            InputForm::Text(_) | InputForm::Scan { .. } => None,
            InputForm::Csv { table, .. } | InputForm::Json { table, .. } => Some(table),
        }
    }

    pub(super) fn spec(&self) -> BoardSpec {
        match &self.form {
            InputForm::Text(text) => text.blocks.spec,
            InputForm::Scan { scan, .. } => scan.spec,
            InputForm::Csv { table, .. } | InputForm::Json { table, .. } => table.spec,
        }
    }

    /// The size of every board, if the first records showed it.
    pub(crate) fn size(&self) -> Option<Size> {
        self.spec().size
    }

    /// Whether the records bring no goals, and nothing in the file gives one.
    pub(super) fn lacks_a_goal(&self) -> bool {
        let are_starts = match &self.form {
            InputForm::Text(text) => text.pairing == TextPairing::Starts,
            InputForm::Scan { pairs, .. } => !pairs,
            InputForm::Csv { table, .. } | InputForm::Json { table, .. } => !table.has_goals,
        };
        are_starts && self.goal.is_none()
    }

    /// The header, or the first record's keys. Free text has none.
    pub(crate) fn names(&self) -> Option<&[String]> {
        match &self.form {
            InputForm::Text(_) | InputForm::Scan { .. } => None,
            InputForm::Csv { table, .. } => Some(&table.names),
            InputForm::Json { keys, .. } => Some(keys),
        }
    }

    /// The header, or the paths of the first record's values, as far as they lead through objects.
    pub(crate) fn paths(&self) -> &[String] {
        self.table().map_or(&[], |table| &table.names)
    }

    /// Whether each record names its own columns.
    pub(crate) fn has_objects(&self) -> bool {
        matches!(self.form, InputForm::Json { .. })
    }

    /// Those of [`Layout::names`] that hold no part of the start, the goal or the stated size.
    pub(crate) fn columns_beside_boards(&self) -> Vec<String> {
        let Some(table) = self.table() else { return Vec::new() };
        let columns = &table.columns;
        let taken: Vec<_> = columns.board_indices().chain(columns.sizes.iter().copied()).collect();
        let is_taken = |at: usize, name: &String| {
            if !self.has_objects() {
                return taken.contains(&at);
            }
            let within = format!("{name}.");
            let mut paths = taken.iter().map(|&at| &table.names[at]);
            paths.any(|path| path == name || path.starts_with(&within))
        };
        let names = self.names().unwrap_or_default().iter().enumerate();
        names.filter(|&(at, name)| !is_taken(at, name)).map(|(_, name)| name.clone()).collect()
    }

    /// The JSON array or object whose members the records are.
    pub(super) fn json_records(&mut self) -> Option<&mut JsonRecords> {
        match &mut self.form {
            InputForm::Text(text) => match &mut text.blocks.grids {
                GridStyle::Json(records) => Some(records),
                _ => None,
            },
            InputForm::Csv { .. } | InputForm::Scan { .. } => None,
            InputForm::Json { records, .. } => records.as_mut(),
        }
    }

    /// Whether a record is likely to begin after any line end.
    pub(crate) fn splits_at_lines(&self) -> bool {
        match &self.form {
            InputForm::Text(text) => !matches!(text.blocks.grids, GridStyle::Json(_)),
            InputForm::Scan { .. } => false,
            InputForm::Csv { .. } => true,
            InputForm::Json { records, .. } => records.is_none(),
        }
    }

    /// What a person should be told once reading has ended at this place: after all its `records`,
    /// or by an error.
    pub(crate) fn closing_notes(&self, end: Place, records: Option<u64>) -> Vec<Message> {
        let mut notes: Vec<_> = end.tally.notes().map(Message::from).collect();
        let Some(records) = records else { return notes };
        if let InputForm::Scan { scan, pairs } = self.form {
            let boards = if pairs { 2 * records } else { records };
            let size = scan.spec.usual_size();
            let plural = if boards == 1 { "" } else { "s" };
            notes.push(format!("the scan found {boards} board{plural} of size {size}").into());
        } else if self.assumes(TextPairing::Starts) && records > 0 && records.is_multiple_of(2) {
            let note =
                "each board is read as a start; if they go two by two, start then goal, give ";
            notes.push(Message::from(note).remedy(Remedy::Pairs, ""));
        }
        notes
    }

    /// What even a quiet run should say, once it has read so many records.
    pub(crate) fn note_on_pairing(&self, records: u64) -> Option<Message> {
        (self.assumes(TextPairing::TwoByTwo) && records > 1).then(|| {
            let note = "the boards are read two by two, start then goal; if all are starts, give ";
            Message::from(note).remedy(Remedy::Goal, "")
        })
    }

    /// Whether this is free text that has this pairing only because nothing says otherwise.
    fn assumes(&self, pairing: TextPairing) -> bool {
        let InputForm::Text(text) = &self.form else { return false };
        text.pairing == pairing && text.is_pairing_assumed
    }

    /// Refuses two columns of boards that could be the other way round. Only moves depend on that.
    pub(crate) fn check_start_is_known(&self) -> Result<()> {
        self.table().map_or(Ok(()), |table| table.columns.check_start_is_known(&table.names))
    }

    /// Checks the number of records, once all are read.
    pub(crate) fn check_count(&self, found: u64) -> Result<()> {
        let Some(StatedCount { records, lines, may_be_side }) = self.count else { return Ok(()) };
        if found == records || may_be_side && found == 1 {
            return Ok(());
        }
        let cause = format!("this line announces {records} records, but {found} follow");
        Err(Error::input(cause).below(lines))
    }
}
