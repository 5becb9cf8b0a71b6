//! All that the page knows of the puzzle. `page/library.ts` has the types of these answers.

use std::iter::successors;
use std::time::Duration;

use jiugong::{
    Board, Deal, Error, ErrorKind, Event, Flaw, Input, Move, Notation, Order, ReadOptions, Reader,
    Remedy, Size, Solver, Style,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::host::{SOLVER, tell};

/// Larger tables take seconds and hundreds of megabytes, so the visitor is asked first. No
/// board of 12 cells is hard enough to ask for one.
const MOST_CELLS_UNASKED: usize = 10;

/// A count holds up the next search, and is only a remark on the solution.
const TIME_TO_COUNT: Duration = Duration::from_secs(2);

/// JSON such as `{"deal": [board, 5]}`. The details are always an array, even if there is one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Sizes(),
    Read(String, String),
    Play(Board, Board, Vec<u32>),
    Obstacle(Board, Board),
    Shuffle((Board,)),
    Farthest((Board,)),
    Solution(Board, Board),
    Count(Board, Board),
    Deal(Board, u8),
    Build((Board,)),
}

/// Answers a [`Question`]. Only `Build` builds a large table.
#[wasm_bindgen]
pub fn answer(question: &str) -> Result<String> {
    let solver = SOLVER.clone().on_event(report).build_if(|size| {
        if size == Size::FOUR_BY_FOUR {
            tell("wantsTable", 1.0);
        }
        size.cells() <= MOST_CELLS_UNASKED
    });
    let deal = |deal: Deal| -> Result<Value> {
        Ok(json!(solver.try_random(&deal)?.next().transpose()?.map(|(start, _)| start)))
    };
    let answer = match serde_json::from_str(question)? {
        Question::Sizes() => Size::all().map(|size| size.to_string()).collect(),
        Question::Read(text, size) => {
            read(&text, size.parse()?).unwrap_or_else(|error| refusal(&text, error))
        }
        Question::Play(start, goal, turns) => play(start, &goal, &turns),
        Question::Obstacle(start, goal) => obstacle(&start, &goal),
        Question::Shuffle((goal,)) => deal(Deal::starts(goal))?,
        // Past 10 cells, it is as far as the library deals with no table.
        Question::Farthest((goal,)) => json!(match goal.size().cells() {
            ..=MOST_CELLS_UNASKED => solver.stats(&goal)?.histogram.len() - 1,
            12 => 44,
            _ if goal.size() == Size::FOUR_BY_FOUR => 66,
            _ => 39,
        }),
        Question::Solution(goal, start) => solution(&solver, &start, &goal)?,
        Question::Count(goal, start) => {
            match solver.time_limit(Some(TIME_TO_COUNT)).count_solutions(&start, &goal) {
                Err(error) if error.kind() == ErrorKind::TimeLimit => Value::Null,
                count => json!(count?),
            }
        }
        Question::Deal(goal, distance) => deal(Deal::starts(goal).distances(distance..=distance))?,
        Question::Build((goal,)) => {
            json!(solver.build_if(|_| true).prepare(goal.size(), Some(&goal))?)
        }
    };
    Ok(answer.to_string())
}

fn report(event: Event<'_>) {
    match event {
        Event::Building { done, total, .. } => tell("share", done as f64 / total as f64),
        Event::Searching { at_least, .. } => tell("atLeast", at_least.into()),
        _ => {}
    }
}

/// The first board of a text, its goal if the text gives one, and the number of records.
fn read(text: &str, size: Size) -> Result<Value, Error> {
    let as_file = |options: ReadOptions| {
        let reader = Reader::new(Input::text("text", text), &options)?;
        let has_goals = reader.assumed_goal().is_none();
        let records = reader.collect::<Result<Vec<_>, _>>()?;
        Ok(records
            .first()
            .map(|first| (first.start, has_goals.then_some(first.goal), records.len())))
    };
    // The page has no flags. It has a size, for text such as `412503`, and takes the first of a list.
    let sized = || ReadOptions::new().size(size);
    let read = as_file(ReadOptions::new())
        .or_else(|_| as_file(sized()))
        .or_else(|_| as_file(ReadOptions::new().starts(true)))
        .or_else(|error: Error| {
            let named = sized().goal_text(text).read_goal();
            named.map(|board| Some((board, None, 1))).map_err(|_| error)
        });
    Ok(match read? {
        Some((board, goal, records)) => json!({ "board": board, "goal": goal, "records": records }),
        None => {
            json!({ "flaw": { "name": "noBoard" }, "cause": "there is no board", "line": null })
        }
    })
}

