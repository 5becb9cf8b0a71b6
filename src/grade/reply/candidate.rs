//! Reads what each marker holds, and passes those that mark nothing.

use std::ops::Range;

use super::labels::{self, Noun};
use super::markers::{Kind, Marker, Markers};
use crate::grade::moves::{self, Context, Extent, Fault, Said, Wanted, paragraph_len, prose};
use crate::input::value_text;
use crate::puzzle::Move;

/// A marker, and what it holds.
pub(super) struct Candidate<'a> {
    pub(super) kind: Kind,
    pub(super) reply: &'a str,
    /// Where the marker is in the reply.
    pub(super) at: usize,
    pub(super) content: Range<usize>,
    pub(super) said: Result<Said, Fault>,
    /// The number that is all it holds, where that may be a count of moves.
    pub(super) number: Option<u64>,
}

/// The candidates of a reply, last first.
pub(super) struct Candidates<'a> {
    reply: &'a str,
    wanted: Wanted<'a>,
    markers: Markers<'a>,
    /// The bytes that may yet be read. Each marker's content may run to the reply's end, so this is
    /// what keeps the time linear.
    budget: usize,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(reply: &'a str, only: Option<&'a str>, wanted: Wanted<'a>) -> Self {
        let budget = 4 * reply.len() + (1 << 20);
        Self { reply, wanted, markers: Markers::new(reply, only), budget }
    }

    /// The next one, read no further than `limit`.
    pub(super) fn next(&mut self, limit: usize) -> Option<Candidate<'a>> {
        loop {
            let Marker { kind, at, mut content, is_in_fence } = self.markers.next()?;
            self.budget = self.budget.checked_sub(content.len())?;
            if content.start < limit {
                content.end = content.end.min(limit);
            }
            let candidate = Candidate::read(self.reply, kind, at, content, self.wanted);
            if candidate.marks_something(is_in_fence) {
                return Some(candidate);
            }
        }
    }
}

impl<'a> Candidate<'a> {
    pub(super) fn read(
        reply: &'a str,
        kind: Kind,
        at: usize,
        mut content: Range<usize>,
        wanted: Wanted<'_>,
    ) -> Self {
        let style;
        let wanted = match (wanted, prose::mover(labels::head(&reply[..at]))) {
            (Wanted::Moves(context), Some(mover)) => {
                style = context.style.clone().notation(mover);
                Wanted::Moves(Context { style: &style, ..context })
            }
            _ => wanted,
        };
        let text = &reply[content.clone()];
        let mut said = match kind {
            Kind::Key(_) if matches!(text, "null" | "None") => {
                Ok(Said { end: text.len(), ..Said::default() })
            }
            Kind::Key(_) if text.starts_with('"') && text.contains('\\') => {
                let said = wanted.read(&value_text(text), Extent::Whole);
                said.map(|said| Said { end: text.len(), ..said })
            }
            Kind::Label(_) | Kind::Phrase(_) => wanted.read(text, Extent::Paragraph),
            _ => wanted.read(text, Extent::Enclosed),
        };
        let Wanted::Moves(context) = wanted else {
            return Self { kind, reply, at, content, said, number: None };
        };
        if let (Err(_), Kind::Tag | Kind::Label(_)) = (&said, kind)
            && let Some((start, led_in)) = moves::read_led_in(text, context)
        {
            (content.start, said) = (content.start + start, Ok(led_in));
        }
        let may_count =
            !said.as_ref().is_ok_and(|said| said.has_directions || said.claim.is_some());
        let number = may_count.then(|| moves::lone_number(text)).flatten();
        Self { kind, reply, at, content, said, number }
    }

