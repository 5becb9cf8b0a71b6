//! Grids whose cells line up in columns, so that a cell's place on the page says something.

use super::{Labelled, Spec};
use crate::input::names::{self, Role};
use crate::input::tokens;
use crate::puzzle::{MAX_CELLS, Size};

/// No drawing of two grids is wider.
const WIDEST: usize = 200;

/// Writes a dot where one row of an aligned grid has only spaces under a column of the others.
pub(super) fn with_gap_filled(text: &str) -> Option<String> {
    let rows = Some(text.lines().collect::<Vec<_>>()).filter(|rows| rows.len() <= MAX_CELLS)?;
    let is_packed = |row: &&str| {
        row.len() == rows[0].len() && row.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
    };
    if rows.iter().all(is_packed) && rows.concat().matches(' ').count() == 1 {
        return Some(rows.join("\n").replace(' ', "."));
    }
    let cell_ends = |row: &str| -> Vec<usize> {
        let bytes = row.as_bytes();
        (0..bytes.len())
            .filter(|&at| bytes[at] != b' ' && bytes.get(at + 1).is_none_or(|&next| next == b' '))
            .collect()
    };
    let columns = rows.iter().map(|row| cell_ends(row)).max_by_key(Vec::len)?;
    let mut filled = Vec::new();
    for row in rows {
        let mut bytes = row.as_bytes().to_vec();
        for &column in &columns {
            bytes
                .get_mut(column)
                .filter(|byte| **byte == b' ')
                .into_iter()
                .for_each(|byte| *byte = b'.');
        }
        filled.push(String::from_utf8(bytes).ok().filter(|row| cell_ends(row) == columns)?);
    }
    Some(filled.join("\n"))
}

/// Two grids of any other size would also read as boards of some size one under the other.
pub(in crate::input) fn may_stand_side_by_side(size: Size) -> bool {
    size.rows() == 3 && size.cols() >= 3
}

/// The two grids left and right of the first column of spaces that ends one.
pub(in crate::input) fn side_by_side(text: &str, spec: Spec) -> Option<Vec<Labelled>> {
    if !may_stand_side_by_side(spec.size) {
        return None;
    }
    let (rows, others): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.contains(|c: char| c.is_ascii_digit()));
    let width = rows.iter().map(|row| row.len()).max().filter(|&width| width <= WIDEST)?;
    if rows.len() != spec.size.rows() {
        return None;
    }
    let rows: Vec<_> = rows.iter().map(|row| row.replace("->", "  ").replace("=>", "  ")).collect();
    let split = |column: usize| {
        let halves = rows.iter().map(|row| row.split_at_checked(column.min(row.len())));
        let (left, right): (Vec<_>, Vec<_>) = halves.collect::<Option<_>>()?;
        right.iter().all(|half| half.is_empty() || half.starts_with([' ', '\t'])).then_some(())?;
        Some((lone_grid(&left, spec)?, right))
    };
    let (left, right) = (1..width).find_map(split)?;
    let mut boards = vec![left, lone_grid(&right, spec)?];
    if others.iter().any(|line| names::put_goal_first(&tokens::split(line).words)) {
        boards[0].role = Some(Role::Goal);
    }
    Some(boards)
}

/// A grid with nothing beside it but a frame. A sign between two grids must not pass for a blank.
fn lone_grid(rows: &[&str], spec: Spec) -> Option<Labelled> {
    let bytes = || rows.iter().flat_map(|row| row.bytes().enumerate());
    let digit_columns = || bytes().filter(|(_, byte)| byte.is_ascii_digit()).map(|(at, _)| at);
    let inside = digit_columns().min()?.saturating_sub(1)..=digit_columns().max()? + 1;
    bytes().all(|(at, byte)| inside.contains(&at) || b" \t|[](),".contains(&byte)).then_some(())?;
    match super::read_in_order(&rows.join("\n"), spec).ok()?[..] {
        [only] => Some(only),
        _ => None,
    }
}
