//! From text to tokens. A text is lexed once, and everything after that works on its tokens.
//!
//! Some characters have two meanings, and only the board's size can choose between them. In
//! `* 4 5 *`, the stars are a frame, or a bullet and a blank. The lexer takes such a character for a
//! cell. `cells` then makes a bullet optional, and a frame is tried by turning it into bars.

use std::ops::Range;

use super::atom;
use crate::input::text::{normalize, span_in};
use crate::puzzle::Size;

/// Lexing stops after this many cells. It is more than two of the largest boards and their remarks
/// have, and bounds the work and the memory for any line.
pub(super) const TOO_MANY_CELLS: usize = 200;

/// What separates two cells, narrowest first. A board shows its rows by a wider gap between them
/// than within them: `1 2 3/4 5 6` has `Space` within its rows, and `Slash` between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// The cells are packed, as in `123`.
    #[default]
    None,
    Space,
    Comma,
    Tab,
    /// A bar or a semicolon.
    Bar,
    Slash,
    InnerBracket,
    OuterBracket,
    Line,
    /// A word, a colon or an arrow. No board has one inside it.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardTokenKind {
    /// One cell, or several packed together. The empty cell in `[ ]` has no text.
    Cell,
    Word,
    /// A comma, a tab or a bar. Two in a row have an empty cell between them.
    Delimiter(Gap),
    /// A slash, a colon or an arrow. Two in a row are the same as one.
    Break(Gap),
    Open,
    Close,
    /// `//`, or a `#` that words follow.
    Comment {
        may_be_blank: bool,
    },
    /// `4x4`, with a colon after it.
    Size(Size),
    /// Part of an id, which is no cell whatever its digits. See [`Lexed::with_id`].
    Id,
    LineEnd,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardToken {
    pub(crate) kind: BoardTokenKind,
    pub(crate) span: Range<usize>,
}

impl BoardToken {
    /// Whether it is read as a cell, unless its other meaning is chosen.
    pub(crate) fn is_cell(&self) -> bool {
        matches!(self.kind, BoardTokenKind::Cell | BoardTokenKind::Comment { may_be_blank: true })
    }
}

/// A normalized text, and its tokens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lexed {
    pub(crate) text: String,
    pub(crate) tokens: Vec<BoardToken>,
}

impl Lexed {
    pub(crate) fn of(text: &str) -> Self {
        let text = normalize(text).into_owned();
        let tokens = Lexer::new(&text, TOO_MANY_CELLS).finish();
        Self { text, tokens }
    }

    /// The tokens of a normalized line whose first `id_len` bytes are an id that says nothing.
    pub(crate) fn after_id(line: &str, id_len: usize) -> Self {
        let (id, rest) = line.split_at(id_len);
        let mut lexer = Lexer::new(line, TOO_MANY_CELLS);
        lexer.push(BoardTokenKind::Id, id);
        lexer.line(rest);
        Self { tokens: lexer.tokens, text: line.into() }
    }

    /// The fields of a table that has a column for each cell. Each field is one token, so no cell
    /// can run into the next.
    pub(crate) fn of_cells(cells: &[impl AsRef<str>]) -> Self {
        let mut lexed = Self::default();
        for (number, cell) in cells.iter().enumerate() {
            if number > 0 {
                lexed.push(BoardTokenKind::Delimiter(Gap::Comma), ",");
            }
            let cell = normalize(cell.as_ref());
            lexed.push(BoardTokenKind::Cell, cell.trim().trim_matches(['\'', '"']));
        }
        lexed
    }

