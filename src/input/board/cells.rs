//! From tokens to cells, each with the kind of gap before it.
//!
//! The hard part is the empty cell. In `4,,6` it is plainly the blank. In `7,8,` it may be the blank
//! or a trailing comma, so it is kept as *optional*, and counts only if a board needs it. The bars
//! of `|7|8|` are a frame, and make no cell at all. The star of `* 7 8` is optional too, since it may
//! be a list's bullet.

use std::ops::Range;

use super::atom::{self, CellValue};
use super::lexer::{self, BoardToken, BoardTokenKind, Gap, TOO_MANY_CELLS};
use crate::input::text::span_in;
use crate::puzzle::Size;

/// One cell, or several packed together. An empty cell has no text.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenCell<'a> {
    pub(super) text: &'a str,
    pub(super) value: CellValue,
    /// The gap before it.
    pub(super) gap: Gap,
    /// Whether it stands at the edge of a row, and is either the blank or no cell at all.
    pub(super) is_optional: bool,
    /// The number of words before it in the text.
    words: u32,
}

impl<'a> WrittenCell<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, gap: Gap) -> Self {
        Self { text, value: CellValue::of(text), gap, is_optional: false, words: 0 }
    }

    /// Whether it is an optional cell that has text, as the star of `* 7 8` is.
    pub(super) fn may_be_bullet(&self) -> bool {
        self.is_optional && !self.text.is_empty()
    }

    /// The bit for its number in a set of tiles, or none. The last bit stands for higher numbers too.
    pub(super) fn bit(&self) -> u128 {
        if let CellValue::Number(number @ 0..) = self.value { 1 << number.min(127) } else { 0 }
    }
}

/// The cells and the words of a text.
pub(super) struct CellList<'a> {
    pub(super) text: &'a str,
    pub(super) list: Vec<WrittenCell<'a>>,
    pub(super) words: Vec<&'a str>,
    /// The size that a label such as `4x4:` gives.
    pub(super) stated_size: Option<Size>,
}

impl<'a> CellList<'a> {
    pub(super) fn of(text: &'a str, tokens: &[BoardToken]) -> Self {
        CellListBuilder::over(text, tokens, false).finish()
    }

    /// The cells of some normalized text that holds more than boards.
    pub(super) fn of_log(text: &'a str) -> Self {
        CellListBuilder::over(text, &lexer::lex_log(text), true).finish()
    }

    /// The words between the cell at this index and the one before it. Past the last cell, they are
    /// the words that end the text.
    pub(super) fn words_before(&self, at: usize) -> &[&'a str] {
        let count = |at: usize| self.list.get(at).map_or(self.words.len(), |c| c.words as usize);
        &self.words[at.checked_sub(1).map_or(0, count)..count(at)]
    }

    /// The widest gap between an index and the cell before it, passing over optional cells. The
    /// text's ends are wider than any gap within a board.
    pub(super) fn gap_at(&self, at: usize) -> Gap {
        let is_optional = |cell: &&WrittenCell<'_>| cell.is_optional;
        let first = at - self.list[..at].iter().rev().take_while(is_optional).count();
        let last = at + self.list[at..].iter().take_while(is_optional).count();
        let around = self.list.get(first..=last).filter(|_| first > 0);
        around.and_then(|cells| cells.iter().map(|cell| cell.gap).max()).unwrap_or(Gap::Word)
    }

    /// Where these cells are in the text. Empty cells don't count.
    pub(super) fn span(&self, cells: Range<usize>) -> Range<usize> {
        let texts = self.list[cells].iter().map(|cell| cell.text);
        let mut written = texts.filter(|text| !text.is_empty());
        let Some(first) = written.next() else { return self.text.len()..self.text.len() };
        let last = written.next_back().unwrap_or(first);
        span_in(self.text, first).start..span_in(self.text, last).end
    }
}

/// Commas, tabs or bars with no cell between them.
#[derive(Clone, Copy, Default)]
struct Delimiters {
    first: Gap,
    last: Gap,
    count: usize,
}

