use crate::puzzle::Class;

/// The distances that one checksum covers. A query checks one block, in about a microsecond.
pub(crate) const BLOCK_LEN: usize = 4096;
const CHECKSUM_LEN: usize = 4;

/// One class's part of a file: its distances, then their checksums.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    class: Class,
}

impl Section {
    pub(crate) fn of(class: Class) -> Self {
        Self { class }
    }

    pub(crate) fn class(self) -> Class {
        self.class
    }

    pub(crate) fn blocks(self) -> usize {
        self.class.boards().div_ceil(BLOCK_LEN)
    }

    pub(crate) fn len(self) -> usize {
        self.class.boards() + CHECKSUM_LEN * self.blocks()
    }

    /// Has `fill` write the distances into the section's bytes, and adds their checksums.
    pub(crate) fn write(self, bytes: &mut [u8], fill: impl FnOnce(Class, &mut [u8])) {
        let (distances, checksums) = bytes.split_at_mut(self.class.boards());
        fill(self.class, distances);
        for (block, checksum) in checksums.as_chunks_mut().0.iter_mut().enumerate() {
            *checksum = self.checksum(distances, block);
        }
    }

    pub(crate) fn block_is_whole(self, bytes: &[u8], block: usize) -> bool {
        let (distances, checksums) = bytes.split_at(self.class.boards());
        checksums.as_chunks().0[block] == self.checksum(distances, block)
    }

    /// Covers the block's place too, so that a whole block in the wrong place fails.
    fn checksum(self, distances: &[u8], block: usize) -> [u8; CHECKSUM_LEN] {
        let size = self.class.size();
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&[size.rows() as u8, size.cols() as u8, self.class.blank() as u8]);
        hasher.update(&(block as u32).to_le_bytes());
        hasher.update(&distances[block * BLOCK_LEN..distances.len().min((block + 1) * BLOCK_LEN)]);
        hasher.finalize().to_le_bytes()
    }
}
