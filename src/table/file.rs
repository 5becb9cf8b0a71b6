//! A table file that is open, whether it is embedded, mapped from a disk or held in memory.

use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;
use std::{fmt, io};

use super::build::{file_3x3, first_false_entry};
use super::entries::{Entries, OpenSection};
use super::format::{Content, FileHeader, HEADER_LEN, PATTERN_ENTRIES, Section};
use super::memory;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::message::escape;
use crate::puzzle::{Class, Size};

/// The file that `build.rs` wrote.
static EMBEDDED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.jgt"));

/// The distances for one size of board and its transpose, for some or all goals. On 4x4 it
/// holds the pattern databases that a search uses as its heuristic.
///
/// Opening a table checks its header and length. Each block's checksum is checked before its first
/// use, so a damaged table gives an error and never a wrong answer. A table displays as a
/// description of what it holds.
///
/// ```
/// use jiugong::{Solver, Table};
///
/// let table = Table::open("data/3x3.jgt")?;
/// let solver = Solver::new().with_table(table);
/// assert_eq!(solver.distance(&"12345678.".parse()?, &"123.46758".parse()?)?, Some(3));
/// # Ok::<(), jiugong::Error>(())
/// ```
pub struct Table {
    /// Its path or a description, for messages.
    name: String,
    bytes: TableBytes,
    header: FileHeader,
    sections: Vec<OpenSection>,
}

/// Where a table's bytes live.
enum TableBytes {
    Embedded(&'static [u8]),
    Owned(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Deref for TableBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes) => bytes,
            Self::Owned(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

impl Table {
    /// The 3x3 table that was searched when the crate was built. In WebAssembly it is searched on
    /// first use instead, which spares a download of 200 KB.
    pub fn embedded() -> &'static Self {
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            let bytes = if cfg!(target_family = "wasm") {
                TableBytes::Owned(file_3x3().expect("it needs only a megabyte"))
            } else {
                TableBytes::Embedded(EMBEDDED)
            };
            Table::new("the built-in table".into(), bytes).expect("our own search wrote it")
        });
        &TABLE
    }

