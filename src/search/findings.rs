//! What is known so far of one pair's distance.

use super::heuristic::{DatabaseCache, Level};
use super::quick::short_solution;
use crate::context::Context;
use crate::error::Result;
use crate::event::Event;
use crate::puzzle::{Board, Bounds, Move};

/// The width of the beam that finds a rough solution, where no other search has found any.
const ROUGH_WIDTH: usize = 300;

/// A lower bound that only rises, and a solution that only gets shorter.
#[derive(Default)]
pub(super) struct Findings {
    /// No solution is shorter.
    pub(super) at_least: u16,
    /// The shortest solution that has been found.
    pub(super) solution: Option<Vec<Move>>,
}

impl Findings {
    /// Takes a lower bound if it is the greatest so far.
    pub(super) fn raise(&mut self, at_least: u16) {
        self.at_least = self.at_least.max(at_least);
    }

    /// Keeps a solution if it is the shortest so far.
    pub(super) fn offer(&mut self, moves: Vec<Move>) {
        if self.solution.as_ref().is_none_or(|best| moves.len() < best.len()) {
            self.solution = Some(moves);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.raise(other.at_least);
        if let Some(moves) = other.solution {
            self.offer(moves);
        }
    }

    /// `None` until there is a solution, which gives the upper bound.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.solution.as_ref().map(|moves| Bounds::new(self.at_least, moves.len() as u16))
    }

    /// Whether the solution is proved to be a shortest one.
    pub(super) fn is_exact(&self) -> bool {
        self.bounds().and_then(Bounds::exact).is_some()
    }

    /// Tells the listener the bounds, while they still differ.
    pub(super) fn announce(&self, context: &Context) {
        if let Some(bounds) = self.bounds().filter(|_| !self.is_exact()) {
            let event = Event::Searching { at_least: bounds.at_least(), at_most: bounds.at_most() };
            context.tell(event);
        }
    }

    /// The bounds and their solution. If there is none yet, it finds a rough one in some
    /// milliseconds, which can't be cancelled and waits for no other thread.
    pub(super) fn bounds_and_solution(
        &mut self,
        [start, goal]: [&Board; 2],
    ) -> Result<(Bounds, Vec<Move>)> {
        let moves = match self.solution.take() {
            Some(moves) => moves,
            None => {
                let context = Context::default().with_threads(1);
                let heuristic =
                    DatabaseCache::default().get_or_build(goal, Level::of(2), &context)?;
                self.raise(heuristic.position(start, goal).at_least());
                short_solution(&heuristic, [start, goal], ROUGH_WIDTH, 0, &context)?
            }
        };
        self.solution = Some(moves.clone());
        Ok((Bounds::new(self.at_least, moves.len() as u16), moves))
    }
}
