//! `check`: each verdict, each way to write moves, and files of answers.

use jiugong::{Answer, Move, Notation, Solver, Style, Verdict};

use crate::support::{NINE, Sandbox, board, pairs, pipe, run, size};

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
        ("--moves sideways", 1, "unreadable\t\"sideways\" is not a move"),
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
        "down -> right -> right",
        "$\\boxed{DRR}$",
        "Moves: ↓ → →",
        "1. ↓ 2. → 3. →",
        "⬇️ → ➡️ → ➡️",
        "Down (↓), Right (→), Right (→)",
        "D \\rightarrow R \\rightarrow R",
        "\\downarrow \\rightarrow \\rightarrow",
        "4 → 7 → 8",
        "→ 4 → 7 → 8",
        "↓→2",
        "down, right x2",
        "down, right, right (3 moves)",
        "down, right, right (4 moves)",
        "3 moves: DRR",
        "DRR\nTotal moves: 3",
        "第1步：下移\n第2步：右移\n第3步：右移",
        "123056478 -> 123456078 -> 123456708 -> 123456780",
        "123456.78 1234567.8 12345678.",
        "1. 123456x78\n2. 1234567x8\n3. 12345678x",
        "[[[1,2,3],[4,5,6],[null,7,8]], [[1,2,3],[4,5,6],[7,null,8]], [[1,2,3],[4,5,6],[7,8,null]]]",
        "Step 1:\n1 2 3\n4 5 6\n_ 7 8\n\nStep 2:\n1 2 3\n4 5 6\n7 _ 8\n\nStep 3:\n1 2 3\n4 5 6\n7 8 _",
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
        "1 down, 2 right",
        "drx",
        "???",
        "😀",
        "{\"a\": 4}",
        "drr 👈",
        "v>>",
        "down, →, →",
        "down, right 2 steps",
        "right (2 moves)",
        "3 moves",
        "123456780",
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
        let solver = Solver::new();
        let pairs = pairs(size, 300);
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
         B,12345678.,123.46758,'=x,unreadable,3,,,\"\"\"x\"\" is not a move\"\n"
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

#[test]
fn an_arrow_to_the_right_counts_beside_a_label() {
    assert!(run(&format!("check {PUZZLE} --moves Moves:~←~→~←~↑~←")).ok().starts_with("longer\t5"));
}

#[test]
fn a_path_of_boards_is_illegal_where_it_jumps() {
    for last in ["12345678.", "113456.78"] {
        let answer = Answer::new().moves(&format!("123.56478 123456.78 {last}"), &Style::new());
        let grade = Solver::new().check(&board("123.56478"), &board("12345678."), &answer).unwrap();
        assert_eq!((grade.verdict, grade.played), (Verdict::Illegal, Some(1)));
    }
}

#[test]
fn the_first_detour_is_found_wherever_it_is() {
    let solver = Solver::new();
    let start = board("8672543.1");
    let goal = board("12345678.");
    let solution = solver.solve(&start, &goal, Style::new().order()).unwrap().unwrap();
    for at in 1..=solution.len() {
        let (before, after) = solution.split_at(at);
        let moves = [before, &[before[at - 1].opposite(), before[at - 1]], after].concat();
        let detail = solver.check(&start, &goal, &Answer::from(&moves[..])).unwrap().detail;
        assert!(detail.contains(&format!("; move {} was the first", at + 1)), "{at}: {detail}");
    }
}

#[test]
fn a_sheets_own_distances_are_not_graded_in_place_of_its_answers() {
    let cases =
        [("reply", "no idea"), ("Model Response", "?"), ("答案", "x"), ("try 1", "left up")];
    for (name, value) in cases {
        let csv = format!("start,distance,{name}\n1234567.8,1,{value}\n");
        let json = format!("{{\"start\":\"1234567.8\",\"distance\":1,\"{name}\":\"{value}\"}}\n");
        for sheet in [csv, json] {
            assert_eq!(pipe("check --file -", &sheet).fails(&["--moves-column", name]), "");
            assert!(
                pipe("check --file - --distance-column distance", sheet).ok().starts_with("right")
            );
        }
    }
    assert!(
        pipe("check --file -", "id,start,distance\nR2,1234.5786,2\n").ok().starts_with("right")
    );
}

