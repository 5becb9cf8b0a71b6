//! Splits text into words and sentences, for the lexer and for the rules that look at prose.

use std::borrow::Cow;
use std::ops::Range;

/// A run of ASCII letters, a run of digits, or any other single character.
///
/// Chinese has no spaces, so each of its characters is a piece. [`Piece::begins`] matches longer words.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) start: usize,
    /// The piece and all that follows it.
    pub(super) rest: &'a str,
}

impl Piece<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    /// Whether this word or phrase begins here, in any letter case. `up` doesn't begin `update`.
    #[inline]
    pub(super) fn begins(&self, phrase: &str) -> bool {
        // Most words are tried against many phrases, and nearly all differ at once.
        let first_byte = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
        first_byte(self.rest) == first_byte(phrase) && self.begins_with_all_of(phrase)
    }

    fn begins_with_all_of(&self, phrase: &str) -> bool {
        let Some((head, after)) = self.rest.split_at_checked(phrase.len()) else { return false };
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let splits_a_word = phrase.ends_with(is_letter) && after.starts_with(is_letter);
        head.eq_ignore_ascii_case(phrase) && !splits_a_word
    }

    pub(super) fn begins_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.begins(phrase))
    }

    /// Whether a sentence ends with this piece. The dots in `4.0` and `Move.UP` end none.
    pub(super) fn ends_a_sentence(&self) -> bool {
        match self.text {
            "." | "!" | "?" => !self.rest[1..].starts_with(|c: char| c.is_ascii_alphanumeric()),
            other => other == "。",
        }
    }
}

/// The first piece at or after `at`, past any white space.
pub(super) fn piece_at(text: &str, at: usize) -> Option<Piece<'_>> {
    let rest = text[at..].trim_start();
    let first = rest.chars().next()?;
    let len = match first {
        'a'..='z' | 'A'..='Z' => rest.bytes().take_while(u8::is_ascii_alphabetic).count(),
        '0'..='9' => rest.bytes().take_while(u8::is_ascii_digit).count(),
        _ => first.len_utf8(),
    };
    Some(Piece { text: &rest[..len], start: text.len() - rest.len(), rest })
}

pub(super) fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    std::iter::successors(piece_at(text, 0), |piece| piece_at(text, piece.end()))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    pieces(text).filter(Piece::is_word)
}

/// The first sentence that has a letter or a digit. It ends at a full stop or at the end of its line.
pub(super) fn first_sentence(text: &str) -> Option<Range<usize>> {
    let content = text.find(char::is_alphanumeric)?;
    let start = line_start(text, content);
    let mut end = content;
    while let Some(piece) = piece_at(text, end) {
        if text[end..piece.start].contains('\n') {
            break;
        }
        end = piece.end();
        if piece.ends_a_sentence() {
            break;
        }
    }
    Some(start..end)
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(first_sentence(text), |previous| {
        let next = first_sentence(&text[previous.end..])?;
        Some(previous.end + next.start..previous.end + next.end)
    })
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// Where the last `len` bytes of a text begin, or a little later if that is within a character.
pub(super) fn start_of_tail(text: &str, len: usize) -> usize {
    let earliest = text.len().saturating_sub(len);
    (earliest..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
}

/// Where the first paragraph ends, which is at the first empty line after some text.
pub(super) fn first_paragraph_end(text: &str) -> usize {
    let mut end = text.find(char::is_alphanumeric).unwrap_or(0);
    for line in text[end..].split_inclusive('\n') {
        if line.trim().is_empty() {
            break;
        }
        end += line.len();
    }
    end
}

/// Where the last paragraph that has a letter or a digit begins.
pub(super) fn last_paragraph_start(text: &str) -> usize {
    let mut start = line_start(text, text.rfind(char::is_alphanumeric).unwrap_or(0));
    for line in text[..start].split_inclusive('\n').rev() {
        if line.trim().is_empty() {
            break;
        }
        start -= line.len();
    }
    start
}

/// Writes the full-width forms that Chinese keyboards type, such as `：` and `Ｒ`, as ASCII.
pub(super) fn without_full_width(text: &str) -> Cow<'_, str> {
    /// The first byte of every full-width form in UTF-8.
    const LEAD_BYTE: u8 = 0xef;
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    if memchr::memchr(LEAD_BYTE, text.as_bytes()).is_none() {
        return text.into();
    }
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - OFFSET) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}
