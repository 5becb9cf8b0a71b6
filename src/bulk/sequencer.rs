//! The part of a run that sees the chunks in order. It decodes, counts lines, checks each thread's
//! guess, and writes.
//!
//! `threads` has a drawing of a guess, and of the bytes that are carried from chunk to chunk.

use std::io::Write;

use super::output_buffer::OutputBuffer;
use super::summary::Summary;
use super::worker::{Timing, Worker};
use crate::error::Result;
use crate::input::{Decoder, Feed, Place};

/// The part of a chunk that a thread has answered ahead of its turn.
pub(super) struct BoundaryGuess {
    /// The offset at which the thread guessed that a record begins.
    pub(super) start: usize,
    /// Where the last whole record ends, counted from `start`.
    pub(super) end: Place,
    /// Whether the whole chunk is ASCII.
    pub(super) is_ascii: bool,
}

/// The state that passes from one chunk's turn to the next.
pub(super) struct Sequencer<'a> {
    /// The beginning of a record that the chunks so far have not finished.
    pub(super) carry: Vec<u8>,
    pub(super) decoder: Decoder,
    /// Where in the input the `carry` begins.
    pub(super) place: Place,
    /// The summary of the rows that have been written.
    pub(super) summary: Summary,
    /// Rows that were answered in turn, and are not yet written.
    output: OutputBuffer,
    out: &'a mut (dyn Write + Send),
}

impl<'a> Sequencer<'a> {
    /// Begins at `place` in the `head`, which is the text that the decoder has given so far.
    pub(super) fn new(
        mut head: Vec<u8>,
        place: Place,
        decoder: Decoder,
        out: &'a mut (dyn Write + Send),
    ) -> Self {
        head.drain(..place.at);
        Self {
            carry: head,
            decoder,
            place: place.rebased(),
            summary: Summary::default(),
            output: OutputBuffer::default(),
            out,
        }
    }

    /// Writes the rows of the next chunk. If the guess proves right, those after it are `guessed`.
    pub(super) fn take_chunk(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        guess: Option<BoundaryGuess>,
        guessed: &mut OutputBuffer,
    ) -> Result<()> {
        // The thread read the bytes as they are, which is right only if decoding wouldn't change
        // them.
        let is_usable = |guess: &BoundaryGuess| {
            let unchecked = if guess.is_ascii { b"" } else { bytes };
            self.decoder.keeps(unchecked)
        };
        let Some(BoundaryGuess { start, end, .. }) = guess.filter(is_usable) else {
            let at_end = bytes.is_empty();
            return self.answer_and_write(worker, bytes, at_end);
        };

        // Read up to the guess. It was right if that leaves no part of a record over.
        let result = self.answer(worker, &bytes[..start], false);
        let was_right = result.is_ok() && self.carry.is_empty();
        if !was_right {
            self.output.write(self.out, &mut self.summary).and(result)?;
            return self.answer_and_write(worker, &bytes[start..], false);
        }
        self.carry.extend_from_slice(&bytes[start + end.at..]);
        self.place.pass(end);
        guessed.prepend(&mut self.output);
        guessed.write(self.out, &mut self.summary)
    }

    /// Answers and writes the records that these bytes complete. At a bad record, the rows before
    /// it are still written.
    pub(super) fn answer_and_write(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        at_end: bool,
    ) -> Result<()> {
        let result = self.answer(worker, bytes, at_end);
        self.output.write(self.out, &mut self.summary).and(result)
    }

    /// Adds these bytes to the carry, and answers the whole records there.
    fn answer(&mut self, worker: &mut Worker<'_>, bytes: &[u8], at_end: bool) -> Result<()> {
        self.decoder.push(bytes, at_end, &mut self.carry);
        let mut feed = Feed::new(&self.carry, self.place, at_end);
        // The worker pauses whenever the buffer is full.
        while !worker.answer(&mut feed, &mut self.output, Timing::InTurn)? {
            self.output.write(self.out, &mut self.summary)?;
        }
        let mark = feed.mark;
        self.carry.drain(..mark.at);
        self.place = mark.rebased();
        Ok(())
    }
}