impl Delimiters {
    /// Adds one. Beside a comma or a bar, a tab is only padding.
    fn push(&mut self, gap: Gap) {
        let are_tabs = self.first == Gap::Tab;
        if self.count == 0 || are_tabs && gap != Gap::Tab {
            *self = Self { first: gap, last: gap, count: 1 };
        } else if are_tabs || gap != Gap::Tab {
            self.last = gap;
            self.count += 1;
        }
    }
}

/// A run of cells with delimiters at an edge, such as `7,8,` or `|7|8|`. A run ends at a bracket, a
/// word or a line end.
struct EdgedRun {
    cells: Range<usize>,
    before: Delimiters,
    after: Delimiters,
}

struct CellListBuilder<'a> {
    cells: CellList<'a>,
    /// Whether the text holds more than boards.
    is_log: bool,
    /// The bullet that this line begins with.
    bullet: Option<&'a str>,
    /// The first cell of the current run, and the delimiters before that.
    run: Option<(usize, Delimiters)>,
    runs: usize,
    edged_runs: Vec<EdgedRun>,
    open_brackets: usize,
    // The other fields are about what has come since the last cell.
    delimiters: Delimiters,
    gap: Gap,
    has_line_end: bool,
}

impl<'a> CellListBuilder<'a> {
    fn over(text: &'a str, tokens: &[BoardToken], is_log: bool) -> Self {
        let list = Vec::with_capacity(tokens.len());
        let mut builder = Self {
            cells: CellList { text, list, words: Vec::new(), stated_size: None },
            is_log,
            bullet: None,
            run: None,
            runs: 0,
            edged_runs: Vec::new(),
            open_brackets: 0,
            delimiters: Delimiters::default(),
            gap: Gap::None,
            has_line_end: false,
        };
        // In `12345678# goal`, a `#` that is read as the blank is part of the packed board.
        let touch = |a: &BoardToken, b: &BoardToken| {
            a.span.end == b.span.start && b.is_cell() && a.is_cell()
        };
        for touching in tokens.chunk_by(touch) {
            let span = touching[0].span.start..touching[touching.len() - 1].span.end;
            builder.take(touching[0].kind, &text[span]);
        }
        builder.end_line();
        builder
    }

