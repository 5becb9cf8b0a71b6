//! Hands out an input's bytes to threads, in numbered chunks.
//!
//! A regular file is easy: each thread takes the next number, and reads at that offset.
//!
//! A stream such as a pipe needs care. A read from it may block for ever, and nothing can interrupt
//! that. If one thread were blocked when another met a bad record, the run could not end. So a
//! stream is read only when all that came before has been answered, and the threads share what one
//! read gives.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::turns::Turns;
use crate::context::lock;
use crate::error::{Error, Result};
use crate::input::{Decoder, Source, read_once};

/// A chunk of this length stays in the second-level cache, beside the 3x3 tables.
const CHUNK_LEN: usize = 1 << 17;

const PAGE: usize = 4096;

/// The part of an input that has not been handed out yet.
pub(super) enum Chunks<'a> {
    File(SharedFile),
    Stream(Mutex<SharedStream<'a>>),
}

impl<'a> Chunks<'a> {
    /// Splits a source into the text that it has read already, its decoder, and the rest.
    pub(super) fn new(source: Source<'a>) -> (Vec<u8>, Decoder, Self) {
        let chunks = match source.file {
            Some((file, len)) if cfg!(unix) => Self::File(SharedFile {
                file,
                len,
                first_offset: source.offset,
                next_number: AtomicU64::new(0),
            }),
            _ => Self::Stream(Mutex::new(SharedStream {
                reader: source.stream,
                next_number: 0,
                next_offset: source.offset,
                at_end: source.at_end,
                threads: 1,
                unshared: VecDeque::new(),
                share_len: 0,
            })),
        };
        (source.buffer, source.decoder, chunks)
    }

    /// The input's length, if it is read as a file.
    pub(super) fn total_len(&self) -> Option<u64> {
        match self {
            Self::File(file) => Some(file.len),
            Self::Stream(_) => None,
        }
    }

    /// From now on, cuts each read of a stream into this many chunks.
    pub(super) fn share_among(&self, threads: usize) {
        if let Self::Stream(stream) = self {
            lock(stream).threads = threads;
        }
    }

    /// Reads the next chunk into `buffer`. It gives `None` once the `turns` are over.
    pub(super) fn next<T>(&self, buffer: ChunkBuffer, turns: &Turns<T>) -> Option<Chunk> {
        match self {
            Self::File(_) if turns.are_over() => None,
            Self::File(file) => Some(file.next(buffer)),
            Self::Stream(stream) => lock(stream).next(buffer, turns),
        }
    }
}

/// A regular file, which all threads read at once.
pub(super) struct SharedFile {
    file: File,
    /// Its length when it was opened. Reading stops there even if it has grown, or else a short
    /// chunk could be followed by a gap.
    len: u64,
    /// The offset of chunk 0.
    first_offset: u64,
    next_number: AtomicU64,
}

impl SharedFile {
    fn next(&self, mut buffer: ChunkBuffer) -> Chunk {
        let number = self.next_number.fetch_add(1, Relaxed);
        let offset = self.first_offset + number * CHUNK_LEN as u64;
        let len = self.len.saturating_sub(offset).min(CHUNK_LEN as u64) as usize;
        let read = match read_exact_at(&self.file, &mut buffer.pages_mut()[..len], offset) {
            Ok(()) => Ok(len),
            Err(error) => Err(Error::io("read it", &error)),
        };
        Chunk::new(number, offset, buffer, read)
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// This is never called, since on other systems a file is read as a stream.
#[cfg(not(unix))]
fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Any other input, which one thread reads at a time.
pub(super) struct SharedStream<'a> {
    reader: Box<dyn Read + Send + 'a>,
    next_number: u64,
    next_offset: u64,
    at_end: bool,
    threads: usize,
    /// What is left of the last read.
    unshared: VecDeque<u8>,
    /// The length of the chunks that the last read is cut into.
    share_len: usize,
}

impl SharedStream<'_> {
    fn next<T>(&mut self, mut buffer: ChunkBuffer, turns: &Turns<T>) -> Option<Chunk> {
        let number = self.next_number;
        if turns.are_over() {
            return None;
        }
        let must_read = self.unshared.is_empty();
        if must_read && !turns.wait_for(number) {
            return None;
        }
        let read = self.next_share(buffer.pages_mut());
        let chunk = Chunk::new(number, self.next_offset, buffer, read);
        self.next_number += 1;
        self.next_offset += chunk.len as u64;
        Some(chunk)
    }

    /// Puts the next share in `buffer`, and returns its length. It reads only if none is left.
    fn next_share(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if !self.unshared.is_empty() || self.at_end {
            return read_once(&mut self.unshared, &mut buffer[..self.share_len]);
        }
        let len = read_once(&mut self.reader, buffer)?;
        self.at_end = len == 0;
        self.share_len = len.div_ceil(self.threads).max(PAGE).min(len);
        // The queue is empty. Clearing it also rewinds it, which keeps its bytes in one piece.
        self.unshared.clear();
        self.unshared.extend(&buffer[self.share_len..len]);
        Ok(self.share_len)
    }
}

/// A stretch of the input, which may begin and end within records.
pub(super) struct Chunk {
    /// Its place among the chunks, which is the number of its turn.
    pub(super) number: u64,
    /// Where it begins in the input.
    pub(super) offset: u64,
    /// It is reported in the chunk's turn, after the rows before it are written.
    pub(super) read_error: Option<Error>,
    pub(super) buffer: ChunkBuffer,
    len: usize,
}

impl Chunk {
    fn new(number: u64, offset: u64, buffer: ChunkBuffer, read: Result<usize>) -> Self {
        match read {
            Ok(len) => Self { number, offset, read_error: None, buffer, len },
            Err(error) => Self { number, offset, read_error: Some(error), buffer, len: 0 },
        }
    }

    /// There are none at the input's end, or if the read failed.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer.0[self.buffer.first_page()..][..self.len]
    }
}

/// Room for a chunk that begins at a page boundary, into which the system copies several times
/// faster.
pub(super) struct ChunkBuffer(Vec<u8>);

impl Default for ChunkBuffer {
    fn default() -> Self {
        Self(vec![0; CHUNK_LEN + PAGE])
    }
}

impl ChunkBuffer {
    /// The offset of the first page boundary.
    fn first_page(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % PAGE
    }

    fn pages_mut(&mut self) -> &mut [u8] {
        let first_page = self.first_page();
        &mut self.0[first_page..][..CHUNK_LEN]
    }
}
