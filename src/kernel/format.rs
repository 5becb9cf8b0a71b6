//! What the records of a text have in common, so that the kernel can check them without parsing.
//!
//! A format is made from a list of [`RecordPiece`]s. For lines such as `85,123.46758⏎` they are:
//!
//! ```text
//! Field(Csv(b','))  Literal(b',')  Cell × 9  Literal(b'\n')
//! ```
//!
//! A *free field* is one whose text varies from record to record, as the id does here. Without
//! those, all records have one length, the *stride*, since every board has the same tiles and one
//! blank. `bulk/learn.rs` finds the pieces.

use std::ops::Range;

use crate::puzzle::{Board, MAX_TABLE_CELLS, Size};

/// A part of a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RecordPiece {
    /// A byte that every record has here.
    Literal(u8),
    /// The next cell, in reading order: a tile in decimal, or the blank.
    Cell,
    /// A free field.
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

/// Which of a record's two boards is the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GoalPlace {
    First,
    Second,
    /// Neither: the records hold only starts, and this is the goal of them all.
    Fixed(Board),
}

/// The layout of records that differ only in their cells and their free fields.
///
/// Offsets are into a record from which the free fields have been cut out. Within a board they
/// count each cell as one byte, which `wide_cells` makes true.
#[derive(Clone, Debug)]
pub(crate) struct RecordFormat {
    pub(super) size: Size,
    /// The length of a record without its free fields.
    pub(super) stride: usize,
    /// The offset and value of each byte that all records share.
    pub(super) literals: Vec<(usize, u8)>,
    /// The one or two boards, in the order written.
    pub(super) boards: Vec<BoardFormat>,
    pub(super) goal: GoalPlace,
    pub(super) fields: Vec<FieldFormat>,
    /// The number of bytes before the first free field.
    pub(super) head: usize,
    /// The number of bytes after the last free field.
    pub(super) tail: usize,
    pub(super) needs_reader: NeedsReader,
}

/// One free field of a record.
#[derive(Clone, Copy, Debug)]
pub(super) struct FieldFormat {
    pub(super) kind: Field,
    /// The number of bytes from its end to the next free field, which may be in the next record.
    pub(super) gap: usize,
}

/// Whether a JSON value in a free field could change what its record means, as a nested
/// `{"goal": …}` does. The kernel leaves such a record to the general reader.
pub(crate) type NeedsReader = fn(&str) -> bool;

/// One board of a record.
#[derive(Clone, Debug)]
pub(super) struct BoardFormat {
    /// The offset of each cell.
    pub(super) offsets: [usize; MAX_TABLE_CELLS],
    /// How the blank is spelled.
    pub(super) blank: Vec<u8>,
    /// The bytes that wide cells take beyond one each: 1 for `10`, 1 for `11`, 3 for `null`.
    pub(super) extra: usize,
}

impl BoardFormat {
    fn new(size: Size, blank: &[u8]) -> Self {
        let two_digit_tiles = size.tiles().saturating_sub(9);
        Self { offsets: [0; _], blank: blank.to_vec(), extra: blank.len() - 1 + two_digit_tiles }
    }
}

impl RecordFormat {
    /// The most bytes outside free fields. With more, a transposed block would not stay in the
    /// cache.
    pub(crate) const LONGEST: usize = 1024;

    /// The format with these pieces, or `None` if the kernel can't take such records. `blanks` has
    /// the spelling of the blank for each board.
    pub(crate) fn new(
        size: Size,
        pieces: &[RecordPiece],
        blanks: &[&[u8]],
        goal: GoalPlace,
        needs_reader: NeedsReader,
    ) -> Option<Self> {
        if !size.has_whole_table() {
            return None;
        }
        let mut boards: Vec<_> = blanks.iter().map(|blank| BoardFormat::new(size, blank)).collect();
        let mut literals = Vec::new();
        let mut field_offsets = Vec::new();
        let mut offset = 0;
        let mut cells_seen = 0;
        for (number, &piece) in pieces.iter().enumerate() {
            let board = cells_seen / size.cells();
            let cell = cells_seen % size.cells();
            // In a board with wide cells, offsets vary from record to record. So no field can be
            // cut out of it, and its cells need a literal between them to show where each ends.
            let is_within_wide_board = cell > 0 && boards[board].extra > 0;
            match piece {
                RecordPiece::Field(_) if is_within_wide_board => return None,
                RecordPiece::Cell
                    if is_within_wide_board && pieces[number - 1] == RecordPiece::Cell =>
                {
                    return None;
                }
                RecordPiece::Field(kind) => field_offsets.push((kind, offset)),
                RecordPiece::Literal(byte) => {
                    literals.push((offset, byte));
                    offset += 1;
                }
                RecordPiece::Cell => {
                    boards[board].offsets[cell] = offset;
                    offset += 1;
                    cells_seen += 1;
                    if cell == size.tiles() {
                        offset += boards[board].extra;
                    }
                }
            }
        }
        let stride = offset;
        if stride > Self::LONGEST {
            return None;
        }

        let head = field_offsets.first().map_or(0, |&(_, offset)| offset);
        let tail = stride - field_offsets.last().map_or(0, |&(_, offset)| offset);
        let mut fields = Vec::new();
        for (number, &(kind, offset)) in field_offsets.iter().enumerate() {
            let gap = match field_offsets.get(number + 1) {
                Some(&(_, next)) => next - offset,
                None => tail + head,
            };
            fields.push(FieldFormat { kind, gap });
        }
        Some(Self { size, stride, literals, boards, goal, fields, head, tail, needs_reader })
    }

    /// Where each board is, from its first cell to its last, once the free fields are cut out.
    pub(crate) fn board_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let last = self.size.tiles();
        self.boards.iter().map(move |board| board.offsets[0]..board.offsets[last] + board.extra + 1)
    }

    /// The kind of each free field.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> {
        self.fields.iter().map(|field| field.kind)
    }

    /// Whether every record in this format is sure to be ASCII.
    pub(crate) fn is_ascii(&self) -> bool {
        self.fields.is_empty() && self.literals.iter().all(|(_, byte)| byte.is_ascii())
    }

    /// The length of every record, unless they have free fields.
    pub(crate) fn fixed_len(&self) -> Option<usize> {
        self.fields.is_empty().then_some(self.stride)
    }
}
