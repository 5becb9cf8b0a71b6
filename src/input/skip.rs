//! All that may be skipped among records. Anything else is answered, or is an error.
//!
//! | what | is | gets a note |
//! |---|---|---|
//! | an empty row, a rule | no letter or digit | no, but a placeholder such as `[]` does |
//! | a comment | a sign, and then no board of which that sign is the blank | if it holds a board |
//! | a title | words, and no near miss of a board or missing value | unless each record has it |
//! | a contest's marker | the grids' side, or the 0, -1 or `END` that ends the input | if it ends nothing |
//! | a repeated header | the header's fields again | no |
//! | units | a row right under the header that has no number and no id | yes |
//! | totals | a row that says so, and has no board where the others have one | yes |

use super::board::{Reading, Spec, names};
use super::csv::Row;
use super::text::Place;
use crate::puzzle::Size;

/// What is said of something that is skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    Silent,
    /// It stands where a record is due.
    Noted,
    CommentedOut,
}

impl Skip {
    /// Counts what was skipped below so many `lines`.
    pub(super) fn count(self, place: &mut Place, lines: u64) {
        match self {
            Self::Silent => {}
            Self::Noted => place.tally.skipped.push(lines),
            Self::CommentedOut => place.tally.commented_out += 1,
        }
    }
}

/// For a line that is known to be no record.
pub(super) fn remark(text: &str, spec: Spec) -> Skip {
    let is_side = spec.size.is_some_and(|size| is_contest_marker(text, size)) && !is_closing(text);
    match commented(text) {
        Some(comment) if hides_a_board(comment, spec) => Skip::CommentedOut,
        None if !is_side && (!is_rule(text) || is_placeholder(text)) => Skip::Noted,
        _ => Skip::Silent,
    }
}

/// For a table's header, whose names may have a comment among them.
pub(super) fn header(names: &str, spec: Spec) -> Skip {
    let comment =
        names.find(['#', '/']).map(|at| &names[at..]).filter(|text| commented(text).is_some());
    comment.map_or(Skip::Silent, |comment| remark(comment, spec))
}

/// For a line among JSON Lines, unless it is a record.
pub(super) fn json_line(line: &str, spec: Spec) -> Option<Skip> {
    let is_text =
        || !line.contains(['{', '}', '[', '"']) && (is_rule(line) || is_title(line, spec));
    let is_remark = commented(line).is_some() || is_text();
    (is_remark && !is_missing_value(line)).then(|| remark(line, spec))
}

/// For a row that makes no record under this `header`, unless it is a bad one. It `has_board` if
/// there is one, or a near miss, in a column of boards.
pub(super) fn row(
    row: &Row,
    header: &[String],
    spec: Spec,
    has_board: impl Fn() -> bool,
) -> Option<Skip> {
    let (first, is_wide) = (row.get(0).trim_start_matches('\u{feff}'), header.len() > 1);
    // In a table of one column, an empty field is a missing board.
    if row.fields().all(is_rule) && (is_wide || !first.trim().is_empty()) {
        let is_markdown_rule = row.delimiter == b'|' && row.fields().all(|text| text.contains('-'));
        let is_noted = !is_markdown_rule && row.fields().any(is_placeholder);
        return Some(if is_noted { Skip::Noted } else { Skip::Silent });
    } else if [first].into_iter().chain(row.fields().skip(1)).eq(header) {
        return Some(Skip::Silent);
    }
    let comment = commented(first).filter(|_| !is_numbered(first) || row.len() == 1);
    let is_title = row.len() == 1 && is_wide && is_title(first, spec);
    let is_remark = is_title || is_total(first) || comment.is_some();
    // `#a7` may be an id as well.
    let may_be_id =
        row.len() > 1 && comment.is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let said = if comment.is_some() && !may_be_id {
        remark(row.written.trim(), spec)
    } else {
        Skip::Noted
    };
    (is_remark && !is_missing_value(first) && !has_board()).then_some(said)
}

/// Whether a row right under the header holds units or second names, and is no record that lacks
/// its board under the name of the `start`.
pub(super) fn are_units(values: &[String], header: &[String], start: Option<usize>) -> bool {
    let is_value = |text: &String| text.contains(char::is_numeric) || is_missing_value(text);
    let is_id = |at: usize| at == 0 || header.get(at).is_some_and(|name| names::is_id(name));
    let has_id =
        (0..values.len()).any(|at| is_id(at) && values[at].starts_with(char::is_alphabetic));
    let lacks_start =
        start.and_then(|at| values.get(at)).is_some_and(|text| text.trim().is_empty());
    header.len() > 1 && !(has_id && lacks_start) && !values.iter().any(is_value)
}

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

/// `[]`, `""`, `-` and `?` stand in for a board. A lone `]` only closes a list.
fn is_placeholder(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let is_empty_list = text.starts_with(['[', '(', '{']) && text.ends_with([']', ')', '}']);
    is_empty_list || matches!(text, "\"\"" | "''" | "-" | "--" | "?" | "??" | "???")
}

/// Whether the text begins like `#2`, which is a number and no comment.
pub(super) fn is_numbered(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn hides_a_board(comment: &str, spec: Spec) -> bool {
    let holds = |text: &str| Reading::of(text, spec).holds_a_board();
    // A `#` may be its board's blank, or a sign that touches it.
    comment.contains(char::is_numeric)
        && (holds(comment) || comment.contains('#') && holds(&comment.replace('#', ":")))
}

/// `Case 12` is a title, though its number could be a packed row.
pub(super) fn is_numbered_title(reading: &Reading) -> bool {
    reading.has_words && reading.row.is_packed
}

/// Whether these are only words about what follows, as `Target layout:` is.
pub(super) fn is_caption(text: &str) -> bool {
    text.trim_end().ends_with(':') && !text.contains(char::is_numeric)
}

/// Whether a title right over the first record may be a record without its board: one word such as
/// `absent`, a value after a name as in `bob: absent`, or a placeholder.
pub(super) fn may_be_a_record(title: &str) -> bool {
    let title = title.trim();
    let is_word = title.chars().all(|c| c.is_ascii_alphabetic()) && names::rank(title).is_none();
    let has_value = title.split_once(':').is_some_and(|(_, value)| !value.is_empty());
    is_word && !title.is_empty() || has_value || is_placeholder(title)
}

/// What titles that recur have in common: `Case` for `Case 2:`, and `:` for `2:`.
pub(super) fn title_word(title: &str) -> &str {
    let word = title.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    word.unwrap_or(title.trim().trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// Whether this may end the input, as `0`, `-1` and `----END----` do. `End:` is a label.
pub(super) fn is_closing(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric() && c != ':');
    matches!(text.trim(), "0" | "-1") || word.eq_ignore_ascii_case("end")
}

fn is_title(text: &str, spec: Spec) -> bool {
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
