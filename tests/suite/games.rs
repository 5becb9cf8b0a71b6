//! What a game asks of a board, against the plain search.

use jiugong::{Board, Move, Style};

use crate::oracle;
use crate::support::{board, run, shuffles, size};

#[test]
fn legal_moves_and_slides_are_the_neighbours() {
    for size in ["2x2", "2x3", "3x3", "5x2", "3x4", "4x4"].map(size) {
        for board in shuffles(size, 1).take(100) {
            let neighbours = oracle::neighbours(board.cells(), size.cols());
            let mut letters: Vec<_> = board.legal_moves().map(|step| step.to_string()).collect();
            letters.sort();
            assert_eq!(letters.concat(), neighbours.iter().map(|pair| pair.0).collect::<String>());
            for tile in 0..=u8::MAX {
                let after = neighbours.iter().find(|(_, cells)| cells[board.blank()] == tile);
                let after = after.map(|(_, cells)| Board::new(size, cells).unwrap());
                assert_eq!(board.slide(tile), after, "{board} {tile}");
            }
        }
    }
}

#[test]
fn a_goal_can_be_reached_from_just_the_boards_that_a_search_finds() {
    for size in ["2x3", "3x2", "4x2"].map(size) {
        let goal = shuffles(size, 2).next().unwrap();
        let found = oracle::search(goal.cells(), size.cols());
        for cells in oracle::permutations(size.cells() as u8) {
            let start = Board::new(size, &cells).unwrap();
            assert_eq!(start.can_reach(&goal), found.contains_key(&cells), "{start}");
        }
    }
    assert!(!board("1 2 3/4 5 0").can_reach(&board("1 2/3 4/5 0")));
}

#[test]
fn a_move_parses_from_its_letter_or_name() {
    for (step, name) in Move::ALL.into_iter().zip(["up", "Down", "LEFT", "right"]) {
        for text in [name.to_owned(), step.to_string(), step.to_string().to_uppercase()] {
            assert_eq!(text.parse::<Move>().unwrap(), step);
        }
    }
    for text in ["", "ul", "upp", "x"] {
        assert!(text.parse::<Move>().unwrap_err().to_string().starts_with("a move is up"));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_board_is_saved_as_rows_and_checked_when_loaded() {
    let rows = "[[4,1,2],[5,0,3]]";
    assert_eq!(serde_json::to_string(&board("4 1 2/5 0 3")).unwrap(), rows);
    assert_eq!(serde_json::from_str::<Board>(rows).unwrap(), board("4 1 2/5 0 3"));
    for (json, cause) in [
        ("[[1,1],[2,0]]", "tile 1 appears twice"),
        ("[[1,2],[3],[4,5,0]]", "rows differ in length"),
        ("[]", "0x0 is not a puzzle"),
    ] {
        assert!(serde_json::from_str::<Board>(json).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_text_of_moves_leads_where_its_moves_do_one_by_one() {
    for size in ["2x2", "3x3", "3x5", "8x8"].map(size) {
        for start in shuffles(size, 2).take(20) {
            let mut cells = start.cells().to_vec();
            let mut text = String::new();
            for step in 0..30 {
                let mut neighbours = oracle::neighbours(&cells, size.cols());
                let (letter, next) = neighbours.swap_remove(step * step % neighbours.len());
                text.push(letter);
                cells = next;
            }
            assert_eq!(start.play_text(&text, &Style::new()).unwrap().cells(), cells, "{text}");
        }
    }
    let start = board("123.46758");
    assert_eq!(start.play_text("", &Style::new()).unwrap(), start);
}

#[test]
fn play_reads_moves_as_check_does() {
    for moves in ["rdr", "Right,~Down,~Right", "→↓→", "4~5~8", "lul --notation tile"] {
        assert_eq!(run(&format!("play 123.46758 --moves {moves}")).ok(), "12345678.\n", "{moves}");
    }
    assert_eq!(run("play 4~1~2/5~0~3 --moves u --blank _").ok(), "4 _ 2/5 1 3\n");
}

#[test]
fn play_names_the_move_that_it_cannot_make() {
    run("play 123.46758 --moves rdd").fails(&["move 3 (d) takes the blank off the board"]);
    run("play 123.46758 --moves 4~8").fails(&["move 2 (8) names no tile beside the blank"]);
    run("play 123.46758 --moves sideways").fails(&["can't be read", "sideways"]);
    run("play 123.46758 --moves unsolvable").fails(&["not a list of moves"]);
}
