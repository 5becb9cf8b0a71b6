//! Finds the records in JSON, which is a tree: they are its lines, its values one after another, or
//! the members of one array or object within it.

use std::collections::BTreeSet;

use super::first_record::first_good;
use super::objects;
use super::pairing;
use crate::error::Result;
use crate::input::board::names::Sides;
use crate::input::board::{Likeness, Role, names, number};
use crate::input::free_text::{Grids, Groups};
use crate::input::json::{self, Next, Object, begins_an_object, inside};
use crate::input::layout::Layout;
use crate::input::lookup::DEEPEST;
use crate::input::members::{Member, Members, is_axis};
use crate::input::options::ReadOptions;
use crate::input::text::{Feed, LIMIT, Place, Scan, Source, Stop, attempt, lossy};
use crate::input::{finder, lookup, record, skip};
use crate::puzzle::Size;

/// A goal that stands before the records is added to the options.
pub(super) fn sniff(mut feed: Feed<'_>, options: &mut ReadOptions) -> Scan<Option<Layout>> {
    feed.skip(feed.window().iter().take_while(|byte| b" \t".contains(byte)).count(), 0);
    if feed.rest().starts_with(b"[") {
        return array(feed, options);
    } else if begins_an_object(feed)? {
        return object(feed, options).map(Some);
    }
    // The first of some JSON Lines may be damaged or missing.
    let line = { feed }.line()?.unwrap_or_default();
    let is_damaged = line.trim_end().ends_with('}') && line.contains("\":");
    let is_first = is_damaged && skip::commented(&line).is_none() || skip::is_missing_value(&line);
    (is_first && is_one_of_lines(feed)?).then(|| objects::layout(feed, None, options)).transpose()
}

/// Whether the line after this one begins an object, as in JSON Lines.
fn is_one_of_lines(mut feed: Feed<'_>) -> Scan<bool> {
    let line = attempt(feed.line())?.flatten().filter(|line| !line.trim_end().ends_with('['));
    Ok(line.is_some() && feed.line()?.is_some_and(|next| next.starts_with('{')))
}

/// The number of boards in an element of an array. One that is no more than a row has none.
fn boards_in(element: &str, options: &ReadOptions) -> usize {
    let reading = options.read(&json::board_text(element));
    let row = &reading.row;
    let has_size = options.spec.size.is_some_and(|size| size.cells() == row.width);
    let is_long = row.width > 6 && (!row.is_packed || reading.is_like_a_board());
    // The first line of NumPy's `[1 2 3 …` is no element.
    let is_value = element.starts_with(['[', '(', '"']) || !element.contains(' ');
    let is_bare = !reading.has_words && is_value || reading.cells().is_some();
    let is_pair = matches!(reading.boards(), Ok((_, Some(_))));
    usize::from((row.shows_rows || has_size || is_long) && is_bare) + usize::from(is_pair)
}

/// Whether the elements that begin here are the rows of one board. Rows of 7 cells or more look like
/// flat boards, but share no tile.
fn are_rows(mut feed: Feed<'_>) -> Scan<bool> {
    let mut next_row = || -> Scan<Option<BTreeSet<i64>>> {
        let is_list = json::peek(&mut feed)? == Some(b'[');
        let row = if is_list { attempt(json::take_value(&mut feed))? } else { None };
        let tiles = |row: &str| {
            row.split(['[', ']', ',', ' ', '"', '\n', '\r', '\t']).filter_map(number).collect()
        };
        let flat = row.filter(|row| !row[1..].contains('['));
        Ok(flat.map(|row| tiles(&row)).filter(|tiles: &BTreeSet<_>| tiles.len() >= 6))
    };
    let Some(first) = next_row()? else { return Ok(false) };
    Ok(next_row()?.is_some_and(|second| first.is_disjoint(&second)))
}

/// Whether the line under this one has numbers, so that `[]` is a placeholder among lines of text.
fn has_more_lines(mut feed: Feed<'_>) -> Scan<bool> {
    let is_alone = feed.line()?.is_some_and(|line| line.trim() == "[]");
    Ok(is_alone && feed.line()?.is_some_and(|next| next.contains(char::is_numeric)))
}

