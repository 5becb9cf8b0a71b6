//! Hands out an input's bytes to threads, in numbered chunks.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::turns::Turns;
use crate::error::{Error, Result};
use crate::input::{Decoder, Source, read_once};

/// Small enough to stay in the second-level cache beside the tables.
const CHUNK_LEN: usize = 1 << 17;

const PAGE: usize = 4096;

pub(super) struct Chunks<'a> {
    /// The bytes of the input before the first chunk.
    head_len: u64,
    supply: Supply<'a>,
}

enum Supply<'a> {
    /// Threads read a regular file at once, each at its own offset.
    File {
        file: File,
        len: u64,
        next: AtomicU64,
    },
    Stream(Mutex<Stream<'a>>),
}

/// A read may block for good, and nothing can interrupt it. So a stream is read only once all
/// before is answered without an error, and the threads share what one read gives.
struct Stream<'a> {
    reader: Box<dyn Read + Send + 'a>,
    next: u64,
    offset: u64,
    at_end: bool,
    threads: usize,
    /// What the last read gave, less the chunks that are handed out, and the length of each.
    unshared: VecDeque<u8>,
    share: usize,
}

impl Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if !self.unshared.is_empty() || self.at_end {
            return read_once(&mut self.unshared, &mut buffer[..self.share]);
        }
        let len = read_once(&mut self.reader, buffer)?;
        (self.at_end, self.share) = (len == 0, len.div_ceil(self.threads).max(PAGE).min(len));
        self.unshared.clear();
        self.unshared.extend(&buffer[self.share..len]);
        Ok(self.share)
    }
}

pub(super) struct Chunk {
    pub(super) number: u64,
    pub(super) offset: u64,
    pub(super) failure: Option<Error>,
    pub(super) buffer: Buffer,
    len: usize,
}

impl Chunk {
    /// Empty at the input's end, and if the read failed.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer.0[self.buffer.skip()..][..self.len]
    }
}

/// Room for a chunk. The system copies several times faster into whole pages.
pub(super) struct Buffer(Vec<u8>);

impl Default for Buffer {
    fn default() -> Self {
        Self(vec![0; CHUNK_LEN + PAGE])
    }
}

impl Buffer {
    fn skip(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % PAGE
    }
}

impl<'a> Chunks<'a> {
    /// Gives the text that the source has read already, and chunks of the rest with their decoder.
    pub(super) fn new(source: Source<'a>) -> (Vec<u8>, Decoder, Self) {
        let head_len = source.offset;
        let supply = match source.file.filter(|_| cfg!(unix)) {
            Some((file, len)) => Supply::File { file, len, next: 0.into() },
            None => Supply::Stream(Mutex::new(Stream {
                reader: source.stream,
                next: 0,
                offset: head_len,
                at_end: source.at_end,
                threads: 1,
                unshared: VecDeque::new(),
                share: 0,
            })),
        };
        (source.buffer, source.decoder, Self { head_len, supply })
    }

    pub(super) fn total_len(&self) -> Option<u64> {
        if let Supply::File { len, .. } = self.supply { Some(len) } else { None }
    }

    pub(super) fn share_among(&self, threads: usize) {
        if let Supply::Stream(stream) = &self.supply {
            stream.lock().unwrap_or_else(PoisonError::into_inner).threads = threads;
        }
    }

    /// `None` once the `turns`, of which each chunk has one, are over.
    pub(super) fn next<T>(&self, mut buffer: Buffer, turns: &Turns<T>) -> Option<Chunk> {
        let skip = buffer.skip();
        let pages = &mut buffer.0[skip..][..CHUNK_LEN];
        let (number, offset, read) = match &self.supply {
            Supply::File { .. } if turns.are_over() => return None,
            Supply::File { file, len, next } => {
                let number = next.fetch_add(1, Relaxed);
                let offset = self.head_len + number * CHUNK_LEN as u64;
                // A file that grows ends where it did when it was opened, so that no chunk has a hole.
                let wanted = len.saturating_sub(offset).min(CHUNK_LEN as u64) as usize;
                let read = read_exact_at(file, &mut pages[..wanted], offset);
                (
                    number,
                    offset,
                    read.map(|()| wanted).map_err(|error| Error::io("read it", &error)),
                )
            }
            Supply::Stream(stream) => {
                let mut stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
                let (number, offset) = (stream.next, stream.offset);
                if turns.are_over() || stream.unshared.is_empty() && !turns.reach(number) {
                    return None;
                }
                let read = stream.read(pages);
                stream.next += 1;
                stream.offset += *read.as_ref().unwrap_or(&0) as u64;
                (number, offset, read)
            }
        };
        let (len, failure) = (*read.as_ref().unwrap_or(&0), read.err());
        Some(Chunk { number, offset, failure, buffer, len })
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Elsewhere a file is read as a stream.
#[cfg(not(unix))]
fn read_exact_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
