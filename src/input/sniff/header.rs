//! Knows CSV and TSV by their header, and by the first row under it.

use super::first_record::first_good;
use crate::input::board::{Likeness, Reading, Role, names, number};
use crate::input::columns::{self, Columns};
use crate::input::csv::Row;
use crate::input::layout::{Form, Layout};
use crate::input::lookup;
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::skip::{self, Skip};
use crate::input::table::Schema;
use crate::input::text::{Feed, LIMIT, Scan, Stop, attempt};
use crate::puzzle::Board;

pub(super) const DELIMITERS: &[char] = &[',', ';', '\t', '|'];
/// Rows of units or of second names that may stand under a header.
const MOST_UNIT_ROWS: usize = 2;
/// The first rows, which are searched for labels.
const MOST_LABELLED_ROWS: usize = 20;

/// A table whose header is the next row.
pub(super) fn sniff(
    feed: Feed<'_>,
    delimiters: &[char],
    options: &ReadOptions,
) -> Scan<Option<Layout>> {
    let (line, mut trials) = ({ feed }.line()?.unwrap_or_default(), Vec::new());
    for &delimiter in delimiters {
        let (mut row, mut after) = (Row::new(delimiter as u8), feed);
        // A quoted name that runs over the line's end may hide the delimiter.
        let is_there = line.contains([delimiter, '"']) || delimiter == delimiters[0];
        if is_there && attempt(row.read(&mut after))?.is_some() {
            let (names, lines) = (row.to_vec(), feed.place.lines);
            let is_ruled_off = is_ruled_off(&row, after, options)?;
            trials.push((Trial { options, names, row, lines, is_ruled_off }, after));
        }
    }
    // The delimiter that shows the start's name goes first, and then the one that gives most names.
    trials.sort_by_key(|(trial, _)| (trial.start(&trial.names).is_some(), trial.names.len()));
    trials.into_iter().rev().find_map(|(trial, after)| trial.run(after).transpose()).transpose()
}

pub(super) fn names_the_start(name: &str, options: &ReadOptions) -> bool {
    match &options.start_column {
        Some(wanted) => matches!(lookup::find_column([name].iter(), wanted), Ok(Some(_))),
        None => names::of_column(name) == Some(Role::Start),
    }
}

/// `my start,my goal` is the header, and what stood over it a title.
fn mention_both_roles(names: &[String]) -> bool {
    let is_mentioned = |role| names.iter().any(|name| names::mention(name) == Some(role));
    is_mentioned(Role::Start) && is_mentioned(Role::Goal)
}

/// Whether these are nearly all small numbers.
fn is_grid_row(fields: &[String]) -> bool {
    let is_tile =
        |field: &&String| field.trim_matches([' ', '[', ']', '(', ')']).parse::<i8>().is_ok();
    fields.iter().filter(is_tile).count() + 1 >= fields.len().max(3)
}

/// Whether these names are `0, 1, 2, …` or `1, 2, 3, …`, which read as a board too.
fn count_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<_> = names.map(|name| number(name.trim())).collect();
    let Some(&Some(first @ 0..=1)) = numbers.first() else { return false };
    numbers.len() >= 4 && numbers.into_iter().zip(first..).all(|(number, due)| number == Some(due))
}

/// `id,0,1,2,3,…`, and pandas' `,0,1,2,3,…`.
fn numbers_after_an_id(names: &[String]) -> bool {
    let [first, others @ ..] = names else { return false };
    let numbers =
        others.iter().map(String::as_str).take_while(|name| !name.contains(char::is_alphabetic));
    let is_id = names::is_id(first) && !first.contains(char::is_numeric);
    is_id && count_up(numbers) || names.iter().take(5).eq(["", "0", "1", "2", "3"])
}

/// Whether a line that is read as a board of so many cells could be a header of numbers.
pub(super) fn numbers_columns(line: &str, cells: usize) -> bool {
    let names =
        line.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|name| !name.is_empty());
    !line.contains('/') && names.clone().count() == cells && count_up(names)
}

/// Whether Markdown's rule makes a header of a row of numbers. A board must follow, since the top row
/// of a drawn grid has a rule under it too.
fn is_ruled_off(row: &Row, mut after: Feed<'_>, options: &ReadOptions) -> Scan<bool> {
    if row.delimiter != b'|' || !count_up(row.fields()) {
        return Ok(false);
    }
    let rule = after.line()?.unwrap_or_default();
    let is_rule = rule.contains('-') && rule.chars().all(|c| "|-: ".contains(c));
    Ok(is_rule && after.line()?.is_some_and(|next| options.read(&next).cells() == Some(row.len())))
}

