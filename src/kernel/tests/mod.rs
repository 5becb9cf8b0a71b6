mod other_sizes;
mod three_by_three;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::puzzle::{Board, Size};

fn boards(size: Size) -> impl Strategy<Value = Board> {
    let cells = Just((0..size.cells() as u8).collect::<Vec<_>>()).prop_shuffle();
    cells.prop_map(move |cells| Board::new(size, &cells).unwrap())
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Default::default()
    }
}
