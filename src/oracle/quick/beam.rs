//! A beam search: of the boards after each number of moves, it keeps those that look nearest.
//!
//! A board's score adds the square of each tile's straight-line distance to the estimates. That
//! sends the farthest tiles on their way first, while the others can still move with them for free.

use std::{array, mem};

use crate::context::Context;
use crate::error::Result;
use crate::estimate::{Entry, Estimator, Position, VIEWS, tile_hash};
use crate::puzzle::{MAX_CELLS, Move};

/// What a move of each estimate adds to the score, and a square cell of a tile's distance.
const WEIGHTS: (u32, u32) = (16, 8);

const LONGEST_COMPACT_SIDE: usize = 10;

/// The boards after some number of moves.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// Those of each node, end to end.
    homes: Vec<u8>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    score: u32,
    /// The blank's cell, now and one move earlier.
    blank: u8,
    previous: u8,
}

struct Child {
    node: Node,
    origin: Origin,
    changes: [(u8, Entry); VIEWS],
}

/// A board's parent, times four, plus the move from there.
type Origin = u32;

struct Beam<'a> {
    estimator: &'a Estimator,
    cells: usize,
    groups: usize,
    /// By a tile's home and its cell: what it adds to the score.
    costs: Vec<[u32; MAX_CELLS]>,
    /// By the blank's cell: its moves, and where each leads.
    exits: Vec<Vec<(Move, u8)>>,
}

/// The moves to the goal or, if the beam gets stuck, to the nearest board that it has seen. The
/// blank stays among the `free` cells.
pub(super) fn search(
    estimator: &Estimator,
    start: &Position,
    free: u64,
    width: usize,
    context: &Context,
) -> Result<Vec<Move>> {
    let beam = Beam::new(estimator, start, free);
    let (mut level, mut next, mut children) = (beam.first(start), Level::default(), Vec::new());
    // Parts of the hashes of the boards that were kept, which stop the beam from going in circles.
    let mut kept = vec![0; (8 * width).next_power_of_two()];
    let is_long = estimator.size.upright().rows() > LONGEST_COMPACT_SIDE;
    let mut origins: Vec<Vec<Origin>> = Vec::new();
    // The least score so far, the moves to its board, and that board's number.
    let mut best = (level.nodes[0].score, 0, 0);
    while best.0 > 0 && origins.len() < best.1 + beam.cells {
        context.check_cancelled()?;
        beam.expand(&level, &mut children);
        let mut level_origins = Vec::with_capacity(width);
        for child in best_of(&children, width, is_long) {
            let (slot, mark) =
                ((child.node.hash >> 40) as usize & (kept.len() - 1), child.node.hash as u32);
            if mem::replace(&mut kept[slot], mark) != mark {
                best = best.min((child.node.score, origins.len() + 1, next.nodes.len()));
                beam.add(&mut next, &level, child);
                level_origins.push(child.origin);
            }
        }
        origins.push(level_origins);
        mem::swap(&mut level, &mut next);
        next.clear();
    }
    let (_, len, mut number) = best;
    let mut moves = vec![Move::Up; len];
    for (step, origins) in moves.iter_mut().zip(&origins).rev() {
        let origin = origins[number] as usize;
        (number, *step) = (origin / 4, Move::ALL[origin % 4]);
    }
    Ok(moves)
}

/// About `width` of the children, in their order.
///
/// On a long board, each is judged mostly against the best one with its blank on the same cell. Or
/// else the beam would fill with boards whose blank stays at one well-ordered end.
fn best_of(children: &[Child], width: usize, is_long: bool) -> impl Iterator<Item = &Child> {
    let mut least = [if is_long { u32::MAX } else { 0 }; MAX_CELLS];
    for Child { node, .. } in children.iter().take_while(|_| is_long) {
        let least = &mut least[usize::from(node.blank) % MAX_CELLS];
        *least = node.score.min(*least);
    }
    // The hash settles ties, so that no one parent's children fill the beam.
    let rank = move |Child { node, .. }: &Child| {
        let rival = least[usize::from(node.blank) % MAX_CELLS];
        (16 * u64::from(node.score) - 15 * u64::from(rival)) << 32 | node.hash >> 32
    };
    let mut ranks: Vec<_> = children.iter().map(rank).collect();
    let worst = if ranks.len() > width { *ranks.select_nth_unstable(width).1 } else { u64::MAX };
    children.iter().filter(move |child| rank(child) <= worst)
}

