//! All that may be skipped among records. Anything else is answered, or is an error.
//!
//! | what | is | gets a note |
//! |---|---|---|
//! | an empty row, a rule such as `-----` | no letter or digit | no, but a placeholder such as `[]` does |
//! | a comment | a mark such as `#`, unless that is a board's blank | if it holds a board |
//! | a title | words, and no near miss of a board or missing value | unless each record has it |
//! | a contest's marker | the grids' side, or the 0, -1 or `END` that ends the input | if it ends nothing |
//! | a repeated header | the header's fields again | no |
//! | totals | a row that says so, and has no board where the others have one | yes |

use super::board::{BoardSpec, Reading};
use super::table::csv::{CsvRow, DELIMITERS};
use super::text::Place;
use super::{names, scan};
use crate::puzzle::Size;

/// `#` and `//` hide anything. The others hide only what would be a record without them.
const COMMENT_MARKS: [&str; 10] = ["#", "//", "% ", "%% ", "; ", ";; ", "-- ", "/*", "<!--", "```"];
const TOTALS: [&str; 5] = ["total", "sum", "grand total", "合计", "总计"];
/// What Python, R, databases and spreadsheets write where they have no value.
#[rustfmt::skip]
const MISSING_VALUES: &[&str] = &[
    "none", "null", "nil", "nan", "na", "n/a", "<na>", "undefined", r"\n", "#n/a", "#value!", "#ref!",
    "#name?", "#num!", "#div/0!",
];

/// What the user is told of something that is skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    Silent,
    /// It stands where a record is due, so a note gives its line.
    Noted,
    /// It is a comment that holds a board, so a note counts it.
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

    /// How to skip a line that is known to be no record.
    pub(super) fn of_line(text: &str, spec: BoardSpec) -> Self {
        if let Some(comment) = commented(text) {
            return if hides_a_board(comment, spec) { Self::CommentedOut } else { Self::Silent };
        }
        if is_worth_a_note(text, spec) { Self::Noted } else { Self::Silent }
    }

    /// How to skip a table's header, whose names may have a comment among them.
    pub(super) fn of_header(names: &str, spec: BoardSpec) -> Self {
        let from_mark = names.find(['#', '/']).map(|at| &names[at..]);
        let comment = from_mark.filter(|text| commented(text).is_some());
        comment.map_or(Self::Silent, |comment| Self::of_line(comment, spec))
    }

    /// How to skip a line among JSON Lines. It is `None` for a record, good or bad.
    pub(super) fn of_json_line(line: &str, spec: BoardSpec) -> Option<Self> {
        let is_text =
            || !line.contains(['{', '}', '[', '"']) && (is_rule(line) || is_title(line, spec));
        let is_remark = commented(line).is_some() || is_text();
        (is_remark && !is_missing_value(line)).then(|| Self::of_line(line, spec))
    }

    /// How to skip a row that makes no record under this `header`. It is `None` for a bad record. The
    /// row `has_board` if there is one, or a near miss, in a column of boards.
    pub(super) fn of_row(
        row: &CsvRow,
        header: &[String],
        spec: BoardSpec,
        has_board: impl Fn() -> bool,
    ) -> Option<Self> {
        let first = row.get(0).trim_start_matches('\u{feff}');
        let has_bars = row.delimiter == b'|';
        // In a table of one column, an empty field is a missing board.
        let is_missing = header.len() == 1 && first.trim().is_empty();
        if row.fields().all(is_rule) && !is_missing {
            let is_markdown_rule = has_bars && row.fields().all(|text| text.contains('-'));
            let is_noted = !is_markdown_rule && row.fields().any(is_placeholder);
            return Some(if is_noted { Self::Noted } else { Self::Silent });
        } else if [first].into_iter().chain(row.fields().skip(1)).eq(header) {
            return Some(Self::Silent);
        }
        // `#2` before other fields is an id.
        let comment = commented(first).filter(|_| !is_numbered(first) || row.len() == 1);
        // A printed table has footers such as `(2 rows)`, and units such as `| | | ms |`. In CSV,
        // either is a bad record.
        let is_footer = row.len() == 1 && header.len() > 1 && is_title(first, spec);
        let is_units = first.trim().is_empty() && !row.written.contains(char::is_numeric);
        let label = row.fields().find(|field| !is_rule(field));
        let is_remark =
            has_bars && (is_footer || is_units) || label.is_some_and(is_total) || comment.is_some();
        if !is_remark || is_missing_value(first) || has_board() {
            return None;
        }
        // `#a7` before other fields may be an id too, and so gets a note.
        let may_be_id = |rest: &str| row.len() > 1 && rest.starts_with(char::is_alphabetic);
        let is_comment = comment.is_some_and(|rest| !may_be_id(rest));
        Some(if is_comment { Self::of_line(row.written.trim(), spec) } else { Self::Noted })
    }
}

/// Whether a line that is no record could stand for one. A comment, a rule and a size can't.
pub(super) fn is_worth_a_note(line: &str, spec: BoardSpec) -> bool {
    let repeats_size = |size| is_contest_marker(line, size) || states_size(line, size);
    let is_size = spec.size.is_some_and(repeats_size) && !is_closing(line);
    let is_empty = is_rule(line) && !is_placeholder(line);
    commented(line).is_none() && !is_size && !is_empty
}

