//! IDA*: depth-first searches with ever greater bounds.
//!
//! The first *iteration* looks for a solution as short as the heuristic allows, say 80 moves. If
//! there is none, the next looks for one of 82, and so on. Each takes several times as long as the
//! one before. In between, a beam search looks for any short solution. If it finds one of 90 moves,
//! then the iteration for 88 completes the proof, and the longest one is saved.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::depth_first::MOST_SUMS;
use super::findings::Findings;
use super::heuristic::{Heuristic, Level};
use super::meter::{Halt, MILLISECOND, Outcome};
use super::quick;
use super::selection::select_partitions;
use super::shortcut::find_shortcut;
use super::tree::{Databases, Tree};
use super::workload::Workload;
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::{Board, Move};

/// The work between two events that tell the listener the bounds.
const BETWEEN_EVENTS: u64 = 100 * MILLISECOND;

/// An iteration with at least this much work is followed by a beam search.
const WORTH_A_BEAM: u64 = MILLISECOND;

/// An iteration's work is divided by this to give that of the beam after it. A shortcut gets the
/// same.
const ITERATION_TO_BEAM: u64 = 3;

/// A search whose bound exceeds the heuristic by fewer moves than this is so brief that comparing
/// it with the search from the goal would cost more than it could save.
const SLACK_WORTH_REVERSING: u16 = 8;

/// A search under a time limit pauses for the quick bounds after this much work, or sooner if the
/// limit is short. Most searches have ended by then.
const WORTH_QUICK_BOUNDS: u64 = 200 * MILLISECOND;

/// Asks for any solution of at most this many moves.
#[derive(Clone, Copy)]
pub(crate) struct Within {
    pub(crate) moves: u16,
    /// A first move that need not be tried.
    pub(crate) forbidden_move: Option<Move>,
}

