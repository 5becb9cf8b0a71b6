//! Writes results as plain lines, or beside the user's own columns in CSV or JSON Lines.

mod cell;
mod grade;
mod plain;
mod scores;
mod sheet;
mod template;

pub(crate) use cell::Value;
pub(crate) use grade::GradeColumns;
pub(crate) use plain::{write_distances, write_hints};
pub(crate) use scores::write_scores;
pub(crate) use sheet::Sheet;
pub(crate) use template::Template;
