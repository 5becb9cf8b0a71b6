//! Reads moves that are written as directions, tile numbers or boards.

use super::path::{self, Replay};
use super::tokens::{self, Kind, Token};
use crate::error::excerpt;
use crate::puzzle::{Board, Move};
use crate::style::{Notation, Style};

/// Repeat counts could otherwise ask for any amount of memory.
const MOST_MOVES: usize = 100_000;

/// An answer's moves. One value serves for many answers in turn, to keep its memory.
#[derive(Default)]
pub(super) struct Steps {
    /// Where the blank goes.
    pub(super) moves: Vec<Move>,
    /// What the answer's own moves named.
    pub(super) notation: Notation,
    /// What is wrong with the tile or the board that comes after `moves`.
    pub(super) illegal: Option<String>,
}

impl Steps {
    /// Reads text that is nothing but letters, spaces and commas, as most answers are. It gives
    /// false for any other.
    pub(super) fn read_letters(&mut self, text: &str, style: &Style) -> bool {
        self.moves.clear();
        for byte in text.bytes() {
            match Move::from_letter(byte.into()) {
                Some(step) => self.moves.push(step),
                None if matches!(byte, b' ' | b',') => {}
                None => return false,
            }
        }
        self.set_directions(style);
        true
    }

    /// Reads [plain](tokens::plain) text. An error says why it is unreadable.
    pub(super) fn read(&mut self, text: &str, style: &Style, start: &Board) -> Result<(), String> {
        let (text, count) = split_count(text);
        let mut tokens = tokens::split(text);
        drop_list_numbers(&mut tokens);
        let read =
            drop_pointers(&mut tokens).and_then(|()| self.read_tokens(&tokens, style, start));
        if (read.is_err() || self.illegal.is_some())
            && let Some(replay) = path::of_boards(text, style, start)
        {
            self.set_replay(replay?);
            return Ok(());
        }
        read?;
        // The moves are graded even if they are miscounted, but "right (2 moves)" may mean two.
        let longest_run = start.size().rows().max(start.size().cols()) - 1;
        match count.filter(|&count| count != self.moves.len() && self.illegal.is_none()) {
            Some(_) if self.moves.is_empty() => Err("it counts moves, and names none".into()),
            Some(count) if count <= longest_run => {
                Err(format!("{count} may count all the moves, or repeat one"))
            }
            _ => Ok(()),
        }
    }

    fn read_tokens(
        &mut self,
        tokens: &[Token<'_>],
        style: &Style,
        start: &Board,
    ) -> Result<(), String> {
        let numbers: Option<Vec<_>> = meaningful(tokens)
            .map(|token| (token.kind == Kind::Number).then_some(token.text))
            .collect();
        match numbers {
            Some(numbers) if !numbers.is_empty() => {
                self.set_replay(path::of_tiles(&numbers, style, start));
            }
            _ => {
                self.moves = read_directions(tokens)?;
                self.set_directions(style);
            }
        }
        Ok(())
    }

    fn set_replay(&mut self, Replay { moves, illegal }: Replay) {
        *self = Self { moves, notation: Notation::Numbers, illegal };
    }

    fn set_directions(&mut self, style: &Style) {
        (self.notation, self.illegal) = (Notation::Blank, None);
        if style.notation == Notation::Tile {
            self.notation = Notation::Tile;
            for step in &mut self.moves {
                *step = step.opposite();
            }
        }
    }
}

/// Whether text is two or more directions and nothing else. A label such as `R2` is not.
pub(super) fn holds_directions(text: &str) -> bool {
    if !text.contains(|c: char| c.is_ascii_alphabetic() || !c.is_ascii()) {
        return false;
    }
    let text = tokens::plain(text);
    let mut tokens = tokens::split(split_count(&text).0);
    drop_list_numbers(&mut tokens);
    drop_pointers(&mut tokens).is_ok()
        && read_directions(&tokens).is_ok()
        && tokens.iter().filter(|token| is_move(token)).flat_map(Token::moves).count() >= 2
}

fn meaningful<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t Token<'a>> {
    tokens.iter().filter(|token| token.kind != Kind::Filler)
}

fn is_move(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Directions | Kind::Arrow(_))
}