/// An array of objects, of pairs or of boards. Any other reads well as lines of text.
fn array(outside: Feed<'_>, options: &ReadOptions) -> Scan<Option<Layout>> {
    let (mut feed, mut boards) = (inside(outside), 0);
    let is_empty = json::peek(&mut feed)? == Some(b']') && !has_more_lines(outside)?;
    if begins_an_object(feed)? {
        return objects::layout(outside, Some(Members::at(1)), options).map(Some);
    } else if are_rows(feed)? {
        return Ok(None);
    }
    // Three elements tell a list from a start and its goal with a remark.
    for _ in 0..3 {
        if boards > 2 || matches!(json::peek(&mut feed)?, None | Some(b']')) {
            break;
        }
        let element = match json::take_value(&mut feed) {
            Err(Stop::Fatal(_)) if !feed.window().starts_with(b"[[[[") => return Ok(None),
            element => element?,
        };
        boards += match boards_in(&element, options) {
            0 if boards == 0 => return Ok(None),
            0 => usize::from(element == "null"),
            1 => 1,
            _ => 3,
        };
    }
    // Two boards on one line are a record by themselves, unless they must be starts.
    let is_one_line = feed.place.lines == outside.place.lines;
    let most = if is_one_line { 2 - usize::from(options.has_goal()) } else { 0 };
    (boards > most || is_empty).then(|| bare_boards(outside, Members::at(1), options)).transpose()
}

fn bare_boards(body: Feed<'_>, members: Members, options: &ReadOptions) -> Scan<Layout> {
    let mut groups = Groups::new(options.spec, Grids::Json(members));
    let first = first_good(&mut { body }, options, |feed| groups.next(feed, false))?;
    let size = first.map_or(groups.spec.usual_size(), |first| first.boards.0.board.size());
    groups.spec.size = Some(size);
    pairing::layout(body, groups, None, options)
}

/// A record, or an object that has the records within it.
fn object(feed: Feed<'_>, options: &mut ReadOptions) -> Scan<Layout> {
    let (mut after, mut outside) = (feed, Vec::new());
    let object = attempt(json::take_value(&mut after))?.and_then(|text| Object::of(&text));
    if object.is_none() && is_one_of_lines(feed)? {
        return objects::layout(feed, None, options);
    }
    let mut starts = object.as_ref().map(|object| starts(object, options)).unwrap_or_default();
    // A flag's path may lead through an array, where `starts` doesn't look.
    starts.extend(options.start_column.clone().filter(|path| {
        let value =
            object.as_ref().and_then(|object| lookup::member_at(object.members(), path).ok()?);
        value.is_some_and(|value| is_a_board(&json::board_text(&value), options))
    }));
    let is_named = |path: &String| {
        names::of_column(path).is_some() || options.start_column.as_ref() == Some(path)
    };
    if !starts.iter().any(is_named)
        && let Some((body, list)) = first_within(feed, starts.is_empty(), &mut outside, options)?
    {
        let mut sides = Sides::default();
        for (_, Member { key, value, .. }) in &outside {
            sides.take(key.as_deref().unwrap_or_default(), value);
        }
        // They may be about something else, so they count only if the first record has such a board.
        let has_it = |&size: &Size| {
            finder::boards_in(
                &lossy(&body.rest()[..body.rest().len().min(1 << 12)]),
                size,
                options.spec.blank,
            )
            .next()
            .is_some()
        };
        options.spec.size = options.spec.size.or(sides.size().filter(has_it));
        outside.iter().try_for_each(|(_, member)| take_goal(member, options))?;
        let (mut first, members) = (body, Members { list, ..Members::at(body.place.depth) });
        json::next(&mut first)?;
        return match first.rest().starts_with(b"{") {
            true => objects::layout(body, Some(members), options),
            false => bare_boards(body, members, options),
        };
    }
    json::take_value(&mut { feed })?;
    let is_a_line =
        after.place.lines == feed.place.lines && !after.line()?.unwrap_or_default().contains('{');
    objects::layout(feed, (!is_a_line).then_some(Members::at(0)), options)
}

/// Takes a value outside the records for their goal, if it is one.
fn take_goal(member: &Member<'_>, options: &mut ReadOptions) -> Result<()> {
    let Some(goal) = member.goal(options.spec)? else { return Ok(()) };
    if options.has_goal() {
        return Err(record::two_goals().below(member.lines));
    }
    *options = options.clone().goal_text(goal);
    options.spec = options.spec_with_goal().map_err(|error| error.below(member.lines))?;
    Ok(())
}

fn is_a_board(text: &str, options: &ReadOptions) -> bool {
    let is_list = || begins_a_list(Feed::new(text.as_bytes(), Place::default(), true), options);
    options.read(text).likeness() >= Likeness::OneSlip && !matches!(is_list(), Ok(true))
}

