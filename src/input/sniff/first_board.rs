//! Finds the size and the form of free text's first board.

use crate::error::{Error, Result};
use crate::input::board::{self, Extent, Kind, Reading, Spec};
use crate::input::free_text::{Grids, Groups, Lead, Line, LineKind};
use crate::input::skip;
use crate::input::text::{Feed, LIMIT, Scan, Stop, attempt};
use crate::puzzle::{MAX_CELLS, Size};

/// One more than any board has, so that the top of a taller grid is none.
const MOST_ROWS: usize = MAX_CELLS / 2 + 1;

/// What a line and the rows under it read as, at whatever size.
pub(super) struct Sample<'a> {
    pub(super) reading: Reading,
    is_grid: bool,
    feed: Feed<'a>,
    spec: Spec,
    /// A number that stood over it, which may be its side.
    number: Option<u64>,
}

impl<'a> Sample<'a> {
    pub(super) fn at(feed: Feed<'a>, spec: Spec, number: Option<u64>) -> Scan<Self> {
        let groups = Groups::new(Spec { size: None, ..spec }, Grids::OneUnderAnother);
        let mut after = feed;
        let line = groups.line(&mut after)?.ok_or(Stop::More)?;
        if !may_begin_a_grid(&line) {
            return Ok(Self { reading: line.reading, is_grid: false, feed, spec, number });
        }
        // On an open pipe, answer `123456780` at once: don't wait for a second row. A row that has
        // arrived already does count, and under the side `9` more rows are due.
        let is_whole = spec.size.is_some() || line.reading.cells() >= Some(9);
        if is_whole && number != Some(line.reading.row.width as u64) {
            after = after.cut_short();
        }
        let rows = groups.rows(&mut after, line.reading, are_a_whole_grid, is_next_row)?;
        Ok(Self { reading: groups.join(&rows), is_grid: rows.len() > 1, feed, spec, number })
    }

    /// How to read the boards that begin where this sample does, if any do.
    pub(super) fn groups(&self, keep_going: bool) -> Scan<Option<Groups>> {
        let text = { self.feed }.line()?.unwrap_or_default();
        // This goes first, since the top line of two grids may pass for a small board.
        if let Some(groups) = self.side_by_side(&text)? {
            return Ok(Some(groups));
        }
        self.check_limit()?;
        self.check_size(keep_going).map_err(|error| error.below(self.feed.place.lines))?;
        if let Some(size) = self.spec.size.or(self.reading.size())
            && let (groups, mut after) = (self.form(size, Grids::OneUnderAnother), self.feed)
            && let Some(first) = groups.here(&mut after)?
        {
            let is_title = self.may_be_a_title(&text, size, first.boards.0.role.is_some())
                && attempt(groups.next(&mut after, false))?.is_none();
            return Ok((!is_title).then(|| Groups { lead: Lead::of(&text, groups.spec), ..groups }));
        }
        self.after_a_number(&text)
    }

    fn form(&self, size: Size, grids: Grids) -> Groups {
        Groups::new(self.spec.sized(size), grids)
    }

    /// `1 2 3   1 2 3`, and more such lines under it.
    fn side_by_side(&self, text: &str) -> Scan<Option<Groups>> {
        let size = self.reading.size().filter(|&size| self.spec.size.is_none_or(|own| own == size));
        let is_board = size.is_some_and(|size| size.cells() >= 9 || self.reading.row.shows_rows);
        let arrived = if is_board { self.feed.cut_short() } else { self.feed };
        let digits = text.matches(char::is_numeric).count();
        let numbers = text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count();
        // Each row may have a blank that is no number, and those of small boards may be packed.
        let fits = |size: &Size| {
            let least = 2 * size.cols() - 2;
            board::may_stand_side_by_side(*size)
                && digits >= least
                && (size.cells() <= 16 || (least..=least + 2).contains(&numbers))
        };
        for size in self.spec.sizes().filter(fits) {
            let groups = self.form(size, Grids::SideBySide);
            let first = groups.here(&mut { arrived })?;
            if first.is_some_and(|pair| pair.is_grid && pair.boards.1.is_some()) {
                return Ok(Some(groups));
            }
        }
        Ok(None)
    }

    /// `CS 2301`, `Due 10/23` and the count `1230` pass for 2x2 boards, until another size follows.
    fn may_be_a_title(&self, text: &str, size: Size, has_role: bool) -> bool {
        let is_worded = !self.is_grid && self.reading.has_words && !has_role;
        let is_count = text.trim().parse::<u32>().is_ok();
        self.spec.size.is_none() && size.cells() == 4 && (is_worded || is_count)
    }

