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

    /// The moves that take these back.
    pub(crate) fn undoing(moves: &[Self]) -> Vec<Self> {
        moves.iter().rev().map(|step| step.opposite()).collect()
    }

    pub(crate) const fn letter(self) -> u8 {
        b"udlr"[self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        // A search would be mispredicted at most letters of an answer.
        static MOVES: [Option<Move>; 128] = {
            let (mut moves, mut number) = ([None; 128], 0);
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
        let is_named = |step: &Self| {
            let name = ["up", "down", "left", "right"][*step as usize];
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1])
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::input("a move is up, down, left or right, or its first letter").showing(text)
        })
    }
}

/// Some of the four moves: a bit for each, in the order of [`Move::ALL`].
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveSet(pub(crate) u8);

impl MoveSet {
    #[inline]
    pub(crate) fn contains(self, step: Move) -> bool {
        self.0 >> step as u8 & 1 == 1
    }

    pub(crate) fn sorted(self, order: Order) -> impl Iterator<Item = Move> {
        order.0.into_iter().filter(move |&step| self.contains(step))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().fold(0, |bits, step| bits | 1 << step as u8))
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
        let moves: Option<Vec<_>> = text.chars().map(Move::from_letter).collect();
        moves
            .filter(|moves| Move::ALL.iter().all(|step| moves.contains(step)))
            .and_then(|moves| moves.try_into().ok().map(Self))
            .ok_or_else(|| Error::input("an order has each of u, d, l and r once").showing(text))
    }
}
