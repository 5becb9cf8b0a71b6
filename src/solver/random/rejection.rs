//! Deals boards without a whole table, by drawing candidates and keeping those that suit.
//!
//! Far boards come from shuffles. Near ones would too rarely, so they come from walks away from
//! the goal: a walk is kept if it is its end's first shortest solution, of which each board has
//! exactly one. Whichever has the fewer candidates is used, and keeps at least about 1 in 500.
//!
//! What is kept depends on true distances alone, never on how the search finds them. Seeds depend
//! on the order of the draws here, so it stays as it is.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::deal::{Deal, Goals, farthest_drawn, place};
use super::sampler::Sampler;
use super::walks::Walks;
use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::puzzle::{Board, MAX_CELLS, Move, Order, Size};
use crate::solver::Solver;

/// One number shuffles up to so many cells.
const NUMBERED_CELLS: usize = 16;

/// Boards are counted up to a distance that has so many. Each farther one that is dealt has more.
const MOST_COUNTED: u64 = 300_000;

/// The candidates that are tested together, on all threads.
const CANDIDATES_AT_ONCE: u64 = 64;

/// A deal that asks nothing of distances, and so needs no table.
pub(super) fn deal_any(
    deal: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Board)> + use<>> {
    let &Deal { goals, unsolvable, unique, count, .. } = deal;
    let (size, shuffles) = (goals.size(), shuffles(goals.size()));
    deal.check_supply(shuffles / 2 - u64::from(!unsolvable), "")?;
    let mut starts = Sampler::new(seed, 0, shuffles, unique);
    let mut others = Sampler::new(seed, 1, shuffles, false);
    Ok((0..count).map(move |_| {
        loop {
            let (start, goal) = (shuffle(size, &mut starts), goal_of(goals, &mut others));
            if start.can_reach(&goal) != unsolvable && start != goal {
                return (start, goal);
            }
        }
    }))
}

pub(super) fn deal<'a>(
    solver: &'a Solver,
    deal: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = Result<(Board, Board)>> + use<'a>> {
    let (goal, size) = (deal.goals.first(), deal.goals.size());
    let farthest = farthest_drawn(size);
    let rounds = deal.rounds(farthest);
    for (_, distances) in &rounds {
        // With its file, 4x4 can test any shuffle, so a range may reach past the limit.
        let (tested, reason) = match size.has_files() {
            true => (distances.start(), "are too rare to draw fairly"),
            false => {
                (distances.end(), "take too long to draw fairly; ask for no distance to shuffle")
            }
        };
        if distances.is_empty() || *tested > farthest {
            return Err(Error::request(format!(
                "no {size} board can be dealt{}: distances run from 0 to {farthest}, \
                 since farther boards {reason}",
                place(distances)
            )));
        }
    }
    if deal.unique && deal.goal().is_some() {
        let counts = count_near_boards(goal, deal.count.min(MOST_COUNTED));
        for (_, distances) in &rounds {
            let dealt = *distances.start()..=farthest.min(*distances.end());
            let supply = dealt.map(|at| counts[usize::from(at).min(counts.len() - 1)]).sum();
            deal.check_supply(supply, &place(distances))?;
        }
    }
    solver.sources.expect(size, deal.least_pairs());
    solver.oracle(&goal).check_table()?;
    let deal = deal.clone();
    Ok(rounds.into_iter().flat_map(move |(stream, distances)| {
        let mut round = Round::new(solver, &deal, distances, seed, stream);
        (0..deal.count).map(move |_| round.next())
    }))
}

/// The boards at each distance from `goal`, up to the first that has `enough`.
fn count_near_boards(goal: Board, enough: u64) -> Vec<u64> {
    let (mut before, mut level) = (HashSet::new(), HashSet::from([goal]));
    let mut counts = vec![1];
    while (level.len() as u64) < enough {
        let neighbours = level.iter().flat_map(|board| Move::ALL.map(|step| board.play(step)));
        let next: HashSet<_> = neighbours.flatten().filter(|next| !before.contains(next)).collect();
        counts.push(next.len() as u64);
        (before, level) = (level, next);
    }
    counts
}

/// The draws for one range of distances.
struct Round<'a> {
    solver: &'a Solver,
    goals: Goals,
    distances: RangeInclusive<u8>,
    /// `None` where shuffles are the better candidates.
    walks: Option<Walks>,
    sampler: Sampler,
    kept: VecDeque<(Board, Board)>,
    /// All that were ever kept, if no pair may come twice.
    taken: Option<HashSet<(Board, Board)>>,
}

struct Candidate {
    start: Board,
    goal: Board,
    /// From the start to the goal.
    walk: Option<Vec<Move>>,
}

