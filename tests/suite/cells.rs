//! Queries on arrays of raw cells, against a plain search.

use std::num::NonZeroUsize;

use jiugong::{Board, ErrorKind, Solver};

use crate::oracle;
use crate::support::{NINE, pairs, shuffles, size};

fn flat(boards: impl IntoIterator<Item = Board>) -> Vec<u8> {
    boards.into_iter().flat_map(|board| board.cells().to_vec()).collect()
}

fn solver() -> Solver {
    Solver::new().threads(NonZeroUsize::new(3).unwrap())
}

#[test]
fn distances_and_hints_to_one_goal_or_many() {
    for (size, count) in [(NINE, 70_000), (NINE, 5), (NINE, 0), (size("2x4"), 3000)] {
        let goal = shuffles(size, 3).next().unwrap();
        let starts = flat(shuffles(size, 4).take(count));
        let truth = oracle::search(goal.cells(), size.cols());
        let expected = starts.chunks(size.cells()).map(|start| {
            let next = oracle::neighbours(start, size.cols());
            let is_best = |step| {
                next.iter()
                    .any(|(letter, next)| *letter == step && truth.get(next) < truth.get(start))
            };
            (
                truth.get(start).map_or(-1, |&distance| distance.cast_signed()),
                ['u', 'd', 'l', 'r'].map(is_best),
            )
        });
        let expected: (Vec<i16>, Vec<_>) = expected.collect();
        for goals in [goal.cells().to_vec(), goal.cells().repeat(count)] {
            let mut found = (vec![99; count], vec![[true; 4]; count]);
            solver().distances_of_cells(size, &starts, &goals, &mut found.0).unwrap();
            solver().hints_of_cells(size, &starts, &goals, &mut found.1).unwrap();
            assert!(found == expected, "{count} of {size}");
        }
    }
}

#[test]
fn the_first_bad_row_is_named() {
    let (starts, goals): (Vec<_>, Vec<_>) = pairs(NINE, 70_000).into_iter().unzip();
    let mut starts = flat(starts);
    let mut goals = flat(goals);
    starts[9 * 65_537] = 200;
    goals[9 * 65_000..][..9].copy_from_slice(&[1, 1, 3, 4, 5, 6, 7, 8, 0]);
    let error = solver().distances_of_cells(NINE, &starts, &goals, &mut [0; 70_000]).unwrap_err();
    assert_eq!((error.kind(), error.row()), (ErrorKind::Input, Some(65_000)));
    assert_eq!(
        error.to_string(),
        "row 65000: the goal: tile 1 appears twice, and tile 2 is missing"
    );
    let hints = solver().hints_of_cells(NINE, &starts, &goals[..9], &mut [[false; 4]; 70_000]);
    assert_eq!(hints.unwrap_err().row(), Some(65_537));
}

#[test]
fn lengths_that_disagree_are_refused() {
    let cells = flat(shuffles(NINE, 1).take(3));
    for (starts, goals, rows) in [(27, 18, 3), (26, 27, 3), (27, 27, 2), (27, 0, 3)] {
        let found = solver().distances_of_cells(
            NINE,
            &cells[..starts],
            &cells[..goals],
            &mut vec![0; rows],
        );
        assert_eq!(found.unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn every_4x4_row_is_checked_before_any_search_unless_cancelled() {
    let size = size("4x4");
    let solver = solver().with_cache(None).may_build(false);
    let mut starts = flat(shuffles(size, 1).take(5000));
    let goal = Board::ordered(size);
    starts[16 * 4999] = 200;
    let fault = |solver: &Solver| {
        let found = solver.distances_of_cells(size, &starts, goal.cells(), &mut [0; 5000]);
        found.map_err(|error| (error.kind(), error.row()))
    };
    assert_eq!(fault(&solver), Err((ErrorKind::Input, Some(4999))));
    assert_eq!(fault(&solver.cancel_if(|| true)), Err((ErrorKind::Cancelled, None)));
}
