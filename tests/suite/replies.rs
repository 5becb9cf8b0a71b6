//! `check --extract`: the answer that a reply marks is graded, and nothing else.

use jiugong::{Answer, Board, Grade, Move, Notation, Solver, Style, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{NINE, Sandbox, board, pipe, run, seeded, shuffles, size};

/// A reply of the corpus, with the verdict that it must get.
struct Case {
    verdict: &'static str,
    start: &'static str,
    name: &'static str,
    reply: &'static str,
}

fn corpus() -> impl Iterator<Item = Case> {
    include_str!("../data/replies.txt").split("\n=== ").skip(1).map(|case| {
        let (title, reply) = case.split_once('\n').unwrap();
        let (label, name) = title.split_once(": ").unwrap();
        let (verdict, start) = label.split_once(' ').unwrap();
        Case { verdict, start, name, reply }
    })
}

fn extracted(start: &Board, reply: &str) -> Grade {
    let answer = Answer::new().moves(reply, &Style::new()).extract(true);
    Solver::new().check(start, &Board::ordered(start.size()), &answer).unwrap()
}

#[test]
fn each_reply_of_the_corpus_gets_its_verdict() {
    let mut misgraded = Vec::new();
    for Case { verdict, start, name, reply } in corpus() {
        let grade = extracted(&board(start), reply);
        if grade.verdict.to_string() != verdict {
            misgraded.push(format!("{name}: {verdict} is due, and not {grade}"));
        }
    }
    assert_eq!(misgraded, [""; 0]);
    assert!(corpus().count() > 400);
}

/// Each table row of the page that has a reply in backticks, and then a verdict.
#[test]
fn the_examples_of_the_rules_get_the_verdicts_that_the_docs_give() {
    let (_, rules) =
        include_str!("../../docs/grading.md").split_once("## The seven rules").unwrap();
    let verdicts = ["optimal", "incomplete", "illegal", "unreadable", "wrong"];
    let mut examples = 0;
    for row in rules.lines().filter(|line| line.starts_with("| ")) {
        let cells: Vec<_> = row[2..row.len() - 2].split(" | ").collect();
        if let Some(pair) = cells.windows(2).find(|pair| verdicts.contains(&pair[1])) {
            let reply = pair[0].trim_matches('`').replace("\\|", "|");
            let grade = extracted(&board("123.56478"), &reply);
            assert_eq!(grade.verdict.to_string(), pair[1], "{reply}: {grade}");
            examples += 1;
        }
    }
    assert!(examples > 40, "{examples}");
}

#[test]
fn a_reply_is_graded_alike_in_json_and_in_csv() {
    let mut json = String::new();
    let mut csv = String::from("start,moves\n");
    for Case { start, reply, .. } in corpus() {
        json += &format!("{}\n", serde_json::json!({"start": start, "moves": reply}));
        csv += &format!("{start},\"{}\"\n", reply.replace('"', "\"\""));
    }
    let [json, csv] = [json, csv].map(|sheet| pipe("check --file - --extract", sheet).ok());
    assert_eq!(json.lines().count(), corpus().count());
    assert_eq!(json, csv);
}

#[test]
fn the_text_that_was_graded_is_reported() {
    let cases = [
        (
            "Answer: UU\n\n**Final Answer:**\n\nDown, Right, Right\n\nBye!",
            Some("Down, Right, Right"),
        ),
        (
            "Moves:\n1. Down\n\n2. Right\n\n3. Right\n\nDone.",
            Some("1. Down\n\n2. Right\n\n3. Right"),
        ),
        ("Not \\boxed{UU}, but $\\boxed{\\text{DRR}}$", Some("\\text{DRR}")),
        ("<answer>Moves: DRR</answer> That is all.", Some("Moves: DRR")),
        ("My route:\n```text\nDRR\n```\nEnjoy.", Some("DRR")),
        ("<answer>DRR</answer>\n\nAnswer: I give up", Some("I give up")),
        ("I would go down, right, right", Some("I would go down, right, right")),
        ("<think>It may be \\boxed{DRR}", None),
    ];
    for (reply, graded) in cases {
        assert_eq!(extracted(&board("123.56478"), reply).extracted.as_deref(), graded, "{reply}");
    }
}

#[test]
fn a_named_marker_is_the_only_one() {
    let cases = [
        ("<answer>", "<answer>r</answer> \\boxed{u}", Verdict::Optimal),
        ("<answer>", "<answer>\\boxed{r}</answer>", Verdict::Optimal),
        ("<answer>", "Answer: r", Verdict::Unreadable),
        ("<answer>", "<think><answer>r</answer></think>r", Verdict::Unreadable),
        ("<mine>", "<mine>u</mine><mine>r</mine><answer>u</answer>", Verdict::Optimal),
        ("\\boxed", "\\boxed{r}\n\nAnswer: u", Verdict::Optimal),
        ("```", "```\nr\n```\nAnswer: u", Verdict::Optimal),
        ("####", "Not u.\n#### r\n\n<answer>u</answer>", Verdict::Optimal),
        ("####", "r", Verdict::Unreadable),
    ];
    for (marker, reply, verdict) in cases {
        let answer = Answer::new().moves(reply, &Style::new()).marker(marker);
        let grade = Solver::new().check(&board("1234567.8"), &board("12345678."), &answer).unwrap();
        assert_eq!(grade.verdict, verdict, "{marker} in {reply}");
    }
    let sheet = "start,moves\n1234567.8,#### r\n1234567.8,Answer: r\n";
    assert_eq!(
        pipe("check --file - --goal ordered --marker ####", sheet).err,
        "2 graded: 1 optimal, 1 unreadable\n"
    );
}

#[test]
fn half_an_emoji_is_text_like_any_other() {
    let sheet = r#"{"start": "1234567.8", "by": "\udc00", "moves": "ok \ud83d\nAnswer:\nr"}"#;
    for flags in ["", "--format csv", "--format jsonl", "--summary --by by"] {
        let run = pipe(&format!("check --file - --goal ordered --extract {flags}"), sheet);
        assert_eq!((run.status, &*run.err), (Some(0), "1 graded: 1 optimal\n"));
    }
}

#[test]
fn a_judge_reads_a_puzzle_and_an_answer_from_files() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", "3\n1 2 3\n0 5 6\n4 7 8\n");
    let judge = |answer: &[u8]| {
        sandbox.write("answer", answer);
        let run = sandbox.run("check --file puzzle --moves-file answer");
        (run.status.unwrap(), run.out.split('\t').next().unwrap().to_owned())
    };
    assert_eq!(judge(b"3\r\nDRR\r\n"), (0, "optimal".into()));
    assert_eq!(judge(b"\xff\xfeD\0R\0R\0"), (0, "optimal".into()));
    assert_eq!(judge(b""), (1, "incomplete".into()));
    assert_eq!(judge(b"\0\xff\x1f\x8b"), (1, "unreadable".into()));
    assert_eq!(judge(&b"DU".repeat(3 << 20)), (1, "unreadable".into()));
    assert_eq!(
        sandbox.pipe("check 123.56478 --moves-file -", "4 7 8\n").ok(),
        "optimal\t3 moves\n"
    );
    sandbox.run("check --file puzzle --moves-file lost").fails(&["lost"]);
    let two = "123.56478 12345678.\n1234567.8 12345678.\n";
    sandbox.pipe("check --file - --moves-file answer", two).fails(&[":2:", "second puzzle"]);
}

