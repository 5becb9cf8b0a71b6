//! Grades an answer by replaying it.

use std::fmt;

use super::answer::{Answer, Claim, Steps};
use super::verdict::{Grade, Verdict};
use crate::error::Result;
use crate::puzzle::{Board, Move};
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
    pub fn check(&self, start: &Board, goal: &Board, answer: &Answer) -> Result<Grade> {
        let shortest = self.distance(start, goal)?;
        let bare =
            |verdict, detail| Grade { verdict, shortest, played: None, remaining: None, detail };
        if let Some(fault) = &answer.fault {
            return Ok(bare(Verdict::Unreadable, fault.clone()));
        }
        let truth = shortest.map_or(Claim::Unsolvable, |distance| Claim::Distance(distance.into()));
        let falsehood = answer.claims.iter().find(|&&claim| claim != truth);
        let correction =
            falsehood.map(|claim| format!("the answer says that {claim}, but {truth}"));

        // No moves at all are what goes with a claim, unless they solve the puzzle.
        let steps = answer.steps.as_ref();
        let Some(steps) =
            steps.filter(|s| !s.is_empty() || answer.claims.is_empty() || start == goal)
        else {
            return Ok(match correction {
                Some(correction) => bare(Verdict::Wrong, correction),
                None if answer.claims.is_empty() => {
                    bare(Verdict::Unreadable, "there is no answer".into())
                }
                None => bare(Verdict::Right, truth.to_string()),
            });
        };
        let mut grade = self.grade_moves(start, goal, shortest, steps)?;
        if let Some(correction) = correction.filter(|_| grade.verdict.passes()) {
            (grade.verdict, grade.detail) =
                (Verdict::Wrong, format!("the moves solve it; {correction}"));
        }
        Ok(grade)
    }

    fn grade_moves(
        &self,
        start: &Board,
        goal: &Board,
        shortest: Option<u8>,
        steps: &Steps,
    ) -> Result<Grade> {
        let (path, illegal) = steps.replay(start);
        let (played, end) = (path.len() - 1, path[path.len() - 1]);
        let remaining = self.distance(&end, goal)?;
        let (verdict, mut detail) = match (illegal, shortest.map(usize::from), remaining) {
            (Some(why), ..) => (Verdict::Illegal, format!("move {} {why}", played + 1)),
            (None, Some(shortest), Some(0)) if played == shortest => {
                (Verdict::Optimal, moves(played))
            }
            (None, Some(shortest), Some(0)) => {
                let wasted = played.saturating_sub(shortest);
                (
                    Verdict::Longer,
                    format!("{}, where {shortest} would do: {wasted} wasted", moves(played)),
                )
            }
            (None, _, Some(left)) => (
                Verdict::Incomplete,
                format!("after {}, the goal is {} away", moves(played), moves(left.into())),
            ),
            (None, _, None) => (Verdict::Incomplete, Claim::Unsolvable.to_string()),
        };
        if let (Verdict::Longer | Verdict::Incomplete, Some(shortest)) = (verdict, shortest) {
            for (number, board) in path.iter().enumerate().skip(1) {
                if self.distance(board, goal)?.map(usize::from)
                    != usize::from(shortest).checked_sub(number)
                {
                    detail += &format!("; move {number} was the first to leave a shortest path");
                    break;
                }
            }
        }
        if let (false, Steps::Directions { moves, of_tile }) = (verdict.passes(), steps) {
            let (path, illegal) =
                Steps::Directions { moves: moves.clone(), of_tile: !of_tile }.replay(start);
            if illegal.is_none() && path.last() == Some(goal) {
                let other = if *of_tile { "blank" } else { "tile" };
                detail += &format!("; as moves of the {other} they solve it (--notation {other})");
            }
        }
        Ok(Grade { verdict, shortest, played: Some(played), remaining, detail })
    }
}

impl Steps {
    fn is_empty(&self) -> bool {
        matches!(self, Self::Directions { moves, .. } if moves.is_empty())
    }

    /// The boards on the way, from the start, and what is wrong with the move after the last.
    fn replay(&self, start: &Board) -> (Vec<Board>, Option<String>) {
        let mut path = vec![*start];
        let mut advance = |next: &dyn Fn(&Board) -> Option<Board>| {
            next(&path[path.len() - 1]).map(|board| path.push(board)).is_some()
        };
        let illegal = match self {
            Self::Directions { moves, of_tile: false } => moves
                .iter()
                .find(|&&step| !advance(&|board| board.play(step)))
                .map(|step| format!("({step}) takes the blank off the board")),
            Self::Directions { moves, of_tile: true } => moves
                .iter()
                .find(|&&step| !advance(&|board| board.play(step.opposite())))
                .map(|step| format!("({step}) finds no tile that can go that way")),
            Self::Tiles { numbers, zero_based } => {
                let shift = u8::from(*zero_based == Some(start.size().tiles()));
                tile_numbers(numbers, start)
                    .find(|number| {
                        !advance(&|board| {
                            slide(board, number.parse::<u8>().ok()?.checked_add(shift)?)
                        })
                    })
                    .map(|number| format!("({number}) names no tile beside the blank"))
            }
        };
        (path, illegal)
    }
}

/// Where every tile has one digit, `568` is three moves.
fn tile_numbers<'a>(numbers: &'a [String], board: &Board) -> impl Iterator<Item = &'a str> {
    let is_packed = numbers.len() == 1 && board.size().tiles() < 10;
    numbers.iter().flat_map(move |number| number.split_inclusive(move |_| is_packed))
}

fn slide(board: &Board, tile: u8) -> Option<Board> {
    Move::ALL
        .into_iter()
        .filter_map(|step| board.play(step))
        .find(|next| next.cells()[board.blank()] == tile)
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distance(distance) => write!(f, "the distance is {distance}"),
            Self::Unsolvable => f.write_str("the puzzle is unsolvable"),
        }
    }
}
