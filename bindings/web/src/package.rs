//! The npm package's functions. `package/jiugong.ts` documents them.

use jiugong::{Board, Format, Remedy, Size};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result, option_for};
use crate::host::SOLVER;
use crate::options::Options;

/// A million boards take about 250 MB as JavaScript's arrays.
const MOST_DEALT: f64 = 1e6;

#[wasm_bindgen]
pub fn distance(start: &str, options: &str) -> Result<Option<u16>> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let bounds = options.exact_solver("distance")?.distance_or_bounds(&start, &goal)?;
    Ok(bounds.map(|bounds| bounds.at_most()))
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
/// It gives -1 for an unsolvable pair, and -2 to leave the pair to `distance`, which can say what
/// is wrong with it. Sizes that have a time limit are left too, or a search would use it up twice.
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
        Some(SOLVER.distance(&start, &goal).ok()?.map_or(-1, i32::from))
    };
    distance().unwrap_or(-2)
}

fn unpack(shape: u32, low: u32, high: u32) -> Option<Board> {
    let (rows, cols) = match (shape as usize >> 8, shape as usize & 255) {
        (1, cells) if cells.isqrt().pow(2) == cells => (cells.isqrt(), cells.isqrt()),
        sides => sides,
    };
    let digits = u64::from(high) << 32 | u64::from(low);
    let cells: [u8; 16] = std::array::from_fn(|at| (digits >> (4 * at)) as u8 & 15);
    let size = Size::new(rows, cols)
        .ok()
        .filter(|size| size.cells() <= 12 || *size == Size::FOUR_BY_FOUR)?;
    Board::new(size, &cells[..size.cells()]).ok()
}

#[wasm_bindgen]
pub fn solve(start: &str, options: &str) -> Result<Option<String>> {
    let options = Options::from_json(options)?;
    let ((start, goal), style) = (options.pair(start)?, options.style()?);
    let solver = options.solver()?;
    let moves = match options.is_quick()? {
        true => solver.solve_quickly(&start, &goal, style.order())?.map(|(_, moves)| moves),
        false => solver.solve(&start, &goal, style.order())?,
    };
    Ok(moves.map(|moves| style.moves(&start, &moves)))
}

#[wasm_bindgen]
pub fn hint(start: &str, options: &str) -> Result<Option<String>> {
    let options = Options::from_json(options)?;
    let ((start, goal), style) = (options.pair(start)?, options.style()?);
    let moves = options.exact_solver("hint")?.hint(&start, &goal, style.order())?;
    Ok(start.can_reach(&goal).then(|| style.hint(&start, &moves)))
}

#[wasm_bindgen]
pub fn check(start: &str, moves: Option<String>, options: &str) -> Result<String> {
    let options = Options::from_json(options)?;
    let (start, goal) = options.pair(start)?;
    let grade = options.solver()?.check(&start, &goal, &options.answer(moves.as_deref())?)?;
    let mut fields = json!({
        "verdict": grade.verdict.to_string(),
        "shortest": grade.bounds.and_then(|bounds| bounds.exact()),
        "played": grade.played,
        "remaining": grade.remaining,
        "detail": Remedy::reword(&grade.detail, option_for),
        "extracted": grade.extracted,
    });
    if options.is_quick()? {
        fields["atLeast"] = json!(grade.bounds.map(|bounds| bounds.at_least()));
        fields["atMost"] = json!(grade.bounds.map(|bounds| bounds.at_most()));
    }
    Ok(fields.to_string())
}

#[wasm_bindgen]
pub fn random(count: f64, options: &str) -> Result<String> {
    if count.fract() != 0.0 || !(0.0..=MOST_DEALT).contains(&count) {
        let cause = format!("count is a whole number from 0 to {MOST_DEALT}, not {count}");
        return Err(Failure::input(cause));
    }
    let options = Options::from_json(options)?;
    let (style, mut json) = (options.style()?, b"[".to_vec());
    for pair in options.solver()?.try_random(&options.deal()?.count(count as u64))? {
        if json.len() > 1 {
            json.push(b',');
        }
        style.write_board(&mut json, &pair?.0, Format::Jsonl);
    }
    json.push(b']');
    Ok(String::from_utf8(json).expect("a board is written as text"))
}
