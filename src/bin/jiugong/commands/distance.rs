//! `jiugong START [GOAL]`, and the judge's format.

use std::io::Write;

use anyhow::Result;

use crate::args::{Common, Puzzle};
use crate::records::{BOARDS, RecordArgs};
use crate::status::Status;
use crate::stdout::{Signed, print};

pub(crate) fn run(puzzle: &Puzzle, common: &Common) -> Result<Status> {
    let solver = common.solver()?;
    if puzzle.boards.is_empty() {
        let records = RecordArgs::default();
        let judge = records.bulk(&solver, common.read_options().pairs(true).quiet(true));
        return records.run(&judge, &[], BOARDS, common).map(|_| Status::Answered);
    }
    let (start, goal) = puzzle.read(common)?;
    let distance = solver.distance_or_bounds(&start, &goal)?;
    print(|out| Ok(writeln!(out, "{}", Signed(distance))?))
}
