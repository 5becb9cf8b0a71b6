//! Spells moves that are given as JSON as they would be written.

use std::borrow::Cow;

use crate::input::{json_elements, json_members, value_text};

/// The text of a list of strings or of steps. Any other text is given back.
pub(super) fn spelled(text: &str) -> Cow<'_, str> {
    let list = text.trim();
    if !list.starts_with('[') || !list.contains(['{', '\\']) {
        return text.into();
    }
    // Python prints the same with other quotes.
    let requoted = || spell_each(&list.replace('\'', "\""));
    spell_each(list).or_else(requoted).map_or(text.into(), Cow::Owned)
}

fn spell_each(list: &str) -> Option<String> {
    let spell = |element: &str| match element.starts_with('"') {
        true => Some(value_text(element).into()),
        false => step(&json_members(element)?),
    };
    Some(json_elements(list)?.into_iter().map(spell).collect::<Option<Vec<_>>>()?.join("; "))
}

/// `{"tile": 4, "direction": "up"}` or `{"step": 1, "move": "down", "why": "…"}`.
pub(in crate::grade) fn step(members: &[(&str, &str)]) -> Option<String> {
    let value = |keys: &[&str]| {
        let is_one = |key: &str| keys.contains(&&*key.to_lowercase().replace(['"', '_', ' '], ""));
        members.iter().find(|(key, _)| is_one(key)).map(|(_, value)| value_text(value))
    };
    let tile = value(&["tile", "tilemoved", "movedtile", "swappedtile", "swapwith", "swap"]);
    let blank = || {
        value(&["blank", "blankmove", "blankdirection"])
            .filter(|to| to.starts_with(char::is_alphabetic))
    };
    let step = match (tile, value(&["direction", "dir"]), value(&["move", "action"])) {
        (Some(tile), Some(direction), _) => format!("tile {tile} {direction}"),
        (Some(tile), None, Some(step))
            if !step.contains(char::is_numeric) && step.contains(char::is_alphabetic) =>
        {
            format!("{step} | {tile}")
        }
        (Some(tile), None, None) if blank().is_none() => tile.into(),
        (_, Some(step), _) | (_, None, Some(step)) => step.into(),
        (_, None, None) => format!("blank {}", blank()?),
    };
    Some(match value(&["count", "times", "repeat"]) {
        Some(times) => format!("{step} x{times}"),
        None => step,
    })
}
