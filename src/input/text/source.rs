//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::PathBuf;
use std::{fmt, mem};

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use super::archive;
use super::decoder::{Decode, Decoder};
use super::feed::{Feed, Place, ReadResult, Stop};
use crate::error::{Error, Result};

const GZIP: &[u8] = b"\x1f\x8b";
/// This is whole pages, so that later reads of a file stay aligned.
const READ_LEN: usize = 1 << 14;
/// A read of this many bytes shows that a pipe's writer is ahead, and is not waiting for an answer.
pub(crate) const BUSY_PIPE: usize = 60_000;
/// WebAssembly has no temporary files.
const SPOOL_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 1 << 20 };

type ByteStream<'a> = Box<dyn Read + Send + 'a>;

/// A file or a stream of records, with the name that errors give it. It may be gzipped.
pub struct Input<'a> {
    name: String,
    origin: Origin<'a>,
    decode: Decode,
    is_cancelled: Option<Box<dyn Fn() -> bool + Send + 'a>>,
}

enum Origin<'a> {
    Path(PathBuf),
    Stream(ByteStream<'a>),
}

impl<'a> Input<'a> {
    /// The file at this path, which is opened when its turn comes.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self::new(path.display().to_string(), Origin::Path(path), Some(Decoder::decode))
    }

    /// Anything that can be read, such as standard input or a slice of bytes. It needs no buffer.
    pub fn stream(name: impl Into<String>, stream: impl Read + Send + 'a) -> Self {
        Self::new(name.into(), Origin::Stream(Box::new(stream)), Some(Decoder::decode))
    }

    /// Text, which has no [encoding](crate::ReadOptions::encoding) to be named or guessed.
    ///
    /// ```
    /// use jiugong::{Input, ReadOptions, Reader};
    ///
    /// let input = Input::text("pasted", "目标：１２３４５６７８０\n初始：１２３４５６７０８");
    /// let record = Reader::new(input, &ReadOptions::new().encoding("gbk"))?.next().unwrap()?;
    /// assert_eq!(record.start, "1234567.8".parse()?);
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    pub fn text(name: impl Into<String>, text: &'a str) -> Self {
        Self::new(name.into(), Origin::Stream(Box::new(text.as_bytes())), None)
    }

    /// Makes reading fail once `is_cancelled` says so, which is asked before each read of a
    /// [`Reader`](crate::Reader). Finding the form alone may take a pass through the whole input.
    #[must_use]
    pub fn cancel_if(self, is_cancelled: impl Fn() -> bool + Send + 'a) -> Self {
        Self { is_cancelled: Some(Box::new(is_cancelled)), ..self }
    }

    fn new(name: String, origin: Origin<'a>, decode: Decode) -> Self {
        Self { name, origin, decode, is_cancelled: None }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// An open input.
pub(crate) struct Source<'a> {
    /// The text that is read and not yet dropped.
    pub(crate) buffer: Vec<u8>,
    /// The bytes that gave that text. [`Source::look_ahead`] decodes them again.
    raw: Vec<u8>,
    pub(crate) at_end: bool,
    /// What follows the buffer, and has yet to go through the decoder.
    pub(crate) stream: ByteStream<'a>,
    /// The number of bytes that the stream has given.
    pub(crate) offset: u64,
    pub(crate) decoder: Decoder,
    /// A regular file that holds the stream's very bytes, and its length.
    pub(crate) file: Option<(File, u64)>,
}

impl<'a> Source<'a> {
    pub(crate) fn open(input: Input<'a>, encoding: Option<&'static Encoding>) -> Result<Self> {
        let open = |path| -> io::Result<(ByteStream<'a>, _)> {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            let is_regular = metadata.is_file() && metadata.len() > 0;
            let twin = is_regular.then(|| file.try_clone()).transpose()?;
            Ok((Box::new(file), twin.map(|twin| (twin, metadata.len()))))
        };
        let (mut stream, mut file) = match input.origin {
            Origin::Path(path) => open(path).map_err(|error| Error::io("open it", &error))?,
            Origin::Stream(stream) => (stream, None),
        };
        if let Some(is_cancelled) = input.is_cancelled {
            stream = Box::new(Cancellable { stream, is_cancelled });
        }
        let is_file = file.is_some();
        let (mut head, mut at_end) = read_head(&mut stream)?;
        if head.starts_with(GZIP) {
            stream = Box::new(MultiGzDecoder::new(Cursor::new(head).chain(stream)));
            file = None;
            (head, at_end) = read_head(&mut stream)?;
        }
        archive::check_is_text(&head)?;
        let (mut decoder, mark_len) = Decoder::new(input.decode, encoding, &head, is_file);
        let offset = head.len() as u64;
        let raw = head.split_off(mark_len);
        let mut buffer = Vec::new();
        decoder.push(&raw, at_end, &mut buffer);
        Ok(Self { buffer, raw, at_end, stream, offset, decoder, file })
    }

    /// About how many lines the input has, if it is a file like its head. Else those seen so far.
    pub(crate) fn estimate_lines(&self) -> u64 {
        let lines = memchr::memchr_iter(b'\n', &self.buffer).count() as u64;
        self.file.as_ref().map_or(lines, |&(_, len)| lines.saturating_mul(len) / self.offset.max(1))
    }

