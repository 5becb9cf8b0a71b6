//! Fills the pattern databases, by a breadth-first search over sets of bits.
//!
//! The entries of one plane and one split form a *block*: a word for each order of the low tiles,
//! and in it a bit for each order of the high ones. A move takes a whole block to another, and at
//! most shuffles its words or their bits. A plane's distances are all even or all odd, so a level
//! reads one half of the planes and writes the other, and any thread count gives the same result.
//!
//! Neighbours differ by exactly one, so a database keeps only bit 1 of each distance. That tells
//! one more from one less.

use std::{array, mem};

use super::bits::set_bits;
use crate::context::Context;
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::patterns::{Arrangement, Cells, GOAL_BLANKS, Numbering, ORDERS, Pattern};
use crate::puzzle::patterns::{moves_into, parity};

type Block = [u32; ORDERS];

const FULL_WORD: u32 = (1 << ORDERS) - 1;

/// A thread takes this many planes at a time. Planes with close numbers share neighbours.
const PLANES_AT_ONCE: usize = 256;

/// Writes all five databases. `out` and `scratch` each have their length, and begin as zeros.
pub(crate) fn sweep_patterns(out: &mut [u8], scratch: &mut [u8], context: &Context) -> Result<()> {
    let words = |pattern: Pattern| pattern.entries() / ORDERS;
    let scratch = bytemuck::pod_align_to_mut(scratch).1;
    let mut sweep = Sweep::new(context);

    // The larger search borrows the output for its visited set, and so it goes first.
    sweep.search(Pattern::Bottom, bytemuck::pod_align_to_mut(out).1, scratch)?;
    transpose(Pattern::Bottom, &scratch[..words(Pattern::Bottom)], out, context)?;

    let scratch = &mut scratch[..2 * words(Pattern::Top)];
    scratch.fill(0);
    let (seen, bits) = scratch.split_at_mut(words(Pattern::Top));
    sweep.search(Pattern::Top, seen, bits)?;
    transpose(Pattern::Top, bits, out, context)
}

struct Sweep<'a> {
    context: &'a Context,
    numbering: &'static Numbering,
    /// For each reordering, what each byte of a word becomes.
    shuffles: Vec<[[u32; 256]; 3]>,
    /// Of all databases so far: the entries in full blocks, and half of those in blocks that are
    /// begun. Full blocks alone would show no progress for half of the time.
    done: u64,
}

struct Plane<'a> {
    tiles: Cells,
    region: Cells,
    seen: &'a mut [Block],
    bits: &'a mut [Block],
    /// A bit for each block: whether it grew at its last level, is begun, and is full.
    grown: u128,
    begun: u128,
    full: u128,
}

impl<'a> Sweep<'a> {
    fn new(context: &'a Context) -> Self {
        let numbering = Numbering::get();
        let shuffle = |number| {
            let targets = numbering.arrangements.reorder(number).as_chunks::<8>().0;
            array::from_fn(|at| {
                array::from_fn(|byte| set_bits(byte as u128).map(|bit| 1 << targets[at][bit]).sum())
            })
        };
        Self { context, numbering, shuffles: (0..16).map(shuffle).collect(), done: 0 }
    }

    /// Sets bit 1 of each distance in `bits`, plane by plane. Both slices begin as zeros.
    fn search(&mut self, pattern: Pattern, seen: &mut [u32], bits: &mut [u32]) -> Result<()> {
        let splits = pattern.splits();
        let blocks = seen.as_chunks_mut().0.chunks_mut(splits);
        let blocks = blocks.zip(bits.as_chunks_mut().0.chunks_mut(splits));
        let mut planes: Vec<Plane<'_>> = (self.numbering.planes.all(pattern.tiles()))
            .zip(blocks)
            .map(|((tiles, region), (seen, bits))| Plane {
                tiles,
                region,
                seen,
                bits,
                grown: 0,
                begun: 0,
                full: 0,
            })
            .collect();
        // For each word of a block, the level of its goal. Goals of the other parity begin late.
        let mut first_levels = [0; ORDERS];
        let origin = pattern.goal(0).0;
        for blank in GOAL_BLANKS {
            let (tiles, Arrangement { low, .. }) = pattern.goal(blank);
            let goal = &mut planes[self.numbering.planes.number(tiles, blank)];
            (goal.seen[0][usize::from(low)], goal.grown) = (1, 1);
            first_levels[usize::from(low)..].fill(parity(origin, tiles));
        }

        let total = Pattern::ALL.iter().map(|pattern| pattern.entries() as u64).sum();
        let (mut level, end) = (0, self.done + pattern.entries() as u64);
        while self.done < end {
            level += 1;
            let (mut sources, mut targets) = (vec![(0, &[][..]); planes.len()], Vec::new());
            for (plane, source) in planes.iter_mut().zip(&mut sources) {
                if parity(origin, plane.tiles) == level % 2 {
                    targets.push(plane);
                } else {
                    *source = (mem::take(&mut plane.grown), &*plane.seen);
                }
            }
            let stored =
                first_levels.map(|first| if (level - first) & 2 == 0 { 0 } else { FULL_WORD });
            let advance = |planes: &mut [&mut Plane<'_>]| {
                let mut reached = vec![[0; ORDERS]; splits];
                let filled = planes.iter_mut().map(|plane| {
                    let touched = self.gather(plane, &sources, &mut reached);
                    plane.record(touched, &mut reached, &stored)
                });
                Ok(filled.sum::<usize>() * ORDERS * ORDERS / 2)
            };
            let mut done = self.done;
            self.context.in_order(targets.chunks_mut(PLANES_AT_ONCE), advance, |entries| {
                done += entries as u64;
                Ok(())
            })?;
            self.done = done;
            self.context.tell(Event::Building { done, total });
        }
        Ok(())
    }

