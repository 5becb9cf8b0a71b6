//! What one argument, line, grid or field is. Nothing else in the reader asks what is a board.

pub(super) mod among;
mod atom;
mod cells;
mod extent;
mod fault;
mod lexer;
pub(super) mod names;
mod normalize;
mod rewrite;
mod search;

pub(super) use self::atom::is_atomic;
pub(crate) use self::atom::number;
use self::cells::{GridRow, Spelling};
pub(super) use self::extent::Extent;
pub(super) use self::fault::is_one_short_of_a_square;
use self::lexer::{Gap, Token, Tokens};
pub(crate) use self::names::Role;
pub(crate) use self::normalize::normalize;
pub(super) use self::rewrite::may_stand_side_by_side;
pub(super) use self::search::{Boards, Hint, Labelled, by_hints};
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS, Size};
use crate::style::Blank;

/// What is known about the boards before they are read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spec {
    pub(super) size: Option<Size>,
    pub(super) blank: Option<Blank>,
}

impl Spec {
    pub(super) fn sized(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The sizes that a board may have.
    pub(super) fn sizes(self) -> impl Iterator<Item = Size> {
        (4..=MAX_CELLS).flat_map(move |cells| self.shapes(cells))
    }

    /// The sizes that a board of so many cells may have. A square comes first.
    pub(super) fn shapes(self, cells: usize) -> impl Iterator<Item = Size> {
        let is_possible = self.size.is_none_or(|size| size.cells() == cells);
        let side = cells.isqrt();
        let rows = [side].into_iter().chain((2..=cells / 2).filter(move |&rows| rows != side));
        let sizes = rows.take_while(move |_| is_possible).filter_map(move |rows| {
            Size::checked(rows, cells / rows).filter(|size| size.cells() == cells)
        });
        sizes.filter(move |&size| {
            self.size.is_none_or(|known| known == size) && self.check(size).is_ok()
        })
    }

    /// The size to go by where no board shows one.
    pub(super) fn usual_size(self) -> Size {
        let fitting = || self.shapes(9).chain(self.sizes()).next();
        self.size.or_else(fitting).unwrap_or(Size::THREE_BY_THREE)
    }

    fn spelling(self, size: Size) -> Spelling {
        Spelling { size, blank: self.blank }
    }

    /// Refuses a size at which the blank would be a tile.
    pub(super) fn check(self, size: Size) -> Result<()> {
        self.blank.map_or(Ok(()), |blank| blank.check(size))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Boards(Boards),
    /// Boards that show no rows, and read at each of these sizes.
    Ambiguous(Vec<Size>),
    /// Most of a board's tiles, so that someone meant it for one.
    NearMiss,
    /// A few cells, such as a row of a grid, a count or an id.
    Cells,
    /// Words with no number, or with numbers scattered among them.
    Text,
}

/// How near a field comes to a board, which shows what its column is for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Likeness {
    None,
    /// Most of the tiles and no words, as a time, a score or a list of moves may have too.
    Near,
    /// A board of 9 cells or more, but for one that is lost, added or changed.
    OneSlip,
    Board,
}

/// A text, and what it is.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// In its normal form.
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) row: GridRow,
    pub(super) has_words: bool,
    /// What its words say, if it is no board.
    pub(super) label: Option<Label>,
    pub(super) spec: Spec,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Label {
    /// That a board with this role comes next.
    Role(Role),
    /// That starts and goals come next, with this one first.
    Header(Role),
    /// That the goal is a named one, as in `Goal: spiral`.
    Goal(fn(Size) -> Board),
}

impl Reading {
    pub(super) fn of(text: &str, spec: Spec) -> Self {
        let text = normalize(text).into_owned();
        let tokens = lexer::split(&text);
        let (kind, row) = (kind_of(&text, &tokens, spec), GridRow::of(&tokens.cells, spec.size));
        let label = if matches!(kind, Kind::Boards(_)) { None } else { label_of(&tokens.words) };
        Self { has_words: !tokens.words.is_empty(), text, kind, row, label, spec }
    }

