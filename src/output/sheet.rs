//! Writes a row for each record: the user's own columns, and then the results.
//!
//! ```text
//! id,start,goal,          distance,moves
//! 7,12345678.,123.46758,  3,lul
//! └──── begin_row ─────┘  └─ end_row ─┘
//! ```
//!
//! The two halves are written at different times. Records are answered in batches, and by then a
//! record's own text is gone.

use std::collections::{HashMap, HashSet};

use super::csv::write_csv;
use super::value::{OutputValue, write_json_string};
use crate::error::{Error, Result};
use crate::input::{Fields, value_text};
use crate::message::excerpt;
use crate::puzzle::{Board, Format, Style};
use crate::remedy::Remedy;

/// The names of the result columns in one row, if they differ from the sheet's. That happens when a
/// JSON record has a key such as `distance` that the first record lacked.
pub(crate) type RowNames = Option<Vec<String>>;

/// The columns and the format of the output.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(super) format: Format,
    style: Style,
    pub(super) escape_formulas: bool,
    /// The names of the user's columns in the output.
    user_columns: Vec<String>,
    /// For each of those names, the columns that have it. CSV allows more than one.
    columns_by_name: HashMap<String, Vec<usize>>,
    /// For each of the user's columns, the field of the current input that fills it.
    sources: Vec<Option<usize>>,
    /// The names of the result columns, of which the last may be `error`.
    result_columns: Vec<String>,
    has_error_column: bool,
}

impl Sheet {
    /// `input_columns` are the input's own, if it has any.
    pub(crate) fn new(
        format: Format,
        style: &Style,
        escape_formulas: bool,
        input_columns: Option<&[String]>,
        result_columns: &[&str],
    ) -> Self {
        let mut user_columns = names_or_start_and_goal(input_columns);
        if format == Format::Jsonl {
            user_columns = number_duplicates(&user_columns);
        }
        let mut columns_by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (column, name) in user_columns.iter().enumerate() {
            columns_by_name.entry(name.clone()).or_default().push(column);
        }
        let is_taken = |name: &str| columns_by_name.contains_key(name);
        let result_columns = result_columns.iter().map(|name| free_name(name, is_taken)).collect();
        Self {
            format,
            style: style.clone(),
            escape_formulas,
            sources: (0..user_columns.len()).map(Some).collect(),
            user_columns,
            columns_by_name,
            result_columns,
            has_error_column: false,
        }
    }

    /// Adds a last column, which says why a record is bad.
    pub(crate) fn with_error_column(mut self) -> Self {
        let name = free_name("error", |name| self.columns_by_name.contains_key(name));
        self.result_columns.push(name);
        Self { has_error_column: true, ..self }
    }

    /// Fits a later input's columns under the CSV header that is already written.
    pub(crate) fn continue_with(&mut self, input_columns: Option<&[String]>) -> Result<()> {
        self.sources = self.find_sources(names_or_start_and_goal(input_columns).iter())?;
        Ok(())
    }

