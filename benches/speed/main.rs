//! Times the release binary against `wc -l`, `/bin/true` and its peers, as ratios in one run.
//!
//! `cargo bench` runs it all. After `--`, section names choose among them, `--pairs N` shrinks the
//! files, and `--chart FILE` says where the chart goes. `docs/speed.md` says what it needs.

mod bulk;
mod chart;
mod fifteen;
mod library;
mod peers;
mod queries;
mod records;
mod replies;
mod search;
mod timing;

use std::path::PathBuf;

use timing::Bench;

type Section<'a> = &'a dyn Fn(&Bench);

const RATIOS: &str = "work | measured | ratio";

fn main() {
    let mut arguments = std::env::args().skip(1);
    let mut pairs = 50_000_000;
    let mut chosen = Vec::new();
    let mut is_bench = false;
    let mut chart = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("speed.svg");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => is_bench = true,
            "--pairs" => {
                pairs = arguments
                    .next()
                    .and_then(|count| count.parse().ok())
                    .expect("--pairs takes a number")
            }
            "--chart" => chart = arguments.next().expect("--chart takes a file").into(),
            _ => chosen.push(argument),
        }
    }
    // `cargo test --all-targets` runs this too, unoptimised.
    if !is_bench {
        return;
    }
    let sections: [(&str, &str, Section<'_>); _] = [
        ("peers", peers::COLUMNS, &|bench| peers::compare(bench, &chart)),
        ("packed", RATIOS, &bulk::packed),
        ("tables", bulk::FORM_COLUMNS, &bulk::tables),
        ("layouts", bulk::FORM_COLUMNS, &bulk::layouts),
        ("general", RATIOS, &bulk::general),
        ("library", RATIOS, &library::calls),
        ("moves", RATIOS, &bulk::moves),
        ("replies", RATIOS, &replies::extraction),
        ("queries", RATIOS, &queries::small),
        ("large", RATIOS, &queries::large),
        ("fifteen", RATIOS, &fifteen::all),
        ("search", RATIOS, &search::all),
        ("growth", RATIOS, &bulk::growth),
    ];
    assert!(
        chosen.iter().all(|name| sections.iter().any(|(known, ..)| name == known)),
        "the sections are {:?}",
        sections.map(|(name, ..)| name)
    );

    let bench = Bench::new(pairs);
    for (name, columns, run) in sections {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            let rule = "---|".repeat(columns.split('|').count());
            println!("\n## {name}\n\n| {columns} |\n|{rule}");
            run(&bench);
        }
    }
}
