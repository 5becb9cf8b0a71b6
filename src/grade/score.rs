//! Totals of grades, by distance or by a column's value.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::judge::Judgement;
use super::verdict::Verdict;

const TOTAL: &str = "all";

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
    /// Those that pass by their moves, where the distance is known.
    measured: u64,
    /// The moves that those wasted.
    wasted: u64,
}

impl Score {
    /// The mean number of wasted moves in the answers that are optimal or
    /// [longer](Verdict::Longer), if there are any whose puzzle's distance is known.
    pub fn mean_wasted(&self) -> Option<f64> {
        (self.measured > 0).then(|| self.wasted as f64 / self.measured as f64)
    }

    fn of(judgement: &Judgement<'_>) -> Self {
        let verdict = judgement.verdict;
        let lengths = judgement.played().zip(judgement.shortest()).filter(|_| verdict.passes());
        let wasted = lengths.map(|(played, shortest)| played.saturating_sub(shortest.into()));
        Self {
            records: 1,
            solved: verdict.passes().into(),
            optimal: verdict.is_optimal().into(),
            unreadable: (verdict == Verdict::Unreadable).into(),
            measured: wasted.is_some().into(),
            wasted: wasted.unwrap_or(0) as u64,
        }
    }

    fn add(&mut self, other: Self) {
        self.records += other.records;
        self.solved += other.solved;
        self.optimal += other.optimal;
        self.unreadable += other.unreadable;
        self.measured += other.measured;
        self.wasted += other.wasted;
    }
}

/// A score for each group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    /// -1 is unsolvable.
    by_distance: BTreeMap<i32, Score>,
    /// By a record's value in each of the columns that group the scores.
    by_values: BTreeMap<Box<[Box<str>]>, Score>,
}

impl Scores {
    /// Counts an answer under these values or, with none, under its puzzle's distance.
    pub(crate) fn count(&mut self, values: &[Box<str>], judgement: &Judgement<'_>) {
        let score = Score::of(judgement);
        let distance = judgement.bounds.map_or(Some(-1), |bounds| bounds.exact().map(i32::from));
        match (values, distance) {
            ([], Some(distance)) => self.by_distance.entry(distance).or_default().add(score),
            ([], None) => self.by_values.entry(["unknown".into()].into()).or_default().add(score),
            // The values are copied only for a new group.
            _ => match self.by_values.get_mut(values) {
                Some(total) => total.add(score),
                None => self.by_values.entry(values.into()).or_default().add(score),
            },
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (distance, score) in other.by_distance {
            self.by_distance.entry(distance).or_default().add(score);
        }
        for (values, score) in other.by_values {
            self.by_values.entry(values).or_default().add(score);
        }
    }

    /// Each group's values and score, and then the total's, which is `all` in each of so many
    /// `columns`. In each column, numbers come first, in rising order.
    pub(crate) fn rows(
        &self,
        columns: usize,
    ) -> impl Iterator<Item = (Vec<String>, Score)> + Clone {
        let mut total = Score::default();
        for score in self.by_distance.values().chain(self.by_values.values()) {
            total.add(*score);
        }
        let mut groups: Vec<_> = self.by_values.iter().collect();
        groups.sort_by(|(a, _), (b, _)| {
            let mut orders = a.iter().zip(b.iter()).map(|(a, b)| compare_values(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        let distances =
            self.by_distance.iter().map(|(distance, score)| (vec![distance.to_string()], *score));
        let groups = groups.into_iter().map(|(values, score)| {
            (values.iter().map(|value| unlike_the_total(value)).collect(), *score)
        });
        distances.chain(groups).chain([(vec![TOTAL.into(); columns], total)])
    }
}

fn compare_values(a: &str, b: &str) -> Ordering {
    let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then(a.cmp(b))
}

/// A value of `all` is put in quotes. So is `"all"`, to be told from that in turn.
fn unlike_the_total(name: &str) -> String {
    if name.trim_matches('"') == TOTAL { format!("\"{name}\"") } else { name.into() }
}
