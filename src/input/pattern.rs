//! A shortcut for records that differ only in their cells.
//!
//! A pattern is guessed from one record, then put to the test: boards with the blank in every cell
//! are written in it, and must read back through the general reader. Only the spellings of the
//! blank that pass are kept. So the shortcut has no rules of its own that could disagree.

use crate::kernel::{GoalCells, LONGEST_RECORD, Template};
use crate::puzzle::{Board, MAX_CELLS, Size};

/// A start, and the goal that is written with it.
pub(super) type Boards = (Board, Option<Board>);

const BLANKS: [&str; 10] = ["0", ".", "x", "X", "_", "9", "-1", "null", "None", "b"];
const LONGEST_TEXT: usize = 1024;
const NO_CELL: u8 = 15;

pub(super) struct Pattern {
    size: Size,
    /// The bytes before each cell, and after the last.
    gaps: Vec<Vec<u8>>,
    blanks: Vec<&'static [u8]>,
    goal_first: bool,
    /// The cell that each byte stands for by itself, or [`NO_CELL`].
    cell_of: [u8; 256],
    /// Where everything is if each cell takes one byte: the cells, the other bytes, and the end.
    offsets: Vec<usize>,
    literals: Vec<(usize, u8)>,
    len: usize,
}

impl Pattern {
    /// `read` is the general reader, which made `boards` of `text`.
    fn learn(
        text: &[u8],
        boards: Boards,
        mut read: impl FnMut(&[u8]) -> Option<Boards>,
    ) -> Option<Self> {
        let mut pattern = [false, true]
            .into_iter()
            .find_map(|goal_first| Self::guess(text, boards, goal_first))?;
        let size = pattern.size;
        let with_blank_at = |cell: usize| {
            let mut cells = *Board::blank_first(size).padded_cells();
            cells[..size.cells()].rotate_right(cell);
            Board::new_unchecked(size, cells)
        };
        let passes = |blank: &&[u8]| {
            (0..size.cells()).all(|cell| {
                let probe =
                    (with_blank_at(cell), boards.1.map(|_| with_blank_at(size.tiles() - cell)));
                read(&pattern.write(probe, blank)) == Some(probe)
            })
        };
        pattern.blanks = BLANKS.map(str::as_bytes).into_iter().filter(passes).collect();
        for blank in pattern.blanks.iter().filter(|blank| blank.len() == 1) {
            pattern.cell_of[usize::from(blank[0])] = 0;
        }
        (pattern.read(text) == Some((boards, text.len()))).then_some(pattern)
    }

    /// Finds each cell in turn, never passing a digit.
    fn guess(mut text: &[u8], boards: Boards, goal_first: bool) -> Option<Self> {
        let mut gaps = Vec::new();
        for cell in cells_in_order(boards, goal_first) {
            let tile = cell.to_string();
            let spellings = if cell == 0 { &BLANKS[..] } else { &[tile.as_str()] };
            let spelled_at = |at: usize| {
                spellings.iter().find(|spelling| text[at..].starts_with(spelling.as_bytes()))
            };
            let at = (0..text.len())
                .find(|&at| text[at].is_ascii_digit() || spelled_at(at).is_some())?;
            gaps.push(text[..at].to_vec());
            text = &text[at + spelled_at(at)?.len()..];
        }
        gaps.push(text.to_vec());
        (!text.iter().any(u8::is_ascii_digit)).then(|| Self::new(boards.0.size(), gaps, goal_first))
    }

    fn new(size: Size, gaps: Vec<Vec<u8>>, goal_first: bool) -> Self {
        let (mut offsets, mut literals) = (Vec::new(), Vec::new());
        for gap in &gaps {
            let at = offsets.last().map_or(0, |cell| cell + 1);
            literals.extend((at..).zip(gap.iter().copied()));
            offsets.push(at + gap.len());
        }
        let len = offsets.pop().expect("a gap follows the last cell");
        let mut cell_of = [NO_CELL; 256];
        (1..=size.tiles().min(9) as u8).for_each(|tile| cell_of[usize::from(b'0' + tile)] = tile);
        Self { size, gaps, blanks: Vec::new(), goal_first, cell_of, offsets, literals, len }
    }

    fn write(&self, boards: Boards, blank: &[u8]) -> Vec<u8> {
        let mut text = self.gaps[0].clone();
        for (cell, gap) in cells_in_order(boards, self.goal_first).zip(&self.gaps[1..]) {
            if cell == 0 {
                text.extend(blank)
            } else {
                text.extend(cell.to_string().bytes())
            }
            text.extend(gap);
        }
        text
    }

    /// The boards that begin `bytes`, and their length, if they fit the pattern.
    #[inline]
    fn read(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let (boards, len) = self.read_fixed(bytes).or_else(|| self.read_in_turn(bytes))?;
        match boards {
            (goal, Some(start)) if self.goal_first => Some(((start, Some(goal)), len)),
            _ => Some((boards, len)),
        }
    }

    #[inline]
    fn read_fixed(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let bytes = bytes.get(..self.len).filter(|_| self.size.tiles() < 10)?;
        let board = |offsets: &[usize]| {
            self.board(offsets.iter().map(|&at| self.cell_of[usize::from(bytes[at])]))
        };
        let (first, second) = self.offsets.split_at(self.size.cells());
        let boards = (board(first)?, if second.is_empty() { None } else { Some(board(second)?) });
        self.literals.iter().all(|&(at, byte)| bytes[at] == byte).then_some((boards, self.len))
    }