fn refusal(text: &str, error: Error) -> Value {
    let flaw = match error.flaw() {
        Some(Flaw::CellCount { found, wanted, .. }) => {
            json!({ "name": "cellCount", "found": found, "wanted": wanted })
        }
        Some(Flaw::Repeated { tile, missing, .. }) => {
            json!({ "name": "repeated", "tile": tile, "missing": missing })
        }
        Some(Flaw::NoTile { text, missing, .. }) => {
            json!({ "name": "noTile", "text": text, "missing": missing })
        }
        Some(Flaw::NoBoard) => json!({ "name": "noBoard" }),
        Some(Flaw::Rows) => json!({ "name": "rows" }),
        Some(Flaw::UnknownShape) => json!({ "name": "unknownShape" }),
        Some(Flaw::TooLarge) => json!({ "name": "tooLarge" }),
        Some(Flaw::TooManyBoards) => json!({ "name": "tooManyBoards" }),
        _ => json!({ "name": "other" }),
    };
    let error = error.reword(|remedy| match remedy {
        Remedy::Size => Some("the size menu".into()),
        Remedy::Scan => Some("the jiugong command's --scan".into()),
        Remedy::StartColumn => Some("a column named start".into()),
        Remedy::GoalColumn => Some("a column named goal".into()),
        _ => None,
    });
    let line = error.line().filter(|_| text.trim_end().contains('\n'));
    json!({ "flaw": flaw, "cause": error.cause(), "line": line })
}

/// Takes turns until one is illegal or the goal is reached.
fn play(mut board: Board, goal: &Board, tiles: &[u32]) -> Value {
    let (mut turns, mut moves) = (0, 0);
    for &tile in tiles {
        let Some((slid, after)) = push(&board, tile).filter(|_| board != *goal) else { break };
        (board, turns, moves) = (after, turns + 1, moves + slid);
    }
    json!({ "board": board, "turns": turns, "moves": moves })
}

/// How many tiles slide as a tile in the blank's row or column pushes those between them, and the
/// board after that.
fn push(board: &Board, tile: u32) -> Option<(u32, Board)> {
    Move::ALL.into_iter().find_map(|step| {
        let mut boards = (1..).zip(successors(board.play(step), |last| last.play(step)));
        boards.find(|(_, after)| u32::from(board.cells()[after.blank()]) == tile)
    })
}

fn solution(solver: &Solver, start: &Board, goal: &Board) -> Result<Value> {
    let Some((bounds, moves)) = solver.solve_quickly(start, goal, Order::default())? else {
        return Ok(Value::Null);
    };
    let mut rest = moves.iter();
    let boards: Vec<_> = successors(Some(*start), |board| board.play(*rest.next()?)).collect();
    let steps = boards.windows(2).zip(&moves).map(|(pair, step)| {
        json!({ "tile": pair[0].cells()[pair[1].blank()], "way": step.opposite().to_string() })
    });
    let spelled = |notation| Style::new().notation(notation).moves(start, &moves);
    Ok(json!({
        "atLeast": bounds.at_least(),
        "steps": steps.collect::<Value>(),
        "boards": boards,
        "moves": {
            "blank": spelled(Notation::Blank),
            "tile": spelled(Notation::Tile),
            "numbers": spelled(Notation::Numbers),
        },
    }))
}

/// Why a pair is unsolvable, if it is: the swaps that part its boards and the steps that part its
/// blanks, of which just one is odd. With them comes a start that is solvable.
fn obstacle(start: &Board, goal: &Board) -> Value {
    if start.can_reach(goal) {
        return Value::Null;
    }
    let (size, cells) = (start.size(), start.cells());
    let (mut sorted, mut swaps) = (cells.to_vec(), 0);
    for (at, wanted) in goal.cells().iter().enumerate() {
        if let Some(offset @ 1..) = sorted[at..].iter().position(|cell| cell == wanted) {
            sorted.swap(at, at + offset);
            swaps += 1;
        }
    }
    let (from, to, cols) = (start.blank(), goal.blank(), size.cols());
    let steps = (from / cols).abs_diff(to / cols) + (from % cols).abs_diff(to % cols);

    // Any two tiles would do. Those that it puts in place were probably swapped by mistake.
    let is_home = |from: usize, to: usize| i32::from(cells[from] == goal.cells()[to]);
    let (one, other) = (0..cells.len())
        .flat_map(|other| (0..other).map(move |one| (one, other)))
        .filter(|&(one, other)| one != start.blank() && other != start.blank())
        .max_by_key(|&(a, b)| is_home(a, b) + is_home(b, a) - is_home(a, a) - is_home(b, b))
        .expect("a board has three tiles or more");
    let mut mended = cells.to_vec();
    mended.swap(one, other);
    json!({
        "swaps": swaps,
        "steps": steps,
        "tiles": [cells[one], cells[other]],
        "solvable": Board::new(size, &mended).expect("the cells are the same"),
    })
}
