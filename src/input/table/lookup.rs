//! What a column's name means, in every flag that gives one: letter case, repeated names, and paths
//! such as `out.tries.0.text`.

use std::borrow::Cow;

use crate::error::{Error, Result};
use crate::input::json;
use crate::input::names::{self, Role};
use crate::message::excerpt;

/// Boards are looked for this many objects deep. A flag may name one that lies deeper.
pub(crate) const DEEPEST: u8 = 4;

/// Whether some JSON is an object with a key that mentions a goal, or has such an object within it.
pub(crate) fn has_a_goals_key(value: &str) -> bool {
    fn within(value: &str, depth: u8) -> bool {
        let is_or_has_one = |(key, value)| {
            names::mention(&json::value_text(key)) == Some(Role::Goal) || within(value, depth + 1)
        };
        depth < DEEPEST
            && value.starts_with('{')
            && json::members(value).into_iter().flatten().any(is_or_has_one)
    }
    within(value, 0)
}

/// The index of the name that a path begins with, and the rest of the path. A name may have dots of
/// its own, as pandas gives it.
pub(crate) fn find_column<S: AsRef<str>>(
    names: impl Iterator<Item = S> + Clone,
    path: &str,
) -> Result<Option<(usize, &str)>> {
    let splits = path.rmatch_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..]));
    for (name, rest) in [(path, "")].into_iter().chain(splits) {
        if let Some(at) = find_name(names.clone(), name)? {
            return Ok(Some((at, rest)));
        }
    }
    Ok(None)
}

/// The index of this name: exactly, or else in any letter case. Two that fit alike are an error.
fn find_name<S: AsRef<str>>(
    names: impl Iterator<Item = S> + Clone,
    wanted: &str,
) -> Result<Option<usize>> {
    fn fold(name: &str) -> impl Iterator<Item = char> {
        name.trim().chars().flat_map(char::to_lowercase)
    }
    for is_exact in [true, false] {
        let fits = |name: &str| if is_exact { name == wanted } else { fold(name).eq(fold(wanted)) };
        let mut fitting = names.clone().enumerate().filter(|(_, name)| fits(name.as_ref()));
        match (fitting.next(), fitting.next()) {
            (Some((at, _)), None) => return Ok(Some(at)),
            (Some(_), Some(_)) => {
                return Err(Error::input(format!("{} appears twice", excerpt(wanted))));
            }
            (None, _) => {}
        }
    }
    Ok(None)
}

/// The value at a path among an object's keys and values, all as they are written.
pub(crate) fn member_at<'a>(
    members: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    path: &str,
) -> Result<Option<Cow<'a, str>>> {
    let names = members.clone().map(|(key, _)| json::value_text(key));
    let Some((at, rest)) = find_column(names, path)? else { return Ok(None) };
    members.map(|(_, value)| value).nth(at).map_or(Ok(None), |value| value_at(value, rest))
}

/// The value at a path within some JSON, as it is written. An index of -1 is the last element.
pub(crate) fn value_at<'a>(value: &'a str, path: &str) -> Result<Option<Cow<'a, str>>> {
    if path.is_empty() {
        return Ok(Some(value.into()));
    }
    if let Some(members) = json::members(value) {
        return member_at(members.into_iter(), path);
    }
    if let Some(elements) = json::elements(value) {
        let (index, rest) = path.split_once('.').unwrap_or((path, ""));
        let from_start = |index: isize| match index {
            ..0 => elements.len().checked_add_signed(index),
            0.. => index.try_into().ok(),
        };
        let element = index.parse().ok().and_then(from_start).and_then(|at| elements.get(at));
        return element.map_or(Ok(None), |element| value_at(element, rest));
    }
    // A string may hold JSON, as a tool call's `arguments` does.
    if value.starts_with("\"{") || value.starts_with("\"[") {
        Ok(value_at(&json::value_text(value), path)?.map(|found| found.into_owned().into()))
    } else {
        Ok(None)
    }
}

/// The text of the value at a path within a CSV field, which is empty if there is none.
pub(crate) fn field_at<'a>(field: &'a str, path: &str) -> Result<Cow<'a, str>> {
    Ok(match path {
        "" => field.into(),
        _ => json::board_text(&value_at(field, path)?.unwrap_or_default()).into_owned().into(),
    })
}
