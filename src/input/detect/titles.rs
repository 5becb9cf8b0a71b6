//! Finds the titles of free text that need no note: those over the first record, and those that
//! each record has.
//!
//! It looks only at the text that has arrived, so that no answer waits for it.

use std::collections::BTreeMap;

use crate::input::free_text::{
    BlockOrLine, BlockReader, FreeText, GridStyle, LineKind, RecurringTitle, TextLine, TextPairing,
};
use crate::input::layout::{InputForm, Layout};
use crate::input::names;
use crate::input::skip;
use crate::input::text::{Feed, Place, Stop, lossy};

/// A recurring title is looked for among so many blocks of boards.
const MOST_BLOCKS: usize = 12;

pub(super) fn settle(layout: &mut Layout, feed: Feed<'_>) {
    let InputForm::Text(text) = &mut layout.form else { return };
    if let GridStyle::Json(_) = text.blocks.grids {
        return;
    }
    layout.body.tally.skipped = Default::default();
    let body = feed.moved_to(layout.body);
    layout.body = past_opening_titles(&text.blocks, body);
    text.blocks.intervals.titles = recurring_titles(text, body);
}

fn is_title(line: &TextLine) -> bool {
    matches!(line.kind, LineKind::Title | LineKind::Empty)
}

/// The place after the last opening title that has no bearing on the records. A title has a bearing
/// if it mentions a role, or could be a record that lacks its board.
fn past_opening_titles(blocks: &BlockReader, mut feed: Feed<'_>) -> Place {
    let mut body = feed.place;
    let mut mentions_a_role = false;
    loop {
        let before = feed.place;
        let Ok(BlockOrLine::Line(line)) = blocks.block_or_line(&mut feed) else { return body };
        if !is_title(&line) || blocks.prefix.begins(&lossy(feed.since(before))) {
            return body;
        }
        let title = line.reading.text();
        // A rule under a title belongs with it.
        if !skip::is_rule(title) {
            mentions_a_role = names::mention(title).is_some();
        }
        if !mentions_a_role && !skip::may_be_a_record(title) {
            body = feed.place;
        }
    }
}

/// Where the titles that begin with one word stand.
struct TitleSightings {
    /// For each interval that has one, the number of blocks before it.
    intervals: Vec<usize>,
    /// So many show that it recurs. `Case 2` is more like a title than `absent` is.
    needed: usize,
}

/// The titles that each of the first records has.
fn recurring_titles(text: &FreeText, mut feed: Feed<'_>) -> Vec<RecurringTitle> {
    let mut titles = BTreeMap::new();
    let mut blocks = 0;
    while blocks <= MOST_BLOCKS {
        match text.blocks.block_or_line(&mut feed) {
            Ok(BlockOrLine::Line(line)) => {
                let title = line.reading.text();
                if !is_title(&line) || !skip::is_worth_a_note(title, line.reading.spec) {
                    continue;
                }
                let is_heading =
                    title.contains(char::is_numeric) || title.trim_end().ends_with(':');
                let needed = if is_heading { 2 } else { 3 };
                let seen = titles.entry(skip::title_word(title).to_owned());
                let seen = seen.or_insert(TitleSightings { intervals: Vec::new(), needed });
                if seen.intervals.last() != Some(&blocks) {
                    seen.intervals.push(blocks);
                }
            }
            Ok(BlockOrLine::Block(_)) | Err(Stop::Bad(_)) => blocks += 1,
            _ => break,
        }
    }
    let blocks_in_a_record = if text.pairing == TextPairing::TwoByTwo { 2 } else { 1 };
    let records = blocks.min(MOST_BLOCKS) / blocks_in_a_record;
    titles.retain(|_, seen| seen.intervals.len() >= records.max(seen.needed));
    let titles = titles.into_iter();
    titles.map(|(word, seen)| RecurringTitle { word, is_over: seen.intervals[0] == 0 }).collect()
}
