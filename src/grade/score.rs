//! Totals of grades, by distance or by a column's value.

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
    paths: u64,
    /// The moves that those wasted.
    wasted: u64,
}

impl Score {
    /// The mean number of wasted moves in the answers that are optimal or
    /// [longer](Verdict::Longer), if there are any whose puzzle's distance is known.
    pub fn mean_wasted(&self) -> Option<f64> {
        (self.paths > 0).then(|| self.wasted as f64 / self.paths as f64)
    }

    fn of(judgement: &Judgement<'_>) -> Self {
        let verdict = judgement.verdict;
        let path = judgement.played.zip(judgement.shortest()).filter(|_| verdict.passes());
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

/// A score for each group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    /// -1 is unsolvable.
    by_distance: BTreeMap<i32, Score>,
    by_name: BTreeMap<Box<str>, Score>,
}

impl Scores {
    /// Counts an answer under this value or, with none, under its puzzle's distance.
    pub(crate) fn count(&mut self, value: Option<&str>, judgement: &Judgement<'_>) {
        let score = Score::of(judgement);
        let distance = judgement.bounds.map_or(Some(-1), |bounds| bounds.exact().map(i32::from));
        let name = match (value, distance) {
            (None, Some(distance)) => {
                return self.by_distance.entry(distance).or_default().add(score);
            }
            (None, None) => "unknown",
            (Some(value), _) => value,
        };
        match self.by_name.get_mut(name) {
            Some(total) => total.add(score),
            None => drop(self.by_name.insert(name.into(), score)),
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (distance, score) in other.by_distance {
            self.by_distance.entry(distance).or_default().add(score);
        }
        for (name, score) in other.by_name {
            self.by_name.entry(name).or_default().add(score);
        }
    }

    /// The groups, with numbers in rising order before other values, and then the total.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (String, Score)> {
        let mut total = Score::default();
        self.by_distance.values().chain(self.by_name.values()).for_each(|score| total.add(*score));
        let mut named: Vec<_> = self.by_name.iter().collect();
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        named.sort_by(|(a, _), (b, _)| number(a).total_cmp(&number(b)));
        let distances =
            self.by_distance.iter().map(|(distance, score)| (distance.to_string(), *score));
        let named = named.into_iter().map(|(name, score)| (unlike_the_total(name), *score));
        distances.chain(named).chain([(TOTAL.into(), total)])
    }
}

/// A value of `all` is put in quotes. So is `"all"`, to be told from that in turn.
fn unlike_the_total(name: &str) -> String {
    if name.trim_matches('"') == TOTAL { format!("\"{name}\"") } else { name.into() }
}
