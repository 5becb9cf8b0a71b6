//! One depth-first search on any size, which prunes every board that the heuristic shows too far.
//!
//! A plain recursion spends its time on two things: it waits for each database entry to come from
//! memory, and it mispredicts whether each move passes. So this one expands a batch of boards at a
//! time, in three steps:
//!
//! 1. It makes a *trial* of every move from every board of the batch.
//! 2. For each partition in turn, it updates the sum of every trial that is still running. It
//!    prefetches all their entries before it reads one. A trial drops out if its sum is too great.
//! 3. The trials that remain go on the stack.
//!
//! Lists are filled without branches: an item is written to the end, and the length then grows by 1
//! or by 0. An index such as `count % MOST_TRIALS` never wraps. It only spares a check of bounds.

use std::hint::select_unpredictable;
use std::{array, mem};

use super::HASH_MULTIPLIER;
use super::heuristic::{Heuristic, PatternEntry, PendingChange, PendingLink, Position, SumChange};
use super::meter::{Meter, Outcome};
use crate::puzzle::{MAX_CELLS, Move};
use crate::table::prefetch;

/// The most partitions that a search can use.
pub(super) const MOST_SUMS: usize = 4;

/// The number of boards that are expanded together.
const BATCH: usize = 32;
const MOST_TRIALS: usize = 4 * BATCH;

/// A node remembers this many moves from the root, at two bits each.
const MOVES_KEPT: usize = u128::BITS as usize / 2;

/// The size of the transposition table, at first and at most.
const FIRST_SLOTS: usize = 1 << 7;
const MOST_SLOTS: usize = 1 << 15;

/// What a node holds on the blank's cell, so that equal boards have equal bytes.
const BLANK: u8 = u8::MAX;

/// Stands for a cell beyond the edge.
const NO_CELL: u8 = u8::MAX;

/// Which solutions a search looks for.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most moves.
    pub(super) bound: u16,
    /// A first move to leave out.
    pub(super) forbidden_move: Option<Move>,
    /// Makes the search a [shortcut](super::shortcut), which needs four partitions. It keeps a
    /// board only if its four sums add up to at most three times the moves left, plus this.
    ///
    /// A full search lets each sum be as great as the moves left. With an allowance of 0, their
    /// mean may only be three quarters of that.
    pub(super) allowance: Option<u16>,
}

impl Limits {
    /// Every solution of at most `bound` moves.
    pub(super) fn new(bound: u16) -> Self {
        Self { bound, forbidden_move: None, allowance: None }
    }
}

/// Some solution within the limits.
pub(super) fn search(
    heuristic: &Heuristic,
    start: &Position,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Outcome {
    let bound = limits.bound;
    if bound < start.at_least() {
        return Ok(None);
    }
    // Every trial is a copy of its parent, so this picks the smallest node that has room for the
    // board's cells and groups.
    let search = match (heuristic.size.cells(), start.entries.len()) {
        (..=16, ..=8) => search_with::<16, 8>,
        (..=32, ..=8) => search_with::<32, 8>,
        (..=32, ..=16) => search_with::<32, 16>,
        (..=32, ..=24) => search_with::<32, 24>,
        _ => search_with::<MAX_CELLS, MAX_CELLS>,
    };
    let Some(mut moves) = search(heuristic, start, limits, meter)? else { return Ok(None) };
    // A node remembers only its first moves. The rest of a longer solution is found by searching
    // again from where those end, which takes far less than the first search did.
    while !moves.is_empty() && moves.len() % MOVES_KEPT == 0 {
        let position = heuristic.after(start, &moves);
        let left = bound - moves.len() as u16;
        let rest = search(heuristic, &position, Limits::new(left), meter)?;
        match rest.expect("the goal has been reached from here") {
            rest if rest.is_empty() => break,
            rest => moves.extend(rest),
        }
    }
    Ok(Some(moves))
}

/// The first [`MOVES_KEPT`] moves of a solution.
fn search_with<const CELLS: usize, const GROUPS: usize>(
    heuristic: &Heuristic,
    start: &Position,
    limits: Limits,
    meter: &mut Meter<'_>,
) -> Outcome {
    let bound = limits.bound;
    // About how many nanoseconds it takes to expand a board.
    let cost_of_a_board = 20 + 15 * heuristic.level.partitions as u64;
    // A batch leaves at most twice its number on the stack, beside the batch that is taken next.
    // No search that can end branches at every one of a thousand moves.
    let most_nodes = usize::from(bound).min(1000) * 2 * BATCH;
    let _memory = meter.context.reserve(
        MOST_SLOTS * size_of::<([u8; CELLS], u16)>()
            + most_nodes * size_of::<Node<CELLS, GROUPS>>(),
    )?;

    let mut search = DepthFirst::<CELLS, GROUPS>::new(heuristic, start, limits);
    while !search.stack.is_empty() {
        meter.add(search.stack.len().min(BATCH) as u64 * cost_of_a_board)?;
        if let Some(goal) = search.make_trials() {
            let kept = usize::from(bound - goal.left).min(MOVES_KEPT);
            let step = |depth| Move::ALL[(goal.path >> (2 * depth)) as usize % 4];
            return Ok(Some((0..kept).map(step).collect()));
        }
        for partition in 0..heuristic.level.partitions {
            search.prune_by(partition);
        }
        if let Some(allowance) = limits.allowance {
            search.keep_the_promising(allowance);
        }
        search.push_children();
    }
    Ok(None)
}

/// A board that waits to be expanded, or a trial.
///
/// Most trials fail, so `tiles`, `path` and `left` stay as the parent had them until one has
/// passed.
#[derive(Clone, Copy)]
struct Node<const CELLS: usize, const GROUPS: usize> {
    /// As in a [`Position`], but with [`BLANK`].
    tiles: [u8; CELLS],
    entries: [PatternEntry; GROUPS],
    /// The lower bound that each partition gives.
    sums: [u16; MOST_SUMS],
    /// The first moves from the root, from the lowest bits up.
    path: u128,
    /// The moves that may still be made.
    left: u16,
    /// The blank's cell.
    blank: u8,
    /// The blank's cell one move earlier.
    previous: u8,
    /// The last move.
    step: Move,
    /// The tile that it moved.
    tile: u8,
}

/// A move from one board of a batch.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct BatchMove {
    parent: u8,
    step: Move,
    /// The cell that the blank goes to.
    to: u8,
}

