//! A board that is known to be valid, the usual goals, and the playing of moves.

use std::cmp::Ordering;
use std::fmt;

use super::moves::Move;
use super::size::{MAX_CELLS, Size};
use crate::error::{Error, Result};

/// A grid of the tiles 1, 2, … and one blank, each exactly once. No other value can be made.
///
/// A board parses from any form that the [`Reader`](crate::Reader) takes. It displays as
/// `123.46758` on 3x3, and as `4 1 2/5 0 3` on other sizes.
///
/// ```
/// use jiugong::{Board, Move, Size};
///
/// let board: Board = "[[1, 2, 3], [4, 5, 6], [7, null, 8]]".parse()?;
/// assert_eq!(board.cells(), [1, 2, 3, 4, 5, 6, 7, 0, 8]);
/// assert_eq!(board.play(Move::Right), Some(Board::ordered(Size::THREE_BY_THREE)));
/// assert!("11345678.".parse::<Board>().is_err());
/// # Ok::<(), jiugong::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// The rows, the columns and the blank's cell, then the cells, then zeros. So a board of up to
    /// 12 cells lies within its first 16 bytes, which the kernel loads at once.
    bytes: [u8; Self::FIRST_CELL + MAX_CELLS],
}

impl Board {
    /// Where the blank's cell is kept among a board's bytes.
    const BLANK: usize = 2;
    /// Where the cells begin among a board's [bytes](Board::head).
    pub(crate) const FIRST_CELL: usize = 3;

    /// The board with these cells, row by row, with 0 for the blank.
    ///
    /// # Errors
    ///
    /// If the cells are too few or too many, or a tile is repeated or out of range.
    pub fn new(size: Size, cells: &[u8]) -> Result<Self> {
        if cells.len() != size.cells() {
            let cause = format!("{} cells, where {size} has {}", cells.len(), size.cells());
            return Err(Error::input(cause));
        }
        check_permutation(cells)?;
        let mut padded = [0; MAX_CELLS];
        padded[..cells.len()].copy_from_slice(cells);
        Ok(Self::new_unchecked(size, padded))
    }

    /// As [`Board::new`], for cells that are known to be valid and are padded with zeros.
    #[inline]
    pub(crate) fn new_unchecked<const N: usize>(size: Size, cells: [u8; N]) -> Self {
        debug_assert!(check_permutation(&cells[..size.cells()]).is_ok());
        debug_assert!(cells[size.cells()..].iter().all(|&cell| cell == 0));
        let blank = first_zero(&cells);
        let mut bytes = [0; _];
        bytes[..Self::FIRST_CELL].copy_from_slice(&[size.rows, size.cols, blank]);
        bytes[Self::FIRST_CELL..][..N].copy_from_slice(&cells);
        Self { bytes }
    }

    /// The tiles in order with the blank last: the usual goal.
    pub fn ordered(size: Size) -> Self {
        Self::numbered_along(size, 0..size.tiles())
    }

    /// The blank first, then the tiles in order.
    pub fn blank_first(size: Size) -> Self {
        Self::numbered_along(size, 1..size.cells())
    }

    /// The tiles in a clockwise spiral from the top left, ending in the blank: `1238.4765`.
    pub fn spiral(size: Size) -> Self {
        let mut clockwise = [Move::Right, Move::Down, Move::Left, Move::Up];
        let mut path = vec![0];
        while path.len() < size.tiles() {
            match size.neighbour(path[path.len() - 1], clockwise[0]) {
                Some(next) if !path.contains(&next) => path.push(next),
                _ => clockwise.rotate_left(1),
            }
        }
        Self::numbered_along(size, path.into_iter())
    }

    /// Puts tiles 1, 2, … on the cells of `path`. The one cell that it leaves out is the blank.
    fn numbered_along(size: Size, path: impl Iterator<Item = usize>) -> Self {
        let mut cells = [0; MAX_CELLS];
        for (cell, tile) in path.zip(1..) {
            cells[cell] = tile;
        }
        Self::new_unchecked(size, cells)
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        Size { rows: self.bytes[0], cols: self.bytes[1] }
    }

