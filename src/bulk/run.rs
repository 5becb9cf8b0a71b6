//! One run: opens each input, sets up the output for it, and has its records answered.

use std::io::{BufWriter, Write};

use super::job::{Job, Settings};
use super::summary::Summary;
use super::{header, searches, threads};
use crate::error::{Error, Result};
use crate::grade::TableColumns;
use crate::input::{self, Input, Source};
use crate::output::{self, Sheet};
use crate::puzzle::{Format, Size};
use crate::remedy::Remedy;

/// See [`Bulk::run`](super::Bulk::run).
pub(super) fn run<'i>(
    settings: &Settings<'_>,
    inputs: impl IntoIterator<Item = Input<'i>>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    if settings.hint && settings.solver.is_quick {
        let error = Error::request("a hint needs exact distances, so it can't go with ");
        return Err(error.remedy(Remedy::Quick, ""));
    }
    let kernel = settings.solver.kernel()?;
    let mut options = settings.options.clone();
    options.is_graded = settings.check;
    options.for_moves |= settings.solve || settings.hint;

    let mut summary = Summary::default();
    let mut last_sheet = None;
    for input in inputs {
        let name = input.name().to_owned();
        let in_file = |error: Error| error.in_file(&name);
        let input::Opened { mut source, layout, assumed_goal, notes } =
            input::open(input, &options)?;
        settings.note_on_reading(&name, notes);
        // An input without records has no layout.
        let Some(layout) = layout else { continue };

        let graded_columns = settings.check.then(|| TableColumns::find(&settings.grading, &layout));
        let graded_columns = graded_columns.transpose().map_err(in_file)?;
        if let Some(goal) = assumed_goal {
            settings.note(input::note_on_assumed_goal(&goal, &settings.style).about(&name));
        }
        if let Some(note) = graded_columns.as_ref().and_then(TableColumns::note) {
            settings.note(note.about(&name));
        }

        let sheet = match &mut last_sheet {
            // CSV has one header for all inputs.
            Some(sheet) if settings.row_format() == Format::Csv => {
                Sheet::continue_with(sheet, layout.names()).map_err(in_file)?;
                sheet
            }
            slot => {
                let names =
                    header::input_columns(settings, &mut source, &layout).map_err(in_file)?;
                slot.insert(header::begin_sheet(settings, names.as_deref(), out)?)
            }
        };

        let job = Job { settings, kernel, name: &name, layout: &layout, sheet, graded_columns };
        let done = answer_input(&job, source, out)?;
        layout.check_count(done.records).map_err(in_file)?;
        summary.add(done);
    }

    if settings.summarize {
        write_scores(settings, &summary, out)?;
    } else if last_sheet.is_none() {
        // Even with no records, CSV has its header.
        header::begin_sheet(settings, None, out)?;
    }
    if let Some(note) = summary.note_on_notation() {
        settings.note(note);
    }
    Ok(summary)
}

fn answer_input(
    job: &Job<'_>,
    source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let Some(size) = job.layout.size() else { return threads::run(job, source, out) };
    // Beyond 3x3, the number of records decides whether a table is worth building.
    if size.cells() > Size::THREE_BY_THREE.cells() {
        job.settings.solver.sources.expect(size, source.estimate_lines());
    }
    if size.has_whole_table() {
        threads::run(job, source, out)
    } else {
        searches::run(job, source, out)
    }
}

fn write_scores(settings: &Settings<'_>, summary: &Summary, out: &mut dyn Write) -> Result<()> {
    let Settings { format, escape_formulas, ref grading, .. } = *settings;
    let mut out = BufWriter::new(out);
    output::write_scores(&mut out, &summary.scores, &grading.by, format, escape_formulas)
        .and_then(|()| out.flush())
        .map_err(|error| Error::io("write the output", &error))
}