    /// For each of the user's columns, which of the fields with these names fills it. Fields that
    /// share a name fill that name's columns in order.
    fn find_sources(
        &self,
        field_names: impl Iterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Option<usize>>> {
        let mut sources = vec![None; self.user_columns.len()];
        // How many columns of each name are filled. The count is kept under the first of them.
        let mut filled = vec![0; self.user_columns.len()];
        for (field, name) in field_names.enumerate() {
            let name = name.as_ref();
            let Some(columns) = self.columns_by_name.get(name) else {
                return Err(no_column_for(&excerpt(name)));
            };
            let filled = &mut filled[columns[0]];
            let Some(&column) = columns.get(*filled) else {
                return Err(no_column_for(&format!("a second {}", excerpt(name))));
            };
            sources[column] = Some(field);
            *filled += 1;
        }
        Ok(sources)
    }

    /// Writes the header, which only CSV has.
    pub(crate) fn write_header(&self, out: &mut Vec<u8>) {
        if self.format != Format::Csv {
            return;
        }
        for (column, name) in self.user_columns.iter().chain(&self.result_columns).enumerate() {
            if column > 0 {
                out.push(b',');
            }
            write_csv(out, name, self.escape_formulas);
        }
        out.push(b'\n');
    }

    /// Writes the user's half of a row: the record's `fields` or, if it has none, its `boards`.
    /// Plain output has no such half. What it returns is for [`Sheet::end_row`].
    pub(crate) fn begin_row(
        &self,
        out: &mut Vec<u8>,
        fields: Fields<'_>,
        boards: Option<[&Board; 2]>,
    ) -> Result<RowNames> {
        match (self.format, fields) {
            (Format::Plain, _) => {}
            (Format::Jsonl, Fields::Json(object)) => {
                copy_members(out, object.members());
                let is_taken =
                    |name: &str| object.members().any(|(key, _)| value_text(key) == name);
                if self.result_columns.iter().any(|name| is_taken(name)) {
                    let names = self.result_columns.iter().map(|name| free_name(name, is_taken));
                    return Ok(Some(names.collect()));
                }
            }
            (Format::Csv, Fields::Json(object)) => {
                // Each object may have its keys in an order of its own.
                let sources =
                    self.find_sources(object.members().map(|(key, _)| value_text(key)))?;
                let values: Vec<_> = object.members().map(|(_, value)| value).collect();
                self.write_user_columns(out, &sources, |out, field| {
                    self.write_value(out, OutputValue::Text(&value_text(values[field])));
                });
            }
            (_, Fields::Csv(row)) => {
                // If a row has more fields than the header, its last column takes the rest.
                let last = self.sources.iter().flatten().count() - 1;
                let overflows = row.fields().skip(last + 1).any(|extra| !extra.trim().is_empty());
                self.write_user_columns(out, &self.sources, |out, field| {
                    if field == last && overflows {
                        let rest: Vec<_> = row.fields().skip(last).collect();
                        self.write_value(out, OutputValue::Text(&rest.join(",")));
                    } else {
                        self.write_value(out, OutputValue::Text(row.get(field)));
                    }
                });
            }
            (_, Fields::None) => {
                self.write_user_columns(out, &self.sources, |out, board| match boards {
                    Some(boards) => self.style.write_board(out, boards[board], self.format),
                    None => self.write_value(out, OutputValue::Missing),
                });
            }
        }
        Ok(None)
    }

    /// Writes each of the user's columns and a comma after it. `write_field` writes the values.
    fn write_user_columns(
        &self,
        out: &mut Vec<u8>,
        sources: &[Option<usize>],
        mut write_field: impl FnMut(&mut Vec<u8>, usize),
    ) {
        if self.format == Format::Jsonl {
            out.push(b'{');
        }
        for (name, source) in self.user_columns.iter().zip(sources) {
            self.write_key(out, name);
            if let Some(field) = *source {
                write_field(out, field);
            }
            out.push(b',');
        }
    }

    /// Writes the results, and ends the row. `names` are what [`Sheet::begin_row`] returned for it.
    #[inline]
    pub(crate) fn end_row(
        &self,
        out: &mut Vec<u8>,
        names: Option<&[String]>,
        values: &[OutputValue<'_>],
    ) {
        let names = names.unwrap_or(&self.result_columns);
        let separator = if self.format == Format::Plain { b'\t' } else { b',' };
        for (column, (&value, name)) in values.iter().zip(names).enumerate() {
            if column > 0 {
                out.push(separator);
            }
            self.write_key(out, name);
            self.write_value(out, value);
        }
        // A good record has no error. CSV needs an empty cell for that, and JSON leaves the key
        // out.
        let lacks_error = self.has_error_column && values.len() < self.result_columns.len();
        match self.format {
            Format::Csv if lacks_error => out.push(b','),
            Format::Jsonl => out.push(b'}'),
            _ => {}
        }
        out.push(b'\n');
    }

    /// Ends the row of a bad record, which has no results but the `cause` of its error.
    pub(crate) fn end_bad_row(&self, out: &mut Vec<u8>, names: Option<&[String]>, cause: &str) {
        if self.format == Format::Plain {
            out.extend(b"error\n");
            return;
        }
        let mut values = vec![OutputValue::Missing; self.result_columns.len() - 1];
        values.push(OutputValue::Text(cause));
        self.end_row(out, names, &values);
    }

    /// Writes `"name":`, if the format has keys.
    fn write_key(&self, out: &mut Vec<u8>, name: &str) {
        if self.format == Format::Jsonl {
            write_json_string(out, name);
            out.push(b':');
        }
    }

    #[inline]
    fn write_value(&self, out: &mut Vec<u8>, value: OutputValue<'_>) {
        value.write(out, self.format, self.escape_formulas);
    }
}

/// Begins a JSON object with these keys and values, as they were written but on one line.
fn copy_members<'a>(out: &mut Vec<u8>, members: impl Iterator<Item = (&'a str, &'a str)>) {
    out.push(b'{');
    for (key, value) in members {
        out.extend(key.as_bytes());
        out.push(b':');
        // No JSON string holds a raw line end, so this splits only between tokens.
        for line in value.split(['\n', '\r']) {
            out.extend(line.trim_ascii().as_bytes());
        }
        out.push(b',');
    }
}

fn no_column_for(field: &str) -> Error {
    Error::input(format!("the CSV header is written, and has no column for {field}, but "))
        .remedy(Remedy::Format("jsonl"), " keeps every key")
}

/// An input without columns of its own gets a column for each of its boards.
fn names_or_start_and_goal(names: Option<&[String]>) -> Vec<String> {
    match names {
        Some(names) => names.to_vec(),
        None => vec!["start".into(), "goal".into()],
    }
}

/// Turns `note, note` into `note, note_2`, since readers of JSON keep only one of two equal keys.
fn number_duplicates(names: &[String]) -> Vec<String> {
    let mut distinct = Vec::new();
    let mut taken = HashSet::new();
    let mut last_numbers = HashMap::new();
    for name in names {
        let number = last_numbers.entry(name).or_insert(1);
        let mut candidate = name.clone();
        while !taken.insert(candidate.clone()) {
            *number += 1;
            candidate = format!("{name}_{number}");
        }
        distinct.push(candidate);
    }
    distinct
}

/// A result column's name. If the user has a `distance` already, ours is `jiugong_distance`.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, "jiugong_");
    }
    name
}
