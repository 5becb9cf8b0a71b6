//! Answers records that each take a search, as those over 12 cells do.
//!
//! Reading is then as good as free, and a chunk would be minutes of work. So threads take turns to
//! read one record each, and every answer is written as soon as those before it are.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::intake::Intake;
use super::job::Job;
use super::summary::{Answers, Summary};
use crate::error::Result;
use crate::event::Event;
use crate::input::Source;

pub(super) fn run(
    job: &Job<'_>,
    mut source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let (solver, total) = (job.settings.solver, source.file.as_ref().map(|&(_, len)| len));
    let (mut place, mut summary, mut goes_on) = (job.layout.body, Summary::default(), true);
    // Each of these holds one record, from when it is read until it is answered.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);

    // An error must not leave a thread waiting on an open pipe. All of a record's own faults show
    // as it is read, but a search may run out of time later. So then none is read ahead, and each
    // search has all the threads.
    let may_time_out = job.layout.size().and_then(|size| solver.time_limit_of(size)).is_some();
    let may_hang = may_time_out && total.is_none() && !job.settings.options.keep_going;
    let readers = solver.context.with_threads(if may_hang { 1 } else { solver.context.threads() });
    let records = std::iter::from_fn(|| {
        let mut held = goes_on.then(|| idle().pop().unwrap_or_else(|| Intake::new(job)))?;
        let mut answers = Answers::default();
        let taken = match source.step(&mut place, |feed| held.scanner.next(feed)).transpose()? {
            Ok(pair) => {
                held.take(&pair).and_then(|()| solver.oracle(&pair.goal).open_for(&pair.start))
            }
            Err(stop) => held.take_bad(stop, &mut answers, true),
        };
        goes_on = taken.is_ok();
        let done = source.offset.saturating_sub((source.buffer.len() - place.at) as u64);
        Some(taken.map(|()| (held, answers, done)))
    });
    let answer = |record: Result<_>| {
        let (mut held, mut answers, done): (Intake<'_>, _, _) = record?;
        held.flush(&mut answers)?;
        idle().push(held);
        Ok((answers, done))
    };
    let result = readers.in_order(records.fuse(), answer, |(mut answers, done): (Answers, u64)| {
        answers.write(out, &mut summary)?;
        solver.context.tell(Event::Reading { done, total });
        Ok(())
    });
    job.note_at_end(&mut source.decoder, place, result.is_ok().then_some(summary.records));
    result.map(|()| summary)
}
