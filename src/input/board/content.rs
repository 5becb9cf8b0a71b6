//! What a text holds: boards, a near miss, a few cells, or words.

use std::borrow::Cow;

use super::cells::{self, CellList, Unpacked, WrittenCell};
use super::lexer::{BoardToken, BoardTokenKind, Gap, Lexed};
use super::roles::Boards;
use super::size::{self, BoardSpec, SizeFit, is_large_square};
use super::{retry, strict};
use crate::puzzle::Size;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TextContent {
    Boards(Boards),
    /// Boards that can be read at each of these sizes, such as `412503`.
    Ambiguous(Vec<Size>),
    /// Most of a board's tiles, so that someone meant it for one.
    NearMiss,
    /// A few cells, such as a row of a grid, a count or an id.
    FewCells,
    /// Words with no number, or with numbers scattered among them.
    Words,
}

impl TextContent {
    pub(super) fn of(lexed: &Lexed, cells: &CellList<'_>, spec: BoardSpec) -> Self {
        let CellList { list, words, .. } = cells;
        if !list.iter().any(|cell| cell.text.bytes().any(|byte| byte.is_ascii_digit())) {
            Self::Words
        } else if let Some(boards) = boards_at_any_wrapping(lexed, cells, spec) {
            boards
        } else if is_near_miss(cells, spec.usual_size()) {
            Self::NearMiss
        } else if !words.is_empty() && list[1..].iter().any(|cell| cell.gap == Gap::Word) {
            Self::Words
        } else {
            Self::FewCells
        }
    }
}

/// Whether cells that are no board have most of one's tiles, or about as many cells and no words.
fn is_near_miss(cells: &CellList<'_>, size: Size) -> bool {
    let has_words = !cells.words.is_empty();
    // In `Score: 0.1428571`, the digits are no tiles.
    let is_measurement = |cell: &WrittenCell<'_>| {
        let is_fraction = || cell.text.contains('.') && cell.text.parse::<f64>().is_ok();
        (cell.text.starts_with("0.") || cell.text.len() > 11) && is_fraction()
    };
    let mut others = Cow::from(&cells.list[..]);
    if has_words && others.iter().any(is_measurement) {
        others.to_mut().retain(|cell| !is_measurement(cell));
    }
    let has_board_length = || {
        cells.text.len() + 1 >= size.cells()
            && Unpacked::by_looks(&cells.list, Some(size)).count().abs_diff(size.cells()) <= 1
    };
    cells::resemble_a_board(&others, size) || !has_words && has_board_length()
}

/// The lines of a text may be a grid's rows, or one long list that is wrapped, as NumPy prints 25
/// cells or more. Two lines of 8 cells could be either, and so are ambiguous.
fn boards_at_any_wrapping(
    lexed: &Lexed,
    cells: &CellList<'_>,
    spec: BoardSpec,
) -> Option<TextContent> {
    let Lexed { text, tokens } = lexed;
    let as_rows = boards_of(tokens, cells, spec);
    let has_lines = || cells.list.iter().skip(1).any(|cell| cell.gap == Gap::Line);
    if as_rows.is_some() && spec.size.is_some() || !has_lines() {
        return as_rows;
    }
    let tokens: Vec<_> =
        tokens.iter().filter(|token| token.kind != BoardTokenKind::LineEnd).cloned().collect();
    let unwrapped = CellList::of(text, &tokens);
    match as_rows {
        Some(TextContent::Boards((first, _))) => {
            let size = first.board.size();
            let square = spec.shapes(size.cells()).next().filter(|&other| is_large_square(other));
            let mut inner_cells = unwrapped.list.iter().take(size.cells() - 1).skip(2);
            let shows_rows_without_lines = inner_cells.any(|cell| cell.gap > Gap::Tab);
            let rival = square.filter(|&square| square != size && !shows_rows_without_lines);
            rival.map(|square| TextContent::Ambiguous(vec![size, square])).or(as_rows)
        }
        Some(_) => as_rows,
        None => {
            // Without a size, only its brackets show that the lines are no rows.
            let is_one_list = || text.matches('[').count() == 1 && text.matches(']').count() == 1;
            if !spec.size.map_or_else(is_one_list, is_large_square) {
                return None;
            }
            boards_of(&tokens, &unwrapped, spec).filter(|content| match content {
                TextContent::Boards((only, None)) => is_large_square(only.board.size()),
                _ => false,
            })
        }
    }
}

/// The boards in some cells, at the size that is known or can be inferred.
fn boards_of(tokens: &[BoardToken], cells: &CellList<'_>, spec: BoardSpec) -> Option<TextContent> {
    let read = |size: Size| {
        let parser = spec.parser(size);
        strict::boards(cells, parser).ok().or_else(|| retry::boards(cells.text, tokens, parser))
    };
    if let Some(size) = spec.size {
        let is_possible = size::has_digits_for(cells, size.cells()) && spec.check(size).is_ok();
        return if is_possible { read(size).map(TextContent::Boards) } else { None };
    }
    let SizeFit { found, sizes } =
        size::cell_counts(cells).find_map(|count| spec.fit(count, read))?;
    Some(if sizes.len() == 1 { TextContent::Boards(found) } else { TextContent::Ambiguous(sizes) })
}
