//! Finds the table for a query. It is the first of these that there is:
//!
//! 1. the table that the user gave, which must then serve every query;
//! 2. on 3x3, the embedded table;
//! 3. one that an earlier query has opened;
//! 4. a file in the cache;
//! 5. a new one, which is built and put in the cache.
//!
//! Checksums are checked as blocks are used, so damage to a cached file may show at any read. The
//! table is then rebuilt, and the read is tried once more.

use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock};

use super::build::fill_distances;
use super::cache::Cache;
use super::entries::Entries;
use super::file::Table;
use super::format::{Content, FileHeader, HEADER_LEN};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Size};
use crate::remedy::Remedy;

/// Tables up to this many cells build in about a millisecond, and aren't worth a file.
const MOST_CELLS_IN_MEMORY: usize = 8;

/// Stored sizes have 2 to 6 rows and 2 or 3 columns, and their classes' blanks are in cells 0 to 4.
/// Each combination has a slot, though not all are used.
const CLASS_SLOTS: usize = 5 * 2 * BLANK_CELLS;
const BLANK_CELLS: usize = 5;

/// Writes the entries of 4x4's pattern databases. That code is in `search/`, which this folder may
/// not import, so the store is given it as a function.
pub(crate) type FillPatterns = fn(&mut [u8], &Context) -> Result<()>;

/// A solver's tables. Clones share the tables that are open.
#[derive(Clone)]
pub(crate) struct Store {
    /// A table that must serve every query.
    pub(crate) given: Option<Arc<Table>>,
    /// Unset until it is chosen or first needed, since finding the standard one takes time.
    pub(crate) cache: OnceLock<Option<Cache>>,
    /// Whether a table that is not in the cache may be built.
    pub(crate) may_build: bool,
    fill_patterns: FillPatterns,
    /// One for each class, and then one for the pattern databases.
    slots: Arc<[Slot; CLASS_SLOTS + 1]>,
}

/// The place for one open table.
#[derive(Default)]
struct Slot {
    first: OnceLock<Box<Table>>,
    /// Takes over if `first` proves damaged. That can't be dropped, since other threads may still
    /// be reading it.
    replacement: OnceLock<Box<Table>>,
    /// Held while either is filled, so that threads build a table once.
    filling: Mutex<()>,
}

/// How far a file in the cache is trusted.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// Its blocks are checked as they are used.
    Normal,
    /// All its blocks must pass their checksums before any is used.
    Suspect,
}

impl Store {
    pub(crate) fn new(fill_patterns: FillPatterns) -> Self {
        let slots = Arc::new(std::array::from_fn(|_| Slot::default()));
        Self { given: None, cache: OnceLock::new(), may_build: true, fill_patterns, slots }
    }

    /// Fails if the user gave a table and it lacks this content. Even an unsolvable pair, which
    /// needs no table, is refused: a wrong table should fail on every board and not on half of
    /// them.
    #[inline]
    pub(crate) fn check_serves(&self, content: impl Into<Content>) -> Result<()> {
        match &self.given {
            Some(table) => table.section(content.into()).map(drop),
            None => Ok(()),
        }
    }

    /// As [`Store::check_serves`] for a goal, whose size may have no table at all.
    #[inline]
    pub(crate) fn check_serves_goal(&self, goal: &Board) -> Result<()> {
        let Some(table) = &self.given else { return Ok(()) };
        match Content::serving(goal) {
            Some(content) => self.check_serves(content),
            None => Err(table.cannot_serve(goal.size())),
        }
    }

    /// [`Table::all_classes`] of the 3x3 table, if there is one.
    pub(crate) fn whole_3x3(&self) -> Result<Option<&[u8]>> {
        let table = self.given.as_deref().unwrap_or_else(|| Table::embedded());
        if table.size() == Size::THREE_BY_THREE { table.all_classes() } else { Ok(None) }
    }

