//! Rows of output that wait to be written.

use std::io::Write;
use std::mem;

use super::summary::Summary;
use crate::error::{Error, Result};

/// Past this many bytes, the rows are written before more are added. One chunk could give far more,
/// since under a wide header a short record has a long row.
const MOST_BUFFERED: usize = 4 << 20;

/// The rows of some records, and their summary. If a guess proves wrong, both are dropped together.
#[derive(Default)]
pub(super) struct OutputBuffer {
    pub(super) text: Vec<u8>,
    pub(super) summary: Summary,
}

impl OutputBuffer {
    pub(super) fn is_full(&self) -> bool {
        self.text.len() > MOST_BUFFERED
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.summary = Summary::default();
    }

    /// Moves the `earlier` rows to the front of these, so that one write serves both.
    pub(super) fn prepend(&mut self, earlier: &mut Self) {
        self.text.splice(..0, earlier.text.drain(..));
        self.summary.add(mem::take(&mut earlier.summary));
    }

    /// Moves the text to `out`, and the summary into `total`.
    pub(super) fn write(&mut self, out: &mut dyn Write, total: &mut Summary) -> Result<()> {
        total.add(mem::take(&mut self.summary));
        write_and_flush(out, &self.text)?;
        self.text.clear();
        Ok(())
    }
}

/// Flushes too, since a program at the other end of a pipe may be waiting for each answer.
pub(super) fn write_and_flush(out: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(|error| Error::io("write the output", &error))
}
