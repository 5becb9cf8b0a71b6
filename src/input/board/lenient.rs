//! Lenient reading: the first board or near miss in a window of a log, whatever stands around it.

use std::ops::Range;

use super::cells::CellList;
use super::find::{Finder, Finding, PackedNumbers};
use super::lexer::Gap;
use super::parser::ParsedBoard;
use super::{BoardSpec, Reading};
use crate::error::{Error, Result};
use crate::input::text::line_start;
use crate::puzzle::{Board, Size};

/// No board is spread over more text than this.
const LONGEST_BOARD: usize = 1 << 12;

/// A board or a near miss, and where it is in the text.
pub(crate) struct ScanHit {
    pub(crate) span: Range<usize>,
    pub(crate) board: Result<Board>,
    /// The numbers that may be boards, in a text that spells its boards like this one.
    pub(in crate::input) packed_numbers: PackedNumbers,
    /// Whether it could as well be a number, or a few numbers in a longer row of them.
    pub(in crate::input) may_be_chance: bool,
}

pub(crate) enum WindowResult {
    Hit(ScanHit),
    /// Nothing begins before this offset. What follows it may go on past the window.
    NothingBefore(usize),
}

/// Where a window ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WindowEnd {
    WithinLine,
    Line,
    Input,
}

/// The first board in a window of normalized text, or a near miss before it.
pub(crate) fn first(
    text: &str,
    end: WindowEnd,
    spec: BoardSpec,
    packed_numbers: PackedNumbers,
) -> WindowResult {
    let cells = CellList::of_log(text);
    let size = spec.usual_size();
    let settled = if end == WindowEnd::Input { cells.list.len() } else { settled(&cells, size) };
    let mut finder = Finder::new(&cells, spec.parser(size), packed_numbers);
    let mut near_miss = None;
    while let Some((first, finding)) = finder.next() {
        match finding {
            Finding::Board(found) if first < settled || end != WindowEnd::WithinLine => {
                return WindowResult::Hit(near_miss.unwrap_or_else(|| hit(&cells, &finder, found)));
            }
            Finding::Board(_) => break,
            Finding::NearMiss(runs) if near_miss.is_none() => {
                let hits = runs.into_iter().map(|run| read_by_itself(&cells, run, spec));
                let best = hits.min_by_key(|hit| hit.board.is_err()).expect("there is a run");
                if first < settled {
                    return WindowResult::Hit(best);
                }
                near_miss = Some(best);
            }
            Finding::NearMiss(_) | Finding::Stray => {}
        }
    }
    WindowResult::NothingBefore(resume_at(&cells, settled))
}

/// The number of cells that are settled: no text after the window can change what begins at them.
fn settled(cells: &CellList<'_>, size: Size) -> usize {
    let count = cells.list.len();
    // This is a board, the empty cells at its rows' ends, and a row more to show where it ends.
    let longest = size.cells() + 2 * size.rows() + size.cols() + 2;
    let far = far_from_end(cells.text);
    let is_settled = |at: usize| {
        at + longest < count
            || cells.list.get(at + 1).is_some_and(|next| next.gap == Gap::Word)
            || cells.span(at..at + 1).start < far
    };
    (0..count).rfind(|&at| is_settled(at)).map_or(0, |at| at + 1)
}

/// The offset before which no board can begin and reach the text's end.
fn far_from_end(text: &str) -> usize {
    let far = text.len().saturating_sub(LONGEST_BOARD);
    (0..=far).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// Where the next window begins. That is the start of a line if possible, since the lexer goes by
/// a line's label and style.
fn resume_at(cells: &CellList<'_>, settled: usize) -> usize {
    let text = cells.text;
    if settled == cells.list.len() {
        return text.len();
    }
    let unsettled = cells.span(settled..cells.list.len()).start;
    let line = line_start(text.as_bytes(), unsettled);
    if line > 0 {
        line
    } else if settled > 0 {
        // Without its opening bracket, the cell of `np.int64(1)` would number a list.
        text[..unsettled].trim_end_matches('(').len()
    } else {
        let far = far_from_end(text);
        text[..far].rfind(' ').unwrap_or(far)
    }
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\n', '\r']).map_or(text.len(), |len| at + len)
}

/// Whether the text beside a board is at most a frame.
fn is_margin(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

fn hit(cells: &CellList<'_>, finder: &Finder<'_, '_>, found: ParsedBoard) -> ScanHit {
    let span = cells.span(found.first..found.end);
    let packed_numbers = if !found.is_packed() {
        PackedNumbers::None
    } else if cells.text[span.clone()].contains('.') {
        PackedNumbers::All
    } else {
        PackedNumbers::Whole
    };
    let board = if finder.could_begin_later(found) {
        let around = found.first.saturating_sub(1)..cells.list.len().min(found.end + 1);
        let error = Error::input("a number beside this board could be one of its cells");
        Err(error.showing(&cells.text[cells.span(around)]))
    } else {
        Ok(found.board)
    };
    ScanHit { span, board, packed_numbers, may_be_chance: may_be_chance(cells, found) }
}

/// Whether a board could as well be a number among other things, as in `step 1230`, or part of a
/// longer row of numbers, as in `7 12 30 45 9`.
fn may_be_chance(cells: &CellList<'_>, found: ParsedBoard) -> bool {
    let own = found.first..found.end;
    let row_goes_on =
        || [own.start, own.end].into_iter().any(|at| cells.gap_at(at) <= found.between_rows);
    if !found.is_packed() {
        found.board.size().cells() == 4 && found.is_flat() && row_goes_on()
    } else if PackedNumbers::needed_for(&cells.list[own.clone()]) == PackedNumbers::None {
        false
    } else if found.is_flat() {
        let span = cells.span(own);
        let line = line_start(cells.text.as_bytes(), span.start)..line_end(cells.text, span.end);
        !is_margin(&cells.text[line.start..span.start])
            || !is_margin(&cells.text[span.end..line.end])
    } else {
        row_goes_on()
    }
}

/// Reads a near miss strictly, which gives its error. It may even be a board: one that ends a
/// sentence, or has a space for its blank.
fn read_by_itself(cells: &CellList<'_>, own: Range<usize>, spec: BoardSpec) -> ScanHit {
    let text = cells.text;
    let is_packed = own.len() <= spec.usual_size().rows();
    let mut span = cells.span(own);
    // A grid's frame and margins show its columns, so they are read with it.
    if text[span.clone()].contains(['\n', '\r']) {
        let start = line_start(text.as_bytes(), span.start);
        let end = line_end(text, span.end);
        if is_margin(&text[start..span.start]) {
            span.start = start;
        }
        if is_margin(&text[span.end..end]) {
            span.end = end;
        }
    }
    let board = Reading::of(&text[span.clone()], spec).board();
    let packed_numbers = if is_packed { PackedNumbers::Whole } else { PackedNumbers::None };
    ScanHit { span, board, packed_numbers, may_be_chance: is_packed }
}
