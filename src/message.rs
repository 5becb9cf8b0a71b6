//! Text for a person: errors, notes and the details of grades. `build.rs` shares this file.

use std::fmt;
use std::ops::{Deref, Range};

use crate::remedy::Remedy;

/// A sentence for a person, and the settings that it points to.
///
/// It names each setting by its command-line flag. A program that has other names for them, such as
/// keywords or menus, can [reword](Message::reword) it. It dereferences to its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each with the place of its flag in the text.
    remedies: Vec<(Range<usize>, Remedy)>,
}

impl Message {
    /// The settings that it points to.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.remedies.iter().map(|(_, remedy)| remedy)
    }

    /// The message with each remedy as `name` gives it. Where that is `None`, the flag stays.
    ///
    /// ```
    /// use jiugong::{Input, ReadOptions, Reader, Remedy};
    ///
    /// let two_boards = Input::text("example", "12345678.\n123.46758\n");
    /// let note = Reader::new(two_boards, &ReadOptions::new())?.take_notes().remove(0);
    /// assert!(note.ends_with("give --goal"));
    /// let note = note.reword(|remedy| (*remedy == Remedy::Goal).then(|| "goal=".into()));
    /// assert!(note.ends_with("give goal="));
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    #[must_use]
    pub fn reword(&self, name: impl Fn(&Remedy) -> Option<String>) -> Self {
        let mut reworded = Self::default();
        let mut copied = 0;
        for (span, remedy) in &self.remedies {
            reworded.push_str(&self.text[copied..span.start]);
            copied = span.end;
            match name(remedy) {
                Some(name) => reworded.push_str(&name),
                None => reworded.push_remedy(remedy.clone()),
            }
        }
        reworded.push_str(&self.text[copied..]);
        reworded
    }

    /// Goes on with the flag of a remedy, and then the `rest` of the sentence.
    pub(crate) fn remedy(mut self, remedy: Remedy, rest: &str) -> Self {
        self.push_remedy(remedy);
        self.push_str(rest);
        self
    }

    /// A flag gets into a message in no other way, so a user's text is never taken for one.
    pub(crate) fn push_remedy(&mut self, remedy: Remedy) {
        let start = self.text.len();
        self.text += &remedy.flag();
        self.remedies.push((start..self.text.len(), remedy));
    }

    #[inline]
    pub(crate) fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let offset = self.text.len();
        self.text += &other.text;
        for (span, remedy) in &other.remedies {
            self.remedies.push((span.start + offset..span.end + offset, remedy.clone()));
        }
    }

    /// Puts `subject: ` in front, to say which input, or which part of a record, it is about.
    pub(crate) fn about(&self, subject: &str) -> Self {
        let mut message = Self::from(format!("{subject}: "));
        message.append(self);
        message
    }

    /// Empties it, and keeps its memory.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.remedies.clear();
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, remedies: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

/// It is one line, and safe to print on a terminal.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escape(&self.text))
    }
}

impl fmt::Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

/// Someone's text in quotes, cut short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 72;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", escape(&text[..end])),
        None => format!("\"{}\"", escape(text)),
    }
}

/// Spells out the characters that would control a terminal or reorder its text, line ends included.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
