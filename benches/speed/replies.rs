//! Grading models' long replies.

use jiugong::{Board, Size, Solver, Style};

use crate::timing::{Bench, random_pairs, ratio};

const REPLY_LEN: usize = 9000;

/// Lines of reasoning with boards and quotes in them, and then the answer.
fn reply(number: usize, start: &Board, moves: &str) -> String {
    let mut reasoning = String::new();
    for (step, (board, _)) in random_pairs(start.size()).enumerate() {
        if reasoning.len() >= REPLY_LEN {
            break;
        }
        reasoning += &format!(
            "Step {step}: the board is {:?}, so the blank could go \"up\" or left. \
             That is no better, since the tile would leave its row. Let me look further.\n",
            board.cells()
        );
    }
    match number % 3 {
        0 => format!("<think>{reasoning}</think>\n<answer>{moves}</answer>"),
        1 => format!("{reasoning}\n**Final answer:** {moves}"),
        _ => format!("{reasoning}\nSo it is $\\boxed{{{moves}}}$."),
    }
}

/// Ten times the text should take ten times as long, whatever markers it is full of.
fn growth(bench: &Bench) {
    let pieces = [
        "<answer>",
        "\\boxed{",
        "```a\n",
        "Answer:",
        "the moves are ",
        "1. u\n\n",
        "{\"moves\": [",
        "u (",
        "1 2 3\n",
        "<think>",
        "<move>u</move>",
        "Not this: ```u``` ",
        "the\n",
        "[{",
    ];
    for (name, len) in [("short", 40_000), ("long", 400_000)] {
        let record = |piece: &str| {
            let reply = piece.repeat(len / piece.len());
            format!("{}\n", serde_json::json!({"start": "1234567.8", "moves": reply}))
        };
        std::fs::write(bench.path(name), pieces.map(record).concat()).unwrap();
    }
    let [short, long] = ["short", "long"]
        .map(|name| format!("jiugong check --file {name} --goal ordered --extract --threads 1"));
    let [short, long] = bench.time(3, [&short, &long]);
    ratio("`check --extract` on replies of 400 KB of markers", long, ("those of 40 KB", short));
}

pub(crate) fn extraction(bench: &Bench) {
    let solver = Solver::new();
    let style = Style::new();
    let goal = Board::ordered(Size::THREE_BY_THREE);
    let solve = |(start, _)| Some((start, solver.solve(&start, &goal, style.order()).unwrap()?));
    let solved = random_pairs(goal.size()).filter_map(solve).take(300).enumerate();
    let replies: Vec<_> = solved
        .map(|(number, (start, moves))| {
            (start, reply(number, &start, &style.moves(&start, &moves)))
        })
        .collect();
    let json: fn(&(Board, String)) -> String = |(start, reply)| {
        format!("{{\"start\": \"{start}\", \"moves\": {}}}\n", serde_json::json!(reply))
    };
    let csv =
        |(start, reply): &(Board, String)| format!("{start},\"{}\"\n", reply.replace('"', "\"\""));
    let count = (bench.pairs / 2500).max(1);
    let check = "jiugong check --file input --goal ordered --extract --threads 1";
    for (form, head, record) in [("JSON Lines", "", json), ("CSV", "start,moves\n", csv)] {
        bench.write(head, replies.iter().map(record).cycle().take(count));
        let optimal =
            bench.output(check).lines().filter(|line| line.starts_with("optimal")).count();
        assert_eq!(optimal, count);
        let [ours, floor] = bench.time(5, [check, "wc -l input"]);
        ratio(&format!("`check --extract` on 9 KB replies, as {form}"), ours, ("`wc -l`", floor));
    }
    growth(bench);
}
