//! What the records of a text have in common.

use std::ops::Range;

use crate::puzzle::{Board, MAX_TABLE_CELLS, Size};

/// A part of a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    /// A byte that every record has here.
    Literal(u8),
    /// The next cell, in reading order: a tile in decimal, or the blank.
    Cell,
    /// Text that differs from one record to the next.
    Field(Field),
}

/// What a free field may hold. It is always valid UTF-8, with no line end or zero byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field {
    /// From one to this many ASCII digits.
    Digits(u8),
    /// A CSV field, quoted or not, in a table with this delimiter.
    Csv(u8),
    /// A JSON value.
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GoalPlace {
    First,
    Second,
    /// The records hold only starts.
    Fixed(Board),
}

/// Records that differ only in their cells and their free fields.
///
/// Less those fields, all have one length, since every board has the same tiles and one blank.
/// Offsets count in what is left. Within a board, they count each cell as one byte.
#[derive(Clone, Debug)]
pub(crate) struct RecordFormat {
    pub(super) size: Size,
    pub(super) stride: usize,
    /// Offsets, and the bytes that stand there.
    pub(super) literals: Vec<(usize, u8)>,
    /// In the order written.
    pub(super) boards: Vec<BoardFormat>,
    pub(super) goal: GoalPlace,
    /// Each free field, and the bytes between it and the next, which may be in the next record.
    pub(super) fields: Vec<(Field, usize)>,
    /// The bytes before the first free field, and after the last.
    pub(super) head: usize,
    pub(super) tail: usize,
}

#[derive(Clone, Debug)]
pub(super) struct BoardFormat {
    pub(super) offsets: [usize; MAX_TABLE_CELLS],
    pub(super) blank: Vec<u8>,
    /// The bytes beyond one a cell, which `10` or `null` take.
    pub(super) extra: usize,
}

impl RecordFormat {
    /// The most bytes outside free fields. Past this, a transposed block would leave the caches.
    pub(crate) const LONGEST: usize = 1024;

    /// `blanks` spell the blank of each board in `pieces`. `None` if the kernel can't take such
    /// records.
    pub(crate) fn new(
        size: Size,
        pieces: &[Piece],
        blanks: &[&[u8]],
        goal: GoalPlace,
    ) -> Option<Self> {
        if !size.has_whole_table() {
            return None;
        }
        let board = |blank: &&[u8]| BoardFormat {
            offsets: [0; _],
            blank: blank.to_vec(),
            extra: blank.len() - 1 + size.tiles().saturating_sub(9),
        };
        let mut boards: Vec<_> = blanks.iter().map(board).collect();
        let (mut literals, mut fields) = (Vec::new(), Vec::new());
        let (mut at, mut cells) = (0, 0);
        for (number, &piece) in pieces.iter().enumerate() {
            let (board, cell) = (cells / size.cells(), cells % size.cells());
            // Where cells move about, only a literal can tell where one ends.
            let is_loose = cell > 0 && boards[board].extra > 0;
            match piece {
                Piece::Field(_) if is_loose => return None,
                Piece::Cell if is_loose && pieces[number - 1] == Piece::Cell => return None,
                Piece::Field(field) => fields.push((field, at)),
                Piece::Literal(byte) => {
                    literals.push((at, byte));
                    at += 1;
                }
                Piece::Cell => {
                    boards[board].offsets[cell] = at;
                    at += 1 + if cell == size.tiles() { boards[board].extra } else { 0 };
                    cells += 1;
                }
            }
        }
        let [head, last] =
            [fields.first(), fields.last()].map(|field| field.map_or(0, |field| field.1));
        let (tail, mut next) = (at - last, at + head);
        for (_, place) in fields.iter_mut().rev() {
            (*place, next) = (next - *place, *place);
        }
        let format = Self { size, stride: at, literals, boards, goal, fields, head, tail };
        (at <= Self::LONGEST).then_some(format)
    }

    /// Where each board is, from its first cell to its last, once the free fields are cut out.
    pub(crate) fn board_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let last = self.size.tiles();
        self.boards.iter().map(move |board| board.offsets[0]..board.offsets[last] + board.extra + 1)
    }

    /// The class of each free field.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().map(|&(field, _)| field)
    }

    /// Whether every record is ASCII.
    pub(crate) fn is_ascii(&self) -> bool {
        self.fields.is_empty() && self.literals.iter().all(|(_, byte)| byte.is_ascii())
    }

    /// The length of every record, unless they have free fields.
    pub(crate) fn fixed_len(&self) -> Option<usize> {
        self.fields.is_empty().then_some(self.stride)
    }
}
