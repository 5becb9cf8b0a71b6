//! The puzzle itself: sizes, boards and moves, how they are printed, and where a pair of boards
//! is found in a table.
//!
//! | file | holds |
//! |---|---|
//! | `size`, `board`, `moves` | the basic types |
//! | `bounds` | what is known of a distance that may not be exact |
//! | `style`, `blank` | how boards and moves are spelled |
//! | `locator` | the way from a start and a goal to a table's entry. **Read this first** |
//! | `orientation` | its first step: mirroring and transposing both boards |
//! | `rank` | its last step: numbering the orders of the tiles |
//! | `class` | the goals that share one table, and that table's layout |
//!
//! `build.rs` shares this folder, so it imports only the files at the crate's root.

mod blank;
mod board;
mod bounds;
mod class;
mod locator;
mod moves;
mod orientation;
pub(crate) mod rank;
mod size;
mod style;

pub use blank::Blank;
pub use board::Board;
pub use bounds::Bounds;
pub(crate) use class::Class;
pub(crate) use locator::Locator;
pub(crate) use moves::MoveSet;
pub use moves::{Move, Order};
pub(crate) use orientation::Orientation;
pub use size::Size;
pub(crate) use size::{MAX_CELLS, MAX_TABLE_CELLS, too_many_cells};
pub(crate) use style::FORMULA_STARTS;
pub use style::{Format, Notation, Style};

/// The members of a set of cells or tiles that is held in one word, lowest first. For `0b1010`
/// they are 1 and 3.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
