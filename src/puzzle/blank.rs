//! The user's choice of how the blank is written.

use std::fmt;
use std::str::FromStr;

use super::size::Size;
use crate::error::{Error, Result};
use crate::remedy::Remedy;

/// What stands for the blank: a character such as `.` or `x`, a word such as `null`, or a number.
///
/// The number of the highest tile (8 on 3x3) says that the tiles are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blank(BlankText);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BlankText {
    Character(char),
    Word(&'static str),
    Number(i8),
}

impl Blank {
    /// The words that can stand for the blank, in upper or lower case.
    pub(crate) const WORDS: [&str; 6] = ["null", "None", "nil", "NaN", "NA", "blank"];

    /// Whether a character can be a cell on its own. Digits and separators can't.
    pub(crate) fn can_be_cell(c: char) -> bool {
        let is_separator =
            c.is_whitespace() || matches!(c, ',' | ';' | '|' | '/' | '\\' | ':' | '=');
        let is_quote = matches!(c, '"' | '\'' | '`');
        let is_bracket = matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
        !(c.is_ascii_digit() || c.is_control() || is_separator || is_quote || is_bracket)
    }

    pub(crate) fn number(self) -> Option<i8> {
        if let BlankText::Number(number) = self.0 { Some(number) } else { None }
    }

    /// Whether the blank is the highest number, as 8 is on 3x3, which leaves 0 to 7 for the tiles.
    pub(crate) fn numbers_tiles_from_zero(self, size: Size) -> bool {
        self.number() == Some(size.tiles() as i8)
    }

    /// Refuses a number that is a tile whether tiles count from 0 or from 1, as 1 to 7 are on 3x3.
    pub(crate) fn check(self, size: Size) -> Result<()> {
        let tiles = size.tiles();
        match self.number() {
            Some(number) if (1..tiles as i8).contains(&number) => Err(Error::input("").remedy(
                Remedy::Blank(number.to_string()),
                &format!(" is a tile on {size}; for tiles numbered from 0, it is {tiles}"),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn is_one_character(self) -> bool {
        matches!(self.0, BlankText::Character(_) | BlankText::Number(0..=9))
    }
}

impl FromStr for Blank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(number @ -1..100) = text.parse() {
            return Ok(Self(BlankText::Number(number)));
        }
        if let Ok(character) = text.parse()
            && Self::can_be_cell(character)
        {
            return Ok(Self(BlankText::Character(character)));
        }
        if let Some(word) = Self::WORDS.into_iter().find(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Self(BlankText::Word(word)));
        }
        let cause = "a blank is a number, a letter, or a character that doesn't separate cells";
        Err(Error::input(cause).showing(text))
    }
}

impl fmt::Display for Blank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            BlankText::Character(character) => character.fmt(f),
            BlankText::Word(word) => word.fmt(f),
            BlankText::Number(number) => number.fmt(f),
        }
    }
}
