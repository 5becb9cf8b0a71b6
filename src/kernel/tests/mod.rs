//! Compares every back end that this processor has with the ranking of a single query.
//!
//! This file holds the comparison. `load` and `fields` hold the cases.

mod fields;
mod load;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::puzzle::{Board, Locator, Size};

type StartAndGoal = (Board, Board);

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Every back end but `none`. It checks that none is missing, since then its tests would pass
/// unrun.
fn back_ends() -> Vec<(&'static str, Kernel)> {
    let expected = [
        Some("scalar"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some("avx2"),
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx512vl").then_some("avx512"),
        cfg!(target_arch = "aarch64").then_some("neon"),
    ];
    let kernels = Kernel::available().split_off(1);
    assert!(
        kernels.iter().map(|&(name, _)| name).eq(expected.into_iter().flatten()),
        "{kernels:?}"
    );
    kernels
}

fn seeded_pairs(size: Size, count: usize) -> Vec<StartAndGoal> {
    let cells = Just((0..size.cells() as u8).collect::<Vec<_>>()).prop_shuffle();
    let board = cells.prop_map(move |cells| Board::new(size, &cells).unwrap());
    let pairs = prop::collection::vec((board.clone(), board), count);
    pairs.new_tree(&mut TestRunner::new(config(1))).unwrap().current()
}

/// Checks that each back end takes just these pairs from `records`, and ranks them right.
#[track_caller]
fn check(records: Records<'_>, pairs: &[StartAndGoal]) {
    let is_3x3 = records.size() == Size::THREE_BY_THREE;
    let expected = pairs.iter().map(|(start, goal)| {
        let locator = Locator::new(goal);
        let blank = locator.class().blank();
        // The 3x3 classes have their blanks in cells 0, 1 and 4.
        let first = if is_3x3 { blank.min(2) * CLASS_STRIDE } else { 0 };
        let goal_blank = if is_3x3 { 0 } else { blank };
        (goal_blank as u8, locator.index(start).map(|index| (first + index) as u32))
    });
    let expected: Vec<_> = expected.collect();
    for (name, kernel) in back_ends() {
        let mut batch = Batch::new();
        let mut boards = Vec::new();
        let found = (0..kernel.rank(records, &mut batch)).map(|at| {
            let is_solvable = batch.distances[at] != UNSOLVABLE;
            (batch.goal_blanks[at], is_solvable.then_some(batch.entries[at]))
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{name} on {}", records.size());
        assert_eq!(kernel.boards(records, &mut boards), pairs.len(), "{name}");
        assert_eq!(boards, pairs, "{name}");
    }
}
