//! Finds the answer that a reply marks. Each step is one pass, so the time is linear.
//!
//! Markers are sought in a copy with its ASCII in lower case, which has the same offsets.

use std::ops::Range;

use serde_json::value::RawValue;

use super::tokens::directions;

const THINKING: [&str; 2] = ["think", "thinking"];
const TAGS: [&str; 4] = ["answer", "action", "solution", "final_answer"];
/// Markers within markers are unwrapped this deep. Each level reads its text again.
const DEEPEST: usize = 8;
/// The bytes before a colon in which a label is sought.
const LONGEST_LABEL: usize = 80;

/// These end a label, unless one of `NOT_THE_ANSWER` comes before.
const ANSWER_WORDS: [&str; 2] = ["answer", "答案"];
const NOT_THE_ANSWER: [&str; 7] =
    ["wrong", "incorrect", "previous", "alternative", "another", "example", "错误"];
/// These are common in prose (`Legal moves:`), so they end a label only alone or after a `QUALIFIER`.
const MOVE_WORDS: [&str; 9] =
    ["moves", "solution", "sequence", "path", "actions", "移动序列", "移动顺序", "解法", "路径"];
const QUALIFIERS: [&str; 22] = [
    "final",
    "the",
    "my",
    "optimal",
    "shortest",
    "correct",
    "corrected",
    "revised",
    "updated",
    "better",
    "best",
    "shorter",
    "minimal",
    "complete",
    "following",
    "these",
    "move",
    "solution",
    "sequence of",
    "list of",
    "最终",
    "最短",
];

/// The answer that a reply marks, without its marker.
///
/// `<think>` blocks are dropped, closed or not. Of the rest, it takes the marker that ends last: an
/// `<answer>`, `<action>` or `<solution>` tag, `\boxed{}`, a code fence, or a label such as
/// `Final answer:` up to the next empty line. A marker inside that one is unwrapped. With no marker
/// it gives all the rest, and `None` if the reply has nothing but thinking.
///
/// ```
/// let reply = "<think>Is it \\boxed{UU}?</think>Not \\boxed{DD}.\n\n**Final answer:** LUL";
/// assert_eq!(jiugong::extract(reply).as_deref(), Some("LUL"));
/// assert_eq!(jiugong::extract("<think>Is it \\boxed{UU}?"), None);
/// ```
pub fn extract(reply: &str) -> Option<String> {
    find_answer(reply, false)
}

/// As [`extract`]. If it `expects_numbers`, a lone number after `Moves:` is an answer like any other.
pub(super) fn find_answer(reply: &str, expects_numbers: bool) -> Option<String> {
    let said = without_thinking(reply);
    if said.trim().is_empty() && said.len() < reply.len() {
        return None;
    }
    let lower = said.to_ascii_lowercase();
    let mut span = 0..said.len();
    for _ in 0..DEEPEST {
        let Some(inner) = last_marked(&lower[span.clone()], expects_numbers) else { break };
        span = span.start + inner.start..span.start + inner.end;
    }
    Some(said[span].trim().to_owned())
}

/// A tag with one of these names at the start of `text`: its name, whether it opens, and its length.
fn tag<'n>(text: &str, names: &[&'n str]) -> Option<(&'n str, bool, usize)> {
    let rest = text.strip_prefix('<')?;
    let (rest, opens) = rest.strip_prefix('/').map_or((rest, true), |rest| (rest, false));
    names.iter().find_map(|&name| {
        let after =
            rest.get(..name.len())?.eq_ignore_ascii_case(name).then(|| &rest[name.len()..])?;
        Some((name, opens, text.len() - after.strip_prefix('>')?.len()))
    })
}

/// Whether the tag at `span` is only spoken of, as in "within <answer> tags".
fn is_mentioned(text: &str, span: Range<usize>) -> bool {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let after = tag(after, &TAGS).map_or(after, |(.., len)| &after[len..]);
    after.starts_with(" tag") || before.ends_with('`') && after.starts_with('`')
}

