//! From steps to the blank's moves: what the numbers beside them are, and whether their tiles fit.

use super::grammar::{Place, Step, parse};
use super::tidy::tidy;
use super::tokens::{Kind, Token};
use super::words::Word;
use crate::error::excerpt;
use crate::puzzle::{Board, Move};
use crate::style::{Notation, Style};

/// Repeat counts could otherwise ask for any amount of memory.
const MOST_MOVES: usize = 100_000;

/// An answer's moves.
#[derive(Default)]
pub(in crate::grade) struct Steps {
    /// Where the blank goes.
    pub(in crate::grade) moves: Vec<Move>,
    /// What the answer's own moves named.
    pub(in crate::grade) notation: Notation,
    /// Whether it took the style to tell what moves.
    pub(in crate::grade) follows_style: bool,
    /// What is wrong with the step that comes after `moves`.
    pub(in crate::grade) illegal: Option<String>,
}

impl Steps {
    /// Reads text that is nothing but letters, spaces and commas, as most answers are, into the
    /// memory of the last. It gives false for any other.
    pub(in crate::grade) fn read_letters(&mut self, text: &str, style: &Style) -> bool {
        self.moves.clear();
        for byte in text.bytes() {
            match Move::from_letter(byte.into()) {
                Some(step) => self.moves.push(blank_move(step, style.notation)),
                None if matches!(byte, b' ' | b',') => {}
                None => return false,
            }
        }
        (self.notation, self.follows_style, self.illegal) = (mover(style), true, None);
        true
    }

    /// An error says why the tokens are unreadable.
    pub(super) fn read(
        tokens: &mut [Token<'_>],
        style: &Style,
        start: &Board,
    ) -> Result<Self, String> {
        // `[]` and `Moves:` are no moves at all, but an emoji or `then` is no answer.
        let says_something = |token: &&Token<'_>| match token.kind {
            Kind::Sign(sign) => sign == '!' && !token.text.is_ascii(),
            _ => !token.is(Word::Unit) && !token.is(Word::Label),
        };
        if !tokens.iter().any(Token::is_content)
            && let Some(token) = tokens.iter().find(says_something)
        {
            return Err(format!("{} is no move", excerpt(&token.text)));
        }
        let count = tidy(tokens)?;
        let longest_run = start.size().rows().max(start.size().cols()) - 1;
        let steps = match tokens.iter().any(Token::is_move) {
            true => of_directions(parse(tokens)?, longest_run, style, start)?,
            false => of_tiles(tokens, style, start)?,
        };
        // The moves are graded even if they are miscounted, but `right (2 moves)` may mean two.
        match count.filter(|&count| count != steps.moves.len() && steps.illegal.is_none()) {
            Some(_) if steps.moves.is_empty() => Err("it counts moves, and names none".into()),
            Some(count) if count <= longest_run => {
                Err(format!("{count} may count all the moves, or repeat one"))
            }
            _ => Ok(steps),
        }
    }

    /// Plays `items` in turn. Each names the move that `fits`, given the boards before and after it.
    pub(super) fn replay<T>(
        start: &Board,
        items: impl IntoIterator<Item = T>,
        fits: impl Fn(&T, Move, &Board, &Board) -> bool,
        fault: impl Fn(&T) -> String,
    ) -> Self {
        let (mut board, mut steps) =
            (*start, Self { notation: Notation::Numbers, ..Self::default() });
        for item in items {
            let mut neighbours =
                Move::ALL.into_iter().filter_map(|step| Some((step, board.play(step)?)));
            let Some((step, next)) =
                neighbours.find(|(step, next)| fits(&item, *step, &board, next))
            else {
                return Self { illegal: Some(fault(&item)), ..steps };
            };
            steps.moves.push(step);
            board = next;
        }
        steps
    }
}

/// What a direction moves, unless its step says.
fn mover(style: &Style) -> Notation {
    if style.notation == Notation::Tile { Notation::Tile } else { Notation::Blank }
}

fn blank_move(direction: Move, mover: Notation) -> Move {
    if mover == Notation::Tile { direction.opposite() } else { direction }
}

/// Whether the move between these boards slides the tile that is written so.
fn slides(tile: &str, before: &Board, after: &Board, style: &Style) -> bool {
    tile.parse() == Ok(after.cells()[before.blank()] + style.first_tile(before.size()) - 1)
}

/// `4 7 8`, or `swap 0 and 4`. Where every tile has one digit, a lone `478` is three.
fn of_tiles(tokens: &[Token<'_>], style: &Style, start: &Board) -> Result<Steps, String> {
    let is_repeat = |token: &&Token<'_>| {
        matches!(token.kind, Kind::Word(Word::By | Word::Times | Word::Repeat(_)))
    };
    if let Some(word) = tokens.iter().find(is_repeat) {
        return Err(format!("{} is no move", excerpt(&word.text)));
    }
    let zero_is_blank =
        style.first_tile(start.size()) == 1 && tokens.iter().any(|token| token.is(Word::Swap));
    let numbers =
        tokens.iter().filter(|token| token.is_number() && !(zero_is_blank && token.text == "0"));
    let numbers: Vec<&str> = numbers.map(|token| &*token.text).collect();
    let read = |numbers: &[&str]| {
        let is_packed = numbers.len() == 1 && start.size().tiles() < 10;
        Steps::replay(
            start,
            numbers.iter().flat_map(|number| number.split_inclusive(|_| is_packed)),
            |tile, _, before, after| slides(tile, before, after, style),
            |tile| format!("({}) names no tile beside the blank", excerpt(tile).trim_matches('"')),
        )
    };
    let steps = read(&numbers);
    // A judge's format puts their count on a line over them.
    let is_counted = tokens.get(1).is_some_and(|next| next.is_one_of("\n"))
        && numbers.first().is_some_and(|first| first.parse() == Ok(numbers.len() - 1));
    Ok(if is_counted && steps.illegal.is_some() { read(&numbers[1..]) } else { steps })
}

