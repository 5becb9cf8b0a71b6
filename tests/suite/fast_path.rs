//! Every back end of the kernel, against the general reader alone, on files with odd records.

use std::sync::LazyLock;

use jiugong::Board;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{Run, Sandbox, seeded, shuffles, size};

/// The text before the records, a record, the text after them, and what `@` in a record may be.
type Form = (&'static str, &'static str, &'static str, &'static [&'static [u8]]);

const FORMS: [Form; 14] = [
    ("id,name,start,goal\n", "ID,@,START,GOAL\n", "", CSV),
    ("goal,name,start,note\n", "GOAL,@,START,@\n", "", CSV),
    ("name;start;moves\n", "@;\"START\";ul\n", "", CSV),
    ("start\tgoal\tmoves\n", "START\tGOAL\t@\n", "", CSV),
    ("id,start,goal,moves\n", "@,\"[START]\",\"[GOAL]\",@\n", "", CSV),
    ("| name | start |\n|---|---|\n", "| @ | START |\n", "", CSV),
    ("", "{\"id\": ID, \"start\": \"START\", \"goal\": \"GOAL\", \"moves\": @}\n", "", JSON),
    ("", "{\"note\":@,\"puzzle\":{\"start\":\"START\"},\"distance\":ID}\n", "", JSON),
    ("[", "{\"goal\": \"GOAL\", \"note\": @, \"start\": \"START\"}, ", "]", JSON),
    ("{\"all\": [", "\n {\n  \"note\": @,\n  \"start\": \"START\"\n },", "]}", JSON),
    ("", "@\tSTART\tGOAL\n", "", NUMBERS),
    ("", "Case @: START -> GOAL # ID\n", "", NUMBERS),
    ("", "START\tGOAL\t@\n", "", NUMBERS),
    ("", "Start:\nSTART\nGoal:\nGOAL\n\n", "", NUMBERS),
];
/// The first of each kind is the usual one.
#[rustfmt::skip]
const CSV: &[&[u8]] = &[
    b"case ID", b"", b" a ", b"\"\"", b"\"a,b;c\"", b"\"a \"\"b\"\"\"", b"a\"b", b"\"a\"b", b"a\\b",
    b"\"a\nb\"", b"a\tb", b"a,b", b"a;=b", b"=1+2", b"-3", b"# a", b"#", b"total", b"start", b"None",
    "九宫 é".as_bytes(), b"\xe9", b"START", b"ul", b"a field that is longer than any vector; \\",
];
#[rustfmt::skip]
const JSON: &[&[u8]] = &[
    b"\"case ID\"", b"ID", b"null", b"true", b"\"\"", b"\"null\"", b"-1.5e3", b"01", b"1.", b"NaN",
    br#""a \"b\" \u00e9\n""#, br#""\ud800""#, br#""\x""#, b"\"a\tb\"", b"\"=a,b\"", b"\"START\"",
    b"[1, {\"a\": \"]\"}]", b"[1,\n2]", b"[1,]", b"{\"goal\": \"GOAL\"}", b"1, \"start\": 2", b"",
    b"1, \"goal\": \"GOAL\"", b"1 ", "\"九宫 é\"".as_bytes(), b"\"\xe9\"", b"tru",
];
const NUMBERS: &[&[u8]] =
    &[b"ID", b"0", b"2", b"3", b"007", b"-1", b"1230", b"123450", b"12345678", b"123456780", b""];

const COMMANDS: [&str; 9] = [
    "bulk",
    "bulk --format csv",
    "bulk --format csv --no-escape",
    "bulk --format jsonl",
    "bulk --solve --hint",
    "bulk --solve --format csv",
    "bulk --hint --format jsonl",
    "check --format csv --file",
    "check --summary --file",
];

fn run(sandbox: &Sandbox, kernel: &str, arguments: &str) -> Run {
    Run::of(sandbox.command(arguments).env("JIUGONG_KERNEL", kernel), b"")
}

/// Those that this processor has, which the refusal of another lists.
static BACK_ENDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let refusal = run(&Sandbox::new(), "abacus", "bulk").err;
    refusal.trim().split_once("only: none, ").unwrap().1.split(", ").map(String::from).collect()
});

fn replace(text: &[u8], word: &str, mut with: impl FnMut() -> Vec<u8>) -> Vec<u8> {
    let Some(at) = memchr::memmem::find(text, word.as_bytes()) else { return text.to_vec() };
    [&text[..at], &with(), &replace(&text[at + word.len()..], word, with)].concat()
}

fn spell(board: Board, gap: &str) -> Vec<u8> {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(gap);
    let rows: Vec<_> = board.cells().chunks(board.size().cols()).map(row).collect();
    rows.join(if board.size().cells() == 9 { gap } else { "/" }).into()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(250) })]

    #[test]
    fn every_back_end_gives_the_bytes_of_the_general_reader(
        (head, record, tail, fields) in select(&FORMS),
        (size, gap) in (select(&["3x3", "3x3", "2x2", "2x3"]).prop_map(size), select(&["", " "])),
        (command, keeps_going) in (select(&COMMANDS), prop::bool::weighted(0.9)),
        (seed, line_end) in (any::<u64>(), select(&["\n", "\r\n"])),
        // The longest files have several chunks.
        records in prop_oneof![7 => 100..700usize, 1 => 6000..9000usize],
        oddities in prop::collection::vec(prop::option::weighted(0.4, any::<Index>()), 1..200),
        slips in prop::collection::vec((any::<Index>(), select(b"\",;\t\r\n #\\019.{]\xff"), 0..3), 0..6),
    ) {
        // Whole stretches are usual too, since a batch may be copied as it is.
        let calm = [None; 150].iter().chain(&oddities);
        let mut boards = shuffles(size, seed);
        let mut oddities = calm.cycle();
        let mut text = head.as_bytes().to_vec();
        for id in 0..records {
            let mut oddity = || *oddities.next().unwrap();
            let field = || oddity().map_or(fields[0], |odd| *odd.get(fields)).to_vec();
            let record = replace(record.as_bytes(), "@", field);
            let record = replace(&record, "ID", || (10 + id % 89).to_string().into());
            let mut board = || spell(boards.next().unwrap(), gap);
            text.extend(replace(&replace(&record, "START", &mut board), "GOAL", board));
        }
        for (place, byte, kind) in slips {
            let at = text.len() - 1 - place.index(text.len() / 2);
            text.splice(at..at + usize::from(kind > 0), (kind < 2).then_some(byte));
        }
        text.extend(tail.bytes());
        let text = text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end.as_bytes());

        let sandbox = Sandbox::new();
        sandbox.write("input", &text);
        let keep_going = if keeps_going { "--keep-going" } else { "" };
        let arguments = format!("{command} input --encoding utf-8 --size {size} {keep_going}");
        let due = run(&sandbox, "none", &format!("{arguments} --threads 1"));
        prop_assert!(matches!(due.status, Some(0..=2)), "{}", due.err);
        for (kernel, threads) in BACK_ENDS.iter().zip([1, 3].iter().cycle()) {
            let found = run(&sandbox, kernel, &format!("{arguments} --threads {threads}"));
            let lines = |run: &Run| format!("{}{}{:?}", run.out, run.err, run.status);
            let found = lines(&found);
            let due = lines(&due);
            let first = found.lines().zip(due.lines()).find(|(found, due)| found != due);
            prop_assert!(found == due, "{kernel} on {record:?}: {first:?}");
        }
    }
}
