//! The folder that keeps large tables between runs.
//!
//! A table is written under a temporary name and then renamed, so a build that is killed never
//! leaves half a table under a real name. One lock serves the whole folder. A build takes every
//! core anyway, and whoever holds the lock knows that any temporary file is left over from a dead
//! build.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use super::format::Content;
use crate::context::Context;
use crate::error::{Error, Result};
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
        if let Some(folder) = std::env::var_os("JIUGONG_CACHE")
            && !folder.is_empty()
        {
            return Some(Self::new(folder));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self::new(platform.cache_dir().join("jiugong")))
    }

    /// Where the cache is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The table files that it holds.
    pub fn tables(&self) -> Vec<PathBuf> {
        let sizes = Size::all().filter(|size| *size == size.portrait());
        sizes.flat_map(|size| self.tables_of(size)).collect()
    }

    /// The table files that it holds for one size and its transpose.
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

    /// Where the table with this content is, or would be.
    pub(super) fn path(&self, content: Content) -> PathBuf {
        self.folder.join(content.file_name())
    }

    /// Takes the folder's lock, with a note if another build holds it.
    pub(super) fn lock(&self, context: &Context) -> Result<CacheLock<'_>> {
        let file = self.open_lock_file().map_err(|error| self.write_failure(&error))?;
        let try_lock = || match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // On a file system without locks, the worst that happens is a second build.
            Ok(()) | Err(TryLockError::Error(_)) => Some(()),
        };
        if try_lock().is_none() {
            context.note("waiting for another jiugong's build");
            context.wait_for(try_lock)?;
        }
        Ok(CacheLock { cache: self, file })
    }

    fn open_lock_file(&self) -> io::Result<File> {
        let path = self.folder.join(LOCK);
        let writable = fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().create(true).append(true).read(true).open(&path));
        // Another user's file may only be read, which is enough for a lock on a local disk.
        writable.or_else(|error| File::open(&path).map_err(|_| error))
    }

    fn write_failure(&self, error: &io::Error) -> Error {
        self.failure("write to the cache", error)
    }

    fn failure(&self, action: &str, error: &io::Error) -> Error {
        Error::io(action, error).in_file(&self.folder.display().to_string())
    }
}

/// The right to write to the cache. The system takes it back when a process dies.
pub(super) struct CacheLock<'a> {
    cache: &'a Cache,
    file: File,
}

impl Drop for CacheLock<'_> {
    /// Closing the file is not enough: a child that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl CacheLock<'_> {
    /// Removes the temporary files of builds that were killed.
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
        // `make_in` gives the file the usual permissions. By default it would be private to this
        // user, and a cache may be shared.
        tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .suffix(PARTIAL_SUFFIX)
            .make_in(&self.cache.folder, |path| File::create_new(path))
            .map_err(|error| self.cache.write_failure(&error))
    }

    /// Puts a table's file in the cache, in place of any that is there.
    pub(super) fn store(&self, content: Content, table: &[u8]) -> Result<()> {
        write_and_rename(self.begin_file()?, table, &self.cache.path(content))
            .map_err(|error| self.cache.write_failure(&error))
    }
}

/// There is no `fsync`. A file that a power cut damages will fail its checksums, and be rebuilt.
fn write_and_rename(mut partial: NamedTempFile, bytes: &[u8], path: &Path) -> io::Result<()> {
    partial.as_file_mut().write_all(bytes)?;
    // Windows won't replace a file that is mapped, as a damaged table may be, but lets it be
    // renamed. So the old file is moved aside, under a name that marks it as a leftover.
    let mut aside = partial.path().as_os_str().to_owned();
    aside.push(PARTIAL_SUFFIX);
    if path.is_file() && fs::rename(path, &aside).is_ok() {
        let _ = remove(aside);
    }
    partial.persist(path)?;
    Ok(())
}

/// Removes a file, which another process may have done already.
fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
