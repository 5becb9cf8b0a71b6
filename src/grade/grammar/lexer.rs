//! Turns text into tokens, a line at a time.
//!
//! Markdown, LaTeX, HTML tags and quotes are dropped, so `**Up**`, `\text{Up}` and `"up"` are all the
//! same token. Nothing here can fail: what the grammar doesn't have becomes [`TokenKind::Other`].

use super::token::{Spelling, Token, TokenKind};
use crate::grade::prose::{self, Piece};
use crate::grade::tag::Tag;
use crate::message::excerpt;
use crate::puzzle::Move;

/// Characters that only decorate. The last two make an emoji of the character before them.
///
/// `~` is not among them, because `~~Up~~` strikes a move out.
const MARKUP: &str = "*_`'\"$#[]{}“”‘’【】「」✅✓✔🎉🎯\u{feff}\u{200b}\u{fe0f}\u{20e3}";

/// One line of a text, with its tokens.
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// Where the line begins in the whole text. The tokens' spans count from here.
    pub(super) start: usize,
    pub(super) tokens: Vec<Token>,
}

impl Line<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(super) fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// Whether it could be part of a drawn board, whose blank may be one letter.
    pub(super) fn is_wordless(&self) -> bool {
        let is_word =
            |token: &Token| self.text[token.span.clone()].starts_with(char::is_alphabetic);
        !self.tokens.iter().any(|token| is_word(token) && token.span.len() > 1)
    }

    pub(super) fn has_a_direction(&self) -> bool {
        self.tokens.iter().any(|token| token.kind.is_direction())
    }

    /// Whether it introduces what follows, as a heading or a line that ends with a colon does.
    pub(super) fn is_title(&self) -> bool {
        let ends_with_colon = self.tokens.last().is_some_and(|last| last.kind == TokenKind::Colon);
        ends_with_colon || self.text.starts_with('#')
    }

    /// The reason why an answer can't have this token.
    pub(super) fn refuse(&self, token: &Token) -> String {
        format!("{} is not a move", excerpt(&self.text[token.span.clone()]))
    }
}

/// A place in a text, from which lines are lexed as they are asked for. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn next(&mut self) -> Option<Line<'a>> {
        let start = self.at;
        let with_end = self.text[start..].split_inclusive('\n').next()?;
        self.at += with_end.len();
        let text = with_end.trim_end();
        Some(Line { text, start, tokens: tokenize(text) })
    }

    pub(super) fn skip_all(&mut self) {
        self.at = self.text.len();
    }

    /// The next line that has a token.
    pub(super) fn next_with_tokens(&mut self) -> Option<Line<'a>> {
        std::iter::from_fn(|| self.next()).find(|line| !line.tokens.is_empty())
    }
}

pub(super) fn tokenize(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(piece) = prose::piece_at(line, at) {
        let follows_a_space = piece.start > at;
        if let Some(kind) = lone_markup(piece, &line[..piece.start]) {
            at = piece.end();
            tokens.push(Token { kind, span: piece.start..at });
            continue;
        }
        // In `| # | Move |`, the `#` is the name of a column.
        let may_be_a_comment =
            follows_a_space && tokens.last().is_some_and(|last| last.kind != TokenKind::Bar);
        at = match markup_len(piece, may_be_a_comment) {
            Some(len) => piece.start + len,
            None => push_piece(&mut tokens, piece, follows_a_space),
        };
    }
    join_numbers_to_their_units(&mut tokens);
    drop_arrows_beside_their_words(&mut tokens);
    tell_pointers_from_directions(&mut tokens);
    tokens
}

/// `*` and `_` are markup where they touch a word. Alone, they are a bullet and a drawn blank.
fn lone_markup(piece: Piece<'_>, before: &str) -> Option<TokenKind> {
    let is_a_gap = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || ",/|[]".contains(c));
    let is_alone = || is_a_gap(before.chars().next_back()) && is_a_gap(piece.rest.chars().nth(1));
    match piece.text {
        "*" if is_alone() && before.trim_start().is_empty() => Some(TokenKind::Bullet),
        "_" if is_alone() => Some(TokenKind::Number(0)),
        _ => None,
    }
}

