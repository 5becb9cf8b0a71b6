//! `jiugong START [GOAL]`, and `jiugong` alone, which reads the contest's format.

use std::io::Write;

use anyhow::Result;
use jiugong::{Format, Grouping};

use crate::args::Common;
use crate::puzzle::Puzzle;
use crate::records::{PAIR_PROMPT, RecordArgs};
use crate::status::Status;
use crate::stdout::{Distance, print};

pub(crate) fn run(puzzle: &Puzzle, common: &Common) -> Result<Status> {
    let solver = common.solver()?;
    if puzzle.boards.is_empty() {
        let records = RecordArgs::default();
        // A judge may count anything on standard error against us, so most notes are left out.
        let options = common.read_options().grouping(Grouping::AssumedPairs).quiet(true);
        records.run(&records.bulk(&solver, options), &[], PAIR_PROMPT, common)?;
        return Ok(Status::Answered);
    }
    let (start, goal) = puzzle.read(common)?;
    let found = common.distance(&solver, &start, &goal)?;
    let distance = Distance { found, format: Format::Plain, is_quick: common.is_quick() };
    print(|out| Ok(writeln!(out, "{distance}")?))
}
