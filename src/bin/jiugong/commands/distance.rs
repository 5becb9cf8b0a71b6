//! `jiugong START [GOAL]`, and the judge's format.

use std::io::Write;

use anyhow::Result;
use jiugong::Bulk;

use super::{Status, bulk, print, signed};
use crate::args::{Common, Puzzle};

pub(super) fn run(puzzle: &Puzzle, common: &Common) -> Result<Status> {
    let solver = common.solver()?;
    if puzzle.boards.is_empty() {
        let judge = Bulk::new(&solver).read_options(common.read_options().pairs(true));
        return bulk::stream(&judge, bulk::BOARDS, &[], None, common).map(|_| Status::Answered);
    }
    let (start, goal) = puzzle.read(common)?;
    let distance = solver.distance(&start, &goal)?;
    print(|out| Ok(writeln!(out, "{}", signed(distance))?))
}
