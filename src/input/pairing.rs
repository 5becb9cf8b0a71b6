//! From the boards of free text to records.

use super::feed::{Feed, Stop};
use super::layout::Pairing;
use super::lines::{Group, Lines};
use super::names::Role;
use super::options::{record, two_goals};
use super::pattern::Boards;
use crate::error::Error;

/// The next record, and the number of lines before it.
pub(super) fn text_record(
    lines: &Lines,
    feed: &mut Feed<'_>,
    pairing: Pairing,
    goal_first: bool,
) -> Result<Option<(Boards, u64)>, Stop> {
    let mut group = match lines.group(feed, true) {
        Ok(None) => return Ok(None),
        Ok(Some(group)) => group,
        // A bad start takes its goal with it, or every later pair would shift.
        Err(Stop::Bad(error)) if pairing == Pairing::TwoByTwo => {
            return Err(if let Err(Stop::More) = lines.group(feed, false) {
                Stop::More
            } else {
                Stop::Bad(error)
            });
        }
        Err(stop) => return Err(stop),
    };
    let fault =
        |group: &Group, error: Error| Stop::Bad(error.showing(&group.text).below(group.lines));
    let unexpected_pair = |group: &Group| {
        fault(group, Error::input("two boards on a line, where the first record has one"))
    };
    match (pairing, &group.boards[..]) {
        (Pairing::OnOneLine, [_]) => {
            return Err(fault(
                &group,
                Error::input("one board, where the first record has a start and a goal"),
            ));
        }
        (Pairing::Starts, [only]) if only.role == Some(Role::Goal) => {
            return Err(fault(&group, two_goals()));
        }
        (Pairing::Starts, [_, _]) => return Err(fault(&group, two_goals())),
        (Pairing::TwoByTwo, [_, _]) => return Err(unexpected_pair(&group)),
        (Pairing::TwoByTwo, _) => match lines.group(feed, false)? {
            Some(second) if second.boards.len() == 1 => group.boards.extend(second.boards),
            Some(second) => return Err(unexpected_pair(&second)),
            None => {
                return Err(fault(
                    &group,
                    Error::input("this board is left over, with no goal after it"),
                ));
            }
        },
        _ => {}
    }
    match record(&group.boards, goal_first) {
        Ok(boards) => Ok(Some((boards, group.lines))),
        // Labels that are out of step stay so.
        Err(error) if pairing == Pairing::TwoByTwo => Err(Stop::Fatal(error.below(group.lines))),
        Err(error) => Err(fault(&group, error)),
    }
}
