//! Settles a file's layout from its start.
//!
//! Each line in turn may begin JSON, be a table's header, or hold the first board. If the bytes
//! run out first, it all starts over with more, so the result is the same however they arrive.

mod first_board;
mod free_text;
mod objects;
mod table;

use encoding_rs::UTF_8;

use super::feed::{Feed, Place, Stop};
use super::fields::Values;
use super::layout::{Form, Layout, Pairing};
use super::lines::{Framing, Lines};
use super::options::ReadOptions;
use super::pattern::Boards;
use super::scanner::Scanner;
use super::source::{Input, Source};
use super::{json, sizing, text};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Size};

/// The lines, or the bad records, on which every reading is tried. That takes a hundred times as
/// long as reading one, so past these only the likely readings are.
const PATIENCE: usize = 200;

/// An input that is ready for its first record. It has no layout if it is empty.
pub(crate) struct Opened<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) layout: Option<Layout>,
    /// The default goal, if nothing gave one.
    pub(crate) assumed_goal: Option<Board>,
}

pub(crate) fn open<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Opened<'a>> {
    let name = input.name().to_owned();
    let settler = Settler { options, size: options.known_size()? };
    settler.open(input).map_err(|error| error.in_file(&name))
}

/// A layout that may still lack the default goal.
struct Draft {
    layout: Layout,
    has_own_goals: bool,
    /// Where the first record ends.
    seen: Place,
}

struct Settler<'a> {
    options: &'a ReadOptions,
    size: Option<Size>,
}

impl Settler<'_> {
    fn open<'a>(&self, input: Input<'a>) -> Result<Opened<'a>> {
        let mut source = Source::open(input)?;
        let draft = loop {
            match self.settle(Feed::new(&source.buffer, Place::default(), source.at_end)) {
                Ok(draft) => break draft,
                Err(Stop::More) if source.buffer.len() <= 2 * super::feed::LIMIT => {
                    source.fill()?
                }
                Err(Stop::More) => return Err(no_board_within_limit()),
                Err(Stop::Bad(error) | Stop::Fatal(error)) => return Err(error),
            }
        };
        let Some(Draft { mut layout, has_own_goals, seen }) = draft else {
            return Ok(Opened { source, layout: None, assumed_goal: None });
        };
        layout.lines.encoding = text::encoding_of(&source.buffer[..seen.at]);
        let (size, mut assumed_goal) = (layout.lines.spec.size, None);
        if !has_own_goals && layout.goal.is_none() {
            let given = self.options.goal_of_size(size)?;
            layout.goal = given.or(Some(Board::ordered(size)));
            assumed_goal = layout.goal.filter(|_| given.is_none());
        }
        if let (Form::Text { pairing: Pairing::TwoByTwo, .. }, Some((count, lines))) =
            (&layout.form, layout.count)
        {
            refuse_count_of_starts(&mut source, &layout, count)
                .map_err(|error| error.or_below(lines))?;
        }
        Ok(Opened { source, layout: Some(layout), assumed_goal })
    }

    fn settle(&self, mut feed: Feed<'_>) -> Result<Option<Draft>, Stop> {
        const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
        if feed.rest().starts_with(BYTE_ORDER_MARK) {
            feed.skip(BYTE_ORDER_MARK.len(), 0);
        }
        let mut preamble = free_text::Preamble::new(feed.place, Framing::Lines);
        let mut delimiter = None;
        loop {
            if feed.place.at > super::feed::LIMIT {
                return Err(Stop::Fatal(
                    preamble.first_fault().unwrap_or_else(no_board_within_limit),
                ));
            }
            feed.commit();
            preamble.lines_tried += 1;
            if preamble.faults >= PATIENCE {
                return self.no_board(preamble);
            }
            if preamble.framing == Framing::Lines && !preamble.has_fault() {
                if let Some(draft) = self.objects(feed)? {
                    return Ok(Some(draft));
                }
                preamble.framing = self.framing_of_boards(feed)?;
                if preamble.framing != Framing::Lines {
                    preamble.body = feed.place;
                }
            }
            if preamble.framing == Framing::Lines {
                let mut after = feed;
                let Some(line) = after.line()? else { return self.no_board(preamble) };
                if let Some(&[named @ ..0x80]) = line.trim_ascii_start().strip_prefix(b"sep=") {
                    (delimiter, feed, preamble.body) = (Some(named), after, after.place);
                    continue;
                }
                if !preamble.has_fault()
                    && (preamble.lines_tried < PATIENCE || table::names_a_start(line, self.options))
                    && let Some(draft) = self.table(feed, delimiter)?
                    && (preamble.label.is_none()
                        || draft.layout.names().is_some_and(|names| names.len() > 1))
                {
                    return Ok(Some(draft));
                }
            } else if json::next_value(&mut { feed }, preamble.framing)?.is_none() {
                return self.no_board(preamble);
            }
            if let Some(draft) = self.free_text(&mut feed, &mut preamble)? {
                return Ok(Some(draft));
            }
        }
    }

    fn lines(&self, size: Size, framing: Framing) -> Result<Lines> {
        Ok(Lines { spec: self.options.spec(size)?, encoding: UTF_8, framing, side_by_side: false })
    }

    /// The size at which a table's or an object's record reads, and whether it brings a goal.
    fn size_of_record(
        &self,
        start: &str,
        read: impl Fn(&mut Values) -> Result<Boards>,
    ) -> Result<(Size, bool)> {
        let read = |size| read(&mut Values::new(self.options.spec(size)?));
        let (size, (_, goal)) = sizing::infer(self.size, &text::normalize(start), read)?;
        Ok((size, goal.is_some()))
    }

    /// The size to go on with if no record reads, so that each gets its own error.
    fn size_at_a_loss(&self) -> Size {
        let suits_the_blank = |&size: &Size| self.options.spec(size).is_ok();
        self.size
            .or([Size::THREE_BY_THREE].into_iter().chain(Size::all()).find(suits_the_blank))
            .unwrap_or(Size::THREE_BY_THREE)
    }
}

fn no_board_within_limit() -> Error {
    Error::input("there is no board in the first 1 MiB, which is the limit").below(0)
}

/// Reads on to board `count + 1`. Until then, the count could be one of starts.
fn refuse_count_of_starts(source: &mut Source<'_>, layout: &Layout, count: u64) -> Result<()> {
    let goal = Some(Board::ordered(layout.lines.spec.size));
    let form = Form::Text { pairing: Pairing::Starts, goal_first: false };
    let mut scanner = Scanner::new(&Layout { form, goal, ..layout.clone() }, false);
    let mut boards = 0;
    source.look_ahead(layout.body, |feed| match scanner.next(feed) {
        Ok(None) => Ok(true),
        Ok(Some(_)) | Err(Stop::Bad(_)) => {
            boards += 1;
            Ok(boards > count)
        }
        Err(stop) => Err(stop),
    })?;
    match boards.cmp(&count) {
        std::cmp::Ordering::Greater => Ok(()),
        std::cmp::Ordering::Equal => Err(Error::input(format!(
            "this line counts {count} boards, so they seem to be starts: name their goal with --goal"
        ))),
        std::cmp::Ordering::Less => Err(Error::input(format!(
            "this line announces {count} records, but only {boards} boards follow"
        ))),
    }
}
