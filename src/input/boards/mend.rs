//! Rewrites that give a text one more chance. Each has one meaning once the text itself has none.

use super::aligned;
use crate::puzzle::Size;

pub(super) fn readings(text: &str, size: Size) -> impl Iterator<Item = String> {
    let by_shape = match text.trim().contains('\n') {
        true => [aligned::with_gap_filled(text), without_bullets(text)],
        false => [with_point_for_blank(text.trim(), size), None],
    };
    by_shape.into_iter().chain([without_prose_marks(text.trim())]).flatten()
}

/// Drops the sign that begins every row of a list in YAML or Markdown. Only one could be a blank.
fn without_bullets(text: &str) -> Option<String> {
    ["- ", "* "].into_iter().find_map(|bullet| {
        let rows = text.trim().lines().map(|row| row.trim_start().strip_prefix(bullet));
        rows.collect::<Option<Vec<_>>>().map(|rows| rows.join("\n"))
    })
}

/// Where a packed 3x3 board has a spreadsheet's decimal comma, or a space for its blank.
fn with_point_for_blank(text: &str, size: Size) -> Option<String> {
    let (before, after) = text.split_once([',', ' ']).filter(|_| size.cells() == 9)?;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(before) && is_digits(after) && (text.len() == 9 || text.contains(',')))
        .then(|| format!("{before}.{after}"))
}

/// Drops a list's bullet and a sentence's full stop, unless the same sign is the blank.
fn without_prose_marks(text: &str) -> Option<String> {
    let bullet = text.chars().next().filter(|c| "-*+•".contains(*c));
    let unlisted = bullet.and_then(|bullet| {
        text.strip_prefix(bullet)
            .filter(|rest| rest.starts_with(' ') && !rest.replace("->", "").contains(bullet))
    });
    let rest = unlisted.unwrap_or(text);
    let ends_a_sentence = |rest: &&str| {
        rest.ends_with(|c: char| c.is_ascii_digit())
            && !rest.rsplit(' ').next().is_some_and(|last| last.contains('.'))
    };
    rest.strip_suffix('.').filter(ends_a_sentence).or(unlisted).map(String::from)
}
