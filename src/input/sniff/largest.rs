//! Finds the size for a scan, which is the largest in the head of the input.

use crate::error::{Error, Flaw, Result};
use crate::input::board::{Extent, Reading, Spec, normalize};
use crate::input::finder::Finder;
use crate::input::layout::{Form, Layout};
use crate::input::options::ReadOptions;
use crate::input::text::{Feed, LIMIT, Place, Scan, Source, Stop, lossy};
use crate::puzzle::MAX_CELLS;
use crate::remedy::Remedy;

/// The head is the first stretch of this length that holds a board.
const HEAD_LEN: usize = 1 << 15;

/// A finder, and what to tell a person about its size.
type Choice = (Finder, Option<String>);

pub(super) fn layout(source: &mut Source<'_>, options: &ReadOptions) -> Result<Option<Layout>> {
    if !options.has_goal() && !options.pairs && !options.starts {
        let error = Error::input("").remedy(Remedy::Scan, " ignores labels, so it needs ");
        return Err(error
            .remedy(Remedy::Goal, " if all boards are starts, or ")
            .remedy(Remedy::Pairs, " if they go two by two"));
    }
    let mut has_text = false;
    // The stretches overlap, so that each board is whole in one.
    for at in (0..LIMIT).step_by(HEAD_LEN / 2) {
        let (finder, is_last) = source.peek(Place::default(), |feed| {
            let rest = &feed.rest()[at.min(feed.rest().len())..];
            let (head, is_last) =
                (&rest[..rest.len().min(HEAD_LEN)], feed.is_at_end() && rest.len() <= HEAD_LEN);
            has_text |= !head.trim_ascii().is_empty();
            finder_for(Feed::new(head, Place::default(), is_last), options.spec)
                .map(|finder| (finder, is_last))
        })?;
        if let Some((finder, note)) = finder {
            let form = Form::Scan { finder, pairs: options.pairs };
            return Ok(Some(Layout {
                notes: Vec::from_iter(note),
                ..Layout::new(form, Place::default())
            }));
        } else if is_last && !has_text {
            return Ok(None);
        } else if is_last {
            break;
        }
    }
    Extent::of(&normalize(&lossy(&source.buffer))).check()?;
    let of_size = options.spec.size.map(|size| format!("{size} ")).unwrap_or_default();
    let within = if source.at_end { "this text" } else { "the first 1 MiB, which is the limit" };
    Err(Error::input(format!("there is no {of_size}board in {within}")).with_flaw(Flaw::NoBoard))
}

fn finder_for(head: Feed<'_>, spec: Spec) -> Scan<Option<Choice>> {
    let is_whole = head.is_at_end() || head.rest().len() == HEAD_LEN;
    // With a size, the first board on an open pipe is answered at once.
    let found = if is_whole || spec.size.is_some() { largest(head, spec)? } else { None };
    if found.is_none() && !is_whole {
        return Err(Stop::More);
    }
    // Where the only board is mistyped, its error says more than that there is none.
    let usual = Finder { spec: spec.sized(spec.usual_size()), are_packed: true };
    Ok(found.or_else(|| {
        (head.is_at_end() && usual.all(head).next().is_some()).then_some((usual, None))
    }))
}

/// Whether a scan would find a board in the head of this text.
pub(super) fn finds_a_board(text: &[u8], spec: Spec) -> bool {
    let head = Feed::new(&text[..text.len().min(HEAD_LEN)], Place::default(), true);
    !matches!(largest(head, spec), Ok(None))
}

/// What finds the boards with the most cells.
fn largest(head: Feed<'_>, spec: Spec) -> Result<Option<Choice>> {
    let text = lossy(head.rest());
    let most = spec.size.map_or_else(|| most_cells(&normalize(&text)), |size| size.cells());
    for cells in (4..=most.max(16)).rev().filter(|&cells| cells <= most || cells == 16) {
        let mut found = spec.shapes(cells).filter_map(|size| {
            let finder = Finder { spec: spec.sized(size), are_packed: true };
            let first = finder.all(head).find(|found| found.board.is_ok())?;
            Some((Finder { are_packed: first.is_packed, ..finder }, first.span, size))
        });
        let Some((finder, span, size)) = found.next() else { continue };
        // The rows of a 2x8 grid could pass for a wrapped 4x4 list, but they have the say.
        let first = Reading::of(&lossy(&head.rest()[span.clone()]), spec);
        if let Some(shown) = first.size().filter(|shown| shown.cells() == cells) {
            let note = first.note_on_shape().filter(|_| spec.size.is_none());
            return Ok(Some((Finder { spec: spec.sized(shown), ..finder }, note)));
        } else if size.rows() == size.cols() || found.next().is_none() {
            return Ok(Some((finder, None)));
        }
        // `9,1,2,3,4,5,6,7,8,0` is a 3x3 board after its id, and no 2x5 or 5x2.
        if (cells - 1).isqrt().pow(2) != cells - 1 {
            let mut before = head;
            before.take(span.start);
            let error = first.board().err().unwrap_or_else(|| {
                Error::input(format!(
                    "boards of {cells} cells have several shapes: choose one with "
                ))
                .remedy(Remedy::Size, "")
                .with_flaw(Flaw::UnknownShape)
            });
            return Err(error.below(before.place.lines));
        }
    }
    Ok(None)
}

/// The most cells that a board in this text can have, but for one in hexadecimal: all its tiles are
/// near its tile 1.
fn most_cells(text: &str) -> usize {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<usize> = runs
        .filter_map(|run| run.parse().ok())
        .filter(|&number| (1..MAX_CELLS).contains(&number))
        .collect();
    let around =
        |at: usize| &numbers[at.saturating_sub(MAX_CELLS)..numbers.len().min(at + MAX_CELLS)];
    let tiles = |at| {
        around(at).iter().fold(1u64, |seen, number| seen | 1 << number).trailing_ones() as usize
    };
    let ones = (0..numbers.len()).filter(|&at| numbers[at] == 1);
    (ones.map(tiles).max().unwrap_or(0) + 1).clamp(10, MAX_CELLS)
}
