//! From lines of free text to records.

mod group;
mod id;
mod interval;
mod lead;
mod line;

pub(super) use self::group::{Grids, Group, Groups, Piece};
pub(super) use self::interval::Title;
pub(super) use self::lead::Lead;
pub(super) use self::line::{Line, LineKind};
use super::board::Role;
use super::board::names::Sides;
use super::record::{self, Entry};
use super::text::{Feed, Scan, Stop, attempt};
use crate::error::Error;

/// How boards make records. A file's first record settles it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pairing {
    OnOneLine,
    TwoByTwo,
    Starts,
}

#[derive(Clone, Debug)]
pub(super) struct FreeText {
    pub(super) groups: Groups,
    pub(super) pairing: Pairing,
    /// The role of the first of two boards that have no labels.
    pub(super) first: Role,
    /// Whether the boards are starts only for want of a word that they go two by two.
    pub(super) may_be_pairs: bool,
}

impl FreeText {
    /// `rows=8 cols=2` before a list of cells, where the first record has `rows=2 cols=8`.
    fn states_another_size(&self, group: &Group) -> bool {
        let (size, mut sides) = (group.boards.0.board.size(), Sides::default());
        if !matches!(size.cells(), 4 | 9) {
            sides.take_all(&group.text);
        }
        sides.size().is_some_and(|stated| stated != size)
    }

    pub(super) fn next(&self, feed: &mut Feed<'_>) -> Scan<Option<Entry>> {
        let group = match self.groups.next(feed, true) {
            Ok(Some(group)) => group,
            // A bad start takes its goal with it, or every later pair would shift.
            Err(Stop::Bad(error)) if self.pairing == Pairing::TwoByTwo => {
                return attempt(self.groups.next(feed, false)).and(Err(Stop::Bad(error)));
            }
            other => return other.map(|_| None),
        };
        let bad = |group: &Group, cause| Err(Stop::Bad(group.blame(Error::input(cause))));
        if self.states_another_size(&group) {
            return bad(&group, "its rows and columns are not those of the first board");
        }
        let two_on_a_line = "two boards on a line, where the first record has one";
        let boards = match (self.pairing, group.boards) {
            (Pairing::OnOneLine, (_, None)) => {
                return bad(&group, "one board, where the first record has a start and a goal");
            }
            (Pairing::Starts, (_, other)) if other.is_some() || group.is_goal() => {
                return Err(group.blame(record::two_goals()).into());
            }
            (Pairing::TwoByTwo, (_, Some(_))) => return bad(&group, two_on_a_line),
            (Pairing::TwoByTwo, (first, None)) => match self.groups.next(feed, false)? {
                Some(Group { boards: (second, None), .. }) => (first, Some(second)),
                Some(pair) => return bad(&pair, two_on_a_line),
                None => return bad(&group, "this board is left over, with no goal after it"),
            },
            (_, boards) => boards,
        };
        let goes_by_place = boards.1.is_some_and(|second| second.role.or(boards.0.role).is_none());
        if goes_by_place && group.header.is_some_and(|first| first != self.first) {
            let cause =
                "this record's header has start and goal the other way round from the first";
            return Err(Stop::Fatal(group.blame(Error::input(cause))));
        }
        match record::start_and_goal(boards, self.first) {
            Ok((start, goal)) => Ok(Some(Entry { start, goal, lines: group.lines })),
            // Labels that are out of step stay so.
            Err(error) if self.pairing == Pairing::TwoByTwo => {
                Err(Stop::Fatal(error.below(group.lines)))
            }
            Err(error) => Err(group.blame(error).into()),
        }
    }
}
