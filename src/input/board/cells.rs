//! From tokens to one board of a given size.

use super::atom::{self, number};
use super::lexer::{Gap, TOO_MANY, Token};
use crate::puzzle::{Board, MAX_CELLS, Size};
use crate::style::Blank;

/// The cells of the largest board that can be packed, with a hexadecimal digit for each.
pub(super) const MOST_PACKED: usize = 16;

/// A cell's text, and the gap before it.
pub(super) type Cell<'a> = (&'a str, Gap);

/// How boards are written: their size, and the blank that the user named.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub(super) size: Size,
    pub(super) blank: Option<Blank>,
}

/// A board, and the tokens that it took.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) board: Board,
    pub(super) first: usize,
    pub(super) end: usize,
    within_rows: Gap,
    between_rows: Gap,
}

impl Taken {
    /// Whether it shows no rows.
    pub(super) fn is_flat(&self) -> bool {
        self.within_rows == self.between_rows
    }

    /// Whether a gap of this kind would be out of place within the board.
    pub(super) fn is_ended_by(&self, gap: Gap) -> bool {
        gap > self.within_rows && gap != self.between_rows && gap != Gap::Slash
    }
}

/// What a text amounts to as one row of a grid.
#[derive(Clone, Debug)]
pub(crate) struct GridRow {
    /// The number of cells, without any that is empty and at an edge.
    pub(crate) width: usize,
    has_spare_cell: bool,
    /// The cells before the first gap that is wider than the first of all, or 0 if there is none.
    pub(crate) first_width: usize,
    /// The cells' numbers, but for 0 and -1.
    pub(crate) tiles: Vec<i64>,
    pub(crate) is_packed: bool,
    /// Whether it has rows of its own, and so can't be one.
    pub(crate) shows_rows: bool,
}

