//! A shortcut for records that differ only in their cells.
//!
//! A pattern is guessed from one record, then put to the test: boards with the blank in every cell
//! are written in it, and must read back through the general reader. Only the spellings of the
//! blank that pass are kept. So the shortcut has no rules of its own that could disagree.

use super::stencil::Stencil;
use crate::puzzle::{Board, MAX_CELLS, Size};

/// A start, and the goal that is written with it.
pub(super) type Boards = (Board, Option<Board>);

const BLANKS: [&str; 10] = ["0", ".", "x", "X", "_", "9", "-1", "null", "None", "b"];

pub(super) struct Pattern {
    size: Size,
    /// The bytes before each cell, and after the last.
    gaps: Vec<Vec<u8>>,
    blanks: Vec<&'static [u8]>,
    goal_first: bool,
    stencil: Stencil,
}

impl Pattern {
    /// `read` is the general reader, which made `boards` of `text`.
    pub(super) fn learn(
        text: &[u8],
        boards: Boards,
        mut read: impl FnMut(&[u8]) -> Option<Boards>,
    ) -> Option<Self> {
        let (gaps, goal_first) = [false, true].into_iter().find_map(|goal_first| {
            Some((gaps_around(cells_in_order(boards, goal_first), text)?, goal_first))
        })?;
        let size = boards.0.size();
        if !size.has_whole_table() {
            return None;
        }
        let with_blank_at = |cell: usize| {
            let mut cells = std::array::from_fn(|at| if at < size.cells() { at as u8 } else { 0 });
            cells[..size.cells()].rotate_right(cell);
            Board::new_unchecked(size, cells)
        };
        let passes = |blank: &&[u8]| {
            (0..size.cells()).all(|cell| {
                let probe =
                    (with_blank_at(cell), boards.1.map(|_| with_blank_at(size.tiles() - cell)));
                read(&write(cells_in_order(probe, goal_first), &gaps, blank)) == Some(probe)
            })
        };
        let blanks: Vec<_> = BLANKS.map(str::as_bytes).into_iter().filter(passes).collect();
        let pattern =
            Self { size, stencil: Stencil::new(size, &gaps, &blanks), gaps, blanks, goal_first };
        (pattern.read(text) == Some((boards, text.len()))).then_some(pattern)
    }

    /// The boards that begin `bytes`, and their length, if they fit the pattern.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let (boards, len) = match self.stencil.read(bytes) {
            Some(found) => found,
            None => self.read_in_turn(bytes)?,
        };
        match boards {
            (goal, Some(start)) if self.goal_first => Some(((start, Some(goal)), len)),
            _ => Some((boards, len)),
        }
    }

    /// For cells such as `10` and `null`, which move those after them.
    fn read_in_turn(&self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let (mut at, tiles) = (0, self.size.tiles());
        let mut board = |gaps: &[Vec<u8>]| {
            let (mut cells, mut seen) = ([0; MAX_CELLS], 0u32);
            for (cell, gap) in cells.iter_mut().zip(gaps) {
                at = after(bytes, at, gap)?;
                (*cell, at) = match bytes[at..] {
                    [b'1', ones @ (b'0' | b'1'), ..] if tiles > 9 => (10 + ones - b'0', at + 2),
                    [digit @ b'1'..=b'9', ..] if usize::from(digit - b'0') <= tiles => {
                        (digit - b'0', at + 1)
                    }
                    _ => (0, self.blanks.iter().find_map(|blank| after(bytes, at, blank))?),
                };
                seen |= 1 << *cell;
            }
            (seen + 1 == 1 << gaps.len()).then(|| Board::new_unchecked(self.size, cells))
        };
        let (last_gap, gaps) = self.gaps.split_last()?;
        let (first, second) = gaps.split_at(self.size.cells());
        let boards = (board(first)?, if second.is_empty() { None } else { Some(board(second)?) });
        after(bytes, at, last_gap).map(|end| (boards, end))
    }
}

/// Finds each cell in turn, never passing a digit.
fn gaps_around(cells: impl Iterator<Item = u8>, mut text: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut gaps = Vec::new();
    for cell in cells {
        let tile = cell.to_string();
        let spellings = if cell == 0 { &BLANKS[..] } else { &[tile.as_str()] };
        let spelled_at = |at: usize| {
            spellings.iter().find(|spelling| text[at..].starts_with(spelling.as_bytes()))
        };
        let at =
            (0..text.len()).find(|&at| text[at].is_ascii_digit() || spelled_at(at).is_some())?;
        gaps.push(text[..at].to_vec());
        text = &text[at + spelled_at(at)?.len()..];
    }
    gaps.push(text.to_vec());
    (!text.iter().any(u8::is_ascii_digit)).then_some(gaps)
}

fn write(cells: impl Iterator<Item = u8>, gaps: &[Vec<u8>], blank: &[u8]) -> Vec<u8> {
    let mut text = gaps[0].clone();
    for (cell, gap) in cells.zip(&gaps[1..]) {
        text.extend(if cell == 0 { blank.to_vec() } else { cell.to_string().into_bytes() });
        text.extend(gap);
    }
    text
}

/// Where `expected` ends, if it stands at `at`. It is too short to be worth a call to `memcmp`.
fn after(bytes: &[u8], at: usize, expected: &[u8]) -> Option<usize> {
    let end = at + expected.len();
    bytes.get(at..end)?.iter().zip(expected).all(|(a, b)| a == b).then_some(end)
}

fn cells_in_order((start, goal): Boards, goal_first: bool) -> impl Iterator<Item = u8> {
    let boards = if goal_first { [goal, Some(start)] } else { [Some(start), goal] };
    boards.into_iter().flatten().flat_map(|board| board.cells().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::boards::{self, Spec};
    use crate::input::options::record;

    #[test]
    fn whatever_a_pattern_takes_the_general_reader_reads_alike() {
        for (size, text) in [
            ("2x2", "1.32"),
            ("3x3", "12345678. 123.46758"),
            ("3x3", "goal: [1, 2, 3, null, 4, 6, 7, 5, 8], start: [8, 6, 7, 2, 5, 4, 3, 0, 1]"),
            ("5x2", "10/23/45/67/89"),
            ("3x4", "1 11 10 0/2 3 4 5/6 7 8 9\t0 1 2 3/4 5 6 7/8 9 11 10"),
            ("2x6", "[[10,1,0,2,3,4],[5,6,7,8,9,11]]"),
        ] {
            let spec = Spec { size: size.parse().unwrap(), blank: None };
            let read = |bytes: &[u8]| {
                record(&boards::read(str::from_utf8(bytes).ok()?, spec).ok()?, false).ok()
            };
            let pattern =
                Pattern::learn(text.as_bytes(), read(text.as_bytes()).unwrap(), read).expect(text);
            let mut taken = 0;
            for (at, byte) in
                (0..text.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
            {
                let (before, rest) = text.as_bytes().split_at(at);
                for changed in [
                    [before, &[byte], &rest[1..]],
                    [before, &[byte], rest],
                    [before, &[byte], &rest[rest.len().min(2)..]],
                ] {
                    let changed = changed.concat();
                    if let Some((boards, len)) = pattern.read(&changed) {
                        assert_eq!(
                            read(&changed[..len]),
                            Some(boards),
                            "{:?}",
                            String::from_utf8_lossy(&changed)
                        );
                        taken += 1;
                    }
                }
            }
            assert!(taken > text.len());
        }
    }
}
