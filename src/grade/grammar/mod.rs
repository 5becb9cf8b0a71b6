//! Reads the answer that a text begins with. It knows the board's size, and never the board.
//!
//! ```text
//! answer = claim | count? (list | run) | boards | json
//! list   = (Item step remark?)+
//! run    = step (Separator* step)*
//! step   = Mover? Number? Direction Repeat? ("(" Swap Number ")")? | Number
//! ```
//!
//! Each rule has the file of its name. A list's lines are read by `item` and `table`, and a claim's
//! words by `unsolvable`. `lexer` turns text into the tokens of `token`.

mod blocks;
mod boards;
mod claim;
mod cursor;
mod item;
mod json;
mod lexer;
mod list;
mod run;
mod step;
mod table;
mod token;
mod unsolvable;

use std::ops::Range;

pub(super) use self::blocks::blocks;
pub(super) use self::boards::{BoardPath, path_in_prose};
pub(super) use self::claim::{Claim, holds_only_a_count};
pub(super) use self::json::{has_a_strong_key, is_answer_key, leading_json, read_json};
use self::lexer::Lines;
pub(super) use self::run::goes_on_with_then;
pub(super) use self::step::{Step, tiles_count_up};
pub(super) use self::token::Mover;
pub(super) use self::unsolvable::claims_unsolvable;
use crate::message::{Message, excerpt};
use crate::puzzle::{Blank, Move, Notation, Size, Style};

/// Why an answer is unreadable, for a person.
pub(super) type Reason = Message;

pub(super) const TWO_ANSWERS: &str = "it gives two answers, joined by \"or\"";

/// All that is known of the puzzle while an answer is read.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) size: Size,
    pub(super) blank: Option<Blank>,
    pub(super) notation: Notation,
    pub(super) wanted: Wanted,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Moves,
    Distance,
}

impl Setting {
    pub(super) fn new(size: Size, style: &Style, wanted: Wanted) -> Self {
        Self { size, blank: style.blank, notation: style.notation, wanted }
    }

    /// The numbers of the tiles, which count from 1 unless the blank is written as the last number.
    pub(super) fn tiles(self) -> Range<u32> {
        let count_from_zero =
            self.blank.is_some_and(|blank| blank.numbers_tiles_from_zero(self.size));
        let first = u32::from(!count_from_zero);
        first..first + self.size.tiles() as u32
    }

    fn is_tile(self, number: u32) -> bool {
        self.tiles().contains(&number)
    }

    /// Whether the blank can go one way so many times, and more than once.
    fn could_be_a_repeat(self, number: u32) -> bool {
        (2..self.size.rows().max(self.size.cols()) as u32).contains(&number)
    }

    /// Whether a number is small enough to be meant as a distance, and not as packed tiles or a row.
    pub(super) fn could_be_a_distance(self, number: u32) -> bool {
        number < if self.size.cells() <= 16 { 100 } else { 10_000 }
    }
}

/// How much of a text the answer takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// All of it.
    Whole,
    /// The inside of a tag or a box. A remark may follow the answer.
    Enclosed,
    /// The rest of a reply, after a label. An empty line ends a run, and no moves are no answer.
    AfterLabel,
    /// The same, from the start of a paragraph that has no label.
    Paragraph,
}

impl Extent {
    /// Whether nothing but the grammar says where the answer ends.
    fn is_open(self) -> bool {
        matches!(self, Self::AfterLabel | Self::Paragraph)
    }
}

/// An answer that has been read: a way to the goal, a claim, or both.
#[derive(Default)]
pub(super) struct Parsed {
    pub(super) route: Option<Route>,
    pub(super) claim: Option<Claim>,
    /// Where it ends in the text, and any remark begins.
    pub(super) end: usize,
}

pub(super) enum Route {
    Steps(Vec<Step>),
    Boards(BoardPath),
}

impl Parsed {
    fn of_steps(steps: Vec<Step>, end: usize) -> Self {
        Self { route: Some(Route::Steps(steps)), claim: None, end }
    }

    pub(super) fn of_claim(claim: Claim, end: usize) -> Self {
        Self { route: None, claim: Some(claim), end }
    }

    /// Its steps, of which a claim and a path of boards have none.
    pub(super) fn steps(&self) -> &[Step] {
        match &self.route {
            Some(Route::Steps(steps)) => steps,
            _ => &[],
        }
    }

    pub(super) fn has_directions(&self) -> bool {
        self.steps().iter().any(|step| step.direction.is_some())
    }
}

/// Reads the answer at the start of `text`.
pub(super) fn parse(text: &str, extent: Extent, setting: Setting) -> Result<Parsed, Reason> {
    if let Some(steps) = only_letters(text.trim_start_matches('*').trim(), setting) {
        return Ok(Parsed::of_steps(steps, text.len()));
    }
    let parsed = match (json::leading_json(text), setting.wanted) {
        (Some(json), _) => Parsed { end: json.end, ..read_json(&text[json], setting)? },
        (None, Wanted::Moves) => moves_or_claim(text, extent, setting)?,
        (None, Wanted::Distance) => claim::distance(text)?,
    };
    let remark = &text[parsed.end..];
    if extent == Extent::Whole && remark.contains(char::is_alphanumeric) {
        return Err(format!("{} follows the answer", excerpt(remark)).into());
    }
    Ok(parsed)
}

/// Most answers are one word of letters, such as `drr`, which needs no lexer.
fn only_letters(text: &str, setting: Setting) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let is_wanted = setting.wanted == Wanted::Moves && !text.is_empty();
    (is_wanted && read_letters(text.as_bytes(), &mut steps)).then_some(steps)
}

/// Fills `steps` from a text that is nothing but letters such as `drr`, and returns whether it is.
#[inline]
pub(super) fn read_letters(text: &[u8], steps: &mut Vec<Step>) -> bool {
    steps.clear();
    for &letter in text {
        let Some(direction) = Move::from_letter(letter.into()) else { return false };
        steps.push(Step::towards(direction));
    }
    true
}

fn moves_or_claim(text: &str, extent: Extent, setting: Setting) -> Result<Parsed, Reason> {
    if let Some(claim) = claim::minus_one(text) {
        return Ok(claim);
    }
    let (claim, start) = claim::leading_distance(text, setting)?;
    let mut lines = Lines::new(text);
    lines.at = start;
    let steps = steps(&mut lines, extent, setting);

    // The cells of boards may read as tiles too, so only directions rule out a path.
    if !steps.as_ref().is_ok_and(Parsed::has_directions) {
        // A mistyped board spoils a path, and is a reason to prefer the tiles if they can be read.
        let is_a_path = |path: &BoardPath| steps.is_err() || path.boards.iter().all(Result::is_ok);
        match boards::path(text[start..].trim_start_matches('*'), setting) {
            Some(Ok(path)) if is_a_path(&path) => {
                return Ok(Parsed { route: Some(Route::Boards(path)), claim, end: text.len() });
            }
            Some(Err(reason)) if steps.is_err() => return Err(reason),
            _ => {}
        }
    }
    match steps {
        Ok(parsed) => Ok(Parsed { claim, ..parsed }),
        Err(reason) => claim::unsolvable(text).ok_or(reason),
    }
}

/// `count? (list | run)`
fn steps(lines: &mut Lines<'_>, extent: Extent, setting: Setting) -> Result<Parsed, Reason> {
    if list::begins_here(*lines) {
        list::read(lines, setting)
    } else {
        run::read(lines, extent, setting)
    }
}
