//! What stands between one block of boards and the next: labels, titles and comments.
//!
//! A label gives the next board its role. If prose comes between the two, the label is *far*: it may
//! be a mere heading, such as `## Goal` over a paragraph, so it counts only if the boards bear it out.

use super::block::BoardBlock;
use super::comment::LineComment;
use super::line::{LineKind, TextLine};
use crate::error::Error;
use crate::input::board::RoleHint;
use crate::input::names::{self, Role};
use crate::input::skip::{self, Skip};
use crate::input::text::{Place, ReadResult, Stop};

/// What the start of a file has shown about its intervals.
#[derive(Clone, Debug, Default)]
pub(crate) struct IntervalRules {
    /// The titles that each record has. They are skipped without a note.
    pub(crate) titles: Vec<RecurringTitle>,
    /// Whether a goal was given, which overrules a far label.
    pub(crate) has_goal: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RecurringTitle {
    /// Its first word: `Case` for `Case 2:`.
    pub(crate) word: String,
    /// Whether it stands over its record, rather than under it.
    pub(crate) is_over: bool,
}

impl IntervalRules {
    /// `Case 1234567` is a title like those before it, though it has most of a board's tiles.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let word = line.trim().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        self.titles.iter().any(|title| title.is_over && title.word == word)
    }
}

/// A label that has no board yet.
struct OpenLabel {
    role: Role,
    /// The number of lines before it.
    lines: u64,
    is_heading: bool,
    /// Whether it may as well close the input, as `----END----` does.
    is_closing: bool,
    is_far: bool,
}

impl OpenLabel {
    fn error(&self) -> Error {
        Error::input("this label has no board under it").below(self.lines)
    }
}

/// The lines of one interval so far. Its methods count skipped lines in the feed's `place`.
pub(super) struct Interval<'r> {
    rules: &'r IntervalRules,
    label: Option<OpenLabel>,
    /// The role that a header puts first.
    header: Option<Role>,
    /// The role that the last title mentions.
    hint: Option<RoleHint>,
    /// Each recurring title that has come, and the lines before it.
    titles: Vec<(&'r RecurringTitle, u64)>,
    /// The lines before a `0` or an `END`. It needs a note only if more boards follow.
    closing: Option<u64>,
}

impl<'r> Interval<'r> {
    pub(super) fn new(rules: &'r IntervalRules) -> Self {
        Self { rules, label: None, header: None, hint: None, titles: Vec::new(), closing: None }
    }

    /// Whether what has come has no bearing on what follows, and so may be forgotten.
    pub(super) fn is_empty(&self) -> bool {
        self.label.is_none()
            && self.header.is_none()
            && self.hint.is_none()
            && self.titles.is_empty()
            && self.closing.is_none()
    }

    /// Takes a line that has so many `lines` before it.
    pub(super) fn take(
        &mut self,
        line: &TextLine,
        lines: u64,
        place: &mut Place,
    ) -> ReadResult<()> {
        let text = line.reading.text();
        let label_is_heading = self.label.as_ref().is_some_and(|label| label.is_heading);
        match (line.kind, line.comment) {
            (LineKind::Label(role), comment) => {
                let is_heading = comment == LineComment::Heading;
                let is_closing = skip::is_closing(text);
                let label = OpenLabel { role, lines, is_heading, is_closing, is_far: false };
                self.take_label(label, place)?;
            }
            (LineKind::Header(first), _) => self.header = Some(first),
            // `# Goal:` over `# 1 2 3` is commented out together with its board.
            (_, LineComment::HidesBoard | LineComment::HidesRow) => {
                self.label.take_if(|label| label.is_heading);
            }
            _ if skip::is_worth_a_note(text, line.reading.spec) => {
                self.take_title(text, lines, place);
            }
            (_, LineComment::Heading) if label_is_heading => self.take_prose(place),
            _ => {}
        }
        Ok(())
    }

    /// A label replaces one of the same role. After one of the other role, a board is missing.
    fn take_label(&mut self, label: OpenLabel, place: &mut Place) -> ReadResult<()> {
        if let Some(old) = self.label.take().filter(|old| !old.is_closing) {
            if old.role != label.role {
                return Err(Stop::Fatal(old.error()));
            }
            Skip::Noted.count(place, old.lines);
        }
        self.label = Some(label);
        Ok(())
    }

    fn take_title(&mut self, text: &str, lines: u64, place: &mut Place) {
        self.hint = names::mention(text).map(RoleHint::Remark);
        // `Target layout:` is nearly a label, and needs no note.
        if self.hint.is_some() && skip::is_caption(text) {
            return self.take_prose(place);
        }
        let word = skip::title_word(text);
        let recurring = self.rules.titles.iter().find(|title| title.word == word);
        let noted = if let Some(title) = recurring {
            // `Case 2:` has no board, if `Case 3:` comes next.
            let earlier = self.titles.iter().position(|(seen, _)| seen.word == word);
            self.titles.push((title, lines));
            earlier.map(|at| self.titles.remove(at).1)
        } else if skip::is_closing(text) {
            self.closing.replace(lines)
        } else {
            self.take_prose(place);
            Some(lines)
        };
        if let Some(lines) = noted {
            Skip::Noted.count(place, lines);
        }
    }

    /// Prose makes the label far, unless it mentions the same role. A goal that was given overrules
    /// a goal's label altogether.
    fn take_prose(&mut self, place: &mut Place) {
        let Some(label) = &mut self.label else { return };
        label.is_far = self.hint != Some(RoleHint::Remark(label.role));
        if label.role == Role::Goal && self.rules.has_goal {
            Skip::Noted.count(place, label.lines);
            self.label = None;
        }
    }

    /// Ends it at a block, and gives the block's first board what the label and the titles say.
    pub(super) fn end_at(&self, block: &mut BoardBlock, place: &mut Place) {
        if let Some(lines) = self.closing {
            Skip::Noted.count(place, lines);
        }
        let (first, second) = &mut block.boards;
        block.header = self.header;
        first.hint = first.hint.or(self.hint);
        let Some(label) = self.label.as_ref().filter(|_| first.role.is_none()) else { return };
        // A far label doesn't swap a whole pair.
        if label.is_far && second.is_some() {
            return Skip::Noted.count(place, label.lines);
        }
        first.role = Some(label.role);
        block.far_label = label.is_far.then_some(label.lines);
    }

    /// Ends it with the input. A title or a label that is left has no board.
    pub(super) fn end_with_input(&self, place: &mut Place) -> ReadResult<()> {
        for &(_, lines) in self.titles.iter().filter(|(title, _)| title.is_over) {
            Skip::Noted.count(place, lines);
        }
        match &self.label {
            Some(label) if !label.is_closing => Err(label.error().into()),
            _ => Ok(()),
        }
    }
}
