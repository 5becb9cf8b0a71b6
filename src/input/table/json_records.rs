//! JSON records: lines, or the members of an array or object, which may lie within other objects.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::input::board::{BoardSpec, Likeness, Reading};
use crate::input::json::{self, JsonItem, JsonObject};
use crate::input::names::{self, Role};
use crate::input::skip::{self, Skip};
use crate::input::text::{Feed, NormalizedLog, Place, ReadResult, Stop, lossy};

/// Where in some JSON the records are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JsonRecords {
    /// The number of arrays and objects around each record. With none, the records follow one another.
    pub(crate) depth: u8,
    /// Their list's key. A later list under the same key holds records too.
    pub(crate) list: Option<String>,
    /// Whether a goal that comes after the records has been taken for theirs.
    pub(crate) has_later_goal: bool,
}

/// A value, be it a record or one that stands outside the records.
pub(crate) struct JsonMember<'a> {
    /// Its key with the quotes, if it is in an object.
    pub(crate) key: Option<Cow<'a, str>>,
    pub(crate) value: Cow<'a, str>,
    /// The number of lines before it.
    pub(crate) lines: u64,
    pub(crate) is_record: bool,
}

impl JsonRecords {
    /// Records at this depth, in a list that has no key.
    pub(crate) fn at(depth: u8) -> Self {
        Self { depth, list: None, has_later_goal: false }
    }

    /// The next record. What stands outside the records must hold no board.
    pub(crate) fn next<'a>(
        &self,
        feed: &mut Feed<'a>,
        spec: BoardSpec,
    ) -> ReadResult<Option<JsonMember<'a>>> {
        while let Some(member) = self.next_value(feed, spec)? {
            if member.is_record {
                return Ok(Some(member));
            }
            if member.goal(spec).map_err(Stop::Fatal)?.is_some() && !self.has_later_goal {
                return Err(Stop::Fatal(member.error("a second goal stands outside the records")));
            } else if feed.place.depth == 0 {
                Skip::of_line(&member.value, spec).count(&mut feed.place, member.lines);
            }
        }
        Ok(None)
    }

    /// The next record, or the next value outside the records.
    pub(crate) fn next_value<'a>(
        &self,
        feed: &mut Feed<'a>,
        spec: BoardSpec,
    ) -> ReadResult<Option<JsonMember<'a>>> {
        loop {
            let before = feed.place;
            let next = json::next(feed)?;
            count_comments(feed, before, spec);
            let key = match next {
                JsonItem::Value(key) => key,
                JsonItem::Close => continue,
                JsonItem::End => return Ok(None),
            };
            let opens = matches!(feed.rest(), [b'[' | b'{', ..]);
            let depth = feed.place.depth;
            // In `{"data": {"rows": [`, `data` is on the way to the list `rows`.
            let is_on_the_way = depth + 1 < self.depth && json::begins_an_object(*feed)?;
            let is_their_list = depth + 1 == self.depth
                && key.as_deref().map(json::value_text).as_deref() == self.list.as_deref();
            if opens && is_their_list || is_on_the_way && self.list.is_some() {
                *feed = json::inside(*feed);
                continue;
            }
            let lines = feed.place.lines;
            let value = json::take_value(feed)?;
            // Between values that follow one another, a title may stand.
            let is_record =
                depth == self.depth && (depth > 0 || opens || skip::is_missing_value(&value));
            return Ok(Some(JsonMember { key, value, lines, is_record }));
        }
    }
}

/// Counts the comments that hold a board, among what stands between two values.
fn count_comments(feed: &mut Feed<'_>, before: Place, spec: BoardSpec) {
    if memchr::memchr2(b'/', b'#', feed.since(before)).is_some() {
        let passed = lossy(feed.since(before));
        let comments =
            passed.lines().filter_map(|line| skip::commented(line.trim_start_matches([',', ' '])));
        feed.place.tally.commented_out +=
            comments.filter(|text| skip::hides_a_board(text, spec)).count() as u64;
    }
}

/// Whether this is a list of names, such as `"columns": [0, 1, 2, …]` in pandas' `orient="split"`.
pub(crate) fn is_axis(key: &str, value: &str) -> bool {
    matches!(key, "columns" | "index") && value.starts_with('[')
}

impl JsonMember<'_> {
    /// Its key without the quotes. It is empty if there is none.
    pub(crate) fn name(&self) -> Cow<'_, str> {
        json::value_text(self.key.as_deref().unwrap_or_default())
    }

    /// The goal that this value outside the records gives. Any other board there is an error.
    pub(crate) fn goal(&self, spec: BoardSpec) -> Result<Option<String>> {
        let reading = Reading::of(&json::board_text(&self.value), spec);
        let key = self.name();
        let role = names::role(&[&key]);
        let is_board = reading.likeness() > Likeness::None && !self.value.starts_with('{');
        if role == Some(Role::Goal) && (is_board || names::named_goal(reading.text()).is_some()) {
            return Ok(Some(reading.lexed.text));
        }
        // A prompt has its board after a `\n`, as a line of a log may.
        let unescaped = Reading::of(&NormalizedLog::of(reading.text().as_bytes()).text, spec);
        if unescaped.contains_a_board() && !is_axis(&key, &self.value) {
            let remedy = "put all records in one list (in pandas, orient=\"records\")";
            return Err(self.error(&format!("a board stands outside the records: {remedy}")));
        }
        Ok(None)
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(cause).showing(&self.value).below(self.lines)
    }
}

/// Parses the next object, and gives the number of lines before it. Without `records`, each is a line.
pub(crate) fn next_object(
    records: Option<&JsonRecords>,
    spec: BoardSpec,
    object: &mut JsonObject,
    feed: &mut Feed<'_>,
) -> ReadResult<Option<u64>> {
    let member = match records {
        Some(records) => records.next(feed, spec)?,
        None => next_line(feed, spec)?,
    };
    let Some(JsonMember { key, value, lines, .. }) = member else { return Ok(None) };
    let parsed = object.parse(value.trim_start_matches(['\u{feff}', '\x1e', ' ', '\t']));
    // In `{"p1": {…}}`, the key is the record's id, and becomes one of its columns.
    let keyed = parsed.and_then(|()| key.map_or(Ok(()), |key| object.prepend("key", &key)));
    Ok(keyed.map(|()| Some(lines)).map_err(|error| error.below(lines))?)
}

fn next_line<'a>(feed: &mut Feed<'a>, spec: BoardSpec) -> ReadResult<Option<JsonMember<'a>>> {
    loop {
        let lines = feed.place.lines;
        let Some(line) = feed.line()? else { return Ok(None) };
        let Some(skip) = Skip::of_json_line(&line, spec) else {
            return Ok(Some(JsonMember { key: None, value: line, lines, is_record: true }));
        };
        skip.count(&mut feed.place, lines);
        feed.commit();
    }
}
