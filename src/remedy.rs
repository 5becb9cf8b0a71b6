//! The settings that a message may point to, so that each front end can name them its own way.
//!
//! Messages are written with the command's flags. An error holds its remedies as data. A note is only
//! text, so its flags are looked up by their spelling. `build.rs` shares this file.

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
    /// [`ReadOptions::scan`](crate::ReadOptions::scan).
    Scan,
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
    /// [`Solver::bounds`](crate::Solver::bounds), or [`Solver::quick`](crate::Solver::quick).
    Quick,
    /// [`Solver::time_limit`](crate::Solver::time_limit).
    TimeLimit,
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
        // Someone else's text is always in quotes, and before any remedy.
        let (theirs, mut rest) = message.split_at(message.rfind('"').unwrap_or(0));
        let mut reworded = theirs.to_owned();
        while let Some(next) = rest.chars().next() {
            let found = Self::leading(rest);
            let len = match found {
                Some(remedy) => remedy.flag().len(),
                // A whole command makes sense only with its own flags.
                None if next == '`' => rest[1..].find('`').map_or(1, |len| len + 2),
                None => next.len_utf8(),
            };
            reworded += found.and_then(&name).as_deref().unwrap_or(&rest[..len]);
            rest = &rest[len..];
        }
        reworded
    }

    /// How the command spells it.
    pub(crate) fn flag(self) -> String {
        match self {
            Self::Size => "--size".into(),
            Self::Goal => "--goal".into(),
            Self::Blank(blank) => format!("--blank {blank}"),
            Self::Pairs => "--pairs".into(),
            Self::Scan => "--scan".into(),
            Self::Encoding => "--encoding".into(),
            Self::StartColumn => "--start-column".into(),
            Self::GoalColumn => "--goal-column".into(),
            Self::MovesColumn => "--moves-column".into(),
            Self::DistanceColumn => "--distance-column".into(),
            Self::Format(format) => format!("--format {format}"),
            Self::Extract => "--extract".into(),
            Self::Notation(notation) => format!("--notation {notation}"),
            Self::Quick => "--quick".into(),
            Self::TimeLimit => "--time-limit".into(),
            Self::NoBuild => "--no-build".into(),
            Self::Prepare(size) => format!("run `jiugong table build --size {size}`"),
        }
    }

    /// The remedy whose flag `text` begins with.
    fn leading(text: &'a str) -> Option<Self> {
        if !text.starts_with("--") && !text.starts_with("run `") {
            return None;
        }
        let is_in_word = |c: char| c.is_alphanumeric() || c == '-';
        let mut words = text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
        let value = words.nth(if text.starts_with("--") { 1 } else { 5 }).unwrap_or_default();
        let all = [
            Self::Size,
            Self::Goal,
            Self::Blank(value),
            Self::Pairs,
            Self::Scan,
            Self::Encoding,
            Self::StartColumn,
            Self::GoalColumn,
            Self::MovesColumn,
            Self::DistanceColumn,
            Self::Format(value),
            Self::Extract,
            Self::Notation(value),
            Self::NoBuild,
            Self::Quick,
            Self::TimeLimit,
            Self::Prepare(value),
        ];
        all.into_iter().find(|remedy| {
            text.strip_prefix(&remedy.flag()).is_some_and(|rest| !rest.starts_with(is_in_word))
        })
    }
}

/// A remedy that owns its value, as an error must.
#[derive(Debug)]
pub(crate) enum OwnedRemedy {
    Fixed(Remedy<'static>),
    Blank(String),
    Prepare(String),
}

impl OwnedRemedy {
    pub(crate) fn get(&self) -> Remedy<'_> {
        match self {
            Self::Fixed(remedy) => *remedy,
            Self::Blank(blank) => Remedy::Blank(blank),
            Self::Prepare(size) => Remedy::Prepare(size),
        }
    }
}

impl From<Remedy<'static>> for OwnedRemedy {
    fn from(remedy: Remedy<'static>) -> Self {
        Self::Fixed(remedy)
    }
}
