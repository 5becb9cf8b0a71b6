//! An answer in JSON, or as Python prints a list or a dict: `["D", "R"]`, `{"moves": "DRR"}`.
//!
//! Only the keys that name an answer are read. JSON is never searched as if it were prose.

use std::ops::Range;

use super::claim::{Claim, holds_only_a_count};
use super::step::Step;
use super::token::Mover;
use super::{Extent, Parsed, Reason, Route, Setting, Wanted, boards, parse};
use crate::grade::names::{Strength, strength_of_key};
use crate::input::{json_elements, json_members, repair_json, value_text};
use crate::message::excerpt;

/// Each level is parsed again, so the limit keeps the time linear.
const DEEPEST: usize = 6;

type Members<'a> = [(&'a str, &'a str)];

/// `"finalAnswer"` and `"final_answer"` are both `finalanswer`.
fn plain(key: &str) -> String {
    key.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The strength of a key as JSON writes it, with its quotes.
fn strength(key: &str) -> Option<Strength> {
    strength_of_key(&plain(&value_text(key)))
}

/// Whether a key is sure to name an answer. Most weak keys, such as `result`, may be a response's.
pub(in crate::grade) fn is_answer_key(key: &str) -> bool {
    strength(key) == Some(Strength::Strong)
        || matches!(&*plain(key), "moves" | "solution" | "solvable")
}

/// Whether some JSON is an object with a key such as `final_answer`.
pub(in crate::grade) fn has_a_strong_key(json: &str) -> bool {
    let is_strong = |(key, _): &(&str, &str)| strength(key) == Some(Strength::Strong);
    json_members(&as_json(json)).is_some_and(|members| members.iter().any(is_strong))
}

/// The object or the array of strings or objects that a text begins with, past any code fence.
/// An array of bare words or numbers reads well as a run.
pub(in crate::grade) fn leading_json(text: &str) -> Option<Range<usize>> {
    let unfenced = text.trim_start().trim_start_matches("```json").trim_start_matches('`');
    let start = text.len() - unfenced.trim_start().len();
    let inside = text[start..].strip_prefix(['[', '{'])?;
    let first = inside.trim_start_matches(|c: char| c == '[' || c == '{' || c.is_whitespace());
    if !first.starts_with(['"', '\'']) {
        return None;
    }
    let mut depth = 0;
    let mut quote = None;
    let mut bytes = text.bytes().enumerate().skip(start);
    while let Some((at, byte)) = bytes.next() {
        match (byte, quote) {
            (b'\\', Some(_)) => drop(bytes.next()),
            (_, Some(open)) => quote = (byte != open).then_some(open),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'[' | b'{', None) => depth += 1,
            (b']' | b'}', None) if depth == 1 => return Some(start..at + 1),
            (b']' | b'}', None) => depth -= 1,
            _ => {}
        }
    }
    // It is cut off, and reading it will say so.
    Some(start..text.len())
}

/// Python prints the same as JSON, but for its quotes and its capitals.
fn as_json(text: &str) -> String {
    let is_python = text.find(['"', '\'']).is_some_and(|at| text[at..].starts_with('\''));
    if !is_python {
        return repair_json(text);
    }
    let spellings = [("'", "\""), ("True", "true"), ("False", "false"), ("None", "null")];
    let mut json = text.to_owned();
    for (python, standard) in spellings {
        json = json.replace(python, standard);
    }
    repair_json(&json)
}

pub(in crate::grade) fn read_json(text: &str, setting: Setting) -> Result<Parsed, Reason> {
    let parsed = value(as_json(text).trim(), setting, 0)?;
    Ok(Parsed { end: text.len(), ..parsed })
}

fn value(json: &str, setting: Setting, depth: usize) -> Result<Parsed, Reason> {
    if depth > DEEPEST {
        Err("its JSON is nested too deeply".into())
    } else if let Some(members) = json_members(json) {
        object(&members, setting, depth)
    } else if let Some(elements) = json_elements(json) {
        array(json, &elements, setting)
    } else if json.starts_with(['[', '{']) {
        Err(format!("{} is neither moves nor valid JSON", excerpt(json)).into())
    } else if json == "null" {
        Err("the answer is null".into())
    } else {
        parse(&value_text(json), Extent::Enclosed, setting)
    }
}

