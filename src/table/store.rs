//! Finds the table for a query: the one given, the embedded one, a cached one, or a new one.

use std::io::Write;
use std::sync::{Arc, Mutex, OnceLock};

use super::cache::Cache;
use super::file::{Entries, Table};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Content, HEADER_LEN, Header};
use crate::puzzle::{Board, Size};
use crate::remedy::{OwnedRemedy, Remedy};

/// Tables up to this many cells build in about a millisecond, and aren't worth a file.
const MOST_CELLS_IN_MEMORY: usize = 8;

/// Upright sizes have 2 to 6 rows and 2 or 3 columns, and their classes' blanks are in cells 0 to 4.
const CLASS_SLOTS: usize = 5 * 2 * 5;

/// Clones share the tables that are open.
#[derive(Clone)]
pub(crate) struct Store {
    /// A table that must serve every query.
    pub(crate) given: Option<Arc<Table>>,
    /// Unset until it is chosen or first needed, since finding the standard one takes time.
    pub(crate) cache: OnceLock<Option<Cache>>,
    pub(crate) may_build: bool,
    /// Asked before each build of 10 cells or more.
    pub(crate) build_if: Option<Arc<dyn Fn(Size) -> bool + Send + Sync>>,
    /// One for each class, and then one for the pattern databases.
    slots: Arc<[Slot; CLASS_SLOTS + 1]>,
}

/// Other threads may still be reading a table that turns out damaged, so it stays where it is.
#[derive(Default)]
struct Slot {
    first: OnceLock<Box<Table>>,
    replacement: OnceLock<Box<Table>>,
    /// Held while either is filled, so that threads build a table once.
    filling: Mutex<()>,
}

impl Store {
    pub(crate) fn new() -> Self {
        let slots = Arc::new(std::array::from_fn(|_| Slot::default()));
        Self { given: None, cache: OnceLock::new(), may_build: true, build_if: None, slots }
    }

    /// Refuses a query that the given table doesn't serve, also where parity alone would answer.
    #[inline]
    pub(crate) fn admit(&self, content: impl Into<Content>) -> Result<()> {
        match &self.given {
            Some(table) => table.section(content.into()).map(drop),
            None => Ok(()),
        }
    }

    /// The same for a goal, whose size may have no table at all.
    #[inline]
    pub(crate) fn admit_goal(&self, goal: &Board) -> Result<()> {
        let Some(table) = &self.given else { return Ok(()) };
        match Content::serving(goal) {
            Some(content) => self.admit(content),
            None => Err(table.refusal_of(goal.size())),
        }
    }