    fn text(&self) -> &'a str {
        &self.reply[self.content.clone()]
    }

    /// The answer, or what stands in its place.
    pub(super) fn shown(&self) -> &'a str {
        let text = self.text();
        match (&self.said, self.kind) {
            (Ok(said), _) => &text[..said.end],
            (_, Kind::Label(_) | Kind::Phrase(_)) => &text[..paragraph_len(text)],
            _ => text,
        }
    }

    /// The words before it on its line.
    pub(super) fn head(&self) -> &'a str {
        labels::head(&self.reply[..self.at])
    }

    /// Whether it was surely meant for the answer, whatever it holds.
    pub(super) fn is_firm(&self) -> bool {
        use Kind::{Key, Label, StepTag, Tag};
        matches!(self.kind, Tag | StepTag | Label(Noun::Answer) | Key(Noun::Answer))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.said.as_ref().is_ok_and(Said::is_empty)
    }

    /// Whether it is a label with nothing after it, as in a reply that was cut off.
    pub(super) fn is_bare_label(&self) -> bool {
        matches!(self.kind, Kind::Label(_))
            && self.text().chars().all(|c| c.is_whitespace() || c == '*')
    }

    /// Whether it is a `path` that has no directions, and of which no step can be made.
    pub(super) fn is_sketch(&self) -> bool {
        let Ok(Said { steps: Some(steps), has_directions: false, .. }) = &self.said else {
            return false;
        };
        steps.illegal.is_some()
            && steps.moves.is_empty()
            && self.head().trim_matches(labels::is_decoration).to_lowercase().ends_with("path")
    }

    /// Whether it is a phrase that asserts nothing: `If the tiles move, the answer is ULL.`
    pub(super) fn is_aside(&self) -> bool {
        let head = self.head();
        let is_phrase =
            matches!(self.kind, Kind::Phrase(_)) || head.ends_with(" is") || head.ends_with(" are");
        let start = self.sentence_start();
        is_phrase && prose::is_aside(&self.reply[start..self.content.end])
            || !self.is_firm() && self.reply[start..self.at].to_lowercase().contains("alternative ")
    }

    /// Where the sentence that holds the marker begins.
    pub(super) fn sentence_start(&self) -> usize {
        self.at - self.head().rsplit(['.', '!', '?', '>', '。']).next().map_or(0, str::len)
    }

    /// `Reply with a tag such as <answer>UU</answer>`.
    pub(super) fn is_example(&self) -> bool {
        self.kind == Kind::Tag && prose::gives_an_example(self.head())
    }

    /// Whether it is words within a string of the JSON that ends the reply.
    pub(super) fn is_in_json(&self) -> bool {
        let rest = &self.reply[self.at..];
        matches!(self.kind, Kind::Label(_) | Kind::Phrase(_))
            && rest.trim_end_matches(['`', '\n', '\r', ' ']).ends_with('}')
            && rest.lines().next().is_some_and(|line| line.contains('"'))
    }

    fn marks_something(&self, is_in_fence: bool) -> bool {
        let said = self.said.as_ref().ok().filter(|said| !said.is_empty());
        let is_number = self.number.is_some();
        match self.kind {
            // The prompt's `<answer>...</answer>`.
            _ if matches!(self.text().trim(), "..." | "…") => false,
            // `"solvable": false`, and not `"solvable": true` or `"status": "ok"`.
            Kind::Key(Noun::Status) | Kind::Phrase(Noun::Status) => {
                said.is_some_and(|said| said.claim.is_some())
            }
            // A fence of code, or of a board, marks nothing.
            Kind::Fence => {
                is_number
                    || self.is_misspelt()
                    || said.is_some_and(|said| self.fills_its_fence(said))
            }
            // Nor does a label in that code: `moves = ["U", "D"]`, or `print("Answer:", moves)`.
            Kind::Phrase(_) if is_in_fence && self.head().ends_with('=') => {
                said.is_some_and(|said| self.fills_its_fence(said))
            }
            Kind::Label(_) if is_in_fence => is_number || said.is_some(),
            // `The answer is DRR`, and not `The answer is right` or `The answer is 2 moves shorter`.
            Kind::Phrase(Noun::Answer | Noun::Moves) => {
                is_number
                    || said.is_some_and(|said| {
                        said.has_several_moves() || !said.is_illegal() && !self.is_lone_right(said)
                    })
            }
            // `"steps": [{"move": "down"}]`, and not `"steps": 8`.
            Kind::Key(Noun::Heading) if said.is_some_and(|said| said.has_directions) => true,
            // `Output: DRR`, and not `Result: 8 is home`.
            Kind::Phrase(_) | Kind::Key(Noun::Heading) => {
                said.is_some_and(|said| said.claim.is_some() || said.len() > 1)
            }
            _ => true,
        }
    }

    /// Whether the answer is all that a fence holds, but for its count. Tiles in rows are a board.
    fn fills_its_fence(&self, said: &Said) -> bool {
        let is_row = |line: &&str| line.matches(char::is_numeric).count() > 1;
        let is_board = !said.has_directions
            && said.is_illegal()
            && self.text().lines().filter(is_row).count() > 1;
        (!is_board || said.is_path) && moves::is_only_a_count(&self.text()[said.end..])
    }

    /// Whether it is one line that is mostly moves, and so no prose: `D R R X`, or `?`.
    pub(super) fn is_misspelt(&self) -> bool {
        let (Err(fault), line) = (&self.said, self.shown().trim_end()) else { return false };
        (fault.has_begun || !line.contains(char::is_alphabetic))
            && 4 * fault.read_to > 3 * line.len()
            && !line.trim_start().contains('\n')
    }

    fn is_lone_right(&self, said: &Said) -> bool {
        let is_one_way =
            |steps: &moves::Steps| matches!(steps.moves[..], [Move::Right | Move::Left]);
        said.steps.as_ref().is_some_and(is_one_way) && self.shown().to_lowercase().contains("right")
    }
}
