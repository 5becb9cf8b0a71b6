//! Steps that follow one another: `DRR`, `down → right → right` or `4, 7, 8`.
//!
//! A run ends at a full stop after several moves, at the next label, or before the first line or
//! sentence that holds another word.

use super::cursor::TokenCursor;
use super::lexer::{Line, Lines, tokenize};
use super::list;
use super::step::{Step, WrittenStep, resolve};
use super::token::{Token, TokenKind};
use super::{Extent, Parsed, Reason, Setting};
use crate::grade::prose;

/// The steps of one sentence, or of a line that has no full stop.
#[derive(Default)]
struct Sentence {
    steps: Vec<WrittenStep>,
    /// The number of moves that it says there are.
    count: Option<u32>,
    /// Whether nothing after it belongs to the run.
    ends_the_run: bool,
    has_full_stop: bool,
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    extent: Extent,
    setting: Setting,
) -> Result<Parsed, Reason> {
    let mut run =
        RunReader { setting, extent, steps: Vec::new(), count: None, last_len: 0, end: lines.at };
    let mut is_beside_its_label = false;
    while let Some(line) = lines.next() {
        // Steps that have a line each may have a paragraph each. But `Answer: R` is all there is.
        let may_be_spaced = run.last_len <= 1 && !is_beside_its_label;
        let ends_a_paragraph = line.is_empty() && extent.is_open() && !may_be_spaced;
        if ends_a_paragraph || !run.take_line(&line)? {
            break;
        }
        is_beside_its_label |=
            extent == Extent::AfterLabel && line.start == 0 && !run.steps.is_empty();
        // `3 moves:` may stand over a list.
        if run.steps.is_empty() && run.count.is_some() && list::begins_here(*lines) {
            return list::read(lines, setting);
        }
    }
    run.finish()
}

struct RunReader {
    setting: Setting,
    extent: Extent,
    steps: Vec<WrittenStep>,
    count: Option<u32>,
    /// The number of steps in the last sentence that had any.
    last_len: usize,
    end: usize,
}

