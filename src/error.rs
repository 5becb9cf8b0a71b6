//! The crate's one error type. `build.rs` shares this file, so it imports no folder.

use std::panic::AssertUnwindSafe;
use std::{fmt, io};

use crate::message::{Message, escape, excerpt};
use crate::remedy::Remedy;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where.
///
/// It displays as `FILE:LINE: cause`, on one line and safe to print on a terminal. Where a setting
/// would settle the matter, the cause names it by its command-line flag, unless it is
/// [reworded](Error::reword). The wording may improve between releases, so a program should match
/// on [`Error::kind`] and [`Error::remedies`].
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: Message,
    flaw: Option<Flaw>,
    file: Option<String>,
    line: Option<u64>,
    row: Option<usize>,
    excerpt: Option<String>,
    /// The wrapper keeps `Error` unwind safe, which `io::Error` is not. That is true here, because
    /// [`Error::io`] stores a copy that holds only a code or a string.
    source: Option<AssertUnwindSafe<io::Error>>,
}

/// The broad kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text, cells or a size that make no board, or a record that can't be read.
    Input,
    /// A request that can't be met, such as a board farther from the goal than any is.
    Request,
    /// A table file that is cut short, changed, or no table at all.
    DamagedTable,
    /// No table serves the query: it is for other boards, too new, or may not be built.
    NoTable,
    /// A read or a write failed, or there is too little memory for a table.
    Io,
    /// The caller stopped the work, by [`Solver::cancel_if`](crate::Solver::cancel_if).
    Cancelled,
    /// A board has used up its [time](crate::Solver::time_limit).
    TimeLimit,
}

/// Why a text is not a board, for a program that words this itself, as in another language.
///
/// Tiles are numbered as in [`Board::cells`](crate::Board::cells), where 0 is the blank.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It has nothing like a board.
    NoBoard,
    /// It has too few cells or too many.
    #[non_exhaustive]
    CellCount {
        /// The cells that it has.
        found: usize,
        /// The cells of the size that was given, or that it comes nearest to.
        wanted: usize,
    },
    /// A tile or the blank is there twice.
    #[non_exhaustive]
    Repeated {
        /// The one that is there twice.
        tile: u8,
        /// One that isn't there.
        missing: u8,
    },
    /// A cell is neither a tile nor a blank.
    #[non_exhaustive]
    NoTile {
        /// The cell, as it is written.
        text: String,
        /// A tile that isn't there.
        missing: u8,
    },
    /// The cells are right, but their rows are not those of the size.
    Rows,
    /// It shows no rows, and could have more than one shape.
    UnknownShape,
    /// It has more cells than any size.
    TooLarge,
    /// It holds more boards than are wanted.
    TooManyBoards,
}

impl Error {
    /// The broad kind of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the input, table or cache folder that the error is about.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the input, counted from 1, where the error has one.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The index of the bad row, counted from 0, in a call such as
    /// [`Solver::distances_of_cells`](crate::Solver::distances_of_cells).
    pub fn row(&self) -> Option<usize> {
        self.0.row
    }

    /// How a read or a write failed, for [`ErrorKind::Io`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.source.as_ref().map(|source| source.kind())
    }

    /// What went wrong, without its place or the text that was being read.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The settings that the cause points to.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.0.cause.remedies()
    }

    /// What is wrong with the text of a board, if that is the error.
    ///
    /// ```
    /// use jiugong::{Board, Flaw};
    ///
    /// let error = "11345678.".parse::<Board>().unwrap_err();
    /// assert!(matches!(error.flaw(), Some(Flaw::Repeated { tile: 1, missing: 2, .. })));
    /// ```
    pub fn flaw(&self) -> Option<&Flaw> {
        self.0.flaw.as_ref()
    }

    /// The error with each remedy as `name` gives it, for a program that has other names than the
    /// command's flags. Where that is `None`, the flag stays. Take any [remedies](Error::remedies)
    /// first.
    ///
    /// ```
    /// use jiugong::{Board, Remedy};
    ///
    /// let error = "412503".parse::<Board>().unwrap_err();
    /// assert!(error.remedies().eq([&Remedy::Size]));
    /// let error = error.reword(|remedy| (*remedy == Remedy::Size).then(|| "the menu".into()));
    /// assert!(error.cause().contains("say which with the menu"));
    /// ```
    #[must_use]
    pub fn reword(mut self, name: impl Fn(&Remedy) -> Option<String>) -> Self {
        self.0.cause = self.0.cause.reword(name);
        self
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details {
            kind,
            cause,
            flaw: None,
            file: None,
            line: None,
            row: None,
            excerpt: None,
            source: None,
        }))
    }

    pub(crate) fn input(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn request(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Request, cause)
    }

    /// A failure to do something, such as `open the table`.
    pub(crate) fn io(action: &str, error: &io::Error) -> Self {
        let mut failure = Self::new(ErrorKind::Io, format!("cannot {action}: {error}"));
        let copy = match error.raw_os_error() {
            Some(code) => io::Error::from_raw_os_error(code),
            None => io::Error::new(error.kind(), error.to_string()),
        };
        failure.0.source = Some(AssertUnwindSafe(copy));
        failure
    }

    /// Goes on with the flag of a remedy, and then the `rest` of the sentence.
    pub(crate) fn remedy(mut self, remedy: Remedy, rest: &str) -> Self {
        // A cause may go into a CSV cell. A spreadsheet that splits cells at `;` would run a clause
        // that begins with `--`, so that would have to be escaped.
        debug_assert!(!self.0.cause.ends_with("; "), "a flag opens a clause: {self}");
        self.0.cause = self.0.cause.remedy(remedy, rest);
        self
    }

    pub(crate) fn with_flaw(mut self, flaw: Flaw) -> Self {
        self.0.flaw = Some(flaw);
        self
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    pub(crate) fn in_row(mut self, row: usize) -> Self {
        self.0.row = Some(row);
        self
    }

    /// Moves the error down by `lines`, which is how many came before the piece of input that it is
    /// about. An error with no line yet is on that piece's first line.
    pub(crate) fn below(mut self, lines: u64) -> Self {
        self.0.line = Some(self.0.line.unwrap_or(1) + lines);
        self
    }

    /// Says which part of a record the cause is about.
    pub(crate) fn about(mut self, part: &str) -> Self {
        self.0.cause = self.0.cause.about(part);
        self
    }

    /// Adds a remark to the cause, after a semicolon.
    pub(crate) fn adding(mut self, remark: &str) -> Self {
        self.0.cause.push_str(&format!("; {remark}"));
        self
    }

    /// Quotes the offending text, unless a narrower piece is quoted already.
    pub(crate) fn showing(mut self, text: &str) -> Self {
        self.0.excerpt.get_or_insert_with(|| excerpt(text));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", escape(file))?,
            (Some(file), None) => write!(f, "{}: ", escape(file))?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if let Some(row) = self.0.row {
            write!(f, "row {row}: ")?;
        }
        self.0.cause.fmt(f)?;
        if let Some(excerpt) = &self.0.excerpt {
            write!(f, " (in {excerpt})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0.source.as_ref()?.0)
    }
}
