//! Finds the size and the form of free text's first board.

use crate::error::Result;
use crate::input::board::{self, Kind, Reading, Spec};
use crate::input::free_text::{Grids, Groups, Lead, Line, LineKind};
use crate::input::text::{Feed, Scan, Stop, attempt};

/// More than any grid has whose size is worth naming.
const MOST_ROWS: usize = 20;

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
    /// A grid goes on while at least half of the next row's tiles are new, and until its brackets close.
    pub(super) fn at(feed: Feed<'a>, spec: Spec, number: Option<u64>) -> Scan<Self> {
        let sample = |reading, is_grid| Ok(Self { reading, is_grid, feed, spec, number });
        let (groups, mut after) =
            (Groups::new(Spec { size: None, ..spec }, Grids::OneUnderAnother), feed);
        let line = groups.line(&mut after)?.ok_or(Stop::More)?;
        let (top, cells) = (line.reading.row.clone(), line.reading.cells());
        let has_cells = matches!(line.kind, LineKind::Boards(_) | LineKind::Bad) || line.is_row();
        let is_flat =
            |cells: usize| cells == top.width && top.tiles.iter().max() <= Some(&(cells as i64));
        if !has_cells || top.shows_rows || !cells.is_none_or(is_flat) {
            return sample(line.reading, false);
        }
        // A conversation can't wait for a row under what is a board already. One that has come counts.
        if (spec.size.is_some() || cells >= Some(9)) && number != Some(top.width as u64) {
            after = after.cut_short();
        }
        let are_all = |rows: &[Reading]| {
            let open: isize = rows.iter().map(Reading::open_brackets).sum();
            rows.len() == MOST_ROWS || rows[0].open_brackets() > 0 && open <= 0
        };
        let joins = |rows: &[Reading], line: &Line| {
            let seen: Vec<_> = rows.iter().flat_map(|row| &row.row.tiles).collect();
            let row = &line.reading.row;
            let new = row.tiles.iter().filter(|tile| !seen.contains(tile)).count();
            let is_title = line.reading.has_words
                && row.is_packed
                && !(top.is_packed && row.has_width(top.width));
            let is_alike = row.width.abs_diff(top.width) <= 1 && row.width.max(top.width) > 1;
            let is_row = is_alike && !is_title && !row.shows_rows
                || line.reading.is_row_with_remark(top.width);
            is_row && new > 0 && 2 * new >= row.tiles.len()
        };
        let rows = groups.rows(&mut after, line.reading, are_all, joins)?;
        sample(groups.join(&rows), rows.len() > 1)
    }

    /// How to read the boards that begin where this sample does, if any do.
    pub(super) fn groups(&self, keep_going: bool) -> Scan<Option<Groups>> {
        let (reading, row, spec, feed) = (&self.reading, &self.reading.row, self.spec, self.feed);
        let text = { feed }.line()?.unwrap_or_default();
        let form = |size, grids| Groups::new(spec.sized(size), grids);
        // The first line of two grids side by side may pass for a small board.
        let size = reading.size().filter(|&size| spec.size.is_none_or(|known| known == size));
        let is_board = size.is_some_and(|size| size.cells() >= 9 || row.shows_rows);
        let arrived = if is_board { feed.cut_short() } else { feed };
        let is_wide = text.matches(char::is_numeric).count() >= 4;
        for size in spec.sizes().filter(|&size| is_wide && board::may_stand_side_by_side(size)) {
            let first = form(size, Grids::SideBySide).here(&mut { arrived })?;
            if first.is_some_and(|pair| pair.is_grid && pair.boards.1.is_some()) {
                return Ok(Some(form(size, Grids::SideBySide)));
            }
        }
        self.check_size(keep_going).map_err(|error| error.below(feed.place.lines))?;
        if let Some(size) = spec.size.or(reading.size())
            && let (groups, mut after) = (form(size, Grids::OneUnderAnother), feed)
            && let Some(first) = groups.here(&mut after)?
        {
            // `CS 2301`, `Due 10/23` and the count `1230` pass for 2x2 boards, until another size follows.
            let is_worded = !self.is_grid && reading.has_words && first.boards.0.role.is_none();
            let is_doubtful = spec.size.is_none()
                && size.cells() == 4
                && (is_worded || text.trim().parse::<u32>().is_ok());
            let is_title = is_doubtful && attempt(groups.next(&mut after, false))?.is_none();
            return Ok((!is_title).then(|| Groups { lead: Lead::of(&text, groups.spec), ..groups }));
        }
        let first = Lead::split(&text).map(|(first, ..)| first);
        for size in spec.sizes().filter(|size| size.rows() == size.cols()) {
            let (side, mut after) = (Some(size.cols() as u64), feed);
            let led = |lead| Groups { lead, ..form(size, Grids::OneUnderAnother) };
            let groups = match first {
                _ if first.and_then(|first| first.parse().ok()) == side => led(Lead::Side),
                _ if self.number == side && row.width < 2 => form(size, Grids::CellOnEachLine),
                Some("0" | "1") => led(Lead::Serial),
                _ => continue,
            };
            if groups.here(&mut after)?.is_some()
                && (groups.lead != Lead::Serial || Lead::counts(&text, after.line()?.as_deref()))
            {
                return Ok(Some(groups));
            }
        }
        Ok(None)
    }

    /// Refuses a board whose shape is unknown, and a grid that is too large: no piece of it is a board.
    fn check_size(&self, keep_going: bool) -> Result<()> {
        let (reading, tiles) = (&self.reading, &self.reading.row.tiles);
        let are_tiles =
            !reading.has_words && tiles.iter().all(|&tile| tile <= tiles.len() as i64 + 1);
        match (&reading.kind, self.spec.size) {
            (Kind::NearMiss, _) if are_tiles => reading.likely_size().map(drop),
            // Eight cells are more often a 3x3 board that lacks one, as later records will show.
            (Kind::Ambiguous(sizes), None) if !(keep_going && sizes[0].cells() == 8) => {
                Err(reading.fault())
            }
            (Kind::Boards(_), Some(known)) if self.is_grid && tiles.len() > known.cells() => {
                Reading::of(&reading.text, self.spec).boards().map(drop)
            }
            _ => Ok(()),
        }
    }
}
