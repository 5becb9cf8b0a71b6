//! How boards and moves are spelled. Reading and printing share these choices.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use super::{Blank, Board, Move, Order, Size};
use crate::error::{Error, Result};

/// A spreadsheet may run a cell as a formula if it begins with one of these characters.
pub(crate) const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// What the name of a move means. It parses from and displays as `blank`, `tile` or `numbers`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The letters `u d l r` say where the blank goes.
    #[default]
    Blank,
    /// The letters say where the tile goes.
    Tile,
    /// The numbers of the tiles that move, separated by spaces.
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
/// let start = "12345678.".parse()?;
/// let goal = "123.46758".parse()?;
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

    /// The order to solve in, so that the printed solutions are sorted by this style's alphabet. It
    /// differs from the alphabet where the letters name the tile's moves.
    pub fn order(&self) -> Order {
        Order(self.alphabet.0.map(|letter| self.named(letter)))
    }

    /// The direction that this notation gives to a move of the blank.
    fn named(&self, step: Move) -> Move {
        if self.notation == Notation::Tile { step.opposite() } else { step }
    }

    /// The letter that is printed for a move of the blank.
    pub(crate) fn letter(&self, step: Move) -> u8 {
        self.named(step).letter()
    }

    /// Spells moves that follow one another from `start`.
    pub fn moves(&self, start: &Board, moves: &[Move]) -> String {
        text(|out| self.write_solution(out, start, moves))
    }

    /// Spells moves that could each be the first from `start`.
    pub fn hint(&self, start: &Board, moves: &[Move]) -> String {
        text(|out| self.write_hint(out, start, moves))
    }

    /// Appends what [`Style::moves`] returns.
    pub(crate) fn write_solution(&self, out: &mut Vec<u8>, start: &Board, moves: &[Move]) {
        self.write_moves(out, start, moves, true);
    }

    /// Appends what [`Style::hint`] returns.
    pub(crate) fn write_hint(&self, out: &mut Vec<u8>, start: &Board, moves: &[Move]) {
        self.write_moves(out, start, moves, false);
    }

    /// Which tile moves depends on the board, so this has to know whether the moves are played one
    /// after another. An illegal move is written as `?`, and ends the list.
    fn write_moves(&self, out: &mut Vec<u8>, start: &Board, moves: &[Move], is_sequence: bool) {
        if self.notation != Notation::Numbers {
            let letters = Move::ALL.map(|step| self.letter(step));
            out.extend(moves.iter().map(|&step| letters[step as usize]));
            return;
        }
        let mut board = *start;
        for (number, &step) in moves.iter().enumerate() {
            if number > 0 {
                out.push(b' ');
            }
            let Some(next) = board.play(step) else {
                out.push(b'?');
                return;
            };
            let tile = next.cells()[board.blank()];
            self.write_cell(out, start.size(), tile);
            if is_sequence {
                board = next;
            }
        }
    }

    /// The number that is printed for tile 1, which is 0 or 1.
    pub(crate) fn first_tile(&self, size: Size) -> u8 {
        match self.blank {
            Some(blank) if blank.numbers_tiles_from_zero(size) => 0,
            _ => 1,
        }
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
        // A packed board has one character for each cell, and nothing between them.
        let is_packed =
            size == Size::THREE_BY_THREE && self.blank.is_none_or(Blank::is_one_character);
        match format {
            // This is the most common case, and worth a shortcut.
            Format::Plain if is_packed && self.blank.is_none() => {
                out.extend(board.cells().iter().map(|&cell| b".12345678"[usize::from(cell)]));
            }
            Format::Plain if is_packed => self.write_rows(out, board, format, b"", b""),
            Format::Plain => self.write_rows(out, board, format, b" ", b"/"),
            Format::Csv => {
                if self.would_begin_a_formula(board) {
                    out.push(b'\'');
                }
                let between_cells: &[u8] = if is_packed { b"" } else { b" " };
                self.write_rows(out, board, format, between_cells, b"/");
            }
            Format::Jsonl => {
                out.extend(b"[[");
                self.write_rows(out, board, format, b",", b"],[");
                out.extend(b"]]");
            }
        }
    }

    /// Whether the board's text begins with a blank such as `-` or `@`.
    fn would_begin_a_formula(&self, board: &Board) -> bool {
        board.blank() == 0
            && self.blank.is_some_and(|blank| blank.to_string().starts_with(FORMULA_STARTS))
    }

    #[inline]
    fn write_rows(
        &self,
        out: &mut Vec<u8>,
        board: &Board,
        format: Format,
        between_cells: &[u8],
        between_rows: &[u8],
    ) {
        let size = board.size();
        // JSON needs a number for the blank. That is 0, unless 0 is a tile.
        let is_blank_zero = format == Format::Jsonl && self.first_tile(size) == 1;
        for (row, cells) in board.cells().chunks(size.cols()).enumerate() {
            if row > 0 {
                out.extend(between_rows);
            }
            for (column, &cell) in cells.iter().enumerate() {
                if column > 0 {
                    out.extend(between_cells);
                }
                if is_blank_zero {
                    write_number(out, cell);
                } else {
                    self.write_cell(out, size, cell);
                }
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Style::new().board(self))
    }
}

/// Appends a number in decimal, without the cost of `write!`.
fn write_number(out: &mut Vec<u8>, number: u8) {
    if number >= 100 {
        out.push(b'0' + number / 100);
    }
    if number >= 10 {
        out.push(b'0' + number / 10 % 10);
    }
    out.push(b'0' + number % 10);
}

/// What `write` appends to an empty buffer, as a string.
fn text(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).expect("only text is written")
}