    #[inline]
    fn take(&mut self, kind: BoardTokenKind, text: &'a str) {
        use BoardTokenKind::*;
        match kind {
            Cell | Comment { may_be_blank: true } => self.take_cell(text),
            Word => {
                if text.contains(char::is_alphanumeric) {
                    self.cells.words.push(text);
                }
                self.end_run(Gap::Word);
            }
            Size(size) => {
                self.cells.stated_size = Some(size);
                self.end_run(Gap::Word);
            }
            Delimiter(gap) => self.delimiters.push(gap),
            Break(gap) => self.end_run(gap),
            Comment { may_be_blank: false } => self.end_run(Gap::Slash),
            Id => self.end_run(Gap::Word),
            Open => {
                // The comma in `1, [2` is followed by no empty cell.
                self.delimiters = Delimiters::default();
                self.end_run(self.bracket_gap());
                self.open_brackets += 1;
            }
            Close => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                self.end_run(self.bracket_gap());
            }
            LineEnd => self.end_line(),
        }
    }

    #[inline]
    fn end_line(&mut self) {
        // The last star of `* 4 5 6 *` may close a frame. Outside a log, the reader of lines has
        // settled that already.
        if let Some(bullet) = self.bullet.take().filter(|_| self.is_log)
            && let Some(last) = self.cells.list.last_mut()
        {
            last.is_optional |= last.text == bullet;
        }
        self.end_run(Gap::Line);
        self.has_line_end = true;
    }

    /// Whether the next cell may be a bullet, as in `- 1 2 3` and `Case 1: * 1 2 3`.
    fn is_bullet(&self, cell: &str) -> bool {
        let opens_its_line = self.has_line_end || self.cells.list.is_empty();
        let text = self.cells.text;
        opens_its_line
            && atom::is_bullet(cell)
            && self.delimiters.count == 0
            && text[span_in(text, cell).end..].starts_with(' ')
    }

    fn bracket_gap(&self) -> Gap {
        if self.open_brackets == 0 { Gap::OuterBracket } else { Gap::InnerBracket }
    }

    fn end_run(&mut self, gap: Gap) {
        let after = std::mem::take(&mut self.delimiters);
        if let Some((first, before)) = self.run.take()
            && before.count + after.count > 0
        {
            self.edged_runs.push(EdgedRun { cells: first..self.cells.list.len(), before, after });
        }
        self.gap = self.gap.max(gap);
    }

    #[inline]
    fn take_cell(&mut self, text: &'a str) {
        let is_optional = self.run.is_none() && self.is_bullet(text);
        if is_optional {
            self.bullet = Some(text);
        }
        let delimiters = std::mem::take(&mut self.delimiters);
        let mut gap = std::mem::take(&mut self.gap).max(Gap::Space);
        let words = self.cells.words.len() as u32;
        let list = &mut self.cells.list;
        if self.run.is_none() {
            self.run = Some((list.len(), delimiters));
            self.runs += 1;
        } else if delimiters.count > 0 {
            for _ in 1..delimiters.count.min(TOO_MANY_CELLS) {
                list.push(WrittenCell { words, ..WrittenCell::new("", delimiters.first) });
            }
            gap = delimiters.last;
        }
        // Rows may have labels, as in `Row 2: 4 5 6`, so a line end overrules the words after it.
        if std::mem::take(&mut self.has_line_end) {
            gap = Gap::Line;
        }
        list.push(WrittenCell { words, is_optional, ..WrittenCell::new(text, gap) });
    }

    /// Adds an optional cell at each edge of a run that has more delimiters than its frame.
    ///
    /// The frame is what all runs have in common. A single run, or one in a log, has no others to
    /// compare with, so there the frame is a bar at each end.
    #[inline]
    fn finish(self) -> CellList<'a> {
        let Self { mut cells, is_log, runs, edged_runs, .. } = self;
        if edged_runs.is_empty() {
            return cells;
        }
        let fewest = |count: fn(&EdgedRun) -> usize| {
            edged_runs.iter().map(count).min().filter(|_| edged_runs.len() == runs).unwrap_or(0)
        };
        let common_frame = [fewest(|run| run.before.count), fewest(|run| run.after.count)];
        let optional =
            |gap, words| WrittenCell { is_optional: true, words, ..WrittenCell::new("", gap) };
        let written = std::mem::take(&mut cells.list);
        let list = &mut cells.list;
        let mut copied = 0;
        list.reserve(written.len() + 2 * edged_runs.len());
        for EdgedRun { cells: run, before, after } in edged_runs {
            let has_bars = before.last == Gap::Bar && after.last == Gap::Bar;
            let frame = if is_log || runs == 1 { [usize::from(has_bars); 2] } else { common_frame };
            let mut first = written[run.start];
            list.extend(&written[copied..run.start]);
            if before.count > frame[0] {
                list.push(optional(first.gap, first.words));
                first.gap = before.last;
            }
            list.push(first);
            list.extend(&written[run.start + 1..run.end]);
            if after.count > frame[1] {
                list.push(optional(after.first, first.words));
            }
            copied = run.end;
        }
        list.extend(&written[copied..]);
        cells
    }
}

/// Goes through written cells one cell at a time. If they are packed, each character is a cell.
#[derive(Clone)]
pub(super) struct Unpacked<'c, 'a> {
    cells: &'c [WrittenCell<'a>],
    /// How many of them have been begun.
    used: usize,
    /// What is left of the last of those.
    rest: &'a str,
    is_packed: bool,
    /// The index of the one optional cell that counts. The others are passed over.
    optional: Option<usize>,
}

