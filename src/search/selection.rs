//! Selects the partitions that suit one board.
//!
//! Each partition costs a look-up for every move, and on any one board most of them prune nothing
//! that the others don't. But which ones matter differs from board to board. So before a long
//! iteration, candidates compete in *probes*: the same search with a lower bound, which is hundreds
//! of times smaller. On shuffled 5x5 boards, the best four of ten prune more than a fixed six do.

use std::cmp::Reverse;

use super::depth_first::{self, Limits, MOST_SUMS};
use super::heuristic::Heuristic;
use super::meter::{MILLISECOND, Meter, solution_if_any};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Board;

/// A probe's bound is this many moves under the iteration's.
const PROBE_MARGIN: u16 = 6;

/// If a probe has less work than this, the iteration will be too brief to repay a selection.
const WORTH_SELECTING: u64 = MILLISECOND / 50;

/// The partitions for a brief iteration.
const FIRST_TWO: [usize; 2] = [0, 1];

/// A heuristic with a few of the partitions of `all`, for the iteration with this `bound`.
///
/// It begins with the partition that has the greatest sum at the start. Then it adds whichever
/// leaves the least work, one at a time. So the search asks the most useful ones first.
pub(super) fn select_partitions(
    all: &Heuristic,
    [start, goal]: [&Board; 2],
    bound: u16,
    context: &Context,
) -> Result<Heuristic> {
    let probe = Probe { all, start, goal, bound: bound.saturating_sub(PROBE_MARGIN), context };
    if probe.work(&FIRST_TWO, WORTH_SELECTING)? < WORTH_SELECTING {
        return Ok(all.with_only(&FIRST_TWO));
    }

    let sums = all.position(start, goal).sums;
    let mut candidates: Vec<_> = (0..all.level.partitions).collect();
    candidates.sort_by_key(|&partition| Reverse(sums[partition]));
    let mut selected = vec![candidates.remove(0)];
    while selected.len() < MOST_SUMS && !candidates.is_empty() {
        let mut best = 0;
        let mut least_work = u64::MAX;
        for (place, &candidate) in candidates.iter().enumerate() {
            let work = probe.work(&[&selected[..], &[candidate]].concat(), least_work)?;
            if work < least_work {
                best = place;
                least_work = work;
            }
        }
        selected.push(candidates.remove(best));
    }
    Ok(all.with_only(&selected))
}

/// A small search that stands in for a large one.
struct Probe<'a> {
    all: &'a Heuristic,
    start: &'a Board,
    goal: &'a Board,
    bound: u16,
    context: &'a Context,
}

impl Probe<'_> {
    /// The work that it takes with these partitions. It stops counting soon after `enough`.
    fn work(&self, partitions: &[usize], enough: u64) -> Result<u64> {
        let heuristic = self.all.with_only(partitions);
        let position = heuristic.position(self.start, self.goal);
        let (outcome, work) = Meter::run_for(self.context, enough, |meter| {
            depth_first::search(&heuristic, &position, Limits::new(self.bound), meter)
        });
        solution_if_any(outcome)?;
        Ok(work)
    }
}
