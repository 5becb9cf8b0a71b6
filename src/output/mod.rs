//! Writes results as plain lines, as CSV or JSON Lines beside the user's own columns, or as SVG.
//!
//! | file | job |
//! |---|---|
//! | `sheet` | the general way to write a row for each record, in any format |
//! | `value` | one value in such a row |
//! | `csv` | quotes a CSV cell, and keeps a spreadsheet from running it as a formula |
//! | `grade`, `scores` | the columns of a graded record, and of a summary of grades |
//! | `plain`, `template` | faster ways to the same bytes, for the records that the kernel reads |
//! | `picture/` | boards, solutions, handouts and charts in SVG |
//! | `serde` | a board for the `serde` feature |
//!
//! How a board or a move is spelled is in `puzzle/style.rs`.

mod csv;
mod grade;
mod picture;
mod plain;
mod scores;
#[cfg(feature = "serde")]
mod serde;
mod sheet;
mod template;
mod value;

pub(crate) use grade::GradeColumns;
pub use picture::Picture;
pub(crate) use plain::{write_distances, write_hints};
pub(crate) use scores::write_scores;
pub(crate) use sheet::{RowNames, Sheet};
pub(crate) use template::Template;
pub(crate) use value::OutputValue;