/// A row on trial as a header.
struct Trial<'a> {
    options: &'a ReadOptions,
    names: Vec<String>,
    row: Row,
    /// The lines before the header.
    lines: u64,
    is_ruled_off: bool,
}

impl Trial<'_> {
    fn start(&self, names: &[String]) -> Option<usize> {
        names.iter().position(|name| names_the_start(name, self.options))
    }

    /// Whether the names alone make this a header: the start's and the goal's, or pandas' numbers.
    fn is_certain(&self, names: &[String]) -> bool {
        let has_goal = names.iter().any(|name| names::of_column(name) == Some(Role::Goal));
        let is_all = has_goal || self.options.start_column.is_some();
        self.start(names).is_some() && is_all || self.is_ruled_off || numbers_after_an_id(names)
    }

    /// The goal in a header such as `id,start,,Goal:,123456780`, and the place of its label.
    fn goal_beside(&self, values: &[String]) -> Option<(usize, Board)> {
        self.names.windows(2).enumerate().find_map(|(at, pair)| {
            let is_label = names::of_column(&pair[0]) == Some(Role::Goal)
                && values.get(at).is_none_or(|under| under.trim().is_empty());
            Some((at, is_label.then(|| self.options.read(&pair[1]).board().ok())??))
        })
    }

    /// Whether rows such as `start,…` and `goal,…` are labelled boards, and no records. Among other
    /// rows, one that is named `goal` and has the default goal may well be a test case.
    fn has_roles_in_rows(&mut self, mut body: Feed<'_>, table: &Schema) -> Scan<bool> {
        let (mut starts, mut others, mut goals) = (0, 0, Vec::new());
        for _ in 0..MOST_LABELLED_ROWS {
            let Some(Some(entry)) = attempt(table.next_row(&mut self.row, &mut body))? else {
                break;
            };
            let label = |field| names::role(&[field]).and(names::mention(field));
            match self.row.fields().find_map(label) {
                Some(Role::Goal) => goals.push(entry.start),
                Some(Role::Start) => starts += 1,
                // Only a row with a label waits for the next, on an open pipe.
                None => (others, body) = (others + 1, body.cut_short()),
            }
        }
        let is_unusual = goals.iter().any(|goal| *goal != Board::ordered(goal.size()));
        let are_pairs = starts > 0 && !goals.is_empty() && (others == 0 || is_unusual);
        Ok(are_pairs || is_unusual && goals.len() == 1 && others > 0)
    }

    fn has_board(&self, fields: &[String]) -> bool {
        fields.iter().any(|field| self.options.read(field).likeness() > Likeness::None)
    }

    /// A header has no board. Unless it names the start, it has no number for a name either.
    fn may_be_header(&self) -> bool {
        let (names, is_named) = (&self.names, self.start(&self.names).is_some());
        let is_data = |name: &String| !skip::is_rule(name) && !name.contains(char::is_alphabetic);
        let is_board = |name: &String| self.options.read(name).likeness() >= Likeness::OneSlip;
        let is_record = || self.options.read(&self.row.written).cells().is_some();
        match &names[..] {
            [only] => is_named && !self.options.pairs && !only.contains([':', '#']),
            // In `Start, 12345678., Goal, 123.46758` the names are labels.
            _ if self.is_certain(names) => {
                !self.start(names).and_then(|at| names.get(at + 1)).is_some_and(is_board)
            }
            _ if names.iter().any(is_board) || !is_named && self.has_board(names) => false,
            [first, ..] if first.starts_with("# ") => false,
            _ => (!names.iter().any(is_data) || is_named && !is_grid_row(names)) && !is_record(),
        }
    }

    /// The first row that is no rule, comment or units, unless what follows is no table. The `body`
    /// begins after the units.
    fn first_row<'f>(
        &mut self,
        feed: &mut Feed<'f>,
        body: &mut Feed<'f>,
    ) -> Scan<Option<Vec<String>>> {
        let (is_certain, mut units) = (self.is_certain(&self.names), 0);
        loop {
            feed.commit();
            let (lines, values) = match self.row.read(feed) {
                Ok(Some(lines)) if feed.mark.at <= LIMIT => (lines, self.row.to_vec()),
                Ok(None) if is_certain => return Ok(Some(Vec::new())),
                Err(Stop::More) => return Err(Stop::More),
                Err(stop) if self.start(&self.names).is_some() => return Err(stop),
                _ => return Ok(None),
            };
            let is_comment = values[0].starts_with("# ") && !self.has_board(&values);
            let is_better_header = || self.is_certain(&values) || mention_both_roles(&values);
            if is_comment || values.iter().all(|value| skip::is_rule(value)) {
                continue;
            } else if !skip::are_units(&values, &self.names, self.start(&self.names)) {
                return Ok(Some(values));
            } else if units == MOST_UNIT_ROWS || !is_certain && is_better_header() {
                return Ok(None);
            }
            Skip::Noted.count(&mut feed.place, lines);
            (*body, units) = (*feed, units + 1);
        }
    }

    fn run(mut self, mut feed: Feed<'_>) -> Scan<Option<Layout>> {
        let (is_certain, mut body) = (self.is_certain(&self.names), feed);
        if !self.may_be_header() {
            return Ok(None);
        }
        let Some(values) = self.first_row(&mut feed, &mut body)? else { return Ok(None) };
        let width = self.names.len();
        let is_as_wide = values.len() >= width && self.row.check_width(width).is_ok();
        let (mut options, mut names) = (self.options.clone(), self.names.clone());
        let goal = self.goal_beside(&values).filter(|_| is_certain);
        if let Some((at, goal)) = goal {
            if options.has_goal() {
                return Err(record::two_goals().below(self.lines).into());
            }
            options = options.goal(goal).size(goal.size());
            names[at].clear();
        }
        let columns = match columns::choose(&names, &values, &options) {
            Ok(Some(columns)) if self.fits(&values, &columns, is_as_wide) => columns,
            Err(error) if is_certain || is_as_wide => return Err(error.below(self.lines).into()),
            _ => return Ok(None),
        };
        if width == 1 && self.is_a_label(&values[0], feed)? {
            return Ok(None);
        }
        let table = Schema::new(options.spec, self.names.clone(), columns);
        if !table.has_goals
            && !options.has_goal()
            && !options.expects_table
            && options.start_column.is_none()
            && self.has_roles_in_rows(body, &table)?
        {
            return Ok(None);
        }
        let first =
            first_good(&mut { body }, &options, |feed| table.next_row(&mut self.row, feed))?;
        skip::header(&self.names.join(" "), options.spec).count(&mut body.place, self.lines);
        let form = Form::Csv { table: table.like(first), delimiter: self.row.delimiter };
        Ok(Some(Layout { goal: goal.map(|(_, goal)| goal), ..Layout::new(form, body.place) }))
    }

    /// Whether the first row bears the header out. A title over free text may name the start too.
    fn fits(&self, values: &[String], columns: &Columns, is_as_wide: bool) -> bool {
        let [start] = columns.start[..] else { return true };
        let is_nameless = |name: &String| skip::is_rule(name) || skip::is_missing_value(name);
        let lacks_a_name = columns.of_boards().flatten().any(|&at| is_nameless(&self.names[at]));
        let has_fields = values.len() > 1 && self.names.len() > 1 || self.options.expects_table;
        let longest = if columns.note.is_some() { self.names.len() } else { usize::MAX };
        let reaches_start =
            (start + 1..=longest).contains(&values.len()) || self.is_certain(&self.names);
        let has_board = self.has_board(values);
        let is_record = is_as_wide && (has_board || !is_grid_row(values))
            || has_board && has_fields && reaches_start;
        values.is_empty() || is_record && !(lacks_a_name && columns.note.is_some())
    }

    /// One name is a label, unless a board is under it, and neither words nor more of a grid come next.
    fn is_a_label(&mut self, first: &str, mut feed: Feed<'_>) -> Scan<bool> {
        let first = self.options.read(first);
        if !first.is_like_a_board() && !skip::is_missing_value(&first.text) {
            return Ok(true);
        }
        let cells = first.cells().map_or(i64::MAX, |cells| cells as i64);
        while let Some(line) = feed.line()? {
            if !skip::is_rule(&line) {
                let next = Reading::of(&line, self.options.spec);
                let is_row =
                    !next.is_like_a_board() && next.row.tiles.iter().any(|&tile| tile > cells);
                return Ok(is_row || next.has_words && !skip::is_missing_value(&line));
            }
        }
        Ok(false)
    }
}
