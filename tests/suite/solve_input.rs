//! `solve` with no board answers standard input.

use std::io::{BufRead, BufReader, Write};

use crate::support::{Sandbox, pipe};

#[test]
fn lone_boards_are_starts() {
    let judge = "1  2  3  4  5  6  7  x  8\n2 1 3 4 5 6 7 8 x\n";
    let run = pipe("solve", judge);
    assert!(run.err.contains("no goal was given") && run.err.contains("--pairs"), "{}", run.err);
    assert_eq!(run.ok(), "r\nunsolvable\n");
    assert_eq!(pipe("solve --quiet", judge).err + &pipe("solve --goal ordered", judge).err, "");
    assert_eq!(pipe("solve", judge.repeat(2)).ok(), "r\nunsolvable\n".repeat(2));
    assert_eq!(pipe("solve --count", judge).ok(), "1\n0\n");
    assert_eq!(pipe("solve --all", judge).ok(), "r\n\nunsolvable\n");
}

#[test]
fn a_record_may_bring_its_goal() {
    for (flags, input) in [
        ("--pairs", "12345678.\n123.46758\n"),
        ("", "12345678. 123.46758\n"),
        ("", "Start: 12345678.\nGoal: 123.46758\n"),
        ("", "start,goal\n12345678.,123.46758\n"),
        ("--goal 123.46758", "12345678.\n"),
    ] {
        assert_eq!(pipe(&format!("solve {flags}"), input).ok(), "lul\n", "{input}");
    }
}

#[test]
fn a_bad_record_comes_after_the_answers_before_it() {
    assert_eq!(pipe("solve", "1234567.8\n1134567.8\n").fails(&["<stdin>:2:"]), "r\n");
}

#[test]
fn a_first_board_that_counts_up_is_answered_while_the_pipe_is_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("bulk --goal blank-first").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    writeln!(child.stdin.as_ref().unwrap(), "0 1 2 3 4 5 6 7 8").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "0");
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_answer_comes_while_the_pipe_is_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("solve").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (start, moves) in [("1234567.8", "r"), ("12345.786", "d")] {
        writeln!(child.stdin.as_ref().unwrap(), "{start}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), moves);
    }
    assert!(child.wait().unwrap().success());
}
