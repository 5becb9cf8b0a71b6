//! Other ways to the same answers, and other programs on the same files.

use std::collections::HashSet;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use jiugong::{Board, Size};
use pathfinding::prelude::{astar, idastar};

use crate::bulk::ONE_THREAD;
use crate::chart::{self, Panel};
use crate::records::{CSV, JSON_LINES, PACKED};
use crate::timing::{Bench, duration, random_pairs, row};

const SEARCHED: usize = 400;

type Cells = [u8; 9];
type Search = fn(&Cells, &Cells) -> u8;

fn neighbours(cells: &Cells) -> impl Iterator<Item = (Cells, u8)> + use<> {
    let cells = *cells;
    let blank = cells.iter().position(|&cell| cell == 0).unwrap();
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
    let goal_cells: [usize; 9] = std::array::from_fn(|tile| {
        goal.iter().position(|&cell| usize::from(cell) == tile).unwrap()
    });
    move |cells| {
        let tiles = cells
            .iter()
            .enumerate()
            .filter(|(_, tile)| **tile != 0)
            .map(|(at, &tile)| (at, goal_cells[usize::from(tile)]));
        tiles
            .map(|(at, goal_cell)| {
                ((at / 3).abs_diff(goal_cell / 3) + (at % 3).abs_diff(goal_cell % 3)) as u8
            })
            .sum()
    }
}

fn breadth_first(start: &Cells, goal: &Cells) -> u8 {
    let mut seen = HashSet::from([*start]);
    let mut level = vec![*start];
    let mut distance = 0;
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
fn by_search(pairs: &[(Board, Board)], search: Search) -> Vec<Option<u8>> {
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

/// A search for each pair, with the answers compared.
fn searches(bench: &Bench) -> Panel {
    let count = (bench.pairs / 5).max(SEARCHED);
    PACKED.write(bench, count);
    let pairs: Vec<_> = random_pairs(Size::THREE_BY_THREE).take(SEARCHED).collect();
    let answers = bench.output(ONE_THREAD);
    let searches: [(&str, Search); 3] = [
        ("A*", |start, goal| astar(start, neighbours, heuristic(goal), |at| at == goal).unwrap().1),
        ("IDA*", |start, goal| {
            idastar(start, neighbours, heuristic(goal), |at| at == goal).unwrap().1
        }),
        ("breadth-first search", breadth_first),
    ];
    let mut bars = vec![("jiugong".into(), bench.time(5, [ONE_THREAD])[0] / count as f64)];
    for (name, search) in searches {
        let began = Instant::now();
        let found = by_search(black_box(&pairs), search);
        bars.push((name.into(), began.elapsed().as_secs_f64() / SEARCHED as f64));
        assert!(answers.lines().take(SEARCHED).map(|line| line.parse().ok()).eq(found), "{name}");
    }
    Panel { title: "answer packed pairs", bars }
}

/// polars and DuckDB, which only parse.
fn parsers(bench: &Bench) -> [Panel; 3] {
    let script = include_str!("parsers.py");
    let count = bench.pairs / 25;
    std::fs::write(bench.path("parsers.py"), script).unwrap();
    let works = [
        ("read CSV", CSV, "csv", ""),
        ("read and write CSV", CSV, "rewrite", " --format csv"),
        ("read JSON Lines", JSON_LINES, "jsonl", ""),
    ];
    works.map(|(title, form, work, flags)| {
        form.write(bench, count);
        let [ours] = bench.time(5, [&format!("{ONE_THREAD}{flags}")]);
        let mut bars = vec![("jiugong".into(), ours / count as f64)];
        for line in bench.output(&format!("python3 parsers.py {work} input {count}")).lines() {
            let (name, seconds) = line.split_once('\t').unwrap();
            bars.push((name.into(), seconds.parse::<f64>().unwrap() / count as f64));
        }
        Panel { title, bars }
    })
}

pub(crate) const COLUMNS: &str = "work | by | a record | × jiugong";

pub(crate) fn compare(bench: &Bench, chart: &Path) {
    let panels: Vec<_> = [searches(bench)].into_iter().chain(parsers(bench)).collect();
    for Panel { title, bars } in &panels {
        for (name, seconds) in bars {
            row(&[title, name, &duration(*seconds), &format!("{:.1}", seconds / bars[0].1)]);
        }
    }
    std::fs::write(chart, chart::draw(&panels)).unwrap();
    println!("\nThe chart is in {}.", chart.display());
}
