//! Finds the kernel's [`RecordFormat`] from a record that the general reader has read.
//!
//! A format is guessed from that one record, by looking for its boards in its text:
//!
//! ```text
//! record    7,12345678.,123.46758⏎
//! guess     <field>,<9 cells>,<9 cells>⏎
//! probes    990000,12345678.,.12345678⏎
//!           "a,""b",8.1234567,2345678.1⏎    and so on
//! ```
//!
//! Then it is tested. Other boards and awkward fields are written in that format, and each such
//! *probe* must come back unchanged through the general reader. So the kernel has no rules of its
//! own about what a record means, and a wrong guess costs only time.

use std::ops::Range;

use crate::input::{Feed, Fields, Pair, Place, Scanner, SkipTally, has_a_goals_key};
use crate::kernel::{Field, GoalPlace, RecordFormat, RecordPiece};
use crate::puzzle::{Board, MAX_CELLS};

/// The spellings of the blank that are looked for.
const BLANKS: [&str; 14] =
    ["0", ".", "x", "X", "_", "9", "12", "-1", "null", "None", "b", "*", "#", "-"];
/// Fields that a reader might take for a comment, a total, padding or a goal.
const AWKWARD_CSV: [&str; 7] = ["", " a ", "\"a,\"\"b\"", "# a", "total", "spiral", "=é"];
const AWKWARD_JSON: [&str; 7] =
    ["null", "\" a \"", r#""a,\"b""#, "[1, {}]", "-1", "\"spiral\"", "\"=é\""];
/// The digits of the largest 64-bit id.
const LONGEST_NUMBER: u8 = 20;

/// In this probe, each free field holds a different number.
const PROBE_OF_NUMBERS: usize = 0;
/// In this one, each free field looks as much like a board as it can. Later probes have awkward
/// fields.
const PROBE_OF_BOARDS: usize = 1;

/// A format that has passed its test.
pub(super) struct LearnedFormat {
    pub(super) format: RecordFormat,
    /// The records that it was tested on. In the first, each free field is a different number.
    pub(super) probes: Vec<Vec<u8>>,
    pub(super) lines: LineCounts,
    /// The number of JSON arrays and objects around each record.
    pub(super) depth: u8,
}

/// The line ends in each record of a format.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LineCounts {
    pub(super) in_record: u64,
    /// Those before its first board.
    pub(super) before_board: u64,
}

/// The format of `record`, from which the scanner has just read `pair`, if the kernel can take it.
pub(super) fn learn(
    scanner: &mut Scanner,
    record: &[u8],
    pair: &Pair,
    depth: u8,
) -> Option<LearnedFormat> {
    let fields = scanner.other_fields(record)?;
    let unparsed = into_pieces(record, &fields)?;
    if !pair.start.size().has_whole_table() || unparsed.len() > RecordFormat::LONGEST {
        return None;
    }
    // A line of free text has no fields, but it may have an id, as in `Case 17: …`.
    let is_one_line = !record.trim_ascii().contains(&b'\n');
    let may_have_ids = matches!(scanner.fields(), Fields::None) && is_one_line;

    for goal in [GoalPlace::Second, GoalPlace::First, GoalPlace::Fixed(pair.goal)] {
        let Some(draft) = Draft::new(&unparsed, pair, goal, depth) else { continue };
        if may_have_ids
            && let Some(with_ids) = draft.with_longest_ids(scanner)
            && let Some(learned) = with_ids.test(scanner)
        {
            return Some(learned);
        }
        if let Some(learned) = draft.test(scanner) {
            return Some(learned);
        }
    }
    None
}

/// A record as its free `fields`, and a literal for each other byte.
fn into_pieces(record: &[u8], fields: &[(Range<usize>, Field)]) -> Option<Vec<RecordPiece>> {
    let mut pieces = Vec::new();
    let mut at = 0;
    for (span, field) in fields {
        pieces.extend(record.get(at..span.start)?.iter().copied().map(RecordPiece::Literal));
        pieces.push(RecordPiece::Field(*field));
        at = span.end;
    }
    pieces.extend(record.get(at..)?.iter().copied().map(RecordPiece::Literal));
    Some(pieces)
}

/// A format that is guessed, and not yet tested.
#[derive(Clone)]
struct Draft {
    pieces: Vec<RecordPiece>,
    /// How each board spells its blank.
    blanks: Vec<&'static str>,
    /// The record's own start, from which the probes' boards are made.
    start: Board,
    goal: GoalPlace,
    depth: u8,
}

