//! `jiugong START [GOAL]`, and the judge's format.

use std::io::Write;

use anyhow::Result;
use jiugong::Format;

use crate::args::{Common, Puzzle};
use crate::records::{BOARDS, RecordArgs};
use crate::status::Status;
use crate::stdout::{Distance, print};

pub(crate) fn run(puzzle: &Puzzle, common: &Common) -> Result<Status> {
    let solver = common.solver()?;
    if puzzle.boards.is_empty() {
        let records = RecordArgs::default();
        let judge = records.bulk(&solver, common.read_options().pairs(true).quiet(true));
        return records.run(&judge, &[], BOARDS, common).map(|_| Status::Answered);
    }
    let (start, goal) = puzzle.read(common)?;
    let found = solver.distance_or_bounds(&start, &goal)?;
    let distance = Distance { found, format: Format::Plain, is_quick: common.quick };
    print(|out| Ok(writeln!(out, "{distance}")?))
}
