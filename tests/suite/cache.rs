//! The cache, with real processes and 10-cell tables.

use std::fs;
use std::io::{BufRead, BufReader};

use jiugong::Board;

use crate::support::{Run, Sandbox, shuffles, size};

const QUERY: &str = "1~2~3~4~5/6~7~0~8~9";
const TABLE: &str = "cache/jiugong-2x5-class0-v1.jgt";

fn builds(run: &Run) -> bool {
    assert_eq!((run.status, run.out.as_str()), (Some(0), "2\n"), "{run:?}");
    run.err.contains("building")
}

#[test]
fn a_table_is_built_once_for_its_class_and_serves_the_transpose() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{QUERY} --no-build")).fails(&["--no-build", "table build --size 2x5"]);
    assert!(builds(&sandbox.run(QUERY)));
    assert!(!builds(&sandbox.run("12/34/50/76/98 --no-build")));
    assert_eq!(sandbox.run("table list").ok().lines().count(), 1);
    sandbox.run("table build --size 5x2").ok();
    assert_eq!(sandbox.run("table verify --size 2x5").ok().lines().count(), 3);
}

#[test]
fn small_tables_stay_in_memory() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("1230/5674 --no-build"),
        Run { status: Some(0), out: "1\n".into(), err: String::new() }
    );
    assert!(sandbox.list("").is_empty());
}

#[test]
fn processes_that_need_one_table_at_once_build_it_once() {
    let sandbox = Sandbox::new();
    let runs: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(|| sandbox.run(QUERY))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(runs.iter().filter(|run| builds(run)).count(), 1);
}

#[test]
fn a_killed_build_leaves_nothing_that_is_trusted() {
    let sandbox = Sandbox::new();
    for delay in 0..12 {
        sandbox.run("table clean").ok();
        let mut child = sandbox.command(QUERY).spawn().unwrap();
        BufReader::new(child.stderr.take().unwrap()).lines().next();
        std::thread::sleep(std::time::Duration::from_millis(delay * delay));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(!sandbox.run(QUERY).err.contains("damaged"));
        sandbox.run("table verify --size 2x5").ok();
        assert_eq!(sandbox.list("cache"), ["jiugong-2x5-class0-v1.jgt", "jiugong.lock"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_that_dies_while_writing_is_swept_up_and_a_full_disk_is_survived() {
    let sandbox = Sandbox::new();
    let with_small_disk = |prelude: &str| {
        let script = format!(
            "{prelude} ulimit -c 0; ulimit -f 100; exec \"$0\" '{}'",
            QUERY.replace('~', " ")
        );
        Run::of(sandbox.program("sh").args(["-c", &script, crate::support::BINARY]), b"")
    };
    assert_eq!(with_small_disk("").status, None, "the signal for a file too large kills it");
    assert!(sandbox.list("cache").iter().any(|name| name.ends_with("partial")));

    let survivor = with_small_disk("trap '' XFSZ;");
    assert!(builds(&survivor) && survivor.err.contains("answering from memory"));
    assert_eq!(sandbox.list("cache"), ["jiugong.lock"]);
}

#[test]
fn a_damaged_cached_table_is_rebuilt_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.run(QUERY).ok();
    let whole = fs::read(sandbox.path(TABLE)).unwrap();
    let flipped: Vec<_> =
        whole.iter().enumerate().map(|(at, byte)| byte ^ u8::from(at % 1000 == 999)).collect();
    let other_size = fs::read(format!("{}/data/3x3.jgt", crate::support::ROOT)).unwrap();
    for damaged in [&whole[..whole.len() / 2], &[], &flipped, &other_size] {
        sandbox.write(TABLE, damaged);
        sandbox.run(&format!("{QUERY} --no-build")).fails(&["damaged"]);
        let run = sandbox.run(QUERY);
        assert!(builds(&run) && run.err.contains("damaged"));
        assert!(fs::read(sandbox.path(TABLE)).unwrap() == whole);
    }
}

#[test]
fn a_cache_that_cannot_be_written_gets_a_note_and_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file, where a folder should be");
    let run = sandbox.run(QUERY);
    assert!(builds(&run) && run.err.contains("answering from memory"));
    sandbox.run("table build --size 2x5").fails(&["cannot write to the cache"]);
}

#[test]
fn clean_removes_only_our_own_files() {
    let sandbox = Sandbox::new();
    sandbox.run(QUERY).ok();
    let theirs = ["jiugong-notes.txt", "jiugong.lock", "mine.jgt"];
    theirs
        .iter()
        .chain(&["jiugong-x.jgt-partial"])
        .for_each(|name| sandbox.write(&format!("cache/{name}"), ""));
    sandbox.run("table clean").ok();
    assert_eq!(sandbox.list("cache"), theirs);
}

#[test]
fn threads_that_guess_at_pairs_on_two_lines_build_only_the_goals_table() {
    let (sandbox, goal) = (Sandbox::new(), Board::ordered(size("2x5")));
    let starts = shuffles(goal.size(), 1).take(60_000);
    sandbox.write("pairs", starts.map(|start| format!("{start}\n{goal}\n")).collect::<String>());
    assert_eq!(sandbox.run("bulk pairs --pairs --threads 8").ok().lines().count(), 60_000);
    assert_eq!(sandbox.list("cache"), ["jiugong-2x5-class0-v1.jgt", "jiugong.lock"]);
}
