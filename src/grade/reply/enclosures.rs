//! The markers that have two ends: tags, boxes, code fences and JSON objects.
//!
//! One that isn't closed runs to the end of the text.

use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter, memchr3_iter, memmem};

use super::markers::{Marker, MarkerForm};
use crate::grade::names::{Strength, name_at};
use crate::grade::tag::Tag;
use crate::grade::{grammar, prose};

const BOXES: [&str; 2] = [r"\boxed", r"\fbox"];
const FENCE: &str = "```";

/// The outermost enclosures of a text, in order.
pub(super) fn outermost(text: &str) -> Vec<Marker> {
    let bytes = text.as_bytes();
    let mut openings: Vec<_> = memchr3_iter(b'<', b'\\', b'{', bytes).collect();
    openings.extend(memchr_iter(b'`', bytes));
    // A reply may be full of lists, so square brackets are looked at only if one closes a tag.
    if memchr_iter(b'/', bytes).any(|at| at > 0 && bytes[at - 1] == b'[') {
        openings.extend(memchr_iter(b'[', bytes));
    }
    openings.sort_unstable();
    not_nested(openings, |at| match bytes[at] {
        b'\\' => boxed(text, at),
        b'`' => fence(text, at),
        b'{' => object(text, at),
        _ => tag(text, at, names_an_answer),
    })
}

/// Tries each opening that isn't within an earlier enclosure.
fn not_nested(
    openings: impl IntoIterator<Item = usize>,
    enclosure_at: impl Fn(usize) -> Option<Marker>,
) -> Vec<Marker> {
    let mut found = Vec::<Marker>::new();
    for at in openings {
        if found.last().is_none_or(|last| at >= last.span.end) {
            found.extend(enclosure_at(at));
        }
    }
    found
}

/// A kind of enclosure, as `--marker` names it.
pub(super) enum Enclosure<'a> {
    Tag(&'a str),
    Box,
    Fence,
}

impl<'a> Enclosure<'a> {
    /// `None` for any other marker, which is a label.
    pub(super) fn named(marker: &'a str) -> Option<Self> {
        match marker.trim_end_matches(['{', '}']) {
            r"\boxed" => Some(Self::Box),
            FENCE => Some(Self::Fence),
            _ => Some(Self::Tag(marker.strip_prefix('<')?.strip_suffix('>')?)),
        }
    }

    pub(super) fn last_in(&self, text: &str) -> Option<Marker> {
        let openings = |byte| memchr_iter(byte, text.as_bytes());
        let mut found = match self {
            Self::Tag(name) => not_nested(openings(b'<'), |at| tag(text, at, |t| t.is_named(name))),
            Self::Box => not_nested(openings(b'\\'), |at| boxed(text, at)),
            Self::Fence => not_nested(openings(b'`'), |at| fence(text, at)),
        };
        found.pop()
    }
}

/// `<answer>`, `<final_answer>` or `<solution>`, or `<move>` around each step.
fn names_an_answer(tag: &Tag<'_>) -> bool {
    let last_word = prose::words(tag.name).last();
    last_word.is_some_and(|word| name_at(word).is_some() || word.begins_any(&["move", "action"]))
}

fn tag_or_box(span: Range<usize>, body: Range<usize>) -> Marker {
    Marker { form: MarkerForm::Tag, strength: Strength::Strong, span, body }
}

/// The tag that opens at `at`, if it is a wanted one.
fn tag(text: &str, at: usize, is_wanted: impl Fn(&Tag<'_>) -> bool) -> Option<Marker> {
    let open = Tag::at_start_of(&text[at..]).filter(|tag| !tag.is_closing && is_wanted(tag))?;
    let bracket = text.as_bytes()[at];
    let start = at + open.len;
    let next_of_its_name = memchr_iter(bracket, &text.as_bytes()[start..]).find_map(|offset| {
        let tag = Tag::at_start_of(&text[start + offset..])?;
        tag.is_named(open.name).then_some((start + offset, tag))
    });
    match next_of_its_name {
        Some((end, close)) if close.is_closing => Some(tag_or_box(at..end + close.len, start..end)),
        // `I will use <answer> tags. <answer>DRR</answer>` only speaks of the first.
        Some(_) => None,
        // `[Moves]:` is a label, and needs no end.
        None if bracket == b'[' => None,
        None => Some(tag_or_box(at..text.len(), start..text.len())),
    }
}

fn boxed(text: &str, at: usize) -> Option<Marker> {
    let after_command = BOXES.iter().find_map(|command| text[at..].strip_prefix(command))?;
    let inside = after_command.trim_start_matches(' ').strip_prefix('{')?;
    let start = text.len() - inside.len();
    let mut depth = 1;
    let close = memchr2_iter(b'{', b'}', inside.as_bytes()).find(|&brace| {
        depth += if inside.as_bytes()[brace] == b'{' { 1 } else { -1 };
        depth == 0
    });
    let end = close.map_or(text.len(), |len| start + len);
    Some(tag_or_box(at..text.len().min(end + 1), start..end))
}

fn fence(text: &str, at: usize) -> Option<Marker> {
    let inside = text[at..].strip_prefix(FENCE)?;
    let close = memmem::find(inside.as_bytes(), FENCE.as_bytes());
    let inside = &inside[..close.unwrap_or(inside.len())];
    // A lone word in lower case after the backticks names the language.
    let language = inside.split_once('\n').map_or("", |(first_line, _)| first_line);
    let is_language = language.trim_end().bytes().all(|byte| byte.is_ascii_lowercase());
    let start = at + FENCE.len();
    let end = start + inside.len();
    let span = at..text.len().min(end + FENCE.len());
    let body = if is_language { start + language.len()..end } else { start..end };
    Some(Marker { form: MarkerForm::Fence, strength: strength_of(&text[body.clone()]), span, body })
}

fn object(text: &str, at: usize) -> Option<Marker> {
    let has_a_key = text[at + 1..].trim_start().starts_with(['"', '\'']);
    if !has_a_key {
        return None;
    }
    let span = at..at + grammar::leading_json(&text[at..])?.end;
    let strength = strength_of(&text[span.clone()]);
    Some(Marker { form: MarkerForm::Json, strength, body: span.clone(), span })
}

/// A fence or an object is weak, unless it is JSON with a strong key: `{"answer": "DRR"}`.
fn strength_of(body: &str) -> Strength {
    if grammar::has_a_strong_key(body.trim()) { Strength::Strong } else { Strength::Weak }
}
