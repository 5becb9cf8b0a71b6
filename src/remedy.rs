//! The settings that a message may point to, so that each front end can name them its own way.
//!
//! Messages are written with the command's flags. Someone else's text is always in quotes and before
//! any remedy, so only what follows the last quote is ever reworded. `build.rs` shares this file.

use std::ops::Range;

/// A setting that would settle an error, or change what a note reports. It may come with the value
/// that the message names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy<'a> {
    /// [`ReadOptions::size`](crate::ReadOptions::size).
    Size,
    /// [`ReadOptions::goal`](crate::ReadOptions::goal).
    Goal,
    /// [`ReadOptions::blank`](crate::ReadOptions::blank), with the blank that is at fault.
    Blank(&'a str),
    /// [`ReadOptions::pairs`](crate::ReadOptions::pairs).
    Pairs,
    /// [`ReadOptions::encoding`](crate::ReadOptions::encoding).
    Encoding,
    /// [`ReadOptions::start_column`](crate::ReadOptions::start_column).
    StartColumn,
    /// [`ReadOptions::goal_column`](crate::ReadOptions::goal_column).
    GoalColumn,
    /// The column of moves in [`Bulk::check`](crate::Bulk::check).
    MovesColumn,
    /// The column of distances in [`Bulk::check`](crate::Bulk::check).
    DistanceColumn,
    /// [`Bulk::format`](crate::Bulk::format), with a format that would do.
    Format(&'a str),
    /// [`Answer::extract`](crate::Answer::extract).
    Extract,
    /// [`Style::notation`](crate::Style::notation), with the notation that was probably meant.
    Notation(&'a str),
    /// [`Solver::may_build`](crate::Solver::may_build), which was turned off.
    NoBuild,
    /// A call of [`Solver::prepare`](crate::Solver::prepare), with its size.
    Prepare(&'a str),
}

impl<'a> Remedy<'a> {
    /// A note or a [grade's detail](crate::Grade::detail), with each remedy as `name` gives it.
    /// Where that is `None`, the flag stays. For an error, see [`Error::reword`](crate::Error::reword).
    ///
    /// ```
    /// use jiugong::Remedy;
    ///
    /// let note = r#""--goal" is taken for the start; --start-column names another"#;
    /// let note = Remedy::reword(note, |remedy| Some(format!("{remedy:?}")));
    /// assert_eq!(note, r#""--goal" is taken for the start; StartColumn names another"#);
    /// ```
    pub fn reword(message: &'a str, name: impl Fn(Self) -> Option<String>) -> String {
        let mut reworded = message.to_owned();
        for (span, remedy) in Self::all_in(message).into_iter().rev() {
            if let Some(name) = name(remedy) {
                reworded.replace_range(span, &name);
            }
        }
        reworded
    }

    pub(crate) fn all_in(message: &'a str) -> Vec<(Range<usize>, Self)> {
        let (mut found, mut at) = (Vec::new(), message.rfind('"').unwrap_or(0));
        while let Some(next) = message[at..].chars().next() {
            at += match Self::leading(&message[at..]) {
                Some((len, remedy)) => {
                    found.push((at..at + len, remedy));
                    len
                }
                // A whole command makes sense only with its own flags.
                None if next == '`' => message[at + 1..].find('`').map_or(1, |len| len + 2),
                None => next.len_utf8(),
            };
        }
        found
    }

    /// The remedy that `text` begins with, and the length of its wording.
    fn leading(text: &'a str) -> Option<(usize, Self)> {
        const PREPARE: &str = "run `jiugong table build --size ";
        let word = |text: &'a str| text.split(|c: char| !c.is_alphanumeric() && c != '-').next();
        if let Some(size) = text.strip_prefix(PREPARE).and_then(word) {
            return Some((text.rfind('`')? + 1, Self::Prepare(size)));
        }
        let flag = word(text.strip_prefix("--")?)?;
        let len = flag.len() + 2;
        let value = text[len..].strip_prefix(' ').and_then(word);
        let with_value = |remedy| Some((len + 1 + value?.len(), remedy));
        match flag {
            "size" => Some((len, Self::Size)),
            "goal" if value == Some("GOAL") => with_value(Self::Goal),
            "goal" => Some((len, Self::Goal)),
            "blank" => with_value(Self::Blank(value?)),
            "pairs" => Some((len, Self::Pairs)),
            "encoding" => Some((len, Self::Encoding)),
            "start-column" => Some((len, Self::StartColumn)),
            "goal-column" => Some((len, Self::GoalColumn)),
            "moves-column" => Some((len, Self::MovesColumn)),
            "distance-column" => Some((len, Self::DistanceColumn)),
            "format" => with_value(Self::Format(value?)),
            "extract" => Some((len, Self::Extract)),
            "notation" => with_value(Self::Notation(value?)),
            "no-build" => Some((len, Self::NoBuild)),
            _ => None,
        }
    }
}
