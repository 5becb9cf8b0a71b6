//! Finds the keys of JSON records that are objects.

use super::first_record::first_good;
use crate::error::{Error, Result};
use crate::input::columns::{self, MOST_COLUMNS};
use crate::input::json::{self, Object};
use crate::input::layout::{Form, Layout};
use crate::input::lookup::{self, DEEPEST};
use crate::input::members::{self, Members};
use crate::input::options::ReadOptions;
use crate::input::table::Schema;
use crate::input::text::{Feed, Scan, Stop};
use crate::remedy::Remedy;

/// A longer key is some text, and an object with more keys is a map. Neither holds a record's board.
const LARGEST: usize = 100;

/// The paths and the texts of an object's values, with those of the objects within it.
pub(super) fn leaves(object: &Object, parent: &str, depth: u8) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (key, value) in object.members() {
        let path = format!("{parent}{}", json::value_text(key));
        let goes_on = depth < DEEPEST && key.len() < LARGEST && found.len() < MOST_COLUMNS / 2;
        let inner = if goes_on { Object::of(value) } else { None };
        match inner.filter(|inner| inner.members.len() < LARGEST) {
            Some(inner) => found.extend(leaves(&inner, &format!("{path}."), depth + 1)),
            None => found.push((path, json::board_text(value).into())),
        }
    }
    found
}

/// The table of which this object is a record, unless it has no start.
pub(super) fn table(object: &Object, options: &ReadOptions) -> Result<Option<Schema>> {
    let mut found = leaves(object, "", 0);
    // A flag may name an object that is a board or a pair, or a value that lies deeper.
    for path in [&options.start_column, &options.goal_column].into_iter().flatten() {
        if let Some(value) = lookup::member_at(object.members(), path)?
            && !found.iter().any(|(name, _)| name.eq_ignore_ascii_case(path))
        {
            found.retain(|(name, _)| !name.starts_with(&format!("{path}.")));
            found.push((path.clone(), json::board_text(&value).into()));
        }
    }
    let (names, values): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    Ok(columns::choose(&names, &values, options)?
        .map(|columns| Schema::new(options.spec, names, columns)))
}

/// The layout of the objects that begin here. Without `members`, each is a line.
pub(super) fn layout(
    body: Feed<'_>,
    members: Option<Members>,
    options: &ReadOptions,
) -> Scan<Layout> {
    let (mut object, mut feed) = (Object::default(), body);
    let no_start = || {
        Error::input("no key holds a board; name the start's with ").remedy(Remedy::StartColumn, "")
    };
    let found = first_good(&mut feed, options, |feed| {
        let Some(lines) = members::next_object(members.as_ref(), options.spec, &mut object, feed)?
        else {
            return Ok(None);
        };
        let table = table(&object, options).map_err(|error| Stop::Fatal(error.below(lines)))?;
        Ok(Some(table.ok_or_else(|| no_start().below(lines))?))
    })?;
    let (table, keys) = (found.ok_or_else(|| no_start().below(body.place.lines))?, object.names());
    let first = first_good(&mut { body }, options, |feed| {
        table.next_object(members.as_ref(), &mut object, feed)
    })?;
    Ok(Layout::new(Form::Json { table: table.like(first), keys, members }, body.place))
}
