//! Finds the size for a scan: that of the largest board in the head of the input.

use super::csv;
use crate::error::{Error, Flaw, Result};
use crate::input::board::lenient::ScanHit;
use crate::input::board::size::{self, SizeFit};
use crate::input::board::{BoardSpec, LargeBoard, Reading, TextContent, unknown_shape};
use crate::input::layout::{InputForm, Layout};
use crate::input::options::ReadOptions;
use crate::input::scan::BoardScan;
use crate::input::table::csv::DELIMITERS;
use crate::input::text::{
    Feed, LIMIT, NormalizedLog, Place, ReadResult, Source, Stop, attempt, line_start, lossy,
    normalize,
};
use crate::puzzle::Size;
use crate::remedy::Remedy;

/// The head is the first stretch of this length that holds a board.
const HEAD_LEN: usize = 1 << 15;

/// Two stretches overlap by this much, so that each board is whole in one.
const OVERLAP: usize = 1 << 12;

/// The scan that a stretch of the input calls for.
struct ChosenScan {
    scan: BoardScan,
    /// The offset in the stretch of the board that decided it.
    first_board: usize,
}

pub(super) fn layout(source: &mut Source<'_>, options: &ReadOptions) -> Result<Option<Layout>> {
    if !options.has_goal() && !options.wants_pairs() && !options.wants_starts() {
        let error = Error::input("").remedy(Remedy::Scan, " ignores labels, so it needs ");
        return Err(error
            .remedy(Remedy::Goal, " if all boards are starts, or ")
            .remedy(Remedy::Pairs, " if they go two by two"));
    }
    for at in (0..LIMIT).step_by(HEAD_LEN - OVERLAP) {
        let chosen = source.peek(Place::default(), |feed| {
            let rest = &feed.rest()[at.min(feed.rest().len())..];
            let is_last = feed.is_at_end() && rest.len() <= HEAD_LEN;
            let stretch = &rest[..rest.len().min(HEAD_LEN)];
            scan_for(Feed::new(stretch, Place::default(), is_last), options.spec)
        })?;
        if let Some(ChosenScan { scan, first_board }) = chosen {
            let body = source.peek(Place::default(), |feed| {
                past_header(feed, at + first_board, scan, options)
            })?;
            let form = InputForm::Scan { scan, pairs: options.wants_pairs() };
            return Ok(Some(Layout::new(form, body)));
        } else if source.at_end && source.buffer.len() <= at + HEAD_LEN {
            break;
        }
    }
    if source.at_end && source.buffer.trim_ascii().is_empty() {
        return Ok(None);
    }
    LargeBoard::of(&normalize(&lossy(&source.buffer))).check()?;
    Err(no_board(options.spec, source.at_end))
}

/// Where the scan begins. The header `0,1,2,…` that pandas writes would pass for the first board,
/// which is at the offset `first_board`.
fn past_header(
    feed: Feed<'_>,
    first_board: usize,
    scan: BoardScan,
    options: &ReadOptions,
) -> ReadResult<Place> {
    let mut after = feed.cut_short();
    after.take(line_start(feed.rest(), first_board));
    let lines = after.place.lines;
    let line = attempt(after.line())?.flatten().unwrap_or_default();
    let counts_up = csv::may_number_columns(&line, scan.spec.usual_size().cells());
    // A contest's pairs have spaces between their cells, and a header would leave a board over.
    let may_be_table = line.contains(DELIMITERS) || !options.wants_pairs();
    match options.header {
        None if counts_up && may_be_table && scan.all(after).next().is_some() => {
            Err(csv::board_or_header().showing(&line).below(lines).into())
        }
        Some(true) if counts_up => Ok(after.place),
        Some(true) => {
            let mut after_first_line = feed.cut_short();
            attempt(after_first_line.line())?;
            Ok(after_first_line.place)
        }
        _ => Ok(feed.place),
    }
}

fn no_board(spec: BoardSpec, is_whole_input: bool) -> Error {
    let within = if is_whole_input { "this text" } else { "the first 1 MiB, which is the limit" };
    let error = match spec.size {
        Some(size) => Error::input(format!("there is no {size} board in {within}")),
        None => Error::input(format!("there is no board in {within}"))
            .adding("a board of under 9 cells that looks like a number needs ")
            .remedy(Remedy::Size, ""),
    };
    error.with_flaw(Flaw::NoBoard)
}

/// The scan for a stretch of the input, if it holds a board.
fn scan_for(stretch: Feed<'_>, spec: BoardSpec) -> ReadResult<Option<ChosenScan>> {
    let is_whole = stretch.is_at_end() || stretch.rest().len() == HEAD_LEN;
    // With a size, the first board on an open pipe is answered at once.
    if (is_whole || spec.size.is_some())
        && let Some(chosen) = scan_for_largest(stretch, spec)?
    {
        return Ok(Some(chosen));
    } else if !is_whole {
        return Err(Stop::More);
    }
    // Where the only board is mistyped, its error says more than that there is none.
    let scan = BoardScan::new(spec.sized(spec.usual_size()));
    let mistyped = if stretch.is_at_end() { scan.all(stretch).next() } else { None };
    Ok(mistyped.map(|hit| ChosenScan { scan, first_board: hit.span.start }))
}

/// Whether a scan would find a board in the head of this text.
pub(super) fn finds_a_board(text: &[u8], spec: BoardSpec) -> bool {
    let head = Feed::new(&text[..text.len().min(HEAD_LEN)], Place::default(), true);
    !matches!(scan_for_largest(head, spec), Ok(None))
}

/// The scan that finds the boards with the most cells, and keeps to the spelling of the first.
fn scan_for_largest(head: Feed<'_>, spec: BoardSpec) -> Result<Option<ChosenScan>> {
    let counts: Vec<_> = match spec.size {
        Some(size) => vec![size.cells()],
        None => size::cell_counts_in_log(&NormalizedLog::of(head.rest()).text).collect(),
    };
    for cells in counts {
        let Some(SizeFit { found, sizes }) = spec.fit(cells, |size| first_board(head, spec, size))
        else {
            continue;
        };
        // A scan finds a wrapped list at any shape. Strict reading tells which shape its text shows.
        let board = Reading::of(&lossy(&head.rest()[found.span.clone()]), spec);
        let sizes = match (board.size(), &board.content) {
            (Some(shown), _) if shown.cells() == cells => vec![shown],
            (_, TextContent::Ambiguous(shapes)) if board.text().contains('\n') => shapes.clone(),
            _ => sizes,
        };
        if let [size] = sizes[..] {
            let scan = BoardScan { spec: spec.sized(size), packed_numbers: found.packed_numbers };
            return Ok(Some(ChosenScan { scan, first_board: found.span.start }));
        }
        // `9,1,2,3,4,5,6,7,8,0` is a 3x3 board after its id, and no 2x5 or 5x2.
        if !size::is_square_number(cells - 1) {
            let mut before = head;
            before.take(found.span.start);
            let error = unknown_shape(&sizes, board.text()).showing(board.text());
            return Err(error.below(before.place.lines));
        }
    }
    Ok(None)
}

/// The first board of this size. Unless the size was given, a few small numbers in a row don't count,
/// since they are often a small board by chance.
fn first_board(head: Feed<'_>, spec: BoardSpec, size: Size) -> Option<ScanHit> {
    let is_beyond_chance = spec.size.is_some() || size.cells() >= 9;
    let mut hits = BoardScan::new(spec.sized(size)).all(head);
    hits.find(|hit| hit.board.is_ok() && (is_beyond_chance || !hit.may_be_chance))
}
