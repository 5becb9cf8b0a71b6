//! Deals 4x4 boards, by drawing candidates and keeping those that suit.
//!
//! Far boards come from shuffles. Near ones would too rarely, so they come from walks away from
//! the goal: a walk is kept if it is its end's first shortest solution, of which each board has
//! exactly one. Whichever has the fewer candidates is used, and keeps at least about 1 in 500.
//!
//! What is kept depends on true distances alone, never on how the search finds them. Seeds depend
//! on the order of the draws here, so it stays as it is.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::deal::{Deal, FARTHEST_DEALT, Goals, place};
use super::sampler::Sampler;
use super::walks::Walks;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move, Order, Size};
use crate::solver::Solver;

/// 16!
const ALL_BOARDS: u64 = 20_922_789_888_000;
const SOLVABLE_BOARDS: u64 = ALL_BOARDS / 2;

/// Boards are counted up to this distance. Each farther one that is dealt has more boards than it.
const FARTHEST_COUNTED: u8 = 16;

/// The candidates that are tested together, on all threads.
const CANDIDATES_AT_ONCE: u64 = 64;

/// A deal that asks nothing of distances, and so needs no table.
pub(super) fn deal_any(
    deal: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Board)> + use<>> {
    let &Deal { goals, unsolvable, unique, count, .. } = deal;
    deal.check_supply(SOLVABLE_BOARDS - u64::from(!unsolvable), "")?;
    let mut starts = Sampler::new(seed, 0, ALL_BOARDS, unique);
    let mut others = Sampler::new(seed, 1, ALL_BOARDS, false);
    Ok((0..count).map(move |_| {
        loop {
            let (start, goal) = (shuffle(starts.next()), goal_of(goals, &mut others));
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
    let rounds = deal.rounds(FARTHEST_DEALT);
    let goal = deal.goals.first();
    let counts = if deal.unique { count_near_boards(goal) } else { Vec::new() };
    for (_, distances) in &rounds {
        if distances.is_empty() || *distances.start() > FARTHEST_DEALT {
            return Err(Error::request(format!(
                "no 4x4 board can be dealt{}: distances run from 0 to {FARTHEST_DEALT}, \
                 since farther boards are too rare to draw fairly",
                place(distances)
            )));
        }
        if let (Goals::One(_), Some(&beyond)) = (deal.goals, counts.last()) {
            let dealt = *distances.start()..=FARTHEST_DEALT.min(*distances.end());
            let supply = dealt.map(|at| counts.get(usize::from(at)).unwrap_or(&beyond)).sum();
            deal.check_supply(supply, &place(distances))?;
        }
    }
    solver.oracle(&goal).check_table()?;
    let deal = deal.clone();
    Ok(rounds.into_iter().flat_map(move |(stream, distances)| {
        let mut round = Round::new(solver, &deal, distances, seed, stream);
        (0..deal.count).map(move |_| round.next())
    }))
}

/// The boards at each distance from `goal`, by a breadth-first search.
fn count_near_boards(goal: Board) -> Vec<u64> {
    let (mut before, mut level) = (HashSet::new(), HashSet::from([goal]));
    let mut counts = vec![1];
    for _ in 0..FARTHEST_COUNTED {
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
        let blanks: Vec<_> = match deal.goals {
            Goals::One(goal) => vec![goal.blank()],
            Goals::All(size) => (0..size.cells()).collect(),
        };
        let walks = Walks::new(distances.clone(), &blanks);
        Self {
            solver,
            goals: deal.goals,
            distances,
            walks: (walks.len() < SOLVABLE_BOARDS * blanks.len() as u64).then_some(walks),
            sampler: Sampler::new(seed, stream, ALL_BOARDS, false),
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
            return Candidate { start: shuffle(self.sampler.next()), goal, walk: None };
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
        let mut is_nearer_than =
            |moves: u8| Ok(moves > 0 && oracle.is_within(start, u16::from(moves) - 1)?);
        let (least, most) = self.distances.clone().into_inner();
        Ok(match walk {
            Some(walk) => {
                !is_nearer_than(walk.len() as u8)?
                    && self.solver.solve(start, goal, Order::default())?.as_ref() == Some(walk)
            }
            // With one distance asked for, parity alone rules out half.
            None if least == most && start.has_odd_distance(goal) != (least % 2 == 1) => false,
            None => {
                start.can_reach(goal)
                    && !is_nearer_than(least)?
                    && oracle.is_within(start, most.into())?
            }
        })
    }
}

fn goal_of(goals: Goals, sampler: &mut Sampler) -> Board {
    match goals {
        Goals::One(goal) => goal,
        Goals::All(_) => shuffle(sampler.next()),
    }
}

/// A different board for each number below 16!.
fn shuffle(mut number: u64) -> Board {
    let mut cells: [u8; 16] = std::array::from_fn(|cell| cell as u8);
    for choices in 2..=16 {
        cells.swap(choices as usize - 1, (number % choices) as usize);
        number /= choices;
    }
    Board::new_unchecked(Size::FOUR_BY_FOUR, cells)
}
