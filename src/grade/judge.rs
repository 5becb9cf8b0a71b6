//! Grades an answer by replaying it. On 4x4 each distance is a search, so few are asked for.

use std::fmt::{self, Display, Write};

use super::answer::{Answer, Claim, Reading};
use super::steps::Steps;
use super::verdict::{Grade, Verdict};
use crate::error::Result;
use crate::puzzle::{Board, MAX_CELLS, Move};
use crate::solver::Solver;
use crate::style::Notation;

impl Solver {
    /// Grades an answer.
    ///
    /// ```
    /// use jiugong::{Answer, Solver, Style, Verdict};
    ///
    /// let answer = Answer::new().moves("['Left', 'Up']", &Style::new());
    /// let grade = Solver::new().check(&"12345678.".parse()?, &"123.46758".parse()?, &answer)?;
    /// assert_eq!((grade.verdict, grade.remaining), (Verdict::Incomplete, Some(1)));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn check(&self, start: &Board, goal: &Board, answer: &Answer) -> Result<Grade> {
        let (reading, mut detail) = (answer.read(start), String::new());
        let judgement = Judgement::new(self, start, goal, self.distance(start, goal)?, &reading)?;
        judgement.explain(self, &mut detail)?;
        let Judgement { verdict, shortest, played, remaining, .. } = judgement;
        Ok(Grade { verdict, shortest, played, remaining, detail, extracted: reading.extracted })
    }
}

/// A [`Grade`] that owns nothing, and whose detail is worked out only if it is wanted.
pub(crate) struct Judgement<'a> {
    pub(crate) verdict: Verdict,
    pub(crate) shortest: Option<u8>,
    pub(crate) played: Option<usize>,
    pub(crate) remaining: Option<u8>,
    start: Board,
    goal: Board,
    reading: &'a Reading,
}

impl<'a> Judgement<'a> {
    pub(super) fn new(
        solver: &Solver,
        start: &Board,
        goal: &Board,
        shortest: Option<u8>,
        reading: &'a Reading,
    ) -> Result<Self> {
        let mut judgement = Self {
            verdict: Verdict::Unreadable,
            shortest,
            played: None,
            remaining: None,
            start: *start,
            goal: *goal,
            reading,
        };
        if reading.fault.is_some() {
            return Ok(judgement);
        }
        // No moves at all are what goes with a claim, unless they solve the puzzle.
        let is_an_attempt = |steps: &&Steps| {
            !steps.moves.is_empty()
                || steps.illegal.is_some()
                || reading.claims.is_empty()
                || start == goal
        };
        if let Some(steps) = reading.steps().filter(is_an_attempt) {
            let (end, played) = replay(start, steps.moves.iter().copied());
            judgement.played = Some(played);
            judgement.remaining = match shortest {
                _ if end == *goal => Some(0),
                Some(_) if end != *start => solver.distance(&end, goal)?,
                _ => shortest,
            };
            judgement.verdict = match shortest {
                _ if played < steps.moves.len() || steps.illegal.is_some() => Verdict::Illegal,
                _ if end != *goal => Verdict::Incomplete,
                Some(shortest) if played == usize::from(shortest) => Verdict::Optimal,
                _ => Verdict::Longer,
            };
        } else if !reading.claims.is_empty() {
            judgement.verdict = Verdict::Right;
        }
        if judgement.verdict.passes() && judgement.false_claim().is_some() {
            judgement.verdict = Verdict::Wrong;
        }
        Ok(judgement)
    }

