//! Knows CSV and TSV by their header, and by the first row under it.

use super::draft::{Draft, MOST_FAULTS};
use super::free_text::Preamble;
use crate::input::board::names::{self, Role};
use crate::input::board::{Kind, Reading, Spec};
use crate::input::columns::{self, Columns};
use crate::input::csv::Row;
use crate::input::layout::{Form, Layout};
use crate::input::members::is_mere_number;
use crate::input::options::ReadOptions;
use crate::input::skip;
use crate::input::table::Table;
use crate::input::text::{Feed, LIMIT, Stop};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Rows of units or of second names that may stand under a header.
const MOST_UNIT_ROWS: usize = 2;
/// A trial may read far. After this many, only a line that names the start gets one, and after
/// twice as many none does.
const MOST_TRIALS: usize = 50;

/// A table whose header is the next line.
pub(super) fn sniff(
    feed: Feed<'_>,
    preamble: &mut Preamble,
    options: &ReadOptions,
) -> Result<Option<Draft>, Stop> {
    let line = { feed }.line()?.unwrap_or_default();
    // A line without a letter is no header, but for the numbered columns that pandas writes.
    if !line.contains(char::is_alphabetic) && !line.starts_with(",0,1,2,3") {
        return Ok(None);
    }
    let names_a_start = || {
        let fields: Vec<_> = line
            .split(|c| c == '"' || DELIMITERS.map(char::from).contains(&c))
            .map(String::from)
            .collect();
        names_the_start(&fields, options)
    };
    let mut delimiters = preamble.delimiter.map_or(DELIMITERS.to_vec(), |named| vec![named]);
    let count = |delimiter: &u8| memchr::memchr_iter(*delimiter, line.as_bytes()).count();
    delimiters.sort_by_key(|delimiter| std::cmp::Reverse(count(delimiter)));
    let present = delimiters.iter().filter(|delimiter| count(delimiter) > 0).count();
    let is_worth_a_trial = match preamble.headers_tried / MOST_TRIALS {
        0 => present > 0 || line.contains('"') || names_a_start(),
        1 => names_a_start(),
        _ => false,
    };
    if !is_worth_a_trial {
        return Ok(None);
    }
    preamble.headers_tried += 1;
    // A first field that runs over the line's end hides the delimiter.
    let tried = if present == 0 && line.contains('"') { delimiters.len() } else { present.max(1) };
    for &delimiter in &delimiters[..tried] {
        let (mut row, mut after) = (Row::new(delimiter), feed);
        match row.read(&mut after) {
            Ok(_) => {}
            Err(Stop::More) => return Err(Stop::More),
            Err(_) => continue,
        }
        let names = row.fields().map(String::from).collect();
        let trial =
            Trial { options, spec: preamble.spec, names, row, delimiter, lines: feed.place.lines };
        let is_under_a_label = preamble.label.is_some() || preamble.has_goal;
        if trial.may_be_header()
            && !(is_under_a_label && trial.names.len() == 1)
            && let Some(draft) = trial.run(after)?
        {
            return Ok(Some(draft));
        }
    }
    Ok(None)
}

fn names_the_start(names: &[String], options: &ReadOptions) -> bool {
    match &options.start_column {
        Some(wanted) => columns::find_named(names, wanted).is_some(),
        None => columns::have_role(names, Role::Start),
    }
}

/// Whether the names alone make this a header.
fn are_named(names: &[String], options: &ReadOptions) -> bool {
    let is_from_pandas = names.iter().take(5).eq(["", "0", "1", "2", "3"]);
    let is_all =
        options.start_column.is_some() || names.len() == 1 || columns::have_role(names, Role::Goal);
    is_from_pandas || names_the_start(names, options) && is_all
}

/// A row on trial as a header.
struct Trial<'a> {
    options: &'a ReadOptions,
    spec: Spec,
    names: Vec<String>,
    row: Row,
    delimiter: u8,
    /// The lines before the header.
    lines: u64,
}

