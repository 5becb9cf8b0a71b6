//! The groups of options that commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jiugong::{Blank, Board, Format, Notation, Order, ReadOptions, Size, Solver, Style, Table};

use crate::console;

#[derive(Args)]
pub(crate) struct Puzzle {
    /// The start, then the goal [default goal: the tiles in order, with the blank last]
    #[arg(value_name = "START [GOAL]", allow_negative_numbers = true)]
    pub(crate) boards: Vec<String>,
}

impl Puzzle {
    pub(crate) fn read(&self, common: &Common) -> Result<(Board, Board)> {
        let options = common.read_options();
        let (start, goal) = match &self.boards[..] {
            [] => bail!("a start is needed, such as 123.46758"),
            [name, ..]
                if name.contains(char::is_alphabetic)
                    && Path::new(name).is_file()
                    && options.pair(name).is_err() =>
            {
                bail!("{name:?} is a file, not a board: read it with jiugong bulk")
            }
            [word, ..]
                if word.len() > 1
                    && word.chars().all(char::is_alphabetic)
                    && self.boards.len() < 4 =>
            {
                bail!("{word:?} is neither a command nor a board; see jiugong --help")
            }
            [_, _] if common.goal.is_some() => bail!("the goal is given twice: leave out --goal"),
            [start, goal] => options.clone().goal_text(goal).pair(start)?,
            // The shell has split a board that had no quotes.
            pieces => options.pair(&pieces.join(" "))?,
        };
        // A list that is wrapped over lines can pass for a grid.
        let (size, text) = (start.size(), &self.boards[0]);
        if text.contains('\n')
            && let Ok(square) =
                options.board(&text.replace(['\n', '\r'], " ")).map(|board| board.size())
            && square != size
            && size.cells() >= 16
            && !common.quiet
        {
            console::note(format_args!(
                "by its line ends, the start is {size}; if it is {square} in a wrapped list, say so with --size"
            ));
        }
        Ok((start, goal))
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
    #[arg(value_parser = readable_blank)]
    blank: Option<Blank>,
    /// The input's encoding, such as gbk or shift_jis [default: guessed]
    #[arg(long, global = true, value_name = "LABEL")]
    pub(crate) encoding: Option<String>,
    /// Answer from this table file
    #[arg(long, global = true, value_name = "FILE", env = "JIUGONG_TABLE", hide_env_values = true)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    table: Option<PathBuf>,
    /// Fail rather than build a table of 10 cells or more
    #[arg(long, global = true)]
    no_build: bool,
    /// Settle for a short solution and proved bounds, such as 93-101, where a board is too far
    #[arg(long, global = true)]
    pub(crate) quick: bool,
    /// The most time for one board, or 0 for none [default: 10, but none on 4x4 or with --quick]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Threads for bulk runs, long searches and table builds [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Show no notes or progress
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.context("it must be a number of seconds, such as 60 or 0.5, or 0 for no limit")
}

/// A blank that can be read back from a board that is printed with it. Whether a number can depends
/// on the size, so the reader checks those.
fn readable_blank(text: &str) -> Result<Blank> {
    let blank: Blank = text.parse()?;
    let board = Board::spiral(Size::THREE_BY_THREE);
    let read = ReadOptions::new().blank(blank).pair(&Style::new().blank(blank).board(&board));
    if text.parse::<i8>().is_err() && !read.is_ok_and(|(start, _)| start == board) {
        bail!("a board with this blank could not be read back; choose another, such as _ or x");
    }
    Ok(blank)
}

impl Common {
    /// An empty variable names no table.
    pub(crate) fn table(&self) -> Option<&PathBuf> {
        self.table.as_ref().filter(|path| !path.as_os_str().is_empty())
    }

    pub(crate) fn solver(&self) -> Result<Solver> {
        let mut solver = self.builder().may_build(!self.no_build).quick(self.quick);
        if let Some(limit) = self.time_limit {
            solver = solver.time_limit((!limit.is_zero()).then_some(limit));
        }
        Ok(match self.table() {
            Some(path) => solver.with_table(Table::open(path)?),
            None => solver,
        })
    }

    /// A solver for making tables, which has no use for the one that was given.
    pub(crate) fn builder(&self) -> Solver {
        let quiet = self.quiet;
        let solver = Solver::new().on_event(move |event| console::show(&event, quiet));
        match self.threads {
            Some(threads) => solver.threads(threads),
            None => solver,
        }
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        if let Some(size) = self.size {
            options = options.size(size);
        }
        if let Some(blank) = self.blank {
            options = options.blank(blank);
        }
        if let Some(goal) = &self.goal {
            options = options.goal_text(goal);
        }
        if let Some(label) = &self.encoding {
            options = options.encoding(label);
        }
        options
    }

    pub(crate) fn style(&self) -> Style {
        match self.blank {
            Some(blank) => Style::new().blank(blank),
            None => Style::new(),
        }
    }
}

#[derive(Args)]
pub(crate) struct Pairing {
    /// Boards that stand alone in the input go two by two, start then goal
    #[arg(long)]
    pairs: bool,
}

impl Pairing {
    pub(crate) fn read_options(&self, common: &Common) -> Result<ReadOptions> {
        if self.pairs && common.goal.is_some() {
            bail!("--pairs takes each goal from the input, so it can't go with --goal");
        }
        Ok(common.read_options().pairs(self.pairs))
    }
}

#[derive(Args)]
pub(crate) struct Moves {
    /// What a move names
    #[arg(long, default_value_t, value_parser = notations())]
    notation: Notation,
    /// The alphabet that chooses among shortest solutions [default: dlru]
    #[arg(long, value_name = "LETTERS")]
    order: Option<Order>,
}

impl Moves {
    pub(crate) fn style(&self, common: &Common) -> Style {
        common.style().alphabet(self.order.unwrap_or_default()).notation(self.notation)
    }
}

/// The library parses these. clap needs their names for its help and completions.
fn notations() -> impl TypedValueParser<Value = Notation> {
    let names = [
        PossibleValue::new("blank").help("Where the blank goes"),
        PossibleValue::new("tile").help("Where the tile goes"),
        PossibleValue::new("numbers").help("The tile's number"),
    ];
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub(crate) fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["plain", "csv", "jsonl"]).try_map(|name| name.parse())
}

/// The formats of a command that can also draw its results.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum FormatOrSvg {
    #[default]
    Plain,
    Csv,
    Jsonl,
    Svg,
}
