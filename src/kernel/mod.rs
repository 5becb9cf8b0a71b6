//! Finds the table entries of many records at once, with SIMD.
//!
//! The plain loop over a file is:
//!
//! ```text
//! for line in text {
//!     let (start, goal) = parse(line)?;
//!     distance = table[Locator::new(goal).index(start)];
//! }
//! ```
//!
//! The kernel gets the same entries by three changes to it.
//!
//! 1. **It checks and doesn't parse.** The lines of a file are nearly always alike. Given their
//!    [`RecordFormat`], each cell is at a known offset, and every other byte is known in advance.
//! 2. **A vector holds one cell of many boards,** and not many cells of one board. Each step of the
//!    ranking is then one instruction for a *block* of 16 or 32 records, with no branch.
//! 3. **Tables are read afterwards,** for a whole [`Batch`], so that the cache misses overlap.
//!
//! There are three stages:
//!
//! ```text
//!   text                     gather              load               rank
//!
//!   7,12345678.⏎           ,12345678.⏎      cell 0: [1 1 4 …]
//!   85,123.46758⏎     →    ,123.46758⏎   →  cell 1: [2 2 6 …]   →   an entry for each record
//!   906,46758123.⏎         ,46758123.⏎      cell 2: [3 3 7 …]
//!                                           …
//!                          cuts out ids     transposes, and         orients, relabels and ranks,
//!                          and the like     checks every byte       as `puzzle::Locator` does
//! ```
//!
//! The kernel never reports an error. Each stage stops at the first record that is not exactly as
//! expected, and says how many came before it. The caller gives that record to the *general
//! reader*, `input::Scanner`, which parses any form of record and words the errors.
//!
//! | file | job |
//! |---|---|
//! | `backend` | [`Kernel`]: chooses a back end, and is the way in to each stage |
//! | `records`, `format`, `batch` | what goes in, how its text is laid out, and what comes out |
//! | `gather`, `fields` | the first stage, and its scanning of one free field |
//! | `load`, `transpose`, `wide_cells` | the second stage, and two of its steps |
//! | `rank/` | the third stage |
//! | `boards` | in place of the third stage, makes `Board`s for a caller that needs them |
//! | `simd` | the vector operations, in which the stages are written once |
//! | `x86`, `neon`, `scalar` | those operations on each processor, and all the `unsafe` code |

// Vector code must be inlined into the function that enables the processor's features. A closure
// might not be, so this folder has plain loops, and `#[inline(always)]` on its functions.
#![allow(clippy::needless_range_loop)]

mod backend;
mod batch;
mod boards;
mod fields;
mod format;
mod gather;
mod load;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rank;
mod records;
mod scalar;
mod simd;
#[cfg(test)]
mod tests;
mod transpose;
mod wide_cells;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use backend::Kernel;
pub(crate) use batch::{BATCH, Batch, CLASS_STRIDE, UNSOLVABLE, distance_in};
pub(crate) use format::{Field, GoalPlace, RecordFormat, RecordPiece};
pub(crate) use gather::{GatherBuffers, GatheredRecords};
pub(crate) use records::{RawGoals, Records};
