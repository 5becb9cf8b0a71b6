//! `--scan` takes every board of one size, whatever stands around it.

use jiugong::{Board, Input, ReadOptions, Reader, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{NINE, board, pipe, seeded, shuffles, size};

/// Before a board, between its cells, between its rows, and after it.
const SHAPES: [[&str; 4]; 6] = [
    ["[[", ", ", "], [", "]]"],
    ["{{", ",", "},\n {", "}};"],
    ["\n", " ", "\n", "\n"],
    ["\n| ", " | ", " |\n+---+---+\n| ", " |\n"],
    ["\"", " ", "\\n", "\""],
    ["=", " ", "/", " ok"],
];
const NOISE: [&str; 8] = [
    "\n",
    " and then ",
    "\n2024-03-15 12:00:01 INFO run 17: ",
    " solved in 15 moves (0.013s)\nnext ",
    "\nbound 12\tvisited : 1520467   0.735s\nboard ",
    ", 'id': 7, 'goal': ",
    "\n# for (int i = 0; i < 9; i++) // was ",
    "\n目标状态：",
];

fn write(rows: &[Vec<String>], [before, gap, end, after]: [&str; 4]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| row.join(gap)).collect();
    format!("{before}{}{after}", rows.join(end))
}

fn rows(board: &Board, blank: &str) -> Vec<Vec<String>> {
    let cell = |&cell: &u8| if cell == 0 { blank.into() } else { cell.to_string() };
    board.cells().chunks(board.size().cols()).map(|row| row.iter().map(cell).collect()).collect()
}

fn scan(text: &str, options: ReadOptions) -> Result<Vec<Board>, String> {
    let reader = Reader::new(Input::text("log", text), &options.scan(true).goal_text("ordered"));
    let starts = reader.and_then(|reader| reader.map(|record| Ok(record?.start)).collect());
    starts.map_err(|error| error.to_string())
}

fn sizes() -> impl Strategy<Value = Size> {
    select(["3x3", "3x3", "3x3", "2x4", "3x4", "4x4", "4x4", "5x5", "8x8"].map(size).to_vec())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_board_is_found_and_a_mistyped_one_is_an_error(
        (size, seed, shape) in (sizes(), any::<u64>(), select(&SHAPES)),
        noise in prop::collection::vec(select(&NOISE), 2..12),
        blank in select(&["0", "_", "None", " "]),
        (victim, row, column) in any::<(Index, Index, Index)>(),
    ) {
        let blank = if blank == " " && !shape[1].contains('|') { "0" } else { blank };
        let boards: Vec<_> = shuffles(size, seed).take(noise.len()).collect();
        let mut cells: Vec<_> = boards.iter().map(|board| rows(board, blank)).collect();
        let text = |cells: &[Vec<_>]| -> String {
            cells.iter().zip(&noise).map(|(rows, noise)| write(rows, shape) + noise).collect()
        };
        prop_assert_eq!(scan(&text(&cells), ReadOptions::new()), Ok(boards), "{}", text(&cells));

        let typo = &mut cells[victim.index(noise.len())][row.index(size.rows())][column.index(size.cols())];
        *typo = if typo == "1" { "2".into() } else { "1".into() };
        prop_assert!(scan(&text(&cells), ReadOptions::new().size(size)).is_err(), "{}", text(&cells));
    }
}

#[test]
fn a_piece_of_a_larger_board_is_no_board() {
    for shape in [SHAPES[2], ["[", ", ", ", ", "]"]] {
        let ordered = |name| write(&rows(&Board::ordered(size(name)), "0"), shape);
        let text = ["4x4", "3x3", "5x5"].map(ordered).join(" and ");
        assert_eq!(scan(&text, ReadOptions::new()), Ok(vec![Board::ordered(size("5x5"))]));
        for size in [NINE, size("4x4")] {
            assert_eq!(scan(&text, ReadOptions::new().size(size)), Ok(vec![Board::ordered(size)]));
        }
        let cells: Vec<_> = (1..=81).map(|cell| (cell % 81).to_string()).collect();
        let nine_by_nine: Vec<_> = cells.chunks(9).map(<[_]>::to_vec).collect();
        let error = scan(&write(&nine_by_nine, shape), ReadOptions::new()).unwrap_err();
        assert!(error.contains("9x9"), "{error}");
    }
}

#[test]
fn a_board_in_a_name_is_found() {
    let names = [
        "state_123456708.png",
        "out/img_001_123456708_step3.pdf",
        "state123456708",
        "run-1234567_8.txt",
        "1234567x8.png",
        "state_1234567.8.png",
    ];
    for name in names {
        let text = format!("saved {name} to model_20240315.pt\nthen 123456078\n");
        assert_eq!(pipe("bulk --scan --goal ordered", &text).ok(), "1\n2\n", "{name}");
    }
    let hex = scan("state_123456789abcde0f.png 123456789abcdefx", ReadOptions::new());
    assert_eq!(hex.map(|boards| boards.len()), Ok(2));
    pipe("bulk --scan --goal ordered", "a_123456708.png\nstate_123456788.png\n").fails(&[":2:"]);
}

#[test]
fn a_board_that_a_spreadsheet_rounded_is_an_error() {
    for rounded in ["2.4E+08", "1.23457E+08", "1.2E+07"] {
        let text = format!("ann,123456708\nbob,{rounded}\ncy,123456078\n");
        assert_eq!(pipe("bulk --scan --goal ordered", &text).fails(&[":2:", "rounded"]), "1\n");
    }
    for text in ["123456708 took 2.4e+08 ns, 3.1E+04 nodes", "[1,2,3,4,5,6,7,0,8] took 2.4E+08 ns"]
    {
        assert_eq!(pipe("bulk --scan --goal ordered", text).ok(), "1\n");
    }
}