impl Draft {
    /// Finds each board in turn among a record's literals, and makes cells of them.
    fn new(mut rest: &[RecordPiece], pair: &Pair, goal: GoalPlace, depth: u8) -> Option<Self> {
        let mut pieces = Vec::new();
        let mut blanks = Vec::new();
        for board in boards_as_written(pair.start, pair.goal, goal) {
            let found = loop {
                if !ends_in_a_name(&pieces)
                    && let Some(found) = match_board(&board, rest)
                {
                    break found;
                }
                pieces.push(*rest.split_off_first()?);
            };
            pieces.extend(found.pieces);
            blanks.push(found.blank);
            rest = found.rest;
        }
        pieces.extend(rest);
        Some(Self { pieces, blanks, start: pair.start, goal, depth })
    }

    /// This format with its numbers made free, and as long as they can be. A number beside the
    /// boards is harmless only up to some length, past which the general reader may take it for a
    /// board.
    fn with_longest_ids(&self, scanner: &mut Scanner) -> Option<Self> {
        let mut longest = None;
        for digits in 1..=LONGEST_NUMBER {
            let draft = self.with_ids(digits)?;
            if draft.read_back(scanner, PROBE_OF_BOARDS).is_none() {
                break;
            }
            longest = Some(draft);
        }
        longest
    }

    /// This format with a field of up to this many `digits` in place of each number, if it has any.
    fn with_ids(&self, digits: u8) -> Option<Self> {
        let id = RecordPiece::Field(Field::Digits(digits));
        let runs = self.pieces.chunk_by(|a, b| is_digit(a) && is_digit(b));
        let pieces: Vec<_> = runs.map(|run| if is_digit(&run[0]) { id } else { run[0] }).collect();
        (pieces != self.pieces).then(|| Self { pieces, ..self.clone() })
    }

    /// The learned format, if the general reader reads every probe as it was meant.
    fn test(&self, scanner: &mut Scanner) -> Option<LearnedFormat> {
        let size = self.start.size();
        let blanks: Vec<_> = self.blanks.iter().map(|blank| blank.as_bytes()).collect();
        let format = RecordFormat::new(size, &self.pieces, &blanks, self.goal, has_a_goals_key)?;

        // There are enough probes to try every tile in every cell, and every awkward field.
        let probe_count = size.cells().max(PROBE_OF_BOARDS + 1 + AWKWARD_CSV.len());
        let (first, lines) = self.read_back(scanner, PROBE_OF_NUMBERS)?;
        let mut probes = vec![first];
        for number in 1..probe_count {
            let (probe, own_lines) = self.read_back(scanner, number)?;
            if own_lines != lines {
                return None;
            }
            probes.push(probe);
        }
        Some(LearnedFormat { format, probes, lines, depth: self.depth })
    }

    /// Writes the probe with this number. If the scanner reads it right, it returns the probe and
    /// its line ends.
    fn read_back(&self, scanner: &mut Scanner, number: usize) -> Option<(Vec<u8>, LineCounts)> {
        let start = rotate_cells(&self.start, number);
        let goal = match self.goal {
            GoalPlace::Fixed(goal) => goal,
            // The goal rotates the other way, so that the two boards vary apart.
            _ => rotate_cells(&self.start, 1 + number * self.start.size().tiles()),
        };
        let text = self.write_probe(number, start, goal);

        // The feed says that more will follow. So a record whose meaning depends on that is not
        // read.
        let fresh_feed = Feed::new(&text, Place { depth: self.depth, ..Place::default() }, false);
        let mut feed = fresh_feed;
        let pair = scanner.next(&mut feed).ok()??;
        let end = feed.place;
        let has_the_boards = pair.start == start && pair.goal == goal;
        let is_just_one_record =
            end.at == text.len() && end.tally == SkipTally::default() && end.depth == self.depth;
        if !has_the_boards || !is_just_one_record {
            return None;
        }

        // Reading only its fields, as is done for the kernel's records, must end at the same place.
        let mut feed = fresh_feed;
        scanner.read_fields(&mut feed).ok()?;
        let has_fields = !matches!(scanner.fields(), Fields::None);
        if has_fields && feed.place.at != end.at {
            return None;
        }
        Some((text, LineCounts { in_record: end.lines, before_board: pair.lines }))
    }

