use std::cmp::Ordering;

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
    /// The rows, the columns and the blank's cell; then the cells; then zeros. So all of a small
    /// board is in its first 16 bytes, which the kernel loads at once.
    bytes: [u8; Self::FIRST_CELL + MAX_CELLS],
}

impl Board {
    /// Where the cells begin among a board's [bytes](Board::head).
    pub(crate) const FIRST_CELL: usize = 3;

    /// The board with these cells, row by row, with 0 for the blank.
    ///
    /// # Errors
    ///
    /// If the cells are too few or too many, or a tile is repeated or out of range.
    pub fn new(size: Size, cells: &[u8]) -> Result<Self> {
        if cells.len() != size.cells() {
            let (found, wanted) = (cells.len(), size.cells());
            return Err(Error::input(format!("{found} cells, where {size} has {wanted}")));
        }
        check_permutation(cells)?;
        let mut padded = [0; MAX_CELLS];
        padded[..cells.len()].copy_from_slice(cells);
        Ok(Self::new_unchecked(size, padded))
    }

    /// For cells that are known to be a permutation, padded with zeros.
    #[inline]
    pub(crate) fn new_unchecked<const N: usize>(size: Size, cells: [u8; N]) -> Self {
        debug_assert!(check_permutation(&cells[..size.cells()]).is_ok());
        debug_assert!(cells[size.cells()..].iter().all(|&cell| cell == 0));
        // Only an empty cell borrows its top bit. A search cell by cell would mispredict on almost
        // every board.
        const ONES: u128 = u128::MAX / 0xff;
        let blank = (0..).step_by(16).zip(cells.as_chunks().0).find_map(|(first, &cells)| {
            let empty = u128::from_le_bytes(cells).wrapping_sub(ONES) & (ONES << 7);
            (empty != 0).then_some(first + empty.trailing_zeros() as u8 / 8)
        });
        let mut bytes = [0; _];
        bytes[..Self::FIRST_CELL].copy_from_slice(&[size.rows, size.cols, blank.unwrap_or(0)]);
        bytes[Self::FIRST_CELL..][..N].copy_from_slice(&cells);
        const { assert!(N.is_multiple_of(16)) };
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
        let mut path = vec![0];
        for towards in [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle() {
            while let Some(next) =
                size.neighbour(path[path.len() - 1], towards).filter(|next| !path.contains(next))
            {
                path.push(next);
            }
            if path.len() == size.cells() {
                break;
            }
        }
        Self::numbered_along(size, path.into_iter().take(size.tiles()))
    }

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

    /// The size, the blank and the cells of a board that has a whole table.
    #[inline]
    pub(crate) fn head(&self) -> &[u8; 16] {
        self.bytes.first_chunk().expect("a board is longer")
    }

    /// Where the blank is, as an index into [`Board::cells`].
    #[inline]
    pub fn blank(&self) -> usize {
        self.bytes[2].into()
    }

    /// Whether every way to `goal` has an odd number of moves. Each takes the blank to the other
    /// colour of a chessboard.
    pub(crate) fn has_odd_distance(&self, goal: &Self) -> bool {
        let cols = self.size().cols();
        let colour = |board: &Self| (board.blank() / cols + board.blank() % cols) % 2;
        colour(self) != colour(goal)
    }

    /// The rows and columns between each tile and its place in `goal`. No solution is shorter.
    pub(crate) fn manhattan_distance(&self, goal: &Self) -> u16 {
        let (mut homes, cols) = ([[0; 2]; MAX_CELLS], self.size().cols() as u8);
        let places = (0..self.size().rows).flat_map(|row| (0..cols).map(move |col| [row, col]));
        for (place, &tile) in places.clone().zip(goal.cells()) {
            homes[usize::from(tile) % MAX_CELLS] = place;
        }
        let way = |([row, col], &tile): ([u8; 2], &u8)| {
            let [home_row, home_col] = homes[usize::from(tile) % MAX_CELLS];
            u16::from(tile > 0) * u16::from(row.abs_diff(home_row) + col.abs_diff(home_col))
        };
        places.zip(self.cells()).map(way).sum()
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
        // Each move swaps two cells, so the number of swaps between the boards must be odd just if
        // the number of moves is.
        let is_odd = |board: &Self| {
            let (mut seen, mut inversions) = (0u64, 0);
            for &cell in board.cells() {
                inversions += (seen >> cell).count_ones();
                seen |= 1 << cell;
            }
            inversions % 2 == 1
        };
        self.size() == goal.size() && (is_odd(self) != is_odd(goal)) == self.has_odd_distance(goal)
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
        self.bytes[2] = to as u8;
        true
    }

    /// The moves that can be [played](Board::play), in the order of [`Move::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (size, blank) = (self.size(), self.blank());
        Move::ALL.into_iter().filter(move |&step| size.neighbour(blank, step).is_some())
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

/// Checks that the cells are 0, 1, 2, … in some order.
fn check_permutation(cells: &[u8]) -> Result<()> {
    let tiles = cells.len().saturating_sub(1);
    if let Some(foreign) = cells.iter().find(|&&cell| usize::from(cell) > tiles) {
        return Err(Error::input(format!("{foreign} is no tile: they run from 1 to {tiles}")));
    }
    let mut seen = [false; MAX_CELLS];
    let is_repeat = |cell: &&u8| std::mem::replace(&mut seen[usize::from(**cell)], true);
    let Some(&repeated) = cells.iter().find(is_repeat) else { return Ok(()) };
    let name = |cell: u8| if cell == 0 { "the blank".to_owned() } else { format!("tile {cell}") };
    let missing = (0..).find(|cell| !cells.contains(cell)).expect("a repeat leaves a gap");
    Err(Error::input(format!("{} appears twice, and {} is missing", name(repeated), name(missing))))
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows: Vec<_> = self.cells().chunks(self.size().cols()).collect();
        write!(f, "Board({rows:?})")
    }
}
