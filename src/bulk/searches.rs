//! Answers records that each take a search, as those of more than 12 cells do.
//!
//! Reading then costs next to nothing, and a whole chunk would be minutes of work. So the threads
//! take turns to read one record each, and every answer is written as soon as those before it are.

use std::io::Write;
use std::sync::Mutex;

use super::intake::Intake;
use super::job::Job;
use super::output_buffer::OutputBuffer;
use super::summary::Summary;
use super::worker::Timing;
use crate::context::lock;
use crate::error::Result;
use crate::event::Event;
use crate::input::{Place, Source};

/// Answers one input, and writes its rows to `out`.
pub(super) fn run(
    job: &Job<'_>,
    source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let context = &job.settings.solver.context;
    let total = source.file.as_ref().map(|&(_, len)| len);
    let threads = if may_read_ahead(job, &source) { context.threads() } else { 1 };
    let spares = Mutex::default();
    let mut records =
        RecordsToSearch { job, source, place: job.layout.body, spares: &spares, has_ended: false };
    let mut summary = Summary::default();

    let search = |record: Result<_>| {
        let RecordToSearch { mut intake, mut output, bytes_read } = record?;
        intake.flush(&mut output)?;
        lock(&spares).push(intake);
        Ok((output, bytes_read))
    };
    let write = |(mut output, done): (OutputBuffer, u64)| {
        output.write(out, &mut summary)?;
        context.tell(Event::Reading { done, total });
        Ok(())
    };
    let result = context.with_threads(threads).in_order(&mut records, search, write);

    let count = result.is_ok().then_some(summary.records);
    job.note_at_end(&mut records.source.decoder, records.place, count);
    result.map(|()| summary)
}

/// Whether a record may be read while earlier ones are still being searched.
///
/// An error must not leave a thread blocked on an open pipe. A bad record shows as soon as it is
/// read, but a search may run out of time later. If that could end the run, a pipe's records are
/// taken one at a time, and each search has all the threads.
fn may_read_ahead(job: &Job<'_>, source: &Source<'_>) -> bool {
    let may_time_out = job.layout.size().is_some_and(|size| job.settings.solver.may_time_out(size));
    !may_time_out || source.file.is_some() || job.settings.options.keep_going
}

/// A record that has been read, and not yet answered.
struct RecordToSearch<'a> {
    /// Holds the record, and searches when it is flushed.
    intake: Intake<'a>,
    /// Has the record's row already, if it is bad.
    output: OutputBuffer,
    /// How much of the input has been read, up to the record's end.
    bytes_read: u64,
}

/// The records of an input, up to and including the first error.
struct RecordsToSearch<'a, 'r, 'i> {
    job: &'a Job<'a>,
    source: Source<'i>,
    place: Place,
    /// Intakes that hold no record. They are used again, since each has large buffers.
    spares: &'r Mutex<Vec<Intake<'a>>>,
    has_ended: bool,
}

impl<'a> Iterator for RecordsToSearch<'a, '_, '_> {
    type Item = Result<RecordToSearch<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let record = self.read().transpose();
        self.has_ended = !matches!(record, Some(Ok(_)));
        record
    }
}

impl<'a> RecordsToSearch<'a, '_, '_> {
    fn read(&mut self) -> Result<Option<RecordToSearch<'a>>> {
        let mut intake = lock(self.spares).pop().unwrap_or_else(|| Intake::new(self.job));
        let mut output = OutputBuffer::default();
        match self.source.step(&mut self.place, |feed| intake.scanner.next(feed)) {
            Ok(None) => return Ok(None),
            Ok(Some(pair)) => {
                intake.take(&pair)?;
                // A table that can't be opened should fail now, before another record is read.
                self.job.settings.solver.oracle(&pair.goal).open_for(&pair.start)?;
            }
            Err(stop) => intake.take_bad(stop, &mut output, Timing::InTurn)?,
        }
        let unread = self.source.buffer.len() - self.place.at;
        let bytes_read = self.source.offset.saturating_sub(unread as u64);
        Ok(Some(RecordToSearch { intake, output, bytes_read }))
    }
}
