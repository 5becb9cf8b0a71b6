//! The cache, with real processes and 10-cell tables.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use jiugong::{Board, Cache, ErrorKind, Solver, Table};

use crate::support::{Run, Sandbox, shuffles, size};

/// One distance would be searched, but a seeded random board needs the table.
const QUERY: &str = "random --size 2x5 --distance 2 --seed 1";
const ANSWER: &str = "1 2 3 0 5/6 7 8 4 9\n";
const TABLE: &str = "cache/jiugong-2x5-class0-v1.jgt";

fn builds(run: &Run) -> bool {
    assert_eq!((run.status, run.out.as_str()), (Some(0), ANSWER), "{run:?}");
    run.err.contains("building")
}

#[test]
fn a_table_is_built_once_for_its_class_and_serves_the_transpose() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{QUERY} --no-build")).fails(&["--no-build", "table build --size 2x5"]);
    assert!(builds(&sandbox.run(QUERY)));
    assert_eq!(sandbox.run("12/34/50/76/98 --no-build").ok(), "2\n");
    assert_eq!(sandbox.run("table list").ok().lines().count(), 1);
    sandbox.run("table build --size 5x2").ok();
    assert_eq!(sandbox.run("table verify --size 2x5").ok().lines().count(), 3);
}

#[test]
fn no_build_searches_and_writes_no_table() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("1~2~3~4~5~6~7~8~9~10~11~12~13~14~0~15 --no-build").ok(), "1\n");

    // So many boards make their table worth building.
    let starts = sandbox.run("random --size 2x5 --count 2000 --seed 1").ok();
    let expected = sandbox.pipe("bulk --goal ordered", &starts).ok();
    let empty = Sandbox::new();
    assert_eq!(empty.pipe("bulk --goal ordered --no-build", &starts).ok(), expected);
    assert!(empty.list("").is_empty());
    empty.pipe("bulk --goal ordered", &starts).ok();
    assert!(empty.path(TABLE).exists());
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
    let runs: Vec<_> = thread::scope(|scope| {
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
        thread::sleep(Duration::from_millis(delay * delay));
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
        let script = format!("{prelude} ulimit -c 0; ulimit -f 100; exec \"$0\" {QUERY}");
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
    let sandbox = Sandbox::new();
    let goal = Board::ordered(size("2x5"));
    let starts = shuffles(goal.size(), 1).take(60_000);
    sandbox.write("pairs", starts.map(|start| format!("{start}\n{goal}\n")).collect::<String>());
    assert_eq!(sandbox.run("bulk pairs --pairs --threads 8").ok().lines().count(), 60_000);
    assert_eq!(sandbox.list("cache"), ["jiugong-2x5-class0-v1.jgt", "jiugong.lock"]);
}

/// Starts a query, and returns once it says that it waits for the lock.
fn waiting_query(sandbox: &Sandbox) -> Child {
    let mut child = sandbox.command(QUERY).spawn().unwrap();
    let mut note = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
    assert!(note.contains("waiting"), "{note}");
    child
}

#[test]
fn a_clean_leaves_the_lock_that_others_have_open() {
    let sandbox = Sandbox::new();
    sandbox.run(QUERY).ok();
    let lock = File::open(sandbox.path("cache/jiugong.lock")).unwrap();
    sandbox.run("table clean").ok();
    lock.lock().unwrap();
    let child = waiting_query(&sandbox);
    drop(lock);
    assert_eq!(child.wait_with_output().unwrap().stdout, ANSWER.as_bytes());
}

#[test]
fn waiting_for_another_build_can_be_cancelled() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("cache")).unwrap();
    let lock = File::create(sandbox.path("cache/jiugong.lock")).unwrap();
    lock.lock().unwrap();
    let solver = Solver::new().with_cache(Some(Cache::new(sandbox.path("cache"))));
    let goal = Board::ordered(size("2x5"));
    let error = solver.clone().cancel_if(|| true).stats(&goal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    drop(lock);
    solver.stats(&goal).unwrap();
    assert!(sandbox.path(TABLE).exists());
}

