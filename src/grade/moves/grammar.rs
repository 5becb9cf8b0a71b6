//! Gives each direction its number, its repeat count and what it moves.

use super::tokens::{Kind, Token};
use super::words::Word;
use crate::error::excerpt;
use crate::puzzle::Move;
use crate::style::Notation;

/// A direction, with what its words say.
#[derive(Clone, Copy)]
pub(super) struct Step<'t> {
    pub(super) direction: Move,
    pub(super) mover: Option<Notation>,
    pub(super) number: Option<(&'t str, Place)>,
    pub(super) times: usize,
}

/// How a number stands to its direction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// `2R`, `R2`.
    Touching,
    /// `2 right`, `right 2`.
    Bare,
    /// `move 2 right`, `(2, right)`.
    Loose,
    /// `right (2)`, `right | 2`. If it is a tile, the direction may be its own or the blank's.
    Apart,
    /// `tile 2 right`.
    Named,
    /// `right (swap with 2)`.
    Swapped,
}

/// A token with its neighbours.
#[derive(Clone, Copy)]
struct Here<'t> {
    token: &'t Token<'t>,
    earlier: &'t [Token<'t>],
    later: &'t [Token<'t>],
}

impl<'t> Here<'t> {
    /// The token before it, past any emphasis or bracket.
    fn before(self) -> Option<&'t Token<'t>> {
        self.earlier.iter().rev().take(4).find(|token| !token.is_one_of("*`\"'{(["))
    }

    /// The same after it, and past the verb of `tile 4 moves up`.
    fn after(self) -> Option<&'t Token<'t>> {
        self.later.iter().take(4).find(|token| !token.is_one_of("*`\"'{") && token.text != "moves")
    }

    fn follows(self, word: Word) -> bool {
        self.before().is_some_and(|before| before.is(word))
    }

    fn precedes(self, word: Word) -> bool {
        self.after().is_some_and(|after| after.is(word))
    }

    /// `move 0 up`, but not `R0` or `tile 0`.
    fn names_the_blank(self) -> bool {
        let is_a_count =
            || self.before().is_some_and(|before| before.is_move() && before.touches(self.token));
        self.token.is(Word::Blank)
            || self.token.text == "0" && !is_a_count() && !self.follows(Word::Tile)
    }

    /// Whether a direction comes before its clause ends.
    fn leads_a_move(self) -> bool {
        let ends =
            |token: &&Token<'_>| token.is_content() || token.is_sign() || token.is(Word::Then);
        self.later.iter().find(ends).is_some_and(Token::is_move)
    }
}

/// What a clause has had so far.
#[derive(Default)]
struct Clause {
    has_move: bool,
    /// After `into` or `swap`, what is named is not what moves.
    is_past_subject: bool,
    has_swap: bool,
}

#[derive(Default)]
struct Parser<'t> {
    steps: Vec<Step<'t>>,
    /// Whether numbers stand before their directions, as the first does.
    numbers_lead: bool,
    clause: Clause,
    /// What was last said to move.
    mover: Option<Notation>,
    /// The same, if no step has come since: `ULL (tile moves)`.
    trailing_mover: Option<Notation>,
    /// These wait for the next direction.
    number: Option<(&'t str, Place)>,
    times: Option<usize>,
}

