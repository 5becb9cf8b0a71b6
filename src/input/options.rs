//! What a user may say about the input, and the reading of single boards.

use std::str::FromStr;

use encoding_rs::Encoding;

use super::board::{BoardSpec, Reading, TextContent};
use super::names::{self, Role};
use super::record;
use crate::error::{Error, Result};
use crate::message::excerpt;
use crate::puzzle::{Blank, Board, Size};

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
    pub(super) spec: BoardSpec,
    goal: Option<GivenGoal>,
    encoding: Option<String>,
    pub(super) grouping: Grouping,
    pub(super) scan: bool,
    pub(super) header: Option<bool>,
    pub(crate) for_moves: bool,
    pub(super) start_column: Option<String>,
    pub(super) goal_column: Option<String>,
    pub(crate) keep_going: bool,
    pub(crate) quiet: bool,
    /// Whether the records hold answers to grade, and so must be a table.
    pub(crate) is_graded: bool,
}

/// How input that has one board per line is grouped into records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The input must show it: by labels, by a count, or by holding just two boards. With a
    /// [goal](ReadOptions::goal), every board is a start.
    #[default]
    Detect,
    /// Each board is a start, unless a label makes it a goal.
    Starts,
    /// The boards go two by two, start then goal.
    Pairs,
    /// As `Pairs`, but only because nothing says otherwise, as in the contest's format. It gives a
    /// note if it pairs more than two boards.
    AssumedPairs,
}

