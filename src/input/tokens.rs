//! From text to words and to what may be cells, with the kind of gap before each.

use super::names::{self, Role};
use crate::style::Blank;

/// Splitting stops here. Far more than two boards and their remarks have, it bounds the work and
/// the memory for any line.
pub(super) const TOO_MANY: usize = 200;

/// What parts two cells, narrowest first. Rows show as wider gaps than those within them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) gap: Gap,
    /// An empty cell at the edge of a row, which may be a mere spare comma.
    pub(super) optional: bool,
    /// What the words before it call it.
    pub(super) role: Option<Role>,
}

#[derive(Default)]
pub(super) struct Tokens<'a> {
    pub(super) cells: Vec<Token<'a>>,
    pub(super) words: Vec<&'a str>,
}

/// A run of cells between brackets, words or line ends.
struct Group {
    first: usize,
    end: usize,
    /// The delimiters before its first cell, and after its last.
    edges: [Vec<Gap>; 2],
}

#[derive(Default)]
struct Lexer<'a> {
    tokens: Tokens<'a>,
    groups: Vec<Group>,
    in_group: bool,
    /// Since the last cell:
    delimiters: Vec<Gap>,
    gap: Option<Gap>,
    first_word: usize,
    crossed_line: bool,
    depth: usize,
}

/// Splits normalized text.
pub(super) fn split(text: &str) -> Tokens<'_> {
    let mut lexer = Lexer::default();
    for line in text.split(['\n', '\r']) {
        lexer.line(line);
    }
    lexer.finish()
}

