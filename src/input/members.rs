//! JSON records: lines, or the members of an array or object, which may lie within other objects.

use std::borrow::Cow;

use super::board::{Likeness, Reading, Role, Spec, names};
use super::json::{self, Next, Object};
use super::skip;
use super::text::{Feed, Place, Scan, Stop, lossy};
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Members {
    /// The arrays and objects around each record. With none, the records follow one another.
    pub(super) depth: u8,
    /// Their list's key. A later list under the same key holds records too.
    pub(super) list: Option<String>,
    /// Whether a goal that comes after the records has been taken for theirs.
    pub(super) has_later_goal: bool,
}

pub(super) struct Member<'a> {
    /// With its quotes.
    pub(super) key: Option<Cow<'a, str>>,
    pub(super) value: Cow<'a, str>,
    /// The lines before it.
    pub(super) lines: u64,
    pub(super) is_record: bool,
}

impl Members {
    pub(super) fn at(depth: u8) -> Self {
        Self { depth, list: None, has_later_goal: false }
    }

    /// The next record. What stands outside the records must hold no board.
    pub(super) fn next<'a>(&self, feed: &mut Feed<'a>, spec: Spec) -> Scan<Option<Member<'a>>> {
        while let Some(member) = self.next_value(feed, spec)? {
            if member.is_record {
                return Ok(Some(member));
            }
            if member.goal(spec).map_err(Stop::Fatal)?.is_some() && !self.has_later_goal {
                return Err(Stop::Fatal(member.fault("a second goal stands outside the records")));
            } else if feed.place.depth == 0 {
                skip::remark(&member.value, spec).count(&mut feed.place, member.lines);
            }
        }
        Ok(None)
    }

    /// The next record, or the next value outside the records.
    pub(super) fn next_value<'a>(
        &self,
        feed: &mut Feed<'a>,
        spec: Spec,
    ) -> Scan<Option<Member<'a>>> {
        loop {
            let (before, next) = (feed.place, json::next(feed)?);
            count_comments(feed, before, spec);
            let key = match next {
                Next::Value(key) => key,
                Next::Close => continue,
                Next::End => return Ok(None),
            };
            let (opens, depth) = (matches!(feed.rest(), [b'[' | b'{', ..]), feed.place.depth);
            let is_on_the_way = depth + 1 < self.depth && json::begins_an_object(*feed)?;
            let is_their_list = depth + 1 == self.depth
                && key.as_deref().map(json::value_text).as_deref() == self.list.as_deref();
            if opens && is_their_list || is_on_the_way && self.list.is_some() {
                *feed = json::inside(*feed);
                continue;
            }
            let (lines, value) = (feed.place.lines, json::take_value(feed)?);
            // Between values that follow one another, a title may stand.
            let is_record =
                depth == self.depth && (depth > 0 || opens || skip::is_missing_value(&value));
            return Ok(Some(Member { key, value, lines, is_record }));
        }
    }
}

/// Counts the comments that hold a board, among what stands between two values.
fn count_comments(feed: &mut Feed<'_>, before: Place, spec: Spec) {
    if memchr::memchr2(b'/', b'#', feed.since(before)).is_some() {
        let passed = lossy(feed.since(before));
        let comments =
            passed.lines().filter_map(|line| skip::commented(line.trim_start_matches([',', ' '])));
        feed.place.tally.commented_out +=
            comments.filter(|text| skip::hides_a_board(text, spec)).count() as u64;
    }
}

/// Whether this is a list of names, such as `"columns": [0, 1, 2, …]` in pandas' `orient="split"`.
pub(super) fn is_axis(key: &str, value: &str) -> bool {
    matches!(key, "columns" | "index") && value.starts_with('[')
}

impl Member<'_> {
    /// The goal that this value outside the records gives. Any other board there is an error.
    pub(super) fn goal(&self, spec: Spec) -> Result<Option<String>> {
        let reading = Reading::of(&json::board_text(&self.value), spec);
        let key = json::value_text(self.key.as_deref().unwrap_or_default());
        let role = names::role(&[&key]);
        let is_board = reading.likeness() > Likeness::None && !self.value.starts_with('{');
        if role == Some(Role::Goal) && (is_board || names::named_goal(&reading.text).is_some()) {
            return Ok(Some(reading.text));
        }
        if reading.holds_a_board() && !is_axis(&key, &self.value) {
            let remedy = "put all records in one list (in pandas, orient=\"records\")";
            return Err(self.fault(&format!("a board stands outside the records: {remedy}")));
        }
        Ok(None)
    }

    fn fault(&self, cause: &str) -> Error {
        Error::input(cause).showing(&self.value).below(self.lines)
    }
}

/// Parses the next object, and gives the number of lines before it. Without `members`, each is a line.
pub(super) fn next_object(
    members: Option<&Members>,
    spec: Spec,
    object: &mut Object,
    feed: &mut Feed<'_>,
) -> Scan<Option<u64>> {
    let member = match members {
        Some(members) => members.next(feed, spec)?,
        None => next_line(feed, spec)?,
    };
    let Some(Member { key, value, lines, .. }) = member else { return Ok(None) };
    let parsed = object.parse(value.trim_start_matches(['\u{feff}', '\x1e', ' ', '\t']));
    let keyed = parsed.and_then(|()| key.map_or(Ok(()), |key| object.prepend("key", &key)));
    Ok(keyed.map(|()| Some(lines)).map_err(|error| error.below(lines))?)
}

fn next_line<'a>(feed: &mut Feed<'a>, spec: Spec) -> Scan<Option<Member<'a>>> {
    while let (lines, Some(line)) = (feed.place.lines, feed.line()?) {
        let Some(skip) = skip::json_line(&line, spec) else {
            return Ok(Some(Member { key: None, value: line, lines, is_record: true }));
        };
        skip.count(&mut feed.place, lines);
        feed.commit();
    }
    Ok(None)
}
