//! Grades an answer by replaying it. From 4x4 on each distance is a search, so few are asked for.

use super::answer::{Answer, Submission};
use super::grammar::{Claim, Route};
use super::replay::Replay;
use super::verdict::{Grade, Verdict};
use crate::error::{ErrorKind, Result};
use crate::message::Message;
use crate::puzzle::{Board, Bounds, Move, Notation};
use crate::solver::Solver;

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
    /// As for any query. No answer causes one.
    pub fn check(&self, start: &Board, goal: &Board, answer: &Answer) -> Result<Grade> {
        let submission = answer.read(start.size());
        let bounds = self.distance_or_bounds(start, goal)?;
        let mut replay = Replay::default();
        let judgement = Judgement::new(start, goal, bounds, &submission, &mut replay);
        let mut detail = Message::default();
        let remaining = judgement.explain(self, &mut detail)?;
        Ok(Grade {
            verdict: judgement.verdict,
            shortest: judgement.shortest(),
            bounds: judgement.bounds,
            played: judgement.played(),
            remaining: remaining.and_then(Bounds::exact),
            detail,
            extracted: submission.extracted.clone(),
        })
    }
}

/// A [`Grade`] that owns nothing, and whose detail is worked out only if it is wanted.
pub(crate) struct Judgement<'a> {
    pub(crate) verdict: Verdict,
    /// `None` if the puzzle is unsolvable.
    pub(crate) bounds: Option<Bounds>,
    start: &'a Board,
    goal: &'a Board,
    /// Where the legal moves lead.
    end: Board,
    /// Whether that is the goal.
    arrives: bool,
    pub(super) submission: &'a Submission,
    /// `None` if there are no moves to grade.
    pub(super) replay: Option<&'a Replay>,
}

impl<'a> Judgement<'a> {
    pub(super) fn new(
        start: &'a Board,
        goal: &'a Board,
        bounds: Option<Bounds>,
        submission: &'a Submission,
        replay: &'a mut Replay,
    ) -> Self {
        let mut judgement = Self {
            verdict: Verdict::Unreadable,
            bounds,
            start,
            goal,
            end: *start,
            arrives: false,
            submission,
            replay: None,
        };
        if submission.unreadable.is_some() {
            return judgement;
        }
        // Empty moves beside a claim, as in `-1⇥`, are no attempt. On a solved board they are one.
        let is_an_attempt = |route: &&Route| match route {
            Route::Steps(steps) => {
                !steps.is_empty() || submission.claims.is_empty() || start == goal
            }
            Route::Boards(_) => true,
        };
        match submission.route.as_ref().filter(is_an_attempt) {
            Some(route) => judgement.judge_moves(route, replay),
            None if submission.claims.is_empty() => {}
            // Bounds that don't meet can refute a distance, but never prove one.
            None if bounds.is_some_and(|bounds| bounds.exact().is_none()) => {
                if judgement.false_claim().is_some() {
                    judgement.verdict = Verdict::Wrong;
                }
            }
            None => judgement.verdict = Verdict::Right,
        }
        if judgement.verdict.passes() && judgement.false_claim().is_some() {
            judgement.verdict = Verdict::Wrong;
        }
        judgement
    }

    fn judge_moves(&mut self, route: &Route, replay: &'a mut Replay) {
        let end = replay.play(route, self.start, &self.submission.style);
        self.arrives = end == *self.goal;
        let arrives = self.arrives && replay.illegal.is_none();
        // Boards among prose may show a try that was given up, and so are no answer unless they arrive.
        if !arrives && matches!(route, Route::Boards(path) if path.is_in_prose) {
            return;
        }
        let played = replay.moves.len();
        self.verdict = match self.bounds.filter(|_| arrives) {
            _ if replay.illegal.is_some() => Verdict::Illegal,
            None => Verdict::Incomplete,
            Some(bounds) if played > bounds.at_most().into() => Verdict::Longer,
            Some(bounds) => {
                // The answer is itself a proof that so many moves will do.
                self.bounds = Some(Bounds::new(bounds.at_least(), played as u16));
                let is_shortest = played == usize::from(bounds.at_least());
                if is_shortest { Verdict::Optimal } else { Verdict::Solved }
            }
        };
        self.end = end;
        self.replay = Some(replay);
    }

