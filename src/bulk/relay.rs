//! Keeps the threads' work in input order.
//!
//! A thread can't know where the first record of its chunk begins, so it guesses, and answers from
//! there. When its turn comes, it reads from the true end of the last record up to its guess. If
//! that ends exactly there, the guess was right, and its answers are written. If not, or if it met
//! an error, it does the chunk again. So the output is always that of one thread.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use super::chunks::{Buffer, Chunk, Chunks};
use super::worker::{Answers, Worker};
use super::{Job, Summary};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::input::{Decoder, Feed, Place, Source};

/// In place of a chunk's number: no turn will come again.
const OVER: u64 = u64::MAX;
/// More threads than this only wait for one another, and each takes memory.
const MOST_THREADS: usize = 64;
/// A turn usually comes within microseconds, far sooner than a sleeping thread wakes.
const YIELDS_BEFORE_SLEEP: usize = 200;

struct Relay<'r, 'a> {
    job: &'r Job<'r>,
    chunks: Chunks<'a>,
    /// The chunk whose turn it is. It changes only while `baton` is locked.
    turn: AtomicU64,
    turn_changed: Condvar,
    /// Some offset in the input at which a record began.
    boundary: AtomicU64,
    baton: Mutex<Baton<'r>>,
}

/// What one turn hands to the next.
struct Baton<'r> {
    /// The start of a record that the chunks so far have not finished.
    carry: Vec<u8>,
    decoder: Decoder,
    place: Place,
    summary: Summary,
    failure: Option<Error>,
    out: &'r mut (dyn Write + Send),
}

/// Answers from a guessed start of a record.
struct Guess {
    start: usize,
    /// Where the last whole record ends. Its lines count from `start`.
    end: Place,
}

pub(super) fn run(
    job: &Job<'_>,
    source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let (head, decoder, chunks) = Chunks::new(source);
    let mut baton = Baton {
        carry: head[job.layout.body.at..].to_vec(),
        decoder,
        place: job.layout.body.rebased(),
        summary: Summary::default(),
        failure: None,
        out,
    };
    let mut worker = Worker::new(job);
    baton.advance(&mut worker, &[], false)?;
    drop(head);

    let relay = Relay {
        job,
        chunks,
        turn: 0.into(),
        turn_changed: Condvar::new(),
        boundary: 0.into(),
        baton: Mutex::new(baton),
    };
    thread::scope(|scope| {
        let mut helpers = Some(|| {
            let threads =
                if job.layout.splits_at_lines() { job.bulk.solver.context.threads() } else { 1 };
            for _ in 1..threads.min(MOST_THREADS) {
                // A thread that the system refuses only leaves more for the others.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || relay.work(Worker::new(job), || ()));
            }
        });
        relay.work(worker, || helpers.take().into_iter().for_each(|start| start()));
    });
    let mut baton = relay.baton.into_inner().unwrap_or_else(PoisonError::into_inner);
    job.bulk.note(job.name, baton.decoder.take_note().into_iter().chain(baton.place.note()));
    baton.failure.map_or(Ok(baton.summary), Err)
}