#[test]
fn prose_is_unreadable_unless_extraction_is_asked_for() {
    let check = "check 1234567.8 --moves Easy:~<answer>r</answer>";
    let unasked = run(check).out;
    assert!(unasked.starts_with("unreadable") && unasked.contains("--extract"), "{unasked}");
    assert_eq!(run(&format!("{check} --extract")).ok(), "optimal\t1 move\n");
}

#[test]
fn a_claimed_distance_is_extracted_too() {
    assert!(
        run("check 1234567.8 --extract --distance Solution:~r.~\\boxed{1}")
            .ok()
            .starts_with("right")
    );
}

/// The first six are closed.
const STRONG: [&str; 9] = [
    "<answer>@</answer>",
    "<action>\n@\n</action>",
    "<solution>@</solution>",
    "$\\boxed{@}$",
    "\\boxed{\\text{@}}",
    "[ANSWER]@[/ANSWER]",
    "**Final answer:** @",
    "答案：@",
    "So the answer is:\n\n@",
];
const WEAK: [&str; 3] = ["```\n@\n```", "Moves:\n@", "### Solution\n@"];

fn markers() -> Vec<&'static str> {
    [&STRONG[..], &WEAK].concat()
}

/// Pieces of prose with weak markers, claims and directions, but no strong marker and no exception.
const PROSE: [&str; 20] = [
    " ",
    "\n",
    "\n\n",
    ". ",
    "The moves are U, D, L, R",
    "Solution: UU",
    "Steps:\n1. Up\n2. Left\n",
    "```\nLL\n```",
    "A shorter solution is impossible",
    "It is unsolvable",
    "-1",
    "That is wrong",
    "I considered L first",
    "Sorry",
    "1 2 3\n4 5 6\n7 8 0",
    "{\"moves\": \"UL\"}",
    "up",
    "(",
    "?",
    "无解",
];