/// Parts the moves from a count of them: `3 moves: …`, `… (3 moves)` or `… Total moves: 3`.
fn split_count(text: &str) -> (&str, Option<usize>) {
    const UNITS: [&str; 3] = ["moves", "steps", "步"];
    const LEADS: [&str; 5] = ["number of", "in", "total", "共", "a total of"];
    let is_padding = |c: char| c.is_whitespace() || "()[]*:.,$".contains(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let strip = |text, words: &[&str]| {
        let text = str::trim_end_matches(text, is_padding);
        words.iter().filter_map(|word| text.strip_suffix(word)).min_by_key(|rest| rest.len())
    };
    let last_number = |text| {
        let text = str::trim_end_matches(text, is_padding);
        let before = text.trim_end_matches(is_digit);
        Some((before, text[before.len()..].parse().ok()?))
    };
    let leading = || {
        let (head, rest) = text.split_once(':')?;
        let (before, count) = last_number(strip(head, &UNITS)?)?;
        before.chars().all(is_padding).then_some((rest, count))
    };
    let number_then_unit = || {
        let text = strip(text, &["total", "in total"]).unwrap_or(text);
        let (before, count) = last_number(strip(text, &UNITS).or(text.strip_suffix("move)"))?)?;
        // In "right 2 steps", it is no count of the whole.
        let last = before.trim_end_matches([' ', '*']).chars().next_back();
        let is_apart = last.is_none_or(|c| "([,;.-\n".contains(c));
        Some((strip(before, &LEADS).or(is_apart.then_some(before))?, count))
    };
    let unit_then_number = || {
        let (before, count) = last_number(text)?;
        let before = strip(before, &UNITS)?;
        // Alone, "Moves: 8" names a tile.
        let follows_moves = before.contains(char::is_alphanumeric) && before.contains('\n');
        Some((strip(before, &LEADS).or(follows_moves.then_some(before))?, count))
    };
    match leading().or_else(number_then_unit).or_else(unit_then_number) {
        Some((moves, count)) => (moves, Some(count)),
        None => (text, None),
    }
}

/// Takes out the numbers of `1. Up 2. Left`, if they count up from the first thing in the text.
fn drop_list_numbers(tokens: &mut [Token<'_>]) {
    let mut numbers = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind != Kind::Filler) {
        let next = tokens.get(at + 1).map_or("", |next| next.text);
        if token.text.parse() == Ok(numbers.len() + 1) && matches!(next, "." | ")" | ":" | "步") {
            numbers.push(at);
        } else if numbers.is_empty() {
            return;
        }
    }
    // With nothing after it, `1.` is a tile.
    if meaningful(tokens).nth(1).is_some() {
        for at in numbers {
            tokens[at].kind = Kind::Filler;
            tokens[at + 1].kind = Kind::Filler;
        }
    }
}

/// Takes out the arrows that are no moves: those that point from one move to the next, as in
/// `up → left`, and those that repeat the words, as in `up (↑), right (→)`.
fn drop_pointers(tokens: &mut [Token<'_>]) -> Result<(), String> {
    let is_arrow = |token: &Token<'_>| matches!(token.kind, Kind::Arrow(_));
    let points_on = |token: &Token<'_>| token.kind == Kind::Arrow(Move::Right);
    let all: Vec<_> = meaningful(tokens).copied().collect();
    if !all.iter().any(is_arrow) {
        return Ok(());
    }
    let arrows: Vec<_> = all.iter().filter(|token| is_arrow(token)).copied().collect();
    let words: Vec<_> =
        all.iter().filter(|token| token.kind == Kind::Directions).flat_map(Token::moves).collect();
    let is_number = |token: &Token<'_>| token.kind == Kind::Number;
    // In `→2`, the number is a repeat count.
    let has_count =
        tokens.windows(2).any(|pair| pair.iter().any(is_number) && pair.iter().any(is_arrow));
    let are_tiles = match has_count {
        true => all.first().is_some_and(is_number) && all.last().is_some_and(is_number),
        false => all.iter().any(is_number),
    };
    let only_point_on = arrows.iter().all(points_on);

    let is_dropped: fn(&Token<'_>) -> bool = if !words.is_empty() {
        let stands_as_a_move = arrows.len() == 1 && all.last().is_some_and(points_on)
            || all.windows(2).any(|pair| pair.iter().all(points_on))
            || tokens.windows(2).any(|pair| points_on(&pair[0]) && pair[1].text == ",");
        match arrows.iter().flat_map(Token::moves).eq(words) {
            true => is_arrow,
            false if !arrows.iter().any(points_on) => return Ok(()),
            false if only_point_on && !stands_as_a_move => is_arrow,
            false => return Err("among words, \"→\" may be a move or may only point on".into()),
        }
    } else if only_point_on && are_tiles {
        is_arrow
    } else if all.len() % 2 == 1
        && all.iter().step_by(2).all(|token| is_arrow(token) && !token.is_thin_arrow())
        && all.iter().skip(1).step_by(2).all(|token| points_on(token) && token.is_thin_arrow())
    {
        // As in `⬇ → ➡ → ➡`.
        |token| token.is_thin_arrow()
    } else {
        return Ok(());
    };
    for token in tokens.iter_mut().filter(|token| is_dropped(token)) {
        token.kind = Kind::Filler;
    }
    Ok(())
}

/// The directions as they are written, with their repeat counts spelled out.
fn read_directions(tokens: &[Token<'_>]) -> Result<Vec<Move>, String> {
    // `2R U` puts its counts first, and `R2 U` last.
    let counts_lead = meaningful(tokens).next().is_some_and(|first| first.kind == Kind::Number);
    let is_times = |at: usize| {
        tokens.get(at).is_some_and(|token| matches!(token.text, "x" | "×"))
            && tokens.get(at + 1).is_some_and(|token| token.kind == Kind::Number)
    };
    let mut moves = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Filler => {}
            Kind::Directions | Kind::Arrow(_) => moves.extend(token.moves()),
            Kind::Unknown if is_times(at) => {}
            Kind::Unknown => return Err(format!("{} is no move", excerpt(token.text))),
            Kind::Number => {
                let beside = if counts_lead { at + 1 } else { at.wrapping_sub(1) };
                let repeated = match tokens.get(beside).filter(|token| is_move(token)) {
                    Some(next) if counts_lead => next.moves().first().copied(),
                    None if !is_times(beside) => None,
                    _ => moves.last().copied(),
                };
                let allowed = 1..=MOST_MOVES.saturating_sub(moves.len());
                let count = token.text.parse().ok().filter(|count| allowed.contains(count));
                let (step, count) = repeated.zip(count).ok_or_else(|| {
                    format!("{} is no repeat count of a move", excerpt(token.text))
                })?;
                moves.extend(std::iter::repeat_n(step, count - 1));
            }
        }
    }
    Ok(moves)
}