    /// A board that has a column for each cell. No cell can run into the next.
    pub(super) fn of_cells(cells: &[impl AsRef<str>], spec: Spec) -> Self {
        let cells: Vec<_> = cells.iter().map(|cell| normalize(cell.as_ref())).collect();
        let token = |text| Token { text, gap: Gap::Comma, ..Token::default() };
        let tokens =
            cells.iter().map(|cell| token(cell.trim().trim_matches(['\'', '"']))).collect();
        let tokens = Tokens { cells: tokens, words: Vec::new() };
        let (kind, row) = (kind_of("", &tokens, spec), GridRow::of(&tokens.cells, spec.size));
        Self { text: cells.join(","), kind, row, has_words: false, label: None, spec }
    }

    fn tokens(&self) -> Vec<Token<'_>> {
        lexer::split(&self.text).cells
    }

    /// Its boards, or why it has none.
    pub(super) fn boards(&self) -> Result<Boards> {
        if let Kind::Boards(boards) = self.kind { Ok(boards) } else { Err(self.fault()) }
    }

    /// Its only board.
    pub(super) fn board(&self) -> Result<Board> {
        let (only, None) = self.boards()? else { return Err(self.fault()) };
        Ok(only.board)
    }

    /// Why it is not one board.
    pub(super) fn fault(&self) -> Error {
        let size = Extent::of(&self.text).check().and_then(|()| self.likely_size());
        let size = size.and_then(|size| self.spec.check(size).map(|()| size));
        let error = match (&self.kind, size) {
            (Kind::Ambiguous(sizes), _) => fault::ambiguous(sizes, &self.text),
            (Kind::Boards(_), _) => fault::two_boards(),
            (_, Ok(size)) => fault::explain(&self.tokens(), self.spec.spelling(size)),
            (_, Err(error)) => error,
        };
        error.showing(&self.text)
    }

    pub(super) fn size(&self) -> Option<Size> {
        if let Kind::Boards((first, _)) = self.kind { Some(first.board.size()) } else { None }
    }

    /// The number of cells in each of its boards, even if their shape is unknown.
    pub(super) fn cells(&self) -> Option<usize> {
        let size =
            if let Kind::Ambiguous(sizes) = &self.kind { Some(sizes[0]) } else { self.size() };
        size.map(Size::cells)
    }

    /// The size that it has or was meant to have, or why there is no such puzzle.
    pub(super) fn likely_size(&self) -> Result<Size> {
        let likely = || Extent::of(&self.text).check().map(|()| fault::likely_size(&self.tokens()));
        self.size().or(self.spec.size).map_or_else(likely, Ok).map_err(|e| e.showing(&self.text))
    }

    /// What to tell a person if only line ends give it a shape, and its cells could as well be a
    /// square's in one list that is wrapped.
    pub(super) fn note_on_shape(&self) -> Option<String> {
        let size = self.size().filter(|size| size.rows() != size.cols() && size.cells() >= 16)?;
        let any_size = Spec { size: None, ..self.spec };
        let square = Self::of(&self.text.replace(['\n', '\r'], " "), any_size).size()?;
        (square != size).then(|| {
            format!("by its line ends, the first board is {size}; if it is {square} in a wrapped list, say so with --size")
        })
    }

    /// Whether it is boards, or was meant to be.
    pub(super) fn is_like_a_board(&self) -> bool {
        !matches!(self.kind, Kind::Cells | Kind::Text)
    }

    pub(super) fn likeness(&self) -> Likeness {
        let (size, row) = (self.spec.usual_size(), &self.row);
        // Ids and counts of four to six digits would often pass for small boards.
        let is_id = self.spec.size.is_none_or(|size| size.cells() > 6)
            && self.text.trim().parse().is_ok_and(|number: u32| number < 1_000_000);
        let has_blank = row.is_packed && !self.text.starts_with("0.")
            || !row.is_packed && row.tiles.len() < row.width;
        let tiles = (1..=size.tiles() as i64).filter(|tile| row.tiles.contains(tile)).count();
        let is_close =
            row.width.abs_diff(size.cells()) <= 1 && tiles + 1 >= size.tiles() && has_blank;
        match self.kind {
            Kind::Boards(_) | Kind::Ambiguous(_) if !is_id => Likeness::Board,
            Kind::NearMiss if self.has_words => Likeness::None,
            Kind::NearMiss if is_close && size.cells() >= 9 => Likeness::OneSlip,
            Kind::NearMiss => Likeness::Near,
            _ => Likeness::None,
        }
    }

    /// Whether a board is anywhere in it, even among others.
    pub(super) fn holds_a_board(&self) -> bool {
        let spelling = self.spec.spelling(self.spec.usual_size());
        self.likeness() >= Likeness::OneSlip
            || search::scan(&self.tokens(), spelling).next().is_some()
    }

    /// Whether it is a row of this width and a remark, as `[7, 0, 8]], device='cuda:0')` is.
    pub(super) fn is_row_with_remark(&self, cols: usize) -> bool {
        let is_title = self.text.trim_start().starts_with(char::is_alphabetic);
        self.row.first_width == cols.max(2) && !is_title && !self.is_like_a_board()
    }

    /// The brackets that it opens, less those that it closes.
    pub(super) fn open_brackets(&self) -> isize {
        let step = |c| isize::from("([{".contains(c)) - isize::from(")]}".contains(c));
        self.text.chars().map(step).sum()
    }
}

