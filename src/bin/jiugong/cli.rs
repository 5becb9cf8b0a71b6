//! The command line, and the command that it names.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::{Arg, CommandFactory, Parser, Subcommand};

use crate::args::{Common, Puzzle};
use crate::commands::{bulk, check, distance, manuals, random, solve, stats, table};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  jiugong 12345678. 123.46758                  prints 3
  jiugong '4 1 2/5 0 3'                        the goal is the ordered board
  printf '12345678.\\n123.46758\\n' | jiugong    the contest judge's format
  jiugong random --size 6x6 | jiugong solve --quick
  jiugong bulk pairs.txt -o distances.txt      millions at once

Exit status: 0 for an answer, 1 for a failed check or a damaged table, 2 for an error.";

/// The least number of moves between any two sliding-puzzle boards, or -1 if there is no way
///
/// With no arguments, it reads a start and a goal from standard input. A board is written as
/// 123.46758, as '1 2 3/4 5 0', as [[1,2],[3,0]], or in most other ways, and has up to 64
/// cells.
#[derive(Parser)]
#[command(name = "jiugong", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "jiugong [OPTIONS] [START] [GOAL]\n       jiugong [OPTIONS] <COMMAND>")]
pub(crate) struct Cli {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

// Only the command that is run has its options built, which a single query would notice.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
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

impl Cli {
    pub(crate) fn read() -> Self {
        Self::parse_from(without_false_flags(std::env::args_os().collect()))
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
            Command::Random(random) => random.run(&common),
            Command::Stats(stats) => stats.run(&common),
            Command::Table(tables) => tables.run(&common),
            Command::Completions(completions) => completions.run(Self::command()),
            Command::Man(man) => man.run(Self::command()),
        }
    }
}

/// An argument such as `-12345678` or `-2025` would pass for flags. As an option's value it is joined
/// to the option by `=`, and as a board it gets a leading space. Any other is left for clap to report.
fn without_false_flags(arguments: Vec<OsString>) -> Vec<OsString> {
    let is_false_flag = |argument: &OsString| {
        argument.to_str().is_some_and(|text| {
            text.starts_with('-') && text.len() > 3 && !text.contains(char::is_alphabetic)
        })
    };
    if !arguments.iter().any(is_false_flag) {
        return arguments;
    }
    let mut root = Cli::command();
    root.build();
    let (mut command, mut awaits_value, mut rewritten) = (&root, false, Vec::<OsString>::new());
    for argument in arguments {
        let text = argument.to_string_lossy().into_owned();
        let takes_boards = command.get_positionals().any(|arg| arg.get_id() == "boards");
        match rewritten.last_mut().filter(|_| is_false_flag(&argument)) {
            Some(option) if awaits_value => option.push(format!("={text}")),
            Some(_) if takes_boards => rewritten.push(format!(" {text}").into()),
            _ => rewritten.push(argument),
        }
        if !awaits_value {
            command = command.find_subcommand(&text).unwrap_or(command);
        }
        awaits_value = !awaits_value && command.get_opts().any(|option| names(&text, option));
    }
    rewritten
}

/// Whether an argument is this option without its value, as `--output`, `-o` and `-qo` are.
fn names(argument: &str, option: &Arg) -> bool {
    match argument.strip_prefix("--") {
        Some(long) => option.get_long() == Some(long),
        None => {
            argument.starts_with('-')
                && option
                    .get_short()
                    .is_some_and(|short| argument.find(short) == Some(argument.len() - 1))
        }
    }
}
