//! `check --extract`: the answer that a reply marks is graded, and nothing else.

use jiugong::{Answer, Board, Move, Notation, Solver, Style, Verdict};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{NINE, Sandbox, board, pipe, run, seeded, shuffles, size};

#[test]
fn each_kind_of_reply_gives_its_answer() {
    let replies = include_str!("../replies.jsonl");
    let graded = pipe("check --file - --moves-column reply --extract --format jsonl", replies).ok();
    assert_eq!(graded.lines().count(), replies.lines().count());
    for line in graded.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let found = (&record["extracted"], &record["verdict"]);
        assert_eq!(found, (&record["marked"], &record["expected"]), "{}", record["name"]);
    }
}

#[test]
fn each_style_of_reply_gets_its_verdict() {
    let mut misgraded = Vec::new();
    for case in include_str!("../data/replies.txt").split("\n=== ").skip(1) {
        let (title, reply) = case.split_once('\n').unwrap();
        let label = title.split_once(':').unwrap().0;
        let start = board(if label.ends_with('!') { "21345678." } else { "413726.58" });
        let answer = Answer::new().moves(reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&start, &board("12345678."), &answer).unwrap();
        if grade.verdict.to_string() != label.trim_end_matches('!') {
            misgraded.push(format!("{title}: {grade}"));
        }
    }
    assert_eq!(misgraded, [""; 0]);
}

/// Only the end of a long JSON string is unescaped, where that is enough.
#[test]
fn a_long_reply_is_graded_alike_in_json_and_in_csv() {
    let prose = "The \"blank\" is not home yet, so look further.\n".repeat(40);
    let (mut json, mut csv) = (String::new(), String::from("start,moves\n"));
    for case in include_str!("../data/replies.txt").split("\n=== ").skip(1) {
        let reply = case.split_once('\n').unwrap().1;
        for reply in [
            format!("<think>{prose}</think>{reply}"),
            format!("{prose}\n{reply}"),
            format!("{reply}\n\n{prose}"),
            format!("<think>{prose}{reply}"),
            format!("```\n{prose}{reply}"),
            format!("<answer>UURDDR</answer>{prose}\n{reply}"),
        ] {
            json += &format!("{}\n", serde_json::json!({"start": "413726.58", "moves": reply}));
            csv += &format!("413726.58,\"{}\"\n", reply.replace('"', "\"\""));
        }
    }
    let [json, csv] = [json, csv].map(|sheet| pipe("check --file - --extract", sheet).ok());
    assert_eq!(json.lines().count(), csv.lines().count());
    assert_eq!(json.lines().zip(csv.lines()).enumerate().find(|(_, (a, b))| a != b), None);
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

/// Work that grew with the square of these would take minutes.
#[test]
fn a_quarter_megabyte_of_markers_is_graded() {
    let markers =
        ["<answer>", "\\boxed{", "```a\n", "Answer:", "<think>", "`", "1. u\n\n", "# (\n"];
    let others =
        ["the answer is x ", "\"moves\": [", "the\n", "<move>u</move>", "1 2 3\n", "u (", "[{"];
    for marker in markers.into_iter().chain(others) {
        let reply = marker.repeat(250_000 / marker.len());
        let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&board("1234567.8"), &board("12345678."), &answer).unwrap();
        assert!(!grade.verdict.passes(), "{marker}");
    }
}

const MARKERS: [&str; 12] = [
    "<answer>@</answer>",
    "<action>\n@\n</action>",
    "<solution>@</solution>",
    "$\\boxed{@}$",
    "\\boxed{\\text{@}}",
    "```\n@\n```",
    "**Final answer:** @",
    "Moves:\n@",
    "答案：@",
    "So the answer is:\n\n@",
    "### Solution\n@",
    "[ANSWER]@[/ANSWER]",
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

/// Some moves in one of the ways that they are written.
fn spell(style: usize, start: &Board, moves: &[Move]) -> String {
    let mut board = *start;
    let steps = moves.iter().zip(1..).map(|(&step, number)| {
        let blank = board.blank();
        board = board.play(step).unwrap();
        let word = |step| format!("{step:?}");
        let (tile, to, back) = (board.cells()[blank], word(step), word(step.opposite()));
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
        marker in select(&MARKERS[..]),
        decoy in select(&MARKERS[..]),
        extra in select(&Move::ALL[..]),
    ) {
        let (solver, style) = (Solver::new(), Style::new().notation(notation));
        let mut boards = shuffles(size, seed);
        let goal = boards.next().unwrap();
        let solve = |start| Some((start, solver.solve(&start, &goal, style.order()).unwrap()?));
        let (start, mut moves) = boards.find_map(solve).unwrap();
        // After the decoy, an empty fence marks nothing, and a lone tile 2 counts its two moves.
        prop_assume!(moves.len() > 1);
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
        marker in select(&MARKERS[..]),
        thinking in select(&THINKING[..]),
        remark in select(&REMARKS[..]),
        is_a_message: bool,
    ) {
        let (solver, goal) = (Solver::new(), board("12345678."));
        let solve = |start| Some((start, solver.solve(&start, &goal, Style::new().order()).unwrap()?));
        let (start, moves) = shuffles(NINE, seed).find_map(solve).unwrap();
        let (whole, short) = (spell(style, &start, &moves), spell(style, &start, &moves[..moves.len() - 1]));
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
        let (good, bad) = (grade(&short, &whole), grade(&whole, &short));
        prop_assert_eq!(good.0.verdict, Verdict::Optimal, "{:?}", good);
        prop_assert!(!bad.0.verdict.passes(), "{:?}", bad);
    }

    #[test]
    fn any_text_is_graded(reply in "(<answer>|</?think>|\\\\boxed\\{|```|Moves|答案|[：:\n→ ud1-3.()\"*}x步]|\\PC){0,30}") {
        let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&board("8672543.1"), &board("12345678."), &answer).unwrap();
        prop_assert!(!grade.verdict.passes() && !grade.detail.contains('\n'));
    }
}
