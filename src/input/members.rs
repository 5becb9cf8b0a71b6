//! Records that are the members of a JSON array or object, which may lie within other objects.

use std::borrow::Cow;

use super::board::names::{self, Role};
use super::board::{Reading, Spec};
use super::json::{self, Next};
use super::record;
use super::text::{Feed, Stop};
use crate::error::{Error, Result};
use crate::puzzle::Board;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Members {
    /// The arrays and objects around each record. With none, the records follow one another.
    pub(super) depth: u8,
    /// The goal that stands outside the records, and is that of them all.
    pub(super) goal: Option<Board>,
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
    /// The next record. What stands outside the records must hold no board.
    pub(super) fn next<'a>(
        self,
        feed: &mut Feed<'a>,
        spec: Spec,
    ) -> Result<Option<Member<'a>>, Stop> {
        while let Some(member) = self.next_value(feed)? {
            if member.is_record {
                return Ok(Some(member));
            }
            let goal = member.goal(spec).map_err(Stop::Fatal)?;
            if goal
                .is_some_and(|goal| record::goal(&goal, spec, spec.usual_size()).ok() != self.goal)
            {
                let error = Error::input("a second goal stands outside the list of records");
                return Err(Stop::Fatal(error.showing(&member.value).below(member.lines)));
            }
            feed.commit();
        }
        Ok(None)
    }

    /// The next record, or the next value outside the records.
    pub(super) fn next_value<'a>(self, feed: &mut Feed<'a>) -> Result<Option<Member<'a>>, Stop> {
        loop {
            let key = match json::next(feed)? {
                Next::Value(key) => key,
                Next::Close => continue,
                Next::End => return Ok(None),
            };
            let opens = matches!(feed.rest().first(), Some(b'[' | b'{'));
            // One list may follow another.
            if opens && (feed.place.depth, self.depth) == (0, 1) {
                json::enter(feed);
                continue;
            }
            let (lines, depth) = (feed.place.lines, feed.place.depth);
            let value = json::take_value(feed)?;
            // Between values that follow one another, a title may stand.
            let is_title = depth == 0 && !opens && !super::skip::is_missing_value(&value);
            return Ok(Some(Member {
                key,
                value,
                lines,
                is_record: depth == self.depth && !is_title,
            }));
        }
    }
}

impl Member<'_> {
    /// The goal that this value outside the records gives. Any other board there is an error.
    pub(super) fn goal(&self, spec: Spec) -> Result<Option<String>> {
        let text = json::board_text(&self.value);
        let reading = Reading::of(&text, spec);
        let role = self.key.as_ref().and_then(|key| names::role(&[&json::value_text(key)]));
        let is_one_board = reading
            .boards()
            .map_or(!reading.has_words && !text.starts_with('{'), |(_, other)| other.is_none());
        if role == Some(Role::Goal)
            && (reading.is_like_a_board() && is_one_board || names::named_goal(&text).is_some())
        {
            return Ok(Some(text.into()));
        }
        if reading.holds_a_board() && !is_mere_number(&text, spec) {
            let cause = "a board stands outside the list of records, where only their goal may; \
                         put all records in one list (in pandas, orient=\"records\")";
            return Err(Error::input(cause).showing(&text).below(self.lines));
        }
        Ok(None)
    }
}

/// Ids and counts of four to six digits would often pass for small boards.
pub(super) fn is_mere_number(text: &str, spec: Spec) -> bool {
    text.trim().parse::<u32>().is_ok_and(|number| number < 1_000_000)
        && spec.size.is_none_or(|size| size.cells() > 6)
}
