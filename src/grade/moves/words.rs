//! The words that an answer may have. Any other ends it.

use crate::puzzle::Move;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    /// `ulDR`.
    Letters,
    /// `Up`, `UpLeft` or `上`.
    Words,
    Arrow(Move),
    Word(Word),
    /// Punctuation or a line's end. `>` stands for anything that points on, as `->` does.
    Sign(char),
    Unknown,
}

/// A word that may stand among moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Filler,
    /// `answer`, which may also be a key.
    Label,
    Then,
    Move,
    Tile,
    Blank,
    /// What follows is where something goes, and not what moves.
    Into,
    Swap,
    /// `step 2`.
    Step,
    /// `3 moves`.
    Unit,
    /// `2 times`.
    Times,
    /// `x2`.
    By,
    /// `twice`.
    Repeat(usize),
}

pub(super) fn meaning(word: &str) -> Option<Kind> {
    Some(Kind::Word(match word {
        "the" | "a" | "in" | "of" | "by" | "one" | "total" | "number" | "first" | "again"
        | "done" | "finish" | "order" | "array" | "solved" | "final" | "space" | "spot"
        | "cell" | "square" | "position" | "ward" | "wards" | "向" | "往" | "移" | "动" | "答"
        | "案" | "共" | "先" | "滑" | "块" | "一格" | "依次" | "即可" | "一共" | "总共" => {
            Word::Filler
        }
        "answer" | "solution" | "sequence" | "path" | "direction" | "directions" | "action"
        | "actions" => Word::Label,
        "then" | "and" | "next" | "finally" | "lastly" | "然后" | "再" | "最后" | "接着" => {
            Word::Then
        }
        "move" | "moved" | "moving" | "slide" | "slides" | "sliding" | "shift" | "push" | "go"
        | "goes" | "将" | "把" => Word::Move,
        "tile" | "tiles" | "piece" | "数字" | "方块" => Word::Tile,
        "blank" | "empty" | "gap" | "hole" | "空格" | "空白" | "空位" => Word::Blank,
        "to" | "into" | "到" => Word::Into,
        "swap" | "swaps" | "swapping" | "with" | "与" | "和" | "交换" => Word::Swap,
        "step" | "第" | "步骤" => Word::Step,
        "moves" | "steps" | "步" => Word::Unit,
        "time" | "times" | "spaces" | "squares" | "cells" | "次" | "格" => Word::Times,
        "x" | "×" | "^" => Word::By,
        "once" => Word::Repeat(1),
        "twice" => Word::Repeat(2),
        "thrice" => Word::Repeat(3),
        // These have a direction in them, and name none.
        "如下" | "以下" | "以上" | "上述" | "下面" | "一下" | "右下角" | "左上角" =>
        {
            return Some(Kind::Unknown);
        }
        _ => return None,
    }))
}

/// The move that a word names.
pub(super) fn direction(word: &str) -> Option<Move> {
    match word {
        "up" | "upward" | "upwards" | "north" | "上" => Some(Move::Up),
        "down" | "downward" | "downwards" | "south" | "下" => Some(Move::Down),
        "left" | "leftward" | "west" | "左" => Some(Move::Left),
        "right" | "rightward" | "east" | "右" => Some(Move::Right),
        _ => None,
    }
}

/// The moves of words that may run together.
pub(super) fn directions(mut text: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    while !text.is_empty() {
        let mut lens = (1..="downwards".len().min(text.len())).rev();
        let (step, len) = lens.find_map(|len| Some((direction(text.get(..len)?)?, len)))?;
        moves.push(step);
        text = &text[len..];
    }
    Some(moves)
}
