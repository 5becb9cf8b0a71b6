//! Moves as the page shows them: each with its tile, and the board that it leads to.

use std::iter::successors;

use jiugong::{Board, Move, Notation, Order, Solver, Style};
use serde_json::{Value, json};

use crate::failure::Result;

/// A solution that is a shortest where the size allows, and else a short one.
pub(super) fn solution(solver: &Solver, start: &Board, goal: &Board) -> Result<Value> {
    let Some((bounds, moves)) = solver.solve_quickly(start, goal, Order::default())? else {
        return Ok(Value::Null);
    };
    let spelled = |notation| Style::new().notation(notation).moves(start, &moves);
    let mut solution = describe(start, &moves);
    solution["atLeast"] = json!(bounds.at_least());
    solution["moves"] = json!({
        "blank": spelled(Notation::Blank),
        "tile": spelled(Notation::Tile),
        "numbers": spelled(Notation::Numbers),
    });
    Ok(solution)
}

pub(super) fn describe(start: &Board, moves: &[Move]) -> Value {
    let boards = boards(start, moves);
    let steps = boards.windows(2).zip(moves).map(|(pair, step)| {
        // The tile that slides was where the blank now is, and goes the opposite way.
        let tile = pair[0].cells()[pair[1].blank()];
        json!({ "tile": tile, "direction": step.opposite().to_string() })
    });
    json!({ "steps": steps.collect::<Value>(), "boards": boards })
}

/// The start, and the board after each move.
pub(super) fn boards(start: &Board, moves: &[Move]) -> Vec<Board> {
    let mut moves = moves.iter();
    successors(Some(*start), |board| board.play(*moves.next()?)).collect()
}
