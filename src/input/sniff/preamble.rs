//! Goes through the lines before the first record.

use super::first_board::Sample;
use super::first_record::MOST_FAULTS;
use super::{header, largest, pairing, tree};
use crate::error::{Error, Flaw, Result};
use crate::input::board::names::Sides;
use crate::input::board::{Kind, Reading};
use crate::input::free_text::{Grids, Groups, Line, LineKind, Piece};
use crate::input::layout::Layout;
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::text::{Feed, LIMIT, Place, Scan, Source, Stop, attempt};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// A trial as a header may read far. After this many, only a line that names the start gets one,
/// and after twice as many none does.
const MOST_TRIALS: usize = 50;

/// The input's layout, unless it is empty. What it says of the size or the goal goes into the options.
pub(super) fn layout(source: &mut Source<'_>, options: &mut ReadOptions) -> Result<Option<Layout>> {
    let (next, mut layout) = (Some(Place::default()), None);
    let mut preamble = Preamble { next, options: options.clone(), ..Preamble::default() };
    while let (Some(place), None) = (preamble.next, &layout) {
        // A line may be tried again once more text has come, so each try works on a copy.
        (layout, preamble) = source.peek(place, |feed| {
            let mut longer = preamble.clone();
            Ok((longer.take_line(feed)?, longer))
        })?;
    }
    if let Some(layout) = &mut layout {
        layout.notes.extend(preamble.note);
    }
    *options = preamble.options;
    Ok(layout)
}

/// What stands before the first record that reads.
#[derive(Clone, Default)]
struct Preamble {
    /// The line to look at next, unless the input has ended.
    next: Option<Place>,
    /// The user's, with what the input has added.
    options: ReadOptions,
    /// Where the records begin: after any numbers that describe them.
    body: Place,
    /// The first number that has a line to itself, and where that line begins.
    number: Option<(u64, Place)>,
    /// The first other line that isn't empty.
    title: Option<Place>,
    /// Where the last label begins.
    label: Option<Place>,
    /// The rows and columns that its lines have stated.
    sides: Sides,
    /// A labelled goal, which may be that of a table under it.
    goal: Option<Board>,
    /// The delimiter that Excel's line `sep=;` names.
    delimiter: Option<[char; 1]>,
    /// What to tell a person about the size.
    note: Option<String>,
    trials: usize,
    /// The bad records, if reading is to go on past them.
    faults: usize,
}

impl Preamble {
    fn groups(&self, size: Size) -> Groups {
        Groups::new(self.options.spec.sized(size), Grids::OneUnderAnother)
    }

    /// The layout, if the records begin at this line. Otherwise the preamble grows by it.
    fn take_line(&mut self, feed: Feed<'_>) -> Scan<Option<Layout>> {
        if feed.place.at > LIMIT || self.faults == MOST_FAULTS {
            return self.end(feed);
        } else if let Some(layout) = self.table(feed)? {
            return Ok(Some(layout));
        }
        let (mut after, spec) = (feed, self.options.spec);
        let Some(text) = after.line()? else { return self.end(feed) };
        self.next = Some(after.place);
        if let Some(&[sign @ ..0x80]) = text.trim().strip_prefix("sep=").map(str::as_bytes) {
            (self.delimiter, self.body) = (Some([sign.into()]), after.place);
            return Ok(None);
        }
        let mut likely = spec.usual_size();
        if text.contains(char::is_numeric) || text.trim().len() == 1 {
            let sample = Sample::at(feed, spec, self.number.map(|(number, _)| number))?;
            if let Some(size) = self.stated_size(&text, &sample.reading) {
                self.options.spec.size = Some(size);
                return self.take_line(feed);
            } else if let Some(groups) = sample.groups(self.options.keep_going)? {
                self.note = self
                    .note
                    .take()
                    .or_else(|| sample.reading.note_on_shape().filter(|_| spec.size.is_none()));
                return self.first_board(feed, groups);
            } else if self.take_numbers(&text, &sample, feed.place, after)? {
                return Ok(None);
            }
            likely = spec.size.or(sample.reading.likely_size().ok()).unwrap_or(likely);
        }
        // A line is bad only if it is so both at the usual size and at the size that it suggests.
        let mut piece_at = |size| {
            after = feed;
            self.groups(size).piece(&mut after)
        };
        match attempt(piece_at(spec.usual_size()))?.map_or_else(|| piece_at(likely), Ok) {
            Ok(Piece::Line(Line { kind: LineKind::Empty, .. })) => return Ok(None),
            Ok(Piece::Line(Line { kind: LineKind::Label(_), .. })) => self.label = Some(feed.place),
            Ok(Piece::Group(goal)) if goal.is_goal() => self.goal = Some(goal.boards.0.board),
            Ok(_) => {}
            Err(Stop::Bad(_)) if self.options.keep_going => self.faults += 1,
            Err(stop) => return Err(stop),
        }
        (self.next, self.title) = (Some(after.place), self.title.or(Some(feed.place)));
        Ok(None)
    }

