//! The number that a line may begin with: `17,`, `3)`, `12. ` or `Case #4:`.

use crate::input::board::names;

pub(super) const DELIMITERS: &str = ",;\t|";

pub(super) struct Id<'a> {
    /// The words before the number.
    pub(super) prefix: &'a str,
    pub(super) number: &'a str,
    /// The sign after it.
    pub(super) end: char,
    pub(super) rest: &'a str,
    pub(super) has_hash: bool,
}

impl<'a> Id<'a> {
    /// What would be the line's id. It may as well be a cell or a board.
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(' ');
        let (prefix, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
        let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        // Chinese has a word after the number too: `第4题:`.
        let unworded = rest.trim_start_matches(|c: char| c.is_alphabetic() && !c.is_ascii());
        let rest = if unworded.starts_with(':') { unworded } else { rest };
        let (end, rest) = rest.split_at_checked(1)?;
        let end = char::from(end.as_bytes()[0]);
        // `#4,` at the start of a line is commented out, and `#4:` is not.
        let words = prefix.strip_suffix('#').filter(|words| !words.is_empty() || end == ':');
        let (prefix, has_hash) = (words.unwrap_or(prefix), words.is_some());
        let are_words = prefix.is_empty()
            || prefix.starts_with(char::is_alphabetic)
                && prefix.chars().all(|c| c.is_alphabetic() || " _-.".contains(c));
        let is_end = DELIMITERS.contains(end)
            || ":) ".contains(end)
            || end == '.' && rest.starts_with([' ', '\t']);
        (are_words && is_end).then_some(Self { prefix, number, end, rest, has_hash })
    }

    /// Whether its signs show that it is no start. In `Start #1234567`, the `#` may be a blank.
    pub(super) fn is_marked(&self) -> bool {
        matches!(self.end, ':' | ')') || self.has_hash && names::role(&[self.prefix]).is_none()
    }

    /// The line without the number. Its words may give a role.
    pub(super) fn rest_of_line(&self) -> String {
        if self.prefix.is_empty() {
            self.rest.into()
        } else {
            format!("{}: {}", self.prefix.trim_end(), self.rest.trim_start())
        }
    }
}