/// A search for a solution, which can go on with other databases from the bound that it has
/// reached.
pub(super) struct Deepening<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) workload: &'a Workload,
    /// With `None`, a shortest solution is wanted.
    within: Option<Within>,
    pub(super) findings: Findings,
    /// The time limit in nanoseconds, if the search may give up before it.
    limit: Option<u64>,
    /// Whether the `findings` include those of a quick search.
    has_quick_bounds: bool,
    /// The work of all threads, in all iterations so far.
    work: AtomicU64,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(
        [start, goal]: [&'a Board; 2],
        workload: &'a Workload,
        within: Option<Within>,
        limit: Option<Duration>,
    ) -> Self {
        let may_give_up = within.is_none() && !goal.size().has_table_files();
        let nanoseconds = |limit: Duration| limit.as_nanos().try_into().unwrap_or(u64::MAX);
        Self {
            start,
            goal,
            workload,
            within,
            findings: Findings::default(),
            limit: limit.filter(|_| may_give_up).map(nanoseconds),
            has_quick_bounds: false,
            work: AtomicU64::new(0),
        }
    }

    /// Returns `Interrupted` when the build budget reaches `next_cost`, when the search
    /// [wants the quick bounds](Self::wants_quick_bounds), or when it
    /// [is hopeless](Self::is_hopeless). The caller then builds the next heuristic or runs the
    /// quick search, and calls this again, or else gives up.
    pub(super) fn run(
        &mut self,
        databases: Databases<'_>,
        next_cost: u64,
        context: &Context,
    ) -> Outcome {
        self.workload.busy.fetch_add(1, Relaxed);
        let outcome = match databases {
            Databases::Memory(all) if all.level.partitions > MOST_SUMS => {
                self.deepen_with_selections(all, next_cost, context)
            }
            _ => self.deepen(databases, next_cost, context),
        };
        self.workload.busy.fetch_sub(1, Relaxed);
        outcome
    }

    /// Whether the search may run out of time, and so should know what a quick one can prove.
    pub(super) fn wants_quick_bounds(&self) -> bool {
        let is_due = |limit: u64| self.work.load(Relaxed) >= WORTH_QUICK_BOUNDS.min(limit / 16);
        !self.has_quick_bounds && self.limit.is_some_and(is_due)
    }

    pub(super) fn take_quick_bounds(&mut self, quick: Findings) {
        self.findings.merge(quick);
        self.has_quick_bounds = true;
    }

    /// Whether the search plainly can't finish within its limit. Every guess here errs on the side
    /// of going on.
    pub(super) fn is_hopeless(&self, context: &Context) -> bool {
        /// What a stronger heuristic, a fast machine and luck might gain together.
        const MARGIN: u64 = 16;
        let Some(limit) = self.limit.filter(|_| self.has_quick_bounds) else { return false };
        let Some(bounds) = self.findings.bounds() else { return false };
        // Suppose that the distance is only halfway between the bounds. A beam that got stuck says
        // little, so suppose too that it is at most a tenth over the lower one.
        let moves_to_go = ((bounds.at_most() - bounds.at_least()) / 2).min(bounds.at_least() / 10);
        // An iteration adds two moves, and multiplies the work by more than this.
        let growth = self.goal.size().portrait().cols().min(4) as u64;
        let factor = growth.saturating_pow(u32::from(moves_to_go / 2));
        let foreseen = self.work.load(Relaxed).saturating_mul(factor);
        foreseen / MARGIN / context.threads() as u64 > limit
    }

    /// Iterates on one tree.
    fn deepen(&mut self, databases: Databases<'_>, next_cost: u64, context: &Context) -> Outcome {
        let (tree, is_backwards) = self.smaller_tree(databases)?;
        while !self.findings.is_exact() {
            if let Break(found) = self.iterate(&tree, next_cost, context)? {
                return Ok(if is_backwards { found.as_deref().map(Move::undoing) } else { found });
            }
        }
        Ok(self.findings.solution.take())
    }

    /// Iterates with a few of many partitions, which it selects afresh for each bound.
    fn deepen_with_selections(
        &mut self,
        all: &Heuristic,
        next_cost: u64,
        context: &Context,
    ) -> Outcome {
        while !self.findings.is_exact() {
            let heuristic = select_partitions(all, [self.start, self.goal], self.bound(), context)?;
            let tree = self.forward_tree(Databases::Memory(&heuristic))?;
            if let Break(found) = self.iterate(&tree, next_cost, context)? {
                return Ok(found);
            }
        }
        Ok(self.findings.solution.take())
    }

    /// The most moves that the next iteration allows.
    fn bound(&self) -> u16 {
        self.within.map_or(self.findings.at_least, |within| within.moves)
    }

    /// Runs one iteration. It breaks with the answer if that settles the question, and else
    /// tightens the bounds.
    fn iterate(
        &mut self,
        tree: &Tree<'_>,
        next_cost: u64,
        context: &Context,
    ) -> Result<ControlFlow<Option<Vec<Move>>>, Halt> {
        context.check_cancelled()?;
        if self.bound() < self.findings.at_least {
            return Ok(Break(None));
        }
        let work_before = self.work.load(Relaxed);
        let report = |work| self.report(work, next_cost, context);
        let busy = &self.workload.busy;
        let free_threads = || (context.threads() + 1).saturating_sub(busy.load(Relaxed));
        let found = tree.search(self.bound(), &report, &free_threads, context)?;
        if found.is_some() || self.within.is_some() {
            return Ok(Break(found));
        }
        // All solutions of one pair are odd, or all are even.
        self.findings.at_least += 2;
        self.improve(tree.databases, self.work.load(Relaxed) - work_before, context)?;
        Ok(Continue(()))
    }

    /// Counts some work of any thread, and decides whether the search goes on.
    fn report(&self, work: u64, next_cost: u64, context: &Context) -> Result<(), Halt> {
        self.workload.count_search(work);
        let before = self.work.fetch_add(work, Relaxed);
        if before / BETWEEN_EVENTS != (before + work) / BETWEEN_EVENTS {
            self.findings.announce(context);
        }
        let is_build_due = self.workload.build_budget() >= next_cost;
        if is_build_due || self.wants_quick_bounds() || self.is_hopeless(context) {
            return Err(Halt::Interrupted);
        }
        Ok(())
    }

    /// The tree from the start, whose heuristic may raise the lower bound.
    fn forward_tree<'d>(&mut self, databases: Databases<'d>) -> Result<Tree<'d>> {
        let forbidden_move = self.within.and_then(|within| within.forbidden_move);
        let tree = Tree::new(databases, self.start, self.goal)?.forbidding(forbidden_move);
        self.findings.raise(tree.at_least());
        Ok(tree)
    }

    /// The tree that promises to be smaller, and whether it leads backwards, from the goal.
    ///
    /// The greater heuristic prunes more. Only 4x4's file offers the choice, since databases in
    /// memory serve one cell of the goal's blank.
    fn smaller_tree<'d>(&mut self, databases: Databases<'d>) -> Result<(Tree<'d>, bool)> {
        let forwards = self.forward_tree(databases)?;
        let brief_below = self.findings.at_least + SLACK_WORTH_REVERSING;
        let is_brief = self.within.is_some_and(|within| within.moves < brief_below);
        if is_brief || matches!(databases, Databases::Memory(_)) {
            return Ok((forwards, false));
        }
        let backwards = Tree::new(databases, self.goal, self.start)?;
        self.findings.raise(backwards.at_least());
        let is_backwards = backwards.total_of_sums() > forwards.total_of_sums();
        Ok((if is_backwards { backwards } else { forwards }, is_backwards))
    }

    /// Looks for a shorter solution, after an iteration that took this much `work`.
    fn improve(&mut self, databases: Databases<'_>, work: u64, context: &Context) -> Result<()> {
        let ends = [self.start, self.goal];
        if self.findings.is_exact() || work < WORTH_A_BEAM {
            return Ok(());
        }
        match databases {
            Databases::Memory(heuristic) if heuristic.level > Level::MANHATTAN => {
                let share = work / ITERATION_TO_BEAM;
                let width = quick::width_for(share, self.findings.at_least);
                let seed = self.findings.at_least.into();
                self.findings.offer(quick::short_solution(heuristic, ends, width, seed, context)?);
                let has_four_partitions = heuristic.level.partitions == MOST_SUMS;
                if has_four_partitions
                    && !self.findings.is_exact()
                    && let Some(moves) =
                        find_shortcut(heuristic, ends, self.bound(), share, context)?
                {
                    self.findings.offer(moves);
                }
            }
            // A rough solution gives the listener an upper bound to show.
            _ if work >= BETWEEN_EVENTS => _ = self.findings.bounds_and_solution(ends)?,
            _ => {}
        }
        Ok(())
    }
}
