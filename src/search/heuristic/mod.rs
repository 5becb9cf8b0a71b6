//! Lower bounds on a distance, on any size, from pattern databases in memory.
//!
//! A *group* is one to six tiles. Its *pattern database* says how often they must move to reach
//! their goal cells, if all other tiles move for free. A *partition* puts each tile in one group.
//! A move moves one tile, so the distances of a partition's groups add up to a lower bound. With
//! groups of one tile, that sum is the Manhattan distance.
//!
//! A partition only sees the tiles that get in each other's way within a group. Another partition
//! sees others. So the *heuristic* is the greatest sum over several, such as these two of 5x5:
//!
//! ```text
//! . a a b b        . a d d d
//! a a a b b        a a d d d
//! d d a b b        a a a c c
//! d d c c c        b b b c c
//! d d c c c        b b b c c
//! ```
//!
//! Groups of one shape share a database, so these eight need only two.
//!
//! | file | job |
//! |---|---|
//! | `partition` | which tiles go together, at each level of strength |
//! | `symmetry` | rotates and mirrors a group onto the database that it shares |
//! | `planes` | numbers the cells that a group's tiles stand on, with the blank's region |
//! | `orders` | numbers the order of the tiles on those cells |
//! | `database` | one group's distances, in a bit for each plane and order |
//! | `sweep` | the breadth-first search that fills it |
//! | `cache` | keeps the databases that have been built, and knows what more would cost |
//! | `sums` | the heuristic for one goal, and how a move changes it |

mod cache;
mod database;
mod orders;
mod partition;
mod planes;
mod sums;
mod sweep;
mod symmetry;

pub(super) use self::cache::DatabaseCache;
pub(super) use self::database::PatternEntry;
pub(super) use self::orders::moved;
pub(super) use self::partition::Level;
pub(super) use self::sums::{Heuristic, PendingChange, PendingLink, Position, SumChange};
pub(super) use self::sweep::transpose_squares;
