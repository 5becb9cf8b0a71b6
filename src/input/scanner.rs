//! Reads one record after another, in a layout that is known.

use std::ops::Range;

use super::csv::Row;
use super::json::Object;
use super::layout::{Form, Layout};
use super::members;
use super::record::{self, Entry};
use super::text::{Feed, Stop};
use crate::error::Error;
use crate::kernel::Field;
use crate::puzzle::Board;
use crate::remedy::Remedy;

pub(crate) struct Pair {
    pub(crate) start: Board,
    pub(crate) goal: Board,
    /// The lines before it.
    pub(crate) lines: u64,
}

/// The user's own columns in the last record, good or bad.
#[derive(Clone, Copy)]
pub(crate) enum Fields<'a> {
    None,
    Csv(&'a Row),
    Json(&'a Object),
}

pub(crate) struct Scanner {
    pub(super) layout: Layout,
    /// Whether the text of the fields is wanted, and so must be whole.
    keeps_fields: bool,
    row: Row,
    object: Object,
}

impl Scanner {
    pub(crate) fn new(layout: &Layout, keeps_fields: bool) -> Self {
        let delimiter =
            if let Form::Csv { delimiter, .. } = layout.form { delimiter } else { b',' };
        let keeps_fields = keeps_fields && layout.names().is_some();
        Self {
            layout: layout.clone(),
            keeps_fields,
            row: Row::new(delimiter),
            object: Object::default(),
        }
    }

    pub(crate) fn fields(&self) -> Fields<'_> {
        match self.layout.form {
            Form::Text(_) | Form::Scan { .. } => Fields::None,
            Form::Csv { .. } => Fields::Csv(&self.row),
            Form::Json { .. } => Fields::Json(&self.object),
        }
    }

    /// The next record, or `None` at the input's end.
    pub(crate) fn next(&mut self, feed: &mut Feed<'_>) -> Result<Option<Pair>, Stop> {
        let found = self.read(feed);
        if !matches!(found, Err(Stop::More)) {
            feed.commit();
        }
        let Some(Entry { start, goal, lines }) = found? else { return Ok(None) };
        let is_table = self.layout.names().is_some();
        match (goal, self.layout.goal) {
            (Some(goal), None) | (None, Some(goal)) => Ok(Some(Pair { start, goal, lines })),
            (None, None) => Err(Error::input("the goal is missing").below(lines).into()),
            (Some(goal), Some(_)) if self.layout.assumes_goal && is_table => {
                Ok(Some(Pair { start, goal, lines }))
            }
            (Some(_), Some(_)) => Err(record::two_goals().below(lines).into()),
        }
    }

    /// The next record as it is written. Its bytes are then those since the feed's mark.
    fn read(&mut self, feed: &mut Feed<'_>) -> Result<Option<Entry>, Stop> {
        let found = match &self.layout.form {
            Form::Text(text) => text.next(feed)?,
            Form::Scan { finder, pairs } => finder.next_entry(feed, *pairs)?,
            Form::Csv { table, .. } => table.next_row(&mut self.row, feed)?,
            Form::Json { table, members, .. } => {
                table.next_object(members.as_ref(), &mut self.object, feed)?
            }
        };
        if let Some(entry) = found
            && self.keeps_fields
            && str::from_utf8(feed.since(feed.mark)).is_err()
        {
            let cause = "this record is not in the encoding of the text before it: name the right one with ";
            return Err(Error::input(cause).remedy(Remedy::Encoding, "").below(entry.lines).into());
        }
        Ok(found)
    }

    /// Reads only the [fields](Scanner::fields) of a record whose boards the kernel has read.
    pub(crate) fn read_fields(&mut self, feed: &mut Feed<'_>) -> Result<(), Stop> {
        match &self.layout.form {
            Form::Text(_) | Form::Scan { .. } => Ok(()),
            Form::Csv { .. } => self.row.read(feed).map(drop),
            Form::Json { table, members, .. } => {
                members::next_object(members.as_ref(), table.spec, &mut self.object, feed).map(drop)
            }
        }
    }

    /// Where the fields without boards are in the last record, whose bytes these are.
    pub(crate) fn other_fields(&self, record: &[u8]) -> Option<Vec<(Range<usize>, Field)>> {
        let (text, fields): (_, Vec<_>) = match &self.layout.form {
            Form::Text(_) => return Some(Vec::new()),
            Form::Scan { .. } => return None,
            Form::Csv { table, delimiter } => {
                let spans = self.row.spans.iter().take(table.names.len()).enumerate();
                let free = spans.flat_map(|(at, span)| {
                    let idle = table.columns.idle_goals.iter().find(|(own, _)| *own == at);
                    let digits = idle.and_then(|(_, held)| held.harmless_digits(self.row.get(at)));
                    match (table.deciding_columns().any(|own| own == at), digits) {
                        (false, _) => vec![(span.clone(), Field::Csv(*delimiter))],
                        (true, Some(most)) => digit_runs(&self.row.written, span, most),
                        (true, None) => Vec::new(),
                    }
                });
                (&self.row.written, free.collect())
            }
            Form::Json { table, .. } => {
                let holds = |key: &str, path: &str| {
                    format!("{path}.").to_lowercase().starts_with(&format!("{key}.").to_lowercase())
                };
                let members = self.object.members.iter().zip(self.object.names());
                let free =
                    members.filter(|(_, key)| !table.deciding_names().any(|path| holds(key, path)));
                (
                    &self.object.text,
                    free.map(|([_, span], _)| (span.clone(), Field::Json)).collect(),
                )
            }
        };
        let first = memchr::memmem::find(record, text.trim_end().as_bytes())?;
        let moved =
            |(span, class): (Range<usize>, _)| (first + span.start..first + span.end, class);
        Some(fields.into_iter().map(moved).collect())
    }
}

/// Each run of digits in a span of some text, as a field of up to so many.
fn digit_runs(text: &str, span: &Range<usize>, most: u8) -> Vec<(Range<usize>, Field)> {
    let runs = text[span.clone()].split(|c: char| !c.is_ascii_digit());
    let field = |run: &str| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        (start..start + run.len(), Field::Digits(most))
    };
    runs.filter(|run| !run.is_empty()).map(field).collect()
}
