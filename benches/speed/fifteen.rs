//! The 15-puzzle, on the 100 boards that Korf published.

use std::time::Instant;

use crate::search::query;
use crate::timing::{Bench, duration, medians, ratio, row};

const HARDEST: &str = "0~12~9~13/15~11~10~14/3~7~2~5/4~8~6~1";

/// The plain search is too slow for all the boards, so it gets only the nearest.
const PLAIN_BOARDS: usize = 10;

/// Each start, and its distance to the goal with the blank first.
pub(crate) fn korf() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../tests/data/korf.tsv").lines().filter_map(|line| line.split_once('\t'))
}

pub(crate) fn all(bench: &Bench) {
    build_the_table(bench);
    korfs_boards(bench);
    hardest_board(bench);
    against_a_plain_search(bench);
}

/// Leaves the table in the cache, for the rows that follow.
fn build_the_table(bench: &Bench) {
    let build = "jiugong table build --quiet --size 4x4 --threads 2";
    let to_nowhere = format!("{build} -o /dev/null");
    let whole = "jiugong table build --quiet --size 3x4 --goal ordered --threads 2 -o /dev/null";
    let [patterns, whole] = bench.time(1, [&to_nowhere, whole]);
    ratio("build the five databases, 2 threads", patterns, ("a 3x4 table", whole));
    bench.memory("memory for that", build);
    bench.output("sync");
}

fn bulk(threads: usize) -> String {
    format!("jiugong bulk input --goal blank-first --threads {threads}")
}

/// Makes these boards the input, so many times over, and checks their distances.
fn write_boards(bench: &Bench, boards: &[(&str, &str)], times: usize) {
    let boards = || boards.iter().cycle().take(times * boards.len());
    bench.write("", boards().map(|(start, _)| format!("{start}\n")));
    assert!(bench.output(&bulk(2)).lines().eq(boards().map(|&(_, distance)| distance)));
}

fn korfs_boards(bench: &Bench) {
    write_boards(bench, &korf().collect::<Vec<_>>(), 10);
    let [one, two] = [1, 2].map(bulk);
    let generate = "jiugong random --size 4x4 --distance 30 --count 3000 --seed 1 --threads 1";
    let [distances, on_two, solutions, generating] =
        bench.time(3, [&one, &two, &format!("{one} --solve"), generate]);
    let each = format!("{} a board", duration(distances / 1000.0));
    row(&["Korf's 100, ten times over, 1 thread", &duration(distances), &each]);
    ratio("the same, 2 threads", on_two, ("1 thread", distances));
    ratio("the same with `--solve`, 1 thread", solutions, ("distances", distances));
    ratio(
        "3,000 random puzzles at distance 30, 1 thread",
        generating,
        ("those distances", distances),
    );

    let queries: Vec<_> = korf().map(|(start, _)| query(start, "blank-first")).collect();
    let [query, nothing] = bench.median_query(&queries);
    ratio("one query, the median of Korf's 100", query, ("`/bin/true`", nothing));
}

fn hardest_board(bench: &Bench) {
    let [alone, on_two, solve, first] = [
        format!("jiugong {HARDEST} --threads 1"),
        format!("jiugong {HARDEST} --threads 2"),
        format!("jiugong solve {HARDEST} --threads 1"),
        format!("jiugong solve {HARDEST} --threads 1 --all"),
    ];
    let works: [&mut dyn FnMut(); _] = [
        &mut || bench.run(&alone),
        &mut || bench.run(&on_two),
        &mut || bench.run(&solve),
        &mut || bench.run_to_first_line(&first),
    ];
    let [alone, on_two, solve, first] = medians(3, works);
    ratio("one query of 80 moves, 2 threads", on_two, ("1 thread", alone));
    ratio("the first line of `solve --all` on it", first, ("`solve`", solve));
}

fn against_a_plain_search(bench: &Bench) {
    let mut boards: Vec<_> = korf().collect();
    boards.sort_by_key(|&(_, distance)| distance);
    boards.truncate(PLAIN_BOARDS);
    write_boards(bench, &boards, 100);
    let began = Instant::now();
    for (start, distance) in &boards {
        let cells: Vec<_> = start.split(' ').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(plain_search(cells.try_into().unwrap()).to_string(), *distance);
    }
    let plain = began.elapsed().as_secs_f64();
    let [hundred_times] = bench.time(3, [&bulk(1)]);
    let ours = hundred_times / 100.0;
    let faster = format!("{:.0} × as fast as plain IDA\\* ({})", plain / ours, duration(plain));
    row(&["the ten nearest of Korf's 100", &duration(ours), &faster]);
}

/// The textbook search to the goal with the blank first: IDA* with the Manhattan distance.
fn plain_search(mut cells: [usize; 16]) -> usize {
    fn apart(a: usize, b: usize) -> usize {
        (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)
    }
    fn reaches(
        cells: &mut [usize; 16],
        [blank, before]: [usize; 2],
        heuristic: usize,
        left: usize,
    ) -> bool {
        let beside = [blank.wrapping_sub(4), blank.wrapping_sub(1), blank + 1, blank + 4];
        let mut moves =
            beside.into_iter().filter(|&to| to < 16 && to != before && apart(blank, to) == 1);
        heuristic == 0
            || moves.any(|to| {
                let heuristic = heuristic + apart(blank, cells[to]) - apart(to, cells[to]);
                cells.swap(blank, to);
                let found = heuristic < left && reaches(cells, [to, blank], heuristic, left - 1);
                cells.swap(blank, to);
                found
            })
    }
    let blank = cells.iter().position(|&cell| cell == 0).unwrap();
    let heuristic = (0..16).filter(|&at| at != blank).map(|at| apart(at, cells[at])).sum();
    (heuristic..)
        .step_by(2)
        .find(|&bound| reaches(&mut cells, [blank; 2], heuristic, bound))
        .unwrap()
}
