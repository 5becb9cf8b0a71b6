//! The rows of a table, each of which is an item of a list.
//!
//! ```text
//! | Step | Tile | Direction | Board           |
//! |------|------|-----------|-----------------|
//! | 1    | 4    | up        | 123 / 456 / .78 |
//! ```
//!
//! A number in a cell could be a tile, a cost or a coordinate. Only the header can say which.

use super::cursor::TokenCursor;
use super::lexer::Line;
use super::step::WrittenStep;
use super::token::{Mover, Token, TokenKind};
use super::{Reason, Setting};

/// What a table's header says of its columns. Any other list has the default, which says nothing.
#[derive(Default)]
pub(super) struct TableHeader {
    /// For each column, whether it is named as the tiles that move.
    is_of_tiles: Vec<bool>,
}

impl TableHeader {
    pub(super) fn of(line: &Line<'_>) -> Self {
        let names = line.tokens.split(|token| token.kind == TokenKind::Bar);
        Self { is_of_tiles: names.map(names_the_tiles).collect() }
    }

    fn has_tiles_at(&self, cell: TokenCursor<'_>) -> bool {
        let before = &cell.line.tokens[..cell.at];
        let column = before.iter().filter(|token| token.kind == TokenKind::Bar).count();
        self.is_of_tiles.get(column) == Some(&true)
    }

    /// The step in the first cell that begins with one. The cursor moves past it.
    pub(super) fn step_of_row(
        &self,
        cursor: &mut TokenCursor<'_>,
        setting: Setting,
    ) -> Result<Option<WrittenStep>, Reason> {
        /// The limit keeps a line full of `|` from taking quadratic time.
        const MOST_CELLS: usize = 16;
        let mut unexplained_number = None;
        let mut cell = *cursor;
        for _ in 0..MOST_CELLS {
            if cell.peek().is_none() {
                break;
            }
            let is_of_tiles = self.has_tiles_at(cell);
            let written = cell.step(setting)?;
            let fills_its_cell = matches!(cell.peek(), None | Some(TokenKind::Bar));
            match written {
                Some(mut written) if written.says_that_something_moves() => {
                    if is_of_tiles {
                        written.step.mover.get_or_insert(Mover::Tile);
                    }
                    // In `| 7 | down |`, either the 7 or the blank may be what goes down.
                    let is_a_bare_direction =
                        written.step.tile.is_none() && written.step.mover.is_none();
                    if let Some(number) = unexplained_number.filter(|_| is_a_bare_direction) {
                        return Err(format!("{number} in its table may be a tile, or not").into());
                    }
                    *cursor = cell;
                    return Ok(Some(written));
                }
                Some(tile) if fills_its_cell && is_of_tiles => {
                    *cursor = cell;
                    return Ok(Some(tile));
                }
                Some(number) if fills_its_cell => unexplained_number = number.step.tile,
                _ => {}
            }
            cell.skip_while(|kind| kind != TokenKind::Bar);
            cell.skip_while(TokenKind::is_separator);
        }
        Ok(None)
    }
}

/// It is true of `Tile`, `Moved tile` and `Tile direction`, and not of `Tiles misplaced`.
fn names_the_tiles(name: &[Token]) -> bool {
    use TokenKind::{Filler, Other, Slide};
    let kinds = name.iter().map(|token| token.kind);
    let mut kinds = kinds.skip_while(|kind| matches!(kind, Filler | Slide));
    kinds.next() == Some(TokenKind::Mover(Mover::Tile)) && kinds.all(|kind| kind != Other)
}