    /// Reads what is there. A longer buffer asks for more, so that going through one long record
    /// again and again stays linear.
    fn fill(&mut self) -> Result<()> {
        let old_len = self.raw.len();
        let wanted = self.buffer.len().max(1).next_multiple_of(READ_LEN);
        self.at_end = read_more(&mut self.stream, &mut self.raw, wanted)?;
        self.offset += (self.raw.len() - old_len) as u64;
        self.decoder.push(&self.raw[old_len..], self.at_end, &mut self.buffer);
        Ok(())
    }

    /// Runs `step` from `place`, with more text for as long as it asks for more. The text before
    /// `place` is kept.
    pub(crate) fn peek<T>(
        &mut self,
        place: Place,
        mut step: impl FnMut(Feed<'_>) -> ReadResult<T>,
    ) -> Result<T> {
        loop {
            match step(Feed::new(&self.buffer, place, self.at_end)) {
                Ok(found) => return Ok(found),
                Err(Stop::More) => self.fill()?,
                Err(Stop::Bad(error) | Stop::Fatal(error)) => return Err(error),
            }
        }
    }

    /// The same, but `place` moves on, and the text before it is dropped.
    pub(crate) fn step<T>(
        &mut self,
        place: &mut Place,
        mut step: impl FnMut(&mut Feed<'_>) -> ReadResult<T>,
    ) -> ReadResult<T> {
        loop {
            let mut feed = Feed::new(&self.buffer, *place, self.at_end);
            let result = step(&mut feed);
            *place = feed.mark;
            if !matches!(result, Err(Stop::More)) {
                return result;
            }
            self.buffer.drain(..place.at);
            self.raw.clear();
            *place = place.rebased();
            self.fill().map_err(Stop::Fatal)?;
        }
    }

    /// Steps from `place` until `step` says that it has seen enough, then goes back. What a pipe
    /// gave meanwhile waits in a temporary file. No text may have been dropped yet.
    pub(crate) fn look_ahead(
        &mut self,
        mut place: Place,
        mut step: impl FnMut(&mut Feed<'_>) -> ReadResult<bool>,
    ) -> Result<()> {
        let mut spool = tempfile::spooled_tempfile(SPOOL_IN_MEMORY);
        let copy = self.file.is_none().then_some(&mut spool);
        let stream = Box::new(Tee { stream: &mut self.stream, copy });
        let mut decoder = self.decoder.restarted();
        let mut buffer = Vec::new();
        decoder.push(&self.raw, self.at_end, &mut buffer);
        let raw = Vec::new();
        let at_end = self.at_end;
        let mut scout = Source { buffer, raw, at_end, stream, offset: 0, decoder, file: None };
        loop {
            match scout.step(&mut place, &mut step) {
                Ok(false) | Err(Stop::Bad(_) | Stop::More) => {}
                Ok(true) => break,
                Err(Stop::Fatal(error)) => return Err(error),
            }
        }
        drop(scout);
        let rewound = match &mut self.file {
            Some((file, _)) => file.seek(io::SeekFrom::Start(self.offset)).map(drop),
            None => spool.rewind().map(|()| {
                let rest = mem::replace(&mut self.stream, Box::new(io::empty()));
                self.stream = Box::new(spool.chain(rest));
            }),
        };
        rewound.map_err(|error| Error::io("read it again", &error))
    }
}

struct Cancellable<R, F> {
    stream: R,
    is_cancelled: F,
}

impl<R: Read, F: Fn() -> bool> Read for Cancellable<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.is_cancelled)() {
            Err(io::Error::other("the reading was cancelled"))
        } else {
            self.stream.read(buffer)
        }
    }
}

/// A stream that writes what is read from it to a copy.
struct Tee<R, W> {
    stream: R,
    copy: Option<W>,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.stream.read(buffer)?;
        if let Some(copy) = &mut self.copy {
            copy.write_all(&buffer[..len])?;
        }
        Ok(len)
    }
}

/// Reads until the kind of file is known, which takes fewer bytes than any record has. Returns the
/// bytes, and whether the stream has ended.
fn read_head(stream: &mut impl Read) -> Result<(Vec<u8>, bool)> {
    let mut head = Vec::new();
    let mut at_end = false;
    while archive::is_undecided(&head) && !at_end {
        at_end = read_more(stream, &mut head, READ_LEN)?;
    }
    Ok((head, at_end))
}

/// Appends up to `wanted` bytes that have arrived, and says whether the stream has ended.
fn read_more(stream: &mut impl Read, bytes: &mut Vec<u8>, wanted: usize) -> Result<bool> {
    let mut len = bytes.len();
    bytes.resize(len + wanted, 0);
    let last_read = loop {
        let read = read_once(stream, &mut bytes[len..]);
        len += read.as_ref().unwrap_or(&0);
        if len == bytes.len() || !matches!(read, Ok(BUSY_PIPE..)) {
            break read;
        }
    };
    bytes.truncate(len);
    Ok(last_read? == 0)
}

/// Takes what the stream has now, and doesn't wait for the buffer to fill.
pub(crate) fn read_once(stream: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        return match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(Error::io("read it whole, since it is cut off", &error))
            }
            result => result.map_err(|error| Error::io("read it", &error)),
        };
    }
}