impl Trial<'_> {
    fn is_like_a_board(&self, text: &str) -> bool {
        let reading = Reading::of(text, Spec { size: None, ..self.spec });
        !is_mere_number(text, self.spec)
            && (reading.boards_size().is_some() || reading.is_like_a_board() && !reading.has_words)
    }

    fn may_be_header(&self) -> bool {
        let (names, options) = (&self.names, self.options);
        if let ([only], None) = (&names[..], &options.start_column) {
            return are_named(names, options)
                && !options.pairs
                && only.chars().all(|c| c.is_alphabetic() || " _".contains(c));
        }
        // Beside a name for the start, any text may be a name. `Puzzle 1` is a title, and no such name.
        let bare: Vec<_> = names
            .iter()
            .filter(|name| !name.contains(|c: char| c.is_numeric() || "[{=:".contains(c)))
            .cloned()
            .collect();
        let is_sure = are_named(names, options)
            && names.iter().all(|name| !name.contains(['[', '{', '=']))
            || names_the_start(&bare, options);
        let is_data = |name: &String| {
            let (reading, has_signs) =
                (Reading::of(name, self.spec), name.contains(['[', '{', '=', ':']));
            let numbers = reading
                .text
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| word.parse::<u64>().is_ok())
                .count();
            name.len() > 200 || numbers > 1 || numbers == 1 && (has_signs || !reading.has_words)
        };
        !names.iter().any(|name| self.is_like_a_board(name))
            && (is_sure && !names.iter().any(|name| name.trim_start().starts_with(['[', '{']))
                || !names.iter().any(is_data))
            && (are_named(names, options) || !names[0].starts_with("# "))
    }

    fn run(mut self, mut feed: Feed<'_>) -> Result<Option<Draft>, Stop> {
        let (options, is_named) = (self.options, are_named(&self.names, self.options));
        // The rows before the first that has a number.
        let (header_end, mut wordy) = (feed.place, Vec::new());
        let values = loop {
            feed.commit();
            match self.row.read(&mut feed) {
                Ok(Some(_)) => {}
                Ok(None) if is_named && self.names.len() > 1 => break Vec::new(),
                Err(stop)
                    if matches!(stop, Stop::More) || names_the_start(&self.names, options) =>
                {
                    return Err(stop);
                }
                Ok(None) | Err(_) => return Ok(None),
            }
            let values: Vec<_> =
                self.row.fields().take(columns::MOST_COLUMNS).map(String::from).collect();
            let is_comment = values[0].starts_with("# ")
                && !values.iter().any(|value| self.is_like_a_board(value));
            if values.iter().any(|value| value.contains(char::is_numeric)) && !is_comment {
                break values;
            }
            if values.iter().all(|value| skip::is_rule(value)) || is_comment {
                if feed.place.at > LIMIT {
                    return Ok(None);
                }
                continue;
            }
            let is_outranked = !is_named && are_named(&values, options);
            let has_missing =
                values.iter().any(|value| skip::is_missing_value(value) || value.is_empty());
            let most = if has_missing && names_the_start(&self.names, options) {
                MOST_FAULTS
            } else {
                MOST_UNIT_ROWS
            };
            if is_outranked || wordy.len() >= most || self.names.len() == 1 && !has_missing {
                return Ok(None);
            }
            wordy.push((values, feed.place));
        };
        let filled =
            values.iter().rposition(|value| !value.trim().is_empty()).map_or(0, |last| last + 1);
        let is_as_wide = (filled..=values.len()).contains(&self.names.len());
        let first = self.first_values(&values, feed)?;
        let columns = match columns::choose(&self.names, &first, options, self.spec) {
            Ok(Some(columns)) => columns,
            Err(error) if is_named || is_as_wide => return Err(error.below(self.lines).into()),
            Ok(None) | Err(_) => return Ok(None),
        };
        if !self.fits(&values, &columns, is_as_wide, feed)? {
            return Ok(None);
        }
        let units = wordy
            .iter()
            .take(MOST_UNIT_ROWS)
            .take_while(|(values, _)| self.are_units(values, &columns));
        let body = units.last().map_or(header_end, |&(_, end)| end);
        let table = Table { spec: self.spec, names: std::mem::take(&mut self.names), columns };
        self.draft(table, feed.moved_to(body)).map(Some)
    }

    /// The row by which to choose columns: this one or, if it has no board, the next that has.
    fn first_values(&mut self, values: &[String], feed: Feed<'_>) -> Result<Vec<String>, Stop> {
        let is_lacking = |value: &String| value.trim().is_empty() || skip::is_missing_value(value);
        let (mut feed, mut next) = (feed.cut_short(), values.to_vec());
        for _ in 0..MOST_FAULTS {
            if !next.iter().any(is_lacking)
                || next.iter().any(|value| self.is_like_a_board(value))
                || next.len() > 3 && next.iter().all(|value| value.len() <= 4)
            {
                return Ok(if next.iter().any(|value| self.is_like_a_board(value)) {
                    next
                } else {
                    values.to_vec()
                });
            }
            let Ok(Some(_)) = self.row.read(&mut feed) else { break };
            next = self.row.fields().take(columns::MOST_COLUMNS).map(String::from).collect();
        }
        Ok(values.to_vec())
    }

    /// Whether the first row bears the header out. A title over free text may name the start too.
    fn fits(
        &self,
        values: &[String],
        columns: &Columns,
        is_as_wide: bool,
        feed: Feed<'_>,
    ) -> Result<bool, Stop> {
        let has_board = values.iter().any(|value| self.is_like_a_board(value));
        let is_single = columns.start.len() == 1;
        if self.names.len() == 1 {
            return Ok(is_as_wide && self.is_column_of_boards(&values[0], feed)?);
        }
        let is_nameless = |places: &Vec<usize>| {
            columns.note.is_some() && is_single && !columns::is_a_name(&self.names[places[0]])
        };
        let is_grid = is_single
            && !has_board
            && !values.is_empty()
            && values.iter().all(|value| value.trim().len() <= 2)
            && values.iter().filter(|value| value.trim().is_empty()).count() < 2
            && !values[0].contains(char::is_alphabetic);
        let reaches_the_start =
            are_named(&self.names, self.options) || columns.start[0] < values.len();
        let has_fields = values.len() > 1 || self.options.expects_table;
        Ok(!is_grid
            && ![&columns.start].into_iter().chain(&columns.goal).any(is_nameless)
            && (values.is_empty()
                || is_as_wide
                || !is_single
                || has_board && has_fields && reaches_the_start))
    }

    /// `start` over one board is a label if words come next, or more of a grid, and not another board.
    fn is_column_of_boards(&self, first: &str, mut feed: Feed<'_>) -> Result<bool, Stop> {
        let first = Reading::of(first, Spec { size: None, ..self.spec });
        let cells = first.row().width;
        if first.kind == Kind::Text || first.kind == Kind::Cells && (cells < 4 || first.has_words) {
            return Ok(false);
        }
        while let Some(line) = feed.line()? {
            if !skip::is_rule(&line) {
                let next = Reading::of(&line, self.spec);
                let is_row = cells <= 6
                    && self.spec.size.is_none_or(|size| size.cells() > 6)
                    && !first.row().shows_rows;
                let is_grid = is_row
                    && first
                        .row()
                        .tiles
                        .iter()
                        .chain(&next.row().tiles)
                        .any(|&tile| tile > cells as i64)
                    && first.boards_size().is_none_or(|size| size.cells() == cells);
                return Ok(!is_grid && (!next.has_words || skip::is_missing_value(&line)));
            }
        }
        Ok(first.is_like_a_board())
    }

    /// Whether a row without numbers holds units or second names, and not an id that lacks its boards.
    fn are_units(&self, values: &[String], columns: &Columns) -> bool {
        let value = |at: usize| values.get(at).map_or("", |value| value.trim());
        let boards =
            || [&columns.start].into_iter().chain(&columns.goal).flatten().map(|&at| value(at));
        let is_id = |at: usize| {
            (at == 0 || names::is_id(&self.names[at])) && value(at).starts_with(char::is_alphabetic)
        };
        !boards().any(skip::is_missing_value)
            && (!boards().all(skip::is_rule) || !(0..self.names.len()).any(is_id))
    }

    /// Takes the size from the first row that reads.
    fn draft(mut self, mut table: Table, mut feed: Feed<'_>) -> Result<Draft, Stop> {
        let (body, spec) = (feed.place, self.spec);
        let mut found = (spec.usual_size(), table.columns.goal.is_some());
        let mut faults = 0;
        while faults < MOST_FAULTS && feed.place.at <= 2 * LIMIT {
            feed.commit();
            let Some(lines) = self.row.read(&mut feed)? else { break };
            table.spec = spec;
            let boards = table.size(&|at| Ok(self.row.get(at).into())).and_then(|size| {
                table.spec = spec.sized(size);
                table.boards_in_row(&self.row)
            });
            match boards {
                Ok((start, goal)) => {
                    found = (start.size(), goal.is_some());
                    break;
                }
                Err(_) if table.may_skip(&self.row) || self.row.get(0).starts_with("# ") => {}
                Err(_) if self.options.keep_going => faults += 1,
                Err(error) => return Err(error.below(lines).into()),
            }
        }
        table.spec = spec.sized(found.0);
        let (spec, notes) = (table.spec, Vec::from_iter(table.columns.note.take()));
        let layout = Layout::new(Form::Csv { table, delimiter: self.delimiter }, body);
        Ok(Draft { layout, spec, has_own_goals: found.1, notes })
    }
}
