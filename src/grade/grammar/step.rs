//! One step, and what the numbers in an answer's steps mean.
//!
//! ```text
//! step = Mover? Number? Direction Repeat? ("(" Swap Number ")")? | Number
//! ```

use super::cursor::TokenCursor;
use super::token::{Mover, Spelling, TokenKind};
use super::{Reason, Setting, TWO_ANSWERS};
use crate::puzzle::{Move, Notation};
use crate::remedy::Remedy;

/// A move as an answer states it. It has a direction, a tile or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::grade) struct Step {
    pub(in crate::grade) direction: Option<Move>,
    /// The tile that slides, as the answer numbers it.
    pub(in crate::grade) tile: Option<u32>,
    /// Whose direction it is. If the step doesn't say, the notation does.
    pub(in crate::grade) mover: Option<Mover>,
    pub(in crate::grade) times: u32,
}

impl Step {
    pub(in crate::grade) fn towards(direction: Move) -> Self {
        Self { direction: Some(direction), tile: None, mover: None, times: 1 }
    }

    pub(super) fn of_tile(tile: u32) -> Self {
        Self { direction: None, tile: Some(tile), mover: None, times: 1 }
    }
}

/// A step as it is written. Its number is taken for a tile until [`resolve`] has seen all the steps.
#[derive(Clone, Copy)]
pub(super) struct WrittenStep {
    pub(super) step: Step,
    spelling: Option<Spelling>,
    number: NumberStyle,
    /// Whether a word says that something moves, as in `swap with 7`.
    pub(super) has_verb: bool,
}

/// How a step's number is written, which limits what it can mean.
#[derive(Clone, Copy, PartialEq)]
enum NumberStyle {
    None,
    /// `tile 2 down` or `slide 2 down`, which is a tile for certain.
    Named,
    /// `2D`.
    Touching,
    /// `2 down`.
    Bare,
}

impl WrittenStep {
    pub(super) fn is_a_letter(&self) -> bool {
        self.spelling == Some(Spelling::Letter)
    }

    /// Whether it is more than a number.
    pub(super) fn says_that_something_moves(&self) -> bool {
        self.step.direction.is_some() || self.has_verb
    }

    /// Whether two steps are written in the same way, and so can belong to one answer.
    pub(super) fn is_spelled_like(&self, other: &Self) -> bool {
        let has_spaced_number =
            |step: &Self| matches!(step.number, NumberStyle::Named | NumberStyle::Bare);
        self.spelling == other.spelling && has_spaced_number(self) == has_spaced_number(other)
    }

    /// Whether its number, taken alone, could be a tile or a repeat: `2D` or `2 down`.
    fn has_an_ambiguous_number(&self) -> bool {
        self.step.direction.is_some()
            && matches!(self.number, NumberStyle::Touching | NumberStyle::Bare)
    }
}

