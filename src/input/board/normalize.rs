//! Gives each sign one spelling.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

/// Folds full-width and typographic signs, frames and arrows into ASCII, and drops what can't be
/// seen.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let folded = nfkc(text);
    let mut chars = folded.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            // A terminal's colour code.
            '\x1b' if chars.next_if_eq(&'[').is_some() => {
                chars.find(|c| ('@'..='~').contains(c));
            }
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
