//! Records that are read, and wait to be answered together.

use std::ops::Range;

use super::job::Job;
use crate::error::Result;
use crate::kernel::{BATCH, UNSOLVABLE};
use crate::output::{self, Value};
use crate::puzzle::Board;
use crate::style::Format;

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

    pub(super) fn is_full(&self) -> bool {
        self.len() == BATCH || self.text.len() > MOST_TEXT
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
        let (solver, style, order) = (settings.solver, &settings.style, settings.style.order());
        let (distances, solutions) = match settings.solve {
            true => solver.solve_batch(&self.pairs, order)?,
            false => (solver.distances(&self.pairs)?, Vec::new()),
        };
        if settings.format == Format::Plain && settings.gives_only_distances() {
            let bytes: Vec<_> = distances.iter().map(|found| found.unwrap_or(UNSOLVABLE)).collect();
            output::write_distances(out, &bytes);
            return Ok(());
        }
        let (mut solutions, mut moves) = (solutions.as_slice(), Vec::new());
        let columns = 1 + usize::from(settings.solve) + usize::from(settings.hint);
        for (((start, goal), half, names), distance) in self.rows().zip(distances) {
            moves.clear();
            if settings.solve {
                let own = solutions
                    .split_off(..usize::from(distance.unwrap_or(0)))
                    .expect("each solution is as long as its distance");
                style.write_moves(&mut moves, start, own, true);
            }
            let solution_len = moves.len();
            if settings.hint {
                style.write_moves(&mut moves, start, &solver.hint(start, goal, order)?, false);
            }
            let (solution, hint) = moves.split_at(solution_len);
            let first = Value::Moves(if settings.solve { solution } else { hint });
            let values = [Value::Distance(distance), first, Value::Moves(hint)];
            out.extend_from_slice(half);
            job.sheet.end_row(out, names, &values[..columns]);
        }
        Ok(())
    }
}
