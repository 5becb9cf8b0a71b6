//! Generates boards without a whole table, by rejection sampling: it draws candidates, and keeps
//! those at the right distance.
//!
//! Far boards come from shuffles. A shuffle is almost never near the goal, so near boards come from
//! random walks away from the goal. Many walks can end at one board, and that would make some
//! boards likelier than others. So a walk is kept only if, reversed, it is the *first* shortest
//! solution of the board where it ends. Each board has exactly one of those.
//!
//! Of the two methods, the one with fewer candidates is used. It keeps at least about 1 in 500.
//!
//! What is kept depends on true distances alone, never on how the search finds them. Seeds depend
//! on the order of the draws here, so it stays as it is.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::request::{Deal, GoalChoice, Round, farthest_without_a_table};
use super::sampler::Sampler;
use super::walks::Walks;
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS, Move, Order, Size};
use crate::search::Oracle;
use crate::solver::Solver;

/// One 64-bit number is enough to choose a shuffle of up to this many cells.
const NUMBERED_CELLS: usize = 16;

/// To check that there are enough unique boards, they are counted up to the first distance that has
/// this many. Every greater distance that can be asked for has more.
const MOST_COUNTED: u64 = 300_000;

/// The candidates that are tested together, on all threads.
const CANDIDATES_AT_ONCE: u64 = 64;

/// Generates boards at any distance, which takes no table and no search.
pub(super) fn generate_shuffles(
    request: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = (Board, Board)> + use<>> {
    let &Deal { goals, unsolvable, unique, count, .. } = request;
    let size = goals.size();
    let shuffles = shuffles(size);
    request.check_supply(shuffles / 2 - u64::from(!unsolvable), "")?;
    let mut starts = Sampler::new(seed, 0, shuffles, unique);
    let mut others = Sampler::new(seed, 1, shuffles, false);
    Ok((0..count).map(move |_| {
        loop {
            let start = shuffle(size, &mut starts);
            let goal = goal_of(goals, &mut others);
            if start.can_reach(&goal) != unsolvable && start != goal {
                return (start, goal);
            }
        }
    }))
}

pub(super) fn generate_by_distance<'a>(
    solver: &'a Solver,
    request: &Deal,
    seed: u64,
) -> Result<impl Iterator<Item = Result<(Board, Board)>> + use<'a>> {
    let goal = request.goals.first();
    let size = goal.size();
    let farthest = farthest_without_a_table(size);
    let rounds = request.rounds(farthest);
    for round in &rounds {
        check_reach(size, round)?;
    }
    if request.unique && request.goal().is_some() {
        let counts = count_near_boards(goal, request.count.min(MOST_COUNTED));
        for round in &rounds {
            let (least, most) = round.distances().into_inner();
            let allowed = least..=most.min(farthest);
            let supply = allowed.map(|at| counts[usize::from(at).min(counts.len() - 1)]).sum();
            request.check_supply(supply, &round.place())?;
        }
    }
    solver.sources.expect(size, request.least_pairs());
    solver.oracle(&goal).check_table()?;
    let request = request.clone();
    Ok(rounds.into_iter().flat_map(move |round| {
        let mut generator = Generator::new(solver, &request, &round, seed);
        (0..request.count).map(move |_| generator.next())
    }))
}

/// Refuses distances that are too great to generate boards at.
fn check_reach(size: Size, round: &Round) -> Result<()> {
    let distances = round.distances();
    let farthest = farthest_without_a_table(size);
    // With its file, 4x4 can test any shuffle, so a range may reach past the limit.
    let limited = if size.has_table_files() { distances.start() } else { distances.end() };
    if !distances.is_empty() && *limited <= farthest {
        return Ok(());
    }
    let reason = if size.has_table_files() {
        "are too rare to draw fairly"
    } else {
        "take too long to draw fairly; ask for no distance to shuffle"
    };
    Err(Error::request(format!(
        "no {size} board can be generated{}: distances run from 0 to {farthest}, since farther \
         boards {reason}",
        round.place()
    )))
}

/// The number of boards at each distance from `goal`, up to the first that has `enough`.
fn count_near_boards(goal: Board, enough: u64) -> Vec<u64> {
    let mut before = HashSet::new();
    let mut level = HashSet::from([goal]);
    let mut counts = vec![1];
    while (level.len() as u64) < enough {
        let neighbours = level.iter().flat_map(|board| Move::ALL.map(|step| board.play(step)));
        let next: HashSet<_> = neighbours.flatten().filter(|next| !before.contains(next)).collect();
        counts.push(next.len() as u64);
        before = std::mem::replace(&mut level, next);
    }
    counts
}

