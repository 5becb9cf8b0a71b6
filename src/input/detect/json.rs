//! Finds the records in JSON. They are its lines, its values one after another, or the members of
//! one array or object within it.

use std::collections::BTreeSet;

use super::{first_good, json_objects, pairing};
use crate::error::Result;
use crate::input::board::number;
use crate::input::free_text::{BlockReader, GridStyle};
use crate::input::json::{self, JsonItem, JsonObject, begins_an_object, inside};
use crate::input::layout::Layout;
use crate::input::names::{self, Role, StatedSize};
use crate::input::options::ReadOptions;
use crate::input::table::json_records::{JsonMember, JsonRecords, is_axis};
use crate::input::table::lookup::{self, DEEPEST};
use crate::input::text::{Feed, LIMIT, Place, ReadResult, Source, Stop, attempt, lossy};
use crate::input::{record, scan, skip};
use crate::puzzle::Size;

/// So many bytes of the records are searched for a board of the size that their file states.
const FIRST_RECORDS_LEN: usize = 1 << 12;

/// The layout of the JSON records that begin here, at the first character of a line. A goal or a
/// size that stands before them is added to the options.
pub(super) fn layout(feed: Feed<'_>, options: &mut ReadOptions) -> ReadResult<Option<Layout>> {
    if begins_an_object(feed)? {
        object(feed, options).map(Some)
    } else if let Some(layout) = array(feed, options)? {
        Ok(Some(layout))
    } else {
        damaged_lines(feed, options)
    }
}

/// An array of objects, of pairs or of boards. Any other array reads well as lines of text.
fn array(feed: Feed<'_>, options: &ReadOptions) -> ReadResult<Option<Layout>> {
    if !feed.rest().starts_with(b"[") {
        return Ok(None);
    }
    let records = JsonRecords::at(1);
    let mut first = inside(feed);
    if json::peek(&mut first)? == Some(b']') {
        let is_empty = !is_missing_first_board(feed)?;
        return is_empty.then(|| bare_boards(feed, records, options)).transpose();
    } else if begins_an_object(first)? {
        return json_objects::layout(feed, Some(records), options).map(Some);
    }
    let is_list = !are_rows(first)? && are_records(first, feed.place.lines, options)?;
    is_list.then(|| bare_boards(feed, records, options)).transpose()
}

/// Whether this is `[]` over a line with numbers, and so stands for a board among lines of text.
fn is_missing_first_board(mut feed: Feed<'_>) -> ReadResult<bool> {
    let is_whole_line = feed.line()?.is_some_and(|line| line.trim() == "[]");
    Ok(is_whole_line && feed.line()?.is_some_and(|next| next.contains(char::is_numeric)))
}

/// Whether the elements that begin here are the rows of one board. Rows of 7 cells or more look like
/// flat boards, but share no tile.
fn are_rows(mut feed: Feed<'_>) -> ReadResult<bool> {
    let mut next_row = || -> ReadResult<Option<BTreeSet<i64>>> {
        let is_list = json::peek(&mut feed)? == Some(b'[');
        let row = if is_list { attempt(json::take_value(&mut feed))? } else { None };
        let Some(row) = row.filter(|row| !row[1..].contains('[')) else { return Ok(None) };
        let cells = row.split(['[', ']', ',', ' ', '"', '\n', '\r', '\t']);
        let tiles: BTreeSet<_> = cells.filter_map(number).collect();
        Ok((tiles.len() >= 6).then_some(tiles))
    };
    let Some(first) = next_row()? else { return Ok(false) };
    Ok(next_row()?.is_some_and(|second| first.is_disjoint(&second)))
}

