//! Finds where JSON values begin and end, one at a time, so that an array or an object of any length
//! streams. `object` then parses one of them. Nothing here knows of puzzles.

mod object;

use std::borrow::Cow;

pub(super) use self::object::board_text;
pub(crate) use self::object::{JsonObject, elements, members, repair, value_text};
use crate::error::Error;
use crate::input::text::{Feed, ReadResult, Stop, lossy};

const DEEPEST_NESTING: usize = 128;

pub(crate) enum JsonItem<'a> {
    /// The feed is at a value, which has this key, with its quotes, if it is in an object.
    Value(Option<Cow<'a, str>>),
    /// The feed has left an array or an object.
    Close,
    End,
}

/// Passes white space, commas and comments. Gives the next byte, unless the input ends.
pub(crate) fn peek(feed: &mut Feed<'_>) -> ReadResult<Option<u8>> {
    loop {
        let len =
            feed.window().iter().position(|&byte| !byte.is_ascii_whitespace() && byte != b',');
        if len.is_none() {
            feed.ran_out("white space")?;
        }
        feed.take(len.unwrap_or(feed.rest().len()));
        match feed.rest().first() {
            Some(b'/' | b'#') => drop(feed.line()?),
            next => return Ok(next.copied()),
        }
    }
}

/// The feed within the array or object that begins here.
pub(crate) fn inside(mut feed: Feed<'_>) -> Feed<'_> {
    feed.skip(1, 0);
    feed.place.depth += 1;
    feed
}

/// Whether an object with a key begins here. `{1, 2, 3}` is a row in C, and no object.
pub(crate) fn begins_an_object(feed: Feed<'_>) -> ReadResult<bool> {
    Ok(feed.rest().starts_with(b"{") && peek(&mut inside(feed))? == Some(b'"'))
}

/// Moves to the next value, past its key, or out of the array or object that ends here.
pub(crate) fn next<'a>(feed: &mut Feed<'a>) -> ReadResult<JsonItem<'a>> {
    let mut key = None;
    loop {
        match (peek(feed)?, feed.place.depth) {
            (None, 0) => return Ok(JsonItem::End),
            (None, _) => return Err(fatal(feed, "the input ends within a JSON array or object")),
            (Some(b']' | b'}'), 1..) if key.is_none() => {
                feed.skip(1, 0);
                feed.place.depth -= 1;
                return Ok(JsonItem::Close);
            }
            (Some(b'"'), 1..) if key.is_none() => {
                let mut after = *feed;
                let string = take_value(&mut after)?;
                if peek(&mut after)? != Some(b':') {
                    return Ok(JsonItem::Value(None));
                }
                after.skip(1, 0);
                *feed = after;
                key = Some(string);
            }
            _ => return Ok(JsonItem::Value(key)),
        }
    }
}

/// Passes the value that begins here.
pub(crate) fn take_value<'a>(feed: &mut Feed<'a>) -> ReadResult<Cow<'a, str>> {
    let mut depth = 0;
    for (at, byte) in outside_strings(feed.window()) {
        match (byte, depth) {
            (b'[' | b'{', DEEPEST_NESTING) => {
                return Err(fatal(feed, "JSON is nested past the limit of 128 levels"));
            }
            (b'[' | b'{', _) => depth += 1,
            (b']' | b'}', 1) | (b'"', 0) => return Ok(lossy(feed.take(at + 1))),
            (b']' | b'}' | b',' | b'\n' | b'\r', 0) => return Ok(lossy(feed.take(at.max(1)))),
            (b']' | b'}', _) => depth -= 1,
            _ => {}
        }
    }
    feed.ran_out("a JSON value")?;
    match depth {
        0 => Ok(lossy(feed.take(feed.rest().len()))),
        _ => Err(fatal(feed, "the input ends within a JSON value")),
    }
}

fn fatal(feed: &Feed<'_>, cause: &str) -> Stop {
    let error = Error::input(cause).below(feed.place.lines);
    Stop::Fatal(if feed.rest().is_empty() { error } else { error.showing(&feed.preview()) })
}

/// The bytes that are in no string or `//` comment, and each string's closing quote.
fn outside_strings(bytes: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        if bytes.get(at..)?.starts_with(b"//") {
            at += memchr::memchr(b'\n', &bytes[at..])?;
        } else if *bytes.get(at)? == b'"' {
            loop {
                at += 1 + memchr::memchr2(b'"', b'\\', bytes.get(at + 1..)?)?;
                if bytes[at] == b'"' {
                    break;
                }
                // This passes the character after a backslash.
                at += 1;
            }
        }
        at += 1;
        Some((at - 1, bytes[at - 1]))
    })
}
