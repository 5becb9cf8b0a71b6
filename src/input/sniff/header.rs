//! Knows CSV and TSV by their header, and by the first row under it.

use super::first_record::first_good;
use crate::input::board::{Likeness, Reading, Role, names};
use crate::input::columns::{self, Columns};
use crate::input::csv::Row;
use crate::input::layout::{Form, Layout};
use crate::input::lookup;
use crate::input::options::ReadOptions;
use crate::input::skip;
use crate::input::table::Schema;
use crate::input::text::{Feed, LIMIT, Scan, Stop, attempt};

pub(super) const DELIMITERS: &[char] = &[',', ';', '\t', '|'];
/// Rows of units or of second names that may stand under a header.
const MOST_UNIT_ROWS: usize = 2;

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
            trials.push((Trial { options, names, row, lines }, after));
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

/// Whether these are nearly all small numbers.
fn is_grid_row(fields: &[String]) -> bool {
    let is_tile =
        |field: &&String| field.trim_matches([' ', '[', ']', '(', ')']).parse::<i8>().is_ok();
    fields.iter().filter(is_tile).count() + 1 >= fields.len().max(3)
}

/// A row on trial as a header.
struct Trial<'a> {
    options: &'a ReadOptions,
    names: Vec<String>,
    row: Row,
    /// The lines before the header.
    lines: u64,
}

impl Trial<'_> {
    fn start(&self, names: &[String]) -> Option<usize> {
        names.iter().position(|name| names_the_start(name, self.options))
    }

    /// Whether the names alone make this a header: the start's and the goal's, or pandas' numbers.
    fn is_certain(&self, names: &[String]) -> bool {
        let has_goal = names.iter().any(|name| names::of_column(name) == Some(Role::Goal));
        let is_all = has_goal || self.options.start_column.is_some();
        self.start(names).is_some() && is_all || names.iter().take(5).eq(["", "0", "1", "2", "3"])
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

    fn run(mut self, mut feed: Feed<'_>) -> Scan<Option<Layout>> {
        let (is_certain, mut body, mut units) = (self.is_certain(&self.names), feed, 0);
        if !self.may_be_header() {
            return Ok(None);
        }
        let values = loop {
            feed.commit();
            let values = match self.row.read(&mut feed) {
                Ok(Some(_)) if feed.mark.at <= LIMIT => self.row.to_vec(),
                Ok(None) if is_certain => break Vec::new(),
                Err(Stop::More) => return Err(Stop::More),
                Err(stop) if self.start(&self.names).is_some() => return Err(stop),
                _ => return Ok(None),
            };
            let is_comment = values[0].starts_with("# ") && !self.has_board(&values);
            if is_comment || values.iter().all(|value| skip::is_rule(value)) {
                continue;
            } else if !self.are_units(&values) {
                break values;
            } else if units == MOST_UNIT_ROWS || !is_certain && self.is_certain(&values) {
                return Ok(None);
            }
            (body, units) = (feed, units + 1);
        };
        let width = self.names.len();
        let is_as_wide = values.len() >= width && self.row.check_width(width).is_ok();
        let columns = match columns::choose(&self.names, &values, self.options) {
            Ok(Some(columns)) if self.fits(&values, &columns, is_as_wide) => columns,
            Err(error) if is_certain || is_as_wide => return Err(error.below(self.lines).into()),
            _ => return Ok(None),
        };
        if width == 1 && self.is_a_label(&values[0], feed)? {
            return Ok(None);
        }
        let (table, mut row) = (Schema::new(self.options.spec, self.names, columns), self.row);
        let first = first_good(&mut { body }, self.options, |feed| table.next_row(&mut row, feed))?;
        let form = Form::Csv { table: table.like(first), delimiter: row.delimiter };
        Ok(Some(Layout::new(form, body.place)))
    }

    /// Whether a row holds units or second names, and is no record that lacks its boards.
    fn are_units(&self, values: &[String]) -> bool {
        let is_value =
            |text: &String| text.contains(char::is_numeric) || skip::is_missing_value(text);
        let is_id =
            |at: usize| at == 0 || self.names.get(at).is_some_and(|name| names::is_id(name));
        let has_id =
            (0..values.len()).any(|at| is_id(at) && values[at].starts_with(char::is_alphabetic));
        let start = self.start(&self.names).and_then(|at| values.get(at));
        let lacks_start = has_id && start.is_some_and(|start| start.trim().is_empty());
        self.names.len() > 1 && !lacks_start && !values.iter().any(is_value)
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
