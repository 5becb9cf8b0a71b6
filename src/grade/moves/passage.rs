//! Finds how far moves run in a text, and leaves out the remarks among them.

use super::list::{self, Items};
use super::prose;
use super::tokens::{Kind, Token, Tokens};
use super::words::Word;
use crate::error::excerpt;

/// A bracket that is not closed within so many tokens opens no remark.
const LONGEST_REMARK: usize = 60;
/// Words by which moves are shown, and not offered.
#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "possible", "legal", "valid", "available", "option", "options", "example", "try", "trying",
    "attempt", "candidate", "another", "not", "wrong", "incorrect", "could", "maybe", "either", "if", "可能", "尝试", "例如",
];

/// Those words cast no doubt here.
const OFFERS: &[&str] = &["possible solution", "valid solution"];
/// Words that go on to say where a step's tile is: `swap with the 7 above it`.
const WHEREABOUTS: &[&str] = &["from", "above", "below", "its"];

/// Words that begin a remark with no sign before it: `DRR because`, `DRR to reach`.
const REASONS: &[&str] = &["which", "because", "since", "solves"];
const PURPOSES: &[&str] = &["reach", "solve", "complete", "get"];

/// Where an answer must end.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::grade) enum Extent {
    /// With the text.
    Whole,
    /// With the text, or before a remark.
    Enclosed,
    /// The same, or at an empty line.
    Paragraph,
}

/// Why a text is no answer.
pub(in crate::grade) struct Fault {
    pub(in crate::grade) why: String,
    /// How far it was read.
    pub(in crate::grade) read_to: usize,
    /// Whether it began as an answer does.
    pub(in crate::grade) has_begun: bool,
}

impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self { why, read_to: 0, has_begun: true }
    }
}

impl Fault {
    pub(super) fn no_move(token: &Token<'_>, has_begun: bool) -> Self {
        let why = format!("{} is no move", excerpt(&token.text));
        Self { why, read_to: token.span.end, has_begun }
    }
}

/// The tokens of some moves, and where they end.
pub(super) struct Passage<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) end: usize,
}

impl<'a> Passage<'a> {
    /// The moves that a text begins with.
    pub(super) fn read(text: &'a str, extent: Extent) -> Result<Self, Fault> {
        let (mut passage, mut start) = (Self { tokens: Vec::new(), end: 0 }, 0);
        // A table's header, or `Tile moves:`, may stand over a list.
        let mut heading = Vec::new();
        for line in text.split_inclusive('\n').take(8) {
            if let Some(items) = Items::at(text, start) {
                passage.tokens = heading;
                passage.read_list(text, items)?;
                return passage.ending(text, extent);
            }
            let is_header = line.trim_start().starts_with('|');
            let mut tokens = Tokens::new(line, 0);
            if tokens.any(|token| token.is_content() || token.kind == Kind::Unknown && !is_header) {
                break;
            }
            heading.extend(Tokens::new(&text[..start + line.len()], start).filter(|_| !is_header));
            start += line.len();
        }
        passage.read_run(text, extent)?;
        passage.ending(text, extent)
    }

    /// Refuses dots where a move is due: `D, R, ...`. Those of `DRR...` only end a sentence.
    pub(super) fn check_is_whole(&self) -> Result<(), String> {
        let tokens = &self.tokens;
        let first = tokens.iter().position(Token::is_content).unwrap_or(tokens.len());
        let items = tokens[first..].split(|token| token.is_one_of(",;>") || token.text == "→");
        let is_left_out = |item: &[Token<'_>]| {
            let unquoted = item.iter().filter(|token| !token.is_one_of("\"'`\n"));
            let dots = unquoted.take_while(|token| token.is_one_of("."));
            dots.map(|dot| if dot.text == "…" { 3 } else { 1 }).sum::<usize>() >= 3
        };
        match items.skip(1).any(is_left_out) {
            true => Err("dots stand for moves that are left out".into()),
            false => Ok(()),
        }
    }

