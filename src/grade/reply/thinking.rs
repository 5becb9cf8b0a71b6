//! Rule 2: thinking is dropped, and special tokens cut the text into segments.

use std::borrow::Cow;

use crate::grade::prose;
use crate::grade::tag::Tag;

/// Each opens as `<think>` or `◁think▷`, and closes with a slash before its name. So does `[THINK]`.
#[rustfmt::skip]
const THINKING_TAGS: [&str; 8] = [
    "think", "thinking", "thought", "reasoning", "reflection", "analysis", "scratchpad", "seed:think",
];

/// The two ends of thinking that opens a reply in plain words. The first is what gpt-oss leaves when
/// its special tokens are stripped, and the second is what Ollama's command prints.
const PREAMBLES: [(&str, &str); 2] =
    [("analysis", "assistantfinal"), ("Thinking...", "...done thinking.")];

/// A segment with one of these labels is thinking, or another role's turn.
const HIDDEN_LABELS: [&str; 8] =
    ["think", "thinking", "thought", "analysis", "user", "system", "developer", "tool"];
/// One of these is a label too, and so is no part of the segment's text.
const SHOWN_LABELS: [&str; 3] = ["assistant", "model", "final"];

/// A longer text between `<` and `>` is no special token.
const LONGEST_TOKEN: usize = 40;

/// What the model says aloud, or `None` if that is nothing.
pub(super) fn without_thinking(reply: &str) -> Option<Cow<'_, str>> {
    let after_preamble =
        |(open, close): &(&str, &str)| reply.strip_prefix(open)?.rsplit_once(close);
    let reply = PREAMBLES.iter().find_map(after_preamble).map_or(reply, |(_, rest)| rest);
    let spoken = outside_thinking_tags(last_shown_segment(reply)?);
    match spoken[..] {
        [] => None,
        [only] => Some(only.into()),
        // An empty line keeps a label from reaching over the gap.
        _ => Some(spoken.join("\n\n").into()),
    }
}

/// The name of the special token that a text begins with, and the token's length. It is known by its
/// shape, which is `<|name>`, `<name|>` or `<|name|>`.
fn special_token(text: &str) -> Option<(&str, usize)> {
    let close = text.bytes().take(LONGEST_TOKEN).position(|byte| byte == b'>')?;
    let inside = &text[1..close];
    let name = inside.trim_matches('|');
    let is_token = name.len() < inside.len() && !name.contains([' ', '\n', '<']);
    is_token.then_some((name, close + 1))
}

/// The last segment that has something to read, and is not labelled as thinking or another's turn.
///
/// A label is a word in the token before the segment, as in `<|begin_of_thought|>`, or a line of its
/// own after that token, as in `<|im_start|>user`. It may also be the whole segment before, as in
/// `<|channel|>analysis<|message|>`.
fn last_shown_segment(reply: &str) -> Option<&str> {
    let mut tokens = memchr::memchr_iter(b'<', reply.as_bytes())
        .filter_map(|at| Some((at, special_token(&reply[at..])?)))
        .peekable();
    let Some(&(first, _)) = tokens.peek() else { return Some(reply) };
    let mut last = Some(&reply[..first]).filter(|text| has_content(text));
    let mut is_hidden = false;
    while let Some((at, (name, len))) = tokens.next() {
        let end = tokens.peek().map_or(reply.len(), |&(next, _)| next.max(at + len));
        let mut segment = &reply[at + len..end];
        is_hidden |= opens_a_hidden_segment(name);

        let (first_line, rest) = segment.split_once('\n').unwrap_or((segment, ""));
        let is_labelled = |labels: &[&str]| {
            labels.iter().any(|label| first_line.trim().eq_ignore_ascii_case(label))
        };
        if is_labelled(&HIDDEN_LABELS) || is_labelled(&SHOWN_LABELS) {
            is_hidden = is_labelled(&HIDDEN_LABELS);
            segment = rest;
        }
        // A label holds until a segment has had some content.
        if has_content(segment) {
            if !is_hidden {
                last = Some(segment);
            }
            is_hidden = false;
        }
    }
    last
}

fn has_content(segment: &str) -> bool {
    segment.contains(|c: char| !c.is_ascii_punctuation() && !c.is_whitespace())
}

/// It is true of the token `begin_of_thought`, and not of `end_of_thought`.
fn opens_a_hidden_segment(token_name: &str) -> bool {
    let has_word = |words| prose::words(token_name).any(|word| word.begins_any(words));
    let is_closing = token_name.starts_with('/') || has_word(&["end"]);
    !is_closing && has_word(&HIDDEN_LABELS)
}

/// Where a thinking tag may begin, in order. A reply may be full of `[`, so `[THINK]` is found by its `K`.
fn openings(text: &str) -> impl Iterator<Item = usize> {
    let first_byte_of_triangle = "◁".as_bytes()[0];
    let hits = memchr::memchr3_iter(b'<', first_byte_of_triangle, b'K', text.as_bytes());
    hits.filter_map(|at| match text.as_bytes()[at] {
        b'K' => {
            text[..at].strip_suffix("THIN")?.trim_end_matches('/').strip_suffix('[').map(str::len)
        }
        _ => Some(at),
    })
}

/// The stretches that are not thinking. A tag that isn't closed runs to the end. One that was never
/// opened drops all before it, since the prompt may have opened it.
fn outside_thinking_tags(text: &str) -> Vec<&str> {
    let mut spoken = Vec::new();
    // Where the present stretch began, or `None` within thinking.
    let mut start = Some(0);
    for at in openings(text) {
        let is_of_thinking = |tag: &Tag<'_>| THINKING_TAGS.iter().any(|name| tag.is_named(name));
        let tag = Tag::at_start_of(&text[at..]).filter(is_of_thinking);
        let Some(tag) = tag.filter(|_| start.is_none_or(|start| start <= at)) else { continue };
        match start {
            Some(_) if tag.is_closing => spoken.clear(),
            Some(start) => spoken.push(&text[start..at]),
            None => {}
        }
        start = tag.is_closing.then_some(at + tag.len);
    }
    spoken.extend(start.map(|start| &text[start..]));
    spoken.retain(|stretch| !stretch.trim().is_empty());
    spoken
}
