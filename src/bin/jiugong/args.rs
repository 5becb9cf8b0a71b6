//! The command line, and the groups of options that commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, FromArgMatches, Parser, Subcommand, ValueEnum};
use jiugong::{Blank, Board, Format, Notation, Order, ReadOptions, Size, Solver, Style, Table};

use crate::commands::Command;
use crate::console;

const EXAMPLES: &str = "\
Examples:
  jiugong 12345678. 123.46758                  prints 3
  jiugong '4 1 2/5 0 3'                        the goal is the ordered board
  printf '12345678.\\n123.46758\\n' | jiugong    the contest judge's format
  jiugong bulk pairs.txt -o distances.txt      millions at once

Exit status: 0 for an answer, 1 for a failed check or a damaged table, 2 for an error.";

/// The least number of moves between any two sliding-puzzle boards, or -1 if there is no way
///
/// With no arguments, it reads a start and a goal from standard input. A board is written as
/// 123.46758, as '1 2 3/4 5 0', as [[1,2],[3,0]], or in most other ways, and has up to 12 cells.
#[derive(Parser)]
#[command(name = "jiugong", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "jiugong [OPTIONS] [START] [GOAL]\n       jiugong [OPTIONS] <COMMAND>")]
pub(crate) struct Cli {
    #[command(flatten)]
    pub(crate) puzzle: Puzzle,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) common: Common,
}

impl Cli {
    pub(crate) fn read() -> Self {
        let arguments: Vec<_> = std::env::args_os().map(shield_leading_blank).collect();
        Self::parse_quickly(&arguments).unwrap_or_else(|| Self::parse_from(arguments))
    }

    /// clap copies the common options into every command, which takes 5% of a query's time. This
    /// leaves out the commands that no argument names, so help and errors need the full parse.
    fn parse_quickly(arguments: &[OsString]) -> Option<Self> {
        let is_given = |name: &str| arguments.iter().any(|argument| argument == name);
        let all = Command::augment_subcommands(clap::Command::new(""));
        let named = all.get_subcommands().filter(|command| is_given(command.get_name()));
        let parser = Common::augment_args(Puzzle::augment_args(clap::Command::new("")));
        let matches = parser.subcommands(named.cloned()).try_get_matches_from(arguments).ok()?;
        Self::from_arg_matches(&matches).ok().filter(|_| !is_given("help"))
    }
}

/// A board whose blank is a leading `-` would pass for a flag.
fn shield_leading_blank(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text)
            if text.starts_with('-') && text.len() > 3 && !text.contains(char::is_alphabetic) =>
        {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

#[derive(Args)]
pub(crate) struct Puzzle {
    /// The start, then the goal [default goal: the tiles in order, with the blank last]
    #[arg(value_name = "START [GOAL]", allow_negative_numbers = true)]
    pub(crate) boards: Vec<String>,
}

impl Puzzle {
    pub(crate) fn read(&self, common: &Common) -> Result<(Board, Board)> {
        let options = common.read_options();
        Ok(match &self.boards[..] {
            [] => bail!("a start is needed, such as 123.46758"),
            [word, ..]
                if word.len() > 1
                    && word.chars().all(char::is_alphabetic)
                    && self.boards.len() < 4 =>
            {
                bail!("{word:?} is neither a command nor a board; see jiugong --help")
            }
            [_, _] if common.goal.is_some() => bail!("the goal is given twice: leave out --goal"),
            [start, goal] => options.goal_text(goal).pair(start)?,
            // The shell has split a board that had no quotes.
            pieces => options.pair(&pieces.join(" "))?,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// The goal: a board, or ordered, blank-first or spiral
    #[arg(long, global = true)]
    pub(crate) goal: Option<String>,
    /// Rows by columns, where a board doesn't show them
    #[arg(long, global = true, value_name = "RxC")]
    pub(crate) size: Option<Size>,
    /// The blank's sign, for reading and printing (8, if a 3x3 board's tiles count from 0)
    #[arg(long, global = true, value_name = "SIGN", allow_hyphen_values = true)]
    blank: Option<Blank>,
    /// Answer from this table file
    #[arg(long, global = true, value_name = "FILE", env = "JIUGONG_TABLE", hide_env_values = true)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    table: Option<PathBuf>,
    /// Fail rather than build a table of 10 or 12 cells
    #[arg(long, global = true)]
    no_build: bool,
    /// Threads for bulk runs and table builds [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Show no notes or progress
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

impl Common {
    /// An empty variable names no table.
    pub(crate) fn table(&self) -> Option<&PathBuf> {
        self.table.as_ref().filter(|path| !path.as_os_str().is_empty())
    }

    pub(crate) fn solver(&self) -> Result<Solver> {
        let table = self.table().map(Table::open).transpose()?;
        Ok(table.into_iter().fold(self.builder().may_build(!self.no_build), Solver::with_table))
    }

    /// A solver for making tables, which has no use for the one that was given.
    pub(crate) fn builder(&self) -> Solver {
        let quiet = self.quiet;
        self.threads.into_iter().fold(
            Solver::new().on_event(move |event| console::show(&event, quiet)),
            Solver::threads,
        )
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let options = self.size.into_iter().fold(ReadOptions::new(), ReadOptions::size);
        let options = self.blank.into_iter().fold(options, ReadOptions::blank);
        self.goal.iter().fold(options, ReadOptions::goal_text)
    }

    pub(crate) fn style(&self) -> Style {
        self.blank.into_iter().fold(Style::new(), Style::blank)
    }
}

#[derive(Args)]
pub(crate) struct Moves {
    /// What a move names
    #[arg(long, value_enum, default_value_t)]
    notation: NotationName,
    /// The alphabet that chooses among shortest solutions [default: dlru]
    #[arg(long, value_name = "LETTERS")]
    order: Option<Order>,
}

impl Moves {
    pub(crate) fn style(&self, common: &Common) -> Style {
        common.style().alphabet(self.order.unwrap_or_default()).notation(match self.notation {
            NotationName::Blank => Notation::Blank,
            NotationName::Tile => Notation::Tile,
            NotationName::Numbers => Notation::Numbers,
        })
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum NotationName {
    /// Where the blank goes
    #[default]
    Blank,
    /// Where the tile goes
    Tile,
    /// The tile's number
    Numbers,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum FormatName {
    #[default]
    Plain,
    Csv,
    Jsonl,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Plain => Self::Plain,
            FormatName::Csv => Self::Csv,
            FormatName::Jsonl => Self::Jsonl,
        }
    }
}

// For commands that read a table of records and write one. A doc comment would replace their help.
#[derive(Args)]
pub(crate) struct Records {
    /// Write to this file, which is replaced only if the run finishes
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// csv and jsonl keep the input's own columns, and add to them
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: FormatName,
    /// The column or key that holds the start
    #[arg(long, value_name = "NAME")]
    start_column: Option<String>,
    /// The column or key that holds the goal
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
    /// Print `error` for a bad record and go on; the exit status is still 2
    #[arg(long)]
    keep_going: bool,
    /// Don't put a ' before CSV cells that a spreadsheet would run as formulas
    #[arg(long)]
    pub(crate) no_escape: bool,
}

impl Records {
    pub(crate) fn read_options(&self, common: &Common) -> ReadOptions {
        let options =
            self.start_column.iter().fold(common.read_options(), ReadOptions::start_column);
        self.goal_column.iter().fold(options, ReadOptions::goal_column).keep_going(self.keep_going)
    }
}
