//! Totals of grades, by distance or by a column's value.

use std::collections::BTreeMap;

use super::judge::Judgement;
use super::verdict::Verdict;

/// The totals of a group of graded answers. See [`Bulk::summarize`](crate::Bulk::summarize).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// All the answers.
    pub records: u64,
    /// Those that [pass](Verdict::passes).
    pub solved: u64,
    /// Those that are [optimal](Verdict::Optimal) or [right](Verdict::Right).
    pub optimal: u64,
    /// Those that are [unreadable](Verdict::Unreadable).
    pub unreadable: u64,
    /// Those that pass by their moves.
    paths: u64,
    /// The moves that those wasted.
    wasted: u64,
}

impl Score {
    /// The mean number of wasted moves in the answers that are optimal or
    /// [longer](Verdict::Longer), if there are any.
    pub fn mean_wasted(&self) -> Option<f64> {
        (self.paths > 0).then(|| self.wasted as f64 / self.paths as f64)
    }

    fn of(judgement: &Judgement<'_>) -> Self {
        let verdict = judgement.verdict;
        let path = judgement.played.zip(judgement.shortest).filter(|_| verdict.passes());
        Self {
            records: 1,
            solved: verdict.passes().into(),
            optimal: matches!(verdict, Verdict::Optimal | Verdict::Right).into(),
            unreadable: (verdict == Verdict::Unreadable).into(),
            paths: path.is_some().into(),
            wasted: path
                .map_or(0, |(played, shortest)| played.saturating_sub(shortest.into()) as u64),
        }
    }

    fn add(&mut self, other: Self) {
        self.records += other.records;
        self.solved += other.solved;
        self.optimal += other.optimal;
        self.unreadable += other.unreadable;
        self.paths += other.paths;
        self.wasted += other.wasted;
    }
}

/// A score for each group. A run has groups of only one of the two kinds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    by_distance: BTreeMap<Option<u8>, Score>,
    by_value: BTreeMap<String, Score>,
}

impl Scores {
    /// Counts an answer under this value or, with none, under its puzzle's distance.
    pub(crate) fn count(&mut self, value: Option<&str>, judgement: &Judgement<'_>) {
        let score = Score::of(judgement);
        match value {
            None => self.by_distance.entry(judgement.shortest).or_default().add(score),
            Some(value) => match self.by_value.get_mut(value) {
                Some(total) => total.add(score),
                None => drop(self.by_value.insert(value.into(), score)),
            },
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (distance, score) in other.by_distance {
            self.by_distance.entry(distance).or_default().add(score);
        }
        for (value, score) in other.by_value {
            self.by_value.entry(value).or_default().add(score);
        }
    }

    /// The groups, with numbers in rising order before other values, and then `all`.
    pub(crate) fn rows(&self) -> Vec<(String, Score)> {
        let distances = self
            .by_distance
            .iter()
            .map(|(distance, score)| (distance.map_or(-1, i16::from).to_string(), *score));
        let values = self.by_value.iter().map(|(value, score)| (value.clone(), *score));
        let mut rows: Vec<_> = distances.chain(values).collect();
        let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        rows.sort_by(|(a, _), (b, _)| number(a).total_cmp(&number(b)));
        let mut all = Score::default();
        for (_, score) in &rows {
            all.add(*score);
        }
        rows.push(("all".into(), all));
        rows
    }
}
