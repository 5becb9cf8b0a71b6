//! Says what one argument, line, grid or field is. Nothing else in the reader decides what is a
//! board. The answer is a [`Reading`].
//!
//! | step | for `Goal: 1 2/3 _` | where |
//! |---|---|---|
//! | text to tokens | a word, a colon, two cells, a slash, two cells | `lexer`, `atom` |
//! | tokens to cells and gaps | `1`, space, `2`, slash, `3`, space, `_` | `cells` |
//! | cells to boards, near misses and strays | a 2x2 board, and no stray | `find`, `parser` |
//! | those to a record's boards | that board, as a goal | `strict`, `roles` |
//!
//! `content` runs the last two steps at each size that `size` proposes, and `retry` gives tokens
//! their other meanings if that fails. `explain` and `too_large` write the errors. A scan has
//! `lenient` in place of `strict`.

mod atom;
mod cells;
mod content;
mod explain;
mod find;
pub(super) mod lenient;
mod lexer;
mod parser;
mod retry;
mod roles;
mod row;
pub(super) mod size;
mod strict;
mod too_large;

use std::cell::OnceCell;

pub(super) use self::atom::number;
use self::cells::{CellList, WrittenCell};
pub(super) use self::content::TextContent;
pub(super) use self::explain::unknown_shape;
use self::find::Finder;
pub(super) use self::find::PackedNumbers;
use self::lexer::Gap;
pub(super) use self::lexer::{BoardTokenKind, Lexed};
pub(super) use self::retry::may_stand_side_by_side;
pub(super) use self::roles::{Boards, LabelledBoard, RoleHint, RoleLabel, first_role_by_hints};
use self::row::GridRow;
pub(super) use self::size::BoardSpec;
pub(super) use self::too_large::LargeBoard;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Size};

/// How near a field comes to a board, which shows what its column is for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Likeness {
    None,
    /// Most of the tiles and no words, as a time, a score or a list of moves may have too.
    Near,
    /// A board of 9 cells or more, but for one that is lost, added or changed.
    OneCellOff,
    Board,
}

/// A text, and what it holds.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(super) lexed: Lexed,
    pub(super) content: TextContent,
    /// A text that holds boards is seldom asked for this, so there it is measured on demand.
    row: OnceCell<GridRow>,
    pub(super) has_words: bool,
    /// What its words say, if it holds no board.
    pub(super) label: Option<RoleLabel>,
    pub(super) spec: BoardSpec,
}

impl Reading {
    pub(super) fn of(text: &str, spec: BoardSpec) -> Self {
        Self::new(Lexed::of(text), spec)
    }

    pub(super) fn new(lexed: Lexed, spec: BoardSpec) -> Self {
        let cells = CellList::of(&lexed.text, &lexed.tokens);
        let content = TextContent::of(&lexed, &cells, spec);
        let has_words = !cells.words.is_empty();
        if let TextContent::Boards(_) = content {
            return Self { lexed, content, row: OnceCell::new(), has_words, label: None, spec };
        }
        let row = GridRow::of(&cells.list, spec.size).into();
        let label = RoleLabel::of(&cells.words);
        Self { lexed, content, row, has_words, label, spec }
    }

    /// Reads a board that has a column or a line for each cell.
    pub(super) fn of_cells(cells: &[impl AsRef<str>], spec: BoardSpec) -> Self {
        Self::new(Lexed::of_cells(cells), spec)
    }

    /// Reads the same tokens with another size or blank.
    pub(super) fn with_spec(&self, spec: BoardSpec) -> Self {
        Self::new(self.lexed.clone(), spec)
    }

    /// The normalized text.
    pub(super) fn text(&self) -> &str {
        &self.lexed.text
    }

    pub(super) fn row(&self) -> &GridRow {
        self.row.get_or_init(|| GridRow::of(&self.cell_list().list, self.spec.size))
    }