    fn ending(self, text: &str, extent: Extent) -> Result<Self, Fault> {
        match Tokens::new(text, self.end).find(|token| !token.is_sign()) {
            Some(more) if extent == Extent::Whole => Err(Fault::no_move(&more, true)),
            _ => Ok(self),
        }
    }

    /// Moves that follow one another: `Down, right (swap with 7). Right.`
    fn read_run(&mut self, text: &'a str, extent: Extent) -> Result<(), Fault> {
        let (mut tokens, mut has_begun, mut has_moves) = (Tokens::new(text, 0), false, false);
        while let Some(token) = tokens.next() {
            if token.kind == Kind::Unknown {
                return self.end_before(text, &token, extent);
            } else if self.take_remark(text, &token, &mut tokens)? {
                continue;
            } else if extent != Extent::Whole && self.is_afterthought(&token) {
                self.tokens.pop();
                self.end = self.tokens.last().map_or(0, |stop| stop.span.end);
                return Ok(());
            } else if token.is_one_of("\n") && has_begun && extent != Extent::Whole {
                let next = list::line(text, token.span.end);
                let ends_paragraph = next.trim().is_empty() && extent == Extent::Paragraph;
                if ends_paragraph && !self.goes_on_at(text, token.span.end)
                    || has_moves && is_figures(next)
                {
                    self.end = token.span.start;
                    return Ok(());
                }
            }
            (has_begun, has_moves) =
                (has_begun || token.is_content(), has_moves || token.is_move());
            self.tokens.push(token);
        }
        self.end = text.len();
        Ok(())
    }

    /// Whether this verb begins a sentence after moves that had none: `DR. Then move right.`
    fn is_afterthought(&self, verb: &Token<'_>) -> bool {
        let [before @ .., stop, then] = &self.tokens[..] else { return false };
        verb.is(Word::Move)
            && then.is(Word::Then)
            && stop.is_one_of(".!\n")
            && !before.iter().rev().any(|token| token.is(Word::Move))
            && before.iter().flat_map(Token::moves).nth(1).is_some()
    }

    /// Whether each move has a paragraph of its own, and so has the next.
    fn goes_on_at(&self, text: &str, at: usize) -> bool {
        let is_one = |token: &Token<'_>| token.moves().len() == 1;
        let mut own = self
            .tokens
            .rsplit(|token| token.is_one_of("\n"))
            .find(|line| !line.is_empty())
            .into_iter()
            .flatten()
            .filter(|token| !token.is_sign());
        let next = list::line(text[at..].trim_start(), 0);
        let mut next = Tokens::new(next, 0).filter(|token| !token.is_sign());
        match (own.next(), own.next(), next.next(), next.next()) {
            (Some(own), None, Some(next), None) => {
                is_one(own)
                    && is_one(&next)
                    && (own.kind == Kind::Words) == (next.kind == Kind::Words)
            }
            _ => false,
        }
    }

