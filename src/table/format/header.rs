//! The first 64 bytes of a table file, which say what it holds.

use super::content::Content;
use super::section::Section;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::Size;

/// It is made like PNG's, so that a transfer which drops top bits or changes line ends breaks it.
const MAGIC: [u8; 8] = *b"\x89JGT\r\n\x1a\n";
const NEWEST_VERSION: u32 = 2;
const VERSION_AT: usize = MAGIC.len();
const FIELDS_AT: usize = 12;
const CHECKSUM_AT: usize = 60;
pub(crate) const HEADER_LEN: usize = 64;

/// Rows, columns, and the goal's blank cell for each class.
type HeaderFields = (u8, u8, Vec<u8>);

fn bincode_config() -> impl bincode::config::Config {
    bincode::config::legacy().with_limit::<{ CHECKSUM_AT - FIELDS_AT }>()
}

/// What a file holds: one or more classes of one size, sorted by their blank's cell, or the pattern
/// databases.
#[derive(Debug)]
pub(crate) struct FileHeader {
    contents: Vec<Content>,
}

impl FileHeader {
    pub(crate) fn new(contents: Vec<Content>) -> Self {
        assert!(!contents.is_empty() && contents.is_sorted());
        Self { contents }
    }

    pub(crate) fn contents(&self) -> &[Content] {
        &self.contents
    }

    pub(crate) fn version(&self) -> u32 {
        self.contents[0].version()
    }

    /// The cell of each class's blank, which is how the file names its classes.
    fn blanks(&self) -> Vec<u8> {
        let classes = self.contents.iter().filter_map(|content| content.class());
        classes.map(|class| class.blank() as u8).collect()
    }

    pub(crate) fn size(&self) -> Size {
        self.contents[0].size()
    }

    /// Each section, with the offset at which it starts. All sections of a file have one length.
    pub(crate) fn sections(&self) -> impl Iterator<Item = (usize, Section)> {
        self.contents.iter().enumerate().map(|(number, &content)| {
            let section = Section::of(content);
            (HEADER_LEN + number * section.len(), section)
        })
    }

    pub(crate) fn file_len(&self) -> usize {
        HEADER_LEN + self.sections().map(|(_, section)| section.len()).sum::<usize>()
    }

    pub(crate) fn to_bytes(&self) -> [u8; HEADER_LEN] {
        let size = self.size();
        let fields: HeaderFields = (size.rows() as u8, size.cols() as u8, self.blanks());

        let mut bytes = [0; HEADER_LEN];
        bytes[..VERSION_AT].copy_from_slice(&MAGIC);
        bytes[VERSION_AT..FIELDS_AT].copy_from_slice(&self.version().to_le_bytes());
        bincode::encode_into_slice(fields, &mut bytes[FIELDS_AT..CHECKSUM_AT], bincode_config())
            .expect("a size has at most four classes");
        let checksum = crc32fast::hash(&bytes[..CHECKSUM_AT]);
        bytes[CHECKSUM_AT..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// Whether these could be the first bytes of a table.
    pub(crate) fn could_begin_with(bytes: &[u8]) -> bool {
        MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())])
    }

    /// Reads the header of a whole file, and checks the file's length against it.
    pub(crate) fn from_file(file: &[u8]) -> Result<Self> {
        let damaged = |cause: String| Err(Error::new(ErrorKind::DamagedTable, cause));
        if !Self::could_begin_with(file) {
            return damaged("this is not a jiugong table, or its first bytes are damaged".into());
        }
        let Some(bytes) = file.first_chunk::<HEADER_LEN>() else {
            return damaged(format!("the table is cut short, at {} bytes", file.len()));
        };
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte]));
        let version = word(VERSION_AT);
        if word(CHECKSUM_AT) != crc32fast::hash(&bytes[..CHECKSUM_AT]) {
            // A newer format might keep its checksum somewhere else.
            return damaged(match version {
                ..=NEWEST_VERSION => "the table's header is damaged".into(),
                found => format!("the table's header is damaged, or of a newer format ({found})"),
            });
        }
        let header = Self::from_fields(&bytes[FIELDS_AT..CHECKSUM_AT]);
        let supported = header.as_ref().map_or(NEWEST_VERSION, Self::version);
        if version > supported {
            let cause = format!(
                "the table has format version {version}, and this jiugong reads version {supported}: \
                 it is from a newer release"
            );
            return Err(Error::new(ErrorKind::NoTable, cause));
        }
        let Some(header) = header.filter(|_| version == supported) else {
            return damaged("the table's header names no known size and classes".into());
        };
        let found = file.len();
        let wanted = header.file_len();
        if found != wanted {
            let problem = if found < wanted { "cut short" } else { "too long" };
            return damaged(format!("the table is {problem}: it has {found} bytes, not {wanted}"));
        }
        Ok(header)
    }

    /// `None` unless the fields are ones that [`Self::to_bytes`] could have written.
    fn from_fields(bytes: &[u8]) -> Option<Self> {
        let ((rows, cols, blanks), _): (HeaderFields, _) =
            bincode::decode_from_slice(bytes, bincode_config()).ok()?;
        let size = Size::checked(rows.into(), cols.into())?;
        if size != size.portrait() {
            return None;
        }
        let mut contents = Content::all(size);
        contents.retain(|content| match content {
            Content::Distances(class) => blanks.contains(&(class.blank() as u8)),
            Content::Patterns => true,
        });
        let header = Self { contents };
        // The lists differ if the file's is unsorted, has a repeat, or names a cell of no class.
        let is_valid = !header.contents.is_empty() && header.blanks() == blanks;
        is_valid.then_some(header)
    }
}
