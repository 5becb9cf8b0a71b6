//! From cells to the one board that begins with them, at a given size.
//!
//! Cells are a board if they hold each tile once and one blank, and if their gaps show either no
//! rows or the right ones.

use super::atom::{self, CellValue};
use super::cells::{Unpacked, WrittenCell};
use super::lexer::Gap;
use crate::puzzle::{Blank, Board, MAX_CELLS, Size};

/// The cells of the largest board that can be packed, with a hexadecimal digit for each.
pub(super) const MOST_PACKED: usize = 16;

/// Reads boards of one size.
#[derive(Clone, Copy)]
pub(super) struct BoardParser {
    pub(super) size: Size,
    numbering: TileNumbering,
}

#[derive(Clone, Copy, PartialEq)]
enum TileNumbering {
    /// The blank is 0, -1, the highest number, a character, or this number that the user named.
    FromOne(Option<i8>),
    /// `0 1 2 3 4 5 6 7 8` with `--blank 8`.
    FromZero,
    /// `0 1 2 3 4 5 6 7 -1`.
    FromZeroWithNull,
    /// `123456789abcdef0`.
    Hexadecimal { from_zero: bool },
}

/// A board, and the written cells `first..end` that it took.
#[derive(Clone, Copy)]
pub(super) struct ParsedBoard {
    pub(super) board: Board,
    pub(super) first: usize,
    pub(super) end: usize,
    pub(super) within_rows: Gap,
    pub(super) between_rows: Gap,
}

impl ParsedBoard {
    pub(super) fn is_packed(&self) -> bool {
        self.within_rows == Gap::None
    }

    /// Whether it shows no rows.
    pub(super) fn is_flat(&self) -> bool {
        self.within_rows == self.between_rows
    }

    /// Whether a gap of this kind would be out of place within the board.
    pub(super) fn is_ended_by(&self, gap: Gap) -> bool {
        gap > self.within_rows && gap != self.between_rows && gap != Gap::Slash
    }
}

/// Why some cells make no board. Most attempts fail, so the message is written only when needed.
#[derive(Clone, Copy)]
pub(super) enum CellError {
    Count,
    /// The cell at this index is neither a tile nor a blank.
    NoTile(usize),
    /// The cell at this index repeats this tile, or the blank, which is 0.
    Repeated(usize, u8),
}

/// The values of a board's cells, and the gap before each.
pub(super) struct Permutation {
    values: [u8; MAX_CELLS],
    gaps: [Gap; MAX_CELLS],
    has_empty_cell: bool,
}

impl BoardParser {
    pub(super) fn new(size: Size, blank: Option<Blank>) -> Self {
        if blank.is_some_and(|blank| blank.numbers_tiles_from_zero(size)) {
            return Self { size, numbering: TileNumbering::FromZero };
        }
        Self { size, numbering: TileNumbering::FromOne(blank.and_then(Blank::number)) }
    }

    /// The parser for packed cells that begin with this one. A packed 4x4 board is hexadecimal.
    pub(super) fn for_packed(self, first: Option<&WrittenCell<'_>>) -> Self {
        if self.size.cells() != MOST_PACKED || first.is_none_or(|cell| cell.text.len() < 2) {
            return self;
        }
        let from_zero = self.numbers_tiles_from_zero();
        Self { numbering: TileNumbering::Hexadecimal { from_zero }, ..self }
    }

    pub(super) fn numbers_tiles_from_zero(self) -> bool {
        use TileNumbering::{FromZero, Hexadecimal};
        matches!(self.numbering, FromZero | Hexadecimal { from_zero: true })
    }

