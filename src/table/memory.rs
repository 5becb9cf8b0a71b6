//! Gets a table's bytes to the processor: mapping, huge pages and prefetching.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

use crate::error::Result;

pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. jiugong never writes to a table in
    // place: it renames a new file over the old, or unlinks it, and a mapping outlives both.
    // Nothing can stop another program from doing so, as `Table::open` warns.
    unsafe { Mmap::map(file) }.inspect(|map| ask_for_huge_pages(map))
}

/// Room to build a table in.
pub(super) fn zeros(len: usize) -> Result<Vec<u8>> {
    crate::context::zeros(len).inspect(|bytes| ask_for_huge_pages(bytes))
}

/// Reads are scattered, so with small pages most of them would wait for a page table.
fn ask_for_huge_pages(_bytes: &[u8]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        if let Some(pages) = _bytes.get(_bytes.as_ptr().align_offset(HUGE_PAGE)..) {
            // SAFETY: this advice changes no byte, and a refusal does no harm.
            unsafe {
                libc::madvise(pages.as_ptr().cast_mut().cast(), pages.len(), libc::MADV_HUGEPAGE)
            };
        }
    }
}

/// Asks the processor to bring a byte into its cache. It is only a hint.
#[inline(always)]
pub(crate) fn prefetch(_byte: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch neither reads nor faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_byte.cast());
    }
}
