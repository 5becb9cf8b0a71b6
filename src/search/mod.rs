//! The breadth-first searches that fill the tables, and the proof that a whole table is right.
//!
//! `build.rs` shares this folder, so it imports only `puzzle` and the files at the crate's root.

mod bits;
mod patterns;
mod proof;
mod slides;
mod sweep;

pub(crate) use bits::set_bits;
pub(crate) use patterns::sweep_patterns;
pub(crate) use proof::first_false_entry;
pub(crate) use slides::Slides;
pub(crate) use sweep::sweep;
