//! From a record that the general reader has read to the kernel's [`RecordFormat`].
//!
//! A format is guessed from one record, then put to the test: other boards and other fields are
//! written in it, and must come back through the general reader. So the kernel has no rules of its
//! own about what a record means.

use std::ops::Range;

use crate::kernel::{Field, GoalPlace, Piece, RecordFormat};
use crate::puzzle::{Board, MAX_CELLS};

/// A start, and the goal that is written with it.
pub(super) type Boards = (Board, Option<Board>);

/// The spellings of the blank that are looked for.
const BLANKS: [&str; 13] =
    ["0", ".", "x", "X", "_", "9", "12", "-1", "null", "None", "b", "*", "#"];

/// A record, and what the general reader made of it.
pub(super) struct Sample<'a> {
    pub(super) text: &'a [u8],
    pub(super) boards: Boards,
    /// The fields that hold no board, from left to right.
    pub(super) fields: &'a [(Range<usize>, Field)],
}

impl Sample<'_> {
    /// `read` runs the general reader on a text, and gives its boards if it is one whole record.
    pub(super) fn learn(
        &self,
        fixed_goal: Option<Board>,
        mut read: impl FnMut(&[u8]) -> Option<Boards>,
    ) -> Option<RecordFormat> {
        let (start, size) = (self.boards.0, self.boards.0.size());
        let places = match self.boards.1 {
            Some(_) => vec![GoalPlace::Second, GoalPlace::First],
            None => vec![GoalPlace::Fixed(fixed_goal?)],
        };
        // With the blank in every cell in turn, every cell holds every tile once.
        let rotated = |by: usize| {
            let mut cells = [0; MAX_CELLS];
            cells[..size.cells()].copy_from_slice(start.cells());
            cells[..size.cells()].rotate_right(by);
            Board::new_unchecked(size, cells)
        };
        places.into_iter().find_map(|place| {
            let (pieces, blanks) = self.pieces(&written(self.boards, place))?;
            let format = RecordFormat::new(size, &pieces, &blanks, place)?;
            let reads_back = |by: usize| {
                let probe = (rotated(by), self.boards.1.map(|_| rotated(size.tiles() - by)));
                read(&write(&pieces, &written(probe, place), &blanks)) == Some(probe)
            };
            (0..size.cells()).all(reads_back).then_some(format)
        })
    }

    /// Finds each cell in turn outside the free fields, and how each board spells its blank.
    fn pieces(&self, boards: &[Board]) -> Option<(Vec<Piece>, Vec<&'static [u8]>)> {
        let (mut pieces, mut blanks, mut at) = (Vec::new(), Vec::new(), 0);
        let mut cells = boards.iter().flat_map(Board::cells).peekable();
        let mut fields = self.fields.iter().peekable();
        loop {
            if let Some((span, field)) = fields.next_if(|(span, _)| span.start == at) {
                pieces.push(Piece::Field(*field));
                at = span.end;
                continue;
            }
            let Some(rest @ &[byte, ..]) = self.text.get(at..) else { break };
            let is_in_name =
                matches!(pieces.last(), Some(Piece::Literal(b'A'..=b'Z' | b'_' | b'a'..=b'z')));
            let spelled = match cells.peek() {
                _ if is_in_name => None,
                Some(0) => blank_at(rest).inspect(|blank| blanks.push(*blank)).map(<[u8]>::len),
                Some(tile) => Some(tile.to_string())
                    .filter(|tile| rest.starts_with(tile.as_bytes()))
                    .map(|tile| tile.len()),
                None => None,
            };
            match spelled {
                Some(len) => {
                    pieces.push(Piece::Cell);
                    cells.next();
                    at += len;
                }
                // The meaning of a number beside the boards might depend on them.
                None if byte.is_ascii_digit() && !is_in_name => return None,
                None => {
                    pieces.push(Piece::Literal(byte));
                    at += 1;
                }
            }
        }
        (cells.next().is_none() && fields.next().is_none()).then_some((pieces, blanks))
    }
}

fn blank_at(text: &[u8]) -> Option<&'static [u8]> {
    BLANKS.map(str::as_bytes).into_iter().find(|blank| text.starts_with(blank))
}

/// The boards in the order that a record holds them.
fn written((start, goal): Boards, place: GoalPlace) -> Vec<Board> {
    let boards = if place == GoalPlace::First { [goal, Some(start)] } else { [Some(start), goal] };
    boards.into_iter().flatten().collect()
}

fn write(pieces: &[Piece], boards: &[Board], blanks: &[&[u8]]) -> Vec<u8> {
    let mut cells = boards.iter().zip(blanks).flat_map(|(board, blank)| {
        let spell = |&cell: &u8| if cell == 0 { blank.to_vec() } else { cell.to_string().into() };
        board.cells().iter().map(spell)
    });
    let mut text = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Literal(byte) => text.push(*byte),
            Piece::Cell => text.extend(cells.next().expect("each cell has its piece")),
            // A number is at home in every class of field.
            Piece::Field(_) => text.push(b'7'),
        }
    }
    text
}
