//! Tests through the public API and the real binary, by topic.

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
mod large_input;
mod limits;
mod output;
mod patterns;
mod pictures;
mod properties;
mod quick;
mod random;
mod released;
mod released_second;
mod replies;
mod round_trips;
mod scan;
mod skipping;
mod solutions;
mod solve_input;
mod tables;
mod twelve_cells;
