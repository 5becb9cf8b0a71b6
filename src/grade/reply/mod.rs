//! Finds the answer in a model's reply, by the rules in `docs/grading.md`.
//!
//! | step | rule | file |
//! |---|---|---|
//! | an API's response to the model's own text | 1 | `response` |
//! | that text without its thinking | 2 | `thinking` |
//! | the markers in it | 3 | `markers`, by `enclosures` and `labels` |
//! | the one that decides | 4 | `choice`, with `alternatives` |
//! | an answer that has no marker | 3 and 6 | `unmarked` |

mod alternatives;
mod choice;
mod enclosures;
mod labels;
mod markers;
mod response;
mod thinking;
mod unmarked;

use std::ops::Range;

pub(super) use self::response::Reply;
use self::response::Visible;
use super::grammar::{self, Extent, Parsed, Reason, Setting, Wanted};
use super::prose;
use crate::message::excerpt;
use crate::puzzle::{Size, Style};
use crate::remedy::Remedy;

/// Whether texts are whole replies, and what then marks their answers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extraction {
    pub(crate) is_on: bool,
    /// The only marker that counts.
    pub(crate) marker: Option<String>,
}

impl Extraction {
    pub(super) const ANY_MARKER: Self = Self { is_on: true, marker: None };

    pub(crate) fn applies(&self) -> bool {
        self.is_on || self.marker.is_some()
    }
}

/// A reply's answer.
pub(super) struct Found {
    /// The text that was taken for it, if the reply was searched and had any.
    pub(super) text: Option<String>,
    pub(super) parsed: Result<Parsed, Reason>,
}

impl Found {
    fn nothing(reason: impl Into<Reason>) -> Self {
        Self { text: None, parsed: Err(reason.into()) }
    }

    fn lacking(marker: &str) -> Self {
        Self::nothing(format!("the reply has no {}", excerpt(marker)))
    }

    fn marked(text: &str, answer: MarkedAnswer) -> Self {
        Self { text: Some(text[answer.span].into()), parsed: answer.parsed }
    }
}

/// A part of a text that was taken for an answer, and what the grammar made of it.
struct MarkedAnswer {
    span: Range<usize>,
    parsed: Result<Parsed, Reason>,
}

impl MarkedAnswer {
    /// The answer that was parsed from the start of `text`. One that can't be read is taken to be
    /// the first paragraph.
    fn at_start_of(text: &str, parsed: Result<Parsed, Reason>) -> Self {
        let end = match &parsed {
            Ok(parsed) => parsed.end,
            Err(_) => prose::first_paragraph_end(text),
        };
        let is_padding = |c: char| c.is_whitespace() || c == '*';
        let text = text[..end].trim_end_matches(is_padding);
        let start = text.len() - text.trim_start_matches(is_padding).len();
        Self { span: start..text.len(), parsed }
    }

    /// The same answer within a longer text, in which its own begins at `offset`.
    fn shifted(self, offset: usize) -> Self {
        Self { span: offset + self.span.start..offset + self.span.end, ..self }
    }
}

/// The answer that a reply marks, without its marker.
///
/// The reply may be text, or chat messages or an API's response as JSON. Thinking is dropped. Of the
/// rest, it takes the last strong marker, such as `<answer>`, `\boxed{}` or `Final answer:`, or else
/// the last weak one that can be read, such as `Moves:` or a code fence. With no answer to be found
/// it gives all the rest, and `None` if the model said nothing but its thinking. The puzzle's
/// `size` tells tile numbers from boards and from repeat counts.
///
/// ```
/// use jiugong::{Size, extract};
///
/// let size = Size::THREE_BY_THREE;
/// let reply = "<think>Is it \\boxed{UU}?</think>Not \\boxed{DD}.\n\n**Final answer:** LUL";
/// assert_eq!(extract(reply, size).as_deref(), Some("LUL"));
/// assert_eq!(extract("<think>Is it \\boxed{UU}?", size), None);
/// ```
pub fn extract(reply: &str, size: Size) -> Option<String> {
    let setting = Setting::new(size, &Style::new(), Wanted::Moves);
    read(Reply::Text(reply), &Extraction::ANY_MARKER, setting).text
}

pub(super) fn read(reply: Reply<'_>, extraction: &Extraction, setting: Setting) -> Found {
    let visible = match reply.visible() {
        Ok(visible) => visible,
        Err(reason) => return Found::nothing(reason),
    };
    match (visible, &extraction.marker) {
        (Visible::Data(json), None) => {
            let parsed = grammar::read_json(&json, setting);
            Found { text: extraction.is_on.then(|| json.trim().into()), parsed }
        }
        (Visible::Data(_), Some(marker)) => Found::lacking(marker),
        (Visible::Prose(text), _) if extraction.applies() => {
            read_marked(&text, extraction, setting)
        }
        (Visible::Prose(text), _) => Found { text: None, parsed: read_whole(&text, setting) },
    }
}

/// Reads the answer that a model's text marks.
fn read_marked(text: &str, extraction: &Extraction, setting: Setting) -> Found {
    if text.trim().is_empty() {
        return Found::nothing("the reply is empty");
    }
    let text = prose::without_full_width(text);
    let Some(spoken) = thinking::without_thinking(&text) else {
        return Found::nothing("the reply has nothing but thinking");
    };
    if let Some(marker) = &extraction.marker {
        let marker = prose::without_full_width(marker);
        let answer = choice::by_one_marker(&spoken, &marker, setting);
        return answer.map_or_else(|| Found::lacking(&marker), |it| Found::marked(&spoken, it));
    }
    match choice::by_any_marker(&spoken, setting) {
        Some(answer) => Found::marked(&spoken, answer),
        None => Found {
            text: Some(spoken.trim().into()),
            parsed: Err("the reply marks no answer that can be read".into()),
        },
    }
}

/// Reads a text that must be an answer and nothing else.
fn read_whole(text: &str, setting: Setting) -> Result<Parsed, Reason> {
    let text = prose::without_full_width(text);
    grammar::parse(&text, Extent::Whole, setting).map_err(|mut reason| {
        let may_be_a_reply = text.trim().contains([' ', '\n', '<', ':']);
        if may_be_a_reply {
            reason.push_str("; give ");
            reason = reason.remedy(Remedy::Extract, " to grade the answer that a reply marks");
        }
        reason
    })
}