impl TokenCursor<'_> {
    /// Reads the step that begins here. If none does, the cursor stays.
    pub(super) fn step(&mut self, setting: Setting) -> Result<Option<WrittenStep>, Reason> {
        let mut after = *self;
        let mut written = after.subject(setting);
        let is_a_swap_with_a_tile = written.number == NumberStyle::Named
            && self.rest()[..after.at - self.at].iter().any(|token| token.kind == TokenKind::Swap);
        // In `swap with the 1 to the right`, the direction only says where the tile is.
        if is_a_swap_with_a_tile || !after.direction(&mut written) {
            if written.step.tile.is_none() {
                return Ok(None);
            }
            written.step.mover = None;
        } else {
            after.repeat(&mut written, setting)?;
        }
        after.remark_in_parentheses(&mut written, setting)?;
        *self = after;
        Ok(Some(written))
    }

    /// `Mover? Number?`, among any fillers: `move the blank`, `slide tile 4 to the`, `swap 0 and 4`.
    fn subject(&mut self, setting: Setting) -> WrittenStep {
        use TokenKind::{Colon, Move, Number, Open, Pointer, Slide, Swap, Then};
        let step = Step { direction: None, tile: None, mover: None, times: 1 };
        let mut written =
            WrittenStep { step, spelling: None, number: NumberStyle::None, has_verb: false };
        let mut names_a_tile = false;
        let mut is_a_swap = false;
        while let Some(kind) = self.peek() {
            let step = &mut written.step;
            let has_number = step.tile.is_some();
            match kind {
                // 0 is the blank in `move 0` and `0 up`. A lone 0 is a cell of a board.
                Number(0) if !setting.is_tile(0) && (written.has_verb || !has_number) => {
                    let is_subject = written.has_verb
                        || step.mover.is_some()
                        || self.nth(1).is_some_and(TokenKind::is_direction);
                    if !is_subject {
                        break;
                    }
                    step.mover.get_or_insert(Mover::Blank);
                }
                Number(number) if !has_number => step.tile = Some(number),
                TokenKind::Mover(mover) => {
                    names_a_tile |= mover == Mover::Tile;
                    // The first one counts, as in `the blank tile` and `slide 4 into the gap`.
                    if !has_number {
                        step.mover.get_or_insert(mover);
                    }
                }
                // In a swap, a direction is the blank's. But `tile 4 swaps` has named its mover.
                Swap if !has_number || step.mover != Some(Mover::Tile) => {
                    is_a_swap = true;
                    step.mover = Some(Mover::Blank);
                }
                Slide => names_a_tile = true,
                // `swap the blank and 4`
                Then if is_a_swap && !has_number => {}
                // `blank → up` and `Action: up`
                Colon | Pointer if !has_number && (step.mover.is_some() || written.has_verb) => {}
                // `the blank (0)`
                Open if step.mover == Some(Mover::Blank) && !has_number && !is_a_swap => {
                    match self.parenthesized() {
                        Some(inside) if !inside.iter().any(|token| token.kind.is_direction()) => {
                            self.at += inside.len() + 1;
                        }
                        _ => break,
                    }
                }
                kind if kind.is_filler() => {}
                _ => break,
            }
            written.has_verb |= matches!(kind, Slide | Swap | Move);
            self.at += 1;
        }
        if written.step.tile.is_some() {
            written.number = if names_a_tile || is_a_swap {
                NumberStyle::Named
            } else if self.touches() && self.is_at_a_direction() {
                NumberStyle::Touching
            } else {
                NumberStyle::Bare
            };
        }
        written
    }

    /// Reads the direction, if one comes. A tile may be set apart from it, as in `7-down`,
    /// `(7, D)` and `7 → down`.
    fn direction(&mut self, written: &mut WrittenStep) -> bool {
        use TokenKind::{Comma, Direction, Hyphen, Pointer};
        let has_tile = written.step.tile.is_some();
        let gap = usize::from(has_tile && matches!(self.peek(), Some(Hyphen | Comma | Pointer)));
        let Some(Direction(direction, spelling)) = self.nth(gap) else { return false };
        self.at += gap + 1;
        written.step.direction = Some(direction);
        written.spelling = Some(spelling);
        if has_tile {
            written.step.mover.get_or_insert(Mover::Tile);
        }
        true
    }

    /// `R2`, `right x2` or `right twice`.
    fn repeat(&mut self, written: &mut WrittenStep, setting: Setting) -> Result<(), Reason> {
        use TokenKind::{Close, Count, Filler, FullStop, Number, Repeat};
        let has_number = written.number != NumberStyle::None;
        let is_touching = self.touches();
        let mut after = *self;
        after.skip_while(|kind| kind == Filler);
        // A number that isn't alone begins a board, or numbers the next item: `1. down 2. right`.
        let is_lone = !matches!(
            (after.nth(1), after.nth(2)),
            (Some(Number(_)), _) | (Some(FullStop | Close), Some(_))
        );
        written.step.times = match after.peek() {
            Some(Repeat(times)) => times,
            Some(Number(times)) if is_touching && after.at == self.at && !has_number => times,
            // `right 2` and `right 2 moves`
            Some(Number(number) | Count(number))
                if !has_number && is_lone && setting.could_be_a_repeat(number) =>
            {
                let reason =
                    format!("{number} may repeat the move before it, or mean something else");
                return Err(reason.into());
            }
            _ => return Ok(()),
        };
        if written.step.times == 0 {
            return Err("a move is repeated 0 times".into());
        }
        self.at = after.at + 1;
        Ok(())
    }

    /// `(swap with 4)` names the step's tile, and `(x2)` repeats it. Any other remark is passed.
    fn remark_in_parentheses(
        &mut self,
        written: &mut WrittenStep,
        setting: Setting,
    ) -> Result<(), Reason> {
        let Some(inside) = self.parenthesized() else { return Ok(()) };
        let Some(first) = inside.first() else { return Ok(()) };
        let kinds = || inside.iter().map(|token| token.kind);
        match first.kind {
            // The caller has a use for these: a count, or the number of the next item.
            TokenKind::Count(_) | TokenKind::Number(_) if inside.len() == 1 => return Ok(()),
            TokenKind::Repeat(times @ 1..) => written.step.times = times,
            TokenKind::Swap if !kinds().any(|kind| kind == TokenKind::Other) => {
                let swap = Self { at: self.at + 1, ..*self }.subject(setting);
                written.step.tile = written.step.tile.or(swap.step.tile);
            }
            // `DDL (tile moves)` changes the meaning of the steps before it.
            TokenKind::Mover(Mover::Tile)
                if setting.notation != Notation::Tile && kinds().skip(1).eq([TokenKind::Moves]) =>
            {
                let reason = Reason::from("a remark says that the tiles move (");
                return Err(reason.remedy(Remedy::Notation(Notation::Tile.to_string()), ")"));
            }
            // `DRR (or RDR)`
            TokenKind::Other if (Self { at: self.at + 1, ..*self }).is_at_or() => {
                return Err(TWO_ANSWERS.into());
            }
            _ => {}
        }
        self.at += inside.len() + 2;
        Ok(())
    }
}

