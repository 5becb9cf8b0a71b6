//! From lines of free text to boards: a line of boards, a grid over several lines, or a title.

mod kinds;

use encoding_rs::Encoding;

use self::kinds::Line;
use super::boards::{self, Labelled, Spec};
use super::feed::{Feed, Stop};
use super::names::Role;
use super::{json, text, tokens};
use crate::error::Error;

/// Where one piece of text ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Framing {
    Lines,
    /// The elements of a JSON array.
    Elements,
    /// JSON values, one after another, over any number of lines.
    Values,
}

/// The boards of one line, or one grid.
pub(super) struct Group {
    pub(super) boards: Vec<Labelled>,
    /// The lines before it.
    pub(super) lines: u64,
    pub(super) is_grid: bool,
    pub(super) text: String,
}

pub(super) enum Piece {
    Boards(Group),
    Label(Role),
    /// A title, a comment or a rule.
    Title,
    Empty,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lines {
    pub(super) spec: Spec,
    pub(super) encoding: &'static Encoding,
    pub(super) framing: Framing,
    /// Whether each record is two grids side by side.
    pub(super) side_by_side: bool,
}

impl Lines {
    /// The next boards, past any titles. With `commit`, the feed may forget those.
    pub(super) fn group(&self, feed: &mut Feed<'_>, commit: bool) -> Result<Option<Group>, Stop> {
        let (mut label, mut label_line) = (None, 0);
        let bare_label = |lines| Error::input("this label has no board under it").below(lines);
        loop {
            match self.piece(feed)? {
                Piece::End if label.is_some() => return Err(Stop::Bad(bare_label(label_line))),
                Piece::Label(role) if label.is_some_and(|earlier| earlier != role) => {
                    return Err(Stop::Fatal(bare_label(label_line)));
                }
                Piece::End => return Ok(None),
                Piece::Boards(mut group) => {
                    group.boards[0].role = group.boards[0].role.or(label);
                    return Ok(Some(group));
                }
                Piece::Label(role) => {
                    (label, label_line) = (Some(role), feed.place.lines.saturating_sub(1))
                }
                Piece::Title | Piece::Empty if commit && label.is_none() => feed.commit(),
                Piece::Title | Piece::Empty => {}
            }
        }
    }

    /// The next line or JSON value, normalized, and the number of lines before it.
    pub(super) fn next_text(&self, feed: &mut Feed<'_>) -> Result<Option<(String, u64)>, Stop> {
        let lines = feed.place.lines;
        Ok(match self.framing {
            Framing::Lines => feed
                .line()?
                .map(|line| (text::normalize(&text::decode(self.encoding, line)).into(), lines)),
            framing => json::next_value(feed, framing)?.map(|(value, lines)| {
                (
                    text::normalize(&json::board_text(&text::decode(self.encoding, value))).into(),
                    lines,
                )
            }),
        })
    }

    pub(super) fn piece(&self, feed: &mut Feed<'_>) -> Result<Piece, Stop> {
        let Some((text, lines)) = self.next_text(feed)? else { return Ok(Piece::End) };
        let line = match self.framing {
            Framing::Lines if self.side_by_side && self.is_double_row(&text) => {
                return self.double_grid(feed, text, lines).map(Piece::Boards);
            }
            Framing::Lines => self.classify(&text),
            _ => boards::read(&text, self.spec).map_or_else(Line::Bad, Line::Boards),
        };
        match line {
            Line::Boards(boards) => {
                Ok(Piece::Boards(Group { boards, lines, is_grid: false, text }))
            }
            Line::Row { text: row, doubtful } => {
                let after_first = *feed;
                match self.grid(feed, row, lines) {
                    Err(Stop::Bad(_) | Stop::Fatal(_))
                        if doubtful && self.needs_no_first_row(&text, after_first)? =>
                    {
                        *feed = after_first;
                        Ok(Piece::Title)
                    }
                    result => result.map(Piece::Boards),
                }
            }
            Line::Bad(error) => {
                let may_be_a_row = self.framing == Framing::Lines
                    && self.width(&tokens::split(&text)) <= self.spec.size.cols() + 2;
                Err(self.stop(error.below(lines), may_be_a_row, *feed)?)
            }
            Line::Label(role) => Ok(Piece::Label(role)),
            Line::Title => Ok(Piece::Title),
            Line::Empty => Ok(Piece::Empty),
        }
    }

