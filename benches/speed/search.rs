//! Searches with an empty cache, exact and quick.

use std::iter;
use std::time::Instant;

use crate::fifteen::korf;
use crate::timing::{Bench, duration, ratio, row};

/// The number of shuffled boards of each size that get bounds.
const BOARDS: usize = 10;

pub(crate) fn all(bench: &Bench) {
    single_queries(bench);
    near_5x5(bench);
    bounds_on_shuffles(bench);
    giving_up(bench);
    published_5x5(bench);
}

fn shuffles(bench: &Bench, size: &str, count: usize) -> String {
    bench.output(&format!("jiugong random --size {size} --count {count} --seed 1"))
}

/// A process for each board, which builds its databases afresh.
fn single_queries(bench: &Bench) {
    const QUERIES: usize = 30;
    let korf: Vec<_> = korf().take(QUERIES).map(|(start, _)| query(start, "blank-first")).collect();
    let shuffled = |size| {
        shuffles(bench, size, QUERIES).lines().map(|start| query(start, "ordered")).collect()
    };
    for (name, queries) in [
        ("of Korf's 4x4", korf),
        ("shuffled 3x4", shuffled("3x4")),
        ("shuffled 2x6", shuffled("2x6")),
    ] {
        bench.run("jiugong table clean");
        let [query, nothing] = bench.median_query(&queries);
        ratio(
            &format!("one query, the median of {QUERIES} {name}"),
            query,
            ("`/bin/true`", nothing),
        );
        let most = queries.iter().map(|query| bench.peak_mebibytes(query)).fold(0.0, f64::max);
        row(&["the most memory for one", &format!("{most:.1} MiB"), ""]);
        assert_eq!(bench.output("jiugong table list"), "");
    }
}

fn near_5x5(bench: &Bench) {
    let exact = "jiugong bulk input --goal ordered --threads 1";
    let boards = bench.output("jiugong random --size 5x5 --distance 40 --count 100 --seed 1");
    bench.write(&boards, iter::empty());
    assert!(bench.output(exact).lines().eq(["40"; 100]));
    let [distances, solutions] = bench.time(3, [exact, &format!("{exact} --solve")]);
    row(&["100 boards of 5x5 at 40 moves", &duration(distances), ""]);
    ratio("the same with `--solve`", solutions, ("distances", distances));
}

fn bounds_on_shuffles(bench: &Bench) {
    let quick = "jiugong bulk input --goal ordered --threads 1 --quick";
    for size in ["5x5", "6x6", "7x7", "8x8"] {
        bench.write(&shuffles(bench, size, BOARDS), iter::empty());
        let ([least, most], seconds) = mean_bounds(bench, quick);
        let each = duration(seconds / BOARDS as f64);
        let mean = format!("{least:.0}-{most:.0} moves, in {}", bench.peak(quick));
        row(&[&format!("`--quick`, the mean of {BOARDS} shuffled {size}"), &each, &mean]);
    }
    let thorough = "jiugong bulk input --goal ordered --threads 2 --effort 10";
    let ([least, most], seconds) = mean_bounds(bench, thorough);
    let each = duration(seconds / BOARDS as f64);
    let mean = format!("{least:.0}-{most:.0} moves");
    row(&["`--effort 10` on the same 8x8, 2 threads", &each, &mean]);
}

fn giving_up(bench: &Bench) {
    let hopeless = query(shuffles(bench, "8x8", 1).trim(), "ordered");
    // This one fails, so it goes through a shell, which would not take `~` for a space.
    let exact = format!("{hopeless} 2> /dev/null; true").replace('~', ",");
    let [giving_up, quick] = bench.time(3, [&exact, &format!("{hopeless} --quick")]);
    ratio("giving up on a shuffled 8x8", giving_up, ("`--quick`", quick));
}

/// Bounds and exact distances, against those that are published.
fn published_5x5(bench: &Bench) {
    let bulk = "jiugong bulk input --goal blank-first";
    let distances = write_starts(bench, include_str!("../../tests/data/5x5-random.tsv"));
    let count = distances.len() as f64;
    let optimum = distances.iter().sum::<f64>() / count;
    let [quick, thorough] = [1, 100].map(|effort| {
        let ([least, most], seconds) =
            mean_bounds(bench, &format!("{bulk} --threads 2 --effort {effort}"));
        let under = 100.0 * (1.0 - least / optimum);
        let over = 100.0 * (most / optimum - 1.0);
        row(&[
            &format!("`--effort {effort}` on {count} published 5x5, 2 threads"),
            &duration(seconds / count),
            &format!("{under:.1}% under the optimum, and {over:.1}% over"),
        ]);
        seconds
    });
    ratio("`--effort 100` on all of them", thorough, ("`--quick`", quick));

    let distances = write_starts(bench, include_str!("../../tests/data/5x5-easy.tsv"));
    let count = distances.len() as f64;
    let (mean, seconds) = mean_bounds(bench, &format!("{bulk} --threads 2 --time-limit 0"));
    assert_eq!(mean, [distances.iter().sum::<f64>() / count; 2]);
    row(&[&format!("{count} easy shuffled 5x5, exactly, on 2 threads"), &duration(seconds), ""]);
}

/// Makes a table's first column the input, and returns its second.
fn write_starts(bench: &Bench, table: &str) -> Vec<f64> {
    let rows = || table.lines().filter_map(|line| line.split_once('\t'));
    bench.write("", rows().map(|(start, _)| format!("{start}\n")));
    rows().map(|(_, distance)| distance.parse().unwrap()).collect()
}

/// The mean lower and upper bound that a command prints, and the seconds of that one run.
fn mean_bounds(bench: &Bench, command: &str) -> ([f64; 2], f64) {
    let began = Instant::now();
    let output = bench.output(command);
    let seconds = began.elapsed().as_secs_f64();
    let mut sums = [0.0; 2];
    for line in output.lines() {
        let (least, most) = line.split_once('-').unwrap_or((line, line));
        sums[0] += least.parse::<f64>().unwrap();
        sums[1] += most.parse::<f64>().unwrap();
    }
    (sums.map(|sum| sum / output.lines().count() as f64), seconds)
}

/// The command for one pair. The benchmark turns each `~` into a space within its word.
pub(crate) fn query(start: &str, goal: &str) -> String {
    format!("jiugong {} {goal} --threads 1", start.replace(' ', "~"))
}
