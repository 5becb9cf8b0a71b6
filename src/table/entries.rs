//! Reads a table's entries, and checks each block's checksum the first time that it is used.
//!
//! So a single query reads 4 KiB of a table that may have 240 MB, and still never answers from
//! damaged bytes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::file::Table;
use super::format::{BLOCK_LEN, Section};
use super::memory;
use crate::error::{Error, Result};

/// A section of an open table, and which of its blocks have passed their checksums.
///
/// The flags can be relaxed, since the bytes that they vouch for never change. At worst, two
/// threads check the same block.
pub(super) struct OpenSection {
    /// Where it starts in the file.
    pub(super) offset: usize,
    pub(super) layout: Section,
    /// A bit for each block.
    checked_blocks: Vec<AtomicU64>,
    all_checked: AtomicBool,
}

impl OpenSection {
    pub(super) fn new(offset: usize, layout: Section) -> Self {
        let words = layout.blocks().div_ceil(64);
        let checked_blocks = (0..words).map(|_| AtomicU64::new(0)).collect();
        Self { offset, layout, checked_blocks, all_checked: AtomicBool::new(false) }
    }
}

/// The entries of one section. No method returns a byte before its block has passed its checksum.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    table: &'a Table,
    section: &'a OpenSection,
    /// The entries, and then their checksums.
    bytes: &'a [u8],
}

impl<'a> Entries<'a> {
    #[inline]
    pub(super) fn new(table: &'a Table, section: &'a OpenSection) -> Self {
        let bytes = &table.bytes()[section.offset..][..section.layout.len()];
        Self { table, section, bytes }
    }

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

    /// The entries at these indices. The blocks are checked first, which leaves a loop so short
    /// that the processor overlaps its cache misses.
    pub(crate) fn get_many(self, indices: &[usize]) -> Result<Vec<u8>> {
        for index in indices {
            self.check(index / BLOCK_LEN)?;
        }
        Ok(indices.iter().map(|&index| self.bytes[index]).collect())
    }

    /// Every entry. The first call checks the whole section.
    pub(crate) fn all(self) -> Result<&'a [u8]> {
        if !self.section.all_checked.load(Relaxed) {
            for block in 0..self.section.layout.blocks() {
                self.check(block)?;
            }
            self.section.all_checked.store(true, Relaxed);
        }
        Ok(&self.bytes[..self.section.layout.content().len()])
    }

    /// The error for distances that pass their checksums and yet contradict one another.
    pub(crate) fn contradiction(self) -> Error {
        self.table.damaged("its distances contradict one another")
    }

    /// Checks a block, unless that has been done.
    #[inline]
    fn check(self, block: usize) -> Result<()> {
        let flags = &self.section.checked_blocks[block / 64];
        let flag = 1 << (block % 64);
        if flags.load(Relaxed) & flag == 0 {
            self.compare_checksum(block)?;
            flags.fetch_or(flag, Relaxed);
        }
        Ok(())
    }

    #[cold]
    fn compare_checksum(self, block: usize) -> Result<()> {
        if self.section.layout.block_is_intact(self.bytes, block) {
            return Ok(());
        }
        let byte = self.section.offset + block * BLOCK_LEN;
        Err(self.table.damaged(&format!("the block at byte {byte} fails its checksum")))
    }
}
