//! Knows JSON and JSON Lines by their first signs.

use encoding_rs::UTF_8;

use super::free_text::{self, Preamble};
use super::{Draft, PATIENCE, Settler};
use crate::error::Error;
use crate::input::columns;
use crate::input::feed::{Feed, LIMIT, Place, Stop};
use crate::input::fields::{json_record, next_object};
use crate::input::json::{self, Object};
use crate::input::layout::{Form, Layout, Pairing};
use crate::input::lines::Framing;
use crate::input::names::{self, Role};
use crate::input::tokens;
use crate::input::{boards, options, text};
use crate::puzzle::Size;

/// The first byte of this line that is no space.
fn first_sign(feed: Feed<'_>) -> Option<u8> {
    feed.window().iter().copied().find(|byte| !b" \t".contains(byte))
}

/// Whether these signs come next, with nothing but white space and comments between them.
fn begins_with(mut feed: Feed<'_>, signs: &[u8]) -> Result<bool, Stop> {
    if first_sign(feed) != Some(signs[0]) {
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
            let is_damaged = ends_like_an_object(feed)? && is_one_of_lines(feed)?;
            return is_damaged.then(|| self.draft_of_objects(feed, Framing::Lines)).transpose();
        }
        json::peek(&mut feed, b"")?;
        let (mut after, mut object) = (feed, Object::default());
        let first = match json::take_value(&mut after) {
            Err(Stop::More) => return Err(Stop::More),
            first => first,
        };
        let parses =
            first.as_ref().is_ok_and(|first| object.parse(&text::decode(UTF_8, first)).is_ok());
        if !parses && is_one_of_lines(feed)? {
            return self.draft_of_objects(feed, Framing::Lines).map(Some);
        }
        let is_a_start = |(key, value): (&str, &str)| {
            names::role(&[key]) != Some(Role::Goal)
                && !(columns::labels_a_goal(value, self.options)
                    && object.members().any(|(_, value)| self.is_list_of_records(value.as_bytes())))
                && !self.is_list_of_records(value.as_bytes())
                && columns::resembles_a_board(&json::board_text(value), self.options)
        };
        if !(parses && object.members().any(is_a_start)) {
            let wrapper = first.as_ref().map_or(feed.window(), |first| first);
            if let Some(len) = self.length_before_records(wrapper) {
                return self.wrapped_records(feed, len).map(Some);
            }
        }
        first?;
        let is_a_line = after.place.lines == feed.place.lines && !begins_on_this_line(after)?;
        self.draft_of_objects(feed, if is_a_line { Framing::Lines } else { Framing::Values })
            .map(Some)
    }

    /// Whether this JSON begins an array of objects or of boards.
    fn is_list_of_records(&self, json: &[u8]) -> bool {
        let Some(elements) = json.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) else {
            return false;
        };
        let first = json::take_value(&mut Feed::new(elements, Place::default(), true));
        elements.starts_with(b"{")
            || first.is_ok_and(|first| self.boards_in_element(first).is_some())
    }

    /// The bytes of an object up to the first element of its first list of records.
    fn length_before_records(&self, object: &[u8]) -> Option<usize> {
        let mut depth = 0;
        json::outside_strings(object).find_map(|(at, byte)| {
            depth += i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte));
            (byte == b'[' && depth == 2 && self.is_list_of_records(&object[at..])).then_some(at + 1)
        })
    }

    /// The `len` bytes before the records may give the goal of them all.
    fn wrapped_records(&self, mut feed: Feed<'_>, len: usize) -> Result<Draft, Stop> {
        let lines = feed.place.lines;
        let head = text::decode(UTF_8, feed.take(len));
        let fatal = |error: Error| Stop::Fatal(error.showing(&head).or_below(lines));
        feed.place.in_array = true;
        let mut object = Object::default();
        object.parse(&format!("{head}]}}")).map_err(fatal)?;

        let mut options = self.options.clone();
        for (key, value) in object.members().map(|(key, value)| (key, json::board_text(value))) {
            match names::role(&[key]) {
                Some(Role::Goal) if options.has_goal() => return Err(fatal(options::two_goals())),
                Some(Role::Goal) if value != "[]" => options = options.goal_text(value),
                _ if columns::resembles_a_board(&value, self.options) => {
                    return Err(fatal(json::board_outside()));
                }
                _ => {}
            }
        }
        let settler = Settler { options: &options, size: options.known_size().map_err(fatal)? };
        let (mut ahead, mut preamble) = (feed, Preamble::new(feed.place, Framing::Elements));
        let mut draft = match json::peek(&mut ahead, b"")? {
            Some(b'{') => settler.draft_of_objects(feed, Framing::Elements)?,
            _ => settler
                .free_text(&mut feed, &mut preamble)?
                .ok_or_else(|| fatal(Error::input("the list has no board")))?,
        };
        if matches!(draft.layout.form, Form::Text { pairing: Pairing::TwoByTwo, .. })
            && !options.pairs
        {
            return Err(fatal(free_text::starts_or_pairs()));
        }
        draft.layout.goal = options.goal_of_size(draft.layout.lines.spec.size)?;
        Ok(draft)
    }

    /// The number of boards in an element of an array, unless it is no more than a row.
    fn boards_in_element(&self, element: &[u8]) -> Option<usize> {
        let text = text::normalize(&json::board_text(&text::decode(UTF_8, element))).into_owned();
        let cells = tokens::split(&text).cells;
        let is_long = cells.len() > 6
            || self.size.is_some_and(|size| size.cells() == cells.len())
            || cells.iter().any(|token| token.text.len() > 6)
                && boards::look_like_a_board(&cells, Size::THREE_BY_THREE);
        let shows_rows = tokens::show_rows(&cells);
        let reads =
            |size: Size| self.options.spec(size).and_then(|spec| boards::read(&text, spec)).ok();
        let found = Size::all().filter_map(reads).last().map(|boards| boards.len());
        (is_long || shows_rows).then(|| found.unwrap_or(1))
    }

    /// Takes the keys and the size from the first record that reads.
    fn draft_of_objects(&self, mut feed: Feed<'_>, framing: Framing) -> Result<Draft, Stop> {
        let (body, mut object, mut fallback) = (feed.place, Object::default(), None);
        let lines = self.lines(self.size_at_a_loss(), framing)?;
        let mut first_fault = None;
        for _ in 0..if self.options.keep_going { PATIENCE } else { 1 } {
            if feed.place.at > LIMIT {
                break;
            }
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
            let Some(columns) = columns::choose(&keys, &values, self.options)
                .map_err(|error| Stop::Fatal(error.below(before)))?
            else {
                first_fault.get_or_insert(
                    Error::input("no key holds a board; name the start's with --start-column")
                        .below(before),
                );
                continue;
            };
            let found = self.size_of_record(&values[columns.start.clone()].join(","), |values| {
                json_record(&object, &keys, &columns, values)
            });
            let (size, has_own_goals) =
                *found.as_ref().unwrap_or(&(lines.spec.size, columns.goal.is_some()));
            let form = Form::Json { keys, columns };
            let layout =
                Layout { lines: self.lines(size, framing)?, form, goal: None, count: None, body };
            let draft = Draft { layout, has_own_goals, seen: feed.place };
            match found {
                Ok(_) => return Ok(draft),
                Err(error) => {
                    first_fault.get_or_insert(error.below(before));
                    fallback.get_or_insert(draft);
                }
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
        while boards <= 2 && !matches!(json::peek(&mut feed, b",")?, None | Some(b']')) {
            let found = match json::take_value(&mut feed) {
                Ok(element) => self.boards_in_element(element),
                Err(Stop::Fatal(error)) if feed.window().starts_with(b"[[[[") => {
                    return Err(Stop::Fatal(error));
                }
                Err(Stop::More) => return Err(Stop::More),
                Err(_) => return Ok(Framing::Lines),
            };
            match found {
                Some(2) => return Ok(Framing::Elements),
                None if boards == 0 => {
                    return Ok(if opens_alone { Framing::Values } else { Framing::Lines });
                }
                _ => boards += 1,
            }
        }
        let is_a_list = boards > 2
            || boards == 2 && self.options.has_goal()
            || boards > 0 && feed.place.lines > lines;
        Ok(if is_a_list { Framing::Elements } else { Framing::Lines })
    }
}

fn begins_on_this_line(mut feed: Feed<'_>) -> Result<bool, Stop> {
    let next = feed.rest().iter().find(|byte| !b" ,".contains(byte));
    if next.is_none() {
        feed.line()?;
    }
    Ok(next == Some(&b'{'))
}

/// Whether the next line begins another object, as in JSON Lines.
fn is_one_of_lines(mut feed: Feed<'_>) -> Result<bool, Stop> {
    match feed.line() {
        Ok(Some(line)) if !line.trim_ascii_end().ends_with(b"[") => {
            if feed.rest().is_empty() {
                feed.line()?;
            }
            Ok(feed.rest().starts_with(b"{"))
        }
        Err(Stop::More) => Err(Stop::More),
        _ => Ok(false),
    }
}

fn ends_like_an_object(mut feed: Feed<'_>) -> Result<bool, Stop> {
    // A comment, or an array, whose line may be of any length.
    if matches!(first_sign(feed), Some(b'#' | b'/' | b'[')) {
        return Ok(false);
    }
    let line = feed.line()?.unwrap_or_default().trim_ascii();
    Ok(line.ends_with(b"}") && memchr::memmem::find(line, b"\":").is_some())
}
