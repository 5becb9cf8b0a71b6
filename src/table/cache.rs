//! The folder that keeps large tables between runs.
//!
//! A table is written under a passing name and renamed into place, so a killed build leaves
//! nothing that is trusted. One lock serves the whole folder: a build takes every core anyway, and
//! whoever holds the lock knows that any partial file is a leftover.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::error::{Error, Result};
use crate::format::VERSION;
use crate::puzzle::{Class, Size};

const LOCK: &str = "jiugong.lock";
const PARTIAL_PREFIX: &str = "jiugong-";
const PARTIAL_SUFFIX: &str = ".jgt-partial";

/// A folder for the tables of 10 and 12 cells, which take too long to build for each run.
///
/// Any number of processes may share one.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// The cache in this folder, which is made when a table is first stored.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `JIUGONG_CACHE` names, else `jiugong` in the platform's cache folder.
    /// `None` if the user has no home.
    pub fn standard() -> Option<Self> {
        match std::env::var_os("JIUGONG_CACHE").filter(|folder| !folder.is_empty()) {
            Some(folder) => Some(Self::new(folder)),
            None => {
                let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
                Some(Self::new(platform.cache_dir().join("jiugong")))
            }
        }
    }

    /// Where the cache is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The table files that it holds.
    pub fn tables(&self) -> Vec<PathBuf> {
        let sizes = Size::all().filter(|size| *size == size.upright());
        sizes.flat_map(|size| self.tables_of(size)).collect()
    }

    /// Those of one size and its transpose.
    pub fn tables_of(&self, size: Size) -> Vec<PathBuf> {
        Class::all(size).map(|class| self.path(class)).filter(|path| path.is_file()).collect()
    }

    /// Removes jiugong's own files and no others, after any build that is under way. Returns the
    /// number of tables removed.
    ///
    /// # Errors
    ///
    /// If a file can't be removed.
    pub fn clean(&self) -> Result<usize> {
        if !self.folder.exists() {
            return Ok(0);
        }
        let remove_all = || {
            let lock = self.lock(&|| ())?;
            lock.remove_leftovers()?;
            let tables = self.tables();
            tables.iter().try_for_each(remove)?;
            remove(self.folder.join(LOCK))?;
            Ok(tables.len())
        };
        remove_all().map_err(|error| self.failure("clean the cache", &error))
    }

    pub(super) fn path(&self, class: Class) -> PathBuf {
        let (size, blank) = (class.size().transposed(), class.blank());
        self.folder.join(format!("jiugong-{size}-class{blank}-v{VERSION}.jgt"))
    }

    /// Takes the folder's lock, and calls `on_wait` first if another build holds it.
    pub(super) fn lock(&self, on_wait: &dyn Fn()) -> io::Result<Lock<'_>> {
        fs::create_dir_all(&self.folder)?;
        let file =
            File::options().create(true).append(true).read(true).open(self.folder.join(LOCK))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                on_wait();
                file.lock()?;
            }
            // A file system without locks costs at worst a second build.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        Ok(Lock { cache: self, _file: file })
    }

    pub(super) fn failure(&self, action: &str, error: &io::Error) -> Error {
        Error::io(action, error).in_file(&self.folder.display().to_string())
    }
}

/// The right to write to the cache. The system takes it back when a process dies.
pub(super) struct Lock<'a> {
    cache: &'a Cache,
    _file: File,
}

impl Lock<'_> {
    pub(super) fn remove_leftovers(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.cache.folder)? {
            let entry = entry?;
            let is_partial =
                |name: &str| name.starts_with(PARTIAL_PREFIX) && name.ends_with(PARTIAL_SUFFIX);
            if entry.file_name().to_str().is_some_and(is_partial) {
                remove(entry.path())?;
            }
        }
        Ok(())
    }

    /// There is no `fsync`: a file that a power cut tears fails its checksums, and is rebuilt.
    pub(super) fn store(&self, class: Class, table: &[u8]) -> io::Result<()> {
        // A temporary file is private by default, and a cache may be shared.
        let mut partial = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .suffix(PARTIAL_SUFFIX)
            .make_in(&self.cache.folder, |path| File::create_new(path))?;
        partial.as_file_mut().write_all(table)?;
        partial.persist(self.cache.path(class))?;
        Ok(())
    }
}

/// Removes a file, which another process may have done already.
fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
