//! Reads a record whose cells stand at fixed places, among bytes that never change.

use super::pattern::Boards;
use crate::kernel::{GoalCells, LONGEST_RECORD, Template};
use crate::puzzle::{Board, MAX_CELLS, Size};

const NO_CELL: u8 = 15;
/// The bytes that stand in for `10` and `11`.
const TEN: u8 = 0xfa;
/// The longest record that can be squeezed.
const SQUEEZED: usize = 128;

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
        for tile in 1..=size.tiles() as u8 {
            cell_of[usize::from(if tile < 10 { b'0' + tile } else { TEN + (tile - 10) })] = tile;
        }
        blanks
            .iter()
            .filter(|blank| blank.len() == 1)
            .for_each(|blank| cell_of[usize::from(blank[0])] = 0);
        Self { size, cell_of, offsets, literals, words, len }
    }

    /// The boards that begin `bytes`, in the order written, and their length.
    #[inline]
    pub(super) fn read(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        // With the number of cells known, the loops over them unroll.
        let boards = match self.size.cells() {
            4 => self.read_fixed::<4>(bytes),
            6 => self.read_fixed::<6>(bytes),
            8 => self.read_fixed::<8>(bytes),
            9 => self.read_fixed::<9>(bytes),
            10 => self.read_fixed::<10>(bytes),
            _ => return self.read_squeezed(bytes),
        };
        Some((boards?, self.len))
    }

    #[inline]
    fn read_fixed<const CELLS: usize>(&self, bytes: &[u8]) -> Option<Boards> {
        let bytes = bytes.get(..self.len)?;
        let board = |offsets: &[usize; CELLS]| {
            let (mut cells, mut seen) = ([0; MAX_CELLS], 0u32);
            for (cell, &at) in cells.iter_mut().zip(offsets) {
                *cell = self.cell_of[usize::from(*bytes.get(at)?)];
                seen |= 1 << *cell;
            }
            (seen + 1 == 1 << CELLS).then(|| Board::new_unchecked(self.size, cells))
        };
        let holds = |&(at, mask, expected): &(usize, u64, u64)| match bytes[at..].first_chunk() {
            Some(&word) => u64::from_le_bytes(word) & mask == expected,
            None => self.literals.iter().all(|&(at, byte)| bytes[at] == byte),
        };
        match self.offsets.as_chunks().0 {
            _ if !self.words.iter().all(holds) => None,
            [first, second] => Some((board(first)?, Some(board(second)?))),
            only => Some((board(only.first()?)?, None)),
        }
    }

    /// Squeezes each `10` and `11` into one byte, which gives every cell a fixed place. A record
    /// has room for just that many stand-ins, so none can come from the input.
    fn read_squeezed(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        const LOW_BITS: u64 = u64::MAX / 0xff;
        const HIGH_BITS: u64 = LOW_BITS << 7;
        let longs = self.offsets.len() / MAX_CELLS * 2;
        let len = Some(self.len + longs).filter(|&len| len <= SQUEEZED.min(bytes.len()))?;
        let padded = (bytes.len() < 2 * SQUEEZED).then(|| {
            let mut padded = [0; 2 * SQUEEZED];
            padded[..len].copy_from_slice(&bytes[..len]);
            padded
        });
        let text = padded.as_ref().or(bytes.first_chunk())?;

        // A bit for each byte that is `1` before `0` or `1`, eight bytes at a time.
        let word =
            |at: usize| u64::from_le_bytes(*text[at..].first_chunk().expect("the text is padded"));
        let mut places = (0..len.div_ceil(8)).rev().fold(0u128, |places, number| {
            let differs = (word(8 * number) ^ (LOW_BITS * 0x31))
                | (word(8 * number + 1) & !LOW_BITS ^ (LOW_BITS * 0x30));
            let matches = !(((differs & !HIGH_BITS) + !HIGH_BITS) | differs) & HIGH_BITS;
            places << 8 | u128::from(matches.wrapping_mul(0x0002_0408_1020_4081) >> 56)
        });
        let mut squeezed = *text;
        for dropped in 0..longs {
            let at = Some(places.trailing_zeros() as usize).filter(|&at| at + 1 < len)?;
            places &= !(3 << at);
            squeezed[at - dropped..][..SQUEEZED].copy_from_slice(&text[at + 1..][..SQUEEZED]);
            squeezed[at - dropped] = TEN + (text[at + 1] & 1);
        }
        Some((self.read_fixed::<MAX_CELLS>(&squeezed)?, len))
    }

    /// The same for the kernel, which takes 3x3 records of one length.
    pub(super) fn template(&self, goal_first: bool, fixed_goal: Option<Board>) -> Option<Template> {
        let blanks: Vec<_> =
            (0..=u8::MAX).filter(|&byte| self.cell_of[usize::from(byte)] == 0).collect();
        if self.size != Size::THREE_BY_THREE || self.len > LONGEST_RECORD || blanks.is_empty() {
            return None;
        }
        let offsets: Vec<_> = self.offsets.iter().map(|&at| at as u8).collect();
        let (start, goal) = match *offsets.as_chunks().0 {
            [goal, start] if goal_first => (start, GoalCells::At(goal)),
            [start, goal] => (start, GoalCells::At(goal)),
            [start] => (start, GoalCells::Fixed(fixed_goal?)),
            _ => unreachable!("a record has one board or two"),
        };
        let literals = self.literals.iter().map(|&(at, byte)| (at as u8, byte)).collect();
        Some(Template { stride: self.len, literals, start, goal, blanks })
    }
}
