//! The board finder. It goes through a text's cells, and says of each what it is part of: a board, a
//! near miss of one, or neither, which makes it a *stray*.
//!
//! A near miss is a board with one cell lost, added or changed. Strict reading refuses a stray that
//! could matter. Lenient reading passes over strays, and refuses only a near miss.

use std::ops::Range;

use super::atom::{self, CellValue};
use super::cells::{CellList, Unpacked, WrittenCell};
use super::lexer::Gap;
use super::parser::{BoardParser, ParsedBoard};
use crate::input::text::is_digits;

/// The cells on each side of a board that are searched for the rest of a larger one.
const REACH: usize = 128;

pub(super) enum Finding {
    Board(ParsedBoard),
    /// Each way to delimit the cells of a near miss. There is at least one.
    NearMiss(Vec<Range<usize>>),
    Stray,
}

/// Which numbers may be packed boards. In a log, the others are counts, times and measurements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PackedNumbers {
    None,
    /// Such as `123456708`.
    Whole,
    /// Also `1234567.8`.
    All,
}

impl PackedNumbers {
    /// The least setting under which these packed cells are a board. It is `None` if they don't
    /// look like numbers, as `123/456/708` and `1234567x8` don't.
    pub(super) fn needed_for(cells: &[WrittenCell<'_>]) -> Self {
        let kind_of_number = |cell: &WrittenCell<'_>| match cell.text.split_once('.') {
            None => (cell.is_optional || is_digits(cell.text)).then_some(Self::Whole),
            Some((whole, fraction)) => {
                // A measurement may have its unit attached, as `7.123456s` does.
                let fraction = fraction.trim_end_matches(char::is_alphabetic);
                (is_digits(whole) && is_digits(fraction)).then_some(Self::All)
            }
        };
        if cells[1..].iter().any(|cell| cell.gap > Gap::Tab) {
            return Self::None;
        }
        let most = cells.iter().try_fold(Self::Whole, |most, c| Some(most.max(kind_of_number(c)?)));
        most.unwrap_or(Self::None)
    }
}

/// An iterator over what is in some cells, from left to right, each with its first cell's index.
pub(super) struct Finder<'c, 'a> {
    cells: &'c CellList<'a>,
    parser: BoardParser,
    packed_numbers: PackedNumbers,
    at: usize,
    /// The first board from `at` on, once it has been looked for.
    next_board: Option<Option<ParsedBoard>>,
}

impl Iterator for Finder<'_, '_> {
    type Item = (usize, Finding);

    fn next(&mut self) -> Option<(usize, Finding)> {
        let first = self.at;
        self.cells.list.get(first)?;
        let next_board = self.next_board.take().unwrap_or_else(|| self.board_from(first));
        if let Some(board) = next_board.filter(|board| board.first == first) {
            self.at = board.end;
            return Some((first, Finding::Board(board)));
        }
        self.at += 1;
        self.next_board = Some(next_board);
        let misses = self.near_misses(first, next_board.as_ref());
        Some((first, if misses.is_empty() { Finding::Stray } else { Finding::NearMiss(misses) }))
    }
}

impl<'c, 'a> Finder<'c, 'a> {
    pub(super) fn new(
        cells: &'c CellList<'a>,
        parser: BoardParser,
        packed_numbers: PackedNumbers,
    ) -> Self {
        Self { cells, parser, packed_numbers, at: 0, next_board: None }
    }

    /// Only the boards, which spares the search for near misses.
    pub(super) fn boards(self) -> impl Iterator<Item = ParsedBoard> {
        let mut at = self.at;
        std::iter::from_fn(move || {
            let board = self.board_from(at)?;
            at = board.end;
            Some(board)
        })
    }

    /// Whether the board could as well begin one cell later. `0,1,2,3,4,5,6,7,8,0` has an id before
    /// its board, or a distance after it. A second board right after the first settles that.
    pub(super) fn could_begin_later(&self, found: ParsedBoard) -> bool {
        let board_at = |first| self.parser.board_at(self.list(), first);
        let is_rival = |rival: ParsedBoard| rival.end > found.end && rival.board != found.board;
        let optional_cells =
            self.list()[found.first..].iter().take_while(|c| c.is_optional).count();
        board_at(found.first + optional_cells + 1).is_some_and(is_rival)
            && board_at(found.end).is_none()
    }

