//! One file for each command.

mod bulk;
mod check;
mod distance;
mod manuals;
mod random;
mod solve;
mod stats;
mod table;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail};
use clap::Subcommand;

use crate::args::Cli;

// Only the command that is run has its options built, which a single query would notice.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Answer every record of files or of standard input, in order
    Bulk(bulk::Bulk),
    /// Print a shortest solution, or `unsolvable`
    Solve(solve::Solve),
    /// Grade moves or a claimed distance
    Check(check::Check),
    /// Deal random boards, each equally likely
    Random(random::Random),
    /// Count the boards at each distance from a goal
    Stats(stats::Stats),
    /// Build, prove, describe, list or remove tables
    Table(table::Tables),
    /// Print a shell's completion script
    Completions(manuals::Completions),
    /// Print the manual page
    Man(manuals::Man),
}

/// The exit status.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Answered = 0,
    /// An answer fails its check, or a table its proof.
    Rejected = 1,
    Failed = 2,
}

pub(crate) fn run(Cli { puzzle, command, common }: Cli) -> Result<Status> {
    let Some(command) = command else { return distance::run(&puzzle, &common) };
    if let Some(board) = puzzle.boards.first() {
        bail!("the command comes first, before {board:?}");
    }
    match command {
        Command::Bulk(bulk) => bulk.run(&common),
        Command::Solve(solve) => solve.run(&common),
        Command::Check(check) => check.run(&common),
        Command::Random(random) => random.run(&common),
        Command::Stats(stats) => stats.run(&common),
        Command::Table(tables) => tables.run(&common),
        Command::Completions(completions) => completions.run(),
        Command::Man(man) => man.run(),
    }
}

type Out = BufWriter<io::StdoutLock<'static>>;

/// Runs `write` on a buffered standard output, and reports a failure to flush it.
fn print(write: impl FnOnce(&mut Out) -> Result<()>) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    out.flush()?;
    Ok(Status::Answered)
}

/// -1 stands for "no way".
fn signed(distance: Option<u8>) -> i16 {
    distance.map_or(-1, i16::from)
}
