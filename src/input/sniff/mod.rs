//! Finds a file's layout from its start.
//!
//! Each line in turn may begin JSON, be a table's header, or hold the first board. Sniffing only
//! looks: the scanner then reads the records from the first, and it alone answers or refuses them.

mod first_board;
mod first_record;
mod header;
mod objects;
mod pairing;
mod preamble;
mod tree;

use self::preamble::Preamble;
use super::layout::Layout;
use super::options::ReadOptions;
use super::text::{Input, Source};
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
    fn sniff(&mut self, options: ReadOptions) -> Result<()> {
        let mut preamble = Preamble::new(options);
        while let (Some(place), None) = (preamble.next, &self.layout) {
            // A line may be tried again once more text has come, so each try works on a copy.
            (self.layout, preamble) = self.source.peek(place, |feed| {
                let mut longer = preamble.clone();
                Ok((longer.take_line(feed)?, longer))
            })?;
        }
        let (Some(layout), mut options) = (&mut self.layout, preamble.options) else {
            return Ok(());
        };
        pairing::check_count_is_of_pairs(&mut self.source, layout)?;
        if layout.lacks_a_goal() {
            tree::find_later_goal(&mut self.source, layout, &mut options)?;
            layout.goal = Some(options.goal_of_size(layout.spec().usual_size())?);
            self.assumed_goal = layout.goal.filter(|_| !options.has_goal());
        }
        self.notes = preamble.note.into_iter().chain(layout.notes.drain(..)).collect();
        Ok(())
    }
}
