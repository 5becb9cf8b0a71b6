//! `check`: each verdict, each way to write moves, and files of answers.

use jiugong::{Answer, Move, Notation, Solver, Style, Verdict};

use crate::support::{NINE, board, pairs, pipe, run, size};

/// The one shortest solution is `lul`.
const PUZZLE: &str = "12345678. 123.46758";

#[test]
fn each_verdict_with_its_explanation_and_status() {
    let cases = [
        ("--moves lul", 0, "optimal\t3 moves"),
        (
            "--moves lrlul",
            0,
            "longer\t5 moves, where 3 would do: 2 wasted; move 2 was the first to leave a shortest path",
        ),
        ("--moves lu", 1, "incomplete\tafter 2 moves, the goal is 1 move away"),
        ("--moves ld", 1, "illegal\tmove 2 (d) takes the blank off the board"),
        ("--moves 8~1", 1, "illegal\tmove 2 (1) names no tile beside the blank"),
        (
            "--moves rdr",
            1,
            "illegal\tmove 1 (r) takes the blank off the board; as moves of the tile they solve it (--notation tile)",
        ),
        ("--moves sideways", 1, "unreadable\t\"sideways\" is no move"),
        ("--distance 3", 0, "right\tthe distance is 3"),
        (
            "--distance -1",
            1,
            "wrong\tthe answer says that the puzzle is unsolvable, but the distance is 3",
        ),
        (
            "--moves unsolvable",
            1,
            "wrong\tthe answer says that the puzzle is unsolvable, but the distance is 3",
        ),
        (
            "--moves lul --distance 4",
            1,
            "wrong\tthe moves solve it; the answer says that the distance is 4, but the distance is 3",
        ),
    ];
    for (answer, status, line) in cases {
        let run = run(&format!("check {PUZZLE} {answer}"));
        assert_eq!((run.status, run.out.trim_end()), (Some(status), line));
    }
}

fn verdict(start: &str, moves: &str) -> Verdict {
    let answer = Answer::new().moves(moves, &Style::new());
    Solver::new().check(&board(start), &board("12345678."), &answer).unwrap().verdict
}

#[test]
fn ways_to_write_moves() {
    let spellings = [
        "drr",
        "DRR",
        "d r r",
        "D,R,R",
        "['Down', 'Right', 'Right']",
        "d r2",
        "DR2",
        "1D 2R",
        "4 7 8",
        "478",
        "[4, 7, 8]",
        "1. Down\n2. Right\n3. Right",
        "Step 1: down, step 2: right, step 3: right",
        "down → right → right",
        "↓→→",
        "下右右",
        "move down, then right and right.",
        "3\tdrr",
        "ｄｒｒ",
        "3\nDRR",
        "⬇️➡️➡️",
        "向下，向右，向右",
        "DownRightRight",
        "down -> right -> right",
        "$\\boxed{DRR}$",
        "```json\n[\"D\", \"R\", \"R\"]\n```",
    ];
    for moves in spellings {
        assert_eq!(verdict("123.56478", moves), Verdict::Optimal, "{moves}");
    }
}

#[test]
fn text_that_is_not_plainly_moves_is_never_guessed_at() {
    for moves in [
        "not down, right, right",
        "d r 2",
        "r0",
        "r99999999999999999999",
        "move 4 down",
        "drx",
        "???",
        "drr 👈",
        "v>>",
        "\u{1b}[2J\0é",
    ] {
        assert_eq!(verdict("123.56478", moves), Verdict::Unreadable, "{moves}");
    }
}

#[test]
fn silence_is_no_claim_that_a_puzzle_is_unsolvable() {
    assert_eq!(verdict("21345678.", ""), Verdict::Incomplete);
    assert_eq!(verdict("21345678.", "-1\t"), Verdict::Right);
    assert_eq!(verdict("21345678.", "No solution."), Verdict::Right);
}

