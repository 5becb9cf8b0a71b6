//! Answers records that each take a search, as 4x4's do.
//!
//! Reading is then as good as free, and a chunk would be minutes of work. So threads take turns to
//! read one record each, and every answer is written as soon as those before it are.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::worker::{Answers, Worker};
use super::{Job, Summary};
use crate::error::Result;
use crate::event::Event;
use crate::input::Source;

pub(super) fn run(
    job: &Job<'_>,
    mut source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let (context, total) = (&job.bulk.solver.context, source.file.as_ref().map(|&(_, len)| len));
    let (mut place, mut summary, mut goes_on) = (job.layout.body, Summary::default(), true);
    // A worker holds one record, from when it is read until it is answered.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);

    // All that can be wrong with a record shows here, and ends the reading. So no thread is left
    // waiting on an open pipe.
    let records = std::iter::from_fn(|| {
        let mut worker = goes_on.then(|| idle().pop().unwrap_or_else(|| Worker::new(job)))?;
        let mut answers = Answers::default();
        let found = source.step(&mut place, |feed| worker.scan(feed)).transpose()?;
        let taken = worker.take_for_search(found, &mut answers);
        goes_on = taken.is_ok();
        let done = source.offset.saturating_sub((source.buffer.len() - place.at) as u64);
        Some(taken.map(|()| (worker, answers, done)))
    });
    let answer = |record: Result<_>| {
        let (mut worker, mut answers, done): (Worker<'_>, _, _) = record?;
        worker.flush(&mut answers)?;
        idle().push(worker);
        Ok((answers, done))
    };
    let result = context.in_order(records.fuse(), answer, |(answers, done): (Answers, u64)| {
        summary.add(answers.summary);
        super::write(out, &answers.text)?;
        context.tell(Event::Reading { done, total });
        Ok(())
    });
    job.bulk.note(job.name, source.decoder.take_note().into_iter().chain(place.note()));
    result.map(|()| summary)
}