impl<'c, 'a> Unpacked<'c, 'a> {
    pub(super) fn new(
        cells: &'c [WrittenCell<'a>],
        is_packed: bool,
        optional: Option<usize>,
    ) -> Self {
        Self { cells, used: 0, rest: "", is_packed, optional }
    }

    /// The cells of a text that may hold no board, packed or not as they seem to be.
    pub(super) fn by_looks(
        cells: &'c [WrittenCell<'a>],
        size: Option<Size>,
    ) -> impl Iterator<Item = WrittenCell<'a>> + Clone {
        Self::new(cells, seem_packed(cells, size), None).take(TOO_MANY_CELLS)
    }

    /// How many of the written cells have been passed, unless this is in the middle of one.
    pub(super) fn used(&self) -> Option<usize> {
        self.rest.is_empty().then_some(self.used)
    }

    #[inline(always)]
    fn next_character(&mut self, gap: Gap) -> Option<WrittenCell<'a>> {
        let first = self.rest.chars().next()?;
        let (text, rest) = self.rest.split_at(first.len_utf8());
        self.rest = rest;
        let value = CellValue::of_packed(first);
        Some(WrittenCell { text, value, gap, is_optional: false, words: 0 })
    }
}

impl<'a> Iterator for Unpacked<'_, 'a> {
    type Item = WrittenCell<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<WrittenCell<'a>> {
        if !self.rest.is_empty() {
            return self.next_character(Gap::None);
        }
        let mut gap = Gap::None;
        loop {
            let cell = self.cells.get(self.used)?;
            let is_skipped = cell.is_optional && self.optional != Some(self.used);
            gap = gap.max(cell.gap);
            self.used += 1;
            if is_skipped {
                continue;
            } else if !self.is_packed || cell.text.is_empty() {
                return Some(WrittenCell { gap, ..*cell });
            }
            self.rest = atom::without_spreadsheet_digits(cell.text);
            return self.next_character(gap);
        }
    }
}

/// Whether these hold several cells each, as far as can be told without a valid board: `123 456`
/// does, and `1 12 3` doesn't.
pub(super) fn seem_packed(cells: &[WrittenCell<'_>], size: Option<Size>) -> bool {
    let highest = size.map_or(99, |size| 2 * size.cells() as i32);
    let is_single = |cell: &WrittenCell<'_>| match cell.value {
        // `012` is a packed row, and `12.` is a float.
        CellValue::Number(number) => {
            number <= highest && (cell.text.len() != 3 || cell.text.contains('.'))
        }
        CellValue::Blank => true,
        CellValue::Other => false,
    };
    let shortest_board = size.map_or(9, Size::cells).clamp(6, 9) - 2;
    let is_a_board = |cell: &WrittenCell<'_>| cell.text.len() >= shortest_board && !is_single(cell);
    let written = cells.iter().filter(|cell| !cell.is_optional).count();
    // `12,` is a tile beside an empty cell, and `12` alone is a packed row.
    let is_one_word = cells.len() == 1 || written == 1 && !cells.iter().all(is_single);
    let are_few_single = || 2 * cells.iter().filter(|cell| is_single(cell)).count() < cells.len();
    is_one_word || are_few_single() || cells.iter().any(is_a_board)
}

/// The number of the size's tiles, up to 9, whose digit is somewhere in the cells.
pub(super) fn distinct_tiles(cells: &[WrittenCell<'_>], size: Size) -> usize {
    let digits = cells.iter().flat_map(|cell| cell.text.bytes()).filter(u8::is_ascii_digit);
    let seen = digits.fold(0u32, |seen, digit| seen | 1 << (digit - b'0'));
    (1..=size.tiles().min(9)).filter(|tile| seen >> tile & 1 == 1).count()
}

/// Whether these are most of a board's tiles, or a long number that a spreadsheet made of them.
pub(super) fn resemble_a_board(cells: &[WrittenCell<'_>], size: Size) -> bool {
    let tiles = size.tiles().min(9);
    // Two tiles may be lacking, as long as four are left.
    let most_tiles = (tiles - 2).max(tiles.min(4));
    let looks_packed = |cell: &WrittenCell<'_>| {
        size.cells() == 9 && cell.text.len() == 9 && cell.text.contains(['.', 'x', 'X'])
    };
    cells.len() >= TOO_MANY_CELLS
        || distinct_tiles(cells, size) >= most_tiles
        || cells.iter().any(|cell| atom::is_rounded(cell.text) || looks_packed(cell))
}