    /// The rows of a grid as one text.
    pub(crate) fn join<'a>(rows: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut joined = Self {
            text: String::with_capacity(rows.clone().map(|row| row.text.len() + 1).sum()),
            tokens: Vec::with_capacity(rows.clone().map(|row| row.tokens.len() + 1).sum()),
        };
        for (number, row) in rows.enumerate() {
            if number > 0 {
                joined.push(BoardTokenKind::LineEnd, "\n");
            }
            let offset = joined.text.len();
            joined.tokens.extend(row.tokens.iter().map(|BoardToken { kind, span }| BoardToken {
                kind: *kind,
                span: offset + span.start..offset + span.end,
            }));
            joined.text.push_str(&row.text);
        }
        joined
    }

    fn push(&mut self, kind: BoardTokenKind, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.tokens.push(BoardToken { kind, span: start..self.text.len() });
    }

    pub(crate) fn text_of(&self, token: &BoardToken) -> &str {
        &self.text[token.span.clone()]
    }

    pub(crate) fn has_words(&self) -> bool {
        let mut words = self.tokens.iter().filter(|token| token.kind == BoardTokenKind::Word);
        words.any(|word| self.text_of(word).contains(char::is_alphanumeric))
    }

    /// What lies within a span of the text. A token that crosses its edge is cut there.
    pub(crate) fn part(&self, span: Range<usize>) -> Self {
        let within = |at: usize| at.clamp(span.start, span.end) - span.start;
        let tokens = self.tokens.iter().filter(|token| overlap(&token.span, &span));
        let moved = |token: &BoardToken| BoardToken {
            kind: token.kind,
            span: within(token.span.start)..within(token.span.end),
        };
        Self { tokens: tokens.map(moved).collect(), text: self.text[span.clone()].into() }
    }

    /// Marks a span of the text as an id, so that it holds no cells. Its words stay, since they may
    /// give a role. A token that goes on past the span keeps its end.
    pub(crate) fn with_id(mut self, span: Range<usize>) -> Self {
        for token in self.tokens.iter_mut().take_while(|token| token.span.start < span.end) {
            if token.kind == BoardTokenKind::Word || !overlap(&token.span, &span) {
                continue;
            } else if token.span.end > span.end {
                token.span.start = span.end;
            } else {
                token.kind = BoardTokenKind::Id;
            }
        }
        self
    }

    /// The character that frames the cells, as in `* 1 2 3 *` and `Case 1: #1#2#3#`.
    pub(crate) fn frame(&self) -> Option<char> {
        use BoardTokenKind::{Break, Cell, Close, Id, Word};
        let last = self.text.trim_ascii_end().chars().next_back().filter(|&c| "*#!".contains(c))?;
        let at = self.tokens.iter().position(BoardToken::is_cell)?;
        let first = &self.tokens[at];
        // Only an id or a label may stand before a frame.
        let opens_the_line = self.tokens[..at]
            .last()
            .is_none_or(|before| matches!(before.kind, Id | Close | Break(Gap::Word)));
        let is_banner = self.tokens[at..].iter().any(|token| token.kind == Word);
        let is_frame = first.kind == Cell && self.text_of(first).starts_with(last);
        (opens_the_line && is_frame && !is_banner).then_some(last)
    }

    /// The same text with its frame read as bars, if it has a frame.
    pub(crate) fn with_frame_as_bars(&self) -> Option<Self> {
        let frame = self.frame()?;
        let mut tokens = Vec::new();
        for token in &self.tokens {
            if token.kind != BoardTokenKind::Cell || token.span.is_empty() {
                tokens.push(token.clone());
                continue;
            }
            // In `#1#2#3#`, the frame touches the cells.
            for piece in self.text_of(token).split_inclusive(frame) {
                let (cell, bar) = piece.split_at(piece.trim_end_matches(frame).len());
                let parts =
                    [(BoardTokenKind::Cell, cell), (BoardTokenKind::Delimiter(Gap::Bar), bar)];
                for (kind, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
                    tokens.push(BoardToken { kind, span: span_in(&self.text, part) });
                }
            }
        }
        Some(Self { text: self.text.clone(), tokens })
    }

    /// The brackets that it opens, less those that it closes.
    pub(crate) fn open_brackets(&self) -> isize {
        let step = |token: &BoardToken| match token.kind {
            BoardTokenKind::Open if self.text_of(token) != "<" => 1,
            BoardTokenKind::Close if self.text_of(token) != ">" => -1,
            _ => 0,
        };
        self.tokens.iter().map(step).sum()
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The tokens of some normalized text from a log, where a board may be part of a file's name.
pub(super) fn lex_log(text: &str) -> Vec<BoardToken> {
    Lexer { splits_names: true, ..Lexer::new(text, usize::MAX) }.finish()
}

/// What a whole line shows about the characters in it.
#[derive(Clone, Copy)]
struct LineStyle {
    /// Every row has a tile, so a line without a digit has no cells.
    has_digits: bool,
    /// As in LaTeX's `1 & 2 & 3`. In `12345678& 123&46758`, they are too few, and are blanks.
    ampersands_separate_cells: bool,
    /// As in `1:2:3:4`.
    colons_separate_cells: bool,
}

impl LineStyle {
    fn of(line: &str) -> Self {
        let mut has_digits = false;
        let mut ampersands = 0;
        let mut colons = 0;
        for byte in line.bytes() {
            has_digits |= byte.is_ascii_digit();
            ampersands += usize::from(byte == b'&');
            colons += usize::from(byte == b':');
        }
        let digits_before_comment = || {
            let end = line.find(" //").or_else(|| line.find(" # ")).unwrap_or(line.len());
            line[..end].bytes().filter(u8::is_ascii_digit).count()
        };
        let is_prose = || line.contains(|c: char| c.is_alphabetic() || c == ' ');
        Self {
            has_digits,
            ampersands_separate_cells: ampersands > 1 && digits_before_comment() < 3 * ampersands,
            colons_separate_cells: colons > 1 && !is_prose(),
        }
    }
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Vec<BoardToken>,
    /// Whether to look for cells within a name such as `state_123456780.png`.
    splits_names: bool,
    cells_left: usize,
    open_brackets: usize,
    line_has_cell: bool,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, cells_left: usize) -> Self {
        Self {
            text,
            tokens: Vec::with_capacity(cells_left.min(text.len())),
            splits_names: false,
            cells_left,
            open_brackets: 0,
            line_has_cell: false,
        }
    }

    fn finish(mut self) -> Vec<BoardToken> {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', self.text.as_bytes()) {
            self.line(&self.text[start..end]);
            self.push(BoardTokenKind::LineEnd, &self.text[end..=end]);
            start = end + 1;
        }
        self.line(&self.text[start..]);
        self.tokens
    }

    /// Adds a token for a slice of the text.
    #[inline]
    fn push(&mut self, kind: BoardTokenKind, slice: &str) {
        self.tokens.push(BoardToken { kind, span: span_in(self.text, slice) });
    }

    #[inline]
    fn push_cell(&mut self, slice: &'a str) {
        self.push(BoardTokenKind::Cell, slice);
        self.cells_left = self.cells_left.saturating_sub(1);
        self.line_has_cell = true;
    }

    fn line(&mut self, line: &'a str) {
        let style = LineStyle::of(line);
        let mut at = 0;
        self.line_has_cell = false;
        while at < line.len() && self.cells_left > 0 {
            if line.as_bytes()[at] == b' ' {
                at += 1;
            } else if let Some(len) = plain_cell_len(&line.as_bytes()[at..]) {
                self.push_cell(&line[at..at + len]);
                at += len;
            } else if let Some((kind, len)) = punctuation(line, at, style) {
                self.push(kind, &line[at..at + len]);
                at += len;
                self.track_brackets(kind, &line[at..], style);
            } else {
                at += self.atom(&line[at..], style);
            }
        }
    }

    /// Counts a bracket. The `[ ]` of a drawn grid holds an empty cell.
    #[inline]
    fn track_brackets(&mut self, kind: BoardTokenKind, after: &'a str, style: LineStyle) {
        if kind == BoardTokenKind::Close {
            self.open_brackets = self.open_brackets.saturating_sub(1);
        } else if kind == BoardTokenKind::Open {
            self.open_brackets += 1;
            let holds_a_space =
                after.starts_with(' ') && after.trim_start().starts_with([']', ')']);
            if style.has_digits && holds_a_space {
                self.push_cell(&after[..0]);
            }
        }
    }

    /// Takes the atom that `rest` begins with, and returns its length.
    fn atom(&mut self, rest: &'a str, style: LineStyle) -> usize {
        let (atom, after) = rest.split_at(atom::len(rest, style.ampersands_separate_cells));
        if atom.is_empty() {
            // This is a quote, or another character that only separates.
            return rest.chars().next().map_or(1, char::len_utf8);
        } else if let Some(size) = stated_size(atom, after) {
            self.push(BoardTokenKind::Size(size), atom);
        } else if atom.starts_with("np.int") || atom.starts_with("np.uint") {
            // NumPy prints a cell as `np.int64(1)`, and a word would cut the board there.
        } else if !style.has_digits || atom::is_word(atom) || self.names_what_follows(atom, after) {
            self.push(BoardTokenKind::Word, atom);
        } else if let Some(parts) = self.splits_names.then(|| atom::numbers_in_name(atom)).flatten()
        {
            for part in parts.into_iter().filter(|part| !atom::is_word(part)) {
                self.push(BoardTokenKind::Break(Gap::Word), &part[..0]);
                self.cells(part);
            }
            self.push(BoardTokenKind::Break(Gap::Word), &after[..0]);
        } else {
            self.cells(atom);
        }
        atom.len()
    }

    /// Whether the atom numbers or names what follows, as in `3: `, `2)`, `A=` and `从123456780`.
    fn names_what_follows(&self, atom: &str, after: &str) -> bool {
        let has_colon = || {
            let after = after.trim_ascii_start().as_bytes();
            matches!(after, [b':' | b'='] | [b':' | b'=', b' ' | b'\t' | b'[' | b'(', ..])
        };
        let has_parenthesis = self.open_brackets == 0 && after.starts_with(')');
        let numbers_an_item =
            !self.line_has_cell && atom.len() < 6 && (has_parenthesis || has_colon());
        let is_letter = atom.len() == 1 && atom.as_bytes()[0].is_ascii_alphabetic();
        let is_variable = is_letter && after.starts_with([':', '=']);
        let is_chinese_label = || {
            after.starts_with(|c: char| c.is_ascii_digit())
                && !atom.is_ascii()
                && atom.chars().all(char::is_alphabetic)
        };
        numbers_an_item || is_variable || is_chinese_label()
    }

    /// Takes an atom of cells. In `123-456-780`, a character within the atom separates them.
    fn cells(&mut self, atom: &'a str) {
        let Some(separator) = atom::inner_separator(atom) else { return self.push_cell(atom) };
        for (number, part) in atom.split(separator).enumerate().take(TOO_MANY_CELLS) {
            if number > 0 {
                self.push(BoardTokenKind::Delimiter(Gap::Comma), &part[..0]);
            }
            self.push_cell(part);
        }
    }
}

