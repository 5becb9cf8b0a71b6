//! Standard output, for commands that print results of their own.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use jiugong::{Bounds, Format};

use crate::console;
use crate::status::Status;

pub(crate) type Out = BufWriter<Stdout>;

/// Takes any line of progress off the terminal before it writes there.
pub(crate) struct Stdout(io::StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        console::clear_progress();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        console::clear_progress();
        self.0.flush()
    }
}

/// Runs `write` on a buffered standard output, and reports a failure to flush it.
pub(crate) fn print(write: impl FnOnce(&mut Out) -> Result<()>) -> Result<Status> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout(io::stdout().lock()));
    write(&mut out)?;
    out.flush()?;
    Ok(Status::Answered)
}

/// Displays a distance, or -1 if there is no solution.
///
/// Bounds that don't meet are `93-101` in plain text. In CSV and JSON the distance is then empty,
/// and `--quick` always adds the columns `at_least` and `at_most`.
pub(crate) struct Distance {
    /// `None` if there is no solution. An exact distance has equal bounds.
    pub(crate) found: Option<Bounds>,
    pub(crate) format: Format,
    pub(crate) is_quick: bool,
}

impl Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let least = self.found.map_or(-1, |bounds| i32::from(bounds.at_least()));
        let most = self.found.map_or(-1, |bounds| i32::from(bounds.at_most()));
        if least == most {
            least.fmt(f)?;
        } else {
            match self.format {
                Format::Jsonl => f.write_str("null")?,
                Format::Csv => {}
                _ => write!(f, "{least}-{most}")?,
            }
        }
        match self.format {
            Format::Jsonl if self.is_quick => write!(f, r#","at_least":{least},"at_most":{most}"#),
            Format::Csv if self.is_quick => write!(f, ",{least},{most}"),
            _ => Ok(()),
        }
    }
}