/// The length of the markup that begins at this piece, if any does.
fn markup_len(piece: Piece<'_>, may_be_a_comment: bool) -> Option<usize> {
    let rest = piece.rest;
    // `UP  # swap with 7`
    let is_comment = may_be_a_comment && (rest.starts_with("# ") || rest.starts_with("// "));
    if is_comment {
        Some(rest.len())
    } else if rest.starts_with("[x]") {
        // A ticked box in a checklist.
        Some("[x]".len())
    } else if let Some(language) = rest.strip_prefix("```") {
        // The word after a fence names its language, unless the line has more.
        let is_language = language.bytes().all(|byte| byte.is_ascii_lowercase());
        Some(if is_language { rest.len() } else { "```".len() })
    } else if rest.starts_with('\\') {
        latex_len(rest)
    } else if rest.starts_with('<') {
        Tag::at_start_of(rest).map(|tag| tag.len)
    } else {
        MARKUP.contains(piece.text).then_some(piece.text.len()).filter(|_| !piece.is_word())
    }
}

/// The backslash and the letters of a LaTeX command.
fn latex_command(text: &str) -> &str {
    &text[..1 + text[1..].bytes().take_while(u8::is_ascii_alphabetic).count()]
}

/// Commands such as `\text`, `\;` and `\begin{array}{l}` only lay text out. `\uparrow` is a token.
fn latex_len(text: &str) -> Option<usize> {
    let command = latex_command(text);
    match command {
        r"\begin" | r"\end" => Some(text.find([' ', '\t']).unwrap_or(text.len())),
        r"\" => Some(1 + text[1..].chars().next().map_or(0, char::len_utf8)),
        _ => TokenKind::of(&command.to_ascii_lowercase()).is_none().then_some(command.len()),
    }
}

/// Adds the tokens that begin at this piece, and returns where they end.
fn push_piece(tokens: &mut Vec<Token>, piece: Piece<'_>, follows_a_space: bool) -> usize {
    if piece.text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        push_word(tokens, piece);
        return piece.end();
    }
    let (kind, len) = if piece.text.starts_with(|c: char| c.is_ascii_digit()) {
        number(piece)
    } else {
        symbol(piece.rest)
    };
    let precedes_a_space = piece.rest[len..].starts_with(' ');
    let follows_a_number = matches!(tokens.last(), Some(Token { kind: TokenKind::Number(_), .. }));
    let kind = match kind {
        TokenKind::Hyphen if precedes_a_space && tokens.is_empty() => TokenKind::Bullet,
        TokenKind::Hyphen if precedes_a_space && follows_a_space => TokenKind::Dash,
        // The dot in `Move.UP` means nothing, but the one in `1.Up` numbers an item.
        TokenKind::FullStop if !piece.ends_a_sentence() && !follows_a_number => TokenKind::Filler,
        kind => kind,
    };
    tokens.push(Token { kind, span: piece.start..piece.start + len });
    piece.start + len
}

/// A whole number, which may be written as a float: `4.0`.
fn number(digits: Piece<'_>) -> (TokenKind, usize) {
    let after = &digits.rest[digits.text.len()..];
    let fraction = after.strip_prefix('.').map_or("", |fraction| {
        &fraction[..fraction.bytes().take_while(u8::is_ascii_digit).count()]
    });
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    let value = digits.text.parse().ok().filter(|_| is_whole);
    let len = digits.text.len() + if fraction.is_empty() { 0 } else { 1 + fraction.len() };
    (value.map_or(TokenKind::Other, TokenKind::Number), len)
}

/// A LaTeX command, or a symbol or Chinese word of one or two characters.
fn symbol(text: &str) -> (TokenKind, usize) {
    if text.starts_with('\\') {
        let command = latex_command(text);
        let kind = TokenKind::of(&command.to_ascii_lowercase());
        return (kind.unwrap_or(TokenKind::Other), command.len());
    }
    let mut ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
    let one = ends.next().unwrap_or(0);
    let two = ends.next().unwrap_or(one);
    let known = [two, one].into_iter().find_map(|len| Some((TokenKind::of(&text[..len])?, len)));
    known.unwrap_or((TokenKind::Other, one))
}

