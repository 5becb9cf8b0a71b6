//! Seeded properties of the reader, over forms that are put together at random.

use std::io::{self, Read};

use jiugong::{Board, Bulk, Format, Grouping, Input, ReadOptions, Reader, Size, Solver};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{NINE, seeded, shuffles, size};

/// How a board is spelled: before it, between cells, between rows, and after it.
const SHAPES: [[&str; 4]; 9] = [
    ["", "", "/", ""],
    ["", "", " ", ""],
    ["", " ", "/", ""],
    ["", ",", "; ", ""],
    ["[[", ", ", "], [", "]]"],
    ["((", " ", ") (", "))"],
    ["", " ", "\n", ""],
    ["| ", " | ", " |\n+--+--+\n| ", " |"],
    ["", "，", "\n", ""],
];
/// These show no rows, so they serve only squares.
const FLAT_SHAPES: [[&str; 4]; 3] = [["", "", "", ""], ["", " ", " ", ""], ["(", ", ", ", ", ")"]];
/// How records are laid out: before all, each record, between records, and after all.
const LAYOUTS: [[&str; 4]; 7] = [
    ["", "START\tGOAL", "\n", "\n"],
    ["My puzzles\n\n", "START -> GOAL # note", "\n", ""],
    ["", "Start:\nSTART\nGoal:\nGOAL", "\n\n", "\n"],
    ["", "Goal state\nGOAL\nInitial state\nSTART", "\n---\n", "\n"],
    ["id,goal,start\n", "7,\"GOAL\",\"START\"", "\n", "\n"],
    ["", "{\"start\": \"START\", \"goal\": \"GOAL\"}", "\n", "\n"],
    ["[", "{\"Target\": \"GOAL\",\n\"Initial\": \"START\"}", ", ", "]"],
];

#[derive(Clone, Debug)]
struct Form {
    size: Size,
    shape: [&'static str; 4],
    layout: [&'static str; 4],
    blank: &'static str,
    line_end: &'static str,
}

fn forms() -> impl Strategy<Value = Form> {
    let sizes = select(vec![
        NINE,
        NINE,
        NINE,
        size("2x2"),
        size("2x3"),
        size("4x2"),
        size("2x5"),
        size("3x4"),
        size("2x6"),
        size("4x4"),
    ]);
    let squares = select(["5x5", "6x6", "7x7", "8x8"].map(size).to_vec());
    let sizes = prop_oneof![6 => sizes, 1 => squares, 3 => select(Size::all().collect::<Vec<_>>())];
    let shapes = select([&SHAPES[..], &FLAT_SHAPES].concat());
    let parts = (
        sizes,
        shapes,
        select(&LAYOUTS),
        select(&["0", ".", "x", "_", "*", "-1", "None"]),
        select(&["\n", "\r\n", "\r"]),
    );
    let forms = parts.prop_map(|(size, shape, layout, blank, line_end)| Form {
        size,
        shape,
        layout,
        blank,
        line_end,
    });
    forms.prop_filter("a form with one meaning", |form| {
        let can_pack = form.blank.len() == 1 && form.size.cells() <= 10;
        let shares_a_line = form.layout[1].starts_with("START");
        let may_be_wrapped = form.shape[2] == "\n"
            && form.size.rows() != form.size.cols()
            && [16, 36, 64].contains(&form.size.cells());
        !may_be_wrapped
            && (form.size.rows() == form.size.cols() && form.size.cells() > 4
                || !FLAT_SHAPES.contains(&form.shape))
            && (can_pack || !form.shape[1].is_empty())
            && !(shares_a_line && form.shape[2].contains('\n'))
    })
}

impl Form {
    fn rows(&self, board: &Board) -> Vec<Vec<String>> {
        let cell = |&cell: &u8| if cell == 0 { self.blank.into() } else { cell.to_string() };
        board.cells().chunks(self.size.cols()).map(|row| row.iter().map(cell).collect()).collect()
    }

    /// `boards` are starts and goals in turn.
    fn write(&self, boards: &[Vec<Vec<String>>]) -> Vec<u8> {
        let [before, between_cells, between_rows, after] = self.shape;
        let spell = |rows: &Vec<Vec<String>>| {
            let text = format!(
                "{before}{}{after}",
                rows.iter()
                    .map(|row| row.join(between_cells))
                    .collect::<Vec<_>>()
                    .join(between_rows)
            );
            if self.layout[1].starts_with('{') { text.replace('\n', "\\n") } else { text }
        };
        let [head, record, between, tail] = self.layout;
        let records: Vec<_> = boards
            .chunks(2)
            .map(|pair| record.replace("START", &spell(&pair[0])).replace("GOAL", &spell(&pair[1])))
            .collect();
        format!("{head}{}{tail}", records.join(between)).replace('\n', self.line_end).into_bytes()
    }
}

/// Two grids, with the arrow between their second rows.
fn side_by_side(boards: &[Board], bar: &str, blank: &str, arrow: &str) -> String {
    let cell = |&cell: &u8| match cell {
        0 => format!("{blank:>2}{bar}"),
        tile => format!("{tile:>2}{bar}"),
    };
    let rows = |board: &Board| -> Vec<String> {
        board
            .cells()
            .chunks(board.size().cols())
            .map(|row| row.iter().map(cell).collect())
            .collect()
    };
    let left = rows(&boards[0]);
    let right = rows(&boards[1]);
    let middle = |row| if row == 1 { arrow } else { "  " };
    (0..left.len())
        .map(|row| format!("{bar}{} {} {bar}{}\n", left[row], middle(row), right[row]))
        .collect()
}

/// Gives its bytes in pieces of these lengths, over and over.
struct Drip<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..len])
    }
}