impl RunReader {
    /// Takes the sentences of a line, and returns whether the run may go on after it.
    fn take_line(&mut self, line: &Line<'_>) -> Result<bool, Reason> {
        let mut cursor = TokenCursor::new(line);
        while cursor.peek().is_some() {
            let start = cursor;
            let sentence = match sentence(&mut cursor, self.setting) {
                Ok(sentence) if self.is_continued_by(&sentence) => sentence,
                Err(reason) if self.steps.is_empty() => return Err(reason),
                _ => return self.check_is_complete_before(start).map(|()| false),
            };
            self.count = sentence.count.or(self.count);
            self.end = match cursor.rest() {
                [] => line.end(),
                [next, ..] => line.start + next.span.start,
            };
            if !sentence.steps.is_empty() {
                self.last_len = sentence.steps.len();
                self.steps.extend(sentence.steps);
            }
            // `Up. Left.` goes on after a full stop, and `Up, left.` doesn't.
            let is_closed = sentence.has_full_stop && self.last_len > 1;
            if sentence.ends_the_run || is_closed && self.extent != Extent::Whole {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `Up, left` under `UL` says the same again, and adds nothing.
    fn is_continued_by(&self, sentence: &Sentence) -> bool {
        match (self.steps.last(), sentence.steps.first()) {
            (Some(last), Some(next)) => last.is_spelled_like(next),
            _ => true,
        }
    }

    /// Steps that come one to a line may go on in a line that can't be read, or after a drawn board.
    /// To grade those before it would be to grade a part of the answer.
    fn check_is_complete_before(&self, mut next: TokenCursor<'_>) -> Result<(), Reason> {
        let Some(last) = self.steps.last() else { return Ok(()) };
        if last.step.direction.is_none() && next.line.is_wordless() {
            return Err("its numbers are the rows of a board, and no tiles".into());
        }
        if self.last_len > 1 {
            return Ok(());
        }
        let is_a_drawing = next.line.is_wordless() && self.extent.is_open();
        next.skip_while(TokenKind::is_separator);
        let step = next.step(self.setting).ok().flatten();
        if is_a_drawing || step.is_some_and(|step| step.is_spelled_like(last)) {
            return Err("its steps may go on among other text".into());
        }
        Ok(())
    }

    fn finish(self) -> Result<Parsed, Reason> {
        let Self { setting, extent, count, end, .. } = self;
        let mut steps = resolve(&self.steps, setting)?;
        if let Some(lone) = steps.iter().find(|step| step.direction.is_none()) {
            if steps.iter().any(|step| step.direction.is_some()) {
                let number = lone.tile.unwrap_or(0);
                return Err(
                    format!("{number} stands among directions, with none of its own").into()
                );
            }
            steps = unpacked_tiles(steps, setting)?;
        }
        let moves = steps.iter().fold(0, |sum: u32, step| sum.saturating_add(step.times));
        match count {
            None if steps.is_empty() && extent.is_open() => Err("no moves follow".into()),
            Some(1..) if steps.is_empty() => Err("it counts moves, and names none".into()),
            // The moves are graded even if they are miscounted, but `right (2 moves)` may mean two.
            Some(count) if count != moves && setting.could_be_a_repeat(count) => {
                Err(format!("{count} may count all the moves, or repeat one").into())
            }
            _ => Ok(Parsed::of_steps(steps, end)),
        }
    }
}

/// Where every tile has one digit, a lone `478` is three tiles. Any number must be a tile.
fn unpacked_tiles(steps: Vec<Step>, setting: Setting) -> Result<Vec<Step>, Reason> {
    let steps = match steps[..] {
        [Step { tile: Some(packed), .. }] if setting.size.tiles() < 10 => {
            packed.to_string().chars().filter_map(|c| c.to_digit(10)).map(Step::of_tile).collect()
        }
        _ => steps,
    };
    match steps.iter().filter_map(|step| step.tile).find(|&tile| !setting.is_tile(tile)) {
        Some(number) => Err(format!("{number} is not a tile").into()),
        None => Ok(steps),
    }
}

/// Reads to the end of a sentence or of its line. It fails at a word that the grammar doesn't have.
fn sentence(cursor: &mut TokenCursor<'_>, setting: Setting) -> Result<Sentence, Reason> {
    use TokenKind::{Colon, Comma, Count, Dash, Equals, FullStop, Open, Other, Pointer};
    let mut sentence = Sentence::default();
    let mut word_without_a_step = None;
    while let Some(token) = cursor.rest().first() {
        let has_steps = !sentence.steps.is_empty();
        match (token.kind, cursor.nth(1)) {
            (FullStop, _) => {
                cursor.at += 1;
                sentence.has_full_stop = true;
                break;
            }
            // `PATH: DRR COST: 3`
            (Other, Some(Colon)) if has_steps => {
                sentence.ends_the_run = true;
                break;
            }
            // `DRR - the shortest way`
            (Dash, _) if has_steps && is_a_remark(cursor.rest()) => {
                sentence.ends_the_run = true;
                break;
            }
            // `Move down, then right:` may stand over a board, and more moves.
            (Colon, None) if has_steps => return Err("its moves lead up to something else".into()),
            (Pointer, Some(Comma | Pointer)) | (Comma, Some(Pointer)) => {
                return Err("an arrow may be a move, or only lead on".into());
            }
            (Count(count), _) => sentence.count = Some(count),
            // `moves = DRR`
            (Equals, _) if !has_steps => {}
            (Open, _) => {
                let is_skipped = |inside: &&[Token]| is_a_remark(inside) || is_a_coordinate(inside);
                if let Some(inside) = cursor.parenthesized().filter(is_skipped) {
                    cursor.at += inside.len() + 1;
                }
            }
            (kind, _) if kind.is_separator() => {}
            (kind, _) => {
                if let Some(step) = cursor.step(setting)? {
                    sentence.steps.push(step);
                    continue;
                }
                let may_open_a_step =
                    kind.is_filler() || matches!(kind, TokenKind::Mover(_) | TokenKind::Slide);
                if !may_open_a_step {
                    return Err(cursor.line.refuse(token).into());
                }
                word_without_a_step = Some(token);
                // The fillers after it have been tried with it. To try each again would be quadratic.
                cursor.at += 1;
                cursor.skip_while(TokenKind::is_filler);
                continue;
            }
        }
        cursor.at += 1;
    }
    // `Moves:` and `3 moves in total` may be part of a run, and `The goal` may not.
    let is_a_label = cursor.line.tokens.last().is_some_and(|last| last.kind == Colon);
    match word_without_a_step {
        Some(word) if sentence.steps.is_empty() && sentence.count.is_none() && !is_a_label => {
            Err(cursor.line.refuse(word).into())
        }
        _ => Ok(sentence),
    }
}

/// Whether the tokens, up to any full stop, have other words and no direction.
fn is_a_remark(tokens: &[Token]) -> bool {
    let kinds = tokens.iter().map(|token| token.kind);
    let mut kinds = kinds.take_while(|&kind| kind != TokenKind::FullStop);
    !kinds.clone().any(TokenKind::is_direction) && kinds.any(|kind| kind == TokenKind::Other)
}

/// `(2, 1)` is a cell, and not two tiles.
fn is_a_coordinate(inside: &[Token]) -> bool {
    use TokenKind::{Comma, Number};
    matches!(inside, [a, b, c] if matches!((a.kind, b.kind, c.kind), (Number(_), Comma, Number(_))))
}

/// Whether the text after an answer adds a move to it, as `Then move right.` does.
pub(in crate::grade) fn goes_on_with_then(after: &str) -> bool {
    /// A direction far into the sentence is a place: `Then the blank is at the bottom right.`
    const MOST_WORDS: usize = 6;
    let Some(sentence) = prose::first_sentence(after) else { return false };
    let kinds = tokenize(&after[sentence]).into_iter().map(|token| token.kind);
    let mut kinds = kinds.skip_while(|&kind| kind.is_punctuation() && kind != TokenKind::Then);
    kinds.next() == Some(TokenKind::Then)
        && kinds
            .skip_while(|kind| kind.is_separator())
            .take(MOST_WORDS)
            .any(TokenKind::is_direction)
}