/// Whether the elements that begin here are each a record. Their array has so many `lines` before it.
fn are_records(mut feed: Feed<'_>, lines: u64, options: &ReadOptions) -> ReadResult<bool> {
    let mut boards = 0;
    // Three elements tell a list from a start and its goal with a remark.
    for _ in 0..3 {
        if matches!(json::peek(&mut feed)?, None | Some(b']')) {
            break;
        }
        let element = match json::take_value(&mut feed) {
            // Broken JSON may be good text, unless it is nested more deeply than any record.
            Err(Stop::Fatal(_)) if !feed.window().starts_with(b"[[[[") => return Ok(false),
            element => element?,
        };
        match boards_in(&element, options) {
            0 if boards == 0 => return Ok(false),
            0 => boards += usize::from(element == "null"),
            1 => boards += 1,
            _ => return Ok(true),
        }
    }
    // Two boards on one line are a record by themselves, unless they must be starts.
    let boards_in_a_record = if options.has_goal() { 1 } else { 2 };
    Ok(boards > if feed.place.lines == lines { boards_in_a_record } else { 0 })
}

/// The number of boards in an element of an array, even if mistyped. A mere row has none.
fn boards_in(element: &str, options: &ReadOptions) -> usize {
    let reading = options.read(&json::board_text(element));
    let row = reading.row();
    let has_size = options.spec.size.is_some_and(|size| size.cells() == row.width);
    let is_long = row.width > 6 && (!row.is_packed || reading.is_like_a_board());
    let is_more_than_a_row = row.shows_rows || has_size || is_long;
    // The first line of NumPy's `[1 2 3 …` is no element.
    let is_value = element.starts_with(['[', '(', '"']) || !element.contains(' ');
    let is_bare = !reading.has_words && is_value || reading.has_boards();
    let is_pair = matches!(reading.boards(), Ok((_, Some(_))));
    usize::from(is_more_than_a_row && is_bare) + usize::from(is_pair)
}

/// The layout of records that are boards or pairs, and no objects. They pair as free text does.
fn bare_boards(body: Feed<'_>, records: JsonRecords, options: &ReadOptions) -> ReadResult<Layout> {
    let mut blocks = BlockReader::new(options.spec, GridStyle::Json(records));
    let first = first_good(&mut { body }, options, |feed| blocks.next(feed, false))?;
    let size = first.map_or(blocks.spec.usual_size(), |first| first.boards.0.board.size());
    blocks.spec.size = Some(size);
    pairing::layout(body, blocks, None, options)
}

/// JSON Lines whose first line is `null`, or has lost its beginning.
fn damaged_lines(feed: Feed<'_>, options: &ReadOptions) -> ReadResult<Option<Layout>> {
    let line = { feed }.line()?.unwrap_or_default();
    let is_end_of_object =
        line.trim_end().ends_with('}') && line.contains("\":") && skip::commented(&line).is_none();
    let is_damaged = is_end_of_object || skip::is_missing_value(&line);
    let is_first = is_damaged && is_over_an_object(feed)?;
    is_first.then(|| json_objects::layout(feed, None, options)).transpose()
}

/// Whether the line after this one begins an object, as in JSON Lines.
fn is_over_an_object(mut feed: Feed<'_>) -> ReadResult<bool> {
    let line = attempt(feed.line())?.flatten().filter(|line| !line.trim_end().ends_with('['));
    Ok(line.is_some() && feed.line()?.is_some_and(|next| next.starts_with('{')))
}

/// An object that is a record, or that has the records within it.
fn object(feed: Feed<'_>, options: &mut ReadOptions) -> ReadResult<Layout> {
    let mut after = feed;
    let object = attempt(json::take_value(&mut after))?.and_then(|text| JsonObject::of(&text));
    if object.is_none() && is_over_an_object(feed)? {
        return json_objects::layout(feed, None, options);
    }
    let starts = object.as_ref().map(|object| start_paths(object, options)).unwrap_or_default();
    let is_record = starts.iter().any(|path| names::of_column(path).is_some())
        || object.is_some_and(|object| has_given_start(&object, options));
    let mut search = RecordSearch { options, outside: Vec::new() };
    if !is_record && let Some((body, list)) = search.within(feed, starts.is_empty())? {
        let outside: Vec<_> = search.outside.into_iter().map(|(_, member)| member).collect();
        return inner_records(body, list, &outside, options);
    }
    // If the object is broken, this gives its error.
    json::take_value(&mut { feed })?;
    let is_a_line =
        after.place.lines == feed.place.lines && !after.line()?.unwrap_or_default().contains('{');
    json_objects::layout(feed, (!is_a_line).then_some(JsonRecords::at(0)), options)
}