impl<'r> Relay<'r, '_> {
    /// `on_long_input` is called whenever a chunk shows that more threads would help.
    fn work(&self, mut worker: Worker<'_>, mut on_long_input: impl FnMut()) {
        let _guard = EndsRelay(self);
        let (mut buffer, mut guessed) = (Buffer::new(), Answers::default());
        while let Some(chunk) =
            self.chunks.next(&mut buffer, || self.turn.load(Ordering::Acquire) == OVER)
        {
            if chunk.promises_more() {
                on_long_input();
            }
            let guess = self.guess(&mut worker, &chunk, &mut guessed);
            let Some(mut baton) = self.wait_for_turn(chunk.number) else { return };
            let at_end = chunk.bytes.as_ref().is_ok_and(|bytes| bytes.is_empty());
            let result =
                chunk.bytes.map_err(|error| error.in_file(self.job.name)).and_then(|bytes| {
                    baton.take_chunk(&mut worker, bytes, guess, &mut guessed)?;
                    let done = chunk.offset + bytes.len() as u64;
                    self.boundary
                        .store(done.saturating_sub(baton.carry.len() as u64), Ordering::Relaxed);
                    self.job
                        .bulk
                        .solver
                        .context
                        .tell(Event::Reading { done, total: self.chunks.total_len() });
                    Ok(())
                });
            baton.failure = result.err();
            self.turn.store(
                if at_end || baton.failure.is_some() { OVER } else { chunk.number + 1 },
                Ordering::Release,
            );
            drop(baton);
            self.turn_changed.notify_all();
        }
    }

    fn guess(
        &self,
        worker: &mut Worker<'_>,
        chunk: &Chunk<'_, '_>,
        answers: &mut Answers,
    ) -> Option<Guess> {
        let bytes = chunk.bytes.as_ref().ok()?;
        // Records of one length keep in step, which tells a start's line from a goal's.
        let in_step = worker.stride().map(|stride| {
            stride
                - (chunk.offset.saturating_sub(self.boundary.load(Ordering::Relaxed))
                    % stride as u64) as usize
        });
        let start = in_step.filter(|&start| bytes.get(start - 1) == Some(&b'\n'));
        let start = start
            .or_else(|| Some(memchr::memchr(b'\n', bytes)? + 1))
            .filter(|_| self.job.layout.splits_at_lines())?;
        let mut feed = Feed::new(&bytes[start..], Place::default(), false);
        answers.clear();
        worker.answer(&mut feed, answers, false).ok().map(|()| Guess { start, end: feed.mark })
    }

    fn wait_for_turn(&self, number: u64) -> Option<MutexGuard<'_, Baton<'r>>> {
        let is_early = || self.turn.load(Ordering::Acquire) < number;
        (0..YIELDS_BEFORE_SLEEP).take_while(|_| is_early()).for_each(|_| thread::yield_now());
        let baton = self.turn_changed.wait_while(self.baton.lock().ok()?, |_| is_early()).ok()?;
        (self.turn.load(Ordering::Acquire) == number).then_some(baton)
    }
}

/// Frees the other threads if a caller's reader, writer or listener panics.
struct EndsRelay<'g, 'r, 'a>(&'g Relay<'r, 'a>);

impl Drop for EndsRelay<'_, '_, '_> {
    fn drop(&mut self) {
        let _baton = self.0.baton.lock();
        self.0.turn.store(OVER, Ordering::Release);
        self.0.turn_changed.notify_all();
    }
}

impl Baton<'_> {
    fn take_chunk(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        guess: Option<Guess>,
        guessed: &mut Answers,
    ) -> Result<()> {
        let Some(Guess { start, end }) = guess.filter(|_| self.decoder.keeps(bytes)) else {
            return self.advance(worker, bytes, bytes.is_empty());
        };
        let mut before = Answers::default();
        let result = self.answer(worker, &bytes[..start], false, &mut before);
        if result.is_err() || !self.carry.is_empty() {
            self.write(&mut before).and(result)?;
            return self.advance(worker, &bytes[start..], false);
        }
        self.carry.extend_from_slice(&bytes[start + end.at..]);
        self.place.pass(end);
        guessed.prepend(before);
        self.write(guessed)
    }

    /// Answers and writes the records that these bytes complete.
    fn advance(&mut self, worker: &mut Worker<'_>, bytes: &[u8], at_end: bool) -> Result<()> {
        let mut answers = Answers::default();
        let result = self.answer(worker, bytes, at_end, &mut answers);
        self.write(&mut answers).and(result)
    }

    fn answer(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        at_end: bool,
        answers: &mut Answers,
    ) -> Result<()> {
        self.decoder.push(bytes, at_end, &mut self.carry);
        let mut feed = Feed::new(&self.carry, self.place, at_end);
        let result = worker.answer(&mut feed, answers, true);
        let mark = feed.mark;
        self.carry.drain(..mark.at);
        self.place = mark.rebased();
        result
    }

    fn write(&mut self, answers: &mut Answers) -> Result<()> {
        self.summary.add(mem::take(&mut answers.summary));
        super::write(self.out, &answers.text)
    }
}
