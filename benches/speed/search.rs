//! Searches with an empty cache, exact and quick.

use crate::fifteen::korf;
use crate::timing::{Bench, duration, ratio, row};

pub(crate) fn all(bench: &Bench) {
    let empty_the_cache = || bench.run("jiugong table clean");
    let shuffles = |size: &str, count: usize| {
        bench.output(&format!("jiugong random --size {size} --count {count} --seed 1"))
    };
    let korf: Vec<_> = korf().map(|(start, _)| query(start, "blank-first")).collect();
    let queries = |size| shuffles(size, 100).lines().map(|start| query(start, "ordered")).collect();
    for (name, queries) in [
        ("Korf's 100", korf),
        ("100 shuffled 3x4", queries("3x4")),
        ("as many 2x6", queries("2x6")),
    ] {
        empty_the_cache();
        let [query, nothing] = bench.median_query(&queries);
        ratio(&format!("one query, the median of {name}"), query, ("`/bin/true`", nothing));
        let most = queries.iter().map(|query| bench.peak_mebibytes(query)).fold(0.0, f64::max);
        row(&["the most memory for one", &format!("{most:.1} MiB"), ""]);
        assert_eq!(bench.output("jiugong table list"), "");
    }

    let exact = "jiugong bulk input --goal ordered --threads 1";
    bench.output("jiugong random --size 5x5 --distance 40 --count 100 --seed 1 > input; true");
    assert!(bench.output(exact).lines().eq(["40"; 100]));
    row(&["100 boards of 5x5 at 40 moves", &duration(bench.time(3, [exact])[0]), ""]);

    const BOARDS: usize = 20;
    for size in ["5x5", "6x6", "7x7", "8x8"] {
        bench.write(&shuffles(size, BOARDS), std::iter::empty());
        let quick = format!("{exact} --quick");
        let bounds = bench.output(&quick);
        let [least, most] = [0, 1].map(|side| {
            let bound = |line: &str| line.split('-').take(side + 1).last().unwrap().parse::<f64>();
            bounds.lines().map(|line| bound(line).unwrap()).sum::<f64>() / BOARDS as f64
        });
        let each = duration(bench.time(1, [&quick])[0] / BOARDS as f64);
        let mean = format!("{least:.0}-{most:.0} moves, in {}", bench.peak(&quick));
        row(&[&format!("`--quick`, the mean of {BOARDS} shuffled {size}"), &each, &mean]);
    }
}

pub(crate) fn query(start: &str, goal: &str) -> String {
    format!("jiugong {} {goal} --threads 1", start.replace(' ', "~"))
}
