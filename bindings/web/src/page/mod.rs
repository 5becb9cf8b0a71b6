//! All that the page knows of the puzzle. `page/library.ts` has the types of these answers.

mod game;
mod obstacle;
mod path;
mod text;

use std::num::NonZeroU32;
use std::time::Duration;

use jiugong::{Board, Deal, ErrorKind, Event, Size, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::host::{SOLVER, report_progress};

/// Larger tables take seconds and hundreds of megabytes, so the person is asked first.
const MOST_CELLS_BUILT_UNASKED: usize = 10;

/// Counting the shortest solutions holds up the next search, and nobody waits for the count.
const TIME_TO_COUNT: Duration = Duration::from_secs(2);

/// If there are two boards to draw from, this many draws miss one of them once in a million times.
const MOST_DRAWS: usize = 20;

/// JSON such as `{"read": ["123046758", "3x3"]}`. The details are always an array, so a single one
/// is a tuple of one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Sizes(),
    Read(String, String),
    Play(Board, Board, Vec<u32>),
    WayBack(Board, Board, Vec<u32>),
    Obstacle(Board, Board),
    Shuffle(Board, Board),
    Farthest((Board,)),
    Solution(Board, Board, NonZeroU32),
    Count(Board, Board),
    Generate(Board, u16, Board),
    Build((Board,)),
}

/// Answers a [`Question`]. Only `Build` builds a large table.
#[wasm_bindgen]
pub fn answer(question: &str) -> Result<String> {
    let answer = match serde_json::from_str(question)? {
        Question::Sizes() => Size::all().map(|size| size.to_string()).collect(),
        Question::Read(text, size) => text::read(&text, size.parse()?),
        Question::Play(start, goal, turns) => game::play(start, &goal, &turns),
        Question::WayBack(start, goal, turns) => game::way_back(start, &goal, &turns),
        Question::Obstacle(start, goal) => obstacle::explain(&start, &goal),
        Question::Shuffle(goal, shown) => random_start(&goal, &Deal::starts(goal), &shown)?,
        Question::Farthest((goal,)) => json!(farthest(&goal)?),
        Question::Solution(goal, start, effort) => {
            path::solution(&solver_for(&goal).effort(effort), &start, &goal)?
        }
        Question::Count(goal, start) => json!(count_solutions(&start, &goal)?),
        Question::Generate(goal, distance, shown) => {
            random_start(&goal, &Deal::starts(goal).distances(distance..=distance), &shown)?
        }
        Question::Build((goal,)) => {
            solver_for(&goal).may_build(true).prepare(goal.size(), Some(&goal))?;
            Value::Null
        }
    };
    Ok(answer.to_string())
}

fn solver_for(goal: &Board) -> Solver {
    SOLVER.clone().on_event(report).may_build(goal.size().cells() <= MOST_CELLS_BUILT_UNASKED)
}

fn report(event: Event<'_>) {
    match event {
        Event::Building { done, total, .. } => report_progress("share", done as f64 / total as f64),
        Event::Searching { at_least, .. } => report_progress("atLeast", at_least.into()),
        _ => {}
    }
}

/// A random start, other than the one that is `shown` if there is another.
fn random_start(goal: &Board, deal: &Deal, shown: &Board) -> Result<Value> {
    let solver = solver_for(goal);
    for _ in 0..MOST_DRAWS {
        let pair = solver.random(deal)?.next().transpose()?;
        if let Some((start, _)) = pair.filter(|(start, _)| start != shown) {
            return Ok(json!(start));
        }
    }
    Ok(json!(shown))
}

/// The greatest distance at which the library can generate a start without a large table.
fn farthest(goal: &Board) -> Result<usize> {
    Ok(match goal.size().cells() {
        ..=MOST_CELLS_BUILT_UNASKED => solver_for(goal).stats(goal)?.histogram.len() - 1,
        12 => 44,
        _ if goal.size() == Size::FOUR_BY_FOUR => 66,
        _ => 39,
    })
}

/// The number of shortest solutions, or `None` if counting them takes too long.
fn count_solutions(start: &Board, goal: &Board) -> Result<Option<u64>> {
    match solver_for(goal).time_limit(Some(TIME_TO_COUNT)).count_solutions(start, goal) {
        Ok(count) => Ok(Some(count)),
        Err(error) if error.kind() == ErrorKind::TimeLimit => Ok(None),
        Err(error) => Err(error.into()),
    }
}
