//! Says why cells make no board, in the user's own terms.

use super::{Cell, Flaw, Spec, cell_value, cells_of, is_rounded, seem_packed, take, to_board};
use crate::error::{Error, excerpt};
use crate::input::tokens::Token;

pub(in crate::input) const LOST_BLANK: &str =
    "the blank is missing, as when a spreadsheet drops a leading 0 or a final dot";
pub(in crate::input) const SPREADSHEET_ADVICE: &str =
    "store boards as text, or write them with slashes (123/.46/758)";

/// Says why tokens that should make boards don't.
pub(super) fn fault(tokens: &[Token<'_>], spec: Spec) -> Error {
    let (size, packed) = (spec.size, seem_packed(tokens, spec.size));
    if let Some(token) = tokens.iter().find(|token| is_rounded(token.text)) {
        let cause =
            format!("a spreadsheet has rounded this board as a number; {SPREADSHEET_ADVICE}");
        return Error::input(cause).showing(token.text);
    }
    let is_whole = |token: &&Token<'_>| packed && token.text.len() + 2 >= size.cells();
    let whole = tokens.iter().filter(is_whole).find(|&&token| take(&[token], 0, spec).is_none());
    if let Some(whole) = whole {
        let digits = whole.text.strip_suffix(".0").unwrap_or(whole.text);
        if size.cells() == 9
            && digits.len() == 8
            && (b'1'..=b'8').all(|tile| digits.as_bytes().contains(&tile))
        {
            let cause = format!("{LOST_BLANK}; {SPREADSHEET_ADVICE}");
            return Error::input(cause).showing(whole.text);
        }
    }
    let (cells, _) = cells_of(whole.map_or(tokens, std::slice::from_ref), None, packed, usize::MAX);
    let boards =
        if whole.is_none() && cells.len() == 2 * size.cells() { size.cells() } else { cells.len() };
    let flawed = cells
        .chunks(boards.max(1))
        .find_map(|cells| to_board(cells, spec).err().map(|flaw| explain(&flaw, cells, spec)));
    Error::input(flawed.unwrap_or_else(|| match cells.len() {
        0 => "there is no board".into(),
        _ => format!("the cells are not in {} rows of {}", size.rows(), size.cols()),
    }))
}

fn explain(flaw: &Flaw<'_>, cells: &[Cell<'_>], spec: Spec) -> String {
    let size = spec.size;
    let lowest = u8::from(!spec.blank.is_some_and(|blank| blank.numbers_tiles_from_zero(size)));
    let is_missing =
        |value: &u8| cells.iter().all(|(text, _)| cell_value(text, spec) != Some(*value));
    let missing = match (1..=size.tiles() as u8).find(is_missing) {
        Some(tile) => format!("tile {}", tile - 1 + lowest),
        None => "the blank".into(),
    };
    match *flaw {
        Flaw::Count(1) => format!("1 cell, where a {size} board has {}", size.cells()),
        Flaw::Count(count) if count + 1 == size.cells() => {
            format!(
                "{count} cells, where a {size} board has {}: {missing} is missing",
                size.cells()
            )
        }
        Flaw::Count(count) => format!("{count} cells, where a {size} board has {}", size.cells()),
        Flaw::Foreign(text) => {
            format!("{} is no tile of a {size} board, and {missing} is missing", excerpt(text))
        }
        Flaw::Twice { again, is_blank: false, .. } => {
            format!("tile {again} appears twice, and {missing} is missing")
        }
        Flaw::Twice { first, again, .. } => {
            format!(
                "{} and {} can't both be the blank, and {missing} is missing",
                excerpt(first),
                excerpt(again)
            )
        }
    }
}
