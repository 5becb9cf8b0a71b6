//! What the library tells its listener. `build.rs` shares this file.

use crate::error::Error;
use crate::message::Message;

/// News from work under way, for a program to show as it likes. The library prints nothing.
///
/// See [`Solver::on_event`](crate::Solver::on_event).
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that a person should know: a table is being built, or a goal was assumed.
    Note(&'a Message),
    /// A table's search has finished another level.
    #[non_exhaustive]
    Building {
        /// About how many boards have been reached.
        done: u64,
        /// The boards that it will reach.
        total: u64,
    },
    /// A search for a distance is taking long. It comes several times a second.
    #[non_exhaustive]
    Searching {
        /// No solution has fewer moves.
        at_least: u16,
        /// A solution with this many moves has been found.
        at_most: u16,
    },
    /// A bulk run has answered more of an input.
    #[non_exhaustive]
    Reading {
        /// The bytes answered so far.
        done: u64,
        /// The input's length, if it is known.
        total: Option<u64>,
    },
    /// A bulk run that keeps going has passed a bad record.
    BadRecord(&'a Error),
}
