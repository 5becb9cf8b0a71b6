//! Finds where a line's comment begins.
//!
//! `//`, and a `#` that words follow, begin one. Any other `#` may as well be a blank, as in
//! `4 # 6`, or part of an id, as in `Case #1`. It begins a comment only if the line reads as nothing
//! better.

use super::line::{LineKind, TextLine, with_id_before};
use crate::input::board::{BoardSpec, BoardTokenKind, Lexed, Reading, RoleHint, TextContent};
use crate::input::{names, skip};

/// What a line's comment means for the lines around it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineComment {
    /// The line's only board is in its comment: `# 123456780`.
    HidesBoard,
    /// The whole line is a comment of numbers: `# 1 2 3`.
    HidesRow,
    /// The line is words after `#`, as a heading in Markdown is: `## Goal`.
    Heading,
    /// It has no comment, or one that doesn't matter.
    Other,
}

/// A quick test, which most lines fail, of whether a line may have a comment.
pub(super) fn may_be_in(text: &str) -> bool {
    memchr::memchr2(b'#', b'/', text.as_bytes()).is_some() || skip::commented(text).is_some()
}

/// Reads a line up to its comment, and takes note of what the comment holds.
pub(super) fn read(lexed: &Lexed, spec: BoardSpec) -> TextLine {
    let text = &lexed.text;
    let mut line = up_to_comment(lexed, spec);
    let comment = &text[line.reading.text().len()..];
    let begins_with_hash = text.trim_start().starts_with('#');
    let after_first_mark = skip::commented(text);
    let is_commented_out_record = after_first_mark.is_some_and(|rest| {
        matches!(up_to_comment(&with_id_before(lexed, rest), spec).kind, LineKind::Boards(_))
    });
    let mut hides_a_board = false;
    match &mut line.kind {
        // A first `#` that makes a board is its blank.
        LineKind::Boards((first, _)) if begins_with_hash || !is_commented_out_record => {
            first.hint = first.hint.or_else(|| hint_in(comment));
        }
        kind if is_commented_out_record => {
            *kind = LineKind::Title;
            hides_a_board = true;
        }
        kind => {
            hides_a_board = skip::hides_a_board(comment, spec);
            if *kind == LineKind::Empty && after_first_mark.is_some() {
                *kind = LineKind::Title;
            }
        }
    }
    let has_letters = || text.contains(char::is_alphabetic);
    if hides_a_board {
        line.comment = LineComment::HidesBoard;
    } else if begins_with_hash && has_letters() {
        line.comment = LineComment::Heading;
    } else if after_first_mark.is_some() && !has_letters() && text.contains(char::is_numeric) {
        line.comment = LineComment::HidesRow;
    }
    line
}

/// `# goal` names the board before it, and `# the goal is far` only mentions a role.
fn hint_in(comment: &str) -> Option<RoleHint> {
    let role = names::mention(comment)?;
    let is_name = names::role(&[comment]).is_some();
    Some(if is_name { RoleHint::Name(role) } else { RoleHint::Remark(role) })
}

/// Tries each place where the comment may begin, from the last, and takes the first that leaves
/// boards or a row.
fn up_to_comment(lexed: &Lexed, spec: BoardSpec) -> TextLine {
    let up_to = |end: usize| TextLine::plain(lexed.part(0..end), spec);
    let mark =
        lexed.tokens.iter().find(|token| matches!(token.kind, BoardTokenKind::Comment { .. }));
    if mark.is_some_and(|mark| lexed.text_of(mark).starts_with('#')) {
        // `#VALUE!` is a missing board, and `## Goal` is a label.
        let whole = up_to(lexed.text.len());
        let is_label = matches!(whole.kind, LineKind::Label(_) | LineKind::Header(_))
            && whole.reading.content == TextContent::Words;
        if is_label || whole.kind == LineKind::Missing {
            return whole;
        }
    }
    let last = mark.map_or(lexed.text.len(), |mark| mark.span.start);
    let mut ends = doubtful_marks(lexed, last);
    ends.push(last);
    let first = ends[0];
    for &end in ends[1..].iter().rev() {
        let line = up_to(end);
        let doubtful = || Reading::new(lexed.part(first..end), spec);
        let is_full = || spec.size.is_none_or(|size| line.reading.row().has_width(size.cols()));
        match line.kind {
            LineKind::Boards(_) | LineKind::Missing => return line,
            LineKind::Row | LineKind::RowOrTitle if is_full() && !doubtful().has_words => {
                return TextLine { kind: LineKind::RowOrTitle, ..line };
            }
            LineKind::Bad if end == last && is_mistyped_board(&doubtful()) => return line,
            _ => {}
        }
    }
    up_to(first)
}

/// The offsets before `end` of each `#` that could be a blank, and of the `//` of a URL. A start and
/// its goal have two blanks, so three are enough.
fn doubtful_marks(lexed: &Lexed, end: usize) -> Vec<usize> {
    let tokens = lexed.tokens.iter().take_while(|token| token.span.start < end);
    let marks = tokens.flat_map(|token| {
        let start = token.span.start;
        let cell = if token.is_cell() { lexed.text_of(token) } else { "" };
        let is_url = token.kind != BoardTokenKind::Id && lexed.text[start..].starts_with("://");
        let hashes = cell.match_indices('#').map(move |(at, _)| start + at);
        hashes.chain(is_url.then_some(start + 1))
    });
    marks.take(3).collect()
}

/// Whether the `#` that begins this text seems to be the blank of a mistyped board, as in
/// `#23145785`. That is so if the rest is tiles, with no other blank.
fn is_mistyped_board(text: &Reading) -> bool {
    let first_word = 0..text.text().find(char::is_whitespace).unwrap_or(text.text().len());
    let first = Reading::new(text.lexed.part(first_word), text.spec);
    let board = if first.is_like_a_board() { &first } else { text };
    let row = board.row();
    let has_no_other_blank = row.tiles + board.text().matches('#').count() == row.width;
    let tiles_fit = text.spec.size.is_none_or(|size| row.highest_tile() < size.cells());
    board.is_like_a_board() && !text.has_words && has_no_other_blank && tiles_fit
}

/// Reads the `whole` line again, if the mark at which `line` was cut is within a name or a URL and
/// hides a board: `Set 2, puzzle #1 123456780` or `https://example.org,123456780`.
pub(super) fn past_false_mark(line: &TextLine, whole: &Lexed, spec: BoardSpec) -> Option<TextLine> {
    let (before, comment) = whole.text.split_at(line.reading.text().len());
    let after = comment.strip_prefix('#').or(comment.strip_prefix("//"))?;
    let has_spaces_around =
        before.ends_with(char::is_whitespace) && !after.starts_with(char::is_alphanumeric);
    let follows_label_or_row =
        matches!(line.kind, LineKind::Label(_) | LineKind::Header(_) | LineKind::Row);
    let is_true_mark = before.trim().is_empty()
        || has_spaces_around
        || follows_label_or_row && !skip::is_numbered(comment);
    if is_true_mark {
        return None;
    }
    let mark = before.len()..whole.text.len() - after.len();
    let longer = TextLine::with_marks(&whole.clone().with_id(mark), spec);
    let has_bad_board = || longer.kind == LineKind::Bad && longer.scanned().next().is_some();
    (longer.reading.has_boards() || has_bad_board()).then_some(longer)
}
