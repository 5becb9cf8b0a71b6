//! The npm package's functions. `package/jiugong.ts` documents them.

use jiugong::{Board, Format, Size};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result, option_for};
use crate::host::SOLVER;
use crate::options::Options;

/// A million boards take about 250 MB as JavaScript's arrays.
const MOST_RANDOM_BOARDS: f64 = 1e6;

// What `distance_of_packed` gives in place of a distance.
const UNSOLVABLE: i32 = -1;
const NOT_ANSWERED: i32 = -2;

#[wasm_bindgen]
pub fn distance(start: &str, options: &str) -> Result<Option<u16>> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    Ok(options.exact_solver("distance")?.distance(&start, &goal)?)
}

#[wasm_bindgen]
pub fn bounds(start: &str, options: &str) -> Result<String> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let bounds = options.solver()?.bounds(&start, &goal)?;
    Ok(json!(bounds.map(|bounds| [bounds.at_least(), bounds.at_most()])).to_string())
}

/// [`distance`] for boards that `package/pack.ts` has packed into numbers, which cross from
/// JavaScript far more quickly than text. A goal of shape 0 is the ordered one.
///
/// A pair that it doesn't answer goes to `distance`, which can say what is wrong with it. Sizes that
/// have a time limit are never answered here, or a search that ran out of time would run twice.
#[wasm_bindgen(js_name = distanceOfPacked)]
pub fn distance_of_packed(
    start_shape: u32,
    start_low: u32,
    start_high: u32,
    goal_shape: u32,
    goal_low: u32,
    goal_high: u32,
) -> i32 {
    let distance = || {
        let start = unpack(start_shape, start_low, start_high)?;
        let goal = match goal_shape {
            0 => Board::ordered(start.size()),
            _ => unpack(goal_shape, goal_low, goal_high)?,
        };
        Some(SOLVER.distance(&start, &goal).ok()?.map_or(UNSOLVABLE, i32::from))
    };
    distance().unwrap_or(NOT_ANSWERED)
}

fn unpack(shape: u32, low: u32, high: u32) -> Option<Board> {
    let rows = shape as usize >> 8;
    let cols = shape as usize & 255;
    let side = cols.isqrt();
    let is_flat_square = rows == 1 && side * side == cols;
    let size = if is_flat_square { Size::new(side, side) } else { Size::new(rows, cols) };
    let size = size.ok().filter(|size| size.cells() <= 12 || *size == Size::FOUR_BY_FOUR)?;
    let digits = u64::from(high) << 32 | u64::from(low);
    let cells: [u8; 16] = std::array::from_fn(|at| (digits >> (4 * at)) as u8 & 15);
    Board::new(size, &cells[..size.cells()]).ok()
}

#[wasm_bindgen]
pub fn solve(start: &str, options: &str) -> Result<Option<String>> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let style = options.style()?;
    let solver = options.solver()?;
    let moves = if options.is_quick()? {
        solver.solve_quickly(&start, &goal, style.order())?.map(|(_, moves)| moves)
    } else {
        solver.solve(&start, &goal, style.order())?
    };
    Ok(moves.map(|moves| style.moves(&start, &moves)))
}

#[wasm_bindgen]
pub fn hint(start: &str, options: &str) -> Result<Option<String>> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let style = options.style()?;
    let moves = options.exact_solver("hint")?.hint(&start, &goal, style.order())?;
    Ok(start.can_reach(&goal).then(|| style.hint(&start, &moves)))
}

#[wasm_bindgen]
pub fn check(start: &str, moves: Option<String>, options: &str) -> Result<String> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let grade = options.solver()?.check(&start, &goal, &options.answer(moves.as_deref())?)?;
    let fields = json!({
        "verdict": grade.verdict.to_string(),
        "shortest": grade.shortest,
        "atLeast": grade.bounds.map(|bounds| bounds.at_least()),
        "atMost": grade.bounds.map(|bounds| bounds.at_most()),
        "played": grade.played,
        "remaining": grade.remaining,
        "detail": grade.detail.reword(option_for).to_string(),
        "extracted": grade.extracted,
    });
    Ok(fields.to_string())
}

#[wasm_bindgen]
pub fn play(board: &str, moves: &str, options: &str) -> Result<String> {
    let options = Options::from_json(options)?;
    let style = options.style()?;
    let after = options.reading()?.board(board)?.play_text(moves, &style)?;
    let mut json = Vec::new();
    style.write_board(&mut json, &after, Format::Jsonl);
    Ok(String::from_utf8(json).expect("a board is written as text"))
}

#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(board: &str, options: &str) -> Result<String> {
    let options = Options::from_json(options)?;
    let board = options.reading()?.board(board)?;
    let moves: Vec<_> = board.legal_moves().collect();
    Ok(options.style()?.hint(&board, &moves))
}

#[wasm_bindgen]
pub fn random(count: f64, options: &str) -> Result<String> {
    if count.fract() != 0.0 || !(0.0..=MOST_RANDOM_BOARDS).contains(&count) {
        let cause = format!("count is a whole number from 0 to {MOST_RANDOM_BOARDS}, not {count}");
        return Err(Failure::input(cause));
    }
    let options = Options::from_json(options)?;
    let style = options.style()?;
    let mut json = b"[".to_vec();
    for pair in options.solver()?.random(&options.deal()?.count(count as u64))? {
        if json.len() > 1 {
            json.push(b',');
        }
        style.write_board(&mut json, &pair?.0, Format::Jsonl);
    }
    json.push(b']');
    Ok(String::from_utf8(json).expect("a board is written as text"))
}
