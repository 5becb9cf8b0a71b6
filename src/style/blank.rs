use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::puzzle::Size;
use crate::remedy::OwnedRemedy;

/// What stands for the blank: a sign, a letter, a word such as `null`, or a number.
///
/// The number of the highest tile (8 on 3x3) says that the tiles are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blank(Spelling);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    Sign(char),
    Word(&'static str),
    Number(i8),
}

impl Blank {
    /// Words that are a blank, in any letter case.
    pub(crate) const WORDS: [&str; 6] = ["null", "None", "nil", "NaN", "NA", "blank"];

    /// Whether a character can be a cell. The others part cells, or are digits.
    pub(crate) fn is_sign(c: char) -> bool {
        !(c.is_ascii_digit()
            || c.is_whitespace()
            || c.is_control()
            || matches!(c, ',' | ';' | '|' | '/' | '\\' | ':' | '=' | '"' | '\'' | '`')
            || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>'))
    }

    pub(crate) fn number(self) -> Option<i8> {
        if let Spelling::Number(number) = self.0 { Some(number) } else { None }
    }

    pub(crate) fn numbers_tiles_from_zero(self, size: Size) -> bool {
        self.number() == Some(size.tiles() as i8)
    }

    /// Refuses a number that is one of the tiles however they are numbered.
    pub(crate) fn check(self, size: Size) -> Result<()> {
        let tiles = size.tiles();
        match self.number().filter(|number| (1..tiles as i8).contains(number)) {
            Some(number) => Err(Error::input("").remedy(
                OwnedRemedy::Blank(number.to_string()),
                &format!(" is a tile on {size}; for tiles numbered from 0, it is {tiles}"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn is_one_character(self) -> bool {
        matches!(self.0, Spelling::Sign(_) | Spelling::Number(0..=9))
    }
}

impl FromStr for Blank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.parse().ok().filter(|number| (-1..100).contains(number));
        let sign = text.parse().ok().filter(|&sign| Self::is_sign(sign));
        let word = Self::WORDS.into_iter().find(|word| word.eq_ignore_ascii_case(text));
        let spelling =
            number.map(Spelling::Number).or(sign.map(Spelling::Sign)).or(word.map(Spelling::Word));
        spelling.map(Self).ok_or_else(|| {
            Error::input("a blank is a number, a letter, or a sign that doesn't part cells")
                .showing(text)
        })
    }
}

impl fmt::Display for Blank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Spelling::Sign(sign) => sign.fmt(f),
            Spelling::Word(word) => word.fmt(f),
            Spelling::Number(number) => number.fmt(f),
        }
    }
}
