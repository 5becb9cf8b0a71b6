//! Distances against a plain search and published figures.

use jiugong::{Board, ErrorKind, Size, Solver};

use crate::oracle;
use crate::support::{NINE, board, shuffles, size};

/// A shuffled goal for each cell of the blank.
fn goals(size: Size) -> impl Iterator<Item = Board> {
    (0..size.cells())
        .map(move |cell| shuffles(size, cell as u64).find(|goal| goal.blank() == cell).unwrap())
}

fn compare(solver: &Solver, starts: &[Board], goal: Board) {
    let expected = oracle::search(goal.cells(), goal.size().cols());
    let pairs: Vec<_> = starts.iter().map(|&start| (start, goal)).collect();
    for (start, batched) in starts.iter().zip(solver.distances(&pairs).unwrap()) {
        let expected = expected.get(start.cells()).copied();
        assert_eq!(solver.distance(start, &goal).unwrap(), expected, "{start} to {goal}");
        assert_eq!(batched, expected, "{start} to {goal}, in a batch");
    }
}

fn compare_every_start(size: Size) {
    let orders = oracle::permutations(size.cells() as u8);
    let starts: Vec<_> = orders.iter().map(|cells| Board::new(size, cells).unwrap()).collect();
    goals(size).for_each(|goal| compare(&Solver::new(), &starts, goal));
}

#[test]
fn every_3x3_start_for_each_blank_cell() {
    compare_every_start(NINE);
}

#[test]
fn every_start_up_to_8_cells_for_each_blank_cell() {
    ["2x2", "2x3", "3x2", "2x4", "4x2"].map(size).into_iter().for_each(compare_every_start);
}

#[test]
#[ignore = "searches 1.8 million boards three times, with a plain hash map"]
fn samples_of_10_cells_in_each_class() {
    let solver = Solver::new().with_cache(None);
    for (size, blank) in [(size("2x5"), 9), (size("2x5"), 2), (size("5x2"), 7)] {
        let starts: Vec<_> = shuffles(size, 77).take(20_000).collect();
        compare(&solver, &starts, goals(size).nth(blank).unwrap());
    }
}

/// OEIS A089473, A089483 and A089474.
#[test]
fn the_published_histograms() {
    let published = [
        (
            "12345678.",
            "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2",
        ),
        (
            "1234567.8",
            "1 3 5 10 14 28 42 80 108 202 278 524 726 1348 1804 3283 4193 7322 8596 13930 14713 21721 19827 25132 18197 18978 9929 7359 2081 878 126 2",
        ),
        (
            "1238.4765",
            "1 4 8 8 16 32 60 72 136 200 376 512 964 1296 2368 3084 5482 6736 11132 12208 18612 18444 24968 19632 22289 13600 11842 4340 2398 472 148",
        ),
    ];
    for (goal, histogram) in published {
        let expected: Vec<u64> = histogram.split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!(Solver::new().stats(&board(goal)).unwrap().histogram, expected);
    }
}

#[test]
fn the_published_greatest_distances() {
    for (name, greatest) in [("2x2", 6), ("2x3", 21), ("2x4", 36), ("5x2", 55)] {
        let stats = Solver::new().with_cache(None).stats(&Board::ordered(size(name))).unwrap();
        assert_eq!(stats.histogram.len() - 1, greatest, "{name}");
    }
}

#[test]
fn on_an_even_width_the_blanks_row_counts_for_parity() {
    let distance = |start| jiugong::distance(&board(start), &board("1 2 3 4/5 6 7 0")).unwrap();
    assert_eq!(distance("1 2 3 0/5 6 7 4"), Some(1));
    assert_eq!(distance("1 2 3 0/4 5 6 7"), None, "the tiles are in order, a row too low");
}

#[test]
fn boards_of_two_sizes_are_refused() {
    let pair = (board("412/503"), board("41/25/03"));
    assert_eq!(jiugong::distance(&pair.0, &pair.1).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(Solver::new().distances(&[pair; 100]).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn no_invalid_board_can_be_made() {
    for cells in [&[1, 2, 3][..], &[1, 2, 3, 4], &[1, 1, 2, 0], &[0, 0, 1, 2], &[1, 2, 3, 0, 4]] {
        assert!(Board::new(size("2x2"), cells).is_err(), "{cells:?}");
    }
}