    fn write_probe(&self, number: usize, start: Board, goal: Board) -> Vec<u8> {
        let mut cells = Vec::new();
        for (board, &blank) in boards_as_written(start, goal, self.goal).iter().zip(&self.blanks) {
            let spell = |&cell: &u8| if cell == 0 { blank.to_owned() } else { cell.to_string() };
            cells.extend(board.cells().iter().map(spell));
        }
        let mut cells = cells.into_iter();
        // An id is made of the start's digits, so that one which is long enough looks like a board.
        let mut digits = start.cells().iter().cycle().map(|cell| b'0' + cell % 10);
        let awkward = |fields: [&'static str; 7]| fields[number % fields.len()].bytes();

        let mut text = Vec::new();
        for (at, &piece) in self.pieces.iter().enumerate() {
            match piece {
                RecordPiece::Literal(byte) => text.push(byte),
                RecordPiece::Cell => {
                    text.extend(cells.next().expect("each cell has a piece").bytes())
                }
                RecordPiece::Field(Field::Digits(most)) => {
                    let most = usize::from(most);
                    let len = if number == PROBE_OF_BOARDS { most } else { 1 + number % most };
                    text.extend(digits.by_ref().take(len));
                }
                RecordPiece::Field(_) if number == PROBE_OF_NUMBERS => {
                    text.extend(format!("99{at:04}").bytes());
                }
                RecordPiece::Field(_) if number == PROBE_OF_BOARDS => {
                    text.extend(format!("\"{start}\"").bytes());
                }
                RecordPiece::Field(Field::Csv(_)) => text.extend(awkward(AWKWARD_CSV)),
                RecordPiece::Field(Field::Json) => text.extend(awkward(AWKWARD_JSON)),
            }
        }
        text
    }
}

/// The board with each cell's content moved this many cells on, in reading order.
fn rotate_cells(board: &Board, by: usize) -> Board {
    let size = board.size();
    let mut cells = [0; MAX_CELLS];
    cells[..size.cells()].copy_from_slice(board.cells());
    cells[..size.cells()].rotate_right(by % size.cells());
    Board::new_unchecked(size, cells)
}

/// The boards in the order that a record holds them.
fn boards_as_written(start: Board, goal: Board, place: GoalPlace) -> Vec<Board> {
    match place {
        GoalPlace::First => vec![goal, start],
        GoalPlace::Second => vec![start, goal],
        GoalPlace::Fixed(_) => vec![start],
    }
}

/// A board that was found at the start of some text.
struct BoardMatch<'a> {
    /// Its cells, and what lies between them.
    pieces: Vec<RecordPiece>,
    blank: &'static str,
    /// The text after its last cell.
    rest: &'a [RecordPiece],
}

/// Matches text that begins with the board's first cell, and has the others in order. Anything may
/// lie between the cells except another number.
fn match_board<'a>(board: &Board, text: &'a [RecordPiece]) -> Option<BoardMatch<'a>> {
    let mut found = BoardMatch { pieces: Vec::new(), blank: "", rest: text };
    for &cell in board.cells() {
        loop {
            let is_in_name = ends_in_a_name(&found.pieces);
            if !is_in_name && found.take_cell(cell) {
                break;
            }
            let piece = *found.rest.split_off_first()?;
            let is_other_number = is_digit(&piece) && !is_in_name;
            if found.pieces.is_empty() || is_other_number {
                return None;
            }
            found.pieces.push(piece);
        }
    }
    Some(found)
}

impl BoardMatch<'_> {
    /// Takes this cell if it comes next, and returns whether it did.
    fn take_cell(&mut self, cell: u8) -> bool {
        if cell != 0 {
            return self.take_cell_spelled(&cell.to_string());
        }
        for blank in BLANKS {
            if self.take_cell_spelled(blank) {
                self.blank = blank;
                return true;
            }
        }
        false
    }

    fn take_cell_spelled(&mut self, word: &str) -> bool {
        let Some((next, rest)) = self.rest.split_at_checked(word.len()) else { return false };
        let is_match = next.iter().copied().eq(word.bytes().map(RecordPiece::Literal));
        if is_match {
            self.pieces.push(RecordPiece::Cell);
            self.rest = rest;
        }
        is_match
    }
}

/// Whether a digit or a letter that came next would be part of a name, such as `t10`.
fn ends_in_a_name(pieces: &[RecordPiece]) -> bool {
    let before_digits = pieces.iter().rfind(|piece| !is_digit(piece));
    matches!(before_digits, Some(RecordPiece::Literal(b'A'..=b'Z' | b'_' | b'a'..=b'z')))
}

fn is_digit(piece: &RecordPiece) -> bool {
    matches!(piece, RecordPiece::Literal(b'0'..=b'9'))
}
