//! Each file of `tests/forms/` shows one rule of reading, and is named for it.
//!
//! A row of `expected.tsv` gives a file, the flags for `bulk --solve`, the exit status, the output
//! (a space for a tab, `;` for a line end), and the parts of the message, with ` & ` between them.
//! The moves are there since a distance would not show a start swapped with its goal.
//! Users rely on each status and output, so a row changes only where it was wrong.

use std::fs;
use std::path::Path;

use jiugong::{Input, ReadOptions, Reader};

use crate::support::{ROOT, Run, Sandbox, board};

#[test]
fn every_form_gives_its_frozen_result() {
    let folder = Path::new(ROOT).join("tests/forms");
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut failures = Vec::new();
    for row in table.lines().skip(1) {
        let [file, flags, status, output, message] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} should have five fields");
        };
        let mut command = sandbox.command(&format!("bulk --solve {flags}"));
        let run = Run::of(command.arg(folder.join(file)), b"");
        let said = run.err.replace(folder.join(file).to_str().unwrap(), "");
        if run.status != status.parse().ok()
            || run.out.replace('\t', " ").replace('\n', ";") != output
            || !message.split(" & ").all(|part| said.contains(part))
        {
            failures.push(format!("{row}\n  {:?} {:?} {said}", run.status, run.out));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    let kinds = fs::read_dir(&folder).unwrap().map(|kind| kind.unwrap().path());
    let files = kinds.filter(|kind| kind.is_dir()).flat_map(|kind| fs::read_dir(kind).unwrap());
    assert_eq!(files.count(), table.lines().count() - 1, "each file has one row");
}

#[test]
fn an_argument_may_hold_grids_side_by_side() {
    let pair = ReadOptions::new().pair("Goal Start\n123 123\n456 .46\n78. 758\n").unwrap();
    assert_eq!(pair, (board("123.46758"), board("12345678.")));
}

#[test]
fn grids_of_twelve_cells_may_stand_side_by_side() {
    let text = "1  2  3  4    1  2  3  4\n5  6  7  8    5  6  7  8\n9 10  0 11    9 10 11  0\n";
    let mut reader =
        Reader::new(Input::stream("text", text.as_bytes()), &ReadOptions::new()).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().start, board("1 2 3 4/5 6 7 8/9 10 0 11"));
}
