//! One file for each command.

pub(crate) mod bulk;
pub(crate) mod check;
pub(crate) mod distance;
pub(crate) mod manuals;
pub(crate) mod play;
pub(crate) mod random;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod table;

/// Sizes of up to this many cells have whole tables. On larger ones, every answer takes a search.
const MOST_CELLS_WITHOUT_SEARCH: usize = 12;
