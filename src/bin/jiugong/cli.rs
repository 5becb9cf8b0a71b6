//! The command line, and the command that it names.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::args::Common;
use crate::commands::{bulk, check, distance, manuals, play, random, solve, stats, table};
use crate::puzzle::Puzzle;
use crate::status::Status;
use crate::{dashes, help, suggest};

const EXAMPLES: &str = "\
Examples:
  jiugong 12345678. 123.46758                  prints 3
  jiugong '4 1 2/5 0 3'                        the goal is the ordered board
  printf '12345678.\\n123.46758\\n' | jiugong    the contest judge's format
  jiugong random --size 6x6 | jiugong solve --quick
  jiugong bulk pairs.txt -o distances.txt      millions at once

A board is written as 123.46758, as '1 2 3/4 5 0', as [[1,2],[3,0]], or in most other ways, and
has up to 64 cells. With no arguments, jiugong reads a start and a goal from standard input.

Exit status: 0 for an answer, 1 for a failed check or a damaged table, 2 for an error.";

/// The least number of moves between any two sliding-puzzle boards, or -1 if there is no way
#[derive(Parser)]
#[command(name = "jiugong", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "jiugong [OPTIONS] [START] [GOAL]\n       jiugong [OPTIONS] <COMMAND>")]
#[command(subcommand_precedence_over_arg = true)]
pub(crate) struct Cli {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

// `defer` builds the options of only the command that is run. Building them all would take a
// noticeable part of a single query's time.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print a shortest solution, a hint, or the number of shortest solutions
    Solve(solve::Solve),
    /// Answer every puzzle in a file, however many
    Bulk(bulk::BulkArgs),
    /// Grade moves, a claimed distance or a model's reply
    Check(Box<check::Check>),
    /// Print the board after some moves
    Play(play::Play),
    /// Generate random boards, each equally likely
    Random(random::Random),
    /// Count the boards at each distance from a goal
    Stats(stats::Statistics),
    /// Build, verify, describe, list or remove tables
    Table(table::Tables),
    /// Print a shell's completion script
    Completions(manuals::Completions),
    /// Print the manual page
    Man(manuals::Man),
}

impl Cli {
    /// Parses the process's arguments. For `--help` or a usage error, clap ends the process.
    pub(crate) fn read() -> Result<Self> {
        let arguments =
            dashes::protect_leading_dashes(std::env::args_os().collect(), Self::command);
        if let Some(word) = unknown_first_word(&arguments)
            && let Some(meant) = suggest::command_meant_by(word, Self::command())
        {
            bail!("there is no command {word:?}; use jiugong {meant}");
        }
        match Self::try_parse_from(&arguments) {
            Ok(cli) => Ok(cli),
            // Working out what to hide takes time, so it is done only when help is to be shown.
            Err(error) if shows_help(&error) => {
                let command = help::with_useful_options(Self::command());
                command.try_get_matches_from(arguments).err().unwrap_or(error).exit()
            }
            Err(error) => suggest::commands_that_take_it(error, Self::command()).exit(),
        }
    }

    pub(crate) fn run(self) -> Result<Status> {
        let Self { puzzle, command, common } = self;
        let Some(command) = command else { return distance::run(&puzzle, &common) };
        if let Some(board) = puzzle.boards.first() {
            bail!("the command comes first, before {board:?}");
        }
        match command {
            Command::Bulk(bulk) => bulk.run(&common),
            Command::Solve(solve) => solve.run(&common),
            Command::Check(check) => check.run(&common),
            Command::Play(play) => play.run(&common),
            Command::Random(random) => random.run(&common),
            Command::Stats(stats) => stats.run(&common),
            Command::Table(tables) => tables.run(&common),
            Command::Completions(completions) => completions.run(Self::command()),
            Command::Man(man) => man.run(Self::command()),
        }
    }
}

/// The first argument, if it looks like a command and isn't one. This test is cheap, so a plain
/// query doesn't pay for describing every command.
fn unknown_first_word(arguments: &[OsString]) -> Option<&str> {
    let first = arguments.get(1)?.to_str()?;
    let is_command = Command::has_subcommand(first) || first == "help";
    (first.starts_with(char::is_alphabetic) && !is_command).then_some(first)
}

fn shows_help(error: &clap::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
    )
}
