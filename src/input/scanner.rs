//! Reads one record after another, in a layout that is settled.

use std::borrow::Cow;
use std::ops::Range;

use super::boards::{self, Spec};
use super::columns::Columns;
use super::csv::Row;
use super::feed::{Feed, Place, Stop};
use super::json::{self, Object};
use super::layout::{Form, Layout, Pairing};
use super::lines::{Framing, Group, Lines};
use super::names::{self, Role};
use super::options::{self, goal_board, record, two_goals};
use super::pattern::{Boards, Learner};
use super::{text, tokens};
use crate::error::{Error, Result, excerpt};
use crate::kernel::Template;
use crate::puzzle::{Board, Size};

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
    template: Option<Template>,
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
            template: None,
            values: Values {
                spec: layout.lines.spec,
                starts: Learner::default(),
                goals: Learner::default(),
            },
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
    pub(crate) fn template(&self) -> Option<&Template> {
        self.template.as_ref()
    }

    /// Passes records that the kernel has answered.
    pub(crate) fn pass(&mut self, feed: &mut Feed<'_>, records: usize) {
        let stride = self.template.as_ref().map_or(0, |template| template.stride);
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
            let probe = |bytes: &[u8]| {
                let mut feed = Feed::new(bytes, Place::default(), true);
                let found = prober
                    .get_or_insert_with(|| Self::new(layout, true))
                    .read(&mut feed)
                    .ok()??;
                feed.rest().is_empty().then_some(found.0)
            };
            if self.records.missed(bytes, boards, probe) {
                (self.lines_in_pattern, self.lines_before_board) =
                    (lines, before - feed.mark.lines);
                self.template =
                    self.records.pattern.as_ref().and_then(|pattern| pattern.template(layout.goal));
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
                    Ok(boards) if !self.row.get(0).starts_with("# ") => {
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

fn text_record(
    lines: &Lines,
    feed: &mut Feed<'_>,
    pairing: Pairing,
    goal_first: bool,
) -> Result<Option<(Boards, u64)>, Stop> {
    let mut group = match lines.group(feed, true) {
        Ok(None) => return Ok(None),
        Ok(Some(group)) => group,
        // A bad start takes its goal with it, or every later pair would shift.
        Err(Stop::Bad(error)) if pairing == Pairing::TwoByTwo => {
            return Err(if let Err(Stop::More) = lines.group(feed, false) {
                Stop::More
            } else {
                Stop::Bad(error)
            });
        }
        Err(stop) => return Err(stop),
    };
    let fault =
        |group: &Group, error: Error| Stop::Bad(error.showing(&group.text).below(group.lines));
    let unexpected_pair = |group: &Group| {
        fault(group, Error::input("two boards on a line, where the first record has one"))
    };
    match (pairing, &group.boards[..]) {
        (Pairing::OnOneLine, [_]) => {
            return Err(fault(
                &group,
                Error::input("one board, where the first record has a start and a goal"),
            ));
        }
        (Pairing::Starts, [only]) if only.role == Some(Role::Goal) => {
            return Err(fault(&group, two_goals()));
        }
        (Pairing::Starts, [_, _]) => return Err(fault(&group, two_goals())),
        (Pairing::TwoByTwo, [_, _]) => return Err(unexpected_pair(&group)),
        (Pairing::TwoByTwo, _) => match lines.group(feed, false)? {
            Some(second) if second.boards.len() == 1 => group.boards.extend(second.boards),
            Some(second) => return Err(unexpected_pair(&second)),
            None => {
                return Err(fault(
                    &group,
                    Error::input("this board is left over, with no goal after it"),
                ));
            }
        },
        _ => {}
    }
    match record(&group.boards, goal_first) {
        Ok(boards) => Ok(Some((boards, group.lines))),
        // Labels that are out of step stay so.
        Err(error) if pairing == Pairing::TwoByTwo => Err(Stop::Fatal(error.below(group.lines))),
        Err(error) => Err(fault(&group, error)),
    }
}

pub(super) fn csv_record(
    row: &Row,
    width: usize,
    columns: &Columns,
    values: &mut Values,
) -> Result<Boards> {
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
    if let Some((boards, _)) = learner.read(text.as_bytes()).filter(|&(_, len)| len == text.len()) {
        return Ok(boards);
    }
    let boards = read(text)?;
    learner.missed(text.as_bytes(), boards, |probe| read(str::from_utf8(probe).ok()?).ok());
    Ok(boards)
}