impl<'a> Lexer<'a> {
    fn line(&mut self, line: &'a str) {
        // Every row has a tile, so a line without a digit is a rule or a label.
        let digits = line.bytes().filter(u8::is_ascii_digit).count();
        let (has_digit, ampersands) = (digits > 0, line.matches('&').count());
        // As in LaTeX. They are too many to be the blanks.
        let ampersands_part_cells = ampersands > 1 && digits < 3 * ampersands;
        let colons_part_cells = line.matches(':').count() > 1
            && !line.contains(|c: char| c.is_alphabetic() || c == ' ');
        let cells_before = self.tokens.cells.len();
        let mut rest = line;
        while let Some(c) = rest.chars().next().filter(|_| self.tokens.cells.len() < TOO_MANY) {
            let (atom, after) =
                rest.split_at(atom_len(rest, ampersands_part_cells).max(c.len_utf8()));
            match c {
                '-' | '=' if atom.ends_with('>') => self.part(Gap::Apart),
                ',' => self.delimiters.push(Gap::Comma),
                ':' if colons_part_cells => self.delimiters.push(Gap::Comma),
                '&' if ampersands_part_cells => self.delimiters.push(Gap::Comma),
                '\t' => self.delimiters.push(Gap::Tab),
                ';' | '|' => self.delimiters.push(Gap::Bar),
                '/' | '\\' => self.part(Gap::Slash),
                ':' | '=' => self.part(Gap::Apart),
                '(' | '[' | '{' | '<' => {
                    self.depth += 1;
                    self.delimiters.clear();
                    self.part(if self.depth == 1 { Gap::Outer } else { Gap::Bracket });
                    if has_digit
                        && after.starts_with(' ')
                        && after.trim_start().starts_with([']', ')'])
                    {
                        self.cell("");
                    }
                }
                ')' | ']' | '}' | '>' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.part(if self.depth == 0 { Gap::Outer } else { Gap::Bracket });
                }
                // NumPy prints its scalars as `np.int64(1)`.
                _ if !is_atomic(c) || atom.starts_with("np.int") => self.widen(Gap::Space),
                _ if !has_digit || is_word(atom) => self.word(atom),
                // `3:`, `A =` and `2)` number or name what follows.
                _ if atom.len() < 6
                    && self.tokens.cells.len() == cells_before
                    && self.labels(after) =>
                {
                    self.word(atom)
                }
                _ if atom.len() == 1 && c.is_alphabetic() && after.starts_with([':', '=']) => {
                    self.word(atom)
                }
                _ => self.atom(atom),
            }
            rest = after;
        }
        self.part(Gap::Line);
        self.crossed_line = true;
    }

    fn labels(&self, after: &str) -> bool {
        let is_label = matches!(
            after.trim_start().as_bytes(),
            [b':' | b'='] | [b':' | b'=', b' ' | b'\t' | b'[' | b'(', ..]
        );
        is_label || (self.depth == 0 && after.starts_with(')'))
    }

    fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(Some(gap));
    }

    /// The delimiters since the last cell. Beside a comma or a bar, a tab is only padding.
    fn take_delimiters(&mut self) -> Vec<Gap> {
        if self.delimiters.iter().any(|&gap| gap != Gap::Tab) {
            self.delimiters.retain(|&gap| gap != Gap::Tab);
        }
        std::mem::take(&mut self.delimiters)
    }

    /// Ends the group.
    fn part(&mut self, gap: Gap) {
        let trailing = self.take_delimiters();
        if let Some(group) = self.groups.last_mut().filter(|_| self.in_group) {
            (group.end, group.edges[1]) = (self.tokens.cells.len(), trailing);
        }
        self.in_group = false;
        self.widen(gap);
    }

    fn word(&mut self, word: &'a str) {
        self.tokens.words.extend(Some(word).filter(|word| word.contains(char::is_alphanumeric)));
        self.part(Gap::Apart);
    }

    fn atom(&mut self, atom: &'a str) {
        let signs = atom.bytes().filter(|byte| !byte.is_ascii_digit()).count();
        match ['-', '_', '.']
            .into_iter()
            .find(|&joint| (signs > 1 || atom.len() > 18) && is_joined_by(atom, joint))
        {
            Some(joint) => atom.split(joint).enumerate().for_each(|(number, part)| {
                self.delimiters.extend((number > 0).then_some(Gap::Comma));
                self.cell(part);
            }),
            None => self.cell(atom),
        }
    }

    fn cell(&mut self, text: &'a str) {
        let mut delimiters = self.take_delimiters();
        let mut gap = self.gap.take().unwrap_or(Gap::None);
        if self.in_group {
            gap = delimiters.pop().unwrap_or(gap);
            let empty = |gap| Token { text: "", gap, optional: false, role: None };
            self.tokens.cells.extend(delimiters.into_iter().take(TOO_MANY).map(empty));
        } else {
            let first = self.tokens.cells.len();
            self.groups.push(Group { first, end: first, edges: [delimiters, Vec::new()] });
            self.in_group = true;
        }
        // Rows may have labels of their own.
        if std::mem::take(&mut self.crossed_line) {
            gap = Gap::Line;
        }
        let words = &self.tokens.words[self.first_word..];
        let role =
            (1..=words.len().min(3)).find_map(|last| names::role(&words[words.len() - last..]));
        self.first_word = self.tokens.words.len();
        self.tokens.cells.push(Token { text, gap, optional: false, role });
    }

    /// Adds an optional empty cell at each edge that has more delimiters than the frame accounts for.
    fn finish(self) -> Tokens<'a> {
        let Self { mut tokens, groups, .. } = self;
        if groups.iter().all(|group| group.edges.iter().all(Vec::is_empty)) {
            return tokens;
        }
        let frame = [0, 1].map(|side| match &groups[..] {
            [only] => usize::from(only.edges.iter().all(|edge| edge.contains(&Gap::Bar))),
            all => all.iter().map(|group| group.edges[side].len()).min().unwrap_or(0),
        });
        let mut cells = Vec::new();
        for group in &groups {
            let own = &mut tokens.cells[group.first..group.end];
            let spare = match [0, 1].map(|side| group.edges[side].get(frame[side]).copied()) {
                // Either could be a frame that another row lacks, so neither is sure to be a cell.
                [Some(Gap::Bar), Some(_)] => [None; 2],
                spare => spare,
            };
            // Within a drawn frame, an empty cell is no spare comma.
            let optional = !(frame.iter().all(|&bars| bars > 0) && spare.contains(&Some(Gap::Bar)));
            if let Some(delimiter) = spare[0] {
                cells.push(Token { text: "", optional, ..own[0] });
                own[0].gap = delimiter;
            }
            cells.extend_from_slice(own);
            cells.extend(spare[1].map(|gap| Token { text: "", gap, optional, role: None }));
        }
        Tokens { cells, ..tokens }
    }
}

