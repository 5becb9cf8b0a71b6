//! Finds the items of a list that has one step on each line.

use std::ops::Range;

use super::tokens::{Token, Tokens};
use super::words::Word;

/// The most lines between two items. A board in a frame and a remark may stand there.
const LONGEST_ITEM: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// `- Down`.
    Bullet,
    /// `1. Down`, `Step 1 Down` or `| 1 | Down |`.
    Number,
    /// `1. Down` on every line, which Markdown numbers by itself.
    One,
    /// `1 Down`, which might be a tile or a count.
    Bare,
}

/// The items of a list, each without its mark. The last is as long as its paragraph.
#[derive(Clone)]
pub(super) struct Items<'a> {
    text: &'a str,
    mark: Mark,
    /// Where the next item's text begins, and its number.
    next: Option<(usize, usize)>,
}

impl<'a> Items<'a> {
    /// The list of two items or more that begins on the line at `start`.
    pub(super) fn at(text: &'a str, start: usize) -> Option<Self> {
        text[start..].trim_end().contains('\n').then_some(())?;
        let marks = [
            (Mark::Number, 1),
            (Mark::Number, 0),
            (Mark::One, 1),
            (Mark::Bare, 1),
            (Mark::Bullet, 1),
        ];
        marks.into_iter().find_map(|(mark, first)| {
            let items = Self {
                text,
                mark,
                next: Some((start + mark.len(line(text, start), first)?, first)),
            };
            let (_, second) = items.following(start, first + 1)?;
            // `Step 0` is the start, unless it has a direction.
            let is_start =
                first == 0 && !Tokens::new(line(text, start), 0).any(|token| token.is_move());
            let items = if is_start { Self { next: Some((second, 1)), ..items } } else { items };
            (mark != Mark::Bare || items.clone().are_numbered_throughout()).then_some(items)
        })
    }

    /// `1 up`, `2 left`, `5 down` are tiles. Two lines such as `1D`, `2R` are counts.
    fn are_numbered_throughout(self) -> bool {
        let text = self.text;
        let Some((count, last)) = self.enumerate().last() else { return false };
        let touches = text[..last.start].ends_with(char::is_numeric)
            && !text[last.start..].starts_with(char::is_whitespace);
        let after = text[last].lines().nth(1).unwrap_or_default();
        let goes_on =
            Tokens::new(after, 0).find(Token::is_content).is_some_and(|first| first.is_number())
                && Tokens::new(after, 0).any(|token| token.is_move());
        !goes_on && (count >= 2 || !touches)
    }

    /// Where the line of this item begins after `from`, and where its text does.
    fn following(&self, from: usize, number: usize) -> Option<(usize, usize)> {
        let starts = self.text[from..].match_indices('\n').map(|(at, _)| from + at + 1);
        let mut lines = starts.map(|start| (start, line(self.text, start))).take(LONGEST_ITEM);
        let item = |(start, line)| Some((start, start + self.mark.len(line, number)?));
        match self.mark {
            Mark::Number => lines
                .take_while(|(_, line)| number == 1 || Mark::Number.len(line, 1).is_none())
                .find_map(item),
            _ => lines.find(|(_, line)| !line.trim().is_empty()).and_then(item),
        }
    }
}

impl Iterator for Items<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let (start, number) = self.next?;
        let following = self.following(start, number + 1);
        self.next = following.map(|(_, start)| (start, number + 1));
        Some(
            start
                ..following
                    .map_or_else(|| start + paragraph_len(&self.text[start..]), |(line, _)| line),
        )
    }
}

impl Mark {
    /// The length of this mark at the start of a line, for the item with this number.
    fn len(self, line: &str, number: usize) -> Option<usize> {
        if self == Self::Bullet {
            let rest = line.trim_start().strip_prefix(['-', '*', '•'])?.strip_prefix(' ')?;
            return Some(line.len() - rest.len());
        }
        let number = if self == Self::One { 1 } else { number };
        let mut tokens =
            Tokens::new(line, 0).skip_while(|token| token.is_one_of("*#|->&")).peekable();
        let word = tokens.next_if(|token| token.is(Word::Step) || token.text == "move");
        let own =
            tokens.next().filter(|token| token.is_number() && token.text.parse() == Ok(number))?;
        let sign = tokens.next_if(|token| token.is_one_of(".):|") || token.text == "步");
        let is_marked = sign.is_some() || word.is_some_and(|word| word.is(Word::Step));
        let fits = match self {
            Self::Number | Self::One => is_marked,
            _ => !is_marked && tokens.find(Token::is_content).is_some_and(|next| next.is_move()),
        };
        fits.then(|| sign.unwrap_or(own).span.end)
    }
}

/// The line that begins here, without its end.
pub(super) fn line(text: &str, start: usize) -> &str {
    let rest = &text[start..];
    &rest[..rest.find('\n').unwrap_or(rest.len())]
}

/// The length up to the first empty line after some text.
pub(in crate::grade) fn paragraph_len(text: &str) -> usize {
    let lead = text.len() - text.trim_start().len();
    let lines = text[lead..].split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    lead + lines.map(str::len).sum::<usize>()
}
