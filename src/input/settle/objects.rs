//! Knows JSON and JSON Lines by their first signs.

use encoding_rs::UTF_8;

use super::{Draft, Settler};
use crate::error::Error;
use crate::input::columns::{self, Columns};
use crate::input::feed::{Feed, LIMIT, Stop};
use crate::input::json::{self, Object};
use crate::input::layout::{Form, Layout};
use crate::input::lines::Framing;
use crate::input::scanner::{json_record, next_object};
use crate::input::{boards, text, tokens};
use crate::puzzle::Size;

/// Whether these signs come next, with nothing but white space and comments between them.
fn begins_with(mut feed: Feed<'_>, signs: &[u8]) -> Result<bool, Stop> {
    if feed.rest().trim_ascii_start().first().is_none_or(|first| *first != signs[0]) {
        return Ok(false);
    }
    for &sign in signs {
        while json::peek(&mut feed, b"")? == Some(b'/') {
            feed.line()?;
        }
        if feed.rest().first() != Some(&sign) {
            return Ok(false);
        }
        feed.take(1);
    }
    Ok(true)
}

impl Settler<'_> {
    /// Records that are objects: a series of them, an array, or an array within one more object.
    pub(super) fn objects(&self, mut feed: Feed<'_>) -> Result<Option<Draft>, Stop> {
        if begins_with(feed, b"[{\"")? {
            return self.draft_of_objects(feed, Framing::Elements).map(Some);
        }
        if !begins_with(feed, b"{\"")? {
            return Ok(None);
        }
        json::peek(&mut feed, b"")?;
        let (mut after, mut object) = (feed, Object::default());
        let first = match json::take_value(&mut after) {
            // A broken line would swallow those after it, and a conversation can't wait for them.
            Err(_) if self.is_broken_line(feed)? => {
                return self.draft_of_objects(feed, Framing::Lines).map(Some);
            }
            Err(Stop::More) => return Err(Stop::More),
            first => first,
        };
        let parses =
            first.as_ref().is_ok_and(|first| object.parse(&text::decode(UTF_8, first)).is_ok());
        let holds_records = |(_, value): (&str, &str)| {
            value.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
        };
        let is_record = parses
            && object.members().any(|member| {
                !holds_records(member)
                    && columns::resembles_a_board(&json::board_text(member.1), self.options)
            });
        if !is_record
            && let Some(inside) = array_of_objects(
                feed,
                if first.is_ok() { after.place.at - feed.place.at } else { LIMIT },
            )?
        {
            return self.draft_of_objects(inside, Framing::Elements).map(Some);
        }
        first?;
        let is_a_line = after.place.lines == feed.place.lines && !begins_on_this_line(after)?;
        self.draft_of_objects(feed, if is_a_line { Framing::Lines } else { Framing::Values })
            .map(Some)
    }

    fn is_broken_line(&self, mut feed: Feed<'_>) -> Result<bool, Stop> {
        let Ok(Some(line)) = feed.line() else { return Ok(false) };
        Ok(feed.rest().starts_with(b"{\"") && !line.trim_ascii_end().ends_with(b"["))
    }

    /// Takes the keys and the size from the first record that reads.
    fn draft_of_objects(&self, mut feed: Feed<'_>, framing: Framing) -> Result<Draft, Stop> {
        let (body, mut object, mut fallback) = (feed.place, Object::default(), None);
        let lines = self.lines(self.size_at_a_loss(), framing)?;
        let mut first_fault = None;
        while feed.place.at <= LIMIT && (first_fault.is_none() || self.options.keep_going) {
            feed.commit();
            let before = match next_object(&lines, &mut feed, &mut object) {
                Ok(Some(before)) => before,
                Ok(None) => break,
                Err(Stop::Bad(error)) => {
                    first_fault.get_or_insert(error);
                    continue;
                }
                Err(stop) => return Err(stop),
            };
            let keys = object.names();
            let values: Vec<String> =
                object.members().map(|(_, value)| json::board_text(value).into()).collect();
            let Some(Columns { start, goal }) = columns::choose(&keys, &values, self.options)
                .map_err(|error| Stop::Fatal(error.below(before)))?
            else {
                first_fault.get_or_insert(
                    Error::input("no key holds a board; name the start's with --start-column")
                        .below(before),
                );
                continue;
            };
            let (start_key, goal_key) =
                (keys[start.start].clone(), goal.map(|goal| keys[goal.start].clone()));
            let found = self.size_of_record(&values[start.start], |values| {
                json_record(&object, &start_key, goal_key.as_deref(), values)
            });
            let (size, has_own_goals) =
                *found.as_ref().unwrap_or(&(lines.spec.size, goal_key.is_some()));
            let form = Form::Json { keys, start: start_key, goal: goal_key };
            let layout =
                Layout { lines: self.lines(size, framing)?, form, goal: None, count: None, body };
            let draft = Draft { layout, has_own_goals, seen: feed.place };
            match found {
                Ok(_) => return Ok(draft),
                Err(error) => drop((
                    first_fault.get_or_insert(error.below(before)),
                    fallback.get_or_insert(draft),
                )),
            }
        }
        let fault = || Stop::Fatal(first_fault.unwrap_or_else(super::no_board_within_limit));
        fallback.filter(|_| self.options.keep_going).ok_or_else(fault)
    }

    /// How to cut up JSON that has boards and no objects. Most of it reads well as lines of text.
    pub(super) fn framing_of_boards(&self, mut feed: Feed<'_>) -> Result<Framing, Stop> {
        if !feed.rest().starts_with(b"[") {
            return Ok(Framing::Lines);
        }
        let lines = feed.place.lines;
        feed.take(1);
        let opens_alone = json::peek(&mut feed, b"")?.is_some() && feed.place.lines > lines;
        let mut boards = 0;
        for _ in 0..3 {
            if matches!(json::peek(&mut feed, b",")?, None | Some(b']')) {
                break;
            }
            let element = match json::take_value(&mut feed) {
                Ok(element) => {
                    text::normalize(&json::board_text(&text::decode(UTF_8, element))).into_owned()
                }
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => return Ok(Framing::Lines),
            };
            // Up to six cells may be a row.
            let cells = tokens::split(&element).cells;
            let is_long = cells
                .iter()
                .map(|token| token.text.len().min(if cells.len() == 1 { 7 } else { 1 }))
                .sum::<usize>()
                > 6;
            let reads =
                |size: Size| self.options.spec(size).and_then(|spec| boards::read(&element, spec));
            match Size::all().find_map(|size| reads(size).ok()).filter(|_| {
                is_long
                    || boards > 0
                    || element.contains(['/', '\n'])
                    || element.matches('[').count() > 1
            }) {
                Some(found) => boards += found.len() + 2 * usize::from(found.len() == 2),
                None if boards > 0 || is_long => boards += 1,
                None => return Ok(if opens_alone { Framing::Values } else { Framing::Lines }),
            }
        }
        Ok(if boards > 2 || feed.place.lines > lines { Framing::Elements } else { Framing::Lines })
    }
}

fn begins_on_this_line(mut feed: Feed<'_>) -> Result<bool, Stop> {
    let next = feed.rest().iter().find(|byte| !b" ,".contains(byte));
    if next.is_none() {
        feed.line()?;
    }
    Ok(next == Some(&b'{'))
}

/// The place within the first array of objects that the next `len` bytes have at their top level.
fn array_of_objects(mut feed: Feed<'_>, len: usize) -> Result<Option<Feed<'_>>, Stop> {
    let (bytes, mut depth) = (&feed.window()[..len.min(feed.window().len())], 0);
    for (at, byte) in json::outside_strings(bytes) {
        match byte {
            b'[' if depth == 1 && bytes[at + 1..].trim_ascii_start().starts_with(b"{") => {
                let lines = feed.place.lines;
                let head = String::from_utf8_lossy(feed.take(at + 1));
                if boards::look_like_a_board(&tokens::split(&head).cells, Size::THREE_BY_THREE) {
                    return Err(Stop::Fatal(
                        Error::input("a board stands outside the JSON records")
                            .showing(&head)
                            .below(lines),
                    ));
                }
                feed.place.in_array = true;
                return Ok(Some(feed));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    Ok(None)
}
