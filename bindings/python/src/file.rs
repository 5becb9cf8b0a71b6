//! Files of boards, by the command's reader.

use std::path::PathBuf;

use jiugong::{Input, ReadOptions, Reader, Record, Size};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::Cells;
use crate::error::{raise, reword};
use crate::keywords::Optional;
use crate::reading::Reading;

/// The records that are read between two looks for a signal.
const RECORDS_AT_ONCE: usize = 1 << 14;

/// The cells of the starts and of the goals, their size, and the notes.
type Contents<'py> = (Cells<'py>, Cells<'py>, (usize, usize), Vec<String>);

#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
    pairs: bool,
    names: [Option<String>; 3],
) -> PyResult<Contents<'py>> {
    let reading = Reading::new(size, blank)?;
    let mut options = reading.options().pairs(pairs);
    if let Some(goal) = goal {
        // Text may take its size from the file.
        options = match goal.cast::<PyString>() {
            Ok(text) => options.goal_text(text.to_string_lossy()),
            Err(_) => options.goal(reading.goal(goal)?),
        };
    }
    let setters = [ReadOptions::start_column, ReadOptions::goal_column, ReadOptions::encoding];
    for (name, set) in names.into_iter().zip(setters) {
        if let Some(name) = name {
            options = set(options, name);
        }
    }
    let mut reader = py.detach(|| Reader::new(Input::file(path), &options)).map_err(raise)?;
    let mut size = options.read_goal().map_or(Size::THREE_BY_THREE, |goal| goal.size());
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    loop {
        let next = || reader.by_ref().take(RECORDS_AT_ONCE).collect::<Result<Vec<Record>, _>>();
        let records = py.detach(next).map_err(raise)?;
        let Some(first) = records.first() else { break };
        size = first.start.size();
        for record in &records {
            starts.extend(record.start.cells());
            goals.extend(record.goal.cells());
        }
        py.check_signals()?;
    }
    let assumed = reader.assumed_goal();
    let assumed =
        assumed.map(|goal| format!("no goal was given, so it is {goal}; goal= names another"));
    let notes = reader.take_notes().iter().map(|note| reword(note)).chain(assumed).collect();
    let [starts, goals] = [starts, goals].map(|cells| PyArray1::from_vec(py, cells));
    Ok((starts, goals, (size.rows(), size.cols()), notes))
}
