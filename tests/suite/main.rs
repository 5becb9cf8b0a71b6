//! Tests through the public API and the real binary, by topic.
//!
//! `cargo test` runs the quick ones. Those that build large tables, search for long or need a tool
//! are marked `#[ignore]`, and `cargo test -- --ignored` runs them.

mod oracle;
mod support;

mod any_size;
mod build_flag;
mod bulk;
mod cache;
mod cells;
mod cli;
#[cfg(unix)]
mod destination;
mod distances;
#[cfg(unix)]
mod docs;
mod errors;
mod fast_path;
mod fifteen;
mod forms;
mod games;
mod grading;
mod guesses;
mod large_input;
mod layout;
mod limits;
mod output;
mod patterns;
mod pictures;
mod properties;
mod quick;
mod random;
mod replies;
mod round_trips;
mod scan;
mod skipping;
mod solutions;
mod solve_input;
mod tables;
mod traits;
mod twelve_cells;
