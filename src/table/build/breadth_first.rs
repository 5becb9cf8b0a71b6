//! Fills a table by a breadth-first search from the goal, with bit sets in place of a queue.
//!
//! The textbook search is:
//!
//! ```text
//! while let Some(board) = queue.pop() {
//!     for next in neighbours(board) {
//!         if !seen[next] {
//!             seen[next] = true;
//!             distance[next] = distance[board] + 1;
//!             queue.push(next);
//!         }
//!     }
//! }
//! ```
//!
//! On a large table it waits for memory at nearly every `seen[next]`. Three changes fix that.
//!
//! 1. **A level is a set of bits,** one for each entry, in place of a stretch of the queue:
//!
//!    ```text
//!    frontier = neighbours(frontier) & !seen
//!    seen    |= frontier
//!    ```
//!
//! 2. **Neighbours are found for whole runs of entries at once.** A move takes runs of indices to
//!    runs of indices, as [`Transitions`] explains. So `neighbours` is mostly an OR of one stretch
//!    of bytes into another, and memory is read in order.
//!
//! 3. **Threads need no locks.** Every move takes the blank to the other colour of a chessboard. So
//!    a level reads only the planes of one colour, and writes only those of the other:
//!
//!    ```text
//!    R W R                          W R W
//!    W R W   and at the next level  R W R
//!    R W R                          W R W
//!    ```
//!
//!    Each chunk of a plane is written by one thread, from planes that no thread is writing. The
//!    result is the same with any number of threads.

use super::transitions::{Runs, Transition, Transitions};
use crate::context::{Context, zeros};
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::{Class, set_bits};

/// Below this many entries, starting threads costs more than they save.
const WORTH_THREADS: usize = 1 << 22;

/// Fills `distances` with the table of `class`.
pub(crate) fn fill_distances(class: Class, distances: &mut [u8], context: &Context) -> Result<()> {
    assert_eq!(distances.len(), class.boards());
    let context = if class.boards() < WORTH_THREADS { &context.with_threads(1) } else { context };
    let size = class.size();
    let transitions = Transitions::new(class);
    let plane_bytes = bytes_for_bits(class.plane_len());
    let mut frontier = zeros(size.cells() * plane_bytes)?;
    let mut seen = zeros(frontier.len())?;

    // Level 0 is the goal, which is the first entry of its plane.
    frontier[class.blank() * plane_bytes] = 1;
    seen[class.blank() * plane_bytes] = 1;
    distances[class.goal_index()] = 0;

    let mut reached = 1;
    let mut level = 0;
    while reached < class.boards() {
        level += 1;
        let written_colour = (size.colour(class.blank()) + usize::from(level)) % 2;
        // For each cell of the other colour, the bits of its plane that the last level reached.
        let mut last_level: Vec<&[u8]> = vec![&[]; size.cells()];
        let mut written_planes = Vec::new();
        let bits = frontier.chunks_mut(plane_bytes).zip(seen.chunks_mut(plane_bytes));
        let planes = bits.zip(distances.chunks_mut(class.plane_len()));
        for (cell, ((frontier, seen), distances)) in planes.enumerate() {
            if size.colour(cell) == written_colour {
                written_planes.push(PlanePart { cell, first: 0, frontier, seen, distances });
            } else {
                last_level[cell] = frontier;
            }
        }

        let chunk_len = transitions.chunk_len();
        let chunks = written_planes.into_iter().flat_map(|plane| plane.into_chunks(chunk_len));
        let advance = |mut chunk: PlanePart<'_>| {
            chunk.mark_neighbours(&transitions, &last_level);
            Ok(chunk.keep_new_entries(level))
        };
        context.in_order(chunks, advance, |found| {
            reached += found;
            Ok(())
        })?;
        context.tell(Event::Building { done: reached as u64, total: class.boards() as u64 });
    }
    Ok(())
}

/// The length of a bit set, which is padded to whole 64-bit words.
fn bytes_for_bits(bits: usize) -> usize {
    bits.next_multiple_of(64) / 8
}

/// A plane that a level writes, or one chunk of it.
struct PlanePart<'a> {
    /// The cell of the blank.
    cell: usize,
    /// The half rank of its first entry.
    first: usize,
    /// A bit for each entry that this level reaches.
    frontier: &'a mut [u8],
    /// A bit for each entry that has its distance.
    seen: &'a mut [u8],
    distances: &'a mut [u8],
}

impl PlanePart<'_> {
    /// Cuts a whole plane into chunks.
    fn into_chunks(self, chunk_len: usize) -> impl Iterator<Item = Self> {
        let cell = self.cell;
        let chunk_bytes = bytes_for_bits(chunk_len);
        let bits = self.frontier.chunks_mut(chunk_bytes).zip(self.seen.chunks_mut(chunk_bytes));
        let chunks = bits.zip(self.distances.chunks_mut(chunk_len));
        chunks.enumerate().map(move |(number, ((frontier, seen), distances))| Self {
            cell,
            first: number * chunk_len,
            frontier,
            seen,
            distances,
        })
    }

    /// Sets the frontier to the entries that are one move from the last level.
    fn mark_neighbours(&mut self, transitions: &Transitions, last_level: &[&[u8]]) {
        self.frontier.fill(0);
        for (neighbour, outward) in transitions.leaving(self.cell) {
            let source = last_level[*neighbour];
            match (outward, transitions.between(*neighbour, self.cell)) {
                (Transition::Runs(runs), _) => self.pull_runs(runs, source),
                (_, Transition::Entries(maps)) => {
                    self.push_entries(&maps[transitions.parity_of_chunk(self.first)], source);
                }
                _ => unreachable!("a move and its opposite have runs of the same length"),
            }
        }
    }

    /// ORs into each of this chunk's runs the run of `source` that it leads to.
    fn pull_runs(&mut self, runs: &Runs, source: &[u8]) {
        let own_runs = self.frontier.chunks_exact_mut(runs.len.div_ceil(8));
        let targets = runs.targets_from(self.first).take(self.distances.len() / runs.len);
        for (run, target) in own_runs.zip(targets) {
            for (own, bits) in run.iter_mut().zip(&source[target / 8..]) {
                *own |= bits;
            }
        }
    }

    /// Marks the entry that each set bit in the same chunk of `source` leads to. Most bits are
    /// clear, so this is cheaper than looking up the neighbour of every entry.
    fn push_entries(&mut self, map: &[u16], source: &[u8]) {
        let (words, _) = source[self.first / 8..][..self.frontier.len()].as_chunks();
        for (word, targets) in words.iter().zip(map.chunks(64)) {
            for bit in set_bits(u64::from_le_bytes(*word)) {
                let target = usize::from(targets[bit]);
                self.frontier[target / 8] |= 1 << (target % 8);
            }
        }
    }

    /// Drops from the frontier what was seen before, gives the rest their distance, and counts
    /// them.
    fn keep_new_entries(&mut self, level: u8) -> usize {
        let mut found = 0;
        let (frontier_words, _) = self.frontier.as_chunks_mut();
        let (seen_words, _) = self.seen.as_chunks_mut();
        let words = frontier_words.iter_mut().zip(seen_words);
        for ((frontier, seen), distances) in words.zip(self.distances.chunks_mut(64)) {
            let seen_before = u64::from_le_bytes(*seen);
            let new = u64::from_le_bytes(*frontier) & !seen_before;
            *frontier = new.to_le_bytes();
            *seen = (seen_before | new).to_le_bytes();
            for bit in set_bits(new) {
                distances[bit] = level;
                found += 1;
            }
        }
        found
    }
}
