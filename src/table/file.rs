//! One reader for a table's bytes, wherever they live.

use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{fmt, io};

use super::memory;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{BLOCK_LEN, Content, HEADER_LEN, Header, Section};
use crate::puzzle::patterns::Pattern;
use crate::puzzle::{Class, Size};
use crate::search;

static EMBEDDED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.jgt"));

/// The distances for one size of board and its transpose, for some or all goals. On 4x4 it
/// holds the pattern databases that guide a search.
///
/// Opening a table checks its header and length. Each block's checksum is checked before its first
/// use, so a damaged table gives an error and never a wrong answer. A table displays as a
/// description of what it holds.
///
/// ```
/// use jiugong::{Solver, Table};
///
/// let table = Table::open("data/3x3.jgt")?;
/// table.verify()?;
/// let solver = Solver::new().with_table(table);
/// assert_eq!(solver.distance(&"12345678.".parse()?, &"123.46758".parse()?)?, Some(3));
/// # Ok::<(), jiugong::Error>(())
/// ```
pub struct Table {
    name: String,
    bytes: Bytes,
    header: Header,
    parts: Vec<Part>,
}

enum Bytes {
    Embedded(&'static [u8]),
    Owned(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes) => bytes,
            Self::Owned(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

/// A section, and how much of it has passed its checksums.
struct Part {
    offset: usize,
    section: Section,
    checked_blocks: Vec<AtomicU64>,
    all_checked: AtomicBool,
}

impl Table {
    /// The 3x3 table that was searched when the crate was built. In WebAssembly it is searched on
    /// first use instead, which spares a download of 200 KB.
    pub fn embedded() -> &'static Self {
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            let bytes = match cfg!(target_family = "wasm") {
                true => Bytes::Owned(Table::search_3x3().expect("it needs only a megabyte")),
                false => Bytes::Embedded(EMBEDDED),
            };
            Table::new("the built-in table".into(), bytes).expect("our own search wrote it")
        });
        &TABLE
    }

    fn search_3x3() -> Result<Vec<u8>> {
        let header = Header::new(Content::all(Size::THREE_BY_THREE));
        let mut bytes = header.to_bytes().to_vec();
        for &content in header.contents() {
            bytes.extend(&Self::build(content, &Context::default())?.bytes[HEADER_LEN..]);
        }
        Ok(bytes)
    }

