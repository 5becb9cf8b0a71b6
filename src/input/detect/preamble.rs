//! Goes through the lines before the first record, and tries each candidate layout at each.
//!
//! What is no record may still say something about the records: a count, a size, a delimiter, a
//! label or a goal.

use super::first_board::TextSample;
use super::{MOST_BAD_RECORDS, csv, json, pairing, scan};
use crate::error::{Error, Flaw, Result};
use crate::input::board::{Reading, TextContent};
use crate::input::free_text::{BlockOrLine, BlockReader, BoardBlock, GridStyle, LineKind};
use crate::input::layout::Layout;
use crate::input::names::StatedSize;
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::table::csv::DELIMITERS;
use crate::input::text::{Feed, LIMIT, Place, ReadResult, Source, Stop, attempt};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// Trying a line as a header may read far. After this many tries, only a line that names the start
/// gets one, and after twice as many none does.
const MOST_HEADER_TRIES: usize = 50;

/// The input's layout, unless it is empty. What it says of the size or the goal goes into the options.
pub(super) fn layout(source: &mut Source<'_>, options: &mut ReadOptions) -> Result<Option<Layout>> {
    let next = Some(Place::default());
    let mut preamble = Preamble { next, options: options.clone(), ..Preamble::default() };
    while let Some(place) = preamble.next {
        // A line may be tried again once more text has come, so each try works on a copy.
        let (layout, longer) = source.peek(place, |feed| {
            let mut longer = preamble.clone();
            Ok((longer.take_line(feed)?, longer))
        })?;
        preamble = longer;
        if layout.is_some() {
            *options = preamble.options;
            return Ok(layout);
        }
    }
    Ok(None)
}

/// The first number that has a line to itself. It counts the records, or is the boards' side.
#[derive(Clone, Copy)]
pub(super) struct OpeningNumber {
    pub(super) value: u64,
    /// Where its line begins.
    pub(super) place: Place,
}

/// What stands before the first good record.
#[derive(Clone, Default)]
struct Preamble {
    /// The line to look at next, unless the input has ended.
    next: Option<Place>,
    /// The user's options, with what the input has added.
    options: ReadOptions,
    /// Where the records begin, which is after any numbers that describe them.
    body: Place,
    number: Option<OpeningNumber>,
    /// The first other line that isn't empty.
    title: Option<Place>,
    /// Where the last label begins.
    label: Option<Place>,
    stated_size: StatedSize,
    /// A labelled goal, which may be that of a table under it.
    goal: Option<Board>,
    /// The delimiter that Excel's line `sep=;` names.
    delimiter: Option<char>,
    header_tries: usize,
    /// The number of bad records, if reading is to go on past them.
    bad_records: usize,
}

impl Preamble {
    fn blocks(&self, size: Size) -> BlockReader {
        BlockReader::new(self.options.spec.sized(size), GridStyle::OneUnderAnother)
    }

    /// The layout, if the records begin at this line. Otherwise the preamble grows by it.
    fn take_line(&mut self, feed: Feed<'_>) -> ReadResult<Option<Layout>> {
        if feed.place.at > LIMIT || self.bad_records == MOST_BAD_RECORDS {
            return self.end(feed);
        } else if let Some(layout) = self.structured(feed)? {
            return Ok(Some(layout));
        }
        let mut after = feed;
        let Some(line) = after.line()? else { return self.end(feed) };
        self.next = Some(after.place);
        if let Some(&[delimiter]) = line.trim().strip_prefix("sep=").map(str::as_bytes) {
            self.delimiter = Some(delimiter.into());
            self.body = after.place;
            return Ok(None);
        }
        let spec = self.options.spec;
        let mut likely_size = spec.usual_size();
        let may_have_cells = line.contains(char::is_numeric) || line.trim().len() == 1;
        if may_have_cells {
            let sample = TextSample::at(feed, spec, self.number.map(|number| number.value))?;
            if let Some(size) = self.take_stated_size(&line, &sample.reading) {
                self.options.spec.size = Some(size);
                return self.take_line(feed);
            } else if let Some(blocks) = sample.reader(self.options.keep_going)? {
                return self.free_text(feed, blocks);
            } else if self.take_numbers(&line, &sample.reading, feed.place, after)? {
                return Ok(None);
            }
            likely_size = spec.size.or(sample.reading.likely_size().ok()).unwrap_or(likely_size);
        }
        self.take_other_line(feed, likely_size)?;
        Ok(None)
    }

