//! Spreads one input over the threads, and keeps the output in order.
//!
//! Finding where a record ends is most of the work of reading it. So no thread can cut the input at
//! record boundaries for the others, without doing their work. Instead the input is cut into chunks
//! at arbitrary bytes, and each thread *guesses* that a record begins after its chunk's first line
//! end:
//!
//! ```text
//!       chunk 6    ┆                 chunk 7                 ┆  chunk 8
//!   … ⏎876543      ┆21.⏎     1234567.8⏎ … 123.46758⏎   1352  ┆4678.⏎ …
//!      └ carry ┘    └prefix┘ └─── answered ahead ───┘ └carry┘
//!                            ↑
//!                          guess
//! ```
//!
//! A thread answers the whole records after its guess into a buffer, while the other threads do the
//! same. Then it waits for its chunk's [turn](Turns). In that turn, the [`Sequencer`] joins what
//! was carried over from the last chunk to the prefix, and reads those few bytes.
//!
//! - If they end exactly at the guess, the guess was right, and the buffer is written.
//! - If not, the line end was inside a record, such as a grid or a quoted CSV field. The buffer is
//!   dropped, and the chunk is read again from the true boundary.
//!
//! A chunk with a bad record is also read again in its turn, when line numbers are known. So a
//! wrong guess costs only time, and the output is always that of one thread.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::chunks::{Chunk, ChunkBuffer, Chunks};
use super::job::Job;
use super::output_buffer::OutputBuffer;
use super::sequencer::{BoundaryGuess, Sequencer};
use super::summary::Summary;
use super::turns::Turns;
use super::worker::{Timing, Worker};
use crate::context::spawn;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::input::{BUSY_PIPE, Feed, Place, Source};

/// More threads than this would only wait for one another, and each takes memory.
const MOST_THREADS: usize = 64;
/// A thread goes on through a file while up to this many of its chunks wait for their turns.
/// Otherwise all threads would keep the pace of the slowest core.
const MOST_WAITING: usize = 3;
/// It doesn't go on past a chunk that has this many bytes of output.
const MOST_WAITING_TEXT: usize = 1 << 20;

/// Answers one input, and writes its rows to `out`.
pub(super) fn run(
    job: &Job<'_>,
    source: Source<'_>,
    out: &mut (dyn Write + Send),
) -> Result<Summary> {
    // The text that was read to detect the layout is answered first, on this thread.
    let (head, decoder, chunks) = Chunks::new(source);
    let mut sequencer = Sequencer::new(head, job.layout.body, decoder, out);
    let mut worker = Worker::new(job);
    sequencer.answer_and_write(&mut worker, &[], false)?;

    let team = Team {
        job,
        chunks,
        turns: Turns::new(sequencer),
        failure: OnceLock::new(),
        known_boundary: AtomicU64::new(0),
        is_transcoded: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        // A short input is done before threads could start, so they start only when they would
        // help.
        let mut may_start_threads = job.layout.splits_at_lines();
        team.work(worker, || {
            if may_start_threads {
                may_start_threads = false;
                let threads = job.settings.solver.context.threads().min(MOST_THREADS);
                team.chunks.share_among(threads);
                spawn(scope, threads - 1, || team.work(Worker::new(job), || ()));
            }
        });
    });

    let Sequencer { mut decoder, place, summary, .. } = team.turns.into_inner();
    let failure = team.failure.into_inner();
    job.note_at_end(&mut decoder, place, failure.is_none().then_some(summary.records));
    match failure {
        Some(error) => Err(error),
        None => Ok(summary),
    }
}

/// What the threads share.
struct Team<'s, 'a> {
    job: &'s Job<'s>,
    chunks: Chunks<'a>,
    turns: Turns<Sequencer<'s>>,
    /// The error that ended the run.
    failure: OnceLock<Error>,
    /// A recent offset in the input at which a record began.
    known_boundary: AtomicU64,
    /// Whether the input has to be converted to UTF-8. That is done in turn, so nothing can be
    /// answered ahead.
    is_transcoded: AtomicBool,
}

/// A chunk that is waiting for its turn.
struct WaitingChunk {
    chunk: Chunk,
    /// `None` if it has to be answered in its turn.
    guess: Option<BoundaryGuess>,
    /// The rows from the guess on.
    output: OutputBuffer,
}