impl GridRow {
    pub(super) fn of(tokens: &[Token<'_>], size: Option<Size>) -> Self {
        let (cells, is_packed) = (all(tokens, size), seem_packed(tokens, size));
        let gaps = tokens.iter().skip(1).map(|token| token.gap);
        let (narrowest, widest) = (gaps.clone().min(), gaps.max());
        let is_uneven = is_packed || narrowest != widest || widest == Some(Gap::Slash);
        Self {
            width: cells.len(),
            first_width: (2..cells.len()).find(|&at| cells[at].1 > cells[1].1).unwrap_or(0),
            has_spare_cell: tokens.iter().any(|token| token.is_spare),
            tiles: cells.iter().filter_map(|(cell, _)| number(cell)).filter(|&n| n > 0).collect(),
            is_packed,
            shows_rows: widest >= Some(Gap::Bar) && is_uneven,
        }
    }

    pub(crate) fn has_width(&self, cols: usize) -> bool {
        self.width == cols || self.has_spare_cell && self.width + 1 == cols
    }
}

/// Why some cells make no board. Most attempts fail, so the words wait until they are needed.
pub(super) enum Slip<'a> {
    Count(usize),
    Foreign(&'a str),
    TileTwice(&'a str, u8),
    TwoBlanks(&'a str, &'a str),
}

impl Spelling {
    /// The board that begins at token `first`, whether its cells are spaced or packed.
    pub(super) fn take(self, tokens: &[Token<'_>], first: usize) -> Option<Taken> {
        let near = &tokens[first..tokens.len().min(first + 2 * self.size.cells())];
        let spares = (0..near.len()).filter(|&at| near[at].is_spare).map(Some);
        let mut cells = Vec::with_capacity(self.size.cells());
        let mut attempt = |spare: Option<usize>, packed: bool| {
            let end = first + gather(near, spare, packed, self.size.cells(), &mut cells);
            let board = self.board(&cells).ok().filter(|_| self.fits_rows(&cells))?;
            let (within_rows, between_rows) = (cells[1].1, cells[self.size.cols()].1);
            // Where the blank is an empty cell, a second one in the rows leaves no telling which.
            let joins = |at: usize| at > 0 && tokens.get(at).is_some_and(|t| t.gap <= within_rows);
            let rows = &tokens[first - usize::from(joins(first))..end + usize::from(joins(end))];
            let is_doubtful = cells[board.blank()].0.is_empty()
                && between_rows > within_rows
                && rows.iter().filter(|token| token.text.is_empty()).count() > 1;
            (!is_doubtful).then_some(Taken { board, first, end, within_rows, between_rows })
        };
        let mut choices = [None].into_iter().chain(spares);
        choices.find_map(|spare| attempt(spare, false).or_else(|| attempt(spare, true)))
    }

    /// Whether the gaps are all alike, or are wider exactly between the rows.
    fn fits_rows(self, cells: &[Cell<'_>]) -> bool {
        let rows = cells.chunks(self.size.cols());
        let within = rows.clone().flat_map(|row| &row[1..]).map(|cell| cell.1);
        let between = rows.skip(1).map(|row| row[0].1);
        let is_flat = cells[1..].iter().all(|&(_, gap)| gap == cells[1].1);
        let widest = within.clone().max();
        let is_half_packed = within.min() == Some(Gap::None) && widest > Some(Gap::None);
        between.clone().max() < Some(Gap::Apart)
            && !is_half_packed
            && (is_flat || between.min() > widest)
    }

    pub(super) fn board<'a>(self, cells: &[Cell<'a>]) -> Result<Board, Slip<'a>> {
        if cells.len() != self.size.cells() {
            return Err(Slip::Count(cells.len()));
        }
        let mut dotted = cells.iter().filter(|(text, _)| atom::is_dotted(text));
        if let (Some(&(only, _)), None) = (dotted.next(), dotted.next()) {
            return Err(Slip::Foreign(only));
        }
        let (mut values, mut seen) = ([0; MAX_CELLS], 0u64);
        for (at, &(text, _)) in cells.iter().enumerate() {
            let value = self.value(text, cells).ok_or(Slip::Foreign(text))?;
            if seen >> value & 1 == 1 {
                return Err(match values[..at].iter().position(|&other| other == 0) {
                    Some(first) if value == 0 => Slip::TwoBlanks(cells[first].0, text),
                    _ => Slip::TileTwice(text, value),
                });
            }
            (values[at], seen) = (value, seen | 1 << value);
        }
        Ok(Board::new_unchecked(self.size, values))
    }

    /// The tile that is written so among these cells, or 0 for the blank.
    pub(super) fn value(self, text: &str, among: &[Cell<'_>]) -> Option<u8> {
        let cells = self.size.cells() as i64;
        // Only hexadecimal digits let the 15-puzzle be packed.
        let is_hex =
            cells == MOST_PACKED as i64 && among.get(1).is_some_and(|cell| cell.1 == Gap::None);
        let number = if is_hex { i64::from_str_radix(text, 16).ok() } else { number(text) };
        if self.numbers_tiles_from_zero() {
            return number.filter(|n| (0..cells).contains(n)).map(|n| ((n + 1) % cells) as u8);
        }
        let given = self.blank.and_then(Blank::number).map(i64::from);
        match number {
            Some(tile) if (1..cells).contains(&tile) => Some(tile as u8),
            Some(_) => [Some(-1), Some(0), Some(cells), given].contains(&number).then_some(0),
            None => atom::is_blank(text).then_some(0),
        }
    }

    pub(super) fn numbers_tiles_from_zero(self) -> bool {
        self.blank.is_some_and(|blank| blank.numbers_tiles_from_zero(self.size))
    }
}

/// Fills `cells` up to the token that makes them `wanted`, and gives the number of tokens used. Of
/// the spare tokens, only the one at `spare` is a cell.
pub(super) fn gather<'a>(
    tokens: &[Token<'a>],
    spare: Option<usize>,
    packed: bool,
    wanted: usize,
    cells: &mut Vec<Cell<'a>>,
) -> usize {
    cells.clear();
    let mut gap = Gap::None;
    for (at, token) in tokens.iter().enumerate() {
        gap = gap.max(token.gap);
        if token.is_spare && spare != Some(at) {
            continue;
        }
        if packed && !token.text.is_empty() {
            let signs = without_spreadsheet_digits(token.text).split_inclusive(|_| true);
            cells.extend(signs.take(TOO_MANY).map(|sign| (sign, std::mem::take(&mut gap))));
        } else {
            cells.push((token.text, std::mem::take(&mut gap)));
        }
        if cells.len() >= wanted {
            return at + 1;
        }
    }
    tokens.len()
}

/// All the cells of tokens that may make no board.
pub(super) fn all<'a>(tokens: &[Token<'a>], size: Option<Size>) -> Vec<Cell<'a>> {
    let mut cells = Vec::with_capacity(tokens.len().max(16));
    gather(tokens, None, seem_packed(tokens, size), TOO_MANY, &mut cells);
    cells
}