    /// Runs `read` on a table's entries. If a cached table proves damaged, it is rebuilt and `read`
    /// runs again.
    #[inline]
    pub(crate) fn read<'a, T>(
        &'a self,
        content: Content,
        context: &Context,
        mut read: impl FnMut(Entries<'a>) -> Result<T>,
    ) -> Result<T> {
        if let Some(table) = &self.given {
            return read(table.section(content)?);
        }
        if content.size() == Size::THREE_BY_THREE {
            return read(Table::embedded().section(content)?);
        }
        let slot = self.slot(content);
        let table = match slot.replacement.get().or(slot.first.get()) {
            Some(table) => table,
            None => self.fill_slot(content, Trust::Normal, context)?,
        };
        match read(table.section(content)?) {
            Err(error) if error.kind() == ErrorKind::DamagedTable => {
                let replacement = self.fill_slot(content, Trust::Suspect, context)?;
                read(replacement.section(content)?)
            }
            result => result,
        }
    }

    /// Whether a read would find its table without opening or building one.
    #[inline]
    pub(crate) fn is_open(&self, content: impl Into<Content>) -> bool {
        let content = content.into();
        match &self.given {
            Some(table) => table.section(content).is_ok(),
            None => {
                content.size() == Size::THREE_BY_THREE || self.slot(content).first.get().is_some()
            }
        }
    }

    /// Whether a query should use its table and not a search. It should if the table is open, is
    /// the user's, is quick to build, or is in the cache.
    #[inline]
    pub(crate) fn is_ready(&self, content: Content) -> bool {
        self.is_open(content)
            || self.given.is_some()
            || content.size().cells() <= MOST_CELLS_IN_MEMORY
            || self.has_file(content)
    }

    fn slot(&self, content: Content) -> &Slot {
        let Content::Distances(class) = content else { return &self.slots[CLASS_SLOTS] };
        let size_number = (class.size().rows() - 2) * 2 + (class.size().cols() - 2);
        &self.slots[size_number * BLANK_CELLS + class.blank()]
    }

    /// Gets the slot's first table or, if that is suspect, its replacement.
    #[cold]
    fn fill_slot(&self, content: Content, trust: Trust, context: &Context) -> Result<&Table> {
        let slot = self.slot(content);
        let _guard = context.wait_for_lock(&slot.filling)?;
        let place = match trust {
            Trust::Normal => &slot.first,
            Trust::Suspect => &slot.replacement,
        };
        // Another thread may have filled it while this one waited for the lock.
        if let Some(table) = place.get() {
            return Ok(table);
        }
        let table = self.open_or_build(content, trust, context)?;
        Ok(place.get_or_init(|| Box::new(table)))
    }

    fn open_or_build(&self, content: Content, trust: Trust, context: &Context) -> Result<Table> {
        if content.size().cells() <= MOST_CELLS_IN_MEMORY {
            return self.build_silently(content, &Context::default());
        }
        if let Some(cache) = self.cache()
            && let Ok(table) = open_cached(cache, content, trust)
        {
            return Ok(table);
        }
        if !self.may_build {
            return Err(self.build_is_forbidden(content));
        }
        let Some(cache) = self.cache() else { return self.build(content, context) };
        let (table, stored) = self.build_into(cache, content, trust, context)?;
        if let Err(error) = stored {
            context.note(format!("{error}; answering from memory"));
        }
        Ok(table)
    }

    fn build_is_forbidden(&self, content: Content) -> Error {
        let problem =
            if self.has_file(content) { "is damaged in the cache" } else { "is not in the cache" };
        Error::new(ErrorKind::NoTable, format!("the table for {content} {problem}, and "))
            .remedy(Remedy::NoBuild, " forbids building it: ")
            .remedy(Remedy::Prepare(content.size().transposed().to_string()), "")
    }

    /// Whether the cache has a file for this content, even a damaged one.
    fn has_file(&self, content: Content) -> bool {
        self.cache().is_some_and(|cache| cache.path(content).exists())
    }

    fn cache(&self) -> Option<&Cache> {
        self.cache.get_or_init(Cache::standard).as_ref()
    }

