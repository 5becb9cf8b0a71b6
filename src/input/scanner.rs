//! Reads one record after another, in a layout that is known.

use std::ops::Range;

use super::json::JsonObject;
use super::layout::{InputForm, Layout};
use super::record::{self, WrittenRecord};
use super::table::csv::CsvRow;
use super::table::{Schema, json_records};
use super::text::{Feed, ReadResult, Stop, span_in};
use crate::error::Error;
use crate::kernel::Field;
use crate::puzzle::Board;
use crate::remedy::Remedy;

/// A start and its goal.
pub(crate) struct Pair {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    /// The number of lines before it.
    pub(crate) lines: u64,
}

/// The user's own columns in the last record, good or bad.
#[derive(Clone, Copy)]
pub(crate) enum Fields<'a> {
    None,
    Csv(&'a CsvRow),
    Json(&'a JsonObject),
}

/// Where some fields are, and what each may hold.
type FieldSpans = Vec<(Range<usize>, Field)>;

pub(crate) struct Scanner {
    pub(super) layout: Layout,
    /// Whether the text of the fields is wanted, and so must be decoded without loss.
    keeps_fields: bool,
    row: CsvRow,
    object: JsonObject,
}

impl Scanner {
    pub(crate) fn new(layout: &Layout, keeps_fields: bool) -> Self {
        let row = match layout.form {
            InputForm::Csv { delimiter, .. } => CsvRow::new(delimiter),
            _ => CsvRow::default(),
        };
        let keeps_fields = keeps_fields && layout.names().is_some();
        Self { layout: layout.clone(), keeps_fields, row, object: JsonObject::default() }
    }

    pub(crate) fn fields(&self) -> Fields<'_> {
        match self.layout.form {
            InputForm::Text(_) | InputForm::Scan { .. } => Fields::None,
            InputForm::Csv { .. } => Fields::Csv(&self.row),
            InputForm::Json { .. } => Fields::Json(&self.object),
        }
    }

    /// The next record, or `None` at the input's end.
    pub(crate) fn next(&mut self, feed: &mut Feed<'_>) -> ReadResult<Option<Pair>> {
        let found = self.next_as_written(feed);
        if !matches!(found, Err(Stop::More)) {
            feed.commit();
        }
        let Some(WrittenRecord { start, goal, lines }) = found? else { return Ok(None) };
        let may_have_own_goal = self.layout.assumes_goal && self.layout.names().is_some();
        let goal = match (goal, self.layout.goal) {
            (Some(goal), None) | (None, Some(goal)) => goal,
            (Some(own), Some(_)) if may_have_own_goal => own,
            (Some(_), Some(_)) => return Err(record::two_goals().below(lines).into()),
            (None, None) => return Err(Error::input("the goal is missing").below(lines).into()),
        };
        Ok(Some(Pair { start, goal, lines }))
    }

    /// The next record as it is written. Its bytes are then those since the feed's mark.
    pub(super) fn next_as_written(
        &mut self,
        feed: &mut Feed<'_>,
    ) -> ReadResult<Option<WrittenRecord>> {
        let found = match &self.layout.form {
            InputForm::Text(text) => text.next(feed)?,
            InputForm::Scan { scan, pairs } => scan.next_record(feed, *pairs)?,
            InputForm::Csv { table, .. } => table.next_row(&mut self.row, feed)?,
            InputForm::Json { table, records, .. } => {
                table.next_object(records.as_ref(), &mut self.object, feed)?
            }
        };
        if let Some(record) = found
            && self.keeps_fields
            && str::from_utf8(feed.since(feed.mark)).is_err()
        {
            let cause = "this record is not in the encoding of the text before it: \
                         name the right one with ";
            let error = Error::input(cause).remedy(Remedy::Encoding, "");
            return Err(error.below(record.lines).into());
        }
        Ok(found)
    }

    /// Reads only the [fields](Scanner::fields) of a record whose boards the kernel has read.
    pub(crate) fn read_fields(&mut self, feed: &mut Feed<'_>) -> ReadResult<()> {
        match &self.layout.form {
            InputForm::Text(_) | InputForm::Scan { .. } => Ok(()),
            InputForm::Csv { .. } => self.row.read(feed).map(drop),
            InputForm::Json { table, records, .. } => {
                let object = &mut self.object;
                json_records::next_object(records.as_ref(), table.spec, object, feed).map(drop)
            }
        }
    }

    /// The parts of the last record, whose bytes these are, that may change without changing its
    /// boards. The kernel passes over them.
    pub(crate) fn other_fields(&self, record: &[u8]) -> Option<FieldSpans> {
        let (text, fields) = match &self.layout.form {
            InputForm::Text(_) => return Some(Vec::new()),
            InputForm::Scan { .. } => return None,
            InputForm::Csv { table, .. } => (&self.row.written, other_csv_fields(table, &self.row)),
            InputForm::Json { table, .. } => (&self.object.text, other_values(table, &self.object)),
        };
        let first = memchr::memmem::find(record, text.trim_end().as_bytes())?;
        let moved =
            |(span, field): (Range<usize>, _)| (first + span.start..first + span.end, field);
        Some(fields.into_iter().map(moved).collect())
    }
}

fn other_csv_fields(table: &Schema, row: &CsvRow) -> FieldSpans {
    let mut fields = Vec::new();
    for (at, span) in row.spans.iter().take(table.names.len()).enumerate() {
        let late_goal = table.columns.late_goals.iter().find(|late| late.index == at);
        if !table.deciding_columns().any(|deciding| deciding == at) {
            fields.push((span.clone(), Field::Csv(row.delimiter)));
        } else if let Some(late) = late_goal
            && let Some(most) = late.first_value.harmless_digits(row.get(at))
        {
            let runs = row.written[span.clone()].split(|c: char| !c.is_ascii_digit());
            for digits in runs.filter(|run| !run.is_empty()) {
                fields.push((span_in(&row.written, digits), Field::Digits(most)));
            }
        }
    }
    fields
}

fn other_values(table: &Schema, object: &JsonObject) -> FieldSpans {
    let with_dot = |path: &str| format!("{path}.").to_lowercase();
    let is_deciding = |key: &str| {
        table.deciding_columns().any(|at| with_dot(&table.names[at]).starts_with(&with_dot(key)))
    };
    let members = object.members.iter().zip(object.names());
    let others = members.filter(|(_, key)| !is_deciding(key));
    others.map(|([_, value], _)| (value.clone(), Field::Json)).collect()
}