#[test]
fn an_answer_column_that_holds_no_moves_is_refused() {
    pipe("check --file -", "start,answer\n1234567.8,1\n").fails(&["--distance-column"]);
    pipe("check --file -", "{\"answer\": [[1,2,3],[4,5,6],[7,0,8]]}\n")
        .fails(&["a board", "--moves-column"]);
    let tiles = pipe("check --file - --notation numbers", "start,answer\n1234567.8,8\n");
    assert!(tiles.ok().starts_with("optimal"));
    let named = pipe("check --file - --moves-column answer", "start,answer\n1234567.8,1\n");
    assert!(named.ok().starts_with("illegal"));
}

#[test]
fn a_key_beside_a_reply_is_never_graded_in_its_place() {
    let cases = [
        ("", "u"),
        ("", "4 7"),
        ("", "<answer>ul</answer>"),
        ("--extract", "I give up"),
        ("--marker ####", "[1]"),
    ];
    for (flags, reply) in cases {
        let csv = format!("start,solution,mine\n1234567.8,r,\n1234567.8,r,{reply}\n");
        let json =
            format!("{}\n", serde_json::json!({"start": "1234567.8", "moves": "r", "mine": reply}));
        for sheet in [csv, json] {
            pipe(&format!("check --file - {flags}"), &sheet).fails(&["\"mine\"", "--moves-column"]);
            let named = pipe(&format!("check --file - {flags} --moves-column mine"), &sheet);
            assert!(!named.ok().contains("optimal"));
        }
    }
    let harmless = "name,size,start,moves\nAda King,\"[3, 3]\",1234567.8,r\n";
    assert!(pipe("check --file -", harmless).ok().starts_with("optimal"));
}

#[test]
fn only_the_named_column_is_graded() {
    let sheet = "start,moves,distance,guess,reply\n1234567.8,r,1,,\n21345678.,,-1,,\n";
    assert_eq!(
        pipe("check --file - -q --distance-column guess --summary --format csv", sheet)
            .ok()
            .lines()
            .last(),
        Some("all,2,0,0,2,")
    );
    assert!(!pipe("check --file - --moves-column reply", sheet).ok().contains("right"));
}

#[test]
fn a_contestants_distances_are_graded_one_by_one() {
    let sandbox = Sandbox::new();
    sandbox.write("tests", "12345678.\n123.46758\n13524678.\n46758123.\n21345678.\n12345678.\n");
    let cases = [
        ("3\r\n22 -1", 0, "right right right"),
        ("3 21 -1", 1, "right wrong right"),
        ("3 22", 1, "right right unreadable"),
        ("3 22 -1 7", 1, "right right right"),
        ("3 twenty -2", 1, "right unreadable unreadable"),
        ("", 1, "unreadable unreadable unreadable"),
    ];
    for (output, status, verdicts) in cases {
        let run = sandbox.pipe("check --file tests --distance-file -", output);
        let printed: Vec<_> = run.out.lines().filter_map(|line| line.split('\t').next()).collect();
        assert_eq!((run.status, printed.join(" ")), (Some(status), verdicts.into()), "{output}");
    }
    sandbox.write("bad", "11345678.\n123.46758\n");
    sandbox.pipe("check --file bad --distance-file -", "3").fails(&["bad:1:"]);
}

#[test]
fn with_optimal_a_longer_solution_fails() {
    let status = |answer| run(&format!("check {PUZZLE} --optimal {answer}")).status;
    assert_eq!(["--moves lul", "--distance 3", "--moves lrlul"].map(status), [0, 0, 1].map(Some));
    let of_file =
        |moves| pipe("check --file - --optimal", format!("start,moves\n1234567.8,{moves}\n"));
    assert_eq!(["r", "lrr"].map(|moves| of_file(moves).status), [Some(0), Some(1)]);
}