fn without_thinking(reply: &str) -> String {
    let (mut said, mut from) = (String::new(), Some(0));
    for (at, _) in reply.match_indices('<') {
        let Some((_, opens, len)) = tag(&reply[at..], &THINKING) else { continue };
        match (from, opens) {
            // An empty line keeps a label from reaching over the gap.
            (Some(start), true) => said.extend([&reply[start..at], "\n\n"]),
            // The prompt may have opened the block.
            (Some(_), false) => said.clear(),
            (None, _) => {}
        }
        from = (!opens).then_some(at + len);
    }
    said + from.map_or("", |from| &reply[from..])
}

#[derive(Clone)]
enum Marker {
    /// The content of a tag, a box or a fence.
    Enclosed(Range<usize>),
    /// Where a label's line begins, and where the label ends.
    Label { line: usize, end: usize },
}

/// The content of the marker that ends last.
///
/// The scan passes over what a tag, a box or a fence encloses. So the marker that begins last
/// either ends last, or is inside a label that does and would be unwrapped.
fn last_marked(text: &str, expects_numbers: bool) -> Option<Range<usize>> {
    let (mut previous, mut last, mut at, mut line) = (None, None, 0, 0);
    while let Some(skipped) = text[at..].find(['<', '\\', '`', ':', '：', '\n']) {
        at += skipped;
        let sign = text[at..].chars().next()?;
        let mut next = at + sign.len_utf8();
        let head = &text[line..at];
        let marker = match sign {
            ':' | '：' => is_label(head).then_some(Marker::Label { line, end: next }),
            '\n' => is_heading(head).then_some(Marker::Label { line, end: at }),
            _ => enclosed(text, at).and_then(|(content, end)| {
                next = end;
                // A stray sign at the very end marks nothing.
                let is_stray = content.end == text.len() && text[content.clone()].trim().is_empty();
                (!is_stray).then_some(Marker::Enclosed(content))
            }),
        };
        if marker.is_some() {
            previous = std::mem::replace(&mut last, marker);
        }
        (at, line) = (next, if sign == '\n' { next } else { line });
    }
    let last = last?;
    let answer = content(text, &last);
    // After an answer in other terms, `Moves: 3` counts its moves and names no tile.
    if let (Some(previous), Marker::Label { line, end }) = (previous, last)
        && !expects_numbers
        && !ANSWER_WORDS.iter().any(|word| text[line..end].contains(word))
        && is_count(&text[answer.clone()])
        && previous.end() <= line
        && let earlier = content(&text[..line], &previous)
        && !is_count(&text[earlier.clone()])
    {
        return Some(earlier);
    }
    Some(answer)
}

fn is_count(text: &str) -> bool {
    let text = text.trim_matches(|c| is_decoration(c) || c == '.');
    text.strip_suffix(" moves").unwrap_or(text).parse::<u8>().is_ok()
}

impl Marker {
    fn end(&self) -> usize {
        match self {
            Self::Enclosed(Range { end, .. }) | Self::Label { end, .. } => *end,
        }
    }
}

/// The content of the tag, box or fence that opens at `at`, and where it ends. One that is never
/// closed runs to the end, since a model is often stopped at its closing sign.
fn enclosed(text: &str, at: usize) -> Option<(Range<usize>, usize)> {
    let rest = &text[at..];
    let (start, close) = if let Some((name, true, len)) = tag(rest, &TAGS) {
        if is_mentioned(text, at..at + len) {
            return None;
        }
        in_tag(text, at + len, name)
    } else if rest.starts_with("\\boxed{") {
        let start = at + "\\boxed{".len();
        (start, closing_brace(&text[start..]).map(|len| start + len..start + len + 1))
    } else if rest.starts_with("```") {
        let fence = &rest[..rest.len() - rest.trim_start_matches('`').len()];
        let start = at + fence.len() + language_len(&rest[fence.len()..]);
        (start, text[start..].find(fence).map(|len| start + len..start + len + fence.len()))
    } else {
        return None;
    };
    let close = close.unwrap_or(text.len()..text.len());
    Some((start..close.start, close.end))
}

