//! A beam search: of the boards after each number of moves, it keeps those that look nearest.
//!
//! A board's score adds the square of each tile's straight-line distance to the sums of two
//! partitions. That sends the farthest tiles on their way first, while the others can still move
//! with them for free.

use std::{array, mem};

use crate::context::{Context, WORKING_MEMORY};
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Move, MoveSet};
use crate::search::HASH_MULTIPLIER;
use crate::search::heuristic::{Heuristic, PatternEntry, Position, SumChange};

/// The number of partitions that count towards the score.
const PARTITIONS: usize = 2;

/// What each move in a partition's sum adds to the score.
const WEIGHT_OF_A_MOVE: i32 = 16;

/// What the square of a tile's distance is multiplied by.
const WEIGHT_OF_A_SQUARE: i32 = 8;

/// A board with a longer side than this counts as long. See [`best_of`].
const LONGEST_COMPACT_SIDE: usize = 10;

/// The widest beam leaves a little room for the searches of other threads.
const MOST_BYTES: usize = WORKING_MEMORY / 8 * 7;

/// The number of parents whose database entries are prefetched together.
const BATCH: usize = 32;

/// The hash table of the boards that were kept has this many times the beam's width in slots.
const KEPT_SLOTS: usize = 8;

/// The boards after some number of moves.
#[derive(Default)]
struct Layer {
    nodes: Vec<BeamNode>,
    /// The tiles of each node, end to end. Their entries are stored likewise.
    tiles: Vec<u8>,
    entries: Vec<PatternEntry>,
}

/// A board of a layer, apart from its tiles and entries.
#[derive(Clone, Copy)]
struct BeamNode {
    hash: u64,
    score: i32,
    /// The blank's cell, now and one move earlier.
    blank: u8,
    previous: u8,
}

/// A board that competes for a place in the next layer.
struct Child {
    node: BeamNode,
    parent: u32,
    step: Move,
    changes: [SumChange; PARTITIONS],
}

/// What stays the same during one search.
struct Beam<'a> {
    heuristic: &'a Heuristic,
    cells: usize,
    groups: usize,
    /// What each tile adds to the score on each cell.
    costs: Vec<[i32; MAX_CELLS]>,
    /// For each cell of the blank: its moves, and where each leads.
    exits: Vec<Vec<(Move, u8)>>,
}

/// The greatest width that the memory allows, for a board whose lower bound is `at_least`.
pub(super) fn widest(heuristic: &Heuristic, at_least: u16) -> usize {
    MOST_BYTES / bytes_for_a_board(heuristic, at_least)
}

/// A beam that has gone on for this many moves counts as stuck.
fn most_moves(heuristic: &Heuristic, at_least: u16) -> usize {
    let size = heuristic.size;
    let detours = if size.portrait().cols() < 4 { 4 } else { 2 };
    detours * usize::from(at_least) + size.cells()
}

/// A beam's memory, divided by its width.
fn bytes_for_a_board(heuristic: &Heuristic, at_least: u16) -> usize {
    let entries = heuristic.groups_in(PARTITIONS) * size_of::<PatternEntry>();
    let layers = 2 * (size_of::<BeamNode>() + heuristic.size.cells() + entries);
    let children = 3 * (size_of::<Child>() + size_of::<u64>());
    let kept = 2 * KEPT_SLOTS * size_of::<u32>();
    layers + children + kept + most_moves(heuristic, at_least) * size_of::<MoveSet>()
}

