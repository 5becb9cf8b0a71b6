//! Knows CSV and TSV by their header, and by the first row under it.

use encoding_rs::UTF_8;

use super::{Draft, PATIENCE, Settler};
use crate::error::Error;
use crate::input::columns::{self, Columns};
use crate::input::csv::Row;
use crate::input::feed::{Feed, LIMIT, Place, Stop};
use crate::input::fields::csv_record;
use crate::input::layout::{Form, Layout};
use crate::input::lines::Framing;
use crate::input::names::Role;
use crate::input::options::ReadOptions;
use crate::input::{boards, sizing, text, tokens};

/// Rows of units or of second names that may stand under a header.
const MOST_SUBHEADERS: usize = 2;

/// A quick look for a header, which heeds no quotes.
pub(super) fn names_a_start(line: &[u8], options: &ReadOptions) -> bool {
    let names: Vec<_> = text::decode(UTF_8, line)
        .split([',', ';', '\t', '|'])
        .map(|name| name.replace('"', ""))
        .collect();
    columns::have_role(&names, Role::Start)
        || options.start_column.is_some() && columns::are_named(&names, options)
}

impl Settler<'_> {
    /// A table whose header is the next line.
    pub(super) fn table(
        &self,
        mut feed: Feed<'_>,
        delimiter: Option<u8>,
    ) -> Result<Option<Draft>, Stop> {
        let lines = feed.place.lines;
        let line = feed.line()?.unwrap_or_default();
        let mut delimiters: Vec<_> = b",;\t|"
            .iter()
            .copied()
            .filter(|d| delimiter.is_none_or(|named| named == *d) && line.contains(d))
            .collect();
        delimiters.sort_by_key(|&d| std::cmp::Reverse(memchr::memchr_iter(d, line).count()));
        if delimiters.is_empty() {
            delimiters.push(delimiter.unwrap_or(b','));
        }
        // A line without a letter is no header, but for the numbered columns that pandas writes.
        if !line.starts_with(b",0,1,2,3")
            && !line.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
        {
            return Ok(None);
        }
        for delimiter in delimiters {
            let mut row = Row::new(delimiter);
            if !matches!(row.read(&mut Feed::new(line, Place::default(), true), UTF_8), Ok(Some(_)))
            {
                continue;
            }
            if row.len() > columns::MOST_COLUMNS {
                return Err(Stop::Fatal(columns::too_many(row.len()).below(lines)));
            }
            let header: Vec<_> = row.fields().map(String::from).collect();
            if self.may_be_header(&header, &text::decode(UTF_8, line))
                && let Some(draft) = (Trial {
                    settler: self,
                    row,
                    delimiter,
                    header,
                    lines,
                    encoding: text::encoding_of(line),
                })
                .run(feed)?
            {
                return Ok(Some(draft));
            }
        }
        Ok(None)
    }

    fn may_be_header(&self, names: &[String], line: &str) -> bool {
        let is_named = columns::are_named(names, self.options);
        let is_data = |name: &String| {
            let tokens::Tokens { cells, words } = tokens::split(name);
            let numbers = cells.iter().filter(|token| boards::number(token.text).is_some()).count();
            name.len() > 200
                || numbers > 1
                || numbers == 1
                    && (name.contains(['[', '{', '=', ':']) || words.is_empty() && !is_named)
                || columns::resembles_a_board(name, self.options)
        };
        match names {
            [only] if self.options.start_column.is_none() => {
                is_named
                    && !self.options.pairs
                    && only.chars().all(|c| c.is_alphabetic() || " _".contains(c))
            }
            _ => (is_named || !line.starts_with("# ")) && !names.iter().any(is_data),
        }
    }
}

/// A line on trial as a header.
struct Trial<'a> {
    settler: &'a Settler<'a>,
    row: Row,
    delimiter: u8,
    header: Vec<String>,
    /// The lines before the header.
    lines: u64,
    encoding: &'static encoding_rs::Encoding,
}