#[test]
fn a_summary_by_two_columns_has_a_row_for_each_combination() {
    let sheet = "model,shots,start,moves\nb,2,1234567.8,r\na,10,1234567.8,u\na,2,1234567.8,r\na,2,1234567.8,r\n";
    assert_eq!(
        pipe("check --file - --summary --by model --by shots --format csv", sheet).ok(),
        "model,shots,records,solved,optimal,unreadable,mean_wasted\n\
         a,2,2,2,2,0,0.0\na,10,1,0,0,0,\nb,2,1,1,1,0,0.0\nall,all,4,3,3,0,0.0\n"
    );
}

const ATTEMPTS: &str = "model,start,moves
b,1234567.8,r
a,1234567.8,lrr
=c,1234567.8,pass
b,21345678.,unsolvable
a,1234.5786,rd
b,1234.5786,r
";

#[test]
fn a_summary_has_a_row_for_each_distance() {
    assert_eq!(
        pipe("check --file - --summary --format csv", ATTEMPTS).ok(),
        "group,records,solved,optimal,unreadable,mean_wasted\n\
         -1,1,1,1,0,\n1,3,2,1,1,1.0\n2,2,1,1,0,0.0\nall,6,4,3,1,0.6666666666666666\n"
    );
}

#[test]
fn a_summary_by_a_column_is_the_same_on_any_threads() {
    let (header, rows) = ATTEMPTS.split_once('\n').unwrap();
    let many = format!("{header}\n{}", rows.repeat(10_000));
    for threads in [1, 3] {
        let flags = format!("--summary --by model --format jsonl --threads {threads}");
        let printed = pipe(&format!("check --file - {flags}"), &many).ok();
        assert_eq!(
            printed.lines().take(2).collect::<Vec<_>>(),
            [
                r#"{"group":"=c","records":10000,"solved":0,"optimal":0,"unreadable":10000,"mean_wasted":null}"#,
                r#"{"group":"a","records":20000,"solved":20000,"optimal":10000,"unreadable":0,"mean_wasted":1.0}"#,
            ]
        );
    }
    assert!(
        pipe("check --file - --summary --by model --format csv", ATTEMPTS).ok().contains("\n'=c,")
    );
    pipe("check --file - --summary --by name", ATTEMPTS).fails(&["no column \"name\""]);
}

#[test]
fn a_summary_leaves_out_bad_records_and_says_so() {
    let sheet = format!("{ATTEMPTS}a,1134567.8,r\n");
    let printed =
        pipe("check --file - --summary --keep-going --format csv", sheet).fails(&["1 of 7"]);
    assert!(printed.starts_with("group,") && printed.contains("\nall,6,"), "{printed}");
}

#[test]
fn a_missing_answer_from_pandas_is_graded_as_an_empty_one() {
    let graded = |moves| {
        pipe("check --file -", format!("{{\"start\": \"1234567.8\", \"moves\": {moves}}}\n")).ok()
    };
    assert!(graded("NaN").starts_with("incomplete"));
    assert_eq!(graded("NaN"), graded("\"\""));
}

#[test]
fn a_dotted_path_names_a_column_in_any_flag() {
    let inner =
        r#"{"tries": [{"text": "u"}, {"Text": "r", "n": 1}], "p": ["1234567.8", "12345678."]}"#;
    let json = format!("{{\"id\": 1, \"out\": {inner}}}\n");
    let csv = format!("id,out\n1,\"{}\"\n", inner.replace('"', "\"\""));
    for sheet in [json, csv] {
        let check = "check --file - --start-column out.p.0 --goal-column OUT.p.1";
        let graded = |flags| pipe(&format!("{check} {flags}"), &sheet).ok();
        assert!(graded("--moves-column out.tries.0.text").starts_with("incomplete"));
        assert!(graded("--distance-column out.tries.1.n").starts_with("right"));
        let by =
            graded("--moves-column out.tries.-1.text --summary --by out.tries.0.text --format csv");
        assert!(by.contains("\nu,1,1,1,0,0.0\n"), "{by}");
    }
    pipe(
        "check --file - --moves-column out.txt",
        r#"{"start": "1234567.8", "out": {"text": "r"}}"#,
    )
    .fails(&["no column \"out.txt\"", "\"out.text\""]);
}