impl<'a> Beam<'a> {
    fn new(estimator: &'a Estimator, start: &Position, free: u64) -> Self {
        let (size, cells) = (estimator.size, estimator.size.cells());
        let cost = |home: usize, cell: usize| {
            let [down, across] = size.offset(home, cell);
            WEIGHTS.1 * (down * down + across * across) as u32
        };
        let costs = (0..cells).map(|home| array::from_fn(|cell| cost(home, cell))).collect();
        let exits_of = |cell| {
            let exit = |step| Some((step, size.neighbour(cell, step)? as u8));
            Move::ALL.into_iter().filter_map(exit).filter(|(_, to)| free >> to & 1 == 1).collect()
        };
        let exits = (0..cells).map(exits_of).collect();
        Self { estimator, cells, groups: start.entries.len(), costs, exits }
    }

    fn first(&self, start: &Position) -> Level {
        let homes = start.homes[..self.cells].to_vec();
        let tiles = homes.iter().enumerate().filter(|&(cell, _)| cell != start.blank);
        let score = tiles.map(|(cell, &home)| self.costs[usize::from(home)][cell]).sum::<u32>()
            + WEIGHTS.0 * u32::from(start.estimates.iter().sum::<u16>());
        let nodes = vec![Node { hash: 0, score, blank: start.blank as u8, previous: u8::MAX }];
        Level { nodes, homes, entries: start.entries.clone() }
    }

    fn expand(&self, level: &Level, children: &mut Vec<Child>) {
        children.clear();
        for (parent, node) in level.nodes.iter().enumerate() {
            let homes = &level.homes[parent * self.cells..];
            let entries = &level.entries[parent * self.groups..];
            let to = usize::from(node.blank);
            for &(step, blank) in self.exits[to].iter().filter(|exit| exit.1 != node.previous) {
                let (from, home) = (usize::from(blank), homes[usize::from(blank)]);
                let costs = &self.costs[usize::from(home)];
                let mut score = node.score + costs[to] - costs[from];
                let changes = array::from_fn(|view| {
                    let (group, entry) = self.estimator.slide(entries, view, home, step);
                    score += WEIGHTS.0 * u32::from(entry.distance);
                    score -= WEIGHTS.0 * u32::from(entries[group].distance);
                    (group as u8, entry)
                });
                let hash = node.hash ^ tile_hash(home, from) ^ tile_hash(home, to);
                let node = Node { hash, score, blank, previous: node.blank };
                children.push(Child { node, origin: 4 * parent as u32 + step as u32, changes });
            }
        }
    }

    #[inline]
    fn add(&self, level: &mut Level, parents: &Level, &Child { node, origin, changes }: &Child) {
        let (parent, number) = (origin as usize / 4, level.nodes.len());
        let homes = &parents.homes[parent * self.cells..][..self.cells];
        level.homes.extend_from_slice(homes);
        level.homes[number * self.cells + usize::from(node.previous)] =
            homes[usize::from(node.blank)];
        level.entries.extend_from_slice(&parents.entries[parent * self.groups..][..self.groups]);
        for (group, entry) in changes {
            level.entries[number * self.groups + usize::from(group)] = entry;
        }
        level.nodes.push(node);
    }
}

impl Level {
    fn clear(&mut self) {
        self.nodes.clear();
        self.homes.clear();
        self.entries.clear();
    }
}
