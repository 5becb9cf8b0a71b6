//! Measures a board that is too large to be read, so that its refusal gives its true size.

use std::collections::HashSet;

use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Size, too_many_cells};

/// The rows of numbers that a text begins with, up to the first number that comes again.
#[derive(Default)]
pub(crate) struct Extent {
    tiles: HashSet<i64>,
    /// The numbers in each row.
    widths: Vec<usize>,
}

impl Extent {
    pub(crate) fn of(text: &str) -> Self {
        let mut extent = Self::default();
        extent.add(text);
        extent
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
            self.widths.extend((width > 0).then_some(width));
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
        // The highest number may be the blank.
        let counts =
            [highest + 1, highest].into_iter().take(2 - usize::from(self.tiles.contains(&0)));
        let cols = self.widths.iter().copied().max().unwrap_or(1);
        let size = |cells: usize| match self.widths[..] {
            [_, _, ..] if cols > 1 && cells.is_multiple_of(cols) => Some((cells / cols, cols)),
            _ => (cells.isqrt().pow(2) == cells).then(|| (cells.isqrt(), cells.isqrt())),
        };
        match counts.filter_map(size).next() {
            Some((rows, cols)) => Size::new(rows, cols).map(drop),
            None => Err(too_many_cells(highest + 1)),
        }
    }
}