/// Reads the numbers in one way for the whole answer: as a count of all, as repeats, or as tiles.
fn of_directions(
    mut steps: Vec<Step<'_>>,
    longest_run: usize,
    style: &Style,
    start: &Board,
) -> Result<Steps, String> {
    let unnamed = |step: &Step<'_>| {
        step.number.is_some_and(|(_, place)| !matches!(place, Place::Named | Place::Swapped))
    };
    let value = |step: &Step<'_>| {
        step.number.and_then(|(number, _)| number.parse::<usize>().ok()).filter(|&value| value > 0)
    };
    let is_placed = |step: &Step<'_>, wanted| step.number.is_some_and(|(_, place)| place == wanted);
    let numbered: Vec<_> = steps.iter().copied().filter(unnamed).collect();
    let all_have_one = steps.iter().all(|step| step.number.is_some());
    let are_small =
        !numbered.is_empty() && numbered.iter().all(|step| value(step) <= Some(longest_run));
    let two_readings = || {
        let number = numbered[0].number.map_or("", |(number, _)| number);
        Err(format!("{} may be a tile or a repeat count", excerpt(number)))
    };
    match &numbered[..] {
        [] => {}
        _ if numbered.iter().any(|step| value(step).is_none()) => return two_readings(),
        // `DRR (3)`.
        [only]
            if value(only) == Some(steps.len())
                && !is_placed(only, Place::Touching)
                && (!are_small || steps.len() == 1 && is_placed(only, Place::Apart)) =>
        {
            steps.iter_mut().filter(|step| unnamed(step)).for_each(|step| step.number = None);
        }
        // `1D 2R`, `D R2`.
        _ if numbered.iter().all(|step| is_placed(step, Place::Touching))
            && (are_small || !all_have_one) =>
        {
            for step in steps.iter_mut().filter(|step| unnamed(step)) {
                (step.times, step.number) = (value(step).unwrap_or(1), None);
            }
        }
        // `1 down, 2 right`.
        _ if !all_have_one
            || are_small && numbered.iter().any(|step| is_placed(step, Place::Bare)) =>
        {
            return two_readings();
        }
        _ => {
            let played = play(&steps, style, start)?;
            return if are_small && played.illegal.is_some() { two_readings() } else { Ok(played) };
        }
    }
    play(&steps, style, start)
}

fn play(steps: &[Step<'_>], style: &Style, start: &Board) -> Result<Steps, String> {
    if steps.iter().any(|step| step.times > 1)
        && steps.iter().fold(0, |sum: usize, step| sum.saturating_add(step.times)) > MOST_MOVES
    {
        return Err(format!("it repeats moves past the limit of {MOST_MOVES}"));
    }
    // Only a step's first move can be of the tile that it names.
    let each = steps.iter().flat_map(|&step| {
        [step].into_iter().chain(std::iter::repeat_n(Step { number: None, ..step }, step.times - 1))
    });
    let mover_of = |step: &Step<'_>, where_apart: Notation| match step.number {
        None | Some((_, Place::Swapped)) => step.mover.unwrap_or(mover(style)),
        Some((_, Place::Apart)) => step.mover.unwrap_or(where_apart),
        Some(_) => Notation::Tile,
    };
    let notation = steps.first().map_or(mover(style), |first| mover_of(first, Notation::Tile));
    if steps.iter().all(|step| step.number.is_none() && mover_of(step, notation) == notation) {
        let moves = each.map(|step| blank_move(step.direction, notation)).collect();
        let follows_style = steps.iter().all(|step| step.mover.is_none());
        return Ok(Steps { moves, notation, follows_style, illegal: None });
    }
    let replay = |where_apart| {
        Steps::replay(
            start,
            each.clone(),
            |step, played, before, after| {
                played == blank_move(step.direction, mover_of(step, where_apart))
                    && step.number.is_none_or(|(tile, _)| slides(tile, before, after, style))
            },
            |step| match (step.number.map(|(tile, _)| excerpt(tile)), mover_of(step, where_apart)) {
                (Some(tile), Notation::Tile) => format!(
                    "({}) is no way that tile {} can go",
                    step.direction,
                    tile.trim_matches('"')
                ),
                (Some(tile), _) => format!(
                    "({}) doesn't take the blank to tile {}",
                    step.direction,
                    tile.trim_matches('"')
                ),
                (None, _) => format!("({}) can't be made", step.direction),
            },
        )
    };
    // The first step's tile shows whose its direction is.
    let as_tiles = replay(Notation::Tile);
    Ok(if as_tiles.moves.is_empty() { replay(Notation::Blank) } else { as_tiles })
}
