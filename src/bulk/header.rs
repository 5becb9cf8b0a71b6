//! Chooses the columns of the output, and writes its header.

use std::collections::HashSet;
use std::io::Write;

use super::fast_path::FastPath;
use super::job::Settings;
use super::output_buffer::write_and_flush;
use crate::error::Result;
use crate::input::{self, Fields, Layout, MOST_COLUMNS, Scanner, Source, Stop};
use crate::kernel::Batch;
use crate::output::Sheet;
use crate::puzzle::Format;

/// The names of the input's own columns, if it has any.
pub(super) fn input_columns(
    settings: &Settings<'_>,
    source: &mut Source<'_>,
    layout: &Layout,
) -> Result<Option<Vec<String>>> {
    let Some(names) = layout.names() else { return Ok(None) };
    let mut names = names.to_vec();
    // A CSV header needs the keys of every JSON record, so a file is read twice. A pipe's answers
    // can't wait for its end, so it gets only the keys that are known by now.
    let is_json_to_csv = layout.has_objects() && settings.row_format() == Format::Csv;
    if is_json_to_csv && source.file.is_some() {
        add_later_keys(&mut names, settings, source, layout)?;
    }
    Ok(Some(names))
}

/// Reads ahead through all the records, and adds each key that is not among the `names` yet.
fn add_later_keys(
    names: &mut Vec<String>,
    settings: &Settings<'_>,
    source: &mut Source<'_>,
    layout: &Layout,
) -> Result<()> {
    let kernel = settings.solver.kernel()?;
    let mut batch = Batch::new();
    let mut scanner = Scanner::new(layout, true);
    let mut fast_path = FastPath::new(kernel);
    let mut known: HashSet<_> = names.iter().cloned().collect();
    // The closure returns whether it has seen enough.
    source.look_ahead(layout.body, |feed| {
        // The records that the kernel takes have no new keys, and are skipped.
        fast_path.offer(feed, |offer| {
            Ok::<_, Stop>(kernel.rank(offer.gathered.records(), &mut batch))
        })?;
        let start = feed.place;
        let found = scanner.next(feed);
        if let Fields::Json(object) = scanner.fields() {
            for (key, _) in object.members() {
                let key = input::value_text(key);
                if names.len() < MOST_COLUMNS && !known.contains(&*key) {
                    known.insert(key.to_string());
                    names.push(key.into());
                }
            }
        }
        match found {
            Ok(Some(pair)) => {
                fast_path.observe(&mut scanner, feed, start, &pair);
                Ok(false)
            }
            // The run itself will meet a fatal error again, after the rows before it.
            Ok(None) | Err(Stop::Fatal(_)) => Ok(true),
            Err(stop) => Err(stop),
        }
    })
}

/// Makes a sheet with the input's columns and then the results, and writes its header.
pub(super) fn begin_sheet(
    settings: &Settings<'_>,
    input_columns: Option<&[String]>,
    out: &mut dyn Write,
) -> Result<Sheet> {
    let Settings { escape_formulas, ref style, .. } = *settings;
    let results = result_columns(settings);
    let mut sheet =
        Sheet::new(settings.row_format(), style, escape_formulas, input_columns, &results);
    if settings.options.keep_going {
        sheet = sheet.with_error_column();
    }
    let mut header = Vec::new();
    sheet.write_header(&mut header);
    write_and_flush(out, &header)?;
    Ok(sheet)
}

fn result_columns(settings: &Settings<'_>) -> Vec<&'static str> {
    if settings.check {
        return settings.grade_columns().names();
    }
    let mut names = vec!["distance"];
    if settings.has_columns_of_bounds() {
        names.extend(["at_least", "at_most"]);
    }
    if settings.solve {
        names.push("moves");
    }
    if settings.hint {
        names.push("hint");
    }
    names
}