/// The paths in an object that hold a board and are no goal's.
fn starts(object: &Object, options: &ReadOptions) -> Vec<String> {
    let is_goal = |path: &str| path.split('.').any(|key| names::role(&[key]) == Some(Role::Goal));
    let leaves = objects::leaves(object, "", 0)
        .into_iter()
        .filter(|(path, value)| !is_goal(path) && !is_axis(path, value));
    leaves.filter_map(|(path, value)| is_a_board(&value, options).then_some(path)).collect()
}

/// Whether an array of boards begins here, or one of objects that hold them.
fn begins_a_list(feed: Feed<'_>, options: &ReadOptions) -> Scan<bool> {
    if !feed.rest().starts_with(b"[") || are_rows(inside(feed))? {
        return Ok(false);
    }
    let mut feed = inside(feed);
    json::peek(&mut feed)?;
    Ok(attempt(json::take_value(&mut feed))?.is_some_and(|first| match Object::of(&first) {
        Some(object) => !matches!(objects::table(&object, options), Ok(None)),
        None => boards_in(&first, options) > 0,
    }))
}

/// The feed at the first record within the object that begins here: in a list, if `lists` count,
/// with its key, or among members that are alike. The members before that go to `outside`, each with
/// its place.
fn first_within<'a>(
    feed: Feed<'a>,
    lists: bool,
    outside: &mut Vec<(Place, Member<'a>)>,
    options: &ReadOptions,
) -> Scan<Option<(Feed<'a>, Option<String>)>> {
    let (mut feed, known) = (inside(feed), outside.len());
    while let (before @ Place { at: ..LIMIT, .. }, Next::Value(key)) =
        (feed.place, json::next(&mut feed)?)
    {
        let (at_value, lines) = (feed, feed.place.lines);
        if lists && begins_a_list(at_value, options)? {
            return Ok(Some((inside(at_value), key.map(|key| json::value_text(&key).into()))));
        }
        let value = attempt(json::take_value(&mut feed))?;
        let start =
            value.as_deref().and_then(Object::of).and_then(|object| starts(&object, options).pop());
        let is_record = start.as_deref().and_then(names::of_column).is_some();
        if at_value.rest().starts_with(b"{")
            && feed.place.depth < DEEPEST
            && !is_record
            && let Some(first) = first_within(at_value, lists && start.is_none(), outside, options)?
        {
            return Ok(Some(first));
        }
        let Some(value) = value else { break };
        outside.push((before, Member { key, value, lines, is_record: false }));
        let alike = keyed_records(&outside[known..], start.as_deref(), options);
        if let Some((first, _)) = outside.drain(outside.len() - alike..).next() {
            return Ok(Some((feed.moved_to(first), None)));
        }
    }
    outside.truncate(known);
    Ok(None)
}

/// The number of records that these members end with, if they are enough to show that the keys are
/// ids. The last has its start at this path, or is a bare board. Those before it may be damaged.
fn keyed_records(
    members: &[(Place, Member<'_>)],
    start: Option<&str>,
    options: &ReadOptions,
) -> usize {
    let key = |(_, member): &(Place, Member<'_>)| {
        json::value_text(member.key.as_deref().unwrap_or_default()).replace(char::is_numeric, "#")
    };
    let last_key = members.last().map(key).filter(|key| key.contains('#'));
    let is_alike = |entry: &&(Place, Member<'_>)| {
        let (value, is_numbered) = (&entry.1.value, last_key == Some(key(entry)));
        let is_record = match start.and_then(|path| path.rsplit('.').next()) {
            Some(own) => value.starts_with('{') && (is_numbered || value.contains(own)),
            None => is_a_board(&json::board_text(value), options),
        };
        is_record && (is_numbered || names::role(&[&key(entry)]).is_none())
    };
    // Two bare boards are more likely a start and its goal.
    let alike = members.iter().rev().take_while(is_alike).count();
    let least = if start.is_none() && last_key.as_deref() != Some("#") { 3 } else { 2 };
    if alike >= least { alike } else { 0 }
}

/// Before records within an object get the default goal, looks for one that comes after them.
pub(super) fn find_later_goal(
    source: &mut Source<'_>,
    layout: &mut Layout,
    options: &mut ReadOptions,
) -> Result<()> {
    let (body, is_open) = (layout.body, layout.body.depth > 0 && !options.has_goal());
    options.spec = layout.spec();
    let Some(members) = layout.members().filter(|_| is_open) else { return Ok(()) };
    // Of several objects with lists, each could have a goal of its own.
    (members.has_later_goal, members.list) = (true, None);
    source.look_ahead(body, |feed| {
        let Some(member) = members.next_value(feed, options.spec)? else { return Ok(true) };
        feed.commit();
        if !member.is_record {
            take_goal(&member, options).map_err(Stop::Fatal)?;
        }
        Ok(false)
    })
}
