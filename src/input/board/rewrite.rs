//! Second readings of a text that is no board as it stands. Each then has one meaning.

use super::cells::Spelling;
use super::names::{self, Role};
use super::search::{self, Boards, Labelled};
use super::{Spec, lexer};
use crate::puzzle::Size;

/// No drawing of two grids is longer, nor is any text that a second reading would help.
const LONGEST_TEXT: usize = 2000;

pub(super) fn boards(text: &str, spelling: Spelling) -> Option<Boards> {
    let read = || rewritten(text, spelling).or_else(|| side_by_side(text, spelling));
    (text.len() <= LONGEST_TEXT).then(read)?
}

fn rewritten(text: &str, spelling: Spelling) -> Option<Boards> {
    let by_shape = match text.trim().contains('\n') {
        true => [with_gap_filled(text), without_bullets(text)],
        false => [with_point_for_blank(text.trim(), spelling.size), None],
    };
    let mut texts = by_shape.into_iter().chain([without_prose_marks(text.trim())]).flatten();
    texts.find_map(|text| search::boards(&lexer::split(&text).cells, spelling).ok())
}

/// One list of cells that is wrapped over lines, as NumPy prints 25 or more, on one line. Without a
/// size, only its brackets show that the lines are no rows.
pub(super) fn unwrapped(text: &str, spec: Spec) -> Option<String> {
    let is_one_list = || text.matches('[').count() == 1 && text.matches(']').count() == 1;
    let is_wrapped =
        text.trim().contains('\n') && spec.size.map_or_else(is_one_list, super::is_large_square);
    is_wrapped.then(|| text.replace(['\n', '\r'], " "))
}

/// Writes a dot where one row of an aligned grid has only spaces under a column of the others.
fn with_gap_filled(text: &str) -> Option<String> {
    let rows: Vec<_> = text.lines().collect();
    let is_packed = |row: &&str| {
        row.len() == rows[0].len() && row.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
    };
    if rows.iter().all(is_packed) && text.matches(' ').count() == 1 {
        return Some(text.replace(' ', "."));
    }
    let cell_ends = |row: &[u8]| -> Vec<usize> {
        let ends =
            |&at: &usize| row[at] != b' ' && row.get(at + 1).is_none_or(|&next| next == b' ');
        (0..row.len()).filter(ends).collect()
    };
    let columns = rows.iter().map(|row| cell_ends(row.as_bytes())).max_by_key(Vec::len)?;
    let fill = |row: &str| {
        let mut row = row.as_bytes().to_vec();
        for &column in &columns {
            if let Some(byte @ b' ') = row.get_mut(column) {
                *byte = b'.';
            }
        }
        (cell_ends(&row) == columns).then(|| String::from_utf8(row).ok())?
    };
    Some(rows.into_iter().map(fill).collect::<Option<Vec<_>>>()?.join("\n"))
}

/// Drops the sign that begins every row of a list in YAML or Markdown. Only one could be a blank.
fn without_bullets(text: &str) -> Option<String> {
    ["- ", "* "].into_iter().find_map(|bullet| {
        let rows = text.trim().lines().map(|row| row.trim_start().strip_prefix(bullet));
        Some(rows.collect::<Option<Vec<_>>>()?.join("\n"))
    })
}

/// Where a packed 3x3 board has a spreadsheet's decimal comma, or a space for its blank.
fn with_point_for_blank(text: &str, size: Size) -> Option<String> {
    let (before, after) = text.split_once([',', ' '])?;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_board = size.cells() == 9 && (text.len() == 9 || text.contains(','));
    (is_board && is_digits(before) && is_digits(after)).then(|| format!("{before}.{after}"))
}

/// Drops a list's bullet and a sentence's full stop, unless the same sign is the blank.
fn without_prose_marks(text: &str) -> Option<String> {
    let unlisted = ['-', '*', '+', '•'].into_iter().find_map(|bullet| {
        let rest = text.strip_prefix(bullet)?;
        (rest.starts_with(' ') && !rest.replace("->", "").contains(bullet)).then_some(rest)
    });
    let ends_a_sentence = |rest: &&str| {
        rest.ends_with(|c: char| c.is_ascii_digit())
            // `#12345678.` is commented out.
            && !rest.starts_with('#')
            && !rest.rsplit(' ').next().is_some_and(|last| last.contains('.'))
    };
    let sentence = unlisted.unwrap_or(text).strip_suffix('.').filter(ends_a_sentence);
    sentence.or(unlisted).map(String::from)
}

/// Two grids of any other size would also read as boards of some size one under the other.
pub(crate) fn may_stand_side_by_side(size: Size) -> bool {
    (3..=size.cols()).contains(&size.rows())
}

/// The two grids left and right of the first column of spaces that ends one.
fn side_by_side(text: &str, spelling: Spelling) -> Option<Boards> {
    let (rows, others): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.contains(|c: char| c.is_ascii_digit()));
    if !may_stand_side_by_side(spelling.size) || rows.len() != spelling.size.rows() {
        return None;
    }
    let rows: Vec<_> = rows.iter().map(|row| row.replace("->", "  ").replace("=>", "  ")).collect();
    let split = |column: usize| {
        let halves = rows.iter().map(|row| row.split_at_checked(column.min(row.len())));
        let (left, right): (Vec<_>, Vec<_>) = halves.collect::<Option<_>>()?;
        let is_gap = right.iter().all(|half| half.is_empty() || half.starts_with([' ', '\t']));
        Some((is_gap.then(|| lone_grid(&left, spelling))??, right))
    };
    let (mut left, right) = (1..rows.iter().map(String::len).max()?).find_map(split)?;
    let mut headers = others.iter().map(|line| names::first_in_header(&lexer::split(line).words));
    if headers.any(|first| first == Some(Role::Goal)) {
        left.role = Some(Role::Goal);
    }
    Some((left, Some(lone_grid(&right, spelling)?)))
}

/// A grid with nothing beside it but a frame. A sign between two grids must not pass for a blank.
fn lone_grid(rows: &[&str], spelling: Spelling) -> Option<Labelled> {
    let bytes = || rows.iter().flat_map(|row| row.bytes().enumerate());
    let digit_columns = || bytes().filter(|(_, byte)| byte.is_ascii_digit()).map(|(at, _)| at);
    let inside = digit_columns().min()?.saturating_sub(1)..=digit_columns().max()? + 1;
    if !bytes().all(|(at, byte)| inside.contains(&at) || b" \t|[](),".contains(&byte)) {
        return None;
    }
    let text = rows.join("\n");
    let boards = search::boards(&lexer::split(&text).cells, spelling).ok();
    let (only, second) = boards.or_else(|| rewritten(&text, spelling))?;
    second.is_none().then_some(only)
}
