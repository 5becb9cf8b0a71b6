use std::cmp::Ordering;

use super::moves::Move;
use super::size::{MAX_CELLS, MAX_TABLE_CELLS, Size};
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
#[repr(align(8))]
pub struct Board {
    /// The cells, then zeros. On every size but 4x4 the last byte is spare and holds the size,
    /// which is more than any tile. That keeps a board to two words.
    bytes: [u8; MAX_CELLS],
}

impl Board {
    /// The board with these cells, row by row, with 0 for the blank.
    ///
    /// # Errors
    ///
    /// If the cells are too few or too many, or a tile is repeated or out of range.
    pub fn new(size: Size, cells: &[u8]) -> Result<Self> {
        if cells.len() != size.cells() {
            let (found, wanted) = (cells.len(), size.cells());
            return Err(Error::input(format!("{found} cells, where a {size} board has {wanted}")));
        }
        check_permutation(cells)?;
        let mut padded = [0; MAX_CELLS];
        padded[..cells.len()].copy_from_slice(cells);
        Ok(Self::new_unchecked(size, padded))
    }

    /// For cells that are known to be a permutation, padded with zeros.
    pub(crate) fn new_unchecked(size: Size, cells: [u8; MAX_CELLS]) -> Self {
        debug_assert!(check_permutation(&cells[..size.cells()]).is_ok());
        debug_assert!(cells[size.cells()..].iter().all(|&cell| cell == 0));
        let tag = if size.cells() < MAX_CELLS { size.to_byte() } else { 0 };
        Self { bytes: (u128::from_le_bytes(cells) | u128::from(tag) << 120).to_le_bytes() }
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
    pub fn size(&self) -> Size {
        match self.bytes[MAX_CELLS - 1] {
            0..16 => Size::FOUR_BY_FOUR,
            tag => Size::from_byte(tag),
        }
    }

    /// The cells row by row, with 0 for the blank.
    pub fn cells(&self) -> &[u8] {
        &self.bytes[..self.size().cells()]
    }

    /// The cells of a board whose size has a whole table, then zeros.
    pub(crate) fn padded_cells(&self) -> &[u8; MAX_TABLE_CELLS] {
        debug_assert!(self.size().has_whole_table());
        self.bytes.first_chunk().expect("the limit for tables is the lower one")
    }

    /// The cells, then zeros, with a last byte that tells the size.
    pub(crate) fn bytes(&self) -> &[u8; MAX_CELLS] {
        &self.bytes
    }

    /// Where the blank is, as an index into [`Board::cells`].
    pub fn blank(&self) -> usize {
        // Tiles are under 16, so only an empty cell borrows its top bit. A search would
        // mispredict on almost every board.
        const ONES: u128 = u128::MAX / 0xff;
        let empty = u128::from_le_bytes(self.bytes).wrapping_sub(ONES) & (ONES << 7);
        empty.trailing_zeros() as usize / 8
    }

    /// Whether every way to `goal` has an odd number of moves. Each takes the blank to the other
    /// colour of a chessboard.
    pub(crate) fn has_odd_distance(&self, goal: &Self) -> bool {
        let cols = self.size().cols();
        let colour = |board: &Self| (board.blank() / cols + board.blank() % cols) % 2;
        colour(self) != colour(goal)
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
            let (mut seen, mut inversions) = (0u16, 0);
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
        let blank = self.blank();
        let mut next = *self;
        next.bytes.swap(blank, self.size().neighbour(blank, step)?);
        Some(next)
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
        after.find(|next| next.bytes[self.blank()] == tile)
    }
}

/// By size, then by the cells in reading order.
impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size(), self.bytes).cmp(&(other.size(), other.bytes))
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
