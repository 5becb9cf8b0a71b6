//! From text to words and to what may be cells, with the kind of gap before each.

use super::atom;
use super::names::{self, Role};

/// Splitting stops here. It is more than two of the largest boards and their remarks have, and
/// bounds the work and the memory for any line.
pub(super) const TOO_MANY: usize = 200;

/// What parts two cells, narrowest first. Rows show as wider gaps than those within them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    Comma,
    Tab,
    Bar,
    Slash,
    Bracket,
    /// An outermost bracket.
    Outer,
    Line,
    /// A word or an arrow, which no board has inside it.
    Apart,
}

/// One cell, or several packed together. An empty cell has no text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) gap: Gap,
    /// An empty cell at the edge of a row, which may be a mere spare comma.
    pub(super) is_spare: bool,
    /// What the words before it call it.
    pub(super) role: Option<Role>,
    /// The roles that those words mention, which is less: the last, and the one before that.
    pub(super) mentions: [Option<Role>; 2],
    /// What the words after it call it.
    pub(super) role_after: Option<Role>,
}

#[derive(Default)]
pub(super) struct Tokens<'a> {
    pub(super) cells: Vec<Token<'a>>,
    pub(super) words: Vec<&'a str>,
}

/// Commas, tabs or bars with no cell between them.
#[derive(Clone, Copy, Default)]
struct Delimiters {
    first: Gap,
    last: Gap,
    count: usize,
}

impl Delimiters {
    /// Beside a comma or a bar, a tab is only padding.
    fn push(&mut self, gap: Gap) {
        if self.count == 0 || self.first == Gap::Tab && gap != Gap::Tab {
            *self = Self { first: gap, last: gap, count: 1 };
        } else if gap != Gap::Tab || self.first == Gap::Tab {
            (self.last, self.count) = (gap, self.count + 1);
        }
    }
}

/// A run of cells between brackets, words or line ends.
struct Run {
    first: usize,
    /// What stands before its first cell, and after its last.
    edges: [Delimiters; 2],
}

#[derive(Default)]
struct Lexer<'a> {
    tokens: Tokens<'a>,
    runs: Vec<Run>,
    in_run: bool,
    /// Whether the text holds more than boards.
    is_among_others: bool,
    depth: usize,
    // The rest is about what has come since the last cell.
    delimiters: Delimiters,
    gap: Gap,
    first_word: usize,
    crossed_line: bool,
}

/// Splits normalized text.
pub(super) fn split(text: &str) -> Tokens<'_> {
    Lexer::of(text, false).finish()
}

/// The same for a text that holds more than boards, so that not every line has a grid's frame.
pub(super) fn split_among_others(text: &str) -> Vec<Token<'_>> {
    Lexer::of(text, true).finish().cells
}

impl<'a> Lexer<'a> {
    fn of(text: &'a str, is_among_others: bool) -> Self {
        let mut lexer = Self { is_among_others, ..Self::default() };
        lexer.tokens.cells.reserve(TOO_MANY.min(text.len() / 2));
        text.split(['\n', '\r']).for_each(|line| lexer.line(line));
        lexer
    }

