//! From lines to groups: the boards of one line, or of one grid.

use super::line::{Lead, Line, LineKind};
use crate::error::Error;
use crate::input::board::names::Role;
use crate::input::board::{Boards, Reading, Spec};
use crate::input::json;
use crate::input::members::Members;
use crate::input::text::{Feed, Stop};
use crate::puzzle::Size;

pub(in crate::input) struct Group {
    pub(in crate::input) boards: Boards,
    pub(in crate::input) text: String,
    /// The lines before it.
    pub(in crate::input) lines: u64,
    pub(in crate::input) is_grid: bool,
    /// The role that a header over it puts first.
    pub(in crate::input) header: Option<Role>,
}

/// How boards that take more than a line are laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Grids {
    OneUnderAnother,
    SideBySide,
    CellOnEachLine,
    /// Each board or pair is a member of a JSON array or object, whatever its lines.
    Json(Members),
}

/// Reads groups of boards of one size.
#[derive(Clone, Copy, Debug)]
pub(in crate::input) struct Groups {
    pub(in crate::input) spec: Spec,
    pub(in crate::input) lead: Lead,
    pub(in crate::input) grids: Grids,
}

/// A group, or else what the line is that stood in its place.
pub(in crate::input) enum Piece {
    Group(Group),
    Line(LineKind),
    End,
}

impl Groups {
    pub(in crate::input) fn new(spec: Spec, grids: Grids) -> Self {
        Self { spec, lead: Lead::None, grids }
    }

    fn size(&self) -> Size {
        self.spec.usual_size()
    }

    /// The next group, past any titles. With `commit`, the feed may forget those.
    pub(in crate::input) fn next(
        &self,
        feed: &mut Feed<'_>,
        commit: bool,
    ) -> Result<Option<Group>, Stop> {
        let (mut label, mut label_line, mut header) = (None, 0, None);
        let bare_label = |lines| Error::input("this label has no board under it").below(lines);
        loop {
            let lines = feed.place.lines;
            match self.piece(feed)? {
                Piece::Group(mut group) => {
                    group.boards.0.role = group.boards.0.role.or(label);
                    return Ok(Some(Group { header, ..group }));
                }
                Piece::End if label.is_some() => return Err(Stop::Bad(bare_label(label_line))),
                Piece::End => return Ok(None),
                Piece::Line(LineKind::Label(role))
                    if label.is_some_and(|earlier| earlier != role) =>
                {
                    return Err(Stop::Fatal(bare_label(label_line)));
                }
                Piece::Line(LineKind::Label(role)) => (label, label_line) = (Some(role), lines),
                Piece::Line(LineKind::Header(first)) => header = Some(first),
                Piece::Line(kind) => {
                    feed.place.commented_out += u64::from(kind == LineKind::CommentedOut)
                }
            }
            if commit && label.is_none() && header.is_none() {
                feed.commit();
            }
        }
    }

    pub(in crate::input) fn piece(&self, feed: &mut Feed<'_>) -> Result<Piece, Stop> {
        let (lines, start) = (feed.place.lines, *feed);
        if let Grids::Json(members) = self.grids {
            let Some(member) = members.next(feed, self.spec)? else { return Ok(Piece::End) };
            let reading = Reading::of(&json::board_text(&member.value), self.spec);
            return Ok(Piece::Group(group(reading, member.lines, false)?));
        }
        let Some(text) = feed.line()? else { return Ok(Piece::End) };
        if self.begins_a_block(&text) {
            *feed = start;
            return self.block(feed).map(Piece::Group);
        }
        let line = Line::after(self.lead, &text, self.spec);
        match line.kind {
            LineKind::Boards(boards) => {
                let text = line.reading.text;
                Ok(Piece::Group(Group { boards, text, lines, is_grid: false, header: None }))
            }
            LineKind::Row { doubtful } => {
                let (after_first, numbers) = (*feed, line.reading.row());
                let is_weak = numbers.is_packed || numbers.width < 2;
                match self.grid(feed, line.reading, lines) {
                    Err(Stop::Bad(_) | Stop::Fatal(_))
                        if doubtful && self.needs_no_first_row(after_first, is_weak)? =>
                    {
                        *feed = after_first;
                        Ok(Piece::Line(LineKind::Title))
                    }
                    grid => grid.map(Piece::Group),
                }
            }
            LineKind::Bad => {
                let may_be_a_row = line.reading.row().width <= self.size().cols() + 2;
                Err(self.stop(line.fault().below(lines), may_be_a_row, *feed)?)
            }
            LineKind::Missing => Err(line.fault().below(lines).into()),
            kind => Ok(Piece::Line(kind)),
        }
    }

    fn line(&self, feed: &mut Feed<'_>) -> Result<Option<Line>, Stop> {
        Ok(feed.line()?.map(|text| Line::after(self.lead, &text, self.spec)))
    }

    /// Whether what follows is no row, a whole grid by itself or, after a line that `is_weak` as a
    /// row, one more title.
    fn needs_no_first_row(&self, mut feed: Feed<'_>, is_weak: bool) -> Result<bool, Stop> {
        let Some(Line { reading, kind: LineKind::Row { doubtful } }) = self.line(&mut feed)? else {
            return Ok(true);
        };
        match self.grid(&mut feed, reading, 0) {
            Err(Stop::More) => Err(Stop::More),
            grid => Ok(grid.is_ok() || doubtful && is_weak),
        }
    }

