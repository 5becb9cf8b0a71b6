//! Single queries, help and usage, through the real binary.

use crate::support::{Run, pipe, run};

fn only(out: &str) -> Run {
    Run { status: Some(0), out: out.into(), err: String::new() }
}

#[test]
fn the_judge_gets_one_number_and_nothing_else() {
    assert_eq!(pipe("", "12345678.\n123.46758\n"), only("3\n"));
    assert_eq!(pipe("", "13524678.\r\n46758123."), only("22\n"));
    assert_eq!(pipe("", "12345678.\n21345678.\n"), only("-1\n"));
}

#[test]
fn boards_as_arguments() {
    for (arguments, distance) in [
        ("12345678. 123.46758", "3"),
        ("12345678. --goal 123X46758", "3"),
        ("1234567.8", "1"),
        ("283104765 spiral", "4"),
        ("1 2 3 4 5 6 7 -1 8", "1"),
        ("-12345678 blank-first", "0"),
        ("12345678.~123.46758", "3"),
        ("[[4,1,2],[5,0,3]]", "5"),
        ("--size 3x2 412503", "9"),
        ("012345687 --blank 8", "1"),
    ] {
        assert_eq!(run(arguments), only(&format!("{distance}\n")), "{arguments}");
    }
}

#[test]
fn bad_arguments_say_why() {
    run("11345678.").fails(&["tile 1 appears twice"]);
    run("12345678. 1234567.").fails(&["the goal", "8 cells"]);
    run("12345678. 123/450").fails(&["9 cells", "2x3"]);
    run("12345678. 123.46758 --goal spiral").fails(&["--goal"]);
    run("412503").fails(&["--size"]);
    run("stats --size 3x5").fails(&["3x5", "12 cells"]);
    run("stats --size 4x4").fails(&["4x4", "12 cells"]);
    run("random --blank 5").fails(&["--blank 5 is a tile"]);
    run("solve 1234567.8 --order uudd").fails(&["each of u, d, l and r"]);
    run("slove 12345678.").fails(&["--help"]);
    run("check 12345678.").fails(&["--moves"]);
}

#[test]
fn every_help_has_examples() {
    let tables =
        ["build", "verify", "info", "list", "clean"].map(|action| format!("table {action}"));
    let commands = ["", "bulk", "solve", "check", "random", "stats", "table", "completions", "man"];
    for command in commands.into_iter().chain(tables.iter().map(String::as_str)) {
        assert!(run(&format!("{command} --help")).ok().contains("Examples:\n  "), "{command}");
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).ok().contains("per-distance"), "{shell}");
    }
    let manual = run("man").ok();
    assert!(manual.contains(".TH jiugong 1") && manual.contains("JIUGONG TABLE VERIFY"));
}

#[test]
fn stats_as_a_chart_and_as_tables() {
    let chart = run("stats").ok();
    assert!(
        ["21.97", "64785.321", "8672543.1", "24047  ###"].iter().all(|part| chart.contains(part)),
        "{chart}"
    );
    assert_eq!(
        run("stats --size 2x2 --format csv").ok(),
        "distance,boards\n0,1\n1,2\n2,2\n3,2\n4,2\n5,2\n6,1\n"
    );
    assert!(run("stats --format jsonl").ok().ends_with("{\"distance\":31,\"boards\":2}\n"));
}
