//! From records to table entries, 16 or 32 records at a time.
//!
//! There are three stages. `gather` cuts the free fields, such as ids, out of lines of text, which
//! leaves records of one length. `load` turns those, or raw cells, or boards, into a vector for
//! each cell, and checks every byte. `rank` finds the entries. Each stage stops at the first record
//! that it can't vouch for, and leaves it to the caller.
//!
//! The stages are written once, over the operations in `simd`, which each back end implements.

// A closure would not inherit the processor's features, so the vector code has plain loops.
#![allow(clippy::needless_range_loop)]

mod backend;
mod batch;
mod format;
mod gather;
mod load;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rank;
mod scalar;
mod simd;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use backend::Kernel;
pub(crate) use batch::{BATCH, Batch, Tables, UNSOLVABLE};
pub(crate) use format::{Field, GoalPlace, Piece, RecordFormat};
pub(crate) use gather::{Gathered, Rows};
pub(crate) use load::{Goals, Records};
