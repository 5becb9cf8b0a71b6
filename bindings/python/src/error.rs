//! The library's errors and notes in Python's terms.

use std::io;

use jiugong::{ErrorKind, Message, Remedy};
use pyo3::prelude::*;

pyo3::import_exception!(jiugong._report, Error);

/// The keyword that stands for one of the command's flags.
fn keyword(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Size => "size=".into(),
        Remedy::Goal => "goal=".into(),
        Remedy::Blank(blank) => format!("blank={blank}"),
        Remedy::Pairs => "pairs=True".into(),
        Remedy::Scan => "scan=True".into(),
        Remedy::Header(true) => "header=True".into(),
        Remedy::Header(false) => "header=False".into(),
        Remedy::Encoding => "encoding=".into(),
        Remedy::StartColumn => "start_column=".into(),
        Remedy::GoalColumn => "goal_column=".into(),
        Remedy::Extract => "extract=True".into(),
        Remedy::Notation(notation) => format!("notation='{notation}'"),
        Remedy::NoBuild => "may_build=False".into(),
        Remedy::Prepare(size) => format!("call jiugong.Solver().prepare('{size}')"),
        Remedy::Quick => "jiugong.bounds, jiugong.batch_bounds or jiugong.solve(quick=True)".into(),
        Remedy::TimeLimit => "jiugong.Solver(time_limit=)".into(),
        _ => return None,
    })
}

/// A note or a grade's detail, with keywords for flags.
pub(crate) fn reword(message: &Message) -> String {
    message.reword(keyword).to_string()
}

/// The library's error as a `jiugong.Error`. A failed read or write becomes its `__cause__`, as an
/// `OSError`, and a time limit does as a `TimeoutError`.
pub(crate) fn raise(error: jiugong::Error) -> PyErr {
    let error = error.reword(keyword);
    let file = error.file().map(str::to_owned);
    let raised = Error::new_err((error.to_string(), error.row(), file, error.line()));
    let is_timeout = error.kind() == ErrorKind::TimeLimit;
    if let Some(kind) = error.io_kind().or(is_timeout.then_some(io::ErrorKind::TimedOut)) {
        let cause = io::Error::new(kind, error.cause());
        Python::attach(|py| raised.set_cause(py, Some(cause.into())));
    }
    raised
}

/// A `jiugong.Error` for a value that the library never got to see.
pub(crate) fn invalid(message: String) -> PyErr {
    Error::new_err((message,))
}

/// Puts a place before the message of a `jiugong.Error`. Other exceptions pass as they are.
pub(crate) fn at_place(py: Python<'_>, error: PyErr, place: &str, row: Option<usize>) -> PyErr {
    if !error.is_instance_of::<Error>(py) {
        return error;
    }
    Error::new_err((format!("{place}: {}", error.value(py)), row))
}

/// The same for a row of a batch, which also becomes the error's `row`.
pub(crate) fn in_row(py: Python<'_>, error: PyErr, row: usize) -> PyErr {
    at_place(py, error, &format!("row {row}"), Some(row))
}

/// A value's `repr`, cut short and safe to print.
pub(crate) fn short_repr(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 60;
    let text = format!("{value:?}");
    jiugong::escape_for_terminal(&match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    })
}
