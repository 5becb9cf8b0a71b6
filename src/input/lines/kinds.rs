//! What one line is by itself: boards, a row, a label or a title.

use super::Lines;
use crate::error::Error;
use crate::input::boards::{self, Labelled};
use crate::input::names::{self, Role};
use crate::input::options;
use crate::input::tokens::{self, Gap, Tokens};
use crate::puzzle::Size;

/// How other languages begin a comment. These hide only a line that would read without them.
const OTHER_COMMENTS: [&str; 7] = ["% ", "%% ", "; ", ";; ", "-- ", "/*", "<!--"];

pub(super) enum Line {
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

impl Lines {
    /// Whether this has about the digits of two rows, which may each have a blank.
    pub(super) fn is_double_row(&self, text: &str) -> bool {
        let (cols, tokens) = (self.spec.size.cols(), tokens::split(text));
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let most = 2 * (cols + self.spec.size.tiles().saturating_sub(9));
        (2 * cols - 2..=most).contains(&digits)
            && text.trim().contains([' ', '\t'])
            && !text.contains('/')
            && tokens.words.is_empty()
    }

    /// The cells of a line, if it is a row.
    pub(super) fn width(&self, tokens: &Tokens<'_>) -> usize {
        let cells = tokens.cells.iter().filter(|token| !token.optional);
        let is_packed =
            cells.clone().count() == 1 || boards::seem_packed(&tokens.cells, self.spec.size);
        cells.map(|token| if is_packed { token.text.chars().count().max(1) } else { 1 }).sum()
    }

    /// `#` is a blank only where that makes a board or a row. Otherwise it starts a comment.
    pub(super) fn classify(&self, line: &str) -> Line {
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
