//! Where results go: to a stream, or to a file that is replaced only once the new one is complete.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// How many symbolic links are followed, which is Linux's own limit. A loop of links is reported
/// when the path is opened.
const MAX_LINKS: usize = 40;

pub(crate) enum Destination {
    /// An open descriptor, a device or a named pipe, none of which can be replaced.
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    /// A new file, which [`Destination::finish`] moves to `path`. On Linux it has no name until
    /// then, so an interrupted run leaves nothing behind.
    Replacement { file: AtomicWriteFile, path: PathBuf },
}

/// `-` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl Destination {
    /// Opens `path`, or standard output if there is none. It may not be one of `inputs`.
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_standard(path)) else {
            refuse_stdout_among(inputs)?;
            return Ok(Self::stream(io::stdout()));
        };
        refuse_output_among(file_handle(path), inputs, &format!("{path:?}"))?;
        Self::create(path).with_context(|| format!("cannot write to {path:?}"))
    }

    fn stream(stream: impl Write + IsTerminal + Send + 'static) -> Self {
        Self::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) }
    }

    fn create(path: &Path) -> io::Result<Self> {
        // A symbolic link stays as it is, and its target is replaced or created.
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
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

        // Opening the old file for writing also refuses one that is read-only.
        let file = match File::options().write(true).open(&path) {
            Ok(old) if old.metadata().is_ok_and(|metadata| metadata.is_file()) => {
                begin_replacement(&old, &path).map_err(explain_not_replaceable)?
            }
            Ok(device) => return Ok(Self::stream(device)),
            Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder(&path) => {
                AtomicWriteFile::options().read(true).open(&path)?
            }
            Err(error) => return Err(error),
        };
        check_temporary_name(&path)?;
        Ok(Self::Replacement { file, path })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream { is_terminal: true, .. })
    }

    /// Flushes a stream, or puts the new file in its place. Without this call, the old file stays.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Self::Replacement { file, path } = self else { return Ok(()) };
        let context = || format!("cannot write to {path:?}");
        // `commit` syncs too, but only once the file has a temporary name. An interrupt during that
        // slow step would leave the name behind.
        file.sync_all().with_context(context)?;
        commit(file, &path).map_err(explain_not_replaceable).with_context(context)
    }
}

/// On its way to the name `out`, the new file has a longer one such as `.out.a1B2c3`. Looking that
/// up now tells whether the file system will take it, before the run and not after.
fn check_temporary_name(path: &Path) -> io::Result<()> {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".XXXXXX");
    match path.with_file_name(name).symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::InvalidFilename => Err(io::Error::other(
            "the name is too long: a temporary name 8 bytes longer must fit too",
        )),
        _ => Ok(()),
    }
}

/// Creates the file that will replace `old`, with the same owner and permissions.
#[cfg(unix)]
fn begin_replacement(old: &File, path: &Path) -> io::Result<AtomicWriteFile> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

    use atomic_write_file::unix::OpenOptionsExt as _;

    const STICKY: u32 = 0o1000;
    const ROOT: u32 = 0;

    // The file is private until `copy_access` knows which group it could be given.
    let mut options = AtomicWriteFile::options();
    options.read(true).mode(0o600).preserve_mode(false).preserve_owner(false);
    let new = options.open(path)?;

    // In a sticky folder such as /tmp, the final rename is refused to all but these three users.
    let folder = fs::metadata(path.parent().unwrap_or(path))?;
    let allowed = [old.metadata()?.uid(), folder.uid(), ROOT];
    let user = new.metadata()?.uid();
    if folder.mode() & STICKY != 0 && !allowed.contains(&user) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    copy_access(old, &new)?;
    Ok(new)
}

#[cfg(not(unix))]
fn begin_replacement(_old: &File, path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(path)
}

