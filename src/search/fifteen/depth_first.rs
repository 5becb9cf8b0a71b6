//! One depth-first search on 4x4.
//!
//! It goes in *rounds*. Each takes a batch of boards off the stack and pushes their children, with
//! the most promising on top. Boards that it has lately seen are skipped.

use std::hint::select_unpredictable;

use super::expand::{BATCH, Expansion, FifteenNode};
use super::heuristic::{FifteenHeuristic, mirror};
use crate::error::Result;
use crate::puzzle::{Board, Move, Size};
use crate::search::HASH_MULTIPLIER;
use crate::search::meter::{Meter, Outcome};
use crate::table::Entries;

/// No board is more than 80 moves from a goal whose blank is in a corner, and any other goal is at
/// most 2 moves from such a one.
const FARTHEST: u16 = 82;

/// About how many nanoseconds it takes to expand [`BATCH`] boards.
const COST_OF_A_ROUND: u64 = 600;

/// The search between two boards that can reach one another.
pub(crate) struct FifteenSearch<'a> {
    heuristic: FifteenHeuristic<'a>,
    root: FifteenNode,
    /// The search works on a mirror image of the board. `cell ^ mirror` converts either way.
    mirror: usize,
}

/// What is kept of an expanded board, so that a solution can be followed back to the root.
#[derive(Clone, Copy, Default)]
struct Footprint {
    /// The number of its parent's footprint. The root has 0.
    parent: u32,
    blank: u8,
}

impl<'a> FifteenSearch<'a> {
    pub(crate) fn new(entries: Entries<'a>, start: &Board, goal: &Board) -> Result<Self> {
        let heuristic = FifteenHeuristic::new(entries);
        let mirror = mirror(goal);
        let partitions = heuristic.partitions(start, goal)?;
        let blank = (start.blank() ^ mirror) as u8;
        let root = FifteenNode { partitions, parent: 0, blank, previous: blank, left: 0 };
        Ok(Self { heuristic, root, mirror })
    }

    /// Forbids the first move from taking the blank to this cell.
    pub(crate) fn forbid_first_move_to(&mut self, cell: usize) {
        self.root.previous = (cell ^ self.mirror) as u8;
    }

    /// The lower bound that each partition gives for the start.
    pub(crate) fn sums(&self) -> [u8; 2] {
        self.root.sums()
    }

    /// Some solution of at most `bound` moves.
    pub(in crate::search) fn within(&self, bound: u16, meter: &mut Meter<'_>) -> Outcome {
        let mut stack = vec![FifteenNode { left: bound.min(FARTHEST) as u8, ..self.root }];
        let mut recent = RecentBoards::new();
        let mut expansion = Expansion::new(self.heuristic, self.root);
        // The rounds that boards on the stack descend from. The first stands for the root's parent.
        let mut rounds = vec![[Footprint::default(); BATCH]];
        while let Some(top) = stack.last() {
            meter.add(COST_OF_A_ROUND)?;
            // No board on the stack descends from a later round than the top one does.
            let rounds_needed = top.parent as usize / BATCH + 1;
            let mut round = [Footprint::default(); BATCH];
            let batch = stack.drain(stack.len().saturating_sub(BATCH)..);
            for (node, footprint) in batch.zip(&mut round) {
                if node.is_goal() {
                    return Ok(Some(self.moves_to(&node, rounds.as_flattened())));
                }
                *footprint = Footprint { parent: node.parent, blank: node.blank };
                expansion.add(&node, recent.insert(&node));
            }
            rounds.truncate(rounds_needed);
            rounds.push(round);
            expansion.push_children(&mut stack, (rounds_needed * BATCH) as u32)?;
        }
        if bound >= FARTHEST {
            return Err(self.heuristic.entries.contradiction().into());
        }
        Ok(None)
    }

    /// The moves from the root to a node.
    fn moves_to(&self, node: &FifteenNode, footprints: &[Footprint]) -> Vec<Move> {
        let cell = |footprint: Footprint| usize::from(footprint.blank) ^ self.mirror;
        let mut moves = Vec::new();
        let mut child = Footprint { parent: node.parent, blank: node.blank };
        while child.parent != 0 {
            let parent = footprints[child.parent as usize];
            let leads_to_child = |&step: &Move| {
                Size::FOUR_BY_FOUR.neighbour(cell(parent), step) == Some(cell(child))
            };
            moves.extend(Move::ALL.into_iter().find(leads_to_child));
            child = parent;
        }
        moves.reverse();
        moves
    }
}

/// A transposition table. Each slot holds a board's key, and in its lowest byte the moves that the
/// board had left. A newer board replaces an older one, so that the table can stay in the cache.
struct RecentBoards([u64; 1 << Self::BITS]);

impl RecentBoards {
    const BITS: u32 = 12;

    fn new() -> Self {
        Self([0; _])
    }

    /// Records a node, and says whether its board has not been seen with as many moves left.
    #[inline(always)]
    fn insert(&mut self, node: &FifteenNode) -> bool {
        let key = node.key();
        let left = u64::from(node.left);
        let slot = &mut self.0[(key.wrapping_mul(HASH_MULTIPLIER) >> (64 - Self::BITS)) as usize];
        let is_new = (*slot >> 8 != key) | (*slot & 0xff < left);
        *slot = select_unpredictable(is_new, key << 8 | left, *slot);
        is_new
    }
}
