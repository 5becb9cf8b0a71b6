//! Reads what a person typed or pasted in a board's box.

use jiugong::{Board, Error, Flaw, Grouping, Input, ReadOptions, Reader, Remedy, Size};
use serde_json::{Value, json};

/// The text's first board, its goal if the text gives one, and the number of puzzles. Or else why
/// it was refused.
///
/// The `chosen` size comes first, so that 16 numbers are 2x8 if the menu says so.
pub(super) fn read(text: &str, chosen: Size) -> Value {
    let sized = ReadOptions::new().size(chosen);
    let error_if_chosen = match first_puzzle(text, &sized) {
        Ok(puzzle) => return puzzle,
        Err(error) => error,
    };
    // The text may be a goal's name, such as `spiral`.
    if let Ok(board) = sized.goal_text(text).read_goal() {
        return reading(&board, None, 1);
    }
    first_puzzle(text, &ReadOptions::new()).unwrap_or_else(|error| {
        let has_chosen_count =
            matches!(error_if_chosen.flaw(), Some(Flaw::Repeated { .. } | Flaw::NoTile { .. }));
        let has_no_size = matches!(error.flaw(), Some(Flaw::CellCount { .. }));
        refusal(text, if has_chosen_count || has_no_size { error_if_chosen } else { error })
    })
}

fn first_puzzle(text: &str, options: &ReadOptions) -> Result<Value, Error> {
    // Where the command would ask how a list of boards is grouped, the page takes them as starts.
    let as_starts = options.clone().grouping(Grouping::Starts);
    first_record(text, options).or_else(|_| first_record(text, &as_starts))
}

fn first_record(text: &str, options: &ReadOptions) -> Result<Value, Error> {
    let reader = Reader::new(Input::text("text", text), options)?;
    let has_goals = reader.assumed_goal().is_none();
    let records = reader.collect::<Result<Vec<_>, _>>()?;
    Ok(match records.first() {
        Some(first) => reading(&first.start, has_goals.then_some(&first.goal), records.len()),
        None => {
            json!({ "error": { "name": "noBoard" }, "cause": "there is no board", "line": null })
        }
    })
}

fn reading(board: &Board, goal: Option<&Board>, records: usize) -> Value {
    json!({ "board": board, "goal": goal, "records": records })
}

fn refusal(text: &str, error: Error) -> Value {
    let as_data = match error.flaw() {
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
    let has_several_lines = text.trim_end().contains('\n');
    let line = error.line().filter(|_| has_several_lines);
    json!({ "error": as_data, "cause": error.cause(), "line": line })
}
