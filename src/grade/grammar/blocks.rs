//! Finds the lists and the paragraphs of a reply that are nothing but moves.

use super::lexer::Lines;
use super::{Extent, Parsed, Setting, list, run};

pub(in crate::grade) struct Block {
    pub(in crate::grade) start: usize,
    pub(in crate::grade) parsed: Parsed,
}

/// The blocks of a text, in order. Each line is read about once, since a failure is not tried again.
pub(in crate::grade) fn blocks(text: &str, setting: Setting) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = Lines::new(text);
    // A paragraph begins after an empty line or a title.
    let mut opens_a_paragraph = true;
    loop {
        let from_here = lines;
        let Some(line) = lines.next() else { return blocks };
        if line.tokens.is_empty() {
            opens_a_paragraph |= line.is_empty();
            continue;
        }
        // A paragraph of numbers is far more often a board than tiles, so it needs a label. One
        // with `=` is code, or explains the letters.
        let may_be_a_run = opens_a_paragraph && line.has_a_direction() && !line.text.contains('=');
        opens_a_paragraph = line.is_title();

        let parsed = if list::begins_here(from_here) {
            lines = from_here;
            list::read(&mut lines, setting)
        } else if may_be_a_run {
            lines = from_here;
            let Ok(run) = run::read(&mut lines, Extent::Paragraph, setting) else { continue };
            // A run reads the line after its last to find its end, and that line may open a block.
            lines.at = text[run.end..].find('\n').map_or(text.len(), |len| run.end + len);
            // In `Move up, which frees the 5. Next move left.`, the first move is only a part.
            let rest_of_line = &text[run.end..lines.at];
            if run.steps().len() == 1 && rest_of_line.contains(char::is_alphabetic) {
                continue;
            }
            Ok(run)
        } else {
            continue;
        };
        blocks.extend(parsed.map(|parsed| Block { start: from_here.at, parsed }));
    }
}
