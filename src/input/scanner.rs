//! Reads one record after another, in a layout that is settled.

use super::csv::Row;
use super::feed::{Feed, Place, Stop};
use super::fields::{Values, csv_record, json_record, next_object};
use super::json::Object;
use super::layout::{Form, Layout};
use super::learn::Sample;
use super::learner::Learner;
use super::options::two_goals;
use super::pairing::text_record;
use super::pattern::Boards;
use crate::error::{Error, Result};
use crate::kernel::RecordFormat;
use crate::puzzle::Board;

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
    layout: Layout,
    /// Whole records can't take a shortcut if their fields are wanted.
    keeps_fields: bool,
    row: Row,
    object: Object,
    records: Learner,
    lines_in_pattern: u64,
    /// Those of them that stand before the first board, as labels do.
    lines_before_board: u64,
    shape: Option<RecordFormat>,
    values: Values,
}

impl Scanner {
    pub(crate) fn new(layout: &Layout, keeps_fields: bool) -> Self {
        Self {
            keeps_fields: keeps_fields && layout.names().is_some(),
            row: Row::new(if let Form::Csv { delimiter, .. } = layout.form {
                delimiter
            } else {
                b','
            }),
            object: Object::default(),
            records: Learner::default(),
            lines_in_pattern: 0,
            lines_before_board: 0,
            shape: None,
            values: Values::new(layout.lines.spec),
            layout: layout.clone(),
        }
    }

    pub(crate) fn fields(&self) -> Fields<'_> {
        match self.layout.form {
            Form::Text { .. } => Fields::None,
            Form::Csv { .. } => Fields::Csv(&self.row),
            Form::Json { .. } => Fields::Json(&self.object),
        }
    }

    /// What the records have looked like of late, if the kernel can take them.
    pub(crate) fn shape(&self) -> Option<&RecordFormat> {
        self.shape.as_ref()
    }

    /// Passes records that the kernel has answered.
    pub(crate) fn pass(&mut self, feed: &mut Feed<'_>, records: usize) {
        let stride = self.shape.as_ref().and_then(RecordFormat::fixed_len).unwrap_or(0);
        feed.skip(records * stride, records as u64 * self.lines_in_pattern);
        feed.commit();
        self.records.hit();
    }

    /// The next record, or `None` at the input's end.
    #[inline]
    pub(crate) fn next(&mut self, feed: &mut Feed<'_>) -> Result<Option<Pair>, Stop> {
        let found = match self.records.read(feed.rest()) {
            Some((boards, len)) => {
                feed.skip(len, self.lines_in_pattern);
                Ok(Some((boards, feed.mark.lines + self.lines_before_board)))
            }
            None => self.read_and_learn(feed),
        };
        if !matches!(found, Err(Stop::More)) {
            feed.commit();
        }
        let Some(((start, goal), lines)) = found? else { return Ok(None) };
        let goal = goal
            .or(self.layout.goal)
            .expect("a record without a goal is refused, unless the layout has one");
        Ok(Some(Pair { start, goal, lines }))
    }

    fn read_and_learn(&mut self, feed: &mut Feed<'_>) -> Result<Option<(Boards, u64)>, Stop> {
        let found = self.read(feed)?;
        let (bytes, lines) = (feed.since(feed.mark), feed.place.lines - feed.mark.lines);
        if let Some((boards, before)) = found.filter(|_| {
            !self.keeps_fields && self.layout.splits_at_lines() && bytes.ends_with(b"\n")
        }) {
            let (layout, mut prober) = (&self.layout, None);
            let mut probe = |bytes: &[u8]| {
                let mut feed = Feed::new(bytes, Place::default(), true);
                let found = prober
                    .get_or_insert_with(|| Self::new(layout, true))
                    .read(&mut feed)
                    .ok()??;
                feed.rest().is_empty().then_some(found.0)
            };
            if self.records.missed(bytes, boards, &mut probe) {
                (self.lines_in_pattern, self.lines_before_board) =
                    (lines, before - feed.mark.lines);
                self.shape = Sample { text: bytes, boards, fields: &[] }.learn(layout.goal, probe);
            }
        }
        Ok(found)
    }

    fn read(&mut self, feed: &mut Feed<'_>) -> Result<Option<(Boards, u64)>, Stop> {
        let lines = &self.layout.lines;
        let found = match &self.layout.form {
            &Form::Text { pairing, goal_first } => text_record(lines, feed, pairing, goal_first)?,
            Form::Csv { header, columns, .. } => loop {
                let Some(before) = self.row.read(feed, lines.encoding)? else { break None };
                match csv_record(&self.row, header.len(), columns, &mut self.values) {
                    Ok(boards) if !self.row.bytes_of(0).starts_with(b"# ") => {
                        break Some((boards, before));
                    }
                    Err(error) if !self.row.is_furniture(header) => {
                        return Err(error.below(before).into());
                    }
                    _ => feed.commit(),
                }
            },
            Form::Json { keys, columns } => match next_object(lines, feed, &mut self.object)? {
                Some(before) => {
                    let boards = json_record(&self.object, keys, columns, &mut self.values);
                    Some((boards.map_err(|error| error.below(before))?, before))
                }
                None => None,
            },
        };
        match (found, self.layout.goal) {
            (Some(((_, None), before)), None) => {
                Err(Error::input("the goal is missing").below(before).into())
            }
            (Some(((_, Some(_)), before)), Some(_)) => Err(two_goals().below(before).into()),
            _ => Ok(found),
        }
    }
}
