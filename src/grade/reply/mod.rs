//! Finds the answer in a model's reply.
//!
//! | step | where |
//! |---|---|
//! | chat messages, or an API's response, to the assistant's text | `messages` |
//! | that text to what is spoken | `thinking` |
//! | its markers, from the end | `markers`, by `labels` |
//! | what each holds | `candidate` |
//! | the one that is graded | `extract` |

mod candidate;
mod extract;
mod labels;
mod markers;
mod messages;
mod thinking;

use std::sync::LazyLock;

use memchr::memmem::Finder;

pub(super) use self::extract::Found;
use self::messages::Body;
pub(super) use self::messages::Reply;
use super::moves::{Context, Wanted};
use crate::input::value_text;
use crate::puzzle::{Board, Size};
use crate::style::Style;

/// The bytes at the end of a JSON string that are tried first.
const TAIL: usize = 768;
/// No rule looks further back from a marker than this.
const LOOK_BACK: usize = 200;

static UNICODE_ESCAPE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("\\u"));

/// Whether texts are whole replies, and what then marks their answers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extraction {
    pub(crate) is_on: bool,
    /// The only marker that counts.
    pub(crate) marker: Option<String>,
}

impl Extraction {
    pub(crate) fn applies(&self) -> bool {
        self.is_on || self.marker.is_some()
    }
}

/// The answer that a reply marks, without its marker.
///
/// The reply may be text, or chat messages or an API's response as JSON. Thinking is dropped, closed
/// or not. Of the rest, it takes the marker that ends last: a tag such as `<answer>`, `\boxed{}`, a
/// code fence, or a label such as `Final answer:`. With no answer to be found it gives all the rest,
/// and `None` if the model said nothing but its thinking. It doesn't know the puzzle, so it can tell
/// boards from tiles only on 3x3; [`Grade::extracted`](crate::Grade::extracted) can on any size.
///
/// ```
/// let reply = "<think>Is it \\boxed{UU}?</think>Not \\boxed{DD}.\n\n**Final answer:** LUL";
/// assert_eq!(jiugong::extract(reply).as_deref(), Some("LUL"));
/// assert_eq!(jiugong::extract("<think>Is it \\boxed{UU}?"), None);
/// ```
pub fn extract(reply: &str) -> Option<String> {
    let board = &Board::ordered(Size::THREE_BY_THREE);
    let context = Context { style: &Style::new(), start: board, goal: board };
    find(Reply::Text(reply), None, Wanted::Moves(context)).text
}

pub(super) fn find(reply: Reply<'_>, only: Option<&str>, wanted: Wanted<'_>) -> Found {
    let in_spoken = |spoken: &str| match only {
        None => extract::find(spoken, wanted),
        Some(only) => extract::find_marked(spoken, only, wanted),
    };
    let body = match reply.body() {
        Ok(body) => body,
        Err(why) => return Found::bare(Err(why)),
    };
    if let Body::Escaped(string) = body
        && let Some((tail, is_all)) = tail(string)
        && let found = in_spoken(&tail)
        && (is_all || found.depends_on >= LOOK_BACK)
    {
        return found;
    }
    match thinking::without_thinking(&body.text()) {
        Some(spoken) => in_spoken(&spoken),
        None => Found::bare(Err("the reply has nothing but thinking".into())),
    }
}

/// The last of what is spoken in a long JSON string, from outside any fence, and whether that is all.
/// Unescaping the whole string would take longer than the rest of its grading.
fn tail(string: &str) -> Option<(String, bool)> {
    let inside = string.get(1..string.len() - 1).filter(|inside| inside.len() > TAIL)?;
    // Go's JSON escapes `<`, and Python's `◁`, which would hide the thinking.
    let mut escapes = UNICODE_ESCAPE.find_iter(inside.as_bytes()).map(|at| &inside[at + 2..]);
    if escapes.any(|code| ["003", "25", "0060", "ff5c"].iter().any(|sign| code.starts_with(sign))) {
        return None;
    }
    let spoken = thinking::spoken(inside);
    let (last, earlier) = spoken.split_last()?;
    // No escape has a space in it.
    let near_end = inside.as_bytes().get(last.start..last.end.saturating_sub(TAIL));
    let start = last.start + near_end.and_then(|head| memchr::memrchr(b' ', head)).unwrap_or(0);
    let head = earlier.iter().cloned().chain(std::iter::once(last.start..start));
    let fences: usize = head.map(|span| markers::fences(&inside[span]).count()).sum();
    let tail = value_text(&format!("\"{}\"", &inside[start..last.end])).into_owned();
    let is_all = earlier.is_empty() && start == last.start;
    (fences.is_multiple_of(2) && !tail.trim().is_empty()).then_some((tail, is_all))
}
