//! Finds a file's layout from its start.
//!
//! Each line in turn may begin JSON, be a table's header, or hold the first board. Sniffing only
//! looks: the scanner then reads the records from the first, and it alone answers or refuses them.

mod first_board;
mod first_record;
mod header;
mod largest;
mod objects;
mod pairing;
mod preamble;
mod titles;
mod tree;

use super::board::names;
use super::layout::Layout;
use super::options::ReadOptions;
use super::record;
use super::scanner::Scanner;
use super::text::{Feed, Input, Source};
use crate::error::Result;
use crate::puzzle::Board;
use crate::remedy::Remedy;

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
    let (name, mut sized) = (input.name().to_owned(), options.clone());
    sized.spec = options.spec_with_goal()?;
    let source = Source::open(input, options.read_encoding()?);
    let source = source.map_err(|error| error.in_file(&name))?;
    let mut opened = Opened { source, layout: None, assumed_goal: None, notes: Vec::new() };
    if let Err(error) = opened.sniff(sized) {
        // No note comes with an error, and a wrong guess may be its cause.
        let error = match opened.source.decoder.take_guess() {
            Some(guess) => error.adding(&guess).remedy(Remedy::Encoding, " names another"),
            None => error,
        };
        return Err(error.in_file(&name));
    }
    opened.notes.splice(..0, opened.source.decoder.take_note());
    Ok(opened)
}

impl Opened<'_> {
    fn sniff(&mut self, mut options: ReadOptions) -> Result<()> {
        let source = &mut self.source;
        self.layout = match options.scan {
            true => largest::layout(source, &options)?,
            false => preamble::layout(source, &mut options)?,
        };
        let Some(layout) = &mut self.layout else { return Ok(()) };
        pairing::check_count_is_of_pairs(source, layout)?;
        if layout.lacks_a_goal() {
            tree::find_later_goal(source, layout, &mut options)?;
            layout.goal = Some(options.goal_of_size(layout.spec().usual_size())?);
            layout.assumes_goal = !options.has_goal();
            self.assumed_goal = layout.goal.filter(|_| layout.assumes_goal);
        } else if options.scan && options.has_goal() {
            return Err(record::two_goals());
        }
        self.notes = std::mem::take(&mut layout.notes);
        if layout.assumes_goal {
            self.notes.extend(source.peek(layout.body, |feed| Ok(note_on_goal(layout, feed)))?);
        }
        Ok(())
    }
}

/// Textbooks differ on the goal, and half of all starts can reach only one of theirs.
fn note_on_goal(layout: &Layout, feed: Feed<'_>) -> Option<String> {
    let first = Scanner::new(layout, false).next(&mut feed.cut_short()).ok()??;
    let reaches = |goal: &Board| first.start.can_reach(goal);
    let serves = |name: &&str| {
        names::named_goal(name).is_some_and(|goal| reaches(&goal(first.start.size())))
    };
    let serving: Vec<_> = ["spiral", "blank-first"].into_iter().filter(serves).collect();
    (Some(first.goal) == layout.goal && !reaches(&first.goal) && !serving.is_empty()).then(|| {
        let named = serving.join(" and ");
        format!("the first start can't reach the default goal, but it can reach {named}, which --goal takes by name")
    })
}
