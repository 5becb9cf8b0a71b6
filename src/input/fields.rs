//! From CSV rows and JSON objects to records.

use std::borrow::Cow;
use std::ops::Range;

use super::boards::{self, Spec};
use super::columns::Columns;
use super::csv::Row;
use super::feed::{Feed, Stop};
use super::json::{self, Object};
use super::learner::Learner;
use super::lines::{Framing, Lines};
use super::names::{self, Role};
use super::options::{self, goal_board, record};
use super::pattern::Boards;
use super::{text, tokens};
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Size;

pub(super) fn csv_record(
    row: &Row,
    width: usize,
    columns: &Columns,
    values: &mut Values,
) -> Result<Boards> {
    if row.len() == width
        && columns.start.len() == 1
        && let Some(boards) = values.read_known(row, columns)
    {
        return Ok(boards);
    }
    if row.fields().skip(width).any(|extra| !extra.trim().is_empty()) {
        let cause = format!(
            "the row has {} fields, and the header {width}; put quotes around a field with commas",
            row.len()
        );
        return Err(Error::input(cause).showing(&row.join(&(0..row.len()))));
    }
    values.read(
        &row.join(&columns.start),
        columns.goal.as_ref().map(|span| row.join(span)).as_deref(),
    )
}

/// Parses the next object, and gives the number of lines before it.
pub(super) fn next_object(
    lines: &Lines,
    feed: &mut Feed<'_>,
    object: &mut Object,
) -> Result<Option<u64>, Stop> {
    loop {
        let before = feed.place.lines;
        let found = match lines.framing {
            Framing::Lines => feed.line()?.map(|line| (line, before)),
            framing => json::next_value(feed, framing)?,
        };
        let Some((bytes, before)) = found else { return Ok(None) };
        let text = text::decode(lines.encoding, bytes);
        let text = text.trim_start_matches(['\u{feff}', '\x1e', ' ', '\t']);
        let is_remark = || {
            let has_board =
                boards::look_like_a_board(&tokens::split(text).cells, Size::THREE_BY_THREE);
            text.starts_with('#')
                || text.starts_with("//")
                || !has_board && !text.contains(['{', '}', '[', '"'])
        };
        if text.starts_with('{') || lines.framing != Framing::Lines || !is_remark() {
            return object
                .parse(text)
                .map(|()| Some(before))
                .map_err(|error| error.below(before).into());
        }
        feed.commit();
    }
}

/// `columns` are places among `keys`, which the first record had.
pub(super) fn json_record(
    object: &Object,
    keys: &[String],
    columns: &Columns,
    values: &mut Values,
) -> Result<Boards> {
    let value = |name: &String| -> Result<Cow<'_, str>> {
        let raw = object
            .get(name)
            .ok_or_else(|| Error::input(format!("the record has no key {}", excerpt(name))))?;
        Ok(json::board_text(raw))
    };
    let text = |span: &Range<usize>| match &keys[span.clone()] {
        [only] => value(only),
        cells => {
            Ok(format!("[{}]", cells.iter().map(value).collect::<Result<Vec<_>>>()?.join(","))
                .into())
        }
    };
    if columns.goal.is_none() {
        let is_new = |key: &str| !keys.iter().any(|known| *known == json::value_text(key));
        if let Some((key, _)) =
            object.members().find(|(key, _)| is_new(key) && names::role(&[key]) == Some(Role::Goal))
        {
            return Err(Error::input(format!(
                "this record has the key {key}, and the first record had no goal"
            )));
        }
    }
    values.read(&text(&columns.start)?, columns.goal.as_ref().map(text).transpose()?.as_deref())
}

/// Reads the boards in CSV cells and JSON values.
pub(super) struct Values {
    spec: Spec,
    starts: Learner,
    goals: Learner,
}

impl Values {
    pub(super) fn new(spec: Spec) -> Self {
        Self { spec, starts: Learner::default(), goals: Learner::default() }
    }

    /// A row whose boards have a column each, and look as the last ones did.
    #[inline]
    fn read_known(&mut self, row: &Row, columns: &Columns) -> Option<Boards> {
        match (self.starts.read_whole(row.bytes_of(columns.start.start))?, &columns.goal) {
            (boards, None) => Some(boards),
            ((start, None), Some(goal)) if goal.len() == 1 => {
                Some((start, Some(self.goals.read_whole(row.bytes_of(goal.start))?.0)))
            }
            _ => None,
        }
    }

    fn read(&mut self, start: &str, goal: Option<&str>) -> Result<Boards> {
        let spec = self.spec;
        let read_start = |text: &str| match &boards::read(&text::normalize(text), spec)?[..] {
            // A list of two could as well be two starts.
            [first, second] if text.starts_with('[') && first.role.or(second.role).is_none() => {
                Err(options::one_too_many(text))
            }
            boards => record(boards, false),
        };
        let read_goal = |text: &str| Ok((goal_board(&text::normalize(text), spec)?, None));
        let boards = through(&mut self.starts, start, read_start)
            .map_err(|error| error.about("the start"))?;
        let Some(goal) = goal else { return Ok(boards) };
        if boards.1.is_some() {
            return Err(options::one_too_many(start).about("the start"));
        }
        let (goal, _) =
            through(&mut self.goals, goal, read_goal).map_err(|error| error.about("the goal"))?;
        Ok((boards.0, Some(goal)))
    }
}

#[inline]
fn through(
    learner: &mut Learner,
    text: &str,
    read: impl Fn(&str) -> Result<Boards>,
) -> Result<Boards> {
    if let Some(boards) = learner.read_whole(text.as_bytes()) {
        return Ok(boards);
    }
    let boards = read(text)?;
    learner.missed(text.as_bytes(), boards, |probe| read(str::from_utf8(probe).ok()?).ok());
    Ok(boards)
}
