//! Numbers the reading orders of a half's tiles.
//!
//! Tiles 0 to 3 are *low* and 4 to 7 are *high*. An order is told by three smaller things:
//!
//! ```text
//! the order   5 0 2 7 4 1 3 6
//! its split   1 0 0 1 1 0 0 1    which places hold high tiles: one of 70
//! low           0 2     1 3      one of 24
//! high        5     7 4     6    one of 24
//! ```
//!
//! A move takes one tile past some others, so it changes the order of the low tiles or of the high
//! ones, never both. That keeps the tables of moves small, and lets a build move 576 orders at
//! once.
//!
//! The top half has only seven tiles. A low tile that never moves is put before them, and its
//! number says which of the four goals they have. So they use the first 35 splits, which begin with
//! a 0.

use std::array;

use super::planes::CellMask;
use crate::search::heuristic::moved;

/// The number of orders of four tiles.
pub(super) const ORDERS: usize = 24;
const SPLITS: usize = 70;

/// A reading order of eight tiles. Each field is a rank in lexicographic order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrangement {
    /// Which places hold high tiles, as a word of four zeros and four ones.
    pub(super) split: u8,
    pub(super) low: u8,
    pub(super) high: u8,
}

impl Arrangement {
    #[inline(always)]
    pub(super) fn number(self) -> usize {
        (usize::from(self.split) * ORDERS + usize::from(self.low)) * ORDERS + usize::from(self.high)
    }

    /// The tiles in order, but for the low tile `first` in front.
    pub(super) fn goal(first: u8) -> Self {
        Self { split: 0, low: 6 * first, high: 0 }
    }
}

/// What a move does to the arrangements of one split.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct SplitChange {
    pub(super) split: u8,
    /// The reorderings of the low and the high tiles, for [`Arrangements::reorder`]. At least one
    /// is 0, which leaves an order as it is.
    pub(super) low: u8,
    pub(super) high: u8,
}

impl SplitChange {
    /// The change when the tile at the place `from` goes to the place `to`.
    fn new(splits: &[u8], split: usize, from: usize, to: usize) -> Self {
        let before: [u8; 8] = array::from_fn(|place| splits[split] >> (7 - place) & 1);
        let after = moved(before, from, to);
        let kind = before[from];
        let of_its_kind = |kinds: &[u8]| kinds.iter().filter(|&&other| other == kind).count() as u8;
        let old_place = of_its_kind(&before[..from]);
        let new_place = of_its_kind(&after[..to]);
        let reorder = if old_place == new_place { 0 } else { 4 * old_place + new_place };
        let split = split_number(splits, after);
        if kind == 0 {
            Self { split, low: reorder, high: 0 }
        } else {
            Self { split, low: 0, high: reorder }
        }
    }
}

/// The tables that say what a move does to an arrangement.
pub(super) struct Arrangements {
    /// Each split's word, with the first place in the top bit.
    splits: Vec<u8>,
    /// Indexed by the number of tiles that follow the moved one, before and after, and by split.
    changes: [[SplitChange; SPLITS]; 64],
    /// Indexed by the places from and to which one of four tiles goes, and by order.
    reorders: [[u8; ORDERS]; 16],
}

impl Arrangements {
    pub(super) fn new() -> Self {
        let splits: Vec<u8> = (0..=u8::MAX).filter(|word| word.count_ones() == 4).collect();
        let changes = array::from_fn(|places| {
            let from = 7 - places / 8;
            let to = 7 - places % 8;
            array::from_fn(|split| SplitChange::new(&splits, split, from, to))
        });
        let mut reorders = [[0; ORDERS]; 16];
        let words = (0..=u8::MAX).map(|word| [0, 2, 4, 6].map(|bit| word >> bit & 3));
        for tiles in words.filter(|tiles| (0..4).all(|tile| tiles.contains(&tile))) {
            for (places, reorder) in reorders.iter_mut().enumerate() {
                reorder[usize::from(order_number(&tiles))] =
                    order_number(&moved(tiles, places / 4, places % 4));
            }
        }
        Self { splits, changes, reorders }
    }

    /// The arrangement of tiles that stand in this order.
    pub(super) fn of(&self, tiles: [u8; 8]) -> Arrangement {
        let (low, high): (Vec<_>, Vec<_>) = tiles.iter().partition(|&&tile| tile < 4);
        let split = split_number(&self.splits, tiles.map(|tile| tile / 4));
        Arrangement { split, low: order_number(&low), high: order_number(&high) }
    }

    /// For each split, the change when one of the `tiles` goes from one cell to another.
    #[inline(always)]
    pub(super) fn changes(&self, tiles: CellMask, from: u8, to: u8) -> &[SplitChange; SPLITS] {
        let others = tiles ^ 1 << from;
        let after = |cell: u8| (others >> cell).count_ones() as usize % 8;
        &self.changes[8 * after(from) + after(to)]
    }

    /// What each order of four tiles becomes.
    #[inline(always)]
    pub(super) fn reorder(&self, number: u8) -> &[u8; ORDERS] {
        &self.reorders[usize::from(number % 16)]
    }

    /// The arrangement after one of the `tiles` has gone from one cell to another.
    #[inline(always)]
    pub(super) fn after(
        &self,
        before: Arrangement,
        tiles: CellMask,
        from: u8,
        to: u8,
    ) -> Arrangement {
        let change = self.changes(tiles, from, to)[usize::from(before.split)];
        Arrangement {
            split: change.split,
            low: self.reorder(change.low)[usize::from(before.low)],
            high: self.reorder(change.high)[usize::from(before.high)],
        }
    }
}

/// The rank of a split that is given as a 0 or a 1 for each place.
fn split_number(splits: &[u8], kinds: [u8; 8]) -> u8 {
    let word = kinds.iter().fold(0, |word, kind| word << 1 | kind);
    splits.partition_point(|&other| other < word) as u8
}

/// The rank of an order of four tiles.
fn order_number(tiles: &[u8]) -> u8 {
    let smaller_later = |at: usize| tiles[at..].iter().filter(|&&tile| tile < tiles[at]).count();
    (6 * smaller_later(0) + 2 * smaller_later(1) + smaller_later(2)) as u8
}