    /// Square boards that can be read only once a number is known to be no cell.
    fn after_a_number(&self, text: &str) -> Scan<Option<Groups>> {
        let first = Lead::split(text).map(|(first, ..)| first);
        for size in self.spec.sizes().filter(|size| size.rows() == size.cols()) {
            let (side, mut after) = (Some(size.cols() as u64), self.feed);
            let led = |lead| Groups { lead, ..self.form(size, Grids::OneUnderAnother) };
            let groups = match first {
                // `3 1 2 3 4 5 6 7 0 8`
                _ if first.and_then(|first| first.parse().ok()) == side => led(Lead::Side),
                // `3`, and then a cell on each line.
                _ if self.number == side && self.reading.row.width < 2 => {
                    self.form(size, Grids::CellOnEachLine)
                }
                // `1 1 2 3 4 5 6 7 0 8`, and then `2 1 2 3 4 5 0 7 8 6`.
                Some("0" | "1") => led(Lead::Serial),
                _ => continue,
            };
            if groups.here(&mut after)?.is_some()
                && (groups.lead != Lead::Serial || Lead::counts(text, after.line()?.as_deref()))
            {
                return Ok(Some(groups));
            }
        }
        Ok(None)
    }

    /// Refuses a board whose shape is unknown, and a grid that is larger than the size that is known.
    fn check_size(&self, keep_going: bool) -> Result<()> {
        let reading = &self.reading;
        match (&reading.kind, self.spec.size) {
            // Eight cells are more often a 3x3 board that lacks one, as later records will show.
            (Kind::Ambiguous(sizes), None)
                if keep_going && board::is_one_short_of_a_square(sizes[0].cells()) =>
            {
                Ok(())
            }
            (Kind::Ambiguous(_), None) => Err(reading.fault()),
            (Kind::Boards(_), Some(known))
                if self.is_grid && reading.row.tiles.len() > known.cells() =>
            {
                Reading::of(&reading.text, self.spec).boards().map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Refuses a board of more cells than any size has, so that no piece of it is taken for one.
    fn check_limit(&self) -> Scan<()> {
        if self.reading.cells().is_some()
            || self.reading.row.width <= 16 && self.reading.kind != Kind::NearMiss
        {
            return Ok(());
        }
        let (mut extent, mut feed) = (Extent::default(), self.feed);
        while feed.place.at - self.feed.place.at < LIMIT / 2 {
            match feed.line() {
                Ok(Some(line)) if extent.add(&board::normalize(&line)) => {}
                Err(Stop::More) if extent.seems_large() => return Err(Stop::More),
                _ => break,
            }
        }
        let place = |error: Error| error.showing(&self.reading.text).below(self.feed.place.lines);
        extent.check().map_err(|error| Stop::Fatal(place(error)))
    }
}

/// Whether rows may follow. `1 2 3 4` is a board, but may also be the top of one; `1 2/3 4` and
/// `7: 1 2 3 0` may not.
fn may_begin_a_grid(line: &Line) -> bool {
    let row = &line.reading.row;
    let has_cells = matches!(line.kind, LineKind::Boards(_) | LineKind::Bad) || line.is_row();
    let is_bare =
        |cells: usize| cells == row.width && row.tiles.iter().max() <= Some(&(cells as i64));
    has_cells && !row.shows_rows && line.reading.cells().is_none_or(is_bare)
}

/// A grid that begins with a bracket, as `[[1 2 3]` does, ends where that closes.
fn are_a_whole_grid(rows: &[Reading]) -> bool {
    let open: isize = rows.iter().map(Reading::open_brackets).sum();
    rows.len() == MOST_ROWS || rows[0].open_brackets() > 0 && open <= 0
}

fn is_next_row(rows: &[Reading], line: &Line) -> bool {
    let (top, next) = (&rows[0], &line.reading);
    (is_as_wide(top, next) || next.is_row_with_remark(top.row.width)) && has_new_tiles(rows, next)
}

/// `4 5` is as wide as `1 2 3`, since its blank may be a space. `Case 12` is not, for its word.
fn is_as_wide(top: &Reading, next: &Reading) -> bool {
    let (top, row) = (&top.row, &next.row);
    let is_packed_alike = top.is_packed && row.has_width(top.width);
    let is_spelled_alike = !skip::is_numbered_title(next) || is_packed_alike;
    row.width.abs_diff(top.width) <= 1
        && row.width.max(top.width) > 1
        && is_spelled_alike
        && !row.shows_rows
}

/// The top row of the next grid repeats tiles. A row with one slip still has half of them new.
fn has_new_tiles(rows: &[Reading], next: &Reading) -> bool {
    let is_new = |tile: &&i64| rows.iter().all(|row| !row.row.tiles.contains(tile));
    let new = next.row.tiles.iter().filter(is_new).count();
    new > 0 && 2 * new >= next.row.tiles.len()
}
