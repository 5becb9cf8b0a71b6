//! An answer as a student or a model writes it: moves, a claimed distance, or both.

use super::moves::claim::Claim;
use super::moves::{Context, Extent, Said, Steps, Wanted};
use super::reply::{self, Extraction, Found, Reply};
use crate::puzzle::{Board, Move};
use crate::style::Style;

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
    extraction: Extraction,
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
    /// (`R2`), as tiles (`4 7 8`, `slide 4 up`), or as the boards on the way. `unsolvable` is a claim,
    /// and so is a number before a tab. Chat messages or an API's response, as JSON, stand for the
    /// text of the last assistant message.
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
    pub fn extract(mut self, extract: bool) -> Self {
        self.extraction.is_on = extract;
        self
    }

    /// Takes the texts for whole replies in which only `marker` marks the answer: a tag such as
    /// `<answer>`, `\boxed`, three backticks, or any other text as a label.
    ///
    /// ```
    /// use jiugong::{Answer, Solver, Style, Verdict};
    ///
    /// let answer = Answer::new().moves("Answer: R", &Style::new()).marker("####");
    /// let grade = Solver::new().check(&"1234567.8".parse()?, &"12345678.".parse()?, &answer)?;
    /// assert_eq!(grade.verdict, Verdict::Unreadable);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn marker(mut self, marker: &str) -> Self {
        self.extraction.marker = Some(marker.into());
        self
    }

    pub(super) fn read(&self, start: &Board, goal: &Board) -> Reading {
        let mut reading = Reading::new(&self.extraction);
        for part in &self.parts {
            match part {
                Part::Moves(text, style) => {
                    reading.add_moves(Reply::Text(text), Context { style, start, goal });
                }
                Part::Distance(text) => reading.add_distance(Reply::Text(text)),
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

/// What an answer says. One value serves for many answers in turn, to keep its memory.
#[derive(Default)]
pub(super) struct Reading {
    extraction: Extraction,
    steps: Steps,
    has_steps: bool,
    pub(super) claims: Vec<Claim>,
    /// Why some of the text could not be read.
    pub(super) fault: Option<String>,
    /// The part of a reply that was read.
    pub(super) extracted: Option<String>,
}

impl Reading {
    pub(super) fn new(extraction: &Extraction) -> Self {
        Self { extraction: extraction.clone(), ..Self::default() }
    }

    pub(super) fn clear(&mut self) {
        self.claims.clear();
        (self.has_steps, self.fault, self.extracted) = (false, None, None);
    }

    pub(super) fn steps(&self) -> Option<&Steps> {
        self.has_steps.then_some(&self.steps)
    }

    pub(super) fn add_moves(&mut self, reply: Reply<'_>, context: Context<'_>) {
        self.has_steps =
            !self.extraction.applies() && self.steps.read_letters(reply.bare(), context.style);
        if !self.has_steps {
            self.add(reply, Wanted::Moves(context));
        }
    }

    pub(super) fn add_distance(&mut self, reply: Reply<'_>) {
        match reply.bare().parse() {
            Ok(distance) if !self.extraction.applies() => {
                self.claims.push(Claim::Distance(distance));
            }
            _ if reply.is_empty() => {}
            _ => self.add(reply, Wanted::Distance),
        }
    }

    fn add(&mut self, reply: Reply<'_>, wanted: Wanted<'_>) {
        let Found { text, said, .. } = match self.extraction.applies() {
            true => reply::find(reply, self.extraction.marker.as_deref(), wanted),
            false => Found::bare(read_whole(reply, wanted)),
        };
        self.extracted = text.or(self.extracted.take());
        match said {
            Ok(Said { steps, claim, .. }) => {
                self.claims.extend(claim);
                if let Some(steps) = steps {
                    (self.steps, self.has_steps) = (steps, true);
                }
            }
            Err(why) => self.fault = Some(why),
        }
    }
}

/// Reads a reply that must be an answer and nothing else.
fn read_whole(reply: Reply<'_>, wanted: Wanted<'_>) -> Result<Said, String> {
    let text = reply.body()?.text();
    wanted.read(&text, Extent::Whole).map_err(|fault| {
        match text.trim().contains([' ', '\n', '<', '：']) {
            true => fault.why + "; --extract grades the answer that a reply marks",
            false => fault.why,
        }
    })
}
