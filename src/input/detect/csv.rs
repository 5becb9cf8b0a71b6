//! Knows CSV, TSV and Markdown tables by their header, and by the first row under it.
//!
//! Any title with a comma could be a header. So a line is one only if its names are *certain*, as
//! `start,goal` are, or if the row under it has boards where those names would have them.

use super::table_layout;
use crate::error::Error;
use crate::input::board::{Likeness, number};
use crate::input::layout::{InputForm, Layout};
use crate::input::names::{self, Role};
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::skip::{self, Skip};
use crate::input::table::columns::{self, Columns};
use crate::input::table::csv::CsvRow;
use crate::input::table::{Schema, lookup};
use crate::input::text::{Feed, LIMIT, ReadResult, Stop, attempt};
use crate::puzzle::Board;
use crate::remedy::Remedy;

/// So many rows without a board may come before the one that shows what the columns hold.
const MOST_BAD_ROWS: usize = 20;
/// So many rows are searched for labels.
const MOST_LABELLED_ROWS: usize = 20;
/// A label's end or a bracket introduces a board, and never a header.
const INTRODUCERS: [char; 5] = [':', '=', '[', '(', '{'];

/// The table whose header is the next row, with one of these delimiters.
pub(super) fn table(
    feed: Feed<'_>,
    delimiters: &[char],
    options: &ReadOptions,
) -> ReadResult<Option<Layout>> {
    let line = { feed }.line()?.unwrap_or_default();
    let mut headers = Vec::new();
    for &delimiter in delimiters {
        // A quoted name that runs over the line's end may hide the delimiter.
        if line.contains([delimiter, '"']) || delimiter == delimiters[0] {
            headers.extend(CsvHeader::read(feed, delimiter as u8, options)?);
        }
    }
    // The delimiter that shows the start's name goes first, and then the one that gives most names.
    headers.sort_by_key(|header| (header.start.is_some(), header.names.len()));
    for header in headers.into_iter().rev() {
        if let Some(layout) = header.layout()? {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

pub(super) fn names_the_start(name: &str, options: &ReadOptions) -> bool {
    match &options.start_column {
        Some(wanted) => matches!(lookup::find_column([name].iter(), wanted), Ok(Some(_))),
        None => names::of_column(name) == Some(Role::Start),
    }
}

/// Whether a line that is read as a board of so many cells could be a header of numbers.
///
/// Its numbers are fields side by side, so neither `[0,1,…,8]` nor `0 1 2; 3 4 5; 6 7 8` is one.
/// Columns of any name may stand beside them, as in `name,0,1,…,8,time (s)`.
pub(super) fn may_number_columns(line: &str, cells: usize) -> bool {
    let Some(separator) = repeated_separator(line, cells - 1) else { return false };
    let is_padding = |c| !is_of_a_name(c) && !INTRODUCERS.contains(&c);
    let fields = line.split(separator).map(|field| field.trim_matches(is_padding));
    let fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();

    let is_number =
        |field: &&str| field.contains(char::is_numeric) && !field.contains(char::is_alphabetic);
    let Some(first) = fields.iter().position(is_number) else { return false };
    let (before, rest) = fields.split_at(first);
    let Some((numbers, after)) = rest.split_at_checked(cells) else { return false };

    // Words may follow the last number, as `\\ \hline` does in LaTeX.
    let numbers = numbers.iter().map(|field| field.trim_end_matches(|c: char| !c.is_numeric()));
    let is_introduced = before.last().is_some_and(|name| name.ends_with(INTRODUCERS));
    !is_introduced && count_up(numbers) && !after.iter().any(is_number)
}

/// What stands between the words or numbers of a line, if it is the same so many times in a row.
fn repeated_separator(line: &str, times: usize) -> Option<&str> {
    let gaps = line.split(is_of_a_name).filter(|gap| !gap.is_empty());
    let gaps: Vec<_> = gaps.map(|gap| gap.trim_matches([' ', '"'])).collect();
    let separator = gaps.chunk_by(PartialEq::eq).find(|run| run.len() >= times)?[0];
    Some(if separator.is_empty() { " " } else { separator })
}

fn is_of_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '.'
}

pub(super) fn board_or_header() -> Error {
    Error::input("this row could be a board, or number the columns: give ")
        .remedy(Remedy::Header(false), " if it is a board, or ")
        .remedy(Remedy::Header(true), " if it is a header")
}

/// Whether these names are `0, 1, 2, …` or `1, 2, 3, …`, which read as a board too.
fn count_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<_> = names.map(|name| number(name.trim())).collect();
    let Some(&Some(first @ 0..=1)) = numbers.first() else { return false };
    numbers.len() >= 4 && numbers.into_iter().zip(first..).all(|(number, due)| number == Some(due))
}

/// Whether these names are a header whatever follows. They name the start and the goal, or number
/// the cells after an id, as `id,0,1,2,3,…` and pandas' `,0,1,2,3,…` do.
fn are_certain(names: &[String], options: &ReadOptions) -> bool {
    let [first, others @ ..] = names else { return false };
    let has_start = names.iter().any(|name| names_the_start(name, options));
    let has_goal = names.iter().any(|name| names::of_column(name) == Some(Role::Goal));
    let has_id = names::is_id(first) && !first.contains(char::is_numeric);
    let after_id = others.iter().take_while(|name| !name.contains(char::is_alphabetic));
    let numbers = names.iter().filter(|name| number(name.trim()).is_some());
    has_start && (has_goal || options.start_column.is_some())
        || has_id && count_up(after_id.map(String::as_str))
        || names.iter().take(5).eq(["", "0", "1", "2", "3"])
        || options.header == Some(true) && count_up(numbers.map(String::as_str))
}

/// Whether Markdown's rule makes a header of a row of numbers. A board must follow, since the top row
/// of a drawn grid has a rule under it too.
fn is_ruled_off(row: &CsvRow, mut after: Feed<'_>, options: &ReadOptions) -> ReadResult<bool> {
    if row.delimiter != b'|' || !count_up(row.fields()) {
        return Ok(false);
    }
    let rule = after.line()?.unwrap_or_default();
    let is_rule = rule.contains('-') && rule.chars().all(|c| "|-: ".contains(c));
    let is_board = |line: &str| options.read(line).cell_count() == Some(row.len());
    Ok(is_rule && after.line()?.is_some_and(|next| is_board(&next)))
}

/// Prose has a space after each comma, and CSV seldom does.
fn is_prose(fields: &[String]) -> bool {
    fields.iter().skip(1).all(|field| field.starts_with(' '))
}

/// Whether these are nearly all small numbers.
fn is_grid_row(fields: &[String]) -> bool {
    let is_tile =
        |field: &&String| field.trim_matches([' ', '[', ']', '(', ')']).parse::<i8>().is_ok();
    fields.iter().filter(is_tile).count() + 1 >= fields.len().max(3)
}

/// A row that is tried as a header.
struct CsvHeader<'o, 'a> {
    options: &'o ReadOptions,
    row: CsvRow,
    names: Vec<String>,
    /// The index of the first name that is a start's.
    start: Option<usize>,
    is_certain: bool,
    /// The number of lines before it.
    lines: u64,
    /// The feed after it.
    body: Feed<'a>,
}

impl<'o, 'a> CsvHeader<'o, 'a> {
    fn read(feed: Feed<'a>, delimiter: u8, options: &'o ReadOptions) -> ReadResult<Option<Self>> {
        let mut row = CsvRow::new(delimiter);
        let mut body = feed;
        if attempt(row.read(&mut body))?.is_none() {
            return Ok(None);
        }
        let names = row.to_vec();
        let start = names.iter().position(|name| names_the_start(name, options));
        let is_certain = is_ruled_off(&row, body, options)? || are_certain(&names, options);
        Ok(Some(Self { options, row, names, start, is_certain, lines: feed.place.lines, body }))
    }

    /// The table's layout, if this is its header.
    fn layout(self) -> ReadResult<Option<Layout>> {
        if !self.may_be_header() {
            return Ok(None);
        }
        let mut feed = self.body;
        let mut row = CsvRow::new(self.row.delimiter);
        let Some(values) = self.first_values(&mut row, &mut feed)? else { return Ok(None) };
        let width = self.names.len();
        let is_as_wide = values.len() >= width && row.check_width(width).is_ok();

        let mut options = self.options.clone();
        let mut names = self.names.clone();
        let goal = self.goal_beside(&values);
        if let Some((label, goal)) = goal {
            if options.has_goal() {
                return Err(record::two_goals().below(self.lines).into());
            }
            options = options.goal(goal).size(goal.size());
            names[label].clear();
        }
        let columns = match columns::choose(&names, &values, &options) {
            Ok(Some(columns)) if self.is_borne_out(&values, &columns, is_as_wide) => columns,
            Err(error) if self.is_certain || is_as_wide => {
                return Err(error.below(self.lines).into());
            }
            _ => return Ok(None),
        };
        let table = Schema::new(options.spec, self.names.clone(), columns);
        let is_label = width == 1 && self.is_a_label(&values[0], feed)?;
        if is_label || has_labelled_rows(&table, &mut row, self.body, &options)? {
            return Ok(None);
        }

        let mut body = self.body;
        Skip::of_header(&self.names.join(" "), options.spec).count(&mut body.place, self.lines);
        let layout =
            table_layout(InputForm::Csv { table, delimiter: row.delimiter }, body, &options)?;
        Ok(Some(Layout { goal: goal.map(|(_, goal)| goal), ..layout }))
    }

    fn has_board(&self, fields: &[String]) -> bool {
        fields.iter().any(|field| self.options.read(field).likeness() > Likeness::None)
    }

    /// A header has no board. Unless it names the start, it has no number for a name either.
    fn may_be_header(&self) -> bool {
        let names = &self.names;
        let names_start = self.start.is_some();
        let is_board = |name: &String| self.options.read(name).is_meant_as_board();
        if let [only] = &names[..] {
            return names_start && !self.options.wants_pairs() && !only.contains([':', '#']);
        } else if self.is_certain {
            // In `Start, 12345678., Goal, 123.46758` the names are labels.
            return !self.start.and_then(|at| names.get(at + 1)).is_some_and(is_board);
        }
        let has_boards = names.iter().any(is_board) || !names_start && self.has_board(names);
        let is_comment = names.first().is_some_and(|first| {
            first.starts_with("# ") || first.starts_with("//") && !names_start
        });
        let is_number = |name: &String| !skip::is_rule(name) && !name.contains(char::is_alphabetic);
        let is_data = names.iter().any(is_number) && (!names_start || is_grid_row(names));
        !has_boards && !is_comment && !is_data && !self.options.read(&self.row.written).has_boards()
    }

    /// The first row that shows what the columns hold, unless what follows is no table. The rows
    /// before it that have no board are left for the scanner to refuse.
    fn first_values(
        &self,
        row: &mut CsvRow,
        feed: &mut Feed<'_>,
    ) -> ReadResult<Option<Vec<String>>> {
        let mut bad_rows = Vec::new();
        while bad_rows.len() < MOST_BAD_ROWS {
            feed.commit();
            let values = match row.read(feed) {
                Ok(Some(_)) if feed.mark.at <= LIMIT => row.to_vec(),
                Ok(None) if self.is_certain && bad_rows.is_empty() => return Ok(Some(Vec::new())),
                Err(Stop::More) => return Err(Stop::More),
                Err(stop) if self.start.is_some() => return Err(stop),
                _ => break,
            };
            let has_board_field = self.has_board(&values);
            let is_comment = values[0].starts_with("# ") && !has_board_field;
            if is_comment || values.iter().all(|value| skip::is_rule(value)) {
                continue;
            }
            let has_board = has_board_field || self.has_board(&[values.join(",")]);
            if has_board || self.names.len() == 1 || is_grid_row(&values) {
                return Ok(Some(values));
            } else if self.is_title_over(&values) {
                return Ok(None);
            }
            bad_rows.push(values);
        }
        Ok(bad_rows.into_iter().next())
    }

    /// `Homework, week 2` is a title if the `next` row is a better header, or has another width.
    fn is_title_over(&self, next: &[String]) -> bool {
        let mentions = |role| next.iter().any(|name| names::mention(name) == Some(role));
        if self.is_certain {
            return false;
        } else if are_certain(next, self.options) || mentions(Role::Start) && mentions(Role::Goal) {
            return true;
        }
        let next_names_start = next.iter().any(|name| names_the_start(name, self.options));
        let is_prose_over_csv = is_prose(&self.names) && !is_prose(next);
        self.start.is_none()
            && (next_names_start || is_prose_over_csv || next.len() != self.names.len())
    }

    /// The goal in a header such as `id,start,,Goal:,123456780`, and the index of its label.
    fn goal_beside(&self, values: &[String]) -> Option<(usize, Board)> {
        let is_label = |&at: &usize| {
            let has_nothing_under = values.get(at).is_none_or(|under| under.trim().is_empty());
            has_nothing_under && names::of_column(&self.names[at]) == Some(Role::Goal)
        };
        let mut labels = (0..self.names.len()).filter(|at| self.is_certain && is_label(at));
        labels.find_map(|at| Some((at, self.options.board(self.names.get(at + 1)?).ok()?)))
    }

    /// Whether the first row bears the header out. A title over free text may name the start too.
    fn is_borne_out(&self, values: &[String], columns: &Columns, is_as_wide: bool) -> bool {
        let [start] = columns.start.indices[..] else { return true };
        if values.is_empty() {
            return true;
        }
        let is_chosen_by_value = columns.note.is_some();
        let is_nameless = |name: &str| skip::is_rule(name) || skip::is_missing_value(name);
        if is_chosen_by_value && columns.board_indices().any(|at| is_nameless(&self.names[at])) {
            return false;
        } else if !self.has_board(values) {
            return is_as_wide && !is_grid_row(values);
        }
        // A row of another width may be a bad record, if it has the start's field.
        let has_fields = values.len() > 1 && self.names.len() > 1 || self.options.is_graded;
        let is_too_wide = is_chosen_by_value && values.len() > self.names.len();
        let has_start = self.is_certain || start < values.len() && !is_too_wide;
        is_as_wide || has_fields && has_start
    }

    /// A single name such as `Start` is a label, unless a board is under it, and neither words nor
    /// more of a grid come next.
    fn is_a_label(&self, first: &str, mut feed: Feed<'_>) -> ReadResult<bool> {
        let first = self.options.read(first);
        if !first.is_like_a_board() && !skip::is_missing_value(first.text()) {
            return Ok(true);
        }
        let cells = first.cell_count().unwrap_or(usize::MAX);
        while let Some(line) = feed.line()? {
            if !skip::is_rule(&line) {
                let next = self.options.read(&line);
                let is_row = !next.is_like_a_board() && next.row().highest_tile() > cells;
                return Ok(is_row || next.has_words && !skip::is_missing_value(&line));
            }
        }
        Ok(false)
    }
}

/// Whether rows such as `start,…` and `goal,…` are labelled boards, and so free text. Among other
/// rows, one that is named `goal` and has the default goal may well be a test case.
fn has_labelled_rows(
    table: &Schema,
    row: &mut CsvRow,
    mut body: Feed<'_>,
    options: &ReadOptions,
) -> ReadResult<bool> {
    let must_be_table = options.is_graded || options.start_column.is_some();
    if must_be_table || table.has_goals || options.has_goal() {
        return Ok(false);
    }
    let mut starts = 0;
    let mut goals = Vec::new();
    let mut others = 0;
    for _ in 0..MOST_LABELLED_ROWS {
        let Some(Some(record)) = attempt(table.next_row(row, &mut body))? else { break };
        match row.fields().find_map(|field| names::role(&[field]).and(names::mention(field))) {
            Some(Role::Goal) => goals.push(record.start),
            Some(Role::Start) => starts += 1,
            None => {
                others += 1;
                // On an open pipe, only a row with a label waits for the next.
                body = body.cut_short();
            }
        }
    }
    let has_unusual_goal = goals.iter().any(|goal| *goal != Board::ordered(goal.size()));
    let are_pairs = starts > 0 && !goals.is_empty() && (others == 0 || has_unusual_goal);
    let has_one_goal_for_all = has_unusual_goal && goals.len() == 1 && others > 0;
    Ok(are_pairs || has_one_goal_for_all)
}
