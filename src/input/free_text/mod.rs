//! From lines of free text to records.
//!
//! | step | where |
//! |---|---|
//! | what one line is, past its id and up to its comment | `line`, `prefix`, `comment` |
//! | lines to *blocks*: the one or two boards of a line or a grid | `block` |
//! | the labels and titles between two blocks | `interval` |
//! | blocks to records | here |

mod block;
mod comment;
mod interval;
mod line;
mod prefix;

pub(super) use self::block::{BlockOrLine, BlockReader, BoardBlock, GridStyle};
pub(super) use self::interval::RecurringTitle;
pub(super) use self::line::{LineKind, TextLine};
pub(super) use self::prefix::{LinePrefix, first_field};
use super::board::Boards;
use super::names::{Role, StatedSize};
use super::record::{self, WrittenRecord};
use super::text::{Feed, ReadResult, Stop, attempt};
use crate::error::Error;

/// How blocks make records. A file's first record settles it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextPairing {
    /// Each block has a start and its goal.
    InOneBlock,
    /// Each block has one board, and two blocks make a record.
    TwoByTwo,
    /// Each block has one start.
    Starts,
}

/// The layout of free text.
#[derive(Clone, Debug)]
pub(super) struct FreeText {
    pub(super) blocks: BlockReader,
    pub(super) pairing: TextPairing,
    /// The role of the first of two boards that have no labels.
    pub(super) first_role: Role,
    /// Whether the boards are starts, or go two by two, only because nothing says otherwise.
    pub(super) is_pairing_assumed: bool,
}

impl FreeText {
    pub(super) fn next(&self, feed: &mut Feed<'_>) -> ReadResult<Option<WrittenRecord>> {
        let block = match self.blocks.next(feed, true) {
            Ok(Some(block)) => block,
            Ok(None) => return Ok(None),
            // A bad start takes its goal with it, or every later pair would shift.
            Err(Stop::Bad(error)) if self.pairing == TextPairing::TwoByTwo => {
                attempt(self.blocks.next(feed, false))?;
                return Err(Stop::Bad(error));
            }
            Err(stop) => return Err(stop),
        };
        if states_another_size(&block) {
            return Err(block.bad("its rows and columns are not those of the first board"));
        }
        let boards = self.boards_of_record(&block, feed)?;
        let go_by_order = boards.1.is_some_and(|second| second.role.or(boards.0.role).is_none());
        if go_by_order && block.header.is_some_and(|first| first != self.first_role) {
            let cause =
                "this record's header has start and goal the other way round from the first";
            return Err(Stop::Fatal(block.blame(Error::input(cause))));
        }
        match record::start_and_goal(boards, self.first_role) {
            Ok((start, goal)) => Ok(Some(WrittenRecord { start, goal, lines: block.lines })),
            // Labels that are out of step here would be so in every later record.
            Err(error) if self.pairing == TextPairing::TwoByTwo => {
                Err(Stop::Fatal(error.below(block.lines)))
            }
            Err(error) => Err(block.blame(error).into()),
        }
    }

    /// The boards of the record that begins with this block.
    fn boards_of_record(&self, block: &BoardBlock, feed: &mut Feed<'_>) -> ReadResult<Boards> {
        const TWO_ON_A_LINE: &str = "two boards on a line, where the first record has one";
        match self.pairing {
            TextPairing::InOneBlock if !block.is_pair() => {
                Err(block.bad("one board, where the first record has a start and a goal"))
            }
            TextPairing::Starts if block.is_pair() || block.is_goal() => {
                Err(block.blame(record::two_goals()).into())
            }
            TextPairing::InOneBlock | TextPairing::Starts => Ok(block.boards),
            TextPairing::TwoByTwo if block.is_pair() => Err(block.bad(TWO_ON_A_LINE)),
            TextPairing::TwoByTwo => {
                let next = self.blocks.next(feed, false)?;
                let next = next.ok_or_else(|| block.blame(record::left_over()))?;
                if next.is_pair() {
                    return Err(next.bad(TWO_ON_A_LINE));
                }
                // A single label that swaps the two must be beyond doubt.
                match (block.role(), next.role()) {
                    (Some(Role::Goal), None) => block.check_far_label(Some(&next))?,
                    (None, Some(Role::Start)) => next.check_far_label(Some(block))?,
                    _ => {}
                }
                Ok((block.boards.0, Some(next.boards.0)))
            }
        }
    }
}

/// Whether the block says `rows=8 cols=2`, where it was read as the 2x8 of the first record.
fn states_another_size(block: &BoardBlock) -> bool {
    let size = block.boards.0.board.size();
    if matches!(size.cells(), 4 | 9) {
        // So many cells have only one shape.
        return false;
    }
    let mut stated = StatedSize::default();
    stated.take_line(&block.text);
    stated.size().is_some_and(|stated| stated != size)
}
