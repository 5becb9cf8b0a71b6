//! Numbers the *planes* of a group: the cells that its tiles stand on, with the region of the
//! blank.
//!
//! The blank roams for free among the cells that the tiles wall in, so its region is all that
//! counts. These three tiles leave two regions, and so make two planes:
//!
//! ```text
//! 1 1 # 2
//! # # 2 2
//! 2 2 2 2
//! ```
//!
//! As in a whole table, the entries of one plane differ only in the order of their tiles. A plane
//! doesn't say which tile is which, so all groups with as many tiles share one numbering, and one
//! table of moves.

use std::iter;

use super::orders::{self, MOST_TILES, OrderTables, SHIFTS};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Move, Size, set_bits};
use crate::table::zeros;

/// A set of cells: bit `n` stands for cell `n`.
pub(super) type CellSet = u64;

/// Where a move leads, packed as `plane * SHIFTS + shift`. The [shift](orders::shift) says what
/// the move does to the order of the tiles.
pub(super) type Link = u32;
/// Stands for a move into another tile, another region or the edge.
const NO_LINK: Link = Link::MAX;

/// `BINOMIALS[k][n]` is the number of ways to choose `k` of `n`.
pub(super) static BINOMIALS: [[u32; MAX_CELLS + 1]; MOST_TILES + 1] = {
    let mut ways = [[0; MAX_CELLS + 1]; MOST_TILES + 1];
    ways[0] = [1; _];
    let mut k = 1;
    while k <= MOST_TILES {
        let mut n = 1;
        while n <= MAX_CELLS {
            ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    ways
};

/// All the planes of one number of tiles on one size.
pub(super) struct Planes {
    pub(super) tiles: usize,
    pub(super) orders: &'static OrderTables,
    /// For each plane, and each of its tiles in reading order: a link for each direction.
    pub(super) links: Vec<[Link; 4]>,
    /// For each set of cells, in rising order: its first plane.
    first_planes: Vec<u32>,
    /// For each plane, the region of the blank.
    regions: Vec<CellSet>,
}

impl Planes {
    pub(super) fn new(size: Size, tiles: usize, context: &Context) -> Result<Self> {
        let mut planes = Self {
            tiles,
            orders: OrderTables::of(tiles),
            links: Vec::new(),
            first_planes: Vec::new(),
            regions: Vec::new(),
        };
        for set in sets(size, tiles) {
            planes.first_planes.push(planes.len() as u32);
            planes.regions.extend(regions(size, set));
        }

        let neighbours: Vec<_> = (0..size.cells())
            .map(|cell| Move::ALL.map(|step| size.neighbour(cell, step)))
            .collect();
        let mut links = zeros(planes.len() * tiles)?;
        let ends = planes.first_planes[1..].iter().copied().chain([planes.len() as u32]);
        for ((set, &first), end) in sets(size, tiles).zip(&planes.first_planes).zip(ends) {
            for plane in first as usize..end as usize {
                if plane % 4096 == 0 {
                    context.check_cancelled()?;
                }
                let is_open = |&cell: &usize| planes.regions[plane] >> cell & 1 == 1;
                for (place, from) in set_bits(set).enumerate() {
                    let link = |to| planes.link(set, place, from, to);
                    links[plane * tiles + place] =
                        neighbours[from].map(|to| to.filter(is_open).map_or(NO_LINK, link));
                }
            }
        }
        Ok(Self { links, ..planes })
    }

    /// Works out the move of the tile at one `place` of a `set`, between two cells.
    fn link(&self, set: CellSet, place: usize, from: usize, to: usize) -> Link {
        let after = set ^ 1 << from ^ 1 << to;
        let new_place = (after & ((1 << to) - 1)).count_ones() as usize;
        (self.number(after, from) * SHIFTS + orders::shift(place, new_place)) as Link
    }

    pub(super) fn len(&self) -> usize {
        self.regions.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.links[..])
            + size_of_val(&self.first_planes[..])
            + size_of_val(&self.regions[..])
    }

    /// The plane of tiles on these cells, with the blank on the cell `blank`.
    pub(super) fn number(&self, tiles: CellSet, blank: usize) -> usize {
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

/// Every set of `tiles` cells, in rising order, by Gosper's hack.
fn sets(size: Size, tiles: usize) -> impl Iterator<Item = CellSet> {
    let next = |&set: &CellSet| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    iter::successors(Some((1 << tiles) - 1), next).take(BINOMIALS[tiles][size.cells()] as usize)
}

/// The parts into which some tiles cut the other cells, in the order of their first cells.
pub(super) fn regions(size: Size, tiles: CellSet) -> impl Iterator<Item = CellSet> {
    let cols = size.cols();
    let all = CellSet::MAX >> (MAX_CELLS - size.cells());
    let left_edge = all / ((1 << cols) - 1);
    let mut left = all & !tiles;
    iter::from_fn(move || {
        // Flood from the first cell that is left.
        let mut region = left & left.wrapping_neg();
        let mut before = 0;
        while region != before {
            before = region;
            let beside = region << 1 & !left_edge | (region & !left_edge) >> 1;
            region = (region | beside | region << cols | region >> cols) & left;
        }
        left ^= region;
        (region != 0).then_some(region)
    })
}
