//! The four moves, sets of them, and orders of preference among them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::error::{Error, Result};

/// One move, named for where the blank goes. The tile goes the [opposite](Move::opposite) way.
///
/// It displays as one of the letters `u d l r`, and parses from that or its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The blank goes up a row.
    Up,
    /// The blank goes down a row.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The same move on a board that may have its rows and its columns mirrored, and may then be
    /// transposed.
    pub(crate) fn oriented(self, mirror_rows: bool, mirror_cols: bool, transpose: bool) -> Self {
        let is_mirrored = if self.is_vertical() { mirror_rows } else { mirror_cols };
        let step = if is_mirrored { self.opposite() } else { self };
        if transpose { step.transposed() } else { step }
    }

    /// The same move on a transposed board, whose rows are the columns of this one.
    const fn transposed(self) -> Self {
        match self {
            Self::Up => Self::Left,
            Self::Down => Self::Right,
            Self::Left => Self::Up,
            Self::Right => Self::Down,
        }
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The moves that undo these: `uul` is undone by `rdd`.
    pub(crate) fn undoing(moves: &[Self]) -> Vec<Self> {
        moves.iter().rev().map(|step| step.opposite()).collect()
    }

    pub(crate) const fn letter(self) -> u8 {
        b"udlr"[self as usize]
    }

    /// Reads one of `u d l r`, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        // A table needs no branch, whereas a `match` would be mispredicted at most letters.
        static MOVES: [Option<Move>; 128] = {
            let mut moves = [None; 128];
            let mut number = 0;
            while number < Move::ALL.len() {
                moves[Move::ALL[number].letter() as usize] = Some(Move::ALL[number]);
                number += 1;
            }
            moves
        };
        *MOVES.get(letter.to_ascii_lowercase() as usize)?
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter().into())
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for (step, name) in Self::ALL.into_iter().zip(["up", "down", "left", "right"]) {
            if text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1]) {
                return Ok(step);
            }
        }
        Err(Error::input("a move is up, down, left or right, or its first letter").showing(text))
    }
}

/// A set of moves, with a bit for each, in the order of [`Move::ALL`].
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveSet(pub(crate) u8);

impl MoveSet {
    #[inline]
    pub(crate) fn contains(self, step: Move) -> bool {
        (self.0 >> step as u8) & 1 == 1
    }

    /// The members, with the most preferred first.
    pub(crate) fn sorted(self, order: Order) -> impl Iterator<Item = Move> {
        order.0.into_iter().filter(move |&step| self.contains(step))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, step| bits | (1 << step as u8)))
    }
}

/// A preference among moves, which decides between equally short solutions.
///
/// The default is the alphabet: `dlru`. An order parses from and displays as its four letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(pub(crate) [Move; 4]);

impl Default for Order {
    fn default() -> Self {
        Self([Move::Down, Move::Left, Move::Right, Move::Up])
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = || Error::input("an order has each of u, d, l and r once").showing(text);
        let moves: Option<Vec<Move>> = text.chars().map(Move::from_letter).collect();
        let moves: [Move; 4] = moves.ok_or_else(invalid)?.try_into().map_err(|_| invalid())?;
        let has_each_move = Move::ALL.iter().all(|step| moves.contains(step));
        if has_each_move { Ok(Self(moves)) } else { Err(invalid()) }
    }
}
