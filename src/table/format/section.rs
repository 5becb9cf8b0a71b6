//! A section of a table file: its entries, and then a checksum for each block of them.
//!
//! With one checksum for the whole file, a single query would have to read up to 240 MB.

use super::content::Content;
use crate::puzzle::Class;

/// The bytes that one checksum covers. A query checks one block, in about a microsecond.
pub(crate) const BLOCK_LEN: usize = 4096;
const CHECKSUM_LEN: usize = 4;
/// Stands for a class's blank cell in the checksums of the pattern databases, which have no class.
const NO_CLASS: usize = 255;

/// The layout of one section.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    content: Content,
    entries_len: usize,
}

impl Section {
    pub(crate) fn of(content: Content) -> Self {
        Self { content, entries_len: content.len() }
    }

    pub(crate) fn content(self) -> Content {
        self.content
    }

    pub(crate) fn blocks(self) -> usize {
        self.entries_len.div_ceil(BLOCK_LEN)
    }

    /// The bytes of the entries and the checksums together.
    pub(crate) fn len(self) -> usize {
        self.entries_len + CHECKSUM_LEN * self.blocks()
    }

    /// Adds the checksums to a section's bytes, once its entries are written.
    pub(crate) fn write_checksums(self, bytes: &mut [u8]) {
        let (entries, checksums) = bytes.split_at_mut(self.entries_len);
        let (checksums, _) = checksums.as_chunks_mut();
        for (block, checksum) in checksums.iter_mut().enumerate() {
            *checksum = self.checksum(entries, block);
        }
    }

    /// Whether a block of the section's `bytes` matches its stored checksum.
    pub(crate) fn block_is_intact(self, bytes: &[u8], block: usize) -> bool {
        let (entries, checksums) = bytes.split_at(self.entries_len);
        let (checksums, _) = checksums.as_chunks();
        checksums[block] == self.checksum(entries, block)
    }

    /// It also covers the size, the class and the block's number, so that an intact block fails if
    /// it is in the wrong place.
    fn checksum(self, entries: &[u8], block: usize) -> [u8; CHECKSUM_LEN] {
        let size = self.content.size();
        let blank = self.content.class().map_or(NO_CLASS, Class::blank);
        let start = block * BLOCK_LEN;
        let end = entries.len().min(start + BLOCK_LEN);
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&[size.rows() as u8, size.cols() as u8, blank as u8]);
        hasher.update(&(block as u32).to_le_bytes());
        hasher.update(&entries[start..end]);
        hasher.finalize().to_le_bytes()
    }
}