/// Decides, once for the whole answer, whether the numbers before its directions are tiles or repeats.
///
/// | steps | the numbers are |
/// |---|---|
/// | `4U 7L 8L`, `4 up, 7 left`, `slide 2 up` | tiles: they are named so, or no row is that long |
/// | `1D 2R`, `D 2R` | repeats, as in run-length notation |
/// | `2 down, 1 right`, `down, 7 left` | unknown, so the answer is unreadable |
/// | `1 down, 2 right, 3 right` | unknown too, since they may number the steps |
pub(super) fn resolve(written: &[WrittenStep], setting: Setting) -> Result<Vec<Step>, Reason> {
    if may_be_numbered(written) {
        return Err("its numbers may be tiles, or count its steps".into());
    }
    let ambiguous = || written.iter().filter(|written| written.has_an_ambiguous_number());
    let numbers = || ambiguous().filter_map(|written| written.step.tile);
    let all_have_one = written.iter().all(|written| written.number != NumberStyle::None);
    let could_be_repeats = numbers().all(|number| number == 1 || setting.could_be_a_repeat(number));
    let are_the_blanks = ambiguous().any(|written| written.step.mover == Some(Mover::Blank));
    let are_tiles = all_have_one && !could_be_repeats && !are_the_blanks;
    let are_repeats = !are_tiles
        && ambiguous().all(|written| written.number == NumberStyle::Touching)
        && numbers().all(|number| number > 0);
    if let Some(number) = numbers().next().filter(|_| !are_tiles && !are_repeats) {
        return Err(format!("{number} may be a tile or a repeat count").into());
    }

    let mut mover = None;
    let to_step = |written: &WrittenStep| {
        let mut step = written.step;
        if are_repeats && written.has_an_ambiguous_number() {
            step.times = step.tile.take().unwrap_or(1);
            step.mover = None;
        }
        // In `move the blank up, then left`, the blank moves both times.
        if written.number == NumberStyle::None {
            mover = step.mover.or(mover);
            step.mover = mover;
        }
        step
    };
    Ok(written.iter().map(to_step).collect())
}

/// Whether the steps are directions after bare numbers that count up from 1.
fn may_be_numbered(written: &[WrittenStep]) -> bool {
    let is_after_a_bare_number = |written: &WrittenStep| {
        written.number == NumberStyle::Bare && written.step.direction.is_some()
    };
    written.len() > 1
        && written.iter().all(is_after_a_bare_number)
        && tiles_count_up(written.iter().map(|written| &written.step))
}

/// Whether the steps name the tiles 1, 2, 3 and so on, as the numbers of items or columns would.
pub(in crate::grade) fn tiles_count_up<'a>(steps: impl IntoIterator<Item = &'a Step>) -> bool {
    steps.into_iter().zip(1..).all(|(step, number)| step.tile == Some(number))
}
