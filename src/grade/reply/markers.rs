//! Finds a reply's markers, from its end.

use std::ops::Range;

use memchr::memmem;

use super::labels::{self, Noun};
use crate::grade::moves::count_directions;

pub(super) const FENCE: &str = "```";
const BOXES: [&str; 2] = ["\\boxed", "\\fbox"];

/// The tags, and what they are.
const TAGS: [(&str, &str, Kind); 14] = [
    ("<answer>", "</answer>", Kind::Tag),
    ("<final_answer>", "</final_answer>", Kind::Tag),
    ("<solution>", "</solution>", Kind::Tag),
    ("<action>", "</action>", Kind::StepTag),
    ("<move>", "</move>", Kind::StepTag),
    ("[answer]", "[/answer]", Kind::Tag),
    ("<|begin_of_box|>", "<|end_of_box|>", Kind::Tag),
    ("<final>", "</final>", Kind::Fence),
    ("<moves>", "</moves>", Kind::Fence),
    ("<actions>", "</actions>", Kind::Fence),
    ("<path>", "</path>", Kind::Fence),
    ("<response>", "</response>", Kind::Fence),
    ("<result>", "</result>", Kind::Fence),
    ("<output>", "</output>", Kind::Fence),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// `<answer>DRR</answer>`, `\boxed{DRR}`.
    Tag,
    /// `<move>D</move>`, which is one answer with those that touch it.
    StepTag,
    /// A code fence, or a tag that may hold anything.
    Fence,
    /// `"moves": ["D", "R", "R"]`.
    Key(Noun),
    /// `Final answer: DRR`, `### Solution`.
    Label(Noun),
    /// `so the answer is DRR`.
    Phrase(Noun),
}

pub(super) struct Marker {
    pub(super) kind: Kind,
    /// Where its sign is, or its words end.
    pub(super) at: usize,
    /// A label's runs to the end of what the label is in.
    pub(super) content: Range<usize>,
    pub(super) is_in_fence: bool,
}

/// The markers of a text, last first. Only as much is looked at as is asked for.
pub(super) struct Markers<'a> {
    text: &'a str,
    /// Nothing from here on is left to look at.
    at: usize,
    /// The only marker, if one was named.
    only: Option<&'a str>,
    /// The closing tag of that one, if it is a tag.
    only_closer: Option<String>,
    /// Where the fences before `at` are. Each of an odd number opens.
    fences: Vec<usize>,
    /// Where the fence closes that `at` is in, and the tag.
    fence_end: usize,
    tag_ends: Vec<usize>,
}

impl<'a> Markers<'a> {
    pub(super) fn new(text: &'a str, only: Option<&'a str>) -> Self {
        let only_closer = only.and_then(|only| {
            let name = only
                .strip_prefix('<')?
                .strip_suffix('>')
                .filter(|name| !name.starts_with(['|', '/']))?;
            Some(format!("</{name}>"))
        });
        let known_closer = || {
            TAGS.iter()
                .find(|tag| only.is_some_and(|only| only.eq_ignore_ascii_case(tag.0)))
                .map(|tag| tag.1.into())
        };
        let (only_closer, fences) = (only_closer.or_else(known_closer), fences(text).collect());
        Self {
            text,
            at: text.len(),
            only,
            only_closer,
            fences,
            fence_end: text.len(),
            tag_ends: Vec::new(),
        }
    }

    fn is_in_fence(&self) -> bool {
        !self.fences.len().is_multiple_of(2)
    }

    /// A marker here. What is never closed runs to the end, since a model is often stopped at its closing sign.
    fn marker(&self, kind: Kind, start: usize, end: Option<usize>) -> Marker {
        let end = end.unwrap_or(self.enclosure().len());
        Marker {
            kind,
            at: self.at,
            content: start..end.max(start),
            is_in_fence: self.is_in_fence(),
        }
    }

