//! Long inputs: order, chunk boundaries, threads, kernels, pipes and output files.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use jiugong::Board;

use crate::support::{NINE, Run, Sandbox, pairs, size};

/// Enough for several chunks in the tersest layout.
const RECORDS: usize = 40_000;

fn answer((start, goal): &(Board, Board)) -> String {
    format!("{}\n", jiugong::distance(start, goal).unwrap().map_or(-1, i32::from))
}

fn spaced(board: &Board, gap: &str) -> String {
    board.cells().iter().map(u8::to_string).collect::<Vec<_>>().join(gap)
}

/// Runs on a file and on a pipe, on one thread and on several, which must all agree.
#[track_caller]
fn run_every_way(flags: &str, input: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("stdin", input);
    let first = sandbox.pipe(&format!("bulk --threads 1 {flags}"), input);
    assert!(sandbox.pipe(&format!("bulk --threads 3 {flags}"), input) == first, "a pipe, {flags}");
    for threads in [1, 2, 5] {
        let mut run = sandbox.run(&format!("bulk stdin --threads {threads} {flags}"));
        run.err = run.err.replace("stdin", "<stdin>");
        assert!(run == first, "a file on {threads} threads, {flags}");
    }
    first
}

#[test]
fn every_layout_keeps_its_order_across_chunks() {
    type Writer = fn(usize, &Board, &Board) -> String;
    let layouts: [(&str, &str, Writer); 9] = [
        ("", "", |_, start, goal| format!("{start} {goal}\n")),
        ("", "\u{feff}start,goal\r\n", |_, start, goal| format!("{start},{goal}\r\n")),
        ("--pairs", "", |_, start, goal| format!("{start}\n{goal}\n")),
        ("", "40000\n", |_, start, goal| format!("{start}\n{goal}\n")),
        ("", "A title\n", |_, start, goal| {
            format!("{} {}\n", spaced(start, " "), spaced(goal, ","))
        }),
        ("", "", |_, start, goal| format!("Goal:\n{goal}\nStart:\n{start}\n\n")),
        ("", "id,note,start,goal\n", |id, start, goal| {
            format!("{id},\"x\n1,,12345678.,12345678.\n\",{start},{goal}\n")
        }),
        ("", "", |id, start, goal| {
            format!("{{\"id\":{id},\"start\":[{}],\"goal\":\"{goal}\"}}\n", spaced(start, ", "))
        }),
        ("", "", |id, start, goal| match id % 997 {
            0 => format!("# {id}\n\n{} -> {goal}\n", spaced(start, " ")),
            1 => format!("{start}\t{goal}\r\n").replace('.', "X"),
            _ => format!("{start} {goal}\n"),
        }),
    ];
    let pairs = pairs(NINE, RECORDS);
    let expected: String = pairs.iter().map(answer).collect();
    for (flags, head, write) in layouts {
        let records = pairs.iter().enumerate().map(|(id, (start, goal))| write(id, start, goal));
        let input = head.to_owned() + &records.collect::<String>();
        assert!(run_every_way(flags, &input).ok() == expected, "{:?}", &input[..100]);
    }
}

#[test]
fn starts_with_one_goal_and_other_sizes() {
    let goal = Board::spiral(NINE);
    let starts: Vec<_> = pairs(NINE, RECORDS).into_iter().map(|(start, _)| (start, goal)).collect();
    let input: String = starts.iter().map(|(start, _)| format!("{start}\n")).collect();
    assert!(
        run_every_way("--goal spiral", &input).ok()
            == starts.iter().map(answer).collect::<String>()
    );

    let pairs = pairs(size("2x4"), RECORDS);
    let input: String = pairs.iter().map(|(start, goal)| format!("{start}\t{goal}\n")).collect();
    assert!(run_every_way("", &input).ok() == pairs.iter().map(answer).collect::<String>());
}

#[test]
fn a_bad_record_deep_in_a_file_has_its_true_line() {
    let pairs = pairs(NINE, RECORDS);
    let mut lines: Vec<_> = pairs.iter().map(|(start, goal)| format!("{start} {goal}\n")).collect();
    let mut answers: Vec<_> = pairs.iter().map(answer).collect();
    // The first of these spans the end of a file's first chunk.
    for bad in [7372, 30_000, RECORDS - 1] {
        (lines[bad], answers[bad]) = ("12345678. 123.46755\n".into(), "error\n".into());
    }
    assert!(
        run_every_way("", &lines.concat()).fails(&["<stdin>:7373: tile 5"])
            == answers[..7372].concat()
    );
    assert!(
        run_every_way("--keep-going", &lines.concat()).fails(&[":7373:", ":30001:", ":40000:"])
            == answers.concat()
    );
}

