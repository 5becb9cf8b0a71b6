//! The least number of moves between any two sliding-puzzle boards, in one table lookup.

mod error;
mod event;
mod format;
mod kernel;
mod puzzle;
mod search;
mod table;

pub use error::{Error, ErrorKind};
pub use event::Event;
pub use puzzle::{Board, Move, Size};
pub use table::{Cache, Table};
