//! An atom is the text between two separators: a word, a date, one cell, or cells packed together.
//!
//! `Case 12: 1,2,x 456780` has the atoms `Case`, `12`, `1`, `2`, `x` and `456780`.

use crate::puzzle::Blank;

/// A longer run of dashes is a horizontal rule, whatever follows it.
const LONGEST_ARROW: usize = 16;

/// The characters that may join the parts of an atom, as in `123-456-780` and `state_7.png`.
const JOINERS: [char; 3] = ['-', '_', '.'];

/// What one cell says, before the board's size is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CellValue {
    Number(i32),
    /// A symbol, a letter, a word such as `null`, or no text at all.
    Blank,
    /// Packed cells, a fraction, or a typing error.
    Other,
}

impl CellValue {
    #[inline]
    pub(super) fn of(text: &str) -> Self {
        if let &[digit @ b'0'..=b'9'] = text.as_bytes() {
            return Self::Number((digit - b'0').into());
        }
        match number(text) {
            Some(number) => Self::Number(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            None if is_blank(text) => Self::Blank,
            None => Self::Other,
        }
    }

    /// Among packed cells, any character but a digit may be the blank.
    #[inline]
    pub(super) fn of_packed(c: char) -> Self {
        c.to_digit(10).map_or(Self::Blank, |digit| Self::Number(digit as i32))
    }
}

/// Whether the character can be part of an atom.
#[inline]
pub(super) fn is_atomic(c: char) -> bool {
    c.is_ascii_alphanumeric() || Blank::can_be_cell(c)
}

pub(super) fn is_bullet(atom: &str) -> bool {
    matches!(atom, "-" | "*" | "+" | "•")
}

/// The length of the `->` or `==>` that begins the text, or 0.
pub(super) fn arrow_len(text: &str) -> usize {
    let shaft = text.bytes().take(LONGEST_ARROW).take_while(|byte| b"-=".contains(byte)).count();
    if shaft > 0 && text[shaft..].starts_with('>') { shaft + 1 } else { 0 }
}

/// The length of the `#` or `##` that begins the text, if a word follows it. Otherwise 0.
pub(super) fn comment_mark_len(text: &str) -> usize {
    // Markdown's deepest heading has six.
    let hashes = text.bytes().take(6).take_while(|&byte| byte == b'#').count();
    let after = text[hashes..].trim_start_matches(' ');
    let next = after.split(|c| c == '#' || !is_atomic(c)).next().unwrap_or_default();
    let is_prose = after.starts_with(char::is_alphabetic) && (is_word(next) || !next.is_ascii());
    if is_prose { hashes } else { 0 }
}

/// The length of the atom that begins the text, or 0 at a separator.
pub(super) fn len(text: &str, ampersands_separate_cells: bool) -> usize {
    // Most atoms are digits, letters and dots up to a space or a comma.
    let plain =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
    if matches!(text.as_bytes().get(plain), None | Some(b' ' | b',' | b']' | b'=' | b'\t')) {
        return plain;
    }
    let is_label = begins_with_chinese_label(text);
    let ends_the_atom = |&(at, c): &(usize, char)| match c {
        _ if !is_atomic(c) => true,
        _ if is_label => !is_ideograph(c),
        '&' => ampersands_separate_cells,
        '-' => at > 0 && text[at..].starts_with("->"),
        // `C#` is a word, and in `780#note` a comment begins.
        '#' => {
            text[..at].ends_with(|c: char| !c.is_alphabetic()) && comment_mark_len(&text[at..]) > 0
        }
        // In `12345678.开始`, a word follows a whole board.
        _ => at >= 9 && begins_with_two_ideographs(&text[at..]),
    };
    let end = text.char_indices().find(ends_the_atom).map_or(text.len(), |(at, _)| at);
    end.max(date_len(text))
}

fn is_ideograph(c: char) -> bool {
    c >= '\u{2e80}' && c.is_alphabetic()
}

fn begins_with_two_ideographs(text: &str) -> bool {
    text.chars().take(2).filter(|&c| is_ideograph(c)).count() == 2
}

/// Chinese puts no space between a label and its board, as in `目标123456780`. A single ideograph
/// may be the blank, unless nine cells follow it, as in `从123456780`.
fn begins_with_chinese_label(text: &str) -> bool {
    let has_nine_cells =
        |rest: &str| rest.chars().take(9).filter(|&c| c.is_ascii() && is_atomic(c)).count() == 9;
    begins_with_two_ideographs(text) || text.strip_prefix(is_ideograph).is_some_and(has_nine_cells)
}

/// The length of the `9:30`, `2024-03-15`, `15/3/2024` or `20240315` that begins the text, or 0.
fn date_len(text: &str) -> usize {
    if !matches!(text.bytes().take_while(u8::is_ascii_digit).count(), 1 | 2 | 4 | 8) {
        return 0;
    }
    let is_in_date = |byte: &u8| byte.is_ascii_digit() || b"-/.:TZ".contains(byte);
    let len = text.bytes().take(40).take_while(is_in_date).count();
    if len < "9:30".len() {
        return 0;
    }
    let mut parts = text.as_bytes()[..len].split(|byte| !byte.is_ascii_digit());
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_short = |part: &[u8]| matches!(part.len(), 1 | 2);
    let is_date = match [parts.next(), parts.next(), parts.next()] {
        [Some(hour), Some(minute), _] if text[hour.len()..].starts_with(':') => {
            is_short(hour) && minute.len() == 2
        }
        [Some(first), Some(middle), Some(last)] => {
            let has_year = is_year(first) && is_short(last) || is_short(first) && is_year(last);
            has_year && is_short(middle)
        }
        [Some(day), None, _] if day.len() == 8 => {
            is_year(&day[..4])
                && ("01"..="12").contains(&&text[4..6])
                && ("01"..="31").contains(&&text[6..8])
        }
        _ => false,
    };
    if is_date { len } else { 0 }
}

/// Whether the atom is a word or a date, such as `Goal`, `run7` or `9:30`, and so holds no cells.
pub(super) fn is_word(atom: &str) -> bool {
    if atom.len() < 8 && atom.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let has_two_different_letters = || {
        let mut neighbours = atom.chars().zip(atom.chars().skip(1));
        neighbours.any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
    };
    match atom.bytes().filter(u8::is_ascii_digit).count() {
        0 => !is_blank(atom),
        // With this many digits it is a board, even if a mistyped one.
        6.. => date_len(atom) > 0,
        // This is a row of a packed 4x4 board, such as `9abc`.
        _ if atom.len() == 4 && atom.bytes().all(|byte| byte.is_ascii_hexdigit()) => false,
        _ => has_two_different_letters() || date_len(atom) > 0,
    }
}

/// Whether the text is one cell that is no number: empty, `x`, `__` or `null`.
pub(super) fn is_blank(text: &str) -> bool {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let first = text.chars().next().filter(|&c| Blank::can_be_cell(c));
    let repeats_one_character = text.chars().all(|c| Some(c) == first) && text.chars().count() <= 3;
    repeats_one_character || Blank::WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The character that separates cells, rows or boards within an atom, and so is no blank. It is
/// the dash in `1-2-3-4`, `123-456-780` and `123456780-123046758`.
pub(super) fn inner_separator(atom: &str) -> Option<char> {
    // A single such character, in the length of a board or two, is a blank or a decimal point.
    let joiners = atom.bytes().filter(|&byte| JOINERS.contains(&byte.into())).count();
    if joiners == 0 || joiners == 1 && atom.len() <= 18 {
        return None;
    }
    // A last dot is either the blank or the end of a sentence.
    let without_full_stop = atom.strip_suffix('.').unwrap_or(atom);
    JOINERS.into_iter().find(|&joiner| {
        splits_evenly(atom, joiner) || joiner != '.' && splits_evenly(without_full_stop, joiner)
    })
}

/// Whether the parts are two packed 3x3 boards, rows of one length, or tiles of up to two digits.
fn splits_evenly(atom: &str, separator: char) -> bool {
    let lens = atom.split(separator).map(str::len);
    match (lens.clone().count(), lens.clone().min(), lens.max()) {
        (2, Some(9), Some(9)) => true,
        (3.., Some(shortest @ 1..), Some(longest)) => shortest == longest || longest == 2,
        _ => false,
    }
}

/// The numbers in a name such as `img_001_123456780.png`, or `None` if the atom has no word in it.
pub(super) fn numbers_in_name(atom: &str) -> Option<Vec<&str>> {
    atom.bytes().find(u8::is_ascii_alphabetic)?;
    let mut between_words = Vec::new();
    let mut last_word_end = 0;
    let mut end = 0;
    for run in atom.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let start = end;
        end += run.len();
        if run.len() < 2 || !run[0].is_ascii_alphabetic() {
            continue;
        }
        // Letters that touch a digit may be hexadecimal tiles and one blank, as in `89abcdefx`.
        let before = &atom[last_word_end..start];
        let after = &atom[end..];
        let is_digit = |c: char| c.is_ascii_digit();
        let blanks = usize::from(before.ends_with(is_digit) || after.starts_with(is_digit));
        if run.iter().filter(|letter| !letter.is_ascii_hexdigit()).count() > blanks {
            between_words.push(before.strip_suffix(JOINERS).unwrap_or(before));
            last_word_end = end + usize::from(after.starts_with(JOINERS));
        }
    }
    if last_word_end == 0 || is_blank(atom) {
        return None;
    }
    between_words.push(&atom[last_word_end..]);
    let numbers = between_words.into_iter().flat_map(|part| {
        // In `001_123456780` the underscore is no blank, since the board is whole without it.
        let has_whole_board = part.split(['_', '-']).any(|number| number.len() == 9);
        let is_joined = has_whole_board && !part.contains(char::is_alphabetic);
        part.split(move |c| is_joined && matches!(c, '_' | '-'))
    });
    Some(numbers.filter(|part| part.contains(|c: char| c.is_ascii_digit())).collect())
}

/// A whole number, written as an integer or as a float: `7`, `-1`, `7.` or `7.0`.
pub(crate) fn number(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return None;
    }
    let fraction = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches('0'));
    if fraction.is_empty() {
        let append = |number: i64, digit: u8| {
            number.saturating_mul(10).saturating_add((digit - b'0').into())
        };
        let number = digits.bytes().fold(0, append);
        return Some(if unsigned.len() < text.len() { -number } else { number });
    }
    // NumPy's `savetxt` writes `1.000000000000000000e+00`.
    fraction.bytes().find(|byte| byte.eq_ignore_ascii_case(&b'e'))?;
    text.parse::<f64>().ok().filter(|float| float.fract() == 0.0).map(|float| float as i64)
}

/// Whether this is a number such as `1.`. It numbers a list, unless NumPy wrote every cell so.
pub(super) fn is_dotted(text: &str) -> bool {
    text.ends_with('.') && text.len() <= 6 && number(text).is_some()
}

/// Whether this is a board that a spreadsheet has rounded, such as `1.23E+08`.
pub(super) fn is_rounded(text: &str) -> bool {
    text.bytes().any(|byte| byte.eq_ignore_ascii_case(&b'e'))
        && text.parse().is_ok_and(|number: f64| (1e6..1e9).contains(&number))
}

/// Drops the zeros that a spreadsheet adds when it takes a packed board for a number, as in
/// `0.12345678` and `123456780.0`. In some countries the point is a comma.
pub(super) fn without_spreadsheet_digits(text: &str) -> &str {
    match text.as_bytes() {
        [b'0', b'.' | b',', ..] if text.len() == 10 => &text[1..],
        [cells @ .., b'.' | b',', b'0'] | [cells @ .., b'.' | b',', b'0', b'0']
            if cells.len() == 9 =>
        {
            &text[..9]
        }
        _ => text,
    }
}