impl Trial<'_> {
    fn run(mut self, mut feed: Feed<'_>) -> Result<Option<Draft>, Stop> {
        let options = self.settler.options;
        let is_named = columns::are_named(&self.header, options);
        let mut subheaders = 0;
        let (body, values) = loop {
            feed.commit();
            let body = feed.place;
            match self.row.read(&mut feed, self.encoding) {
                Ok(None) if is_named && self.header.len() > 1 => break (body, Vec::new()),
                Err(stop)
                    if is_named
                        || matches!(stop, Stop::More)
                        || columns::have_role(&self.header, Role::Start) =>
                {
                    return Err(stop);
                }
                Ok(None) | Err(_) => return Ok(None),
                Ok(Some(_)) => {}
            }
            let values: Vec<_> =
                self.row.fields().take(columns::MOST_COLUMNS).map(String::from).collect();
            let is_rule = !values.iter().any(|value| value.contains(char::is_alphanumeric));
            if values.iter().any(|value| value.contains(char::is_numeric))
                && !values[0].starts_with("# ")
            {
                break (body, values);
            }
            subheaders += usize::from(!is_rule);
            let outranks = !is_named && columns::are_named(&values, options);
            if outranks
                || subheaders > MOST_SUBHEADERS
                || self.header.len() == 1 && !is_rule
                || feed.place.at > LIMIT
            {
                return Ok(None);
            }
        };
        let filled = |fields: &[String]| {
            fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
        };
        let is_as_wide = (filled(&values)..=values.len()).contains(&self.header.len());
        let has_board = values.iter().any(|value| columns::resembles_a_board(value, options));
        let columns = match columns::choose(&self.header, &values, options) {
            Ok(Some(columns)) => columns,
            Err(error) if is_named || is_as_wide => {
                return Err(Stop::Fatal(error.below(self.lines)));
            }
            Ok(None) | Err(_) => return Ok(None),
        };
        let fits = match self.header.len() {
            1 => {
                is_as_wide
                    && (has_board || sizing::may_be_a_row(&values[0]))
                    && !self.is_a_label(&values[0], feed)?
            }
            _ => {
                values.is_empty()
                    || is_as_wide
                    || columns.start.len() > 1
                    || has_board
                        && (values.len() > 1 || options.expects_table)
                        && (is_named || columns.start.end <= values.len())
            }
        };
        // Grids have rows with commas too, and a title over them is no header.
        let is_grid = !has_board
            && columns.start.len() == 1
            && !values.is_empty()
            && values.iter().all(|value| value.trim().len() <= 2);
        if !fits || is_grid {
            return Ok(None);
        }
        self.draft(feed, body, columns, !values.is_empty()).map(Some)
    }

    /// `start` over one board is a label if words come next, or more of a grid, and not another board.
    fn is_a_label(&self, first: &str, mut feed: Feed<'_>) -> Result<bool, Stop> {
        while let Some(line) = feed.line()? {
            let line = text::normalize(&text::decode(self.encoding, line)).into_owned();
            if line.contains(char::is_alphanumeric) {
                let is_a_grid = sizing::begins_a_grid(&text::normalize(first), &line)
                    && self.settler.size.is_none_or(|size| size.cells() > 6);
                return Ok(is_a_grid || !tokens::split(&line).words.is_empty());
            }
        }
        Ok(false)
    }

    /// Takes the size from the first row that reads.
    fn draft(
        mut self,
        mut feed: Feed<'_>,
        body: Place,
        columns: Columns,
        mut has_row: bool,
    ) -> Result<Draft, Stop> {
        let (settler, mut lines) = (self.settler, feed.mark.lines);
        let mut found = (settler.size_at_a_loss(), columns.goal.is_some());
        for _ in 0..PATIENCE {
            if !has_row || feed.place.at > LIMIT {
                break;
            }
            let read = |values: &mut _| csv_record(&self.row, self.header.len(), &columns, values);
            match settler.size_of_record(&self.row.join(&columns.start), read) {
                Ok(settled) => (found, has_row) = (settled, false),
                Err(error) if !settler.options.keep_going => {
                    return Err(Stop::Fatal(Error::below(error, lines)));
                }
                Err(_) => {
                    feed.commit();
                    let next = self.row.read(&mut feed, self.encoding)?;
                    (has_row, lines) = (next.is_some(), next.unwrap_or(0));
                }
            }
        }
        let form = Form::Csv { delimiter: self.delimiter, header: self.header, columns };
        let layout = Layout {
            lines: settler.lines(found.0, Framing::Lines)?,
            form,
            goal: None,
            count: None,
            body,
        };
        Ok(Draft { layout, has_own_goals: found.1, seen: feed.place })
    }
}
