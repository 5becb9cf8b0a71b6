//! Finds how far a board is from a goal: by one read of a whole table, or by a search.
//!
//! Solutions, hints, grades and random puzzles ask only this, and so are written once for all
//! sizes. They ask an [`Oracle`], whose answers never depend on how they were found.
//!
//! An exact search is IDA*. Its calls go down this list, so read it from the top:
//!
//! | file | job |
//! |---|---|
//! | `sources` | what a solver's oracles share: table files, pattern databases and workloads |
//! | `oracle` | reads a table if there is one, and else drives a search |
//! | `workload` | chooses the heuristic that is worth its build cost |
//! | `deepening` | raises the bound, one iteration after another |
//! | `selection` | picks the few partitions of that heuristic that suit the board |
//! | `tree` | runs one iteration, on several threads if it is long |
//! | `depth_first` | the depth-first search on any size |
//! | `heuristic/` | its pattern databases, which are built in memory |
//! | `fifteen/` | the depth-first search on 4x4, and the larger databases of its table file |
//!
//! These serve it, and the search for bounds:
//!
//! | file | job |
//! |---|---|
//! | `quick/` | bounds and a short solution, for a given effort |
//! | `shortcut` | tries the most promising part of an iteration first |
//! | `findings` | the lower bound and the best solution so far |
//! | `meter` | counts work, and lets a caller interrupt it |
//! | `clock` | the time limit of one board |

mod clock;
mod deepening;
mod depth_first;
mod fifteen;
mod findings;
mod heuristic;
mod meter;
mod oracle;
mod quick;
mod selection;
mod shortcut;
mod sources;
#[cfg(test)]
mod tests;
mod tree;
mod workload;

pub(crate) use self::deepening::Within;
pub(crate) use self::oracle::Oracle;
pub(crate) use self::sources::Sources;

/// Multiplying by this odd number, 2⁶⁴ over the golden ratio, mixes a key into its highest bits.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
