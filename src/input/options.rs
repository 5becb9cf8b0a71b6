//! What a user may say about the input, and the reading of single boards.

use std::str::FromStr;

use super::boards::{self, Labelled, Spec};
use super::names::Role;
use super::{sizing, text};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Size};
use crate::style::Blank;

/// Settles what the input leaves open. Most input needs none of it.
///
/// ```
/// use jiugong::{ReadOptions, Size};
///
/// assert!(ReadOptions::new().pair("412503").is_err(), "it could be 2x3 or 3x2");
/// let (start, goal) = ReadOptions::new().size(Size::new(3, 2)?).pair("412503")?;
/// assert_eq!(jiugong::distance(&start, &goal)?, Some(9));
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    size: Option<Size>,
    blank: Option<Blank>,
    goal: Option<Goal>,
    pub(super) pairs: bool,
    pub(super) starts: bool,
    pub(super) start_column: Option<String>,
    pub(super) goal_column: Option<String>,
    pub(crate) keep_going: bool,
    /// Free text would be of no use, so a header is believed over a short first row.
    pub(crate) expects_table: bool,
}

#[derive(Clone, Debug)]
enum Goal {
    Board(Board),
    Text(String),
}

impl ReadOptions {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of every board.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// What stands for the blank, where the usual signs would mislead.
    pub fn blank(self, blank: Blank) -> Self {
        Self { blank: Some(blank), ..self }
    }

    /// The goal of every record. A record that brings its own is then an error.
    pub fn goal(self, goal: Board) -> Self {
        Self { goal: Some(Goal::Board(goal)), ..self }
    }

    /// The same, written as a board or as one of the names `ordered`, `blank-first` and `spiral`.
    pub fn goal_text(self, goal: impl Into<String>) -> Self {
        Self { goal: Some(Goal::Text(goal.into())), ..self }
    }

    /// Whether boards that stand alone go two by two, start then goal.
    pub fn pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// Whether boards that stand alone are starts, even if no goal is given. A label that makes one
    /// a goal still holds, and so does [`ReadOptions::pairs`].
    pub fn starts(self, starts: bool) -> Self {
        Self { starts, ..self }
    }

    /// The CSV column or JSON key that holds the start.
    pub fn start_column(self, name: impl Into<String>) -> Self {
        Self { start_column: Some(name.into()), ..self }
    }

    /// The CSV column or JSON key that holds the goal.
    pub fn goal_column(self, name: impl Into<String>) -> Self {
        Self { goal_column: Some(name.into()), ..self }
    }

    /// Whether reading goes on past a bad record.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Reads a start, and gives it with its goal: the one beside it in the text, the one in these
    /// options, or else the [ordered](Board::ordered) board.
    ///
    /// # Errors
    ///
    /// If the text or the goal is no board, or has two meanings.
    pub fn pair(&self, text: &str) -> Result<(Board, Board)> {
        let text = text::normalize(text);
        let (size, (start, own_goal)) = sizing::infer(self.known_size()?, &text, |size| {
            record(&boards::read(&text, self.spec(size)?)?, false)
        })?;
        match (own_goal, self.goal_of_size(size)?) {
            (Some(_), Some(_)) => Err(two_goals().showing(&text)),
            (own, given) => Ok((start, own.or(given).unwrap_or_else(|| Board::ordered(size)))),
        }
    }

    /// The goal in these options, else the ordered board. It is 3x3 unless they say otherwise.
    ///
    /// # Errors
    ///
    /// If the goal is no board, or has two meanings.
    pub fn read_goal(&self) -> Result<Board> {
        let size = match (self.known_size()?, &self.goal) {
            (Some(size), _) => size,
            (None, Some(Goal::Text(goal))) if named_goal(goal).is_none() => {
                self.lone_board(goal)?.size()
            }
            (None, _) => Size::THREE_BY_THREE,
        };
        self.spec(size)?;
        Ok(self.goal_of_size(size)?.unwrap_or_else(|| Board::ordered(size)))
    }

    fn lone_board(&self, text: &str) -> Result<Board> {
        let text = text::normalize(text);
        Ok(sizing::infer(self.size, &text, |size| one_board(&text, self.spec(size)?))?.1)
    }

    pub(super) fn spec(&self, size: Size) -> Result<Spec> {
        self.blank.iter().try_for_each(|blank| blank.check(size))?;
        Ok(Spec { size, blank: self.blank })
    }

    pub(super) fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The size that was given, or that the goal shows.
    pub(super) fn known_size(&self) -> Result<Option<Size>> {
        match &self.goal {
            Some(Goal::Board(goal)) => Ok(self.size.or(Some(goal.size()))),
            Some(Goal::Text(goal)) if self.size.is_none() && named_goal(goal).is_none() => {
                match self.lone_board(goal) {
                    Ok(goal) => Ok(Some(goal.size())),
                    // A flat goal takes its shape from the starts.
                    Err(_) if Size::all().any(|size| self.goal_of_size(size).is_ok()) => Ok(None),
                    Err(error) => Err(error.about("the goal")),
                }
            }
            _ => Ok(self.size),
        }
    }

    pub(super) fn goal_of_size(&self, size: Size) -> Result<Option<Board>> {
        let read = |goal: &Goal| match goal {
            Goal::Board(goal) if goal.size() == size => Ok(*goal),
            Goal::Board(goal) => Err(Error::input(format!("it is {}, not {size}", goal.size()))),
            Goal::Text(text) => goal_board(&text::normalize(text), self.spec(size)?),
        };
        self.goal.as_ref().map(read).transpose().map_err(|error| error.about("the goal"))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ReadOptions::new().lone_board(text)
    }
}

pub(super) fn named_goal(goal: &str) -> Option<fn(Size) -> Board> {
    match goal.trim().to_ascii_lowercase().as_str() {
        "ordered" => Some(Board::ordered),
        "blank-first" => Some(Board::blank_first),
        "spiral" => Some(Board::spiral),
        _ => None,
    }
}

pub(super) fn goal_board(text: &str, spec: Spec) -> Result<Board> {
    named_goal(text).map_or_else(|| one_board(text, spec), |goal| Ok(goal(spec.size)))
}

fn one_board(text: &str, spec: Spec) -> Result<Board> {
    match boards::read(text, spec)?[..] {
        [only] => Ok(only.board),
        _ => Err(one_too_many(text)),
    }
}

/// A start and its goal, if it has one, in the order that their labels give.
pub(super) fn record(boards: &[Labelled], goal_first: bool) -> Result<(Board, Option<Board>)> {
    let [first, second] = boards else { return Ok((boards[0].board, None)) };
    match (first.role, second.role) {
        (Some(Role::Start), Some(Role::Start)) => Err(Error::input(
            "a second start follows the first; for a list of starts, name the goal with --goal",
        )),
        (Some(Role::Goal), Some(Role::Goal)) => {
            Err(Error::input("a second goal follows the first"))
        }
        (Some(Role::Goal), _) | (None, Some(Role::Start)) => Ok((second.board, Some(first.board))),
        (None, None) if goal_first => Ok((second.board, Some(first.board))),
        _ => Ok((first.board, Some(second.board))),
    }
}

pub(super) fn two_goals() -> Error {
    Error::input("the input has a goal of its own, and another was given: leave out --goal")
}

pub(super) fn one_too_many(text: &str) -> Error {
    Error::input("there are two boards, where one is wanted").showing(text)
}