/// A known word, or letters such as `ulDR`.
fn push_word(tokens: &mut Vec<Token>, word: Piece<'_>) {
    let kind = TokenKind::of(&word.text.to_ascii_lowercase());
    let letters = word.text.chars().map(Move::from_letter);
    if kind.is_none() && letters.clone().all(|letter| letter.is_some()) {
        for (at, direction) in (word.start..).zip(letters.flatten()) {
            let kind = TokenKind::Direction(direction, Spelling::Letter);
            tokens.push(Token { kind, span: at..at + 1 });
        }
    } else {
        tokens.push(Token { kind: kind.unwrap_or(TokenKind::Other), span: word.start..word.end() });
    }
}

/// Makes one token of `2 times`, `x2`, `3 moves` and a closing `moves: 3`.
fn join_numbers_to_their_units(tokens: &mut Vec<Token>) {
    use TokenKind::*;
    let kinds: Vec<_> = tokens.iter().map(|token| token.kind).collect();
    let mut joined = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while at < kinds.len() {
        let (kind, len) = match kinds[at..] {
            // In `tile 7 moves`, `7 moves down` and `1 move the blank`, the word is a verb.
            [Number(_), ..] if at > 0 && matches!(kinds[at - 1], Mover(_)) => (kinds[at], 1),
            [Number(_), Moves, Direction(_, Spelling::Word), ..]
            | [Number(_), Move, Direction(..) | Mover(_) | Filler, ..] => (kinds[at], 1),

            [Number(times), Times, ..] | [By, Number(times), ..] => (Repeat(times), 2),
            [Number(count), Moves, ..] | [Number(count @ 1), Move | Step, ..] => (Count(count), 2),
            // A longer number there is packed tiles.
            [Moves, Colon, Number(count @ ..100)] => (Count(count), 3),
            _ => (kinds[at], 1),
        };
        joined.push(Token { kind, span: tokens[at].span.start..tokens[at + len - 1].span.end });
        at += len;
    }
    *tokens = joined;
}

const RIGHT_ARROW: TokenKind = TokenKind::Direction(Move::Right, Spelling::Arrow);

/// `⬆️ Up` and `up ↑` are each one move. `→` is left alone, since it may lead on to the word.
fn drop_arrows_beside_their_words(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        for (arrow, word) in [(at - 1, at), (at, at - 1)] {
            let kind = tokens[arrow].kind;
            if let TokenKind::Direction(direction, Spelling::Arrow | Spelling::Emoji) = kind
                && tokens[word].kind == TokenKind::Direction(direction, Spelling::Word)
                && kind != RIGHT_ARROW
            {
                tokens[arrow].kind = TokenKind::Filler;
            }
        }
    }
}

/// `→` is a move in `↓ → →`, and only leads on in `down → right` and `4 → 7 → 8`.
///
/// It is a move if the line's other directions are plain arrows too. With no others, it is a move
/// unless a number or another word follows the last one.
fn tell_pointers_from_directions(tokens: &mut [Token]) {
    use TokenKind::{Direction, Number, Other};
    let kinds = || tokens.iter().map(|token| token.kind);
    let is_a_move = match kinds().find(|&kind| kind.is_direction() && kind != RIGHT_ARROW) {
        Some(other) => matches!(other, Direction(_, Spelling::Arrow)),
        None => {
            let mut after_the_last = kinds().rev().take_while(|&kind| kind != RIGHT_ARROW);
            !after_the_last.any(|kind| matches!(kind, Number(_) | Other))
        }
    };
    if !is_a_move {
        for token in tokens.iter_mut().filter(|token| token.kind == RIGHT_ARROW) {
            token.kind = TokenKind::Pointer;
        }
    }
}
