//! Second readings of tokens that are no board as they stand.
//!
//! | text | is tried as |
//! |---|---|
//! | `4   6` in a grid that lines up | a row with a space for its blank |
//! | `123 46758`, `123,46758` | one packed board |
//! | `123046758.` | a board before a full stop |
//! | `1 2 3   1 2 3` over more such lines | two grids side by side |

use std::ops::Range;

use super::cells::CellList;
use super::lexer::{BoardToken, BoardTokenKind, Gap, Lexed};
use super::parser::BoardParser;
use super::roles::{Boards, LabelledBoard};
use super::strict;
use crate::input::names::{self, Role};
use crate::input::text::is_digits;
use crate::puzzle::Size;

/// No drawing of two grids is longer, nor is any text that a second reading would help.
const LONGEST_TEXT: usize = 2000;

pub(super) fn boards(text: &str, tokens: &[BoardToken], parser: BoardParser) -> Option<Boards> {
    if text.len() > LONGEST_TEXT {
        return None;
    }
    with_other_tokens(text, tokens, parser).or_else(|| side_by_side(text, tokens, parser))
}

fn read(text: &str, tokens: &[BoardToken], parser: BoardParser) -> Option<Boards> {
    strict::boards(&CellList::of(text, tokens), parser).ok()
}

fn with_other_tokens(text: &str, tokens: &[BoardToken], parser: BoardParser) -> Option<Boards> {
    let read = |tokens: Vec<BoardToken>| read(text, &tokens, parser);
    let with_a_blank = if text.trim().contains('\n') {
        let lines = lines(text, tokens);
        as_packed_rows(text, &lines).or_else(|| with_space_for_blank(&lines))
    } else {
        as_one_packed_board(text, tokens, parser.size)
    };
    with_a_blank.and_then(read).or_else(|| read(without_full_stop(text, tokens)?))
}

/// One line of a text.
#[derive(Clone, Copy)]
struct TokenLine<'a> {
    /// Where it begins in the text.
    start: usize,
    text: &'a str,
    /// These include its line end.
    tokens: &'a [BoardToken],
}

impl TokenLine<'_> {
    fn cells(&self) -> impl Iterator<Item = &BoardToken> {
        self.tokens.iter().filter(|token| token.is_cell())
    }

    /// The column at which each cell ends.
    fn cell_ends(&self) -> Vec<usize> {
        self.cells().map(|cell| cell.span.end - self.start).collect()
    }
}

fn lines<'a>(text: &'a str, tokens: &'a [BoardToken]) -> Vec<TokenLine<'a>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for tokens in tokens.split_inclusive(|token| token.kind == BoardTokenKind::LineEnd) {
        let text = text[start..].lines().next().unwrap_or_default();
        lines.push(TokenLine { start, text, tokens });
        start = tokens.last().map_or(start, |last| last.span.end);
    }
    lines
}

fn cell(span: Range<usize>) -> BoardToken {
    BoardToken { kind: BoardTokenKind::Cell, span }
}

/// Makes one token of each line, if the lines are packed rows with one space, as `4 6` under `123`.
fn as_packed_rows(text: &str, lines: &[TokenLine<'_>]) -> Option<Vec<BoardToken>> {
    let width = lines.first()?.text.len();
    let is_packed = |line: &TokenLine<'_>| {
        line.text.len() == width && line.text.chars().all(|c| c == ' ' || c.is_ascii_digit())
    };
    if !lines.iter().all(is_packed) || text.matches(' ').count() != 1 {
        return None;
    }
    let mut tokens = Vec::new();
    for line in lines {
        tokens.push(cell(line.start..line.start + width));
        tokens.extend(line.tokens.last().filter(|end| !end.is_cell()).cloned());
    }
    Some(tokens)
}

