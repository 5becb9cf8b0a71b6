//! How boards and moves are spelled. Reading and printing share these choices.

mod blank;
#[cfg(feature = "serde")]
mod serde;

use std::fmt;
use std::io::Write;
use std::str::FromStr;

pub use blank::Blank;

use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Order, Size};

/// A spreadsheet may run a cell that begins with one of these.
pub(crate) const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// What the name of a move means. It parses from and displays as `blank`, `tile` or `numbers`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The letters `u d l r` say where the blank goes.
    #[default]
    Blank,
    /// They say where the tile goes.
    Tile,
    /// The numbers of the tiles that move, with spaces.
    Numbers,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blank => "blank",
            Self::Tile => "tile",
            Self::Numbers => "numbers",
        })
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of("notation", [Self::Blank, Self::Tile, Self::Numbers], text)
    }
}

/// The shape of output. It parses from and displays as `plain`, `csv` or `jsonl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Results alone. Boards are `123.46758` on 3x3, and `4 1 2/5 0 3` on other sizes.
    #[default]
    Plain,
    /// A table with a header. 3x3 boards are `123/.46/758`, which spreadsheets leave alone.
    Csv,
    /// A JSON object on each line. Boards are arrays of rows, with 0 for the blank.
    Jsonl,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Plain => "plain",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of("format", [Self::Plain, Self::Csv, Self::Jsonl], text)
    }
}

/// The choice that displays as `text`.
fn one_of<T: Copy + fmt::Display>(what: &str, choices: [T; 3], text: &str) -> Result<T> {
    let [a, b, c] = choices;
    let found = choices.into_iter().find(|choice| choice.to_string() == text);
    found.ok_or_else(|| Error::input(format!("a {what} is {a}, {b} or {c}")).showing(text))
}

/// How boards and moves are printed.
///
/// ```
/// use jiugong::{Notation, Solver, Style};
///
/// let style = Style::new().notation(Notation::Numbers);
/// let (start, goal) = ("12345678.".parse()?, "123.46758".parse()?);
/// let moves = Solver::new().solve(&start, &goal, style.order())?.expect("it is solvable");
/// assert_eq!(style.moves(&start, &moves), "8 5 4");
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Style {
    pub(crate) notation: Notation,
    alphabet: Order,
    pub(crate) blank: Option<Blank>,
}

impl Style {
    /// Moves of the blank, sorted by the alphabet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Sorts printed letters by this alphabet.
    pub fn alphabet(self, alphabet: Order) -> Self {
        Self { alphabet, ..self }
    }

    /// Prints the blank this way.
    pub fn blank(self, blank: Blank) -> Self {
        Self { blank: Some(blank), ..self }
    }

    /// The order of the blank's moves that puts the printed letters in this style's alphabet.
    pub fn order(&self) -> Order {
        Order(self.alphabet.0.map(|letter| self.named(letter)))
    }

    fn named(&self, step: Move) -> Move {
        if self.notation == Notation::Tile { step.opposite() } else { step }
    }

    pub(crate) fn letter(&self, step: Move) -> u8 {
        self.named(step).letter()
    }

    /// Spells moves that follow one another from `start`.
    pub fn moves(&self, start: &Board, moves: &[Move]) -> String {
        text(|out| self.write_moves(out, start, moves, true))
    }

    /// Spells moves that could each be the first from `start`.
    pub fn hint(&self, start: &Board, moves: &[Move]) -> String {
        text(|out| self.write_moves(out, start, moves, false))
    }

    pub(crate) fn write_moves(
        &self,
        out: &mut Vec<u8>,
        start: &Board,
        moves: &[Move],
        in_turn: bool,
    ) {
        if self.notation != Notation::Numbers {
            let letters = Move::ALL.map(|step| self.letter(step));
            return out.extend(moves.iter().map(|&step| letters[step as usize]));
        }
        let mut board = *start;
        for (number, &step) in moves.iter().enumerate() {
            if number > 0 {
                out.push(b' ');
            }
            let Some(next) = board.play(step) else { return out.push(b'?') };
            self.write_cell(out, start.size(), next.cells()[board.blank()]);
            board = if in_turn { next } else { board };
        }
    }

    /// The number that is printed for tile 1.
    pub(crate) fn first_tile(&self, size: Size) -> u8 {
        u8::from(!self.blank.is_some_and(|blank| blank.numbers_tiles_from_zero(size)))
    }

    /// Spells one of a board's [cells](Board::cells).
    pub fn cell(&self, size: Size, cell: u8) -> String {
        text(|out| self.write_cell(out, size, cell))
    }

    fn write_cell(&self, out: &mut Vec<u8>, size: Size, cell: u8) {
        match (cell, self.blank) {
            (0, Some(blank)) => write!(out, "{blank}").expect("a vector takes any write"),
            (0, None) => out.push(if size == Size::THREE_BY_THREE { b'.' } else { b'0' }),
            (tile, _) => write_number(out, tile - 1 + self.first_tile(size)),
        }
    }

    /// Spells a board as plain output has it.
    pub fn board(&self, board: &Board) -> String {
        text(|out| self.write_board(out, board, Format::Plain))
    }

    /// Appends a board to `out`, as a line's text, a CSV cell or a JSON value.
    pub fn write_board(&self, out: &mut Vec<u8>, board: &Board, format: Format) {
        let size = board.size();
        let is_packed =
            size == Size::THREE_BY_THREE && self.blank.is_none_or(Blank::is_one_character);
        let (between_cells, between_rows): (&[u8], &[u8]) = match format {
            Format::Plain if is_packed && self.blank.is_none() => {
                return out
                    .extend(board.cells().iter().map(|&cell| b".12345678"[usize::from(cell)]));
            }
            Format::Plain if is_packed => (b"", b""),
            Format::Csv if is_packed => (b"", b"/"),
            Format::Plain | Format::Csv => (b" ", b"/"),
            Format::Jsonl => (b",", b"],["),
        };
        let begins_a_formula = board.blank() == 0
            && self.blank.is_some_and(|blank| blank.to_string().starts_with(FORMULA_SIGNS));
        match format {
            Format::Csv if begins_a_formula => out.push(b'\''),
            Format::Jsonl => out.extend(b"[["),
            _ => {}
        }
        for (row, cells) in board.cells().chunks(size.cols()).enumerate() {
            out.extend(if row > 0 { between_rows } else { b"" });
            for (column, &cell) in cells.iter().enumerate() {
                out.extend(if column > 0 { between_cells } else { b"" });
                match format {
                    Format::Jsonl if self.first_tile(size) == 1 => write_number(out, cell),
                    _ => self.write_cell(out, size, cell),
                }
            }
        }
        out.extend(if format == Format::Jsonl { &b"]]"[..] } else { b"" });
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Style::new().board(self))
    }
}

pub(crate) fn write_number(out: &mut Vec<u8>, number: u8) {
    if number >= 100 {
        out.push(b'0' + number / 100);
    }
    if number >= 10 {
        out.push(b'0' + number / 10 % 10);
    }
    out.push(b'0' + number % 10);
}

fn text(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).expect("only text is written")
}
