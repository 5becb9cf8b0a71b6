//! What a run, or a part of one, has done.

use std::collections::BTreeMap;

use crate::grade::{Score, Scores, Verdict};
use crate::message::Message;
use crate::puzzle::Notation;
use crate::remedy::Remedy;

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
    /// The other notation for moves, and the number of failed answers that would pass in it.
    pub(super) other_notation: Option<(Notation, u64)>,
}

impl Summary {
    /// The rows that a run which [summarizes](crate::Bulk::summarize) has written: each group's
    /// name and score, and last `all`. A group whose value is `all` has it in quotes. If several
    /// columns group the scores, the name is their values, separated by tabs.
    pub fn scores(&self) -> Vec<(String, Score)> {
        self.scores.rows(1).map(|(values, score)| (values.join("\t"), score)).collect()
    }

    pub(super) fn count_other_notation(&mut self, notation: Notation, count: u64) {
        let (_, total) = self.other_notation.get_or_insert((notation, 0));
        *total += count;
    }

    /// A note if the answers seem to be in the other notation. One such answer is a slip. But ten,
    /// or more than have passed, suggest that the user has left out the flag.
    pub(super) fn note_on_notation(&self) -> Option<Message> {
        let passing = self.verdicts.iter().filter(|(verdict, _)| verdict.passes());
        let passed: u64 = passing.map(|(_, count)| count).sum();
        let (other, count) = self.other_notation?;
        let may_be_slips = count < 10 && count <= passed;
        if may_be_slips {
            return None;
        }
        let note = format!(
            "{count} of the answers that fail would pass as moves of the {other}; if they are meant so, give "
        );
        Some(Message::from(note).remedy(Remedy::Notation(other.to_string()), ""))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.records += other.records;
        self.bad += other.bad;
        self.scores.add(other.scores);
        if let Some((notation, count)) = other.other_notation {
            self.count_other_notation(notation, count);
        }
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
    }
}