    /// Ends the moves before a word that is none. They end with their last whole sentence, as in
    /// `Down. Right. This is all`, or within their first at a break, as in `DRR, which is optimal`.
    fn end_before(&mut self, text: &str, word: &Token<'_>, extent: Extent) -> Result<(), Fault> {
        let tokens = &self.tokens;
        let (Some(first), Some(last)) =
            (tokens.iter().position(Token::is_content), tokens.iter().rposition(Token::is_content))
        else {
            return Err(Fault::no_move(word, false));
        };
        let stop = (first..tokens.len()).rfind(|&at| tokens[at].is_one_of(".!\n"));
        let pause = (last..tokens.len()).find(|&at| tokens[at].is_sign());
        let is_purpose =
            tokens.last().is_some_and(|to| to.is(Word::Into)) && PURPOSES.contains(&&*word.text);
        let reason = (is_purpose || REASONS.contains(&&*word.text)).then_some(tokens.len());
        let cut = stop.or(pause).or(reason).ok_or_else(|| Fault::no_move(word, true))?;
        let kept =
            cut + tokens[cut..].iter().take_while(|token| token.is_one_of(".!*`\"')]}$")).count();
        let end = tokens[kept - 1].span.end;
        // One word may be a misspelt move, and a number the next tile.
        let mut remark = Tokens::new(list::line(text[end..].trim_start(), 0), 0)
            .filter(|token| !token.is_sign());
        let is_doubtful = match (remark.next(), remark.next()) {
            (Some(word), Some(_)) => word.is_number() && !tokens.iter().any(Token::is_move),
            _ => !matches!(list::line(text, word.span.end).trim(), ":" | "!"),
        };
        if extent == Extent::Whole || is_doubtful && !text[end..word.span.start].contains("\n\n") {
            return Err(Fault::no_move(word, true));
        }
        self.tokens.truncate(kept);
        self.end = end;
        Ok(())
    }

    /// One step on each line, and any remark after it: `1. Down: this puts 4 in its place.`
    fn read_list(&mut self, text: &'a str, items: Items<'_>) -> Result<(), Fault> {
        let (mut items, mut has_begun) = (items.peekable(), false);
        while let Some(item) = items.next() {
            let (text, known) = (&text[..item.end], self.tokens.len());
            let mut tokens =
                Tokens::new(text, item.start + lead_in(&text[item.start..]).unwrap_or(0));
            let (mut has_move, mut stop) = (false, None);
            while let Some(token) = tokens.next() {
                let opens_remark = token.is_one_of(":-|.>\n") || token.text == "→";
                if token.kind == Kind::Unknown {
                    stop = Some(token);
                    break;
                } else if has_move && opens_remark && self.take_as_remark(text, token.span.end)? {
                    break;
                } else if !self.take_remark(text, &token, &mut tokens)? {
                    has_move |= token.is_move();
                    self.tokens.push(token);
                }
            }
            let last =
                self.tokens[known..].iter().rposition(Token::is_content).map(|at| known + at);
            match (stop, last) {
                (None, _) => {}
                (Some(word), Some(last))
                    if (has_move || WHEREABOUTS.contains(&&*word.text))
                        && !objects(&text[self.tokens[last].span.end..]) =>
                {
                    self.tokens.truncate(last + 1);
                }
                // `4. The puzzle is solved.`
                (Some(word), None)
                    if has_begun
                        && items.peek().is_none()
                        && text[word.span.end..].contains(char::is_alphabetic)
                        && !prose::names_a_move(&text[item.start..]) =>
                {
                    self.tokens.truncate(known);
                    return Ok(());
                }
                (Some(word), _) => return Err(Fault::no_move(&word, has_begun)),
            }
            self.tokens.push(Token {
                kind: Kind::Sign(';'),
                text: ";".into(),
                span: item.end..item.end,
            });
            // Any further lines of the last item are a remark on the whole.
            let step_end = last.map_or(item.start, |last| self.tokens[last].span.end);
            (has_begun, self.end) = (true, step_end + list::line(text, step_end).len());
        }
        Ok(())
    }

    /// Passes the remark that this token opens after a step: `down (swap with 4)`, or a comment in code.
    fn take_remark(
        &mut self,
        text: &'a str,
        token: &Token<'_>,
        tokens: &mut Tokens<'a>,
    ) -> Result<bool, Fault> {
        let before = |signs| self.tokens.iter().rfind(|token| !token.is_one_of(signs));
        let is_comment = token.is_one_of("#") || text[token.span.start..].starts_with("// ");
        if is_comment && before("\"',]").is_some_and(Token::is_move) {
            tokens.at += list::line(text, tokens.at).len();
            return Ok(true);
        } else if !token.is_one_of("(") || !before("*`\"']}$").is_some_and(Token::is_content) {
            return Ok(false);
        }
        let mut depth = 1;
        let close = tokens.clone().take(LONGEST_REMARK).find(|token| {
            depth += i32::from(token.is_one_of("(")) - i32::from(token.is_one_of(")"));
            depth == 0
        });
        let Some(close) = close else { return Ok(false) };
        let is_remark = self.take_as_remark(&text[..close.span.start], tokens.at)?;
        if is_remark {
            tokens.at = close.span.end;
        }
        Ok(is_remark)
    }