    /// Makes sure that the cache holds an intact table for each of these contents, which are of one
    /// size. Without a cache, they are built in memory.
    pub(crate) fn prepare(&self, contents: &[Content], context: &Context) -> Result<()> {
        let size = contents[0].size().transposed();
        let is_built_in = size == Size::THREE_BY_THREE;
        if is_built_in || size.cells() <= MOST_CELLS_IN_MEMORY {
            let reason = if is_built_in { "are built in" } else { "build in an instant" };
            context.note(format!("{size} tables {reason}, so none is cached; -o writes a file"));
            return Ok(());
        }
        let Some(cache) = self.cache() else {
            // The clone shares this store's slots, so its reads leave the tables open here.
            let builder = Self { given: None, may_build: true, ..self.clone() };
            for &content in contents {
                builder.read(content, context, |_| Ok(()))?;
            }
            return Ok(());
        };
        for &content in contents {
            if open_cached(cache, content, Trust::Suspect).is_err() {
                // If the folder can't be written, fail now and not after the build.
                cache.lock(context)?.begin_file()?;
                let (_, stored) = self.build_into(cache, content, Trust::Suspect, context)?;
                stored?;
            }
            context.note(format!("{} is ready", cache.path(content).display()));
        }
        Ok(())
    }

    /// Checks every entry of a table. See [`Solver::verify`](crate::Solver::verify).
    pub(crate) fn verify(&self, table: &Table, context: &Context) -> Result<()> {
        table.verify(|| self.build_silently(Content::Patterns, context), context)
    }

    /// Writes a table file, with one section in memory at a time.
    pub(crate) fn write(
        &self,
        contents: Vec<Content>,
        out: &mut dyn Write,
        context: &Context,
    ) -> Result<()> {
        let header = FileHeader::new(contents);
        let mut write = |bytes: &[u8]| {
            let written = out.write_all(bytes).and_then(|()| out.flush());
            written.map_err(|error| Error::io("write the table", &error))
        };
        write(&header.to_bytes())?;
        for &content in header.contents() {
            let table = self.build(content, context)?;
            write(&table.bytes()[HEADER_LEN..])?;
        }
        Ok(())
    }

    /// Builds a table in memory, with a note that says why the user has to wait.
    fn build(&self, content: Content, context: &Context) -> Result<Table> {
        let amount = match content {
            Content::Distances(class) => format!("{} boards", class.boards()),
            Content::Patterns => format!("5 pattern databases, {} MB", content.len() / 1_000_000),
        };
        context.note(format!("building the table for {content} ({amount})"));
        self.build_silently(content, context)
    }

    fn build_silently(&self, content: Content, context: &Context) -> Result<Table> {
        Table::of_section(content, |entries| match content {
            Content::Distances(class) => fill_distances(class, entries, context),
            Content::Patterns => (self.fill_patterns)(entries, context),
        })
    }

    /// Builds a table and puts it in the cache, unless another process just has.
    ///
    /// The table can be used even if it could not be stored, so the result of storing it is
    /// returned beside it.
    fn build_into(
        &self,
        cache: &Cache,
        content: Content,
        trust: Trust,
        context: &Context,
    ) -> Result<(Table, Result<()>)> {
        let lock = match cache.lock(context) {
            Ok(lock) => lock,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => return Ok((self.build(content, context)?, Err(error))),
        };
        match open_cached(cache, content, trust) {
            Ok(table) => return Ok((table, Ok(()))),
            Err(error) if error.kind() != ErrorKind::Io => {
                let path = cache.path(content);
                context.note(format!("{} is damaged, and will be rebuilt", path.display()));
            }
            // There is no such file yet.
            Err(_) => {}
        }
        // Leftovers only waste space. If the folder is at fault, storing will say so.
        let _ = lock.remove_leftovers();
        let built = self.build(content, context)?;
        Ok(match lock.store(content, built.bytes()) {
            // The mapped file is better than `built`, since the system can reclaim its memory.
            Ok(()) => (open_cached(cache, content, Trust::Normal).unwrap_or(built), Ok(())),
            Err(error) => (built, Err(error)),
        })
    }
}

fn open_cached(cache: &Cache, content: Content, trust: Trust) -> Result<Table> {
    let table = Table::open(cache.path(content))?;
    let entries = table.section(content)?;
    if trust == Trust::Suspect {
        entries.all()?;
    }
    Ok(table)
}