    /// The 3x3 classes have their blanks in cells 0, 1 and 4, so no search is needed.
    #[inline(always)]
    pub(crate) fn embedded_section(class: Class) -> Entries<'static> {
        let table = Self::embedded();
        table.entries(&table.parts[class.blank().min(2)])
    }

    /// Maps a table file.
    ///
    /// The file may be deleted or renamed over while it is open, but must not be written to: if
    /// another program shortens it, the system ends this process at its next read.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no whole table, or is of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes = File::open(path).and_then(|file| {
            if file.metadata()?.is_file() {
                memory::map(&file).map(Bytes::Mapped)
            } else {
                read_stream(file)
            }
        });
        let bytes = bytes.map_err(|error| Error::io("open the table", &error).in_file(&name))?;
        Self::new(name, bytes)
    }

    /// Takes the bytes of a table file.
    ///
    /// # Errors
    ///
    /// If they are no whole table, or are of a newer format.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new("the table in memory".into(), Bytes::Owned(bytes))
    }

    /// Searches, and makes a table of one section in memory.
    pub(super) fn build(content: Content, context: &Context) -> Result<Self> {
        let header = Header::new(vec![content]);
        let mut bytes = memory::zeros(header.file_len())?;
        let (head, section) = bytes.split_at_mut(HEADER_LEN);
        head.copy_from_slice(&header.to_bytes());
        let entries = &mut section[..content.len()];
        match content {
            Content::Distances(class) => search::sweep(class, entries, context)?,
            Content::Patterns => {
                search::sweep_patterns(entries, &mut memory::zeros(entries.len())?, context)?
            }
        }
        Section::of(content).seal(section);
        Self::from_bytes(bytes)
    }

    fn new(name: String, bytes: Bytes) -> Result<Self> {
        let header = Header::from_file(&bytes).map_err(|error| {
            let cause = format!("{}; rebuild it with `jiugong table build --size RxC`, and `-o FILE` unless it is in the cache", error.cause());
            Error::new(error.kind(), cause).in_file(&name)
        })?;
        let parts = header.sections().map(|(offset, section)| Part {
            offset,
            section,
            checked_blocks: (0..section.blocks().div_ceil(64)).map(|_| 0.into()).collect(),
            all_checked: false.into(),
        });
        Ok(Self { name, parts: parts.collect(), bytes, header })
    }

    /// The size it serves, with the short side first. It serves the transpose too.
    pub fn size(&self) -> Size {
        self.header.size().transposed()
    }

    /// Checks every checksum, then proves every distance without searching: only the goal is 0,
    /// and every other entry is one more than its least neighbour. Pattern databases allow no such
    /// proof, so they are built afresh and compared.
    ///
    /// It takes every core. [`Solver::verify`](crate::Solver::verify) gives a choice.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::DamagedTable`], with the first fault. A file that has the name of one cached
    /// table and holds another is damaged too.
    pub fn verify(&self) -> Result<()> {
        self.verify_in(&Context::default())
    }

    pub(crate) fn verify_in(&self, context: &Context) -> Result<()> {
        let is_named = |content: &Content| Path::new(&self.name).ends_with(content.file_name());
        if let Some(named) = Size::all().flat_map(Content::all).find(is_named)
            && self.section(named).is_err()
        {
            let fault = format!("its name is for {named}, and it holds {}", self.held(named));
            return Err(self.damaged(&fault));
        }
        for part in &self.parts {
            let (content, entries) = (part.section.content(), self.entries(part).all()?);
            let first_false = match content {
                Content::Distances(class) => search::first_false_entry(class, entries, context)?,
                Content::Patterns => {
                    let fresh = Self::build(content, context)?;
                    entries.iter().zip(&fresh.bytes[HEADER_LEN..]).position(|(a, b)| a != b)
                }
            };
            if let Some(index) = first_false {
                let byte = part.offset + index;
                return Err(self.damaged(&format!("the distance at byte {byte} is false")));
            }
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn section(&self, content: Content) -> Result<Entries<'_>> {
        let part = self.parts.iter().find(|part| part.section.content() == content);
        part.map(|part| self.entries(part)).ok_or_else(|| {
            let mirror = if content == Content::Patterns { "" } else { " (or its mirror image)" };
            let cause = format!(
                "the table is for {}, and this goal needs one for {content}{mirror}; build that \
                 with `jiugong table build --goal GOAL -o FILE`",
                self.held(content)
            );
            Error::new(ErrorKind::NoTable, cause).in_file(&self.name)
        })
    }

    /// The error for a size that has no tables.
    pub(super) fn refusal_of(&self, size: Size) -> Error {
        let cause =
            format!("the table is for {}, and {size} is searched with no table", self.size());
        Error::new(ErrorKind::NoTable, cause).in_file(&self.name)
    }

    /// What the table holds, in enough detail to tell it from `wanted`.
    fn held(&self, wanted: Content) -> String {
        if wanted.size() != self.header.size() {
            return self.size().to_string();
        }
        self.header.contents().iter().map(Content::to_string).collect::<Vec<_>>().join(" and ")
    }

    /// If the table has every class of its size: their sections, checked, and the length of each.
    pub(crate) fn all_classes(&self) -> Result<Option<(&[u8], usize)>> {
        if self.parts.len() < Content::all(self.size()).len() {
            return Ok(None);
        }
        self.parts.iter().try_for_each(|part| self.entries(part).all().map(drop))?;
        Ok(Some((&self.bytes[HEADER_LEN..], self.parts[0].section.len())))
    }

    #[inline]
    fn entries<'a>(&'a self, part: &'a Part) -> Entries<'a> {
        Entries { table: self, part, bytes: &self.bytes[part.offset..][..part.section.len()] }
    }

    fn damaged(&self, fault: &str) -> Error {
        let size = self.size();
        let cause = format!(
            "the table is damaged: {fault}; rebuild it with `jiugong table build --size {size}`, \
             and `-o FILE` unless it is in the cache"
        );
        Error::new(ErrorKind::DamagedTable, cause).in_file(&self.name)
    }
}

