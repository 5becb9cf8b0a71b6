//! Standard output, for commands that print results of their own.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use jiugong::Bounds;

use crate::status::Status;

pub(crate) type Out = BufWriter<io::StdoutLock<'static>>;

/// Runs `write` on a buffered standard output, and reports a failure to flush it.
pub(crate) fn print(write: impl FnOnce(&mut Out) -> Result<()>) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    out.flush()?;
    Ok(Status::Answered)
}

/// Displays a distance or its bounds, and -1 for "no way".
pub(crate) struct Signed(pub(crate) Option<Bounds>);

impl Display for Signed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(bounds) => bounds.fmt(f),
            None => f.write_str("-1"),
        }
    }
}
