//! Finds a board among whatever else a text holds. Only a near miss of one is not passed over.

use std::ops::Range;

use super::cells::{self, Cell, Spelling, Taken};
use super::lexer::{self, Gap, TOO_MANY, Token};
use super::names::Role;
use super::{Reading, Spec, atom};
use crate::error::{Error, Result};
use crate::puzzle::Board;

/// No board is spread over more text than this.
const LONGEST_BOARD: usize = 1 << 12;

/// A board or a near miss, and where it is in the text.
pub(crate) struct Found {
    pub(crate) span: Range<usize>,
    pub(crate) board: Result<Board>,
    /// What the words before it call it.
    pub(crate) role: Option<Role>,
    pub(in crate::input) is_packed: bool,
}

pub(crate) enum Look {
    Found(Found),
    /// Nothing begins before this offset, and what follows it may go on past the text.
    NothingBefore(usize),
}

/// Where a piece of some text ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    WithinLine,
    Line,
    Input,
}

/// The first board in a piece of normalized text, or a near miss before it. Unless boards `are_packed`,
/// a long number is no near miss: it is a time or a count.
pub(crate) fn first(text: &str, edge: Edge, spec: Spec, are_packed: bool) -> Look {
    let tokens = lexer::split_among_others(text);
    let edge = if tokens.len() >= TOO_MANY { Edge::WithinLine } else { edge };
    let size = spec.usual_size();
    let stretch = Stretch { text, tokens: &tokens, spelling: spec.spelling(size), are_packed };
    // A board, the empty cells at its rows' ends, and a row more to show where it ends.
    let longest = size.cells() + 2 * size.rows() + size.cols() + 2;
    let far = text.char_indices().nth_back(LONGEST_BOARD).map_or(0, |(at, _)| at);
    let is_settled = |at: usize| {
        edge == Edge::Input || at + longest < tokens.len() || stretch.span(at..at + 1).start < far
    };
    let settled = (0..tokens.len()).rfind(|&at| is_settled(at)).map_or(0, |at| at + 1);
    let is_whole = |taken: &Taken| edge != Edge::WithinLine || taken.first < settled;
    let next = (0..tokens.len()).find_map(|first| stretch.board(first));
    let taken = next.filter(is_whole);
    let mut before = 0..taken.map_or(settled, |taken| taken.first);
    let best_reading = |first| {
        let slips = stretch.near_misses(first, next).into_iter();
        slips.map(|slip| stretch.read_again(slip, spec)).min_by_key(|found| found.board.is_err())
    };
    if let Some(found) = before.find_map(best_reading) {
        return Look::Found(found);
    }
    match taken {
        Some(taken) if stretch.is_doubtful(taken) => {
            let around = taken.first.saturating_sub(1)..tokens.len().min(taken.end + 1);
            let error = Error::input("a number beside this board could be one of its cells");
            let error = error.showing(&text[stretch.span(around)]);
            Look::Found(stretch.found(taken.first..taken.end, Err(error)))
        }
        Some(taken) => Look::Found(stretch.found(taken.first..taken.end, Ok(taken.board))),
        None if settled == tokens.len() => Look::NothingBefore(text.len()),
        None => {
            // The lexer needs the frame and the label that begin the line.
            let start = stretch.span(settled..tokens.len()).start;
            let line = line_start(text, start);
            Look::NothingBefore(match (line, settled) {
                (1.., _) => line,
                (0, 1..) => start,
                (0, 0) => text[..far].rfind(' ').unwrap_or(far),
            })
        }
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

struct Stretch<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    spelling: Spelling,
    are_packed: bool,
}

impl Stretch<'_> {
    /// Where these tokens are in the text. An empty cell has no place.
    fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let offset = |text: &str| text.as_ptr().addr() - self.text.as_ptr().addr();
        let mut written =
            self.tokens[tokens].iter().map(|token| token.text).filter(|text| !text.is_empty());
        let Some(first) = written.next() else { return self.text.len()..self.text.len() };
        let last = written.next_back().unwrap_or(first);
        offset(first)..offset(last) + last.len()
    }

    fn found(&self, tokens: Range<usize>, board: Result<Board>) -> Found {
        let role = self.tokens[..=tokens.start].iter().rev().find_map(|token| token.role);
        let is_packed = tokens.len() <= self.spelling.size.rows();
        Found { span: self.span(tokens), board, role, is_packed }
    }

    fn board(&self, first: usize) -> Option<Taken> {
        let taken = self.spelling.take(self.tokens, first)?;
        (!self.is_bullet(first) && !self.is_something_else(first..taken.end)).then_some(taken)
    }

    fn is_something_else(&self, tokens: Range<usize>) -> bool {
        self.numbers_lines(tokens.clone()) || self.is_part_of_a_larger(tokens)
    }

    /// `1 2 3 4 5 6 7 8 9` is no 3x3 board, if `10 11` go on with its tiles. The lines around a board
    /// of one line may have an id or a distance, so there it takes more tiles.
    fn is_part_of_a_larger(&self, own: Range<usize>) -> bool {
        let has_lines = self.tokens[own.start + 1..own.end].iter().any(|t| t.gap == Gap::Line);
        self.goes_on(own.clone(), has_lines, 3) || self.goes_on(own, true, 6)
    }

    /// Whether so many `more` tiles stand next to these, before any number comes again.
    fn goes_on(&self, own: Range<usize>, over_lines: bool, more: i64) -> bool {
        let joins = |&at: &usize| match self.tokens[at].gap {
            Gap::Line => over_lines,
            gap => gap < Gap::Outer,
        };
        let tile = |at: usize| atom::number(self.tokens[at].text);
        let mut tiles: Vec<_> = own.clone().filter_map(tile).collect();
        let mut add = |at| {
            let is_new = tile(at).is_none_or(|tile| !tiles.contains(&tile));
            tiles.extend(tile(at));
            is_new
        };
        (own.end..self.tokens.len()).take_while(joins).all(&mut add);
        (1..=own.start).rev().take_while(joins).all(|at| add(at - 1));
        let cells = self.spelling.size.cells() as i64;
        (cells..cells + more).all(|tile| tiles.contains(&tile))
    }

    /// In `# 1 2 3 4 5 6 7 8 0`, the sign is no blank.
    fn is_bullet(&self, at: usize) -> bool {
        matches!(self.tokens[at].text, "#" | "-" | "*" | "+" | "•" | "%")
            && self.spelling.take(self.tokens, at + 1).is_some_and(|taken| taken.is_flat())
    }

    /// `Step 1` to `Step 9` are not a board with a cell on each line.
    fn numbers_lines(&self, tokens: Range<usize>) -> bool {
        let inner = &self.tokens[tokens.start + 1..tokens.end];
        inner.len() >= self.spelling.size.rows()
            && inner.iter().all(|token| token.gap == Gap::Line)
            && self.text[self.span(tokens)].split(|c: char| !c.is_alphabetic()).any(atom::is_word)
    }

    /// `0,1,2,3,4,5,6,7,8,0` has an id before its board, or a distance after it. A second board right
    /// after the first settles that.
    fn is_doubtful(&self, taken: Taken) -> bool {
        let take = |first| self.spelling.take(self.tokens, first);
        let is_rival = |rival: Taken| rival.end > taken.end && rival.board != taken.board;
        take(taken.first + 1).is_some_and(is_rival) && take(taken.end).is_none()
    }

    /// The runs of tokens from `first` on that are one slip from a board, and don't merely reach into
    /// the `next` from a number that stands before it.
    fn near_misses(&self, first: usize, next: Option<Taken>) -> Vec<Range<usize>> {
        let (size, mut cells, mut slips) = (self.spelling.size, Vec::new(), Vec::new());
        let reach = next.filter(|next| self.is_just_before(first, next));
        let tokens = &self.tokens[first..reach.map_or(self.tokens.len(), |next| next.first)];
        let packings = [false, true].into_iter().take(1 + usize::from(self.are_packed));
        let counts = [size.cells() + 1, size.cells(), size.cells() - 1];
        for (is_packed, count) in packings.flat_map(|packed| counts.map(|count| (packed, count))) {
            let run = first..first + cells::gather(tokens, None, is_packed, count, &mut cells);
            if cells.len() == count
                && self.lack_one_tile_at_most(&cells)
                && (self.stands_apart(run.clone(), &cells, next)
                    || !is_packed && self.is_among_columns(&cells))
                && (!is_packed || self.is_packed_as_boards_are(run.clone()))
                && !self.tokens[first].is_spare
                && !self.is_something_else(run.clone())
            {
                slips.push(run);
            }
        }
        slips.extend(self.is_rounded(first).then_some(first..first + 1));
        slips
    }

    /// A spreadsheet writes a packed board as `2.4E+08`, or with a digit less if it began with 0.
    /// A log's `1.5e+08` and `1E8` are counts.
    fn is_rounded(&self, at: usize) -> bool {
        let (text, cells) = (self.tokens[at].text, self.spelling.size.cells());
        let exponent = text.split_once("E+").and_then(|(_, exponent)| exponent.parse::<u8>().ok());
        self.are_packed
            && exponent.is_some_and(|exponent| (cells - 2..cells).contains(&exponent.into()))
            && atom::is_rounded(text)
    }

    /// Whether no more than a row's cells stand between a token and the board after it.
    fn is_just_before(&self, first: usize, next: &Taken) -> bool {
        let size = self.spelling.size;
        let is_packed = next.end - next.first <= size.rows();
        let between = &self.tokens[first..next.first];
        between.len() <= size.cols()
            && (!is_packed || cells::all(between, Some(size)).len() <= size.cols())
    }

    /// A bit for each tile among these cells, and the lowest for the blank.
    fn values(&self, cells: &[Cell<'_>]) -> u64 {
        let values = cells.iter().filter_map(|(text, _)| self.spelling.value(text, cells));
        values.fold(0, |seen, value| seen | 1 << value)
    }

    /// In a grid, the blank may be a space, and is not lacking then.
    fn lack_one_tile_at_most(&self, cells: &[Cell<'_>]) -> bool {
        let (size, gaps) = (self.spelling.size, || cells[1..].iter().map(|&(_, gap)| gap));
        let lines = 1 + gaps().filter(|&gap| gap == Gap::Line).count();
        let space = u64::from(lines == size.rows() && size.cells() >= 8);
        gaps().all(|gap| gap != Gap::Apart)
            && (self.values(cells) | space).count_ones() as usize + 1
                >= cells.len().max(size.cells())
    }

    /// Whether wider gaps are around these tokens than between their cells, as in `x [1, 2, 3] y`.
    fn stands_apart(&self, run: Range<usize>, cells: &[Cell<'_>], next: Option<Taken>) -> bool {
        let narrowest = cells[1..].iter().map(|&(_, gap)| gap).min().unwrap_or_default();
        [run.start, run.end].into_iter().all(|at| {
            self.tokens[..at].iter().all(|token| token.is_spare)
                || next.is_some_and(|next| next.first == at)
                || self.gap_at(at) > narrowest
        })
    }

    /// In `17,1,2,3,4,5,6,7,7,0,12`, only the blank tells a board from a list of tiles.
    fn is_among_columns(&self, cells: &[Cell<'_>]) -> bool {
        cells.len() == self.spelling.size.cells() && cells.len() >= 9 && self.values(cells) & 1 == 1
    }

    /// In one word, or one for each row. `0.1428573` is a measurement.
    fn is_packed_as_boards_are(&self, run: Range<usize>) -> bool {
        [1, self.spelling.size.rows()].contains(&run.len())
            && !self.tokens[run.start].text.starts_with("0.")
    }

    /// The widest gap between a token and the cell before it.
    fn gap_at(&self, at: usize) -> Gap {
        let is_spare = |token: &&Token<'_>| token.is_spare;
        let first = at - self.tokens[..at].iter().rev().take_while(is_spare).count();
        let last = at + self.tokens[at..].iter().take_while(is_spare).count();
        let around = self.tokens.get(first..=last);
        around.and_then(|tokens| tokens.iter().map(|token| token.gap).max()).unwrap_or(Gap::Apart)
    }

    /// By itself, a near miss may be a board: one that ends a sentence, or has a space for its blank.
    fn read_again(&self, tokens: Range<usize>, spec: Spec) -> Found {
        let Range { mut start, mut end } = self.span(tokens.clone());
        if self.text[start..end].contains(['\n', '\r']) {
            let line_end =
                self.text[end..].find(['\n', '\r']).map_or(self.text.len(), |len| end + len);
            let is_frame = |text: &str| !text.contains(char::is_alphanumeric);
            let line = line_start(self.text, start);
            start = if is_frame(&self.text[line..start]) { line } else { start };
            end = if is_frame(&self.text[end..line_end]) { line_end } else { end };
        }
        let board = Reading::of(&self.text[start..end], spec).board();
        Found { span: start..end, ..self.found(tokens, board) }
    }
}
