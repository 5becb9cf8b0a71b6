//! Gives each character one spelling, so that the lexer needs to know only ASCII's.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

/// A longer run of parameters is no colour code, but text after a stray escape character.
const LONGEST_COLOUR_CODE: usize = 64;

/// Folds full-width and typographic characters, frames and arrows into ASCII, and drops what can't be
/// seen.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let folded = nfkc(text);
    let mut rest = folded.as_str();
    while let Some(c) = rest.chars().next() {
        if let Some(len) = colour_code_len(rest) {
            rest = &rest[len..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        match c {
            _ if is_unseen(c) => {}
            '→' | '⇒' | '⟶' | '➔' | '➡' => plain.push_str("->"),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => plain.push('|'),
            '\u{2500}'..='\u{257f}' | '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '‘' | '’' | '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            _ if "【〔〈《「『⟨⎡⎢⎣".contains(c) => plain.push('['),
            _ if "】〕〉》」』⟩⎤⎥⎦".contains(c) => plain.push(']'),
            '。' => plain.push('.'),
            '、' => plain.push(','),
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            c => plain.push(c),
        }
    }
    plain.into()
}

/// The length of the terminal's colour code, such as `\x1b[1;33m`, that begins the text.
fn colour_code_len(text: &str) -> Option<usize> {
    let parameters = text.strip_prefix("\x1b[")?.bytes();
    let last = parameters.take(LONGEST_COLOUR_CODE).position(|byte| matches!(byte, b'@'..=b'~'))?;
    Some("\x1b[".len() + last + 1)
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn nfkc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

/// JavaScript has the tables already. Ours would add a sixth to a page's download.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn nfkc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKC").into()
}

/// Marks that take no room of their own, so that none may pass for a blank.
fn is_unseen(c: char) -> bool {
    is_combining_mark(c)
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

/// A normalized piece of a log, which knows where each of its bytes came from.
pub(crate) struct NormalizedLog<'a> {
    pub(crate) text: Cow<'a, str>,
    /// For each byte of the text and for its end, the offset in the log. Empty if nothing has moved.
    offsets: Vec<usize>,
}

impl<'a> NormalizedLog<'a> {
    pub(crate) fn of(bytes: &'a [u8]) -> Self {
        let mut offsets = Vec::new();
        if bytes.is_ascii() && memchr::memchr2(0x1b, b'\\', bytes).is_none() {
            return Self { text: super::lossy(bytes), offsets };
        }
        let mut text = String::new();
        let mut at = 0;
        for chunk in bytes.utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some(first) = rest.chars().next() {
                // Within a quoted string, `\n` ends a row.
                let (len, normal) = if rest.starts_with(r"\n") {
                    (2, "/".into())
                } else {
                    let len = colour_code_len(rest).unwrap_or(first.len_utf8());
                    (len, normalize(&rest[..len]))
                };
                text += &normal;
                offsets.resize(text.len(), at);
                rest = &rest[len..];
                at += len;
            }
            at += chunk.invalid().len();
        }
        offsets.push(at);
        Self { text: text.into(), offsets }
    }

    /// The offset in the log of an offset in the text.
    pub(crate) fn original_offset(&self, at: usize) -> usize {
        self.offsets.get(at).copied().unwrap_or(at)
    }
}
