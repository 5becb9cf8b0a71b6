//! The `jiugong` command. It uses only the library's public API.

mod args;
mod cli;
mod commands;
mod console;
mod destination;
mod draw;
mod records;
mod status;
mod stdout;

use std::io;
use std::process::ExitCode;

use cli::Cli;
use status::Status;

fn main() -> ExitCode {
    let result = Cli::read().run();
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

/// Whoever reads our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    /// Windows says this where the reader has disconnected, and Rust has no kind for it.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|error| {
        error.kind() == io::ErrorKind::BrokenPipe
            || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
    })
}
