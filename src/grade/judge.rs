//! Grades an answer by replaying it. From 4x4 on each distance is a search, so few are asked for.

use super::answer::{Answer, Reading};
use super::moves::Steps;
use super::moves::claim::Claim;
use super::verdict::{Grade, Verdict};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Bounds, MAX_CELLS, Move};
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
    ///
    /// # Errors
    ///
    /// As for any query, and if a [quick](Solver::quick) solver's bounds can't settle a claimed distance.
    pub fn check(&self, start: &Board, goal: &Board, answer: &Answer) -> Result<Grade> {
        let (reading, mut detail) = (answer.read(start, goal), String::new());
        let bounds = self.distance_or_bounds(start, goal)?;
        let judgement = Judgement::new(start, goal, bounds, &reading)?;
        let remaining = judgement.explain(self, &mut detail)?;
        let Judgement { verdict, bounds, played, .. } = judgement;
        let exact = |bounds: Option<Bounds>| bounds?.exact()?.try_into().ok();
        let (shortest, remaining, extracted) = (exact(bounds), exact(remaining), reading.extracted);
        Ok(Grade { verdict, shortest, bounds, played, remaining, detail, extracted })
    }
}

/// A [`Grade`] that owns nothing, and whose detail is worked out only if it is wanted.
pub(crate) struct Judgement<'a> {
    pub(crate) verdict: Verdict,
    /// `None` if the puzzle is unsolvable.
    pub(crate) bounds: Option<Bounds>,
    pub(crate) played: Option<usize>,
    pub(super) start: Board,
    /// Where the legal moves lead.
    pub(super) end: Board,
    pub(super) goal: Board,
    pub(super) reading: &'a Reading,
}

impl<'a> Judgement<'a> {
    pub(super) fn new(
        start: &Board,
        goal: &Board,
        bounds: Option<Bounds>,
        reading: &'a Reading,
    ) -> Result<Self> {
        let (verdict, played) = (Verdict::Unreadable, None);
        let mut judgement =
            Self { verdict, bounds, played, start: *start, end: *start, goal: *goal, reading };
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
            judgement.play(steps);
        } else if !reading.claims.is_empty() {
            judgement.verdict = Verdict::Right;
        }
        if judgement.verdict.passes() {
            judgement.weigh_claims()?;
        }
        Ok(judgement)
    }

    fn play(&mut self, steps: &Steps) {
        let (end, played) = replay(&self.start, steps.moves.iter().copied());
        (self.end, self.played) = (end, Some(played));
        self.verdict = match self.bounds.filter(|_| end == self.goal) {
            _ if played < steps.moves.len() || steps.illegal.is_some() => Verdict::Illegal,
            None => Verdict::Incomplete,
            Some(bounds) if played > bounds.at_most().into() => Verdict::Longer,
            Some(bounds) => {
                // The answer is itself a proof that so many moves will do.
                self.bounds = Some(Bounds::new(bounds.at_least(), played as u16));
                if played == usize::from(bounds.at_least()) {
                    Verdict::Optimal
                } else {
                    Verdict::Solved
                }
            }
        };
    }

    fn weigh_claims(&mut self) -> Result<()> {
        let open = self.bounds.filter(|bounds| bounds.exact().is_none());
        if self.false_claim().is_some() {
            self.verdict = Verdict::Wrong;
        } else if let Some((bounds, claim)) = open.zip(self.reading.claims.first()) {
            return Err(Error::input(format!(
                "the answer says that {claim}, which the bounds {bounds} can't settle; only an exact search can"
            )));
        }
        Ok(())
    }

    pub(super) fn false_claim(&self) -> Option<Claim> {
        self.reading.claims.iter().copied().find(|claim| !claim.fits(self.bounds))
    }

    /// The puzzle's distance, if it has one and that is known.
    pub(crate) fn shortest(&self) -> Option<u16> {
        self.bounds?.exact()
    }

    /// The part of the reply that was graded.
    pub(crate) fn extracted(&self) -> Option<&'a str> {
        self.reading.extracted.as_deref()
    }

    /// The notation in which moves that fail would solve the puzzle.
    pub(crate) fn other_notation(&self) -> Option<Notation> {
        let has_failed = matches!(self.verdict, Verdict::Illegal | Verdict::Incomplete);
        let steps = self.reading.steps().filter(|steps| has_failed && steps.follows_style)?;
        let opposites = steps.moves.iter().map(|step| step.opposite());
        let other = if steps.notation == Notation::Tile { Notation::Blank } else { Notation::Tile };
        (replay(&self.start, opposites) == (self.goal, steps.moves.len())).then_some(other)
    }

    /// The distance that the moves leave, unless its search runs out of time.
    pub(super) fn remaining(&self, solver: &Solver) -> Result<Option<Bounds>> {
        match self.bounds.and(self.played) {
            None => Ok(None),
            _ if self.end == self.goal => Ok(Some(0.into())),
            _ if self.end == self.start => Ok(self.bounds),
            _ => in_time(solver.distance_or_bounds(&self.end, &self.goal)).map(Option::flatten),
        }
    }

    /// The number of the first of these legal moves to leave a shortest path, given that one does.
    /// No later move can get back on one, so it is found by bisection.
    pub(super) fn first_detour(&self, solver: &Solver, moves: &[Move]) -> Result<Option<usize>> {
        let may_search = !solver.is_quick || self.goal.size().has_files();
        let Some(shortest) = self.shortest().filter(|_| may_search) else { return Ok(None) };
        let (mut on_path, mut off_path) = (0, moves.len().min(usize::from(shortest) + 1));
        let mut last_on_path = self.start;
        while on_path + 1 < off_path {
            let middle = on_path.midpoint(off_path);
            let (board, _) = replay(&last_on_path, moves[on_path..middle].iter().copied());
            match in_time(solver.oracle(&self.goal).is_within(&board, shortest - middle as u16))? {
                Some(true) => (on_path, last_on_path) = (middle, board),
                Some(false) => off_path = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(off_path))
    }
}

/// An answer can lead to a board that is out of reach, and must not stop a run by that.
fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::TimeLimit => Ok(None),
        result => result.map(Some),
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
