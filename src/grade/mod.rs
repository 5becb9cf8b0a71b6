//! Reads an answer, finds it in a reply or a table, and judges it. `docs/grading.md` gives the rules.
//!
//! | step | where |
//! |---|---|
//! | a table's record to the text of its answer | `columns` |
//! | a reply to the answer that it marks | `reply` |
//! | text to claims and moves | `moves`, for `answer` |
//! | moves to a verdict | `judge`, and its words in `detail` |
//! | verdicts to totals | `score` |

mod answer;
mod columns;
mod detail;
mod judge;
mod moves;
mod reply;
mod score;
mod verdict;

pub use answer::Answer;
pub(crate) use columns::{Grader, Grading, TableColumns};
pub(crate) use judge::Judgement;
pub use reply::extract;
pub use score::Score;
pub(crate) use score::Scores;
pub use verdict::{Grade, Verdict};
