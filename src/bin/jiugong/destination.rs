//! Where results go: a stream, or a file that is replaced only by a whole new one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// As many as Linux follows. A loop is then reported when the path is opened.
const MOST_LINKS: usize = 40;

pub(crate) enum Destination {
    /// An open descriptor, a device or a named pipe, none of which can be replaced.
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    /// It takes the old file's owner, group, mode and access list, as far as it may. On Linux it has no name until it is whole, so an
    /// interrupt leaves nothing behind.
    Replacement { file: AtomicWriteFile, path: PathBuf },
}

/// `-` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl Destination {
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_standard(path)) else {
            refuse_stdout_among(inputs)?;
            return Ok(Self::stream(io::stdout()));
        };
        refuse_inputs(file_handle(path), inputs, &format!("{path:?}"))?;
        Self::create(path).with_context(|| format!("cannot write to {path:?}"))
    }

    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        Self::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) }
    }

    fn create(path: &Path) -> io::Result<Self> {
        // Through a link, it is the target that is replaced or made.
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            match descriptor(&path) {
                Some("1") => return Ok(Self::stream(io::stdout())),
                Some("2") => return Ok(Self::stream(io::stderr())),
                Some(_) => return File::options().append(true).open(path).map(Self::stream),
                None => {}
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path.pop();
            path.push(target);
        }
        // Opening it also refuses a file that is read-only.
        match File::options().write(true).open(&path) {
            Ok(file) if !file.metadata().is_ok_and(|old| old.is_file()) => Ok(Self::stream(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound || names_a_folder(&path) => {
                Err(error)
            }
            Err(_) => Ok(Self::Replacement { file: begin(&path)?, path }),
            #[cfg_attr(not(unix), expect(unused_variables))]
            Ok(old) => {
                let file = begin(&path).map_err(not_replaceable)?;
                #[cfg(unix)]
                take_over(&old, &file, &path)?;
                Ok(Self::Replacement { file, path })
            }
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream { is_terminal: true, .. })
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Self::Replacement { file, path } = self else { return Ok(()) };
        // `commit` syncs too, but after it has given the file a temporary name.
        let committed = file.sync_all().and_then(|()| commit(file, &path).map_err(not_replaceable));
        committed.with_context(|| format!("cannot write to {path:?}"))
    }
}

fn begin(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(path)
}

/// On Linux the file gets its name through `/proc`. In a chroot without that, it is copied.
fn commit(mut file: AtomicWriteFile, path: &Path) -> io::Result<()> {
    if !cfg!(target_os = "linux") || Path::new("/proc/self/fd").exists() {
        return file.commit();
    }
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.rewind()?;
    io::copy(&mut file, &mut copy)?;
    copy.as_file().set_permissions(file.metadata()?.permissions())?;
    #[cfg(unix)]
    take_over(&file, copy.as_file(), path)?;
    copy.as_file().sync_all()?;
    Ok(copy.persist(path).map(drop)?)
}

/// Explains why a file that may be written to can't have another put in its place.
fn not_replaceable(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy => io::Error::other(
            "it can be written but not replaced, and -o replaces a file; use the shell's > instead",
        ),
        _ => error,
    }
}

/// Gives the new file what `AtomicWriteFile` leaves out. That sets the owner and the group in one
/// call, so it loses both where only the group may be set.
#[cfg(unix)]
fn take_over(old: &File, new: &File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    const STICKY: u32 = 0o1000;

    // In a sticky folder, only the owner of the file or of the folder may replace it.
    let (before, owner) = (old.metadata()?, new.metadata()?.uid());
    let folder = fs::metadata(path.parent().unwrap_or(path))?;
    if folder.mode() & STICKY != 0 && ![before.uid(), folder.uid(), 0].contains(&owner) {
        return Err(not_replaceable(io::ErrorKind::PermissionDenied.into()));
    }
    // Each of these fails where the system doesn't allow it, and the output matters more.
    let _ = fchown(new, None, Some(before.gid()));
    #[cfg(target_os = "linux")]
    for name in ["system.posix_acl_access", "system.nfs4_acl"] {
        use xattr::FileExt;
        let _ = match old.get_xattr(name) {
            Ok(Some(list)) => new.set_xattr(name, &list),
            // The new file may have one from its folder.
            _ => new.remove_xattr(name).and_then(|()| new.set_permissions(before.permissions())),
        };
    }
    Ok(())
}

fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The number of the descriptor that a path such as `/dev/fd/3` names. Whoever opened that has
/// chosen whether to append, so the file behind it is not ours to replace.
fn descriptor(path: &Path) -> Option<&str> {
    let is_listed = path.parent()?.canonicalize().ok()? == fs::canonicalize("/dev/fd").ok()?;
    if is_listed { path.file_name()?.to_str() } else { None }
}

/// Only a regular file is opened, since opening a named pipe would wait for its other end.
fn file_handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Appending to an input would feed the answers back in, without end.
pub(crate) fn refuse_stdout_among(inputs: &[PathBuf]) -> Result<()> {
    refuse_inputs(Handle::stdout().ok(), inputs, "standard output")
}

fn refuse_inputs(output: Option<Handle>, inputs: &[PathBuf], name: &str) -> Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    let handle = |input: &PathBuf| match is_standard(input) {
        true => Handle::stdin().ok(),
        false => file_handle(input),
    };
    if output.as_ref().is_some_and(is_file) && inputs.iter().any(|input| handle(input) == output) {
        bail!("{name} is also an input; write the output to another file");
    }
    Ok(())
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            // The user's own columns may hold anything, and must not steer the terminal.
            Self::Stream { stream, is_terminal: true } => {
                const LAYOUT: [char; 2] = ['\n', '\t'];
                let mut text = String::new();
                for piece in String::from_utf8_lossy(bytes).split_inclusive(LAYOUT) {
                    let (content, layout) = piece.split_at(piece.trim_end_matches(LAYOUT).len());
                    text += &jiugong::escape_for_terminal(content);
                    text += layout;
                }
                crate::console::clear_progress();
                stream.write_all(text.as_bytes()).map(|()| bytes.len())
            }
            Self::Stream { stream, .. } => stream.write(bytes),
            Self::Replacement { file, .. } => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream { stream, .. } => stream.flush(),
            Self::Replacement { .. } => Ok(()),
        }
    }
}
