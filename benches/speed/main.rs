//! Times the release binary against `wc -l`, `/bin/true` and other searches, as ratios in one run.
//!
//! `cargo bench` runs it all. After `--`, section names choose among them, `--pairs N` shrinks the
//! files, and `--chart FILE` says where the chart goes. It needs a Unix, GNU time and 2 GB of disk.

mod bulk;
mod chart;
mod fifteen;
mod peers;
mod queries;
mod timing;

use std::path::PathBuf;

use timing::Bench;

type Section<'a> = &'a dyn Fn(&Bench);

fn main() {
    let mut arguments = std::env::args().skip(1);
    let (mut pairs, mut chosen, mut is_bench) = (50_000_000, Vec::new(), false);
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
    let sections: [(&str, Section<'_>); 8] = [
        ("packed", &bulk::packed),
        ("layouts", &bulk::layouts),
        ("moves", &bulk::moves),
        ("growth", &bulk::growth),
        ("queries", &queries::small),
        ("large", &queries::large),
        ("fifteen", &fifteen::all),
        ("peers", &|bench| peers::compare(bench, &chart)),
    ];
    assert!(
        chosen.iter().all(|name| sections.iter().any(|(known, _)| name == known)),
        "the sections are {:?}",
        sections.map(|(name, _)| name)
    );

    let bench = Bench::new(pairs);
    for (name, run) in sections {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n\n| work | measured | ratio | goal |\n|---|---|---|---|");
            run(&bench);
        }
    }
}
