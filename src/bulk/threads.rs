//! Spreads an input's chunks over the threads.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::chunks::{Buffer, Chunk, Chunks};
use super::job::Job;
use super::sequence::{Guess, Sequence};
use super::summary::{Answers, Summary};
use super::turns::Turns;
use super::worker::Worker;
use crate::context::spawn;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::input::{BUSY_PIPE, Feed, Place, Source};

/// More threads than this only wait for one another, and each takes memory.
const MOST_THREADS: usize = 64;
/// A thread goes on through a file while so many of its chunks wait for their turns, each with up to
/// so much text. Else all threads would keep the pace of the slowest core.
const MOST_WAITING: usize = 3;
const MOST_WAITING_TEXT: usize = 1 << 20;

struct Shared<'s, 'a> {
    job: &'s Job<'s>,
    chunks: Chunks<'a>,
    turns: Turns<Sequence<'s>>,
    failure: OnceLock<Error>,
    /// Some offset in the input at which a record began.
    boundary: AtomicU64,
    /// Whether the bytes are not yet their text, so that nothing can be read ahead of its turn.
    is_transcoded: AtomicBool,
}

pub(super) fn run(
    job: &Job<'_>,
    source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    let (head, decoder, chunks) = Chunks::new(source);
    let (mut sequence, mut worker) =
        (Sequence::new(head, job.layout.body, decoder, out), Worker::new(job));
    sequence.advance(&mut worker, &[], false)?;
    let (failure, boundary, is_transcoded) = Default::default();
    let shared =
        Shared { job, chunks, turns: Turns::new(sequence), failure, boundary, is_transcoded };
    thread::scope(|scope| {
        let mut is_alone = job.layout.splits_at_lines();
        shared.work(worker, || {
            if std::mem::take(&mut is_alone) {
                let threads = job.settings.solver.context.threads().min(MOST_THREADS);
                shared.chunks.share_among(threads);
                spawn(scope, threads - 1, || shared.work(Worker::new(job), || ()));
            }
        });
    });
    let Sequence { mut decoder, place, summary, .. } = shared.turns.into_inner();
    job.note_at_end(&mut decoder, place, shared.failure.get().is_none().then_some(summary.records));
    shared.failure.into_inner().map_or(Ok(summary), Err)
}

impl Shared<'_, '_> {
    /// `ask_for_threads` is called whenever a chunk shows that more would help.
    fn work(&self, mut worker: Worker<'_>, mut ask_for_threads: impl FnMut()) {
        let _guard = EndsTurns(&self.turns);
        let is_file = self.chunks.total_len().is_some();
        let (mut waiting, mut spare) = (VecDeque::new(), Vec::<(Buffer, Answers)>::new());
        loop {
            let (buffer, mut answers) = spare.pop().unwrap_or_default();
            let Some(chunk) = self.chunks.next(buffer, &self.turns) else { return };
            let is_long = chunk.bytes().len() >= BUSY_PIPE;
            if is_long && is_file {
                ask_for_threads();
            }
            let guess = self.guess(&mut worker, &chunk, &mut answers);
            let may_wait = is_file && guess.is_some() && answers.text.len() < MOST_WAITING_TEXT;
            waiting.push_back((chunk, guess, answers));
            while let Some((mut chunk, guess, mut answers)) = waiting.pop_front() {
                if may_wait && waiting.len() < MOST_WAITING && self.turns.is_early(chunk.number) {
                    waiting.push_front((chunk, guess, answers));
                    break;
                }
                self.take_turn(&mut worker, &mut chunk, guess, &mut answers);
                spare.push((chunk.buffer, answers));
            }
            if is_long && !worker.is_quick() && !self.turns.are_over() {
                ask_for_threads();
            }
        }
    }

    fn take_turn(
        &self,
        worker: &mut Worker<'_>,
        chunk: &mut Chunk,
        guess: Option<Guess>,
        answers: &mut Answers,
    ) {
        let (context, total) = (&self.job.settings.solver.context, self.chunks.total_len());
        let (failure, bytes) = (chunk.failure.take(), chunk.bytes());
        self.turns.take(chunk.number, |sequence| {
            let result = match failure {
                Some(error) => Err(error.in_file(self.job.name)),
                None => sequence.take_chunk(worker, bytes, guess, answers),
            };
            if let Err(error) = result {
                self.failure.get_or_init(|| error);
                return false;
            }
            let done = chunk.offset + bytes.len() as u64;
            self.boundary.store(done.saturating_sub(sequence.carry.len() as u64), Relaxed);
            self.is_transcoded.store(!sequence.decoder.keeps(b""), Relaxed);
            context.tell(Event::Reading { done, total });
            !bytes.is_empty()
        });
    }

    fn guess(
        &self,
        worker: &mut Worker<'_>,
        chunk: &Chunk,
        answers: &mut Answers,
    ) -> Option<Guess> {
        let bytes = chunk.bytes();
        if !self.job.layout.splits_at_lines() || self.is_transcoded.load(Relaxed) {
            return None;
        }
        // A lone thread saves only a copy by guessing, and a record of many lines costs more to find.
        let may_span_lines = !worker.fast_path.is_in_use() && !self.job.layout.has_objects();
        if may_span_lines && self.job.settings.solver.context.threads() == 1 {
            return None;
        }
        // Records of one length keep in step, which tells a start's line from a goal's.
        let ahead = chunk.offset.saturating_sub(self.boundary.load(Relaxed));
        let in_step = worker.stride().map(|stride| stride - (ahead % stride as u64) as usize);
        let start = in_step.filter(|&start| bytes.get(start - 1) == Some(&b'\n'));
        let start = start.or_else(|| Some(memchr::memchr(b'\n', bytes)? + 1))?;
        let start = start + worker.find_boundary(&bytes[start..])?;
        let mut feed = Feed::new(&bytes[start..], Place::default(), false);
        answers.clear();
        let ascii_before = worker.fast_path.ascii_len;
        let is_done = worker.answer(&mut feed, answers, false).ok()?;
        // Another pass over what the kernel has checked would add a twentieth to packed pairs.
        let is_checked = worker.fast_path.ascii_len - ascii_before == feed.mark.at as u64;
        let unchecked = &bytes[start + if is_checked { feed.mark.at } else { 0 }..];
        let is_ascii = bytes[..start].is_ascii() && unchecked.is_ascii();
        is_done.then_some(Guess { start, end: feed.mark, is_ascii })
    }
}

/// Frees the other threads if a caller's reader, writer or listener panics.
struct EndsTurns<'t, T>(&'t Turns<T>);

impl<T> Drop for EndsTurns<'_, T> {
    fn drop(&mut self) {
        self.0.end();
    }
}