/// Whether the text is empty or a horizontal rule: it has no letter and no digit.
pub(super) fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// `[]`, `""`, `-` and `?` stand in for a board. A lone `]` only closes a list.
fn is_placeholder(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let is_empty_list = text.starts_with(['[', '(', '{']) && text.ends_with([']', ')', '}']);
    is_empty_list || matches!(text, "\"\"" | "''" | "-" | "--" | "?" | "??" | "???")
}

/// The text after its first mark, if it begins with a comment's mark.
pub(super) fn commented(text: &str) -> Option<&str> {
    let text = text.trim_start();
    text.bytes().next().filter(u8::is_ascii_punctuation)?;
    COMMENT_MARKS.iter().find_map(|mark| text.strip_prefix(mark))
}

/// Whether the text begins like `#2`, which is a number and no comment.
pub(super) fn is_numbered(text: &str) -> bool {
    let after_hash = text.trim_start().strip_prefix('#');
    after_hash.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a comment holds a board, or a near miss of one.
pub(super) fn hides_a_board(comment: &str, spec: BoardSpec) -> bool {
    scan::boards_in(comment, spec.usual_size(), spec.blank).next().is_some()
}

fn is_title(text: &str, spec: BoardSpec) -> bool {
    let reading = Reading::of(text, spec);
    reading.has_words && !reading.is_like_a_board() && !lacks_its_boards(text)
}

/// `Case 12` is a title, though its number could be a packed row.
pub(super) fn is_numbered_title(reading: &Reading) -> bool {
    reading.has_words && reading.row().is_packed
}

/// Whether these are only words about what follows, as `Target layout:` is.
pub(super) fn is_caption(text: &str) -> bool {
    text.trim_end().ends_with(':') && !text.contains(char::is_numeric)
}

/// Whether a title right over the first record may be a record without its board: one word such as
/// `absent`, a value after a name as in `bob: absent`, or a placeholder.
pub(super) fn may_be_a_record(title: &str) -> bool {
    let title = title.trim();
    let is_one_word = !title.is_empty() && title.chars().all(|c| c.is_ascii_alphabetic());
    let has_value = title.split_once(':').is_some_and(|(_, value)| !value.is_empty());
    is_one_word && names::rank(title).is_none() || has_value || is_placeholder(title)
}

/// What recurring titles have in common: `Case` for `Case 2:`, and `:` for `2:`.
pub(super) fn title_word(title: &str) -> &str {
    let word = title.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    word.unwrap_or(title.trim().trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// Whether a row that begins with this text holds totals: `Total`, `Sum: 3` or `Total,3`.
pub(super) fn is_total(text: &str) -> bool {
    let label = text.split(|c| c == ':' || DELIMITERS.contains(&c)).next().unwrap_or(text);
    TOTALS.contains(&label.trim().to_lowercase().as_str())
}

/// Whether this may end the input, as `0`, `-1` and `----END----` do. `End:` is a label.
pub(super) fn is_closing(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric() && c != ':');
    matches!(text.trim(), "0" | "-1") || word.eq_ignore_ascii_case("end")
}

/// Whether a line among 3x3 grids is `3`, `3 3`, `3 -1`, `0` or `-1`. Among grids of two columns,
/// each of those could be a row.
pub(super) fn is_contest_marker(text: &str, size: Size) -> bool {
    let is_side = |word: &str| size.is_square() && word.parse() == Ok(size.cols());
    let mut words = text.split_ascii_whitespace();
    let is_marker = match [words.next(), words.next(), words.next()] {
        [Some(only), None, _] => is_side(only) || only == "0" || only == "-1",
        [Some(side), Some(other), None] => is_side(side) && (other == side || other == "-1"),
        _ => false,
    };
    is_marker && size.cols() > 2
}

/// Whether a line is `2 3`, over a grid of 2 rows and 3 columns.
pub(super) fn states_size(line: &str, size: Size) -> bool {
    let states = |(rows, cols): (&str, &str)| {
        rows.parse() == Ok(size.rows()) && cols.parse() == Ok(size.cols())
    };
    size.cols() > 2 && line.len() <= "10 6".len() && line.split_once(' ').is_some_and(states)
}

pub(super) fn is_missing_value(text: &str) -> bool {
    let text = text.trim();
    MISSING_VALUES.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a line has missing values in place of its boards, as `17, None` and `Start: nan` do.
/// `Parent: None` is about something else.
pub(super) fn lacks_its_boards(line: &str) -> bool {
    if !line.contains(char::is_alphabetic) {
        return false;
    }
    let words = line.split(|c: char| c.is_whitespace() || ",;|:=\"'[]()".contains(c));
    let words = words.filter(|word| !is_rule(word)).take(8);
    if !words.clone().any(is_missing_value) {
        return false;
    }
    let is_id = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let mut others = words.filter(|word| !is_missing_value(word));
    let ids = others.clone().filter(|word| is_id(word)).count();
    ids <= 1 && others.all(|word| is_id(word) || names::rank(word).is_some())
}
