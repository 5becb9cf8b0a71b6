//! Splits an answer into directions, numbers, words and signs.

use crate::input::normalize;
use crate::puzzle::Move;

/// Normalizing would make `->` of every arrow to the right, so these stand in for them.
const THIN_RIGHT: &str = "▸";
const HEAVY_RIGHT: &str = "►";

/// Spellings that are replaced, in this order, before the text is split.
const REWRITES: [(&str, &str); 15] = [
    ("\\rightarrow", THIN_RIGHT),
    ("\\leftarrow", "←"),
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\longrightarrow", " "),
    ("\\begin{array}{l}", " "),
    ("\\begin{array}{c}", " "),
    ("\\end{array}", " "),
    ("->", " "),
    ("=>", " "),
    ("> ", " "),
    ("to the ", " "),
    ("```json", " "),
    ("```python", " "),
    ("```text", " "),
];
/// LaTeX commands that only set the type or the spacing. `\left` and `\right` size a bracket.
const LATEX: [&str; 12] = [
    "boxed",
    "text",
    "textbf",
    "texttt",
    "mathrm",
    "mathbf",
    "mathtt",
    "left",
    "right",
    "quad",
    "to",
    "displaystyle",
];
/// Signs that only part moves. Any other might be meant as one.
const SEPARATORS: &str = ",;:.-|/()[]{}\"'`*$=_!•·✅✓✔\\";
/// Words that may stand among moves and mean nothing.
const FILLERS: [&str; 19] = [
    "move", "moves", "slide", "tile", "blank", "the", "then", "and", "step", "solution", "answer",
    "final", "向", "往", "移", "动", "第", "答", "案",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A run of digits.
    Number,
    /// Letters or words that spell moves, such as `ulDR` or `UpLeft`.
    Directions,
    Arrow(Move),
    /// White space, punctuation, or a word that means nothing.
    Filler,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

impl Token<'_> {
    pub(super) fn is_thin_arrow(&self) -> bool {
        matches!(self.text, "↑" | "↓" | "←" | THIN_RIGHT)
    }

    /// The moves that it spells, if any.
    pub(super) fn moves(&self) -> Vec<Move> {
        match self.kind {
            Kind::Arrow(step) => vec![step],
            _ => directions(self.text).unwrap_or_default(),
        }
    }
}

/// The text in lower case, with one spelling for each sign and without LaTeX's markup.
pub(super) fn plain(text: &str) -> String {
    let text = text.replace('→', THIN_RIGHT).replace(['➡', '⇒'], HEAVY_RIGHT);
    let mut text = normalize(&text).to_lowercase();
    for (spelling, replacement) in REWRITES {
        if text.contains(spelling) {
            text = text.replace(spelling, replacement);
        }
    }
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let command = &piece[..piece.len() - rest.len()];
        plain.extend(match LATEX.contains(&command) {
            true => [" ", rest],
            false => ["\\", piece],
        });
    }
    plain
}

/// Runs of letters, runs of digits, and every other character by itself.
pub(super) fn split(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |is_part: fn(&u8) -> bool| text.bytes().take_while(is_part).count();
        let len = run(u8::is_ascii_alphabetic).max(run(u8::is_ascii_digit)).max(first.len_utf8());
        let (piece, rest) = text.split_at(len);
        tokens.push(Token { text: piece, kind: kind(piece, first) });
        text = rest;
    }
    tokens
}

fn kind(piece: &str, first: char) -> Kind {
    match piece {
        _ if first.is_ascii_digit() => Kind::Number,
        "↑" | "⬆" | "⇑" => Kind::Arrow(Move::Up),
        "↓" | "⬇" | "⇓" => Kind::Arrow(Move::Down),
        "←" | "⬅" | "⇐" => Kind::Arrow(Move::Left),
        THIN_RIGHT | HEAVY_RIGHT => Kind::Arrow(Move::Right),
        _ if first.is_whitespace() || SEPARATORS.contains(first) => Kind::Filler,
        _ if directions(piece).is_some() => Kind::Directions,
        _ if FILLERS.contains(&piece) => Kind::Filler,
        _ => Kind::Unknown,
    }
}

/// The moves of letters, or of words that run together. The text is in lower case.
pub(super) fn directions(mut text: &str) -> Option<Vec<Move>> {
    if let Some(moves) = text.chars().map(Move::from_letter).collect() {
        return Some(moves);
    }
    let mut moves = Vec::new();
    while !text.is_empty() {
        let (step, len) =
            (1..="right".len()).find_map(|len| Some((word(text.get(..len)?)?, len)))?;
        moves.push(step);
        text = &text[len..];
    }
    Some(moves)
}

/// The move that a word in lower case names.
fn word(text: &str) -> Option<Move> {
    match text {
        "up" | "north" | "上" => Some(Move::Up),
        "down" | "south" | "下" => Some(Move::Down),
        "left" | "west" | "左" => Some(Move::Left),
        "right" | "east" | "右" => Some(Move::Right),
        _ => None,
    }
}
