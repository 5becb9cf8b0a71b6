//! The rules of the page's game.
//!
//! A turn is the tile that the player pushes, which is any in the blank's row or column. The tiles
//! between it and the blank slide too, and each is a move. In the row `_ 7 8`, pushing 8 is one
//! turn of two moves.

use jiugong::{Board, Move};
use serde_json::{Value, json};

use super::path;

/// The board after the turns, and how many turns and moves were made.
pub(super) fn play(start: Board, goal: &Board, turns: &[u32]) -> Value {
    let game = Game::replay(start, goal, turns);
    json!({ "board": game.board, "turns": game.turns, "moves": game.moves.len() })
}

/// The path from the board after the turns back to the start. Where the player came to a board
/// twice, it leaves out the moves in between.
pub(super) fn way_back(start: Board, goal: &Board, turns: &[u32]) -> Value {
    let game = Game::replay(start, goal, turns);
    let mut visited = Vec::new();
    let mut direct = Vec::new();
    for (board, step) in path::boards(&start, &game.moves).into_iter().zip(&game.moves) {
        visited.push(board);
        direct.push(*step);
        let after = board.play(*step);
        if let Some(earlier) = visited.iter().position(|board| Some(*board) == after) {
            visited.truncate(earlier);
            direct.truncate(earlier);
        }
    }
    let back: Vec<_> = direct.iter().rev().map(|step| step.opposite()).collect();
    path::describe(&game.board, &back)
}

struct Game {
    board: Board,
    turns: usize,
    moves: Vec<Move>,
}

impl Game {
    /// Takes turns until one is illegal or the goal is reached.
    fn replay(start: Board, goal: &Board, turns: &[u32]) -> Self {
        let mut game = Self { board: start, turns: 0, moves: Vec::new() };
        for &tile in turns {
            if game.board == *goal || !game.push(tile) {
                break;
            }
        }
        game
    }

    /// Moves the blank in a straight line to this tile's cell. Returns false if none leads there.
    fn push(&mut self, tile: u32) -> bool {
        for step in Move::ALL {
            let mut board = self.board;
            let mut slid = 0;
            while let Some(next) = board.play(step) {
                board = next;
                slid += 1;
                if u32::from(self.board.cells()[board.blank()]) == tile {
                    self.board = board;
                    self.turns += 1;
                    self.moves.extend(std::iter::repeat_n(step, slid));
                    return true;
                }
            }
        }
        false
    }
}
