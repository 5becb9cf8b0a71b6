//! What the commands that read records share: their options, inputs and output.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use jiugong::{Bulk, Format, Input, ReadOptions, Reader, Record, Solver, Summary};

use crate::args::{Common, formats};
use crate::console;
use crate::destination::{Destination, is_standard};
use crate::status::Status;

/// What a person at a terminal is asked to type.
pub(crate) const PAIR_PROMPT: &str = "a start and a goal, such as 12345678. and 123.46758";

// The options for reading and writing tables of records. This is not a doc comment, because clap
// would print it in place of the command's description.
#[derive(Args, Default)]
pub(crate) struct RecordArgs {
    /// Write to this file, which is replaced only if the run finishes
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// csv and jsonl keep the input's own columns, and add the results [default: plain]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Begin CSV with a byte-order mark, which Excel needs to read it as UTF-8
    #[arg(long)]
    bom: bool,
    /// The column or key that holds the start
    #[arg(long, value_name = "NAME")]
    start_column: Option<String>,
    /// The column or key that holds the goal
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
    /// Print `error` for a bad record and go on; the exit status is still 2
    #[arg(long)]
    keep_going: bool,
    /// Don't put a ' before CSV cells that a spreadsheet would run as formulas
    #[arg(long)]
    no_escape: bool,
}

impl RecordArgs {
    /// A run that reads as `options` and these arguments say.
    pub(crate) fn bulk<'a>(&self, solver: &'a Solver, mut options: ReadOptions) -> Bulk<'a> {
        if let Some(name) = &self.start_column {
            options = options.start_column(name);
        }
        if let Some(name) = &self.goal_column {
            options = options.goal_column(name);
        }
        Bulk::new(solver)
            .read_options(options.keep_going(self.keep_going))
            .format(self.format.unwrap_or_default())
            .escape_formulas(!self.no_escape)
    }

    /// Runs `bulk` on these files, or else on standard input. `prompt` is as for [`input`].
    pub(crate) fn run(
        &self,
        bulk: &Bulk<'_>,
        files: &[PathBuf],
        prompt: &str,
        common: &Common,
    ) -> Result<Summary> {
        if self.bom && self.format != Some(Format::Csv) {
            bail!("--bom is for CSV: add --format csv");
        }
        let files = if files.is_empty() { &["-".into()] } else { files };
        let being_read: Vec<_> = files.iter().chain(common.table()).cloned().collect();
        let mut destination = Destination::open(self.output.as_deref(), &being_read)?;
        console::set_answers_are_on_terminal(destination.is_terminal());
        if self.format.is_none()
            && let Some(format) = self.format_by_name()
        {
            common.note(format!("the output is plain text; for columns, add --format {format}"));
        }
        if self.bom {
            destination.write_all("\u{feff}".as_bytes())?;
        }
        let inputs = files.iter().map(|path| input(path, prompt, common));
        let summary = bulk.run(inputs, &mut destination)?;
        destination.finish()?;
        Ok(summary)
    }

    /// The format that the output's name suggests, as `out.csv` does.
    fn format_by_name(&self) -> Option<Format> {
        match self.output.as_ref()?.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Format::Csv),
            "jsonl" | "ndjson" | "json" => Some(Format::Jsonl),
            _ => None,
        }
    }
}

/// A file, or standard input. A person at a terminal is told what to type, by `prompt`.
pub(crate) fn input(path: &Path, prompt: &str, common: &Common) -> Input<'static> {
    if !is_standard(path) {
        return Input::file(path);
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z, then Enter," } else { "Ctrl-D" };
        common.note(format_args!("waiting for {prompt} ({end} ends; see jiugong --help)"));
    }
    Input::stream("<stdin>", io::stdin())
}

/// The records on standard input, with the notes that `bulk` would give on them.
pub(crate) fn from_stdin(
    options: &ReadOptions,
    prompt: &str,
    common: &Common,
) -> Result<impl Iterator<Item = Result<Record, jiugong::Error>> + use<>> {
    let mut reader = Reader::new(input(Path::new("-"), prompt, common), options)?;
    let quiet = common.quiet;
    if let Some(note) = reader.note_on_goal(&common.style()) {
        common.note(format_args!("<stdin>: {note}"));
    }
    Ok(std::iter::from_fn(move || {
        let record = reader.next();
        for note in reader.take_notes() {
            if !quiet {
                console::note(format_args!("<stdin>: {note}"));
            }
        }
        record
    }))
}

/// The status of a run. If `--keep-going` passed over bad records, this also says how many.
pub(crate) fn status(summary: &Summary) -> Status {
    let Summary { bad, records, .. } = *summary;
    if bad == 0 {
        return Status::Answered;
    }
    console::say(format_args!("error: {bad} of {records} records could not be answered"));
    Status::Failed
}
