//! Reads a file of boards into arrays, with the same reader as the command.

use std::path::PathBuf;

use jiugong::{Grouping, Input, ReadOptions, Reader, Size, Style};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::Cells;
use crate::error::{raise, reword};
use crate::keywords::Optional;
use crate::reading::BoardReader;
use crate::watch::{Stop, watch_blocking};

/// The cells of the starts and of the goals, their size, and the notes.
type Contents<'py> = (Cells<'py>, Cells<'py>, (usize, usize), Vec<String>);

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `jiugong.read`")]
pub(crate) fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    goal: Optional<'_, '_>,
    size: Optional<'_, '_>,
    blank: Optional<'_, '_>,
    pairs: bool,
    scan: bool,
    header: Option<bool>,
    start_column: Option<String>,
    goal_column: Option<String>,
    encoding: Option<String>,
) -> PyResult<Contents<'py>> {
    let board_reader = BoardReader::new(size, blank)?;
    let grouping = if pairs { Grouping::Pairs } else { Grouping::Detect };
    let mut options = board_reader.options().grouping(grouping).scan(scan);
    if let Some(goal) = goal {
        // A goal such as "ordered" takes its size from the file, so text is left to the reader.
        options = match goal.cast::<PyString>() {
            Ok(text) => options.goal_text(text.to_string_lossy()),
            Err(_) => options.goal(board_reader.goal(goal)?),
        };
    }
    if let Some(header) = header {
        options = options.header(header);
    }
    if let Some(name) = start_column {
        options = options.start_column(name);
    }
    if let Some(name) = goal_column {
        options = options.goal_column(name);
    }
    if let Some(label) = encoding {
        options = options.encoding(label);
    }

    let records = watch_blocking(py, move |stop| FileRecords::read(path, &options, &stop))?;
    let FileRecords { starts, goals, size, notes } = records.map_err(raise)?;
    let starts = PyArray1::from_vec(py, starts);
    let goals = PyArray1::from_vec(py, goals);
    Ok((starts, goals, (size.rows(), size.cols()), notes))
}

/// All the records of a file.
struct FileRecords {
    starts: Vec<u8>,
    goals: Vec<u8>,
    size: Size,
    notes: Vec<String>,
}

impl FileRecords {
    fn read(path: PathBuf, options: &ReadOptions, stop: &Stop) -> Result<Self, jiugong::Error> {
        let mut reader = Reader::new(Input::file(path), options)?;
        // The arrays of an empty file need a shape too.
        let mut size = options.read_goal().map_or(Size::THREE_BY_THREE, |goal| goal.size());
        let mut starts = Vec::new();
        let mut goals = Vec::new();
        for record in reader.by_ref().take_while(|_| !stop.is_set()) {
            let record = record?;
            size = record.start.size();
            starts.extend(record.start.cells());
            goals.extend(record.goal.cells());
        }
        let mut notes = reader.take_notes();
        notes.extend(reader.note_on_goal(&Style::new()));
        let notes = notes.iter().map(reword).collect();
        Ok(Self { starts, goals, size, notes })
    }
}
