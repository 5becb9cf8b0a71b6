//! The groups of options that commands share.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use jiugong::{
    Blank, Board, Bounds, Format, Grouping, Notation, Order, ReadOptions, Size, Solver, Style,
    Table,
};

use crate::console;

// These may stand before or after any command. `help` hides the ones that a command has no use for.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// The goal: a board, or ordered (the default), blank-first or spiral
    #[arg(long, global = true)]
    pub(crate) goal: Option<String>,
    /// Rows by columns, such as 2x3 [default: what the boards show, or else 3x3]
    #[arg(long, global = true, value_name = "RxC")]
    pub(crate) size: Option<Size>,
    /// What stands for the blank, such as x. If a 3x3 board's tiles count from 0, give 8
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = readable_blank)]
    blank: Option<Blank>,
    /// The input's encoding, such as gbk or shift_jis [default: guessed]
    #[arg(long, global = true, value_name = "LABEL")]
    pub(crate) encoding: Option<String>,
    /// Take the first row as a header, even if it looks like a board (0,1,2,...)
    #[arg(long, global = true)]
    header: bool,
    /// Take the first row as a board, even if it looks like a header
    #[arg(long, global = true, conflicts_with = "header")]
    no_header: bool,
    /// Answer from this table file
    #[arg(long, global = true, value_name = "FILE", env = "JIUGONG_TABLE", hide_env_values = true)]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    table: Option<PathBuf>,
    /// Never build a table in the cache, even if that would be faster than searching
    #[arg(long, global = true)]
    no_build: bool,
    /// For large boards: give a short solution and proved bounds, such as 93-101
    #[arg(long, global = true)]
    quick: bool,
    /// As --quick, with about N times the work, for tighter bounds and a shorter solution
    #[arg(long, global = true, value_name = "N", value_parser = effort)]
    effort: Option<NonZeroU32>,
    /// The most time for one board, or 0 for no limit [default: 10, but none on 4x4 or with
    /// --quick]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Show no notes or progress
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

fn effort(text: &str) -> Result<NonZeroU32> {
    text.parse().ok().with_context(|| format!("it must be a whole number from 1 to {}", u32::MAX))
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.context("it must be a number of seconds, such as 60 or 0.5, or 0 for no limit")
}

/// Accepts a blank only if a board that is printed with it can be read back.
fn readable_blank(text: &str) -> Result<Blank> {
    let blank: Blank = text.parse()?;
    // Whether a number can be the blank depends on the size, so the reader checks those.
    if text.parse::<i8>().is_ok() {
        return Ok(blank);
    }
    let board = Board::spiral(Size::THREE_BY_THREE);
    let printed = Style::new().blank(blank).board(&board);
    let read_back = ReadOptions::new().blank(blank).pair(&printed);
    if !read_back.is_ok_and(|(start, _)| start == board) {
        bail!("a board with this blank could not be read back; choose another, such as _ or x");
    }
    Ok(blank)
}

impl Common {
    /// The table file to answer from. An empty `JIUGONG_TABLE` names none.
    pub(crate) fn table(&self) -> Option<&PathBuf> {
        self.table.as_ref().filter(|path| !path.as_os_str().is_empty())
    }

    /// Prints a note, unless `--quiet`.
    pub(crate) fn note(&self, text: impl Display) {
        if !self.quiet {
            console::note(text);
        }
    }

    /// Whether bounds will do in place of an exact distance.
    pub(crate) fn is_quick(&self) -> bool {
        self.quick || self.effort.is_some()
    }

    /// A solver with every setting that the options give.
    pub(crate) fn solver(&self) -> Result<Solver> {
        let mut solver = self.table_builder().may_build(!self.no_build).quick(self.quick);
        if let Some(effort) = self.effort {
            solver = solver.effort(effort);
        }
        if let Some(limit) = self.time_limit {
            solver = solver.time_limit((!limit.is_zero()).then_some(limit));
        }
        if let Some(path) = self.table() {
            solver = solver.with_table(Table::open(path)?);
        }
        Ok(solver)
    }

    /// The distance, which is exact unless bounds were asked for.
    pub(crate) fn distance(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
    ) -> Result<Option<Bounds>> {
        if self.is_quick() {
            return Ok(solver.bounds(start, goal)?);
        }
        Ok(solver.distance(start, goal)?.map(Bounds::from))
    }

    /// A solver for building and verifying tables, which has no use for `--table`.
    pub(crate) fn table_builder(&self) -> Solver {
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
        if self.header || self.no_header {
            options = options.header(self.header);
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
pub(crate) struct PairsArg {
    /// Read the boards two by two: a start, then its goal
    #[arg(long)]
    pairs: bool,
}

impl PairsArg {
    /// `otherwise` is the grouping without `--pairs`.
    pub(crate) fn read_options(&self, common: &Common, otherwise: Grouping) -> Result<ReadOptions> {
        if self.pairs && common.goal.is_some() {
            bail!("--pairs takes each goal from the input, so it can't go with --goal");
        }
        Ok(common.read_options().grouping(if self.pairs { Grouping::Pairs } else { otherwise }))
    }
}

#[derive(Args)]
pub(crate) struct NotationArg {
    /// What a move names: where the blank goes, where the tile goes, or the tile's number
    #[arg(long, default_value_t, value_parser = notations())]
    notation: Notation,
}

impl NotationArg {
    pub(crate) fn style(&self, common: &Common) -> Style {
        common.style().notation(self.notation)
    }
}

#[derive(Args)]
pub(crate) struct SolutionArgs {
    #[command(flatten)]
    notation: NotationArg,
    /// Which moves to prefer when several solutions are shortest [default: dlru]
    #[arg(long, value_name = "LETTERS")]
    order: Option<Order>,
}

impl SolutionArgs {
    pub(crate) fn style(&self, common: &Common) -> Style {
        self.notation.style(common).alphabet(self.order.unwrap_or_default())
    }
}

/// The library parses these. clap needs their names for its help and completions.
fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(["blank", "tile", "numbers"]).try_map(|name| name.parse())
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
