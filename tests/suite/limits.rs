//! Input past a limit is refused, and input below the limits streams.

use std::io::{self, Read};

use jiugong::{Input, ReadOptions, Reader};

use crate::support::pipe;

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
    pipe("bulk", "1 ".repeat(500_000)).fails(&[":1:", "200 cells or more"]);
    pipe("bulk", "a,".repeat(400_000) + "start\n").fails(&[":1:", "limit of 16384"]);
}

#[test]
fn a_table_may_follow_a_long_preamble() {
    let preamble = "# run 12 of 30, with seed 7\n".repeat(20_000);
    assert_eq!(pipe("bulk", format!("{preamble}goal,id,start\n123/450,1,412/503\n")).ok(), "5\n");
    assert_eq!(pipe("bulk", format!("{preamble}412/503 123/450\n")).ok(), "5\n");
}
