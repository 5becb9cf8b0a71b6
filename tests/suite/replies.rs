//! `check --extract`: the answer that a reply marks is graded, and nothing else.

use jiugong::{Answer, Move, Notation, Solver, Style, Verdict};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{NINE, board, pipe, run, seeded, shuffles, size};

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

/// Work that grew with the square of these would take hours.
#[test]
fn a_megabyte_of_markers_is_graded() {
    for marker in ["<answer>", "\\boxed{", "```a\n", "Answer:", "<think>", "`", "1. u\n\n", "# (\n"]
    {
        let reply = marker.repeat(1_000_000 / marker.len());
        let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&board("1234567.8"), &board("12345678."), &answer).unwrap();
        assert!(!grade.verdict.passes(), "{marker}");
    }
}

const MARKERS: [&str; 9] = [
    "<answer>@</answer>",
    "<action>\n@\n</action>",
    "<solution>@</solution>",
    "$\\boxed{@}$",
    "\\boxed{\\text{@}}",
    "```\n@\n```",
    "**Final answer:** @",
    "Moves:\n@",
    "答案：@",
];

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
    fn any_text_is_graded(reply in "(<answer>|</?think>|\\\\boxed\\{|```|Moves|答案|[：:\n→ ud1-3.()\"*}x步]|\\PC){0,30}") {
        let answer = Answer::new().moves(&reply, &Style::new()).extract(true);
        let grade = Solver::new().check(&board("8672543.1"), &board("12345678."), &answer).unwrap();
        prop_assert!(!grade.verdict.passes() && !grade.detail.contains('\n'));
    }
}
