//! Lower bounds on a 4x4 distance, from the pattern databases.
//!
//! A board has two *views*: as it stands, and transposed. In each, the distances of the top and
//! the bottom pattern add up to a bound, since a move moves a tile of only one.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::puzzle::Board;
use crate::puzzle::patterns::{Arrangement, Cells, Numbering, Pattern};
use crate::puzzle::patterns::{moves_into, parity, region};
use crate::table::Entries;

/// No entry of a database is farther.
const FARTHEST_PATTERN: u8 = 60;

/// Where one pattern's tiles stand, and how often they must move.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct Half {
    pub(super) arrangement: Arrangement,
    pub(super) pattern: Pattern,
    pub(super) tiles: Cells,
    pub(super) distance: u8,
}

/// The top and the bottom half.
pub(super) type View = [Half; 2];

/// An exclusive or with this mirrors the goal's blank into the top left quarter.
pub(super) fn mirror(goal: &Board) -> usize {
    (goal.blank() >> 1 & 0b0101) * 3
}

/// The same cell in the other view.
#[inline(always)]
pub(super) fn transposed(cell: u8) -> u8 {
    (cell << 2 | cell >> 2) & 15
}

#[derive(Clone, Copy)]
pub(super) struct Databases<'a> {
    pub(super) entries: Entries<'a>,
    numbering: &'static Numbering,
}

impl<'a> Databases<'a> {
    pub(super) fn new(entries: Entries<'a>) -> Self {
        Self { entries, numbering: Numbering::get() }
    }

    /// Both views of `start`, and its blank's cell in the first.
    pub(super) fn views(self, start: &Board, goal: &Board) -> Result<([View; 2], u8)> {
        let mirror = mirror(goal);
        let mut homes = [0; 16];
        for (cell, &tile) in goal.cells().iter().enumerate() {
            homes[usize::from(tile)] = (cell ^ mirror) as u8;
        }
        // From here on, a tile is named for its cell in the goal.
        let cells: [u8; 16] =
            std::array::from_fn(|cell| homes[usize::from(start.cells()[cell ^ mirror])]);
        let flipped =
            std::array::from_fn(|cell| transposed(cells[usize::from(transposed(cell as u8))]));
        let view = |cells, goal_blank| {
            let half = |pattern| self.half(pattern, cells, goal_blank);
            Ok([half(Pattern::Top)?, half(Pattern::Bottom)?])
        };
        let views = [view(&cells, homes[0])?, view(&flipped, transposed(homes[0]))?];
        Ok((views, (start.blank() ^ mirror) as u8))
    }

    fn half(self, pattern: Pattern, cells: &[u8; 16], goal_blank: u8) -> Result<Half> {
        let (homes, goal) = pattern.goal(goal_blank);
        // Seven tiles come after a tile 0.
        let (mut order, mut place) = ([0; 8], 8 - pattern.tiles() as usize);
        let (mut tiles, mut blank) = (0, 0);
        for (cell, &home) in (0..).zip(cells) {
            if homes >> home & 1 == 1 {
                order[place] = 8 - (homes >> home).count_ones() as u8;
                (place, tiles) = (place + 1, tiles | 1 << cell);
            } else if home == goal_blank {
                blank = cell;
            }
        }
        let mut arrangement = self.numbering.arrangements.of(order);
        arrangement.low += goal.low;
        let half = Half { arrangement, pattern, tiles, distance: 0 };
        Ok(Half { distance: self.walk_to_goal(half, blank, goal_blank)?, ..half })
    }

    /// An entry only tells whether a neighbour is nearer, so a first distance takes a whole walk.
    fn walk_to_goal(self, mut half: Half, mut blank: u8, goal_blank: u8) -> Result<u8> {
        let goal = half.pattern.goal(goal_blank);
        // The lowest two bits are all that a step needs.
        half.distance = 2 * self.bit(self.entry(half, blank))? + parity(half.tiles, goal.0);
        'walk: for steps in 0..=FARTHEST_PATTERN {
            let region = region(half.tiles, blank);
            if (half.tiles, half.arrangement) == goal && region >> goal_blank & 1 == 1 {
                return Ok(steps);
            }
            for (from, to) in moves_into(region, half.tiles) {
                let mut next = self.slide(half, from, to);
                next.distance = self.distance(half.distance, self.entry(next, from))?;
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
    pub(super) fn slide(self, half: Half, from: u8, to: u8) -> Half {
        let arrangement = self.numbering.arrangements.after(half.arrangement, half.tiles, from, to);
        Half { arrangement, ..half.slide_sideways(from, to) }
    }

    /// The number of an entry's bit.
    #[inline(always)]
    pub(super) fn entry(self, half: Half, blank: u8) -> usize {
        let row = half.arrangement.number();
        let [top, bottom] =
            Pattern::ALL.map(|pattern| pattern.bytes().start + row * pattern.row_len());
        8 * select_unpredictable(half.pattern == Pattern::Top, top, bottom)
            + self.numbering.planes.number(half.tiles, blank)
    }

    /// The distance at an entry, given that of a neighbour.
    #[inline(always)]
    pub(super) fn distance(self, neighbour: u8, entry: usize) -> Result<u8> {
        let farther = neighbour.wrapping_add(1);
        Ok(farther.wrapping_sub((farther ^ self.bit(entry)? << 1) & 2))
    }

    #[inline(always)]
    fn bit(self, entry: usize) -> Result<u8> {
        Ok(self.entries.get(entry / 8)? >> (entry % 8) & 1)
    }
}

impl Half {
    /// A move within a row keeps the arrangement.
    #[inline(always)]
    pub(super) fn slide_sideways(self, from: u8, to: u8) -> Self {
        Self { tiles: self.tiles ^ 1 << from ^ 1 << to, ..self }
    }
}
