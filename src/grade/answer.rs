//! An answer as a student or a model writes it: moves, a claimed distance, or both.

use std::fmt;

use super::extract::find_answer;
use super::steps::Steps;
use super::tokens;
use crate::error::excerpt;
use crate::input::number;
use crate::puzzle::{Board, Move};
use crate::style::{Notation, Style};

const UNSOLVABLE: [&str; 12] = [
    "-1",
    "-1.0",
    "unsolvable",
    "unsolveable",
    "not solvable",
    "no solution",
    "no solution exists",
    "impossible",
    "unreachable",
    "无解",
    "不可解",
    "无法到达",
];
/// What may come before a claim, in this order.
const CLAIM_LEADS: [&str; 8] =
    ["final ", "answer:", "the ", "this ", "puzzle ", "it ", "there ", "is "];

/// Someone's answer to a puzzle: moves, a claimed distance, or both. See
/// [`Solver::check`](crate::Solver::check).
///
/// Any text makes an answer. One that can't be read is graded
/// [`Unreadable`](crate::Verdict::Unreadable).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Answer {
    /// They are read when the puzzle is known, since tiles and boards mean nothing without it.
    parts: Vec<Part>,
    extract: bool,
}

#[derive(Clone, Debug)]
enum Part {
    Moves(String, Style),
    Distance(String),
}

impl Answer {
    /// An answer that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds moves, written as letters (`ulDR`), words (`['Up', 'Left']`), arrows, with repeat counts
    /// (`R2`), as tile numbers, or as the boards on the way. `unsolvable` is a claim, and so is a
    /// number before a tab.
    pub fn moves(mut self, text: &str, style: &Style) -> Self {
        self.parts.push(Part::Moves(text.into(), style.clone()));
        self
    }

    /// Adds a claimed distance: a number, or -1 or `unsolvable`. Empty text claims nothing.
    pub fn distance(mut self, text: &str) -> Self {
        self.parts.push(Part::Distance(text.into()));
        self
    }

    /// Whether the texts are whole replies, of which only what [`extract`](crate::extract) finds is graded.
    pub fn extract(self, extract: bool) -> Self {
        Self { extract, ..self }
    }

    pub(super) fn read(&self, start: &Board) -> Reading {
        let mut reading = Reading::new(self.extract);
        for part in &self.parts {
            match part {
                Part::Moves(text, style) => reading.add_moves(text, style, start),
                Part::Distance(text) => reading.add_distance(text),
            }
        }
        reading
    }
}

impl From<&[Move]> for Answer {
    fn from(moves: &[Move]) -> Self {
        let letters: String = moves.iter().map(|step| char::from(step.letter())).collect();
        Self::new().moves(&letters, &Style::new())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Distance(u64),
    Unsolvable,
}

/// What an answer says. One value serves for many answers in turn, to keep its memory.
#[derive(Default)]
pub(super) struct Reading {
    extract: bool,
    steps: Steps,
    has_steps: bool,
    pub(super) claims: Vec<Claim>,
    /// Why some of the text could not be read.
    pub(super) fault: Option<String>,
    /// The part of a reply that was read.
    pub(super) extracted: Option<String>,
}

impl Reading {
    pub(super) fn new(extract: bool) -> Self {
        Self { extract, ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.claims.clear();
        (self.has_steps, self.fault, self.extracted) = (false, None, None);
    }

    pub(super) fn steps(&self) -> Option<&Steps> {
        self.has_steps.then_some(&self.steps)
    }

    pub(super) fn add_moves(&mut self, text: &str, style: &Style, start: &Board) {
        let expects_numbers = style.notation == Notation::Numbers;
        self.add(text, expects_numbers, |reading, text| reading.read_moves(text, style, start));
    }

    pub(super) fn add_distance(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        self.add(text, true, |reading, text| {
            let claim = text.parse().ok().map(Claim::Distance);
            let claim = claim.or_else(|| read_claim(&tokens::plain(text)));
            reading.claims.push(claim.ok_or_else(|| format!("{} is no distance", excerpt(text)))?);
            Ok(())
        });
    }

    /// Runs `read` on the text or, if it is a reply, on its answer.
    fn add(
        &mut self,
        text: &str,
        expects_numbers: bool,
        read: impl FnOnce(&mut Self, &str) -> Result<(), String>,
    ) {
        let result = if !self.extract {
            read(self, text).map_err(|fault| match text.trim().contains([' ', '\n', '<', '：']) {
                true => fault + "; --extract grades the answer that a reply marks",
                false => fault,
            })
        } else if let Some(answer) = find_answer(text, expects_numbers) {
            let result = read(self, &answer);
            self.extracted = Some(answer);
            result
        } else {
            Err("the reply has nothing but thinking".into())
        };
        if let Err(fault) = result {
            self.fault = Some(fault);
        }
    }

    fn read_moves(&mut self, text: &str, style: &Style, start: &Board) -> Result<(), String> {
        self.has_steps = self.steps.read_letters(text, style);
        if self.has_steps {
            return Ok(());
        }
        let text = tokens::plain(text);
        let mut moves = text.as_str();
        // A claim may stand before the moves, as `bulk --solve` and contest judges print it.
        let is_on_two_lines = |(_, rest): &(&str, &str)| rest.contains(char::is_alphabetic);
        if let Some((claim, rest)) =
            moves.split_once('\t').or(moves.split_once('\n').filter(is_on_two_lines))
            && !rest.contains('\t')
            && let Some(claim) = read_claim(claim).filter(|claim| claim.is_plausible())
        {
            self.claims.push(claim);
            moves = rest;
        }
        if read_claim(moves) == Some(Claim::Unsolvable) {
            self.claims.push(Claim::Unsolvable);
        } else {
            self.steps.read(moves, style, start)?;
            self.has_steps = true;
        }
        Ok(())
    }
}

/// Reads [plain](tokens::plain) text as a distance, or as saying that there is none.
fn read_claim(text: &str) -> Option<Claim> {
    let is_padding = |c: char| c.is_whitespace() || "\"'`*[]{}()$\\!".contains(c);
    let mut text = text.trim_end_matches(|c| is_padding(c) || c == '.');
    for lead in CLAIM_LEADS {
        text = text.trim_start_matches(is_padding);
        text = text.strip_prefix(lead).unwrap_or(text);
    }
    let text = text.trim_start_matches(is_padding);
    if UNSOLVABLE.contains(&text) {
        return Some(Claim::Unsolvable);
    }
    let count = ["moves", "move", "steps", "步"].iter().find_map(|unit| text.strip_suffix(unit));
    let count = count.unwrap_or(text).trim_end_matches(is_padding);
    number(count)?.try_into().ok().map(Claim::Distance)
}

impl Claim {
    /// Whether it could be meant as a distance, where a board or a row of one might stand too.
    pub(super) fn is_plausible(self) -> bool {
        !matches!(self, Self::Distance(100..))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distance(distance) => write!(f, "the distance is {distance}"),
            Self::Unsolvable => f.write_str("the puzzle is unsolvable"),
        }
    }
}