/// The state of one search. The vectors are kept from batch to batch, to save allocating them.
struct DepthFirst<'a, const CELLS: usize, const GROUPS: usize> {
    heuristic: &'a Heuristic,
    /// For each cell of the blank and each move: where that leads, or [`NO_CELL`].
    neighbours: [[u8; 4]; CELLS],
    bound: u16,
    stack: Vec<Node<CELLS, GROUPS>>,
    seen: TranspositionTable<CELLS>,
    trials: Vec<Node<CELLS, GROUPS>>,
    /// The numbers of the trials that no partition has pruned so far.
    running: Vec<u8>,
    /// The reads that those trials wait for: first of a link, and then of the entry that it names.
    links: Vec<PendingLink<'a>>,
    changes: Vec<PendingChange<'a>>,
}

impl<'a, const CELLS: usize, const GROUPS: usize> DepthFirst<'a, CELLS, GROUPS> {
    fn new(heuristic: &'a Heuristic, start: &Position, limits: Limits) -> Self {
        let Limits { bound, forbidden_move, .. } = limits;
        let neighbour = |cell, step| heuristic.size.neighbour(cell, step).map(|next| next as u8);
        let mut root = Node {
            tiles: array::from_fn(|cell| start.tiles[cell]),
            entries: array::from_fn(|group| start.entries.get(group).copied().unwrap_or_default()),
            sums: array::from_fn(|partition| start.sums[partition]),
            path: 0,
            left: bound,
            blank: start.blank as u8,
            previous: forbidden_move
                .and_then(|step| neighbour(start.blank, step))
                .unwrap_or(NO_CELL),
            step: Move::Up,
            tile: 0,
        };
        root.tiles[start.blank] = BLANK;
        Self {
            heuristic,
            neighbours: array::from_fn(|cell| {
                Move::ALL.map(|step| neighbour(cell, step).unwrap_or(NO_CELL))
            }),
            bound,
            stack: vec![root],
            seen: TranspositionTable::new(FIRST_SLOTS),
            trials: Vec::with_capacity(MOST_TRIALS),
            links: Vec::with_capacity(MOST_TRIALS),
            running: Vec::with_capacity(MOST_TRIALS),
            changes: Vec::with_capacity(MOST_TRIALS),
        }
    }

    /// Pops a batch of nodes and makes a trial of each move, unless one of them is the goal.
    fn make_trials(&mut self) -> Option<Node<CELLS, GROUPS>> {
        let rest = self.stack.len().saturating_sub(BATCH);
        let batch = &self.stack[rest..];
        self.seen.prepare_for(batch.len());
        let mut slots = [0; BATCH];
        for (slot, node) in slots.iter_mut().zip(batch) {
            *slot = self.seen.slot_of(&node.tiles);
        }
        let mut moves = [BatchMove { parent: 0, step: Move::Up, to: 0 }; MOST_TRIALS];
        let mut count = 0;
        for (parent, (node, slot)) in (0..).zip(batch.iter().zip(slots)) {
            if node.sums[0] == 0 {
                return Some(*node);
            }
            let is_new = self.seen.insert(slot, &node.tiles, node.left);
            let neighbours = self.neighbours[usize::from(node.blank) % CELLS];
            for (step, to) in Move::ALL.into_iter().zip(neighbours) {
                moves[count % MOST_TRIALS] = BatchMove { parent, step, to };
                count += usize::from(is_new & (to != NO_CELL) & (to != node.previous));
            }
        }

        self.trials.clear();
        self.trials.extend(moves[..count].iter().map(|it| batch[usize::from(it.parent)]));
        for (trial, &BatchMove { step, to, .. }) in self.trials.iter_mut().zip(&moves) {
            trial.step = step;
            trial.tile = trial.tiles[usize::from(to) % CELLS];
            trial.previous = mem::replace(&mut trial.blank, to);
        }
        self.running.clear();
        self.running.extend(0..count as u8);
        self.stack.truncate(rest);
        None
    }

