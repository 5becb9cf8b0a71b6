//! Files of boards, by the command's reader.

use std::path::PathBuf;

use jiugong::{Input, ReadOptions, Reader, Size};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::Cells;
use crate::error::{raise, reword};
use crate::keywords::Optional;
use crate::reading::Reading;
use crate::watch::watch_blocking;

/// The cells of the starts and of the goals, their size, and the notes.
type Contents<'py> = (Cells<'py>, Cells<'py>, (usize, usize), Vec<String>);

#[pyfunction]
pub(crate) fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
    flags: (bool, bool),
    names: [Option<String>; 3],
) -> PyResult<Contents<'py>> {
    let (reading, (pairs, scan)) = (Reading::new(size, blank)?, flags);
    let mut options = reading.options().pairs(pairs).scan(scan);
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
    let read = watch_blocking(py, move |stop| {
        let mut reader = Reader::new(Input::file(path), &options)?;
        let mut size = options.read_goal().map_or(Size::THREE_BY_THREE, |goal| goal.size());
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for record in reader.by_ref().take_while(|_| !stop.is_set()) {
            let record = record?;
            size = record.start.size();
            starts.extend(record.start.cells());
            goals.extend(record.goal.cells());
        }
        Ok((starts, goals, size, notes(reader)))
    });
    let (starts, goals, size, notes) = read?.map_err(raise)?;
    let [starts, goals] = [starts, goals].map(|cells| PyArray1::from_vec(py, cells));
    Ok((starts, goals, (size.rows(), size.cols()), notes))
}

fn notes(mut reader: Reader<'_>) -> Vec<String> {
    let assumed = reader.assumed_goal();
    let assumed =
        assumed.map(|goal| format!("no goal was given, so it is {goal}; goal= names another"));
    reader.take_notes().iter().map(|note| reword(note)).chain(assumed).collect()
}