    /// Reads the rows after a first one.
    fn grid(&self, feed: &mut Feed<'_>, first: Reading, lines: u64) -> Result<Group, Stop> {
        let is_row = |_: &[Reading], line: &Line| matches!(line.kind, LineKind::Row { .. });
        let rows = self.rows(feed, first, |rows| rows.len() == self.size().rows(), is_row)?;
        group(self.join(&rows), lines, true).or_else(|error| {
            let is_ragged = rows.iter().any(|row| !row.row().has_width(self.size().cols()));
            Err(self.stop(error, is_ragged, *feed)?)
        })
    }

    /// Takes each line that `joins` the rows before it, past rules and titles, until they `are_all`.
    pub(in crate::input) fn rows(
        &self,
        feed: &mut Feed<'_>,
        first: Reading,
        are_all: impl Fn(&[Reading]) -> bool,
        joins: impl Fn(&[Reading], &Line) -> bool,
    ) -> Result<Vec<Reading>, Stop> {
        let (mut rows, mut is_double_spaced) = (vec![first], false);
        while !are_all(&rows) {
            let mut after = *feed;
            let Some(line) = self.line(&mut after)? else { break };
            match line.kind {
                // A row of two that has lost its tile is no rule.
                LineKind::Title
                    if matches!(line.reading.text.trim(), "." | "x" | "X" | "_" | "*") =>
                {
                    rows.push(line.reading);
                }
                LineKind::Title | LineKind::Header(_) | LineKind::CommentedOut => {}
                LineKind::Empty if is_double_spaced || rows.len() == 1 => is_double_spaced = true,
                _ if joins(&rows, &line) => rows.push(line.reading),
                _ => break,
            }
            *feed = after;
        }
        Ok(rows)
    }

    pub(in crate::input) fn join(&self, rows: &[Reading]) -> Reading {
        let rows: Vec<_> = rows.iter().map(|row| row.text.as_str()).collect();
        Reading::of(&rows.join("\n"), self.spec)
    }

    /// After a ragged grid, rows that touch it could be its own or the next one's.
    fn stop(&self, error: Error, is_ragged: bool, mut after: Feed<'_>) -> Result<Stop, Stop> {
        let next = if is_ragged { self.line(&mut after)? } else { None };
        let is_touched = next.is_some_and(|line| matches!(line.kind, LineKind::Row { .. }));
        Ok(if is_touched { Stop::Fatal(error) } else { Stop::Bad(error) })
    }

    /// Whether this is one cell or two rows, in a file of those.
    fn begins_a_block(&self, text: &str) -> bool {
        let size = self.size();
        match self.grids {
            Grids::CellOnEachLine => {
                let cell = text.trim().trim_end_matches(',');
                cell.chars().count() == 1 || cell.parse::<i8>().is_ok()
            }
            Grids::SideBySide => {
                let reading = Reading::of(text, self.spec);
                // Each row may have a blank that is no digit, and tiles of two digits.
                let most = 2 * (size.cols() + size.tiles().saturating_sub(9).min(size.cols()));
                let digits = reading.text.bytes().filter(u8::is_ascii_digit).count();
                (2 * size.cols() - 2..=most).contains(&digits)
                    && reading.text.trim().contains([' ', '\t'])
                    && !reading.text.contains('/')
                    && !reading.has_words
            }
            _ => false,
        }
    }

    /// Reads two grids side by side, or a board with a cell on each line.
    fn block(&self, feed: &mut Feed<'_>) -> Result<Group, Stop> {
        let (size, lines, is_pair) =
            (self.size(), feed.place.lines, self.grids == Grids::SideBySide);
        let (mut rows, wanted) = (Vec::new(), if is_pair { size.rows() } else { size.cells() });
        while rows.len() < wanted
            && let Some(line) = feed.line()?
        {
            match is_pair {
                true if line.trim().is_empty() => break,
                true => rows.extend(line.contains(char::is_alphanumeric).then_some(line)),
                false if self.begins_a_block(&line) => rows.push(line),
                false => break,
            }
        }
        let reading = Reading::of(&rows.join(if is_pair { "\n" } else { " " }), self.spec);
        let error = match reading.boards() {
            Ok((_, goal)) if goal.is_some() == is_pair => return Ok(group(reading, lines, true)?),
            _ if is_pair => {
                let cause = format!("these are not two {size} boards side by side, in line");
                Error::input(cause).showing(&reading.text).below(lines)
            }
            _ => reading.fault().below(lines),
        };
        // Lines that touch these could be their own or the next record's.
        let next = if rows.len() == wanted { { *feed }.line()? } else { None };
        let is_touched = next.is_some_and(|line| self.begins_a_block(&line));
        Err(if is_touched { Stop::Fatal(error) } else { Stop::Bad(error) })
    }
}

fn group(reading: Reading, lines: u64, is_grid: bool) -> Result<Group, Error> {
    let boards = reading.boards().map_err(|error| error.below(lines))?;
    Ok(Group { boards, text: reading.text, lines, is_grid, header: None })
}
