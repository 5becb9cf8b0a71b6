//! Where bytes come from.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::{fmt, mem};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::feed::{Feed, Place, Stop};
use crate::error::{Error, Result};

/// Whole pages, so that later reads of a file stay aligned.
const READ_LEN: usize = 1 << 14;
/// A read this long shows a writer that is ahead, and not waiting for an answer.
pub(crate) const BUSY_PIPE: usize = 60_000;
const SPOOL_IN_MEMORY: usize = 1 << 20;

type Stream<'a> = Box<dyn Read + Send + 'a>;

/// A file or a stream of records, with the name that errors give it.
pub struct Input<'a> {
    name: String,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Path(PathBuf),
    Stream(Stream<'a>),
}

impl<'a> Input<'a> {
    /// The file at this path, which is opened when its turn comes.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), origin: Origin::Path(path) }
    }

    /// Anything that can be read, such as standard input or a slice of bytes. It needs no buffer.
    pub fn stream(name: impl Into<String>, stream: impl Read + Send + 'a) -> Self {
        Self { name: name.into(), origin: Origin::Stream(Box::new(stream)) }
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

/// An open input, in an encoding that agrees with ASCII.
pub(crate) struct Source<'a> {
    /// The bytes read and not yet dropped.
    pub(crate) buffer: Vec<u8>,
    pub(crate) at_end: bool,
    /// What follows the buffer.
    pub(crate) stream: Stream<'a>,
    /// A regular file that holds these very bytes, and its length.
    pub(crate) file: Option<(File, u64)>,
}

impl<'a> Source<'a> {
    pub(super) fn open(input: Input<'a>) -> Result<Self> {
        let open = |path| -> io::Result<(Stream<'a>, _)> {
            let file = File::open(path)?;
            let metadata = file.metadata()?;
            let is_regular = metadata.is_file() && metadata.len() > 0;
            let twin = is_regular.then(|| file.try_clone()).transpose()?;
            Ok((Box::new(file), twin.map(|twin| (twin, metadata.len()))))
        };
        let (stream, file) = match input.origin {
            Origin::Path(path) => open(path).map_err(|error| Error::io("open it", &error))?,
            Origin::Stream(stream) => (stream, None),
        };
        let mut source = Self { buffer: Vec::new(), at_end: false, stream, file };
        while source.buffer.len() < 2 && !source.at_end {
            source.fill()?;
        }
        let utf16 = match source.buffer[..] {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => UTF_16BE,
            _ => return Ok(source),
        };
        let bytes = io::Cursor::new(source.buffer).chain(source.stream);
        let stream = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(utf16)).build(bytes));
        Ok(Self { buffer: Vec::new(), at_end: false, stream, file: None })
    }

    /// Reads what is there. A longer buffer asks for more, so that going through it again and
    /// again stays linear.
    pub(super) fn fill(&mut self) -> Result<()> {
        let mut len = self.buffer.len();
        self.buffer.resize(len + READ_LEN.max(len.next_multiple_of(READ_LEN)), 0);
        let result = loop {
            let read = read_once(&mut self.stream, &mut self.buffer[len..]);
            len += read.as_ref().unwrap_or(&0);
            if len == self.buffer.len() || !matches!(read, Ok(BUSY_PIPE..)) {
                break read;
            }
        };
        self.buffer.truncate(len);
        self.at_end = result? == 0;
        Ok(())
    }

    /// Runs `step` from `place`, with more bytes for as long as it asks for them.
    pub(super) fn step<T>(
        &mut self,
        place: &mut Place,
        mut step: impl FnMut(&mut Feed<'_>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        loop {
            let mut feed = Feed::new(&self.buffer, *place, self.at_end);
            let result = step(&mut feed);
            *place = feed.mark;
            if !matches!(result, Err(Stop::More)) {
                return result;
            }
            self.buffer.drain(..place.at);
            *place = place.rebased();
            self.fill().map_err(Stop::Fatal)?;
        }
    }

    /// Steps from `place` until `step` says that it has seen enough, then goes back. What a pipe
    /// gave meanwhile waits in a temporary file.
    pub(crate) fn look_ahead(
        &mut self,
        mut place: Place,
        mut step: impl FnMut(&mut Feed<'_>) -> Result<bool, Stop>,
    ) -> Result<()> {
        let mut spool = tempfile::spooled_tempfile(SPOOL_IN_MEMORY);
        let copy = self.file.is_none().then_some(&mut spool);
        let stream = Box::new(Tee { stream: &mut self.stream, copy });
        let mut scout =
            Source { buffer: self.buffer.clone(), at_end: self.at_end, stream, file: None };
        loop {
            match scout.step(&mut place, &mut step) {
                Ok(false) | Err(Stop::Bad(_) | Stop::More) => {}
                Ok(true) => break,
                Err(Stop::Fatal(error)) => return Err(error),
            }
        }
        drop(scout);
        let rewound = match &mut self.file {
            Some((file, _)) => file.seek(io::SeekFrom::Start(self.buffer.len() as u64)).map(drop),
            None => spool.rewind().map(|()| {
                self.stream =
                    Box::new(spool.chain(mem::replace(&mut self.stream, Box::new(io::empty()))));
            }),
        };
        rewound.map_err(|error| Error::io("read it again", &error))
    }
}

struct Tee<R, W> {
    stream: R,
    copy: Option<W>,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.stream.read(buffer)?;
        self.copy.iter_mut().try_for_each(|copy| copy.write_all(&buffer[..len]))?;
        Ok(len)
    }
}

/// Takes what the stream has now, and doesn't wait for the buffer to fill.
pub(crate) fn read_once(stream: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result.map_err(|error| Error::io("read it", &error)),
        }
    }
}
