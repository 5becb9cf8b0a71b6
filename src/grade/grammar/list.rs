//! Steps as the items of a list or the rows of a table.
//!
//! Boards and prose may stand between numbered items, because the numbers show that no step is
//! missing. `item` reads what each one says.

use super::item::{self, ItemContent, ItemPrefix, PrefixStyle};
use super::lexer::{Line, Lines};
use super::step::resolve;
use super::table::TableHeader;
use super::token::TokenKind;
use super::{Parsed, Reason, Setting};

/// The first item's prefix, and the lines from that item on. A table's header comes before it.
fn first_item(mut lines: Lines<'_>) -> Option<(ItemPrefix, Lines<'_>)> {
    /// The names of the columns, the rule under them, and the start's row.
    const MOST_HEADER_ROWS: usize = 3;
    for header_rows in 0..=MOST_HEADER_ROWS {
        let from_here = lines;
        let line = lines.next_with_tokens()?;
        match ItemPrefix::of(&line) {
            Some(prefix) if header_rows > 0 && prefix.style != PrefixStyle::Row => return None,
            Some(prefix) if prefix.number.is_none_or(|first| first <= 1) => {
                return Some((prefix, from_here));
            }
            None if line.tokens.iter().any(|token| token.kind == TokenKind::Bar) => {}
            _ => return None,
        }
    }
    None
}

pub(super) fn begins_here(lines: Lines<'_>) -> bool {
    first_item(lines).is_some()
}

/// Reads the list that [begins here](begins_here). If that fails, `lines` is past the item at fault.
pub(super) fn read(lines: &mut Lines<'_>, setting: Setting) -> Result<Parsed, Reason> {
    let Some((mut prefix, from_first)) = first_item(*lines) else { return Err("no list".into()) };
    let has_header = from_first.at > lines.at;
    let names = if has_header { lines.next_with_tokens() } else { None };
    let header = names.as_ref().map(TableHeader::of).unwrap_or_default();
    *lines = from_first;
    let mut steps = Vec::new();
    let mut is_first = true;
    loop {
        let content = item::read(lines, &mut prefix, &header, setting)?;
        // Where the items don't fit together, none of those that follow is a list of its own.
        let next = next_item(*lines, prefix, &header, setting).inspect_err(|_| lines.skip_all())?;
        match content {
            ItemContent::Steps(more) => steps.extend(more),
            ItemContent::Caption(_) if is_first || next.is_none() => {}
            // `Step 0: the board as it was given`
            ItemContent::Unknown(_) if prefix.number == Some(0) => {}
            ItemContent::Caption(reason) | ItemContent::Unknown(reason) => return Err(reason),
        }
        let Some(next) = next else { break };
        (prefix, *lines) = next;
        is_first = false;
    }
    if steps.is_empty() {
        return Err("its list has no moves".into());
    }
    skip_details(lines, prefix)?;
    Ok(Parsed::of_steps(resolve(&steps, setting)?, lines.at))
}

/// Passes what belongs to the `last` item: a drawn board, indented lines, or bullets under a number.
fn skip_details(lines: &mut Lines<'_>, last: ItemPrefix) -> Result<(), Reason> {
    let is_a_detail = |line: &Line<'_>| {
        let has_a_bullet = || ItemPrefix::of(line).is_some_and(|own| own.number.is_none());
        line.is_wordless() || line.indent() > 0 || last.number.is_some() && has_a_bullet()
    };
    let mut ahead = *lines;
    while let Some(line) = ahead.next_with_tokens().filter(is_a_detail) {
        // A row of a board may begin with a dot too.
        let begins_with_a_dot = line.text.trim_start().starts_with(['.', '…']);
        if begins_with_a_dot && !line.text.contains(char::is_numeric) {
            return Err("dots stand for some of its moves".into());
        }
        *lines = ahead;
    }
    Ok(())
}

/// What stands between two items.
#[derive(Default)]
struct BetweenItems {
    has_lines: bool,
    /// Whether a line has words, and is not indented.
    has_prose: bool,
    ends_with_a_title: bool,
}

/// The prefix of the item after the `last`, and the lines from that item on.
fn next_item<'a>(
    mut lines: Lines<'a>,
    last: ItemPrefix,
    header: &TableHeader,
    setting: Setting,
) -> Result<Option<(ItemPrefix, Lines<'a>)>, Reason> {
    let mut between = BetweenItems::default();
    loop {
        let from_here = lines;
        let Some(line) = lines.next() else { return Ok(None) };
        let Some(prefix) = ItemPrefix::of(&line).filter(|own| own.style == last.style) else {
            between.has_lines = true;
            between.has_prose |= !line.is_wordless() && line.indent() == 0;
            if !line.tokens.is_empty() {
                between.ends_with_a_title = line.is_title();
            }
            continue;
        };
        let has_steps = || item::has_steps(from_here, prefix, header, setting);
        let is_next = match (last.number, prefix.number) {
            (Some(last), Some(number)) if number == last.saturating_add(1) => true,
            // Markdown numbers a list by itself, so every item may be `1.`.
            (Some(1), Some(1)) => !between.has_lines,
            // A new list begins.
            (Some(_), Some(..=1)) => false,
            (Some(last), Some(number)) if has_steps() => {
                return Err(format!("item {number} of its list follows item {last}").into());
            }
            // The row `| 4 | 5 | 6 |` of a board only looks like an item.
            (Some(_), _) => continue,
            (None, _) if !between.has_lines => true,
            (None, _) if between.ends_with_a_title || !has_steps() => false,
            (None, _) if between.has_prose => {
                return Err("prose stands between its steps, so each may be a new try".into());
            }
            (None, _) => true,
        };
        return Ok(is_next.then_some((prefix, from_here)));
    }
}
