//! Tags, which may mark an answer, hide thinking, or only lay text out.

const BRACKETS: [(char, char); 3] = [('<', '>'), ('[', ']'), ('◁', '▷')];

/// With more characters than this between its brackets, a text is no tag.
const LONGEST: usize = 60;

/// `<answer>`, `<move n="1">`, `</answer>`, `[THINK]` or `◁think▷`.
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) is_closing: bool,
    /// In bytes, with both brackets.
    pub(super) len: usize,
}

impl<'a> Tag<'a> {
    pub(super) fn at_start_of(text: &'a str) -> Option<Self> {
        let (after_open, close) =
            BRACKETS.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
        let is_closing = after_open.starts_with('/');
        let inside = &after_open[usize::from(is_closing)..];
        if !inside.starts_with(char::is_alphabetic) {
            return None;
        }
        let (end, _) = inside.char_indices().take(LONGEST).find(|&(_, c)| c == close)?;
        let name = inside[..end].split(' ').next()?;
        Some(Self { name, is_closing, len: text.len() - inside.len() + end + close.len_utf8() })
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}
