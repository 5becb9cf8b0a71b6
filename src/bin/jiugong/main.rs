//! The `jiugong` command. It uses only the library's public API.

mod args;
mod commands;
mod console;
mod destination;
mod draw;

use std::io;
use std::process::ExitCode;

use args::Cli;

fn main() -> ExitCode {
    let result = commands::run(Cli::read());
    console::clear_progress();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            console::report(&error);
            ExitCode::from(commands::Status::Failed as u8)
        }
    }
}

/// Whoever reads our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let ours = error.downcast_ref::<jiugong::Error>().and_then(jiugong::Error::io_kind);
    ours.or(error.downcast_ref::<io::Error>().map(io::Error::kind))
        == Some(io::ErrorKind::BrokenPipe)
}