    /// Whether what follows `first` is no row, a whole grid by itself, or one more title.
    fn needs_no_first_row(&self, first: &str, mut feed: Feed<'_>) -> Result<bool, Stop> {
        let Some(Line::Row { text, doubtful }) =
            self.next_text(&mut feed)?.map(|(text, _)| self.classify(&text))
        else {
            return Ok(true);
        };
        let small_numbers = tokens::split(first)
            .cells
            .iter()
            .filter(|token| matches!(token.text.len(), 1 | 2))
            .count();
        match self.grid(&mut feed, text, 0) {
            Err(Stop::More) => Err(Stop::More),
            grid => Ok(grid.is_ok() || doubtful && small_numbers < 2),
        }
    }

    /// Reads the rows after a first one.
    fn grid(&self, feed: &mut Feed<'_>, first_row: String, lines: u64) -> Result<Group, Stop> {
        let (mut rows, mut is_double_spaced) = (vec![first_row], false);
        while rows.len() < self.spec.size.rows() {
            let before = *feed;
            match self.next_text(feed)?.map(|(text, _)| (self.classify(&text), text)) {
                Some((Line::Row { text, .. }, _)) => rows.push(text),
                // A row of two that has lost its tile.
                Some((Line::Title, text)) if matches!(text.trim(), "." | "x" | "X" | "_" | "*") => {
                    rows.push(text)
                }
                Some((Line::Title, _)) => {}
                Some((Line::Empty, _)) if is_double_spaced || rows.len() == 1 => {
                    is_double_spaced = true
                }
                _ => {
                    *feed = before;
                    break;
                }
            }
        }
        let text = rows.join("\n");
        match boards::read(&text, self.spec) {
            Ok(boards) => Ok(Group { boards, lines, is_grid: true, text }),
            Err(error) => {
                let is_regular =
                    rows.iter().all(|row| self.width(&tokens::split(row)) == self.spec.size.cols());
                Err(self.stop(error.below(lines), !is_regular, *feed)?)
            }
        }
    }

    /// Reads the rows of two grids side by side, after the first.
    fn double_grid(
        &self,
        feed: &mut Feed<'_>,
        mut text: String,
        lines: u64,
    ) -> Result<Group, Stop> {
        let mut rows = 1;
        while rows < self.spec.size.rows()
            && let Some((line, _)) =
                self.next_text(feed)?.filter(|(line, _)| !line.trim().is_empty())
        {
            if line.contains(char::is_alphanumeric) {
                (text, rows) = (text + "\n" + &line, rows + 1);
            }
        }
        if let Some(boards) = boards::side_by_side(&text, self.spec) {
            return Ok(Group { boards, lines, is_grid: true, text });
        }
        let cause = format!("these are not two {} boards side by side, in line", self.spec.size);
        let error = Error::input(cause).showing(&text).below(lines);
        // Rows that touch these could be their own or the next record's.
        let next =
            if rows < self.spec.size.rows() { None } else { self.next_text(&mut { *feed })? };
        let is_touched = next.is_some_and(|(line, _)| self.is_double_row(&line));
        Err(if is_touched { Stop::Fatal(error) } else { Stop::Bad(error) })
    }

    /// After a ragged grid, rows that touch it could be its own or the next one's.
    fn stop(&self, error: Error, is_ragged: bool, after: Feed<'_>) -> Result<Stop, Stop> {
        Ok(if is_ragged && self.row_ahead(after)?.is_some() {
            Stop::Fatal(error)
        } else {
            Stop::Bad(error)
        })
    }

    /// The next line, if it is a row.
    pub(super) fn row_ahead(&self, mut feed: Feed<'_>) -> Result<Option<String>, Stop> {
        Ok(match self.next_text(&mut feed)?.map(|(text, _)| self.classify(&text)) {
            Some(Line::Row { text, .. }) => Some(text),
            _ => None,
        })
    }
}
