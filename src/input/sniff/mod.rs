//! Finds a file's layout from its start.
//!
//! Each line in turn may begin JSON, be a table's header, or hold the first board. Sniffing only
//! looks: the scanner then reads the records from the first, and it alone answers or refuses them.

mod draft;
mod first_board;
mod free_text;
mod header;
mod pairing;
mod tree;

use std::ops::ControlFlow::{self, Break, Continue};

use self::draft::Draft;
use self::free_text::Preamble;
use super::board::Spec;
use super::free_text::{Grids, Groups};
use super::layout::Layout;
use super::options::ReadOptions;
use super::record;
use super::text::{Feed, Input, LIMIT, Source, Stop};
use crate::error::{Error, Result};
use crate::puzzle::Board;

/// An input that is ready for its first record. It has no layout if it is empty.
pub(crate) struct Opened<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) layout: Option<Layout>,
    /// The default goal, if nothing gave one.
    pub(crate) assumed_goal: Option<Board>,
    /// The other guesses that a person should be told of.
    pub(crate) notes: Vec<String>,
}

pub(crate) fn open<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Opened<'a>> {
    let (name, spec) = (input.name().to_owned(), options.spec()?);
    let source = Source::open(input, options.read_encoding()?);
    source.and_then(|source| sniff(source, options, spec)).map_err(|error| error.in_file(&name))
}

fn sniff<'a>(mut source: Source<'a>, options: &ReadOptions, spec: Spec) -> Result<Opened<'a>> {
    let mut preamble = Preamble::new(spec);
    let draft = loop {
        match source.peek(preamble.next, |feed| sniff_line(feed, preamble, options))? {
            Continue(longer) => preamble = longer,
            Break(draft) => break draft,
        }
    };
    let mut notes = Vec::from_iter(source.decoder.take_note());
    let Some(mut draft) = draft else {
        return Ok(Opened { source, layout: None, assumed_goal: None, notes });
    };
    tree::find_later_goal(&mut source, &mut draft, options)?;
    let mut assumed_goal = None;
    if !draft.has_own_goals && draft.layout.goal.is_none() {
        let given = options.goal_of_size(draft.size())?;
        draft.layout.goal = given.or(Some(Board::ordered(draft.size())));
        assumed_goal = draft.layout.goal.filter(|_| given.is_none());
    }
    pairing::check_count_is_of_pairs(&mut source, &draft.layout)?;
    notes.append(&mut draft.notes);
    Ok(Opened { source, layout: Some(draft.layout), assumed_goal, notes })
}

/// Ends with a draft if the records begin at this line, or with none if the input is empty.
fn sniff_line(
    feed: Feed<'_>,
    mut preamble: Preamble,
    options: &ReadOptions,
) -> Result<ControlFlow<Option<Draft>, Preamble>, Stop> {
    if feed.place.at > LIMIT && preamble.faults == 0 {
        let cause = "there is no board in the first 1 MiB, which is the limit";
        return Err(Stop::Fatal(Error::input(cause).below(0)));
    }
    if preamble.faults == 0 {
        let table = match tree::sniff(feed, preamble.spec, options)? {
            Some(draft) => Some(draft),
            None => header::sniff(feed, &mut preamble, options)?,
        };
        if let Some(mut draft) = table {
            if preamble.has_goal {
                let groups = Groups::new(draft.spec, Grids::OneUnderAnother);
                let goal = groups.next(&mut feed.moved_to(preamble.body), false)?;
                if let Some(goal) = goal {
                    if draft.has_own_goals || draft.layout.goal.is_some() || options.has_goal() {
                        return Err(record::two_goals().below(goal.lines).into());
                    }
                    draft.layout.goal = Some(goal.boards.0.board);
                }
            }
            return Ok(Break(Some(draft)));
        }
    }
    free_text::sniff_line(feed, preamble, options)
}
