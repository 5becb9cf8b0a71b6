//! The public reader of records.

use super::detect::{self, Opened};
use super::options::ReadOptions;
use super::scanner::{Pair, Scanner};
use super::text::{Input, Place, Source, Stop};
use crate::error::Result;
use crate::message::Message;
use crate::puzzle::{Board, Style};
use crate::remedy::Remedy;

/// A start and its goal, as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The start.
    pub start: Board,
    /// Its own goal, the one in the options, or the ordered board.
    pub goal: Board,
    /// The line on which it begins, counted from 1.
    pub line: u64,
}

/// Streams the records of free text, CSV, TSV, JSON or JSON Lines, which it tells apart by content.
///
/// It ends at its first error, unless told to [keep going](ReadOptions::keep_going).
///
/// ```
/// use jiugong::{Input, ReadOptions, Reader};
///
/// let text = "Start:\n1 2 3\n4 5 6\n7 8 _\nGoal: [[1, 2, 3], [0, 4, 6], [7, 5, 8]]\n";
/// for record in Reader::new(Input::stream("homework", text.as_bytes()), &ReadOptions::new())? {
///     let record = record?;
///     assert_eq!(jiugong::distance(&record.start, &record.goal)?, Some(3));
/// }
/// # Ok::<(), jiugong::Error>(())
/// ```
pub struct Reader<'a> {
    name: String,
    source: Source<'a>,
    /// `None` once there is nothing more to give.
    scanner: Option<Scanner>,
    place: Place,
    records: u64,
    keep_going: bool,
    assumed_goal: Option<Board>,
    notes: Vec<Message>,
}

impl<'a> Reader<'a> {
    /// Reads as much as it takes to know the input's form.
    ///
    /// # Errors
    ///
    /// If the input can't be read, has text but no board, or begins in a way that has two meanings.
    pub fn new(input: Input<'a>, options: &ReadOptions) -> Result<Self> {
        let name = input.name().to_owned();
        let Opened { source, layout, assumed_goal, notes } = detect::open(input, options)?;
        Ok(Self {
            name,
            source,
            place: layout.as_ref().map(|layout| layout.body).unwrap_or_default(),
            assumed_goal,
            notes,
            scanner: layout.map(|layout| Scanner::new(&layout, false)),
            records: 0,
            keep_going: options.keep_going,
        })
    }

    /// The default goal, if neither the input nor the options gave one.
    pub fn assumed_goal(&self) -> Option<Board> {
        self.assumed_goal
    }

    /// A note that tells a person of the [assumed goal](Reader::assumed_goal), spelled in `style`.
    pub fn note_on_goal(&self, style: &Style) -> Option<Message> {
        self.assumed_goal.map(|goal| note_on_assumed_goal(&goal, style))
    }

    /// The other things that a person should be told, since the last call: which columns or which
    /// encoding were guessed, and at the end what was skipped or commented out.
    pub fn take_notes(&mut self) -> Vec<Message> {
        self.notes.extend(self.source.decoder.take_note());
        std::mem::take(&mut self.notes)
    }

    /// Ends the reading, at the input's end or at an error, and adds the last notes.
    fn finish(&mut self, is_complete: bool) {
        let Some(Scanner { layout, .. }) = self.scanner.take() else { return };
        self.notes.extend(layout.closing_notes(self.place, is_complete.then_some(self.records)));
        self.notes.extend(layout.note_on_pairing(self.records));
    }
}

pub(crate) fn note_on_assumed_goal(goal: &Board, style: &Style) -> Message {
    Message::from(format!("no goal was given, so it is {}; ", style.board(goal)))
        .remedy(Remedy::Goal, " names another")
}

impl Iterator for Reader<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        let scanner = self.scanner.as_mut()?;
        let found = self.source.step(&mut self.place, |feed| scanner.next(feed));
        let result = match found {
            Ok(Some(Pair { start, goal, lines })) => Ok(Record { start, goal, line: lines + 1 }),
            Err(Stop::Bad(error)) if self.keep_going => Err(error),
            Err(Stop::Bad(error) | Stop::Fatal(error)) => {
                self.records += 1;
                self.finish(false);
                return Some(Err(error.in_file(&self.name)));
            }
            Err(Stop::More) => unreachable!("a source reads on until it has enough"),
            Ok(None) => {
                let wrong_count = scanner.layout.check_count(self.records).err();
                self.finish(true);
                return wrong_count.map(|error| Err(error.in_file(&self.name)));
            }
        };
        self.records += 1;
        Some(result.map_err(|error| error.in_file(&self.name)))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}
