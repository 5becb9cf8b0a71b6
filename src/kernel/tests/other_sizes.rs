//! Every vector back end that this processor has, against the ranking of a single query.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{boards, config};
use crate::kernel::*;
use crate::puzzle::Locator;

const BLANKS: &[u8] = b"0.xX";

struct Sample {
    outline: Outline,
    bytes: Vec<u8>,
    entries: Vec<(Class, Option<usize>)>,
}

impl Sample {
    fn new(size: Size, goal: GoalPlace, gap: &str, pairs: &[(Board, Board)]) -> Self {
        let (mut bytes, mut entries) = (Vec::new(), Vec::new());
        let cells = size.cells() * if matches!(goal, GoalPlace::Fixed(_)) { 1 } else { 2 };
        let gaps = [vec!["["], vec![gap; cells - 1], vec!["]\n"]].concat();
        for (number, &(start, own_goal)) in pairs.iter().enumerate() {
            let (written, goal) = match goal {
                GoalPlace::First => (vec![own_goal, start], own_goal),
                GoalPlace::Second => (vec![start, own_goal], own_goal),
                GoalPlace::Fixed(goal) => (vec![start], goal),
            };
            for (place, &cell) in written.iter().flat_map(Board::cells).enumerate() {
                bytes.extend(gaps[place].bytes());
                match cell {
                    0 => bytes.push(BLANKS[(number + place) % BLANKS.len()]),
                    tile => bytes.extend(tile.to_string().bytes()),
                }
            }
            bytes.extend(gaps[cells].bytes());
            let locator = Locator::new(&goal);
            entries.push((locator.class(), locator.index(&start)));
        }
        let (stride, gaps) = (bytes.len() / pairs.len(), gaps.into_iter().map(Vec::from).collect());
        Self {
            outline: Outline { size, stride, gaps, goal, blanks: BLANKS.into() },
            bytes,
            entries,
        }
    }

    /// Checks that each back end takes just the first `good` records of `bytes`, and ranks them right.
    #[track_caller]
    fn check(&self, bytes: &[u8], good: usize) {
        for (name, kernel) in Kernel::available().into_iter().filter(|&(name, _)| name != "scalar")
        {
            let found: Vec<_> =
                kernel.entries(&self.outline, bytes, &mut Batch::new()).unwrap().collect();
            assert_eq!(found, self.entries[..good], "{name} on {:?}", self.outline);
        }
    }
}

/// Seeded records of every size, with the goal in each of its places.
fn samples(records: usize, gap: &str) -> Vec<Sample> {
    let mut runner = TestRunner::new(config(1));
    let of_size = |size| {
        let pairs = prop::collection::vec((boards(size), boards(size)), records);
        let pairs = pairs.new_tree(&mut runner).unwrap().current();
        [GoalPlace::First, GoalPlace::Second, GoalPlace::Fixed(pairs[0].1)]
            .map(|goal| Sample::new(size, goal, gap, &pairs))
    };
    Size::all()
        .filter(|&size| size != Size::THREE_BY_THREE && size.has_whole_table())
        .flat_map(of_size)
        .collect()
}

#[test]
fn a_full_batch_of_every_size() {
    for sample in [" ", ", ", " || "].into_iter().flat_map(|gap| samples(BATCH + 3, gap)) {
        sample.check(&sample.bytes, BATCH);
    }
}

#[test]
fn input_that_ends_at_any_byte() {
    for sample in samples(66, " ").iter().step_by(4) {
        for len in 0..=sample.bytes.len() {
            sample.check(&sample.bytes[..len], len / sample.outline.stride);
        }
    }
}

#[test]
fn any_bad_byte_in_any_column_stops_at_its_record() {
    for sample in samples(70, " ").iter().step_by(4) {
        let (stride, records) = (sample.outline.stride, sample.entries.len());
        for (column, byte) in (0..stride).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
            let record = (column + usize::from(byte)) % records;
            let (mut bytes, at) = (sample.bytes.clone(), record * stride + column);
            let old = std::mem::replace(&mut bytes[at], byte);
            let was_blank = BLANKS.contains(&old) && bytes[at - 1] != b'1';
            let harmless = old == byte || (was_blank && BLANKS.contains(&byte));
            sample.check(&bytes, if harmless { records } else { record });
        }
    }
}