pub(super) fn is_atomic(c: char) -> bool {
    c.is_ascii_digit() || Blank::is_sign(c)
}

/// The length of the arrow, date, word or cells that begin the text, or 0 at a separator.
fn atom_len(text: &str, ampersands_part_cells: bool) -> usize {
    let shaft = text.bytes().take_while(|byte| b"-=".contains(byte)).count();
    if shaft > 0 && text[shaft..].starts_with('>') {
        return shaft + 1;
    }
    // Chinese puts no space between a label and its board.
    let is_ideograph = |c: char| c >= '\u{2e80}' && c.is_alphabetic();
    let in_label = text.chars().take(2).filter(|&c| is_ideograph(c)).count() == 2;
    let ends = |&(at, c): &(usize, char)| {
        !is_atomic(c)
            || (ampersands_part_cells && c == '&')
            || (in_label && !is_ideograph(c))
            || (at > 0 && text[at..].starts_with("->"))
    };
    date_len(text).max(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
}

/// The length of a date or a time of day that begins the text, or 0.
fn date_len(text: &str) -> usize {
    if !matches!(text.bytes().take_while(u8::is_ascii_digit).count(), 1 | 2 | 4 | 8) {
        return 0;
    }
    let len = text
        .bytes()
        .take(40)
        .take_while(|byte| byte.is_ascii_digit() || b"-/.:TZ".contains(byte))
        .count();
    let mut parts = text[..len].split(|c: char| !c.is_ascii_digit());
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let is_short = |part: &str| matches!(part.len(), 1 | 2);
    let is_date = match [parts.next(), parts.next(), parts.next()] {
        [Some(hour), Some(minute), _] if text[hour.len()..].starts_with(':') => {
            is_short(hour) && minute.len() == 2
        }
        [Some(a), Some(b), Some(c)] => {
            is_short(b) && (is_year(a) && is_short(c) || is_short(a) && is_year(c))
        }
        [Some(day), None, _] => {
            day.len() == 8
                && is_year(&day[..4])
                && ("01"..="12").contains(&&day[4..6])
                && ("01"..="31").contains(&&day[6..])
        }
        _ => false,
    };
    if is_date { len } else { 0 }
}

fn is_word(atom: &str) -> bool {
    let digits = atom.bytes().filter(u8::is_ascii_digit).count();
    let has_spelling = || {
        atom.chars()
            .zip(atom.chars().skip(1))
            .any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
    };
    match digits {
        0 => !is_blank(atom),
        // With this many digits it is a board, if a mistyped one.
        6.. => date_len(atom) > 0,
        _ => date_len(atom) > 0 || has_spelling(),
    }
}

/// Whether the text is one cell that is no number: empty, a sign, `__` or `null`.
pub(super) fn is_blank(text: &str) -> bool {
    let sign = text.chars().next().filter(|&c| Blank::is_sign(c));
    let repeats_one_sign = text.chars().all(|c| Some(c) == sign) && text.chars().count() <= 3;
    repeats_one_sign || Blank::WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether `joint` parts cells, rows or boards here, as in `123-456-780`, and so is no blank.
fn is_joined_by(atom: &str, joint: char) -> bool {
    let lens = atom.split(joint).map(str::len);
    match (lens.clone().count(), lens.clone().min(), lens.max()) {
        (2, Some(9), Some(9)) => true,
        (3.., Some(least @ 1..), Some(most)) => least == most || most == 2,
        _ => false,
    }
}

/// Whether one line's tokens show several rows, and so are not a row themselves.
pub(super) fn show_rows(tokens: &[Token<'_>]) -> bool {
    let mut gaps = tokens.iter().skip(1).map(|token| token.gap);
    let are_single_cells =
        tokens.iter().all(|token| token.text.len() < 2) && gaps.clone().min() == gaps.clone().max();
    !are_single_cells && gaps.any(|gap| gap >= Gap::Bar)
}