    fn list(&self) -> &'c [WrittenCell<'a>] {
        &self.cells.list
    }

    fn board_from(&self, first: usize) -> Option<ParsedBoard> {
        let mut candidates = (first..self.list().len()).filter(|&at| !self.is_cut_short(at));
        candidates.find_map(|at| self.board_at(at))
    }

    /// Whether a word follows a cell that is too short for a board, as in `step 7 loss`. Most cells
    /// of a log are such, and neither a board nor a near miss can begin there.
    fn is_cut_short(&self, at: usize) -> bool {
        self.list().get(at + 1).is_some_and(|next| next.gap == Gap::Word)
            && self.list()[at].text.len() + 1 < self.parser.size.cells()
    }

    /// The board that begins at this cell, unless what is around it shows that it is none.
    fn board_at(&self, first: usize) -> Option<ParsedBoard> {
        let found = self.parser.board_at(self.list(), first)?;
        let own = first..found.end;
        let is_no_board = found.is_packed() && self.is_just_a_number(own.clone())
            || self.is_mark_before_a_board(first)
            || self.is_piece_of_a_wider_grid(found)
            || self.numbers_lines(own.clone())
            || self.is_piece_of_a_larger_board(own);
        (!is_no_board).then_some(found)
    }

    /// In a log of bracketed boards, `3.1426587` is a measurement.
    fn is_just_a_number(&self, own: Range<usize>) -> bool {
        self.packed_numbers != PackedNumbers::All
            && PackedNumbers::needed_for(&self.list()[own]) > self.packed_numbers
    }

    /// In `INFO 7 - 1 2 3 4 5 6 7 8 0` and `# 1 2 3 4 5 6 7 8 0`, the mark before the board is no blank.
    fn is_mark_before_a_board(&self, at: usize) -> bool {
        let text = self.list()[at].text;
        (atom::is_bullet(text) || matches!(text, "#" | "%"))
            && self.parser.board_at(self.list(), at + 1).is_some_and(|next| next.is_flat())
    }

    /// The end of one line and the start of the next are no grid, if both lines go on. With more
    /// rows, one in the middle is a whole line, which shows that the grid is no wider.
    fn is_piece_of_a_wider_grid(&self, found: ParsedBoard) -> bool {
        let joins = |at: usize| self.list().get(at).is_some_and(|c| c.gap <= found.within_rows);
        let spans_two_lines = found.between_rows == Gap::Line && self.parser.size.rows() == 2;
        spans_two_lines && found.first > 0 && joins(found.first) && joins(found.end)
    }

    /// The lines `Step 1` to `Step 9` are not a board with a cell on each line, and in indented
    /// JSON, `"cols": 3,` is not the first cell of the `"tiles"` under it.
    fn numbers_lines(&self, own: Range<usize>) -> bool {
        let after_first = own.filter(|&at| !self.list()[at].is_optional).skip(1);
        after_first.clone().all(|at| self.list()[at].gap == Gap::Line)
            && after_first.clone().count() >= self.parser.size.rows()
            && after_first.into_iter().any(|at| !self.cells.words_before(at).is_empty())
    }

    /// `1 2 3 4 5 6 7 8 9` is no 3x3 board, if `10 11` go on with its tiles. The lines around a board
    /// of one line may have an id or a distance, so there it takes more tiles.
    fn is_piece_of_a_larger_board(&self, own: Range<usize>) -> bool {
        let list = self.list();
        let next_tile = CellValue::Number(self.parser.size.cells() as i32 + 1);
        let near = &list[own.start.saturating_sub(REACH)..list.len().min(own.end + REACH)];
        if !near.iter().any(|cell| cell.value == next_tile) {
            return false;
        }
        let has_lines = list[own.start + 1..own.end].iter().any(|cell| cell.gap == Gap::Line);
        self.higher_tiles_beside(own.clone(), has_lines) >= 3
            || self.higher_tiles_beside(own, true) >= 6
    }

    /// How far the cells next to these go on counting past the board's tiles, before any number
    /// comes again.
    fn higher_tiles_beside(&self, own: Range<usize>, over_lines: bool) -> u32 {
        let list = self.list();
        let joins = |&at: &usize| match list[at].gap {
            Gap::Line => over_lines,
            gap => gap < Gap::OuterBracket,
        };
        let mut tiles = list[own.clone()].iter().fold(0, |tiles, cell| tiles | cell.bit());
        let mut add_if_new = |at: usize| {
            let is_new = tiles & list[at].bit() == 0;
            tiles |= list[at].bit();
            is_new
        };
        (own.end..list.len()).take(REACH).take_while(joins).all(&mut add_if_new);
        (1..=own.start).rev().take(REACH).take_while(joins).all(|at| add_if_new(at - 1));
        (tiles >> self.parser.size.cells()).trailing_ones()
    }

    /// The near misses that begin at the cell `first`: spaced before packed, and longest first.
    fn near_misses(&self, first: usize, next_board: Option<&ParsedBoard>) -> Vec<Range<usize>> {
        let mut misses = Vec::new();
        if self.is_rounded(first) {
            misses.push(first..first + 1);
        } else if self.list()[first].is_optional || self.is_cut_short(first) {
            return misses;
        }
        // A number before a board, and most of that board, are no near miss.
        let limit = next_board.filter(|next| self.is_just_before(first, next));
        let cells = &self.list()[first..limit.map_or(self.list().len(), |next| next.first)];
        // Each run that is found goes before those found earlier.
        for is_packed in [true, false] {
            let parser =
                if is_packed { self.parser.for_packed(cells.first()) } else { self.parser };
            let mut unpacked = Unpacked::new(cells, is_packed, None);
            let mut run = NearMissRun { is_packed, ..NearMissRun::default() };
            while run.cells <= parser.size.cells()
                && let Some(cell) = unpacked.next()
                && run.extend(&cell, parser)
            {
                let Some(used) = unpacked.used() else { continue };
                let own = first..first + used;
                if run.is_one_cell_off(parser) && self.is_meant_as_board(&own, &run, next_board) {
                    misses.insert(0, own);
                }
            }
        }
        misses
    }

    /// Whether no more than a row's cells stand between a cell and the board after it.
    fn is_just_before(&self, first: usize, next: &ParsedBoard) -> bool {
        let size = self.parser.size;
        let between = &self.list()[first..next.first];
        let unpacked = || Unpacked::by_looks(between, Some(size)).count();
        between.len() <= size.cols() && (!next.is_packed() || unpacked() <= size.cols())
    }

    /// Whether cells with nearly a board's tiles are also written as a board would be.
    fn is_meant_as_board(
        &self,
        own: &Range<usize>,
        run: &NearMissRun,
        next_board: Option<&ParsedBoard>,
    ) -> bool {
        let size = self.parser.size;
        // Wider gaps are around the cells than between them, as in `x [1, 2, 3] y`.
        let is_set_apart = [own.start, own.end].into_iter().all(|at| {
            next_board.is_some_and(|next| next.first == at)
                || Some(self.cells.gap_at(at)) > run.narrowest_gap
        });
        let looks_like_a_board = if run.is_packed {
            let is_one_word_or_rows = [1, size.rows()].contains(&own.len());
            let is_measurement =
                self.list()[own.start].text.starts_with("0.") || self.is_just_a_number(own.clone());
            is_set_apart && is_one_word_or_rows && !is_measurement
        } else {
            // In `17,1,2,3,4,5,6,7,7,0,12`, only the blank tells a board from a list of tiles.
            let has_blank = run.values & 1 == 1;
            is_set_apart || run.cells == size.cells() && run.cells >= 9 && has_blank
        };
        looks_like_a_board
            && !self.numbers_lines(own.clone())
            && !self.is_piece_of_a_larger_board(own.clone())
    }

    /// A spreadsheet writes a packed board as `2.4E+08`, or with a digit less if it began with 0.
    /// A log's `1.5e+08` and `1E8` are counts.
    fn is_rounded(&self, at: usize) -> bool {
        let text = self.list()[at].text;
        let cells = self.parser.size.cells();
        let exponent = || text.split_once("E+")?.1.parse::<usize>().ok();
        self.packed_numbers != PackedNumbers::None
            && atom::is_rounded(text)
            && exponent().is_some_and(|exponent| (cells - 2..cells).contains(&exponent))
    }
}

