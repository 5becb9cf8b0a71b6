//! Tables of 240 MB. Run these with `cargo test --release -- --ignored`.

use std::num::NonZeroUsize;

use jiugong::{Board, Solver};

use crate::support::{Sandbox, pairs, size};

#[test]
#[ignore = "builds a table of 240 MB"]
fn a_3x4_table_is_built_proved_and_used() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --size 3x4 --goal ordered").ok();
    assert_eq!(sandbox.run("0~8~6~9/11~7~10~1/4~3~2~5").ok(), "53\n");
    assert!(sandbox.run("table verify --size 3x4").ok().starts_with("ok"));
    assert!(sandbox.run("stats --size 4x3 --format csv --no-build").ok().ends_with("\n53,18\n"));

    let starts: String =
        pairs(size("3x4"), 3000).iter().map(|(start, _)| format!("{start}\n")).collect();
    let solved = sandbox.pipe("bulk --goal ordered --solve --format csv --no-build", &starts).ok();
    let lengths = solved.lines().skip(1).map(|row| row.split(',').nth(2).unwrap());
    assert!(sandbox.pipe("bulk --goal ordered --no-build", starts).ok().lines().eq(lengths));
    let grades = sandbox.pipe("check --file - --no-build", solved).ok();
    assert_eq!(
        grades
            .lines()
            .filter(|line| line.starts_with("optimal") || line.starts_with("right"))
            .count(),
        3000
    );
}

#[test]
#[ignore = "builds a table of 240 MB"]
fn the_greatest_distance_on_2x6_is_the_published_80() {
    let stats = Solver::new().with_cache(None).stats(&Board::ordered(size("2x6"))).unwrap();
    assert_eq!(stats.histogram.len() - 1, 80);
}

#[test]
#[ignore = "builds two tables of 240 MB"]
fn a_table_is_the_same_bytes_at_any_thread_count() {
    let goal = Board::spiral(size("3x4"));
    let [one, three] = [1, 3].map(|threads| {
        let mut bytes = Vec::new();
        Solver::new()
            .threads(NonZeroUsize::new(threads).unwrap())
            .write_table(goal.size(), Some(&goal), &mut bytes)
            .unwrap();
        bytes
    });
    assert!(one == three);
}
