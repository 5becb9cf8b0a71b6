//! Reads an answer, finds it in a reply or a table, and judges it. `docs/grading.md` gives the rules.
//!
//! ```text
//! reply ──► visible text ──► markers ──► one chosen ──► tokens ──► steps ──► replay on the board
//!           └──────── sees the board's size, and never the board ──────┘
//! ```
//!
//! If the board could help to choose among a reply's answers, one reply that lists many guesses would
//! pass on every board. So `reply` and `grammar` get only a `Setting`, which has the size.
//!
//! | step | where |
//! |---|---|
//! | a table's record to the text of its answer | `columns` |
//! | a reply to the answer that it marks | `reply` |
//! | that answer to steps, boards or a claim | `grammar` |
//! | those to a verdict | `judge`, by `replay`; its words are in `detail` |
//! | verdicts to totals | `score` |
//!
//! `prose`, `tag` and `names` have the pieces of text that both `reply` and `grammar` look for.

mod answer;
mod columns;
mod detail;
mod grammar;
mod judge;
mod names;
mod play;
mod prose;
mod replay;
mod reply;
mod score;
mod tag;
mod verdict;

pub use answer::Answer;
pub(crate) use columns::{Grader, Grading, TableColumns};
pub(crate) use judge::Judgement;
pub use reply::extract;
pub use score::Score;
pub(crate) use score::Scores;
pub use verdict::{Grade, Verdict};