impl<'a> Round<'a> {
    fn new(
        solver: &'a Solver,
        deal: &Deal,
        distances: RangeInclusive<u8>,
        seed: u64,
        stream: u64,
    ) -> Self {
        let size = deal.goals.size();
        let blanks: Vec<_> = match deal.goals {
            Goals::One(goal) => vec![goal.blank()],
            Goals::All(_) => (0..size.cells()).collect(),
        };
        let walks = Walks::new(size, distances.clone(), &blanks);
        let are_fewer = walks.len() < shuffles(size) / 2 * blanks.len() as u64;
        Self {
            solver,
            goals: deal.goals,
            distances,
            walks: (are_fewer || size.cells() > NUMBERED_CELLS).then_some(walks),
            sampler: Sampler::new(seed, stream, shuffles(size), false),
            kept: VecDeque::new(),
            taken: deal.unique.then(HashSet::new),
        }
    }

    fn next(&mut self) -> Result<(Board, Board)> {
        loop {
            while let Some(pair) = self.kept.pop_front() {
                if self.taken.as_mut().is_none_or(|taken| taken.insert(pair)) {
                    return Ok(pair);
                }
            }
            let mut candidates: Vec<_> = (0..CANDIDATES_AT_ONCE).map(|_| self.draw()).collect();
            if let Some(taken) = &self.taken {
                candidates.retain(|candidate| !taken.contains(&(candidate.start, candidate.goal)));
            }
            let mut kept = VecDeque::new();
            self.solver.context.in_order(
                candidates.iter(),
                |candidate| Ok(self.suits(candidate)?.then_some((candidate.start, candidate.goal))),
                |pair| {
                    kept.extend(pair);
                    Ok(())
                },
            )?;
            self.kept = kept;
        }
    }

    fn draw(&mut self) -> Candidate {
        let mut goal = goal_of(self.goals, &mut self.sampler);
        let Some(walks) = &self.walks else {
            return Candidate { start: shuffle(goal.size(), &mut self.sampler), goal, walk: None };
        };
        let (blank, away) = walks.get(self.sampler.below(walks.len()));
        let mut cells = goal.cells().to_vec();
        cells.swap(blank, goal.blank());
        goal = Board::new(goal.size(), &cells).expect("a swap leaves a board");
        let start = away.iter().try_fold(goal, |board, &step| board.play(step));
        let walk = away.iter().rev().map(|step| step.opposite()).collect();
        Candidate { start: start.expect("a walk stays on the board"), goal, walk: Some(walk) }
    }

    fn suits(&self, Candidate { start, goal, walk }: &Candidate) -> Result<bool> {
        let mut oracle = self.solver.oracle(goal);
        let (least, most) = self.distances.clone().into_inner();
        match walk {
            Some(walk) => is_first_shortest(&mut oracle, walk),
            // With one distance asked for, parity alone rules out half.
            None if least == most && start.has_odd_distance(goal) != (least % 2 == 1) => Ok(false),
            None => Ok(start.can_reach(goal)
                && (least == 0 || !oracle.is_within(start, u16::from(least) - 1)?)
                && oracle.is_within(start, most.into())?),
        }
    }
}

/// Whether these moves to the goal are the first shortest solution of the board that they begin at.
/// If so, each of their ends is one too. Short ends are quickly tested, and fail most walks.
fn is_first_shortest(oracle: &mut Oracle<'_>, walk: &[Move]) -> Result<bool> {
    let mut board = *oracle.goal();
    for (left, &step) in (0..).zip(walk.iter().rev()) {
        board.advance(step.opposite());
        let earlier = Order::default().0.into_iter().take_while(|&other| other != step);
        for rival in earlier.filter_map(|other| board.play(other)) {
            if oracle.is_within(&rival, left)? {
                return Ok(false);
            }
        }
    }
    Ok(walk.len() < 2 || !oracle.is_within(&board, walk.len() as u16 - 2)?)
}

fn goal_of(goals: Goals, sampler: &mut Sampler) -> Board {
    match goals {
        Goals::One(goal) => goal,
        Goals::All(size) => shuffle(size, sampler),
    }
}

/// The bound of the numbers that [`shuffle`] draws.
fn shuffles(size: Size) -> u64 {
    (1..=size.cells().min(NUMBERED_CELLS) as u64).product()
}

/// Fisher and Yates's shuffle. Each number of the sampler gives a different board, and the cells
/// that are too many for one number take draws of their own.
fn shuffle(size: Size, sampler: &mut Sampler) -> Board {
    let (mut cells, mut number) = ([0; MAX_CELLS], sampler.next());
    for tile in 1..size.cells() {
        let choices = tile as u64 + 1;
        let choice = if tile < NUMBERED_CELLS { number % choices } else { sampler.below(choices) };
        cells[tile] = tile as u8;
        cells.swap(tile, choice as usize);
        number /= choices;
    }
    Board::new_unchecked(size, cells)
}
