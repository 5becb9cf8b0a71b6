//! `jiugong bulk`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use jiugong::{Input, Summary};

use super::Status;
use crate::args::{Common, Moves, Records};
use crate::console;
use crate::destination::{Destination, is_standard};

pub(super) const BOARDS: &str = "a start and a goal, such as 12345678. and 123.46758";

const EXAMPLES: &str = "\
Examples:
  jiugong bulk pairs.txt -o distances.txt       a start and a goal on each line
  jiugong bulk starts.txt --goal spiral         one goal for all
  jiugong bulk boards.csv --solve --format csv  your columns, then distance and moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bulk {
    /// Text, CSV, TSV, JSON or JSON Lines [default: standard input, which - names too]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Boards that stand alone go two by two, start then goal
    #[arg(long)]
    pairs: bool,
    /// Add one shortest solution
    #[arg(long)]
    solve: bool,
    /// Add every best next move
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    records: Records,
    #[command(flatten)]
    moves: Moves,
}

impl Bulk {
    pub(super) fn run(self, common: &Common) -> Result<Status> {
        if self.pairs && common.goal.is_some() {
            bail!("--pairs takes each goal from the input, so it can't go with --goal");
        }
        let solver = common.solver()?;
        let bulk = jiugong::Bulk::new(&solver)
            .read_options(self.records.read_options(common).pairs(self.pairs))
            .format(self.records.format.into())
            .escape_formulas(!self.records.no_escape)
            .style(self.moves.style(common))
            .solve(self.solve)
            .hint(self.hint);
        stream(&bulk, BOARDS, &self.files, self.records.output.as_deref(), common)
            .map(|summary| status(&summary))
    }
}

/// Runs `bulk` from these files, or else standard input, to a file, or else standard output.
pub(super) fn stream(
    bulk: &jiugong::Bulk<'_>,
    awaited: &str,
    files: &[PathBuf],
    output: Option<&Path>,
    common: &Common,
) -> Result<Summary> {
    let files = if files.is_empty() { &["-".into()] } else { files };
    let read: Vec<_> = files.iter().chain(common.table()).cloned().collect();
    let mut destination = Destination::open(output, &read)?;
    console::answers_show(destination.is_terminal());
    let inputs = files.iter().map(|path| {
        if !is_standard(path) {
            return Input::file(path);
        }
        if io::stdin().is_terminal() && !common.quiet {
            console::note(format_args!("waiting for {awaited} (Ctrl-D ends; see jiugong --help)"));
        }
        Input::stream("<stdin>", io::stdin())
    });
    let summary = bulk.run(inputs, &mut destination)?;
    destination.finish()?;
    Ok(summary)
}

pub(super) fn status(summary: &Summary) -> Status {
    if summary.bad == 0 {
        return Status::Answered;
    }
    console::say(format_args!(
        "error: {} of {} records could not be read",
        summary.bad, summary.records
    ));
    Status::Failed
}
