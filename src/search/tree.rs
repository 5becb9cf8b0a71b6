//! One iteration of IDA*, by either depth-first search, on as many threads as are free.
//!
//! Most iterations are over before a thread could start. So each begins on one thread, and begins
//! again in parts if it turns out to be long. Threads that become free later join in on the parts
//! that are left.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::depth_first::{self, Limits};
use super::fifteen::FifteenSearch;
use super::heuristic::{Heuristic, Position};
use super::meter::{Halt, MILLISECOND, Meter, Outcome, Report};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Board, Move};
use crate::table::Entries;

/// A long search is cut into this many parts for each thread, since a few have most of the work.
const PARTS_FOR_A_THREAD: usize = 60;

/// After this much work, a search begins again in parts even if no thread is free yet. Waiting
/// until one is free would throw away far more work when it starts again.
const WORTH_PARTS: u64 = 40 * MILLISECOND;

/// What a search takes its lower bounds from.
#[derive(Clone, Copy)]
pub(super) enum Databases<'a> {
    /// Pattern databases that serve every goal whose blank is on one cell.
    Memory(&'a Heuristic),
    /// The pattern databases of 4x4, which serve every goal.
    File(Entries<'a>),
}

impl Databases<'_> {
    /// After this much work, a search begins again on all free threads. A file's first reads take
    /// far longer than their work suggests, since their pages must be mapped and checked.
    fn worth_threads(self) -> u64 {
        match self {
            Self::Memory(_) => 4 * MILLISECOND,
            Self::File(_) => MILLISECOND / 2,
        }
    }
}

/// The search from one board to another that it can reach.
pub(super) struct Tree<'a> {
    pub(super) databases: Databases<'a>,
    from: Board,
    to: Board,
    root: Root<'a>,
    /// A first move that is known to fail.
    forbidden_move: Option<Move>,
}

/// The first board, as its search needs it.
enum Root<'a> {
    Memory(&'a Heuristic, Position),
    File(FifteenSearch<'a>),
}

/// A board that is a few moves from the root, with those moves.
type Branch = (Board, Vec<Move>);

impl<'a> Tree<'a> {
    pub(super) fn new(databases: Databases<'a>, from: &Board, to: &Board) -> Result<Self> {
        let root = match databases {
            Databases::Memory(heuristic) => Root::Memory(heuristic, heuristic.position(from, to)),
            Databases::File(entries) => Root::File(FifteenSearch::new(entries, from, to)?),
        };
        Ok(Self { databases, from: *from, to: *to, root, forbidden_move: None })
    }

    /// Leaves out a first move that is known to fail. On 4x4, that saves a tenth of the time
    /// that a solution takes.
    pub(super) fn forbidding(mut self, step: Option<Move>) -> Self {
        self.forbidden_move = step;
        if let Root::File(search) = &mut self.root
            && let Some(after) = step.and_then(|step| self.from.play(step))
        {
            search.forbid_first_move_to(after.blank());
        }
        self
    }

    /// The heuristic: no solution is shorter. It has the parity of the distance.
    pub(super) fn at_least(&self) -> u16 {
        match &self.root {
            Root::Memory(_, position) => position.at_least(),
            Root::File(search) => search.sums().into_iter().fold(0, u8::max).into(),
        }
    }

    /// The total over all partitions. It tells near boards from far ones more finely than their
    /// greatest sum does.
    pub(super) fn total_of_sums(&self) -> u16 {
        match &self.root {
            Root::Memory(_, position) => position.sums.iter().sum(),
            Root::File(search) => search.sums().into_iter().map(u16::from).sum(),
        }
    }

    /// Finds a solution of at most `bound` moves. `free_threads` is asked only if that takes long.
    pub(super) fn search(
        &self,
        bound: u16,
        report: Report<'_>,
        free_threads: &(dyn Fn() -> usize + Sync),
        context: &Context,
    ) -> Outcome {
        let work = AtomicU64::new(0);
        let wants_parts = AtomicBool::new(false);
        let outcome = self.search_alone(bound, context, &|more| {
            report(more)?;
            let work = work.fetch_add(more, Relaxed);
            let is_worth_parts = work > self.databases.worth_threads()
                && context.threads() > 1
                && (work > WORTH_PARTS || free_threads() > 1);
            wants_parts.store(is_worth_parts, Relaxed);
            if is_worth_parts { Err(Halt::Interrupted) } else { Ok(()) }
        });
        match outcome {
            Err(Halt::Interrupted) if wants_parts.into_inner() => {
                self.search_in_parts(bound, report, free_threads, context)
            }
            outcome => outcome,
        }
    }

    fn search_alone(&self, bound: u16, context: &Context, report: Report<'_>) -> Outcome {
        if bound < self.at_least() {
            return Ok(None);
        }
        Meter::run(context, report, |meter| match &self.root {
            Root::Memory(heuristic, start) => {
                let limits = Limits { forbidden_move: self.forbidden_move, ..Limits::new(bound) };
                depth_first::search(heuristic, start, limits, meter)
            }
            Root::File(search) => search.within(bound, meter),
        })
    }

    /// At least `wanted` boards that are equally far from the root, or fewer if that would go past
    /// the goal or the bound. Every shortest solution leads through one of them.
    fn branches(&self, wanted: usize, bound: u16) -> Vec<Branch> {
        let mut branches = vec![(self.from, Vec::new())];
        let mut seen = HashSet::from([self.from]);
        for _ in 0..bound {
            if branches.len() >= wanted || seen.contains(&self.to) {
                break;
            }
            let children = branches.iter().flat_map(|(board, moves)| {
                let child = |step| Some((board.play(step)?, [moves, &[step][..]].concat()));
                board.legal_moves().filter_map(child)
            });
            branches = children.filter(|(board, _)| seen.insert(*board)).collect();
        }
        branches
    }

    /// Searches from each branch, the most promising first.
    fn search_in_parts(
        &self,
        bound: u16,
        report: Report<'_>,
        free_threads: &dyn Fn() -> usize,
        context: &Context,
    ) -> Outcome {
        let mut parts = Vec::new();
        for (board, moves) in self.branches(PARTS_FOR_A_THREAD * context.threads(), bound) {
            let way_back = moves.last().map(|last| last.opposite());
            parts.push((Self::new(self.databases, &board, &self.to)?.forbidding(way_back), moves));
        }
        parts.sort_by_key(|(tree, _)| tree.total_of_sums());

        // The first solution or halt ends all the parts.
        let end = OnceLock::new();
        let report = |work| if end.get().is_some() { Err(Halt::Interrupted) } else { report(work) };
        let search = |(tree, first): (Self, Vec<_>)| {
            let left = bound - first.len() as u16;
            if let Some(outcome) = tree.search_alone(left, context, &report).transpose() {
                end.get_or_init(|| outcome.map(|rest| [first, rest].concat()));
            }
            Ok(())
        };
        let mut parts = parts.into_iter().take_while(|_| end.get().is_none()).fuse();
        while free_threads() < 2
            && let Some(part) = parts.next()
        {
            search(part)?;
        }
        context.with_threads(free_threads().max(1)).in_order(parts, search, Ok)?;
        end.into_inner().transpose()
    }
}
