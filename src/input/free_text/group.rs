//! From lines to groups: the boards of one line, or of one grid.

use super::interval::{Interval, IntervalRules};
use super::lead::Lead;
use super::line::{Line, LineKind};
use crate::error::Error;
use crate::input::board::{self, Boards, Reading, Role, Spec};
use crate::input::members::Members;
use crate::input::text::{Feed, Scan, Stop, attempt};
use crate::input::{json, skip};
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

pub(crate) struct Group {
    pub(crate) boards: Boards,
    pub(crate) text: String,
    /// The lines before it.
    pub(crate) lines: u64,
    pub(crate) is_grid: bool,
    /// The role that a header over it puts first.
    pub(crate) header: Option<Role>,
}

impl Group {
    fn new(boards: Boards, reading: Reading, lines: u64) -> Self {
        Self { boards, text: reading.text, lines, is_grid: false, header: None }
    }

    /// An error about these boards, with their text and their place.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.showing(&self.text).below(self.lines)
    }

    /// Whether it is a goal alone.
    pub(crate) fn is_goal(&self) -> bool {
        self.boards.1.is_none() && self.boards.0.role == Some(Role::Goal)
    }
}

/// How boards that take more than a line are laid out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Grids {
    OneUnderAnother,
    SideBySide,
    CellOnEachLine,
    /// Each board or pair is a member of a JSON array or object, whatever its lines.
    Json(Members),
}

/// Reads groups of boards of one size.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub(crate) spec: Spec,
    pub(crate) lead: Lead,
    pub(crate) grids: Grids,
    pub(crate) intervals: IntervalRules,
}

/// A group, or else the line that stood in its place.
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation for each line")]
pub(crate) enum Piece {
    Group(Group),
    Line(Line),
    End,
}

impl Groups {
    pub(crate) fn new(spec: Spec, grids: Grids) -> Self {
        Self { spec, lead: Lead::None, grids, intervals: IntervalRules::default() }
    }

    fn size(&self) -> Size {
        self.spec.usual_size()
    }

    /// The next group, past any titles. With `commit`, the feed may forget those.
    pub(crate) fn next(&self, feed: &mut Feed<'_>, commit: bool) -> Scan<Option<Group>> {
        let mut interval = Interval::default();
        loop {
            let lines = feed.place.lines;
            match self.piece(feed)? {
                Piece::Group(mut group) => {
                    interval.end_at(&mut group.boards, &mut feed.place);
                    return Ok(Some(Group { header: interval.header, ..group }));
                }
                Piece::End => {
                    return interval
                        .end_with_input(&mut feed.place, &self.intervals)
                        .map(|()| None);
                }
                Piece::Line(line) => {
                    interval.take(&line, lines, &mut feed.place, &self.intervals)?
                }
            }
            if commit && interval.is_spent() {
                feed.commit();
            }
        }
    }

    /// The good group that begins on this very line.
    pub(crate) fn here(&self, feed: &mut Feed<'_>) -> Scan<Option<Group>> {
        let Some(Piece::Group(group)) = attempt(self.piece(feed))? else { return Ok(None) };
        Ok(Some(group))
    }

    pub(crate) fn piece(&self, feed: &mut Feed<'_>) -> Scan<Piece> {
        if let Grids::Json(members) = &self.grids {
            let Some(member) = members.next(feed, self.spec)? else { return Ok(Piece::End) };
            let reading = Reading::of(&json::board_text(&member.value), self.spec);
            let boards = reading.boards().map_err(|error| error.below(member.lines))?;
            return Ok(Piece::Group(Group::new(boards, reading, member.lines)));
        }
        let (before, lines) = (*feed, feed.place.lines);
        let Some(line) = self.line(feed)? else { return Ok(Piece::End) };
        let after = *feed;
        match line.kind {
            LineKind::Boards(boards) => Ok(Piece::Group(Group::new(boards, line.reading, lines))),
            LineKind::Row => self.grid(feed, line.reading, lines).map(Piece::Group),
            LineKind::RowOrTitle => match self.grid(feed, line.reading.clone(), lines) {
                Err(Stop::More) => Err(Stop::More),
                Err(_) if self.is_no_row(&line, after)? => {
                    *feed = after;
                    Ok(Piece::Line(Line { kind: LineKind::Title, ..line }))
                }
                grid => grid.map(Piece::Group),
            },
            LineKind::Bad if self.intervals.is_title(&line.reading.text) => {
                Ok(Piece::Line(Line { kind: LineKind::Title, ..line }))
            }
            LineKind::Bad | LineKind::Missing => {
                let is_short = line.reading.row.width <= self.size().cols() + 2;
                let is_ragged = is_short && line.kind == LineKind::Bad;
                Err(self.stop(line.fault().below(lines), is_ragged, after)?)
            }
            LineKind::Title if !line.hides_a_board && self.commented_grid(before, feed)? => {
                Ok(Piece::Line(Line { hides_a_board: true, ..line }))
            }
            _ => Ok(Piece::Line(line)),
        }
    }

