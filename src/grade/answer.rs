//! An answer as a student or a model writes it: moves, a claimed distance, or both.

use super::grammar::{self, Claim, Reason, Route, Setting, Step, Wanted};
use super::reply::{self, Extraction, Reply};
use crate::puzzle::{Move, Size, Style};

/// Someone's answer to a puzzle: moves, a claimed distance, or both. See
/// [`Solver::check`](crate::Solver::check).
///
/// Any text makes an answer. One that can't be read is graded
/// [`Unreadable`](crate::Verdict::Unreadable).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Answer {
    /// The texts are read once the size is known, which tells tiles from boards and from repeats.
    moves: Option<String>,
    distance: Option<String>,
    style: Style,
    extraction: Extraction,
}

impl Answer {
    /// An answer that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the moves, written as letters (`ulDR`), words (`['Up', 'Left']`), arrows, with repeat counts
    /// (`R2`), as tiles (`4 7 8`, `slide 4 up`), or as the boards on the way. `unsolvable` is a claim,
    /// and so is a number before a tab. Chat messages or an API's response, as JSON, stand for the
    /// text of the last assistant message.
    pub fn moves(mut self, text: &str, style: &Style) -> Self {
        self.moves = Some(text.into());
        self.style = style.clone();
        self
    }

    /// Sets a claimed distance: a number, or -1 or `unsolvable`. Empty text claims nothing.
    pub fn distance(mut self, text: &str) -> Self {
        self.distance = Some(text.into());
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

    pub(super) fn read(&self, size: Size) -> Submission {
        let mut submission = Submission::new(&self.extraction, &self.style);
        if let Some(distance) = &self.distance {
            submission.add_distance(Reply::Text(distance), size);
        }
        if let Some(moves) = &self.moves {
            submission.add_moves(Reply::Text(moves), size);
        }
        submission
    }
}

impl From<&[Move]> for Answer {
    fn from(moves: &[Move]) -> Self {
        let letters: String = moves.iter().map(|step| char::from(step.letter())).collect();
        Self::new().moves(&letters, &Style::new())
    }
}

/// An answer that has been read. One value serves many answers in turn, to keep its memory.
pub(super) struct Submission {
    extraction: Extraction,
    pub(super) style: Style,
    pub(super) route: Option<Route>,
    pub(super) claims: Vec<Claim>,
    /// Why some of the text could not be read.
    pub(super) unreadable: Option<Reason>,
    /// The part of a reply that was read.
    pub(super) extracted: Option<String>,
    /// The memory of the last answer's steps.
    spare_steps: Vec<Step>,
}

impl Submission {
    pub(super) fn new(extraction: &Extraction, style: &Style) -> Self {
        Self {
            extraction: extraction.clone(),
            style: style.clone(),
            route: None,
            claims: Vec::new(),
            unreadable: None,
            extracted: None,
            spare_steps: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        if let Some(Route::Steps(steps)) = self.route.take() {
            self.spare_steps = steps;
        }
        self.claims.clear();
        self.unreadable = None;
        self.extracted = None;
    }

    pub(super) fn add_moves(&mut self, reply: Reply<'_>, size: Size) {
        if self.extraction.applies() || !self.take_letters(reply.bare().as_bytes()) {
            self.add(reply, Setting::new(size, &self.style, Wanted::Moves));
        }
    }

    /// Takes a text that is nothing but letters such as `drr`, without an allocation, and returns
    /// whether it was.
    pub(super) fn take_letters(&mut self, text: &[u8]) -> bool {
        let are_letters = grammar::read_letters(text, &mut self.spare_steps);
        if are_letters {
            self.route = Some(Route::Steps(std::mem::take(&mut self.spare_steps)));
        }
        are_letters
    }

    pub(super) fn add_distance(&mut self, reply: Reply<'_>, size: Size) {
        // Most distances are a bare number, which needs no grammar.
        match reply.bare().parse() {
            Ok(distance) if self.extraction.marker.is_none() => {
                self.claims.push(Claim::Distance(distance));
                self.extracted = self.extraction.is_on.then(|| reply.bare().into());
            }
            _ if reply.is_empty() => {}
            _ => self.add(reply, Setting::new(size, &self.style, Wanted::Distance)),
        }
    }

    fn add(&mut self, reply: Reply<'_>, setting: Setting) {
        let found = reply::read(reply, &self.extraction, setting);
        self.extracted = found.text.or(self.extracted.take());
        match found.parsed {
            Ok(parsed) => {
                self.claims.extend(parsed.claim);
                self.route = parsed.route;
            }
            Err(reason) => self.unreadable = Some(reason),
        }
    }
}
