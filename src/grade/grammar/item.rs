//! One item of a list: its prefix, a step, and any remark.
//!
//! ```text
//! 2.      Move the blank left    , which frees the 4
//! prefix  step                   remark
//! ```

use super::cursor::TokenCursor;
use super::lexer::{Line, Lines};
use super::step::WrittenStep;
use super::table::TableHeader;
use super::token::TokenKind;
use super::{Reason, Setting};
use crate::message::excerpt;

/// This makes an emoji of the digit before it.
const KEYCAP: char = '\u{20e3}';

/// What makes a line an item.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ItemPrefix {
    pub(super) style: PrefixStyle,
    pub(super) number: Option<u32>,
}

/// All the items of a list have the same style.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PrefixStyle {
    /// `1.`, `1)`, `(1)`, `1:` or the emoji of a digit.
    Number,
    /// `Step 1:`, `Move 1:` or `第1步`.
    Word,
    /// `After move 1:`, which may be the caption of a board within another list.
    Caption,
    /// `| 1 |`.
    Row,
    /// `-` or `*`, with so much indent.
    Bullet(usize),
    /// `Move:` or `Action:`.
    Label,
}

impl ItemPrefix {
    pub(super) fn of(line: &Line<'_>) -> Option<Self> {
        Self::read(&mut TokenCursor::new(line))
    }

    fn read(cursor: &mut TokenCursor<'_>) -> Option<Self> {
        use TokenKind::*;
        let has_bullet = cursor.peek() == Some(Bullet);
        let mut after = *cursor;
        after.skip_while(|kind| matches!(kind, Bullet | Pointer));
        let is_one_token = after.nth(1).is_none();
        // The end of the line counts as a colon, so that a bare `Move 1` is a prefix.
        let kinds: [_; 4] = std::array::from_fn(|ahead| after.nth(ahead).unwrap_or(Colon));
        let (style, number, len) = match kinds {
            [Bar, Number(number), Bar, ..] => (PrefixStyle::Row, Some(number), 3),
            [Number(number), Bar, ..] => (PrefixStyle::Row, Some(number), 2),
            [Open, Number(number), Close, ..] => (PrefixStyle::Number, Some(number), 3),
            [Number(number), FullStop | Close | Colon | Dash, ..] if !is_one_token => {
                (PrefixStyle::Number, Some(number), 2)
            }
            [Number(number), Direction(..) | Move | Mover(_) | Slide | Swap, ..]
                if cursor.line.text.contains(KEYCAP) =>
            {
                (PrefixStyle::Number, Some(number), 1)
            }
            [Step, Number(number) | Count(number), ..] => (PrefixStyle::Word, Some(number), 2),
            // Without the punctuation, `Move 1 left` moves the tile 1.
            [Move, Number(number), Colon | Open | Dash | FullStop | Pointer, ..] => {
                (PrefixStyle::Word, Some(number), 2)
            }
            [Filler, Move | Step, Number(number), Colon | Open | Dash | Comma] => {
                (PrefixStyle::Caption, Some(number), 3)
            }
            _ if has_bullet => (PrefixStyle::Bullet(cursor.line.indent()), None, 0),
            [Move, Colon, ..] if !is_one_token => (PrefixStyle::Label, None, 2),
            _ => return None,
        };
        cursor.at = after.at + len;
        Some(Self { style, number })
    }
}

pub(super) enum ItemContent {
    Steps(Vec<WrittenStep>),
    /// `Start` or `Goal reached`, which may open or close a list. Elsewhere it is this error.
    Caption(Reason),
    Unknown(Reason),
}

/// Whether the item that `lines` begins with has a step.
pub(super) fn has_steps(
    mut lines: Lines<'_>,
    mut prefix: ItemPrefix,
    header: &TableHeader,
    setting: Setting,
) -> bool {
    matches!(read(&mut lines, &mut prefix, header, setting), Ok(ItemContent::Steps(_)))
}

/// Reads one item. More may follow on its line, as in `1. up 2. left`, and `prefix` becomes the last.
pub(super) fn read(
    lines: &mut Lines<'_>,
    prefix: &mut ItemPrefix,
    header: &TableHeader,
    setting: Setting,
) -> Result<ItemContent, Reason> {
    let Some(line) = lines.next_with_tokens() else { return Err("no item".into()) };
    let mut cursor = TokenCursor::new(&line);
    ItemPrefix::read(&mut cursor);
    cursor.skip_while(TokenKind::is_punctuation);

    // Under a bare `Step 1:`, the step has a line of its own.
    if cursor.peek().is_none() {
        let mut ahead = *lines;
        let is_no_item =
            |next: &Line<'_>| ItemPrefix::of(next).is_none_or(|own| own.style != prefix.style);
        if let Some(next) = ahead.next_with_tokens().filter(is_no_item) {
            *lines = ahead;
            return content(TokenCursor::new(&next), prefix, header, setting);
        }
    }
    content(cursor, prefix, header, setting)
}