    /// JSON or CSV that begins here.
    fn structured(&mut self, feed: Feed<'_>) -> ReadResult<Option<Layout>> {
        if self.bad_records > 0 {
            return Ok(None);
        }
        let mut options = self.options.clone();
        if let Some(goal) = self.goal {
            if options.has_goal() {
                return Err(record::two_goals().below(self.body.lines).into());
            }
            options = options.goal(goal);
        }
        let mut unindented = feed;
        unindented.skip(feed.window().iter().take_while(|byte| b" \t".contains(byte)).count(), 0);
        // JSON has commas too, so it goes before CSV.
        let mut layout = json::layout(unindented, &mut options)?;
        if layout.is_none() {
            layout = self.csv(feed, &options)?;
        }
        if layout.is_some() {
            self.options = options;
        }
        Ok(layout)
    }

    /// The table under this line, if that is worth trying as a header.
    fn csv(&mut self, feed: Feed<'_>, options: &ReadOptions) -> ReadResult<Option<Layout>> {
        let delimiters =
            if self.delimiter.is_some() { self.delimiter.as_slice() } else { DELIMITERS };
        let line = { feed }.line()?.unwrap_or_default();
        let names = line.split(|c| c == '"' || delimiters.contains(&c));
        let names_start = names.clone().any(|name| csv::names_the_start(name, options));
        // A single name is a label, if a label came before.
        let follows_label = self.label.is_some() || self.goal.is_some();
        let may_be_header = names.count() > 1 || names_start && !follows_label;
        let most_tries = if names_start { 2 * MOST_HEADER_TRIES } else { MOST_HEADER_TRIES };
        if !may_be_header || options.header == Some(false) || self.header_tries >= most_tries {
            return Ok(None);
        }
        self.header_tries += 1;
        csv::table(feed, delimiters, options)
    }

    /// Free text begins with the first board, unless that is a goal over what may be a table.
    fn free_text(&mut self, feed: Feed<'_>, mut blocks: BlockReader) -> ReadResult<Option<Layout>> {
        self.options.spec = blocks.spec;
        blocks.intervals.has_goal = self.options.has_goal();
        let mut feed = feed.moved_to(self.label.unwrap_or(feed.place));
        let first = attempt(blocks.next(&mut feed, false))?.flatten();
        if self.goal.is_none()
            && let Some(goal) = first.filter(BoardBlock::is_goal)
        {
            if goal.far_label.is_some() {
                let next = attempt(blocks.next(&mut { feed }, false))?.flatten();
                goal.check_far_label(next.as_ref())?;
            }
            self.label = None;
            self.goal = Some(goal.boards.0.board);
            self.next = Some(feed.place);
            return Ok(None);
        }
        // Only now that the size is known can a count be told from a small board that is mistyped.
        let is_bad_board = |number: &mut OpeningNumber| {
            number.value >= 1000 && self.options.read(&number.value.to_string()).is_like_a_board()
        };
        if let Some(number) = self.number.take_if(is_bad_board) {
            self.body = number.place;
        }
        pairing::layout(feed.moved_to(self.body), blocks, self.number, &self.options).map(Some)
    }

    /// Takes what `rows: 2`, `cols: 8` or a title such as `2x8 puzzle` says. Returns the size, if it
    /// was unknown until now and the `sample` at this line has it.
    fn take_stated_size(&mut self, line: &str, sample: &Reading) -> Option<Size> {
        self.stated_size.take_line(line);
        // `8x2:` right before a board may have the width first, and is left to the lexer.
        let is_label = |word: &str| sample.has_boards() && word.contains(':');
        for word in line.split_whitespace().filter(|word| word.contains('x') && !is_label(word)) {
            self.stated_size.take("size", word);
        }
        let size = self.stated_size.size()?;
        let spec = self.options.spec;
        if spec.size.is_some() || sample.cell_count() != Some(size.cells()) {
            return None;
        }
        sample.with_spec(spec.sized(size)).size()
    }

