//! JSON records: lines, or the members of an array or object, which may lie within other objects.

use std::borrow::Cow;

use super::board::{Likeness, Reading, Role, Spec, names};
use super::json::{self, Next, Object};
use super::skip;
use super::text::{Feed, Scan, Stop};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Members {
    /// The arrays and objects around each record. With none, the records follow one another.
    pub(super) depth: u8,
    /// A hash of their list's key. A later list under the same key holds records too.
    pub(super) list: Option<u32>,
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
    pub(super) fn next<'a>(self, feed: &mut Feed<'a>, spec: Spec) -> Scan<Option<Member<'a>>> {
        while let Some(member) = self.next_value(feed)? {
            if member.is_record {
                return Ok(Some(member));
            }
            if member.goal(spec).map_err(Stop::Fatal)?.is_some() && !self.has_later_goal {
                return Err(Stop::Fatal(member.fault("a second goal stands outside the records")));
            }
        }
        Ok(None)
    }

    /// The next record, or the next value outside the records.
    pub(super) fn next_value<'a>(self, feed: &mut Feed<'a>) -> Scan<Option<Member<'a>>> {
        loop {
            let key = match json::next(feed)? {
                Next::Value(key) => key,
                Next::Close => continue,
                Next::End => return Ok(None),
            };
            let (opens, depth) = (matches!(feed.rest(), [b'[' | b'{', ..]), feed.place.depth);
            let is_on_the_way = depth + 1 < self.depth && json::begins_an_object(*feed)?;
            let is_their_list = depth + 1 == self.depth
                && key.as_ref().map(|key| crc32fast::hash(key.as_bytes())) == self.list;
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

impl Member<'_> {
    /// The goal that this value outside the records gives. Any other board there is an error.
    pub(super) fn goal(&self, spec: Spec) -> Result<Option<String>> {
        let reading = Reading::of(&json::board_text(&self.value), spec);
        let role = self.key.as_ref().and_then(|key| names::role(&[&json::value_text(key)]));
        let is_board = reading.likeness() > Likeness::None && !self.value.starts_with('{');
        if role == Some(Role::Goal) && (is_board || names::named_goal(&reading.text).is_some()) {
            return Ok(Some(reading.text));
        }
        if reading.holds_a_board() {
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
    members: Option<Members>,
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
        let comment = skip::commented(&line);
        let is_title = || {
            !line.contains(['{', '}', '[', '"'])
                && (skip::is_rule(&line) || skip::is_title(&line, spec))
        };
        if comment.is_none() && !is_title() || skip::is_missing_value(&line) {
            return Ok(Some(Member { key: None, value: line, lines, is_record: true }));
        }
        feed.place.commented_out +=
            u64::from(comment.and_then(|rest| Object::of(rest.trim())).is_some());
        feed.commit();
    }
    Ok(None)
}