fn label_of(words: &[&str]) -> Option<Label> {
    let (last, others) = words.split_last()?;
    match (names::named_goal(last), names::role(words)) {
        (Some(goal), _) if names::role(others) == Some(Role::Goal) => Some(Label::Goal(goal)),
        (_, Some(role)) => Some(Label::Role(role)),
        (_, None) => names::first_in_header(words).map(Label::Header),
    }
}

fn kind_of(text: &str, tokens: &Tokens<'_>, spec: Spec) -> Kind {
    let Tokens { cells, words } = tokens;
    if !cells.iter().any(|token| token.text.contains(|c: char| c.is_ascii_digit())) {
        return Kind::Text;
    }
    let unwrapped = || {
        let list = rewrite::unwrapped(text, spec)?;
        let kind = boards_of(&list, &lexer::split(&list).cells, spec)?;
        matches!(kind, Kind::Boards((first, None)) if is_large_square(first.board.size()))
            .then_some(kind)
    };
    if let Some(kind) = boards_of(text, cells, spec).or_else(unwrapped) {
        return kind;
    }
    // After a word, `0.1428571` is a measurement.
    let is_measurement = |token: &Token<'_>| {
        let is_fraction = token.text.contains('.') && token.text.parse::<f64>().is_ok();
        !words.is_empty() && is_fraction && (token.text.starts_with("0.") || token.text.len() > 11)
    };
    let size = spec.usual_size();
    let others: Vec<_> = cells.iter().copied().filter(|token| !is_measurement(token)).collect();
    let has_board_width = || cells::all(cells, Some(size)).len().abs_diff(size.cells()) <= 1;
    if cells::resemble_a_board(&others, size) || words.is_empty() && has_board_width() {
        Kind::NearMiss
    } else if !words.is_empty() && cells[1..].iter().any(|token| token.gap == Gap::Apart) {
        Kind::Text
    } else {
        Kind::Cells
    }
}

/// The most cells win, since a small board can be a piece of a large one. Of the shapes that so many
/// cells may have, a square wins.
fn boards_of(text: &str, tokens: &[Token<'_>], spec: Spec) -> Option<Kind> {
    let read = |size: Size| {
        let spelling = spec.spelling(size);
        search::boards(tokens, spelling).ok().or_else(|| rewrite::boards(text, spelling))
    };
    if let Some(size) = spec.size {
        return (spec.check(size).is_ok() && cells::have_digits_for(tokens, size.cells()))
            .then(|| read(size))?
            .map(Kind::Boards);
    }
    cells::possible_counts(tokens).find_map(|cells| {
        let mut found = spec.shapes(cells).filter_map(read);
        let (first, size) = found.next().map(|boards| (boards, boards.0.board.size()))?;
        let others = found.take(if size.rows() == size.cols() { 0 } else { usize::MAX });
        let mut sizes: Vec<_> = others.map(|(other, _)| other.board.size()).chain([size]).collect();
        sizes.sort();
        Some(if sizes.len() == 1 { Kind::Boards(first) } else { Kind::Ambiguous(sizes) })
    })
}

/// Whether a list of its cells is long enough to be wrapped, and needs no rows to show its shape.
pub(super) fn is_large_square(size: Size) -> bool {
    size.rows() == size.cols() && size.cells() >= 16
}
