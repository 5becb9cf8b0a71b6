//! Finds a file's layout from its start.
//!
//! `preamble` goes through the lines, and tries these candidates in order at each. A candidate is
//! tried with the code that would read its records, and the first that fits is the layout. If none
//! does, the line is a title or an error.
//!
//! | candidate | where |
//! |---|---|
//! | a JSON array, a JSON object, JSON Lines with a damaged first line | `json`, `json_objects` |
//! | CSV with this line for its header, for each delimiter | `csv` |
//! | five forms of free text | `first_board`, then `pairing` and `titles` |
//!
//! Under `--scan` there is only the size to find, which `scan` does.
//!
//! Where two candidates would give different records, as for the row `0,1,2,…`, the error names the
//! flag that chooses. Detection only looks: the scanner then reads the records from the first, and it
//! alone answers or refuses them.

mod csv;
mod first_board;
mod json;
mod json_objects;
mod pairing;
mod preamble;
mod scan;
mod titles;

use super::layout::{InputForm, Layout};
use super::options::ReadOptions;
use super::scanner::Scanner;
use super::text::{Feed, Input, LIMIT, ReadResult, Source, Stop};
use super::{names, record};
use crate::error::Result;
use crate::message::Message;
use crate::puzzle::Board;
use crate::remedy::Remedy;

/// So many bad records are passed in search of a good one.
const MOST_BAD_RECORDS: usize = 200;

/// An input that is ready for its first record. It has no layout if it is empty.
pub(crate) struct Opened<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) layout: Option<Layout>,
    /// The default goal, if nothing gave one.
    pub(crate) assumed_goal: Option<Board>,
    /// The other guesses that a person should be told of.
    pub(crate) notes: Vec<Message>,
}

/// Opens an input, and reads as much as it takes to know its layout.
pub(crate) fn open<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Opened<'a>> {
    let name = input.name().to_owned();
    let mut options = options.clone();
    options.spec = options.spec_with_goal()?;
    let source = Source::open(input, options.read_encoding()?);
    let mut source = source.map_err(|error| error.in_file(&name))?;
    let mut layout = detect(&mut source, options).map_err(|error| {
        // An error comes without notes, and a wrong guess of the encoding may be its cause.
        match source.decoder.take_guess() {
            Some(guess) => error.adding(&guess).remedy(Remedy::Encoding, "").in_file(&name),
            None => error.in_file(&name),
        }
    })?;
    let mut notes = Vec::from_iter(source.decoder.take_note());
    let mut assumed_goal = None;
    if let Some(layout) = &mut layout {
        notes.append(&mut layout.notes);
        assumed_goal = layout.goal.filter(|_| layout.assumes_goal);
    }
    Ok(Opened { source, layout, assumed_goal, notes })
}

/// The layout, with its goal settled.
fn detect(source: &mut Source<'_>, mut options: ReadOptions) -> Result<Option<Layout>> {
    let layout = if options.scan {
        scan::layout(source, &options)?
    } else {
        preamble::layout(source, &mut options)?
    };
    let Some(mut layout) = layout else { return Ok(None) };
    if options.for_moves {
        layout.check_start_is_known()?;
    }
    pairing::check_count_is_of_pairs(source, &layout)?;
    if layout.lacks_a_goal() {
        options.spec = layout.spec();
        json::find_later_goal(source, &mut layout, &mut options)?;
        layout.goal = Some(options.goal_of_size(layout.spec().usual_size())?);
        layout.assumes_goal = !options.has_goal();
    } else if options.scan && options.has_goal() {
        return Err(record::two_goals());
    }
    if layout.assumes_goal {
        let note = source.peek(layout.body, |feed| Ok(note_on_other_goals(&layout, feed)))?;
        layout.notes.extend(note);
    }
    Ok(Some(layout))
}

/// Textbooks differ on the goal, and half of all starts can reach only one of theirs. So if the first
/// start can't reach the default goal, this names those that it can reach.
fn note_on_other_goals(layout: &Layout, feed: Feed<'_>) -> Option<Message> {
    let first = Scanner::new(layout, false).next(&mut feed.cut_short()).ok()??;
    let goals = names::NAMED_GOALS.into_iter();
    let reachable = goals.filter(|(_, goal)| first.start.can_reach(&goal(first.start.size())));
    let reachable: Vec<_> = reachable.map(|(name, _)| name).collect();
    let misses_default = Some(first.goal) == layout.goal && !first.start.can_reach(&first.goal);
    if !misses_default || reachable.is_empty() {
        return None;
    }
    let named = reachable.join(" and ");
    let note =
        format!("the first start can't reach the default goal, but it can reach {named}, which ");
    Some(Message::from(note).remedy(Remedy::Goal, " takes by name"))
}

/// The layout of a table whose records begin at `body`. The scanner reads the first good one, which
/// shows the size and whether records bring their goals.
fn table_layout(form: InputForm, body: Feed<'_>, options: &ReadOptions) -> ReadResult<Layout> {
    let mut layout = Layout::new(form, body.place);
    let mut scanner = Scanner::new(&layout, false);
    let first = first_good(&mut { body }, options, |feed| scanner.next_as_written(feed))?;
    if let InputForm::Csv { table, .. } | InputForm::Json { table, .. } = &mut layout.form {
        table.settle(first);
    }
    Ok(layout)
}

/// The first good thing that `next` gives. A bad one is an error, unless reading is to go on past it.
fn first_good<'a, T>(
    feed: &mut Feed<'a>,
    options: &ReadOptions,
    mut next: impl FnMut(&mut Feed<'a>) -> ReadResult<Option<T>>,
) -> ReadResult<Option<T>> {
    for _ in 0..MOST_BAD_RECORDS {
        feed.commit();
        // All that is passed stays in memory, so the search ends at the limit.
        match next(feed) {
            Err(Stop::Bad(_)) if options.keep_going && feed.place.at <= LIMIT => {}
            Err(Stop::Bad(_)) if options.keep_going => break,
            Err(Stop::More) if feed.place.at > 2 * LIMIT => break,
            found => return found,
        }
    }
    Ok(None)
}