    /// The cells row by row, with 0 for the blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.padded_cells()[..self.size().cells()]
    }

    /// The cells, then zeros.
    #[inline]
    pub(crate) fn padded_cells(&self) -> &[u8; MAX_CELLS] {
        self.bytes.last_chunk().expect("the cells come last")
    }

    /// The first 16 bytes, which hold the size, the blank and all cells of a board of up to 12.
    #[inline]
    pub(crate) fn head(&self) -> &[u8; 16] {
        self.bytes.first_chunk().expect("a board is longer")
    }

    /// Where the blank is, as an index into [`Board::cells`].
    #[inline]
    pub fn blank(&self) -> usize {
        self.bytes[Self::BLANK].into()
    }

    /// Whether every solution has an odd number of moves. That depends only on the two blanks,
    /// since each move takes the blank to the other colour of a chessboard.
    pub(crate) fn has_odd_distance(&self, goal: &Self) -> bool {
        self.size().colour(self.blank()) != self.size().colour(goal.blank())
    }

    /// The sum, over all tiles, of the rows and columns between a tile and its cell in `goal`.
    /// No solution is shorter.
    pub(crate) fn manhattan_distance(&self, goal: &Self) -> u16 {
        let Size { rows, cols } = self.size();
        let positions = (0..rows).flat_map(|row| (0..cols).map(move |col| [row, col]));
        // The `%` changes no tile. It lets the compiler drop the bounds checks.
        let mut goal_positions = [[0; 2]; MAX_CELLS];
        for (position, &tile) in positions.clone().zip(goal.cells()) {
            goal_positions[usize::from(tile) % MAX_CELLS] = position;
        }
        let mut sum = 0;
        for ([row, col], &tile) in positions.zip(self.cells()) {
            let [goal_row, goal_col] = goal_positions[usize::from(tile) % MAX_CELLS];
            let steps = row.abs_diff(goal_row) + col.abs_diff(goal_col);
            sum += u16::from(tile > 0) * u16::from(steps);
        }
        sum
    }

    /// Whether any moves lead to `goal`, which is so for half the boards of its size. It needs no
    /// table.
    ///
    /// ```
    /// let goal: jiugong::Board = "12345678.".parse()?;
    /// assert!(goal.can_reach(&"123.46758".parse()?));
    /// assert!(!goal.can_reach(&"21345678.".parse()?));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn can_reach(&self, goal: &Self) -> bool {
        // Each move swaps two cells, which flips the parity of the permutation. So the boards must
        // differ in parity exactly if the number of moves is odd. That is also enough.
        let parities_differ = self.is_odd_permutation() != goal.is_odd_permutation();
        self.size() == goal.size() && parities_differ == self.has_odd_distance(goal)
    }

    /// Whether an odd number of pairs of cells are out of order, with the blank counted as 0.
    fn is_odd_permutation(&self) -> bool {
        let mut seen = 0u64;
        let mut inversions = 0;
        for &cell in self.cells() {
            let greater_before = seen >> cell;
            inversions += greater_before.count_ones();
            seen |= 1 << cell;
        }
        inversions % 2 == 1
    }

    /// The board after a move, or `None` if the blank would leave the grid.
    #[must_use]
    pub fn play(&self, step: Move) -> Option<Self> {
        let mut next = *self;
        next.advance(step).then_some(next)
    }

    /// Plays a move in place if it is legal, and says whether it was.
    #[inline]
    pub(crate) fn advance(&mut self, step: Move) -> bool {
        let Some(to) = self.size().neighbour(self.blank(), step) else { return false };
        let from = self.blank();
        self.bytes.swap(Self::FIRST_CELL + from, Self::FIRST_CELL + to);
        self.bytes[Self::BLANK] = to as u8;
        true
    }

    /// The moves that can be [played](Board::play), in the order of [`Move::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let size = self.size();
        let blank = self.blank();
        Move::ALL.into_iter().filter(move |&step| size.neighbour(blank, step).is_some())
    }

    /// The move that leads to `next`, if that is one move away.
    pub(crate) fn move_to(&self, next: &Self) -> Option<Move> {
        Move::ALL.into_iter().find(|&step| self.play(step) == Some(*next))
    }

    /// The board after this tile slides into the blank, or `None` if it isn't beside the blank.
    ///
    /// ```
    /// let board: jiugong::Board = "1234567.8".parse()?;
    /// assert_eq!(board.slide(8), Some("12345678.".parse()?));
    /// assert_eq!(board.slide(1), None);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    #[must_use]
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let mut after = Move::ALL.into_iter().filter_map(|step| self.play(step));
        after.find(|next| next.cells()[self.blank()] == tile)
    }
}

/// By size, then by the cells in reading order.
impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size(), self.cells()).cmp(&(other.size(), other.cells()))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The index of the first zero byte, found 16 bytes at a time. A loop over the cells would end at a
/// different place on each board, and so would nearly always be mispredicted.
#[inline]
fn first_zero<const N: usize>(cells: &[u8; N]) -> u8 {
    const { assert!(N.is_multiple_of(16)) };
    const ONE_IN_EACH_BYTE: u128 = u128::MAX / 0xff;
    const TOP_BITS: u128 = ONE_IN_EACH_BYTE << 7;
    for (number, &group) in cells.as_chunks().0.iter().enumerate() {
        // Tiles are below 128, so the first byte whose top bit is set by subtracting 1 was a zero.
        let zeros = u128::from_le_bytes(group).wrapping_sub(ONE_IN_EACH_BYTE) & TOP_BITS;
        if zeros != 0 {
            return 16 * number as u8 + zeros.trailing_zeros() as u8 / 8;
        }
    }
    0
}

/// Checks that the cells are 0, 1, 2, … in some order.
fn check_permutation(cells: &[u8]) -> Result<()> {
    let tiles = cells.len().saturating_sub(1);
    if let Some(too_high) = cells.iter().find(|&&cell| usize::from(cell) > tiles) {
        return Err(Error::input(format!("{too_high} is not a tile: they run from 1 to {tiles}")));
    }
    let name = |cell: u8| if cell == 0 { "the blank".to_owned() } else { format!("tile {cell}") };
    let mut seen = [false; MAX_CELLS];
    for &cell in cells {
        if seen[usize::from(cell)] {
            let missing = (0..).find(|cell| !cells.contains(cell)).expect("a repeat leaves a gap");
            let cause = format!("{} appears twice, and {} is missing", name(cell), name(missing));
            return Err(Error::input(cause));
        }
        seen[usize::from(cell)] = true;
    }
    Ok(())
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.cells().chunks(self.size().cols()).collect();
        write!(f, "Board({rows:?})")
    }
}
