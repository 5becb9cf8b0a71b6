//! Single queries, help and usage, through the real binary.

use crate::support::{Run, Sandbox, pipe, run};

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
        ("2 8 3 1 0 4 7 6 5 spiral", "4"),
        ("283104765~->~spiral", "4"),
        ("1, 2, 3, 4, 5, 6, 7, 8, None", "0"),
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
    run("slove 1 2 3 4 5 6 7 0 8").fails(&["slove"]);
    run("123.46758 --show").fails(&["jiugong solve"]);
    run("bulk 12345678.").fails(&["not a file"]);
    run("check 12345678.").fails(&["--moves"]);
}

#[test]
fn an_argument_that_is_not_a_board_is_told_for_what_it_is() {
    let sandbox = Sandbox::new();
    sandbox.run("pairs.txt").fails(&["no such file", "pairs.txt"]);
    sandbox.write("pairs.txt", "12345678. 123.46758");
    sandbox.run("pairs.txt").fails(&["is a file", "jiugong bulk"]);
    sandbox.run("hint 1234567.8 --notation tile").fails(&["jiugong solve --hint"]);
    sandbox.run("verify").fails(&["jiugong table verify"]);
}

#[test]
fn help_shows_only_the_options_that_do_something() {
    for (command, shown, hidden) in [
        ("stats", "--goal", "--quick"),
        ("check", "--quick", "--order"),
        ("play", "--blank", "--goal"),
        ("random", "--time-limit", "--encoding"),
        ("table build", "--threads", "--no-build"),
        ("table list", "--quiet", "--size"),
        ("man", "--help", "--quiet"),
    ] {
        for help in [format!("{command} --help"), format!("help {command}")] {
            let text = run(&help).ok();
            assert!(text.contains(shown) && !text.contains(hidden), "{text}");
        }
    }
}

#[test]
fn the_bare_command_takes_the_flags_that_its_errors_name() {
    let frame = "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8\n";
    pipe("--goal ordered", frame).fails(&["--header"]);
    assert_eq!(pipe("--goal ordered --header", frame).ok(), "1\n");
    let two_pairs = "12345678.\n123.46758\n".repeat(2);
    assert!(pipe("", &two_pairs).err.contains("two by two"));
    assert_eq!(pipe("--quiet", &two_pairs), only("3\n3\n"));
}

#[test]
fn every_help_has_examples() {
    let tables =
        ["build", "verify", "info", "list", "clean"].map(|action| format!("table {action}"));
    let commands =
        ["", "bulk", "solve", "check", "play", "random", "stats", "table", "completions", "man"];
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