impl Team<'_, '_> {
    /// One thread's loop. It calls `start_threads` whenever a chunk shows that more would help.
    fn work(&self, mut worker: Worker<'_>, mut start_threads: impl FnMut()) {
        let _guard = EndTurnsOnDrop(&self.turns);
        let is_file = self.chunks.total_len().is_some();
        let mut waiting = VecDeque::new();
        let mut spare_buffers = Vec::<(ChunkBuffer, OutputBuffer)>::new();
        loop {
            let (buffer, mut output) = spare_buffers.pop().unwrap_or_default();
            let Some(chunk) = self.chunks.next(buffer, &self.turns) else { return };
            let is_long = chunk.bytes().len() >= BUSY_PIPE;
            if is_long && is_file {
                start_threads();
            }
            let guess = self.answer_ahead(&mut worker, &chunk, &mut output);
            let may_go_on = is_file && guess.is_some() && output.text.len() < MOST_WAITING_TEXT;
            waiting.push_back(WaitingChunk { chunk, guess, output });

            // Take the turns that have come. Wait for the others only if this thread may not go on.
            while let Some(mut oldest) = waiting.pop_front() {
                let has_room = may_go_on && waiting.len() < MOST_WAITING;
                if has_room && self.turns.is_early(oldest.chunk.number) {
                    waiting.push_front(oldest);
                    break;
                }
                self.take_turn(&mut worker, &mut oldest);
                spare_buffers.push((oldest.chunk.buffer, oldest.output));
            }
            if is_long && !worker.keeps_up_with_a_pipe() && !self.turns.are_over() {
                start_threads();
            }
        }
    }

    /// Guesses where the chunk's first record begins, and answers from there into `output`. It
    /// gives `None` if the chunk has to be answered in its turn.
    fn answer_ahead(
        &self,
        worker: &mut Worker<'_>,
        chunk: &Chunk,
        output: &mut OutputBuffer,
    ) -> Option<BoundaryGuess> {
        if !self.is_worth_guessing(worker) {
            return None;
        }
        let bytes = chunk.bytes();
        let line_start = self.guess_first_line(worker, chunk)?;
        let start = line_start + worker.find_boundary(&bytes[line_start..])?;

        output.clear();
        let mut feed = Feed::new(&bytes[start..], Place::default(), false);
        let ascii_before = worker.fast_path.ascii_len;
        let Ok(true) = worker.answer(&mut feed, output, Timing::Ahead) else { return None };
        let end = feed.mark;

        // The sequencer needs to know if the chunk is ASCII. The kernel has often checked that for
        // all the whole records, and a second pass would add a twentieth to the time for packed
        // pairs.
        let kernel_checked_all = worker.fast_path.ascii_len - ascii_before == end.at as u64;
        let checked_len = if kernel_checked_all { end.at } else { 0 };
        let is_ascii = bytes[..start].is_ascii() && bytes[start + checked_len..].is_ascii();
        Some(BoundaryGuess { start, end, is_ascii })
    }

    fn is_worth_guessing(&self, worker: &Worker<'_>) -> bool {
        if !self.job.layout.splits_at_lines() || self.is_transcoded.load(Relaxed) {
            return false;
        }
        // For a lone thread, a guess only saves copying the chunk. That is less than it costs to
        // find the end of a record that may have many lines.
        let may_span_lines = !worker.fast_path.is_in_use() && !self.job.layout.has_objects();
        !may_span_lines || self.job.settings.solver.context.threads() > 1
    }

    /// The offset of the first line in the chunk that may begin a record.
    fn guess_first_line(&self, worker: &Worker<'_>, chunk: &Chunk) -> Option<usize> {
        let bytes = chunk.bytes();
        // If all records have one length, a known boundary predicts the others. That tells a
        // start's line from a goal's, where a record has two lines that look alike.
        if let Some(record_len) = worker.record_len() {
            let past_boundary = chunk.offset.saturating_sub(self.known_boundary.load(Relaxed));
            let start = record_len - (past_boundary % record_len as u64) as usize;
            if bytes.get(start - 1) == Some(&b'\n') {
                return Some(start);
            }
        }
        let line_end = memchr::memchr(b'\n', bytes)?;
        Some(line_end + 1)
    }

    /// Waits for a chunk's turn, and has the sequencer write its rows.
    fn take_turn(&self, worker: &mut Worker<'_>, waiting: &mut WaitingChunk) {
        let WaitingChunk { chunk, guess, output } = waiting;
        let read_error = chunk.read_error.take();
        let bytes = chunk.bytes();
        self.turns.take(chunk.number, |sequencer| {
            let result = match read_error {
                Some(error) => Err(error.in_file(self.job.name)),
                None => sequencer.take_chunk(worker, bytes, guess.take(), output),
            };
            if let Err(error) = result {
                self.failure.get_or_init(|| error);
                return false;
            }
            let done = chunk.offset + bytes.len() as u64;
            self.known_boundary.store(done.saturating_sub(sequencer.carry.len() as u64), Relaxed);
            self.is_transcoded.store(!sequencer.decoder.keeps(b""), Relaxed);
            let total = self.chunks.total_len();
            self.job.settings.solver.context.tell(Event::Reading { done, total });
            // An empty chunk is the end of the input.
            !bytes.is_empty()
        });
    }
}

/// Frees the other threads if a caller's reader, writer or listener panics on this one.
struct EndTurnsOnDrop<'t, T>(&'t Turns<T>);

impl<T> Drop for EndTurnsOnDrop<'_, T> {
    fn drop(&mut self) {
        self.0.end();
    }
}
