//! An atom is the text between separators: a word, a date, one cell, or cells packed together.

use crate::style::Blank;

/// A longer run of dashes is a rule, whatever follows it.
const LONGEST_ARROW: usize = 16;

pub(crate) fn is_atomic(c: char) -> bool {
    c.is_ascii_digit() || Blank::is_sign(c)
}

/// The length of the arrow or atom that begins the text, or 0 at a separator.
pub(super) fn len(text: &str, ampersands_part_cells: bool) -> usize {
    if text.starts_with([' ', ',']) {
        return 0;
    }
    let shaft = text.bytes().take(LONGEST_ARROW).take_while(|byte| b"-=".contains(byte)).count();
    if shaft > 0 && text[shaft..].starts_with('>') {
        return shaft + 1;
    }
    // Chinese puts no space between a label and its board.
    let is_ideograph = |c: char| c >= '\u{2e80}' && c.is_alphabetic();
    let begins_a_word = |text: &str| text.chars().take(2).filter(|&c| is_ideograph(c)).count() == 2;
    // One may be the blank, unless nine cells follow it.
    let in_label = begins_a_word(text)
        || text.strip_prefix(is_ideograph).is_some_and(|rest| {
            rest.chars().take(9).filter(|&c| c.is_ascii() && is_atomic(c)).count() == 9
        });
    let ends = |&(at, c): &(usize, char)| {
        !is_atomic(c)
            || (ampersands_part_cells && c == '&')
            || (in_label && !is_ideograph(c))
            || (!in_label && at >= 9 && is_ideograph(c) && begins_a_word(&text[at..]))
            || (at > 0 && text[at..].starts_with("->"))
    };
    date_len(text).max(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
}

/// The length of a date or a time of day that begins the text, or 0.
fn date_len(text: &str) -> usize {
    let is_in_date = |byte: &u8| byte.is_ascii_digit() || b"-/.:TZ".contains(byte);
    let len = text.bytes().take(40).take_while(is_in_date).count();
    if len < "9:30".len() {
        return 0;
    }
    let mut parts = text[..len].split(|c: char| !c.is_ascii_digit());
    let is_year = |part: &str| part.len() == 4 && ("1900".."2100").contains(&part);
    let is_short = |part: &str| matches!(part.len(), 1 | 2);
    let is_date = match [parts.next(), parts.next(), parts.next()] {
        [Some(hour), Some(minute), _] if text[hour.len()..].starts_with(':') => {
            is_short(hour) && minute.len() == 2
        }
        [Some(a), Some(b), Some(c)] => {
            is_short(b) && (is_year(a) && is_short(c) || is_short(a) && is_year(c))
        }
        [Some(day), None, _] if day.len() == 8 => {
            is_year(&day[..4])
                && ("01"..="12").contains(&&day[4..6])
                && ("01"..="31").contains(&&day[6..])
        }
        _ => false,
    };
    if is_date { len } else { 0 }
}

pub(super) fn is_word(atom: &str) -> bool {
    let has_spelling = || {
        let mut neighbours = atom.chars().zip(atom.chars().skip(1));
        neighbours.any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
    };
    match atom.bytes().filter(u8::is_ascii_digit).count() {
        0 => !is_blank(atom),
        // With this many digits it is a board, if a mistyped one.
        6.. => date_len(atom) > 0,
        // A row of a packed 4x4 board, such as `9abc`.
        _ if atom.len() == 4 && atom.bytes().all(|byte| byte.is_ascii_hexdigit()) => false,
        _ => date_len(atom) > 0 || has_spelling(),
    }
}

/// Whether the text is one cell that is no number: empty, a sign, `__` or `null`.
pub(super) fn is_blank(text: &str) -> bool {
    let sign = text.chars().next().filter(|&c| Blank::is_sign(c));
    let repeats_one_sign = text.chars().all(|c| Some(c) == sign) && text.chars().count() <= 3;
    repeats_one_sign || Blank::WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The sign that parts cells, rows or boards within an atom, as in `123-456-780`, and so is no blank.
pub(super) fn joint(atom: &str) -> Option<char> {
    let signs = atom.bytes().filter(|byte| !byte.is_ascii_digit()).count();
    let parts_evenly = |&joint: &char| {
        let lens = atom.split(joint).map(str::len);
        match (lens.clone().count(), lens.clone().min(), lens.max()) {
            (2, Some(9), Some(9)) => true,
            (3.., Some(least @ 1..), Some(most)) => least == most || most == 2,
            _ => false,
        }
    };
    // One sign in the length of a board or two is a blank.
    (signs > 1 || atom.len() > 18).then(|| ['-', '_', '.'].into_iter().find(parts_evenly))?
}

/// The signs that join the parts of a name.
const JOINTS: [char; 3] = ['_', '-', '.'];

/// What stands between the words of a name such as `state_123456780.png`, if the atom is one.
pub(super) fn between_words(atom: &str) -> Option<Vec<&str>> {
    let (mut parts, mut from, mut end) = (Vec::new(), 0, 0);
    for run in atom.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        let start = end;
        end += run.len();
        if run.len() < 2 || !run[0].is_ascii_alphabetic() {
            continue;
        }
        // Letters that touch a digit may be hexadecimal tiles and a blank.
        let (before, after) = (&atom[from..start], &atom[end..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let blanks = usize::from(before.ends_with(is_digit) || after.starts_with(is_digit));
        if run.iter().filter(|letter| !letter.is_ascii_hexdigit()).count() > blanks {
            parts.push(before.strip_suffix(JOINTS).unwrap_or(before));
            from = end + usize::from(after.starts_with(JOINTS));
        }
    }
    if from == 0 || is_blank(atom) {
        return None;
    }
    parts.push(&atom[from..]);
    // In `001_123456780` the sign is no blank, since the board is whole without it.
    let is_long = |number: &str| number.len() == 9;
    let numbers = parts.into_iter().flat_map(|part| {
        let is_joined = !part.contains(char::is_alphabetic) && part.split(['_', '-']).any(is_long);
        part.split(move |c| is_joined && matches!(c, '_' | '-'))
    });
    Some(numbers.filter(|part| part.contains(|c: char| c.is_ascii_digit())).collect())
}

/// A whole number, as an integer or a float is printed.
pub(crate) fn number(text: &str) -> Option<i64> {
    if text.starts_with(['+', '.']) {
        return None;
    }
    let float = || text.parse::<f64>().ok().filter(|x| x.fract() == 0.0).map(|x| x as i64);
    text.parse().ok().or_else(float)
}

/// Whether this is a number such as `1.`, which numbers a list unless NumPy wrote every cell so.
pub(super) fn is_dotted(text: &str) -> bool {
    text.ends_with('.') && text.len() <= 6 && number(text).is_some()
}

/// Whether this is a board that a spreadsheet has rounded, such as `1.23E+08`.
pub(super) fn is_rounded(text: &str) -> bool {
    text.contains(['E', 'e']) && text.parse().is_ok_and(|number: f64| (1e6..1e9).contains(&number))
}