    /// Drops the trials in which one partition's sum exceeds the moves that would be left.
    fn prune_by(&mut self, partition: usize) {
        let heuristic = self.heuristic;
        let trials = &mut self.trials[..];
        let running = &mut self.running[..];
        self.links.clear();
        self.links.extend(running.iter().map(|&number| {
            let Node { ref entries, tile, step, .. } = trials[usize::from(number)];
            heuristic.slide(entries, partition, tile, step)
        }));
        self.changes.clear();
        self.changes.extend(self.links.iter().map(PendingLink::look_up));

        let mut kept = 0;
        for (place, pending) in (0..running.len()).zip(&self.changes) {
            let number = running[place];
            let trial = &mut trials[usize::from(number)];
            let SumChange { entry, group, gain } = pending.finish();
            trial.entries[usize::from(group)] = entry;
            let sum = trial.sums[partition].wrapping_add_signed(gain);
            trial.sums[partition] = sum;
            running[kept] = number;
            kept += usize::from(sum < trial.left);
        }
        self.running.truncate(kept);
    }

    /// Drops the trials that exceed an [allowance](Limits::allowance).
    fn keep_the_promising(&mut self, allowance: u16) {
        self.running.retain(|&number| {
            let Node { sums, left, .. } = self.trials[usize::from(number)];
            sums.iter().sum::<u16>() <= 3 * (left - 1) + allowance
        });
    }

    /// Pushes the trials that have passed, and completes their moves.
    fn push_children(&mut self) {
        let first = self.stack.len();
        self.stack.extend(self.running.iter().map(|&number| self.trials[usize::from(number)]));
        for child in &mut self.stack[first..] {
            child.tiles[usize::from(child.previous) % CELLS] = child.tile;
            child.tiles[usize::from(child.blank) % CELLS] = BLANK;
            let depth = u32::from(self.bound - child.left);
            child.path |= (child.step as u128).unbounded_shl(2 * depth);
            child.left -= 1;
        }
    }
}

/// Prunes duplicate paths.
///
/// It holds boards that were lately expanded, each with the moves that it had left. Expanding one
/// again with no more moves can find nothing new. Whole boards are compared, so a collision of
/// hashes only replaces the older board.
struct TranspositionTable<const CELLS: usize> {
    slots: Vec<([u8; CELLS], u16)>,
    insertions: usize,
}

impl<const CELLS: usize> TranspositionTable<CELLS> {
    fn new(slots: usize) -> Self {
        Self { slots: vec![([0; CELLS], 0); slots], insertions: 0 }
    }

    /// Begins afresh with more slots, if these have been filled several times over. Most searches
    /// are so brief that clearing a large table would take longer than they do.
    fn prepare_for(&mut self, insertions: usize) {
        const GROWTH: usize = 4;
        if self.slots.len() < MOST_SLOTS {
            self.insertions += insertions;
            if self.insertions > GROWTH * self.slots.len() {
                *self = Self::new(GROWTH * self.slots.len());
            }
        }
    }

    /// Finds a board's slot, and prefetches it.
    #[inline(always)]
    fn slot_of(&self, tiles: &[u8; CELLS]) -> usize {
        let mix =
            |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(HASH_MULTIPLIER);
        let hash = words(tiles).fold(0, mix);
        let slot = (((hash >> 32) * self.slots.len() as u64) >> 32) as usize;
        let (seen, had_left) = &self.slots[slot];
        prefetch(seen.as_ptr());
        prefetch(std::ptr::from_ref(had_left).cast());
        slot
    }

    /// Records a board, and says whether it has not been seen with as many moves left.
    #[inline(always)]
    fn insert(&mut self, slot: usize, tiles: &[u8; CELLS], left: u16) -> bool {
        let (seen, had_left) = &mut self.slots[slot];
        let difference = words(seen).zip(words(tiles)).fold(0, |bits, (a, b)| bits | a ^ b);
        let is_new = (difference != 0) | (*had_left < left);
        *seen = *tiles;
        *had_left = select_unpredictable(is_new, left, *had_left);
        is_new
    }
}

#[inline(always)]
fn words(tiles: &[u8]) -> impl Iterator<Item = u64> {
    tiles.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}