    /// The text up to the end of the tag or fence that this place is in.
    fn enclosure(&self) -> &'a str {
        let ends = self
            .tag_ends
            .last()
            .copied()
            .into_iter()
            .chain(self.is_in_fence().then_some(self.fence_end));
        &self.text[..ends.min().unwrap_or(self.text.len())]
    }

    fn fence(&mut self) -> Option<Marker> {
        self.fences.pop_if(|at| *at == self.at)?;
        if self.is_in_fence() {
            self.fence_end = self.at;
            return None;
        }
        let rest = self.text[self.at..].trim_start_matches('`');
        let start = self.text.len() - rest.len() + language_len(rest);
        Some(self.marker(Kind::Fence, start, Some(self.fence_end)))
            .filter(|fence| !self.is_stray(fence))
    }

    /// A sign at the very end marks nothing.
    fn is_stray(&self, marker: &Marker) -> bool {
        self.text[marker.content.start..].trim_start().is_empty()
    }

    fn boxed(&mut self) -> Option<Marker> {
        let rest =
            BOXES.iter().find_map(|command| self.enclosure()[self.at..].strip_prefix(command))?;
        let content = rest.trim_start_matches(' ').strip_prefix('{')?;
        let start = self.enclosure().len() - content.len();
        let mut marker =
            self.marker(Kind::Tag, start, closing(content, b'{', b'}').map(|len| start + len));
        self.join_steps(&mut marker, "\\boxed{", "}");
        Some(marker).filter(|marker| !self.is_stray(marker))
    }

    /// Takes in the elements that touch this one: `<move>D</move><move>R</move>`. Boxes
    /// must each hold one direction, or the first would be an answer that the next replaces.
    fn join_steps(&mut self, marker: &mut Marker, open: &str, close: &str) {
        let is_step = |text: &str| {
            marker.kind == Kind::StepTag || text.len() < 20 && count_directions(text) == 1
        };
        let mut content = &self.text[marker.content.clone()];
        while is_step(content)
            && let Some((at, earlier)) = touching(&self.text[..self.at], open, close)
                .filter(|(_, earlier)| is_step(&self.text[earlier.clone()]))
        {
            (self.at, marker.content.start) = (at, earlier.start);
            (marker.at, content) = (self.at, &self.text[earlier]);
        }
    }

    fn tag(&mut self, (open, close, kind): (&str, &str, Kind)) -> Option<Marker> {
        let rest = &self.text[self.at..];
        if tag_len(rest, close).is_some() {
            self.tag_ends.push(self.at);
        }
        let start = self.at + tag_len(rest, open)?;
        // At the very end, it is a closing tag without its slash.
        if self.text[start..].trim_start().is_empty() {
            self.tag_ends.push(self.at);
            return None;
        }
        let end = self.tag_ends.pop_if(|end| {
            [open, close].iter().any(|tag| tag_len(&self.text[*end..], tag).is_some())
        });
        // It is only spoken of in "within <answer> tags".
        let after = self.text[start..].strip_prefix(close).unwrap_or(&self.text[start..]);
        if after.starts_with(" tag")
            || self.text[..self.at].ends_with('`') && after.starts_with('`')
        {
            return None;
        }
        let mut marker = self.marker(kind, start, end);
        if kind == Kind::StepTag {
            self.join_steps(&mut marker, open, close);
        }
        Some(marker)
    }

    fn label(&self, colon: &str) -> Option<Marker> {
        let (head, start) = (labels::head(&self.text[..self.at]), self.at + colon.len());
        let noun = labels::label(head)?;
        // `solvable: false` says nothing without its label.
        let own_word =
            (noun == Noun::Status).then(|| head.to_ascii_lowercase().rfind("solvable")).flatten();
        let own_word = own_word.map(|at| self.at - head.len() + at);
        if head.ends_with(['"', '\''])
            && let Some(value) = value(self.enclosure(), start)
        {
            return Some(self.marker(
                Kind::Key(noun),
                own_word.unwrap_or(value.start),
                Some(value.end),
            ));
        }
        // The label's own emphasis may close after its colon.
        let bold = if ["**", "__"].iter().any(|bold| self.text[start..].starts_with(bold)) {
            2
        } else {
            0
        };
        Some(match noun {
            Noun::MovesOf(back) => self.marker(Kind::Phrase(Noun::Moves), self.at - back, None),
            Noun::Answer | Noun::Moves => self.marker(Kind::Label(noun), start + bold, None),
            _ => self.marker(Kind::Phrase(noun), own_word.unwrap_or(start + bold), None),
        })
    }

    /// A line that is a label without its colon: a heading, or all in bold or brackets.
    fn heading(&self) -> Option<Marker> {
        let line = labels::head(&self.text[..self.at]).trim_end();
        let is_heading = line.starts_with(['#', '[', '【']) || line.starts_with("**");
        if !is_heading && line.len() > "Optimal move sequence".len() {
            return self.phrase();
        }
        // `[/ANSWER]` closes a tag.
        match labels::label(line).filter(|_| !line.contains("[/"))? {
            noun @ (Noun::Answer | Noun::Moves) if is_heading => {
                Some(self.marker(Kind::Label(noun), self.at, None))
            }
            Noun::Status | Noun::MovesOf(_) => None,
            noun => Some(self.marker(Kind::Phrase(noun), self.at, None)),
        }
    }

    fn phrase(&self) -> Option<Marker> {
        const ENDINGS: [&str; 15] = [
            "=>", "is", "are", "be", "ally", "ally,", "'s", "meant", "=", "-", "–", "—", "是",
            "为", "】",
        ];
        let before = self.text[..self.at].trim_end_matches('*');
        ENDINGS.iter().any(|ending| before.ends_with(ending)).then_some(())?;
        Some(self.marker(Kind::Phrase(labels::phrase(labels::head(before))?), self.at, None))
    }

    fn any(&mut self, c: char) -> Option<Marker> {
        match c {
            '`' => self.fence(),
            '\\' => self.boxed(),
            '<' | '[' => TAGS.into_iter().find_map(|tag| self.tag(tag)),
            ':' => self.label(":"),
            '：' => self.label("："),
            '\n' => self.heading(),
            ' ' => self.phrase(),
            _ if self.text[..self.at].ends_with(['是', '为', '】']) => self.phrase(),
            _ => None,
        }
    }

    fn named(&mut self, only: &str) -> Option<Marker> {
        match (only, self.only_closer.clone()) {
            (FENCE, _) => self.fence(),
            ("\\boxed" | "\\boxed{" | "\\boxed{}", _) => self.boxed(),
            (_, Some(close)) => {
                let known = TAGS.iter().find(|tag| tag.0 == only && tag.2 == Kind::StepTag);
                self.tag((only, &close, known.map_or(Kind::Tag, |tag| tag.2)))
            }
            _ => (!only.is_empty() && self.text[self.at..].starts_with(only))
                .then(|| self.marker(Kind::Label(Noun::Answer), self.at + only.len(), None)),
        }
    }
}