/// The moves to the goal or, if the beam gets stuck, to the nearest board that it has seen. The
/// blank stays among the `free` cells.
pub(super) fn search(
    heuristic: &Heuristic,
    start: &Position,
    free: u64,
    width: usize,
    seed: u64,
    context: &Context,
) -> Result<Vec<Move>> {
    let width = width.min(widest(heuristic, start.at_least()));
    let _memory = context.reserve(width * bytes_for_a_board(heuristic, start.at_least()))?;
    let beam = Beam::new(heuristic, free);
    let is_long = heuristic.size.portrait().rows() > LONGEST_COMPACT_SIDE;

    let mut layer = beam.first_layer(start, seed);
    let mut next = Layer::default();
    let mut children = Vec::with_capacity(3 * width + 4);
    // Parts of the hashes of the boards that were kept, which stop the beam from going in circles.
    let mut kept = vec![0; (KEPT_SLOTS * width).next_power_of_two()];
    // For each board of each layer, the moves whose boards are in the next.
    let mut history: Vec<Vec<MoveSet>> = Vec::new();
    let mut best = NearestBoard { score: layer.nodes[0].score, depth: 0, number: 0 };
    let most_moves = most_moves(heuristic, start.at_least());
    while best.score > 0 {
        let is_stuck = history.len() >= most_moves.min(best.depth + beam.cells);
        if is_stuck {
            break;
        }
        context.check_cancelled()?;
        beam.expand(&layer, &mut children);
        let mut moves_kept = vec![MoveSet::default(); layer.nodes.len()];
        for child in best_of(&children, width, is_long) {
            let BeamNode { hash, score, .. } = child.node;
            let slot = (hash >> 40) as usize & (kept.len() - 1);
            if mem::replace(&mut kept[slot], hash as u32) != hash as u32 {
                if score < best.score {
                    best =
                        NearestBoard { score, depth: history.len() + 1, number: next.nodes.len() };
                }
                beam.add(&mut next, &layer, child);
                moves_kept[child.parent as usize].0 |= 1 << child.step as u8;
            }
        }
        history.push(moves_kept);
        mem::swap(&mut layer, &mut next);
        next.clear();
    }
    Ok(moves_to(best.number, &history[..best.depth]))
}

/// The board with the least score so far: its layer, and its number there.
struct NearestBoard {
    score: i32,
    depth: usize,
    number: usize,
}

/// A layer's boards stand in the order of their parents and then of their moves, so counting the
/// moves that were kept leads back to a board's parent.
fn moves_to(mut number: usize, history: &[Vec<MoveSet>]) -> Vec<Move> {
    let mut moves = Vec::new();
    for moves_kept in history.iter().rev() {
        let mut parent = 0;
        while let Some(rest) = number.checked_sub(moves_kept[parent].0.count_ones() as usize) {
            number = rest;
            parent += 1;
        }
        let mut steps = Move::ALL.into_iter().filter(|&step| moves_kept[parent].contains(step));
        moves.extend(steps.nth(number));
        number = parent;
    }
    moves.reverse();
    moves
}

/// About `width` of the children, in their order.
///
/// On a long board, each is judged mostly against the best one with its blank on the same cell.
/// Otherwise the beam would fill with boards whose blank stays at one well-ordered end.
fn best_of(children: &[Child], width: usize, is_long: bool) -> impl Iterator<Item = &Child> {
    let mut least = [if is_long { i32::MAX } else { 0 }; MAX_CELLS];
    if is_long {
        for Child { node, .. } in children {
            let least = &mut least[usize::from(node.blank) % MAX_CELLS];
            *least = node.score.min(*least);
        }
    }
    // The rank is the score, less 15/16 of the rival's. On a compact board the rival counts as 0.
    // The hash settles ties, so that no one parent's children fill the beam.
    let rank = move |Child { node, .. }: &Child| {
        let rival = least[usize::from(node.blank) % MAX_CELLS];
        ((16 * node.score - 15 * rival) as u64) << 32 | node.hash >> 32
    };
    let mut ranks: Vec<_> = children.iter().map(rank).collect();
    let worst = if ranks.len() > width { *ranks.select_nth_unstable(width).1 } else { u64::MAX };
    children.iter().filter(move |child| rank(child) <= worst)
}