    /// The part of the reply that was graded.
    pub(crate) fn extracted(&self) -> Option<&'a str> {
        self.reading.extracted.as_deref()
    }

    fn truth(&self) -> Claim {
        self.shortest.map_or(Claim::Unsolvable, |distance| Claim::Distance(distance.into()))
    }

    fn false_claim(&self) -> Option<Claim> {
        self.reading.claims.iter().copied().find(|&claim| claim != self.truth())
    }

    /// Appends the explanation for a person.
    pub(crate) fn explain(&self, solver: &Solver, out: &mut String) -> Result<()> {
        let truth = self.truth();
        match (self.verdict, self.reading.steps().zip(self.played), self.false_claim()) {
            (Verdict::Wrong, played, Some(claim)) => {
                let lead = if played.is_some() { "the moves solve it; " } else { "" };
                push(out, format_args!("{lead}the answer says that {claim}, but {truth}"));
            }
            (_, Some((steps, played)), _) => self.explain_moves(solver, steps, played, out)?,
            (Verdict::Right, ..) => push(out, truth),
            _ => out.push_str(self.reading.fault.as_deref().unwrap_or("there is no answer")),
        }
        Ok(())
    }

    fn explain_moves(
        &self,
        solver: &Solver,
        steps: &Steps,
        played: usize,
        out: &mut String,
    ) -> Result<()> {
        match (self.verdict, self.shortest.zip(self.remaining)) {
            (Verdict::Illegal, _) => {
                push(out, format_args!("move {} ", played + 1));
                match (steps.moves.get(played), steps.notation) {
                    (Some(step), Notation::Tile) => {
                        push(
                            out,
                            format_args!(
                                "({}) finds no tile that can go that way",
                                step.opposite()
                            ),
                        );
                    }
                    (Some(step), _) => {
                        push(out, format_args!("({step}) takes the blank off the board"))
                    }
                    (None, _) => out.push_str(steps.illegal.as_deref().unwrap_or_default()),
                }
            }
            (_, None) => push(out, Claim::Unsolvable),
            (Verdict::Optimal, _) => push(out, Moves(played)),
            (verdict, Some((shortest, remaining))) => {
                let (moves, left) = (Moves(played), Moves(remaining.into()));
                let wasted = (played + left.0).saturating_sub(shortest.into());
                match verdict {
                    Verdict::Longer => {
                        push(
                            out,
                            format_args!("{moves}, where {shortest} would do: {wasted} wasted"),
                        );
                    }
                    _ => push(out, format_args!("after {moves}, the goal is {left} away")),
                }
                if wasted > 0 {
                    let first = self.first_detour(solver, &steps.moves, shortest.into())?;
                    push(
                        out,
                        format_args!("; move {first} was the first to leave a shortest path"),
                    );
                }
            }
        }
        let other = match steps.notation {
            Notation::Blank => "tile",
            Notation::Tile => "blank",
            Notation::Numbers => return Ok(()),
        };
        let opposites = steps.moves.iter().map(|step| step.opposite());
        if !self.verdict.passes()
            && replay(&self.start, opposites) == (self.goal, steps.moves.len())
        {
            push(out, format_args!("; as moves of the {other} they solve it (--notation {other})"));
        }
        Ok(())
    }

    /// The number of the first of these legal moves to leave a shortest path, given that one does.
    /// No later move can get back on one, so it is found by bisection.
    fn first_detour(&self, solver: &Solver, moves: &[Move], shortest: usize) -> Result<usize> {
        let (mut on_path, mut off_path) = (0, moves.len().min(shortest + 1));
        let mut last_on_path = self.start;
        while on_path + 1 < off_path {
            let middle = on_path.midpoint(off_path);
            let (board, _) = replay(&last_on_path, moves[on_path..middle].iter().copied());
            if solver.oracle(&self.goal).is_within(&board, (shortest - middle) as u16)? {
                (on_path, last_on_path) = (middle, board);
            } else {
                off_path = middle;
            }
        }
        Ok(off_path)
    }
}

/// The board after as many of the moves as are legal, and their number.
fn replay(start: &Board, moves: impl Iterator<Item = Move>) -> (Board, usize) {
    // `Board::play` would look for the blank again at each move.
    let (size, mut blank, mut played) = (start.size(), start.blank(), 0);
    let mut cells = [0; MAX_CELLS];
    cells[..size.cells()].copy_from_slice(start.cells());
    for step in moves {
        let Some(next) = size.neighbour(blank, step) else { break };
        cells.swap(blank, next);
        (blank, played) = (next, played + 1);
    }
    (Board::new_unchecked(size, cells), played)
}

fn push(out: &mut String, text: impl Display) {
    write!(out, "{text}").expect("a string takes any write");
}

/// Displays as `1 move` or `2 moves`.
struct Moves(usize);

impl Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        f.write_str(if self.0 == 1 { " move" } else { " moves" })
    }
}
