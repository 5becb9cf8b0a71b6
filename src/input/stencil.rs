//! Reads a record whose cells stand at fixed places, among bytes that never change.

use super::pattern::Boards;
use crate::puzzle::{Board, Size};

const NO_CELL: u8 = 15;

pub(super) struct Stencil {
    size: Size,
    /// The cell that each byte stands for, or [`NO_CELL`].
    cell_of: [u8; 256],
    offsets: Vec<usize>,
    literals: Vec<(usize, u8)>,
    /// The literals again, eight bytes at a time: an offset, a mask, and what it must leave.
    words: Vec<(usize, u64, u64)>,
    len: usize,
}

impl Stencil {
    /// `gaps` are the bytes before each cell, and after the last.
    pub(super) fn new(size: Size, gaps: &[Vec<u8>], blanks: &[&[u8]]) -> Self {
        let (mut offsets, mut literals) = (Vec::new(), Vec::new());
        for gap in gaps {
            let at = offsets.last().map_or(0, |cell| cell + 1);
            literals.extend((at..).zip(gap.iter().copied()));
            offsets.push(at + gap.len());
        }
        let len: usize = offsets.pop().expect("a gap follows the last cell");
        let word = |first: usize| {
            let within = literals.iter().filter(|(at, _)| (first..first + 8).contains(at));
            within.fold((first, 0, 0), |(_, mask, bytes), &(at, byte)| {
                (
                    first,
                    mask | 0xff << (8 * (at - first)),
                    bytes | u64::from(byte) << (8 * (at - first)),
                )
            })
        };
        let words = (0..len)
            .step_by(8)
            .map(|at| word(at.min(len.saturating_sub(8))))
            .filter(|word| word.1 != 0)
            .collect();

        let mut cell_of = [NO_CELL; 256];
        for tile in 1..=size.tiles().min(9) as u8 {
            cell_of[usize::from(b'0' + tile)] = tile;
        }
        blanks
            .iter()
            .filter(|blank| blank.len() == 1)
            .for_each(|blank| cell_of[usize::from(blank[0])] = 0);
        Self { size, cell_of, offsets, literals, words, len }
    }

    /// The boards that begin `bytes`, in the order written, and their length.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        // With the number of cells known, the loops over them unroll.
        let boards = match self.size.cells() {
            4 => self.read_fixed::<4>(bytes),
            6 => self.read_fixed::<6>(bytes),
            8 => self.read_fixed::<8>(bytes),
            9 => self.read_fixed::<9>(bytes),
            10 => self.read_fixed::<10>(bytes),
            // The tiles 10 and 11 move the cells after them.
            _ => None,
        };
        Some((boards?, self.len))
    }

    #[inline(always)]
    fn read_fixed<const CELLS: usize>(&self, bytes: &[u8]) -> Option<Boards> {
        let bytes = bytes.get(..self.len)?;
        let holds = |&(at, mask, expected): &(usize, u64, u64)| match bytes[at..].first_chunk() {
            Some(&word) => u64::from_le_bytes(word) & mask == expected,
            None => self.literals.iter().all(|&(at, byte)| bytes[at] == byte),
        };
        match self.offsets.as_chunks().0 {
            _ if !self.words.iter().all(holds) => None,
            [first, second] => {
                Some((self.board::<CELLS>(bytes, first)?, Some(self.board(bytes, second)?)))
            }
            only => Some((self.board(bytes, only.first()?)?, None)),
        }
    }

    /// Gathers the cells in a word. Stored one by one, they would stall the copy that follows.
    #[inline(always)]
    fn board<const CELLS: usize>(&self, bytes: &[u8], offsets: &[usize; CELLS]) -> Option<Board> {
        let (mut cells, mut seen) = (0u128, 0u32);
        for (place, &at) in offsets.iter().enumerate() {
            let cell = self.cell_of[usize::from(*bytes.get(at)?)];
            cells |= u128::from(cell) << (8 * place);
            seen |= 1 << cell;
        }
        let cells = *cells.to_le_bytes().first_chunk()?;
        (seen + 1 == 1 << CELLS).then(|| Board::new_unchecked(self.size, cells))
    }
}
