//! Files of 3x3 records, against `wc -l` on the same file.

use crate::records::*;
use crate::timing::{Bench, duration, ratio, row};

pub(crate) const WC: &str = "wc -l input";
pub(crate) const ONE_THREAD: &str = "jiugong bulk input --threads 1";
const TWO_THREADS: &str = "jiugong bulk input --threads 2";

pub(crate) fn packed(bench: &Bench) {
    PACKED.write(bench, bench.pairs);
    let work = format!("{} million packed pairs", bench.pairs as f64 / 1e6);
    let [wc, one, two, piped_wc, piped] = bench
        .time(9, [WC, ONE_THREAD, TWO_THREADS, "cat input | wc -l", "cat input | jiugong bulk"]);
    ratio(&format!("{work}, 1 thread"), one, ("`wc -l`", wc));
    ratio("the same, 2 threads", two, ("`wc -l`", wc));
    ratio("the same through a pipe", piped, ("`cat \\| wc -l`", piped_wc));
    for kernel in ["avx512", "avx2", "neon", "scalar"] {
        let forced = format!("env JIUGONG_KERNEL={kernel} {ONE_THREAD}");
        if bench.succeeds(&forced) {
            let [wc, one] = bench.time(5, [WC, &forced]);
            ratio(&format!("1 thread, `JIUGONG_KERNEL={kernel}`"), one, ("`wc -l`", wc));
        }
    }
    bench.memory("memory for the file", TWO_THREADS);
    let tenfold = format!("cat{} | jiugong bulk", " input".repeat(10));
    bench.memory("memory for ten times as much through a pipe", &tenfold);
}

pub(crate) const FORM_COLUMNS: &str = "records | each | × `wc -l` | 2 threads, × 1 | memory";

/// Times each command on a file of so many records in its form.
fn forms(bench: &Bench, count: usize, rows: &[(&str, Form, &str)]) {
    for (work, form, command) in rows {
        form.write(bench, count);
        let [one, two] = [1, 2].map(|threads| format!("jiugong {command} --threads {threads}"));
        let [wc, on_one, on_two] = bench.time(9, [WC, &one, &two]);
        let [of_wc, of_one] = [on_one / wc, on_two / on_one];
        let each = duration(on_one / count as f64);
        row(&[work, &each, &format!("{of_wc:.1}"), &format!("{of_one:.2}"), &bench.peak(&two)]);
    }
}

const BULK: &str = "bulk input";

pub(crate) fn tables(bench: &Bench) {
    let rows = [
        ("CSV: `17,case 5,START,GOAL`", CSV, BULK),
        ("the same with `--format csv`", CSV, "bulk input --format csv"),
        ("CSV with boards as quoted Python lists", LISTS, BULK),
        ("CSV with a note that is at times quoted", NOTES, BULK),
        ("an id and a tab before each pair", TABBED, BULK),
        ("`Case 17: START -> GOAL`", CASES, BULK),
        ("JSON Lines with an id, boards packed", JSON_LINES, BULK),
        ("the same with `--format jsonl`", JSON_LINES, "bulk input --format jsonl"),
        ("JSON Lines with an id, boards as rows", JSON_ROWS, BULK),
        ("a JSON array of packed ones, on one line", JSON_ARRAY, BULK),
        ("`check --file` on a CSV of short answers", ANSWERS, "check --file input"),
    ];
    forms(bench, bench.pairs / 10, &rows);
}

pub(crate) fn layouts(bench: &Bench) {
    let rows = [
        ("packed, with a header, a comma and CRLF", EXCEL, BULK),
        ("packed, on two lines", TWO_LINES, "bulk input --pairs"),
        ("packed starts with `--goal`", STARTS, "bulk input --goal spiral"),
        ("cells separated by spaces", SPACES, BULK),
        ("cells separated by commas", COMMAS, BULK),
        ("grids under `Start:` and `Goal:`", GRIDS, BULK),
    ];
    forms(bench, bench.pairs / 5, &rows);
}

/// `JIUGONG_KERNEL=none` leaves every record to the general reader.
pub(crate) fn general(bench: &Bench) {
    let count = bench.pairs / 250;
    let alone = format!("env JIUGONG_KERNEL=none {ONE_THREAD}");
    for (work, form) in [
        ("CSV with a line break in every row", LINE_BREAKS),
        ("the same in every second row", SOME_LINE_BREAKS),
    ] {
        form.write(bench, count);
        let [both, alone] = bench.time(9, [ONE_THREAD, &alone]).map(|time| time / count as f64);
        ratio(&format!("{work}, a record"), both, ("the general reader alone", alone));
    }
    let scan = format!("{ONE_THREAD} --scan --goal ordered");
    for (work, form, command) in [
        ("the general reader on `Case 17: START -> GOAL`", CASES, &alone),
        ("the general reader on labelled grids", GRIDS, &alone),
        ("the general reader on CSV", CSV, &alone),
        ("`--scan` on a log", LOG, &scan),
    ] {
        form.write(bench, count);
        let [wc, seconds] = bench.time(9, [WC, command]).map(|time| time / count as f64);
        ratio(&format!("{work}, a record"), seconds, ("`wc -l`", wc));
    }
    // The first board must come within 1 MiB.
    let [figures, log] = [FIGURES, LOG].map(|form| {
        form.write(bench, 10_000);
        bench.time(9, [&scan])[0]
    });
    ratio("`--scan` on 10,000 lines before the first board", figures, ("a board on each", log));
}

pub(crate) fn moves(bench: &Bench) {
    let count = bench.pairs / 5;
    PACKED.write(bench, count);
    let solve = format!("{ONE_THREAD} --solve");
    let hint = format!("{ONE_THREAD} --hint");
    let [wc, seconds, distances, hints] = bench.time(5, [WC, &solve, ONE_THREAD, &hint]);
    let work = format!("`bulk --solve`, {} million pairs", count as f64 / 1e6);
    ratio(&work, seconds, ("`wc -l`", wc));
    bench.memory("memory for that", &solve);
    ratio("`bulk --hint`, as many", hints, ("`bulk`", distances));
    for flags in ["", " --pairs", " --distance 20"] {
        let random = format!("jiugong random --seed 1 --count {count}{flags}");
        bench.output(&format!("{random} > input; sync input"));
        let [wc, seconds] = bench.time(5, [WC, &random]);
        ratio(&format!("`random{flags}`, as many"), seconds, ("`wc -l`", wc));
    }
    let unique = format!("jiugong random --pairs --unique --count {count}");
    bench.memory("memory for `random --pairs --unique`", &unique);
}

/// Ten times the records should take ten times as long, and no more memory.
pub(crate) fn growth(bench: &Bench) {
    for (work, form) in
        [("a JSON array on one line", JSON_ARRAY), ("numbered lines of free text", CASES)]
    {
        let [few, many] = [bench.pairs / 50, bench.pairs / 5].map(|count| {
            form.write(bench, count);
            bench.time(5, [TWO_THREADS])[0]
        });
        let work = format!("{work}, {} million records", bench.pairs as f64 / 5e6);
        ratio(&work, many, ("a tenth as many", few));
        bench.memory("memory for that", TWO_THREADS);
    }
}
