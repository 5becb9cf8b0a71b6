//! `jiugong table`.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use jiugong::{Cache, ErrorKind, Size, Table};

use super::MOST_CELLS_WITHOUT_SEARCH;
use crate::args::Common;
use crate::console;
use crate::destination::Destination;
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong table build --size 3x4 --goal ordered
  jiugong table list

The 3x3 table is built into the program. To regenerate it, run JIUGONG_REGENERATE=1 cargo build in
the source. Larger tables are kept in a cache folder, which JIUGONG_CACHE can name.";

const BUILD_EXAMPLES: &str = "\
Examples:
  jiugong table build --size 3x4                  every 3x4 table, into the cache
  jiugong table build --size 3x4 --goal ordered   only the one for that goal
  jiugong table build -o 3x3.jgt                  a file for --table";

const VERIFY_EXAMPLES: &str = "\
Examples:
  jiugong table verify 3x3.jgt
  jiugong table verify --size 3x4";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Tables {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Build tables before they are needed: the one for --goal, or else all for --size
    #[command(after_help = BUILD_EXAMPLES)]
    Build {
        /// Write to this file in place of the cache
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Check a table's checksums, and prove every distance in it
    #[command(after_help = VERIFY_EXAMPLES)]
    Verify(Selection),
    /// Describe a table
    #[command(after_help = "Examples:\n  jiugong table info 3x3.jgt\n  jiugong table info")]
    Info(Selection),
    /// List the cached tables, with their sizes in bytes
    #[command(after_help = "Examples:\n  jiugong table list")]
    List,
    /// Remove jiugong's own files from the cache
    #[command(after_help = "Examples:\n  jiugong table clean")]
    Clean,
}

#[derive(Args)]
struct Selection {
    /// A table file [default: JIUGONG_TABLE, or else the built-in table and all cached ones]
    file: Option<PathBuf>,
}

impl Tables {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        match self.action {
            Action::Build { output } => build(output.as_deref(), common),
            Action::Verify(selection) => verify(&selection.sources(common)?, common),
            Action::Info(selection) => describe(&selection.sources(common)?),
            Action::List => list(common),
            Action::Clean => clean(common),
        }
    }
}

fn cache() -> Result<Cache> {
    Cache::standard().context("there is no cache folder; name one with JIUGONG_CACHE")
}

fn build(output: Option<&Path>, common: &Common) -> Result<Status> {
    let goal = common.read_options().read_goal()?;
    let size = goal.size();
    let only_goal = common.goal.is_some().then_some(&goal);
    if output.is_none() {
        // With no cache, the library would build the tables in memory, where they would be lost.
        if size.cells() > Size::THREE_BY_THREE.cells() {
            cache()?;
        }
        common.table_builder().prepare(size, only_goal)?;
        return Ok(Status::Answered);
    }
    let mut destination = Destination::open(output, &[])?;
    if destination.is_terminal() {
        bail!("a table is not text; send it to a file");
    }
    common.table_builder().write_table(size, only_goal, &mut destination)?;
    destination.finish()?;
    Ok(Status::Answered)
}

fn verify(sources: &[TableSource], common: &Common) -> Result<Status> {
    let mut status = Status::Answered;
    for source in sources {
        match source.with_table(|table| common.table_builder().verify(table)) {
            Ok(()) => {
                let verdict = "every checksum holds, and every distance is proved";
                print(|out| Ok(writeln!(out, "ok: {source}: {verdict}")?))?;
            }
            Err(error) if error.kind() == ErrorKind::DamagedTable => {
                console::report(&error.into());
                status = Status::Rejected;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(status)
}

fn describe(sources: &[TableSource]) -> Result<Status> {
    print(|out| {
        for (number, source) in sources.iter().enumerate() {
            let description = source.with_table(|table| Ok(table.to_string()))?;
            if number > 0 {
                writeln!(out)?;
            }
            writeln!(out, "{description}")?;
        }
        Ok(())
    })
}

fn list(common: &Common) -> Result<Status> {
    let cache = cache()?;
    let paths = cache.tables();
    if paths.is_empty() {
        common.note(format_args!("there are no tables in {:?}", cache.folder()));
    }
    print(|out| {
        for path in paths {
            let bytes = path.metadata().map_or(0, |metadata| metadata.len());
            writeln!(out, "{}\t{bytes}", path.display())?;
        }
        Ok(())
    })
}

fn clean(common: &Common) -> Result<Status> {
    let cache = cache()?;
    let removed = cache.clean()?;
    common.note(format_args!("tables removed from {:?}: {removed}", cache.folder()));
    Ok(Status::Answered)
}

/// Where a table to verify or describe is.
enum TableSource {
    BuiltIn,
    File(PathBuf),
}

impl TableSource {
    fn with_table<T>(
        &self,
        use_it: impl Fn(&Table) -> Result<T, jiugong::Error>,
    ) -> Result<T, jiugong::Error> {
        match self {
            Self::BuiltIn => use_it(Table::embedded()),
            Self::File(path) => use_it(&Table::open(path)?),
        }
    }
}

impl fmt::Display for TableSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("the built-in table"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Selection {
    /// The file that is named, or else the tables of the size that is named, or else all.
    fn sources(&self, common: &Common) -> Result<Vec<TableSource>> {
        if let Some(file) = self.file.as_ref().or(common.table()) {
            return Ok(vec![TableSource::File(file.clone())]);
        }
        let cache = Cache::standard();
        if common.size.is_none() && common.goal.is_none() {
            let cached = cache.iter().flat_map(Cache::tables).map(TableSource::File);
            return Ok([TableSource::BuiltIn].into_iter().chain(cached).collect());
        }

        let size = common.read_options().read_goal()?.size();
        if size.cells() > MOST_CELLS_WITHOUT_SEARCH && size != Size::FOUR_BY_FOUR {
            bail!("{size} has no table file");
        }
        let mut sources = Vec::new();
        if size == Size::THREE_BY_THREE {
            sources.push(TableSource::BuiltIn);
        }
        sources.extend(cache.iter().flat_map(|cache| cache.tables_of(size)).map(TableSource::File));
        if sources.is_empty() {
            bail!(
                "no {size} table is cached; `jiugong table build --size {size} -o FILE` makes a \
                 file"
            );
        }
        Ok(sources)
    }
}