/// The draws of one round.
struct Generator<'a> {
    solver: &'a Solver,
    goals: GoalChoice,
    distances: RangeInclusive<u8>,
    /// `None` where shuffles are the better candidates.
    walks: Option<Walks>,
    sampler: Sampler,
    /// The pairs that have passed their test, and are not yet given out.
    kept: VecDeque<(Board, Board)>,
    /// All that have been given out, if no pair may come twice.
    taken: Option<HashSet<(Board, Board)>>,
}

/// A puzzle that has been drawn, and is yet to be tested.
struct DrawnPuzzle {
    start: Board,
    goal: Board,
    /// The moves from the start to the goal, if it came from a walk.
    walk: Option<Vec<Move>>,
}

impl<'a> Generator<'a> {
    fn new(solver: &'a Solver, request: &Deal, round: &Round, seed: u64) -> Self {
        let distances = round.distances();
        let size = request.goals.size();
        let blanks: Vec<_> = match request.goals {
            GoalChoice::One(goal) => vec![goal.blank()],
            GoalChoice::All(_) => (0..size.cells()).collect(),
        };
        let walks = Walks::new(size, distances.clone(), &blanks);
        let are_fewer = walks.len() < shuffles(size) / 2 * blanks.len() as u64;
        Self {
            solver,
            goals: request.goals,
            distances,
            walks: (are_fewer || size.cells() > NUMBERED_CELLS).then_some(walks),
            sampler: Sampler::new(seed, round.stream, shuffles(size), false),
            kept: VecDeque::new(),
            taken: request.unique.then(HashSet::new),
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
                |candidate| {
                    Ok(self.qualifies(candidate)?.then_some((candidate.start, candidate.goal)))
                },
                |pair| {
                    kept.extend(pair);
                    Ok(())
                },
            )?;
            self.kept = kept;
        }
    }

    fn draw(&mut self) -> DrawnPuzzle {
        let mut goal = goal_of(self.goals, &mut self.sampler);
        let Some(walks) = &self.walks else {
            return DrawnPuzzle {
                start: shuffle(goal.size(), &mut self.sampler),
                goal,
                walk: None,
            };
        };
        let (blank, away) = walks.get(self.sampler.below(walks.len()));
        // The walk says where the goal's blank is, which matters if the goal is random.
        let mut cells = goal.cells().to_vec();
        cells.swap(blank, goal.blank());
        goal = Board::new(goal.size(), &cells).expect("a swap leaves a board");
        let start = away.iter().try_fold(goal, |board, &step| board.play(step));
        let walk = Move::undoing(&away);
        DrawnPuzzle { start: start.expect("a walk stays on the board"), goal, walk: Some(walk) }
    }

    fn qualifies(&self, candidate: &DrawnPuzzle) -> Result<bool> {
        let DrawnPuzzle { start, goal, walk } = candidate;
        let mut oracle = self.solver.oracle(goal);
        if let Some(walk) = walk {
            return is_first_shortest(&mut oracle, walk);
        }
        let (least, most) = self.distances.clone().into_inner();
        // With one distance asked for, parity alone rules out half.
        let has_wrong_parity = least == most && start.has_odd_distance(goal) != (least % 2 == 1);
        if has_wrong_parity || !start.can_reach(goal) {
            return Ok(false);
        }
        let is_too_near = least > 0 && oracle.is_within(start, u16::from(least) - 1)?;
        Ok(!is_too_near && oracle.is_within(start, most.into())?)
    }
}

/// Whether these moves to the goal are the first shortest solution of the board that they begin at.
///
/// If they are, so is every suffix of them. Short suffixes are quick to test and rule out most
/// walks, so the test works backwards from the goal.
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

fn goal_of(goals: GoalChoice, sampler: &mut Sampler) -> Board {
    match goals {
        GoalChoice::One(goal) => goal,
        GoalChoice::All(size) => shuffle(size, sampler),
    }
}

/// The bound of the numbers that [`shuffle`] draws.
fn shuffles(size: Size) -> u64 {
    (1..=size.cells().min(NUMBERED_CELLS) as u64).product()
}

/// Fisher and Yates's shuffle. Each number of the sampler gives a different board, and the cells
/// that are too many for one number take draws of their own.
fn shuffle(size: Size, sampler: &mut Sampler) -> Board {
    let mut cells = [0; MAX_CELLS];
    let mut number = sampler.next();
    for tile in 1..size.cells() {
        let choices = tile as u64 + 1;
        let choice = if tile < NUMBERED_CELLS { number % choices } else { sampler.below(choices) };
        cells[tile] = tile as u8;
        cells.swap(tile, choice as usize);
        number /= choices;
    }
    Board::new_unchecked(size, cells)
}
