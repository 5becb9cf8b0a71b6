//! Leaves out of a reply its thinking, other roles' turns, and the tokens of its chat template.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Hides,
    Shows,
    /// Only the sign itself goes.
    None,
}

/// Each opens as `<think>`, `[THINK]` or `◁think▷`, and closes with a slash.
const THINKING: [&str; 8] = [
    "think",
    "thinking",
    "thought",
    "reasoning",
    "reflection",
    "analysis",
    "scratchpad",
    "seed:think",
];
const BRACKETS: [(&str, &str); 3] = [("<", ">"), ("[", "]"), ("◁", "▷")];

/// Thinking that opens a reply in plain words: gpt-oss without its tokens, and Ollama's command.
const PREAMBLES: [(&str, &str); 2] =
    [("analysis", "assistantfinal"), ("Thinking...", "...done thinking.")];

const TOKENS: [(&str, Effect); 19] = [
    ("<|begin_of_thought|>", Effect::Hides),
    ("<|end_of_thought|>", Effect::Shows),
    ("<|START_THINKING|>", Effect::Hides),
    ("<|END_THINKING|>", Effect::Shows),
    ("<|channel|>final<|message|>", Effect::Shows),
    ("<|channel|>", Effect::Hides),
    ("<|start|>assistant", Effect::None),
    ("<|start|>", Effect::Hides),
    ("<|im_start|>assistant", Effect::Shows),
    ("<|im_start|>", Effect::Hides),
    ("<|start_header_id|>assistant", Effect::Shows),
    ("<|start_header_id|>", Effect::Hides),
    ("<start_of_turn>model", Effect::Shows),
    ("<start_of_turn>", Effect::Hides),
    ("<end_of_turn>", Effect::None),
    ("</s>", Effect::None),
    ("<s>", Effect::None),
    ("<eos>", Effect::None),
    ("<pad>", Effect::None),
];

static THINK: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("think"));

/// The sign that a text begins with: its length and its effect.
fn sign(text: &str) -> Option<(usize, Effect)> {
    let tag = |&(open, close): &(&str, &str)| {
        let rest = text.strip_prefix(open)?;
        // Some writers of JSON escape a slash.
        let closing = rest.strip_prefix('/').or(rest.strip_prefix("\\/"));
        let (rest, effect) = closing.map_or((rest, Effect::Hides), |rest| (rest, Effect::Shows));
        let after = THINKING.iter().find_map(|name| {
            rest.get(..name.len())?
                .eq_ignore_ascii_case(name)
                .then(|| rest[name.len()..].strip_prefix(close))?
        })?;
        Some((text.len() - after.len(), effect))
    };
    let known = || {
        TOKENS
            .iter()
            .find(|(token, _)| text.starts_with(token))
            .map(|&(token, effect)| (token.len(), effect))
    };
    // Any other, such as `<|im_end|>`, but for those that mark an answer.
    let between_bars = || {
        let name = text.strip_prefix('<')?.strip_prefix(['|', '｜'])?;
        let name = &name[..name.bytes().take(40).position(|byte| byte == b'>')?];
        let is_token = name.ends_with(['|', '｜']) && !name.ends_with("_box|");
        is_token.then(|| (text.find('>').unwrap_or(0) + 1, Effect::None))
    };
    BRACKETS.iter().find_map(tag).or_else(known).or_else(between_bars)
}

/// Where signs may begin, in order. A reply is full of `[`, so those are found by their names.
fn openings(reply: &str) -> Vec<usize> {
    let bytes = reply.as_bytes();
    let (mut openings, mut names) = (Vec::new(), Vec::from_iter(THINK.find_iter(bytes)));
    for at in memchr::memchr2_iter(b'<', b'H', bytes) {
        match bytes[at] {
            b'<' => openings.push(at),
            _ => names.extend(reply[..at].strip_suffix('T').map(str::len)),
        }
    }
    for at in names {
        let before = reply[..at].trim_end_matches(['/', '\\']);
        openings.extend(before.strip_suffix(['[', '◁']).map(str::len));
    }
    openings.sort_unstable();
    openings
}

/// The stretches of a reply that are spoken. It may also be the inside of a JSON string.
pub(super) fn spoken(reply: &str) -> Vec<Range<usize>> {
    let (mut spoken, mut from, mut passed) = (Vec::new(), Some(0), 0);
    for (opening, closing) in PREAMBLES {
        if let Some(at) = reply.starts_with(opening).then(|| reply.rfind(closing)).flatten() {
            (from, passed) = (Some(at + closing.len()), at + closing.len());
        }
    }
    for at in openings(reply) {
        let Some((len, effect)) = (at >= passed).then(|| sign(&reply[at..])).flatten() else {
            continue;
        };
        passed = at + len;
        match (from, effect) {
            // The prompt may have opened the block.
            (Some(_), Effect::Shows) => spoken.clear(),
            (Some(start), _) => spoken.push(start..at),
            (None, Effect::Shows) => {}
            (None, _) => continue,
        }
        from = (effect != Effect::Hides).then_some(passed);
    }
    spoken.extend(from.map(|from| from..reply.len()));
    spoken.retain(|span| !reply[span.clone()].trim().is_empty());
    spoken
}

/// What is spoken in a reply, or `None` if it has nothing but thinking.
pub(super) fn without_thinking(reply: &str) -> Option<Cow<'_, str>> {
    match &spoken(reply)[..] {
        [] => reply.trim().is_empty().then_some(reply.into()),
        [only] => Some(reply[only.clone()].into()),
        // An empty line keeps a label from reaching over the gap.
        all => Some(
            all.iter().map(|span| &reply[span.clone()]).collect::<Vec<_>>().join("\n\n").into(),
        ),
    }
}
