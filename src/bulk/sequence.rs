//! The part of a run that goes through the chunks in order: it decodes, counts lines and writes.
//!
//! A thread can't know where the first record of its chunk begins, so it guesses, and answers from
//! there. When its turn comes, it reads from the true end of the last record up to its guess. If
//! that ends exactly there, the guess was right, and its answers are written. If not, or if it met
//! an error, it does the chunk again. So the output is always that of one thread.

use std::io::Write;

use super::summary::{Answers, Summary};
use super::worker::Worker;
use crate::error::Result;
use crate::input::{Decoder, Feed, Place};

/// Where a thread has answered a chunk from, ahead of its turn.
pub(super) struct Guess {
    pub(super) start: usize,
    /// Where the last whole record ends. It counts from `start`.
    pub(super) end: Place,
    pub(super) is_ascii: bool,
}

pub(super) struct Sequence<'a> {
    /// The start of a record that the chunks so far have not finished.
    pub(super) carry: Vec<u8>,
    pub(super) decoder: Decoder,
    pub(super) place: Place,
    pub(super) summary: Summary,
    /// Those that are found in turn, and not yet written.
    answers: Answers,
    out: &'a mut (dyn Write + Send),
}

impl<'a> Sequence<'a> {
    /// Begins at `place` in the `head`, which the decoder has given.
    pub(super) fn new(
        mut head: Vec<u8>,
        place: Place,
        decoder: Decoder,
        out: &'a mut (dyn Write + Send),
    ) -> Self {
        head.drain(..place.at);
        let (summary, answers) = Default::default();
        Self { carry: head, decoder, place: place.rebased(), summary, answers, out }
    }

    /// Writes the answers to the next chunk, which are the `guessed` ones if the guess holds.
    pub(super) fn take_chunk(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        guess: Option<Guess>,
        guessed: &mut Answers,
    ) -> Result<()> {
        let is_text = |guess: &Guess| self.decoder.keeps(if guess.is_ascii { b"" } else { bytes });
        let Some(Guess { start, end, .. }) = guess.filter(is_text) else {
            return self.advance(worker, bytes, bytes.is_empty());
        };
        let result = self.answer(worker, &bytes[..start], false);
        if result.is_err() || !self.carry.is_empty() {
            self.answers.write(self.out, &mut self.summary).and(result)?;
            return self.advance(worker, &bytes[start..], false);
        }
        self.carry.extend_from_slice(&bytes[start + end.at..]);
        self.place.pass(end);
        guessed.prepend(&mut self.answers);
        guessed.write(self.out, &mut self.summary)
    }

    /// Answers and writes the records that these bytes complete.
    pub(super) fn advance(
        &mut self,
        worker: &mut Worker<'_>,
        bytes: &[u8],
        at_end: bool,
    ) -> Result<()> {
        let result = self.answer(worker, bytes, at_end);
        self.answers.write(self.out, &mut self.summary).and(result)
    }

    fn answer(&mut self, worker: &mut Worker<'_>, bytes: &[u8], at_end: bool) -> Result<()> {
        self.decoder.push(bytes, at_end, &mut self.carry);
        let mut feed = Feed::new(&self.carry, self.place, at_end);
        while !worker.answer(&mut feed, &mut self.answers, true)? {
            self.answers.write(self.out, &mut self.summary)?;
        }
        let mark = feed.mark;
        self.carry.drain(..mark.at);
        self.place = mark.rebased();
        Ok(())
    }
}
