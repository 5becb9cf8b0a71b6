//! `--format svg`, read back by an XML parser.

use jiugong::{Move, Picture, Style};
use roxmltree::{Document, Node};

use crate::support::{ROOT, Sandbox, board, pipe, run};

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

/// The 3x3 boards as they are seen: each number in the cell that it is drawn over, and in brackets
/// if it is white on colour.
fn boards(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let is_board = |node: &Node| {
        node.has_tag_name("g") && node.children().any(|child| child.has_tag_name("title"))
    };
    let read = |group: Node| {
        let tray = group.children().find(|node| node.has_tag_name("rect")).unwrap();
        let mut cells = vec![".".to_owned(); 9];
        for text in group.children().filter(|node| node.has_tag_name("text")) {
            let place = |axis, side| {
                (3.0 * (number(text, axis) - number(tray, axis)) / number(tray, side)) as usize
            };
            let tile = text.text().unwrap();
            cells[3 * place("y", "height") + place("x", "width")] = match text.attribute("fill") {
                Some("#ffffff") => format!("[{tile}]"),
                _ => tile.to_owned(),
            };
        }
        cells.concat()
    };
    document.descendants().filter(is_board).map(read).collect()
}

#[test]
fn a_solution_marks_each_tile_that_moves() {
    let svg = run("solve 12345678. 123.46758 --format svg --notation tile").ok();
    assert_eq!(boards(&svg), ["12345678.", "1234567.[8]", "1234.67[5]8", "123.[4]6758"]);
    let captions: Vec<_> = texts(&svg).into_iter().filter(|text| text.len() > 1).collect();
    assert_eq!(captions, ["start", "1: r", "2: d", "3: r"]);
}

#[test]
fn the_readme_shows_what_the_command_draws() {
    let committed = std::fs::read_to_string(format!("{ROOT}/docs/steps.svg")).unwrap();
    let command = "solve 12345678. 123.46758 --format svg";
    assert_eq!(run(command).ok(), committed, "run: jiugong {command} > docs/steps.svg");
}

#[test]
fn records_and_all_solutions_share_one_picture() {
    let svg = pipe("solve --format svg", "1234567.8\n21345678.\n").ok();
    assert_eq!(boards(&svg), ["1234567.8", "1234567[8].", "21345678.", "12345678."]);
    assert!(texts(&svg).contains(&"unsolvable".to_owned()));
    // Half way round a square of four cells, either way.
    assert_eq!(boards(&run("solve 1234.8765 --all --format svg").ok()).len(), 2 * 7);
    run("solve 1234567.8 --count --format svg").fails(&["--count"]);
}

#[test]
fn a_handout_numbers_the_boards_of_its_seed_and_fits_a_page() {
    for (flags, count) in [("", 1), ("", 12), ("", 200), ("--pairs", 100)] {
        let command = format!("random --seed 3 --count {count} {flags}");
        let svg = run(&format!("{command} --format svg")).ok();
        let plain = run(&command).ok();
        let goal = flags.is_empty().then_some("12345678.");
        assert_eq!(
            boards(&svg),
            goal.into_iter().chain(plain.split_whitespace()).collect::<Vec<_>>()
        );
        let numbers = texts(&svg).into_iter().filter(|text| text.ends_with('.'));
        assert!(numbers.eq((1..=count).map(|number| format!("{number}."))));
        let document = Document::parse(&svg).unwrap();
        let millimetres = |side| number(document.root_element(), side) * 25.4 / 96.0;
        assert!((179.0..180.1).contains(&millimetres("width")) && millimetres("height") < 250.1);
    }
}

#[test]
fn a_histogram_has_a_bar_in_proportion_for_each_distance() {
    let svg = run("stats --format svg").ok();
    let csv = run("stats --format csv").ok();
    let document = Document::parse(&svg).unwrap();
    let bars =
        document.descendants().filter(|node| node.has_tag_name("rect") && node.has_children());
    let heights: Vec<_> = bars.map(|bar| number(bar, "height")).collect();
    let counts: Vec<f64> =
        csv.lines().skip(1).map(|row| row.split_once(',').unwrap().1.parse().unwrap()).collect();
    assert_eq!(heights.len(), 32);
    for (height, count) in heights.iter().zip(&counts) {
        assert!((height - count * heights[24] / counts[24]).abs() <= 1.0);
    }
    assert!(texts(&svg).contains(&"181,440 boards can reach this goal".to_owned()));
}

#[test]
fn a_users_blank_stays_text() {
    assert_eq!(boards(&run("solve 12345678& --blank & --format svg").ok()), ["12345678&"]);
    let style = Style::new().blank("\u{ffff}".parse().unwrap());
    let picture = Picture::new(&style).board(&board("12345678.")).unwrap();
    assert_eq!(boards(&picture.to_string()), ["12345678\u{fffd}"]);
}

#[test]
fn too_many_boards_are_refused_before_any_work_or_output() {
    let sandbox = Sandbox::new();
    for command in [
        "random --count 201",
        "random --count 101 --pairs",
        "random --per-distance 7",
        "random --count 18446744073709551615 --pairs",
        "random --size 4x4 --per-distance 4 --no-build",
        "solve 8672543.1 --all",
    ] {
        assert_eq!(
            sandbox.run(&format!("{command} --format svg")).fails(&["at most 200 boards"]),
            ""
        );
    }
}

#[test]
fn an_illegal_move_is_not_drawn() {
    let picture = Picture::new(&Style::new()).steps(&board("1234567.8"), &[Move::Right; 2]);
    assert_eq!(picture.unwrap_err().to_string(), "move 2 (r) takes the blank off the board");
}
