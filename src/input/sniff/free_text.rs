//! Goes through what stands before the first board of free text.

use std::ops::ControlFlow::{self, Break, Continue};

use super::draft::{Draft, MOST_FAULTS};
use super::first_board::{self, Found};
use super::pairing;
use crate::error::Error;
use crate::input::board::names::Role;
use crate::input::board::{Kind, Spec};
use crate::input::free_text::{Grids, Groups, Line, LineKind, Piece};
use crate::input::layout::Count;
use crate::input::options::ReadOptions;
use crate::input::text::{Feed, LIMIT, Place, Stop};
use crate::puzzle::Size;

/// What stands before the first record that reads.
#[derive(Clone, Copy)]
pub(super) struct Preamble {
    /// The line to look at next.
    pub(super) next: Place,
    /// Where the records begin: after any numbers that describe them.
    pub(super) body: Place,
    pub(super) spec: Spec,
    /// The first number that has a line to itself, and how many such lines there are.
    count: Option<Count>,
    numbers: usize,
    /// The first line that isn't empty.
    title: Option<Place>,
    pub(super) label: Option<Role>,
    /// Whether a labelled goal has passed, which may be that of a table under it.
    pub(super) has_goal: bool,
    /// The bad records, if reading is to go on past them.
    pub(super) faults: usize,
    /// The delimiter that a line such as `sep=;` names.
    pub(super) delimiter: Option<u8>,
    pub(super) headers_tried: usize,
}

impl Preamble {
    pub(super) fn new(spec: Spec) -> Self {
        let (next, body, count, numbers, title, label) = Default::default();
        let (has_goal, faults, delimiter, headers_tried) = Default::default();
        Self {
            next,
            body,
            spec,
            count,
            numbers,
            title,
            label,
            has_goal,
            faults,
            delimiter,
            headers_tried,
        }
    }

    fn groups(&self, size: Size) -> Groups {
        Groups::new(self.spec.sized(size), Grids::OneUnderAnother)
    }
}

pub(super) fn sniff_line(
    feed: Feed<'_>,
    mut preamble: Preamble,
    options: &ReadOptions,
) -> Result<ControlFlow<Option<Draft>, Preamble>, Stop> {
    let (mut after, usual) = (feed, preamble.groups(preamble.spec.usual_size()));
    let draft = |groups, preamble: Preamble| {
        let draft = pairing::draft(feed.moved_to(preamble.body), groups, preamble.count, options)?;
        Ok(Break(Some(draft)))
    };
    let text = match after.line()? {
        Some(text) if preamble.faults < MOST_FAULTS && feed.place.at <= LIMIT => text,
        _ if preamble.faults > 0 || preamble.has_goal => return draft(usual, preamble),
        _ => return no_board(feed, preamble).map(|()| Break(None)),
    };
    if let Some(&[delimiter @ ..0x80]) = text.trim_start().strip_prefix("sep=").map(str::as_bytes) {
        (preamble.delimiter, preamble.body) = (Some(delimiter), after.place);
        return Ok(Continue(Preamble { next: after.place, ..preamble }));
    }
    let mut likely = usual;
    if text.contains(char::is_numeric) {
        let number = preamble.count.map(|count| count.records);
        match first_board::find(feed, preamble.spec, number, options.keep_going)? {
            Found::Boards(groups) => {
                after = feed;
                let Piece::Group(group) = groups.piece(&mut after)? else {
                    return draft(groups, preamble);
                };
                let is_goal = group.boards.1.is_none()
                    && group.boards.0.role.or(preamble.label) == Some(Role::Goal);
                if !is_goal || preamble.has_goal {
                    return draft(groups, preamble);
                }
                return Ok(Continue(Preamble {
                    next: after.place,
                    spec: groups.spec,
                    has_goal: true,
                    label: None,
                    ..preamble
                }));
            }
            Found::Cells(cells) => {
                likely = preamble.groups(
                    preamble
                        .spec
                        .size
                        .or(cells.likely_size().ok())
                        .unwrap_or(usual.spec.usual_size()),
                )
            }
        }
        if preamble.label.is_none() && !preamble.has_goal && preamble.faults == 0 {
            match leading_numbers(&text, after, preamble)? {
                Some(Break(groups)) => {
                    return draft(groups, Preamble { body: after.place, ..preamble });
                }
                Some(Continue(longer)) => {
                    return Ok(Continue(Preamble { next: after.place, ..longer }));
                }
                None => {}
            }
        }
    }
    // A line is bad only if it is so both at the usual size and at the size that it suggests.
    after = feed;
    let mut piece = usual.piece(&mut after);
    if let Err(Stop::Bad(_) | Stop::Fatal(_)) = piece {
        after = feed;
        piece = likely.piece(&mut after);
    }
    match piece {
        Ok(Piece::Line(LineKind::Label(role))) => preamble.label = Some(role),
        // A goal that is given by its name.
        Ok(Piece::Group(group)) => preamble.has_goal |= group.boards.0.role == Some(Role::Goal),
        Ok(_) => {}
        Err(Stop::Bad(_)) if options.keep_going => preamble.faults += 1,
        Err(stop) => return Err(stop),
    }
    if !text.trim().is_empty() {
        preamble.title.get_or_insert(feed.place);
    }
    Ok(Continue(Preamble { next: after.place, ..preamble }))
}

