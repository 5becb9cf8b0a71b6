//! The puzzle itself: sizes, boards, moves, and where a pair of boards stands in a table.
//!
//! `build.rs` shares this folder, so it imports nothing of the crate but `error`.

mod board;
mod bounds;
mod class;
mod frame;
mod moves;
pub(crate) mod patterns;
pub(crate) mod rank;
mod size;

pub use board::Board;
pub use bounds::Bounds;
pub(crate) use class::Class;
pub(crate) use frame::{Frame, Locator};
pub(crate) use moves::MoveSet;
pub use moves::{Move, Order};
pub use size::Size;
pub(crate) use size::{MAX_CELLS, MAX_TABLE_CELLS, too_many_cells};
