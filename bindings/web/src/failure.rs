//! Errors as JavaScript gets them: with a kind, and with no word of the command's flags.

use jiugong::{Error, ErrorKind, Remedy};
use wasm_bindgen::JsValue;

use crate::host;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

pub(crate) struct Failure {
    kind: ErrorKind,
    message: String,
}

/// The option that stands for one of the command's flags. The other flags are about files.
pub(crate) fn option_for(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Size => "the size option".into(),
        Remedy::Goal => "the goal argument".into(),
        Remedy::Blank(blank) => format!("the blank {blank}"),
        Remedy::Extract => "the extract option".into(),
        Remedy::Quick => "the quick option or bounds()".into(),
        Remedy::TimeLimit => "the timeLimit option".into(),
        Remedy::Notation(name) => format!("notation: \"{name}\""),
        _ => return None,
    })
}

impl Failure {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { kind: error.kind(), message: error.reword(option_for).to_string() }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::input(error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let kind = match failure.kind {
            ErrorKind::Input => "input",
            ErrorKind::TimeLimit => "time-limit",
            // There are no files, so only a table that doesn't fit fails this way.
            ErrorKind::Io => "memory",
            _ => "request",
        };
        host::new_error(kind, &failure.message)
    }
}