/// Takes a line of one number or two as a count, a side, or rows and columns. It ends the preamble
/// if it is the side of a board with a cell on each line.
fn leading_numbers(
    text: &str,
    after: Feed<'_>,
    mut preamble: Preamble,
) -> Result<Option<ControlFlow<Groups, Preamble>>, Stop> {
    let (spec, lines) = (preamble.spec, after.place.lines - 1);
    let line = Line::of(text.split('#').next().unwrap_or_default(), spec).reading;
    let words =
        line.text.split([' ', '\t', ',', ';', 'x', 'X', '×', '*']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<i64>> = words.take(3).map(|word| word.parse().ok()).collect();
    let follows = |groups: Groups| match groups.next(&mut { after }, false) {
        Err(Stop::More) => Err(Stop::More),
        group => Ok(matches!(group, Ok(Some(_)))),
    };
    let (rows, cols) = match *numbers.unwrap_or_default() {
        [number] if preamble.count.is_some() && number < 100 => {
            return Ok(Some(Continue(Preamble { numbers: preamble.numbers + 1, ..preamble })));
        }
        [number @ (0..)] if preamble.count.is_none() && line.kind == Kind::Cells => {
            let count = Count { records: number as u64, lines, may_be_side: false };
            let square =
                spec.sizes().find(|size| [size.rows(), size.cols()] == [number as usize; 2]);
            let column = square.map(|size| Groups::new(spec.sized(size), Grids::CellOnEachLine));
            if let Some(column) = column
                && matches!({ after }.line()?, Some(next) if next.trim().len() <= 2)
                && follows(column)?
            {
                let is_column = matches!(column.next(&mut { after }, false), Ok(Some(group)) if !group.text.contains('\n') && group.is_grid);
                if is_column {
                    return Ok(Some(Break(column)));
                }
            }
            // Three digits or more may be a packed row, or a small board that is mistyped.
            let is_count = line.text.trim().len() < 3 || board_follows(after, spec, &line.text)?;
            (preamble.count, preamble.numbers, preamble.body) = (Some(count), 1, after.place);
            return Ok(is_count.then_some(Continue(preamble)));
        }
        [side @ (2..), -1] => (side as usize, side as usize),
        [rows @ (2..), cols @ (2..)] => (rows as usize, cols as usize),
        _ => return Ok(None),
    };
    let size = match Size::new(rows, cols) {
        Ok(size) if follows(preamble.groups(size))? => size,
        Err(too_large)
            if { after }.line()?.is_some_and(|next| {
                cols > 2 && Line::of(&next, Spec::default()).reading.row().width == cols
            }) =>
        {
            return Err(too_large.below(lines).into());
        }
        _ => return Ok(None),
    };
    if let Some(known) = spec.size.filter(|&known| known != size) {
        let cause = format!("this line says {size}, and --size or --goal says {known}");
        return Err(Error::input(cause).below(lines).into());
    }
    Ok(Some(Continue(Preamble { spec: spec.sized(size), body: after.place, ..preamble })))
}

/// Whether a good board comes next, at whose size `number` is no near miss.
fn board_follows(mut feed: Feed<'_>, spec: Spec, number: &str) -> Result<bool, Stop> {
    for _ in 0..MOST_FAULTS {
        if let Found::Boards(groups) = first_board::find(feed, spec, None, true)? {
            return Ok(!Line::of(number, groups.spec).reading.is_like_a_board());
        }
        match Groups::new(spec.sized(spec.usual_size()), Grids::OneUnderAnother).piece(&mut feed) {
            Ok(Piece::Line(_) | Piece::Group(_)) => {}
            Err(Stop::More) => return Err(Stop::More),
            _ => break,
        }
    }
    Ok(false)
}

/// The input has ended without a board, which only an empty one may.
fn no_board(feed: Feed<'_>, preamble: Preamble) -> Result<(), Stop> {
    let error = match (preamble.count, preamble.title) {
        (Some(count), _) if preamble.numbers >= 4 => {
            let cause = "for a board with one cell on each line, put its side on the line before";
            Error::input(format!("these numbers are no board: {cause}")).below(count.lines)
        }
        (Some(Count { records: records @ 1.., lines, .. }), _) => {
            Error::input(format!("there is no board, only the number {records}")).below(lines)
        }
        (None, Some(title)) => {
            let text = feed.moved_to(title).line()?.unwrap_or_default();
            Error::input("there is no board in this text").showing(&text).below(title.lines)
        }
        _ => return Ok(()),
    };
    Err(error.into())
}
