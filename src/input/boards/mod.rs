//! From cells to boards of a known size. Arguments, lines, CSV cells and JSON values all end here.

mod aligned;
mod fault;
mod mend;

use std::ops::Range;

pub(super) use self::aligned::{may_stand_side_by_side, side_by_side};
use self::fault::fault;
pub(super) use self::fault::{LOST_BLANK, SPREADSHEET_ADVICE};
use super::names::Role;
use super::tokens::{self, Gap, TOO_MANY, Token};
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS, Size};
use crate::style::Blank;

/// What must be known to read a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spec {
    pub(super) size: Size,
    pub(super) blank: Option<Blank>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Labelled {
    pub(super) board: Board,
    pub(super) role: Option<Role>,
}

/// A board, and the tokens that it took.
struct Taken {
    board: Board,
    first: usize,
    end: usize,
    /// Those within its rows, and those between them.
    gaps: [Gap; 2],
}

impl Taken {
    /// Whether a gap of this kind would be out of place within the board.
    fn is_ended_by(&self, gap: Gap) -> bool {
        gap > self.gaps[0] && gap != self.gaps[1] && gap != Gap::Slash
    }
}

/// The one or two boards of a normalized text.
pub(super) fn read(text: &str, spec: Spec) -> Result<Vec<Labelled>> {
    read_in_order(text, spec).or_else(|error| side_by_side(text, spec).ok_or(error))
}

/// Boards that are written one after the other.
fn read_in_order(text: &str, spec: Spec) -> Result<Vec<Labelled>> {
    let read = |text: &str| from_tokens(&tokens::split(text).cells, spec);
    read(text).or_else(|error| {
        let mut mended = mend::readings(text, spec.size);
        mended.find_map(|text| read(&text).ok()).ok_or_else(|| error.showing(text))
    })
}

fn from_tokens(tokens: &[Token<'_>], spec: Spec) -> Result<Vec<Labelled>> {
    if tokens.len() >= TOO_MANY {
        return Err(Error::input(format!(
            "there are {TOO_MANY} cells or more, and a board has at most {MAX_CELLS}"
        )));
    }
    let tokens = &part_touching_boards(tokens, spec.size);
    let (mut taken, mut at) = (Vec::new(), 0);
    while at < tokens.len() && taken.len() <= 2 {
        let board = take(tokens, at, spec);
        at = board.as_ref().map_or(at + 1, |board| board.end);
        taken.extend(board);
    }
    if taken.len() > 2 {
        return Err(Error::input(
            "there are three boards or more, and a record is a start and its goal",
        ));
    }
    let mut labelled = Vec::new();
    for number in 0..=taken.len() {
        let (before, after) = (number.checked_sub(1).map(|last| &taken[last]), taken.get(number));
        let strays =
            before.map_or(0, |board| board.end)..after.map_or(tokens.len(), |board| board.first);
        let is_set_apart = before
            .is_none_or(|board| tokens.get(strays.start).is_none_or(|t| board.is_ended_by(t.gap)))
            && after.is_none_or(|board| board.is_ended_by(tokens[strays.end].gap));
        // Between boards on a line an empty cell is only a gap, but in a grid it is a cell too many.
        let widens_a_row = !is_set_apart
            && [before, after].iter().flatten().any(|board| board.gaps[1] == Gap::Line)
            && tokens[strays.clone()].iter().any(|token| token.text.is_empty() && !token.optional);
        if taken.is_empty()
            || widens_a_row
            || !(strays == (0..1) && numbers_a_list(tokens)
                || are_remarks(
                    &tokens[strays.clone()],
                    is_set_apart,
                    number,
                    taken.len(),
                    spec.size,
                ))
        {
            let suspects = if is_set_apart { &tokens[strays] } else { &tokens[..] };
            return Err(fault(suspects, spec));
        }
        if let Some(board) = after {
            let role = tokens[strays.start..=strays.end].iter().rev().find_map(|token| token.role);
            labelled.push(Labelled { board: board.board, role });
        }
    }
    Ok(labelled)
}

/// Splits a start from a goal that is packed right against it.
fn part_touching_boards<'a>(tokens: &[Token<'a>], size: Size) -> Vec<Token<'a>> {
    let mut parted = tokens.to_vec();
    if let [both] = *tokens
        && size.cells() == 9
        && both.text.len() == 18
        && let Some((start, goal)) = both.text.split_at_checked(9)
    {
        parted = vec![Token { text: start, ..both }, Token { text: goal, role: None, ..both }];
    }
    parted
}