/// Every record and error, as text that can be compared.
fn read(
    bytes: &[u8],
    cuts: &[usize],
    options: &ReadOptions,
) -> Vec<Result<(Board, Board, u64), String>> {
    match Reader::new(Input::stream("input", Drip(bytes, cuts.iter().cycle())), options) {
        Ok(reader) => reader
            .map(|record| record.map(|r| (r.start, r.goal, r.line)).map_err(|e| e.to_string()))
            .collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

fn cuts() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![1..4usize, 1..200usize], 1..8)
}

/// Bytes that are near to real input, so that they get past the first checks.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&str] = &[
        "12345678.",
        "123046758",
        "1 2 3",
        "4 5 0",
        "7,8,6",
        "12",
        "3",
        "0",
        "start",
        "goal",
        "目标",
        "é",
        "\n",
        "\n",
        "\r",
        " ",
        ",",
        ";",
        "\t",
        "|",
        "\"",
        "[",
        "]",
        "{",
        "}",
        ":",
        "#",
        "/",
        "\\",
        "-",
        ".",
        "{\"start\":",
        "start,goal\n",
        "\u{feff}",
        "null",
    ];
    let piece = prop_oneof![20 => select(pieces).prop_map(|piece| piece.as_bytes().to_vec()), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

#[test]
fn a_damaged_first_object_reads_alike_if_a_cut_follows_it() {
    let text = b"\"board\": \"1234567.8\"}\n{\"board\": \"1234567.8\"}\n";
    let options = ReadOptions::new().keep_going(true).goal_text("ordered");
    let whole = read(text, &[usize::MAX], &options);
    assert!(matches!(whole[..], [Err(_), Ok(_)]), "{whole:?}");
    assert_eq!(read(text, &[1], &options), whole);
}

proptest! {
    #![proptest_config(seeded(600))]

    /// Enough records that the reader learns their pattern on the way.
    #[test]
    fn any_form_reads_back_however_it_is_cut(form in forms(), seed: u64, records in 1..50usize, cuts in cuts()) {
        let boards: Vec<_> = shuffles(form.size, seed).take(2 * records).collect();
        let bytes = form.write(&boards.iter().map(|board| form.rows(board)).collect::<Vec<_>>());
        let whole = read(&bytes, &[usize::MAX], &ReadOptions::new());
        let found: Result<Vec<_>, _> = whole.iter().map(|record| record.clone().map(|(start, goal, _)| [start, goal])).collect();
        prop_assert_eq!(found.map(|pairs| pairs.concat()), Ok(boards), "{}", String::from_utf8_lossy(&bytes));
        prop_assert_eq!(read(&bytes, &cuts, &ReadOptions::new()), whole);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_with_a_cell_deleted_or_doubled_is_never_answered(
        form in forms(),
        seed: u64,
        records in prop_oneof![1..3usize, 20..24usize],
        (victim, row, column, doubled) in any::<(Index, Index, Index, bool)>(),
    ) {
        let mut boards: Vec<_> = shuffles(form.size, seed).take(2 * records).map(|board| form.rows(&board)).collect();
        let victim = victim.index(boards.len());
        let row = row.get_mut(&mut boards[victim]);
        let column = column.index(row.len());
        if doubled { row.insert(column, row[column].clone()) } else { drop(row.remove(column)) }

        let bytes = form.write(&boards);
        let found = read(&bytes, &[usize::MAX], &ReadOptions::new());
        let answered = found.iter().filter(|record| record.is_ok()).count();
        // A doubled first cell may be the side or a bullet, and then the board is as it was.
        let is_side = doubled && column == 0 && boards[victim][0][..2] == vec![form.size.cols().to_string(); 2];
        let is_bullet = boards[victim].iter().any(|row| row.starts_with(&["*".into(), "*".into()]));
        prop_assume!(!is_side && !is_bullet);
        prop_assert!(answered <= victim / 2 && found.last().is_some_and(Result::is_err), "{:?} from\n{}", found, String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn a_deleted_or_doubled_byte_never_gives_another_board(
        form in forms(),
        seed: u64,
        records in 1..4usize,
        (typo, doubled) in any::<(Index, bool)>(),
    ) {
        let boards: Vec<_> = shuffles(form.size, seed).take(2 * records).collect();
        let mut bytes = form.write(&boards.iter().map(|board| form.rows(board)).collect::<Vec<_>>());
        // A header's names are the user's to choose, so a typo among them is no typo.
        let at = form.layout[0].len() + typo.index(bytes.len() - form.layout[0].len());
        // A comment that has lost its line end has the next record for its text.
        prop_assume!(doubled || !bytes[..at].ends_with(b"# note"));
        bytes.splice(at..=at, vec![bytes[at]; if doubled { 2 } else { 0 }]);

        let Ok(mut reader) = Reader::new(Input::stream("input", &bytes[..]), &ReadOptions::new()) else { return Ok(()) };
        let found: Result<Vec<_>, _> = reader.by_ref().map(|record| record.map(|r| [r.start, r.goal])).collect();
        let is_silent = reader.assumed_goal().is_none() && reader.take_notes().is_empty();
        prop_assert!(!is_silent || !found.is_ok_and(|found| found.concat() != boards), "{}", String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn grids_side_by_side_read_back_and_a_typo_never_changes_them(
        size in prop_oneof![
            20 => select(vec![NINE, size("3x4"), size("4x4")]),
            1 => select(vec![size("5x5"), size("4x7"), size("8x8")]),
        ],
        seed: u64,
        bar in select(&[" ", "|"]),
        blank in select(&["0", ".", "_", " "]),
        arrow in select(&["  ", "->"]),
        (typo, doubled, cuts) in (any::<Index>(), any::<bool>(), cuts()),
    ) {
        let boards: Vec<_> = shuffles(size, seed).take(2).collect();
        let mut bytes = side_by_side(&boards, bar, blank, arrow).into_bytes();
        // Now and then, the first line of two larger grids is a board, which a pipe answers at once.
        let options = if size == NINE { ReadOptions::new() } else { ReadOptions::new().size(size) };
        let expected = Ok((boards[0], boards[1], 1));
        prop_assert_eq!(read(&bytes, &cuts, &options), std::slice::from_ref(&expected));

        let at = typo.index(bytes.len());
        bytes.splice(at..=at, vec![bytes[at]; if doubled { 2 } else { 0 }]);
        let found = read(&bytes, &[usize::MAX], &options);
        prop_assert!(found[0].is_err() || found == [expected], "{}", String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn any_bytes_give_one_result_and_no_panic(bytes in noise(), cuts in cuts(), keep_going: bool, pairs: bool) {
        let grouping = if pairs { Grouping::Pairs } else { Grouping::Detect };
        let options = ReadOptions::new().keep_going(keep_going).grouping(grouping).encoding("utf-8");
        let whole = read(&bytes, &[usize::MAX], &options);
        prop_assert_eq!(&read(&bytes, &cuts, &options), &whole, "{:?}", String::from_utf8_lossy(&bytes));

        let solver = Solver::new().with_cache(None);
        let mut out = Vec::new();
        let run = |format, out: &mut Vec<u8>| {
            Bulk::new(&solver).read_options(options.clone()).format(format).run([Input::stream("input", &bytes[..])], out)
        };
        match run(Format::Plain, &mut Vec::new()) {
            Ok(summary) => {
                let bad = whole.iter().filter(|record| record.is_err()).count();
                prop_assert_eq!((summary.records, summary.bad), (whole.len() as u64, bad as u64), "{:?} {:?}", String::from_utf8_lossy(&bytes), whole);
            }
            Err(error) => prop_assert_eq!(whole.last(), Some(&Err(error.to_string()))),
        }
        drop(run(Format::Jsonl, &mut out));
        for line in String::from_utf8(out).unwrap().lines() {
            prop_assert!(serde_json::from_str::<&serde_json::value::RawValue>(line).is_ok(), "{}", line);
        }
    }
}

#[test]
fn a_board_that_json_has_spread_over_lines_needs_no_last_line_end() {
    let text = serde_json::to_string_pretty(&[[1, 2, 3], [4, 5, 6], [7, 8, 0]]).unwrap();
    let ordered = Board::ordered(NINE);
    assert_eq!(
        read(text.as_bytes(), &[usize::MAX], &ReadOptions::new()),
        [Ok((ordered, ordered, 1))]
    );
}

#[test]
fn an_archive_is_named_however_slowly_it_comes() {
    let results = read(b"\x93NUMPY\x01\0", &[1], &ReadOptions::new());
    assert!(matches!(&results[..], [Err(error)] if error.contains("NumPy")), "{results:?}");
}
