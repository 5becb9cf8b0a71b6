//! Plays an answer on its board. Nothing before this has seen the board.

use std::fmt;

use super::grammar::{BoardPath, Mover, Route, Step};
use crate::puzzle::{Board, Move, Notation, Style};

/// The legal moves that an answer begins with. One value serves many answers, to keep its memory.
#[derive(Default)]
pub(super) struct Replay {
    /// Where the blank goes.
    pub(super) moves: Vec<Move>,
    /// What is wrong with the step after those moves, if there is one.
    pub(super) illegal: Option<IllegalStep>,
}

pub(super) enum IllegalStep {
    Step(Step, Mover),
    /// The next board is not one move away.
    Jump(Board),
    /// The next board is mistyped, for this reason.
    NoBoard(String),
}

/// What a direction moves, unless its step says.
fn default_mover(notation: Notation) -> Mover {
    if notation == Notation::Tile { Mover::Tile } else { Mover::Blank }
}

impl Replay {
    /// Plays a route from `start`, and returns the board that its legal moves lead to.
    pub(super) fn play(&mut self, route: &Route, start: &Board, style: &Style) -> Board {
        self.moves.clear();
        let mut board = *start;
        let outcome = match route {
            Route::Steps(steps) => self.play_steps(steps, &mut board, style),
            Route::Boards(path) => self.play_path(path, &mut board),
        };
        self.illegal = outcome.err();
        board
    }

    /// Names the move that could not be made, if there was one.
    pub(super) fn describe_illegal<'a>(&'a self, style: &'a Style) -> Option<impl fmt::Display> {
        let step = self.illegal.as_ref()?;
        Some(IllegalMove { number: self.moves.len() + 1, step, style })
    }

    fn play_steps(
        &mut self,
        steps: &[Step],
        board: &mut Board,
        style: &Style,
    ) -> Result<(), IllegalStep> {
        let first_tile = style.first_tile(board.size());
        for &step in steps {
            let mover = step.mover.unwrap_or(default_mover(style.notation));
            let of_blank = |direction: Move| {
                if mover == Mover::Tile { direction.opposite() } else { direction }
            };
            let direction = step.direction.map(of_blank);
            // A step that has both a tile and a direction is legal only if they agree.
            let direction = match step.tile {
                Some(tile) => towards_tile(board, tile, first_tile)
                    .filter(|&to| direction.is_none_or(|own| own == to)),
                None => direction,
            };
            for _ in 0..step.times {
                match direction {
                    Some(direction) if board.advance(direction) => self.moves.push(direction),
                    _ => return Err(IllegalStep::Step(step, mover)),
                }
            }
        }
        Ok(())
    }

    fn play_path(&mut self, path: &BoardPath, board: &mut Board) -> Result<(), IllegalStep> {
        let shows_the_start = path.boards.first().is_some_and(|first| first.as_ref() == Ok(board));
        for next in &path.boards[usize::from(shows_the_start)..] {
            let next = *next.as_ref().map_err(|cause| IllegalStep::NoBoard(cause.clone()))?;
            self.moves.push(board.move_to(&next).ok_or(IllegalStep::Jump(next))?);
            *board = next;
        }
        Ok(())
    }
}

/// The move that takes the blank to the tile with this number, if it is beside the blank.
fn towards_tile(board: &Board, tile: u32, first_tile: u8) -> Option<Move> {
    Move::ALL.into_iter().find(|&step| {
        let neighbour = board.size().neighbour(board.blank(), step);
        neighbour.is_some_and(|cell| u32::from(board.cells()[cell] - 1 + first_tile) == tile)
    })
}

/// Displays as `move 3 (d) takes the blank off the board`.
struct IllegalMove<'a> {
    number: usize,
    step: &'a IllegalStep,
    style: &'a Style,
}

impl fmt::Display for IllegalMove<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ", self.number)?;
        let (step, mover) = match self.step {
            IllegalStep::Step(step, mover) => (step, mover),
            IllegalStep::Jump(board) => {
                return write!(f, "(to {}) is not a slide of one tile", self.style.board(board));
            }
            IllegalStep::NoBoard(cause) => return write!(f, "leads to no board: {cause}"),
        };
        match (step.direction, step.tile, mover) {
            (Some(way), None, Mover::Blank) => write!(f, "({way}) takes the blank off the board"),
            (Some(way), None, Mover::Tile) => {
                write!(f, "({way}) finds no tile that can go that way")
            }
            (Some(way), Some(tile), Mover::Blank) => {
                write!(f, "({way}) doesn't take the blank to tile {tile}")
            }
            (Some(way), Some(tile), Mover::Tile) => {
                write!(f, "({way}) is not a way that tile {tile} can go")
            }
            (None, tile, _) => write!(f, "({}) names no tile beside the blank", tile.unwrap_or(0)),
        }
    }
}
