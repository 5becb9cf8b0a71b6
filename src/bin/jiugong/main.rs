//! The `jiugong` command. It uses only the library's public API.
//!
//! `cli` parses the arguments and calls one of the `commands`. Results leave through `stdout`, or
//! through `destination` for the commands that have `-o`. Notes and errors leave through `console`.

mod args;
mod cli;
mod commands;
mod console;
mod dashes;
mod destination;
mod draw;
mod help;
mod puzzle;
mod records;
mod status;
mod stdout;
mod suggest;

use std::io;
use std::process::ExitCode;

use cli::Cli;
use status::Status;

fn main() -> ExitCode {
    let result = Cli::read().and_then(Cli::run);
    console::clear_progress();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::report(&error);
            ExitCode::from(Status::Failed as u8)
        }
    }
}

/// Whether whoever reads our output has seen enough and left, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    /// Windows gives this code when the reader has disconnected, and Rust has no kind for it.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|error| {
        let is_disconnected = cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED);
        error.kind() == io::ErrorKind::BrokenPipe || is_disconnected
    })
}