/// Where a tag's content starts, and its closing tag. If it is opened again, the later one counts.
fn in_tag(text: &str, opened: usize, name: &str) -> (usize, Option<Range<usize>>) {
    let mut start = opened;
    for at in text[opened..].match_indices('<').map(|(at, _)| opened + at) {
        match tag(&text[at..], &[name]) {
            // At the very end, it is a closing tag without its slash.
            Some((_, true, len)) if !text[at + len..].trim_start().is_empty() => start = at + len,
            Some((.., len)) => return (start, Some(at..at + len)),
            None => {}
        }
    }
    (start, None)
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1_usize;
    text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    })
}

/// The length of the language's name after an opening fence, if it has one.
fn language_len(text: &str) -> usize {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let ends_its_line = rest.trim_start_matches([' ', '\r']).starts_with('\n');
    if ends_its_line && directions(name).is_none() { name.len() } else { 0 }
}

/// Markdown's emphasis and headings, quotes and brackets.
fn is_decoration(c: char) -> bool {
    c.is_whitespace() || "*_#\"'[]{}【】".contains(c)
}

/// Whether a line that is a heading, or all in bold or brackets, is a label without its colon.
fn is_heading(line: &str) -> bool {
    (line.starts_with(['#', '[', '【']) || line.starts_with("**")) && is_label(line)
}

/// Whether a line ends in a label, such as `**Final answer**` or `The solution (3 moves) is`.
fn is_label(line: &str) -> bool {
    let near = line.len().saturating_sub(LONGEST_LABEL)..=line.len();
    let head = near.into_iter().find_map(|at| line.get(at..)).unwrap_or_default();
    let head = strip_word(head, &["is", "are", "是", "为"]).unwrap_or(head);
    let head = head.trim_end_matches(is_decoration);
    let head =
        head.strip_suffix(')').and_then(|head| head.rsplit_once('(')).map_or(head, |cut| cut.0);
    if let Some(before) = strip_word(head, &ANSWER_WORDS) {
        return strip_word(before, &NOT_THE_ANSWER).is_none();
    }
    strip_word(head, &MOVE_WORDS).is_some_and(|before| {
        let before = before.trim_end_matches(is_decoration);
        let before_count = before.trim_end_matches(|c: char| c.is_ascii_digit());
        !before.ends_with(char::is_alphanumeric)
            || strip_word(before, &QUALIFIERS).is_some()
            || strip_word(before_count, &["in"]).is_some()
    })
}

/// What comes before the one of these words that ends the text.
fn strip_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_end_matches(is_decoration);
    let mut stripped = words.iter().filter_map(|word| text.strip_suffix(word));
    stripped.find(|before| !before.ends_with(|c: char| c.is_ascii_alphabetic()))
}

fn content(text: &str, marker: &Marker) -> Range<usize> {
    let end = match marker {
        Marker::Enclosed(content) => return content.clone(),
        Marker::Label { end, .. } => *end,
    };
    // The label's own emphasis may close after its colon.
    let rest = &text[end..];
    let rest = ["**", "__"].iter().find_map(|bold| rest.strip_prefix(bold)).unwrap_or(rest);
    let rest = rest.trim_start();
    let start = text.len() - rest.len();
    // A label in quotes is a key, and its answer is the JSON value.
    if text[..end].ends_with("\":")
        && let Some(Ok(value)) =
            serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>().next()
    {
        return start..start + value.get().len();
    }
    start..start + paragraph_len(rest)
}

/// The length up to the first empty line, unless a numbered list goes on after it.
fn paragraph_len(text: &str) -> usize {
    let item_number = |line: &str| {
        let line = line.trim_start_matches(is_decoration);
        let (number, _) = line.strip_prefix("step ").unwrap_or(line).split_once(['.', ')', ':'])?;
        number.parse::<u32>().ok()
    };
    let (mut len, mut at, mut items) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            let is_next_item = item_number(line) == Some(items + 1);
            if at > len && !(is_next_item && items > 0) {
                break;
            }
            items += u32::from(is_next_item);
            len = at + line.len();
        }
        at += line.len();
    }
    len
}
