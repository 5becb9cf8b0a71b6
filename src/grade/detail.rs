//! Explains a verdict to a person.

use std::fmt::{self, Display, Write};

use super::judge::Judgement;
use super::moves::Steps;
use super::moves::claim::Claim;
use super::verdict::Verdict;
use crate::error::Result;
use crate::puzzle::Bounds;
use crate::solver::Solver;
use crate::style::Notation;

/// `write!` to a string, which can't fail.
macro_rules! say {
    ($out:expr, $($text:tt)*) => { write!($out, $($text)*).expect("a string takes any write") };
}

impl Judgement<'_> {
    /// Appends the explanation, and gives the distance that the moves leave, if it is found.
    pub(crate) fn explain(&self, solver: &Solver, out: &mut String) -> Result<Option<Bounds>> {
        let (remaining, truth) = (self.remaining(solver)?, Truth(self.bounds));
        match (self.verdict, self.reading.steps().zip(self.played), self.false_claim()) {
            (Verdict::Wrong, played, Some(claim)) => {
                let lead = if played.is_some() { "the moves solve it; " } else { "" };
                say!(out, "{lead}the answer says that {claim}, but {truth}");
            }
            (Verdict::Illegal, Some((steps, played)), _) => explain_illegal(steps, played, out),
            (_, Some((steps, _)), _) => self.explain_legal(solver, steps, remaining, out)?,
            (Verdict::Right, ..) => say!(out, "{truth}"),
            _ => out.push_str(self.reading.fault.as_deref().unwrap_or("there is no answer")),
        }
        if let Some(other) = self.other_notation() {
            say!(out, "; as moves of the {other} they solve it (--notation {other})");
        }
        Ok(remaining)
    }

    fn explain_legal(
        &self,
        solver: &Solver,
        steps: &Steps,
        remaining: Option<Bounds>,
        out: &mut String,
    ) -> Result<()> {
        let Some(bounds) = self.bounds else {
            say!(out, "{}", Truth(None));
            return Ok(());
        };
        let (moves, known) = (Moves(steps.moves.len()), usize::from(bounds.at_most()));
        let at_least = moves.0 + remaining.map_or(0, |left| left.at_least().into());
        let wasted = at_least.saturating_sub(known);
        match (self.verdict, remaining.map(|left| left.exact().ok_or(left))) {
            (Verdict::Optimal, _) => say!(out, "{moves}"),
            (Verdict::Solved, _) => say!(out, "{moves}; {}", Truth(self.bounds)),
            (Verdict::Longer, _) => {
                let or_more = if bounds.exact().is_some() { "" } else { " or more" };
                say!(out, "{moves}, where {known} would do: {wasted}{or_more} wasted");
            }
            (_, Some(Ok(left))) => {
                say!(out, "after {moves}, the goal is {} away", Moves(left.into()))
            }
            (_, Some(Err(left))) => say!(out, "after {moves}, the goal is {left} moves away"),
            (_, None) => say!(out, "after {moves}, the goal is not reached"),
        }
        if wasted > 0
            && let Some(first) = self.first_detour(solver, &steps.moves)?
        {
            say!(out, "; move {first} was the first to leave a shortest path");
        }
        Ok(())
    }
}

fn explain_illegal(steps: &Steps, played: usize, out: &mut String) {
    say!(out, "move {} ", played + 1);
    match (steps.moves.get(played), steps.notation) {
        (Some(step), Notation::Tile) => {
            say!(out, "({}) finds no tile that can go that way", step.opposite())
        }
        (Some(step), _) => say!(out, "({step}) takes the blank off the board"),
        (None, _) => out.push_str(steps.illegal.as_deref().unwrap_or_default()),
    }
}

/// Displays what is known of a distance, as a claim would.
struct Truth(Option<Bounds>);

impl Display for Truth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(bounds) => write!(f, "the distance is {bounds}"),
            None => Claim::Unsolvable.fmt(f),
        }
    }
}

/// Displays as `1 move` or `2 moves`.
struct Moves(usize);

impl Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        f.write_str(if self.0 == 1 { " move" } else { " moves" })
    }
}
