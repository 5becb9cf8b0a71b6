//! From a record that the general reader has read to the kernel's [`RecordFormat`].
//!
//! A format is guessed from one record, then put to the test: other boards and awkward fields are
//! written in it, and must come back through the general reader. So the kernel has no rules of its
//! own about what a record means.

use std::ops::Range;

use crate::input::{Feed, Fields, Pair, Place, Scanner, SkipTally};
use crate::kernel::{Field, GoalPlace, Piece, RecordFormat};
use crate::puzzle::{Board, MAX_CELLS};

/// The spellings of the blank that are looked for.
const BLANKS: [&str; 14] =
    ["0", ".", "x", "X", "_", "9", "12", "-1", "null", "None", "b", "*", "#", "-"];
/// Fields that a reader might take for a comment, a total, padding or a goal.
const CSV_FIELDS: [&str; 7] = ["", " a ", "\"a,\"\"b\"", "# a", "total", "spiral", "=é"];
const JSON_FIELDS: [&str; 7] =
    ["null", "\" a \"", r#""a,\"b""#, "[1, {}]", "-1", "\"spiral\"", "\"=é\""];
/// The digits of the largest 64-bit id.
const LONGEST_NUMBER: u8 = 20;

pub(super) struct Learned {
    pub(super) format: RecordFormat,
    /// The records that it was tested on. In the first, each free field is a number of its own.
    pub(super) probes: Vec<Vec<u8>>,
    /// The line ends in each record, and those before its first board.
    pub(super) lines: [u64; 2],
    /// The JSON arrays and objects around each.
    pub(super) depth: u8,
}

/// The format of `record`, from which the scanner has just read `pair`.
pub(super) fn learn(
    scanner: &mut Scanner,
    record: &[u8],
    pair: &Pair,
    depth: u8,
) -> Option<Learned> {
    let fields = scanner.other_fields(record)?;
    let is_one_line = !record.trim_ascii().contains(&b'\n');
    let may_have_numbers = matches!(scanner.fields(), Fields::None) && is_one_line;
    [GoalPlace::Second, GoalPlace::First, GoalPlace::Fixed(pair.goal)].into_iter().find_map(
        |goal| {
            let guess = Draft::new(record, &fields, pair, goal, depth)?;
            // A number beside the boards is harmless up to some length, past which it may be a board.
            let numbered = (1..=LONGEST_NUMBER)
                .map_while(|digits| guess.with_numbers(digits).filter(|_| may_have_numbers))
                .take_while(|guess| guess.read_back(scanner, 1).is_some())
                .last();
            numbered.and_then(|guess| guess.test(scanner)).or_else(|| guess.test(scanner))
        },
    )
}

/// A format that is guessed, and not yet tested.
#[derive(Clone)]
struct Draft {
    pieces: Vec<Piece>,
    /// How each board spells its blank.
    blanks: Vec<&'static str>,
    start: Board,
    goal: GoalPlace,
    depth: u8,
}

impl Draft {
    /// Finds each board in turn, outside the free `fields`.
    fn new(
        record: &[u8],
        fields: &[(Range<usize>, Field)],
        pair: &Pair,
        goal: GoalPlace,
        depth: u8,
    ) -> Option<Self> {
        let (mut unread, mut at) = (Vec::new(), 0);
        for (span, field) in fields {
            unread.extend(record.get(at..span.start)?.iter().copied().map(Piece::Literal));
            unread.push(Piece::Field(*field));
            at = span.end;
        }
        unread.extend(record.get(at..)?.iter().copied().map(Piece::Literal));
        if !pair.start.size().has_whole_table() || unread.len() > RecordFormat::LONGEST {
            return None;
        }
        let (mut pieces, mut blanks, mut unread) = (Vec::new(), Vec::new(), &unread[..]);
        for board in written(pair.start, pair.goal, goal) {
            let (cells, blank, rest) = loop {
                match spell(&board, unread).filter(|_| !ends_in_a_name(&pieces)) {
                    Some(found) => break found,
                    None => pieces.push(*unread.split_off_first()?),
                }
            };
            pieces.extend(cells);
            blanks.push(blank);
            unread = rest;
        }
        pieces.extend(unread);
        Some(Self { pieces, blanks, start: pair.start, goal, depth })
    }

    /// The same, with any number of up to so many `digits` in place of each that it has.
    fn with_numbers(&self, digits: u8) -> Option<Self> {
        let is_digit = |piece: &Piece| matches!(piece, Piece::Literal(b'0'..=b'9'));
        let runs = self.pieces.chunk_by(|a, b| is_digit(a) && is_digit(b));
        let number = Piece::Field(Field::Digits(digits));
        let pieces: Vec<_> =
            runs.map(|run| if is_digit(&run[0]) { number } else { run[0] }).collect();
        (pieces != self.pieces).then(|| Self { pieces, ..self.clone() })
    }

    fn test(&self, scanner: &mut Scanner) -> Option<Learned> {
        let (size, blanks) = (self.start.size(), self.blanks.iter().map(|blank| blank.as_bytes()));
        let format = RecordFormat::new(size, &self.pieces, &blanks.collect::<Vec<_>>(), self.goal)?;
        let numbers = 0..size.cells().max(2 + CSV_FIELDS.len());
        let read: Option<Vec<_>> = numbers.map(|number| self.read_back(scanner, number)).collect();
        let (probes, lines): (Vec<_>, Vec<_>) = read?.into_iter().unzip();
        let learned = Learned { format, probes, lines: lines[0], depth: self.depth };
        lines.iter().all(|lines| *lines == learned.lines).then_some(learned)
    }

    /// The probe with this number and its [`Learned::lines`], if the scanner reads it right.
    fn read_back(&self, scanner: &mut Scanner, number: usize) -> Option<(Vec<u8>, [u64; 2])> {
        // With the blank in every cell in turn, every cell holds every tile once.
        let (size, mut cells) = (self.start.size(), [0; MAX_CELLS]);
        let mut rotated = |by: usize| {
            cells[..size.cells()].copy_from_slice(self.start.cells());
            cells[..size.cells()].rotate_right(by % size.cells());
            Board::new_unchecked(size, cells)
        };
        let start = rotated(number);
        let goal = if let GoalPlace::Fixed(goal) = self.goal {
            goal
        } else {
            rotated(1 + number * size.tiles())
        };
        let text = self.write(number, start, goal);
        // The input goes on, so a record whose meaning hangs on what follows is not read.
        let before = Feed::new(&text, Place { depth: self.depth, ..Place::default() }, false);
        let (mut feed, mut framed) = (before, before);
        let pair = scanner.next(&mut feed).ok()??;
        let Place { at, lines, tally, depth } = feed.place;
        let is_right = (pair.start, pair.goal) == (start, goal)
            && (at, tally, depth) == (text.len(), SkipTally::default(), self.depth)
            && scanner.read_fields(&mut framed).is_ok()
            && (framed.place.at == at || matches!(scanner.fields(), Fields::None));
        is_right.then_some((text, [lines, pair.lines]))
    }

    /// Probe 0 has a number in each free field, probe 1 a board, and the others what is awkward.
    fn write(&self, number: usize, start: Board, goal: Board) -> Vec<u8> {
        let boards = written(start, goal, self.goal);
        let mut cells = boards.iter().zip(&self.blanks).flat_map(|(board, &blank)| {
            board
                .cells()
                .iter()
                .map(move |&cell| if cell == 0 { blank.into() } else { cell.to_string() })
        });
        let mut digits = start.cells().iter().cycle().map(|cell| b'0' + cell % 10);
        let mut text = Vec::new();
        for (at, &piece) in self.pieces.iter().enumerate() {
            let awkward = |fields: [&'static str; 7]| fields[number % fields.len()].bytes();
            match (piece, number) {
                (Piece::Literal(byte), _) => text.push(byte),
                (Piece::Cell, _) => {
                    text.extend(cells.next().expect("each cell has a piece").bytes())
                }
                (Piece::Field(Field::Digits(most)), 1) => {
                    text.extend(digits.by_ref().take(most.into()))
                }
                (Piece::Field(Field::Digits(most)), _) => {
                    text.extend(digits.by_ref().take(1 + number % usize::from(most)))
                }
                (Piece::Field(_), 0) => text.extend(format!("99{at:04}").bytes()),
                (Piece::Field(_), 1) => text.extend(format!("\"{start}\"").bytes()),
                (Piece::Field(Field::Csv(_)), _) => text.extend(awkward(CSV_FIELDS)),
                (Piece::Field(Field::Json), _) => text.extend(awkward(JSON_FIELDS)),
            }
        }
        text
    }
}

/// The boards in the order that a record holds them.
fn written(start: Board, goal: Board, place: GoalPlace) -> Vec<Board> {
    match place {
        GoalPlace::First => vec![goal, start],
        GoalPlace::Second => vec![start, goal],
        GoalPlace::Fixed(_) => vec![start],
    }
}

/// If `text` begins with the board's cells, and no other number is among them: its pieces, the
/// spelling of its blank, and the rest of the text.
fn spell<'a>(
    board: &Board,
    mut text: &'a [Piece],
) -> Option<(Vec<Piece>, &'static str, &'a [Piece])> {
    let (mut pieces, mut blank) = (Vec::new(), "");
    let strip = |text: &'a [Piece], word: &str| {
        let (head, rest) = text.split_at_checked(word.len())?;
        head.iter().copied().eq(word.bytes().map(Piece::Literal)).then_some(rest)
    };
    for &cell in board.cells() {
        let tile = cell.to_string();
        text = loop {
            let is_in_name = ends_in_a_name(&pieces);
            let found = match cell {
                _ if is_in_name => None,
                0 => {
                    BLANKS.into_iter().find_map(|word| strip(text, word).inspect(|_| blank = word))
                }
                _ => strip(text, &tile),
            };
            if let Some(rest) = found {
                break rest;
            }
            let piece = *text.split_off_first()?;
            if pieces.is_empty() || matches!(piece, Piece::Literal(b'0'..=b'9')) && !is_in_name {
                return None;
            }
            pieces.push(piece);
        };
        pieces.push(Piece::Cell);
    }
    Some((pieces, blank, text))
}

/// Whether a digit or a letter that came next would be part of a name, such as `t10`.
fn ends_in_a_name(pieces: &[Piece]) -> bool {
    let mut before =
        pieces.iter().rev().filter(|piece| !matches!(piece, Piece::Literal(b'0'..=b'9')));
    matches!(before.next(), Some(Piece::Literal(b'A'..=b'Z' | b'_' | b'a'..=b'z')))
}
