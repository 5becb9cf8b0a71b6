//! Finds how the boards of free text make records, from the first few.

use super::preamble::OpeningNumber;
use super::{csv, first_good, titles};
use crate::error::{Error, Result};
use crate::input::board::first_role_by_hints;
use crate::input::free_text::{
    BlockReader, BoardBlock, FreeText, GridStyle, LinePrefix, TextPairing,
};
use crate::input::layout::{InputForm, Layout, StatedCount};
use crate::input::names::{self, Role};
use crate::input::options::{Grouping, ReadOptions};
use crate::input::record;
use crate::input::table::csv::DELIMITERS;
use crate::input::text::{Feed, ReadResult, Source, Stop, attempt};
use crate::message::{Message, excerpt};
use crate::remedy::Remedy;

/// The layout of the records that begin at `body`. The `number` stood before them.
pub(super) fn layout(
    body: Feed<'_>,
    mut blocks: BlockReader,
    number: Option<OpeningNumber>,
    options: &ReadOptions,
) -> ReadResult<Layout> {
    blocks.intervals.has_goal = options.has_goal();
    let mut layout = by_first_blocks(body, &blocks, number, options)?;
    titles::settle(&mut layout, body);
    Ok(layout)
}

fn by_first_blocks(
    body: Feed<'_>,
    blocks: &BlockReader,
    number: Option<OpeningNumber>,
    options: &ReadOptions,
) -> ReadResult<Layout> {
    let mut text = FreeText {
        blocks: blocks.clone(),
        pairing: pairing_by_options(options),
        first_role: Role::Start,
        is_pairing_assumed: false,
    };
    let mut layout = Layout::new(InputForm::Text(text.clone()), body.place);
    let mut after = body;
    let Some(first) = first_good(&mut after, options, |feed| blocks.next(feed, false))? else {
        return Ok(layout);
    };
    let opening = FirstBlock { block: &first, after, blocks, options };
    opening.check_no_column_is_named()?;
    opening.check_names_no_goal()?;
    let count = number.map(|number| opening.stated_count(number)).transpose()?;
    // Over a grid, a number that equals the side is the side.
    layout.count = count.filter(|count| !(first.is_grid && opening.has_side(count.records)));
    if options.header == Some(true) {
        opening.check_may_be_header()?;
        let options = options.clone().header(false);
        return by_first_blocks(after.moved_to(after.place), blocks, number, &options);
    }
    // A header would spoil a count of the records, so under a count there is none.
    if options.header.is_none() && count.is_none() && opening.may_be_header() {
        if opening.heads_a_table()? {
            return Err(first.blame(csv::board_or_header()).into());
        }
        let note = Message::from(format!("line {} is read as a board; ", first.lines + 1));
        layout.notes.push(note.remedy(Remedy::Header(true), " takes it for a header"));
    }
    layout.notes.extend(note_on_prefix(&blocks.prefix));

    text.pairing = opening.pairing(count, &mut layout)?;
    text.first_role = first.header.unwrap_or(Role::Start);
    text.is_pairing_assumed = first.role().is_none()
        && match text.pairing {
            TextPairing::InOneBlock => false,
            TextPairing::Starts => !options.has_goal(),
            TextPairing::TwoByTwo => {
                let is_stated = number.is_some() || first.header.is_some();
                options.grouping == Grouping::AssumedPairs && !is_stated
            }
        };
    Ok(Layout { form: InputForm::Text(text), ..layout })
}

/// The pairing to go by if no record is good.
fn pairing_by_options(options: &ReadOptions) -> TextPairing {
    if options.has_goal() || options.wants_starts() {
        TextPairing::Starts
    } else if options.wants_pairs() {
        TextPairing::TwoByTwo
    } else {
        TextPairing::InOneBlock
    }
}

fn note_on_prefix(prefix: &LinePrefix) -> Option<Message> {
    let what = match prefix {
        LinePrefix::Side => "the side of its boards",
        LinePrefix::Serial => "its id",
        LinePrefix::None | LinePrefix::Id(_) => return None,
    };
    Some(format!("the number that begins each line is read as {what}").into())
}

/// The next block, good or bad, unless the input ends.
type NextBlock = Option<Result<BoardBlock>>;

fn good(next: &NextBlock) -> Option<&BoardBlock> {
    next.as_ref()?.as_ref().ok()
}

fn role(next: &NextBlock) -> Option<Role> {
    good(next)?.role()
}

/// The first good block of a file.
struct FirstBlock<'a> {
    block: &'a BoardBlock,
    /// The feed after it.
    after: Feed<'a>,
    blocks: &'a BlockReader,
    options: &'a ReadOptions,
}

