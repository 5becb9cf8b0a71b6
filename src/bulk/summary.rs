//! What a run, or a part of one, has done.

use std::collections::BTreeMap;
use std::io::Write;

use crate::error::{Error, Result};
use crate::grade::{Score, Scores, Verdict};
use crate::style::Notation;

/// What a [`Bulk`](crate::Bulk) run has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The records read, bad ones included.
    pub records: u64,
    /// The bad records that the run went on past.
    pub bad: u64,
    /// The number of answers with each verdict, if answers were graded.
    pub verdicts: BTreeMap<Verdict, u64>,
    pub(super) scores: Scores,
    /// The other notation, and the answers that fail and would pass in it.
    pub(super) other_notation: Option<(Notation, u64)>,
}

impl Summary {
    /// The rows that a run which [summarizes](crate::Bulk::summarize) has written: each group's name and
    /// score, and last `all`. A group whose value is `all` has it in quotes.
    pub fn scores(&self) -> Vec<(String, Score)> {
        self.scores.rows().collect()
    }

    pub(super) fn count_other_notation(&mut self, (notation, count): (Notation, u64)) {
        self.other_notation.get_or_insert((notation, 0)).1 += count;
    }

    /// One such answer is a slip. Ten, or more than pass, suggest that the flag is missing.
    pub(super) fn note_on_notation(&self) -> Option<String> {
        let passing = self.verdicts.iter().filter(|(verdict, _)| verdict.passes());
        let passed: u64 = passing.map(|(_, count)| count).sum();
        let (other, count) = self.other_notation.filter(|&(_, count)| count > passed.min(9))?;
        Some(format!(
            "{count} of the answers that fail would pass as moves of the {other}; if they are meant so, give --notation {other}"
        ))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.records += other.records;
        self.bad += other.bad;
        self.scores.add(other.scores);
        if let Some(counted) = other.other_notation {
            self.count_other_notation(counted);
        }
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
    }
}

/// The output for some records, and their summary.
#[derive(Default)]
pub(super) struct Answers {
    pub(super) text: Vec<u8>,
    pub(super) summary: Summary,
}

impl Answers {
    /// Whether the text should be written before more is added. A short record can have a long
    /// row, under a wide header.
    pub(super) fn is_full(&self) -> bool {
        self.text.len() > 4 << 20
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.summary = Summary::default();
    }

    pub(super) fn prepend(&mut self, earlier: &mut Self) {
        self.text.splice(..0, earlier.text.drain(..));
        self.summary.add(std::mem::take(&mut earlier.summary));
    }

    /// Moves the text to `out`, and the summary into `total`.
    pub(super) fn write(&mut self, out: &mut dyn Write, total: &mut Summary) -> Result<()> {
        total.add(std::mem::take(&mut self.summary));
        write(out, &self.text).map(|()| self.text.clear())
    }
}

pub(super) fn write(out: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(|error| Error::io("write the output", &error))
}