    /// Whether a grid begins here with a comment's sign before each row. If so, the feed passes it.
    fn commented_grid<'a>(&self, mut ahead: Feed<'a>, feed: &mut Feed<'a>) -> Scan<bool> {
        let mut rows = Vec::new();
        while rows.len() < self.size().rows() {
            let line = ahead.line()?.unwrap_or_default();
            let row = skip::commented(&line).filter(|row| row.contains(char::is_numeric));
            let row = row.map(|row| Line::of(row, self.spec)).filter(Line::is_row);
            let Some(row) = row else { return Ok(false) };
            rows.push(row.reading);
        }
        let is_board = self.join(&rows).size().is_some();
        if is_board {
            *feed = ahead;
            feed.place.tally.commented_out += 1;
        }
        Ok(is_board)
    }

    pub(crate) fn line(&self, feed: &mut Feed<'_>) -> Scan<Option<Line>> {
        let mut value = *feed;
        let Some(text) = feed.line()? else { return Ok(None) };
        // A board that JSON has spread over lines counts as one.
        if text.trim() == "["
            && let Some(json) = attempt(json::take_value(&mut value))?
        {
            let line = Line::of(&json::board_text(&json), self.spec);
            if line.reading.cells().is_some() {
                *feed = value;
                return Ok(Some(line));
            }
        }
        if self.is_special_row(&text) {
            return Ok(Some(Line::new(Reading::of(&text, self.spec), LineKind::Row)));
        }
        let line = self.lead.line(&text, self.spec);
        feed.place.tally.commented_out += u64::from(line.hides_a_board);
        Ok(Some(self.wrapped_list(&line.reading, feed)?.unwrap_or(line)))
    }

    /// The board whose cells begin on a line that is too long for a row, and go on over the next.
    fn wrapped_list(&self, first: &Reading, feed: &mut Feed<'_>) -> Scan<Option<Line>> {
        let row = &first.row;
        let may_be_wrapped = match self.spec.size {
            Some(size) => {
                board::is_large_square(size)
                    && (size.cols() + 2..size.cells()).contains(&row.width)
                    && first.cells().is_none()
            }
            None => row.width > 8 && first.open_brackets() > 0 && !first.text.contains(']'),
        };
        if !may_be_wrapped || row.is_packed || row.shows_rows {
            return Ok(None);
        }
        let (mut text, mut after) = (first.text.clone(), *feed);
        for _ in 0..MAX_CELLS / row.width {
            let Some(more) = after.line()?.filter(|more| !skip::is_rule(more)) else { break };
            text = format!("{text}\n{more}");
            let line = Line::of(&text, self.spec);
            if line.reading.cells().is_some() && line.reading.open_brackets() <= 0 {
                *feed = after;
                return Ok(Some(line));
            } else if self.spec.size.is_some_and(|size| line.reading.row.width >= size.cells()) {
                break;
            }
        }
        Ok(None)
    }

    /// Whether a doubtful row that begins no grid is a title: it has only one number, or what comes
    /// after it is no row, or is a whole grid by itself.
    fn is_no_row(&self, line: &Line, after: Feed<'_>) -> Scan<bool> {
        let is_last = !self.line(&mut { after })?.is_some_and(|next| next.is_row());
        let is_lone = is_last || line.reading.row.is_packed || line.reading.row.tiles.len() < 2;
        Ok(is_lone || self.begins_a_grid(after)?)
    }

    /// Reads the rows after a first one.
    fn grid(&self, feed: &mut Feed<'_>, first: Reading, lines: u64) -> Scan<Group> {
        let (size, below) = (self.size(), *feed);
        let rows = self.rows_of_a_grid(feed, first)?;
        let reading = self.join(&rows);
        let error = match reading.boards() {
            Ok(boards) => return Ok(Group { is_grid: true, ..Group::new(boards, reading, lines) }),
            Err(_) if self.grids == Grids::SideBySide => {
                let cause = format!("these are not two {size} boards side by side, in line");
                Error::input(cause).showing(&reading.text)
            }
            Err(error) if rows.len() == 1 || self.begins_a_grid(below)? => {
                error.adding("").remedy(Remedy::Scan, " passes over figures between boards")
            }
            Err(error) => error,
        };
        let is_ragged = rows.iter().any(|row| !row.row.has_width(size.cols()));
        Err(self.stop(error.below(lines), is_ragged, *feed)?)
    }

    fn rows_of_a_grid(&self, feed: &mut Feed<'_>, first: Reading) -> Scan<Vec<Reading>> {
        let size = self.size();
        let height = if self.grids == Grids::CellOnEachLine { size.cells() } else { size.rows() };
        self.rows(feed, first, |rows| rows.len() == height, |_, line| line.is_row())
    }

    fn begins_a_grid(&self, mut feed: Feed<'_>) -> Scan<bool> {
        let first = attempt(self.line(&mut feed))?.flatten().filter(Line::is_row);
        let Some(first) = first else { return Ok(false) };
        let rows = attempt(self.rows_of_a_grid(&mut feed, first.reading))?;
        Ok(rows.is_some_and(|rows| self.join(&rows).size().is_some()))
    }

    /// Takes each line that `joins` the rows before it, past rules and titles, until they `are_all`.
    pub(crate) fn rows(
        &self,
        feed: &mut Feed<'_>,
        first: Reading,
        are_all: impl Fn(&[Reading]) -> bool,
        joins: impl Fn(&[Reading], &Line) -> bool,
    ) -> Scan<Vec<Reading>> {
        let (mut rows, mut is_double_spaced) = (vec![first], false);
        while !are_all(&rows) {
            let mut after = *feed;
            let Some(line) = self.line(&mut after)? else { break };
            // A row of two that has lost its tile is no rule.
            let is_blank = matches!(line.reading.text.trim(), "." | "x" | "X" | "_" | "*");
            match line.kind {
                LineKind::Title if is_blank => rows.push(line.reading),
                LineKind::Title | LineKind::Header(_) => {}
                LineKind::Empty if is_double_spaced || rows.len() == 1 => is_double_spaced = true,
                _ if joins(&rows, &line) => rows.push(line.reading),
                // `Case 2` would be a plain title, if the size were known.
                LineKind::RowOrTitle if skip::is_numbered_title(&line.reading) => {}
                _ => break,
            }
            *feed = after;
        }
        Ok(rows)
    }

    pub(crate) fn join(&self, rows: &[Reading]) -> Reading {
        let rows: Vec<_> = rows.iter().map(|row| row.text.as_str()).collect();
        let end = if self.grids == Grids::CellOnEachLine { " " } else { "\n" };
        Reading::of(&rows.join(end), self.spec)
    }

    /// After a ragged grid, rows that touch it could be its own or the next one's.
    fn stop(&self, error: Error, is_ragged: bool, mut after: Feed<'_>) -> Scan<Stop> {
        let next = if is_ragged { self.line(&mut after)? } else { None };
        let is_touched = next.is_some_and(|line| line.is_row());
        Ok(if is_touched { Stop::Fatal(error) } else { Stop::Bad(error) })
    }

    /// Whether this is one cell or two rows, in a file of those.
    fn is_special_row(&self, text: &str) -> bool {
        if self.grids != Grids::SideBySide {
            let is_cell = text.trim().chars().count() == 1 || text.trim().parse::<i8>().is_ok();
            return self.grids == Grids::CellOnEachLine && is_cell;
        }
        let (size, Reading { text, has_words, .. }) = (self.size(), Reading::of(text, self.spec));
        // Each row may have a blank that is no digit, and tiles of two digits.
        let most = 2 * (size.cols() + size.tiles().saturating_sub(9).min(size.cols()));
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let is_parted = text.trim().contains([' ', '\t']) && !text.contains('/');
        (2 * size.cols() - 2..=most).contains(&digits) && is_parted && !has_words
    }
}