    /// Marks in `reached` what is one move from the blocks that have just grown, and returns the
    /// blocks that it touched.
    fn gather(
        &self,
        plane: &Plane<'_>,
        sources: &[(u128, &[Block])],
        reached: &mut [Block],
    ) -> u128 {
        let Numbering { arrangements, planes } = self.numbering;
        let mut touched = 0;
        for (here, there) in moves_into(plane.region, plane.tiles) {
            let tiles = plane.tiles ^ 1 << here ^ 1 << there;
            let (grown, blocks) = sources[planes.number(tiles, here)];
            let changes = arrangements.changes(tiles, there, here);
            for split in set_bits(grown) {
                let change = changes[split];
                if plane.full >> change.split & 1 == 1 {
                    continue;
                }
                touched |= 1 << change.split;
                let (source, target) = (&blocks[split], &mut reached[usize::from(change.split)]);
                if change.low != 0 {
                    for (word, &at) in source.iter().zip(arrangements.reorder(change.low)) {
                        target[usize::from(at)] |= word;
                    }
                } else if change.high != 0 {
                    let shuffle = &self.shuffles[usize::from(change.high)];
                    for (target, word) in target.iter_mut().zip(source) {
                        let [a, b, c, _] = word.to_le_bytes().map(usize::from);
                        *target |= shuffle[0][a] | shuffle[1][b] | shuffle[2][c];
                    }
                } else {
                    *target = array::from_fn(|at| target[at] | source[at]);
                }
            }
        }
        touched
    }
}

impl Plane<'_> {
    /// Takes the new entries out of `reached`, and returns how many blocks they begin and fill.
    /// `stored` has ones where bit 1 of this level's distance is set.
    fn record(&mut self, touched: u128, reached: &mut [Block], stored: &Block) -> usize {
        let (begun, full_before) = (touched & !self.begun, self.full);
        self.begun |= begun;
        for split in set_bits(touched) {
            let (seen, bits) = (&mut self.seen[split], &mut self.bits[split]);
            let new: Block = array::from_fn(|at| reached[split][at] & !seen[at]);
            reached[split] = [0; ORDERS];
            *seen = array::from_fn(|at| seen[at] | new[at]);
            if *stored != [0; ORDERS] {
                *bits = array::from_fn(|at| bits[at] | new[at] & stored[at]);
            }
            let grew = new.iter().fold(0, |any, word| any | word) != 0;
            let is_full = seen.iter().fold(FULL_WORD, |all, word| all & word) == FULL_WORD;
            self.grown |= u128::from(grew) << split;
            self.full |= u128::from(is_full) << split;
        }
        (begun.count_ones() + (self.full ^ full_before).count_ones()) as usize
    }
}

/// Rewrites bits that go by plane and then by arrangement, so that they go the other way round.
fn transpose(pattern: Pattern, bits: &[u32], out: &mut [u8], context: &Context) -> Result<()> {
    let (splits, row_words) = (pattern.splits(), pattern.row_len() / 4);
    let write_split = |(split, rows): (usize, &mut [[u8; 4]])| {
        for (at, planes) in bits.as_chunks().0.chunks(32 * splits).enumerate() {
            let mut blocks: [Block; 32] =
                array::from_fn(|plane| *planes.get(plane * splits + split).unwrap_or(&[0; ORDERS]));
            transpose_words(&mut blocks);
            for (high, block) in blocks[..ORDERS].iter().enumerate() {
                for (low, word) in block.iter().enumerate() {
                    rows[(low * ORDERS + high) * row_words + at] = word.to_le_bytes();
                }
            }
        }
        Ok(())
    };
    let words = out[pattern.bytes()].as_chunks_mut().0;
    context.in_order(words.chunks_mut(ORDERS * ORDERS * row_words).enumerate(), write_split, Ok)
}

/// Transposes squares of 32 by 32 bits, one in each word of a block, by swapping ever smaller
/// quarters.
fn transpose_words(blocks: &mut [Block; 32]) {
    for width in [16, 8, 4, 2, 1] {
        let lower_halves = u32::MAX / ((1 << width) + 1);
        for square in blocks.chunks_mut(2 * width) {
            let (upper, lower) = square.split_at_mut(width);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let differing = (*upper >> width ^ *lower) & lower_halves;
                *upper ^= differing << width;
                *lower ^= differing;
            }
        }
    }
}