impl Iterator for Markers<'_> {
    type Item = Marker;

    fn next(&mut self) -> Option<Marker> {
        loop {
            let c = self.text[..self.at].chars().next_back()?;
            self.at -= c.len_utf8();
            let marker = match self.only {
                Some(only) if only.starts_with(c) || matches!(c, '<' | '[') => self.named(only),
                Some(_) => None,
                None => self.any(c),
            };
            if marker.is_some() {
                return marker;
            }
        }
    }
}

/// Whether a JSON key, with its quotes, is a label. An API's own `output` and `status` are not.
pub(super) fn is_answer_key(key: &str) -> bool {
    match labels::label(labels::head(key)) {
        Some(Noun::Heading | Noun::Status) => key.contains("steps") || key.contains("olvable"),
        noun => noun.is_some(),
    }
}

/// Where each run of three backticks or more begins.
pub(super) fn fences(text: &str) -> impl Iterator<Item = usize> {
    memmem::find_iter(text.as_bytes(), FENCE).filter(|&at| !text[..at].ends_with('`'))
}

/// The length of this tag at the start of a text, in any letter case and with any attributes.
fn tag_len(text: &str, tag: &str) -> Option<usize> {
    let (name, end) = tag.split_at(tag.len() - 1);
    let rest = text.get(..name.len())?.eq_ignore_ascii_case(name).then(|| &text[name.len()..])?;
    let attributes = rest.bytes().take(80).position(|byte| byte == end.as_bytes()[0])?;
    let is_tag = attributes == 0 || rest.starts_with(' ') && rest[..attributes].contains('=');
    is_tag.then_some(name.len() + attributes + 1)
}

/// The place and the content of the short element that a text ends with.
fn touching(text: &str, open: &str, close: &str) -> Option<(usize, Range<usize>)> {
    let content = text
        .trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == '$')
        .strip_suffix(close)?;
    let near = content.len().saturating_sub(200);
    let at = near + memmem::rfind(&content.as_bytes()[near..], &open.as_bytes()[..open.len() - 1])?;
    Some((at, at + tag_len(&content[at..], open)?..content.len()))
}

/// Where the bracket closes that was opened just before a text.
fn closing(text: &str, open: u8, close: u8) -> Option<usize> {
    let mut depth = 1_usize;
    text.bytes().position(|byte| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        depth == 0
    })
}

/// The value after a key's colon, in JSON or as Python prints it.
fn value(text: &str, after_colon: usize) -> Option<Range<usize>> {
    let value = text[after_colon..].trim_start();
    let json = serde_json::Deserializer::from_str(value)
        .into_iter::<&serde_json::value::RawValue>()
        .next()?;
    let len = match (json, value.as_bytes()[0]) {
        (Ok(json), _) => json.get().len(),
        (_, b'[') => closing(&value[1..], b'[', b']')? + 2,
        (_, b'\'') => value[1..].find('\'')? + 2,
        _ => ["None", "False"].iter().find(|word| value.starts_with(**word))?.len(),
    };
    Some(text.len() - value.len()..text.len() - value.len() + len)
}

/// The length of the language's name after an opening fence, if it has one.
fn language_len(text: &str) -> usize {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let ends_its_line = rest.trim_start_matches([' ', '\r']).starts_with('\n');
    if ends_its_line && count_directions(name) == 0 { name.len() } else { 0 }
}