    /// The size that `rows: 2`, `cols: 8` or a title such as `2x8 puzzle` has stated, if it is yet
    /// unknown and the `sample` at this line has it.
    fn stated_size(&mut self, line: &str, sample: &Reading) -> Option<Size> {
        self.sides.take_all(line);
        line.split_whitespace()
            .filter(|word| word.contains('x'))
            .for_each(|word| self.sides.take("size", word));
        let (size, spec) = (self.sides.size()?, self.options.spec);
        let is_open = spec.size.is_none() && sample.cells() == Some(size.cells());
        is_open.then(|| Reading::of(&sample.text, spec.sized(size)).size())?
    }

    /// JSON or CSV that begins here.
    fn table(&mut self, feed: Feed<'_>) -> Scan<Option<Layout>> {
        let mut options = self.options.clone();
        match self.goal {
            _ if self.faults > 0 => return Ok(None),
            Some(_) if options.has_goal() => {
                return Err(record::two_goals().below(self.body.lines).into());
            }
            Some(goal) => options = options.goal(goal),
            None => {}
        }
        let mut layout = tree::sniff(feed, &mut options)?;
        let delimiters = self.delimiter.as_ref().map_or(header::DELIMITERS, |named| named);
        let line = if layout.is_none() { { feed }.line()?.unwrap_or_default() } else { "".into() };
        let names = line.split(|c| c == '"' || delimiters.contains(&c));
        let is_promising = names.clone().any(|name| header::names_the_start(name, &options));
        // One name alone is a label, if a label came before.
        let may_be_header =
            names.count() > 1 || is_promising && self.label.is_none() && self.goal.is_none();
        if may_be_header && self.trials < MOST_TRIALS << u32::from(is_promising) {
            self.trials += 1;
            layout = header::sniff(feed, delimiters, &options)?;
        }
        if layout.is_some() {
            self.options = options;
        }
        Ok(layout)
    }

    /// Free text begins with the first board, unless that is a goal over what may be a table.
    fn first_board(&mut self, feed: Feed<'_>, mut groups: Groups) -> Scan<Option<Layout>> {
        (self.options.spec, groups.intervals.has_goal) = (groups.spec, self.options.has_goal());
        let mut feed = feed.moved_to(self.label.unwrap_or(feed.place));
        let first = attempt(groups.next(&mut feed, false))?.flatten();
        if let (None, Some(goal)) = (self.goal, first.filter(|first| first.is_goal())) {
            (self.label, self.goal) = (None, Some(goal.boards.0.board));
            self.next = Some(feed.place);
            return Ok(None);
        }
        // Only now can a count be told from a small board that is mistyped.
        if let Some((number @ 1000.., place)) = self.number
            && self.options.read(&number.to_string()).is_like_a_board()
        {
            (self.number, self.body) = (None, place);
        }
        pairing::layout(feed.moved_to(self.body), groups, self.number, &self.options).map(Some)
    }