/// Whether tokens beside the boards are a harmless id or count. `place` of the `boards` stand
/// before them.
fn are_remarks(
    strays: &[Token<'_>],
    is_set_apart: bool,
    place: usize,
    boards: usize,
    size: Size,
) -> bool {
    let written: Vec<_> =
        strays.iter().map(|token| token.text).filter(|text| !text.is_empty()).collect();

    let len: usize = written.iter().map(|text| text.chars().count()).sum();
    match written[..] {
        [] => true,
        _ if !is_set_apart || written.iter().any(|text| text.starts_with('#')) => false,
        _ if boards == 2 => {
            let are_few_tiles = distinct_tiles(strays, size) + 1 < size.tiles().min(9);
            len + 2 <= size.cells() || are_few_tiles && written.len() < size.cells()
        }
        // Beside one board, they could be what is left of the other.
        _ => {
            len <= (size.cells() / 2 - 1).min(3)
                || (place == 0
                    && written.len() == 1
                    && size.cells() >= 9
                    && !look_like_a_board(strays, size))
        }
    }
}

/// Whether the first token is like `3.`, and the next is not.
fn numbers_a_list(tokens: &[Token<'_>]) -> bool {
    let is_dotted = |token: &Token<'_>| {
        token.text.len() <= 6 && token.text.ends_with('.') && number(token.text).is_some()
    };
    matches!(tokens, [first, second, ..] if is_dotted(first) && !is_dotted(second))
}

pub(super) fn distinct_tiles(tokens: &[Token<'_>], size: Size) -> usize {
    let occurs = |tile: &u8| tokens.iter().any(|token| token.text.as_bytes().contains(tile));
    (b'1'..=b'9').take(size.tiles()).filter(occurs).count()
}

/// Whether these are most of a board's tiles, or a long number that a spreadsheet made of them.
pub(super) fn look_like_a_board(tokens: &[Token<'_>], size: Size) -> bool {
    let tiles = size.tiles().min(9);
    let has_board_length = |token: &Token<'_>| {
        size.cells() == 9 && token.text.len() == 9 && token.text.contains(['.', 'x', 'X'])
    };
    tokens.len() >= TOO_MANY
        || distinct_tiles(tokens, size) >= (tiles - 2).max(tiles.min(4))
        || tokens.iter().any(|token| is_rounded(token.text) || has_board_length(token))
}

fn is_rounded(text: &str) -> bool {
    text.contains(['E', 'e'])
        && text.parse::<f64>().is_ok_and(|number| (1e6..1e9).contains(&number))
}

/// A cell's text, and the gap before it.
type Cell<'a> = (&'a str, Gap);

/// The board that begins at token `first`, whether its cells are spaced or packed.
fn take(tokens: &[Token<'_>], first: usize, spec: Spec) -> Option<Taken> {
    let near = &tokens[first..tokens.len().min(first + 2 * spec.size.cells())];
    let empties = (0..near.len()).filter(|&at| near[at].optional).map(Some);
    [None].into_iter().chain(empties).flat_map(|empty| [(empty, false), (empty, true)]).find_map(
        |(empty, packed)| {
            let (cells, used) = cells_of(near, empty, packed, spec.size.cells());
            let board = to_board(&cells, spec).ok().filter(|_| fits_rows(&cells, spec.size))?;
            if cells[board.blank()].0.is_empty()
                && cells[spec.size.cols()].1 > cells[1].1
                && has_spare_cell(
                    tokens,
                    first..first + used,
                    empty.map(|at| first + at),
                    cells[1].1,
                )
            {
                return None;
            }
            Some(Taken {
                board,
                first,
                end: first + used,
                gaps: [cells[1].1, cells[spec.size.cols()].1],
            })
        },
    )
}

/// Whether a row of this board has an empty cell at its edge besides the `chosen` one. Where the
/// blank is an empty cell too, there is no telling which was meant.
fn has_spare_cell(
    tokens: &[Token<'_>],
    board: Range<usize>,
    chosen: Option<usize>,
    in_row: Gap,
) -> bool {
    let joins = |at: usize| at > 0 && tokens.get(at).is_some_and(|token| token.gap <= in_row);
    let mut rows =
        board.start - usize::from(joins(board.start))..board.end + usize::from(joins(board.end));
    rows.any(|at| tokens[at].optional && !(chosen == Some(at) && board.contains(&at)))
}

/// Cells up to the token that makes them `wanted`, and the number of tokens used. Of the optional
/// tokens, only `empty` counts.
fn cells_of<'a>(
    tokens: &[Token<'a>],
    empty: Option<usize>,
    packed: bool,
    wanted: usize,
) -> (Vec<Cell<'a>>, usize) {
    let (mut cells, mut gap) = (Vec::with_capacity(MAX_CELLS), Gap::None);
    for (at, token) in tokens.iter().enumerate() {
        gap = gap.max(token.gap);
        if token.optional && empty != Some(at) {
            continue;
        }
        if packed && !token.text.is_empty() {
            let signs = mend_number(token.text).split_inclusive(|_| true).take(4 * MAX_CELLS);
            cells.extend(signs.map(|sign| (sign, std::mem::replace(&mut gap, Gap::None))));
        } else {
            cells.push((token.text, std::mem::replace(&mut gap, Gap::None)));
        }
        if cells.len() >= wanted {
            return (cells, at + 1);
        }
    }
    (cells, tokens.len())
}

/// Undoes what a spreadsheet adds to a packed board that it takes for a number.
fn mend_number(text: &str) -> &str {
    match text.split_once('.') {
        Some(("0", tiles)) if tiles.len() == 8 => &text[1..],
        Some((cells, "0" | "00")) if cells.len() == 9 => cells,
        _ => text,
    }
}

/// Whether the gaps are all alike, or are wider exactly between the rows.
fn fits_rows(cells: &[Cell<'_>], size: Size) -> bool {
    let gaps = |between_rows: bool| {
        let places =
            (1..cells.len()).filter(move |at| at.is_multiple_of(size.cols()) == between_rows);
        places.map(|at| cells[at].1)
    };
    let is_flat = cells[1..].iter().all(|&(_, gap)| gap == cells[1].1);
    let is_half_packed =
        gaps(false).min() == Some(Gap::None) && gaps(false).max() > Some(Gap::None);
    gaps(true).max() < Some(Gap::Apart)
        && !is_half_packed
        && (is_flat || gaps(true).min() > gaps(false).max())
}

/// A whole number, as an integer or a float is printed.
pub(crate) fn number(text: &str) -> Option<i64> {
    let float = || {
        text.parse::<f64>()
            .ok()
            .filter(|x| x.fract() == 0.0 && !text.starts_with('.'))
            .map(|x| x as i64)
    };
    text.parse().ok().or_else(float).filter(|_| !text.starts_with('+'))
}

/// Why some cells make no board. Most attempts fail, so the words wait until they are needed.
enum Flaw<'a> {
    Count(usize),
    Foreign(&'a str),
    Twice { first: &'a str, again: &'a str, is_blank: bool },
}

fn to_board<'a>(cells: &[Cell<'a>], spec: Spec) -> Result<Board, Flaw<'a>> {
    if cells.len() != spec.size.cells() {
        return Err(Flaw::Count(cells.len()));
    }
    // Among integers, `1.` numbers a list. NumPy writes every cell that way.
    let mut dotted = cells
        .iter()
        .filter(|(text, _)| text.len() > 1 && text.ends_with('.') && number(text).is_some());
    if let (Some(&(only, _)), None) = (dotted.next(), dotted.next()) {
        return Err(Flaw::Foreign(only));
    }
    let (mut values, mut written) = ([0; MAX_CELLS], [None; MAX_CELLS]);
    for (value, &(text, _)) in values.iter_mut().zip(cells) {
        *value = cell_value(text, spec).ok_or(Flaw::Foreign(text))?;
        if let Some(first) = written[usize::from(*value)].replace(text) {
            return Err(Flaw::Twice { first, again: text, is_blank: *value == 0 });
        }
    }
    Ok(Board::new_unchecked(spec.size, values))
}

/// A tile, or 0 for the blank.
fn cell_value(text: &str, spec: Spec) -> Option<u8> {
    let cells = spec.size.cells() as i64;
    if spec.blank.is_some_and(|blank| blank.numbers_tiles_from_zero(spec.size)) {
        return number(text).filter(|n| (0..cells).contains(n)).map(|n| ((n + 1) % cells) as u8);
    }
    let given = spec.blank.and_then(Blank::number).map(i64::from);
    match number(text) {
        Some(tile) if (1..cells).contains(&tile) => Some(tile as u8),
        Some(other) => [Some(-1), Some(0), Some(cells), given].contains(&Some(other)).then_some(0),
        None => tokens::is_blank(text).then_some(0),
    }
}

/// Whether these tokens hold several cells each, as far as can be told without a valid board.
pub(super) fn seem_packed(tokens: &[Token<'_>], size: Size) -> bool {
    let is_cell = |text| {
        number(text).map_or_else(
            || tokens::is_blank(text),
            |n| n <= 2 * size.cells() as i64 && (text.len() != 3 || text.contains('.')),
        )
    };
    let cells = tokens.iter().filter(|token| is_cell(token.text)).count();
    2 * cells < tokens.len()
        || tokens
            .iter()
            .any(|token| token.text.len() + 2 >= size.cells().max(6) && !is_cell(token.text))
}