const THINKING: [&str; 4] = ["", "<think>@</think>", "[THINK]@[/THINK]", "@</think>"];
const REMARKS: [&str; 6] = [
    "",
    "<|im_end|>",
    "\n\nThis is optimal. Let me know if you need more!",
    "\n\nConfidence: 95%",
    "\n\nIf the tiles move instead, the answer is ULL.",
    "\n\n```python\nprint(\"Answer:\", solve(board))\n```",
];
const STYLES: usize = 10;
/// Starts near the goal, of which none is on the way from another, and one that is unsolvable.
const NEAR: [&str; 5] = ["413726.58", "123576.48", "12356847.", ".52183476", "21345678."];

/// Some moves in one of the ways that they are written.
fn spell(style: usize, start: &Board, moves: &[Move]) -> String {
    let mut board = *start;
    let steps = moves.iter().zip(1..).map(|(&step, number)| {
        let blank = board.blank();
        board = board.play(step).unwrap();
        let tile = board.cells()[blank];
        let to = format!("{step:?}");
        let back = format!("{:?}", step.opposite());
        match style {
            0 => step.to_string(),
            1 => format!("{to}, "),
            2 => format!("{number}. {to}\n"),
            3 => format!("{tile} "),
            4 => format!("Slide tile {tile} {back}\n"),
            5 => format!("{to} (swap with {tile}), "),
            6 => format!("Step {number}: move the blank {to}\n"),
            7 => format!("- tile {back}\n"),
            8 => format!("{board}\n"),
            _ => format!("{tile}.0, "),
        }
    });
    steps.collect::<String>().trim_end_matches([' ', ',', '\n']).into()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_marked_solution_is_optimal_and_one_more_move_is_not(
        size in select(vec![NINE, size("2x2"), size("3x2")]),
        seed: u64,
        notation in select(&[Notation::Blank, Notation::Tile, Notation::Numbers][..]),
        marker in select(markers()),
        decoy in select(markers()),
        extra in select(&Move::ALL[..]),
    ) {
        let solver = Solver::new();
        let style = Style::new().notation(notation);
        let mut boards = shuffles(size, seed);
        let goal = boards.next().unwrap();
        let solve = |start| Some((start, solver.solve(&start, &goal, style.order()).unwrap()?));
        let (start, mut moves) = boards.find_map(solve).unwrap();
        // A lone number counts moves, and no marker can hold none.
        prop_assume!(moves.len() > 1);
        prop_assume!(STRONG.contains(&marker) || WEAK.contains(&decoy));
        // An illegal move has no tile, and only these markers decide when they can't be read.
        prop_assume!(notation != Notation::Numbers || STRONG[..8].contains(&marker));
        let verdict = |before: &str, answer: &str| {
            let reply = [decoy.replace('@', before), marker.replace('@', answer)].join("\n\nOr not.\n\n");
            let answer = Answer::new().moves(&reply, &style).extract(true);
            solver.check(&start, &goal, &answer).unwrap().verdict
        };
        let shortest = style.moves(&start, &moves);
        moves.push(extra);
        let longer = style.moves(&start, &moves);
        prop_assert_eq!(verdict(&longer, &shortest), Verdict::Optimal);
        prop_assert!(!verdict(&shortest, &longer).passes());
    }

    #[test]
    fn a_solution_in_any_style_is_optimal_and_never_passes_without_its_last_move(
        seed: u64,
        style in 0..STYLES,
        marker in select(markers()),
        thinking in select(&THINKING[..]),
        remark in select(&REMARKS[..]),
        is_a_message: bool,
    ) {
        let solver = Solver::new();
        let goal = board("12345678.");
        let solve = |start| Some((start, solver.solve(&start, &goal, Style::new().order()).unwrap()?));
        let (start, moves) = shuffles(NINE, seed).find_map(solve).unwrap();
        let whole = spell(style, &start, &moves);
        let short = spell(style, &start, &moves[..moves.len() - 1]);
        let grade = |thought: &str, answer: &str| {
            let thought = thinking.replace('@', &marker.replace('@', thought));
            let mut reply = format!("{thought}{}{remark}", marker.replace('@', answer));
            if is_a_message {
                let example = serde_json::json!({"role": "user", "content": marker.replace('@', &whole)});
                reply = serde_json::json!([example, {"role": "assistant", "content": reply}]).to_string();
            }
            let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
            (solver.check(&start, &goal, &answer).unwrap(), reply)
        };
        let good = grade(&short, &whole);
        let bad = grade(&whole, &short);
        prop_assert_eq!(good.0.verdict, Verdict::Optimal, "{:?}", good);
        prop_assert!(!bad.0.verdict.passes(), "{:?}", bad);
    }

    /// Moves lead to the goal from one start only, and a claim is true only of unsolvable ones.
    #[test]
    fn no_reply_passes_on_two_boards_that_need_different_answers(
        guesses in vec((0..NEAR.len(), 0..STYLES, select(markers())), 2..6),
        joint in select(&["\n", "\n\n", "\n\nor\n\n", ". ", " "][..]),
        outer in select(&["@", "<answer>@</answer>", "<answer>Guesses\n\n@</answer>"][..]),
        only in select(&[None, Some("<answer>")][..]),
    ) {
        let solver = Solver::new();
        let goal = board("12345678.");
        let guess = |&(at, style, marker): &(usize, usize, &str)| {
            let start = board(NEAR[at]);
            let moves = solver.solve(&start, &goal, Style::new().order()).unwrap();
            marker.replace('@', &moves.map_or("unsolvable".into(), |moves| spell(style, &start, &moves)))
        };
        let reply = outer.replace('@', &guesses.iter().map(guess).collect::<Vec<_>>().join(joint));
        let mut answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        if let Some(marker) = only {
            answer = answer.marker(marker);
        }
        let passes = |start: &&&str| solver.check(&board(start), &goal, &answer).unwrap().verdict.passes();
        prop_assert!(NEAR.iter().filter(passes).count() <= 1, "{}", reply);
    }

    #[test]
    fn prose_after_a_closed_tag_or_box_leaves_the_verdict_as_it_is(
        marker in select(&STRONG[..6]),
        answer in select(&["DRR", "down, right", "4 7 8", "UU", "unsolvable", "no idea"][..]),
        prose in vec(select(&PROSE[..]), 1..8),
    ) {
        let start = board("123.56478");
        let reply = marker.replace('@', answer);
        let longer = format!("{reply} {}", prose.join(" "));
        prop_assert_eq!(extracted(&start, &longer).verdict, extracted(&start, &reply).verdict, "{}", longer);
    }

    #[test]
    fn any_text_is_graded(reply in "(<answer>|</?think>|\\\\boxed\\{|```|Moves|答案|[：:\n→ ud1-3.()\"*}x步]|\\PC){0,30}") {
        let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&board("8672543.1"), &board("12345678."), &answer).unwrap();
        prop_assert!(!grade.verdict.passes() && !grade.detail.contains('\n'));
    }
}
