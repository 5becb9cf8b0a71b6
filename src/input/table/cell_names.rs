//! Columns that hold one cell each, and are numbered: `t1` to `t9`, `r0c0` to `r2c2`, `col1_row2`.

use crate::puzzle::Size;

/// The order in which columns with these names hold a board's cells, row by row, as a file's header
/// would be read, and the size if they show it. It is `None` unless all are one name with different
/// numbers.
///
/// ```
/// use jiugong::{Size, cell_order};
///
/// assert_eq!(cell_order(&["t1", "t10", "t2", "t3"]), Some((vec![0, 2, 3, 1], None)));
/// let grid = cell_order(&["c0r0", "c0r1", "c1r0", "c1r1"]);
/// assert_eq!(grid, Some((vec![0, 2, 1, 3], Size::new(2, 2).ok())));
/// assert_eq!(cell_order(&["id", "t1", "t2", "t3"]), None);
/// ```
pub fn cell_order(names: &[impl AsRef<str>]) -> Option<(Vec<usize>, Option<Size>)> {
    let first = stem(names.first()?.as_ref())?;
    if !names.iter().all(|name| stem(name.as_ref()).as_ref() == Some(&first)) {
        return None;
    }
    let mut run: Vec<_> = (0..names.len()).collect();
    sort(names, &mut run);
    let size = shape(names, &run);
    Some((run, size))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// What the names of one run have in common: `rc` for `r0c2`. A name without a number has no run.
pub(super) fn stem(name: &str) -> Option<String> {
    name.contains(is_digit).then(|| name.trim().replace(is_digit, ""))
}

fn numbers(name: &str) -> Vec<u64> {
    name.split(|c| !is_digit(c)).filter_map(|number| number.parse().ok()).collect()
}

/// Whether the words before its two numbers are those for a column and then a row: `col1_row2`.
fn has_column_first(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name
        .split(is_digit)
        .filter(|part| !part.is_empty())
        .map(|part| part.trim_matches(|c: char| !c.is_alphabetic()))
        .collect();
    let ends_in = |part: &str, known: &[&str]| {
        known.iter().any(|&known| part.rsplit(|c: char| !c.is_alphabetic()).next() == Some(known))
    };
    let [column, row, ..] = words[..] else { return false };
    ends_in(column, &["c", "col", "column"]) && ends_in(row, &["r", "row"])
}

/// Puts the indices of a run in reading order. They go by their numbers, wherever they stand. Of two
/// numbers the row's is first, unless the names say otherwise, or run as `x0y0, x1y0` do.
pub(super) fn sort(names: &[impl AsRef<str>], run: &mut [usize]) {
    let name = |&at: &usize| names[at].as_ref().trim();
    let backwards = |at| name(at).rmatches(is_digit).collect::<String>();
    let has_row_first = name(&run[0]).trim_start_matches(is_digit).starts_with(['r', 'R']);
    let first_number_runs_fastest = run.iter().map(backwards).is_sorted();
    if has_column_first(name(&run[0])) {
        run.sort_by_cached_key(|at| numbers(name(at)).into_iter().rev().collect::<Vec<_>>());
    } else if has_row_first || !first_number_runs_fastest {
        run.sort_by_cached_key(|at| numbers(name(at)));
    }
}

/// The size that a sorted run shows, if its names have a number for the row and one for the column.
pub(super) fn shape(names: &[impl AsRef<str>], run: &[usize]) -> Option<Size> {
    let [row, column] = numbers(names[run[0]].as_ref())[..] else { return None };
    let width = |side: usize, first: u64| {
        run.iter().take_while(|&&at| numbers(names[at].as_ref()).get(side) == Some(&first)).count()
    };
    let cols = width(0, row).max(width(1, column));
    Size::checked(run.len() / cols, cols).filter(|size| size.cells() == run.len())
}
