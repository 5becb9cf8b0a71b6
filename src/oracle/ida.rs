//! IDA* on 4x4: a depth-first search that drops every board whose estimate shows it too far.
//!
//! Nearly every look-up misses the cache. So the search expands several boards at once, and asks
//! for all their entries before it reads the first. Three things keep the tree small: it begins at
//! whichever end looks farther, it skips boards that it has just seen, and it tries the children
//! with the least estimates first.

use std::hint::select_unpredictable;

use super::estimate::{Estimator, Half, Views, transposed};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Board;
use crate::table::Entries;

/// No two 4x4 boards are farther apart, even allowing for the blank's way to a corner.
const FARTHEST: u8 = 86;

/// The boards that are expanded together.
const WIDTH: usize = 16;

/// The table of visited boards has this many places, as a power of two.
const VISITED_BITS: u32 = 12;

/// Some milliseconds of work.
const ROUNDS_BETWEEN_CHECKS: u64 = 256;

#[derive(Clone, Copy, Default)]
struct Node {
    views: Views,
    blank: u8,
    /// The blank's cell one move earlier.
    previous: u8,
    /// The moves that may still be made.
    left: u8,
}

impl Node {
    fn estimates(&self) -> [u8; 2] {
        self.views.map(|[top, bottom]| top.distance.wrapping_add(bottom.distance))
    }

    fn estimate(&self) -> u8 {
        self.estimates()[0].max(self.estimates()[1])
    }

    fn promise(&self) -> u8 {
        self.estimates()[0].wrapping_add(self.estimates()[1])
    }

    /// Differs for any two boards.
    fn key(&self) -> u64 {
        let [Half { arrangement: top, .. }, Half { arrangement: bottom, tiles, .. }] =
            self.views[0];
        let [upper, lower] = tiles.to_le_bytes();
        let top_orders = 24 * top.low + top.high;
        u64::from_le_bytes([
            top.split,
            top_orders,
            bottom.split,
            bottom.low,
            bottom.high,
            self.blank,
            upper,
            lower,
        ])
    }
}

#[derive(Clone, Copy, Default)]
struct Child {
    halves: [Half; 2],
    entry: u32,
    parent: u8,
    blank: u8,
    first: u8,
    sides: [u8; 2],
}

/// The search between two boards that can reach one another.
pub(super) struct Search<'a> {
    estimator: Estimator<'a>,
    root: Node,
    /// The greatest estimate from either end.
    least: u8,
}

impl<'a> Search<'a> {
    pub(super) fn new(entries: Entries<'a>, start: &Board, goal: &Board) -> Result<Self> {
        let one_way = |start, goal| {
            let estimator = Estimator::new(entries, goal);
            let (views, blank) = estimator.views(start)?;
            let root = Node { views, blank, previous: blank, left: 0 };
            Ok(Self { estimator, root, least: root.estimate() })
        };
        let (there, back) = (one_way(start, goal)?, one_way(goal, start)?);
        let least = there.least.max(back.least);
        Ok(Self { least, ..if back.root.promise() > there.root.promise() { back } else { there } })
    }

    pub(super) fn distance(&self, context: &Context) -> Result<u8> {
        // An estimate is odd or even as the distance is.
        for bound in (self.least..=FARTHEST).step_by(2) {
            if self.is_within(bound, context)? {
                return Ok(bound);
            }
        }
        Err(self.estimator.entries.contradiction())
    }

    pub(super) fn is_within(&self, bound: u8, context: &Context) -> Result<bool> {
        if bound < self.least {
            return Ok(false);
        }
        let e = &self.estimator;
        let mut stack = vec![Node { left: bound, ..self.root }];
        let mut visited = vec![(0, 0); 1 << VISITED_BITS];
        let mut parents = [Node::default(); WIDTH];
        let mut children = [Child::default(); 4 * WIDTH];
        let mut round = 0;
        while !stack.is_empty() {
            if round % ROUNDS_BETWEEN_CHECKS == 0 {
                context.check_cancelled()?;
            }
            round += 1;
            let mut count = 0;
            let from = stack.len().saturating_sub(WIDTH);
            for (at, node) in stack.drain(from..).enumerate() {
                if node.estimate() == 0 {
                    return Ok(true);
                }
                let key = node.key();
                let slot = &mut visited
                    [(key.wrapping_mul(0x9e3779b97f4a7c15) >> (64 - VISITED_BITS)) as usize];
                let fresh = (slot.0 != key) | (slot.1 < node.left);
                *slot = (key, if fresh { node.left } else { slot.1 });
                parents[at] = node;
                let b = node.blank;
                for (to, ok, upright) in [
                    (b.wrapping_sub(4), b >= 4, 1),
                    (b + 4, b < 12, 1),
                    (b.wrapping_sub(1), b % 4 != 0, 0),
                    (b + 1, b % 4 != 3, 0),
                ] {
                    let c = &mut children[count];
                    (c.parent, c.blank, c.first) = (at as u8, to, upright);
                    count += usize::from(ok & (to != node.previous) & fresh);
                }
            }
            for pass in 0..2 {
                for c in &mut children[..count] {
                    let (parent, view) =
                        (&parents[c.parent as usize], usize::from((c.first ^ pass) & 1));
                    let cell = |c| select_unpredictable(view == 0, c, transposed(c));
                    let (from, to) = (cell(c.blank), cell(parent.blank));
                    let side = usize::from(parent.views[view][1].tiles >> from & 1);
                    let half = e.slide(parent.views[view][side], from, to);
                    c.entry = e.entry(view, side, half, from);
                    e.entries.prefetch(c.entry as usize / 8);
                    (c.halves[view], c.sides[view]) = (half, side as u8);
                }
                let mut kept = 0;
                for at in 0..count {
                    let c = children[at];
                    let (parent, view) =
                        (&parents[c.parent as usize], usize::from((c.first ^ pass) & 1));
                    let d = e.distance(c.halves[view].distance, c.entry)?;
                    let other = parent.views[view][usize::from(!c.sides[view] & 1)].distance;
                    children[kept] = c;
                    children[kept].halves[view].distance = d;
                    kept += usize::from(u32::from(d) + u32::from(other) < u32::from(parent.left));
                }
                count = kept;
            }
            let base = stack.len();
            stack.extend(children[..count].iter().map(|c| {
                let parent = &parents[c.parent as usize];
                let mut node = Node {
                    views: parent.views,
                    blank: c.blank,
                    previous: parent.blank,
                    left: parent.left - 1,
                };
                for view in 0..2 {
                    node.views[view][usize::from(c.sides[view] & 1)] = c.halves[view];
                }
                node
            }));
            stack[base..].sort_by_key(|node| !node.promise());
        }
        Ok(false)
    }
}
