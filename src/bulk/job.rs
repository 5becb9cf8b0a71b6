//! What a run was asked to do, and what its threads share on one input.

use crate::error::Error;
use crate::grade::{Grading, TableColumns};
use crate::input::{Decoder, Layout, Place, ReadOptions};
use crate::kernel::Kernel;
use crate::output::{GradeColumns, Sheet};
use crate::solver::Solver;
use crate::style::{Format, Style};

#[derive(Clone, Debug)]
pub(super) struct Settings<'a> {
    pub(super) solver: &'a Solver,
    pub(super) options: ReadOptions,
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) escape: bool,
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

    pub(super) fn note(&self, name: &str, notes: impl IntoIterator<Item = String>) {
        for note in notes.into_iter().filter(|_| !self.options.quiet) {
            self.solver.context.note(&format!("{name}: {note}"));
        }
    }
}

pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings<'a>,
    pub(super) kernel: Kernel,
    pub(super) name: &'a str,
    pub(super) layout: &'a Layout,
    pub(super) sheet: &'a Sheet,
    /// The columns to grade.
    pub(super) answers: Option<TableColumns>,
}

impl Job<'_> {
    /// Gives the notes that wait until reading has ended: after all its `records`, or by an error.
    pub(super) fn note_at_end(&self, decoder: &mut Decoder, end: Place, records: Option<u64>) {
        let notes = self.layout.closing_notes(end, records);
        self.settings.note(self.name, decoder.take_note().into_iter().chain(notes));
    }

    /// Places an error in this input, below so many lines.
    pub(super) fn place(&self, error: Error, lines: u64) -> Error {
        error.below(lines).in_file(self.name)
    }
}
