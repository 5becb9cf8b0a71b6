//! The least number of moves between any two sliding-puzzle boards, of up to 64 cells.
//!
//! ```
//! use jiugong::Board;
//!
//! let start: Board = "12345678.".parse()?;
//! assert_eq!(jiugong::distance(&start, &"123.46758".parse()?)?, Some(3));
//! # Ok::<(), jiugong::Error>(())
//! ```
//!
//! The 3x3 puzzle is searched once, when the crate is built. A query turns and mirrors its boards
//! and renames their tiles, so that the goal becomes a stored one, and reads one byte. Larger
//! boards are searched, with no set-up. Many of them build a table, as [`Solver::new`] says.
//!
//! | to | use |
//! |---|---|
//! | get one distance | [`distance`] |
//! | get many | [`Solver::distances`] |
//! | bound a distance that is out of reach | [`Solver::bounds`], [`Solver::solve_quickly`] |
//! | get the moves | [`Solver::solve`], [`Solver::solutions`], [`Solver::hint`], and [`Style`] to print them |
//! | grade an answer | [`Solver::check`], and [`extract`] to find it in a reply |
//! | deal puzzles | [`Solver::random`], [`Solver::stats`] |
//! | run a game | [`Board::slide`], [`Board::play`], [`Board::legal_moves`], [`Board::can_reach`] |
//! | draw boards and solutions | [`Picture`] |
//! | read boards as people write them | [`str::parse`], [`ReadOptions`], [`Reader`] |
//! | answer whole files | [`Bulk`] |
//! | choose where tables live | [`Table`], [`Cache`] |
//!
//! The default feature `cli` builds the `jiugong` command. A library user can turn it off. The
//! feature `serde` lets a [`Board`] be saved and loaded, as an array of rows.

mod bulk;
mod context;
mod error;
mod estimate;
mod event;
mod format;
mod grade;
mod input;
mod kernel;
mod oracle;
mod output;
mod picture;
mod puzzle;
mod remedy;
mod search;
mod solver;
mod style;
mod table;

pub use bulk::{Bulk, Summary};
pub use error::{Error, ErrorKind, Flaw, escape as escape_for_terminal};
pub use event::Event;
pub use grade::{Answer, Grade, Score, Verdict, extract};
pub use input::{Input, ReadOptions, Reader, Record, cell_order};
pub use picture::Picture;
pub use puzzle::{Board, Bounds, Move, Order, Size};
pub use remedy::Remedy;
pub use solver::random::Deal;
pub use solver::statistics::Stats;
pub use solver::{Solver, distance};
pub use style::{Blank, Format, Notation, Style};
pub use table::{Cache, Table};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../crates-io.md")]
struct Readme;
