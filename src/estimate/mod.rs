//! Lower bounds on a distance, on any size, from small pattern databases in memory.
//!
//! A *pattern* is a group of one to six tiles. Its database says how often they must move, if the
//! others move for free. A move moves one tile, so over groups that share none, these distances add
//! up to a bound. With groups of one, that is the Manhattan distance.
//!
//! | part | where |
//! |---|---|
//! | which tiles go together | `partition` |
//! | a group's cells, and the order of its tiles on them | `planes`, `orders` |
//! | its distances | `database` |
//! | the databases that have been built, and what more would cost | `shelf` |
//! | the sums for one goal | `estimator` |

mod database;
mod estimator;
mod orders;
mod partition;
mod planes;
mod shelf;
mod symmetry;

pub(crate) use database::Entry;
pub(crate) use estimator::{Estimator, Position, tile_hash};
pub(crate) use orders::MOST_TILES;
pub(crate) use partition::VIEWS;
pub(crate) use shelf::Shelf;