#[test]
fn a_column_that_is_there_twice_is_refused() {
    for sheet in
        ["start,moves,moves\n1234567.8,r,u\n", r#"{"start":"1234567.8","Moves":"r","MOVES":"u"}"#]
    {
        pipe("check --file -", sheet).fails(&["\"moves\" appears twice"]);
    }
    assert!(
        pipe("check --file - --moves-column moves", "start,Moves,moves\n1234567.8,u,r\n")
            .ok()
            .starts_with("optimal")
    );
}

#[test]
fn a_group_called_all_is_told_from_the_total() {
    let sheet = "by,start,moves\nall,1234567.8,r\n\"\"\"all\"\"\",1234567.8,r\n";
    let printed = pipe("check --file - --summary --by by", sheet).ok();
    let groups: Vec<_> = printed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(groups, ["group", "\"\"all\"\"", "\"all\"", "all"]);
}

#[test]
fn many_answers_in_the_other_notation_get_a_note() {
    let sheet = |other, good| {
        format!(
            "start,moves\n{}{}",
            "123.56478,ULL\n".repeat(other),
            "123.56478,DRR\n".repeat(good)
        )
    };
    let notes = |flags: &str, sheet| pipe(&format!("check --file - --summary {flags}"), sheet).err;
    assert!(notes("", sheet(10, 90)).contains("10 of the answers"));
    assert!(notes("", sheet(2, 1)).contains("--notation tile"));
    assert!(notes("--notation tile", sheet(1, 2)).contains("--notation blank"));
    assert!(!notes("", sheet(2, 90)).contains("--notation"));
}

/// The first of Korf and Felner's boards, which is 95 moves from the goal with the blank first.
const FAR: &str = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13";

#[test]
fn a_quick_grade_says_no_more_than_its_bounds_prove() {
    let solver = Solver::new().quick(true);
    let start = board(FAR);
    let goal = jiugong::Board::blank_first(start.size());
    let (bounds, moves) =
        solver.solve_quickly(&start, &goal, Style::new().order()).unwrap().unwrap();
    let check = |answer: Answer| solver.check(&start, &goal, &answer);

    let grade = check(Answer::from(&moves[..])).unwrap();
    assert_eq!(
        (grade.verdict, grade.shortest, grade.bounds),
        (Verdict::Solved, None, Some(bounds))
    );
    assert!(grade.verdict.passes());
    let detour = [&moves[..], &[Move::Down, Move::Up]].concat();
    assert_eq!(check(Answer::from(&detour[..])).unwrap().verdict, Verdict::Longer);
    assert_eq!(check(Answer::new().distance("30")).unwrap().verdict, Verdict::Wrong);
    let unsettled = check(Answer::new().distance("95")).unwrap();
    assert_eq!(unsettled.verdict, Verdict::Unreadable);
    assert!(unsettled.detail.contains("can't settle"));
    assert_eq!(check(Answer::from(&moves[..]).distance("95")).unwrap().verdict, Verdict::Solved);

    let letters = Style::new().moves(&start, &moves);
    let near = goal.play(Move::Down).unwrap();
    let sheet = format!("start,moves\n{FAR},{bounds}\t{letters}\n{near},udu\n");
    let summary = pipe("check --file - --goal blank-first --quick --summary --format csv", sheet);
    assert!(summary.ok().ends_with("\n1,1,1,0,0,2.0\nunknown,1,1,0,0,\nall,2,2,0,0,2.0\n"));
}
