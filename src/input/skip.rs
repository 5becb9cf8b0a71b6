//! All that may be skipped among records. Anything else is answered, or is an error.
//!
//! | what | is |
//! |---|---|
//! | an empty row, a rule | no letter or digit |
//! | a comment | a sign, and then no board of which that sign is the blank |
//! | a title | words, and no near miss of a board or missing value |
//! | a contest's marker | the grids' side, or the 0 or -1 that ends the input |
//! | a repeated header | the header's fields again |
//! | units | a row right under the header that has no number and no id |
//! | totals | a row that says so, and has no board where the others have one |

use super::board::{Reading, Spec, names};
use crate::puzzle::Size;

/// `#` and `//` hide anything. The others hide only what would be a record without them.
const COMMENT_SIGNS: [&str; 10] = ["#", "//", "% ", "%% ", "; ", ";; ", "-- ", "/*", "<!--", "```"];
const TOTALS: [&str; 5] = ["total", "sum", "grand total", "合计", "总计"];
/// What Python, R, databases and spreadsheets write where they have no value.
#[rustfmt::skip]
const MISSING: &[&str] = &[
    "none", "null", "nil", "nan", "na", "n/a", "<na>", "undefined", r"\n", "#n/a", "#value!", "#ref!",
    "#name?", "#num!", "#div/0!",
];

pub(super) fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// The text after the sign, if it begins with a comment's.
pub(super) fn commented(text: &str) -> Option<&str> {
    COMMENT_SIGNS.iter().find_map(|sign| text.trim_start().strip_prefix(sign))
}

pub(super) fn is_title(text: &str, spec: Spec) -> bool {
    let reading = Reading::of(text, spec);
    reading.has_words && !reading.is_like_a_board() && !lacks_its_boards(text)
}

pub(super) fn is_total(label: &str) -> bool {
    TOTALS.contains(&label.trim().trim_end_matches(':').to_lowercase().as_str())
}

/// In a row of two, a lone number could be a tile beside an empty blank.
pub(super) fn is_contest_marker(text: &str, size: Size) -> bool {
    let is_side = |word: &str| size.rows() == size.cols() && word.parse() == Ok(size.cols());
    size.cols() > 2
        && match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [only] => is_side(only) || only == "0" || only == "-1",
            [side, other] => is_side(side) && (other == side || other == "-1"),
            _ => false,
        }
}

pub(super) fn is_missing_value(text: &str) -> bool {
    let text = text.trim();
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a line has missing values in place of its boards, as `17, None` and `Start: nan` do.
/// `Parent: None` is about something else.
pub(super) fn lacks_its_boards(line: &str) -> bool {
    let pieces = line.split(|c: char| c.is_whitespace() || ",;|:=\"'[]()".contains(c));
    let pieces = pieces.filter(|piece| !is_rule(piece)).take(8);
    let is_id = |piece: &str| piece.contains(|c: char| c.is_ascii_digit());
    let mut others = pieces.clone().filter(|piece| !is_missing_value(piece));
    line.contains(char::is_alphabetic)
        && pieces.into_iter().any(is_missing_value)
        && others.clone().filter(|piece| is_id(piece)).count() <= 1
        && others.all(|piece| is_id(piece) || names::rank(piece).is_some())
}
