//! Reads moves and claimed distances, as a student or a model writes them.

use crate::error::excerpt;
use crate::input::{normalize, number};
use crate::puzzle::Move;
use crate::style::{Blank, Notation, Style};

/// Repeat counts could otherwise ask for any amount of memory.
const MOST_MOVES: usize = 100_000;

const UNSOLVABLE: [&str; 9] = [
    "-1",
    "-1.0",
    "unsolvable",
    "not solvable",
    "no solution",
    "impossible",
    "unreachable",
    "unsolveable",
    "无解",
];
/// What models put around an answer.
const WRAPPERS: [&str; 6] = ["```json", "```python", "```text", "\\boxed", "\\text", "->"];
/// Signs that only part moves. Any other might be meant as one.
const SEPARATORS: &str = ",;:.-|/()[]{}\"'`*$=_!";
/// Words that may stand among moves and mean nothing.
const FILLERS: [&str; 12] = [
    "向", "move", "moves", "slide", "tile", "blank", "the", "then", "and", "step", "solution",
    "answer",
];

/// Someone's answer to a puzzle: moves, a claimed distance, or both. See [`Solver::check`](crate::Solver::check).
///
/// Any text makes an answer. One that can't be read is graded [`Unreadable`](crate::Verdict::Unreadable).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Answer {
    pub(crate) steps: Option<Steps>,
    pub(crate) claims: Vec<Claim>,
    /// Why some of the text could not be read.
    pub(crate) fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Steps {
    /// As written: where the tile goes if `of_tile`, else where the blank does.
    Directions { moves: Vec<Move>, of_tile: bool },
    /// The tiles moved, as written. On boards with `zero_based` tiles, the numbers start at 0.
    Tiles { numbers: Vec<String>, zero_based: Option<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    Distance(u64),
    Unsolvable,
}

impl From<&[Move]> for Answer {
    fn from(moves: &[Move]) -> Self {
        let steps = Steps::Directions { moves: moves.to_vec(), of_tile: false };
        Self { steps: Some(steps), ..Self::default() }
    }
}

impl Answer {
    /// An answer that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds moves, written as letters (`ulDR`), words (`['Up', 'Left']`), with repeat counts
    /// (`R2`), or as tile numbers. `unsolvable` is a claim, and so is a number before a tab.
    pub fn moves(mut self, text: &str, style: &Style) -> Self {
        // Normalizing would turn these arrows into separators.
        let normalized = normalize(&text.replace(['→', '➡', '⇒'], "▸")).to_lowercase();
        let normalized =
            WRAPPERS.iter().fold(normalized, |text, wrapper| text.replace(wrapper, " "));
        let mut moves = normalized.as_str();
        let is_on_two_lines = |(_, rest): &(&str, &str)| rest.contains(char::is_alphabetic);
        if let Some((claim, rest)) =
            moves.split_once('\t').or(moves.split_once('\n').filter(is_on_two_lines))
            && let Some(claim) = read_claim(claim).filter(|_| !rest.contains('\t'))
        {
            self.claims.push(claim);
            moves = rest;
        }
        match (read_claim(moves), read_steps(moves, style)) {
            (Some(Claim::Unsolvable), _) => self.claims.push(Claim::Unsolvable),
            (_, Ok(steps)) => self.steps = Some(steps),
            (_, Err(fault)) => self.fault = Some(fault),
        }
        self
    }

    /// Adds a claimed distance: a number, or -1 or `unsolvable`. Empty text claims nothing.
    pub fn distance(mut self, text: &str) -> Self {
        match read_claim(&normalize(text).to_lowercase()) {
            Some(claim) => self.claims.push(claim),
            None if text.trim().is_empty() => {}
            None => self.fault = Some(format!("{} is no distance", excerpt(text))),
        }
        self
    }
}

fn read_claim(text: &str) -> Option<Claim> {
    let text = text
        .trim_matches(|c: char| c.is_whitespace() || "\"'`*[]!".contains(c))
        .trim_end_matches('.');
    if UNSOLVABLE.contains(&text) {
        return Some(Claim::Unsolvable);
    }
    let count = text.strip_suffix("moves").or(text.strip_suffix("move")).unwrap_or(text);
    number(count.trim_end())?.try_into().ok().map(Claim::Distance)
}

fn direction(word: &str) -> Option<Move> {
    match word {
        "up" | "north" | "上" | "↑" | "⬆" | "⇑" => Some(Move::Up),
        "down" | "south" | "下" | "↓" | "⬇" | "⇓" => Some(Move::Down),
        "left" | "west" | "左" | "←" | "⬅" | "⇐" => Some(Move::Left),
        "right" | "east" | "右" | "▸" => Some(Move::Right),
        _ => None,
    }
}

/// Runs of letters, runs of digits, and every other character by itself.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let goes_on = |c: char| {
            first.is_ascii_alphabetic() && c.is_ascii_alphabetic()
                || first.is_ascii_digit() && c.is_ascii_digit()
        };
        let len = rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8());
        pieces.push(&rest[..len]);
        rest = &rest[len..];
    }
    pieces
}