    /// Takes a line of one number or two as a count, a side, or rows and columns.
    fn take_numbers(
        &mut self,
        text: &str,
        sample: &Sample<'_>,
        at: Place,
        after: Feed<'_>,
    ) -> Scan<bool> {
        let (spec, line) =
            (self.options.spec, self.options.read(text.split('#').next().unwrap_or("")));
        let has_begun = self.label.is_some() || self.goal.is_some() || self.faults > 0;
        if has_begun || line.kind != Kind::Cells {
            return Ok(false);
        }
        let words = line.text.split([' ', '\t', ',', ';', 'x', 'X', '×', '*']);
        let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse::<isize>().ok());
        let size = match *numbers.take(3).collect::<Option<Vec<_>>>().unwrap_or_default() {
            // The first row of a packed grid that is mistyped.
            [100..=999] if sample.reading.row.width == spec.usual_size().cells() => {
                return Ok(false);
            }
            [number @ (0..)] if self.number.is_none() && !text.contains('x') => {
                (self.number, self.body) = (Some((number as u64, at)), after.place);
                return Ok(true);
            }
            [..100] => None,
            [side @ (2..), -1] => Size::checked(side as usize, side as usize),
            [rows @ (2..), cols @ (2..)] => Size::checked(rows as usize, cols as usize),
            _ => return Ok(false),
        };
        // What else may describe the boards is judged once their size is known.
        let Some(size) = size else {
            self.title.get_or_insert(at);
            return Ok(true);
        };
        if attempt(self.groups(size).next(&mut { after }, false))?.flatten().is_none() {
            // `2 3` may be the top of a grid that is mistyped, and `5 5` can't be.
            self.title = self.title.or(Some(at));
            return Ok(size.cells() > 16);
        } else if let Some(known) = spec.size.filter(|&known| known != size) {
            let error = Error::input(format!("this line says {size}, and "))
                .remedy(Remedy::Size, " or ")
                .remedy(Remedy::Goal, &format!(" says {known}"));
            return Err(error.below(at.lines).into());
        }
        (self.options.spec.size, self.body) = (Some(size), after.place);
        Ok(true)
    }

    /// No good board has come, which is no error if the input is empty or its records are bad.
    fn end(&mut self, feed: Feed<'_>) -> Scan<Option<Layout>> {
        let (body, is_over) = (feed.moved_to(self.body), feed.place.at > LIMIT);
        if self.faults > 0 || self.goal.is_some() && !is_over {
            let groups = self.groups(self.options.spec.usual_size());
            return pairing::layout(body, groups, self.number, &self.options).map(Some);
        }
        self.next = None;
        let whole = feed.moved_to(Place::default()).rest();
        let has_a_board = || largest::finds_a_board(whole, self.options.spec);
        let (why, place) = match (self.number, self.title) {
            _ if is_over => (" in the first 1 MiB, which is the limit", Place::default()),
            (Some((1.., place)), None) => (", only this number", place),
            // Every board has the tile 1, so without one the 0 is a count.
            (Some((0, _)), _) if !body.rest().contains(&b'1') && !has_a_board() => return Ok(None),
            (Some((_, at)), _) => ("; with a cell on each line, its side must come first", at),
            (None, Some(title)) => (" in this text", title),
            _ => return Ok(None),
        };
        let text = feed.moved_to(place).line()?.unwrap_or_default();
        let mut error = Error::input(format!("there is no board{why}")).with_flaw(Flaw::NoBoard);
        if has_a_board() {
            let finds = " finds some in comments, or among other things";
            error = error.adding("").remedy(Remedy::Scan, finds);
        }
        Err(error.showing(&text).below(place.lines).into())
    }
}