impl FirstBlock<'_> {
    fn next(&self, feed: &mut Feed<'_>) -> ReadResult<NextBlock> {
        match self.blocks.next(feed, false) {
            Err(Stop::Bad(error)) => Ok(Some(Err(error))),
            block => Ok(block?.map(Ok)),
        }
    }

    fn second(&self) -> ReadResult<NextBlock> {
        self.next(&mut { self.after })
    }

    fn check_no_column_is_named(&self) -> Result<()> {
        let named = self.options.start_column.as_ref().or(self.options.goal_column.as_ref());
        let Some(name) = named else { return Ok(()) };
        let cause = format!("no header over this board has a column {}", excerpt(name));
        Err(self.block.blame(Error::input(cause)))
    }

    fn has_side(&self, side: u64) -> bool {
        let size = self.blocks.spec.usual_size();
        size.is_square() && size.cols() as u64 == side
    }

    /// The opening number as a count of records. Over spaced cells, it may be their side instead.
    fn stated_count(&self, number: OpeningNumber) -> Result<StatedCount> {
        let lines = number.place.lines;
        if number.value == 0 {
            let cause = "this line announces 0 records, but boards follow: remove it, and give ";
            return Err(Error::input(cause)
                .remedy(Remedy::Goal, " if they are starts")
                .below(lines));
        }
        let words = self.block.text.split([' ', ',', '\t']).count();
        let is_spaced = words >= self.blocks.spec.usual_size().cells();
        let may_be_side = is_spaced && self.has_side(number.value);
        Ok(StatedCount { records: number.value, lines, may_be_side })
    }

    /// Whether it counts up, as the `0,1,2,…` that pandas writes for a header does.
    fn may_be_header(&self) -> bool {
        let cells = self.blocks.spec.usual_size().cells();
        let is_a_line = !self.block.is_grid && !matches!(self.blocks.grids, GridStyle::Json(_));
        is_a_line && csv::may_number_columns(&self.block.text, cells)
    }

    fn check_may_be_header(&self) -> Result<()> {
        if self.may_be_header() {
            return Ok(());
        }
        let error = Error::input("this board has no header over it: leave out ");
        Err(self.block.blame(error.remedy(Remedy::Header(true), "")))
    }

    /// Whether it is the first of a table's rows, which have no labels.
    ///
    /// Spaces separate a printed table's columns, but also the cells of a contest's boards. Such
    /// rows count only if they are all starts, since among pairs a header would leave a board over.
    /// The second must also have arrived, since a program on a pipe may be waiting for its answer.
    fn heads_a_table(&self) -> ReadResult<bool> {
        let second = if self.block.text.contains(DELIMITERS) {
            self.second()?
        } else if pairing_by_options(self.options) == TextPairing::Starts {
            attempt(self.next(&mut self.after.cut_short()))?.flatten()
        } else {
            None
        };
        Ok(second.is_some() && role(&second).is_none() && !self.block.is_goal())
    }

    /// Refuses `283104765 -> spiral`. The last word may be the goal, or a remark on the board.
    fn check_names_no_goal(&self) -> Result<()> {
        let Self { block, options, .. } = self;
        let board = block.boards.0.board;
        let is_open = !options.has_goal() && !block.is_pair() && !block.is_goal();
        let named = names::named_goal_at_end(&block.text).map(|goal| goal(board.size()));
        if is_open && named.is_some_and(|goal| goal != board) {
            let cause = r#"the last word may name a goal: write "goal:" before it, or give "#;
            return Err(block.blame(Error::input(cause).remedy(Remedy::Goal, "")));
        }
        Ok(())
    }

    /// How the blocks make records. What else that shows goes into the layout.
    fn pairing(&self, count: Option<StatedCount>, layout: &mut Layout) -> ReadResult<TextPairing> {
        let first = self.block;
        if self.options.has_goal() {
            let is_labelled_start = first.role() == Some(Role::Start);
            if first.is_pair() || is_labelled_start && role(&self.second()?) == Some(Role::Goal) {
                return Err(first.blame(record::two_goals()).into());
            }
            return Ok(TextPairing::Starts);
        }
        let has_no_role = first.role().is_none() && first.boards.0.hint.is_none();
        if first.is_pair() {
            Ok(TextPairing::InOneBlock)
        } else if self.options.wants_starts() && has_no_role {
            // This needs no second block, so an open pipe gets its answer at once.
            Ok(TextPairing::Starts)
        } else {
            self.pairing_of_single_boards(count, layout)
        }
    }

    /// One hint orders two boards, but it takes two to show that they are a pair.
    fn is_pair_by_hints(&self, second: &NextBlock) -> bool {
        let one = &self.block.boards.0;
        let Some((other, None)) = good(second).map(|second| &second.boards) else { return false };
        one.hint.is_some() && other.hint.is_some() && first_role_by_hints(one, other).is_some()
    }

    /// The pairing where the first block has one board, and no goal is given. It reads the second
    /// block, and the third only if that leaves the question open.
    fn pairing_of_single_boards(
        &self,
        count: Option<StatedCount>,
        layout: &mut Layout,
    ) -> ReadResult<TextPairing> {
        let Self { block: first, options, .. } = self;
        // The search for the first good block moved the mark past any bad records.
        let follows_bad_records = self.after.mark.at > layout.body.at;
        let mut feed = self.after;
        let second = self.next(&mut feed)?;
        let is_told_pairs = options.wants_pairs() || layout.count.is_some();
        if let Some(pairing) = self.pairing_by_second(&second, follows_bad_records, is_told_pairs) {
            return Ok(pairing);
        }
        let third = if second.is_some() { self.next(&mut feed)? } else { None };
        if first.is_goal() {
            // In `goal, start, start`, one goal serves all. In `goal, start, goal`, each has its own.
            if third.is_none() || role(&third) != role(&second) {
                return Ok(TextPairing::TwoByTwo);
            }
            layout.goal = Some(first.boards.0.board);
            layout.body = self.after.place;
            return Ok(TextPairing::Starts);
        } else if third.is_some() && options.wants_starts() {
            return Ok(TextPairing::Starts);
        }
        // `{"starts": [a, b]}` is no pair.
        let is_named_list = matches!(&self.blocks.grids, GridStyle::Json(list) if list.depth > 1);
        let are_just_two = third.is_none() && (!follows_bad_records || second.is_none());
        if are_just_two && !is_named_list {
            if role(&second).or(first.header).is_none() && !self.is_pair_by_hints(&second) {
                let note =
                    "the two boards are read as a start and a goal; if both are starts, give ";
                layout.notes.push(Message::from(note).remedy(Remedy::Goal, ""));
            }
        } else if count.is_some() {
            // What passed for the grids' side may count their pairs.
            layout.count = count;
        } else {
            let bad_record = [second, third].into_iter().flatten().find_map(Result::err);
            let error = bad_record.filter(|_| !options.keep_going);
            return Err(error.unwrap_or_else(|| starts_or_pairs().below(first.lines)).into());
        }
        Ok(TextPairing::TwoByTwo)
    }

    /// The pairing, if the second block settles it. The first rule that fits decides.
    fn pairing_by_second(
        &self,
        second: &NextBlock,
        follows_bad_records: bool,
        is_told_pairs: bool,
    ) -> Option<TextPairing> {
        let Self { block: first, options, .. } = self;
        let second_is_pair = good(second).is_some_and(BoardBlock::is_pair);
        let has_lost_a_board = second_is_pair && options.keep_going && !options.wants_pairs();
        match first.role() {
            _ if has_lost_a_board => Some(TextPairing::InOneBlock),
            Some(_) if follows_bad_records => Some(TextPairing::TwoByTwo),
            _ if second.is_none() && !follows_bad_records => Some(TextPairing::Starts),
            // The scanner will refuse the pair, with its place.
            _ if second_is_pair => Some(TextPairing::TwoByTwo),
            _ if role(second) == Some(Role::Goal) => Some(TextPairing::TwoByTwo),
            Some(Role::Goal) => None,
            _ if is_told_pairs => Some(TextPairing::TwoByTwo),
            None if self.is_pair_by_hints(second) => None,
            _ => options.wants_starts().then_some(TextPairing::Starts),
        }
    }
}

