//! Gets a table's bytes to the processor: mapping, huge pages and prefetching.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

use crate::error::Result;

/// Maps a whole file for reading.
pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. jiugong never writes to a table in
    // place: it renames a new file over the old, or unlinks it, and a mapping outlives both.
    // Nothing can stop another program from doing so, as `Table::open` warns.
    let map = unsafe { Mmap::map(file) }?;
    ask_for_huge_pages(&map);
    Ok(map)
}

/// Zeroed memory to build a table or a pattern database in, on huge pages where the system has
/// them. It fails if there is too little memory.
pub(crate) fn zeros<T: bytemuck::Pod>(len: usize) -> Result<Vec<T>> {
    let items = crate::context::zeros(len)?;
    ask_for_huge_pages(bytemuck::cast_slice(&items));
    Ok(items)
}

/// Reads from a table are scattered. With pages of 4 KiB, most of them would also wait for the
/// processor to look up the page.
fn ask_for_huge_pages(_bytes: &[u8]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let first_boundary = _bytes.as_ptr().align_offset(HUGE_PAGE);
        if let Some(pages) = _bytes.get(first_boundary..) {
            // SAFETY: this advice changes no byte and no mapping. So it does no harm that the
            // system rounds the range up to a whole page, which may reach past the slice. If it
            // refuses the advice, reads are only slower.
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
