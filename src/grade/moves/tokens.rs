//! Splits text into directions, numbers, words and signs, each with its place.

use std::borrow::Cow;
use std::ops::Range;

pub(super) use super::words::Kind;
use super::words::{Word, direction, directions, meaning};
use crate::input::normalize;
use crate::puzzle::Move;

/// Signs that only part moves. Any other might be meant as one.
const SEPARATORS: &str = "\n,;:.-|/()[]{}\"'`*$=_!#&~•·\\";
#[rustfmt::skip]
const MARKUP: &[&str] = &[
    "move", "action", "step", "steps", "b", "strong", "code", "pre", "p", "br", "ol", "ul", "li",
];
const CHINESE_DIGITS: &str = "一二三四五六七八九";

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// In lower case, and in ASCII where it can be.
    pub(super) text: Cow<'a, str>,
    pub(super) span: Range<usize>,
}

impl Token<'_> {
    pub(super) fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Letters | Kind::Words | Kind::Arrow(_))
    }

    pub(super) fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    /// Whether it can name a step.
    pub(super) fn is_content(&self) -> bool {
        self.is_move() || self.is_number()
    }

    pub(super) fn is(&self, word: Word) -> bool {
        self.kind == Kind::Word(word)
    }

    pub(super) fn is_sign(&self) -> bool {
        matches!(self.kind, Kind::Sign(_))
    }

    pub(super) fn is_one_of(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub(super) fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }

    /// The moves that it spells, if any.
    pub(super) fn moves(&self) -> Vec<Move> {
        match self.kind {
            Kind::Arrow(step) => vec![step],
            Kind::Letters => self.text.chars().filter_map(Move::from_letter).collect(),
            Kind::Words => directions(&self.text).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

/// The tokens of a text, which is read only as far as they are asked for.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn pass(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    /// Passes the characters that fit once they are folded, and gives them so.
    fn run(&mut self, fits: impl Fn(char) -> bool) -> Cow<'a, str> {
        let rest = self.rest();
        let run = &rest[..rest.find(|c| !fits(fold(c))).unwrap_or(rest.len())];
        self.at += run.len();
        match run.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            true => run.into(),
            false => run.chars().map(fold).collect(),
        }
    }

    /// `5`, or `5.0` as pandas writes it.
    fn number(&mut self) -> Cow<'a, str> {
        let digits = self.run(|c| c.is_ascii_digit());
        if let Some(fraction) =
            self.rest().strip_prefix(".0").map(|rest| rest.trim_start_matches('0'))
            && !fraction.starts_with(|c: char| c.is_ascii_digit())
        {
            self.at = self.text.len() - fraction.len();
        }
        digits
    }

    /// `三` or `二十一`.
    fn chinese_number(&mut self) -> Cow<'a, str> {
        let run =
            self.run(|c| CHINESE_DIGITS.contains(c) || "十两".contains(c)).replace('两', "二");
        let digit =
            |text: &str| CHINESE_DIGITS.find(text).filter(|_| text.len() == 3).map(|at| at / 3 + 1);
        let (tens, ones) = run
            .split_once('十')
            .map_or((0, &*run), |(tens, ones)| (digit(tens).unwrap_or(1), ones));
        (10 * tens + digit(ones).unwrap_or(0)).to_string().into()
    }

    /// A word, with any ending such as `'t`. `moveUp` and `two times` are one each.
    fn word(&mut self) -> (Kind, Cow<'a, str>) {
        let mut word = self.run(|c| c.is_ascii_alphabetic());
        let mut after = self.clone();
        if (after.pass("'") || after.pass("’")) && after.rest().starts_with(char::is_lowercase) {
            word = format!("{word}'{}", after.run(|c| c.is_ascii_alphabetic())).into();
            *self = after;
        }
        if word.strip_prefix("move").is_some_and(|rest| direction(rest).is_some()) {
            word = word["move".len()..].to_owned().into();
        } else if let Some(less) = ["two", "three", "four"].iter().position(|count| *count == word)
            && self.pass(" times")
        {
            return (Kind::Word(Word::Repeat(less + 2)), word);
        }
        let kind = match meaning(&word) {
            Some(Kind::Word(Word::Filler)) if self.rest().starts_with("\":") => Kind::Unknown,
            Some(kind) => kind,
            None if self.pass_legend(&word) || self.ends_a_chain(&word) => Kind::Word(Word::Filler),
            None if word.chars().all(|c| Move::from_letter(c).is_some()) => Kind::Letters,
            None if directions(&word).is_some() => Kind::Words,
            None => Kind::Unknown,
        };
        (kind, word)
    }

    /// Passes the rest of `U = up`, which explains a letter and makes no move.
    fn pass_legend(&mut self, letter: &str) -> bool {
        let Some(rest) = self.rest().trim_start_matches(' ').strip_prefix('=') else {
            return false;
        };
        let mut after = Self::new(self.text, self.text.len() - rest.trim_start_matches(' ').len());
        let word = after.run(|c| c.is_ascii_alphabetic());
        let is_legend = letter.len() == 1 && word.starts_with(letter) && direction(&word).is_some();
        self.at = if is_legend { after.at } else { self.at };
        is_legend
    }

    /// Whether the word just passed is an end of `Start → D → R → Goal`.
    fn ends_a_chain(&self, word: &str) -> bool {
        let before =
            self.text[..self.at].trim_end_matches(char::is_alphabetic).trim_end_matches(' ');
        word == "start"
            && ["→", "->"]
                .iter()
                .any(|arrow| self.rest().trim_start_matches(' ').starts_with(arrow))
            || word == "goal" && before.ends_with(['→', '>'])
    }

    /// Passes the rest of a tag that only lays out the moves.
    fn pass_markup(&mut self) -> bool {
        let rest = self.rest().strip_prefix('/').unwrap_or(self.rest());
        // An attribute may number the step. Any other might change it.
        let numbered = |rest: &'a str| {
            let keys = [" n=", " id=", " step=", " index=", " number="];
            let value = keys.iter().find_map(|key| rest.strip_prefix(key));
            value.map_or(rest, |value| {
                value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '"')
            })
        };
        let after =
            MARKUP.iter().find_map(|name| numbered(rest.strip_prefix(name)?).strip_prefix('>'));
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    /// Passes the rest of `~~DR~~`.
    fn pass_struck_out(&mut self) -> bool {
        let after = self.rest().strip_prefix('~').and_then(|rest| rest.split_once("~~"));
        after.inspect(|(_, after)| self.at = self.text.len() - after.len()).is_some()
    }

    /// What follows a backslash. Commands that only set the type or the spacing give nothing.
    fn latex(&mut self) -> Option<(Kind, &'static str)> {
        let rest = self.rest();
        let command = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let token = match command {
            "rightarrow" => Some((Kind::Arrow(Move::Right), "→")),
            "leftarrow" => Some((Kind::Arrow(Move::Left), "←")),
            "uparrow" => Some((Kind::Arrow(Move::Up), "↑")),
            "downarrow" => Some((Kind::Arrow(Move::Down), "↓")),
            "to" | "longrightarrow" | "Rightarrow" => Some((Kind::Sign('>'), ">")),
            "item" | "langle" | "rangle" => Some((Kind::Sign(';'), ";")),
            "times" => Some((Kind::Word(Word::By), "×")),
            // `\left` and `\right` size a bracket.
            "boxed" | "text" | "textbf" | "texttt" | "textrm" | "mathrm" | "mathbf" | "mathtt"
            | "mathsf" | "mathit" | "textit" | "textsf" | "emph" | "qquad" | "left" | "right"
            | "quad" | "displaystyle" | "begin" | "end" => None,
            _ => return Some((Kind::Sign('\\'), "\\")),
        };
        self.at += command.len();
        if matches!(command, "begin" | "end") {
            for argument in ["{array}", "{aligned}", "{enumerate}", "{itemize}", "{l}", "{c}"] {
                self.pass(argument);
            }
        }
        token
    }

    /// The token that begins with `c`, or `None` after passing something that means nothing.
    fn token(&mut self, c: char) -> Option<(Kind, Cow<'a, str>)> {
        let (rest, folded) = (self.rest(), fold(c));
        if folded.is_ascii_digit() {
            return Some((Kind::Number, self.number()));
        } else if folded.is_ascii_alphabetic() {
            return Some(self.word());
        } else if is_ideograph(c)
            && let Some((word, kind)) =
                [9, 6].into_iter().find_map(|len| Some((rest.get(..len)?, meaning(&rest[..len])?)))
        {
            self.at += word.len();
            return Some((kind, word.into()));
        } else if !self.text[..self.at].ends_with('第') && self.pass("一步") {
            return None;
        } else if !c.is_ascii() && (CHINESE_DIGITS.contains(c) || "十两".contains(c)) {
            return Some((Kind::Number, self.chinese_number()));
        }
        let text = &rest[..c.len_utf8()];
        self.at += text.len();
        let kind = match c {
            '↑' | '⬆' | '⇑' => Kind::Arrow(Move::Up),
            '↓' | '⬇' | '⇓' => Kind::Arrow(Move::Down),
            '←' | '⬅' | '⇐' => Kind::Arrow(Move::Left),
            '→' | '➡' | '⇒' => Kind::Arrow(Move::Right),
            '⟶' | '➔' => Kind::Sign('>'),
            '-' | '=' if self.pass(">") => Kind::Sign('>'),
            '>' if self.rest().starts_with(' ') => Kind::Sign('>'),
            '<' if self.pass_markup() => Kind::Sign(';'),
            '~' if self.pass_struck_out() => return None,
            '`' if ["``json", "``python", "``text"].iter().any(|fence| self.pass(fence)) => {
                return None;
            }
            '\\' => return self.latex().map(|(kind, text)| (kind, text.into())),
            // A terminal's colour code.
            '\x1b' if self.pass("[") => {
                self.run(|c| c.is_ascii_digit() || c == ';');
                self.pass("m");
                return None;
            }
            _ if folded == ' ' || folded.is_whitespace() && folded != '\n' => return None,
            _ if SEPARATORS.contains(folded) => Kind::Sign(folded),
            _ if is_ornament(c) => Kind::Sign('!'),
            _ if direction(text).is_some() => Kind::Words,
            _ => meaning(text).unwrap_or(Kind::Unknown),
        };
        Some((kind, text.into()))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.at += self.rest().bytes().take_while(|&byte| byte == b' ').count();
            let start = self.at;
            if let Some((kind, text)) = self.token(self.rest().chars().next()?) {
                return Some(Token { kind, text, span: start..self.at });
            }
        }
    }
}

/// A character in lower case and in its plain form. One that can't be seen is a space.
#[inline]
fn fold(c: char) -> char {
    if c.is_ascii() || is_ideograph(c) { c.to_ascii_lowercase() } else { fold_other(c) }
}

fn fold_other(c: char) -> char {
    normalize(c.encode_utf8(&mut [0; 4])).chars().next().map_or(' ', |c| c.to_ascii_lowercase())
}

fn is_ideograph(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

/// An emoji, or what is left of half of one. A hand or a triangle that points may be a move.
fn is_ornament(c: char) -> bool {
    let points = matches!(c, '👆'..='👉' | '🔺'..='🔽' | '🚫');
    matches!(c, '✅' | '✓' | '✔' | '✨' | '\u{fffd}' | '\u{1f300}'..='\u{1f6ff}' | '\u{1f900}'..='\u{1faff}')
        && !points
}
