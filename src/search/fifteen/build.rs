//! Fills the pattern databases, by a breadth-first search over sets of bits.
//!
//! The entries of one plane and one split form a *block*: a word for each order of the low tiles,
//! and in it a bit for each order of the high ones. A move takes a whole block to another, and at
//! most shuffles its words or their bits. A plane's distances are all even or all odd, so a level
//! reads one half of the planes and writes the other, and any thread count gives the same result.
//!
//! A search reads the bits the other way round, by arrangement and then by plane, so the last step
//! transposes them.

use std::{array, mem};

use super::arrangement::{Arrangement, ORDERS};
use super::half::{EntryNumbering, GOAL_BLANKS, Half};
use super::planes::{CellMask, moves_into, parity};
use crate::context::Context;
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::set_bits;
use crate::search::heuristic::transpose_squares;
use crate::table::zeros;

type OrderBlock = [u32; ORDERS];

/// A plane that a level reads: a bit for each block that has just grown, and all its blocks.
type Frontier<'a> = (u128, &'a [OrderBlock]);

/// The word that holds every order of the high tiles.
const FULL_WORD: u32 = (1 << ORDERS) - 1;

/// A thread takes this many planes at a time. Planes with close numbers share neighbours.
const PLANES_AT_ONCE: usize = 256;

/// Writes all five databases to `out`, which has their length and begins as zeros.
pub(crate) fn fill_databases(out: &mut [u8], context: &Context) -> Result<()> {
    let words = |half: Half| half.entries() / ORDERS;
    let mut scratch = zeros::<u8>(out.len())?;
    let scratch = bytemuck::pod_align_to_mut(&mut scratch).1;
    let mut sweep = Sweep::new(context);

    // To save memory, the bottom half's search keeps its visited set in `out`. So it goes first,
    // while `out` holds no database yet.
    sweep.search(Half::Bottom, bytemuck::pod_align_to_mut(out).1, scratch)?;
    transpose(Half::Bottom, &scratch[..words(Half::Bottom)], out, context)?;

    let scratch = &mut scratch[..2 * words(Half::Top)];
    scratch.fill(0);
    let (seen, bits) = scratch.split_at_mut(words(Half::Top));
    sweep.search(Half::Top, seen, bits)?;
    transpose(Half::Top, bits, out, context)
}

/// What the searches of both halves share.
struct Sweep<'a> {
    context: &'a Context,
    numbering: &'static EntryNumbering,
    /// For each reordering, what each byte of a word becomes.
    shuffles: Vec<[[u32; 256]; 3]>,
    /// The progress so far. It counts the entries of full blocks, and half of those in blocks that
    /// are begun. Full blocks alone would show no progress for half of the time.
    done: u64,
}

/// One plane's part of the search, with a block for each split.
struct PlaneBlocks<'a> {
    tiles: CellMask,
    region: CellMask,
    /// The entries that have been reached.
    seen: &'a mut [OrderBlock],
    /// Bit 1 of their distances, which is all that the database stores.
    bits: &'a mut [OrderBlock],
    /// A bit for each block that grew at its last level.
    grown: u128,
    /// A bit for each block that has some of its entries.
    begun: u128,
    /// A bit for each block that has them all.
    full: u128,
}

impl<'a> Sweep<'a> {
    fn new(context: &'a Context) -> Self {
        let numbering = EntryNumbering::get();
        let shuffle = |number| {
            let targets = numbering.arrangements.reorder(number).as_chunks::<8>().0;
            array::from_fn(|at| {
                array::from_fn(|byte| set_bits(byte as u128).map(|bit| 1 << targets[at][bit]).sum())
            })
        };
        Self { context, numbering, shuffles: (0..16).map(shuffle).collect(), done: 0 }
    }

