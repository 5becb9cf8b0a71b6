//! Writes results as plain lines, or beside the user's own columns in CSV or JSON Lines.

mod cell;
mod plain;
mod sheet;

pub(crate) use cell::Value;
pub(crate) use plain::write_distances;
pub(crate) use sheet::Sheet;