impl<'a> Beam<'a> {
    fn new(heuristic: &'a Heuristic, free: u64) -> Self {
        let size = heuristic.size;
        let cells = size.cells();
        let cost = |tile: usize, cell: usize| {
            let [down, across] = size.offset(tile, cell);
            WEIGHT_OF_A_SQUARE * (down * down + across * across) as i32
        };
        let costs = (0..cells).map(|tile| array::from_fn(|cell| cost(tile, cell))).collect();
        let exits_of = |cell| {
            let exit = |step| Some((step, size.neighbour(cell, step)? as u8));
            Move::ALL.into_iter().filter_map(exit).filter(|(_, to)| free >> to & 1 == 1).collect()
        };
        let exits = (0..cells).map(exits_of).collect();
        Self { heuristic, cells, groups: heuristic.groups_in(PARTITIONS), costs, exits }
    }

    fn first_layer(&self, start: &Position, seed: u64) -> Layer {
        let tiles = start.tiles[..self.cells].to_vec();
        let mut score = WEIGHT_OF_A_MOVE * i32::from(start.sums[..PARTITIONS].iter().sum::<u16>());
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(cell, _)| cell != start.blank) {
            score += self.costs[usize::from(tile)][cell];
        }
        let hash = seed.wrapping_mul(HASH_MULTIPLIER);
        let nodes = vec![BeamNode { hash, score, blank: start.blank as u8, previous: u8::MAX }];
        Layer { nodes, tiles, entries: start.entries[..self.groups].to_vec() }
    }

    fn expand(&self, layer: &Layer, children: &mut Vec<Child>) {
        children.clear();
        let mut slides = Vec::new();
        let mut pending = Vec::new();
        for (first, nodes) in (0..).step_by(BATCH).zip(layer.nodes.chunks(BATCH)) {
            let first_child = children.len();
            for (parent, node) in (first..).zip(nodes) {
                let tiles = &layer.tiles[parent * self.cells..];
                let entries = &layer.entries[parent * self.groups..];
                let to = usize::from(node.blank);
                for &(step, blank) in self.exits[to].iter().filter(|exit| exit.1 != node.previous) {
                    let from = usize::from(blank);
                    let tile = tiles[from];
                    let costs = &self.costs[usize::from(tile)];
                    let node = BeamNode {
                        hash: node.hash ^ tile_hash(tile, from) ^ tile_hash(tile, to),
                        score: node.score + costs[to] - costs[from],
                        blank,
                        previous: node.blank,
                    };
                    let changes = Default::default();
                    children.push(Child { node, parent: parent as u32, step, changes });
                    slides.push([
                        self.heuristic.slide(entries, 0, tile, step),
                        self.heuristic.slide(entries, 1, tile, step),
                    ]);
                }
            }
            pending.extend(slides.drain(..).map(|[a, b]| [a.look_up(), b.look_up()]));
            for (child, [a, b]) in children[first_child..].iter_mut().zip(pending.drain(..)) {
                child.changes = [a.finish(), b.finish()];
                let gain = child.changes[0].gain + child.changes[1].gain;
                child.node.score += WEIGHT_OF_A_MOVE * i32::from(gain);
            }
        }
    }

    #[inline]
    fn add(&self, layer: &mut Layer, parents: &Layer, child: &Child) {
        let parent = child.parent as usize;
        let number = layer.nodes.len();
        let tiles = &parents.tiles[parent * self.cells..][..self.cells];
        layer.tiles.extend_from_slice(tiles);
        layer.tiles[number * self.cells + usize::from(child.node.previous)] =
            tiles[usize::from(child.node.blank)];
        layer.entries.extend_from_slice(&parents.entries[parent * self.groups..][..self.groups]);
        for SumChange { entry, group, .. } in child.changes {
            layer.entries[number * self.groups + usize::from(group)] = entry;
        }
        layer.nodes.push(child.node);
    }
}

impl Layer {
    fn clear(&mut self) {
        self.nodes.clear();
        self.tiles.clear();
        self.entries.clear();
    }
}

/// A board's hash is the exclusive or of this over its tiles, so a move updates it in two steps.
#[inline(always)]
fn tile_hash(tile: u8, cell: usize) -> u64 {
    let word = (u64::from(tile) << 8 | u64::from(!cell as u8)).wrapping_mul(HASH_MULTIPLIER);
    (word ^ word >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