/// Reads what follows an item's prefix.
fn content(
    mut cursor: TokenCursor<'_>,
    prefix: &mut ItemPrefix,
    header: &TableHeader,
    setting: Setting,
) -> Result<ItemContent, Reason> {
    cursor.skip_while(TokenKind::is_punctuation);
    let start = cursor;
    let refusal = || format!("{} is not a step", excerpt(start.line.text)).into();
    let first = if prefix.style == PrefixStyle::Row {
        header.step_of_row(&mut cursor, setting)?
    } else {
        cursor.step(setting)?.filter(|step| is_a_move(step, cursor, *prefix, setting))
    };
    let Some(first) = first else {
        let content = if is_a_caption(start) { ItemContent::Caption } else { ItemContent::Unknown };
        return Ok(content(refusal()));
    };
    let mut steps = vec![first];
    while let Some(step) = further_step(&mut cursor, &first, prefix, setting)? {
        steps.push(step);
    }
    // `Moving left or right` and `Left/right moves` speak of moves in general, and make none.
    if cursor.is_at_or() || cursor.peek() == Some(TokenKind::Moves) {
        return Ok(ItemContent::Unknown(refusal()));
    }
    check_remark(cursor, &first, setting)?;
    Ok(ItemContent::Steps(steps))
}

/// Whether an item's first step moves something, given the tokens `after` it.
fn is_a_move(
    written: &WrittenStep,
    after: TokenCursor<'_>,
    prefix: ItemPrefix,
    setting: Setting,
) -> bool {
    match (written.step.direction, written.step.tile, after.peek()) {
        // `2 comes before 1` and `Tile 7: 1` are about a tile, and don't move it.
        (None, Some(tile), next) => setting.is_tile(tile) && (written.has_verb || next.is_none()),
        // `U = up` and `- U: up` explain a letter.
        (_, _, Some(TokenKind::Equals)) => false,
        (_, _, Some(TokenKind::Colon)) => prefix.number.is_some() || !written.is_a_letter(),
        _ => true,
    }
}

/// Whether an item has only fillers before its punctuation, as `Goal reached!` has.
fn is_a_caption(mut cursor: TokenCursor<'_>) -> bool {
    let start = cursor.at;
    cursor.skip_while(|kind| kind == TokenKind::Filler);
    cursor.at > start && cursor.peek().is_none_or(TokenKind::is_punctuation)
}

/// A step that follows on the same line and is spelled like the first: `up, then left`, or the next
/// item in `1. up 2. left`. In `up, 7 slides down`, the rest is a remark.
fn further_step(
    cursor: &mut TokenCursor<'_>,
    first: &WrittenStep,
    prefix: &mut ItemPrefix,
    setting: Setting,
) -> Result<Option<WrittenStep>, Reason> {
    use TokenKind::{Comma, Pointer, Then};
    let mut after = *cursor;
    after.skip_while(|kind| matches!(kind, Comma | Then | Pointer));
    let next_prefix = read_next_prefix(&mut after, *prefix);
    let is_set_apart = after.at > cursor.at || after.is_at_a_direction();
    if !is_set_apart {
        return Ok(None);
    }
    let Some(next) = after.step(setting)? else { return Ok(None) };
    // `blank up, tile down` says the same twice, and `slide 4, 7 is free` has one move.
    let names_another_mover = next.step.mover.is_some() && next.step.mover != first.step.mover;
    let is_a_move = next.says_that_something_moves() || next_prefix.is_some();
    if !next.is_spelled_like(first) || names_another_mover || !is_a_move {
        return Ok(None);
    }
    *cursor = after;
    *prefix = next_prefix.unwrap_or(*prefix);
    Ok(Some(next))
}

/// Reads the prefix that is numbered one after the `last`, if it comes next.
fn read_next_prefix(cursor: &mut TokenCursor<'_>, last: ItemPrefix) -> Option<ItemPrefix> {
    let due = ItemPrefix { number: Some(last.number?.saturating_add(1)), ..last };
    let mut after = *cursor;
    after.skip_while(|kind| kind == TokenKind::FullStop);
    ItemPrefix::read(&mut after).filter(|&prefix| prefix == due)?;
    after.skip_while(|kind| matches!(kind, TokenKind::Colon | TokenKind::FullStop));
    *cursor = after;
    Some(due)
}

/// `Up to the top row, then left` and `Slide 7 and 4 down` have a second step in what would be
/// taken for a remark.
fn check_remark(
    mut remark: TokenCursor<'_>,
    first: &WrittenStep,
    setting: Setting,
) -> Result<(), Reason> {
    let is_a_move = |next: WrittenStep| {
        let moves_another_tile =
            first.step.tile.zip(next.step.tile).is_some_and(|(tile, other)| tile != other);
        next.step.direction.is_some() && (next.is_spelled_like(first) || moves_another_tile)
    };
    while remark.peek().is_some() {
        remark.skip_while(|kind| kind != TokenKind::Then);
        remark.skip_while(TokenKind::is_separator);
        if remark.step(setting).ok().flatten().is_some_and(is_a_move) {
            return Err(format!("{} may be more than one step", excerpt(remark.line.text)).into());
        }
    }
    Ok(())
}
