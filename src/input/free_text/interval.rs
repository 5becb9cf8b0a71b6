//! What stands between one group of boards and the next: labels, titles and comments.

use super::line::{Line, LineKind};
use crate::error::Error;
use crate::input::board::{Boards, Hint, Role, names};
use crate::input::skip::{self, Skip};
use crate::input::text::{Place, Scan, Stop};

/// What the start of a file has shown about its intervals.
#[derive(Clone, Debug, Default)]
pub(crate) struct IntervalRules {
    /// The titles that each record has, by their first word.
    pub(crate) titles: Vec<Title>,
    /// Whether a goal was given, which overrules a label that is only a guess.
    pub(crate) has_goal: bool,
}

impl IntervalRules {
    /// `Case 1234567` is a title like those before it, though it has most of a board's tiles.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let word = line.trim().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        self.titles.iter().any(|title| title.is_over && title.word == word)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Title {
    pub(crate) word: String,
    /// Whether it stands over its record, rather than under it.
    pub(crate) is_over: bool,
}

struct OpenLabel {
    role: Role,
    /// The lines before it.
    lines: u64,
    is_heading: bool,
    /// Whether it may as well close the input, as `----END----` does.
    is_closing: bool,
    /// Whether prose has come since, so that it may be about something else.
    is_far: bool,
}

/// The lines of one interval so far.
#[derive(Default)]
pub(super) struct Interval {
    label: Option<OpenLabel>,
    /// The role that a header puts first.
    pub(super) header: Option<Role>,
    /// The role that the last title mentions.
    hint: Option<Hint>,
    /// For each title that recurs, its place among those, and the lines before it.
    titles: Vec<(usize, u64)>,
    /// The lines before a `0` or an `END`.
    closing: Option<u64>,
}

impl Interval {
    /// Whether what has come has no bearing on what follows, and so may be forgotten.
    pub(super) fn is_spent(&self) -> bool {
        self.label.is_none()
            && self.header.is_none()
            && self.hint.is_none()
            && self.titles.is_empty()
            && self.closing.is_none()
    }

    /// Takes a line that has so many `lines` before it, and has brought the feed to `place`.
    pub(super) fn take(
        &mut self,
        line: &Line,
        lines: u64,
        place: &mut Place,
        rules: &IntervalRules,
    ) -> Scan<()> {
        let text = &line.reading.text;
        match line.kind {
            LineKind::Label(role) => {
                let (is_heading, is_closing) = (line.is_heading, skip::is_closing(text));
                match self.label.replace(OpenLabel {
                    role,
                    lines,
                    is_heading,
                    is_closing,
                    is_far: false,
                }) {
                    Some(old) if old.role != role && !old.is_closing => {
                        return Err(Stop::Fatal(old.fault()));
                    }
                    Some(old) if !old.is_closing => Skip::Noted.count(place, old.lines),
                    _ => {}
                }
            }
            LineKind::Header(first) => self.header = Some(first),
            // A label and its board may be commented out together.
            _ if line.hides_a_board => {
                self.label = self.label.take().filter(|label| !label.is_heading)
            }
            _ if skip::remark(text, line.reading.spec) == Skip::Noted => {
                self.take_title(text, lines, place, rules)
            }
            _ if line.is_heading && self.label.as_ref().is_some_and(|label| label.is_heading) => {
                self.part_label(place, rules)
            }
            _ => {}
        }
        Ok(())
    }

    fn take_title(&mut self, text: &str, lines: u64, place: &mut Place, rules: &IntervalRules) {
        self.hint = names::mention(text).map(Hint::Remark);
        // `Target layout:` is all but a label, and needs no note.
        if self.hint.is_some() && skip::is_caption(text) {
            return self.part_label(place, rules);
        }
        let word = skip::title_word(text);
        let lost = match rules.titles.iter().position(|title| title.word == word) {
            // `Case 2:` has no board, if `Case 3:` comes next.
            Some(title) => match self.titles.iter_mut().find(|(seen, _)| *seen == title) {
                Some((_, earlier)) => Some(std::mem::replace(earlier, lines)),
                None => return self.titles.push((title, lines)),
            },
            None if skip::is_closing(text) => self.closing.replace(lines),
            None => {
                self.part_label(place, rules);
                Some(lines)
            }
        };
        lost.into_iter().for_each(|lines| Skip::Noted.count(place, lines));
    }

    /// Prose has come between the label and its board, as under the heading `## Goal`.
    fn part_label(&mut self, place: &mut Place, rules: &IntervalRules) {
        if let Some(overruled) =
            self.label.take_if(|label| label.role == Role::Goal && rules.has_goal)
        {
            Skip::Noted.count(place, overruled.lines);
        }
        self.label.iter_mut().for_each(|label| label.is_far = true);
    }

    /// Ends it at some boards, and gives the first what its label and its titles say.
    pub(super) fn end_at(&self, (first, second): &mut Boards, place: &mut Place) {
        self.closing.into_iter().for_each(|lines| Skip::Noted.count(place, lines));
        first.hint = first.hint.or(self.hint);
        let Some(label) = self.label.as_ref().filter(|_| first.role.is_none()) else { return };
        match (label.is_far, second) {
            // A guess doesn't turn a whole pair round.
            (true, Some(_)) => return Skip::Noted.count(place, label.lines),
            (true, None) => place.tally.far_labels.push(label.lines),
            (false, _) => {}
        }
        first.role = Some(label.role);
    }

    pub(super) fn end_with_input(&self, place: &mut Place, rules: &IntervalRules) -> Scan<()> {
        for &(_, lines) in self.titles.iter().filter(|&&(title, _)| rules.titles[title].is_over) {
            Skip::Noted.count(place, lines);
        }
        self.label
            .iter()
            .filter(|label| !label.is_closing)
            .try_for_each(|label| Err(label.fault().into()))
    }
}

impl OpenLabel {
    fn fault(&self) -> Error {
        Error::input("this label has no board under it").below(self.lines)
    }
}
