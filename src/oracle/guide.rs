//! The two depth-first searches behind one face, and how one of them is split over threads.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::meter::{MILLISECOND, Meter, Outcome, Report, Stop};
use super::{descent, fifteen};
use crate::context::Context;
use crate::error::Result;
use crate::estimate::{Estimator, Position};
use crate::puzzle::{Board, Move, Order};
use crate::table::Entries;

/// A long search is cut into so many parts for each thread, since a few have most of the work.
const PARTS_OF_A_THREAD: usize = 60;

/// What a search takes its estimates from.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    /// It serves goals with one cell of the blank.
    Memory(&'a Estimator),
    /// The pattern databases of 4x4, which serve every goal.
    File(Entries<'a>),
}

impl Guide<'_> {
    /// After so much work, a search begins again on all free threads. A file's first reads take far
    /// longer than their work is reckoned, since their pages must be mapped and checked.
    fn worth_threads(self) -> u64 {
        match self {
            Self::Memory(_) => 4 * MILLISECOND,
            Self::File(_) => MILLISECOND / 2,
        }
    }
}

/// The search from one board to another that it can reach.
pub(super) struct Tree<'a> {
    guide: Guide<'a>,
    from: Board,
    to: Board,
    root: Root<'a>,
    estimates: [u16; 2],
}

enum Root<'a> {
    Memory(&'a Estimator, Position),
    File(fifteen::Search<'a>),
}

impl<'a> Tree<'a> {
    pub(super) fn new(guide: Guide<'a>, from: &Board, to: &Board) -> Result<Self> {
        let root = match guide {
            Guide::Memory(estimator) => Root::Memory(estimator, estimator.position(from, to)),
            Guide::File(entries) => Root::File(fifteen::Search::new(entries, from, to)?),
        };
        let estimates = match &root {
            Root::Memory(_, position) => position.estimates,
            Root::File(search) => search.estimates().map(u16::from),
        };
        Ok(Self { guide, from: *from, to: *to, root, estimates })
    }

    /// Leaves out a first move that is known to fail. That saves a tenth of a solution on 4x4.
    pub(super) fn without(mut self, step: Option<Move>) -> Self {
        if let (Root::File(search), Some(after)) =
            (&mut self.root, step.and_then(|step| self.from.play(step)))
        {
            search.bar(after.blank());
        }
        self
    }

    /// No solution is shorter. It is odd or even as the distance is.
    pub(super) fn at_least(&self) -> u16 {
        self.estimates[0].max(self.estimates[1])
    }

    /// Tells near boards from far ones more finely than that.
    pub(super) fn sum_of_estimates(&self) -> u16 {
        self.estimates[0] + self.estimates[1]
    }

    /// Some solution of at most `bound` moves. `free_threads` is asked only if that takes long.
    pub(super) fn search(
        &self,
        bound: u16,
        report: Report<'_>,
        free_threads: &(dyn Fn() -> usize + Sync),
    ) -> Outcome {
        let (work, threads) = (AtomicU64::new(0), OnceLock::new());
        let outcome = self.search_alone(bound, &|more| {
            report(more)?;
            if work.fetch_add(more, Relaxed) > self.guide.worth_threads() {
                work.store(0, Relaxed);
                if let free @ 2.. = free_threads() {
                    threads.get_or_init(|| free);
                    return Err(Stop::Dropped);
                }
            }
            Ok(())
        });
        match (outcome, threads.get()) {
            (Err(Stop::Dropped), Some(&threads)) => self.search_in_parts(bound, report, threads),
            (outcome, _) => outcome,
        }
    }

    fn search_alone(&self, bound: u16, report: Report<'_>) -> Outcome {
        if bound < self.at_least() {
            return Ok(None);
        }
        Meter::run(report, |meter| match &self.root {
            Root::Memory(estimator, start) => {
                descent::search(estimator, start, bound, Order::default(), meter)
            }
            Root::File(search) => search.within(bound, meter),
        })
    }

    /// Searches from each board that is a few moves from the start, the most promising first.
    fn search_in_parts(&self, bound: u16, report: Report<'_>, threads: usize) -> Outcome {
        let (mut level, mut seen) = (vec![(self.from, Vec::new())], HashSet::from([self.from]));
        let mut left = bound;
        while level.len() < PARTS_OF_A_THREAD * threads && left > 0 && !seen.contains(&self.to) {
            let children = level.iter().flat_map(|(board, moves)| {
                let child = |step| Some((board.play(step)?, [moves, &[step][..]].concat()));
                board.legal_moves().filter_map(child)
            });
            (level, left) = (children.filter(|(board, _)| seen.insert(*board)).collect(), left - 1);
        }
        let tree = |(board, moves)| Ok((Self::new(self.guide, &board, &self.to)?, moves));
        let mut parts = level.into_iter().map(tree).collect::<Result<Vec<_>>>()?;
        parts.sort_by_key(|(tree, _)| tree.sum_of_estimates());

        // The first solution or stop ends all the parts.
        let end = OnceLock::new();
        let report = |work| if end.get().is_some() { Err(Stop::Dropped) } else { report(work) };
        let search = |(tree, first): (Self, Vec<_>)| {
            if let Some(outcome) = tree.search_alone(left, &report).transpose() {
                end.get_or_init(|| outcome.map(|rest| [first, rest].concat()));
            }
            Ok(())
        };
        let parts = parts.into_iter().take_while(|_| end.get().is_none());
        Context::default().with_threads(threads).in_order(parts, search, Ok)?;
        end.into_inner().transpose()
    }
}
