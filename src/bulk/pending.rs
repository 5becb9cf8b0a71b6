//! Records that are read, and wait to be answered together.

use std::ops::Range;

use super::job::{Job, Settings};
use crate::error::Result;
use crate::kernel::BATCH;
use crate::output::Value;
use crate::puzzle::Board;

/// Long rows wait in smaller batches.
const MOST_TEXT: usize = 1 << 18;

/// jiugong's names for the columns of one row, if the usual ones are taken there.
pub(super) type Names = Option<Vec<String>>;

#[derive(Default)]
pub(super) struct Pending {
    pairs: Vec<(Board, Board)>,
    /// The user's halves of their rows, end to end.
    text: Vec<u8>,
    rows: Vec<(Range<usize>, Names)>,
}

impl Pending {
    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// A record that takes a search waits alone, so that it can fail alone.
    pub(super) fn is_full(&self) -> bool {
        self.len() == BATCH
            || self.text.len() > MOST_TEXT
            || self.pairs.first().is_some_and(|(_, goal)| !goal.size().has_whole_table())
    }

    /// Adds a record. `begin_row` writes the user's half of its row.
    #[inline]
    pub(super) fn push(
        &mut self,
        pair: (Board, Board),
        begin_row: impl FnOnce(&mut Vec<u8>) -> Result<Names>,
    ) -> Result<()> {
        let start = self.text.len();
        let names = begin_row(&mut self.text)?;
        self.rows.push((start..self.text.len(), names));
        self.pairs.push(pair);
        Ok(())
    }

    /// Each record, the user's half of its row, and jiugong's names for the other half.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&(Board, Board), &[u8], Option<&[String]>)> {
        let rows = self.pairs.iter().zip(&self.rows);
        rows.map(|(pair, (span, names))| (pair, &self.text[span.clone()], names.as_deref()))
    }

    pub(super) fn clear(&mut self) {
        self.pairs.clear();
        self.rows.clear();
        self.text.clear();
    }

    /// Writes the rows, with their distances and any moves that were asked for.
    pub(super) fn answer(&self, job: &Job<'_>, out: &mut Vec<u8>) -> Result<()> {
        let settings = job.settings;
        let Settings { solve, hint, ref style, .. } = *settings;
        let order = style.order();
        let labels = settings.solver.label(&self.pairs, solve.then_some(order), hint)?;
        let (mut solutions, mut text, mut best) = (&labels.solutions[..], Vec::new(), Vec::new());
        for (number, ((start, _), half, names)) in self.rows().enumerate() {
            let distance = labels.distances[number];
            text.clear();
            if let Some(bounds) = distance.filter(|_| solve) {
                let own = solutions.split_off(..usize::from(bounds.at_most()));
                style.write_moves(&mut text, start, own.expect("it is as long as its bound"), true);
            }
            let solution_len = text.len();
            if hint {
                best.splice(.., labels.hints[number].sorted(order));
                style.write_moves(&mut text, start, &best, false);
            }
            let (solution, hinted) = text.split_at(solution_len);
            let first = Value::Moves(if solve { solution } else { hinted });
            let moves = usize::from(solve) + usize::from(hint);
            out.extend_from_slice(half);
            if settings.has_columns_of_bounds() {
                let [distance, at_least, at_most] = Value::columns_of(distance);
                job.sheet.end_row(out, names, &[distance, at_least, at_most, first][..3 + moves]);
            } else {
                let values = [Value::Bounds(distance), first, Value::Moves(hinted)];
                job.sheet.end_row(out, names, &values[..1 + moves]);
            }
        }
        Ok(())
    }
}