pub(super) fn parse<'t>(tokens: &'t [Token<'t>]) -> Result<Vec<Step<'t>>, String> {
    let first = tokens.iter().find(|token| token.is_content() && token.text != "0");
    let mut parser =
        Parser { numbers_lead: first.is_some_and(Token::is_number), ..Parser::default() };
    for (at, token) in tokens.iter().enumerate() {
        parser.take(Here { token, earlier: &tokens[..at], later: &tokens[at + 1..] })?;
    }
    if let Some((number, _)) = parser.number {
        return Err(stray(number));
    }
    for step in &mut parser.steps {
        step.mover = step.mover.or(parser.trailing_mover);
    }
    Ok(parser.steps)
}

fn stray(number: &str) -> String {
    format!("{} belongs to no move", excerpt(number))
}

impl<'t> Parser<'t> {
    fn take(&mut self, here: Here<'t>) -> Result<(), String> {
        let token = here.token;
        match token.kind {
            Kind::Letters | Kind::Words | Kind::Arrow(_) => self.take_directions(token),
            Kind::Word(Word::Repeat(times)) => self.repeat(times, here),
            Kind::Number if self.is_a_repeat(here) => {
                let times = token.text.parse().ok().filter(|&times| times > 0);
                self.repeat(times.ok_or_else(|| stray(&token.text))?, here);
            }
            // In `4 into the blank`, the blank doesn't move.
            _ if here.names_the_blank() && self.number.is_some() => {}
            _ if here.names_the_blank() => self.name_mover(Notation::Blank),
            Kind::Word(Word::Tile) if !here.follows(Word::Blank) => self.name_mover(Notation::Tile),
            Kind::Number => self.take_number(here)?,
            Kind::Word(Word::By)
                if !here.before().into_iter().chain(here.after()).any(Token::is_number) =>
            {
                return Err(format!("{} is no move", excerpt(&token.text)));
            }
            Kind::Word(Word::Into) => self.clause.is_past_subject = true,
            Kind::Word(Word::Swap) => {
                (self.clause.is_past_subject, self.clause.has_swap) = (true, true)
            }
            // `Swap 0 and 4`.
            Kind::Word(Word::Then) if self.clause.has_swap && token.text == "and" => {}
            Kind::Word(Word::Then) | Kind::Sign(',' | ';' | '.' | '\n' | '>') => {
                self.clause = Clause::default()
            }
            _ => {}
        }
        Ok(())
    }

    fn take_directions(&mut self, token: &Token<'_>) {
        for direction in token.moves() {
            let (number, times) = (self.number.take(), self.times.take().unwrap_or(1));
            self.steps.push(Step { direction, mover: self.mover, number, times });
        }
        (self.clause, self.trailing_mover) = (Clause { has_move: true, ..Clause::default() }, None);
    }

    fn name_mover(&mut self, mover: Notation) {
        if !self.clause.is_past_subject {
            (self.mover, self.trailing_mover) = (Some(mover), Some(mover));
        }
    }

    /// `right x2`, `right 2 times` or `2x right`.
    fn is_a_repeat(&self, here: Here<'_>) -> bool {
        here.follows(Word::By)
            || here.precedes(Word::Times)
            || here.precedes(Word::By) && !self.clause.has_move
    }

    fn repeat(&mut self, times: usize, here: Here<'_>) {
        match self.steps.last_mut().filter(|_| self.clause.has_move || !here.leads_a_move()) {
            Some(last) => last.times = times,
            None => self.times = Some(times),
        }
    }

    fn take_number(&mut self, here: Here<'t>) -> Result<(), String> {
        let (token, has_swap) = (here.token, self.clause.has_swap);
        let is_a_tiles_step = here.follows(Word::Tile) && here.after().is_some_and(Token::is_move);
        let leads = match has_swap {
            true => self.numbers_lead && !self.clause.has_move,
            false => self.numbers_lead || is_a_tiles_step,
        };
        let beside = if leads { here.later.first() } else { here.earlier.last() };
        let is_named =
            here.follows(Word::Tile) || here.before().is_some_and(|verb| verb.text == "slide");
        let place = match beside.filter(|token| token.is_move()) {
            _ if has_swap && leads => Place::Apart,
            _ if has_swap => Place::Swapped,
            _ if is_named => Place::Named,
            Some(step) if token.touches(step) || step.touches(token) => Place::Touching,
            Some(_) if !here.follows(Word::Move) => Place::Bare,
            _ if leads => Place::Loose,
            _ => Place::Apart,
        };
        let slot = match leads {
            true => &mut self.number,
            false => &mut self.steps.last_mut().ok_or_else(|| stray(&token.text))?.number,
        };
        // Only a swap may name a step's tile again.
        if slot.is_some_and(|(other, _)| other != token.text || !has_swap) {
            return Err(stray(&token.text));
        }
        slot.get_or_insert((&token.text, place));
        self.trailing_mover = None;
        Ok(())
    }
}
