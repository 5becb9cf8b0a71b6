//! Where each move takes each entry of a plane, worked out once for all levels of the search.
//!
//! A sideways move keeps the order of the tiles, and so the half rank. An upright move rotates a
//! window of one row's length within the order. The digits after the window stay, so entries move
//! in runs; the digits before it stay, so the runs are shuffled alike in every block.

use crate::puzzle::Class;
use crate::puzzle::rank::{self, factorial};

/// The orders of the last eight tiles: few enough for the cache, and a multiple of 64.
const LONGEST_CHUNK: usize = factorial(8) / 2;

/// One move of the blank, as a map from the half ranks before it to those after.
pub(super) enum Slide {
    /// Runs that fill whole bytes of a bit set, or are the whole plane.
    Runs(Runs),
    /// Shorter runs, which stay within their chunk: the target of each entry there. The last two
    /// tiles depend on the parity of the chunk's digits, so even and odd chunks differ.
    Entries([Vec<u16>; 2]),
}

pub(super) struct Runs {
    pub(super) len: usize,
    /// Where each run of a block goes, as an offset in that block.
    targets: Vec<usize>,
}

impl Runs {
    /// Where the runs go that follow one another from the half rank `first`.
    pub(super) fn targets_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let block_len = self.len * self.targets.len();
        (first / block_len..)
            .flat_map(move |block| self.targets.iter().map(move |at| block * block_len + at))
            .skip(first % block_len / self.len)
    }
}

/// Every move of the blank on one class's board.
pub(crate) struct Slides {
    class: Class,
    /// For each cell, its neighbours and the slides that lead to them.
    from: Vec<Vec<(usize, Slide)>>,
}

impl Slides {
    pub(crate) fn new(class: Class) -> Self {
        let size = class.size();
        let from = (0..size.cells())
            .map(|from| size.neighbours(from).map(|to| (to, slide(class, from, to))).collect())
            .collect();
        Self { class, from }
    }

    /// The number of entries that are worked on together.
    pub(super) fn chunk_len(&self) -> usize {
        chunk_len(self.class)
    }

    /// Which map of a [`Slide::Entries`] serves the chunk that begins at this half rank.
    pub(super) fn parity_of_chunk(&self, first: usize) -> usize {
        rank::first_is_odd(self.class.size().tiles(), first).into()
    }

    pub(super) fn leaving(&self, cell: usize) -> &[(usize, Slide)] {
        &self.from[cell]
    }

    pub(super) fn between(&self, from: usize, to: usize) -> &Slide {
        let found = self.from[from].iter().find(|(neighbour, _)| *neighbour == to);
        &found.expect("the cells are neighbours").1
    }

    /// For each entry of a plane, its half rank after the blank goes to a neighbouring cell.
    pub(crate) fn half_ranks_after(&self, from: usize, to: usize) -> Vec<usize> {
        let plane_len = self.class.plane_len();
        match self.between(from, to) {
            Slide::Runs(runs) => {
                runs.targets_from(0).flat_map(|at| at..at + runs.len).take(plane_len).collect()
            }
            Slide::Entries(maps) => (0..plane_len)
                .step_by(self.chunk_len())
                .flat_map(|first| {
                    maps[self.parity_of_chunk(first)].iter().map(move |&at| first + usize::from(at))
                })
                .collect(),
        }
    }
}

fn chunk_len(class: Class) -> usize {
    class.plane_len().min(LONGEST_CHUNK)
}

fn slide(class: Class, from: usize, to: usize) -> Slide {
    let (tiles, cols, chunk_len) = (class.size().tiles(), class.size().cols(), chunk_len(class));
    if from.abs_diff(to) == 1 {
        return Slide::Runs(Runs { len: chunk_len, targets: vec![0] });
    }
    let window = from.min(to)..from.min(to) + cols;
    let target = |half_rank| {
        let mut order = rank::unrank(tiles, half_rank, class.is_odd_at(from));
        order[window.clone()].rotate_left(if to < from { 1 } else { cols - 1 });
        rank::half_rank(&order[..tiles]).0
    };

    let run_len = (factorial(tiles - window.end) / 2).min(chunk_len);
    if run_len > 0 && run_len.is_multiple_of(8) {
        let block_len = factorial(tiles - window.start) / 2;
        let targets = (0..block_len).step_by(run_len).map(target).collect();
        return Slide::Runs(Runs { len: run_len, targets });
    }
    // The first chunk is even, and the second, if there is one, is odd.
    Slide::Entries([0, chunk_len].map(|first| {
        let chunk = first..class.plane_len().min(first + chunk_len);
        chunk.map(|half_rank| (target(half_rank) - first) as u16).collect()
    }))
}