fn starts_or_pairs() -> Error {
    Error::input("the boards come one at a time: give ")
        .remedy(Remedy::Goal, " if they are all starts, or ")
        .remedy(Remedy::Pairs, " if they go two by two")
}

/// A first line such as `3` could count boards or pairs. If six boards follow, they are three pairs.
/// If only three follow, they need a goal. So this reads on to the fourth.
pub(super) fn check_count_is_of_pairs(source: &mut Source<'_>, layout: &Layout) -> Result<()> {
    let (InputForm::Text(text), Some(count)) = (&layout.form, layout.count) else { return Ok(()) };
    if text.pairing != TextPairing::TwoByTwo {
        return Ok(());
    }
    let records = count.records;
    let mut boards = 0;
    source.look_ahead(layout.body, |feed| {
        match text.blocks.next(feed, true) {
            Ok(Some(_)) | Err(Stop::Bad(_)) => boards += 1,
            Ok(None) => return Ok(true),
            Err(stop) => return Err(stop),
        }
        feed.commit();
        Ok(boards > records)
    })?;
    let is_side_of_one_pair = boards == 2 && count.may_be_side;
    let error = if boards == records {
        let cause = format!("this line counts {records} boards, so they are starts");
        Error::input(cause + ": name their goal with ").remedy(Remedy::Goal, "")
    } else if boards < records && !is_side_of_one_pair {
        let cause = format!("this line announces {records} records");
        Error::input(format!("{cause}, but only {boards} boards follow"))
    } else {
        return Ok(());
    };
    Err(error.below(count.lines))
}
