//! A place among the tokens of a line. Copy it to look ahead.

use super::lexer::Line;
use super::token::{Token, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct TokenCursor<'a> {
    pub(super) line: &'a Line<'a>,
    pub(super) at: usize,
}

impl<'a> TokenCursor<'a> {
    pub(super) fn new(line: &'a Line<'a>) -> Self {
        Self { line, at: 0 }
    }

    pub(super) fn rest(&self) -> &'a [Token] {
        &self.line.tokens[self.at..]
    }

    pub(super) fn peek(&self) -> Option<TokenKind> {
        self.nth(0)
    }

    pub(super) fn nth(&self, ahead: usize) -> Option<TokenKind> {
        self.rest().get(ahead).map(|token| token.kind)
    }

    pub(super) fn is_at_a_direction(&self) -> bool {
        self.peek().is_some_and(TokenKind::is_direction)
    }

    pub(super) fn is_at_or(&self) -> bool {
        let word = self.rest().first().map(|token| &self.line.text[token.span.clone()]);
        word.is_some_and(|word| word.eq_ignore_ascii_case("or"))
    }

    pub(super) fn skip_while(&mut self, is_skipped: impl Fn(TokenKind) -> bool) {
        self.at += self.rest().iter().take_while(|token| is_skipped(token.kind)).count();
    }

    /// Whether no space comes between the last token and the next.
    pub(super) fn touches(&self) -> bool {
        let previous = self.at.checked_sub(1).map(|at| &self.line.tokens[at]);
        previous.zip(self.rest().first()).is_some_and(|(a, b)| a.span.end == b.span.start)
    }

    /// The tokens between a `(` that comes next and its `)`.
    pub(super) fn parenthesized(&self) -> Option<&'a [Token]> {
        /// The limit keeps a line full of `(` from taking quadratic time.
        const MOST_TOKENS: usize = 64;
        if self.peek() != Some(TokenKind::Open) {
            return None;
        }
        let mut depth = 0;
        let close = self.rest().iter().take(MOST_TOKENS).position(|token| {
            depth += i32::from(token.kind == TokenKind::Open);
            depth -= i32::from(token.kind == TokenKind::Close);
            depth == 0
        })?;
        Some(&self.rest()[1..close])
    }
}
