//! What a run, or a part of one, has done.

use std::collections::BTreeMap;
use std::io::Write;

use crate::error::{Error, Result};
use crate::grade::{Score, Scores, Verdict};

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
}

impl Summary {
    /// The rows that a run which [summarizes](crate::Bulk::summarize) has written: each group's name and
    /// score, and last `all`.
    pub fn scores(&self) -> Vec<(String, Score)> {
        self.scores.rows()
    }

    pub(super) fn add(&mut self, other: Self) {
        self.records += other.records;
        self.bad += other.bad;
        self.scores.add(other.scores);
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