    /// [`Table::all_classes`] of the 3x3 table, if there is one.
    pub(crate) fn whole_3x3(&self) -> Result<Option<(&[u8], usize)>> {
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
            None => self.fill(content, false, context)?,
        };
        match read(table.section(content)?) {
            Err(error) if error.kind() == ErrorKind::DamagedTable => {
                read(self.fill(content, true, context)?.section(content)?)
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

    /// Whether a query should go to its table at once: it is there, or costs next to nothing, or
    /// nothing else may answer.
    #[inline]
    pub(crate) fn is_at_hand(&self, content: Content) -> bool {
        self.is_open(content)
            || self.given.is_some()
            || !self.may_build
            || content.size().cells() <= MOST_CELLS_IN_MEMORY
            || self.cache().is_some_and(|cache| cache.path(content).exists())
    }

    pub(crate) fn may_climb_to(&self, size: Size) -> bool {
        self.build_if.as_ref().is_none_or(|build_if| build_if(size))
    }

    fn slot(&self, content: Content) -> &Slot {
        let size = content.size();
        &self.slots[content.class().map_or(CLASS_SLOTS, |class| {
            ((size.rows() - 2) * 2 + size.cols() - 2) * 5 + class.blank()
        })]
    }

    #[cold]
    fn fill(&self, content: Content, suspect: bool, context: &Context) -> Result<&Table> {
        let slot = self.slot(content);
        let _guard = context.lock(&slot.filling)?;
        let place = if suspect { &slot.replacement } else { &slot.first };
        if let Some(table) = place.get() {
            return Ok(table);
        }
        let table = self.obtain(content, suspect, context)?;
        Ok(place.get_or_init(|| Box::new(table)))
    }

    /// Opens or builds a table. A `suspect` cached one has to prove itself whole.
    fn obtain(&self, content: Content, suspect: bool, context: &Context) -> Result<Table> {
        if content.size().cells() <= MOST_CELLS_IN_MEMORY {
            return Table::build(content, &Context::default());
        }
        let cache = self.cache();
        if let Some(Ok(table)) = cache.map(|cache| open_cached(cache, content, suspect)) {
            return Ok(table);
        }
        if !self.may_build || !self.may_climb_to(content.size().transposed()) {
            let fault = match cache.is_some_and(|cache| cache.path(content).exists()) {
                true => "is damaged in the cache",
                false => "is not in the cache",
            };
            let cause = format!("the table for {content} {fault}, and ");
            return Err(Error::new(ErrorKind::NoTable, cause)
                .remedy(Remedy::NoBuild, " forbids building it; ")
                .remedy(OwnedRemedy::Prepare(content.size().transposed().to_string()), ""));
        }
        let Some(cache) = cache else { return build(content, context) };
        let (table, stored) = build_into(cache, content, suspect, context)?;
        if let Err(error) = stored {
            context.note(&format!("{error}; answering from memory"));
        }
        Ok(table)
    }

    fn cache(&self) -> Option<&Cache> {
        self.cache.get_or_init(Cache::standard).as_ref()
    }

    /// Makes sure that the cache, or else memory, holds a whole table for these contents of one size.
    pub(crate) fn prepare(&self, contents: &[Content], context: &Context) -> Result<()> {
        let size = contents[0].size().transposed();
        if size.cells() <= MOST_CELLS_IN_MEMORY || size == Size::THREE_BY_THREE {
            let reason = if size.cells() == 9 { "are built in" } else { "build in an instant" };
            context.note(&format!("{size} tables {reason}, so none is cached; -o writes a file"));
            return Ok(());
        }
        let Some(cache) = self.cache() else {
            let willing = Self { given: None, may_build: true, build_if: None, ..self.clone() };
            return contents.iter().try_for_each(|&all| willing.read(all, context, |_| Ok(())));
        };
        for &content in contents {
            if open_cached(cache, content, true).is_err() {
                // Fail before the search, not after it.
                cache.lock(context)?.begin_file()?;
                build_into(cache, content, true, context)?.1?;
            }
            context.note(&format!("{} is ready", cache.path(content).display()));
        }
        Ok(())
    }
}

/// Writes a table file, with one section in memory at a time.
pub(crate) fn write(contents: Vec<Content>, out: &mut dyn Write, context: &Context) -> Result<()> {
    let header = Header::new(contents);
    let mut write = |bytes: &[u8]| {
        let written = out.write_all(bytes).and_then(|()| out.flush());
        written.map_err(|error| Error::io("write the table", &error))
    };
    write(&header.to_bytes())?;
    let mut contents = header.contents().iter();
    contents.try_for_each(|&content| write(&build(content, context)?.bytes()[HEADER_LEN..]))
}

fn build(content: Content, context: &Context) -> Result<Table> {
    let amount = match content {
        Content::Distances(class) => format!("{} boards", class.boards()),
        Content::Patterns => format!("5 pattern databases, {} MB", content.len() / 1_000_000),
    };
    context.note(&format!("building the table for {content} ({amount})"));
    Table::build(content, context)
}

/// Builds a table unless another process just has, and says whether the cache now holds it.
fn build_into(
    cache: &Cache,
    content: Content,
    suspect: bool,
    context: &Context,
) -> Result<(Table, Result<()>)> {
    let lock = match cache.lock(context) {
        Ok(lock) => lock,
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        Err(error) => return Ok((build(content, context)?, Err(error))),
    };
    match open_cached(cache, content, suspect) {
        Ok(table) => return Ok((table, Ok(()))),
        Err(error) if error.kind() != ErrorKind::Io => {
            let path = cache.path(content);
            context.note(&format!("{} is damaged, and will be rebuilt", path.display()));
        }
        Err(_) => {}
    }
    // Leftovers only waste space. If the folder is at fault, storing will say so.
    let _ = lock.remove_leftovers();
    let built = build(content, context)?;
    Ok(match lock.store(content, built.bytes()) {
        // A mapping is memory that the system can take back.
        Ok(()) => (open_cached(cache, content, false).unwrap_or(built), Ok(())),
        Err(error) => (built, Err(error)),
    })
}

fn open_cached(cache: &Cache, content: Content, suspect: bool) -> Result<Table> {
    let table = Table::open(cache.path(content))?;
    let entries = table.section(content)?;
    if suspect {
        entries.all()?;
    }
    Ok(table)
}
