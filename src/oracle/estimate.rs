//! Lower bounds on a 4x4 distance, from the pattern databases.
//!
//! A board has two *views*: as it stands, and transposed. In each, the distances of the top and
//! the bottom pattern add up to a bound, since a move moves a tile of only one.

use crate::error::Result;
use crate::puzzle::Board;
use crate::puzzle::patterns::{Arrangement, Cells, Numbering, ORDERS, Pattern, moves_into, region};
use crate::table::Entries;

/// No entry of a database is farther.
const FARTHEST_PATTERN: u8 = 60;

/// Where one pattern's tiles stand, and how often they must move.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Half {
    pub(super) tiles: Cells,
    pub(super) arrangement: Arrangement,
    pub(super) distance: u8,
}

/// The top and the bottom half, in each view.
pub(super) type Views = [[Half; 2]; 2];

/// The same cell in the other view.
#[inline(always)]
pub(super) fn transposed(cell: u8) -> u8 {
    (cell << 2 | cell >> 2) & 15
}

/// What it takes to find an entry in one database, in bits.
#[derive(Clone, Copy)]
struct Layout {
    first: u32,
    lows: u32,
    row_len: u32,
}

/// The databases of one goal.
pub(super) struct Estimator<'a> {
    pub(super) entries: Entries<'a>,
    numbering: &'static Numbering,
    patterns: [[Pattern; 2]; 2],
    layouts: [[Layout; 2]; 2],
    /// Cells are mirrored by an exclusive or with this.
    mirror: u8,
    /// Each tile's cell in the mirrored goal.
    homes: [u8; 16],
}

impl<'a> Estimator<'a> {
    pub(super) fn new(entries: Entries<'a>, goal: &Board) -> Self {
        let blank = goal.blank() as u8;
        let mirror = (blank >> 1 & 0b0101) * 3;
        let mut homes = [0; 16];
        for (cell, &tile) in (0..).zip(goal.cells()) {
            homes[usize::from(tile)] = cell ^ mirror;
        }
        let patterns =
            [homes[0], transposed(homes[0])].map(|blank| [Pattern::Top { blank }, Pattern::Bottom]);
        let layout = |pattern: Pattern| Layout {
            first: 8 * pattern.bytes().start as u32,
            lows: pattern.splits_and_lows().1 as u32,
            row_len: 8 * pattern.row_len() as u32,
        };
        let layouts = patterns.map(|halves| halves.map(layout));
        Self { entries, numbering: Numbering::get(), patterns, layouts, mirror, homes }
    }

    /// A board's views, and its blank's cell in the first.
    pub(super) fn views(&self, board: &Board) -> Result<(Views, u8)> {
        let mut views = Views::default();
        let blank = board.blank() as u8 ^ self.mirror;
        for (view, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let in_view = |cell| if view == 0 { cell } else { transposed(cell) };
            let goal = self.patterns[view][side].goal().0;
            // Seven tiles come after a tile 0.
            let (mut order, mut place, mut tiles) = ([0; 8], 1 - side, 0);
            for cell in 0..16 {
                let tile = board.cells()[usize::from(in_view(cell) ^ self.mirror)];
                let from_home = goal >> in_view(self.homes[usize::from(tile)]);
                if from_home & 1 == 1 {
                    order[place] = 8 - from_home.count_ones() as u8;
                    (place, tiles) = (place + 1, tiles | 1 << cell);
                }
            }
            let mut half =
                Half { tiles, arrangement: self.numbering.arrangements.of(order), distance: 0 };
            half.distance = self.walk_to_goal(view, side, half, in_view(blank))?;
            views[view][side] = half;
        }
        Ok((views, blank))
    }

    /// An entry only tells whether a neighbour is nearer, so a first distance takes a whole walk.
    fn walk_to_goal(&self, view: usize, side: usize, mut half: Half, mut blank: u8) -> Result<u8> {
        let pattern = self.patterns[view][side];
        let (goal, goal_blank) = pattern.goal();
        // The lowest two bits are all that a step needs.
        half.distance =
            2 * self.bit(self.entry(view, side, half, blank))? + pattern.parity(half.tiles);
        'walk: for steps in 0..=FARTHEST_PATTERN {
            let region = region(half.tiles, blank);
            if (half.tiles, half.arrangement) == (goal, Arrangement::default())
                && region >> goal_blank & 1 == 1
            {
                return Ok(steps);
            }
            for (from, to) in moves_into(region, half.tiles) {
                let mut next = self.slide(half, from, to);
                next.distance = self.distance(half.distance, self.entry(view, side, next, from))?;
                if next.distance == half.distance.wrapping_sub(1) {
                    (half, blank) = (next, from);
                    continue 'walk;
                }
            }
            break;
        }
        Err(self.entries.contradiction())
    }

    /// Moves a tile, and leaves the distance as it was.
    #[inline(always)]
    pub(super) fn slide(&self, half: Half, from: u8, to: u8) -> Half {
        let arrangement = self.numbering.arrangements.after(half.arrangement, half.tiles, from, to);
        Half { tiles: half.tiles ^ 1 << from ^ 1 << to, arrangement, ..half }
    }

    /// The number of an entry's bit.
    #[inline(always)]
    pub(super) fn entry(&self, view: usize, side: usize, half: Half, blank: u8) -> u32 {
        let (layout, Arrangement { split, low, high }) =
            (self.layouts[view][side], half.arrangement);
        let row =
            (u32::from(split) * layout.lows + u32::from(low)) * ORDERS as u32 + u32::from(high);
        layout.first + row * layout.row_len + self.numbering.planes.number(half.tiles, blank) as u32
    }

    /// The distance at an entry, given that of a neighbour.
    #[inline(always)]
    pub(super) fn distance(&self, neighbour: u8, entry: u32) -> Result<u8> {
        let farther = neighbour.wrapping_add(1);
        Ok(farther.wrapping_sub((farther ^ self.bit(entry)? << 1) & 2))
    }

    #[inline(always)]
    fn bit(&self, entry: u32) -> Result<u8> {
        Ok(self.entries.get(entry as usize / 8)? >> (entry % 8) & 1)
    }
}
