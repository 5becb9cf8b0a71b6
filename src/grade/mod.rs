//! Reads an answer, finds it in a table, and judges it.

mod answer;
mod columns;
mod judge;
mod verdict;

pub use answer::Answer;
pub(crate) use columns::AnswerColumns;
pub use verdict::{Grade, Verdict};
