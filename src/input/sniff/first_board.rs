//! Finds the size and the form of free text's first board.

use crate::error::Error;
use crate::input::board::{self, Kind, Reading, Spec};
use crate::input::free_text::{Grids, Groups, Lead, Line, LineKind, Piece};
use crate::input::text::{Feed, Stop};

/// More than any grid has whose size is worth naming.
const MOST_ROWS: usize = 20;

/// What a line holds, with any rows under it.
pub(super) enum Found {
    Boards(Groups),
    /// No boards, though these cells may have been meant for one.
    Cells(Reading),
}

/// Looks at the line that the feed is at. `number` is one that stood over it.
pub(super) fn find(
    feed: Feed<'_>,
    spec: Spec,
    number: Option<u64>,
    keep_going: bool,
) -> Result<Found, Stop> {
    let (mut after, lines) = (feed, feed.place.lines);
    let text = after.line()?.unwrap_or_default();
    let fatal = |error: Error| Stop::Fatal(error.below(lines));
    let (reading, is_grid) = grid(after, &text, spec, number)?;
    let tiles = reading.row().tiles;
    if let Err(too_large) = reading.likely_size()
        && tiles.iter().all(|&tile| tile <= tiles.len() as i64 + 1)
        && !reading.has_words
    {
        return side_by_side(feed, spec)?
            .or(side_first(&text, spec))
            .map(Found::Boards)
            .ok_or(fatal(too_large));
    }
    let groups = |spec| Groups::new(spec, Grids::OneUnderAnother);
    let size = spec
        .size
        .or(reading.size())
        .filter(|&size| reads(groups(spec.sized(size)), feed) != Ok(false));
    // The first line of two grids side by side may pass for a small board.
    let is_sure = size.is_some_and(|size| is_grid || size.cells() >= 9 || reading.row().shows_rows);
    if !is_sure && let Some(groups) = side_by_side(feed, spec)?.or(side_first(&text, spec)) {
        return Ok(Found::Boards(groups));
    }
    match (size, &reading.kind) {
        (Some(size), _) => {
            let mut groups = groups(spec.sized(size));
            let mut after = feed;
            let Piece::Group(first) = groups.piece(&mut after)? else {
                return Ok(Found::Cells(reading));
            };
            if is_grid
                && reading.size() != Some(size)
                && tiles.len() > size.cells()
                && reading.boards_size().is_some()
            {
                return Err(fatal(Reading::of(&reading.text, groups.spec).fault()));
            }
            // `CS 2301`, `Due 10/23` and the count `1230` pass for 2x2 boards, until another size follows.
            let is_doubtful = spec.size.is_none()
                && size.cells() == 4
                && first.boards.0.role.is_none()
                && (!is_grid && reading.has_words || first.text.trim().parse::<u32>().is_ok());
            match is_doubtful.then(|| groups.next(&mut after, false)) {
                Some(Err(Stop::More)) => return Err(Stop::More),
                Some(Err(_)) => return Ok(Found::Cells(reading)),
                _ => {}
            }
            groups.lead = id(&text, groups.spec).unwrap_or(Lead::None);
            Ok(Found::Boards(groups))
        }
        // Eight cells are more often a 3x3 board that lacks one, as later records will show.
        (None, Kind::Ambiguous(sizes))
            if spec.size.is_none() && !(keep_going && sizes[0].cells() == 8) =>
        {
            Err(fatal(reading.fault()))
        }
        (None, _) => Ok(Found::Cells(reading)),
    }
}

/// Whether a group begins right here. `Err` if that takes more text to tell.
fn reads(groups: Groups, mut feed: Feed<'_>) -> Result<bool, ()> {
    match groups.piece(&mut feed) {
        Err(Stop::More) => Err(()),
        piece => Ok(matches!(piece, Ok(Piece::Group(_)))),
    }
}