#[derive(Clone, Debug)]
enum GivenGoal {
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
        Self { spec: self.spec.sized(size), ..self }
    }

    /// What stands for the blank, where the usual characters would mislead.
    pub fn blank(self, blank: Blank) -> Self {
        Self { spec: BoardSpec { blank: Some(blank), ..self.spec }, ..self }
    }

    /// The goal of every record. A record that brings its own is then an error.
    pub fn goal(self, goal: Board) -> Self {
        Self { goal: Some(GivenGoal::Board(goal)), ..self }
    }

    /// The same, written as a board or as one of the names `ordered`, `blank-first` and `spiral`.
    pub fn goal_text(self, goal: impl Into<String>) -> Self {
        Self { goal: Some(GivenGoal::Text(goal.into())), ..self }
    }

    /// How to group boards that come one per line.
    pub fn grouping(self, grouping: Grouping) -> Self {
        Self { grouping, ..self }
    }

    /// Whether a table's first row is a header. It has to be said only where that row is also a
    /// board, as the `0,1,2,…` that pandas writes is.
    ///
    /// ```
    /// use jiugong::{Input, ReadOptions, Reader};
    ///
    /// let csv = "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8\n";
    /// let count = |options| Reader::new(Input::text("csv", csv), &options).map(Iterator::count);
    /// let options = ReadOptions::new().goal_text("ordered");
    /// assert!(count(options.clone()).is_err());
    /// assert_eq!(count(options.clone().header(true))?, 1);
    /// assert_eq!(count(options.header(false))?, 2);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn header(self, header: bool) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Whether the records are read for their moves. A distance is the same in both directions, but
    /// moves are not, so two columns of boards with unknown names are then an error.
    /// [`Bulk`](crate::Bulk) sets this by itself.
    pub fn for_moves(self, for_moves: bool) -> Self {
        Self { for_moves, ..self }
    }

    /// Whether to take every board of one size in the text, in order, whatever stands around them.
    /// It is for logs, source code and other text of no known form.
    ///
    /// Labels, counts and columns are ignored, so it needs a [goal](ReadOptions::goal) or a
    /// [grouping](ReadOptions::grouping). The size is the one in these options, else
    /// the goal's, else the largest in the head of the input. A near miss of a board is an error.
    ///
    /// ```
    /// use jiugong::{Input, ReadOptions, Reader};
    ///
    /// let log = "12:00:01 run 7: [1, 2, 3, 4, 5, 6, 7, 0, 8] solved in 1 move (0.013s)";
    /// let options = ReadOptions::new().scan(true).goal_text("ordered");
    /// let record = Reader::new(Input::text("log", log), &options)?.next().unwrap()?;
    /// assert_eq!(record.start, "1234567.8".parse()?);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn scan(self, scan: bool) -> Self {
        Self { scan, ..self }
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

    /// The encoding of files and streams, by a [label](https://encoding.spec.whatwg.org/#names-and-labels)
    /// such as `utf-8`, `gbk` or `shift_jis`. Without one, it is guessed.
    pub fn encoding(self, label: impl Into<String>) -> Self {
        Self { encoding: Some(label.into()), ..self }
    }

    /// Whether a [`Bulk`](crate::Bulk) run leaves out its notes on how it read the input. It still
    /// says when it assumes a goal, or [pairs](Grouping::AssumedPairs).
    pub fn quiet(self, quiet: bool) -> Self {
        Self { quiet, ..self }
    }

    /// Reads one board, with the size and the blank in these options.
    ///
    /// ```
    /// let options = jiugong::ReadOptions::new().size("3x2".parse()?);
    /// assert_eq!(options.board("412503")?, "41/25/03".parse()?);
    /// assert!(options.board("412503 123450").is_err());
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not just one board, or has two meanings.
    pub fn board(&self, text: &str) -> Result<Board> {
        self.read(text).board()
    }

    /// Reads a start, and gives it with its goal: the one beside it in the text, the one in these
    /// options, the one that the text's last word names, or else the [ordered](Board::ordered)
    /// board.
    ///
    /// # Errors
    ///
    /// If the text or the goal is not a board, or has two meanings.
    pub fn pair(&self, text: &str) -> Result<(Board, Board)> {
        let boards = Reading::of(text, self.spec_with_goal()?).boards()?;
        match record::start_and_goal(boards, Role::Start)? {
            (_, Some(_)) if self.has_goal() => Err(record::two_goals().showing(text)),
            (start, Some(goal)) => Ok((start, goal)),
            (start, None) => match names::named_goal_at_end(text).filter(|_| !self.has_goal()) {
                Some(named) => Ok((start, named(start.size()))),
                None => Ok((start, self.goal_of_size(start.size())?)),
            },
        }
    }

    /// The goal in these options, else the ordered board. It is 3x3 unless they say otherwise.
    ///
    /// # Errors
    ///
    /// If the goal is not a board, or has two meanings.
    pub fn read_goal(&self) -> Result<Board> {
        match (self.spec_with_goal()?.size, &self.goal) {
            (None, Some(GivenGoal::Text(goal))) if names::named_goal(goal).is_none() => {
                self.read(goal).board()
            }
            (size, _) => self.goal_of_size(size.unwrap_or(Size::THREE_BY_THREE)),
        }
    }

    pub(super) fn wants_pairs(&self) -> bool {
        matches!(self.grouping, Grouping::Pairs | Grouping::AssumedPairs)
    }

    pub(super) fn wants_starts(&self) -> bool {
        self.grouping == Grouping::Starts
    }

    pub(super) fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub(super) fn read(&self, text: &str) -> Reading {
        Reading::of(text, self.spec)
    }

    /// The blank, and the size that was given or that the goal shows.
    pub(super) fn spec_with_goal(&self) -> Result<BoardSpec> {
        let shown = match &self.goal {
            Some(GivenGoal::Board(goal)) => Some(goal.size()),
            Some(GivenGoal::Text(goal)) if names::named_goal(goal).is_none() => {
                match self.read(goal) {
                    // A flat goal takes its shape from the starts.
                    Reading { content: TextContent::Ambiguous(_), .. } => None,
                    reading => Some(record::goal(&reading)?.size()),
                }
            }
            _ => None,
        };
        Ok(BoardSpec { size: self.spec.size.or(shown), ..self.spec })
    }

    /// The goal in these options, else the ordered board.
    pub(super) fn goal_of_size(&self, size: Size) -> Result<Board> {
        self.spec.check(size)?;
        match &self.goal {
            None => Ok(Board::ordered(size)),
            Some(GivenGoal::Board(goal)) if goal.size() == size => Ok(*goal),
            Some(GivenGoal::Board(goal)) => {
                Err(Error::input(format!("the goal is {}, not {size}", goal.size())))
            }
            Some(GivenGoal::Text(text)) => record::goal(&Reading::of(text, self.spec.sized(size))),
        }
    }

    pub(super) fn read_encoding(&self) -> Result<Option<&'static Encoding>> {
        let Some(label) = &self.encoding else { return Ok(None) };
        let unknown = || {
            let known = "utf-8, utf-16le, gbk, big5, shift_jis, euc-kr, windows-1251 and latin1";
            Error::input(format!("{} is not an encoding; among them are {known}", excerpt(label)))
        };
        Encoding::for_label_no_replacement(label.as_bytes()).map(Some).ok_or_else(unknown)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reading::of(text, BoardSpec::default()).board()
    }
}