#[test]
#[cfg(unix)]
fn a_second_user_can_add_to_a_shared_cache() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let sandbox = Sandbox::new();
    sandbox.run("table build --goal 12/03/45/67/89").ok();
    // The second user may be unable to reach the build folder.
    let copy = [crate::support::BINARY, "jiugong"];
    Run::of(sandbox.program("cp").args(copy), b"").ok();
    for (path, mode) in [("", 0o755), ("cache", 0o1777), ("cache/jiugong.lock", 0o444)] {
        fs::set_permissions(sandbox.path(path), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut second = sandbox.program(sandbox.path("jiugong").to_str().unwrap());
    // Only root can be someone else, and only root is not stopped by the lock's mode.
    if sandbox.path("cache").metadata().unwrap().uid() == 0 {
        second.uid(65534);
    }
    let run = Run::of(second.args(QUERY.split(' ')), b"");
    assert!(builds(&run) && !run.err.contains("from memory"), "{run:?}");
    assert!(sandbox.path(TABLE).exists());
}

#[test]
fn a_table_under_another_class_name_fails_to_verify() {
    let sandbox = Sandbox::new();
    sandbox.run(QUERY).ok();
    fs::copy(sandbox.path(TABLE), sandbox.path(&TABLE.replace("class0", "class2"))).unwrap();
    let run = sandbox.run("table verify --size 2x5");
    assert!(run.status == Some(1) && run.err.contains("class2") && run.out.contains("class0"));
}

#[test]
fn verifying_keeps_to_the_threads_that_it_is_given() {
    let threads_used = |threads| {
        let seen = Arc::new(Mutex::new(HashSet::new()));
        let record = Arc::clone(&seen);
        let solver =
            Solver::new().threads(NonZeroUsize::new(threads).unwrap()).cancel_if(move || {
                record.lock().unwrap().insert(thread::current().id());
                // Leaves work for the others.
                thread::sleep(Duration::from_millis(5));
                false
            });
        solver.verify(Table::embedded()).unwrap();
        seen.lock().unwrap().len()
    };
    assert_eq!(threads_used(1), 1);
    assert!(threads_used(3) > 1);
}

/// Only on Windows is this hard.
#[test]
fn a_damaged_table_is_replaced_while_it_is_mapped() {
    let sandbox = Sandbox::new();
    sandbox.run(QUERY).ok();
    let flipped: Vec<_> = (fs::read(sandbox.path(TABLE)).unwrap().iter().enumerate())
        .map(|(at, byte)| byte ^ u8::from(at % 1000 == 999))
        .collect();
    sandbox.write(TABLE, flipped);
    let mapped = Table::open(sandbox.path(TABLE)).unwrap();
    assert!(builds(&sandbox.run(QUERY)));
    Solver::new().verify(&Table::open(sandbox.path(TABLE)).unwrap()).unwrap();
    assert_eq!(Solver::new().verify(&mapped).unwrap_err().kind(), ErrorKind::DamagedTable);
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_a_table_is_an_error() {
    // The table itself does not fit, and then the search's own sets do not.
    for (mebibytes, size) in [(100, "3x4"), (270, "3x4"), (100, "4x4"), (400, "4x4")] {
        Sandbox::new()
            .run_with_memory(mebibytes, &format!("table build --size {size}"))
            .fails(&["MB", "memory"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds tables of 240 MB"]
fn too_little_memory_for_many_threads_means_fewer() {
    for mebibytes in [330, 370, 420, 500] {
        Sandbox::new()
            .run_with_memory(mebibytes, "table build --size 3x4 --goal ordered --threads 64")
            .ok();
    }
    Sandbox::new().run_with_memory(560, "table build --size 4x4 --threads 64").ok();
}
