//! Records that have been read, and wait to be answered together.
//!
//! The solver is several times faster on a batch than on one pair at a time. A record's own text is
//! gone by then, so the user's half of its row is written as soon as it is read, and kept here.

use std::ops::Range;

use super::job::{Job, Settings};
use crate::error::Result;
use crate::kernel::BATCH;
use crate::output::{OutputValue, RowNames};
use crate::puzzle::Board;
use crate::solver::BatchResults;

/// A batch is full when its rows have this many bytes, however few they are.
const MOST_TEXT: usize = 1 << 18;

/// A batch of records.
#[derive(Default)]
pub(super) struct PendingRecords {
    pairs: Vec<(Board, Board)>,
    /// The user's halves of their rows, end to end.
    text: Vec<u8>,
    /// For each record, its part of that text and the names for its results.
    rows: Vec<(Range<usize>, RowNames)>,
    results: BatchResults,
}

/// A record, and the row that has been begun for it.
pub(super) struct PendingRow<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    /// What `Sheet::begin_row` wrote.
    pub(super) user_half: &'a [u8],
    /// What it returned, for `Sheet::end_row`.
    pub(super) names: Option<&'a [String]>,
}

impl PendingRecords {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn is_full(&self) -> bool {
        // A search may run out of time. Its record waits alone, so that it can fail alone.
        let needs_search =
            self.pairs.first().is_some_and(|(_, goal)| !goal.size().has_whole_table());
        self.len() == BATCH || self.text.len() > MOST_TEXT || needs_search
    }

    /// Adds a record. `begin_row` writes the user's half of its row.
    #[inline]
    pub(super) fn push(
        &mut self,
        pair: (Board, Board),
        begin_row: impl FnOnce(&mut Vec<u8>) -> Result<RowNames>,
    ) -> Result<()> {
        let start = self.text.len();
        let names = begin_row(&mut self.text)?;
        self.rows.push((start..self.text.len(), names));
        self.pairs.push(pair);
        Ok(())
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = PendingRow<'_>> {
        self.pairs.iter().zip(&self.rows).map(|((start, goal), (span, names))| PendingRow {
            start,
            goal,
            user_half: &self.text[span.clone()],
            names: names.as_deref(),
        })
    }

    pub(super) fn clear(&mut self) {
        self.pairs.clear();
        self.rows.clear();
        self.text.clear();
    }

    /// Writes the rows, with their distances and any moves that were asked for.
    pub(super) fn answer(&mut self, job: &Job<'_>, out: &mut Vec<u8>) -> Result<()> {
        let Settings { solver, solve, hint, ref style, .. } = *job.settings;
        let order = style.order();
        solver.batch_results(&self.pairs, solve.then_some(order), hint, &mut self.results)?;
        let results = &self.results;
        let move_columns = usize::from(solve) + usize::from(hint);
        // The solutions lie end to end, and each is as long as its distance.
        let mut solutions = &results.solutions[..];
        let mut best_moves = Vec::new();
        let mut solution_text = Vec::new();
        let mut hint_text = Vec::new();
        for (number, row) in self.rows().enumerate() {
            let distance = results.distances[number];
            solution_text.clear();
            if solve && let Some(bounds) = distance {
                let (solution, rest) = solutions.split_at(bounds.at_most().into());
                style.write_solution(&mut solution_text, row.start, solution);
                solutions = rest;
            }
            if hint {
                best_moves.clear();
                best_moves.extend(results.hints[number].sorted(order));
                hint_text.clear();
                style.write_hint(&mut hint_text, row.start, &best_moves);
            }

            // These arrays are cut to the columns that the run has, which spares each row a `Vec`.
            let first_moves =
                OutputValue::SafeText(if solve { &solution_text } else { &hint_text });
            out.extend_from_slice(row.user_half);
            if job.settings.has_columns_of_bounds() {
                // A run with bounds has no hints.
                let [distance, at_least, at_most] = OutputValue::distance_and_bounds(distance);
                let values = [distance, at_least, at_most, first_moves];
                job.sheet.end_row(out, row.names, &values[..3 + move_columns]);
            } else {
                let values =
                    [OutputValue::Bounds(distance), first_moves, OutputValue::SafeText(&hint_text)];
                job.sheet.end_row(out, row.names, &values[..1 + move_columns]);
            }
        }
        Ok(())
    }
}
