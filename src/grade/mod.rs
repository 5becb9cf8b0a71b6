//! Reads an answer, finds it in a reply or a table, and judges it. `docs/grading.md` gives the rules.
//!
//! | step | where |
//! |---|---|
//! | a table's record to the text of its answer | `columns` |
//! | a reply to the answer that it marks | `extract` |
//! | text to claims and moves | `answer`, by `tokens`, `steps` and `path` |
//! | moves to a verdict | `judge` |
//! | verdicts to totals | `score` |

mod answer;
mod columns;
mod extract;
mod judge;
mod path;
mod score;
mod steps;
mod tokens;
mod verdict;

pub use answer::Answer;
pub(crate) use columns::{Grader, Grading, TableColumns};
pub use extract::extract;
pub(crate) use judge::Judgement;
pub use score::Score;
pub(crate) use score::Scores;
pub use verdict::{Grade, Verdict};