#[test]
fn a_kernel_can_be_forced() {
    let pairs = pairs(NINE, 3000);
    let input: String = pairs.iter().map(|(start, goal)| format!("{start} {goal}\n")).collect();
    let sandbox = Sandbox::new();
    let with =
        |kernel| Run::of(sandbox.command("bulk").env("JIUGONG_KERNEL", kernel), input.as_bytes());
    assert_eq!(with("scalar").ok(), pairs.iter().map(answer).collect::<String>());
    with("abacus").fails(&["JIUGONG_KERNEL", "scalar"]);
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let conversations = [
        ("", ["12345678.\n123.46758\n", "13524678.\r\n46758123.\r\n"], ["3", "22"]),
        ("bulk", ["12345678. 123.46758\n", "13524678. 46758123.\n"], ["3", "22"]),
        ("bulk --goal 123.46758", ["1 2 3\n4 5 6\n7 8 0\n", "123.46758\n"], ["3", "0"]),
        ("bulk --goal ordered", ["412/503\n", "123/450\n"], ["5", "0"]),
        ("bulk --goal ordered", ["[[1,2],[0,3]]\n", "1 2/3 0\n"], ["1", "0"]),
        ("", ["1 2 3\n4 5 6\n7 8 0\n1 2 3\n0 4 6\n7 5 8\n", "12345678.\n12345678.\n"], ["3", "0"]),
        ("bulk --goal ordered", ["[[1 2 3]\n [4 5 6]\n [7 0 8]]\n", "123456780\n"], ["1", "0"]),
        ("bulk --goal ordered", ["[[1 2 3 4]\n [5 6 0 7]]\n", "1234/5670\n"], ["1", "0"]),
        ("bulk --goal ordered", ["[\n [1, 2],\n [0, 3]\n]\n", "12/30\n"], ["1", "0"]),
        ("bulk --goal ordered", ["1234567.8\n", "12345678.\n"], ["1", "0"]),
        ("bulk -q", ["{\"start\": \"1234567.8\"}\n", "{\"start\": \"12345678.\"}\n"], ["1", "0"]),
        (
            "check --file - -q",
            ["start,moves\n1234567.8,r\n", "1234567.8,d\n"],
            ["optimal", "illegal"],
        ),
    ];
    for (arguments, questions, answers) in conversations {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        for (question, answer) in questions.iter().zip(answers) {
            stdin.write_all(question.as_bytes()).unwrap();
            // Only a hang takes this long.
            let line = lines.recv_timeout(Duration::from_secs(20)).expect(arguments);
            assert_eq!(line.split('\t').next(), Some(answer), "{arguments}");
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_bad_record_ends_a_threaded_run_while_the_pipe_stays_open() {
    let sandbox = Sandbox::new();
    let good = "12345678. 123.46758\n".repeat(RECORDS);
    // Moves are slow enough to bring in the other threads.
    let mut child = sandbox.command("bulk --solve --threads 4").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
    stdin.write_all(format!("{good}12345678. 123.46755\n").as_bytes()).unwrap();
    // Only a hang takes this long.
    let output = ended.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(output.status.code() == Some(2) && output.stdout == b"3\tlul\n".repeat(RECORDS));
    assert!(output.stderr.starts_with(b"<stdin>:40001: tile 5"));
}

#[test]
fn files_are_read_in_turn_each_in_its_own_form() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "12345678.\n123.46758");
    sandbox.write("b.json", r#"{"goal": "46758123.", "start": "13524678."}"#);
    assert_eq!(sandbox.pipe("bulk a.txt - b.json", "21345678. 12345678.").ok(), "3\n-1\n22\n");
    assert_eq!(
        sandbox.run("bulk a.txt b.json --format csv").ok(),
        "start,goal,distance\n123/456/78.,123/.46/758,3\n13524678.,46758123.,22\n"
    );
    assert_eq!(sandbox.run("bulk a.txt missing.txt").fails(&["missing.txt"]), "3\n");
}

#[test]
fn an_output_file_is_replaced_only_by_a_whole_one() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "old");
    sandbox.pipe("bulk -o out", "12345678. 123.46758\n1234567. 123.46758\n").fails(&[":2:"]);
    assert_eq!((sandbox.read("out"), sandbox.list("")), ("old".into(), vec!["out".into()]));
    assert_eq!(sandbox.pipe("bulk -o out", "12345678. 123.46758\n").ok(), "");
    assert_eq!(sandbox.read("out"), "3\n");
}

#[test]
fn the_output_is_never_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs", "12345678. 123.46758\n");
    fs::hard_link(sandbox.path("pairs"), sandbox.path("link")).unwrap();
    sandbox.run("bulk pairs -o ./link").fails(&["also an input"]);
    let stdin = fs::File::open(sandbox.path("pairs")).unwrap();
    Run::of(sandbox.command("bulk -o pairs").stdin(stdin), b"").fails(&["also an input"]);
    assert_eq!(sandbox.read("pairs"), "12345678. 123.46758\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    Sandbox::new()
        .pipe("bulk -o /dev/full", "12345678. 123.46758\n")
        .fails(&["cannot write", "No space"]);
    for arguments in ["12345678.", "random", "stats", "solve 1234567.8", "man", "completions bash"]
    {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(Sandbox::new().command(arguments).stdout(full), b"").fails(&["cannot write"]);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs", "12345678. 123.46758\n".repeat(200_000));
    for arguments in ["bulk pairs", "random --count 1000000000"] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
