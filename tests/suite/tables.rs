//! Table files: whole, damaged, frozen and mismatched.

use std::fs;

use jiugong::{Board, Error, ErrorKind, Order, Solver, Table};

use crate::oracle;
use crate::support::{NINE, ROOT, Run, Sandbox, board, pairs, size};

fn frozen() -> Vec<u8> {
    fs::read(format!("{ROOT}/tests/frozen/v1-2x3.jgt")).unwrap()
}

fn committed() -> Vec<u8> {
    fs::read(format!("{ROOT}/data/3x3.jgt")).unwrap()
}

#[test]
fn a_version_1_file_opens_whole() {
    let table = Table::open(format!("{ROOT}/tests/frozen/v1-2x3.jgt")).unwrap();
    Solver::new().verify(&table).unwrap();
    let solver = Solver::new().with_table(table);
    for goal in ["123/450", "102/345", "01/23/45", "12/30/45"].map(board) {
        let expected = oracle::search(goal.cells(), goal.size().cols());
        for cells in oracle::permutations(6) {
            let distance = solver.distance(&Board::new(goal.size(), &cells).unwrap(), &goal);
            assert_eq!(distance.unwrap(), expected.get(&cells).copied());
        }
    }
}

#[test]
fn the_committed_embedded_and_freshly_built_tables_are_the_same_bytes() {
    assert!(committed() == include_bytes!(concat!(env!("OUT_DIR"), "/3x3.jgt")));
    let sandbox = Sandbox::new();
    sandbox.run("table build -o new.jgt").ok();
    assert!(committed() == fs::read(sandbox.path("new.jgt")).unwrap());
    assert!(sandbox.run("table verify new.jgt").ok().starts_with("ok"));
    assert!(sandbox.run("table info new.jgt").ok().contains("181440 boards"));
}

#[test]
fn any_flipped_bit_and_any_cut_is_found() {
    let whole = frozen();
    let verify = |bytes| Table::from_bytes(bytes).and_then(|table| Solver::new().verify(&table));
    for bit in 0..8 * whole.len() {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(verify(bytes).unwrap_err().kind(), ErrorKind::DamagedTable, "bit {bit}");
    }
    for bytes in
        (0..whole.len()).map(|len| whole[..len].to_vec()).chain([[&whole[..], &[0]].concat()])
    {
        assert_eq!(verify(bytes).unwrap_err().kind(), ErrorKind::DamagedTable);
    }
}

#[test]
fn a_damaged_block_gives_errors_and_the_others_give_answers() {
    let mut bytes = committed();
    bytes[100_000] ^= 2;
    let solver = Solver::new().with_table(Table::from_bytes(bytes).unwrap());
    let pairs = pairs(NINE, 5000);
    let mut errors = 0;
    for (start, goal) in &pairs {
        match solver.distance(start, goal) {
            Ok(distance) => assert_eq!(distance, jiugong::distance(start, goal).unwrap()),
            Err(error) => errors += usize::from(error.to_string().contains("table build")),
        }
    }
    assert!((1..100).contains(&errors), "{errors}");
    assert_eq!(solver.distances(&pairs).unwrap_err().kind(), ErrorKind::DamagedTable);
}

/// Changes a distance of the frozen file's first section, and gives it the checksum that
/// `docs/table-format.md` prescribes.
fn forged(entry: usize, distance: u8) -> Table {
    let mut bytes = frozen();
    bytes[64 + entry] = distance;
    let checksum = crc32fast::hash(&[&[3, 2, 0, 0, 0, 0, 0], &bytes[64..424]].concat());
    bytes[424..428].copy_from_slice(&checksum.to_le_bytes());
    Table::from_bytes(bytes).unwrap()
}

#[test]
fn the_proof_finds_what_checksums_cannot() {
    Solver::new().verify(&forged(0, 0)).unwrap();
    assert!(Solver::new().verify(&forged(200, 1)).unwrap_err().to_string().contains("is false"));

    let solver = Solver::new().with_table(forged(200, 1));
    let goal = Board::blank_first(size("3x2"));
    let solve =
        |cells: &Vec<u8>| solver.solve(&Board::new(goal.size(), cells)?, &goal, Order::default());
    let error: Error = oracle::permutations(6).iter().find_map(|cells| solve(cells).err()).unwrap();
    assert_eq!(error.kind(), ErrorKind::DamagedTable);
}

#[test]
fn the_command_says_how_to_rebuild() {
    let sandbox = Sandbox::new();
    let mut newer = frozen();
    let mut flipped = frozen();
    newer[8] = 2;
    let checksum = crc32fast::hash(&newer[..60]);
    newer[60..64].copy_from_slice(&checksum.to_le_bytes());
    flipped[70] ^= 1;
    for (bytes, cause, verify_status) in [
        (&frozen()[..500], "cut short", 1),
        (&[], "cut short", 1),
        (&flipped, "checksum", 1),
        (b"12345678.", "not a jiugong table", 1),
        (&newer, "version 2", 2),
    ] {
        sandbox.write("bad.jgt", bytes);
        assert_eq!(
            sandbox.run("412/503 --table bad.jgt").fails(&[
                "bad.jgt",
                cause,
                "jiugong table build"
            ]),
            ""
        );
        assert_eq!(sandbox.run("table verify bad.jgt").status, Some(verify_status));
    }
}

#[test]
fn a_table_for_another_size_or_class_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("table build --goal spiral -o centre.jgt").ok();
    assert_eq!(
        sandbox.pipe("bulk --goal spiral --table centre.jgt", "283104765\n".repeat(500)).ok(),
        "4\n".repeat(500)
    );
    sandbox.run("1234567.8 --table centre.jgt").fails(&[
        "centre.jgt",
        "row 2, column 2",
        "row 1, column 1",
    ]);
    sandbox.run("21345678. --table centre.jgt").fails(&["centre.jgt"]);
    Run::of(sandbox.command("412/503").env("JIUGONG_TABLE", "centre.jgt"), b"")
        .fails(&["3x3", "2x3"]);
}