/// Gives `new` the owner, group, mode and access control list of `old`, where the system allows.
#[cfg(unix)]
fn copy_access(old: &File, new: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only root may set the owner, but a member may set the group, so these are two calls.
    let wanted = old.metadata()?;
    let _ = fchown(new, Some(wanted.uid()), None);
    let _ = fchown(new, None, Some(wanted.gid()));
    let has_same_group = new.metadata()?.gid() == wanted.gid();

    #[cfg(target_os = "linux")]
    for name in ACL_ATTRIBUTES {
        // The new file may have inherited a list from its folder.
        let _ = xattr::FileExt::remove_xattr(new, name);
    }
    if !has_same_group {
        return new.set_permissions(Permissions::from_mode(mode_for_another_group(wanted.mode())));
    }
    new.set_permissions(wanted.permissions())?;
    #[cfg(target_os = "linux")]
    for name in ACL_ATTRIBUTES {
        use xattr::FileExt;
        // With a list, the mode's group bits are only an upper limit, so they can't stand alone.
        if let Ok(Some(list)) = old.get_xattr(name)
            && new.set_xattr(name, &list).is_err()
        {
            new.set_permissions(Permissions::from_mode(mode_for_another_group(wanted.mode())))?;
        }
    }
    Ok(())
}

/// The extended attributes in which Linux keeps a file's access control list.
#[cfg(target_os = "linux")]
const ACL_ATTRIBUTES: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];

/// Drops the group's permissions, since they were meant for other people: `rw-rw-r--` becomes
/// `rw----r--`. Members of the old group now count as others, so others may get no more than the
/// old group had.
#[cfg(unix)]
fn mode_for_another_group(mode: u32) -> u32 {
    let owner = mode & 0o700;
    let old_group = (mode >> 3) & 0o7;
    let others = mode & 0o7;
    owner | (others & old_group)
}

/// Moves the new file to `path`. On Linux an unnamed file gets its name through `/proc`. In a
/// chroot that has no `/proc`, it is copied to a named file instead.
fn commit(mut file: AtomicWriteFile, path: &Path) -> io::Result<()> {
    if !cfg!(target_os = "linux") || Path::new("/proc/self/fd").exists() {
        return file.commit();
    }
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.rewind()?;
    io::copy(&mut file, &mut copy)?;
    #[cfg(unix)]
    copy_access(&file, copy.as_file())?;
    copy.as_file().sync_all()?;
    copy.persist(path)?;
    Ok(())
}

/// "Permission denied" would puzzle a user who may write to the file, but not to its folder.
fn explain_not_replaceable(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => io::Error::other(
            "it can be written but not replaced, and -o replaces a file; use the shell's > instead",
        ),
        _ => error,
    }
}

fn names_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The number of the descriptor that a path such as `/dev/fd/3` names. Whoever opened that has
/// chosen whether to append, so the file behind it is not ours to replace.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = path.parent()?.canonicalize().ok()?;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    if folder == descriptors { path.file_name()?.to_str() } else { None }
}

/// Identifies a regular file. Nothing else is opened, since a named pipe would wait for its
/// other end.
fn file_handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Fails on `jiugong bulk FILE >> FILE`, which would read its own answers without end.
pub(crate) fn refuse_stdout_among(inputs: &[PathBuf]) -> Result<()> {
    refuse_output_among(Handle::stdout().ok(), inputs, "standard output")
}

/// Fails if the output is a regular file that is also an input. A terminal may be both.
fn refuse_output_among(output: Option<Handle>, inputs: &[PathBuf], name: &str) -> Result<()> {
    let Some(output) = output else { return Ok(()) };
    if !output.as_file().metadata().is_ok_and(|metadata| metadata.is_file()) {
        return Ok(());
    }
    for input in inputs {
        let input = if is_standard(input) { Handle::stdin().ok() } else { file_handle(input) };
        if input.as_ref() == Some(&output) {
            bail!("{name} is also an input; write the output to another file");
        }
    }
    Ok(())
}

/// Escapes control characters other than line breaks and tabs. The output repeats the user's own
/// columns, which may hold escape sequences that a terminal would obey.
fn escape_controls(bytes: &[u8]) -> String {
    const LAYOUT: [char; 2] = ['\n', '\t'];
    let mut text = String::new();
    for piece in String::from_utf8_lossy(bytes).split_inclusive(LAYOUT) {
        let (content, layout) = piece.split_at(piece.trim_end_matches(LAYOUT).len());
        text += &jiugong::escape_for_terminal(content);
        text += layout;
    }
    text
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream { stream, is_terminal: true } => {
                crate::console::clear_progress();
                stream.write_all(escape_controls(bytes).as_bytes())?;
                Ok(bytes.len())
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
