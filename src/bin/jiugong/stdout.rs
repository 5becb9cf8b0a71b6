//! Standard output, for commands that print results of their own.

use std::io::{self, BufWriter, Write};

use anyhow::Result;

use crate::status::Status;

pub(crate) type Out = BufWriter<io::StdoutLock<'static>>;

/// Runs `write` on a buffered standard output, and reports a failure to flush it.
pub(crate) fn print(write: impl FnOnce(&mut Out) -> Result<()>) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    out.flush()?;
    Ok(Status::Answered)
}

/// -1 stands for "no way".
pub(crate) fn signed(distance: Option<u8>) -> i16 {
    distance.map_or(-1, i16::from)
}
