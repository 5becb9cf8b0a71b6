//! Finds the table for a class: the one given, the embedded one, a cached one, or a new one.

use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use super::{Cache, Distances, Table};
use crate::error::{Error, ErrorKind, Result, escape};
use crate::event::Event;
use crate::format::Header;
use crate::puzzle::{Class, Size};
use crate::search;

/// Tables up to this many cells build in about a millisecond, and aren't worth a file.
const MOST_CELLS_IN_MEMORY: usize = 8;

/// Upright sizes have 2 to 6 rows and 2 or 3 columns, and their classes' blanks are in cells 0 to 4.
const SLOTS: usize = 5 * 2 * 5;

type Listener = Box<dyn Fn(Event<'_>) + Send + Sync>;

pub(crate) struct Store {
    /// A table that must serve every query.
    pub(crate) given: Option<Table>,
    /// Unset until it is chosen or first needed, since finding the standard one takes time.
    pub(crate) cache: OnceLock<Option<Cache>>,
    pub(crate) may_build: bool,
    pub(crate) threads: OnceLock<usize>,
    pub(crate) listener: Option<Listener>,
    slots: [Slot; SLOTS],
    /// Held while a slot is filled, so that threads build a table once.
    filling: Mutex<()>,
}

/// Other threads may still be reading a table that turns out damaged, so it stays where it is.
#[derive(Default)]
struct Slot {
    first: OnceLock<Box<Table>>,
    replacement: OnceLock<Box<Table>>,
}

impl Store {
    pub(crate) fn new() -> Self {
        Self {
            given: None,
            cache: OnceLock::new(),
            may_build: true,
            threads: OnceLock::new(),
            listener: None,
            slots: std::array::from_fn(|_| Slot::default()),
            filling: Mutex::new(()),
        }
    }

    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn note(&self, note: &str) {
        self.tell(Event::Note(&escape(note)));
    }

    /// Refuses a class that the given table lacks, also where parity alone would answer.
    #[inline]
    pub(crate) fn admit(&self, class: Class) -> Result<()> {
        self.given.iter().try_for_each(|table| table.class(class).map(drop))
    }

    /// [`Table::all_classes`] of the 3x3 table, if there is one.
    pub(crate) fn whole_3x3(&self) -> Result<Option<(&[u8], usize)>> {
        let table = self.given.as_ref().unwrap_or_else(|| Table::embedded());
        if table.size() == Size::THREE_BY_THREE { table.all_classes() } else { Ok(None) }
    }

    /// Runs `read` on a class's distances. If a cached table proves damaged, it is rebuilt and
    /// `read` runs again.
    #[inline]
    pub(crate) fn read<'a, T>(
        &'a self,
        class: Class,
        read: impl Fn(Distances<'a>) -> Result<T>,
    ) -> Result<T> {
        if let Some(table) = &self.given {
            return read(table.class(class)?);
        }
        if class.size() == Size::THREE_BY_THREE {
            return read(Table::embedded().class(class)?);
        }
        let slot = self.slot(class);
        let table = match slot.replacement.get().or(slot.first.get()) {
            Some(table) => table,
            None => self.fill(&slot.first, || self.obtain(class, false))?,
        };
        match read(table.class(class)?) {
            Err(error) if error.kind() == ErrorKind::DamagedTable => {
                read(self.fill(&slot.replacement, || self.obtain(class, true))?.class(class)?)
            }
            result => result,
        }
    }

    /// Whether a read of this class would find its table without opening or building one.
    #[inline]
    pub(crate) fn is_open(&self, class: Class) -> bool {
        match &self.given {
            Some(table) => table.class(class).is_ok(),
            None => class.size() == Size::THREE_BY_THREE || self.slot(class).first.get().is_some(),
        }
    }

    fn slot(&self, class: Class) -> &Slot {
        let size = class.size();
        &self.slots[((size.rows() - 2) * 2 + size.cols() - 2) * 5 + class.blank()]
    }

    #[cold]
    fn fill<'a>(
        &self,
        place: &'a OnceLock<Box<Table>>,
        obtain: impl FnOnce() -> Result<Table>,
    ) -> Result<&'a Table> {
        let _guard = self.filling.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = place.get() {
            return Ok(table);
        }
        let table = obtain()?;
        Ok(place.get_or_init(|| Box::new(table)))
    }

    /// Opens or builds a table. A `suspect` cached one has to prove itself whole.
    fn obtain(&self, class: Class, suspect: bool) -> Result<Table> {
        if class.size().cells() <= MOST_CELLS_IN_MEMORY {
            return Ok(Table::build(class, |class, out| search::sweep(class, out, 1, &|_| ())));
        }
        let cache = self.cache();
        if let Some(Ok(table)) = cache.map(|cache| open_cached(cache, class, suspect)) {
            return Ok(table);
        }
        if !self.may_build {
            let fault = match cache.is_some_and(|cache| cache.path(class).exists()) {
                true => "is damaged in the cache",
                false => "is not in the cache",
            };
            let cause = format!(
                "the table for {class} {fault}, and --no-build forbids building it; \
                 run `jiugong table build --size {}`",
                class.size().transposed()
            );
            return Err(Error::new(ErrorKind::NoTable, cause));
        }
        let Some(cache) = cache else { return Ok(self.build(class)) };
        let (table, stored) = self.build_into(cache, class, suspect);
        if let Err(error) = stored {
            self.note(&format!("{error}; answering from memory"));
        }
        Ok(table)
    }

    fn cache(&self) -> Option<&Cache> {
        self.cache.get_or_init(Cache::standard).as_ref()
    }

    /// Builds a table unless another process just has, and says whether the cache now holds it.
    fn build_into(&self, cache: &Cache, class: Class, suspect: bool) -> (Table, Result<()>) {
        let unwritable = |error| cache.failure("write to the cache", &error);
        let lock = match cache.lock(&|| self.note("waiting for another jiugong's build")) {
            Ok(lock) => lock,
            Err(error) => return (self.build(class), Err(unwritable(error))),
        };
        match open_cached(cache, class, suspect) {
            Ok(table) => return (table, Ok(())),
            Err(error) if error.kind() != ErrorKind::Io => {
                let path = cache.path(class);
                self.note(&format!("{} is damaged, and will be rebuilt", path.display()));
            }
            Err(_) => {}
        }
        // Leftovers only waste space. If the folder is at fault, storing will say so.
        let _ = lock.remove_leftovers();
        let built = self.build(class);
        match lock.store(class, built.bytes()) {
            // A mapping is memory that the system can take back.
            Ok(()) => (open_cached(cache, class, false).unwrap_or(built), Ok(())),
            Err(error) => (built, Err(unwritable(error))),
        }
    }

    fn build(&self, class: Class) -> Table {
        Table::build(class, |class, distances| self.search(class, distances))
    }

    fn search(&self, class: Class, distances: &mut [u8]) {
        let total = class.boards() as u64;
        self.note(&format!("building the table for {class} ({total} boards)"));
        let progress = |done| self.tell(Event::Building { done: done as u64, total });
        search::sweep(class, distances, self.threads(), &progress);
    }

    /// Makes sure that the cache holds a whole table for each of these classes of one size.
    pub(crate) fn prepare(&self, classes: &[Class]) -> Result<()> {
        let size = classes[0].size().transposed();
        if size.cells() <= MOST_CELLS_IN_MEMORY || size == Size::THREE_BY_THREE {
            let reason = if size.cells() == 9 { "are built in" } else { "build in an instant" };
            self.note(&format!("{size} tables {reason}, so none is cached; -o writes a file"));
            return Ok(());
        }
        let cache = self.cache().ok_or_else(|| {
            Error::request("there is no cache folder; name one with JIUGONG_CACHE")
        })?;
        for &class in classes {
            if open_cached(cache, class, true).is_err() {
                // Fail before the search, not after it.
                drop(
                    cache
                        .lock(&|| ())
                        .map_err(|error| cache.failure("write to the cache", &error))?,
                );
                self.build_into(cache, class, true).1?;
            }
            self.note(&format!("{} is ready", cache.path(class).display()));
        }
        Ok(())
    }

    pub(crate) fn write(&self, classes: Vec<Class>, out: &mut dyn Write) -> Result<()> {
        Header::new(classes)
            .write_file(out, |class, distances| self.search(class, distances))
            .and_then(|()| out.flush())
            .map_err(|error| Error::io("write the table", &error))
    }
}

fn open_cached(cache: &Cache, class: Class, suspect: bool) -> Result<Table> {
    let table = Table::open(cache.path(class))?;
    let distances = table.class(class)?;
    if suspect {
        distances.all()?;
    }
    Ok(table)
}