/// The length of a tile or a packed 3x3 board that begins the text, if nothing could make it a date,
/// a label or anything else. Most atoms are such, and this spares them every other rule.
#[inline(always)]
pub(super) fn plain_cell_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'.').count();
    let digits = || text[..len].iter().filter(|byte| byte.is_ascii_digit()).count();
    let is_plain = match len {
        1 | 2 => text[0].is_ascii_digit(),
        9 => digits() >= 8,
        _ => false,
    };
    let is_ended = match text[len..] {
        [] | [b',' | b']', ..] => true,
        [b' ', next, ..] => !matches!(next, b' ' | b':' | b'='),
        _ => false,
    };
    (is_plain && is_ended).then_some(len)
}

/// The kind and the length of the punctuation at an offset in a line.
#[inline]
fn punctuation(line: &str, at: usize, style: LineStyle) -> Option<(BoardTokenKind, usize)> {
    let (before, rest) = line.split_at(at);
    let kind = match rest.as_bytes()[0] {
        b',' => BoardTokenKind::Delimiter(Gap::Comma),
        b':' if style.colons_separate_cells => BoardTokenKind::Delimiter(Gap::Comma),
        b'&' if style.ampersands_separate_cells => BoardTokenKind::Delimiter(Gap::Comma),
        b'\t' => BoardTokenKind::Delimiter(Gap::Tab),
        b';' | b'|' => BoardTokenKind::Delimiter(Gap::Bar),
        b'-' | b'=' if atom::arrow_len(rest) > 0 => {
            return Some((BoardTokenKind::Break(Gap::Word), atom::arrow_len(rest)));
        }
        b'/' if begins_a_slashed_comment(before, rest) => {
            return Some((BoardTokenKind::Comment { may_be_blank: false }, 2));
        }
        b'#' if atom::comment_mark_len(rest) > 0 => {
            let kind = BoardTokenKind::Comment { may_be_blank: style.has_digits };
            return Some((kind, atom::comment_mark_len(rest)));
        }
        b'/' | b'\\' => BoardTokenKind::Break(Gap::Slash),
        b':' | b'=' => BoardTokenKind::Break(Gap::Word),
        b'(' | b'[' | b'{' | b'<' => BoardTokenKind::Open,
        b')' | b']' | b'}' | b'>' => BoardTokenKind::Close,
        _ => return None,
    };
    Some((kind, 1))
}

/// `//` begins a comment, but not in `412//503` or `https://example.org`.
fn begins_a_slashed_comment(before: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix("//") else { return false };
    let touches_text = before.ends_with(|c| c == ':' || atom::is_atomic(c));
    !(touches_text && after.starts_with(atom::is_atomic))
}

/// The size in `4x4:`.
fn stated_size(atom: &str, after: &str) -> Option<Size> {
    after.strip_prefix(':')?;
    let (rows, cols) = atom.split_once(['x', 'X', '×'])?;
    Size::checked(rows.parse().ok()?, cols.parse().ok()?)
}
