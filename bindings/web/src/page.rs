//! All that the page knows of the puzzle. `page/library.ts` has the types of these answers.

use std::iter::successors;

use jiugong::{
    Board, Deal, Input, Move, Notation, Order, ReadOptions, Reader, Remedy, Size, Solver, Style,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::host::SOLVER;

/// Larger tables take seconds and hundreds of megabytes, so the visitor is asked first.
const MOST_CELLS_UNASKED: usize = 10;

/// The farthest that [`Deal::distances`] goes on 4x4.
const FARTHEST_DEALT_ON_4X4: usize = 66;

/// JSON such as `{"push": [board, 5]}`. The details are always an array, even if there is one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Sizes(),
    /// Text, and the size to go by if it shows none.
    Read(String, String),
    Spell((Board,)),
    Push(Board, u8),
    Nudge(Board, String),
    Obstacle(Board, Board),
    Distance(Board, Board),
    Solution(Board, Board),
    Count(Board, Board),
    Hint(Board, Board),
    Farthest((Board,)),
    Deal(Board, Option<u8>),
}

/// Answers a [`Question`]. It fails for want of a large table, unless it `may_build` one.
#[wasm_bindgen]
pub fn answer(question: &str, may_build: bool) -> Result<String> {
    let solver = |goal: &Board| {
        SOLVER.clone().may_build(may_build || goal.size().cells() <= MOST_CELLS_UNASKED)
    };
    let answer = match serde_json::from_str(question)? {
        Question::Sizes() => {
            let sizes =
                (2..=6).flat_map(|rows| (2..=6).flat_map(move |cols| Size::new(rows, cols)));
            sizes.map(|size| size.to_string()).collect()
        }
        Question::Read(text, size) => read(&text, size.parse()?)?,
        // With spaces only between rows, a narrow box breaks its lines there.
        Question::Spell((board,)) => json!(board.to_string().replace(' ', ",").replace('/', "; ")),
        Question::Push(board, tile) => json!(push(&board, tile)),
        Question::Nudge(board, way) => json!(board.play(way.parse::<Move>()?.opposite())),
        Question::Obstacle(start, goal) => obstacle(&start, &goal),
        Question::Distance(start, goal) => json!(solver(&goal).distance(&start, &goal)?),
        Question::Solution(start, goal) => solution(&solver(&goal), &start, &goal)?,
        Question::Count(start, goal) => json!(solver(&goal).count_solutions(&start, &goal)?),
        Question::Hint(start, goal) => {
            let moves = solver(&goal).hint(&start, &goal, Order::default())?;
            moves.into_iter().filter_map(|step| tile_moved(&start, step)).collect()
        }
        Question::Farthest((goal,)) => json!(match goal.size() {
            Size::FOUR_BY_FOUR => FARTHEST_DEALT_ON_4X4,
            _ => solver(&goal).stats(&goal)?.histogram.len() - 1,
        }),
        Question::Deal(goal, distance) => {
            let deal = match distance {
                Some(distance) => Deal::starts(goal).distances(distance..=distance),
                None => Deal::starts(goal),
            };
            json!(solver(&goal).try_random(&deal)?.next().transpose()?.map(|(start, _)| start))
        }
    };
    Ok(answer.to_string())
}

/// The first board of a text, its goal if the text gives one, and the number of records.
fn read(text: &str, size: Size) -> Result<Value> {
    let as_file = |options: ReadOptions| {
        let reader = Reader::new(Input::text("text", text), &options)?;
        let has_goals = reader.assumed_goal().is_none();
        let records = reader.collect::<std::result::Result<Vec<_>, _>>()?;
        Ok(records
            .first()
            .map(|first| (first.start, has_goals.then_some(first.goal), records.len())))
    };
    // The page has no flags. It has a size, for text such as `412503`, and takes the first of a list.
    let sized = || ReadOptions::new().size(size);
    let read = as_file(ReadOptions::new())
        .or_else(|_| as_file(sized()))
        .or_else(|_| as_file(ReadOptions::new().starts(true)))
        .or_else(|error: jiugong::Error| {
            let named = sized().goal_text(text).read_goal();
            named.map(|board| Some((board, None, 1))).map_err(|_| error)
        });
    let read = read.map_err(|error| {
        let error = error.reword(|remedy| match remedy {
            Remedy::Size => Some("the size menu".into()),
            Remedy::StartColumn => Some("a column named start".into()),
            Remedy::GoalColumn => Some("a column named goal".into()),
            _ => None,
        });
        let line = error.line().filter(|_| text.trim_end().contains('\n'));
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Failure::input(place + error.cause())
    })?;
    let (board, goal, records) = read.ok_or_else(|| Failure::input("there is no board"))?;
    Ok(json!({ "board": board, "goal": goal, "records": records }))
}

fn tile_moved(board: &Board, step: Move) -> Option<u8> {
    Some(board.play(step)?.cells()[board.blank()])
}

/// The boards on the way as a tile pushes those between it and the blank. There are none unless it
/// is in the blank's row or column.
fn push(board: &Board, tile: u8) -> Vec<Board> {
    let along = |step| {
        let mut boards: Vec<_> = successors(board.play(step), |last| last.play(step)).collect();
        boards.truncate(1 + boards.iter().position(|next| board.cells()[next.blank()] == tile)?);
        Some(boards)
    };
    Move::ALL.into_iter().find_map(along).unwrap_or_default()
}

fn solution(solver: &Solver, start: &Board, goal: &Board) -> Result<Value> {
    let Some(moves) = solver.solve(start, goal, Order::default())? else { return Ok(Value::Null) };
    let mut steps = moves.iter();
    let boards: Vec<_> = successors(Some(*start), |board| board.play(*steps.next()?)).collect();
    let spelled = |notation| Style::new().notation(notation).moves(start, &moves);
    Ok(json!({
        "boards": boards,
        "tiles": boards.iter().zip(&moves).map(|(board, &step)| tile_moved(board, step)).collect::<Value>(),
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