fn is_number(piece: &str) -> bool {
    piece.starts_with(|c: char| c.is_ascii_digit())
}

fn read_steps(text: &str, style: &Style) -> Result<Steps, String> {
    let mut pieces = pieces(text);
    // Between words, an arrow only points on.
    if pieces.iter().any(|piece| piece.starts_with(|c: char| c.is_alphanumeric())) {
        pieces.retain(|piece| *piece != "▸");
    }
    drop_list_numbers(&mut pieces);
    let is_meaningful = |piece: &&str| {
        !(piece.trim().is_empty() || SEPARATORS.contains(piece) || FILLERS.contains(piece))
    };
    let meaningful: Vec<_> = pieces.iter().copied().filter(is_meaningful).collect();
    if !meaningful.is_empty() && meaningful.iter().all(|piece| is_number(piece)) {
        let zero_based =
            style.blank.and_then(Blank::number).and_then(|number| number.try_into().ok());
        return Ok(Steps::Tiles {
            numbers: meaningful.into_iter().map(String::from).collect(),
            zero_based,
        });
    }
    // `2R U` puts its counts first, and `R2 U` last.
    let counts_lead = meaningful.first().is_some_and(|first| is_number(first));
    let mut moves = Vec::new();
    for (at, &piece) in pieces.iter().enumerate().filter(|(_, piece)| is_meaningful(piece)) {
        if !is_number(piece) {
            moves
                .extend(directions(piece).ok_or_else(|| format!("{} is no move", excerpt(piece)))?);
            continue;
        }
        let touching = pieces
            .get(if counts_lead { at + 1 } else { at.wrapping_sub(1) })
            .and_then(|piece| directions(piece));
        let repeated = touching.and_then(|moves| {
            if counts_lead { moves.first().copied() } else { moves.last().copied() }
        });
        let count = piece
            .parse::<usize>()
            .ok()
            .filter(|count| (1..=MOST_MOVES.saturating_sub(moves.len())).contains(count));
        let (step, count) = repeated
            .zip(count)
            .ok_or_else(|| format!("{} is no repeat count of a move", excerpt(piece)))?;
        moves.extend(std::iter::repeat_n(step, count - 1));
    }
    Ok(Steps::Directions { moves, of_tile: style.notation == Notation::Tile })
}

/// The moves of letters or of words that run together.
fn directions(mut text: &str) -> Option<Vec<Move>> {
    let (letters, mut moves) =
        (text.chars().map(Move::from_letter).collect::<Option<_>>(), Vec::new());
    while let Some((step, len)) = (1..=5).find_map(|len| Some((direction(text.get(..len)?)?, len)))
    {
        moves.push(step);
        text = &text[len..];
    }
    letters.or(text.is_empty().then_some(moves))
}

/// Takes out the numbers of `1. Up 2. Left`, if they count up from the first thing in the text.
fn drop_list_numbers(pieces: &mut [&str]) {
    let is_marker = |at: usize, next: usize| {
        pieces[at].parse() == Ok(next) && matches!(pieces.get(at + 1), Some(&("." | ")" | ":")))
    };
    let mut markers = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        if is_marker(at, markers.len() + 1) {
            markers.push(at);
        } else if markers.is_empty()
            && piece.starts_with(char::is_alphanumeric)
            && !FILLERS.contains(piece)
        {
            return;
        }
    }
    if markers.first().is_some_and(|&first| {
        pieces[first + 1..].iter().any(|piece| piece.starts_with(char::is_alphanumeric))
    }) {
        markers.into_iter().for_each(|at| pieces[at] = " ");
    }
}
