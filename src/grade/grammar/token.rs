//! The tokens of an answer, and the words and symbols that stand for them.

use std::ops::Range;

use crate::puzzle::Move;

#[derive(Clone)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TokenKind {
    Direction(Move, Spelling),
    Number(u32),
    /// `x2`, `twice` or `2 times`.
    Repeat(u32),
    /// `3 moves`.
    Count(u32),
    Mover(Mover),
    /// A verb whose object is a tile, as in `slide 2 up`.
    Slide,
    Swap,
    /// `move` or `action`, which may number an item or label one.
    Move,
    /// `step`, which may number an item.
    Step,
    /// `moves` or `steps`, which make a count of the number before them.
    Moves,
    /// `times`, which makes a repeat of the number before it.
    Times,
    /// `x`, which makes a repeat of the number after it.
    By,
    Then,
    /// A word that may stand among moves, and means nothing.
    Filler,
    Comma,
    Colon,
    Equals,
    Bar,
    Hyphen,
    /// What may begin a remark: a dash with spaces around it, or `which`.
    Dash,
    /// An arrow that only leads on to the next step, as in `up → left`.
    Pointer,
    Bullet,
    Open,
    Close,
    FullStop,
    /// Any word or symbol that the grammar doesn't have.
    Other,
}

/// What a direction moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::grade) enum Mover {
    Blank,
    Tile,
}

/// How a direction is written. One answer keeps to one spelling.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Letter,
    Word,
    Arrow,
    Emoji,
}

impl TokenKind {
    pub(super) fn is_direction(self) -> bool {
        matches!(self, Self::Direction(..))
    }

    /// Whether it is a word that a step can do without.
    pub(super) fn is_filler(self) -> bool {
        matches!(self, Self::Filler | Self::Move | Self::Step | Self::Moves | Self::Times)
    }

    /// Whether it may stand between two steps.
    pub(super) fn is_separator(self) -> bool {
        use TokenKind::*;
        matches!(self, Then | Comma | Colon | Bar | Hyphen | Dash | Pointer | Bullet | Open | Close)
    }

    pub(super) fn is_punctuation(self) -> bool {
        self.is_separator() || self == Self::FullStop
    }

    /// The meaning of a word in lower case, or of a symbol.
    pub(super) fn of(word: &str) -> Option<Self> {
        use Move::{Down, Left, Right, Up};
        use Spelling::{Arrow, Emoji, Word};
        Some(match word {
            "up" | "upward" | "upwards" | "north" | "上" => Self::Direction(Up, Word),
            "down" | "downward" | "downwards" | "south" | "下" => Self::Direction(Down, Word),
            "left" | "leftward" | "leftwards" | "west" | "左" => Self::Direction(Left, Word),
            "right" | "rightward" | "rightwards" | "east" | "右" => Self::Direction(Right, Word),
            "↑" | r"\uparrow" => Self::Direction(Up, Arrow),
            "↓" | r"\downarrow" => Self::Direction(Down, Arrow),
            "←" | r"\leftarrow" => Self::Direction(Left, Arrow),
            "→" | r"\rightarrow" => Self::Direction(Right, Arrow),
            "⬆" => Self::Direction(Up, Emoji),
            "⬇" => Self::Direction(Down, Emoji),
            "⬅" => Self::Direction(Left, Emoji),
            "➡" => Self::Direction(Right, Emoji),

            "blank" | "empty" | "gap" | "hole" | "zero" | "空格" | "空白" | "空位" => {
                Self::Mover(Mover::Blank)
            }
            "tile" | "tiles" | "piece" | "数字" | "方块" => Self::Mover(Mover::Tile),
            "slide" | "slides" | "sliding" | "push" | "将" | "把" => Self::Slide,
            "swap" | "swaps" | "swapped" | "swapping" | "与" | "和" => Self::Swap,
            "move" | "action" | "direction" => Self::Move,
            "step" | "第" | "步骤" => Self::Step,
            "moves" | "steps" | "directions" | "步" => Self::Moves,

            "two" | "两" => Self::Number(2),
            "three" => Self::Number(3),
            "once" => Self::Repeat(1),
            "twice" => Self::Repeat(2),
            "thrice" => Self::Repeat(3),
            "time" | "times" | "spaces" | "squares" | "cells" | "次" | "格" => Self::Times,
            "x" | "×" | "^" | r"\times" => Self::By,

            "then" | "and" | "next" | "finally" | "lastly" | "然后" | "再" | "最后" | "接着" => {
                Self::Then
            }
            "the" | "a" | "of" | "in" | "to" | "into" | "with" | "by" | "one" | "it" | "we"
            | "now" | "first" | "again" | "after" | "go" | "goes" | "moved" | "moving"
            | "shift" | "space" | "cell" | "square" | "total" | "number" | "answer"
            | "solution" | "sequence" | "path" | "actions" | "final" | "optimal" | "start"
            | "initial" | "goal" | "state" | "reach" | "reached" | "solved" | "done" | "向"
            | "往" | "移" | "动" | "滑" | "先" | "共" | "一共" | "依次" | "交换" | "初始"
            | "状态" | "答案" => Self::Filler,

            "," | ";" | "/" | "、" => Self::Comma,
            ":" => Self::Colon,
            "=" => Self::Equals,
            "|" | "&" => Self::Bar,
            "-" | "−" => Self::Hyphen,
            "–" | "—" | "which" | "where" => Self::Dash,
            ">" | "->" | "=>" | "⇒" | "⟶" | "➔" | "➜" | "➝" | "➞" | r"\to" | r"\longrightarrow" => {
                Self::Pointer
            }
            "•" | r"\item" => Self::Bullet,
            "(" => Self::Open,
            ")" => Self::Close,
            "." | "!" | "。" => Self::FullStop,
            // These hold a direction or a full stop, and mean neither.
            ".." | "如下" | "以下" | "以上" | "上述" | "下面" | "一下" | "上方" | "下方"
            | "左侧" | "右侧" | "左边" | "右边" | r"\dots" | r"\ldots" | r"\cdots" => {
                Self::Other
            }
            _ => return Self::chinese_numeral(word),
        })
    }

    /// The numerals that number steps, as in `第三步`.
    fn chinese_numeral(word: &str) -> Option<Self> {
        let mut numerals = "一二三四五六七八九十".split_inclusive(|_| true).zip(1..);
        numerals.find(|&(numeral, _)| numeral == word).map(|(_, value)| Self::Number(value))
    }
}
