//! Hands out an input's bytes to threads, in numbered chunks.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::input::{BUSY_PIPE, Decoder, Source, read_once};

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

pub(super) struct Stream<'a> {
    reader: Box<dyn Read + Send + 'a>,
    next: u64,
    offset: u64,
    at_end: bool,
}

pub(super) struct Chunk<'c, 'a> {
    pub(super) number: u64,
    pub(super) offset: u64,
    /// Empty at the input's end.
    pub(super) bytes: Result<&'c [u8]>,
    /// Keeps other threads from blocking on a quiet pipe, where an error could not stop them.
    quiet_pipe: Option<MutexGuard<'c, Stream<'a>>>,
}

impl Chunk<'_, '_> {
    pub(super) fn promises_more(&self) -> bool {
        self.quiet_pipe.is_none() && self.bytes.as_ref().is_ok_and(|bytes| bytes.len() >= BUSY_PIPE)
    }
}

/// Room for a chunk. The system copies several times faster into whole pages.
pub(super) struct Buffer(Vec<u8>);

impl Buffer {
    pub(super) fn new() -> Self {
        Self(vec![0; CHUNK_LEN + PAGE])
    }

    fn pages(&mut self) -> &mut [u8] {
        let skip = self.0.as_ptr().addr().wrapping_neg() % PAGE;
        &mut self.0[skip..][..CHUNK_LEN]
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
            })),
        };
        (source.buffer, source.decoder, Self { head_len, supply })
    }

    pub(super) fn total_len(&self) -> Option<u64> {
        if let Supply::File { len, .. } = self.supply { Some(len) } else { None }
    }

    /// `None` if `is_over` by the time that this thread may read.
    pub(super) fn next<'c>(
        &'c self,
        buffer: &'c mut Buffer,
        is_over: impl Fn() -> bool,
    ) -> Option<Chunk<'c, 'a>> {
        let buffer = buffer.pages();
        match &self.supply {
            Supply::File { .. } if is_over() => None,
            Supply::File { file, len, next } => {
                let number = next.fetch_add(1, Relaxed);
                let offset = self.head_len + number * CHUNK_LEN as u64;
                // A file that grows ends where it did when it was opened, so that no chunk has a hole.
                let wanted = len.saturating_sub(offset).min(CHUNK_LEN as u64) as usize;
                let read = read_exact_at(file, &mut buffer[..wanted], offset);
                let bytes =
                    read.map(|()| &buffer[..wanted]).map_err(|error| Error::io("read it", &error));
                Some(Chunk { number, offset, bytes, quiet_pipe: None })
            }
            Supply::Stream(stream) => {
                let mut stream = Some(stream.lock().unwrap_or_else(PoisonError::into_inner))
                    .filter(|_| !is_over())?;
                let read =
                    if stream.at_end { Ok(0) } else { read_once(&mut stream.reader, buffer) };
                let (number, offset, len) =
                    (stream.next, stream.offset, *read.as_ref().unwrap_or(&0));
                (stream.next, stream.offset, stream.at_end) =
                    (number + 1, offset + len as u64, len == 0);
                let bytes = read.map(|len| &buffer[..len]);
                Some(Chunk {
                    number,
                    offset,
                    bytes,
                    quiet_pipe: (len < BUSY_PIPE).then_some(stream),
                })
            }
        }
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
