//! Why a pair is unsolvable.
//!
//! A move is one swap of two cells and one step of the blank. So between boards that moves can
//! join, the swaps and the blank's steps are both even or both odd.

use jiugong::Board;
use serde_json::{Value, json};

/// The swaps and the steps, and a start that one swap makes solvable. It is null for a solvable pair.
pub(super) fn explain(start: &Board, goal: &Board) -> Value {
    if start.can_reach(goal) {
        return Value::Null;
    }
    let (one, other) = cells_to_swap(start, goal);
    let mut fixed = start.cells().to_vec();
    fixed.swap(one, other);
    json!({
        "swaps": swaps_between(start, goal),
        "steps": steps_between_blanks(start, goal),
        "tiles": [start.cells()[one], start.cells()[other]],
        "solvable": Board::new(start.size(), &fixed).expect("a swap keeps every tile"),
    })
}

fn swaps_between(start: &Board, goal: &Board) -> usize {
    let mut cells = start.cells().to_vec();
    let mut swaps = 0;
    for (at, wanted) in goal.cells().iter().enumerate() {
        if let Some(offset @ 1..) = cells[at..].iter().position(|cell| cell == wanted) {
            cells.swap(at, at + offset);
            swaps += 1;
        }
    }
    swaps
}

fn steps_between_blanks(start: &Board, goal: &Board) -> usize {
    let cols = start.size().cols();
    let down = (start.blank() / cols).abs_diff(goal.blank() / cols);
    let across = (start.blank() % cols).abs_diff(goal.blank() % cols);
    down + across
}

/// Swapping any two tiles would do. The two that it puts in their goal cells were probably swapped
/// by mistake, so those are chosen.
fn cells_to_swap(start: &Board, goal: &Board) -> (usize, usize) {
    let belongs = |from: usize, to: usize| i32::from(start.cells()[from] == goal.cells()[to]);
    (0..start.size().cells())
        .flat_map(|other| (0..other).map(move |one| (one, other)))
        .filter(|&(one, other)| one != start.blank() && other != start.blank())
        .max_by_key(|&(a, b)| belongs(a, b) + belongs(b, a) - belongs(a, a) - belongs(b, b))
        .expect("a board has three tiles or more")
}
