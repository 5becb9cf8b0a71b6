//! The depth-first search on 4x4 that is guided by the pattern databases of its table file.
//!
//! It skips boards that it has lately seen, and tries the boards with the least estimates first.

mod estimate;
mod expand;

use std::hint::select_unpredictable;

use self::estimate::{Databases, mirror};
use self::expand::{Expansion, Node, WIDTH};
use super::meter::{Meter, Outcome};
use crate::error::Result;
use crate::puzzle::{Board, Move, Size};
use crate::table::Entries;

/// No board is more than 80 moves from a goal whose blank is in a corner, and any other goal is at
/// most 2 moves from such a one.
const FARTHEST: u16 = 82;

/// About how many nanoseconds it takes to expand [`WIDTH`] boards.
const COST_OF_A_ROUND: u64 = 600;

/// The search between two boards that can reach one another.
pub(super) struct Search<'a> {
    databases: Databases<'a>,
    root: Node,
    mirror: usize,
}

/// For each board of one round: its parent's place among all rounds' boards, and its blank.
type Round = [(u32, u8); WIDTH];

impl<'a> Search<'a> {
    pub(super) fn new(entries: Entries<'a>, start: &Board, goal: &Board) -> Result<Self> {
        let databases = Databases::new(entries);
        let (views, blank) = databases.views(start, goal)?;
        let root = Node { views, parent: 0, blank, previous: blank, left: 0 };
        Ok(Self { databases, root, mirror: mirror(goal) })
    }

    /// Keeps the blank's first move from this cell.
    pub(super) fn bar(&mut self, cell: usize) {
        self.root.previous = (cell ^ self.mirror) as u8;
    }

    pub(super) fn estimates(&self) -> [u8; 2] {
        self.root.estimates()
    }

    /// Some solution of at most `bound` moves.
    pub(super) fn within(&self, bound: u16, meter: &mut Meter<'_>) -> Outcome {
        let mut stack = vec![Node { left: bound.min(FARTHEST) as u8, ..self.root }];
        let (mut visited, mut expansion) =
            (Visited::new(), Expansion::new(self.databases, self.root));
        // The rounds that boards on the stack descend from. The first is only the root's parent.
        let mut rounds = vec![Round::default()];
        while let Some(top) = stack.last() {
            meter.add(COST_OF_A_ROUND)?;
            let (number, mut round) = (top.parent as usize / WIDTH + 1, Round::default());
            let nodes = stack.drain(stack.len().saturating_sub(WIDTH)..);
            for (node, trace) in nodes.zip(&mut round) {
                if node.sum_of_estimates() == 0 {
                    return Ok(Some(self.moves_to(&node, rounds.as_flattened())));
                }
                *trace = (node.parent, node.blank);
                expansion.add(&node, visited.is_new(&node));
            }
            rounds.truncate(number);
            rounds.push(round);
            expansion.push_children(&mut stack, (number * WIDTH) as u32)?;
        }
        if bound < FARTHEST { Ok(None) } else { Err(self.databases.entries.contradiction().into()) }
    }

    fn moves_to(&self, goal: &Node, traces: &[(u32, u8)]) -> Vec<Move> {
        let (mut moves, mut parent, mut to) = (Vec::new(), goal.parent, goal.blank);
        while parent != 0 {
            let (grandparent, from) = traces[parent as usize];
            let [from_cell, to_cell] = [from, to].map(|cell| usize::from(cell) ^ self.mirror);
            let leads_there =
                |&step: &Move| Size::FOUR_BY_FOUR.neighbour(from_cell, step) == Some(to_cell);
            moves.extend(Move::ALL.into_iter().find(leads_there));
            (parent, to) = (grandparent, from);
        }
        moves.reverse();
        moves
    }
}

/// The boards lately expanded, each with the moves that it had left. A newer one takes the place of
/// an older, so that the table stays in the cache.
struct Visited([u64; 1 << Self::BITS]);

impl Visited {
    const BITS: u32 = 12;

    fn new() -> Self {
        Self([0; _])
    }

    /// Records a node, and says whether its board has not been seen with as many moves left.
    #[inline(always)]
    fn is_new(&mut self, node: &Node) -> bool {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let (key, left) = (node.key(), u64::from(node.left));
        let place = &mut self.0[(key.wrapping_mul(GOLDEN_RATIO) >> (64 - Self::BITS)) as usize];
        let is_new = (*place >> 8 != key) | (*place & 0xff < left);
        *place = select_unpredictable(is_new, key << 8 | left, *place);
        is_new
    }
}
