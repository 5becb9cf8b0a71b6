//! IDA* on 4x4: a depth-first search that drops every board whose estimate shows it too far.
//!
//! Three things keep the tree small: it grows from whichever end looks farther, it skips boards
//! that it has lately seen, and it tries the boards with the least estimates first.

use std::hint::select_unpredictable;

use super::estimate::Databases;
use super::expand::{Expansion, Node, WIDTH};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Board;
use crate::table::Entries;

/// No board is more than 80 moves from a goal whose blank is in a corner, and any other goal is at
/// most 2 moves from such a one.
const FARTHEST: u8 = 82;

/// About a millisecond of work.
const ROUNDS_BETWEEN_CHECKS: usize = 256;

/// The search between two boards that can reach one another.
pub(super) struct Search<'a> {
    databases: Databases<'a>,
    root: Node,
    /// The greatest estimate from either end.
    least: u8,
}

impl<'a> Search<'a> {
    pub(super) fn new(entries: Entries<'a>, start: &Board, goal: &Board) -> Result<Self> {
        let databases = Databases::new(entries);
        let root = |start, goal| {
            let (views, blank) = databases.views(start, goal)?;
            Ok(Node { views, blank, previous: blank, left: 0 })
        };
        let ends = [root(start, goal)?, root(goal, start)?];
        let least = ends.iter().flat_map(Node::estimates).fold(0, u8::max);
        let root = std::cmp::max_by_key(ends[1], ends[0], Node::sum_of_estimates);
        Ok(Self { databases, root, least })
    }

    pub(super) fn distance(&self, context: &Context) -> Result<u8> {
        // An estimate is odd or even as the distance is.
        for bound in (self.least..=FARTHEST).step_by(2) {
            if self.is_within(bound, context)? {
                return Ok(bound);
            }
        }
        Err(self.databases.entries.contradiction())
    }

    pub(super) fn is_within(&self, bound: u8, context: &Context) -> Result<bool> {
        if bound < self.least || bound >= FARTHEST {
            return Ok(bound >= self.least);
        }
        let mut stack = vec![Node { left: bound, ..self.root }];
        let (mut visited, mut expansion) =
            (Visited::new(), Expansion::new(self.databases, self.root));
        loop {
            context.check_cancelled()?;
            for _ in 0..ROUNDS_BETWEEN_CHECKS {
                if stack.is_empty() {
                    return Ok(false);
                }
                for node in stack.drain(stack.len().saturating_sub(WIDTH)..) {
                    if node.sum_of_estimates() == 0 {
                        return Ok(true);
                    }
                    expansion.add(&node, visited.is_new(&node));
                }
                expansion.push_children(&mut stack)?;
            }
        }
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
