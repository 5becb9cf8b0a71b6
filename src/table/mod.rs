//! Tables of distances: how they are built, stored and read.
//!
//! A table has one byte for each board that can reach a goal. The 3x3 table is embedded in the
//! library. Larger ones are built when they are first needed, kept in a cache folder, and mapped
//! into memory from there. 4x4 is too large for that, so its file holds pattern databases instead.
//!
//! | file | job |
//! |---|---|
//! | `store` | finds the table that a query needs, and builds it if it has to |
//! | `file` | [`Table`]: a table file that is open, whether embedded, mapped or in memory |
//! | `entries` | reads a table's entries, and checks each block's checksum on first use |
//! | `cache` | the folder that keeps tables between runs, and its lock |
//! | `memory` | mapping, huge pages and prefetching: all of this folder's `unsafe` code |
//! | `format/` | the bytes of a table file |
//! | `build/` | the breadth-first search that fills a table, and the proof that it is right |

mod build;
mod cache;
mod entries;
mod file;
mod format;
mod memory;
mod store;

pub(crate) use build::Transitions;
pub use cache::Cache;
pub(crate) use entries::Entries;
pub use file::Table;
pub(crate) use format::{Content, PATTERN_ENTRIES, PATTERNS_LEN};
pub(crate) use memory::{prefetch, zeros};
pub(crate) use store::Store;
