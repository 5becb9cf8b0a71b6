//! Breadth-first search without a queue.
//!
//! A level is a set of bits, one for each entry. Every move takes the blank to the other colour
//! of a chessboard, so a level reads the planes of one colour and writes those of the other. Each
//! chunk is written by one thread from planes that no thread writes, which makes the result the
//! same at any thread count. Memory is read in order, and a queue's cache misses never happen.

use super::bits::set_bits;
use super::slides::{Slide, Slides};
use crate::context::{Context, zeros};
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::Class;

/// Below this many entries, starting threads costs more than they save.
const WORTH_THREADS: usize = 1 << 22;

/// Fills `distances` with the table of `class`.
pub(crate) fn sweep(class: Class, distances: &mut [u8], context: &Context) -> Result<()> {
    assert_eq!(distances.len(), class.boards());
    let context = if class.boards() < WORTH_THREADS { &context.with_threads(1) } else { context };
    let (size, plane_len) = (class.size(), class.plane_len());
    let slides = Slides::new(class);
    let chunk_len = slides.chunk_len();
    let bytes_for = |bits: usize| bits.next_multiple_of(64) / 8;
    let colour = |cell: usize| (cell / size.cols() + cell % size.cols()) % 2;

    let plane_bytes = bytes_for(plane_len);
    let mut frontier = zeros(size.cells() * plane_bytes)?;
    let mut seen = zeros(frontier.len())?;
    frontier[class.blank() * plane_bytes] = 1;
    seen[class.blank() * plane_bytes] = 1;
    distances[class.goal_index()] = 0;

    let (mut reached, mut level) = (1, 0);
    while reached < class.boards() {
        level += 1;
        let mut sources: Vec<&[u8]> = vec![&[]; size.cells()];
        let mut targets = Vec::new();
        let bits = frontier.chunks_mut(plane_bytes).zip(seen.chunks_mut(plane_bytes));
        let planes = bits.zip(distances.chunks_mut(plane_len));
        for (cell, ((frontier, seen), distances)) in planes.enumerate() {
            if colour(cell) == (colour(class.blank()) + usize::from(level)) % 2 {
                targets.push((cell, frontier, seen, distances));
            } else {
                sources[cell] = frontier;
            }
        }
        let chunks = targets.into_iter().flat_map(|(cell, frontier, seen, distances)| {
            let bytes = bytes_for(chunk_len);
            let bits = frontier.chunks_mut(bytes).zip(seen.chunks_mut(bytes));
            bits.zip(distances.chunks_mut(chunk_len)).enumerate().map(
                move |(number, ((frontier, seen), distances))| Chunk {
                    cell,
                    first: number * chunk_len,
                    frontier,
                    seen,
                    distances,
                },
            )
        });
        let advance = |mut chunk: Chunk<'_>| {
            chunk.gather(&slides, &sources);
            Ok(chunk.record(level))
        };
        context.in_order(chunks, advance, |found| {
            reached += found;
            Ok(())
        })?;
        context.tell(Event::Building { done: reached as u64, total: class.boards() as u64 });
    }
    Ok(())
}

/// A stretch of one plane that a level writes.
struct Chunk<'a> {
    cell: usize,
    /// The half rank of its first entry.
    first: usize,
    frontier: &'a mut [u8],
    seen: &'a mut [u8],
    distances: &'a mut [u8],
}

impl Chunk<'_> {
    /// Marks every entry that is one move from the last level.
    fn gather(&mut self, slides: &Slides, sources: &[&[u8]]) {
        self.frontier.fill(0);
        for (neighbour, slide) in slides.leaving(self.cell) {
            let source = sources[*neighbour];
            match slides.between(*neighbour, self.cell) {
                Slide::Runs(_) => {
                    let Slide::Runs(runs) = slide else {
                        unreachable!("a move mirrors its undoing")
                    };
                    let own_runs = self.frontier.chunks_exact_mut(runs.len.div_ceil(8));
                    let targets =
                        runs.targets_from(self.first).take(self.distances.len() / runs.len);
                    for (run, at) in own_runs.zip(targets) {
                        run.iter_mut().zip(&source[at / 8..]).for_each(|(own, bits)| *own |= bits);
                    }
                }
                // Most bits are clear, so it is cheaper to push the set ones than to pull all.
                Slide::Entries(maps) => {
                    let map = &maps[slides.parity_of_chunk(self.first)];
                    let (words, _) = source[self.first / 8..][..self.frontier.len()].as_chunks();
                    for (word, targets) in words.iter().zip(map.chunks(64)) {
                        for bit in set_bits(u64::from_le_bytes(*word)) {
                            let target = usize::from(targets[bit]);
                            self.frontier[target / 8] |= 1 << (target % 8);
                        }
                    }
                }
            }
        }
    }

    /// Keeps the marked entries that are new, gives them their distance, and counts them.
    fn record(&mut self, level: u8) -> usize {
        let mut found = 0;
        let words = self.frontier.as_chunks_mut().0.iter_mut().zip(self.seen.as_chunks_mut().0);
        for ((marked, seen), distances) in words.zip(self.distances.chunks_mut(64)) {
            let before = u64::from_le_bytes(*seen);
            let new = u64::from_le_bytes(*marked) & !before;
            (*marked, *seen) = (new.to_le_bytes(), (before | new).to_le_bytes());
            for bit in set_bits(new) {
                distances[bit] = level;
                found += 1;
            }
        }
        found
    }
}