    /// The board that begins at the cell `first`, whether its cells are spaced or packed. If there
    /// is none without an optional cell, each of those is tried as the blank.
    pub(super) fn board_at(self, cells: &[WrittenCell<'_>], first: usize) -> Option<ParsedBoard> {
        // The first cell often rules out one of the two: `7` is not packed, and `123.4` is not spaced.
        let spellings: &[bool] = match cells.get(first)? {
            WrittenCell { value: CellValue::Number(_), text, .. } if text.len() == 1 => &[false],
            WrittenCell { value: CellValue::Other, .. } => &[true],
            _ => &[false, true],
        };
        let attempt = |optional| {
            spellings.iter().find_map(|&is_packed| self.attempt(cells, first, is_packed, optional))
        };
        attempt(None).or_else(|| {
            let near = cells[first..].iter().take(2 * self.size.cells()).enumerate();
            let before_a_word = near.take_while(|(at, cell)| *at == 0 || cell.gap != Gap::Word);
            before_a_word.filter(|(_, cell)| cell.is_optional).find_map(|(at, _)| attempt(Some(at)))
        })
    }

    fn attempt(
        self,
        cells: &[WrittenCell<'_>],
        first: usize,
        is_packed: bool,
        optional: Option<usize>,
    ) -> Option<ParsedBoard> {
        let own = &cells[first..];
        let parser =
            if is_packed { self.for_packed(own.iter().find(|c| !c.is_optional)) } else { self };
        let mut unpacked = Unpacked::new(own, is_packed, optional);
        let counts_from_one = matches!(parser.numbering, TileNumbering::FromOne(_));
        let permutation = match parser.permutation(&mut unpacked) {
            Ok(permutation) => permutation,
            // What seems a second blank may be the tile 0, as in `0 1 2 -1`.
            Err(CellError::Repeated(_, 0)) if counts_from_one => {
                unpacked = Unpacked::new(own, is_packed, optional);
                let from_zero = Self { numbering: TileNumbering::FromZeroWithNull, ..self };
                from_zero.permutation(&mut unpacked).ok()?
            }
            Err(_) => return None,
        };
        let end = first + unpacked.used()?;
        let (within_rows, between_rows) = self.gaps_of_rows(&permutation.gaps)?;
        // If the blank is an empty cell or a bullet, and the rows have another, either could be it.
        let bullet = optional.map(|at| own[at].text).filter(|text| !text.is_empty());
        let empty_cell = (permutation.has_empty_cell && between_rows > within_rows).then_some("");
        if let Some(blank) = bullet.or(empty_cell) {
            let joins = |at: usize| at > 0 && cells.get(at).is_some_and(|c| c.gap <= within_rows);
            let rows = &cells[first - usize::from(joins(first))..end + usize::from(joins(end))];
            if rows.iter().filter(|cell| cell.text == blank).count() > 1 {
                return None;
            }
        }
        let board = Board::new_unchecked(self.size, permutation.values);
        Some(ParsedBoard { board, first, end, within_rows, between_rows })
    }

    /// The gap within the first row and the one after it, if all gaps are alike or are wider
    /// exactly between the rows.
    fn gaps_of_rows(self, gaps: &[Gap]) -> Option<(Gap, Gap)> {
        let gaps = &gaps[..self.size.cells()];
        let first_gaps = (gaps[1], gaps[self.size.cols()]);
        if gaps[1..].iter().all(|&gap| gap == gaps[1]) {
            return (gaps[1] != Gap::Word).then_some(first_gaps);
        }
        let rows = gaps.chunks(self.size.cols());
        let within = rows.clone().flat_map(|row| &row[1..]);
        let widest = *within.clone().max()?;
        let is_half_packed = within.min() == Some(&Gap::None) && widest > Gap::None;
        let are_rows = rows.skip(1).all(|row| widest < row[0] && row[0] < Gap::Word);
        (are_rows && !is_half_packed).then_some(first_gaps)
    }

    /// Takes as many cells as a board has, and stops at the first that doesn't belong.
    #[inline]
    pub(super) fn permutation<'a>(
        self,
        cells: &mut impl Iterator<Item = WrittenCell<'a>>,
    ) -> Result<Permutation, CellError> {
        let mut found = Permutation {
            values: [0; MAX_CELLS],
            gaps: [Gap::None; MAX_CELLS],
            has_empty_cell: false,
        };
        let mut seen = 0u64;
        let mut dotted_cells = 0;
        let mut last_dotted = 0;
        for at in 0..self.size.cells() {
            let cell = cells.next().ok_or(CellError::Count)?;
            let value = self.value(&cell).ok_or(CellError::NoTile(at))?;
            if seen >> value & 1 == 1 {
                return Err(CellError::Repeated(at, value));
            }
            seen |= 1 << value;
            found.values[at] = value;
            found.gaps[at] = cell.gap;
            found.has_empty_cell |= cell.text.is_empty();
            if cell.text.len() > 1 && atom::is_dotted(cell.text) {
                dotted_cells += 1;
                last_dotted = at;
            }
        }
        // A single `1.` numbers a list. NumPy would have written every cell so.
        if dotted_cells == 1 { Err(CellError::NoTile(last_dotted)) } else { Ok(found) }
    }

    /// The tile that a cell stands for, or 0 for the blank.
    #[inline(always)]
    pub(super) fn value(self, cell: &WrittenCell<'_>) -> Option<u8> {
        match (self.numbering, cell.value) {
            // Nearly every cell is a tile that means what it says.
            (TileNumbering::FromOne(_), CellValue::Number(tile @ 1..))
                if tile < self.size.cells() as i32 =>
            {
                Some(tile as u8)
            }
            _ => self.other_value(cell.text, cell.value),
        }
    }

    fn other_value(self, text: &str, value: CellValue) -> Option<u8> {
        use CellValue::Number;
        use TileNumbering::{FromOne, FromZero, FromZeroWithNull, Hexadecimal};
        let cells = self.size.cells() as i32;
        let tile = match (self.numbering, value) {
            (Hexadecimal { from_zero }, _) => {
                let numbering = if from_zero { FromZero } else { FromOne(None) };
                let value = i32::from_str_radix(text, 16).map_or(value, Number);
                return Self { numbering, ..self }.other_value(text, value);
            }
            (FromOne(_), Number(tile)) if (1..cells).contains(&tile) => tile,
            (FromOne(_), Number(blank)) if [-1, 0, cells].contains(&blank) => 0,
            (FromOne(Some(named)), Number(blank)) if blank == i32::from(named) => 0,
            (FromOne(_), CellValue::Blank) => 0,
            (FromZero, Number(number)) if (0..cells).contains(&number) => (number + 1) % cells,
            (FromZeroWithNull, Number(number)) if (-1..cells - 1).contains(&number) => number + 1,
            (FromZeroWithNull, _) if matches!(text, "_" | "null" | "None") => 0,
            _ => return None,
        };
        Some(tile as u8)
    }
}
