//! The bytes of a table file. `docs/table-format.md` describes them in full.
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
//! | file | job |
//! |---|---|
//! | `header` | writes and reads the first 64 bytes |
//! | `content` | says what a section holds, and which a goal needs |
//! | `section` | lays out a section's entries and checksums |
//!
//! `build.rs` shares this folder, so it imports only `puzzle` and `error`.

mod content;
mod header;
mod section;

pub(crate) use content::{Content, PATTERN_ENTRIES, PATTERNS_LEN};
pub(crate) use header::{FileHeader, HEADER_LEN};
pub(crate) use section::{BLOCK_LEN, Section};
