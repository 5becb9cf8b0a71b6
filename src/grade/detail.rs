//! Explains a verdict to a person.

use std::fmt::{self, Display, Write};

use super::grammar::Claim;
use super::judge::Judgement;
use super::verdict::Verdict;
use crate::error::Result;
use crate::message::Message;
use crate::puzzle::{Bounds, Move};
use crate::remedy::Remedy;
use crate::solver::Solver;

/// `write!` to a string, which can't fail.
macro_rules! say {
    ($out:expr, $($text:tt)*) => { write!($out, $($text)*).expect("a string takes any write") };
}

impl Judgement<'_> {
    /// Appends the explanation, and gives the distance that the moves leave, if it is found.
    pub(crate) fn explain(&self, solver: &Solver, out: &mut Message) -> Result<Option<Bounds>> {
        let remaining = self.remaining(solver)?;
        let truth = Truth(self.bounds);
        match (self.verdict, self.replay, self.false_claim()) {
            (Verdict::Wrong, replay, Some(claim)) => {
                let lead = if replay.is_some() { "the moves solve it; " } else { "" };
                say!(out, "{lead}the answer says that {claim}, but {truth}");
            }
            (_, Some(replay), _) => match replay.describe_illegal(&self.submission.style) {
                Some(cause) => say!(out, "{cause}"),
                None => self.explain_legal(solver, &replay.moves, remaining, out)?,
            },
            (Verdict::Right, ..) => say!(out, "{truth}"),
            _ => self.explain_unreadable(out),
        }
        if let Some(other) = self.other_notation() {
            say!(out, "; as moves of the {other} they solve it (");
            out.push_remedy(Remedy::Notation(other.to_string()));
            out.push_str(")");
        }
        Ok(remaining)
    }

    fn explain_unreadable(&self, out: &mut Message) {
        let submission = self.submission;
        match (&submission.unreadable, submission.claims.first().zip(self.bounds)) {
            (Some(reason), _) => out.append(reason),
            (_, Some((claim, bounds))) => say!(
                out,
                "the answer says that {claim}, which the bounds {bounds} can't settle; \
                 only an exact search can"
            ),
            _ if submission.route.is_some() => {
                out.push_str("its boards don't lead to the goal, and it marks no other answer");
            }
            _ => out.push_str("there is no answer"),
        }
    }

    fn explain_legal(
        &self,
        solver: &Solver,
        played: &[Move],
        remaining: Option<Bounds>,
        out: &mut Message,
    ) -> Result<()> {
        let Some(bounds) = self.bounds else {
            say!(out, "{}", Truth(None));
            return Ok(());
        };
        let moves = MoveCount(played.len());
        let known = usize::from(bounds.at_most());
        // The whole solution that these moves begin would have at least so many.
        let at_least = moves.0 + remaining.map_or(0, |left| left.at_least().into());
        let wasted = at_least.saturating_sub(known);
        match (self.verdict, remaining.map(|left| left.exact().ok_or(left))) {
            (Verdict::Optimal, _) => moves.push_to(out),
            (Verdict::Solved, _) => say!(out, "{moves}; {}", Truth(self.bounds)),
            (Verdict::Longer, _) => {
                let or_more = if bounds.exact().is_some() { "" } else { " or more" };
                say!(out, "{moves}, where {known} would do: {wasted}{or_more} wasted");
            }
            (_, Some(Ok(left))) => {
                out.push_str("after ");
                moves.push_to(out);
                out.push_str(", the goal is ");
                MoveCount(left.into()).push_to(out);
                out.push_str(" away");
            }
            (_, Some(Err(left))) => say!(out, "after {moves}, the goal is {left} moves away"),
            (_, None) => say!(out, "after {moves}, the goal is not reached"),
        }
        if wasted > 0
            && let Some(first) = self.first_detour(solver, played)?
        {
            say!(out, "; move {first} was the first to leave a shortest path");
        }
        Ok(())
    }
}

/// Displays what is known of a distance, in the words of a claim.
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
struct MoveCount(usize);

impl MoveCount {
    /// The commonest details are written without `fmt`, which would take longer than the grading.
    fn push_to(&self, out: &mut Message) {
        match self.0 {
            digit @ ..10 => out.push_str(&"0123456789"[digit..=digit]),
            count => say!(out, "{count}"),
        }
        out.push_str(if self.0 == 1 { " move" } else { " moves" });
    }
}

impl Display for MoveCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Message::default();
        self.push_to(&mut text);
        f.write_str(&text)
    }
}
