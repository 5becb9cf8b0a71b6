//! Boards of more than 16 cells, and of more than any size has.

use jiugong::{Board, Flaw, Grouping, Input, Message, ReadOptions, Reader, Size};

use crate::support::{Run, Sandbox, shuffles, size};

fn read(text: &str, options: ReadOptions) -> Result<(Vec<Board>, Vec<Message>), jiugong::Error> {
    let mut reader = Reader::new(Input::text("input", text), &options.grouping(Grouping::Starts))?;
    let starts: Result<_, _> = reader.by_ref().map(|record| record.map(|r| r.start)).collect();
    Ok((starts?, reader.take_notes()))
}

fn starts(text: &str) -> Vec<Board> {
    read(text, ReadOptions::new()).unwrap_or_else(|error| panic!("{error}\n{text}")).0
}

fn lines<T: ToString>(cells: &[T], width: usize, gap: &str, end: &str) -> String {
    let line = |cells: &[T]| cells.iter().map(T::to_string).collect::<Vec<_>>().join(gap);
    cells.chunks(width).map(line).collect::<Vec<_>>().join(end)
}

#[test]
#[ignore = "goes through every size"]
fn every_size_reads_in_the_forms_that_show_rows() {
    // `3 2` over the row `0 1` is a 2x2 board.
    for size in Size::all().filter(|size| size.cells() > 6) {
        for board in
            [Board::ordered(size), Board::blank_first(size), shuffles(size, 1).next().unwrap()]
        {
            let rows = |gap, end| lines(board.cells(), size.cols(), gap, end);
            let nested = format!("[[{}]]", rows(", ", "], ["));
            let grid = rows(" ", "\n");
            assert_eq!(nested.parse::<Board>().unwrap(), board);
            for (text, count) in [
                (nested.clone(), 1),
                (format!("[[{}]]\n", rows(", ", "],\n [")), 1),
                (format!("[{nested}, {nested}, {nested}]"), 3),
                (format!("{{\"id\": 1, \"board\": {nested}}}\n").repeat(2), 2),
                (format!("{{\"tiles\": {nested}}}"), 1),
                (format!("{{\"all\": [{nested}, {nested}, {nested}]}}"), 3),
                (format!("{} {}\n{grid}\n", size.rows(), size.cols()), 1),
                (format!("Case 1:\n{grid}\n\nCase 2:\n{grid}\n"), 2),
                (format!("{grid}\n{grid}\n"), 2),
            ] {
                // Bare lines may be the wrapped list of a square.
                let is_bare = text.starts_with(&grid) || text.starts_with("Case");
                if is_bare && size.rows() != size.cols() && [16, 36, 64].contains(&size.cells()) {
                    let error = read(&text, ReadOptions::new()).unwrap_err();
                    assert_eq!(error.flaw(), Some(&Flaw::UnknownShape), "{text}");
                } else {
                    assert_eq!(starts(&text), vec![board; count], "{text}");
                }
            }
        }
    }
}

#[test]
fn a_list_of_cells_is_a_square_or_needs_its_size() {
    for side in 4..=8 {
        let boards: Vec<_> = shuffles(Size::new(side, side).unwrap(), 2).take(2).collect();
        let list = |at: usize, width, gap, end| lines(boards[at].cells(), width, gap, end);
        let names: Vec<_> = (0..side * side).map(|cell| format!("t{cell}")).collect();
        for (head, [before, after], gap, width, end) in [
            (String::new(), ["", ""], " ", 64, ""),
            (names.join(",") + "\n", ["", ""], ",", 64, ""),
            (String::new(), [&format!("{side} "), ""], " ", 64, ""),
            (String::new(), [&format!("{side}\n"), ""], " ", side, "\n"),
            // NumPy wraps its lines.
            (String::new(), ["[", "]"], " ", 24, "\n "),
            (String::new(), ["array([", "])"], ", ", 17, ",\n       "),
            ("id,start\n".into(), ["7,\"[", "]\""], " ", 24, "\n "),
        ] {
            let record = |at| format!("{before}{}{after}\n", list(at, width, gap, end));
            let text = head + &record(0) + &record(1);
            assert_eq!(starts(&text), boards, "{text}");
        }
    }
    let flat = lines(Board::spiral(size("4x5")).cells(), 20, " ", "");
    let error = flat.parse::<Board>().unwrap_err();
    assert!(error.cause().contains("2x10 or 4x5 or 5x4 or 10x2"), "{error}");
}

#[test]
fn a_shape_that_only_line_ends_give_is_refused() {
    for (square, wrapped) in [("4x4", "2x8"), ("6x6", "3x12"), ("8x8", "4x16")] {
        let board = Board::spiral(size(square));
        let text = lines(board.cells(), size(wrapped).cols(), " ", "\n");
        for options in [ReadOptions::new(), ReadOptions::new().scan(true)] {
            let error = read(&text, options).unwrap_err();
            assert!(error.cause().contains(wrapped) && error.cause().contains("--size"), "{error}");
        }
        Run::of(Sandbox::new().command("").args([&text, &text]), b"").fails(&["--size"]);
        assert_eq!(read(&text, ReadOptions::new().size(size(square))).unwrap().0, [board]);
        for (text, options) in [
            (text.replace('\n', "/"), ReadOptions::new()),
            (text, ReadOptions::new().size(size(wrapped))),
        ] {
            let shown = Board::new(size(wrapped), board.cells()).unwrap();
            assert_eq!(read(&text, options).unwrap().0, [shown]);
        }
    }
}

#[test]
fn a_count_of_five_over_small_grids_stays_a_count() {
    let text = format!("5\n{}", "1 2 3\n4 5 6\n7 8 0\n".repeat(5));
    assert_eq!(starts(&text), [Board::ordered(size("3x3")); 5]);
}

#[test]
fn a_larger_board_is_refused_with_its_true_size() {
    for (rows, cols) in [(9, 9), (11, 11), (5, 13), (33, 2), (40, 3), (2, 40), (20, 20), (101, 101)]
    {
        let count: usize = rows * cols;
        for step in [1, 7] {
            let cells: Vec<_> = (1..=count).map(|cell| cell * step % count).collect();
            let nested = format!("[[{}]]", lines(&cells, cols, ", ", "], ["));
            let forms =
                [lines(&cells, cols, " ", "\n"), format!("{{\"start\": {nested}}}"), nested];
            let flat = (rows == cols).then(|| lines(&cells, count, " ", ""));
            for text in forms.into_iter().chain(flat) {
                let error = read(&text, ReadOptions::new()).unwrap_err();
                assert!(error.cause().contains(&format!(" {rows}x{cols} ")), "{error}");
                assert_eq!(error.flaw(), Some(&Flaw::TooLarge));
            }
        }
    }
}
