//! Finds the titles of free text that need no note: those over the first record, and those that
//! each record has.

use std::collections::BTreeMap;

use crate::input::board::names;
use crate::input::free_text::{Grids, LineKind, Pairing, Piece, Title};
use crate::input::layout::{Form, Layout};
use crate::input::skip::{self, Skip};
use crate::input::text::{Feed, Stop, lossy};

/// The groups of boards that a title is looked for among.
const MOST_GROUPS: usize = 12;

/// Looks only at the text that has arrived, so that no answer waits for it.
pub(super) fn settle(layout: &mut Layout, feed: Feed<'_>) {
    let Form::Text(text) = &mut layout.form else { return };
    if let Grids::Json(_) = text.groups.grids {
        return;
    }
    layout.body.tally.skipped = Default::default();
    let (mut feed, mut groups, mut is_preamble) = (feed.moved_to(layout.body), 0, true);
    // For each title's word: the groups that it stands over, and how many show that it recurs.
    let mut titles = BTreeMap::<String, (Vec<usize>, usize)>::new();
    // The records begin after the last title that has no bearing on them.
    let mut names_a_role = false;
    while groups <= MOST_GROUPS {
        let (before, mut has_bearing) = (feed.place, false);
        match text.groups.piece(&mut feed) {
            Ok(Piece::Line(line)) => {
                let (title, spec) = (&line.reading.text, line.reading.spec);
                let is_title = matches!(line.kind, LineKind::Title | LineKind::Empty);
                is_preamble &= is_title && !text.groups.lead.begins(&lossy(feed.since(before)));
                if !skip::is_rule(title) {
                    names_a_role = names::mention(title).is_some();
                }
                has_bearing = names_a_role || skip::may_be_a_record(title);
                if is_title && skip::remark(title, spec) == Skip::Noted {
                    // `Case 2` is more like a title than `absent` is.
                    let is_headed =
                        title.contains(char::is_numeric) || title.trim_end().ends_with(':');
                    let least = if is_headed { 2 } else { 3 };
                    let (places, _) =
                        titles.entry(skip::title_word(title).into()).or_insert((Vec::new(), least));
                    places.extend((places.last() != Some(&groups)).then_some(groups));
                }
            }
            Ok(Piece::Group(_)) | Err(Stop::Bad(_)) => (groups, is_preamble) = (groups + 1, false),
            _ => break,
        }
        if is_preamble && !has_bearing {
            layout.body = feed.place;
        }
    }
    let records = groups.min(MOST_GROUPS) >> u8::from(text.pairing == Pairing::TwoByTwo);
    titles.retain(|_, (places, least)| places.len() >= records.max(*least));
    let title =
        |(word, (places, _)): (String, (Vec<_>, _))| Title { word, is_over: places[0] == 0 };
    text.groups.intervals.titles = titles.into_iter().map(title).collect();
}
