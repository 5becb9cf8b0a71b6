//! `jiugong bulk`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use jiugong::{Board, Grouping};

use crate::args::{Common, PairsArg, SolutionArgs};
use crate::records::{self, PAIR_PROMPT, RecordArgs};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  jiugong bulk pairs.txt -o distances.txt       a start and a goal on each line
  jiugong bulk starts.txt --goal spiral         one goal for all
  jiugong bulk run.log --scan --goal ordered    every board in a log
  jiugong bulk boards.csv --solve --format csv  your columns, then distance and moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct BulkArgs {
    /// Files of text, CSV, TSV, JSON or JSON Lines, or - [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pairing: PairsArg,
    /// Pick the boards out of a log or other free text. It needs --goal or --pairs
    #[arg(long, conflicts_with_all = ["start_column", "goal_column"])]
    scan: bool,
    /// Add one shortest solution
    #[arg(long)]
    solve: bool,
    /// Add every move that begins a shortest solution
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    moves: SolutionArgs,
}

impl BulkArgs {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        if let Some(board) = self.files.iter().find(|path| is_a_board(path)) {
            bail!("{board:?} is a board, not a file: for one puzzle, leave out bulk");
        }
        let options = self.pairing.read_options(common, Grouping::Detect)?;
        let solver = common.solver()?;
        let bulk = self.records.bulk(&solver, options.scan(self.scan));
        let bulk = bulk.style(self.moves.style(common)).solve(self.solve).hint(self.hint);
        let summary = self.records.run(&bulk, &self.files, PAIR_PROMPT, common)?;
        Ok(records::status(&summary))
    }
}

/// Whether a board was given in place of a file's name.
fn is_a_board(path: &Path) -> bool {
    !path.exists() && path.to_str().is_some_and(|text| text.parse::<Board>().is_ok())
}
