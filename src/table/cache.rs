//! The folder that keeps large tables between runs.
//!
//! A table is written under a passing name and renamed into place, so a killed build leaves
//! nothing that is trusted. One lock serves the whole folder: a build takes every core anyway, and
//! whoever holds the lock knows that any partial file is a leftover.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::format::Content;
use crate::puzzle::Size;

const LOCK: &str = "jiugong.lock";
const PARTIAL_PREFIX: &str = "jiugong-";
const PARTIAL_SUFFIX: &str = ".jgt-partial";

/// A folder for the tables of 10 cells and more, which take too long to build for each run.
///
/// Any number of processes and users may share one.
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
        Content::all(size)
            .into_iter()
            .map(|content| self.path(content))
            .filter(|path| path.is_file())
            .collect()
    }

    /// Removes jiugong's own files and no others, after any build that is under way. Returns the
    /// number of tables removed. The empty lock file stays, since others may be waiting on it.
    ///
    /// # Errors
    ///
    /// If a file can't be removed.
    pub fn clean(&self) -> Result<usize> {
        if !self.folder.exists() {
            return Ok(0);
        }
        let lock = self.lock(&Context::default())?;
        let remove_all = || {
            lock.remove_leftovers()?;
            let tables = self.tables();
            tables.iter().try_for_each(remove)?;
            Ok(tables.len())
        };
        remove_all().map_err(|error| self.failure("clean the cache", &error))
    }

    pub(super) fn path(&self, content: Content) -> PathBuf {
        self.folder.join(content.file_name())
    }

    /// Takes the folder's lock, with a note if another build holds it.
    pub(super) fn lock(&self, context: &Context) -> Result<Lock<'_>> {
        let path = self.folder.join(LOCK);
        let file = fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().create(true).append(true).read(true).open(&path))
            // Another user's file may only be read, which is enough for a lock on a local disk.
            .or_else(|error| File::open(&path).map_err(|_| error))
            .map_err(|error| self.failure("write to the cache", &error))?;
        // A file system without locks costs at worst a second build.
        let try_lock = || (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(());
        if try_lock().is_none() {
            context.note("waiting for another jiugong's build");
            context.wait_for(try_lock)?;
        }
        Ok(Lock { cache: self, file })
    }

    fn failure(&self, action: &str, error: &io::Error) -> Error {
        Error::io(action, error).in_file(&self.folder.display().to_string())
    }
}

/// The right to write to the cache. The system takes it back when a process dies.
pub(super) struct Lock<'a> {
    cache: &'a Cache,
    file: File,
}

impl Drop for Lock<'_> {
    /// Closing the file is not enough: a child that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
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

    /// An empty file to write a table in. Making it first shows whether the folder can be written.
    pub(super) fn begin_file(&self) -> Result<NamedTempFile> {
        // A temporary file is private by default, and a cache may be shared.
        tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .suffix(PARTIAL_SUFFIX)
            .make_in(&self.cache.folder, |path| File::create_new(path))
            .map_err(|error| self.cache.failure("write to the cache", &error))
    }

    /// There is no `fsync`: a file that a power cut tears fails its checksums, and is rebuilt.
    pub(super) fn store(&self, content: Content, table: &[u8]) -> Result<()> {
        let (mut partial, path) = (self.begin_file()?, self.cache.path(content));
        let stored = partial.as_file_mut().write_all(table).and_then(|()| {
            // Windows won't replace a file that is mapped, as a damaged table may be, but lets it
            // be renamed. It is then a leftover.
            let mut aside = partial.path().as_os_str().to_owned();
            aside.push(PARTIAL_SUFFIX);
            if path.is_file() && fs::rename(&path, &aside).is_ok() {
                let _ = remove(aside);
            }
            Ok(partial.persist(path).map(drop)?)
        });
        stored.map_err(|error| self.cache.failure("write to the cache", &error))
    }
}

/// Removes a file, which another process may have done already.
fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
