//! Input past a limit is refused, and input below the limits streams.

use std::io::{self, Read};

use flate2::Compression;
use flate2::write::GzEncoder;
use jiugong::{Input, ReadOptions, Reader};

use crate::support::{Sandbox, pipe};

/// A beginning, and then one piece without end. It fails the test if too much is taken.
struct Endless<'a> {
    head: &'a [u8],
    piece: std::iter::Cycle<std::str::Bytes<'a>>,
    given: usize,
}

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.given += buffer.len();
        assert!(self.given < 16 << 20, "the reader does not give up");
        let len = self.head.read(buffer)?;
        buffer[len..].fill_with(|| self.piece.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
#[ignore = "reads up to the limit thirteen times"]
fn endless_input_is_refused() {
    let cases = [
        ("", "1 ", "1 MiB"),
        ("", "\n", "1 MiB"),
        ("name,age,city\n", "bob,12,york\n", "1 MiB"),
        ("", "log entry 12 at step 7, took 3 ms\n", "1 MiB"),
        ("", "a title\n", "1 MiB"),
        ("", "\0\u{1}\u{2}\0\0", "not text"),
        ("", "[", "128 levels"),
        ("12345678. 123.46758\n", "x", "1 MiB"),
        ("Start: 12345678.\nGoal: 123.46758\nStart: 12345678.\n", "# waiting\n", "1 MiB"),
        ("start,goal\n12345678.,123.46758\n\"", "12345678.,123.46758\n", "quote"),
        ("[{\"start\": \"12345678.\"}, {\"start\": \"", "x", "1 MiB"),
        ("[{\"start\": \"12345678.\"}, {\"start\": ", "[", "128 levels"),
        ("[{\"start\": \"12345678.\"}, ", " ", "1 MiB"),
    ];
    for (head, piece, cause) in cases {
        let endless = Endless { head: head.as_bytes(), piece: piece.bytes().cycle(), given: 0 };
        let reader =
            Reader::new(Input::stream("endless", endless), &ReadOptions::new().keep_going(true));
        let error =
            reader.and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_err().to_string();
        assert!(error.contains(cause) && error.len() < 400, "{head:?} {piece:?}: {error}");
    }
}

#[test]
fn a_record_just_under_the_limit_is_read() {
    let note = "x".repeat(1_000_000);
    assert_eq!(
        pipe("bulk", format!("start,note\n1234567.8,{note}\n1234567.8,\"{note}\"\n")).ok(),
        "1\n1\n"
    );
    assert_eq!(
        pipe("bulk", format!("{{\"note\":\"{note}\",\"start\":\"1234567.8\"}}\n").repeat(3)).ok(),
        "1\n1\n1\n"
    );
}

#[test]
fn an_array_on_one_line_may_be_far_longer_than_the_limit() {
    for element in [r#"{"start":"12345678.","goal":"123.46758"}"#, r#"["12345678.","123.46758"]"#] {
        let array = format!("[{}]", vec![element; 150_000].join(","));
        assert!(pipe("bulk", array).ok() == "3\n".repeat(150_000));
    }
}

#[test]
fn a_count_of_pairs_may_wait_on_more_boards_than_memory_should_hold() {
    let boards = "12345678.\n123.46758\n".repeat(150_000);
    assert!(pipe("bulk", format!("150000\n{boards}")).ok() == "3\n".repeat(150_000));
    assert_eq!(pipe("bulk", format!("300000\n{boards}")).fails(&["--goal"]), "");
}

#[test]
fn a_line_of_very_many_cells_is_refused() {
    pipe("bulk", "1 ".repeat(500_000)).fails(&[":1:", "hundreds of cells"]);
    pipe("bulk", "a,".repeat(400_000) + "start,goal\n").fails(&[":1:", "limit of 16384"]);
}

#[test]
#[ignore = "reads 20,000 lines of titles"]
fn a_table_may_follow_a_long_preamble() {
    let preamble = "# run 12 of 30, with seed 7\n".repeat(20_000);
    assert_eq!(pipe("bulk", format!("{preamble}goal,id,start\n123/450,1,412/503\n")).ok(), "5\n");
    assert_eq!(pipe("bulk", format!("{preamble}412/503 123/450\n")).ok(), "5\n");
}

/// Each of these took time in proportion to the square of its length, or worse, and would not end.
#[test]
fn long_rules_and_many_keys_are_read() {
    for sign in ["=", "-", "=-", "#", "* ", "(", "é"] {
        let rule = sign.repeat(400_000);
        assert_eq!(pipe("bulk", format!("{rule}\n12345678. 123.46758\n{rule}\n")).ok(), "3\n");
    }
    let keys: String = (0..16_000).map(|key| format!("\"k{key:x}z\":\"word {key}\",")).collect();
    let records = format!("{{{keys}\"start\":\"1234567.8\"}}\n").repeat(3);
    assert_eq!(pipe("bulk", records).ok(), "1\n1\n1\n");
}

/// In time that grew with the square of the columns, these would take many minutes.
#[test]
#[cfg(target_os = "linux")]
fn the_widest_tables_are_written_in_little_memory() {
    let sandbox = Sandbox::new();
    let commas = ",".repeat(16_380);
    let keys: String = (0..16_380).map(|key| format!("\"k{key:x}z\":1,")).collect();
    let short_rows = "1234567.8\n".repeat(500);
    sandbox.write("empty.csv", format!("start{commas}\n1234567.8{commas}\n{short_rows}"));
    sandbox.write("keys.jsonl", format!("{{{keys}\"start\":\"1234567.8\"}}\n").repeat(10));
    for (arguments, rows, ending) in [
        ("empty.csv --format jsonl", 501, "\"distance\":1}"),
        ("empty.csv --format csv", 501, ",,1"),
        ("keys.jsonl --format jsonl", 10, "\"distance\":1}"),
        ("keys.jsonl --format csv", 10, ",1234567.8,1"),
    ] {
        let out = sandbox.run_with_memory(64, &format!("bulk {arguments}")).ok();
        let answered = out.lines().filter(|row| row.ends_with(ending));
        let has_every_column = |row: &&str| row.matches(',').count() == 16_381;
        assert_eq!(answered.filter(has_every_column).count(), rows, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_many_threads_means_fewer() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs", "12345678. 123.46758\n".repeat(500_000));
    for mebibytes in [40, 100, 170, 250, 500, 1000] {
        let run = sandbox.run_with_memory(mebibytes, "bulk pairs --solve --threads 64");
        assert!(run.ok() == "3\tlul\n".repeat(500_000));
    }
}

#[test]
fn the_limits_hold_after_decompression() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    io::copy(&mut io::repeat(b'x').take(20 << 20), &mut gzip).unwrap();
    pipe("bulk", gzip.finish().unwrap()).fails(&["1 MiB"]);
}

#[test]
fn an_encoding_is_guessed_wherever_its_first_letter_comes() {
    let sandbox = Sandbox::new();
    let row = ",12345678.,123.46758\n";
    let text = format!(
        "name,start,goal\n{}小学{row}中学{row}大学城{row}",
        format!("a{row}").repeat(50_000)
    );
    sandbox.write("late.csv", encoding_rs::GBK.encode(&text).0);
    let run = sandbox.run("bulk late.csv --format csv");
    assert!(run.err.contains("GBK"), "{}", run.err);
    assert!(run.ok() == text.replace("758\n", "758,3\n").replace("goal\n", "goal,distance\n"));
}
