//! Finds the keys of JSON records that are objects.

use super::{first_good, table_layout};
use crate::error::{Error, Result};
use crate::input::json::{self, JsonObject};
use crate::input::layout::{InputForm, Layout};
use crate::input::options::ReadOptions;
use crate::input::table::Schema;
use crate::input::table::columns::{self, MOST_COLUMNS};
use crate::input::table::json_records::{self, JsonRecords};
use crate::input::table::lookup::{self, DEEPEST};
use crate::input::text::{Feed, ReadResult, Stop};
use crate::remedy::Remedy;

/// A longer key is some text, and no field's name.
const LONGEST_KEY: usize = 100;
/// An object with so many keys is a map, and no part of a record.
const MOST_KEYS: usize = 100;

/// The layout of the objects that begin here. Without `records`, each is a line.
pub(super) fn layout(
    body: Feed<'_>,
    records: Option<JsonRecords>,
    options: &ReadOptions,
) -> ReadResult<Layout> {
    let no_start = |lines| {
        let error = Error::input("no key holds a board; name the start's with ");
        error.remedy(Remedy::StartColumn, "").below(lines)
    };
    let mut object = JsonObject::default();
    let table = first_good(&mut { body }, options, |feed| {
        let next = json_records::next_object(records.as_ref(), options.spec, &mut object, feed)?;
        let Some(lines) = next else { return Ok(None) };
        let table = schema(&object, options).map_err(|error| Stop::Fatal(error.below(lines)))?;
        Ok(Some(table.ok_or_else(|| no_start(lines))?))
    })?;
    let table = table.ok_or_else(|| no_start(body.place.lines))?;
    table_layout(InputForm::Json { table, keys: object.names(), records }, body, options)
}

/// The table of which this object is a record, unless it has no start.
pub(super) fn schema(object: &JsonObject, options: &ReadOptions) -> Result<Option<Schema>> {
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
    let columns = columns::choose(&names, &values, options)?;
    Ok(columns.map(|columns| Schema::new(options.spec, names, columns)))
}

/// The path and the text of each value in an object. `{"a": {"b": 1}}` gives `a.b` and `1`.
pub(super) fn leaves(object: &JsonObject, parent: &str, depth: u8) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (key, value) in object.members() {
        let path = format!("{parent}{}", json::value_text(key));
        let may_descend =
            depth < DEEPEST && key.len() < LONGEST_KEY && found.len() < MOST_COLUMNS / 2;
        let inner = if may_descend { JsonObject::of(value) } else { None };
        match inner.filter(|inner| inner.members.len() < MOST_KEYS) {
            Some(inner) => found.extend(leaves(&inner, &format!("{path}."), depth + 1)),
            None => found.push((path, json::board_text(value).into())),
        }
    }
    found
}