/// Whether the path that a flag gives leads to a board.
fn has_given_start(object: &JsonObject, options: &ReadOptions) -> bool {
    let path = options.start_column.as_ref();
    let value = path.and_then(|path| lookup::member_at(object.members(), path).ok()?);
    value.is_some_and(|value| is_a_board(&json::board_text(&value), options))
}

/// The layout of the records that begin at `body`, in the `list` with this key if they are in one.
fn inner_records(
    body: Feed<'_>,
    list: Option<String>,
    outside: &[JsonMember<'_>],
    options: &mut ReadOptions,
) -> ReadResult<Layout> {
    let mut stated = StatedSize::default();
    for member in outside {
        stated.take(&member.name(), &member.value);
    }
    // `rows` may be about something else, so it counts only if the records have such a board.
    let first_records = lossy(&body.rest()[..body.rest().len().min(FIRST_RECORDS_LEN)]);
    let is_borne_out =
        |&size: &Size| scan::boards_in(&first_records, size, options.spec.blank).next().is_some();
    options.spec.size = options.spec.size.or(stated.size().filter(is_borne_out));
    for member in outside {
        take_goal(member, options)?;
    }
    let records = JsonRecords { list, ..JsonRecords::at(body.place.depth) };
    let mut first = body;
    json::next(&mut first)?;
    if first.rest().starts_with(b"{") {
        json_objects::layout(body, Some(records), options)
    } else {
        bare_boards(body, records, options)
    }
}

/// Takes a value outside the records for their goal, if it is one.
fn take_goal(member: &JsonMember<'_>, options: &mut ReadOptions) -> Result<()> {
    let Some(goal) = member.goal(options.spec)? else { return Ok(()) };
    if options.has_goal() {
        return Err(record::two_goals().below(member.lines));
    }
    *options = options.clone().goal_text(goal);
    options.spec = options.spec_with_goal().map_err(|error| error.below(member.lines))?;
    Ok(())
}

/// Whether a value is meant as a board or a pair, and is no list of records.
fn is_a_board(text: &str, options: &ReadOptions) -> bool {
    let is_list = || begins_a_list(Feed::new(text.as_bytes(), Place::default(), true), options);
    options.read(text).is_meant_as_board() && !matches!(is_list(), Ok(true))
}

/// The paths in an object that hold a board, and are not named as a goal.
fn start_paths(object: &JsonObject, options: &ReadOptions) -> Vec<String> {
    let is_goal = |path: &str| path.split('.').any(|key| names::role(&[key]) == Some(Role::Goal));
    let mut leaves = json_objects::leaves(object, "", 0);
    leaves.retain(|(path, value)| {
        !is_goal(path) && !is_axis(path, value) && is_a_board(value, options)
    });
    leaves.into_iter().map(|(path, _)| path).collect()
}

/// Whether an array of boards begins here, or one of objects that hold them.
fn begins_a_list(feed: Feed<'_>, options: &ReadOptions) -> ReadResult<bool> {
    if !feed.rest().starts_with(b"[") || are_rows(inside(feed))? {
        return Ok(false);
    }
    let mut feed = inside(feed);
    json::peek(&mut feed)?;
    let Some(first) = attempt(json::take_value(&mut feed))? else { return Ok(false) };
    Ok(match JsonObject::of(&first) {
        Some(object) => !matches!(json_objects::schema(&object, options), Ok(None)),
        None => boards_in(&first, options) > 0,
    })
}

/// A search for the records within an object. They are a list, as in `{"all": [{…}, {…}]}`, or
/// members that are alike, as in `{"p1": {…}, "p2": {…}}`.
struct RecordSearch<'o, 'a> {
    options: &'o ReadOptions,
    /// The members that come before the records, each with its place.
    outside: Vec<(Place, JsonMember<'a>)>,
}

impl<'a> RecordSearch<'_, 'a> {
    /// The feed at the first record within the object that begins here, and the key of its list.
    /// Lists don't count within an object that has a start of its own.
    fn within(
        &mut self,
        feed: Feed<'a>,
        lists_count: bool,
    ) -> ReadResult<Option<(Feed<'a>, Option<String>)>> {
        let mut feed = inside(feed);
        let own = self.outside.len();
        loop {
            let before = feed.place;
            let JsonItem::Value(key) = json::next(&mut feed)? else { break };
            let at_value = feed;
            if before.at >= LIMIT {
                break;
            } else if lists_count && begins_a_list(at_value, self.options)? {
                return Ok(Some((inside(at_value), key.map(|key| json::value_text(&key).into()))));
            }
            let value = attempt(json::take_value(&mut feed))?;
            let object = value.as_deref().and_then(JsonObject::of);
            let start = object.and_then(|object| start_paths(&object, self.options).pop());
            let is_record = start.as_deref().and_then(names::of_column).is_some();
            let may_hold_records =
                at_value.rest().starts_with(b"{") && feed.place.depth < DEEPEST && !is_record;
            if may_hold_records
                && let Some(first) = self.within(at_value, lists_count && start.is_none())?
            {
                return Ok(Some(first));
            }
            let Some(value) = value else { break };
            let lines = at_value.place.lines;
            self.outside.push((before, JsonMember { key, value, lines, is_record: false }));
            let records = keyed_records(&self.outside[own..], start.as_deref(), self.options);
            if let Some((first, _)) = self.outside.drain(self.outside.len() - records..).next() {
                return Ok(Some((feed.moved_to(first), None)));
            }
        }
        self.outside.truncate(own);
        Ok(None)
    }
}

/// The number of records that these members end with, if they are enough to show that the keys are
/// ids. The last has its start at this path, or is a bare board. Those before it may be damaged.
fn keyed_records(
    members: &[(Place, JsonMember<'_>)],
    start: Option<&str>,
    options: &ReadOptions,
) -> usize {
    // `p1` and `p2` both have the pattern `p#`.
    let pattern = |member: &JsonMember<'_>| member.name().replace(char::is_numeric, "#");
    let members = members.iter().rev().map(|(_, member)| member);
    let numbering = members.clone().next().map(pattern).filter(|pattern| pattern.contains('#'));
    let start_key = start.and_then(|path| path.rsplit('.').next());
    let is_record = |member: &&JsonMember<'_>| {
        let is_numbered = numbering == Some(pattern(member));
        let has_start = match start_key {
            Some(key) => {
                member.value.starts_with('{') && (is_numbered || member.value.contains(key))
            }
            None => is_a_board(&json::board_text(&member.value), options),
        };
        has_start && (is_numbered || names::role(&[&member.name()]).is_none())
    };
    let records = members.take_while(is_record).count();
    // Two bare boards are more likely a start and its goal, unless their keys are bare numbers.
    let needed = if start.is_none() && numbering.as_deref() != Some("#") { 3 } else { 2 };
    if records >= needed { records } else { 0 }
}

/// Before records within an object get the default goal, looks for one that comes after them.
pub(super) fn find_later_goal(
    source: &mut Source<'_>,
    layout: &mut Layout,
    options: &mut ReadOptions,
) -> Result<()> {
    let body = layout.body;
    let may_have_one = body.depth > 0 && !options.has_goal();
    let Some(records) = layout.json_records().filter(|_| may_have_one) else { return Ok(()) };
    records.has_later_goal = true;
    // A second list can't hold records then, since it could have a goal of its own.
    records.list = None;
    source.look_ahead(body, |feed| {
        let Some(member) = records.next_value(feed, options.spec)? else { return Ok(true) };
        feed.commit();
        if !member.is_record {
            take_goal(&member, options).map_err(Stop::Fatal)?;
        }
        Ok(false)
    })
}