    /// For cells of any length.
    fn read_in_turn(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let (last_gap, gaps) = self.gaps.split_last()?;
        let mut at = 0;
        let mut board = |gaps: &[Vec<u8>]| {
            self.board(
                gaps.iter().map(|gap| self.read_cell(bytes, &mut at, gap).unwrap_or(NO_CELL)),
            )
        };
        let (first, second) = gaps.split_at(self.size.cells());
        let boards = (board(first)?, if second.is_empty() { None } else { Some(board(second)?) });
        pass(bytes, &mut at, last_gap).map(|()| (boards, at))
    }

    #[inline]
    fn read_cell(&self, bytes: &[u8], at: &mut usize, gap: &[u8]) -> Option<u8> {
        pass(bytes, at, gap)?;
        let cell = self.cell_of[usize::from(*bytes.get(*at)?)];
        if cell == NO_CELL {
            return self.blanks.iter().find_map(|blank| pass(bytes, at, blank)).map(|()| 0);
        }
        // Tiles 10 and 11 come at random, so a branch would be mispredicted.
        let next = bytes.get(*at + 1).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
        let is_long = (self.size.tiles() > 9) & (cell == 1) & (next < 2);
        *at += 1 + usize::from(is_long);
        Some(cell + u8::from(is_long) * (9 + (next & 1)))
    }

    /// Gathers the cells in a register: a board read whole just after byte-wise writes would stall.
    #[inline]
    fn board(&self, cells: impl Iterator<Item = u8>) -> Option<Board> {
        let (mut packed, mut seen) = (0u128, 0u32);
        for cell in cells {
            packed = packed >> 8 | u128::from(cell) << 120;
            seen |= 1 << cell;
        }
        let bytes = (packed >> (8 * (16 - self.size.cells()))).to_le_bytes();
        let cells = *bytes.first_chunk::<MAX_CELLS>()?;
        (seen + 1 == 1 << self.size.cells()).then(|| Board::new_unchecked(self.size, cells))
    }

    /// The same pattern for the kernel, which takes 3x3 records of one length.
    pub(super) fn template(&self, fixed_goal: Option<Board>) -> Option<Template> {
        let blanks: Vec<_> =
            (0..=u8::MAX).filter(|&byte| self.cell_of[usize::from(byte)] == 0).collect();
        if self.size != Size::THREE_BY_THREE || self.len > LONGEST_RECORD || blanks.is_empty() {
            return None;
        }
        let offsets: Vec<_> = self.offsets.iter().map(|&at| at as u8).collect();
        let (start, goal) = match *offsets.as_chunks().0 {
            [goal, start] if self.goal_first => (start, GoalCells::At(goal)),
            [start, goal] => (start, GoalCells::At(goal)),
            [start] => (start, GoalCells::Fixed(fixed_goal?)),
            _ => unreachable!("a record has one board or two"),
        };
        let literals = self.literals.iter().map(|&(at, byte)| (at as u8, byte)).collect();
        Some(Template { stride: self.len, literals, start, goal, blanks })
    }
}

/// Steps over `expected`. It is a few bytes at most, too short to be worth a call to `memcmp`.
#[inline]
fn pass(bytes: &[u8], at: &mut usize, expected: &[u8]) -> Option<()> {
    let found = bytes.get(*at..*at + expected.len())?;
    found.iter().zip(expected).all(|(a, b)| a == b).then(|| *at += expected.len())
}

fn cells_in_order((start, goal): Boards, goal_first: bool) -> impl Iterator<Item = u8> {
    let boards = if goal_first { [goal, Some(start)] } else { [Some(start), goal] };
    boards.into_iter().flatten().flat_map(|board| board.cells().to_vec())
}

/// Keeps a pattern, and learns another when it misses too often.
#[derive(Default)]
pub(super) struct Learner {
    pub(super) pattern: Option<Pattern>,
    misses: u32,
    lessons: u32,
}

impl Learner {
    /// Counts a record that took the slow way, and says whether a new pattern came of it. Lessons
    /// cost about a hundred records each, so they grow rarer.
    pub(super) fn missed(
        &mut self,
        text: &[u8],
        boards: Boards,
        read: impl FnMut(&[u8]) -> Option<Boards>,
    ) -> bool {
        self.misses += 1;
        if self.misses < 16 << self.lessons.min(8) || text.len() > LONGEST_TEXT {
            return false;
        }
        (self.misses, self.lessons) = (0, self.lessons + 1);
        Pattern::learn(text, boards, read).map(|pattern| self.pattern = Some(pattern)).is_some()
    }

    #[inline]
    pub(super) fn read(&mut self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let found = self.pattern.as_ref()?.read(bytes)?;
        self.hit();
        Some(found)
    }

    #[inline]
    pub(super) fn read_whole(&mut self, bytes: &[u8]) -> Option<Boards> {
        self.read(bytes).filter(|&(_, len)| len == bytes.len()).map(|(boards, _)| boards)
    }

    /// Keeps a few odd records among many from replacing a good pattern.
    #[inline]
    pub(super) fn hit(&mut self) {
        self.misses = self.misses.saturating_sub(1);
    }
}
