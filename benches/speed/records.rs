//! The forms of the files that are timed.

use jiugong::{Board, Move, Size, Style};

use crate::timing::{Bench, random_pairs};

/// The text before the records, each record by its number, and the text after them.
#[derive(Clone, Copy)]
pub(crate) struct Form(&'static str, fn(usize, &Board, &Board) -> String, &'static str);

impl Form {
    /// Writes so many 3x3 records to the file `input`.
    pub(crate) fn write(self, bench: &Bench, count: usize) {
        let Self(head, record, tail) = self;
        let pairs = random_pairs(Size::THREE_BY_THREE);
        let records = pairs.take(count).zip(1..).map(|(pair, id)| record(id, &pair.0, &pair.1));
        bench.write(head, records.chain([tail.into()]));
    }
}

pub(crate) const PACKED: Form = Form("", |_, start, goal| format!("{start} {goal}\n"), "");
pub(crate) const EXCEL: Form =
    Form("\u{feff}start,goal\r\n", |_, start, goal| format!("{start},{goal}\r\n"), "");
pub(crate) const TWO_LINES: Form = Form("", |_, start, goal| format!("{start}\n{goal}\n"), "");
pub(crate) const STARTS: Form = Form("", |_, start, _| format!("{start}\n"), "");
pub(crate) const SPACES: Form =
    Form("", |_, start, goal| format!("{} {}\n", separated(start, " "), separated(goal, " ")), "");
pub(crate) const COMMAS: Form =
    Form("", |_, start, goal| format!("{},{}\n", separated(start, ","), separated(goal, ",")), "");
pub(crate) const GRIDS: Form =
    Form("", |_, start, goal| format!("Start:\n{}\nGoal:\n{}\n\n", grid(start), grid(goal)), "");

pub(crate) const CSV: Form = Form(
    "id,name,start,goal\n",
    |id, start, goal| format!("{id},case {},{start},{goal}\n", id % 1000),
    "",
);
pub(crate) const LISTS: Form = Form(
    "id,start,goal\n",
    |id, start, goal| format!("{id},\"{:?}\",\"{:?}\"\n", start.cells(), goal.cells()),
    "",
);
pub(crate) const NOTES: Form = Form(
    "id,start,goal,note\n",
    |id, start, goal| format!("{id},{start},{goal},{}\n", ["easy", "hard", "\"a, b\""][id % 3]),
    "",
);
/// The goal is a short walk away. The answer is that walk, of which a third lack their last move.
pub(crate) const ANSWERS: Form = Form(
    "id,start,goal,moves\n",
    |id, start, dice| {
        let mut goal = *start;
        let mut moves = Vec::<Move>::new();
        for &die in &dice.cells()[..4 + usize::from(dice.cells()[8]) % 5] {
            let back = moves.last().map(|step| step.opposite());
            let onward: Vec<_> = goal.legal_moves().filter(|&step| Some(step) != back).collect();
            moves.push(onward[usize::from(die) % onward.len()]);
            goal = goal.play(moves[moves.len() - 1]).unwrap();
        }
        moves.truncate(moves.len() - usize::from(start.cells()[0].is_multiple_of(3)));
        format!("{id},{start},{goal},{}\n", Style::new().moves(start, &moves))
    },
    "",
);
pub(crate) const TABBED: Form = Form("", |id, start, goal| format!("{id}\t{start} {goal}\n"), "");
pub(crate) const CASES: Form =
    Form("", |id, start, goal| format!("Case {id}: {start} -> {goal}\n"), "");

pub(crate) const JSON_LINES: Form = Form("", |id, start, goal| object(id, start, goal) + "\n", "");
pub(crate) const JSON_ROWS: Form = Form(
    "",
    |id, start, goal| {
        format!("{{\"id\": {id}, \"start\": {:?}, \"goal\": {:?}}}\n", rows(start), rows(goal))
    },
    "",
);
pub(crate) const JSON_ARRAY: Form = Form(
    "[",
    |id, start, goal| format!("{}{}", if id > 1 { ", " } else { "" }, object(id, start, goal)),
    "]",
);

/// The kernel leaves a field with a line break to the general reader.
pub(crate) const LINE_BREAKS: Form =
    Form(CSV.0, |id, start, goal| format!("{id},\"case\n{id}\",{start},{goal}\n"), "");
pub(crate) const SOME_LINE_BREAKS: Form =
    Form(CSV.0, |id, start, goal| [CSV, LINE_BREAKS][id % 2].1(id, start, goal), "");

/// A training log, with a board and some figures on each line.
pub(crate) const LOG: Form =
    Form("", |id, start, dice| format!("{} state={:?}\n", figures(id, dice), start.cells()), "");
/// The same with only one board, on its last line.
pub(crate) const FIGURES: Form =
    Form("", |id, _, dice| figures(id, dice) + "\n", "[1, 2, 3, 4, 5, 6, 7, 0, 8]\n");

fn figures(step: usize, dice: &Board) -> String {
    let digits: String = dice.cells()[..4].iter().map(u8::to_string).collect();
    format!("2024-03-15 12:00:{:02} INFO step {step} loss=0.{digits} took 7.{step}s", step % 60)
}

fn object(id: usize, start: &Board, goal: &Board) -> String {
    format!("{{\"id\": {id}, \"start\": \"{start}\", \"goal\": \"{goal}\"}}")
}

fn rows(board: &Board) -> &[[u8; 3]] {
    board.cells().as_chunks().0
}

fn separated(board: &Board, gap: &str) -> String {
    board.cells().iter().map(u8::to_string).collect::<Vec<_>>().join(gap)
}

fn grid(board: &Board) -> String {
    rows(board).iter().map(|[a, b, c]| format!("{a} {b} {c}")).collect::<Vec<_>>().join("\n")
}
