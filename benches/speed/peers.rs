//! Searches for each query, on the same pairs, with the answers compared.

use std::collections::HashSet;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use jiugong::{Board, Size, Solver};
use pathfinding::prelude::{astar, idastar};

use crate::chart;
use crate::timing::{Bench, duration, random_pairs, row};

const SEARCHED: usize = 400;

type Cells = [u8; 9];
type Answer = fn(&[(Board, Board)]) -> Vec<Option<u8>>;

fn neighbours(cells: &Cells) -> impl Iterator<Item = (Cells, u8)> + use<> {
    let (cells, blank) = (*cells, cells.iter().position(|&cell| cell == 0).unwrap());
    let beside = move |to: &usize| (to / 3).abs_diff(blank / 3) + (to % 3).abs_diff(blank % 3) == 1;
    [blank.wrapping_sub(3), blank.wrapping_sub(1), blank + 1, blank + 3]
        .into_iter()
        .filter(|&to| to < 9)
        .filter(beside)
        .map(move |to| {
            let mut next = cells;
            next.swap(blank, to);
            (next, 1)
        })
}

/// The Manhattan distance to `goal`.
fn heuristic(goal: &Cells) -> impl Fn(&Cells) -> u8 {
    let homes: [usize; 9] = std::array::from_fn(|tile| {
        goal.iter().position(|&cell| usize::from(cell) == tile).unwrap()
    });
    move |cells| {
        let tiles = cells
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != 0)
            .map(|(at, &tile)| (at, homes[usize::from(tile)]));
        tiles
            .map(|(at, home)| ((at / 3).abs_diff(home / 3) + (at % 3).abs_diff(home % 3)) as u8)
            .sum()
    }
}

fn breadth_first(start: &Cells, goal: &Cells) -> u8 {
    let (mut seen, mut level, mut distance) = (HashSet::from([*start]), vec![*start], 0);
    while !seen.contains(goal) {
        level = level
            .iter()
            .flat_map(neighbours)
            .map(|(next, _)| next)
            .filter(|&next| seen.insert(next))
            .collect();
        distance += 1;
    }
    distance
}

/// Every search is spared the unsolvable pairs.
fn by_search(pairs: &[(Board, Board)], search: fn(&Cells, &Cells) -> u8) -> Vec<Option<u8>> {
    let inversions = |cells: &Cells| {
        (0..9)
            .map(|at| cells[at..].iter().filter(|later| (1..cells[at]).contains(later)).count())
            .sum::<usize>()
    };
    let cells = |board: &Board| Cells::try_from(board.cells()).unwrap();
    let pairs = pairs.iter().map(|(start, goal)| (cells(start), cells(goal)));
    pairs
        .map(|(start, goal)| {
            (inversions(&start) % 2 == inversions(&goal) % 2).then(|| search(&start, &goal))
        })
        .collect()
}

pub(crate) fn compare(bench: &Bench, chart: &Path) {
    let pairs: Vec<_> =
        random_pairs(Size::THREE_BY_THREE).take((bench.pairs / 5).max(SEARCHED)).collect();
    bench.write("", pairs.iter().map(|(start, goal)| format!("{start} {goal}\n")));
    let command = "jiugong bulk input --threads 1";
    let answers: Vec<_> =
        bench.output(command).lines().map(|line| line.parse::<u8>().ok()).collect();
    let ours = bench.time(5, [command])[0] / pairs.len() as f64;

    let time = |name, count: usize, answer: Answer| {
        let began = Instant::now();
        let found = answer(black_box(&pairs[..count]));
        let seconds = began.elapsed().as_secs_f64();
        assert!(found == answers[..count], "{name} disagrees");
        (name, seconds / count as f64)
    };
    let results = [
        ("jiugong bulk", ours),
        time("Solver::distances", pairs.len(), |pairs| Solver::new().distances(pairs).unwrap()),
        time("jiugong::distance", pairs.len(), |pairs| {
            pairs.iter().map(|(start, goal)| jiugong::distance(start, goal).unwrap()).collect()
        }),
        time("A*", SEARCHED, |pairs| {
            by_search(pairs, |start, goal| {
                astar(start, neighbours, heuristic(goal), |cells| cells == goal).unwrap().1
            })
        }),
        time("IDA*", SEARCHED, |pairs| {
            by_search(pairs, |start, goal| {
                idastar(start, neighbours, heuristic(goal), |cells| cells == goal).unwrap().1
            })
        }),
        time("breadth-first search", SEARCHED, |pairs| by_search(pairs, breadth_first)),
    ];
    for (name, seconds) in results {
        row(
            &format!("`{name}`"),
            &format!("{} a pair", duration(seconds)),
            &format!("{:.0} × `jiugong bulk`", seconds / ours),
            "",
            true,
        );
    }
    std::fs::write(chart, chart::draw(&results)).unwrap();
    println!("\nThe chart is in {}.", chart.display());
}
