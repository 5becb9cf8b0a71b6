//! How often one group's tiles must move, from wherever they stand.
//!
//! Neighbouring entries differ by exactly one, so a database keeps only bit 1 of each distance. That
//! tells one more from one less. The search that fills it moves all orders of a plane at once.

use std::mem;
use std::sync::Arc;

use super::orders::{self, MOST_WORDS, WORD_BITS, Word};
use super::planes::{Cells, Link, Planes, follow};
use crate::context::{Context, zeros};
use crate::error::Result;
use crate::puzzle::Move;

/// Where a group's tiles stand, and how often they must move.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Entry {
    plane: u32,
    order: u16,
    pub(crate) distance: u16,
}

pub(super) struct Database {
    planes: Arc<Planes>,
    /// By plane and order.
    bits: Vec<Word>,
    words: usize,
    /// The plane of the goal, whose order is 0.
    goal: usize,
}

impl Database {
    /// The database of tiles that belong on `homes` in order, with the blank in the region of `blank`.
    pub(super) fn new(
        planes: Arc<Planes>,
        homes: Cells,
        blank: usize,
        context: &Context,
    ) -> Result<Self> {
        let (goal, words) = (planes.number(homes, blank), orders::words(planes.tiles));
        let bits = match words {
            1 => sweep::<1>(&planes, goal, context),
            5 => sweep::<5>(&planes, goal, context),
            _ => sweep::<MOST_WORDS>(&planes, goal, context),
        }?;
        Ok(Self { planes, bits, words, goal })
    }

    /// The entry of tiles that stand in this `order` on these `cells`. `parity` is that of the
    /// distance. An entry only tells whether a neighbour is nearer, so this walks to the goal.
    pub(super) fn find(&self, cells: Cells, order: &[u8], blank: usize, parity: u16) -> Entry {
        let (plane, order) = (self.planes.number(cells, blank), orders::number(order));
        let distance = 2 * self.bit(plane, order) + parity;
        let first = Entry { plane: plane as u32, order: order as u16, distance };
        let (mut entry, mut distance) = (first, 0);
        while (entry.plane as usize, entry.order) != (self.goal, 0) {
            let mut neighbours =
                self.planes.links_of(entry.plane as usize).map(|link| self.follow(entry, link));
            entry = (neighbours.find(|next| next.distance == entry.distance.wrapping_sub(1)))
                .expect("every entry but the goal has a nearer neighbour");
            distance += 1;
        }
        Entry { distance, ..first }
    }

    /// The entry after one of the group's tiles goes this way, into the blank.
    #[inline(always)]
    pub(super) fn slide(&self, entry: Entry, tile: u8, towards: Move) -> Entry {
        let Planes { tiles, orders, ref links, .. } = *self.planes;
        let place = orders.places[usize::from(entry.order) % 1024][usize::from(tile % 8)];
        self.follow(
            entry,
            links[entry.plane as usize * tiles + usize::from(place)][towards as usize],
        )
    }

    #[inline(always)]
    fn follow(&self, entry: Entry, link: Link) -> Entry {
        let (plane, shift) = follow(link);
        let order = self.planes.orders.after[shift][usize::from(entry.order) % 1024];
        let farther = entry.distance.wrapping_add(1);
        let distance = farther.wrapping_sub((farther ^ self.bit(plane, order.into()) << 1) & 2);
        Entry { plane: plane as u32, order, distance }
    }

    #[inline(always)]
    fn bit(&self, plane: usize, order: usize) -> u16 {
        (self.bits[plane * self.words + order / WORD_BITS] >> (order % WORD_BITS)) as u16 & 1
    }
}

/// A breadth-first search from the goal, which gives bit 1 of each distance in `N` words a plane.
fn sweep<const N: usize>(planes: &Planes, goal: usize, context: &Context) -> Result<Vec<Word>> {
    const FULL: u16 = u16::MAX;
    let sets = || zeros::<[Word; N]>(planes.len());
    let (mut bits, mut seen, mut reached) = (sets()?, sets()?, sets()?);
    // For each plane, one more than the last distance that has reached it. A move takes a tile to
    // the other colour of a chessboard, so no plane is read and written at one distance.
    let mut levels = vec![0; planes.len()];
    (reached[goal][0], levels[goal]) = (1, 1);
    let (mut distance, mut has_grown) = (0, true);
    while mem::take(&mut has_grown) {
        for plane in 0..planes.len() {
            if plane % 16_384 == 0 {
                context.check_cancelled()?;
            }
            if levels[plane] != distance + 1 {
                continue;
            }
            let (mut new, seen) = (mem::replace(&mut reached[plane], [0; N]), &mut seen[plane]);
            let (mut any, mut all) = (0, Word::MAX);
            for word in 0..N {
                new[word] &= !seen[word];
                seen[word] |= new[word];
                (any, all) = (any | new[word], all & seen[word]);
            }
            if any == 0 {
                continue;
            }
            if all == planes.orders.full_word() {
                levels[plane] = FULL;
            }
            if distance & 2 != 0 {
                planes.orders.add_shifted(0, &new, &mut bits[plane]);
            }
            for (next, shift) in planes.links_of(plane).map(follow) {
                if levels[next] != FULL {
                    (levels[next], has_grown) = (distance + 2, true);
                    planes.orders.add_shifted(shift, &new, &mut reached[next]);
                }
            }
        }
        distance += 1;
    }
    Ok(bits.into_flattened())
}