    fn line(&mut self, line: &'a str) {
        let count = |is_it: fn(&u8) -> bool| line.bytes().filter(is_it).count();
        let (digits, ampersands) = (count(u8::is_ascii_digit), count(|&byte| byte == b'&'));
        // There `&` parts the cells, and is too common to be the blank.
        let is_latex = ampersands > 1 && digits < 3 * ampersands;
        let colons_part_cells = count(|&byte| byte == b':') > 1
            && !line.contains(|c: char| c.is_alphabetic() || c == ' ');
        let (mut rest, cells_before) = (line, self.tokens.cells.len());
        while let Some(c) = rest.chars().next()
            && self.tokens.cells.len() < TOO_MANY
        {
            let (atom, after) = rest.split_at(atom::len(rest, is_latex).max(c.len_utf8()));
            let is_first = self.tokens.cells.len() == cells_before;
            // NumPy prints its scalars as `np.int64(1)`.
            let is_numpy_type = atom.starts_with("np.int") || atom.starts_with("np.uint");
            match c {
                '-' | '=' if atom.ends_with('>') => self.end_run(Gap::Apart),
                ',' => self.delimiters.push(Gap::Comma),
                ':' if colons_part_cells => self.delimiters.push(Gap::Comma),
                '&' if is_latex => self.delimiters.push(Gap::Comma),
                '\t' => self.delimiters.push(Gap::Tab),
                ';' | '|' => self.delimiters.push(Gap::Bar),
                '/' | '\\' => self.end_run(Gap::Slash),
                ':' | '=' => self.end_run(Gap::Apart),
                '(' | '[' | '{' | '<' => {
                    (self.depth, self.delimiters) = (self.depth + 1, Delimiters::default());
                    self.end_run(if self.depth == 1 { Gap::Outer } else { Gap::Bracket });
                    let holds_a_space =
                        after.starts_with(' ') && after.trim_start().starts_with([']', ')']);
                    if digits > 0 && holds_a_space {
                        self.cell("");
                    }
                }
                ')' | ']' | '}' | '>' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.end_run(if self.depth == 0 { Gap::Outer } else { Gap::Bracket });
                }
                _ if !atom::is_atomic(c) || is_numpy_type => self.gap = self.gap.max(Gap::Space),
                // Every row has a tile, so a line without a digit is a rule or a label.
                _ if digits == 0 || atom::is_word(atom) || self.is_label(atom, after, is_first) => {
                    self.tokens.words.extend(atom.contains(char::is_alphanumeric).then_some(atom));
                    self.end_run(Gap::Apart);
                }
                _ if self.is_among_others => self.cells_or_name(atom),
                _ => self.cells(atom),
            }
            rest = after;
        }
        self.end_run(Gap::Line);
        self.crossed_line = true;
    }

    /// Whether the atom numbers or names what follows, as in `3: `, `2)`, `A=` and `从123456780`.
    fn is_label(&self, atom: &str, after: &str, is_first: bool) -> bool {
        let has_colon = || {
            let after = after.trim_start().as_bytes();
            matches!(after, [b':' | b'='] | [b':' | b'=', b' ' | b'\t' | b'[' | b'(', ..])
        };
        let is_letter = atom.len() == 1 && atom.starts_with(char::is_alphabetic);
        let is_ideograph = !atom.is_ascii() && atom.chars().all(char::is_alphabetic);
        is_first && atom.len() < 6 && (has_colon() || self.depth == 0 && after.starts_with(')'))
            || is_letter && after.starts_with([':', '='])
            || is_ideograph && after.starts_with(|c: char| c.is_ascii_digit())
    }

    fn end_run(&mut self, gap: Gap) {
        let trailing = std::mem::take(&mut self.delimiters);
        if let (true, Some(run)) = (std::mem::take(&mut self.in_run), self.runs.last_mut()) {
            run.edges[1] = trailing;
        }
        self.gap = self.gap.max(gap);
    }

    /// A board may be part of a name, such as a file's.
    fn cells_or_name(&mut self, atom: &'a str) {
        let Some(parts) = atom::between_words(atom) else { return self.cells(atom) };
        for part in parts.into_iter().filter(|part| !atom::is_word(part)).take(TOO_MANY) {
            self.end_run(Gap::Apart);
            self.cells(part);
        }
        self.end_run(Gap::Apart);
    }

    fn cells(&mut self, atom: &'a str) {
        let Some(joint) = atom::joint(atom) else { return self.cell(atom) };
        for (number, part) in atom.split(joint).enumerate().take(TOO_MANY) {
            if number > 0 {
                self.delimiters.push(Gap::Comma);
            }
            self.cell(part);
        }
    }

    fn cell(&mut self, text: &'a str) {
        let delimiters = std::mem::take(&mut self.delimiters);
        let (mut gap, cells) = (std::mem::take(&mut self.gap), &mut self.tokens.cells);
        if !std::mem::replace(&mut self.in_run, true) {
            self.runs.push(Run { first: cells.len(), edges: [delimiters, Delimiters::default()] });
        } else if delimiters.count > 0 {
            let empty = Token { gap: delimiters.first, ..Token::default() };
            cells.extend(std::iter::repeat_n(empty, TOO_MANY.min(delimiters.count - 1)));
            gap = delimiters.last;
        }
        // Rows may have labels of their own.
        if std::mem::take(&mut self.crossed_line) {
            gap = Gap::Line;
        }
        let token = Token { text, gap, ..self.take_words() };
        self.tokens.cells.push(token);
    }

    /// Gives the words since the last cell their say about that cell, and about the next.
    fn take_words(&mut self) -> Token<'a> {
        let words = &self.tokens.words[self.first_word..];
        if words.is_empty() {
            return Token::default();
        }
        self.first_word = self.tokens.words.len();
        let last = |count| names::mentions(&words[words.len().saturating_sub(count)..]);
        if let Some(before) = self
            .tokens
            .cells
            .last_mut()
            .filter(|_| !names::mentions(&words[..words.len().min(3)]).is_empty())
        {
            before.role_after = names::role_after(words);
        }
        let near = last(3).pop();
        let mentions = [near, near.and_then(|_| last(6).into_iter().nth_back(1))];
        Token { role: names::role_before(words), mentions, ..Token::default() }
    }

    /// Adds a spare cell at each edge that has more delimiters than the frame accounts for.
    fn finish(mut self) -> Tokens<'a> {
        if !self.tokens.cells.is_empty() {
            self.take_words();
        }
        let Self { mut tokens, runs, is_among_others, .. } = self;
        let common =
            [0, 1].map(|side| runs.iter().map(|run| run.edges[side].count).min().unwrap_or(0));
        let (cells, mut end) = (&mut tokens.cells, usize::MAX);
        for &Run { first, edges: [before, after] } in runs.iter().rev() {
            let has_bars = before.last == Gap::Bar && after.last == Gap::Bar;
            let is_alone = is_among_others || runs.len() == 1;
            let frame = if is_alone { [usize::from(has_bars); 2] } else { common };
            let spare = Token { is_spare: true, gap: after.first, ..Token::default() };
            if after.count > frame[1] {
                cells.insert(end.min(cells.len()), spare);
            }
            if before.count > frame[0] {
                cells.insert(first, Token { text: "", is_spare: true, ..cells[first] });
                cells[first + 1].gap = before.last;
            }
            end = first;
        }
        tokens
    }
}