    /// Takes the text from `start` as a remark on the last step, unless it is more moves, a count of
    /// them, or what moves. If it names one tile, that is kept to be checked.
    fn take_as_remark(&mut self, text: &'a str, start: usize) -> Result<bool, Fault> {
        let tokens: Vec<_> = Tokens::new(text, start).take(LONGEST_REMARK).collect();
        let has = |word| tokens.iter().any(|token| token.is(word));
        let is_plain = tokens.iter().all(|token| token.kind != Kind::Unknown);
        let (has_move, says_what) =
            (tokens.iter().any(Token::is_move), has(Word::Tile) || has(Word::Blank));
        // In `swap 0 with 4` it is the blank, and in `(1,0) -> (0,0)` a coordinate.
        let has_many = tokens.iter().filter(|token| token.is_number()).count() > 2;
        let mut numbers =
            tokens.iter().filter(|token| token.is_number() && (has_many || token.text != "0"));
        let follows_a_move =
            self.tokens.iter().rfind(|token| token.is_content()).is_some_and(Token::is_move);
        match (numbers.next(), numbers.next()) {
            (None, _)
                if is_plain && !(has_move && says_what && follows_a_move) && !has(Word::Swap) =>
            {
                return Ok(false);
            }
            (Some(tile), None) if is_plain => {
                let is_tile =
                    says_what || has_move || has(Word::Swap) || has(Word::Move) && tile.text != "1";
                if !is_tile
                    || !follows_a_move
                    || has(Word::By)
                    || has(Word::Times)
                    || has(Word::Then) && has_move
                {
                    return Ok(false);
                }
                self.tokens
                    .extend([Token { kind: Kind::Word(Word::Swap), ..tile.clone() }, tile.clone()]);
            }
            _ if objects(&text[start..]) => {
                let why = format!("the remark {} leaves a step in doubt", excerpt(&text[start..]));
                return Err(Fault { why, read_to: text.len(), has_begun: true });
            }
            _ => {}
        }
        Ok(true)
    }
}

fn objects(remark: &str) -> bool {
    prose::goes_on(remark) || prose::finds_fault(remark)
}

/// Whether a line has numbers and no direction, as a board's row has.
fn is_figures(line: &str) -> bool {
    let tokens = || Tokens::new(line, 0).take(LONGEST_REMARK);
    let numbers = tokens().filter(Token::is_number).map(|number| number.text.len().div_ceil(3));
    numbers.sum::<usize>() > 1 && !tokens().any(|token| token.is_move())
}

/// The length of the words that lead up to a colon on the first line, as in `Slide it like this: DRR`.
pub(super) fn lead_in(text: &str) -> Option<usize> {
    let start = text.len() - text.trim_start().len();
    let mut tokens = Tokens::new(text, start).take(LONGEST_REMARK);
    let colon = tokens.find(|token| token.is_one_of(":\n") || token.is_move())?;
    let words = &text[..colon.span.end];
    let is_prose = || Tokens::new(words, start).any(|token| token.kind == Kind::Unknown);
    (colon.is_one_of(":") && is_prose() && !casts_doubt(words)).then_some(words.len())
}

/// Whether the moves after these words may be no answer: `The legal moves are`.
pub(super) fn casts_doubt(words: &str) -> bool {
    prose::sentences(words).last().is_some_and(|sentence| {
        let count = |phrases| prose::find(&sentence.clauses, phrases).count();
        count(DOUBTS) > count(OFFERS)
    })
}
