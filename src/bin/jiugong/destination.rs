//! Where results go: standard output, or a file that is replaced only by a whole new one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

pub(crate) enum Destination {
    Stdout(io::Stdout),
    Terminal(io::Stdout),
    /// A device or a named pipe, which can't be replaced.
    Direct(File),
    Replacement {
        partial: NamedTempFile,
        path: PathBuf,
    },
}

/// `-` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl Destination {
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_standard(path)) else {
            let stdout = io::stdout();
            refuse_inputs(Handle::stdout().ok(), inputs, "standard output")?;
            return Ok(if stdout.is_terminal() {
                Self::Terminal(stdout)
            } else {
                Self::Stdout(stdout)
            });
        };
        if path.is_file() {
            refuse_inputs(Handle::from_path(path).ok(), inputs, &format!("{path:?}"))?;
        }
        Self::create(path).with_context(|| format!("cannot write to {path:?}"))
    }

    fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        // Opening it also refuses a file that is read-only.
        if let Some(file) =
            old.as_ref().map(|_| File::options().write(true).open(path)).transpose()?
            && !file.metadata()?.is_file()
        {
            return Ok(Self::Direct(file));
        }
        // Through a link, it is the target that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::metadata(folder)?;
        let partial = tempfile::Builder::new()
            .prefix(".jiugong-")
            .make_in(folder, |path| File::create_new(path))?;
        old.into_iter().try_for_each(|old| partial.as_file().set_permissions(old.permissions()))?;
        Ok(Self::Replacement { partial, path })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Self::Replacement { partial, path } = self {
            partial
                .persist(&path)
                .map_err(|failure| failure.error)
                .with_context(|| format!("cannot write to {path:?}"))?;
        }
        Ok(())
    }
}

fn refuse_inputs(output: Option<Handle>, inputs: &[PathBuf], name: &str) -> Result<()> {
    let output = output
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()));
    let handle = |input: &PathBuf| match is_standard(input) {
        true => Handle::stdin().ok(),
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    if output.is_some() && inputs.iter().any(|input| handle(input) == output) {
        bail!("{name} is also an input; write the output to another file");
    }
    Ok(())
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            // The user's own columns may hold anything, and must not steer the terminal.
            Self::Terminal(stdout) => {
                let mut text = String::new();
                for c in String::from_utf8_lossy(bytes).chars() {
                    if c.is_control() && !matches!(c, '\n' | '\t') {
                        text.extend(c.escape_default())
                    } else {
                        text.push(c)
                    }
                }
                stdout.write_all(text.as_bytes()).map(|()| bytes.len())
            }
            Self::Direct(file) => file.write(bytes),
            Self::Replacement { partial, .. } => partial.as_file_mut().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) | Self::Terminal(stdout) => stdout.flush(),
            Self::Direct(_) | Self::Replacement { .. } => Ok(()),
        }
    }
}
