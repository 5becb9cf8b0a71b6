//! From lines of free text to boards: a line of boards, a grid over several lines, or a title.

use encoding_rs::Encoding;

use super::boards::{self, Labelled, Spec};
use super::feed::{Feed, Stop};
use super::names::{self, Role};
use super::tokens::{self, Gap, Tokens};
use super::{json, options, text};
use crate::error::Error;
use crate::puzzle::Size;

/// How other languages begin a comment. These hide only a line that would read without them.
const OTHER_COMMENTS: [&str; 7] = ["% ", "%% ", "; ", ";; ", "-- ", "/*", "<!--"];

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

enum Line {
    Boards(Vec<Labelled>),
    /// The text of what may be a row. It is `doubtful` if it could as well be a title.
    Row {
        text: String,
        doubtful: bool,
    },
    Bad(Error),
    Label(Role),
    Title,
    Empty,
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

    /// Whether this has about the digits of two rows, which may each have a blank.
    fn is_double_row(&self, text: &str) -> bool {
        let (cols, tokens) = (self.spec.size.cols(), tokens::split(text));
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let most = 2 * (cols + self.spec.size.tiles().saturating_sub(9));
        (2 * cols - 2..=most).contains(&digits)
            && text.trim().contains([' ', '\t'])
            && !text.contains('/')
            && tokens.words.is_empty()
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

    /// The cells of a line, if it is a row.
    fn width(&self, tokens: &Tokens<'_>) -> usize {
        let cells = tokens.cells.iter().filter(|token| !token.optional);
        let is_packed =
            cells.clone().count() == 1 || boards::seem_packed(&tokens.cells, self.spec.size);
        cells.map(|token| if is_packed { token.text.chars().count().max(1) } else { 1 }).sum()
    }

    /// `#` is a blank only where that makes a board or a row. Otherwise it starts a comment.
    fn classify(&self, line: &str) -> Line {
        let line = without_slashed_comment(line);
        if line.trim().is_empty() {
            return Line::Empty;
        }
        if let Some(text) = self.without_frame(line.trim()) {
            return Line::Row { text, doubtful: true };
        }
        let commented_out =
            OTHER_COMMENTS.iter().find_map(|sign| line.trim_start().strip_prefix(sign));
        if commented_out.is_some_and(|rest| boards::read(rest, self.spec).is_ok()) {
            return Line::Title;
        }
        let mut ends: Vec<_> = line
            .match_indices('#')
            .map(|(at, _)| at)
            .filter(|&at| !numbers_a_case(&line[at..]))
            .take(3)
            .collect();
        ends.push(line.len());
        for &end in ends[1..].iter().rev() {
            let (text, tail) = (&line[..end], &line[ends[0]..end]);
            let is_prose = tail.strip_prefix("# ").is_some_and(|rest| {
                tokens::split(rest).words.first().is_some_and(|word| rest.starts_with(word))
            });
            match self.classify_cells(text) {
                _ if is_prose => {}
                boards @ Line::Boards(_) => return boards,
                Line::Row { text, .. }
                    if self.width(&tokens::split(&text)) == self.spec.size.cols()
                        && tokens::split(tail).words.is_empty() =>
                {
                    return Line::Row { text, doubtful: true };
                }
                bad @ Line::Bad(_) if end == line.len() && self.lacks_another_blank(tail) => {
                    return bad;
                }
                _ => {}
            }
        }
        match self.classify_cells(&line[..ends[0]]) {
            // A label may be written as a comment or a Markdown heading.
            Line::Title if ends.len() > 1 && !line.contains(|c: char| c.is_ascii_digit()) => {
                self.classify_cells(line)
            }
            line => line,
        }
    }

    /// A row within a frame of signs that could also be blanks, with bars in their place.
    fn without_frame(&self, line: &str) -> Option<String> {
        let frame = ['*', '#', '!']
            .into_iter()
            .find(|&sign| line.starts_with(sign) && line.ends_with(sign))?;
        let row = line.replace(frame, "|");
        let tokens = tokens::split(&row);
        let width =
            self.width(&tokens) + usize::from(tokens.cells.iter().any(|token| token.optional));
        (tokens.words.is_empty() && width == self.spec.size.cols()).then_some(row)
    }

    /// Whether the `#` that begins this text seems to be the blank of a mistyped board.
    fn lacks_another_blank(&self, text: &str) -> bool {
        let Tokens { cells, words } = tokens::split(text);
        let size = self.spec.size;
        let board = if boards::look_like_a_board(&cells[..1.min(cells.len())], size) {
            &cells[..1]
        } else {
            &cells[..]
        };
        let is_tile =
            |c: char| c.to_digit(10).is_some_and(|digit| (1..size.cells() as u32).contains(&digit));
        words.is_empty()
            && boards::look_like_a_board(board, size)
            && board.iter().all(|token| {
                token.text == "10" || token.text.chars().all(|c| c == '#' || is_tile(c))
            })
    }

    fn classify_words(&self, text: &str, words: &[&str]) -> Line {
        if let Some((last, label)) = words.split_last()
            && let (Some(goal), Some(Role::Goal)) = (options::named_goal(last), names::role(label))
        {
            return Line::Boards(vec![Labelled {
                board: goal(self.spec.size),
                role: Some(Role::Goal),
            }]);
        }
        let closes_the_input = text.trim().eq_ignore_ascii_case("end");
        names::role(words).filter(|_| !closes_the_input).map_or(Line::Title, Line::Label)
    }

    fn classify_cells(&self, text: &str) -> Line {
        let (size, tokens) = (self.spec.size, tokens::split(text));
        let role = names::role(&tokens.words);
        if !tokens.cells.iter().any(|token| token.text.contains(|c: char| c.is_ascii_digit())) {
            return self.classify_words(text, &tokens.words);
        }
        let read = || boards::read(text, self.spec).map_or_else(Line::Bad, Line::Boards);
        if text.bytes().filter(u8::is_ascii_digit).count() >= size.tiles()
            && let boards @ Line::Boards(_) = read()
        {
            return boards;
        }
        let width = self.width(&tokens);
        let has_letters = !tokens.words.is_empty()
            || matches!(tokens.cells[..], [only] if only.text.contains(char::is_alphabetic));
        let is_board_like = boards::look_like_a_board(&tokens.cells, size)
            || tokens.words.is_empty() && width.abs_diff(size.cells()) <= 1;
        let row = |doubtful| Line::Row { text: text.into(), doubtful };
        let is_prose = !tokens.words.is_empty()
            && tokens.cells[1..].iter().any(|token| token.gap == Gap::Apart);
        match (width.abs_diff(size.cols()), has_letters) {
            _ if is_prose && !is_board_like && role.is_none() => Line::Title,
            (0, _) => row(has_letters && role.is_none() && !is_board_like),
            _ if is_board_like => read(),
            _ if width == 1 && role.is_some() => role.map_or(Line::Title, Line::Label),
            (1, true) => row(role.is_none()),
            _ if is_contest_marker(text, size) => Line::Title,
            (1, false) => row(false),
            (_, true) if role.is_none() && (!tokens.words.is_empty() || width < size.cols()) => {
                Line::Title
            }
            _ => read(),
        }
    }
}

/// Contests put a grid's side over it, and end their input with 0 or -1.
fn is_contest_marker(text: &str, size: Size) -> bool {
    let is_side = size.rows() == size.cols() && text.trim().parse() == Ok(size.cols());
    size.cols() > 2 && (is_side || matches!(text.trim(), "0" | "-1"))
}

/// Right between two cells, `//` is a row's end with a slash too many.
fn without_slashed_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| {
        !line[..at].ends_with(tokens::is_atomic) || !line[at + 2..].starts_with(tokens::is_atomic)
    };
    line.match_indices("//").map(|(at, _)| at).find(is_comment).map_or(line, |at| &line[..at])
}

/// Whether the text begins like `#12:`.
fn numbers_a_case(text: &str) -> bool {
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    (2..6).contains(&(text.len() - after.len())) && after.starts_with(':')
}
