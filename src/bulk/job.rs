//! What a run was asked to do, and what its threads know about one input.

use crate::error::Error;
use crate::grade::{Grading, TableColumns};
use crate::input::{Decoder, Layout, Place, ReadOptions};
use crate::kernel::Kernel;
use crate::message::Message;
use crate::output::{GradeColumns, Sheet};
use crate::puzzle::{Format, Style};
use crate::solver::Solver;

/// The choices made on a [`Bulk`](super::Bulk), whose methods describe them.
#[derive(Clone, Debug)]
pub(super) struct Settings<'a> {
    pub(super) solver: &'a Solver,
    pub(super) options: ReadOptions,
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) escape_formulas: bool,
    pub(super) solve: bool,
    pub(super) hint: bool,
    pub(super) check: bool,
    pub(super) grading: Grading,
    pub(super) summarize: bool,
}

impl Settings<'_> {
    /// The format of each record's row. A summary has no such rows, so it needs no header for them.
    pub(super) fn row_format(&self) -> Format {
        if self.summarize { Format::Plain } else { self.format }
    }

    pub(super) fn grade_columns(&self) -> GradeColumns {
        let has_extracted = self.grading.extraction.applies();
        GradeColumns { has_bounds: self.has_columns_of_bounds(), has_extracted }
    }

    /// Whether `at_least` and `at_most` follow `distance`.
    pub(super) fn has_columns_of_bounds(&self) -> bool {
        self.solver.is_quick && self.format != Format::Plain
    }

    pub(super) fn note(&self, note: Message) {
        self.solver.context.note(note);
    }

    /// Passes on the reader's notes about an input, unless the options ask for quiet.
    pub(super) fn note_on_reading(&self, name: &str, notes: impl IntoIterator<Item = Message>) {
        if self.options.quiet {
            return;
        }
        for note in notes {
            self.note(note.about(name));
        }
    }
}

/// All that is fixed while one input is answered.
pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings<'a>,
    pub(super) kernel: Kernel,
    /// The input's name, for messages.
    pub(super) name: &'a str,
    pub(super) layout: &'a Layout,
    pub(super) sheet: &'a Sheet,
    /// The columns that hold the answers, if the run grades them.
    pub(super) graded_columns: Option<TableColumns>,
}

impl Job<'_> {
    /// Gives the notes that have to wait until reading has ended. `records` is their number, or
    /// `None` if an error ended it.
    pub(super) fn note_at_end(&self, decoder: &mut Decoder, end: Place, records: Option<u64>) {
        let notes = self.layout.closing_notes(end, records);
        self.settings.note_on_reading(self.name, decoder.take_note().into_iter().chain(notes));
        if let Some(records) = records
            && let Some(note) = self.layout.note_on_pairing(records)
        {
            self.settings.note(note.about(self.name));
        }
    }

    /// Adds to an error this input's name, and the line that follows `lines_before` others.
    pub(super) fn locate(&self, error: Error, lines_before: u64) -> Error {
        error.below(lines_before).in_file(self.name)
    }
}
