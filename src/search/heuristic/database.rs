//! How often one group's tiles must move, from wherever they stand.
//!
//! An entry is one bit. A move changes the distance by exactly 1, and `d + 1` and `d - 1` always
//! differ in bit 1. So a search that knows the distance before a move needs only that bit after it:
//!
//! ```text
//! distance   0 1 2 3 4 5 6 7 8
//! bit 1      0 0 1 1 0 0 1 1 0      from 5, a stored 1 means 6 and a stored 0 means 4
//! ```
//!
//! The distance of a search's first board is found by walking to the goal, always to a neighbour
//! that is nearer, and counting the steps.

use std::sync::Arc;

use super::orders::{self, ORDER_NUMBERS, WORD_BITS, Word};
use super::planes::{CellSet, Link, Planes, follow};
use super::sweep::distance_bits;
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Move;
use crate::table::prefetch;

/// A [`PatternEntry`] has room to number this many planes.
pub(super) const MOST_PLANES: usize = 1 << 20;

/// Where a group's tiles stand, and the lowest two bits of their distance.
///
/// From the highest bit down, it has 20 bits for the plane, 10 for the order and 2 for the
/// distance. It is packed because searches copy it all the time.
#[derive(Clone, Copy, Default)]
pub(crate) struct PatternEntry(u32);

impl PatternEntry {
    #[inline(always)]
    fn new(plane: usize, order: usize, distance: u32) -> Self {
        Self((plane << 12 | order << 2) as u32 | distance & 3)
    }

    #[inline(always)]
    fn plane(self) -> usize {
        self.0 as usize >> 12
    }

    #[inline(always)]
    fn order(self) -> usize {
        self.0 as usize >> 2 & (ORDER_NUMBERS - 1)
    }
}

/// An entry after a move, whose word of the database is on its way from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingEntry<'a> {
    /// It supposes that the move has led farther from the goal.
    entry: PatternEntry,
    word: &'a Word,
}

impl PendingEntry<'_> {
    /// The true entry, and what the distance has gained: 1 or -1.
    #[inline(always)]
    pub(super) fn finish(self) -> (PatternEntry, i16) {
        let bit = self.word >> (self.entry.plane() % WORD_BITS) & 1;
        // One less differs from one more in just bit 1.
        let correction = (self.entry.0 ^ bit << 1) & 2;
        (PatternEntry(self.entry.0 ^ correction), 1 - correction as i16)
    }
}

/// The distances of one pattern, which all groups of its shape share.
pub(super) struct Database {
    planes: Arc<Planes>,
    /// A row for each order, with a bit for each plane. Most moves keep the order and lead to a
    /// plane with a close number, so a search reads the same cache lines again and again.
    bits: Vec<Word>,
    /// The number of words in a row.
    row_len: usize,
    /// The plane of the goal, whose order is 0.
    goal: usize,
}

impl Database {
    /// The database of tiles that belong on `goal_cells` in order, with the blank in the region of
    /// `blank`.
    pub(super) fn new(
        planes: Arc<Planes>,
        goal_cells: CellSet,
        blank: usize,
        context: &Context,
    ) -> Result<Self> {
        assert!(planes.len() <= MOST_PLANES, "the cache offers no level with more planes");
        let goal = planes.number(goal_cells, blank);
        let bits = distance_bits(&planes, goal, context)?;
        let row_len = planes.len().div_ceil(WORD_BITS);
        Ok(Self { planes, bits, row_len, goal })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.bits[..])
    }

    /// The entry and the distance of tiles that stand in this `order` on these `cells`. `is_odd`
    /// gives the distance's parity. An entry only tells whether a neighbour is nearer, so this
    /// walks to the goal.
    pub(super) fn find(
        &self,
        cells: CellSet,
        order: &[u8],
        blank: usize,
        is_odd: bool,
    ) -> (PatternEntry, u16) {
        let plane = self.planes.number(cells, blank);
        let (first, _) = self.look_up(plane, orders::number(order), is_odd.into()).finish();
        let mut entry = first;
        let mut distance = 0;
        while (entry.plane(), entry.order()) != (self.goal, 0) {
            let links = self.planes.links_of(entry.plane());
            let mut neighbours = links.map(|link| self.follow(entry, link).finish());
            (entry, _) = neighbours
                .find(|&(_, gain)| gain < 0)
                .expect("every entry but the goal has a nearer neighbour");
            distance += 1;
        }
        (first, distance)
    }

    /// Prefetches the link that moves one of the group's tiles this way, into the blank.
    #[inline(always)]
    pub(super) fn link(&self, entry: PatternEntry, tile: u8, towards: Move) -> &Link {
        let Planes { tiles, orders, ref links, .. } = *self.planes;
        let place = orders.places[entry.order()][usize::from(tile % 8)];
        let link = &links[entry.plane() * tiles + usize::from(place)][towards as usize];
        prefetch(std::ptr::from_ref(link).cast());
        link
    }

    /// Prefetches the entry that a link leads to.
    #[inline(always)]
    pub(super) fn follow(&self, entry: PatternEntry, link: Link) -> PendingEntry<'_> {
        let (plane, shift) = follow(link);
        let order = self.planes.orders.after[shift][entry.order()];
        self.look_up(plane, usize::from(order) % ORDER_NUMBERS, entry.0.wrapping_add(1))
    }

    /// Prefetches an entry. Of the `distance`, only the parity must be right.
    #[inline(always)]
    fn look_up(&self, plane: usize, order: usize, distance: u32) -> PendingEntry<'_> {
        let word = &self.bits[order * self.row_len + plane / WORD_BITS];
        prefetch(std::ptr::from_ref(word).cast());
        PendingEntry { entry: PatternEntry::new(plane, order, distance), word }
    }
}
