//! JSON values, found one at a time so that an array of any length streams.

mod object;
mod shape;

use std::borrow::Cow;

pub(crate) use self::object::Object;
use super::feed::{Feed, Stop};
use super::lines::Framing;
use super::{boards, tokens};
use crate::error::{Error, Result};
use crate::puzzle::Size;

const DEEPEST: usize = 128;

/// Passes white space, and any of `also`. Gives the next byte, unless the input ends.
pub(super) fn peek(feed: &mut Feed<'_>, also: &[u8]) -> Result<Option<u8>, Stop> {
    let len =
        feed.window().iter().position(|byte| !byte.is_ascii_whitespace() && !also.contains(byte));
    if len.is_none() {
        feed.ran_out("white space")?;
    }
    feed.take(len.unwrap_or(feed.rest().len()));
    Ok(feed.rest().first().copied())
}

/// The next element of an array, or the next value of a series, and the lines before it.
pub(super) fn next_value<'a>(
    feed: &mut Feed<'a>,
    framing: Framing,
) -> Result<Option<(&'a [u8], u64)>, Stop> {
    loop {
        let next = peek(feed, b",")?;
        let lines = feed.place.lines;
        match (next, feed.place.in_array) {
            (None, false) => return Ok(None),
            (None, true) => {
                return Err(Stop::Fatal(
                    Error::input("the input ends within a JSON array").below(lines),
                ));
            }
            (Some(b']'), true) | (Some(b'['), false) if framing == Framing::Elements => {
                feed.take(1);
                feed.place.in_array ^= true;
            }
            (Some(b'/' | b'#'), _) => drop(feed.line()?),
            (Some(_), true) | (Some(b'[' | b'{'), false) => {
                return Ok(Some((take_value(feed)?, lines)));
            }
            // What follows the array, such as the rest of an object around it.
            (Some(_), false) => {
                let line = String::from_utf8_lossy(feed.line()?.unwrap_or_default());
                if boards::look_like_a_board(&tokens::split(&line).cells, Size::THREE_BY_THREE) {
                    return Err(Stop::Fatal(board_outside().showing(&line).below(lines)));
                }
            }
        }
    }
}

pub(super) fn board_outside() -> Error {
    Error::input("a board stands outside the list of records; only a goal may, before the list")
}

/// Passes the value that begins here. Only its extent is found; parsing comes later.
pub(super) fn take_value<'a>(feed: &mut Feed<'a>) -> Result<&'a [u8], Stop> {
    let fatal = |cause: &str| {
        let text = String::from_utf8_lossy(&feed.window()[..feed.window().len().min(300)]);
        Stop::Fatal(Error::input(cause).showing(&text).below(feed.place.lines))
    };
    let mut depth = 0;
    for (at, byte) in outside_strings(feed.window()) {
        match (byte, depth) {
            (b'[' | b'{', DEEPEST) => {
                return Err(fatal("JSON is nested past the limit of 128 levels"));
            }
            (b'[' | b'{', _) => depth += 1,
            (b']' | b'}', 1) | (b'"', 0) => return Ok(feed.take(at + 1)),
            (b']' | b'}' | b',' | b'\n' | b'\r', 0) => return Ok(feed.take(at.max(1))),
            (b']' | b'}', _) => depth -= 1,
            _ => {}
        }
    }
    feed.ran_out("a JSON value")?;
    Err(fatal("the input ends within a JSON value"))
}

/// The bytes that are in no string or `//` comment, and each string's closing quote.
pub(super) fn outside_strings(bytes: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        if bytes.get(at..)?.starts_with(b"//") {
            at += memchr::memchr(b'\n', &bytes[at..])?;
        } else if *bytes.get(at)? == b'"' {
            loop {
                at += 1 + memchr::memchr2(b'"', b'\\', bytes.get(at + 1..)?)?;
                match bytes[at] {
                    b'"' => break,
                    _ => at += 1,
                }
            }
        }
        at += 1;
        Some((at - 1, bytes[at - 1]))
    })
}

/// A string's content, and any other value as it is written. `null` is empty.
pub(crate) fn value_text(raw: &str) -> Cow<'_, str> {
    match raw.strip_prefix('"').and_then(|raw| raw.strip_suffix('"')) {
        Some(content) if !content.contains('\\') => content.into(),
        Some(content) => serde_json::from_str::<String>(raw).map_or(content.into(), Cow::Owned),
        None if raw == "null" => "".into(),
        None => raw.into(),
    }
}

/// A value as the board reader wants it: outside strings, line ends don't part rows.
pub(super) fn board_text(raw: &str) -> Cow<'_, str> {
    match raw.starts_with('"') {
        true => value_text(raw),
        false if raw.bytes().fold(u8::MAX, u8::min) >= b' ' => raw.into(),
        false => raw.replace(['\n', '\r', '\t'], " ").into(),
    }
}
