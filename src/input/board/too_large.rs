//! Measures a board that is too large to be read, so that its refusal gives its true size.

use std::collections::HashSet;

use super::size::is_square_number;
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Size, too_many_cells};

/// The rows of numbers that a text begins with, up to the first number that comes again.
#[derive(Default)]
pub(crate) struct LargeBoard {
    tiles: HashSet<i64>,
    /// How many numbers each row has.
    widths: Vec<usize>,
}

impl LargeBoard {
    pub(crate) fn of(text: &str) -> Self {
        let mut board = Self::default();
        board.add(text);
        board
    }

    /// Adds the rows of some more text, and says whether the board may go on after them.
    pub(crate) fn add(&mut self, text: &str) -> bool {
        for row in text.split(['\n', '\r', '/', ';', ']', ')', '}']) {
            // A label ends at its colon, and `-1` is a blank.
            let row = row.rsplit([':', '=']).next().unwrap_or(row).replace("-1", "0");
            let numbers = row.split(|c: char| !c.is_ascii_digit() && c != '.');
            let mut numbers = numbers.filter_map(super::number).peekable();
            let mut width = 0;
            while numbers.next_if(|&number| self.tiles.insert(number)).is_some() {
                width += 1;
            }
            if width > 0 {
                self.widths.push(width);
            }
            if numbers.peek().is_some() {
                return false;
            }
        }
        text.contains(|c: char| c.is_ascii_digit()) || !text.contains(char::is_alphabetic)
    }

    /// Whether it seems to be the top of a large board, and so the rest is worth waiting for.
    pub(crate) fn seems_large(&self) -> bool {
        self.tiles.len() > 16 && self.tiles.iter().any(|&tile| tile > MAX_CELLS as i64)
    }

    /// Refuses it, if it has every tile of a board that is over the limit.
    pub(crate) fn check(&self) -> Result<()> {
        let highest = (1..).take_while(|tile| self.tiles.contains(tile)).count();
        if highest < MAX_CELLS || self.tiles.len() > 2 * highest {
            return Ok(());
        }
        // Where there is no 0, the highest number may be the blank.
        let with_highest_as_blank = || self.shape(highest).filter(|_| !self.tiles.contains(&0));
        match self.shape(highest + 1).or_else(with_highest_as_blank) {
            Some((rows, cols)) => Size::new(rows, cols).map(drop),
            None => Err(too_many_cells(highest + 1)),
        }
    }

    /// The rows and columns of so many cells: as they are written, or else a square.
    fn shape(&self, cells: usize) -> Option<(usize, usize)> {
        let cols = self.widths.iter().copied().max().unwrap_or(1);
        if self.widths.len() > 1 && cols > 1 && cells.is_multiple_of(cols) {
            return Some((cells / cols, cols));
        }
        is_square_number(cells).then(|| (cells.isqrt(), cells.isqrt()))
    }
}
