//! Answers questions about the distances to one goal, from a table or by a search.

use std::iter;
use std::num::NonZeroU32;

use super::clock::Clock;
use super::deepening::{Deepening, Within};
use super::findings::Findings;
use super::meter::{Halt, Outcome};
use super::quick::Quick;
use super::sources::Sources;
use super::tree::Databases;
use super::workload::Workload;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Bounds, Locator, Move, Order};
use crate::table::{Content, Entries};

/// About how many nanoseconds a byte of a table file takes to build.
const COST_OF_A_BYTE: u64 = 6;

/// The distances to one goal.
///
/// An oracle serves the questions about one start, such as its distance and then each move of its
/// solution. They share one time limit.
pub(crate) struct Oracle<'a> {
    sources: &'a Sources,
    context: &'a Context,
    goal: Board,
    /// Finds a board's entry in a whole table. Sizes over 12 cells have none.
    locator: Option<Locator>,
    clock: Clock,
    /// The boards of the last solution found, from the goal back. So the one at index `n` is known
    /// to be within `n` moves, with no further search.
    path: Vec<Board>,
    /// The start's distance, once a search has found it.
    distance: Option<u16>,
}

impl<'a> Oracle<'a> {
    #[inline]
    pub(crate) fn new(sources: &'a Sources, context: &'a Context, goal: &Board) -> Self {
        let locator = goal.size().has_whole_table().then(|| Locator::new(goal));
        let clock = Clock::new(sources.time_limit(goal.size()));
        Self { sources, context, goal: *goal, locator, clock, path: Vec::new(), distance: None }
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// The table that serves the goal, if its size has any.
    #[inline]
    fn content(&self) -> Option<Content> {
        Content::serving(&self.goal)
    }

    /// Whether any moves lead from `start` to the goal. That needs no table.
    #[inline]
    fn is_solvable(&self, start: &Board) -> Result<bool> {
        let size = start.size();
        let goal_size = self.goal.size();
        if size != goal_size {
            return Err(Error::input(format!("the start is {size}, and the goal is {goal_size}")));
        }
        self.sources.store.check_serves_goal(&self.goal)?;
        Ok(start.can_reach(&self.goal))
    }

    /// `None` if no moves lead from `start` to the goal.
    pub(crate) fn distance(&mut self, start: &Board) -> Result<Option<u16>> {
        if self.is_solvable(start)? { self.length(start, None) } else { Ok(None) }
    }

    /// Whether `moves` or fewer take a solvable board to the goal. A search tells that sooner than
    /// the distance.
    pub(crate) fn is_within(&mut self, start: &Board, moves: u16) -> Result<bool> {
        self.has_solution(start, Within { moves, forbidden_move: None })
    }

    /// As [`Oracle::is_within`], but it can leave out a first move that is known to fail.
    pub(crate) fn has_solution(&mut self, start: &Board, within: Within) -> Result<bool> {
        let moves = within.moves;
        if !self.has_whole_table() && start.manhattan_distance(&self.goal) > moves {
            return Ok(false);
        }
        if self.path.get(usize::from(moves)) == Some(start) {
            return Ok(true);
        }
        Ok(self.length(start, Some(within))?.is_some_and(|length| length <= moves))
    }

    /// Remembers that these moves lead to the goal.
    fn remember(&mut self, moves: &[Move]) {
        let mut backwards = moves.iter().rev();
        let board_before = |board: &Board| board.play(backwards.next()?.opposite());
        self.path.clear();
        self.path.extend(iter::successors(Some(self.goal), board_before));
    }

    /// The length of a shortest solution. If `within` is given, a search may return any length that
    /// fits, or `None` if none does.
    #[inline]
    fn length(&mut self, start: &Board, within: Option<Within>) -> Result<Option<u16>> {
        let Some(locator) = self.locator.filter(|_| self.has_whole_table()) else {
            return self.search(start, within);
        };
        let Some(index) = locator.index(start) else { return Ok(None) };
        let distance = self.read(locator.class().into(), |table| table.get(index))?;
        Ok(Some(distance.into()))
    }

    /// Resumes a search until it has its answer, runs out of time, or plainly will.
    fn search(&mut self, start: &Board, within: Option<Within>) -> Result<Option<u16>> {
        // A search that is cancelled from the outset must not count as a query or spend a budget.
        self.context.check_cancelled()?;
        let goal = self.goal;
        let workload = self.sources.workloads.of(start.size());
        let is_first_question = self.distance.is_none() && self.path.is_empty();
        if is_first_question {
            workload.count_query();
        }
        let mut search = Deepening::new([start, &goal], &workload, within, self.clock.limit());
        while !search.is_hopeless(self.context) {
            match self.resume(&mut search) {
                Ok(Some(moves)) => {
                    let length = moves.len() as u16;
                    self.remember(&moves);
                    if within.is_none() {
                        self.distance.get_or_insert(length);
                    }
                    return Ok(Some(length));
                }
                Ok(None) => return Ok(None),
                Err(Halt::Interrupted) if self.has_whole_table() => {
                    return self.length(start, within);
                }
                Err(Halt::Interrupted) => {}
                Err(Halt::Failed(error)) if self.clock.has_caused(&error) => break,
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        let proved = match within {
            None => Some(search.findings.bounds_and_solution([start, &goal])?.0),
            Some(_) => self.distance.map(Bounds::from),
        };
        Err(self.clock.error(proved))
    }

    /// Takes a search one stage further, with the best heuristic that is worth having. Returns
    /// `Interrupted` when there is another stage to come.
    fn resume(&mut self, search: &mut Deepening<'_>) -> Outcome {
        let Sources { store, cache, .. } = self.sources;
        let Deepening { start, goal, workload, .. } = *search;

        if search.wants_quick_bounds() {
            let (findings, result) = self.run_quick(start, NonZeroU32::MIN, Order::default());
            search.take_quick_bounds(findings);
            result?;
            return Err(Halt::Interrupted);
        }

        let content = self.content();
        if content == Some(Content::Patterns) && store.is_ready(Content::Patterns) {
            return self.run_with_file(search);
        }

        let buildable = content.filter(|_| store.may_build);
        let file_cost = buildable.map_or(u64::MAX, |file| file.len() as u64 * COST_OF_A_BYTE);
        if let Some(content) = buildable
            && workload.build_budget() >= file_cost
        {
            workload.count_build(file_cost);
            self.build(workload, |context| store.read(content, context, |_| Ok(())))?;
            return Err(Halt::Interrupted);
        }

        let choice = self.build(workload, |context| workload.choose(goal, cache, context))?;
        let databases = Databases::Memory(&choice.heuristic);
        let next_cost = choice.next_cost.min(file_cost);
        self.clock.run(self.context, |context| search.run(databases, next_cost, context))
    }

    /// Searches with the table file of 4x4, which is the strongest heuristic there is.
    fn run_with_file(&mut self, search: &mut Deepening<'_>) -> Outcome {
        self.clock.run(self.context, |context| {
            // The store must see a failure, so that it can replace a damaged file and try again.
            let run = |table| match search.run(Databases::File(table), u64::MAX, context) {
                Err(Halt::Failed(error)) => Err(error),
                outcome => Ok(outcome),
            };
            self.sources.store.read(Content::Patterns, self.context, run)?
        })
    }

    /// Runs a build, which counts against the board's time only if it serves that board alone.
    /// Otherwise a short limit would keep a long file from ever getting its table.
    fn build<T>(&mut self, workload: &Workload, build: impl FnOnce(&Context) -> T) -> T {
        if workload.expects_more() {
            build(self.context)
        } else {
            self.clock.run(self.context, build)
        }
    }

    /// Bounds for an effort, with a solution that is as long as the upper one. If the time runs
    /// out, they are the best so far. It is for the sizes that have no files.
    pub(crate) fn quickly(
        mut self,
        start: &Board,
        effort: NonZeroU32,
        order: Order,
    ) -> Result<Option<(Bounds, Vec<Move>)>> {
        if !self.is_solvable(start)? {
            return Ok(None);
        }
        // The effort ends the work, so only a limit that was asked for applies.
        self.clock = Clock::new(self.sources.time_limit.flatten());
        let (mut findings, result) = self.run_quick(start, effort, order);
        if let Err(error) = result
            && !self.clock.has_caused(&error)
        {
            return Err(error);
        }
        findings.bounds_and_solution([start, &self.goal]).map(Some)
    }

    /// What a quick search has proved, and whether it ran to its end.
    fn run_quick(
        &mut self,
        start: &Board,
        effort: NonZeroU32,
        order: Order,
    ) -> (Findings, Result<()>) {
        let mut findings = Findings::default();
        let result = self.clock.run(self.context, |context| {
            let quick = Quick { start, goal: &self.goal, cache: &self.sources.cache, context };
            quick.run(effort, order, &mut findings)
        });
        (findings, result)
    }

    /// Whether a whole table is built in, cached or given, so that no distance needs a search.
    #[inline]
    pub(crate) fn has_whole_table(&self) -> bool {
        self.locator.is_some_and(|locator| self.sources.store.is_ready(locator.class().into()))
    }

    /// The distance of every board that can reach the goal, and the way from an index to its board.
    pub(crate) fn all_distances(&self) -> Result<(&'a [u8], Locator)> {
        let locator = self.locator.ok_or_else(|| {
            Error::request(format!(
                "{} has too many boards to count by distance: that takes a size of up to 12 cells",
                self.goal.size()
            ))
        })?;
        Ok((self.read(locator.class().into(), Entries::all)?, locator))
    }

    /// Opens the table that `start` would read, so that any error in doing so shows now.
    pub(crate) fn open_for(&self, start: &Board) -> Result<()> {
        if self.is_solvable(start)? { self.with_table(|_| Ok(())) } else { Ok(()) }
    }

    /// Checks all of the table that it would read, so that no later read can fail.
    pub(crate) fn check_table(&self) -> Result<()> {
        self.sources.store.check_serves_goal(&self.goal)?;
        self.with_table(|table| table.all().map(drop))
    }

    /// The error for answers that can't all be true, though the table's checksums hold.
    pub(crate) fn contradiction(&self) -> Error {
        let error = self.with_table(|table| Ok(Some(table.contradiction())));
        error.unwrap_or_else(Some).expect("only a table file can hold false distances")
    }

    /// Runs `read` on the goal's table if that is ready, and else returns `T::default()`.
    fn with_table<T: Default>(&self, read: impl FnMut(Entries<'a>) -> Result<T>) -> Result<T> {
        let content = self.content().filter(|&content| self.sources.store.is_ready(content));
        content.map_or(Ok(T::default()), |content| self.read(content, read))
    }

    #[inline]
    fn read<T>(&self, content: Content, read: impl FnMut(Entries<'a>) -> Result<T>) -> Result<T> {
        self.sources.store.read(content, self.context, read)
    }
}