#[test]
fn whatever_bulk_solve_prints_passes() {
    let notations =
        [("blank", Notation::Blank), ("tile", Notation::Tile), ("numbers", Notation::Numbers)];
    for (size, (name, notation)) in
        [NINE, size("2x2"), size("3x2")].into_iter().flat_map(|size| notations.map(|n| (size, n)))
    {
        let (solver, pairs) = (Solver::new(), pairs(size, 300));
        let input: String =
            pairs.iter().map(|(start, goal)| format!("{start}\t{goal}\n")).collect();
        let plain = pipe(&format!("bulk --solve --notation {name}"), &input).ok();
        assert_eq!(plain.lines().count(), pairs.len());
        for ((start, goal), line) in pairs.iter().zip(plain.lines()) {
            let grade = solver
                .check(start, goal, &Answer::new().moves(line, &Style::new().notation(notation)))
                .unwrap();
            assert!(matches!(grade.verdict, Verdict::Optimal | Verdict::Right), "{line}: {grade}");
        }
        for format in ["csv", "jsonl"] {
            let table =
                pipe(&format!("bulk --solve --notation {name} --format {format}"), &input).ok();
            let grades = pipe(&format!("check --file - --notation {name}"), table).ok();
            assert_eq!(
                grades
                    .lines()
                    .filter(|line| line.starts_with("optimal") || line.starts_with("right"))
                    .count(),
                pairs.len()
            );
        }
    }
}

#[test]
fn a_file_is_graded_past_unreadable_answers() {
    let answers = r#"{"start": "12345678.", "goal": "123.46758", "reply": ["Left", "Up", "Left"]}
{"start": "12345678.", "goal": "123.46758", "reply": "I give up"}
{"start": "12345678.", "goal": "123.46758", "reply": null}
{"start": "12345678.", "goal": "123.46758", "reply": "l", "distance": 99}
"#;
    let run = pipe("check --file - --moves-column reply", answers);
    assert_eq!(run.err, "4 graded: 1 optimal, 2 incomplete, 1 unreadable\n");
    let verdicts: Vec<_> =
        run.ok().lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect();
    assert_eq!(verdicts, ["optimal", "unreadable", "incomplete", "incomplete"]);
}

#[test]
fn grades_are_added_to_the_users_columns() {
    assert_eq!(
        pipe(
            "check --file - --format csv",
            "name,start,goal,moves\nA,12345678.,123.46758,lu\nB,12345678.,123.46758,=x\n"
        )
        .ok(),
        "name,start,goal,moves,verdict,shortest,played,remaining,detail\n\
         A,12345678.,123.46758,lu,incomplete,3,2,1,\"after 2 moves, the goal is 1 move away\"\n\
         B,12345678.,123.46758,'=x,unreadable,3,,,\"\"\"x\"\" is no move\"\n"
    );
}

#[test]
fn a_file_without_answers_names_the_flags() {
    pipe("check --file -", "start,goal,reply\n12345678.,123.46758,lul\n")
        .fails(&["--moves-column", "\"reply\""]);
    pipe("check --file - --moves-column x", "start,goal\n12345678.,123.46758\n")
        .fails(&["no column \"x\""]);
}

#[test]
fn a_sheet_that_comes_back_blank_does_not_pass() {
    let sheet = "start,goal,distance,moves\n12345678.,123.46758,3\n12345678.,123.46758,3,\n";
    assert_eq!(pipe("check --file -", sheet).err, "2 graded: 2 incomplete\n");
    assert_eq!(pipe("check --file - --distance-column distance", sheet).err, "2 graded: 2 right\n");
    assert!(pipe("check --file -", sheet.replace("moves", "reply")).err.contains("--moves-column"));
    for silent_first in [
        "start,moves\n1234567.8\n1234567.8,r\n",
        "{\"start\":\"1234567.8\"}\n{\"start\":\"1234567.8\",\"moves\":\"r\"}\n",
    ] {
        assert!(pipe("check --file -", silent_first).ok().ends_with("\noptimal\t1 move\n"));
    }
}

#[test]
fn moves_need_not_be_text() {
    let answer = Answer::from(&[Move::Right][..]);
    let grade = Solver::new().check(&board("1234567.8"), &board("12345678."), &answer).unwrap();
    assert_eq!((grade.verdict, grade.played), (Verdict::Optimal, Some(1)));
}