/// Adds an empty cell where a line has only a space in a column where the others have a cell.
fn with_space_for_blank(lines: &[TokenLine<'_>]) -> Option<Vec<BoardToken>> {
    let columns = lines.iter().map(TokenLine::cell_ends).max_by_key(Vec::len)?;
    let mut tokens = Vec::new();
    for line in lines {
        let own = line.cell_ends();
        if !own.iter().all(|end| columns.contains(end)) {
            return None;
        }
        tokens.extend_from_slice(line.tokens);
        for &end in columns.iter().filter(|end| !own.contains(end)) {
            line.text.get(end.checked_sub(1)?..end).filter(|space| *space == " ")?;
            let at = line.start + end - 1;
            tokens.push(cell(at..at));
        }
    }
    tokens.sort_by_key(|token| token.span.start);
    Some(tokens)
}

/// Makes one token of a packed 3x3 board with a space for its blank, or with a spreadsheet's decimal
/// comma.
fn as_one_packed_board(text: &str, tokens: &[BoardToken], size: Size) -> Option<Vec<BoardToken>> {
    let first = tokens.iter().find(|token| token.kind != BoardTokenKind::Id)?;
    let span = first.span.start..tokens.last()?.span.end;
    let text = text[span.start..].trim_end();
    let (before, after) = text.split_once([',', ' '])?;
    let is_board = size.cells() == 9 && (span.len() == 9 || text.contains(','));
    (is_board && is_digits(before) && is_digits(after)).then(|| vec![cell(span)])
}

/// Drops a last dot, if it follows a digit and its word has no other.
fn without_full_stop(text: &str, tokens: &[BoardToken]) -> Option<Vec<BoardToken>> {
    // `#12345678.` is commented out.
    let sentence = text.trim().strip_suffix('.').filter(|sentence| !sentence.starts_with('#'))?;
    let last_word = sentence.rsplit(' ').next()?;
    if !last_word.ends_with(|c: char| c.is_ascii_digit()) || last_word.contains('.') {
        return None;
    }
    let mut tokens = tokens.to_vec();
    tokens.iter_mut().rfind(|token| token.is_cell())?.span.end -= 1;
    Some(tokens)
}

/// Two grids of any other size would also read as boards of some size, one under the other.
pub(crate) fn may_stand_side_by_side(size: Size) -> bool {
    (3..=size.cols()).contains(&size.rows())
}

/// The two grids left and right of the first column of spaces that ends one.
fn side_by_side(text: &str, tokens: &[BoardToken], parser: BoardParser) -> Option<Boards> {
    if !may_stand_side_by_side(parser.size) {
        return None;
    }
    let (rows, titles): (Vec<_>, Vec<_>) =
        lines(text, tokens).into_iter().partition(|line| line.cells().next().is_some());
    if rows.len() != parser.size.rows() {
        return None;
    }
    let is_free = |&column: &usize| {
        rows.iter().all(|row| {
            let at = row.start + column;
            row.tokens.iter().all(|token| !token.span.contains(&at) || is_padding(text, token))
        })
    };
    let widest = rows.iter().map(|row| row.text.len()).max()?;
    let grid = |columns| grid_in_columns(text, &rows, columns, parser);
    let (column, mut left) =
        (1..widest).filter(is_free).find_map(|column| Some((column, grid(0..column)?)))?;
    let puts_goal_first = |title: &TokenLine<'_>| {
        names::first_in_header(&CellList::of(text, title.tokens).words) == Some(Role::Goal)
    };
    if titles.iter().any(puts_goal_first) {
        left.role = Some(Role::Goal);
    }
    Some((left, Some(grid(column..widest)?)))
}

/// Whether a token may stand between two grids.
fn is_padding(text: &str, token: &BoardToken) -> bool {
    is_arrow(text, token)
        || matches!(token.kind, BoardTokenKind::LineEnd | BoardTokenKind::Delimiter(Gap::Tab))
}

fn is_arrow(text: &str, token: &BoardToken) -> bool {
    matches!(&text[token.span.clone()], "->" | "=>")
}

/// The grid in these columns of the rows, if it has nothing beside it but a frame. A character
/// between two grids must not pass for a blank.
fn grid_in_columns(
    text: &str,
    rows: &[TokenLine<'_>],
    columns: Range<usize>,
    parser: BoardParser,
) -> Option<LabelledBoard> {
    // The grid is copied, so that its lines begin at its own first column.
    let mut lines = Vec::new();
    for row in rows {
        let offset = |column: usize| row.start + column.min(row.text.len());
        let span = offset(columns.start)..offset(columns.end);
        text.get(span.clone())?;
        let tokens = row.tokens.iter().filter(|token| !is_arrow(text, token)).cloned().collect();
        lines.push(Lexed { text: text.into(), tokens }.part(span));
    }
    let all = || lines.iter().flat_map(|line| line.tokens.iter().map(move |token| (line, token)));
    let tiles = || all().filter(|(line, token)| line.text_of(token).contains(char::is_numeric));
    let left = tiles().map(|(_, token)| token.span.start).min()?;
    let right = tiles().map(|(_, token)| token.span.end).max()?;
    let belongs = |token: &BoardToken| {
        use BoardTokenKind::{Close, Delimiter, Open};
        let is_among_tiles = token.span.start + 1 >= left && token.span.end <= right + 1;
        is_among_tiles || matches!(token.kind, Delimiter(_) | Open | Close)
    };
    if !all().all(|(_, token)| belongs(token)) {
        return None;
    }
    let Lexed { text, tokens } = Lexed::join(lines.iter());
    let (only, second) =
        read(&text, &tokens, parser).or_else(|| with_other_tokens(&text, &tokens, parser))?;
    second.is_none().then_some(only)
}
