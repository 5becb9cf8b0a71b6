//! From a file or a stream to lines of UTF-8, within the limits.

mod archive;
mod decoder;
mod feed;
mod source;
mod tally;

pub(crate) use decoder::Decoder;
pub(crate) use feed::{Feed, Place, Stop};
pub(super) use feed::{LIMIT, Scan, attempt, lossy};
pub use source::Input;
pub(crate) use source::{BUSY_PIPE, Source, read_once};
pub(crate) use tally::SkipTally;
