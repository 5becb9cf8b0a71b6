//! `jiugong table`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use jiugong::{Cache, ErrorKind, Size, Table};

use crate::args::Common;
use crate::console;
use crate::destination::Destination;
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong table build --size 3x4 --goal ordered
  jiugong table list

JIUGONG_CACHE names the cache folder, in place of the platform's.";

const BUILD_EXAMPLES: &str = "\
Examples:
  jiugong table build --size 3x4                  every 3x4 table, into the cache
  jiugong table build --size 3x4 --goal ordered   only the one for that goal
  jiugong table build -o 3x3.jgt                  a file for --table";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tables {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Build tables ahead of need: the one for --goal, else all of --size
    #[command(after_help = BUILD_EXAMPLES)]
    Build {
        /// Write this file, and not the cache
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Check every checksum, then prove every distance
    #[command(
        after_help = "Examples:\n  jiugong table verify 3x3.jgt\n  jiugong table verify --size 3x4"
    )]
    Verify(Which),
    /// Describe a table
    #[command(after_help = "Examples:\n  jiugong table info 3x3.jgt\n  jiugong table info")]
    Info(Which),
    /// List the cached tables, with their bytes
    #[command(after_help = "Examples:\n  jiugong table list")]
    List,
    /// Remove jiugong's own files from the cache
    #[command(after_help = "Examples:\n  jiugong table clean")]
    Clean,
}

#[derive(Args)]
struct Which {
    /// A table file [default: --table, else the built-in table and all cached ones]
    file: Option<PathBuf>,
}

impl Tables {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let note = |text: String| (!common.quiet).then(|| console::note(text));
        match self.action {
            Action::Build { output } => build(output.as_deref(), common),
            Action::Verify(which) => verify(&which, common),
            Action::Info(which) => print(|out| {
                for (number, file) in which.files(common)?.iter().enumerate() {
                    let text = with_table(file.as_deref(), |table| Ok(table.to_string()))?;
                    writeln!(out, "{}{text}", if number > 0 { "\n" } else { "" })?;
                }
                Ok(())
            }),
            Action::List => print(|out| {
                let cache = cache()?;
                for path in cache.tables() {
                    writeln!(
                        out,
                        "{}\t{}",
                        path.display(),
                        path.metadata().map_or(0, |metadata| metadata.len())
                    )?;
                }
                if cache.tables().is_empty() {
                    note(format!("there are no tables in {:?}", cache.folder()));
                }
                Ok(())
            }),
            Action::Clean => {
                let cache = cache()?;
                note(format!("tables removed from {:?}: {}", cache.folder(), cache.clean()?));
                Ok(Status::Answered)
            }
        }
    }
}

fn cache() -> Result<Cache> {
    Cache::standard().context("there is no cache folder; name one with JIUGONG_CACHE")
}

fn build(output: Option<&Path>, common: &Common) -> Result<Status> {
    let goal = common.read_options().read_goal()?;
    let (size, only) = (goal.size(), common.goal.as_ref().map(|_| &goal));
    if output.is_none() {
        if size.cells() > 9 {
            cache()?;
        }
        common.builder().prepare(size, only)?;
        return Ok(Status::Answered);
    }
    let mut destination = Destination::open(output, &[])?;
    if destination.is_terminal() {
        bail!("a table is not text; send it to a file");
    }
    common.builder().write_table(size, only, &mut destination)?;
    destination.finish().map(|()| Status::Answered)
}

fn verify(which: &Which, common: &Common) -> Result<Status> {
    let mut status = Status::Answered;
    for file in which.files(common)? {
        let name =
            file.as_ref().map_or("the built-in table".into(), |file| file.display().to_string());
        match with_table(file.as_deref(), |table| common.builder().verify(table)) {
            Ok(()) => drop(print(|out| {
                Ok(writeln!(out, "ok: {name}: every checksum holds, and every distance is proved")?)
            })?),
            Err(error) if error.kind() == ErrorKind::DamagedTable => {
                console::report(&error.into());
                status = Status::Rejected;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(status)
}

fn with_table<T>(
    file: Option<&Path>,
    use_it: impl Fn(&Table) -> Result<T, jiugong::Error>,
) -> Result<T, jiugong::Error> {
    file.map_or_else(|| use_it(Table::embedded()), |file| use_it(&Table::open(file)?))
}

impl Which {
    /// `None` stands for the built-in table.
    fn files(&self, common: &Common) -> Result<Vec<Option<PathBuf>>> {
        if let Some(file) = self.file.as_ref().or(common.table()) {
            return Ok(vec![Some(file.clone())]);
        }
        let is_chosen = common.size.is_some() || common.goal.is_some();
        let size = is_chosen
            .then(|| common.read_options().read_goal())
            .transpose()?
            .map(|goal| goal.size());
        let built_in = size.is_none_or(|size| size == Size::THREE_BY_THREE).then_some(None);
        let cached = Cache::standard()
            .map(|cache| size.map_or_else(|| cache.tables(), |size| cache.tables_of(size)));
        let files: Vec<_> =
            built_in.into_iter().chain(cached.into_iter().flatten().map(Some)).collect();
        match size.filter(|_| files.is_empty()) {
            Some(size) if size.cells() > 12 && size != Size::FOUR_BY_FOUR => {
                bail!("{size} has no table file")
            }
            Some(size) => bail!(
                "no {size} table is cached; `jiugong table build --size {size} -o FILE` makes a file"
            ),
            None => Ok(files),
        }
    }
}