#[test]
fn one_line_may_be_longer_than_the_limit() {
    let text = format!("{} 1234567.8, ", "word ".repeat(1000)).repeat(250);
    assert_eq!(scan(&text, ReadOptions::new().size(NINE)).map(|boards| boards.len()), Ok(250));
}

#[test]
fn the_command_says_what_it_found_and_what_it_needs() {
    let log = "a 1234567.8 b 123456.78 c 12345678.\n";
    let run = pipe("bulk --scan --goal ordered", log);
    assert!(run.err.contains("3 boards of size 3x3"), "{}", run.err);
    assert_eq!(run.ok(), "1\n2\n0\n");
    assert_eq!(pipe("bulk --scan --pairs", log).fails(&["left over"]), "1\n");
    pipe("bulk --scan", log).fails(&["--goal", "--pairs"]);
    for text in
        [log, "run 1: [[1,2,0],[4,5,3]] took 15 moves (0.013s)", "12 0.5\n1 2 3\n4 5 6\n7 8 0"]
    {
        pipe("bulk --goal ordered", text).fails(&["--scan"]);
    }
}

#[test]
fn a_measurement_with_a_unit_is_no_mistyped_board_in_a_log_of_lists() {
    let log = "took 7.5s state=[1, 2, 3, 4, 5, 6, 7, 0, 8]\n\
               took 7.123456s state=[1, 2, 3, 4, 5, 6, 7, 8, 0]\n";
    let boards = ["1234567.8", "12345678."].map(|text| text.parse().unwrap());
    assert_eq!(scan(log, ReadOptions::new()), Ok(boards.to_vec()));
}

#[test]
fn no_piece_of_a_bulleted_or_framed_grid_is_a_board() {
    let shapes = [
        ["- ", " ", "\n- ", "\n"],
        ["* ", " ", "\n* ", "\n"],
        ["* ", " ", " *\n* ", " *\n"],
        ["  - [", ", ", "]\n  - [", "]\n"],
    ];
    for shape in shapes {
        for size in ["2x4", "3x3", "4x4"].map(size) {
            // The top row of the ordered board, `* 1 2 3`, is a 2x2 board too.
            let boards: Vec<_> =
                [Board::ordered(size)].into_iter().chain(shuffles(size, 1).take(20)).collect();
            let text: String = boards.iter().map(|board| write(&rows(board, "0"), shape)).collect();
            assert_eq!(scan(&text, ReadOptions::new()), Ok(boards), "{text}");
        }
    }
}

#[test]
fn a_star_that_begins_a_row_is_the_blank_unless_other_rows_have_one() {
    let text = "1 2 3\n4 5 6\n* 7 8\n* 1 2\n3 4 5\n6 7 8\n";
    assert_eq!(scan(text, ReadOptions::new()), Ok(vec![board("123456.78"), board(".12345678")]));
    assert!(scan("* 1 2 3\n* 4 5\n* 7 8 6\n", ReadOptions::new().size(NINE)).is_err());
}

#[test]
fn a_small_packed_board_needs_no_size_where_it_stands_apart() {
    let found = |text| scan(text, ReadOptions::new());
    assert_eq!(found("Puzzle 1\n01 32 54\n"), Ok(vec![board("01/32/54")]));
    assert_eq!(found("Puzzle 1\n\"1032\"\n"), Ok(vec![board("10/32")]));
    for chance in ["step 1032\n", "sizes 77 01 32 54 99\n"] {
        assert!(found(chance).unwrap_err().contains("--size"), "{chance}");
    }
}

#[test]
fn a_number_over_indented_json_is_none_of_its_cells() {
    let cells = "5,\n1,\n4,\n8,\n0,\n2,\n6,\n7,\n3";
    let text = format!("{{\n\"rows\": 3,\n\"cols\": 3,\n\"tiles\": [\n{cells}\n]\n}}\n");
    assert_eq!(scan(&text, ReadOptions::new()), Ok(vec![board("514802673")]));
}

#[test]
fn a_long_list_of_numpy_integers_is_found_wherever_it_begins() {
    let shape = ["[np.int64(", "), np.int64(", "), np.int64(", ")]"];
    let start = board("164328750");
    for indent in 0..40 {
        let text = format!("{} tiles: {}\n", "x".repeat(indent), write(&rows(&start, "0"), shape));
        assert_eq!(scan(&text.repeat(2), ReadOptions::new()), Ok(vec![start; 2]), "{text}");
    }
}

#[test]
fn the_header_that_pandas_writes_needs_a_flag() {
    let table = ",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,0,8\n";
    let printed = table.replace(',', "  ");
    let logged = format!("{}{printed}", "nothing yet\n".repeat(5000));
    for (table, line) in [(table, ":1:"), (&printed, ":1:"), (&logged, ":5001:")] {
        assert_eq!(pipe("bulk --scan --goal ordered", table).fails(&[line, "--header"]), "");
        assert_eq!(pipe("bulk --scan --goal ordered --header", table).ok(), "1\n");
        assert_eq!(pipe("bulk --scan --goal ordered --no-header", table).ok(), "22\n1\n");
    }
    let pair = "0 1 2 3 4 5 6 7 8\n1 0 2 3 4 5 6 7 8\n";
    assert_eq!(pipe("bulk --scan --pairs", pair).ok(), "1\n");
}
