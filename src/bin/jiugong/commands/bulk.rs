//! `jiugong bulk`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::args::{Common, Moves, Pairing};
use crate::records::{self, BOARDS, RecordArgs};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  jiugong bulk pairs.txt -o distances.txt       a start and a goal on each line
  jiugong bulk starts.txt --goal spiral         one goal for all
  jiugong bulk run.log --scan --goal ordered    every board in a log
  jiugong bulk boards.csv --solve --format csv  your columns, then distance and moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Bulk {
    /// Text, CSV, TSV, JSON or JSON Lines [default: standard input, which - names too]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pairing: Pairing,
    /// Take every board of one size, whatever stands around it; needs --goal or --pairs
    #[arg(long, conflicts_with_all = ["start_column", "goal_column"])]
    scan: bool,
    /// Add one shortest solution
    #[arg(long)]
    solve: bool,
    /// Add every best next move
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    moves: Moves,
}

impl Bulk {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let (options, solver) = (self.pairing.read_options(common)?, common.solver()?);
        let bulk = self.records.bulk(&solver, options.scan(self.scan));
        let bulk = bulk.style(self.moves.style(common)).solve(self.solve).hint(self.hint);
        Ok(records::status(&self.records.run(&bulk, &self.files, BOARDS, common)?))
    }
}
