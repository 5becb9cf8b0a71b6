//! A row for each record: the user's columns, then jiugong's.
//!
//! The two halves are written apart, since a record's own text is gone by the time that its batch
//! is answered.

use std::collections::{HashMap, HashSet};

use super::cell::{self, Value};
use crate::error::{Error, Result, excerpt};
use crate::input::{Fields, value_text};
use crate::puzzle::Board;
use crate::remedy::Remedy;
use crate::style::{Format, Style};

#[derive(Clone)]
pub(crate) struct Sheet {
    pub(super) format: Format,
    style: Style,
    pub(super) escape: bool,
    /// The user's columns in the output.
    theirs: Vec<String>,
    /// The columns that have each of those names.
    columns: HashMap<String, Vec<usize>>,
    /// For each column, its place among the current input's fields.
    sources: Vec<Option<usize>>,
    /// jiugong's columns, of which the last may be `error`.
    ours: Vec<String>,
    has_error_column: bool,
}

impl Sheet {
    /// `theirs` are the input's columns, if it has any.
    pub(crate) fn new(
        format: Format,
        style: &Style,
        escape: bool,
        theirs: Option<&[String]>,
        ours: &[&str],
    ) -> Self {
        let mut theirs = or_boards(theirs);
        if format == Format::Jsonl {
            theirs = distinct(&theirs);
        }
        let mut columns: HashMap<_, Vec<_>> = HashMap::new();
        for (at, name) in theirs.iter().enumerate() {
            columns.entry(name.clone()).or_default().push(at);
        }
        Self {
            format,
            style: style.clone(),
            escape,
            sources: (0..theirs.len()).map(Some).collect(),
            has_error_column: false,
            ours: ours
                .iter()
                .map(|name| free_name(name, |name| columns.contains_key(name)))
                .collect(),
            columns,
            theirs,
        }
    }

    /// Adds a last column, which says why a record is bad.
    pub(crate) fn with_error_column(mut self) -> Self {
        self.ours.push(free_name("error", |name| self.columns.contains_key(name)));
        Self { has_error_column: true, ..self }
    }

    /// Fits a later input's columns under the CSV header that is already written.
    pub(crate) fn continue_with(&mut self, names: Option<&[String]>) -> Result<()> {
        self.sources = self.places(or_boards(names).iter().map(String::as_str))?;
        Ok(())
    }

    /// For each column, the place of its name among these. Equal names keep their order.
    fn places<S: AsRef<str>>(&self, names: impl Iterator<Item = S>) -> Result<Vec<Option<usize>>> {
        // Under the first column of each name: how many with that name have a place.
        let (mut sources, mut used) = (vec![None; self.theirs.len()], vec![0; self.theirs.len()]);
        for (place, name) in names.enumerate() {
            let known = self.columns.get(name.as_ref());
            let alike = known.filter(|alike| used[alike[0]] < alike.len()).ok_or_else(|| {
                let (again, name) = (known.map_or("", |_| "a second "), excerpt(name.as_ref()));
                Error::input(format!(
                    "the CSV header is written, and has no column for {again}{name}; "
                ))
                .remedy(Remedy::Format("jsonl"), " keeps every key")
            })?;
            sources[alike[used[alike[0]]]] = Some(place);
            used[alike[0]] += 1;
        }
        Ok(sources)
    }

