//! The search on 4x4 with its table file, which holds five large pattern databases.
//!
//! The ideas are those of [`super::heuristic`], so read that first. Here the groups have 7 and 8
//! tiles, and the numbering is made for this one size. `docs/table-format.md` specifies it.
//!
//! A partition cuts the goal into a top and a bottom *half*. The second partition does the same to
//! the transposed board, so that both use the same databases:
//!
//! ```text
//! first partition    second partition
//!     . t t t            . t b b         . the goal's blank
//!     t t t t            t t b b         t the top half, of 7 tiles
//!     b b b b            t t b b         b the bottom half, of 8
//!     b b b b            t t b b
//! ```
//!
//! Mirroring brings any goal's blank into the top left quarter. So one database for the bottom
//! half, and four for the top, serve every goal.
//!
//! | file | job |
//! |---|---|
//! | `half` | the two halves, and where their entries lie in the file |
//! | `planes` | numbers the cells that a half's tiles stand on, with the blank's region |
//! | `arrangement` | numbers the order of the tiles on those cells |
//! | `build` | fills the databases |
//! | `heuristic` | reads them |
//! | `expand` | finds the children of a batch of boards |
//! | `depth_first` | the search |

mod arrangement;
mod build;
mod depth_first;
mod expand;
mod half;
mod heuristic;
mod planes;

pub(super) use self::build::fill_databases;
pub(super) use self::depth_first::FifteenSearch;