/// Rule 4 holds for keys as for other markers: the last strong one decides, and counts are skipped.
fn object(members: &Members<'_>, setting: Setting, depth: usize) -> Result<Parsed, Reason> {
    let is_a_count = |json: &str| {
        let is_scalar = !json.starts_with(['[', '{']);
        let is_negative = value_text(json).starts_with('-');
        let may_be_skipped = setting.wanted == Wanted::Moves && is_scalar && !is_negative;
        may_be_skipped && holds_only_a_count(&value_text(json), setting)
    };
    let candidates = members.iter().rev().filter(|(_, json)| !is_a_count(json));
    if let Some((_, answer)) =
        candidates.clone().find(|(key, _)| strength(key) == Some(Strength::Strong))
    {
        return value(answer, setting, depth + 1);
    }
    let weak = candidates.filter(|(key, _)| strength(key) == Some(Strength::Weak));
    let weak = weak.filter_map(|(_, json)| value(json, setting, depth + 1).ok());
    let denies =
        members.iter().any(|&(key, json)| plain(key).ends_with("solvable") && json == "false");
    let denial = denies.then(|| Parsed::of_claim(Claim::Unsolvable, 0));
    // Moves come before the boards that show them, and a claim before the empty list beside it.
    let rank = |parsed: &Parsed| match &parsed.route {
        Some(Route::Steps(steps)) if !steps.is_empty() => 0,
        Some(Route::Boards(_)) => 1,
        None => 2,
        Some(Route::Steps(_)) => 3,
    };
    let as_a_step = || Some(Parsed::of_steps(vec![step_object(members, setting)?], 0));
    let best = weak.chain(denial).min_by_key(rank).or_else(as_a_step);
    best.ok_or_else(|| "its JSON has no key such as \"answer\" or \"moves\" that holds one".into())
}

/// Each element is one step, or one board. `["DRR", "RDR"]` is several answers.
fn array(json: &str, elements: &[&str], setting: Setting) -> Result<Parsed, Reason> {
    let steps = elements.iter().map(|element| match json_members(element) {
        Some(members) => step_object(&members, setting),
        None => one_step(&value_text(element), setting),
    });
    let steps: Option<Vec<_>> = steps.collect();
    let has_directions = steps.iter().flatten().any(|step| step.direction.is_some());
    if !has_directions && let Some(path) = boards::path(json, setting) {
        return Ok(Parsed { route: Some(Route::Boards(path?)), ..Parsed::default() });
    }
    match steps {
        Some(steps) if setting.wanted == Wanted::Moves => Ok(Parsed::of_steps(steps, 0)),
        _ => Err("its list holds something other than one step in each place".into()),
    }
}

fn one_step(text: &str, setting: Setting) -> Option<Step> {
    let parsed = super::steps(&mut super::Lines::new(text), Extent::Enclosed, setting).ok()?;
    let &[only] = parsed.steps() else { return None };
    Some(only)
}

/// `{"tile": 4, "direction": "up"}` or `{"step": 1, "move": "down", "why": "…"}`.
fn step_object(members: &Members<'_>, setting: Setting) -> Option<Step> {
    let field = |keys: &[&str]| {
        let member = members.iter().find(|(key, _)| keys.contains(&&*plain(key)));
        member.map(|(_, json)| value_text(json))
    };
    let step = |keys: &[&str]| one_step(&field(keys)?, setting);
    let tile = step(&["tile", "tilemoved", "movedtile"]).and_then(|step| step.tile);
    // As in `4 up`, a direction that comes after a tile is the tile's.
    let place = |word| members.iter().position(|(key, _)| plain(key).contains(word));
    let has_tile_first = place("tile") < place("dir");
    let step = match (tile, step(&["direction", "dir"])) {
        (Some(_), Some(step)) if has_tile_first => Step { tile, mover: Some(Mover::Tile), ..step },
        // Nothing says whose direction it is, so the tile alone gives the move.
        (Some(tile), _) => Step::of_tile(tile),
        (None, direction) => direction.or_else(|| step(&["move", "action"]))?,
    };
    match field(&["count", "times", "repeat"]) {
        Some(times) => Some(Step { times: times.parse().ok().filter(|&times| times > 0)?, ..step }),
        None => Some(step),
    }
}
