//! Whole processes that answer one query, and the tables of 12 cells.

use std::collections::VecDeque;
use std::time::Instant;

use jiugong::{Board, Size};

use crate::timing::{Bench, duration, random_pairs, ratio, row};

const ROUNDS: usize = 1000;
const QUERY: &str = "jiugong 13524678. 46758123.";

pub(crate) fn small(bench: &Bench) {
    let solve = "jiugong solve 13524678. 46758123.";
    let check = "jiugong check 12345678. 123.46758 --moves lul";
    let [nothing, query, solve, check] = bench.time(ROUNDS, ["/bin/true", QUERY, solve, check]);
    for (work, seconds) in [("one query", query), ("one `solve`", solve), ("one `check`", check)] {
        ratio(work, seconds, ("`/bin/true`", nothing));
    }
    bench.memory("memory for one query", QUERY);
}

pub(crate) fn large(bench: &Bench) {
    let size = Size::new(3, 4).unwrap();
    let build = "jiugong table build --quiet --size 3x4 --goal ordered --threads 2 -o /dev/null";
    let began = Instant::now();
    let histogram = queue_search(&Board::ordered(size));
    let queue = began.elapsed().as_secs_f64();
    let [sweep] = bench.time(3, [build]);
    let faster = format!("{:.0} × as fast as a queue ({})", queue / sweep, duration(queue));
    row(&["build a 3x4 table, 2 threads", &duration(sweep), &faster]);
    bench.memory("memory for that", "jiugong table build --quiet --size 3x4 --goal ordered");

    let expected: String = histogram
        .iter()
        .enumerate()
        .map(|(distance, boards)| format!("{distance},{boards}\n"))
        .collect();
    assert_eq!(
        bench.output("jiugong stats --size 3x4 --format csv"),
        format!("distance,boards\n{expected}")
    );

    bench.output("jiugong table build --quiet --size 3x4; sync");
    let [small, large] = bench.time(ROUNDS, [QUERY, "jiugong 0~8~6~9/11~7~10~1/4~3~2~5"]);
    ratio("one 3x4 query, table cached", large, ("3x3", small));

    let count = bench.pairs / 5;
    bench.write(
        "",
        random_pairs(size).take(count).map(|(start, goal)| format!("{start}\t{goal}\n")),
    );
    let [seconds] = bench.time(3, ["jiugong bulk input --threads 1"]);
    let rate = count as f64 / seconds / 1e6;
    let work = format!("{} million 3x4 pairs, 1 thread", count as f64 / 1e6);
    row(&[&work, &duration(seconds), &format!("{rate:.1} million a second")]);
}

/// The textbook search: a queue of boards, four bits a cell, and a table by permutation rank.
fn queue_search(goal: &Board) -> Vec<u64> {
    let cells = goal.size().cells();
    let cols = goal.size().cols();
    let rank = |board: u64| {
        let mut rank = 0;
        let mut unseen = u32::MAX;
        for place in 0..cells {
            let cell = board >> (4 * place) & 15;
            rank = rank * (cells - place) + (unseen & ((1 << cell) - 1)).count_ones() as usize;
            unseen &= !(1 << cell);
        }
        rank
    };
    let first = goal.cells().iter().rev().fold(0, |board, &cell| board << 4 | u64::from(cell));
    let mut distances = vec![u8::MAX; (1..=cells).product()];
    distances[rank(first)] = 0;
    let mut queue = VecDeque::from([(first, goal.blank() as u8, 0)]);
    let mut histogram = Vec::new();
    while let Some((board, blank, distance)) = queue.pop_front() {
        histogram.resize(usize::from(distance) + 1, 0);
        histogram[usize::from(distance)] += 1;
        let blank = usize::from(blank);
        let beside =
            [blank.wrapping_sub(1), blank + 1].into_iter().filter(|to| to / cols == blank / cols);
        for to in beside.chain([blank.wrapping_sub(cols), blank + cols]).filter(|&to| to < cells) {
            let tile = board >> (4 * to) & 15;
            let next = board ^ tile << (4 * to) ^ tile << (4 * blank);
            let known = &mut distances[rank(next)];
            if *known == u8::MAX {
                *known = distance + 1;
                queue.push_back((next, to as u8, distance + 1));
            }
        }
    }
    histogram
}
