//! The bytes of a table file. `docs/table-format.md` gives them one by one.
//!
//! ```text
//! 0    magic                       8 bytes
//! 8    format version              u32
//! 12   rows, columns, classes      bincode, padded with zeros
//! 60   checksum of bytes 0..60     u32
//! 64   for each class, a section:  a distance for each board, then a u32 checksum for each block
//! ```
//!
//! That is version 1. Version 2 is for 4x4: it names no classes, and its one section holds the
//! pattern databases.
//!
//! Numbers are little-endian. The version rises with any change that an older reader would
//! misread, and the readers of all older versions stay.
//!
//! `build.rs` shares this folder, so it imports nothing of the crate but `error` and `puzzle`.

mod content;
mod header;
mod section;

pub(crate) use content::Content;
pub(crate) use header::{HEADER_LEN, Header};
pub(crate) use section::{BLOCK_LEN, Section};