/// Consecutive cells, for as long as they may be a near miss.
#[derive(Default)]
struct NearMissRun {
    is_packed: bool,
    cells: usize,
    /// A bit for each tile among them, and the lowest for the blank.
    values: u64,
    line_ends: usize,
    narrowest_gap: Option<Gap>,
}

impl NearMissRun {
    /// Adds a cell. Returns false once no further cells could make this a near miss.
    fn extend(&mut self, cell: &WrittenCell<'_>, parser: BoardParser) -> bool {
        if self.cells > 0 {
            if cell.gap == Gap::Word {
                return false;
            }
            self.line_ends += usize::from(cell.gap == Gap::Line);
            self.narrowest_gap = Some(self.narrowest_gap.map_or(cell.gap, |gap| gap.min(cell.gap)));
        }
        self.cells += 1;
        self.values |= parser.value(cell).map_or(0, |value| 1 << value);
        self.values.count_ones() as usize + 2 >= self.cells
    }

    /// Whether one cell is lost, added or changed. In a grid, the blank may be a space, and is not
    /// lost then.
    fn is_one_cell_off(&self, parser: BoardParser) -> bool {
        let size = parser.size;
        let may_have_space = self.line_ends + 1 == size.rows() && size.cells() >= 8;
        let distinct = (self.values | u64::from(may_have_space)).count_ones() as usize;
        self.cells + 1 >= size.cells() && distinct + 1 >= self.cells.max(size.cells())
    }
}
