//! What each move does to a board's index, computed once for all levels of the search.
//!
//! The plain way to find a neighbour's index is to unrank the board, play the move and rank it
//! again. That costs dozens of instructions for each of up to 240 million boards. But ranks follow
//! the dictionary, so whole runs of boards move together.
//!
//! A move takes a board from one [plane](Class) to another, so only its half rank is in question.
//! A horizontal move keeps the order of the tiles, and so the half rank. A vertical move takes one
//! tile past the rest of a row, which rotates a *window* of the order:
//!
//! ```text
//!   a . b                           a d b             before   a [b c d] e f g h
//!   c d e    the blank goes down    c . e             after    a [d b c] e f g h
//!   f g h                           f g h
//! ```
//!
//! The Lehmer digits outside the window don't change, and that gives two savings:
//!
//! - Boards that differ only after the window have consecutive ranks, before the move and after it.
//!   They form a *run*, here of 4!/2 half ranks, and one target serves them all.
//! - Boards that agree before the window form a *block*, here of 7!/2 half ranks. The move shuffles
//!   the runs within a block, and does so in the same way in every block.
//!
//! When the window is near the end, runs are too short to be worth it. But then a board stays
//! close to where it was, so one small map of single entries serves every *chunk* of the plane.

use crate::puzzle::Class;
use crate::puzzle::rank::{self, factorial};

/// A chunk holds the orders of at most the last eight tiles. That many entries fit in the
/// processor's cache, and their bits fill whole 64-bit words.
const LONGEST_CHUNK: usize = factorial(8) / 2;

/// One move of the blank, as a map from the half ranks before it to those after it.
pub(super) enum Transition {
    /// For runs that fill whole bytes of a bit set, or are the whole plane.
    Runs(Runs),
    /// For shorter runs: where each entry of a chunk goes, as an offset in that chunk.
    ///
    /// The order of the last two tiles depends on the parity of all before them, so there is one
    /// map for even chunks and one for odd. See [`Transitions::parity_of_chunk`].
    Entries([Vec<u16>; 2]),
}

/// A move that takes runs of consecutive half ranks to other such runs.
pub(super) struct Runs {
    /// The entries in each run.
    pub(super) len: usize,
    /// Where each run of a block goes, as an offset in that block.
    targets: Vec<usize>,
}

impl Runs {
    /// Where the run that begins at the half rank `first` goes, and then each run after it.
    pub(super) fn targets_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let block_len = self.len * self.targets.len();
        let first_block = first / block_len;
        let earlier_runs = first % block_len / self.len;
        (first_block..)
            .flat_map(move |block| self.targets.iter().map(move |at| block * block_len + at))
            .skip(earlier_runs)
    }
}

/// Every move of the blank on one class's board.
pub(crate) struct Transitions {
    class: Class,
    /// For each cell, its neighbours and the transition that leads to each.
    by_cell: Vec<Vec<(usize, Transition)>>,
}

impl Transitions {
    pub(crate) fn new(class: Class) -> Self {
        let size = class.size();
        let leaving =
            |from| size.neighbours(from).map(|to| (to, Transition::new(class, from, to))).collect();
        Self { class, by_cell: (0..size.cells()).map(leaving).collect() }
    }

    /// The number of entries in a chunk, which is the unit of work for a thread.
    pub(super) fn chunk_len(&self) -> usize {
        chunk_len(self.class)
    }

    /// Which map of a [`Transition::Entries`] serves the chunk that begins at this half rank.
    pub(super) fn parity_of_chunk(&self, first: usize) -> usize {
        rank::first_is_odd(self.class.size().tiles(), first).into()
    }

    /// The cells that the blank can go to from this one, each with its transition.
    pub(super) fn leaving(&self, cell: usize) -> &[(usize, Transition)] {
        &self.by_cell[cell]
    }

    /// The transition for the blank's move between two neighbouring cells.
    pub(super) fn between(&self, from: usize, to: usize) -> &Transition {
        let found = self.leaving(from).iter().find(|(neighbour, _)| *neighbour == to);
        let (_, transition) = found.expect("the cells are neighbours");
        transition
    }

    /// For each entry of a plane, its half rank after the blank goes to a neighbouring cell.
    pub(crate) fn half_ranks_after(&self, from: usize, to: usize) -> Vec<usize> {
        let plane_len = self.class.plane_len();
        let mut half_ranks = Vec::with_capacity(plane_len);
        match self.between(from, to) {
            Transition::Runs(runs) => {
                for target in runs.targets_from(0).take(plane_len / runs.len) {
                    half_ranks.extend(target..target + runs.len);
                }
            }
            Transition::Entries(maps) => {
                for first in (0..plane_len).step_by(self.chunk_len()) {
                    let map = &maps[self.parity_of_chunk(first)];
                    half_ranks.extend(map.iter().map(|&offset| first + usize::from(offset)));
                }
            }
        }
        half_ranks
    }
}

fn chunk_len(class: Class) -> usize {
    class.plane_len().min(LONGEST_CHUNK)
}

impl Transition {
    fn new(class: Class, from: usize, to: usize) -> Self {
        let tiles = class.size().tiles();
        let cols = class.size().cols();
        let chunk_len = chunk_len(class);
        let is_horizontal = from.abs_diff(to) == 1;
        if is_horizontal {
            return Self::Runs(Runs { len: chunk_len, targets: vec![0] });
        }

        // This is the plain way. It is used once for each run of one block, or entry of two chunks.
        let window = from.min(to)..from.min(to) + cols;
        let target = |half_rank| {
            let mut order = rank::unrank(tiles, half_rank, class.is_odd_at(from));
            if to < from {
                order[window.clone()].rotate_left(1);
            } else {
                order[window.clone()].rotate_right(1);
            }
            let (half_rank, _) = rank::half_rank(&order[..tiles]);
            half_rank
        };

        let run_len = (factorial(tiles - window.end) / 2).min(chunk_len);
        let fills_bytes = run_len > 0 && run_len.is_multiple_of(8);
        if fills_bytes {
            let block_len = factorial(tiles - window.start) / 2;
            let targets = (0..block_len).step_by(run_len).map(target).collect();
            return Self::Runs(Runs { len: run_len, targets });
        }
        // The first chunk is even, and the second, if there is one, is odd.
        Self::Entries([0, chunk_len].map(|first| {
            let chunk = first..class.plane_len().min(first + chunk_len);
            chunk.map(|half_rank| (target(half_rank) - first) as u16).collect()
        }))
    }
}
