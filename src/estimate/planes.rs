//! Numbers the *planes* of a group: the cells that its tiles stand on, with the region of the blank.
//!
//! The blank roams for free among the cells that the tiles wall in, so its region is all that
//! counts. All groups with as many tiles share one numbering, and one table of moves.

use std::iter;

use super::orders::{self, MOST_TILES, Orders, SHIFTS};
use crate::context::{Context, zeros};
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Move, Size};
use crate::search::set_bits;

/// A set of cells: bit `n` stands for cell `n`.
pub(super) type Cells = u64;

/// Where a move leads: a plane, times [`SHIFTS`], plus what it does to the tiles' order.
pub(super) type Link = u32;
/// Stands for a move into another tile, another region or the edge.
const NO_LINK: Link = Link::MAX;

/// By `k` and `n`: the ways to choose `k` of `n`.
pub(super) static BINOMIALS: [[u32; MAX_CELLS + 1]; MOST_TILES + 1] = {
    let (mut ways, mut at) = ([[1; MAX_CELLS + 1]; MOST_TILES + 1], MAX_CELLS + 1);
    while at < (MOST_TILES + 1) * (MAX_CELLS + 1) {
        let (k, n) = (at / (MAX_CELLS + 1), at % (MAX_CELLS + 1));
        ways[k][n] = if n == 0 { 0 } else { ways[k][n - 1] + ways[k - 1][n - 1] };
        at += 1;
    }
    ways
};

pub(super) struct Planes {
    pub(super) tiles: usize,
    pub(super) orders: &'static Orders,
    /// By plane, by the place of a tile in reading order, and by where that tile goes.
    pub(super) links: Vec<[Link; 4]>,
    /// By set of cells, in rising order: its first plane.
    first_planes: Vec<u32>,
    /// By plane.
    regions: Vec<Cells>,
}

impl Planes {
    pub(super) fn new(size: Size, tiles: usize, context: &Context) -> Result<Self> {
        let (mut first_planes, mut regions) = (Vec::new(), Vec::new());
        for set in sets(size, tiles) {
            first_planes.push(regions.len() as u32);
            regions.extend(self::regions(size, set));
        }
        let (orders, mut links) = (Orders::of(tiles), zeros(regions.len() * tiles)?);
        let planes = Self { tiles, orders, links: Vec::new(), first_planes, regions };

        let beside: Vec<_> = (0..size.cells())
            .map(|cell| Move::ALL.map(|step| size.neighbour(cell, step)))
            .collect();
        let ends = planes.first_planes[1..].iter().copied().chain([planes.len() as u32]);
        for ((set, &first), end) in sets(size, tiles).zip(&planes.first_planes).zip(ends) {
            for plane in first as usize..end as usize {
                if plane % 4096 == 0 {
                    context.check_cancelled()?;
                }
                for (place, from) in set_bits(set).enumerate() {
                    links[plane * tiles + place] = beside[from].map(|to| match to {
                        Some(to) if planes.regions[plane] >> to & 1 == 1 => {
                            let after = set ^ 1 << from ^ 1 << to;
                            let new_place = (after & ((1 << to) - 1)).count_ones() as usize;
                            (planes.number(after, from) * SHIFTS + orders::shift(place, new_place))
                                as Link
                        }
                        _ => NO_LINK,
                    });
                }
            }
        }
        Ok(Self { links, ..planes })
    }

    pub(super) fn len(&self) -> usize {
        self.regions.len()
    }

    pub(super) fn number(&self, tiles: Cells, blank: usize) -> usize {
        let set: u32 = set_bits(tiles).zip(&BINOMIALS[1..]).map(|(cell, ways)| ways[cell]).sum();
        let mut planes = self.first_planes[set as usize] as usize..;
        planes.find(|&plane| self.regions[plane] >> blank & 1 == 1).expect("the blank is free")
    }

    /// Every move that can be made in a plane.
    #[inline]
    pub(super) fn links_of(&self, plane: usize) -> impl Iterator<Item = Link> {
        let links = self.links[plane * self.tiles..][..self.tiles].as_flattened();
        links.iter().copied().filter(|&link| link != NO_LINK)
    }
}

/// The plane that a link leads to, and its shift.
#[inline(always)]
pub(super) fn follow(link: Link) -> (usize, usize) {
    (link as usize / SHIFTS, link as usize % SHIFTS)
}

/// Every set of so many cells, in rising order.
fn sets(size: Size, tiles: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &Cells| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    iter::successors(Some((1 << tiles) - 1), next).take(BINOMIALS[tiles][size.cells()] as usize)
}

/// The parts into which some tiles cut the other cells, by their first cells.
pub(super) fn regions(size: Size, tiles: Cells) -> impl Iterator<Item = Cells> {
    let (cols, all) = (size.cols(), Cells::MAX >> (MAX_CELLS - size.cells()));
    let left_edge = all / ((1 << cols) - 1);
    let mut left = all & !tiles;
    iter::from_fn(move || {
        let (mut region, mut before) = (left & left.wrapping_neg(), 0);
        while region != before {
            before = region;
            let beside = region << 1 & !left_edge | (region & !left_edge) >> 1;
            region = (region | beside | region << cols | region >> cols) & left;
        }
        left ^= region;
        (region != 0).then_some(region)
    })
}
