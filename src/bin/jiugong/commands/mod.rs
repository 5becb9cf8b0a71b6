//! One file for each command.

pub(crate) mod bulk;
pub(crate) mod check;
pub(crate) mod distance;
pub(crate) mod manuals;
pub(crate) mod random;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod table;