    /// The number of moves before any illegal one, if moves were graded.
    pub(crate) fn played(&self) -> Option<usize> {
        self.replay.map(|replay| replay.moves.len())
    }

    pub(super) fn false_claim(&self) -> Option<Claim> {
        self.submission.claims.iter().copied().find(|claim| !claim.fits(self.bounds))
    }

    /// The puzzle's distance, if it has one and that is known.
    pub(crate) fn shortest(&self) -> Option<u16> {
        self.bounds?.exact()
    }

    /// The part of the reply that was graded.
    pub(crate) fn extracted(&self) -> Option<&'a str> {
        self.submission.extracted.as_deref()
    }

    /// The notation in which moves that fail would solve the puzzle.
    pub(crate) fn other_notation(&self) -> Option<Notation> {
        let has_failed = matches!(self.verdict, Verdict::Illegal | Verdict::Incomplete);
        let Some(Route::Steps(steps)) = self.submission.route.as_ref().filter(|_| has_failed)
        else {
            return None;
        };
        let is_of_tiles = self.submission.style.notation == Notation::Tile;
        let mut board = *self.start;
        for step in steps {
            let direction =
                step.direction.filter(|_| step.mover.is_none() && step.tile.is_none())?;
            let direction = if is_of_tiles { direction } else { direction.opposite() };
            if !(0..step.times).all(|_| board.advance(direction)) {
                return None;
            }
        }
        (board == *self.goal).then_some(if is_of_tiles { Notation::Blank } else { Notation::Tile })
    }

    /// The distance that the moves leave.
    ///
    /// A wrong answer can lead to a board that is out of reach. So where no table bounds the search,
    /// it gets the fixed effort of a quick solver, which is exact near the goal.
    pub(super) fn remaining(&self, solver: &Solver) -> Result<Option<Bounds>> {
        if self.bounds.is_none() || self.replay.is_none() {
            Ok(None)
        } else if self.arrives {
            Ok(Some(0.into()))
        } else if self.played() == Some(0) {
            Ok(self.bounds)
        } else if self.goal.size().has_table_files() {
            in_time(solver.distance_or_bounds(&self.end, self.goal)).map(Option::flatten)
        } else {
            let quick = solver.clone().quick(true);
            in_time(quick.distance_or_bounds(&self.end, self.goal)).map(Option::flatten)
        }
    }

    /// The number of the first of these legal moves to leave a shortest path, given that one does.
    /// No later move can get back on one, so it is found by bisection.
    pub(super) fn first_detour(&self, solver: &Solver, moves: &[Move]) -> Result<Option<usize>> {
        let may_search = !solver.is_quick || self.goal.size().has_table_files();
        let Some(shortest) = self.shortest().filter(|_| may_search) else { return Ok(None) };
        let mut on_path = 0;
        let mut off_path = moves.len().min(usize::from(shortest) + 1);
        let mut last_on_path = *self.start;
        while on_path + 1 < off_path {
            let middle = on_path.midpoint(off_path);
            let mut board = last_on_path;
            for &step in &moves[on_path..middle] {
                board.advance(step);
            }
            match in_time(solver.oracle(self.goal).is_within(&board, shortest - middle as u16))? {
                Some(true) => {
                    on_path = middle;
                    last_on_path = board;
                }
                Some(false) => off_path = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(off_path))
    }
}

/// `None` if the time ran out. An answer can lead to a board that is out of reach, and that must
/// not stop a whole file.
fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::TimeLimit => Ok(None),
        result => result.map(Some),
    }
}
