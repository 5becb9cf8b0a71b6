//! The heuristics and the searches, against the whole tables of small sizes.

use super::depth_first::{self, Limits};
use super::heuristic::{DatabaseCache, Heuristic, Level};
use super::meter::{MILLISECOND, Meter};
use super::selection::select_partitions;
use super::shortcut::find_shortcut;
use crate::context::Context;
use crate::puzzle::{Board, Move, Size};
use crate::{Deal, Solver};

/// Random pairs of a size that has a whole table, with their distances from it.
fn pairs(rows: usize, cols: usize, count: u64) -> Vec<(Board, Board, u16)> {
    let solver = Solver::new().with_cache(None);
    let size = Size::new(rows, cols).unwrap();
    solver.prepare(size, None).unwrap();
    let pairs = solver.random(&Deal::pairs(size).count(count).seed(1)).unwrap();
    let with_distance =
        |(start, goal)| (start, goal, solver.distance(&start, &goal).unwrap().unwrap());
    pairs.map(Result::unwrap).map(with_distance).collect()
}

fn search(heuristic: &Heuristic, start: &Board, goal: &Board, bound: u16) -> Option<Vec<Move>> {
    let position = heuristic.position(start, goal);
    let outcome = Meter::run(&Context::default(), &|_| Ok(()), |meter| {
        depth_first::search(heuristic, &position, Limits::new(bound), meter)
    });
    outcome.ok().unwrap()
}

fn assert_finds_a_shortest(heuristic: &Heuristic, start: &Board, goal: &Board, distance: u16) {
    assert_eq!(search(heuristic, start, goal, distance - 1), None);
    let moves = search(heuristic, start, goal, distance).unwrap();
    assert_eq!(moves.len(), usize::from(distance));
    assert_eq!(moves.iter().try_fold(*start, |board, &step| board.play(step)), Some(*goal));
}

#[test]
fn no_heuristic_exceeds_the_distance_and_every_level_finds_a_shortest_solution() {
    let context = Context::default();
    let cache = DatabaseCache::default();
    for (rows, cols) in [(3, 3), (2, 4), (4, 2), (2, 5)] {
        for (number, (start, goal, distance)) in pairs(rows, cols, 1000).into_iter().enumerate() {
            let levels = (2..=6.min(rows * cols - 3)).map(Level::of).chain([Level::MANHATTAN]);
            for level in levels {
                let heuristic = cache.get_or_build(&goal, level, &context).unwrap();
                for &sum in &heuristic.position(&start, &goal).sums[..level.partitions] {
                    assert!(sum <= distance && sum % 2 == distance % 2, "{start} {goal}");
                    assert!(sum >= start.manhattan_distance(&goal));
                }
                if number % 50 == 0 {
                    assert_finds_a_shortest(&heuristic, &start, &goal, distance);
                }
            }
        }
    }
}

/// 5x5's ten partitions, but cut into groups of three, which take no time to build.
#[test]
fn selections_and_shortcuts_find_published_distances() {
    let context = Context::default();
    let size = Size::new(5, 5).unwrap();
    let goal = Board::blank_first(size);
    let level = Level { tiles: 3, partitions: 10 };
    let all = DatabaseCache::default().get_or_build(&goal, level, &context).unwrap();

    let rows =
        include_str!("../../tests/data/5x5.tsv").lines().filter_map(|row| row.split_once('\t'));
    let mut full_selections = 0;
    for (start, distance) in rows {
        let start: Board = start.parse().unwrap();
        let distance: u16 = distance.parse().unwrap();
        let sums = all.position(&start, &goal).sums;
        let some = all.with_only(&[7, 2, 9]).position(&start, &goal);
        assert_eq!(some.sums[..3], [sums[7], sums[2], sums[9]]);

        // A bound that leaves the probes enough to do, however far the board is.
        let bound = all.position(&start, &goal).at_least() + 12;
        let selected = select_partitions(&all, [&start, &goal], bound, &context).unwrap();
        full_selections += usize::from(selected.level.partitions == depth_first::MOST_SUMS);
        assert!(selected.position(&start, &goal).at_least() <= distance);
        if distance < 50 {
            assert_finds_a_shortest(&selected, &start, &goal, distance);
            let four = all.with_only(&[0, 3, 6, 9]);
            let shortcut = |bound| {
                find_shortcut(&four, [&start, &goal], bound, 1000 * MILLISECOND, &context).unwrap()
            };
            assert_eq!(shortcut(distance - 2), None);
            let moves = shortcut(distance).unwrap();
            assert_eq!(moves.len(), usize::from(distance));
            assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
        }
    }
    assert!(full_selections > 0);
}
