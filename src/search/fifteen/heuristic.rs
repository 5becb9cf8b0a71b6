//! Reads lower bounds on a 4x4 distance from the pattern databases.
//!
//! In each partition, the distances of the top and the bottom half add up to a bound, since a move
//! moves a tile of only one of them.

use std::array;
use std::hint::select_unpredictable;

use super::arrangement::Arrangement;
use super::half::{EntryNumbering, Half};
use super::planes::{CellMask, moves_into, parity, region};
use crate::error::Result;
use crate::puzzle::Board;
use crate::table::Entries;

/// No entry of a database is farther from its goal.
const FARTHEST_ENTRY: u8 = 60;

/// Where the tiles of one half stand, and how often they must move.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct HalfEntry {
    pub(super) arrangement: Arrangement,
    pub(super) half: Half,
    pub(super) tiles: CellMask,
    pub(super) distance: u8,
}

/// The top and the bottom half.
pub(super) type Partition = [HalfEntry; 2];

/// The mask for which `cell ^ mask` mirrors the goal's blank into the top left quarter.
///
/// Bits 0 and 1 of a cell are its column, and bits 2 and 3 its row. Flipping both bits of either
/// mirrors it, and that is needed if its higher bit is set.
pub(super) fn mirror(goal: &Board) -> usize {
    (goal.blank() >> 1 & 0b0101) * 0b11
}

/// The same cell in the other partition.
#[inline(always)]
pub(super) fn transposed(cell: u8) -> u8 {
    (cell << 2 | cell >> 2) & 15
}

/// The databases of a table file, with the way to find their entries.
#[derive(Clone, Copy)]
pub(super) struct FifteenHeuristic<'a> {
    pub(super) entries: Entries<'a>,
    numbering: &'static EntryNumbering,
}

impl<'a> FifteenHeuristic<'a> {
    pub(super) fn new(entries: Entries<'a>) -> Self {
        Self { entries, numbering: EntryNumbering::get() }
    }

    /// Looks up both partitions of `start`.
    pub(super) fn partitions(self, start: &Board, goal: &Board) -> Result<[Partition; 2]> {
        let mirror = mirror(goal);
        let mut goal_cell_of = [0; 16];
        for (cell, &tile) in goal.cells().iter().enumerate() {
            goal_cell_of[usize::from(tile)] = (cell ^ mirror) as u8;
        }
        // From here on, a tile is named by its goal cell.
        let board: [u8; 16] =
            array::from_fn(|cell| goal_cell_of[usize::from(start.cells()[cell ^ mirror])]);
        let transposed_board =
            array::from_fn(|cell| transposed(board[usize::from(transposed(cell as u8))]));
        let goal_blank = goal_cell_of[0];

        let partition = |board, goal_blank| {
            let look_up = |half| self.look_up(half, board, goal_blank);
            Ok([look_up(Half::Top)?, look_up(Half::Bottom)?])
        };
        Ok([partition(&board, goal_blank)?, partition(&transposed_board, transposed(goal_blank))?])
    }

    fn look_up(self, half: Half, board: &[u8; 16], goal_blank: u8) -> Result<HalfEntry> {
        let (goal_cells, goal_arrangement) = half.goal(goal_blank);
        // The half's tiles in reading order. If they are only seven, a tile 0 comes before them.
        let mut order = [0; 8];
        let mut place = 8 - half.tiles() as usize;
        let mut tiles = 0;
        let mut blank = 0;
        for (cell, &goal_cell) in (0..).zip(board) {
            if goal_cells >> goal_cell & 1 == 1 {
                order[place] = 8 - (goal_cells >> goal_cell).count_ones() as u8;
                place += 1;
                tiles |= 1 << cell;
            } else if goal_cell == goal_blank {
                blank = cell;
            }
        }
        let mut arrangement = self.numbering.arrangements.of(order);
        arrangement.low += goal_arrangement.low;
        let mut entry = HalfEntry { arrangement, half, tiles, distance: 0 };
        entry.distance = self.walk_to_goal(entry, blank, goal_blank)?;
        Ok(entry)
    }

    /// Counts the steps to the goal. A stored bit only tells whether a neighbour is nearer, so a
    /// first distance takes a whole walk.
    fn walk_to_goal(self, mut entry: HalfEntry, mut blank: u8, goal_blank: u8) -> Result<u8> {
        let (goal_cells, goal_arrangement) = entry.half.goal(goal_blank);
        // The lowest two bits of the distance are all that a step needs.
        let stored_bit = self.bit(self.bit_number(entry, blank))?;
        entry.distance = 2 * stored_bit + parity(entry.tiles, goal_cells);
        'walk: for steps in 0..=FARTHEST_ENTRY {
            let region = region(entry.tiles, blank);
            let are_tiles_solved =
                entry.tiles == goal_cells && entry.arrangement == goal_arrangement;
            if are_tiles_solved && region >> goal_blank & 1 == 1 {
                return Ok(steps);
            }
            for (from, to) in moves_into(region, entry.tiles) {
                let mut next = self.slide(entry, from, to);
                next.distance = self.distance(entry.distance, self.bit_number(next, from))?;
                if next.distance == entry.distance.wrapping_sub(1) {
                    entry = next;
                    blank = from;
                    continue 'walk;
                }
            }
            break;
        }
        Err(self.entries.contradiction())
    }

    /// Moves a tile, and leaves the distance as it was.
    #[inline(always)]
    pub(super) fn slide(self, entry: HalfEntry, from: u8, to: u8) -> HalfEntry {
        let arrangements = &self.numbering.arrangements;
        let arrangement = arrangements.after(entry.arrangement, entry.tiles, from, to);
        HalfEntry { arrangement, ..entry.slide_sideways(from, to) }
    }

    /// Where an entry's bit lies among those of all the databases.
    #[inline(always)]
    pub(super) fn bit_number(self, entry: HalfEntry, blank: u8) -> usize {
        let row = entry.arrangement.number();
        let [top, bottom] = Half::ALL.map(|half| half.bytes().start + row * half.row_len());
        let row_start = select_unpredictable(entry.half == Half::Top, top, bottom);
        8 * row_start + self.numbering.planes.number(entry.tiles, blank)
    }

    /// The distance of the entry at a bit, given the distance of a neighbour.
    #[inline(always)]
    pub(super) fn distance(self, neighbour: u8, bit_number: usize) -> Result<u8> {
        let farther = neighbour.wrapping_add(1);
        // If bit 1 is not that of one more, the distance is one less.
        let correction = (farther ^ self.bit(bit_number)? << 1) & 2;
        Ok(farther.wrapping_sub(correction))
    }

    #[inline(always)]
    fn bit(self, number: usize) -> Result<u8> {
        Ok(self.entries.get(number / 8)? >> (number % 8) & 1)
    }
}

impl HalfEntry {
    /// Moves a tile within its row, which keeps the arrangement.
    #[inline(always)]
    pub(super) fn slide_sideways(self, from: u8, to: u8) -> Self {
        Self { tiles: self.tiles ^ 1 << from ^ 1 << to, ..self }
    }
}
