//! From bytes to text in which each sign has one spelling.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The encoding of some bytes that are not UTF-16.
pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Chinese comes in runs of high bytes, and accents singly or within a word.
    let (mut chinese, mut accents, mut at) = (0, 0, 0);
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
        let in_word =
            run.len() <= 2 && (is_letter(usize::wrapping_sub(at, 1)) || is_letter(at + run.len()));
        match run {
            [..=0x7f, ..] => {}
            [_] | [0xa0, 0xa0, ..] => accents += 1,
            _ if in_word => accents += 1,
            _ => chinese += run.len(),
        }
        at += run.len();
    }
    let is_gbk = || GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if chinese > accents && is_gbk() { GBK } else { WINDOWS_1252 }
}

/// The encoding of a record, given that of the file's start. A short GBK text can pass for
/// another, so GBK is believed throughout.
pub(super) fn encoding_within(file: &'static Encoding, record: &[u8]) -> &'static Encoding {
    if file == GBK { GBK } else { encoding_of(record) }
}

pub(super) fn decode<'a>(file: &'static Encoding, record: &'a [u8]) -> Cow<'a, str> {
    match str::from_utf8(record) {
        Ok(text) if file != GBK => text.into(),
        _ => encoding_within(file, record).decode_without_bom_handling(record).0,
    }
}

/// Folds full-width and typographic signs, frames and arrows into ASCII, and drops what can't be
/// seen.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.nfkc().peekable();
    while let Some(c) = chars.next() {
        match c {
            // A terminal's colour code.
            '\x1b' if chars.next_if_eq(&'[').is_some() => {
                chars.find(|c| ('@'..='~').contains(c));
            }
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' => {}
            '→' | '⇒' | '⟶' | '➔' | '➡' => plain.push_str("->"),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => plain.push('|'),
            '\u{2500}'..='\u{257f}' | '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '‘' | '’' | '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '【' | '〔' | '〈' | '《' | '「' | '『' | '⟨' | '⎡' | '⎢' | '⎣' => {
                plain.push('[')
            }
            '】' | '〕' | '〉' | '》' | '」' | '』' | '⟩' | '⎤' | '⎥' | '⎦' => {
                plain.push(']')
            }
            '。' => plain.push('.'),
            '、' => plain.push(','),
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            c => plain.push(c),
        }
    }
    plain.into()
}
