//! Files of 3x3 records, against `wc -l` on the same file.

use jiugong::{Board, Size};

use crate::timing::{Bench, random_pairs, ratio};

const WC: &str = "wc -l input";
const ONE_THREAD: &str = "jiugong bulk input --threads 1";
const TWO_THREADS: &str = "jiugong bulk input --threads 2";

type Record = fn(usize, &Board, &Board) -> String;

const PACKED: Record = |_, start, goal| format!("{start} {goal}\n");
const JSON: Record = |id, start, goal| {
    format!("{{\"id\": {id}, \"start\": {:?}, \"goal\": {:?}}}\n", start.cells(), goal.cells())
};

fn write(bench: &Bench, count: usize, head: &str, record: Record) {
    let pairs = random_pairs(Size::THREE_BY_THREE).take(count).enumerate();
    bench.write(head, pairs.map(|(id, (start, goal))| record(id, &start, &goal)));
}

fn parted(board: &Board, gap: char) -> String {
    board.cells().iter().flat_map(|&cell| [gap, (b'0' + cell).into()]).skip(1).collect()
}

pub(crate) fn packed(bench: &Bench) {
    write(bench, bench.pairs, "", PACKED);
    let work = format!("{} million packed pairs", bench.pairs as f64 / 1e6);
    let [wc, one, two, piped_wc, piped] = bench
        .time(9, [WC, ONE_THREAD, TWO_THREADS, "cat input | wc -l", "cat input | jiugong bulk"]);
    ratio(&format!("{work}, 1 thread"), one, ("`wc -l`", wc), 3.0);
    ratio("the same, 2 threads", two, ("`wc -l`", wc), 1.8);
    ratio("the same through a pipe", piped, ("`cat \\| wc -l`", piped_wc), 1.5);
    bench.memory("memory for the file", TWO_THREADS, 32);
    bench.memory(
        "memory for ten times as much through a pipe",
        &format!("cat{} | jiugong bulk", " input".repeat(10)),
        32,
    );
}

pub(crate) fn layouts(bench: &Bench) {
    let fixed_width: [(&str, &str, &str, Record, f64); 5] = [
        (
            "packed, with a header, a comma and CRLF",
            "",
            "\u{feff}start,goal\r\n",
            |_, start, goal| format!("{start},{goal}\r\n"),
            3.0,
        ),
        (
            "packed, on two lines",
            " --pairs",
            "",
            |_, start, goal| format!("{start}\n{goal}\n"),
            3.0,
        ),
        (
            "packed starts with `--goal`",
            " --goal spiral",
            "",
            |_, start, _| format!("{start}\n"),
            4.0,
        ),
        (
            "cells parted by spaces",
            "",
            "",
            |_, start, goal| format!("{} {}\n", parted(start, ' '), parted(goal, ' ')),
            6.0,
        ),
        (
            "cells parted by commas",
            "",
            "",
            |_, start, goal| format!("{},{}\n", parted(start, ','), parted(goal, ',')),
            6.0,
        ),
    ];
    for (work, flags, head, record, goal) in fixed_width {
        write(bench, bench.pairs * 2 / 5, head, record);
        let [wc, one] = bench.time(9, [WC, &format!("{ONE_THREAD}{flags}")]);
        ratio(work, one, ("`wc -l`", wc), goal);
    }
    let csv: Record = |id, start, goal| {
        format!("{id},{start},{goal},{}\n", ["easy", "hard", "\"long, hard\""][id % 3])
    };
    for (work, head, record) in
        [("CSV with other columns", "id,start,goal,note\n", csv), ("JSON Lines", "", JSON)]
    {
        write(bench, bench.pairs / 10, head, record);
        let [wc, one, two] = bench.time(5, [WC, ONE_THREAD, TWO_THREADS]);
        ratio(work, one, ("`wc -l`", wc), 40.0);
        ratio("the same, 2 threads", two, ("1 thread", one), 1.0);
    }
}

pub(crate) fn moves(bench: &Bench) {
    let count = bench.pairs / 5;
    write(bench, count, "", PACKED);
    let solve = format!("{ONE_THREAD} --solve");
    let [wc, seconds] = bench.time(5, [WC, &solve]);
    ratio(
        &format!("`bulk --solve`, {} million pairs", count as f64 / 1e6),
        seconds,
        ("`wc -l`", wc),
        80.0,
    );
    bench.memory("memory for that", &solve, 32);
    for flags in ["", " --pairs", " --distance 20"] {
        let random = format!("jiugong random --seed 1 --count {count}{flags}");
        bench.output(&format!("{random} > input; sync input"));
        let [wc, seconds] = bench.time(5, [WC, &random]);
        ratio(&format!("`random{flags}`, as many"), seconds, ("`wc -l`", wc), 50.0);
    }
    bench.memory(
        "memory for `random --pairs --unique`",
        &format!("jiugong random --pairs --unique --count {count}"),
        32,
    );
}

/// Ten times the records should take ten times as long, and no more memory.
pub(crate) fn growth(bench: &Bench) {
    let element: Record = |id, start, goal| {
        format!("{}{}", if id > 0 { ", " } else { "" }, JSON(id, start, goal).trim_end())
    };
    let numbered: Record = |id, start, goal| format!("Case {id}: {start} -> {goal}\n");
    for (work, head, record, tail) in [
        ("a JSON array on one line", "[", element, "]"),
        ("numbered lines of free text", "", numbered, ""),
    ] {
        let [few, many] = [bench.pairs / 50, bench.pairs / 5].map(|count| {
            write(bench, count, head, record);
            bench.output(&format!("printf '{tail}' >> input;"));
            bench.time(1, [TWO_THREADS])[0]
        });
        ratio(
            &format!("{work}, {} million records", bench.pairs as f64 / 5e6),
            many,
            ("a tenth as many", few),
            12.0,
        );
        bench.memory("memory for that", TWO_THREADS, 32);
    }
}
