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

pub(super) struct Pattern {
    size: Size,
    /// The bytes before each cell, and after the last.
    gaps: Vec<Vec<u8>>,
    blanks: Vec<&'static [u8]>,
    goal_first: bool,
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
        let pattern = Self { size: boards.0.size(), gaps, blanks: Vec::new(), goal_first };
        (!text.iter().any(u8::is_ascii_digit)).then_some(pattern)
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
    pub(super) fn read(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let (first_gaps, other_gaps) = self.gaps.split_at(self.size.cells());
        let mut at = 0;
        let first = self.read_board(bytes, &mut at, first_gaps)?;
        let (last_gap, second_gaps) = other_gaps.split_last()?;
        let boards = match (second_gaps.is_empty(), self.goal_first) {
            (true, _) => (first, None),
            (false, false) => (first, Some(self.read_board(bytes, &mut at, second_gaps)?)),
            (false, true) => (self.read_board(bytes, &mut at, second_gaps)?, Some(first)),
        };
        pass(bytes, &mut at, last_gap)?;
        Some((boards, at))
    }

    #[inline]
    fn read_board(&self, bytes: &[u8], at: &mut usize, gaps: &[Vec<u8>]) -> Option<Board> {
        let (mut cells, mut seen) = ([0; MAX_CELLS], 0u32);
        let has_tens = gaps.len() > 10;
        for (cell, gap) in cells.iter_mut().zip(gaps) {
            pass(bytes, at, gap)?;
            let digit = bytes.get(*at)?.wrapping_sub(b'0');
            let next = bytes.get(*at + 1).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
            let is_long = has_tens & (digit == 1) & (next < 2);
            if usize::from(digit) < gaps.len().min(10)
                && (digit > 0 || self.blanks.first() == Some(&&b"0"[..]))
            {
                *cell = if is_long { 10 + next } else { digit };
                *at += 1 + usize::from(is_long);
            } else {
                self.blanks.iter().find(|blank| pass(bytes, at, blank).is_some())?;
            }
            seen |= 1 << *cell;
        }
        (seen + 1 == 1 << gaps.len()).then(|| Board::new_unchecked(self.size, cells))
    }

    /// The same pattern for the kernel, which takes 3x3 records of one length.
    pub(super) fn template(&self, fixed_goal: Option<Board>) -> Option<Template> {
        let stride = self.gaps.iter().map(|gap| gap.len() + 1).sum::<usize>() - 1;
        let blanks: Vec<_> =
            self.blanks.iter().filter(|blank| blank.len() == 1).map(|blank| blank[0]).collect();
        if self.size != Size::THREE_BY_THREE || stride > LONGEST_RECORD || blanks.is_empty() {
            return None;
        }
        let (mut literals, mut cells, mut at) = (Vec::new(), Vec::new(), 0);
        for gap in &self.gaps {
            literals.extend((at..).zip(gap.iter().copied()));
            cells.push(at + gap.len() as u8);
            at += gap.len() as u8 + 1;
        }
        let (start, goal) = match *cells.as_chunks().0 {
            [goal, start] if self.goal_first => (start, GoalCells::At(goal)),
            [start, goal] => (start, GoalCells::At(goal)),
            [start] => (start, GoalCells::Fixed(fixed_goal?)),
            _ => unreachable!("a record has one board or two"),
        };
        Some(Template { stride, literals, start, goal, blanks })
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

    /// Keeps a few odd records among many from replacing a good pattern.
    #[inline]
    pub(super) fn hit(&mut self) {
        self.misses = self.misses.saturating_sub(1);
    }
}
