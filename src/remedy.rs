//! The settings that a message may point to, so that each front end can name them its own way.
//! `build.rs` shares this file.

/// A setting that would settle an error, or change what a note reports. It may come with the value
/// that the message names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// [`ReadOptions::size`](crate::ReadOptions::size).
    Size,
    /// [`ReadOptions::goal`](crate::ReadOptions::goal).
    Goal,
    /// [`ReadOptions::blank`](crate::ReadOptions::blank), with the blank that is at fault.
    Blank(String),
    /// [`Grouping::Pairs`](crate::Grouping::Pairs).
    Pairs,
    /// [`ReadOptions::scan`](crate::ReadOptions::scan).
    Scan,
    /// [`ReadOptions::encoding`](crate::ReadOptions::encoding).
    Encoding,
    /// [`ReadOptions::start_column`](crate::ReadOptions::start_column).
    StartColumn,
    /// [`ReadOptions::goal_column`](crate::ReadOptions::goal_column).
    GoalColumn,
    /// [`Bulk::moves_column`](crate::Bulk::moves_column).
    MovesColumn,
    /// [`Bulk::distance_column`](crate::Bulk::distance_column).
    DistanceColumn,
    /// [`Bulk::format`](crate::Bulk::format), with a format that would do.
    Format(&'static str),
    /// [`Answer::extract`](crate::Answer::extract).
    Extract,
    /// [`Style::notation`](crate::Style::notation), with the notation that was probably meant.
    Notation(String),
    /// [`Solver::may_build`](crate::Solver::may_build), which was turned off.
    NoBuild,
    /// A call of [`Solver::prepare`](crate::Solver::prepare), with its size.
    Prepare(String),
    /// [`Solver::bounds`](crate::Solver::bounds), or [`Solver::quick`](crate::Solver::quick).
    Quick,
    /// [`Solver::time_limit`](crate::Solver::time_limit).
    TimeLimit,
    /// [`ReadOptions::header`](crate::ReadOptions::header), with the value to give it.
    Header(bool),
}

impl Remedy {
    /// How the command spells it.
    pub(crate) fn flag(&self) -> String {
        match self {
            Self::Size => "--size".into(),
            Self::Goal => "--goal".into(),
            Self::Blank(blank) => format!("--blank {blank}"),
            Self::Pairs => "--pairs".into(),
            Self::Scan => "--scan".into(),
            Self::Header(true) => "--header".into(),
            Self::Header(false) => "--no-header".into(),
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
}