/// A spreadsheet takes a packed board for a number, and writes `0.12345678` or `123456780.0`.
fn without_spreadsheet_digits(text: &str) -> &str {
    match text.split_once('.') {
        Some(("0", tiles)) if tiles.len() == 8 => &text[1..],
        Some((cells, "0" | "00")) if cells.len() == 9 => cells,
        _ => text,
    }
}

/// Whether these tokens hold several cells each, as far as can be told without a valid board.
pub(super) fn seem_packed(tokens: &[Token<'_>], size: Option<Size>) -> bool {
    let highest = size.map_or(99, |size| 2 * size.cells() as i64);
    let is_cell = |token: &&Token<'_>| match number(token.text) {
        Some(number) => number <= highest && (token.text.len() != 3 || token.text.contains('.')),
        None => atom::is_blank(token.text),
    };
    let is_long =
        |token: &Token<'_>| token.text.len() + 2 >= size.map_or(9, Size::cells).clamp(6, 9);
    tokens.iter().filter(|token| !token.is_spare).count() == 1
        || 2 * tokens.iter().filter(is_cell).count() < tokens.len()
        || tokens.iter().any(|token| is_long(token) && !is_cell(&token))
}

/// The number of the size's tiles, up to 9, whose digit is somewhere in the tokens.
pub(super) fn distinct_tiles(tokens: &[Token<'_>], size: Size) -> usize {
    let occurs = |tile: &u8| tokens.iter().any(|token| token.text.as_bytes().contains(tile));
    (b'1'..=b'9').take(size.tiles()).filter(occurs).count()
}

/// A quick test, which most rows and titles fail, of whether there may be a board of so many cells.
pub(super) fn have_digits_for(tokens: &[Token<'_>], cells: usize) -> bool {
    let mut digits = tokens.iter().flat_map(|token| token.text.bytes()).filter(u8::is_ascii_digit);
    digits.clone().count() >= (cells - 1).min(9)
        && (cells <= 9 || digits.any(|digit| digit == b'9'))
}

/// The numbers of cells that a board among these tokens may have, from the most down. One that is
/// too large to be packed shows its tiles as numbers.
pub(super) fn possible_counts(tokens: &[Token<'_>]) -> impl Iterator<Item = usize> {
    let numbers = tokens
        .iter()
        .filter(|_| tokens.len() >= MOST_PACKED)
        .filter_map(|token| number(token.text));
    let seen = numbers.filter(|n| (0..64).contains(n)).fold(1u64, |seen, n| seen | 1 << n);
    // Tiles that count from 0 end at two less than the cells.
    let most = (seen.trailing_ones() as usize + 1).clamp(MOST_PACKED, MAX_CELLS);
    (4..=most).rev().filter(|&cells| have_digits_for(tokens, cells))
}

/// Whether these are most of a board's tiles, or a long number that a spreadsheet made of them.
pub(super) fn resemble_a_board(tokens: &[Token<'_>], size: Size) -> bool {
    let tiles = size.tiles().min(9);
    let has_board_length = |token: &Token<'_>| {
        size.cells() == 9 && token.text.len() == 9 && token.text.contains(['.', 'x', 'X'])
    };
    tokens.len() >= TOO_MANY
        || distinct_tiles(tokens, size) >= (tiles - 2).max(tiles.min(4))
        || tokens.iter().any(|token| atom::is_rounded(token.text) || has_board_length(token))
}
