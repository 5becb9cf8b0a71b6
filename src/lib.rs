//! The least number of moves between any two sliding-puzzle boards, in one table lookup.

mod bulk;
mod error;
mod event;
mod format;
mod input;
mod kernel;
mod output;
mod puzzle;
mod search;
mod solver;
mod style;
mod table;

pub use bulk::{Bulk, Summary};
pub use error::{Error, ErrorKind};
pub use event::Event;
pub use input::{Input, ReadOptions, Reader, Record};
pub use puzzle::{Board, Move, Order, Size};
pub use solver::{Answer, Deal, Grade, Solver, Stats, Verdict, distance};
pub use style::{Blank, Format, Notation, Style};
pub use table::{Cache, Table};