    /// Takes a line such as `3`, `3 -1` or `2 3` as a count, a side, or rows and columns. Returns
    /// whether it was one.
    fn take_numbers(
        &mut self,
        line: &str,
        sample: &Reading,
        place: Place,
        after: Feed<'_>,
    ) -> ReadResult<bool> {
        let reading = self.options.read(line.split('#').next().unwrap_or(""));
        let records_have_begun =
            self.label.is_some() || self.goal.is_some() || self.bad_records > 0;
        if records_have_begun || reading.content != TextContent::FewCells {
            return Ok(false);
        }
        let words = reading.text().split([' ', '\t', ',', ';', 'x', 'X', '×', '*']);
        let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse::<isize>().ok());
        let numbers: Option<Vec<_>> = numbers.take(3).collect();
        let is_as_long_as_a_board = sample.row().width == self.options.spec.usual_size().cells();
        let size = match numbers.unwrap_or_default()[..] {
            // This is the first row of a packed grid that is mistyped.
            [100..=999] if is_as_long_as_a_board => return Ok(false),
            [value @ (0..)] if self.number.is_none() && !line.contains('x') => {
                self.number = Some(OpeningNumber { value: value as u64, place });
                self.body = after.place;
                return Ok(true);
            }
            // This is a second number, or a negative one. It may be a contest's marker.
            [..100] => None,
            [side @ (2..), -1] => Size::checked(side as usize, side as usize),
            [rows @ (2..), cols @ (2..)] => Size::checked(rows as usize, cols as usize),
            _ => return Ok(false),
        };
        let Some(size) = size else {
            // The scanner will judge this line, once the size is known.
            self.title.get_or_insert(place);
            return Ok(true);
        };
        self.take_size(size, place, after)
    }

    /// Takes the size that the line at this place gives, if such a board comes next.
    fn take_size(&mut self, size: Size, place: Place, after: Feed<'_>) -> ReadResult<bool> {
        if attempt(self.blocks(size).next(&mut { after }, false))?.flatten().is_none() {
            // `2 3` may be the top of a grid that is mistyped, and `5 5` can't be.
            self.title.get_or_insert(place);
            return Ok(size.cells() > 16);
        } else if let Some(known) = self.options.spec.size.filter(|&known| known != size) {
            let error = Error::input(format!("this line says {size}, and "))
                .remedy(Remedy::Size, " or ")
                .remedy(Remedy::Goal, &format!(" says {known}"));
            return Err(error.below(place.lines).into());
        }
        self.options.spec.size = Some(size);
        self.body = after.place;
        Ok(true)
    }

    /// Takes a title, a label, a named goal or a bad record. A line is bad only if it is so both at
    /// the usual size and at the size that it suggests.
    fn take_other_line(&mut self, feed: Feed<'_>, likely_size: Size) -> ReadResult<()> {
        let mut after = feed;
        let mut found = self.blocks(self.options.spec.usual_size()).block_or_line(&mut after);
        if let Err(Stop::Bad(_) | Stop::Fatal(_)) = found {
            after = feed;
            found = self.blocks(likely_size).block_or_line(&mut after);
        }
        match found {
            Ok(BlockOrLine::Line(line)) => match line.kind {
                LineKind::Empty => return Ok(()),
                LineKind::Label(_) => self.label = Some(feed.place),
                _ => {}
            },
            Ok(BlockOrLine::Block(goal)) if goal.is_goal() => self.goal = Some(goal.boards.0.board),
            Ok(_) => {}
            Err(Stop::Bad(_)) if self.options.keep_going => self.bad_records += 1,
            Err(stop) => return Err(stop),
        }
        self.next = Some(after.place);
        self.title.get_or_insert(feed.place);
        Ok(())
    }

    /// No good board has come. That is no error if the input is empty, or if it has only bad records,
    /// which the scanner will report.
    fn end(&mut self, feed: Feed<'_>) -> ReadResult<Option<Layout>> {
        let body = feed.moved_to(self.body);
        let is_past_limit = feed.place.at > LIMIT;
        if self.bad_records > 0 || self.goal.is_some() && !is_past_limit {
            let blocks = self.blocks(self.options.spec.usual_size());
            return pairing::layout(body, blocks, self.number, &self.options).map(Some);
        }
        self.next = None;
        let whole = feed.moved_to(Place::default()).rest();
        let scan_finds_a_board = || scan::finds_a_board(whole, self.options.spec);
        // Every board has the tile 1, so without one a first `0` counts no records.
        let has_no_tiles = || !body.rest().contains(&b'1') && !scan_finds_a_board();
        let (why, place) = match (self.number, self.title) {
            _ if is_past_limit => (" in the first 1 MiB, which is the limit", Place::default()),
            (Some(number), None) if number.value > 0 => (", only this number", number.place),
            (Some(number), _) if number.value == 0 && has_no_tiles() => return Ok(None),
            (Some(number), _) => {
                ("; with a cell on each line, its side must come first", number.place)
            }
            (None, Some(title)) => (" in this text", title),
            (None, None) => return Ok(None),
        };
        let line = feed.moved_to(place).line()?.unwrap_or_default();
        let mut error = Error::input(format!("there is no board{why}")).with_flaw(Flaw::NoBoard);
        if scan_finds_a_board() {
            let finds = " to find some in comments, or among other things";
            error = error.adding("give ").remedy(Remedy::Scan, finds);
        }
        Err(error.showing(&line).below(place.lines).into())
    }
}