/// A pipe or a device can't be mapped. It may never end either, so read no more than a table.
fn read_stream(file: File) -> io::Result<Bytes> {
    let sizes = Size::all().filter(|size| size.has_files());
    let longest = sizes.map(|size| Header::new(Content::all(size)).file_len()).max();
    let mut bytes = Vec::new();
    (&file).take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
    if Header::begins(&bytes) {
        file.take(longest.unwrap_or(0) as u64).read_to_end(&mut bytes)?;
    }
    Ok(Bytes::Owned(bytes))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "table:    {}", crate::error::escape(&self.name))?;
        writeln!(f, "format:   version {}", self.header.version())?;
        writeln!(f, "size:     {}", self.size())?;
        write!(f, "bytes:    {}", self.bytes.len())?;
        self.header.contents().iter().try_for_each(|content| match content {
            Content::Distances(class) => {
                write!(f, "\nclass:    {class}: {} boards", class.boards())
            }
            Content::Patterns => {
                let [top, bottom] = Pattern::ALL.map(Pattern::entries);
                write!(f, "\npatterns: 4 databases of 7 tiles: {} entries each", top / 4)?;
                write!(f, "\npatterns: 1 database of 8 tiles: {bottom} entries")
            }
        })
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name).field("header", &self.header).finish()
    }
}

/// One section's entries. No byte leaves here before its block's checksum held.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    table: &'a Table,
    part: &'a Part,
    bytes: &'a [u8],
}

impl<'a> Entries<'a> {
    #[inline]
    pub(crate) fn get(self, index: usize) -> Result<u8> {
        self.check(index / BLOCK_LEN)?;
        Ok(self.bytes[index])
    }

    /// Begins to fetch an entry that will soon be read.
    #[inline]
    pub(crate) fn prefetch(self, index: usize) {
        memory::prefetch(self.bytes.as_ptr().wrapping_add(index));
    }

    /// Checks every block first, which leaves a loop so short that its reads overlap.
    pub(crate) fn get_many(self, indices: &[usize]) -> Result<Vec<u8>> {
        indices.iter().try_for_each(|index| self.check(index / BLOCK_LEN))?;
        Ok(indices.iter().map(|&index| self.bytes[index]).collect())
    }

    pub(crate) fn all(self) -> Result<&'a [u8]> {
        if !self.part.all_checked.load(Relaxed) {
            (0..self.part.section.blocks()).try_for_each(|block| self.check(block))?;
            self.part.all_checked.store(true, Relaxed);
        }
        Ok(&self.bytes[..self.part.section.content().len()])
    }

    /// The error for distances that pass their checksums and yet contradict one another.
    pub(crate) fn contradiction(self) -> Error {
        self.table.damaged("its distances contradict one another")
    }

    // The flags guard no other memory, since the bytes never change. At worst, two threads check
    // one block.
    #[inline]
    fn check(self, block: usize) -> Result<()> {
        let (flags, flag) = (&self.part.checked_blocks[block / 64], 1 << (block % 64));
        if flags.load(Relaxed) & flag == 0 {
            self.compare_checksum(block)?;
            flags.fetch_or(flag, Relaxed);
        }
        Ok(())
    }

    #[cold]
    fn compare_checksum(self, block: usize) -> Result<()> {
        if self.part.section.block_is_whole(self.bytes, block) {
            return Ok(());
        }
        let byte = self.part.offset + block * BLOCK_LEN;
        Err(self.table.damaged(&format!("the block at byte {byte} fails its checksum")))
    }
}
