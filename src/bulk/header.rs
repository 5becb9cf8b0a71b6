//! The columns of the output.

use std::collections::HashSet;
use std::io::Write;

use super::fast_path::FastPath;
use super::job::Settings;
use super::summary::write;
use crate::error::Result;
use crate::input::{self, Fields, Layout, MOST_COLUMNS, Scanner, Source, Stop};
use crate::kernel::Batch;
use crate::output::Sheet;
use crate::style::Format;

/// The user's columns. A CSV header must have the keys of every JSON record, so a file is read
/// twice. A pipe can't wait for that.
pub(super) fn column_names(
    settings: &Settings<'_>,
    source: &mut Source<'_>,
    layout: &Layout,
) -> Result<Option<Vec<String>>> {
    let Some(mut names) = layout.names().map(<[_]>::to_vec) else { return Ok(None) };
    if settings.row_format() != Format::Csv || !layout.has_objects() || source.file.is_none() {
        return Ok(Some(names));
    }
    let (kernel, mut batch) = (settings.solver.kernel()?, Batch::new());
    let (mut scanner, mut fast_path) = (Scanner::new(layout, true), FastPath::new(kernel));
    let mut known: HashSet<_> = names.iter().cloned().collect();
    source.look_ahead(layout.body, |feed| {
        // What the kernel takes has the keys of a record that has been seen.
        fast_path
            .offer(feed, |offer| Ok::<_, Stop>(kernel.rank(offer.rows.records(), &mut batch)))?;
        let (start, found) = (feed.place, scanner.next(feed));
        if let Fields::Json(object) = scanner.fields() {
            for key in object.members().map(|(key, _)| input::value_text(key)) {
                if names.len() < MOST_COLUMNS && !known.contains(&*key) {
                    known.insert(key.to_string());
                    names.push(key.into());
                }
            }
        }
        match found {
            Ok(Some(pair)) => {
                fast_path.watch(&mut scanner, feed, start, &pair);
                Ok(false)
            }
            Ok(None) | Err(Stop::Fatal(_)) => Ok(true),
            Err(stop) => Err(stop),
        }
    })?;
    Ok(Some(names))
}

/// Adds jiugong's columns to `theirs`, and writes the header.
pub(super) fn begin_sheet(
    settings: &Settings<'_>,
    theirs: Option<&[String]>,
    out: &mut dyn Write,
) -> Result<Sheet> {
    let Settings { solve, hint, escape, ref style, .. } = *settings;
    let ours = match settings.check {
        true => settings.grade_columns().names(),
        false => {
            let bounds = settings.has_columns_of_bounds();
            let names = ["distance", "at_least", "at_most", "moves", "hint"];
            let columns = names.into_iter().zip([true, bounds, bounds, solve, hint]);
            columns.filter_map(|(name, is_wanted)| is_wanted.then_some(name)).collect()
        }
    };
    let sheet = Sheet::new(settings.row_format(), style, escape, theirs, &ours);
    let sheet = if settings.options.keep_going { sheet.with_error_column() } else { sheet };
    let mut header = Vec::new();
    sheet.write_header(&mut header);
    write(out, &header).map(|()| sheet)
}
