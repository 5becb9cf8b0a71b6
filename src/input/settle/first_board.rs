//! Finds the size of free text's first board.

use super::Settler;
use crate::input::feed::{Feed, Stop};
use crate::input::lines::{Framing, Group, Lines, Piece};
use crate::input::{boards, sizing, tokens};
use crate::puzzle::Size;

impl Settler<'_> {
    /// The boards that begin here at some size, and the feed after them.
    pub(super) fn first_group<'a>(
        &self,
        here: Feed<'a>,
        framing: Framing,
        known: Option<Size>,
    ) -> Result<Option<(Lines, Group, Feed<'a>)>, Stop> {
        let (mut found, mut undecided) = (Vec::new(), Vec::new());
        for lines in sizing::candidates(known).filter_map(|size| self.lines(size, framing).ok()) {
            let mut after = here;
            match lines.piece(&mut after) {
                Ok(Piece::Boards(group)) => found.push((lines, group, after)),
                Err(Stop::More) => undecided.push(lines.spec.size),
                _ => {}
            }
        }
        let is_more_than_a_row = |(lines, group, _): &(Lines, Group, _)| {
            group.is_grid
                || lines.spec.size.cells() >= 9
                || tokens::show_rows(&tokens::split(&group.text).cells)
        };
        if !found.iter().any(is_more_than_a_row)
            && let Some(pair) = self.side_by_side(here, framing, known)?
        {
            return Ok(Some(pair));
        }
        // A conversation must not wait for a size that what is read already rules out.
        let rules_out = |size: Size, (lines, group, _): &(Lines, Group, _)| match group.is_grid {
            true => size.cols() != lines.spec.size.cols(),
            false => {
                lines.spec.size.cells() > 6 || tokens::show_rows(&tokens::split(&group.text).cells)
            }
        };
        if undecided.iter().any(|&size| !found.iter().any(|found| rules_out(size, found))) {
            return Err(Stop::More);
        }
        let Some((_, group, _)) = found.first() else { return Ok(None) };
        let sizes: Vec<_> = found.iter().map(|(lines, ..)| lines.spec.size).collect();
        let size = match sizing::choose(&sizes, &group.text) {
            // Eight cells are more often a 3x3 board that lacks one, as later records will show.
            Err(_) if self.options.keep_going && sizes.iter().any(|size| size.cells() == 8) => {
                return Ok(None);
            }
            size => size.map_err(|error| Stop::Fatal(error.below(group.lines)))?,
        };
        let (lines, group, after) = found
            .into_iter()
            .find(|(lines, ..)| Some(lines.spec.size) == size)
            .expect("it was chosen from these");
        let is_a_board = known.is_some()
            || !(begins_a_larger_grid(&lines, &group, after)?
                || is_a_mere_number(&lines, &group, after)?);
        Ok(is_a_board.then_some((lines, group, after)))
    }

    /// The same for two grids side by side, whose first line may pass for a small board.
    fn side_by_side<'a>(
        &self,
        here: Feed<'a>,
        framing: Framing,
        known: Option<Size>,
    ) -> Result<Option<(Lines, Group, Feed<'a>)>, Stop> {
        let sizes = sizing::candidates(known).filter(|&size| boards::may_stand_side_by_side(size));
        for lines in sizes.filter_map(|size| self.lines(size, framing).ok()) {
            let (lines, mut after) = (Lines { side_by_side: true, ..lines }, here);
            match lines.piece(&mut after) {
                Ok(Piece::Boards(group)) => return Ok(Some((lines, group, after))),
                Err(Stop::More) => return Err(Stop::More),
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Whether a row with higher numbers comes right after this grid, or after a line that may be a row.
fn begins_a_larger_grid(lines: &Lines, group: &Group, after: Feed<'_>) -> Result<bool, Stop> {
    let is_one_line = lines.framing == Framing::Lines && !group.is_grid && group.boards.len() == 1;
    if is_one_line && sizing::may_be_a_row(&group.text) {
        let next = lines.next_text(&mut { after })?;
        return Ok(next.is_some_and(|(next, _)| sizing::begins_a_grid(&group.text, &next)));
    }
    let row =
        if group.is_grid { lines.row_ahead(after)?.unwrap_or_default() } else { String::new() };
    let highest = sizing::numbers_in_row(&tokens::split(&row).cells).flatten().max();
    Ok(highest > Some(lines.spec.size.cells() as i64))
}

/// The titles `CS 2301` and `Due 10/23` and the count `1230` pass for 2x2 boards, until another
/// size follows.
fn is_a_mere_number(lines: &Lines, group: &Group, mut after: Feed<'_>) -> Result<bool, Stop> {
    let is_doubtful = lines.spec.size.cells() == 4
        && group.boards.iter().all(|board| board.role.is_none())
        && (group.text.trim().parse::<u32>().is_ok()
            || !group.is_grid && !tokens::split(&group.text).words.is_empty());
    match is_doubtful.then(|| lines.group(&mut after, false)) {
        Some(Err(Stop::More)) => Err(Stop::More),
        next => Ok(matches!(next, Some(Err(_)))),
    }
}

/// The size of a first board that reads at none, for the sake of its error.
pub(super) fn likely_size(mut feed: Feed<'_>, usual: Lines) -> Result<Size, Stop> {
    let (lines, mut rows) = (feed.place.lines, Vec::new());
    while let Some((text, _)) =
        usual.next_text(&mut feed)?.filter(|(text, _)| !text.trim().is_empty() && rows.len() < 12)
    {
        let cells: Vec<_> =
            tokens::split(&text).cells.into_iter().filter(|token| !token.optional).collect();
        let is_row = cells.len() <= 6
            && cells.iter().all(|token| token.text.len() <= if cells.len() == 1 { 6 } else { 2 })
            && cells.iter().skip(1).all(|token| token.gap == cells[1].gap);
        if is_row || rows.is_empty() {
            rows.push(text);
        }
        if !is_row {
            break;
        }
    }
    sizing::likely(&rows.join("\n")).map_err(|error| Stop::Fatal(error.below(lines)))
}
