//! Tables: embedded, mapped from a file, or built on need and kept in a cache.

mod cache;
mod file;
mod memory;
mod store;

pub use cache::Cache;
pub(crate) use file::Entries;
pub use file::Table;
pub(crate) use memory::prefetch;
pub(crate) use store::{Store, write};