/// A line with the rows under it, at whatever size, and whether there are any.
///
/// A grid goes on while at least half of the next row's tiles are new, and until its brackets close.
fn grid(
    mut after: Feed<'_>,
    text: &str,
    spec: Spec,
    number: Option<u64>,
) -> Result<(Reading, bool), Stop> {
    let any_size = Groups::new(Spec { size: None, ..spec }, Grids::OneUnderAnother);
    let Line { reading: first, kind } = Line::of(text, any_size.spec);
    let top = first.row();
    let is_flat = first.boards_size().is_none_or(|size| size.cells() == top.width);
    if top.shows_rows
        || !is_flat
        || !matches!(kind, LineKind::Boards(_) | LineKind::Row { .. } | LineKind::Bad)
    {
        return Ok((first, false));
    }
    let are_all =
        |rows: &[Reading]| rows.len() == MOST_ROWS || depth(&rows[..1]) > 0 && depth(rows) <= 0;
    let joins = |rows: &[Reading], line: &Line| {
        let (row, seen) =
            (line.reading.row(), rows.iter().flat_map(|row| row.row().tiles).collect::<Vec<_>>());
        let new = row.tiles.iter().filter(|tile| !seen.contains(tile)).count();
        let is_alike = match line.reading.has_words {
            true => row.has_width(top.width) && row.is_packed == top.is_packed,
            false => row.width.abs_diff(top.width) <= 1 && row.width.max(top.width) > 1,
        };
        is_alike && !row.shows_rows && new > 0 && 2 * new >= row.tiles.len()
    };
    // A conversation must not wait for a row under what is a board already, but one that has arrived counts.
    let is_a_board =
        spec.size.is_some() || first.boards_size().is_some_and(|size| size.cells() >= 9);
    if is_a_board && number != Some(top.width as u64) {
        after = after.cut_short();
    }
    let rows = any_size.rows(&mut after, first, are_all, joins)?;
    Ok((any_size.join(&rows), rows.len() > 1))
}

/// The brackets that are open at the end of these rows.
fn depth(rows: &[Reading]) -> isize {
    let step = |c: char| isize::from("([{".contains(c)) - isize::from(")]}".contains(c));
    rows.iter().flat_map(|row| row.text.chars()).map(step).sum()
}

fn side_by_side(feed: Feed<'_>, spec: Spec) -> Result<Option<Groups>, Stop> {
    for size in spec.sizes().filter(|&size| board::may_stand_side_by_side(size)) {
        let (groups, mut after) = (Groups::new(spec.sized(size), Grids::SideBySide), feed);
        match groups.piece(&mut after) {
            Ok(Piece::Group(group)) if group.is_grid && group.boards.1.is_some() => {
                return Ok(Some(groups));
            }
            Err(Stop::More) => return Err(Stop::More),
            _ => {}
        }
    }
    Ok(None)
}

/// A line that is a side and then boards of that side, all parted alike.
fn side_first(text: &str, spec: Spec) -> Option<Groups> {
    let (side, _, _) = Lead::split(text)?;
    let size =
        spec.sizes().find(|size| side.parse() == Ok(size.cols()) && size.rows() == size.cols())?;
    let has_boards =
        |lead| matches!(Line::after(lead, text, spec.sized(size)).kind, LineKind::Boards(_));
    let groups = Groups { spec: spec.sized(size), lead: Lead::Side, grids: Grids::OneUnderAnother };
    (has_boards(Lead::Side) && !has_boards(Lead::None)).then_some(groups)
}

/// A first field without which the line has the same boards.
fn id(text: &str, spec: Spec) -> Option<Lead> {
    let (id, end, rest) = Lead::split(text)?;
    let LineKind::Boards(boards) = Line::of(text, spec).kind else { return None };
    let is_id = id.parse::<u64>().is_ok() || ",;\t|".contains(end);
    (is_id && Line::of(rest, spec).kind == LineKind::Boards(boards))
        .then_some(Lead::Id { end, has_goal: boards.1.is_some() })
}
