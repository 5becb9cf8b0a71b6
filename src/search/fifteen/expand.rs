//! Finds the children of a batch of 4x4 boards.
//!
//! Most look-ups miss the cache, so all entries of a stage are prefetched before the first is read.
//! The second partition is the transpose of the first, so every move is sideways in one of them.
//! There its entry is cheap to find and often cached. So that partition is asked first, and the
//! other only about the moves that pass, which are those that the first doesn't prune.
//!
//! Which moves pass can't be predicted. So each is written to the end of a list, and the list's
//! length then grows by 1 or by 0, which takes no branch. An index such as `count % MOST_MOVES`
//! never wraps: it only spares the check of its bounds.

use std::hint::select_unpredictable;

use super::half::Half;
use super::heuristic::{FifteenHeuristic, HalfEntry, Partition, transposed};
use crate::error::Result;

/// The number of boards that are expanded together.
pub(super) const BATCH: usize = 16;
const MOST_MOVES: usize = 4 * BATCH;

/// A board that waits to be expanded.
#[derive(Clone, Copy)]
pub(super) struct FifteenNode {
    pub(super) partitions: [Partition; 2],
    /// The number of its parent's footprint.
    pub(super) parent: u32,
    /// The blank's cell in the first partition.
    pub(super) blank: u8,
    /// The blank's cell there one move earlier.
    pub(super) previous: u8,
    /// The moves that may still be made.
    pub(super) left: u8,
}

impl FifteenNode {
    /// The lower bound that each partition gives.
    #[inline(always)]
    pub(super) fn sums(&self) -> [u8; 2] {
        self.partitions.map(|[top, bottom]| top.distance.wrapping_add(bottom.distance))
    }

    #[inline(always)]
    pub(super) fn is_goal(&self) -> bool {
        let [first, second] = self.sums();
        first | second == 0
    }

    /// A number that no other board has.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let [top, bottom] = self.partitions[0];
        let orders = (top.arrangement.number() << 16 | bottom.arrangement.number()) as u64;
        (orders << 16 | u64::from(bottom.tiles)) << 4 | u64::from(self.blank)
    }
}

/// A move from a board of the batch.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct TileMove {
    parent: u8,
    /// The partition in which the move is sideways. The cells are that partition's.
    partition: u8,
    from: u8,
    to: u8,
}

/// The look-up of a move's new distance in one partition.
#[derive(Clone, Copy)]
struct HalfLookup {
    /// The half that has the tile, after the move.
    entry: HalfEntry,
    bit_number: u32,
    /// The distance of the other half, which stays as it is.
    other_distance: u8,
    /// The moves that the parent has left.
    left: u8,
}

/// A batch of boards and their moves.
pub(super) struct Expansion<'a> {
    heuristic: FifteenHeuristic<'a>,
    parents: Vec<FifteenNode>,
    moves: [TileMove; MOST_MOVES],
    move_count: usize,
    /// For each move: in the partition where it is sideways, and in the one where it is vertical.
    lookups: [[HalfLookup; 2]; MOST_MOVES],
}

impl<'a> Expansion<'a> {
    /// `filler` is any node. It only fills the places that are not yet used.
    pub(super) fn new(heuristic: FifteenHeuristic<'a>, filler: FifteenNode) -> Self {
        let entry = filler.partitions[0][0];
        Self {
            heuristic,
            parents: Vec::with_capacity(BATCH),
            moves: [TileMove::default(); _],
            move_count: 0,
            lookups: [[HalfLookup { entry, bit_number: 0, other_distance: 0, left: 0 }; 2]; _],
        }
    }

    /// Adds a node to the batch. If it `is_new`, this lists all its moves but the one back.
    #[inline(always)]
    pub(super) fn add(&mut self, node: &FifteenNode, is_new: bool) {
        let parent = self.parents.len() as u8;
        self.parents.push(*node);
        let mut count = self.move_count;
        let cells = [node.blank, node.previous];
        for (partition, [to, back]) in [(1, cells.map(transposed)), (0, cells)] {
            for (from, is_legal) in [(to.wrapping_sub(1), to % 4 != 0), (to + 1, to % 4 != 3)] {
                self.moves[count % MOST_MOVES] = TileMove { parent, partition, from, to };
                count += usize::from(is_new & is_legal & (from != back));
            }
        }
        self.move_count = count;
    }