    fn cell_list(&self) -> CellList<'_> {
        CellList::of(&self.lexed.text, &self.lexed.tokens)
    }

    /// Its boards, or why it has none.
    pub(super) fn boards(&self) -> Result<Boards> {
        if let TextContent::Boards(boards) = self.content { Ok(boards) } else { Err(self.error()) }
    }

    /// Its only board.
    pub(super) fn board(&self) -> Result<Board> {
        let (only, None) = self.boards()? else { return Err(self.error()) };
        Ok(only.board)
    }

    /// Why it is not one board.
    pub(super) fn error(&self) -> Error {
        let size = LargeBoard::of(self.text()).check().and_then(|()| self.likely_size());
        let size = size.and_then(|size| self.spec.check(size).map(|()| size));
        let error = match (&self.content, size) {
            (TextContent::Ambiguous(sizes), _) => unknown_shape(sizes, self.text()),
            (TextContent::Boards(_), _) => explain::two_boards(),
            (_, Ok(size)) => explain::no_board(&self.cell_list(), self.spec.parser(size)),
            (_, Err(error)) => error,
        };
        error.showing(self.text())
    }

    /// The size of its boards, if it has any.
    pub(super) fn size(&self) -> Option<Size> {
        let TextContent::Boards((first, _)) = self.content else { return None };
        Some(first.board.size())
    }

    /// The number of cells in each of its boards, even if their shape is unknown.
    pub(super) fn cell_count(&self) -> Option<usize> {
        match &self.content {
            TextContent::Ambiguous(sizes) => Some(sizes[0].cells()),
            _ => self.size().map(Size::cells),
        }
    }

    /// Whether it holds one board or two, even if their shape is unknown.
    pub(super) fn has_boards(&self) -> bool {
        self.cell_count().is_some()
    }

    /// Whether it holds boards or a near miss.
    pub(super) fn is_like_a_board(&self) -> bool {
        !matches!(self.content, TextContent::FewCells | TextContent::Words)
    }

    /// The size that it has or was meant to have, or why there is no such puzzle.
    pub(super) fn likely_size(&self) -> Result<Size> {
        if let Some(size) = self.size().or(self.spec.size) {
            return Ok(size);
        }
        LargeBoard::of(self.text()).check().map_err(|error| error.showing(self.text()))?;
        let cells = self.cell_list();
        // A large board may be whole, and the error lie in the numbers beside it.
        let large = size::cell_counts(&cells).take_while(|&count| count >= 16);
        let mut shapes = large.filter_map(|count| self.spec.shapes(count).next());
        let whole = shapes.find(|&size| self.finds_a_board(&cells, size));
        Ok(cells.stated_size.or(whole).unwrap_or_else(|| size::intended_size(&cells.list)))
    }

    fn finds_a_board(&self, cells: &CellList<'_>, size: Size) -> bool {
        Finder::new(cells, self.spec.parser(size), PackedNumbers::All).boards().next().is_some()
    }

    pub(super) fn likeness(&self) -> Likeness {
        // Ids and counts of four to six digits would often pass for small boards.
        let is_id = || {
            self.spec.size.is_none_or(|size| size.cells() > 6)
                && self.text().trim().parse().is_ok_and(|number: u32| number < 1_000_000)
        };
        match self.content {
            TextContent::Boards(_) | TextContent::Ambiguous(_) if !is_id() => Likeness::Board,
            TextContent::NearMiss if self.has_words => Likeness::None,
            TextContent::NearMiss if self.is_one_cell_off() => Likeness::OneCellOff,
            TextContent::NearMiss => Likeness::Near,
            _ => Likeness::None,
        }
    }

    fn is_one_cell_off(&self) -> bool {
        let size = self.spec.usual_size();
        let row = self.row();
        let tiles = (1..=size.tiles()).filter(|tile| row.tile_set >> tile & 1 == 1).count();
        // `0.1428573` is a measurement, and `[5,6,8,7,4,1,2,3]` is a list of moves.
        let may_have_blank =
            if row.is_packed { !self.text().starts_with("0.") } else { row.tiles < row.width };
        size.cells() >= 9
            && row.width.abs_diff(size.cells()) <= 1
            && tiles + 1 >= size.tiles()
            && may_have_blank
    }

    /// Whether it is surely meant as a board, even if it is mistyped.
    pub(super) fn is_meant_as_board(&self) -> bool {
        self.likeness() >= Likeness::OneCellOff
    }

    /// Whether a board is anywhere in it, even among other things.
    pub(super) fn contains_a_board(&self) -> bool {
        self.is_meant_as_board() || self.finds_a_board(&self.cell_list(), self.spec.usual_size())
    }

    /// Whether it is a row of this width and a remark, as `[7, 0, 8]], device='cuda:0')` is.
    pub(super) fn is_row_with_remark(&self, cols: usize) -> bool {
        let is_title = self.text().trim_start().starts_with(char::is_alphabetic);
        self.row().first_width == cols.max(2) && !is_title && !self.is_like_a_board()
    }
}

/// The board, if the text is a packed 3x3 board and nothing else, as most fields of a table are.
/// Such a text is one token, so this gives what a [`Reading`] would, without building its lists.
#[inline]
pub(super) fn bare_packed_board(text: &str, spec: BoardSpec) -> Option<Board> {
    lexer::plain_cell_len(text.as_bytes()).filter(|&len| len == text.len())?;
    let size = spec.size.filter(|&size| spec.check(size).is_ok())?;
    Some(spec.parser(size).board_at(&[WrittenCell::new(text, Gap::Space)], 0)?.board)
}