    /// Sets bit 1 of each distance in `bits`, plane by plane. Both slices begin as zeros.
    fn search(&mut self, half: Half, seen: &mut [u32], bits: &mut [u32]) -> Result<()> {
        let splits = half.splits();
        let blocks = seen.as_chunks_mut().0.chunks_mut(splits);
        let blocks = blocks.zip(bits.as_chunks_mut().0.chunks_mut(splits));
        let mut planes: Vec<PlaneBlocks<'_>> = (self.numbering.planes.all(half.tiles()))
            .zip(blocks)
            .map(|((tiles, region), (seen, bits))| PlaneBlocks {
                tiles,
                region,
                seen,
                bits,
                grown: 0,
                begun: 0,
                full: 0,
            })
            .collect();
        // The top half's four goals are searched together, and each has its own words of a block.
        // A level writes only planes of one parity, so a goal of the other parity starts at level
        // 1. This holds the level at which each word's goal starts.
        let mut first_levels = [0; ORDERS];
        let (origin, _) = half.goal(0);
        for blank in GOAL_BLANKS {
            let (tiles, Arrangement { low, .. }) = half.goal(blank);
            let goal = &mut planes[self.numbering.planes.number(tiles, blank)];
            goal.seen[0][usize::from(low)] = 1;
            goal.grown = 1;
            first_levels[usize::from(low)..].fill(parity(origin, tiles));
        }

        let total = Half::ALL.iter().map(|half| half.entries() as u64).sum();
        let end = self.done + half.entries() as u64;
        let mut level = 0;
        while self.done < end {
            level += 1;
            let mut sources: Vec<Frontier<'_>> = vec![(0, &[]); planes.len()];
            let mut targets = Vec::new();
            for (plane, source) in planes.iter_mut().zip(&mut sources) {
                if parity(origin, plane.tiles) == level % 2 {
                    targets.push(plane);
                } else {
                    *source = (mem::take(&mut plane.grown), &*plane.seen);
                }
            }
            let stored =
                first_levels.map(|first| if (level - first) & 2 == 0 { 0 } else { FULL_WORD });
            let advance = |planes: &mut [&mut PlaneBlocks<'_>]| {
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
        plane: &PlaneBlocks<'_>,
        sources: &[Frontier<'_>],
        reached: &mut [OrderBlock],
    ) -> u128 {
        let EntryNumbering { arrangements, planes } = self.numbering;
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
                let source = &blocks[split];
                let target = &mut reached[usize::from(change.split)];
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

impl PlaneBlocks<'_> {
    /// Takes the new entries out of `reached`, and returns how many blocks they begin and fill.
    /// `stored` has ones where bit 1 of this level's distance is set.
    fn record(&mut self, touched: u128, reached: &mut [OrderBlock], stored: &OrderBlock) -> usize {
        let begun = touched & !self.begun;
        let full_before = self.full;
        self.begun |= begun;
        for split in set_bits(touched) {
            let seen = &mut self.seen[split];
            let bits = &mut self.bits[split];
            let new: OrderBlock = array::from_fn(|at| reached[split][at] & !seen[at]);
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
fn transpose(half: Half, bits: &[u32], out: &mut [u8], context: &Context) -> Result<()> {
    let splits = half.splits();
    let row_words = half.row_len() / 4;
    let write_split = |(split, rows): (usize, &mut [[u8; 4]])| {
        for (at, planes) in bits.as_chunks().0.chunks(32 * splits).enumerate() {
            let mut blocks: [OrderBlock; 32] =
                array::from_fn(|plane| *planes.get(plane * splits + split).unwrap_or(&[0; ORDERS]));
            transpose_squares(&mut blocks);
            for (high, block) in blocks[..ORDERS].iter().enumerate() {
                for (low, word) in block.iter().enumerate() {
                    rows[(low * ORDERS + high) * row_words + at] = word.to_le_bytes();
                }
            }
        }
        Ok(())
    };
    let words = out[half.bytes()].as_chunks_mut().0;
    context.in_order(words.chunks_mut(ORDERS * ORDERS * row_words).enumerate(), write_split, Ok)
}