    /// The entries of a 3x3 class in the embedded table, found without searching its sections.
    #[inline(always)]
    pub(crate) fn embedded_section(class: Class) -> Entries<'static> {
        let table = Self::embedded();
        // Sections 0, 1 and 2 are the classes with their blanks in cells 0, 1 and 4.
        Entries::new(table, &table.sections[class.blank().min(2)])
    }

    /// Maps a table file.
    ///
    /// The file may be deleted or renamed over while it is open, but must not be written to: if
    /// another program shortens it, the system ends this process at its next read.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is not a complete table, or is of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes = map_or_read(path.as_ref())
            .map_err(|error| Error::io("open the table", &error).in_file(&name))?;
        Self::new(name, bytes)
    }

    /// Takes the bytes of a table file.
    ///
    /// # Errors
    ///
    /// If they are not a complete table, or are of a newer format.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new("the table in memory".into(), TableBytes::Owned(bytes))
    }

    /// Makes a table of one section in memory. `fill` writes its entries.
    pub(super) fn of_section(
        content: Content,
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let header = FileHeader::new(vec![content]);
        let mut bytes = memory::zeros(header.file_len())?;
        let (header_bytes, section) = bytes.split_at_mut(HEADER_LEN);
        header_bytes.copy_from_slice(&header.to_bytes());
        fill(&mut section[..content.len()])?;
        Section::of(content).write_checksums(section);
        Self::from_bytes(bytes)
    }

    fn new(name: String, bytes: TableBytes) -> Result<Self> {
        let header = FileHeader::from_file(&bytes).map_err(|error| {
            let cause = format!("{}; {}", error.cause(), how_to_rebuild("RxC"));
            Error::new(error.kind(), cause).in_file(&name)
        })?;
        let sections =
            header.sections().map(|(offset, layout)| OpenSection::new(offset, layout)).collect();
        Ok(Self { name, bytes, header, sections })
    }

    /// The size it serves, with the short side first. It serves the transpose too.
    pub fn size(&self) -> Size {
        self.header.size().transposed()
    }

    /// See [`Solver::verify`](crate::Solver::verify). `fresh_patterns` builds 4x4's pattern
    /// databases, if the table has some to compare them with.
    pub(super) fn verify(
        &self,
        fresh_patterns: impl Fn() -> Result<Self>,
        context: &Context,
    ) -> Result<()> {
        self.check_file_name()?;
        for section in &self.sections {
            let entries = Entries::new(self, section).all()?;
            let first_false = match section.layout.content() {
                Content::Distances(class) => first_false_entry(class, entries, context)?,
                Content::Patterns => {
                    let fresh = fresh_patterns()?;
                    entries.iter().zip(&fresh.bytes[HEADER_LEN..]).position(|(a, b)| a != b)
                }
            };
            if let Some(index) = first_false {
                let byte = section.offset + index;
                return Err(self.damaged(&format!("the distance at byte {byte} is false")));
            }
        }
        Ok(())
    }

    /// A file that is named as one of the cache's must hold what that name says.
    fn check_file_name(&self) -> Result<()> {
        let path = Path::new(&self.name);
        for named in Size::all().flat_map(Content::all) {
            if path.ends_with(named.file_name()) && self.section(named).is_err() {
                let held = self.describe_contents(named);
                return Err(self.damaged(&format!("its name is for {named}, and it holds {held}")));
            }
        }
        Ok(())
    }

    /// The whole file. None of it has been checked but the header.
    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The entries of the section that holds `content`, or an error that says how to get one.
    pub(super) fn section(&self, content: Content) -> Result<Entries<'_>> {
        match self.sections.iter().find(|section| section.layout.content() == content) {
            Some(section) => Ok(Entries::new(self, section)),
            None => Err(self.lacks(content)),
        }
    }

    /// The bytes of all sections, end to end, once every checksum has passed. It is `None` unless
    /// the table has every class of its size.
    pub(super) fn all_classes(&self) -> Result<Option<&[u8]>> {
        if self.sections.len() < Content::all(self.size()).len() {
            return Ok(None);
        }
        for section in &self.sections {
            Entries::new(self, section).all()?;
        }
        Ok(Some(&self.bytes[HEADER_LEN..]))
    }

    /// The error for a goal that needs another table.
    #[cold]
    fn lacks(&self, content: Content) -> Error {
        let mirror = if content == Content::Patterns { "" } else { " (or its mirror image)" };
        let cause = format!(
            "the table is for {}, and this goal needs one for {content}{mirror}; build that \
             with `jiugong table build --goal GOAL -o FILE`",
            self.describe_contents(content)
        );
        Error::new(ErrorKind::NoTable, cause).in_file(&self.name)
    }

    /// The error for a goal of a size that has no tables at all.
    pub(super) fn cannot_serve(&self, size: Size) -> Error {
        let cause =
            format!("the table is for {}, and {size} is searched with no table", self.size());
        Error::new(ErrorKind::NoTable, cause).in_file(&self.name)
    }

    /// The error for a table whose bytes are wrong.
    pub(super) fn damaged(&self, problem: &str) -> Error {
        let cause = format!("the table is damaged: {problem}; {}", how_to_rebuild(self.size()));
        Error::new(ErrorKind::DamagedTable, cause).in_file(&self.name)
    }

    /// What the table holds, in enough detail to tell it from `wanted`.
    fn describe_contents(&self, wanted: Content) -> String {
        if wanted.size() != self.header.size() {
            return self.size().to_string();
        }
        let contents: Vec<_> = self.header.contents().iter().map(Content::to_string).collect();
        contents.join(" and ")
    }
}

fn how_to_rebuild(size: impl fmt::Display) -> String {
    format!(
        "rebuild it with `jiugong table build --size {size}`, and `-o FILE` unless it is in the cache"
    )
}

/// Maps a regular file. A pipe or a device can't be mapped, and is read into memory.
fn map_or_read(path: &Path) -> io::Result<TableBytes> {
    let file = File::open(path)?;
    if file.metadata()?.is_file() {
        return memory::map(&file).map(TableBytes::Mapped);
    }
    // A device such as `/dev/zero` never ends, so read no more than could be a table.
    let sizes = Size::all().filter(|size| size.has_table_files());
    let longest = sizes.map(|size| FileHeader::new(Content::all(size)).file_len()).max();
    let mut bytes = Vec::new();
    (&file).take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
    if FileHeader::could_begin_with(&bytes) {
        file.take(longest.unwrap_or(0) as u64).read_to_end(&mut bytes)?;
    }
    Ok(TableBytes::Owned(bytes))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "table:    {}", escape(&self.name))?;
        writeln!(f, "format:   version {}", self.header.version())?;
        writeln!(f, "size:     {}", self.size())?;
        write!(f, "bytes:    {}", self.bytes.len())?;
        for content in self.header.contents() {
            match content {
                Content::Distances(class) => {
                    write!(f, "\nclass:    {class}: {} boards", class.boards())?;
                }
                Content::Patterns => {
                    let [top, bottom] = PATTERN_ENTRIES;
                    write!(f, "\npatterns: 4 databases of 7 tiles: {} entries each", top / 4)?;
                    write!(f, "\npatterns: 1 database of 8 tiles: {bottom} entries")?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("name", &self.name).field("header", &self.header).finish()
    }
}
