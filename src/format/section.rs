use super::content::Content;
use crate::puzzle::Class;

/// The bytes that one checksum covers. A query checks one block, in about a microsecond.
pub(crate) const BLOCK_LEN: usize = 4096;
const CHECKSUM_LEN: usize = 4;

/// A part of a file: its entries, then their checksums.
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

    pub(crate) fn len(self) -> usize {
        self.entries_len + CHECKSUM_LEN * self.blocks()
    }

    /// Adds the checksums to a section's bytes, once its entries are written.
    pub(crate) fn seal(self, bytes: &mut [u8]) {
        let (entries, checksums) = bytes.split_at_mut(self.entries_len);
        for (block, checksum) in checksums.as_chunks_mut().0.iter_mut().enumerate() {
            *checksum = self.checksum(entries, block);
        }
    }

    pub(crate) fn block_is_whole(self, bytes: &[u8], block: usize) -> bool {
        let (entries, checksums) = bytes.split_at(self.entries_len);
        checksums.as_chunks().0[block] == self.checksum(entries, block)
    }

    /// Covers the block's place too, so that a whole block in the wrong place fails.
    fn checksum(self, entries: &[u8], block: usize) -> [u8; CHECKSUM_LEN] {
        let (size, blank) = (self.content.size(), self.content.class().map_or(255, Class::blank));
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&[size.rows() as u8, size.cols() as u8, blank as u8]);
        hasher.update(&(block as u32).to_le_bytes());
        hasher.update(&entries[block * BLOCK_LEN..entries.len().min((block + 1) * BLOCK_LEN)]);
        hasher.finalize().to_le_bytes()
    }
}