    pub(crate) fn write_header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            for (at, name) in self.theirs.iter().chain(&self.ours).enumerate() {
                out.extend((at > 0).then_some(b','));
                cell::write_csv(out, name, self.escape);
            }
            out.push(b'\n');
        }
    }

    /// Writes the user's half of a row. It gives jiugong's names for this row, if they differ.
    pub(crate) fn begin_row(
        &self,
        out: &mut Vec<u8>,
        fields: Fields<'_>,
        boards: Option<[&Board; 2]>,
    ) -> Result<Option<Vec<String>>> {
        let write_text =
            |out: &mut Vec<u8>, text: &str| Value::Text(text).write(out, self.format, self.escape);
        match (self.format, fields) {
            (Format::Plain, _) => {}
            (Format::Jsonl, Fields::Json(object)) => {
                out.push(b'{');
                for (key, value) in object.members() {
                    out.extend(key.as_bytes());
                    out.push(b':');
                    // No JSON string holds a raw line end, so these are all between values.
                    value
                        .split(['\n', '\r'])
                        .for_each(|line| out.extend(line.trim_ascii().as_bytes()));
                    out.push(b',');
                }
                let is_taken =
                    |name: &str| object.members().any(|(key, _)| value_text(key) == name);
                if self.ours.iter().any(|name| is_taken(name)) {
                    return Ok(Some(
                        self.ours.iter().map(|name| free_name(name, is_taken)).collect(),
                    ));
                }
            }
            (_, Fields::Json(object)) => {
                let values: Vec<_> = object.members().map(|(_, value)| value).collect();
                let sources = self.places(object.members().map(|(key, _)| value_text(key)))?;
                self.write_theirs(out, &sources, |out, at| {
                    write_text(out, &value_text(values[at]))
                });
            }
            (_, Fields::Csv(row)) => {
                let last = self.sources.iter().flatten().count() - 1;
                let overflows = row.fields().skip(last + 1).any(|extra| !extra.trim().is_empty());
                self.write_theirs(out, &self.sources, |out, at| match at == last && overflows {
                    true => write_text(out, &row.fields().skip(last).collect::<Vec<_>>().join(",")),
                    false => write_text(out, row.get(at)),
                });
            }
            (_, Fields::None) => self.write_theirs(out, &self.sources, |out, at| match boards {
                Some(boards) => self.style.write_board(out, boards[at], self.format),
                None => Value::Missing.write(out, self.format, self.escape),
            }),
        }
        Ok(None)
    }

    fn write_theirs(
        &self,
        out: &mut Vec<u8>,
        sources: &[Option<usize>],
        mut write: impl FnMut(&mut Vec<u8>, usize),
    ) {
        out.extend((self.format == Format::Jsonl).then_some(b'{'));
        for (name, source) in self.theirs.iter().zip(sources) {
            self.write_key(out, name);
            if let Some(at) = *source {
                write(out, at);
            }
            out.push(b',');
        }
    }

    fn write_key(&self, out: &mut Vec<u8>, name: &str) {
        if self.format == Format::Jsonl {
            cell::write_json(out, name);
            out.push(b':');
        }
    }

    /// Writes jiugong's half of a row, under the `names` that [`Sheet::begin_row`] gave.
    #[inline]
    pub(crate) fn end_row(
        &self,
        out: &mut Vec<u8>,
        names: Option<&[String]>,
        values: &[Value<'_>],
    ) {
        let separator = if self.format == Format::Plain { b'\t' } else { b',' };
        for (at, (value, name)) in values.iter().zip(names.unwrap_or(&self.ours)).enumerate() {
            out.extend((at > 0).then_some(separator));
            self.write_key(out, name);
            value.write(out, self.format, self.escape);
        }
        match self.format {
            Format::Csv if self.has_error_column && values.len() < self.ours.len() => {
                out.push(b',')
            }
            Format::Jsonl => out.push(b'}'),
            _ => {}
        }
        out.push(b'\n');
    }

    pub(crate) fn end_bad_row(&self, out: &mut Vec<u8>, names: Option<&[String]>, cause: &str) {
        if self.format == Format::Plain {
            return out.extend(b"error\n");
        }
        let mut values = vec![Value::Missing; self.ours.len() - 1];
        values.push(Value::Text(cause));
        self.end_row(out, names, &values);
    }
}

fn or_boards(names: Option<&[String]>) -> Vec<String> {
    names.map_or_else(|| vec!["start".into(), "goal".into()], <[_]>::to_vec)
}

/// Numbers the copies of a name, since readers of JSON keep only the last of two equal keys.
fn distinct(names: &[String]) -> Vec<String> {
    let (mut taken, mut copies) = (HashSet::new(), HashMap::new());
    let rename = |name: &String| {
        let (copy, mut new) = (copies.entry(name.clone()).or_insert(1), name.clone());
        while !taken.insert(new.clone()) {
            *copy += 1;
            new = format!("{name}_{copy}");
        }
        new
    };
    names.iter().map(rename).collect()
}

fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, "jiugong_");
    }
    name
}
