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
//! The 3x3 puzzle is searched once, when the crate is built. A query mirrors and transposes its
//! boards and renames their tiles, so that the goal becomes a stored one, and reads one byte.
//! Larger boards are searched, with no set-up. Many queries on one size may build a table, as
//! [`Solver::new`] says.
//!
//! | to | use |
//! |---|---|
//! | get one distance | [`distance`] |
//! | get many | [`Solver::distances`] |
//! | bound a distance that is out of reach | [`Solver::bounds`], [`Solver::solve_quickly`], [`Solver::effort`] |
//! | get the moves | [`Solver::solve`], [`Solver::solutions`], [`Solver::hint`], and [`Style`] to print them |
//! | grade an answer | [`Solver::check`], and [`extract`] to find it in a reply |
//! | generate random puzzles | [`Solver::random`], [`Solver::stats`] |
//! | run a game | [`Board::slide`], [`Board::play`], [`Board::play_text`], [`Board::legal_moves`], [`Board::can_reach`] |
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
mod event;
mod grade;
mod input;
mod kernel;
mod message;
mod output;
mod puzzle;
mod remedy;
mod search;
mod solver;
mod table;

pub use bulk::{Bulk, Summary};
pub use error::{Error, ErrorKind, Flaw};
pub use event::Event;
pub use grade::{Answer, Grade, Score, Verdict, extract};
pub use input::{BoardColumns, Grouping, Input, ReadOptions, Reader, Record, cell_order};
pub use message::{Message, escape as escape_for_terminal};
pub use output::Picture;
pub use puzzle::{Blank, Board, Bounds, Format, Move, Notation, Order, Size, Style};
pub use remedy::Remedy;
pub use solver::{Deal, Solver, Stats, distance};
pub use table::{Cache, Table};

/// Makes the Rust examples in these pages run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../crates-io.md")]
#[doc = include_str!("../docs/grading.md")]
struct Pages;
