//! Numbers the reading orders of a pattern's tiles.
//!
//! Tiles 0 to 3 are *low* and 4 to 7 are *high*. A move takes one tile past some others, so it
//! changes the order of the low tiles or of the high ones, never both. That keeps the tables of
//! moves small, and lets a sweep move 576 orders at once.
//!
//! Seven tiles come after a low tile that never moves, and whose number says which goal they have.
//! Theirs are the first 35 splits.

use std::array;

use super::planes::Cells;

/// The orders of four tiles.
pub(crate) const ORDERS: usize = 24;
const SPLITS: usize = 70;

/// A reading order of eight tiles. Each field is a place in a dictionary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Arrangement {
    /// Which places hold high tiles, as a word of four zeros and four ones.
    pub(crate) split: u8,
    pub(crate) low: u8,
    pub(crate) high: u8,
}

impl Arrangement {
    #[inline(always)]
    pub(crate) fn number(self) -> usize {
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
pub(crate) struct Change {
    pub(crate) split: u8,
    /// For [`Arrangements::reorder`]. 0 leaves the order as it is.
    pub(crate) low: u8,
    pub(crate) high: u8,
}

pub(crate) struct Arrangements {
    /// Each split's word, with the first place in the top bit.
    splits: Vec<u8>,
    /// By the number of tiles that follow the moved one, before and after, and then by split.
    changes: [[Change; SPLITS]; 64],
    /// By the places from and to which one of four tiles goes, and then by order.
    reorders: [[u8; ORDERS]; 16],
}

impl Arrangements {
    pub(super) fn new() -> Self {
        let splits: Vec<u8> = (0..=u8::MAX).filter(|word| word.count_ones() == 4).collect();
        let changes = array::from_fn(|places| {
            let (from, to) = (7 - places / 8, 7 - places % 8);
            array::from_fn(|split| {
                let before: [u8; 8] = array::from_fn(|place| splits[split] >> (7 - place) & 1);
                let (after, kind) = (moved(before, from, to), before[from]);
                let among_its_kind = |kinds: &[u8]| kinds.iter().filter(|&&k| k == kind).count();
                let (from, to) = (among_its_kind(&before[..from]), among_its_kind(&after[..to]));
                let reorder = if from == to { 0 } else { (4 * from + to) as u8 };
                let split = split_number(&splits, after);
                Change { split, low: reorder * (1 - kind), high: reorder * kind }
            })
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

    pub(crate) fn of(&self, tiles: [u8; 8]) -> Arrangement {
        let (low, high): (Vec<_>, Vec<_>) = tiles.iter().partition(|&&tile| tile < 4);
        let split = split_number(&self.splits, tiles.map(|tile| tile / 4));
        Arrangement { split, low: order_number(&low), high: order_number(&high) }
    }

    /// For each split, the change when one of the `tiles` goes from one cell to another.
    #[inline(always)]
    pub(crate) fn changes(&self, tiles: Cells, from: u8, to: u8) -> &[Change; SPLITS] {
        let others = tiles ^ 1 << from;
        let after = |cell: u8| (others >> cell).count_ones() as usize % 8;
        &self.changes[8 * after(from) + after(to)]
    }

    /// What each order of four tiles becomes.
    #[inline(always)]
    pub(crate) fn reorder(&self, number: u8) -> &[u8; ORDERS] {
        &self.reorders[usize::from(number % 16)]
    }

    #[inline(always)]
    pub(crate) fn after(&self, before: Arrangement, tiles: Cells, from: u8, to: u8) -> Arrangement {
        let change = self.changes(tiles, from, to)[usize::from(before.split)];
        Arrangement {
            split: change.split,
            low: self.reorder(change.low)[usize::from(before.low)],
            high: self.reorder(change.high)[usize::from(before.high)],
        }
    }
}

/// The items after the one at one place has gone to another.
pub(crate) fn moved<const N: usize>(mut items: [u8; N], from: usize, to: usize) -> [u8; N] {
    if from < to {
        items[from..=to].rotate_left(1);
    } else {
        items[to..=from].rotate_right(1);
    }
    items
}

fn split_number(splits: &[u8], kinds: [u8; 8]) -> u8 {
    let word = kinds.iter().fold(0, |word, kind| word << 1 | kind);
    splits.partition_point(|&other| other < word) as u8
}

fn order_number(tiles: &[u8]) -> u8 {
    let smaller_later = |at: usize| tiles[at..].iter().filter(|&&tile| tile < tiles[at]).count();
    (6 * smaller_later(0) + 2 * smaller_later(1) + smaller_later(2)) as u8
}