    /// Pushes the children that may yet reach the goal, the most promising last, and empties the
    /// batch. The parents' footprints are numbered from `first_parent`.
    pub(super) fn push_children(
        &mut self,
        stack: &mut Vec<FifteenNode>,
        first_parent: u32,
    ) -> Result<()> {
        let mut passed = [0; MOST_MOVES];
        let count = self.prune_sideways(&mut passed)?;
        let mut children = [0; MOST_MOVES];
        let count = self.prune_vertically(&passed[..count], &mut children)?;
        children[..count].sort_unstable();

        let numbers = children[..count].iter().map(|&child| child as usize % MOST_MOVES);
        let parent_of = |number: usize| self.parents[usize::from(self.moves[number].parent)];
        let first_child = stack.len();
        stack.extend(numbers.clone().map(parent_of));
        for (child, number) in stack[first_child..].iter_mut().zip(numbers) {
            let TileMove { parent, partition, from, .. } = self.moves[number];
            child.parent = first_parent + u32::from(parent);
            for (partition, lookup) in [partition, partition ^ 1].iter().zip(self.lookups[number]) {
                let HalfLookup { entry, .. } = lookup;
                child.partitions[usize::from(partition % 2)][entry.half as usize] = entry;
            }
            child.previous = child.blank;
            child.blank = select_unpredictable(partition == 0, from, transposed(from));
            child.left -= 1;
        }
        self.parents.clear();
        self.move_count = 0;
        Ok(())
    }

    /// Looks up each move where it is sideways. Lists the numbers of those that pass, and counts
    /// them.
    #[inline(always)]
    fn prune_sideways(&mut self, passed: &mut [u8; MOST_MOVES]) -> Result<usize> {
        let heuristic = self.heuristic;
        let lookups = &mut self.lookups[..self.move_count];
        for (&tile_move, [sideways, _]) in self.moves.iter().zip(&mut *lookups) {
            let TileMove { parent, partition, from, to } = tile_move;
            let parent = &self.parents[usize::from(parent)];
            let slide = |entry: HalfEntry| entry.slide_sideways(from, to);
            *sideways = HalfLookup::begin(heuristic, parent, partition, from, slide);
        }
        let mut count = 0;
        for (number, [sideways, _]) in lookups.iter_mut().enumerate() {
            passed[count % MOST_MOVES] = number as u8;
            count += usize::from(sideways.finish(heuristic)?);
        }
        Ok(count)
    }

    /// Looks up those moves in the other partition. Lists a key for each that passes again, and
    /// counts them. The keys sort by falling sums, and hold the move's number in their lowest byte.
    #[inline(always)]
    fn prune_vertically(&mut self, passed: &[u8], keys: &mut [u32; MOST_MOVES]) -> Result<usize> {
        let heuristic = self.heuristic;
        let numbers = passed.iter().map(|&number| usize::from(number) % MOST_MOVES);
        for number in numbers.clone() {
            let TileMove { parent, partition, from, to } = self.moves[number];
            let parent = &self.parents[usize::from(parent)];
            let [from, to] = [from, to].map(transposed);
            let slide = |entry| heuristic.slide(entry, from, to);
            self.lookups[number][1] =
                HalfLookup::begin(heuristic, parent, partition ^ 1, from, slide);
        }
        let mut count = 0;
        for number in numbers {
            let [sideways, vertical] = &mut self.lookups[number];
            let passes = vertical.finish(heuristic)?;
            keys[count % MOST_MOVES] = !(sideways.sum() + vertical.sum()) << 8 | number as u32;
            count += usize::from(passes);
        }
        Ok(count)
    }
}

impl HalfLookup {
    /// Moves the tile on the cell `from`, and prefetches its half's new entry.
    #[inline(always)]
    fn begin(
        heuristic: FifteenHeuristic<'_>,
        parent: &FifteenNode,
        partition: u8,
        from: u8,
        slide: impl Fn(HalfEntry) -> HalfEntry,
    ) -> Self {
        let halves = &parent.partitions[usize::from(partition % 2)];
        let half = usize::from(halves[Half::Bottom as usize].tiles >> from & 1);
        let entry = slide(halves[half]);
        let bit_number = heuristic.bit_number(entry, from);
        heuristic.entries.prefetch(bit_number / 8);
        let other_distance = halves[1 - half].distance;
        Self { entry, bit_number: bit_number as u32, other_distance, left: parent.left }
    }

    /// Reads the entry, and says whether the goal may still be within the moves left.
    #[inline(always)]
    fn finish(&mut self, heuristic: FifteenHeuristic<'_>) -> Result<bool> {
        self.entry.distance = heuristic.distance(self.entry.distance, self.bit_number as usize)?;
        Ok(self.sum() < self.left.into())
    }

    #[inline(always)]
    fn sum(&self) -> u32 {
        u32::from(self.entry.distance) + u32::from(self.other_distance)
    }
}
